"""Signing up, logging in and out, and passwords."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from accounts import actions, forms
from accounts.log_in.email_addresses import awaits_confirmation
from accounts.log_in.providers import linked_providers, provider_name
from accounts.models import User
from accounts.refusals import Refused
from accounts.requests import rate_limits, sessions
from accounts.requests.addresses import client_address
from accounts.requests.links import site_url, url_with_next
from accounts.sanctions import ban_on
from accounts.views.settings import ask_to_confirm, data_file

# A reset link, from an e-mail or an administrator, doesn't know where its owner began.
WAY_BACK_COOKIE = "after_reset"


class RefusableFormView(FormView):  # type: ignore[type-arg]
    """Shows a refusal on the form that led to it, with what was typed."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(request, *args, **kwargs)
        except Refused as refusal:
            sent = self.get_form()
            kept = {field.name: field.data for field in sent if field.name in ("username", "email")}
            # Unbound, because validating again would count as another try.
            unbound = {"data": None, "files": None, "initial": kept}
            form = self.get_form_class()(**self.get_form_kwargs() | unbound)
            context = self.get_context_data(form=form, refusal=refusal)
            return self.render_to_response(context, status=refusal.status)


@method_decorator(sensitive_post_parameters(), name="dispatch")
class SignUp(auth_views.RedirectURLMixin, RefusableFormView):
    template_name = "accounts/sign_up.html"
    form_class = forms.SignUpForm
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if (user := sessions.signed_in(request)) and user.is_registered:
            return HttpResponseRedirect(self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        guest = sessions.signed_in_guest(self.request)
        return {"username": guest.username if guest else ""}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        user = actions.sign_up(
            guest=sessions.signed_in_guest(self.request),
            name=form.cleaned_data["username"],
            password=form.cleaned_data["password1"],
            email=form.cleaned_data["email"],
            address=client_address(self.request),
        )
        login(self.request, user)
        welcome = _("Welcome, %(name)s! Your games are saved to this account.")
        messages.success(self.request, welcome % {"name": user})
        ask_to_confirm(self.request, user)
        return super().form_valid(form)


class LogIn(RefusableFormView, auth_views.LoginView):
    template_name = "accounts/log_in.html"
    form_class = forms.LogInForm

    def form_valid(self, form: Any) -> HttpResponse:
        account = form.get_user()
        if refusal := ban_on(account):
            if form.cleaned_data["download"]:
                return data_file(account)
            raise refusal
        if guest := sessions.signed_in_guest(self.request):
            if not form.cleaned_data["anyway"]:
                actions.require_harmless_merge(guest=guest, account=account)
            actions.merge_guest(guest=guest, account=account)
        if awaits_confirmation(account):
            reminder = _(
                "Confirm your e-mail address in Settings, in case you forget your password."
            )
            messages.info(self.request, reminder)
        return super().form_valid(form)


class LogOut(auth_views.LogoutView):
    def post(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        user = sessions.signed_in(request)
        if user and user.is_pupil:  # The next to use the device is likely to be a classmate.
            self.next_page = "pupil-log-in"
        response = super().post(request, *args, **kwargs)
        if user:
            actions.signed_out(user.pk)
        return response


class NewPasswordMixin(SuccessMessageMixin):  # type: ignore[type-arg]
    """Says what else a new password has ended, and what it hasn't."""

    def form_valid(self, form: Any) -> HttpResponse:
        self.sentences = list(self.consequences(form.user))
        return super().form_valid(form)

    def get_success_message(self, cleaned_data: dict[str, str]) -> str:
        return " ".join(self.sentences)

    def consequences(self, user: User) -> Iterator[str]:
        yield _("Password set.") if user.is_passwordless else _("Password changed.")
        yield _("Your other devices are logged out.")
        if user.tokens.exists():
            yield _("Your API tokens are revoked.")


@method_decorator(sessions.recent_log_in_required, name="dispatch")
class ChangePassword(NewPasswordMixin, RefusableFormView, auth_views.PasswordChangeView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("settings")

    def get_form_class(self) -> type[forms.SetPasswordForm]:
        is_first = sessions.require_user(self.request).is_passwordless
        return forms.SetPasswordForm if is_first else forms.PasswordChangeForm

    def consequences(self, user: User) -> Iterator[str]:
        yield from super().consequences(user)
        for provider in linked_providers(user):
            yield _("You can still log in with %(provider)s.") % {"provider": provider.name}


class ResetPassword(auth_views.RedirectURLMixin, RefusableFormView, auth_views.PasswordResetView):
    template_name = "accounts/reset.html"
    form_class = forms.PasswordResetForm
    email_template_name = "accounts/reset_email.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        back = self.get_redirect_url()
        self.extra_context = {"next": back}
        self.extra_email_context = {"site_url": site_url(request)}
        if settings.EMAIL_HOST:
            response = super().dispatch(request, *args, **kwargs)
        else:
            response = render(request, self.template_name, self.extra_context)
        response.set_cookie(
            WAY_BACK_COOKIE,
            iri_to_uri(back),
            max_age=settings.PASSWORD_RESET_TIMEOUT if back else 0,
            path=reverse("password_reset"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def get_success_url(self) -> str:
        return url_with_next("login", self.get_redirect_url())

    def form_valid(self, form: Any) -> HttpResponse:
        rate_limits.RESETS.spend(client_address(self.request))
        rate_limits.RESETS_BY_EMAIL.spend(form.cleaned_data["email"])
        messages.success(
            self.request,
            _("If you have confirmed that address here, a link is on its way."),
        )
        return super().form_valid(form)


class ConfirmReset(NewPasswordMixin, RefusableFormView, auth_views.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    form_class = forms.ResetByEmailForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        unlinked = _names_of_links(self.user) if self.user and self.validlink else []
        back = self.request.COOKIES.get(WAY_BACK_COOKIE)
        return super().get_context_data(next=back, unlinked=unlinked, **kwargs)

    def consequences(self, user: User) -> Iterator[str]:
        yield from super().consequences(user)
        for name in _names_of_links(user):
            yield _("%(provider)s is unlinked.") % {"provider": name}

    def get_success_url(self) -> str:
        return url_with_next("login", self.request.COOKIES.get(WAY_BACK_COOKIE))


class GivenResetTokens(PasswordResetTokenGenerator):
    key_salt = "reset_link"


class ConfirmGivenReset(ConfirmReset):
    """An administrator's link, which says nothing about who reads the account's mail."""

    form_class = forms.ResetByAdministratorForm
    token_generator = GivenResetTokens()

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        has_address = self.validlink and self.user and self.user.email and settings.EMAIL_HOST
        return super().get_context_data(unconfirms_email=has_address, **kwargs)


def _names_of_links(user: User) -> list[str]:
    return [provider_name(identity.issuer) for identity in user.identities.order_by("pk")]
