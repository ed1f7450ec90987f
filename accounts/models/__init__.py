from accounts.models.tokens import ApiToken
from accounts.models.users import Colour, User

__all__ = ["ApiToken", "Colour", "User"]
