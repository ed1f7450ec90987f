def gettext_noop(text: str) -> str:
    """Marks English that the site translates as it shows it. makemessages knows this name."""
    return text
