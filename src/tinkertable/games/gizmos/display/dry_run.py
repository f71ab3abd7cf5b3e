"""Tells what each of some moves would do, by trying them."""

import functools
from collections.abc import Sequence
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np

from tinkertable.core.dry_run import try_moves
from tinkertable.core.game import View, require_turn
from tinkertable.core.snapshot import states_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, COLOURS
from tinkertable.games.gizmos.display.position import Phase, decision, structs_of
from tinkertable.games.gizmos.rules.lasting import occasions_of, responds
from tinkertable.games.gizmos.rules.payment import price, write_lack
from tinkertable.games.gizmos.rules.scoring import score
from tinkertable.games.gizmos.rules.state import (
    COLOUR_BITS,
    COLOUR_MASK,
    GIVEN_UP,
    MADE,
    OBJECT_MASK,
    PAID,
    VERB_AT,
    Rules,
    State,
)
from tinkertable.jit.decorators import entry
from tinkertable.jit.structs import Grid, Ints, Structs, constant
from tinkertable.spec.variant import Variant

# The columns of a move's totals: the store's change and the three flows by colour, then numbers.
_CHANGE, _PAID, _MADE, _GIVEN_UP, _POINTS = range(0, 5 * COLOURS, COLOURS)
_SCORED, _FIRED, _KEPT, _TOTALS = range(_POINTS + 1, _POINTS + 5)


class Yield(NamedTuple):
    """One part that a gizmo yielded."""

    gizmo: int
    colour: int
    cause: int  # the gizmo whose part set it off, or NO_CARD
    lost: bool


class DryRun(NamedTuple):
    """Parts are counted by colour."""

    change: tuple[int, ...]  # to the store
    paid: tuple[int, ...]  # for a build, or returned
    made: tuple[int, ...]  # by gizmos, and kept
    given_up: tuple[int, ...]  # to `lose`
    points: int  # the change in score
    scored: int  # how much of that was taken with `score`
    lost: int
    yields: tuple[Yield, ...]  # the first, in order
    triggered: tuple[int, ...]  # the cards whose triggers it sets off, in order
    then: Phase | None  # what the player must go on to decide in this turn
    amount: int


def dry_run(view: View, events: Sequence[int]) -> list[DryRun]:
    """Play each move from the same position, or raise for the first that breaks a rule."""
    state, rules, variant = structs_of(view)
    seat = require_turn(view)
    copies, movers = try_moves(view, events)
    totals: Any = np.empty((len(events), _TOTALS), np.int64)
    find_totals(states_of(view), variant.rules, copies, totals)
    runs, awaited = [], int(state.awaited[seat])
    for at, row in enumerate(map(tuple, totals.tolist())):
        change, paid = row[_CHANGE:_PAID], row[_PAID:_MADE]
        made, given_up = row[_MADE:_GIVEN_UP], row[_GIVEN_UP:_POINTS]
        then, amount = decision(copies[at], over=False) if movers[at] == seat else (None, 0)
        lost = row[_FIRED] - row[_KEPT]
        yields = _yields(copies[at], row[_FIRED]) if row[_FIRED] else ()
        triggered = _triggered(state, rules, events[at]) if awaited else ()
        points, scored = row[_POINTS], row[_SCORED]
        runs.append(
            DryRun(
                change, paid, made, given_up, points, scored, lost, yields, triggered, then, amount
            )
        )
    return runs


def _yields(after: Any, count: int) -> tuple[Yield, ...]:
    trace = (after[name][:count].tolist() for name in ("firing", "cause", "spilled"))
    return tuple(
        Yield(part >> COLOUR_BITS, part & COLOUR_MASK, cause, bool(lost))
        for part, cause, lost in zip(*trace, strict=True)
    )


def _triggered(state: State, rules: Rules, event: int) -> tuple[int, ...]:
    seat, occasions = int(state.seat), occasions_of(rules, event >> VERB_AT, event & OBJECT_MASK)
    cards = np.asarray(rules.triggers)[: rules.trigger_count]
    alike = cards[np.asarray(rules.awaits)[cards] & occasions != 0].tolist()  # to spare time
    return tuple(card for card in alike if responds(state, rules, seat, card, occasions))


@entry
def find_totals(states: Any, all_rules: Any, afters: Structs[State], totals: Grid) -> None:
    """Write a row for each state that a move led to."""
    state, rules = states[0], all_rules[0]
    seat = state.seat
    before = score(state, rules, seat)
    for at in range(len(afters)):
        after = afters[at]
        for colour in range(COLOURS):
            change = int(after.parts[seat, colour]) - int(state.parts[seat, colour])
            totals[at, _CHANGE + colour] = change
            totals[at, _PAID + colour] = after.flows[PAID, colour]
            totals[at, _MADE + colour] = after.flows[MADE, colour]
            totals[at, _GIVEN_UP + colour] = after.flows[GIVEN_UP, colour]
        totals[at, _POINTS] = score(after, rules, seat) - before
        totals[at, _SCORED] = after.scored[seat] - state.scored[seat]
        totals[at, _FIRED], totals[at, _KEPT] = after.fired, after.kept


def prices_and_lacks(
    variant: Variant, states: Any, seat: int, gizmos: Sequence[int]
) -> list[tuple[str, str]]:
    """Give the parts that each gizmo costs a seat, and those that it lacks."""
    counts: Any = np.empty((2 * len(gizmos), COLOURS), np.int64)
    find_prices(states, variant.rules, seat, constant(gizmos), counts)
    parts = list(starmap(letters, counts.tolist()))
    return list(zip(parts[::2], parts[1::2], strict=True))


@entry
def find_prices(states: Any, all_rules: Any, seat: int, gizmos: Ints, counts: Grid) -> None:
    for at in range(len(gizmos)):
        for colour in range(COLOURS):
            counts[2 * at, colour] = price(states[0], all_rules[0], seat, gizmos[at], colour)
        write_lack(states[0], all_rules[0], seat, gizmos[at], counts[2 * at + 1])


@functools.lru_cache(maxsize=4096)
def letters(*counts: int) -> str:
    return "".join(map(str.__mul__, COLOUR_LETTERS, counts))
