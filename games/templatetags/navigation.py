from django import template
from django.http import HttpRequest

from accounts.links import url_with_next

register = template.Library()


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of an account page that returns to where the person began."""
    request: HttpRequest | None = context.get("request")
    if request is None or request.path.startswith("/accounts/"):
        return url_with_next(name, context.get("next"))
    return url_with_next(name, request.get_full_path())


@register.filter
def search_phrase(name: str) -> str:
    """As one term of the admin's search."""
    return '"{}"'.format(name.replace('"', r"\""))
