from accounts.models.identities import Identity
from accounts.models.safety import AddressBan, Block, FilteredWord, RetiredName
from accounts.models.tokens import ApiToken
from accounts.models.users import FOR_GOOD, Colour, User

__all__ = [
    "FOR_GOOD",
    "AddressBan",
    "ApiToken",
    "Block",
    "Colour",
    "FilteredWord",
    "Identity",
    "RetiredName",
    "User",
]
