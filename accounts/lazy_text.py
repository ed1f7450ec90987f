"""Text that may be put into a language only when it is shown."""

from typing import TYPE_CHECKING

from django.utils.functional import lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise
else:
    from django.utils.functional import Promise

    StrOrPromise = str | Promise

__all__ = ["StrOrPromise", "fill_lazily"]


def _fill(sentence: StrOrPromise, **values: object) -> str:
    return str(sentence) % values


# The `%` operator would translate a lazy sentence at once.
fill_lazily = lazy(_fill, str)
