"""Narrows a ranking to someone's circle: themselves and their friends."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter

from accounts.models import User
from accounts.pupils import require_not_pupil
from accounts.refusals import forbidden, require_valid
from accounts.requests.sessions import require_user
from games.core.forms import KeyField

AMONG = ("everyone", "friends")
AMONG_PARAMETER = OpenApiParameter("among", enum=AMONG)


class AmongForm(forms.Form):
    among = KeyField("among", AMONG, required=False)


def require_may_have_friends(user: User) -> None:
    require_not_pupil(user, _("Pupils have no list of friends."))
    if not user.is_registered:
        raise forbidden("account_needed", _("Sign up to add friends."))


def requested_circle(request: HttpRequest) -> tuple[int, ...]:
    """Their ids, if the query string asks for friends. Empty stands for everyone."""
    if require_valid(AmongForm(request.GET))["among"] != "friends":
        return ()
    require_may_have_friends(user := require_user(request))
    return (user.pk, *user.friendships.agreed().values_list("other", flat=True))
