"""What is known of each rack, as a game goes on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, cast

import numpy as np

from tinkertable.base.errors import IllegalMoveError
from tinkertable.games.ingenious.rules.clues import LACKED_AT, swapped_kinds
from tinkertable.games.ingenious.rules.state import State
from tinkertable.games.ingenious.rules.tiles import (
    ALL_COLOURS,
    COLOURS_OF_KIND,
    DRAW,
    FACES_OF_KIND,
    KIND_NAMES,
    KIND_OF_FACE,
    KINDS,
    SWAP,
)
from tinkertable.spec.past import Holding, Past, Start
from tinkertable.spec.referee import EVENT, HIDDEN, PUBLIC_INFO, SEAT

_COLOURS: list[int] = np.asarray(COLOURS_OF_KIND).tolist()


class Rack(NamedTuple):
    known: tuple[int, ...] = ()  # kinds
    unknown: tuple[int, ...] = ()  # for each other tile, the oldest first: the colours it lacks

    @property
    def size(self) -> int:
        return len(self.known) + len(self.unknown)

    @property
    def possible_colours(self) -> int:
        return colours_of(self.known) | ~min(self.unknown, default=ALL_COLOURS) & ALL_COLOURS

    def could_add(self, kind: int) -> bool:
        return any(_COLOURS[kind] & lacks == 0 for lacks in self.unknown)

    def holding(self, unseen: Sequence[int]) -> Holding:
        """Describe it, given how many of each kind are in no known place."""
        possible = [kind for kind, count in enumerate(unseen) if count > 0 and self.could_add(kind)]
        return Holding(_names(self.known), self.size, _names(possible))

    def drawing(self, event: int) -> "Rack":
        if event == HIDDEN:
            return Rack(self.known, (*self.unknown, 0))
        return Rack((*self.known, event - DRAW), self.unknown)

    def showing(self, kinds: Iterable[int]) -> "Rack":
        """Learn that it has these tiles. Each new one is the oldest that it can be."""
        known, unknown, spare = list(self.known), list(self.unknown), list(self.known)
        for kind in kinds:
            if kind in spare:
                spare.remove(kind)
                continue
            fitting = [lacks for lacks in unknown if _COLOURS[kind] & lacks == 0]
            if not fitting:
                raise IllegalMoveError(
                    "not_on_rack", "There is no {tile} tile on the rack.", tile=KIND_NAMES[kind]
                )
            unknown.remove(fitting[0])
            known.append(kind)
        return Rack(tuple(known), tuple(unknown))

    def without(self, kind: int) -> "Rack":
        at = self.known.index(kind)
        return Rack(self.known[:at] + self.known[at + 1 :], self.unknown)

    def lacking(self, colours: int) -> "Rack":
        return Rack(self.known, tuple(lacks | colours for lacks in self.unknown))


class Step(NamedTuple):
    """Something that happened to one rack."""

    row: int  # of its event; for a note, of the next one
    event: int | None  # None where tiles are only shown: by a note, or before they are played
    rack: Rack  # afterwards
    revealed: tuple[int, ...] = ()  # the tiles that were on it, and not known until now


def colours_of(kinds: Iterable[int]) -> int:
    return reduce(or_, (_COLOURS[kind] for kind in kinds), 0)


def kind_placed(event: int) -> int | None:
    return int(KIND_OF_FACE[event & 63]) if 0 <= event < SWAP else None


def kinds_on(state: State, seat: int) -> list[int]:
    kinds: list[int] = np.arange(KINDS).repeat(np.asarray(state.racks[seat])).tolist()
    return kinds


def set_rack(state: State, seat: int, kinds: Sequence[int]) -> None:
    """Put a rack's tiles among the unseen, and take these from there. Its size stays."""
    rack, bag = np.asarray(state.racks[seat]), np.asarray(state.bag)
    bag += rack
    rack[:] = np.bincount(np.array(kinds, int), minlength=KINDS)
    bag -= rack
    state.faces[seat] = reduce(or_, (FACES_OF_KIND[kind] for kind in kinds), 0)


def first_rack(start: Start | None, seat: int) -> Rack:
    if start is None:
        return Rack()
    state = cast(State, start.states[0])
    size, lacking = int(state.rack_size[seat]), int(state.lacking[seat])
    unknown = (int(state.lacks[seat]),) * lacking + (0,) * (size - lacking)
    return Rack((), unknown).showing(kinds_on(state, seat))


def steps_of(past: Past, seat: int) -> Iterator[Step]:
    """Follow one rack from the start."""
    rack = first_rack(past.start, seat)
    yield Step(0, None, rack)
    own = np.flatnonzero(past.log[:, SEAT] == seat)
    events = zip(own.tolist(), *past.log[own][:, [EVENT, PUBLIC_INFO]].T.tolist(), strict=True)
    happenings: list[tuple[int, int | None, Sequence[int], int]] = [
        *((note.row, None, note.pieces, 0) for note in past.notes if note.seat == seat),
        *((row, event, swapped_kinds(info), info) for row, event, info in events),
    ]
    for row, event, shown, info in sorted(happenings, key=lambda each: each[0]):
        kind = None if event is None else kind_placed(event)
        before, rack = rack, rack.showing(shown if kind is None else [kind])
        if rack != before:
            yield Step(row, None, rack, rack.known[len(before.known) :])
        if event is None:
            continue
        if kind is not None:
            rack = rack.without(kind)
        elif event == SWAP:
            rack = Rack()
        elif event == HIDDEN or event >= DRAW:
            rack = rack.drawing(event)
        rack = rack.lacking(info >> LACKED_AT & ALL_COLOURS)
        yield Step(row, event, rack)


def last_rack(past: Past, seat: int) -> Rack:
    return list(steps_of(past, seat))[-1].rack


def in_hindsight(past: Past, seat: int, rows: int) -> tuple[Rack, list[int]]:
    """Give a rack as the first so many events leave it, and what else it proves to have."""
    steps = list(steps_of(past, seat))
    now = max(at for at, step in enumerate(steps) if step.row < rows or at == 0)
    certain = Counter[int]()
    for step in reversed(steps[now + 1 :]):
        if step.event == SWAP:
            certain.clear()
        elif step.event == HIDDEN:  # It may have brought any one of them.
            certain -= Counter(set(certain))
        certain.update(step.revealed)
    return steps[now].rack, sorted(certain.elements())


def colours_ever_possible(past: Past, seat: int) -> Iterator[tuple[int, int]]:
    """Give each of a seat's rows, with the colours that its rack may then have shown."""
    hidden = ALL_COLOURS
    for step in reversed(list(steps_of(past, seat))):
        hidden *= bool(step.rack.unknown)
        if step.event is not None:
            yield step.row, colours_of(step.rack.known) | hidden
        hidden = ALL_COLOURS if step.event == SWAP else hidden | colours_of(step.revealed)


def _names(kinds: Iterable[int]) -> tuple[str, ...]:
    return tuple(KIND_NAMES[kind] for kind in sorted(kinds))
