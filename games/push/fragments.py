"""The HTML that a move sends. A template would cost as much as storing the move does.

The room's templates draw these same fragments, through games.templatetags.cards.
"""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Move, Score
from games.push.cards import buttons, claim, clock
from games.queries.rooms import RoomState


def move(state: RoomState, move: Move) -> SafeString:
    return format_html(
        '{}<span id="cards-left">{}</span>{}<ol id="log" hx-swap-oob="afterbegin">{}</ol>',
        cards(state),
        state.cards_left,
        "" if state.room.is_hiding_scores else points(move.score.user_id, move.score),
        log_entry(state, move),
    )


def cards(state: RoomState) -> SafeString:
    moves = state.game.move_count if state.game else 0
    return format_html(
        '<div id="previous" role="group" aria-label="The previous claim">{}</div>'
        '<div id="board" role="group" aria-label="The board">{}</div>',
        buttons(state.previous, scope=f"p{moves}"),
        buttons(state.board, scope="b"),
    )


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
