"""The dialog about a person, a message or a room, and what can be done from it."""

from dataclasses import dataclass

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.names.giving import dismiss_name_notice
from accounts.refusals import missing, require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import HtmxRequest, require_user
from games.core.actions import rooms, seats
from games.core.actions.admission import find_room
from games.core.forms import PageForm
from games.core.policies import policy_of
from games.core.queries.costs import Cost, costs_of_blocking, costs_of_removing, costs_of_unseating
from games.core.queries.privacy import may_see_person
from games.core.queries.rooms import no_such_room
from games.core.views import ask_first
from games.models import Message, Role, Room
from games.moderation.actions import reports
from games.moderation.actions.reports import no_such_message
from games.moderation.forms import SubjectForm
from games.moderation.places import PLACE_KINDS, kind_of


@dataclass
class Subject:
    """What the query string points at, as far as the caller may see it."""

    person: User | None = None
    message: Message | None = None
    room: Room | None = None
    place: Model | None = None
    """What it is about, if that is no person: the room, or something of a feature's."""

    @classmethod
    def of(cls, request: HttpRequest) -> "Subject":
        user, subject = require_user(request), cls()
        query = require_valid(SubjectForm(request.GET))
        if code := query["room"]:
            subject.room = find_room(code, user=user, address=client_address(request))[0]
        if query["message"] is not None:
            visible = Message.objects.filter(room=subject.room)
            if subject.room:
                visible = visible.filter(room__seats__user=user)
            subject.message = visible.select_related("author").filter(pk=query["message"]).first()
            if subject.message is None:
                raise no_such_message()
            subject.person = subject.message.author
        elif query["person"] is not None:
            person = User.objects.filter(pk=query["person"], is_active=True).first()
            subject.person = person if person and may_see_person(user, person) else None
        else:
            places = (kind.find(request) for kind in PLACE_KINDS.values())
            subject.place = next(filter(None, places), subject.room)
        return subject

    def require_person(self) -> User:
        if self.person is None:
            raise missing("no_such_player", _("That person is no longer here."))
        return self.person

    def require_room(self) -> Room:
        if self.room is None:
            raise no_such_room()
        return self.room


@require_safe
def menu(request: HttpRequest) -> HttpResponse:
    user, subject = require_user(request), Subject.of(request)
    if subject.place is None:
        subject.require_person()
    person, room, place = subject.person, subject.room, subject.place
    context = vars(subject) | {
        "place_kind": kind_of(place) if place and place != room else None,
        "is_blocked": user.blocks.filter(blocked=person).exists(),
        "seat": room.seats.present().filter(user=person).first() if room else None,
    }
    return render(request, "moderation/menu.html", context)


@require_POST
def report(request: HtmxRequest) -> HttpResponse:
    subject = Subject.of(request)
    reports.report(
        by=require_user(request),
        subject=subject.message or subject.person or subject.place or subject.require_person(),
        reason=request.POST.get("reason", ""),
        room=subject.room,
    )
    return _done(request, _("Thank you. A moderator will look at it."))


@require_POST
def block(request: HtmxRequest) -> HttpResponse:
    person = Subject.of(request).require_person()
    user = require_user(request)
    if question := ask_first(request, "block", costs_of_blocking(user, person), person=person):
        return question
    reports.block(by=user, person=person)
    return _done(
        request, _("%(name)s is blocked. You can undo that in Settings.") % {"name": person}
    )


@require_POST
def unblock(request: HtmxRequest) -> HttpResponse:
    person, page = Subject.of(request).require_person(), require_valid(PageForm(request.GET))
    reports.unblock(by=require_user(request), person=person)
    if not request.htmx:
        return redirect(reverse("settings", query=page, fragment="blocks"))
    return _done(request, _("%(name)s is no longer blocked.") % {"name": person})


@require_POST
def kick(request: HtmxRequest) -> HttpResponse:
    subject = Subject.of(request)
    user, person, room = require_user(request), subject.require_person(), subject.require_room()
    costs = costs_of_removing(room, user, person)
    may_return = policy_of(room).has_member_list
    if question := ask_first(request, "kick", costs, person=person, may_return=may_return):
        return question
    if seats.kick(code=room.code, by=user, name=person.username):
        return _done(request, _("%(name)s has been removed.") % {"name": person})
    return _done(request, _("%(name)s will be removed when this game ends.") % {"name": person})


@require_POST
def move_to_table(request: HtmxRequest) -> HttpResponse:
    subject = Subject.of(request)
    user, person, room = require_user(request), subject.require_person(), subject.require_room()
    seats.seat_person(code=room.code, by=user, name=person.username, role=Role.PLAYER)
    return _done(request, _("%(name)s has a place at the table.") % {"name": person})


@require_POST
def move_to_audience(request: HtmxRequest) -> HttpResponse:
    subject = Subject.of(request)
    user, person, room = require_user(request), subject.require_person(), subject.require_room()
    costs = costs_of_unseating(room, user, person)
    if question := ask_first(request, "unseat", costs, person=person):
        return question
    seats.seat_person(code=room.code, by=user, name=person.username, role=Role.SPECTATOR)
    return _done(request, _("%(name)s is in the audience.") % {"name": person})


@require_POST
def hand_over(request: HtmxRequest) -> HttpResponse:
    subject = Subject.of(request)
    person, room = subject.require_person(), subject.require_room()
    if question := ask_first(request, "hand_over", [Cost.HANDS_OVER], person=person):
        return question
    rooms.hand_over(code=room.code, by=require_user(request), name=person.username)
    return _done(request, _("%(name)s owns this room now.") % {"name": person})


@require_POST
def keep_name(request: HttpRequest) -> HttpResponse:
    """Answers the notice that a moderator has reset the caller's name."""
    dismiss_name_notice(by=require_user(request))
    return render(request, "moderation/name_notice.html", {"oob": True})


def _done(request: HtmxRequest, message: str) -> HttpResponse:
    if not request.htmx:
        return redirect("settings")
    return render(request, "site/toasts.html#toast", {"message": message})
