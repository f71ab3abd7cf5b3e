"""Ingenious's secrets, which are its racks, as the rest of the package sees them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast

import numpy as np

from tinkertable.games.ingenious.rules.clues import LACKED_AT, swapped_kinds
from tinkertable.games.ingenious.rules.state import BONUS_TILE, SWAP_OFFER, State
from tinkertable.games.ingenious.rules.tiles import ALL_COLOURS, KEEP, KIND_NAMES, KINDS, PASS, SWAP
from tinkertable.games.ingenious.unknowns import lines, reading
from tinkertable.games.ingenious.unknowns.guessing import Guess, no_rack_fits
from tinkertable.games.ingenious.unknowns.lines import Due, Happened, Holds, Line, write_line
from tinkertable.games.ingenious.unknowns.racks import (
    in_hindsight,
    kind_placed,
    last_rack,
    set_rack,
    steps_of,
)
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import Structs, clone
from tinkertable.spec.hooks import PLAYER
from tinkertable.spec.past import Holding, Note, Past, Reading, Secrets, Start, States
from tinkertable.spec.referee import EVENT, HIDDEN, PUBLIC_INFO
from tinkertable.spec.variant import Variant

_MAX_SEARCHES = 10  # for a past that is known to have an answer


class Racks(Secrets):
    notation_help = lines.HELP
    unspoken = (write_line(Happened(KEEP)), write_line(Due(SWAP_OFFER)))

    def __init__(self, variant: Variant) -> None:
        self._variant, self._seats = variant, range(variant.players)

    def read(self, start: Start | None, texts: Sequence[object]) -> Reading:
        return reading.read(self._variant, start, texts)

    def tidy(self, text: object) -> str:
        return write_line(lines.read_line(self._variant, text))

    def write(self, past: Past, states: States) -> list[str]:
        steps = (step for seat in self._seats for step in steps_of(past, seat))
        revealing = {step.row for step in steps if step.revealed}
        notes: defaultdict[int, list[Line]] = defaultdict(list)
        for note in past.notes:
            notes[note.row].append(Holds(note.seat, note.pieces))
        written: list[Line] = []
        for row, (event, info) in enumerate(past.log[:, [EVENT, PUBLIC_INFO]].tolist()):
            shown = swapped_kinds(info) if event == SWAP and row in revealing else []
            written += [*notes[row], Happened(event, tuple(shown))]
        return list(map(write_line, [*written, *self._due(past, states), *notes[len(past.log)]]))

    def _due(self, past: Past, states: States) -> list[Line]:
        """Say what is due, if that is because of what the last event told of an unknown rack."""
        state = cast(State, states[0])
        if state.waiting != PLAYER or state.phase not in (BONUS_TILE, SWAP_OFFER):
            return []
        told = len(past.log) and past.log[-1, PUBLIC_INFO] >> LACKED_AT & ALL_COLOURS
        before = past._replace(notes=tuple(at for at in past.notes if at.row < len(past.log)))
        return [Due(int(state.phase))] if told and last_rack(before, state.seat).unknown else []

    def sample(self, past: Past, streams: Structs[Stream]) -> Past:
        if not past.start and HIDDEN not in past.log[:, EVENT]:
            return past
        for _ in range(_MAX_SEARCHES):
            guess = Guess(past, len(self._seats))
            if guess.search(streams) is None:
                return guess.found()
        raise no_rack_fits()

    def hide(self, past: Past, states: States) -> States:
        hidden = clone(states)
        for seat in self._seats:
            set_rack(cast(State, hidden[0]), seat, last_rack(past, seat).known)
        return hidden

    def cut(self, past: Past, rows: int) -> Past:
        notes = [note for note in past.notes if note.row < rows]
        for seat in self._seats:
            rack, proved = in_hindsight(past, seat, rows)
            if proved:
                notes.append(Note(rows, seat, tuple(sorted([*rack.known, *proved]))))
        return Past(past.start, past.log[:rows], tuple(notes))

    def holding(self, past: Past, states: States, seat: int) -> Holding:
        unseen = np.asarray(cast(State, states[0]).bag)[:KINDS]
        return last_rack(past, seat).holding(unseen.tolist())

    def lacks_pieces(self, states: States, seat: int) -> bool:
        state = cast(State, states[0])
        return bool(np.asarray(state.racks[seat]).sum() < state.rack_size[seat])

    def with_only(self, states: States, event: int) -> States | None:
        kind = kind_placed(event)
        return None if kind is None else self.with_any(states, [KIND_NAMES[kind]])

    def with_any(self, states: States, pieces: Sequence[str]) -> States:
        changed = clone(states)
        kinds = [KIND_NAMES.index(name) for name in pieces]
        set_rack(cast(State, changed[0]), changed[0].seat, kinds)
        return changed

    def is_certain(self, states: States, event: int) -> bool:
        return event != PASS
