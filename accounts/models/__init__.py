from accounts.models.credentials import ApiToken, Identity
from accounts.models.safety import AddressBan, Block, FilteredWord, RetiredName
from accounts.models.users import FOR_GOOD, Colour, Inviters, User
