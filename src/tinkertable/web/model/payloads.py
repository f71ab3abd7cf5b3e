"""All that is ever sent of a table. It is built up from a view and the public log."""

import functools
from collections.abc import Collection, Sequence
from typing import Annotated, Any, NotRequired

import numpy as np
from orjson import Fragment
from typing_extensions import TypedDict

from tinkertable.base.json import as_json
from tinkertable.base.validation import whole_number
from tinkertable.core.game import (
    Game,
    View,
    annotated_game,
    position_fields,
    view_json,
    view_without_log,
)
from tinkertable.core.history import read_log
from tinkertable.core.partial import AnyGame, PartialGame
from tinkertable.core.results import Annotations, Dropout, Result
from tinkertable.core.snapshot import log_of, past_of, results_of, states_of, variant_of
from tinkertable.spec.referee import LOG_COLUMNS
from tinkertable.spec.variant import Variant
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.json import encode, encode_compact, sent_as
from tinkertable.web.model.logged_game import LogEntry, board_of
from tinkertable.web.model.seating import OWNER, PLAYER_TOKEN, Notice, Proposal, Seating
from tinkertable.web.model.table import Table, TableSummary

_CACHE_SIZE = 32  # Everyone at a table is shown a move at once, so a short memory serves them all.
_BLOCK_ROWS = 32  # A move changes only the last block of a log, so the rest are written once.

Seats = tuple[int, ...]  # a number for each


class ClockJson(TypedDict):
    left: list[float]  # seconds, by seat
    running: int | None  # the seat whose time is passing
    seconds: float | None  # These three are the table's pace.
    increment: float
    days: int | None


class Status(TypedDict):
    """A table as the public API shows it."""

    number: int
    to_move: int | None
    over: bool
    view: Annotated[Fragment, sent_as(dict[str, Any])]
    clock: ClockJson | None
    result: Result | None
    dropouts: tuple[Dropout, ...]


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
    result: NotRequired[Result]  # only if the rules alone do not give it
    dropouts: NotRequired[tuple[Dropout, ...]]
    seconds: NotRequired[float]  # in a replay, how long the last move took


class Seat(TypedDict):
    name: str
    bot: str | None  # With `person`, it plays until the person returns.
    person: bool
    claimed: bool
    present: bool
    challenged: NotRequired[bool]  # It is free, but held for the player who is named.


class Access(TypedDict):
    """The tokens that work for a player at a table, beside their cookie."""

    tokens: list[str]
    owner: str | None
    challenged: bool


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
    clock: ClockJson | None
    rated: bool
    result: Result | None
    dropouts: tuple[Dropout, ...]
    access: NotRequired[Access]
    damaged: NotRequired[bool]  # only in lists; it may then have no seats, and any `game`
    held: NotRequired[list[int | None]]  # the seat of each token sent, and then the player's
    invited: NotRequired[bool]  # whether the invite that was sent still works
    # By seat, the counts of moves at which a stand-in began, ended, began... if any ever did.
    stand_ins: NotRequired[list[tuple[int, ...]]]


def status_json(table: Table, seat: int | None) -> Status:
    now = table.summary
    view = _view(
        annotated_game(table.logged.game, Annotations(now.result, now.seating.dropouts)), seat
    )
    return {
        "number": now.number,
        "to_move": now.to_move,
        "over": now.over,
        "view": view,
        "clock": _clock_json(now, table.now),
        "result": now.result,
        "dropouts": now.seating.dropouts,
    }


def record_json(table: Table, seat: int | None = None) -> dict[str, Any]:
    """Give a table's record: whole, or with `seat` as that seat knows it."""
    game, seating = table.logged.game, table.seating
    record = game.record() if seat is None else game.view(seat).record()
    record["names"] = [each.name or each.bot or "" for each in seating.seats]
    if seating.pace:
        record["clock"] = {key: value for key, value in as_json(seating.pace).items() if value}
    return table.annotations().added_to(record)


def with_ending(frame: Frame, result: Result | None, dropouts: tuple[Dropout, ...]) -> Frame:
    """Show a game's latest frame with what its players did beside moving."""
    if dropouts:
        frame["dropouts"] = dropouts
    if result and (dropouts or result.reason != "rules"):
        frame |= {"to_move": None, "over": True, "choices": None}
        frame |= {"ranks": result.ranks, "result": result}
    return frame


def annotated(frame: Frame, told: Annotations, moves: int, total: int) -> Frame:
    """Add to the frame after some of a game's moves what its record tells of that point."""
    if 0 < moves <= len(told.times) and (seconds := told.times[moves - 1]) is not None:
        frame["seconds"] = seconds
    dropouts = tuple(each for each in told.dropouts if each.moves <= moves)
    return with_ending(frame, told.result if moves >= total else None, dropouts)


def _clock_json(summary: TableSummary, now: Moment) -> ClockJson | None:
    clock, pace, deadline = summary.clock, summary.seating.pace, summary.deadline
    if clock is None or pace is None:
        return None
    left, running = list(clock.left), None if deadline is None else summary.to_move
    if running is not None and deadline is not None:
        left[running] = min(left[running], max(deadline - now.uptime, 0))
    return {
        "left": [round(each, 2) for each in left],
        "running": running,
        "seconds": pace.seconds,
        "increment": pace.increment,
        "days": pace.days,
    }


def access_json(seating: Seating, player: str) -> Access:
    places = [seating.seats[at].place for at in seating.seats_of(player)]
    return {
        "tokens": [f"{PLAYER_TOKEN}{place}" for place in sorted(places)],
        "owner": f"{PLAYER_TOKEN}{OWNER}" if seating.owning_player == player else None,
        "challenged": seating.challenged_seat(player) is not None,
    }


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


def summary_json(summary: TableSummary, present: Collection[int], now: Moment) -> Summary:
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
        "waited": round(summary.waited(now.wall), 1),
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
        "clock": _clock_json(summary, now),
        "rated": seating.rated,
        "result": summary.result,
        "dropouts": seating.dropouts,
    }
    for seat, shown in zip(seating.seats, sent["seats"], strict=True):
        if seat.challenged:
            shown["challenged"] = True
    stand_ins = [seat.stand_in_changes for seat in seating.seats]
    if any(stand_ins):
        sent["stand_ins"] = stand_ins
    return sent
