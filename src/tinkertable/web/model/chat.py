"""Table talk. The latest messages are part of the seating, and only its seats are sent them."""

from collections.abc import Collection
from dataclasses import replace

from tinkertable.web.errors import RequestError
from tinkertable.web.model.seating import Message, Seating, clean_text
from tinkertable.web.model.table import Table

MAX_MESSAGE_LENGTH = 280

_MAX_MESSAGES = 100
_BURST, _BURST_SECONDS = 5, 20


def say(table: Table, at: int, text: str) -> Table:
    chat, now = table.seating.chat, table.now.wall
    if not (text := clean_text(text, MAX_MESSAGE_LENGTH)):
        raise RequestError("empty_message", "There is nothing to send.")
    own = [each.sent for each in chat if each.seat == at]
    if len(own) >= _BURST and 0 <= (ago := now - own[-_BURST]) < _BURST_SECONDS:
        wait = int(_BURST_SECONDS - ago) + 1
        raise RequestError("chat_too_fast", "Wait {seconds} s before you say more.", seconds=wait)
    message = Message(table.summary.version + 1, at, text, now)
    return table.with_seating(replace(table.seating, chat=(*chat, message)[-_MAX_MESSAGES:]))


def mute(table: Table, by: int, seat: int, muted: bool) -> Table:
    """Stop or resume showing one seat what another says. The other is not told."""
    seats = table.seating.seats
    place, old = seats[table.seating.require_person(seat)].place, set(seats[by].mutes)
    new = old | {place} if muted else old - {place}
    return table if new == old else table.with_seat(by, mutes=tuple(sorted(new)))


def muted_by(seating: Seating, readers: Collection[int]) -> list[int]:
    places = {place for at in readers for place in seating.seats[at].mutes}
    return [at for at, seat in enumerate(seating.seats) if seat.place in places]


def heard_by(seating: Seating, readers: Collection[int]) -> list[Message]:
    muted = muted_by(seating, readers)
    return [each for each in seating.chat if readers and each.seat not in muted]
