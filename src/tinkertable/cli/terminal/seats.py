"""Who sits in a seat, as people type it: `person`, `person:NAME`, or a bot."""

from collections.abc import Sequence

from tinkertable.base.validation import one_of
from tinkertable.bots.builtin import BOTS, new_bot
from tinkertable.core.game import seat_names
from tinkertable.runs.user_bots.spec import is_user_bot_name, short_name

PERSON = "person"
_PERSON_ALIASES = ("me", "human", "you")


def read_seat(text: str) -> str:
    """Check a seat, and give its one form. A user's own bot is not looked for yet."""
    if is_user_bot(text):
        return text.strip()
    kind, colon, rest = text.strip().partition(":")
    if kind.lower() in _PERSON_ALIASES:
        kind = PERSON
    kind = one_of("unknown_bot", "a person or a bot", kind, [PERSON, *BOTS])
    if kind != PERSON:
        new_bot(text)
    return kind + colon + rest.strip()


def is_person(seat: str) -> bool:
    return seat.partition(":")[0] == PERSON


def is_user_bot(seat: str) -> bool:
    kind = seat.strip().lower().partition(":")[0]
    return kind not in (PERSON, *_PERSON_ALIASES) and is_user_bot_name(seat)


def display_names(seats: Sequence[str]) -> list[str]:
    """Name the seats, with their numbers where two would be alike."""
    alone = sum(map(is_person, seats)) == 1
    names = []
    for seat in seats:
        kind, _, name = seat.partition(":")
        if kind == PERSON:
            names.append(name or ("You" if alone else "Seat"))
        else:
            names.append(short_name(seat) if is_user_bot(seat) else kind.title())
    numbered = [
        f"{name[:14]} {at}" if name == "Seat" or names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]
    return seat_names(len(seats), numbered)
