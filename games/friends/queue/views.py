"""The page on which people wait, and the buttons of the notice that follows them to other pages."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseStopPolling

from accounts.preferences import Preferences
from accounts.refusals import require_valid
from accounts.requests.sessions import HtmxRequest, require_user, signed_in, user_or_new_guest
from games.core.actions.rooms import clean_option
from games.core.actions.seats import join_room
from games.core.forms import ModeFilterForm
from games.engine.modes import MODES
from games.friends.notices.tray import tray_changed
from games.friends.queue import actions
from games.friends.queue.forms import PollForm, SearchForm
from games.friends.queue.queries import entry_of, search_context


@require_safe
@never_cache
def queue_page(request: HttpRequest) -> HttpResponse:
    actions.require_queue(user := signed_in(request))
    key = require_valid(ModeFilterForm(request.GET))["mode"] or Preferences.of(user).mode
    context = {"mode": MODES[clean_option("mode", key)]} | search_context(entry_of(user))
    return render(request, "friends/queue/page.html", context)


@require_POST
def enter(request: HtmxRequest) -> HttpResponse:
    mode = require_valid(SearchForm(request.POST))["mode"]
    actions.require_queue(signed_in(request))
    actions.enter_queue(by=user_or_new_guest(request), mode=mode)
    return HttpResponseClientRedirect(reverse("queue")) if request.htmx else redirect("queue")


@require_POST
def poll(request: HttpRequest) -> HttpResponse:
    """Sends nothing while nothing has changed, so that nobody loses their focus."""
    data, user = require_valid(PollForm(request.POST)), signed_in(request)
    context = search_context(actions.keep_waiting(by=user) if user else None)
    if context["shown"] == data["shown"]:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"mode": MODES[clean_option("mode", data["mode"])]} | context
    return render(request, "friends/queue/page.html#search", context)


@require_POST
def keep_waiting(request: HttpRequest) -> HttpResponse:
    """The notice calls this, and hears of any change through the tray."""
    user = signed_in(request)
    if user and actions.keep_waiting(by=user):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    # Its place has lapsed, as when a phone sleeps, and the tray had no way to know.
    if user:
        tray_changed(user.pk)
    return HttpResponseStopPolling()


@require_POST
def accept(request: HttpRequest) -> HttpResponse:
    """If the pairing has just fallen through, the queue's page says how things stand."""
    entry = actions.keep_waiting(by=(user := require_user(request)))
    if entry is None or entry.room is None:
        return HttpResponseClientRedirect(reverse("queue"))
    join_room(code=entry.room.code, by=user)
    return HttpResponseClientRedirect(entry.room.get_absolute_url())


@require_POST
def leave(request: HtmxRequest) -> HttpResponse:
    actions.leave_queue(by=require_user(request))
    return HttpResponse() if request.htmx else redirect("home")
