from django import template
from django.conf import settings

from games.local.offline import worker_url

register = template.Library()


@register.simple_tag(takes_context=True)
def service_worker_url(context: template.Context) -> str:
    """Empty on error pages that don't know their reader's look.

    It is empty under DEBUG too, where a file keeps its address after an edit.
    """
    preferences = context.get("preferences")
    return worker_url(preferences) if preferences and not settings.DEBUG else ""
