from django import template
from django.http import HttpRequest

from accounts.links import page_of_form, url_with_next

register = template.Library()

# Pages whose form posts to their own address.
FORM_PAGES = {
    *("login", "signup", "password_change", "password_reset", "password_reset_confirm"),
    *("provider-sign-up", "link-provider", "pupil-log-in"),
    *("create-tournament", "change-tournament"),
}


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of an account page that returns to where the person began."""
    request: HttpRequest | None = context.get("request")
    if request is None or request.path.startswith("/accounts/"):
        return url_with_next(name, context.get("next"))
    return url_with_next(name, this_page(request))


@register.filter
def this_page(request: HttpRequest) -> str:
    """An address that shows this page again, even if it came in answer to a form."""
    route = request.resolver_match
    if request.method != "POST" or (route and route.url_name in FORM_PAGES):
        return request.get_full_path()
    return page_of_form(request.path)


@register.filter
def search_phrase(name: str) -> str:
    """As one term of the admin's search."""
    return '"{}"'.format(name.replace('"', r"\""))
