"""Lets any page show a pupil their homework."""

from typing import Any

from django import template

from accounts.models import User
from games.homework.views import glance_context

register = template.Library()


@register.inclusion_tag("homework/glance.html")
def homework_at_a_glance(pupil: User) -> dict[str, Any]:
    return glance_context(pupil)
