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

_MAX_REMEMBERED = 24
_REMEMBERED_DIGITS = 12  # of a digest that only marks something as done, and opens nothing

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
    left_after: int = 0  # how many moves had been made when the bot took it over
    allows_hints: bool = False
    refuses_hints: bool = False
    since: float = 0  # when its person last sat down, or said that they were there
    stand_in: tuple[int, ...] = ()  # the counts of moves at which a bot began, ended, began...

    @property
    def can_answer(self) -> bool:
        return self.token is not None and self.bot is None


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
    follows: str | None = None  # the table that this is the rematch of
    ended: tuple[str, ...] = ()  # the latest tokens to have lost their seats
    requests: tuple[str, ...] = ()  # the latest that came with a key

    def deciders(self, *, hints: bool = False, kept: int | None = None) -> list[int]:
        """List the seats whose consent is needed: for hints, for a take-back that keeps so many
        moves, or else for a stand-in.

        Every seat that no bot plays has a say. Being replaced gives up none of it but the say in
        stand-ins. Leaving gives it up for what comes afterwards, but a refusal of hints stands.
        """

        def has_say(seat: Seat) -> bool:
            if seat.bot is None or seat.token is None:
                return seat.bot is None
            if hints:
                return seat.replaced or seat.refuses_hints
            return kept is not None and (seat.replaced or kept < seat.left_after)

        return [at for at, seat in enumerate(self.seats) if has_say(seat)]

    @property
    def hints(self) -> bool:
        deciders = self.deciders(hints=True)
        return len(deciders) <= 1 or all(self.seats[at].allows_hints for at in deciders)

    def admits(self, invite: str) -> bool:
        return invite == self.invite or any(seat.link == invite for seat in self.seats)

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

    def cut_to(self, moves: int) -> "Seating":
        """Forget which moves the stand-ins made, beyond so many."""

        def cut(seat: Seat) -> Seat:
            spans = zip(seat.stand_in[::2], seat.stand_in[1::2], strict=True)
            kept = [min(count, moves) for span in spans if span[0] < moves for count in span]
            return replace(seat, left_after=min(seat.left_after, moves), stand_in=tuple(kept))

        return replace(self, seats=tuple(map(cut, self.seats)))


def remember(digests: tuple[str, ...], digest: str) -> tuple[str, ...]:
    return (*digests, digest[:_REMEMBERED_DIGITS])[-_MAX_REMEMBERED:]


def was_remembered(digests: tuple[str, ...], digest: str) -> bool:
    return digest[:_REMEMBERED_DIGITS] in digests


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
