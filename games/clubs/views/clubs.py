"""A club's own pages, which only its members can open."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms import TypedNameForm
from accounts.refusals import Refused, require_valid
from accounts.requests.sessions import require_user, signed_in
from games.clubs import queries
from games.clubs.actions.clubs import create_club, delete_club, rename_club, set_club_zone
from games.clubs.forms import PERIODS, NewClubForm, PeriodForm
from games.clubs.signals import sections_requested
from games.core.forms import requested_page
from games.models import Club, Membership, Participant
from games.records.spreadsheets import csv_file
from games.solo.daily import daily_date

GAMES_A_PAGE = 20
RESULT_COLUMNS = (
    *("game", "ended_utc", "mode", "format", "outcome", "players"),
    *("player", "rank", "sets", "misses", "verdict"),
)


def own_membership(request: HttpRequest, slug: str) -> Membership:
    return queries.find_membership(slug, signed_in(request))


def organisers_membership(request: HttpRequest, slug: str) -> Membership:
    membership = own_membership(request, slug)
    queries.require_organiser(membership.club, require_user(request))
    return membership


def club_page(
    request: HttpRequest,
    membership: Membership,
    template: str,
    refusal: Refused | None = None,
    **context: Any,
) -> HttpResponse:
    context |= {"club": membership.club, "membership": membership, "refusal": refusal}
    return render(request, template, context, status=refusal.status if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def own_clubs(request: HttpRequest) -> HttpResponse:
    user, refusal = signed_in(request), None
    typed = require_valid(NewClubForm(request.POST or {"kind": request.GET.get("kind", "club")}))
    if request.method == "POST":
        try:
            club = create_club(by=require_user(request), **typed)
            return redirect("add-pupils" if club.is_class else "club-members", club.slug)
        except Refused as error:
            refusal = error
    context = {
        "own_clubs": queries.own_clubs(user) if user else [],
        "teacher_invitations": queries.invitations_to(user) if user else [],
        "typed": typed,
        "refusal": refusal,
    }
    return render(request, "clubs/clubs.html", context, status=refusal.status if refusal else 200)


@require_safe
@never_cache
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    membership, asked = own_membership(request, slug), require_valid(PeriodForm(request.GET))
    club = membership.club
    is_new = membership.is_organiser and not queries.past_games(club).exists()
    return club_page(
        request,
        membership,
        "clubs/overview.html",
        is_new=is_new,
        has_members=is_new and club.memberships.filter(is_organiser=False).exists(),
        in_room=queries.in_room_now(club),
        period=asked["period"],
        periods=PERIODS,
        standings=queries.standings(club, queries.period_start(club, asked["period"])),
        daily_times=queries.daily_times(club, daily_date(require_user(request))),
        sections=[section for _, section in sections_requested.send(Club, club=club)],
    )


@require_safe
@never_cache
def games(request: HttpRequest, slug: str) -> HttpResponse:
    membership = own_membership(request, slug)
    page = requested_page(request, queries.past_games(membership.club), GAMES_A_PAGE)
    return club_page(request, membership, "clubs/games.html", page=page)


@require_safe
@never_cache
def standings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    club, asked = own_membership(request, slug).club, require_valid(PeriodForm(request.GET))
    rows = (
        (rank, line.user.username, line.wins, line.sets, line.games)
        for rank, line in queries.standings(club, queries.period_start(club, asked["period"]))
    )
    return csv_file(request, f"{club} standings", ("rank", "player", "wins", "sets", "games"), rows)


@require_safe
@never_cache
def games_csv(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_membership(request, slug).club
    rows = map(_result_row, queries.results_in(club).iterator(chunk_size=500))
    return csv_file(request, f"{club} games", RESULT_COLUMNS, rows)


def _result_row(participant: Participant) -> tuple[object, ...]:
    game, result = participant.game, participant.result
    return (
        *(game.slug, f"{game.ended_at:%Y-%m-%d %H:%M:%S}", game.mode, game.format, game.outcome),
        *(game.player_count, participant.user.username, result.rank),
        *(participant.points, participant.misses, result.verdict),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings_page(request: HttpRequest, slug: str) -> HttpResponse:
    membership = organisers_membership(request, slug)
    club, refusal, name = membership.club, None, membership.club.name
    if request.method == "POST":
        name = require_valid(TypedNameForm(request.POST))["name"]
        try:
            rename_club(club, by=require_user(request), name=name)
            messages.success(request, _("Saved."))
            return redirect("club-settings", club.slug)
        except Refused as error:
            refusal = error
    return club_page(request, membership, "clubs/settings.html", refusal, typed_name=name)


@require_POST
def set_time_zone(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_membership(request, slug).club
    set_club_zone(club, by=require_user(request), name=request.POST.get("time_zone", ""))
    messages.success(request, _("Saved."))
    return redirect("club-settings", club.slug)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_membership(request, slug).club
    farewell = _("%(name)s has been deleted.") % {"name": club}
    delete_club(club, by=require_user(request))
    messages.success(request, farewell)
    return redirect("home")
