"""What a guest would lose by logging in during a game."""

from accounts.models import User


def merge_warnings(guest: User, account: User) -> list[str]:
    warnings = []
    running = guest.participations.filter(game__ended_at=None, has_left=False)
    for played in running.select_related("game__room"):
        room = played.game.room
        if room is None:
            continue
        is_kicked = account.seats.filter(room=room, is_kicked=True).exists()
        if is_kicked or account.blocked_by.filter(blocker=room.host_id).exists():
            warnings.append(
                f"{account} can’t join the room where you’re playing. If you log in now, you leave "
                "your game unfinished."
            )
        elif own := account.participations.filter(game=played.game).first():
            warnings.append(
                f"{account} is in the same game as you. If you log in now, you leave your score of "
                f"{played.points} behind, and carry on from that account’s score of {own.points}."
            )
            if own.is_entrant and not played.game.unranked_reason:
                warnings.append("If the game is rated, only the account’s score counts.")
    return warnings
