"""Who sits at a table. It is stored as JSON under these names: add fields, and rename none."""

import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tinkertable.base.validation import whole_number
from tinkertable.core.results import Dropout
from tinkertable.web.errors import RequestError
from tinkertable.web.model.clock import DAY, Pace

PERSON = "person"
MAX_NAME_LENGTH = 40
DEFAULT_SUBSTITUTE = "club"
# A browser sends "player.0" or "player.owner" for a token, and its cookie says whose that is.
PLAYER_TOKEN, OWNER = "player.", "owner"

_LINK_SECONDS = 7 * DAY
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
    link_made: float | None = None
    player: str | None = None
    challenged: str | None = None  # the player for whom a free seat is held
    mutes: tuple[int, ...] = ()  # the places of those whose messages it is not shown

    @property
    def stand_in_changes(self) -> tuple[int, ...]:
        """`stand_in`, with the beginning of one that has not ended."""
        return (*self.stand_in, self.left_after) if self.person and self.bot else self.stand_in

    def is_opened_by(self, link: str, now: float) -> bool:
        return self.link == link and now - (self.link_made or now) < _LINK_SECONDS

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
class Message:
    id: int
    seat: int
    text: str
    sent: float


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
    pace: Pace | None = None
    rated: bool = False
    played_on: bool = False  # from some point of another game, and so in nobody's history
    owning_player: str | None = None
    dropouts: tuple[Dropout, ...] = ()
    chat: tuple[Message, ...] = ()

    def deciders(self, *, hints: bool = False, kept: int | None = None) -> list[int]:
        """List the seats whose consent is needed: for hints, for a take-back that keeps so many
        moves, or else for a stand-in.

        Every seat that no bot plays has a say. Being replaced gives up none of it but the say in
        stand-ins. Leaving gives it up for what comes afterwards, but a refusal of hints stands.
        Dropping out gives it all up.
        """

        def has_say(seat: Seat) -> bool:
            if seat.bot is None or seat.token is None:
                return seat.bot is None
            if hints:
                return seat.replaced or seat.refuses_hints
            return kept is not None and (seat.replaced or kept < seat.left_after)

        seats = enumerate(self.seats)
        return [at for at, seat in seats if has_say(seat) and not self.has_dropped_out(at)]

    @property
    def hints(self) -> bool:
        if self.rated:
            return False
        deciders = self.deciders(hints=True)
        return len(deciders) <= 1 or all(self.seats[at].allows_hints for at in deciders)

    @property
    def players(self) -> set[str]:
        """All who have a part in the table."""
        seats = (each for seat in self.seats for each in (seat.player, seat.challenged))
        return {each for each in (self.owning_player, *seats) if each is not None}

    def has_dropped_out(self, at: int) -> bool:
        return any(each.seat == at for each in self.dropouts)

    def require_unrated(self) -> None:
        if self.rated:
            raise RequestError("rated_game", "That cannot be done in a rated game.")

    def admits(self, invite: str, now: float) -> bool:
        return invite == self.invite or any(seat.is_opened_by(invite, now) for seat in self.seats)

    def seat_of(self, secret: str) -> int | None:
        """Find the seat of a token's digest, or of what `player_secret` gives."""
        for at, seat in enumerate(self.seats):
            if secret in (seat.token, player_secret(seat.player, seat.place)):
                return at
        return None

    def is_owner(self, secret: str | None) -> bool:
        return secret is not None and secret in (
            self.owner,
            player_secret(self.owning_player, OWNER),
        )

    def seats_of(self, player: str) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.player == player]

    def challenged_seat(self, player: str) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.challenged == player), None)

    def require_person(self, number: object) -> int:
        at = whole_number("seat", number, range(len(self.seats)))
        if not self.seats[at].person:
            raise RequestError("not_a_person", "Seat {seat} is a bot's.", seat=at)
        return at

    def seat_for_invite(self, invite: str, wanted: int | None, player: str | None) -> int:
        """Find the seat that an invite opens: its own if it is a seat's link, or the next free."""
        for at, seat in enumerate(self.seats):
            if seat.link == invite:
                return at
        free = [at for at, seat in enumerate(self.seats) if seat.person and seat.token is None]
        if wanted is not None:
            if self.require_person(wanted) not in free:
                raise RequestError("seat_taken", "Seat {seat} is taken.", seat=wanted)
            return wanted
        if not free:
            raise RequestError("table_full", "Every seat is taken. You can still watch.")

        def order(at: int) -> tuple[int, bool, int]:
            seat = self.seats[at]
            held = 1 if seat.challenged is None else 0 if seat.challenged == player else 2
            return held, seat.bot is not None, seat.place

        return min(free, key=order)

    def with_seat(self, at: int, **changes: Any) -> "Seating":
        seat = replace(self.seats[at], **changes)
        return replace(self, seats=(*self.seats[:at], seat, *self.seats[at + 1 :]))

    def cut_to(self, moves: int) -> "Seating":
        """Forget which moves the stand-ins made, beyond so many."""

        def cut(seat: Seat) -> Seat:
            spans = zip(seat.stand_in[::2], seat.stand_in[1::2], strict=True)
            kept = [min(count, moves) for span in spans if span[0] < moves for count in span]
            return replace(seat, left_after=min(seat.left_after, moves), stand_in=tuple(kept))

        dropouts = tuple(replace(each, moves=min(each.moves, moves)) for each in self.dropouts)
        return replace(self, seats=tuple(map(cut, self.seats)), dropouts=dropouts)


def player_secret(player: str | None, part: int | str) -> str | None:
    """Give what stands for a digest when a player acts in the seat at a place, or as `OWNER`."""
    return None if player is None else f"{player}.{part}"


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
    return clean_text(text, MAX_NAME_LENGTH)


def clean_text(text: str, length: int) -> str:
    """Keep a text as it was typed, on one line and without control characters."""
    letters = (
        letter
        for letter in " ".join(text.split())
        if letter not in _INVISIBLE and unicodedata.category(letter) not in ("Cc", "Cs")
    )
    return "".join(letters).strip()[:length]
