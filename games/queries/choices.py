from accounts.refusals import invalid
from games.engine import MODES, Mode


def find_mode(typed: str) -> Mode:
    key = typed.strip().lower()
    if key not in MODES:
        raise invalid("bad_mode", f"There is no such mode. Try {', '.join(MODES)}.")
    return MODES[key]
