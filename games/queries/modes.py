from accounts.refusals import invalid
from games.engine import MODES, Mode


def find_mode(typed: str) -> Mode:
    try:
        return MODES[typed.strip().lower()]
    except KeyError:
        raise invalid("bad_mode", f"There is no such mode. Try {', '.join(MODES)}.") from None
