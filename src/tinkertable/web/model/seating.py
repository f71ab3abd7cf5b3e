"""Who sits at a table. It is stored as JSON under these names: add fields, and rename none."""

import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tinkertable.base.validation import whole_number
from tinkertable.web.errors import RequestError

PERSON = "person"
MAX_NAME_LENGTH = 40

ProposalKind = Literal["undo", "hints", "bot"]

# These would reorder or hide the text around a name. Joiners stay, for Persian and for emoji.
_INVISIBLE = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200b\ufeff")


@dataclass(frozen=True, slots=True)
class Seat:
    person: bool
    place: int  # in the order of claiming, which a shuffle leaves alone
    bot: str | None = None
    name: str = ""
    token: str | None = None  # like every secret here, a digest
    link: str | None = None
    replaced: bool = False  # given to the bot by the others, not left to it
    left_after: int = 0  # how many moves had been made when it was last left
    allows_hints: bool = False


@dataclass(frozen=True, slots=True)
class Proposal:
    id: int
    kind: ProposalKind
    by: int
    made: float = field(repr=False)  # which keeps it out of `as_json`, and so from clients
    waiting: tuple[int, ...]
    seat: int | None = None
    bot: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    kind: str
    seat: int
    by: int | None
    moves: int


@dataclass(frozen=True, slots=True)
class Seating:
    seats: tuple[Seat, ...]
    invite: str
    owner: str
    proposal: Proposal | None = None
    notices: tuple[Notice, ...] = ()
    rematch: str | None = None

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays, claimed or not."""
        return [at for at, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def hints(self) -> bool:
        people = self.people
        return len(people) <= 1 or all(self.seats[at].allows_hints for at in people)

    def seat_of(self, token: str) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.token == token), None)

    def require_person(self, number: object) -> int:
        at = whole_number("seat", number, range(len(self.seats)))
        if not self.seats[at].person:
            raise RequestError("not_a_person", "Seat {seat} is a bot's.", seat=at)
        return at

    def seat_for_invite(self, invite: str, wanted: int | None) -> int:
        """Find the seat that an invite opens: its own if it is a seat's link, or the next free."""
        for at, seat in enumerate(self.seats):
            if seat.link == invite:
                return at
        if invite != self.invite:
            raise RequestError("bad_invite", "This invite is not this table's, or has been used.")
        free = [at for at, seat in enumerate(self.seats) if seat.person and seat.token is None]
        if wanted is not None:
            if self.require_person(wanted) not in free:
                raise RequestError("seat_taken", "Seat {seat} is taken.", seat=wanted)
            return wanted
        if not free:
            raise RequestError("table_full", "Every seat is taken. You can still watch.")
        return min(free, key=lambda at: (self.seats[at].bot is not None, self.seats[at].place))

    def with_seat(self, at: int, **changes: Any) -> "Seating":
        seat = replace(self.seats[at], **changes)
        return replace(self, seats=(*self.seats[:at], seat, *self.seats[at + 1 :]))

    def for_rematch(self) -> "Seating":
        """Seat the same players for a rematch: whoever began now goes last."""
        seats = [replace(seat, link=None, left_after=0) for seat in self.seats]
        return Seating((*seats[1:], seats[0]), self.invite, self.owner)


def new_seats(kinds: Sequence[str], shuffle: bool) -> tuple[Seat, ...]:
    seats = [
        Seat(True, place) if kind == PERSON else Seat(False, place, bot=kind)
        for place, kind in enumerate(kinds)
    ]
    if shuffle:
        secrets.SystemRandom().shuffle(seats)
    return tuple(seats)


def clean_name(text: str) -> str:
    """Keep a name as it was typed, on one line and without control characters."""
    letters = (
        letter
        for letter in " ".join(text.split())
        if letter not in _INVISIBLE and unicodedata.category(letter) not in ("Cc", "Cs")
    )
    return "".join(letters).strip()[:MAX_NAME_LENGTH]
