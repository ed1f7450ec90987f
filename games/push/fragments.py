"""The HTML that a move sends. A template would cost as much as storing the move does.

The room's templates draw these same fragments, through games.templatetags.cards.
"""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.models import Move, Score
from games.push.cards import buttons, claim, clock, places
from games.queries.room_state import RoomState


def move(state: RoomState, move: Move) -> SafeString:
    return format_html(
        '<span id="cards-left">{}</span>{}<ol id="log" hx-swap-oob="afterbegin">{}</ol>',
        state.cards_left,
        "" if state.room.is_hiding_scores else points(move.score.user_id, move.score),
        log_entry(state, move),
    )


def cards(state: RoomState, viewer_id: int | None = None) -> str:
    return table(state, viewer_id) + (found(state) if state.room.rules.twist.find_all else "")


def table(state: RoomState, viewer_id: int | None = None) -> SafeString:
    board, moves = state.board_for(viewer_id), state.game.move_count if state.game else 0
    return format_html(
        '<div id="previous" role="group" aria-label="The previous claim">{}</div>'
        '<div id="board" role="group" aria-label="The board">{}</div>',
        buttons(state.previous, scope=f"p{moves}"),
        places(board) if state.is_face_down else buttons(filter(None, board), scope="b"),
    )


def found(state: RoomState) -> SafeString:
    """Where claimed cards stay, players need to see what has been found on this board."""
    contents = ""
    if state.game and state.game.rules.twist.find_all and state.board:
        now = state.game.table
        claims = format_html_join("", "{}", ((claim(c, now.mode),) for c in reversed(now.found)))
        contents = format_html("<b>{} to find</b>{}", len(now.valid_claims()), claims)
    return format_html('<div id="tried" class="tried" tabindex="0">{}</div>', contents)


def points(user_id: int, score: Score | None, is_hidden: bool = False) -> SafeString:
    return format_html(
        '<b id="points-{}" class="points" data-last-move="{}">{}</b>',
        user_id,
        score.last_move if score else 0,
        "?" if is_hidden else score.points if score else 0,
    )


def log_entry(state: RoomState, move: Move) -> SafeString:
    finder = None if state.room.is_hiding_scores else move.score.user
    return format_html(
        '<li data-move="{}" data-took="{}" data-hue="{}"><span class="finder">'
        '<bdi class="name">{}</bdi> <small>{}</small></span>{}</li>',
        move.number,
        " ".join(move.cards),
        finder.colour if finder else "",
        finder.username if finder else "Someone",
        clock(move.ms),
        claim(move.cards, move.score.game.rules),
    )
