"""Lets the queue's bar say what there is to play meanwhile."""

from django import template

from accounts.models import User
from games.engine import Mode
from games.friends.recordings.queries import recordings_for

register = template.Library()


@register.simple_tag
def has_recording(player: User, mode: Mode) -> bool:
    return recordings_for(player, mode).exists()
