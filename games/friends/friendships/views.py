from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts.models import User
from accounts.refusals import Refused, require_valid
from accounts.requests.sessions import HtmxRequest, require_user, signed_in
from games.friends.friendships import actions
from games.friends.friendships.forms import PersonForm, PrivacyForm
from games.friends.friendships.queries import find_account, friend_list
from games.models import FriendshipStatus
from games.records.circles import require_may_have_friends
from games.records.queries import find_player


@require_safe
@never_cache
def friends_page(request: HttpRequest) -> HttpResponse:
    if (user := signed_in(request)) and user.is_pupil:
        require_may_have_friends(user)
    return _page(request)


@require_safe
@never_cache
def refresh(request: HttpRequest, template: str) -> HttpResponse:
    """The part of a page that friends.js keeps fresh."""
    return render(request, template, {"friends": friend_list(_account(request))})


@require_POST
def find(request: HttpRequest) -> HttpResponse:
    user, name = _account(request), request.POST.get("name", "")
    try:
        messages.info(request, _add(user, find_player(name)))
    except Refused as refusal:
        return _page(request, refusal, name)
    return redirect("friends")


@require_safe
@never_cache
def button(request: HttpRequest) -> HttpResponse:
    """A profile's button, after a press has changed what it should say."""
    _account(request)
    return render(request, "friends/friendships/on_profile.html", {"person": _person(request)})


@require_POST
def add(request: HtmxRequest) -> HttpResponse:
    return _done(request, _add(_account(request), _person(request)))


@require_POST
def remove(request: HtmxRequest) -> HttpResponse:
    user, person = _account(request), _person(request)
    sentence = {
        FriendshipStatus.SENT: _("Your request to %(name)s is withdrawn."),
        FriendshipStatus.RECEIVED: _("You have declined the request from %(name)s."),
        FriendshipStatus.FRIEND: _("You and %(name)s are no longer friends."),
    }[actions.remove_friend(by=user, person=person)]
    return _done(request, sentence % {"name": person})


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    actions.dismiss_notice(by=_account(request), person=_person(request))
    return HttpResponse(status=204)


@require_POST
def save_privacy(request: HttpRequest) -> HttpResponse:
    actions.set_privacy(by=require_user(request), **require_valid(PrivacyForm(request.POST)))
    messages.info(request, _("Your privacy settings are saved."))
    return redirect(reverse("settings", fragment="privacy"))


def _page(request: HttpRequest, refusal: Refused | None = None, typed: str = "") -> HttpResponse:
    user = signed_in(request)
    context = {
        "friends": friend_list(user) if user and user.is_registered else None,
        "refusal": refusal,
        "typed": typed,
    }
    status = refusal.status if refusal else 200
    return render(request, "friends/friendships/page.html", context, status=status)


def _account(request: HttpRequest) -> User:
    require_may_have_friends(user := require_user(request))
    return user


def _person(request: HttpRequest) -> User:
    return find_account(require_valid(PersonForm(request.GET))["person"])


def _add(user: User, person: User) -> str:
    """Returns what to tell them."""
    if actions.add_friend(by=user, person=person) == FriendshipStatus.FRIEND:
        return _("You and %(name)s are friends.") % {"name": person}
    return _("Friend request sent to %(name)s.") % {"name": person}


def _done(request: HtmxRequest, message: str) -> HttpResponse:
    if not request.htmx:
        messages.info(request, message)
        return redirect("friends")
    toast = render(request, "site/toasts.html#toast", {"message": message})
    return trigger_client_event(toast, "friends-changed", {"target": "body"})
