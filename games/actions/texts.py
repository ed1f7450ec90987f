import regex

from accounts import names
from accounts.refusals import invalid

MAX_REASON = 300


def clean_text(typed: str, *, what: str, max_length: int) -> str:
    """One line of someone's own words, fit to store. `what` names it in a refusal."""
    if regex.search(r"[\p{Cs}]|[^\P{Cc}\t\r\n]", typed):
        raise invalid(f"bad_{what}", f"A {what} can’t hold control or broken characters.")
    text = " ".join(typed.split())
    if not names.fold(text):
        raise invalid(f"bad_{what}", f"A {what} can’t be empty.")
    if len(text) > max_length:
        raise invalid(
            f"bad_{what}", f"A {what} has at most {max_length} characters, not {len(text)}."
        )
    return text


def clean_reason(typed: str) -> str:
    return clean_text(typed, what="reason", max_length=MAX_REASON)
