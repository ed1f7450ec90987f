"""Joining and leaving a club, and what organisers do about its members."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms import TypedNameForm
from accounts.refusals import Refused, require_valid
from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user, signed_in, user_or_new_guest
from games.clubs.actions import members
from games.clubs.actions.pupils import remove_pupils, rename_pupil
from games.clubs.forms import LeavingPupilsForm, RemovalForm
from games.clubs.queries import find_member, members_of, pupils_by_name
from games.clubs.views.clubs import club_page, organisers_membership, own_membership
from games.clubs.views.pupils import teachers_membership
from games.core.forms import JoinForm
from games.core.queries.privacy import memberships_of
from games.models import Membership


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    club = members.find_invitation(code, address=client_address(request))
    if memberships_of(signed_in(request)).filter(club=club).exists():
        return redirect(club)
    refusal, name = None, require_valid(JoinForm(request.POST))["name"]
    if request.method == "POST":
        try:
            members.join_club(club, by=user_or_new_guest(request, name=name))
            return redirect(club)
        except Refused as error:
            refusal = error
    context = {"club": club, "refusal": refusal, "typed_name": name}
    status = refusal.status if refusal else 200
    return render(request, "clubs/invitation.html", context, status=status)


@require_safe
@never_cache
def member_list(request: HttpRequest, slug: str) -> HttpResponse:
    return _members_page(request, own_membership(request, slug))


def _members_page(
    request: HttpRequest, membership: Membership, refusal: Refused | None = None, name: str = ""
) -> HttpResponse:
    club = membership.club
    invited = club.invitations.open().select_related("user").order_by("pk")
    everyone = members_of(club)
    context = {
        "members": everyone,
        "has_pupils": any(member.user.is_pupil for member in everyone),
        "invited": invited,
        "typed_name": name,
    }
    return club_page(request, membership, "clubs/members.html", refusal, **context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def member_page(request: HttpRequest, slug: str, user_id: int) -> HttpResponse:
    """A post renames a pupil."""
    membership = organisers_membership(request, slug)
    member, refusal = find_member(club := membership.club, user_id), None
    name = member.user.username
    if request.method == "POST":
        name = require_valid(TypedNameForm(request.POST))["name"]
        try:
            rename_pupil(club, by=require_user(request), pupil=member.user, name=name)
            return _done(request, slug, _("Saved."))
        except Refused as error:
            refusal = error
    return club_page(
        request, membership, "clubs/member.html", refusal, member=member, typed_name=name
    )


@require_POST
def replace_invitation(request: HttpRequest, slug: str) -> HttpResponse:
    members.replace_invitation(own_membership(request, slug).club, by=require_user(request))
    return _done(request, slug, _("The old link no longer works."))


@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_membership(request, slug).club
    members.leave_club(club, by=require_user(request))
    messages.success(request, _("You have left %(name)s.") % {"name": club})
    return redirect("home")


@require_POST
def remove(request: HttpRequest, slug: str, user_id: int) -> HttpResponse:
    club = organisers_membership(request, slug).club
    member = find_member(club, user_id).user
    keep_link = require_valid(RemovalForm(request.POST))["keep_link"]
    members.remove_member(club, by=require_user(request), member=member, keep_link=keep_link)
    if club.is_class or keep_link:
        return _done(request, slug, _("They have been removed."))
    return _done(request, slug, _("They have been removed, and the club has a new link."))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def remove_several(request: HttpRequest, slug: str) -> HttpResponse:
    """A list to tick, and then the ticked names to confirm. Only the post removes anyone."""
    membership = teachers_membership(request, slug)
    if request.method == "POST":
        ticked = require_valid(LeavingPupilsForm(request.POST))["pupil"]
        count = len(remove_pupils(membership.club, by=require_user(request), pupil_ids=ticked))
        if not count:  # The second of two taps.
            return redirect("club-members", slug)
        message = ngettext(
            "%(count)d pupil has been removed.", "%(count)d pupils have been removed.", count
        )
        return _done(request, slug, message % {"count": count})
    ticked = require_valid(LeavingPupilsForm(request.GET))["pupil"]
    pupils = pupils_by_name(membership.club)
    return club_page(
        request,
        membership,
        "clubs/pupils/remove.html",
        pupils=pupils,
        chosen=[pupil for pupil in pupils if pupil.pk in ticked],
        is_all_ticked="all" in request.GET,
    )


@require_POST
def add_organiser(request: HttpRequest, slug: str) -> HttpResponse:
    """For a class it only shows who has that name, for the teacher to confirm."""
    membership, by = organisers_membership(request, slug), require_user(request)
    club, name = membership.club, require_valid(TypedNameForm(request.POST))["name"]
    try:
        if club.is_class:
            members.require_not_teacher(club, person := members.find_account(name, by=by))
            return club_page(request, membership, "clubs/invite_teacher.html", person=person)
        members.add_organiser(club, by=by, name=name)
    except Refused as refusal:
        return _members_page(request, membership, refusal, name)
    return _done(request, slug, _("Saved."))


@require_POST
def invite_teacher(request: HttpRequest, slug: str, user_id: int) -> HttpResponse:
    club = own_membership(request, slug).club
    person = members.invite_teacher(club, by=require_user(request), person_id=user_id)
    message = _("%(name)s will find your invitation on their home page.") % {"name": person}
    return _done(request, slug, message)


@require_POST
def withdraw_invitation(request: HttpRequest, slug: str, user_id: int) -> HttpResponse:
    club = own_membership(request, slug).club
    members.withdraw_teacher_invitation(club, by=require_user(request), person_id=user_id)
    return _done(request, slug, _("The invitation has been withdrawn."))


@require_POST
def accept_invitation(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(members.accept_teacher_invitation(slug, by=require_user(request)))


@require_POST
def decline_invitation(request: HttpRequest, slug: str) -> HttpResponse:
    members.decline_teacher_invitation(slug, by=require_user(request))
    messages.success(request, _("You have declined the invitation."))
    return redirect("home")


@require_POST
def demote(request: HttpRequest, slug: str, user_id: int) -> HttpResponse:
    club = organisers_membership(request, slug).club
    members.demote_organiser(club, by=require_user(request), member=find_member(club, user_id).user)
    return _done(request, slug, _("Saved."))


def _done(request: HttpRequest, slug: str, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("club-members", slug)
