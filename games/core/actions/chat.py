from django.conf import settings
from django.utils.translation import gettext as _

from accounts.locks import changing_user
from accounts.models import User
from accounts.names import word_filter
from accounts.pupils import require_not_pupil
from accounts.refusals import forbidden
from accounts.requests import rate_limits
from accounts.sanctions import require_not_muted
from games.core.actions.changes import changing_room
from games.core.actions.refusals import kicked, not_in_room
from games.core.actions.texts import MESSAGE, clean_text
from games.core.events import LOBBY, MessagePosted, publish
from games.core.policies import policy_of
from games.models import Message, Outcome


def say(*, code: str | None, by: User, text: str) -> Message:
    """Chat in a room or, with no code, in the lobby."""
    if not settings.CHAT:
        raise forbidden("chat_off", _("This site has no chat."))
    require_not_muted(by)
    message = Message(author=by, text=clean_text(text, what=MESSAGE, max_length=Message.MAX_LENGTH))
    rate_limits.CHAT.spend(by.pk)
    word_filter.require_clean(message.text)
    if code:
        _say_in_room(code, message)
    else:
        with changing_user(by):
            _say_in_lobby(message)
    return message


def _say_in_room(code: str, message: Message) -> None:
    with changing_room(code) as change:
        room = change.room
        seat = room.seats.present().filter(user=message.author).first()
        if seat is None:
            raise not_in_room()
        if seat.is_silenced:
            raise kicked()
        if not room.has_chat:
            raise forbidden("chat_off", _("The host has turned this room’s chat off."))
        if policy_of(room).has_lobby_chat_rule and _is_too_new(message.author):
            raise forbidden("too_new", _("Finish a game, or sign up, to chat here."))
        message.room, message.room_version = room, room.version + 1
        message.save()
        change.emit(_posted(message))


def _say_in_lobby(message: Message) -> None:
    author = message.author
    require_not_pupil(author, _("Pupils can’t chat outside their class."))
    if _is_too_new(author):
        raise forbidden("too_new", _("Finish a game, or sign up, to chat in the lobby."))
    message.save()
    publish(LOBBY, _posted(message))


def _is_too_new(author: User) -> bool:
    """To chat with strangers."""
    finished = author.participations.filter(game__outcome=Outcome.COMPLETED)
    return author.is_guest and not finished.exists()


def _posted(message: Message) -> MessagePosted:
    author = message.author
    return MessagePosted(message.pk, author.pk, author.username, author.colour, message.text)
