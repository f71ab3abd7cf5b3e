"""All that is ever sent of a table. It is built up from a view and the public log."""

import functools
from collections.abc import Collection, Sequence
from typing import Annotated, Any, NotRequired

import numpy as np
from orjson import Fragment
from typing_extensions import TypedDict

from tinkertable.base.json import as_json
from tinkertable.base.validation import whole_number
from tinkertable.core.game import Game, View, position_fields, view_json, view_without_log
from tinkertable.core.history import read_log
from tinkertable.core.partial import AnyGame, PartialGame
from tinkertable.core.snapshot import log_of, past_of, results_of, states_of, variant_of
from tinkertable.spec.referee import LOG_COLUMNS
from tinkertable.spec.variant import Variant
from tinkertable.web.model.json import encode, encode_compact, sent_as
from tinkertable.web.model.logged_game import LogEntry, board_of
from tinkertable.web.model.seating import Notice, Proposal
from tinkertable.web.model.table import Table, TableSummary

_CACHE_SIZE = 32  # Everyone at a table is shown a move at once, so a short memory serves them all.
_BLOCK_ROWS = 32  # A move changes only the last block of a log, so the rest are written once.

Seats = tuple[int, ...]  # a number for each


class Status(TypedDict):
    """A table as the public API shows it."""

    number: int
    to_move: int | None
    over: bool
    view: Annotated[Fragment, sent_as(dict[str, Any])]


class FixedParts(TypedDict):
    components: object
    options: Annotated[Fragment, sent_as(dict[str, Any])]


class Frame(TypedDict):
    game: str
    seat: int | None  # whose view this is, or None for a spectator's
    to_move: int | None
    over: bool
    scores: tuple[int, ...]
    ranks: tuple[int, ...] | None
    position: object
    choices: object  # None unless the seat may move
    log_from: int  # A client keeps this many entries, and appends `log`.
    log: list[Annotated[Fragment, sent_as(LogEntry)]]
    components: NotRequired[object]  # These three come only with a client's first frames.
    options: NotRequired[Annotated[Fragment, sent_as(dict[str, Any])]]
    laid: NotRequired[list[str]]  # the moves whose pieces lie there, in a game from a position
    pieces: NotRequired[tuple[str, ...]]  # all that the mover may hold, if `choices` are for those


class Seat(TypedDict):
    name: str
    bot: str | None  # With `person`, it plays until the person returns.
    person: bool
    claimed: bool
    present: bool


class Summary(TypedDict):
    id: str
    game: str
    number: int
    moves: int
    to_move: int | None
    over: bool
    scores: tuple[int, ...]
    ranks: tuple[int, ...] | None
    created: float
    changed: float
    waited: float  # seconds for which the seat to move has kept the table waiting
    seats: list[Seat]
    hints: bool
    rematch: str | None
    proposal: Annotated[dict[str, Any], sent_as(Proposal)] | None
    notices: tuple[Notice, ...]
    damaged: NotRequired[bool]  # only in lists; it may then have no seats, and any `game`
    held: NotRequired[list[int | None]]  # the seat of each token that was sent
    invited: NotRequired[bool]  # whether the invite that was sent still works
    # By seat, the counts of moves at which a stand-in began, ended, began... if any ever did.
    stand_ins: NotRequired[list[tuple[int, ...]]]


def status_json(table: Table, seat: int | None) -> Status:
    now, view = table.summary, _view(table.logged.game, seat)
    return {"number": now.number, "to_move": now.to_move, "over": now.over, "view": view}


def frame_json(
    game: AnyGame,
    seat: int | None,
    log: Sequence[bytes],
    start: int,
    *,
    first: bool,
    may_move: bool,
) -> Frame:
    """Give what a board draws, with `log` as the entries from `start` on."""
    variant = variant_of(game)
    if seat is not None:
        whole_number("seat", seat, range(variant.players))
    choosing = may_move and seat is not None and seat == game.to_move
    view, position, scores, ranks = _standing(game, seat if variant.has_secrets else None)
    if isinstance(game, PartialGame):
        choosing = choosing and bool(view.legal_moves())
    elif choosing and view.seat != seat:
        view = view_without_log(game, seat)
    frame: Frame = {
        "game": view.name,
        "seat": seat,
        "to_move": view.to_move,
        "over": view.is_over,
        "scores": scores,
        "ranks": ranks if view.is_over else None,
        "position": position,
        "choices": board_of(variant).choices(view) if choosing else None,
        "log_from": start,
        "log": [Fragment(entry) for entry in log],
    }
    if not first:
        return frame
    position_start = past_of(game).start
    laid = [variant.write(event) for event in position_start.events] if position_start else []
    return {**frame, **fixed_parts(variant), "laid": laid}


@functools.lru_cache(maxsize=64)
def fixed_parts(variant: Variant) -> FixedParts:
    return {
        "components": Fragment(encode(as_json(variant.components()))),
        "options": Fragment(encode(variant.written_options())),
    }


@functools.lru_cache(maxsize=_CACHE_SIZE)
def _standing(game: AnyGame, seat: int | None) -> tuple[View, Fragment, Seats, Seats]:
    """Give a view with its position, scores and ranks. The encoder is faster than `as_json`."""
    view = game.view(seat) if isinstance(game, PartialGame) else view_without_log(game, seat)
    scores, ranks = results_of(variant_of(game), states_of(view))
    return view, Fragment(encode(position_fields(view))), tuple(scores), tuple(ranks)


@functools.lru_cache(maxsize=_CACHE_SIZE)
def _view(game: Game, seat: int | None) -> Fragment:
    """Give what `View.to_json` does, several times faster, from parts that are written once."""
    variant, view = variant_of(game), game.view(seat)
    log, fixed = log_of(view), fixed_parts(variant)
    blocks = (log[at : at + _BLOCK_ROWS].tobytes() for at in range(0, len(log), _BLOCK_ROWS))
    events = Fragment(b"[%b]" % b",".join([_events(variant, block) for block in blocks]))
    position = _standing(game, seat if variant.has_secrets else None)[1]
    return Fragment(encode(view_json(view, position=position, events=events, **fixed)))


@functools.lru_cache(maxsize=16_384)
def _events(variant: Variant, block: bytes) -> bytes:
    rows = np.frombuffer(block, np.int64).reshape(-1, LOG_COLUMNS)
    return b",".join([_event(variant, *row) for row in rows.tolist()])


@functools.lru_cache(maxsize=8192)
def _event(variant: Variant, *row: int) -> bytes:
    return encode_compact(as_json(read_log(variant, np.array([row]))[0]))


def summary_json(summary: TableSummary, present: Collection[int]) -> Summary:
    seating = summary.seating
    sent: Summary = {
        "id": summary.id,
        "game": summary.game,
        "number": summary.number,
        "moves": summary.moves,
        "to_move": summary.to_move,
        "over": summary.over,
        "scores": summary.scores,
        "ranks": summary.ranks,
        "created": summary.created,
        "changed": summary.changed,
        "waited": round(summary.waited, 1),
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "person": seat.person,
                "claimed": seat.token is not None,
                "present": at in present,
            }
            for at, seat in enumerate(seating.seats)
        ],
        "hints": seating.hints,
        "rematch": seating.rematch,
        "proposal": None if summary.over else as_json(seating.proposal),
        "notices": seating.notices,
    }
    stand_ins = [
        (*seat.stand_in, seat.left_after) if seat.person and seat.bot else seat.stand_in
        for seat in seating.seats
    ]
    if any(stand_ins):
        sent["stand_ins"] = stand_ins
    return sent
