from django import template
from django.http import HttpRequest
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of an account page that returns to where the person began."""
    request: HttpRequest | None = context.get("request")
    back = context.get("next")
    if request and request.method == "GET" and not request.path.startswith("/accounts/"):
        back = request.get_full_path()
    return reverse(name, query={"next": back} if back else None)
