"""A person's own settings. Guests have them too."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import RedirectURLMixin
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import actions, forms, names
from accounts.log_in import email_addresses, tokens
from accounts.log_in.email_addresses import awaits_confirmation
from accounts.log_in.providers import linked_providers, provider_name, switched_off_identities
from accounts.models import Inviters, User
from accounts.names.alphabet import alphabetical
from accounts.personal_data import personal_data
from accounts.preferences import require_known_language
from accounts.refusals import Refused, require_valid
from accounts.requests import rate_limits, sessions
from accounts.requests.addresses import client_address
from accounts.requests.links import site_url, url_with_next

BLOCKS_A_PAGE = 20


@require_safe
@login_required
def settings_page(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def rename(request: sessions.HtmxRequest) -> HttpResponse:
    """Answers the name dialog, which any page can open without being left."""
    typed = require_valid(forms.TypedNameForm(request.POST))["name"]
    user = sessions.require_user(request)
    open_page = unquote(urlsplit(request.htmx.current_url_abs_path or "").path)
    is_on_own_profile = names.fold(open_page) == names.fold(unquote(user.get_absolute_url()))
    try:
        actions.rename(by=user, name=typed)
    except Refused as refusal:
        context = {"refusal": refusal, "typed": typed}
        return render(request, "accounts/menu.html#name-form", context, status=refusal.status)
    if is_on_own_profile:  # Its address has the old name.
        return HttpResponseClientRedirect(user.get_absolute_url())
    profile_form = forms.ProfileForm.of(user) if open_page == reverse("settings") else None
    renamed = {"typed": user.username, "profile_form": profile_form}
    return render(request, "accounts/menu.html#renamed", renamed)


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    changes = require_valid(forms.PreferencesForm(request.POST))
    actions.set_preferences(by=sessions.user_or_new_guest(request), **changes)
    return HttpResponse(status=204)


@require_POST
def edit_profile(request: HttpRequest) -> HttpResponse:
    user, form = sessions.require_user(request), forms.ProfileForm(request.POST)
    if form.is_valid():
        with _refusals_on(form):
            actions.edit_profile(
                by=user, name=form.changed("username"), colour=form.changed("colour")
            )
            return _saved(request)
    return _page(request, profile_form=form)


@require_POST
def choose_time_zone(request: HttpRequest) -> HttpResponse:
    name = request.POST.get("time_zone", "")
    actions.choose_time_zone(by=sessions.require_user(request), name=name)
    return _saved(request)


@require_POST
@sessions.recent_log_in_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = sessions.require_user(request)
    # Before the form, which would ask a pupil for a password.
    actions.require_may_have_email(user)
    form = forms.EmailForm(user, request.POST, prefix="contact")
    if form.is_valid():
        actions.set_email(by=user, email=form.cleaned_data["email"])
        ask_to_confirm(request, user)
        return _saved(request)
    return _page(request, email_form=form)


@require_POST
def create_token(request: HttpRequest) -> HttpResponse:
    user, form = sessions.require_user(request), forms.TokenForm(request.POST)
    if form.is_valid():
        with _refusals_on(form):
            return _page(request, secret=tokens.create_token(by=user, **form.cleaned_data))
    return _page(request, token_form=form)


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(by=sessions.require_user(request), token_id=token_id)
    return _saved(request, _("That token no longer works."))


@require_safe
@never_cache
def download_data(request: HttpRequest) -> HttpResponse:
    return data_file(sessions.require_user(request))


def data_file(user: User) -> HttpResponse:
    rate_limits.EXPORTS.spend(user.pk)
    return JsonResponse(
        personal_data(user),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="setwithfriends.json"'},
    )


@require_POST
@sessions.recent_log_in_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = sessions.require_user(request)
    form = forms.DeleteForm(user, request.POST)
    if not form.is_valid():
        return _page(request, delete_form=form)
    actions.delete_account(by=user)
    logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("home")


@never_cache
def _page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = sessions.require_user(request)
    context = {
        "profile_form": forms.ProfileForm.of(user),
        "email_form": forms.EmailForm(user, initial={"email": user.email}, prefix="contact"),
        "blocks": _page_of_blocks(user, request.GET.get("page")),
        "inviters": Inviters.choices,
        "token_form": forms.TokenForm(),
        "delete_form": forms.DeleteForm(user),
        "linked_providers": linked_providers(user),
        "switched_off": [
            (each, provider_name(each.issuer)) for each in switched_off_identities(user)
        ],
        "awaits_confirmation": awaits_confirmation(user),
        "only_administrator": actions.only_administrator(user),
        "must_log_in_again": sessions.must_log_in_again(request),
    }
    return render(request, "accounts/settings.html", context | shown)


def _saved(request: HttpRequest, message: str = "") -> HttpResponse:
    messages.success(request, message or _("Saved."))
    return redirect("settings")


@contextmanager
def _refusals_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(None, refusal.detail)


class ChooseLanguage(RedirectURLMixin, View):
    """Django's own view keeps the choice in a cookie, which wouldn't follow an account."""

    next_page = "home"

    def post(self, request: HttpRequest) -> HttpResponse:
        language = request.POST.get("language", "")
        require_known_language(language)  # Before a visitor becomes a guest for it.
        if language:
            translation.activate(language)  # For a new guest's name.
        actions.set_language(by=sessions.user_or_new_guest(request), language=language)
        return HttpResponseRedirect(self.get_success_url())


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Sends the link, if one is needed. The address stays saved even when a limit refuses."""
    if not email_addresses.awaits_confirmation(user):
        return
    try:
        email_addresses.send_confirmation(
            user, site_url=site_url(request), address=client_address(request)
        )
    except Refused:
        later = _("Too many links have been sent. Ask for another in Settings in an hour.")
        messages.warning(request, later)
    else:
        sent = _("To confirm your address, open the link that is on its way to %(email)s.")
        messages.success(request, sent % {"email": user.email})


@require_POST
def send_email_link(request: HttpRequest) -> HttpResponse:
    ask_to_confirm(request, sessions.require_user(request))
    return redirect("settings")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a press, or a stranger could confirm by getting the owner to open the link."""
    user, template = sessions.require_user(request), "accounts/confirm_email.html"
    if not user.is_registered:  # Mail is often read on a device that has played as a guest.
        return redirect(url_with_next("login", request.path))
    try:
        if request.method != "POST":
            email_addresses.require_own_link(user, token)
            return render(request, template)
        actions.confirm_email(by=user, token=token)
    except Refused as refusal:
        return render(request, template, {"refusal": refusal}, status=refusal.status)
    messages.success(request, _("Your e-mail address is confirmed."))
    return redirect("settings")


def _page_of_blocks(user: User, number: str | None) -> "Page[Any]":
    """The databases can't sort alphabetically, so we sort the names, and load one page's blocks."""
    names = user.blocks.values_list("pk", "blocked__username")
    ids = [pk for pk, name in sorted(names, key=lambda row: alphabetical(row[1]))]
    page: Page[Any] = Paginator(ids, BLOCKS_A_PAGE).get_page(number)
    blocks = user.blocks.select_related("blocked").in_bulk(page.object_list)
    page.object_list = [blocks[pk] for pk in page.object_list if pk in blocks]
    return page
