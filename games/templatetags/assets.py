from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders

register = template.Library()


@register.simple_tag
@cache
def modules_in(*folders: str) -> list[str]:
    """The static names of the scripts in these folders."""
    return [
        f"{folder}/{script.name}"
        for folder in folders
        for script in sorted(Path(finders.find(folder) or "").glob("*.js"))
    ]
