"""The page on which an organiser switches the watch link, and the page that outsiders get."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.requests.addresses import client_address
from accounts.requests.sessions import require_user, signed_in
from games.clubs.actions.watch_links import find_watched_room, require_not_class, switch_watch_link
from games.clubs.views.clubs import club_page, organisers_membership, own_membership
from games.core.consumers.rooms import current_views
from games.core.rendering.html import screen_context


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def watch_link(request: HttpRequest, slug: str) -> HttpResponse:
    membership = organisers_membership(request, slug)
    if request.method == "POST":
        switch_watch_link(membership.club, by=require_user(request), on=True)
        return redirect("club-watch-link", slug)
    require_not_class(membership.club)
    return club_page(request, membership, "clubs/watch_link.html")


@require_POST
def switch_off(request: HttpRequest, slug: str) -> HttpResponse:
    switch_watch_link(own_membership(request, slug).club, by=require_user(request), on=False)
    messages.success(request, _("The old link no longer works."))
    return redirect("club-watch-link", slug)


@require_safe
@never_cache
def watch(request: HttpRequest, key: str) -> HttpResponse:
    """The template isn't given the room, so it can't give away the room's code."""
    room = find_watched_room(key, user=signed_in(request), address=client_address(request))
    context = screen_context(current_views(room).public)
    return render(request, "clubs/watch.html", context | {"key": key})
