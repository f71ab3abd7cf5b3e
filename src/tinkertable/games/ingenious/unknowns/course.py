"""Works out whose each event is, and what was left out, without knowing the racks.

The rules ask a rack only whether it shows one of some colours. So each event is played by the
engine with a stand-in rack, which has every colour that the real one could have. Taking away the
colours that were just asked for gives the other ways in which the turn can have gone on. The next
line of the record chooses among them.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, cast

import numpy as np

from tinkertable.base.errors import IllegalMoveError, TinkertableError
from tinkertable.games.ingenious.rules import apply, legality
from tinkertable.games.ingenious.rules.clues import LACKED_AT, SHOWED_AT, packed_tiles
from tinkertable.games.ingenious.rules.state import (
    BONUS_TILE,
    FIRST_TILE,
    SECOND_TILE,
    SWAP_OFFER,
    Rules,
    State,
)
from tinkertable.games.ingenious.rules.tiles import (
    ALL_COLOURS,
    COLOURS,
    COPIES,
    DRAW,
    FACES_OF_KIND,
    KEEP,
    KIND_NAMES,
    KIND_OF_FACE,
    KINDS,
    PASS,
    SWAP,
)
from tinkertable.games.ingenious.unknowns.guessing import no_rack_fits
from tinkertable.games.ingenious.unknowns.lines import Due, Happened, Holds, Line
from tinkertable.games.ingenious.unknowns.racks import Rack, colours_of, first_rack, kind_placed
from tinkertable.jit.bits import first_one
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import clone, new_structs
from tinkertable.spec.hooks import CHANCE, PLAYER
from tinkertable.spec.past import Holding, Note, OtherLine, Start, States
from tinkertable.spec.referee import EVENT, GAME_OVER, HIDDEN, LOG_FULL, PUBLIC_INFO, new_log
from tinkertable.spec.variant import Variant

_DOUBLES = [int(KIND_OF_FACE[9 * colour]) for colour in range(COLOURS)]
# By a set of colours, the faces of their doubles.
_STAND_INS = [
    sum(1 << 9 * colour for colour in range(COLOURS) if colours >> colour & 1)
    for colours in range(1 << COLOURS)
]
_CLUES = ALL_COLOURS << LACKED_AT | ALL_COLOURS << SHOWED_AT


class Row(NamedTuple):
    event: int
    seat: int
    info: int  # its clues, and the tiles that a swap is known to have shown
    source: int | None  # its index in the record, unless it was left out
    assumed: bool  # Its clue only says that no swap was offered, and a `keep` may be left out.


class Course(NamedTuple):
    """One way in which a game can have gone so far."""

    states: States  # Their racks and bag mean nothing.
    racks: tuple[Rack, ...]
    laid: tuple[int, ...]  # the kinds on the board
    rows: tuple[Row, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def state(self) -> State:
        return cast(State, self.states[0])

    def unseen(self, kind: int) -> int:
        held = sum(rack.known.count(kind) for rack in self.racks)
        return int(COPIES[kind]) - self.laid.count(kind) - held

    def with_rack(self, seat: int, rack: Rack) -> "Course":
        return self._replace(racks=(*self.racks[:seat], rack, *self.racks[seat + 1 :]))


class Follower:
    def __init__(self, variant: Variant, start: Start | None) -> None:
        self._variant, self._log, self._chance = variant, new_log(1), new_structs(Stream)
        states = clone(start.states) if start else new_structs(State)
        if start is None:
            apply.start(cast(State, states[0]), cast(Rules, variant.rules[0]))
        racks = tuple(first_rack(start, seat) for seat in range(variant.players))
        laid = [int(KIND_OF_FACE[event & 63]) for event in start.events] if start else []
        self._ways = [Course(states, racks, tuple(laid))]  # the likeliest first

    def follow(self, line: Line, index: int) -> None:
        """Go on with a line, or raise the error that it meets on the likeliest way."""
        self._ways = self._ways_after(line, index)

    def other_lines(self, course: Course) -> Iterator[OtherLine]:
        """List what can come next on a less likely way, or with a rack that cannot score."""
        state = course.state
        wanted = [] if state.phase == SWAP_OFFER else [SWAP]
        if state.phase in (SECOND_TILE, BONUS_TILE):
            wanted.append(HIDDEN)
        elif state.phase == FIRST_TILE and course.racks[state.seat].unknown:
            wanted.append(PASS)
        for event in wanted if state.waiting == PLAYER else ():
            with suppress(TinkertableError):
                seat = self._ways_after(Happened(event), None)[0].rows[-1].seat
                shows = self._swapped_rack(seat) if event == SWAP else None
                yield OtherLine(self._variant.write(event), seat, shows)

    def _swapped_rack(self, seat: int) -> Holding:
        """Give the rack as it is on the way that offers a swap, before any assumed draw."""
        ready = chain.from_iterable(self._ready(way, Happened(SWAP)) for way in self._ways)
        course = next(each for each in ready if each.state.phase == SWAP_OFFER)
        return course.racks[seat].holding([course.unseen(kind) for kind in range(KINDS)])

    def _ways_after(self, line: Line, index: int | None) -> list[Course]:
        errors: list[TinkertableError] = []
        found: list[Course] = []
        for course in chain.from_iterable(self._ready(way, line) for way in self._ways):
            try:
                found += self._take(course, line, index)
            except IllegalMoveError as error:
                errors.append(error)
            if found and isinstance(line, Happened):
                break
        if not found:
            telling = [error for error in errors if error.code != "no_swap_offered"]
            raise (telling or errors or [no_rack_fits()])[0]
        return found

    def finish(self) -> Course:
        for way in self._ways:
            for course in self._drawn(way):
                return course
        raise no_rack_fits()

    def _drawn(self, course: Course) -> Iterator[Course]:
        if course.state.waiting != CHANCE:
            yield course
            return
        for after in self._outcomes(course, Happened(HIDDEN), None):
            yield from self._drawn(after)

    def _ready(self, course: Course, line: Line) -> Iterator[Course]:
        """Put in the draws, and the `keep`, that must have come before a line."""
        is_draw = isinstance(line, Happened) and (line.event == HIDDEN or line.event >= DRAW)
        for each in [course] if is_draw else self._drawn(course):
            state = each.state
            if state.waiting == PLAYER and state.phase == SWAP_OFFER and _needs_keep(each, line):
                for kept in self._outcomes(each, Happened(KEEP), None):
                    yield from self._ready(kept, line)
            else:
                yield each

    def _take(self, course: Course, line: Line, index: int | None) -> list[Course]:
        if isinstance(line, Happened):
            return list(self._outcomes(course, line, index))
        if isinstance(line, Due):
            if course.state.waiting != PLAYER or course.state.phase != line.phase:
                raise IllegalMoveError("not_due", "The rules do not ask for that here.")
            return [course]
        before = course.racks[line.seat]
        kinds = line.kinds + before.known * line.besides
        _require_room(before, kinds)
        rack = before.showing(kinds)
        if rack == before:
            return [course]
        last = course.rows[-1] if course.rows else None
        showed = last.info >> SHOWED_AT & ALL_COLOURS if last and last.seat == line.seat else 0
        if showed and not showed & rack.possible_colours:
            raise IllegalMoveError("not_due", "The rules do not ask for that here.")
        course = _counted(course.with_rack(line.seat, rack), kinds)
        note = Note(len(course.rows), line.seat, tuple(sorted(rack.known)))
        return [course._replace(notes=(*course.notes, note))]

    def _outcomes(self, course: Course, line: Happened, source: int | None) -> Iterator[Course]:
        event, seat = line.event, int(course.state.seat)
        self._play(course, event, colours_of(course.racks[seat].known))  # Its errors come first.
        if event == PASS and course.state.phase != FIRST_TILE:  # It was found that a tile fits.
            raise self._variant.error_for(legality.MUST_PLACE, course.state, event)
        course, shown = _with_tiles_moved(course, line)
        rack = course.racks[seat]
        colours = colours_of(rack.known) if event == PASS else rack.possible_colours
        while True:
            states, info = self._play(course, event, colours)
            after = rack.lacking(info >> LACKED_AT & ALL_COLOURS)
            if ALL_COLOURS in after.unknown:  # No tile lacks every colour.
                if event == PASS:
                    raise self._variant.error_for(legality.MUST_PLACE, course.state, event)
                return
            showed = info >> SHOWED_AT & ALL_COLOURS
            assumed = showed != 0 and cast(State, states[0]).phase not in (SECOND_TILE, BONUS_TILE)
            row = Row(event, seat, info & _CLUES | shown, source, assumed)
            yield course.with_rack(seat, after)._replace(states=states, rows=(*course.rows, row))
            colours &= ~showed
            if not showed or showed & colours_of(rack.known) or not colours:
                return

    def _play(self, course: Course, event: int, colours: int) -> tuple[States, int]:
        """Apply one event to a copy, with a rack that afterwards shows just these colours."""
        states, variant = clone(course.states), self._variant
        state, kind = cast(State, states[0]), kind_placed(event)
        if event == HIDDEN or event >= DRAW:
            event = DRAW + _DOUBLES[first_one(colours) if colours else 0]
            np.asarray(state.bag)[:] = 1
        np.asarray(state.racks)[:] = 0
        state.faces[state.seat] = _STAND_INS[colours]
        if kind is not None:
            state.racks[state.seat, kind] = 1 + bool(FACES_OF_KIND[kind] & _STAND_INS[colours])
            state.faces[state.seat] |= FACES_OF_KIND[kind]
        self._log[0, EVENT] = event
        _, violation, _ = variant.advance(states, variant.rules, self._chance, self._log, 0, 1)
        if violation != LOG_FULL:  # which stops the engine after that one event
            raise variant.error_for(violation or GAME_OVER, course.state, event)
        return states, self._log.item(0, PUBLIC_INFO)


def _needs_keep(course: Course, line: Line) -> bool:
    if isinstance(line, Happened):
        return line.event not in (SWAP, KEEP)
    if isinstance(line, Holds) and line.seat == course.state.seat:
        rack = course.racks[line.seat]
        return len(line.kinds) + len(rack.known) * line.besides > rack.size
    return False


def _with_tiles_moved(course: Course, line: Happened) -> tuple[Course, int]:
    """Follow an event on the mover's rack. The second is what a swap showed, as public info."""
    event, seat = line.event, int(course.state.seat)
    rack, kind = course.racks[seat], kind_placed(event)
    if event == HIDDEN or event >= DRAW:
        drawn = [] if event == HIDDEN else [event - DRAW]
        return _counted(course.with_rack(seat, rack.drawing(event)), drawn), 0
    shown = line.shown if kind is None else (kind,)
    if event == SWAP:
        _require_room(rack, shown)
    rack = rack.showing(shown)
    course = _counted(course.with_rack(seat, rack), shown)
    if kind is not None:
        return course.with_rack(seat, rack.without(kind))._replace(laid=(*course.laid, kind)), 0
    if event == SWAP:
        return course.with_rack(seat, Rack()), packed_tiles(rack.known)
    return course, 0


def _require_room(rack: Rack, kinds: tuple[int, ...]) -> None:
    if len(kinds) > rack.size:
        raise IllegalMoveError(
            "rack_too_full",
            "That makes {count} tiles, on a rack of {size}.",
            count=len(kinds),
            size=rack.size,
        )


def _counted(course: Course, kinds: tuple[int, ...] | list[int]) -> Course:
    for kind in kinds:
        if course.unseen(kind) < 0:
            raise too_many_tiles(kind)
    return course


def too_many_tiles(kind: int) -> IllegalMoveError:
    return IllegalMoveError(
        "too_many_tiles",
        "The game has only {count} {tile} tiles, and this would be one more.",
        count=int(COPIES[kind]),
        tile=KIND_NAMES[kind],
    )
