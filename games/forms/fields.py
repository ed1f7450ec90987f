from collections.abc import Collection
from typing import Any

from django import forms

from accounts.lazy_text import StrOrPromise
from games.words.choices import no_such


class KeyField(forms.TypedChoiceField):
    """One of a fixed set of keys, in any case. `what` chooses the error from NO_SUCH."""

    def __init__(self, what: str, keys: Collection[str], **kwargs: Any) -> None:
        message = no_such(what, keys)
        super().__init__(
            choices=[(key, key) for key in keys],
            error_messages=dict.fromkeys(["required", "invalid_choice"], message),
            **kwargs,
        )

    def to_python(self, value: Any) -> str:
        typed = str(super().to_python(value))
        # Spaces alone are a wrong key, not a missing one.
        return typed.strip().lower() or typed


class OrdinalField(forms.IntegerField):
    """A number from 1 to `last`, in digits alone. With none given, it is 1."""

    def __init__(self, last: int, message: StrOrPromise) -> None:
        errors = dict.fromkeys(["invalid", "min_value", "max_value"], message)
        super().__init__(min_value=1, max_value=last, error_messages=errors)

    def to_python(self, value: Any) -> int | None:
        if value and not value.isdecimal():
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(value or 1)


class ButtonField(forms.Field):
    """Whether a named button was pressed. BooleanField would read its empty value as no."""

    def clean(self, value: str | None) -> bool:
        return value is not None
