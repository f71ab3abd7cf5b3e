"""What speaks for a move of Ingenious. Each reason is read off the rules' own kernels."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tinkertable.base.text import counted, listed
from tinkertable.core.dry_run import ending_reason, try_moves
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of
from tinkertable.core.snapshot import states_of, variant_of
from tinkertable.games.ingenious.display.position import Position, structs_of
from tinkertable.games.ingenious.display.preview import Preview
from tinkertable.games.ingenious.rules.board import PAIR_CELLS, PAIRS
from tinkertable.games.ingenious.rules.scoring import line_points, lowest_colours
from tinkertable.games.ingenious.rules.state import HIGHEST, LOWEST, Rules, State
from tinkertable.games.ingenious.rules.tiles import (
    ALL_COLOURS,
    COLOUR_LETTERS,
    COLOUR_NAMES,
    COLOURS,
    KEEP,
    PASS,
    SWAP,
)
from tinkertable.jit.bits import has
from tinkertable.jit.decorators import entry
from tinkertable.jit.structs import Ints
from tinkertable.spec.display import Reason
from tinkertable.spec.referee import NOBODY

WORDS = {
    "raises_lowest": "raises your lowest colour, {colour}, by {count}",
    "raises_low": "raises {colour}, one of your lowest colours, by {count}",
    "raises_highest": "raises your highest colour, {colour}, by {count}",
    "scores": "scores {count} {colour}",
    "no_points": "gets rid of a tile without scoring",
    "bonus": "earns {placements}",
    "closes": "closes the {colour} line",
    "shuts_out": "closes the {colour} line that a rival needs",
    "prepares": "leaves a place worth {count} for the {colour} that you hold",
    "swaps": "trades in a rack that has no {colours}",
    "keeps": "keeps your rack, unseen",
    "passes": "is all that you can do",
}
THEMES = {  # of the puzzles whose answers have these reasons
    "raises_lowest": "lowest",
    "raises_low": "lowest",
    "closes": "block",
    "shuts_out": "block",
    "prepares": "set-up",
    "no_points": "quiet",
    "bonus": "bonus",
}

_PAIRS = len(PAIRS)
_GOOD_PLACE = 3  # points for one half: a lesser place is not worth a word
_NAME_OF = dict(zip(COLOUR_LETTERS, COLOUR_NAMES, strict=True))


def reasons(view: View, move: Move) -> Iterator[Reason]:
    """Give the weightiest first."""
    (state, rules), seat = structs_of(view), require_turn(view)
    preview = Preview.of(view, move)
    event = event_of(variant_of(view), move)
    afters, (to_move,) = try_moves(view, [event])
    if to_move == NOBODY:
        yield ending_reason(view, afters, seat)
    if event == PASS:
        yield _reason("passes")
    elif event == SWAP:
        yield _reason("swaps", colours=_lowest(state, int(rules.team[seat])))
    elif event == KEEP:
        yield _reason("keeps")
        yield from _prepared(_held(view, preview), [0] * COLOURS, _best_places(states_of(view)))
    else:
        yield from _points(state, afters[0], rules, preview)
        if to_move != NOBODY:
            before, after = _best_places(states_of(view)), _best_places(afters)
            yield from _closed(state, rules, before, after)
            yield from _prepared(_held(view, preview), before, after)


def alike(view: View, move: Move, other: Move) -> bool:
    """Two placements are one idea if they share their best half, or a tile and what it gains."""
    first, second = Preview.of(view, move), Preview.of(view, other)
    if not first.halves or not second.halves:
        return False
    tiles = [sorted(half.colour for half in each.halves) for each in (first, second)]
    bests = [max(each.halves, key=lambda half: half.points) for each in (first, second)]
    return bests[0] == bests[1] or (tiles[0] == tiles[1] and first.gains == second.gains)


@entry
def find_best_places(states: Any, points: Ints) -> None:
    """For each colour, find the most that one half could score where a tile still fits."""
    state = states[0]
    for pair in range(_PAIRS):
        if has(state.pairs, pair):
            for half in range(2):
                for colour in range(COLOURS):
                    here = line_points(state, PAIR_CELLS[pair, half], colour)
                    points[colour] = max(points[colour], here)


def _best_places(states: Any) -> list[int]:
    points: Any = np.zeros(COLOURS, np.int64)
    find_best_places(states, points)
    return list(points.tolist())


def _reason(code: str, **params: int | str) -> Reason:
    words: dict[str, object] = {
        "colour": _NAME_OF.get(str(params.get("colour"))),
        "placements": counted(int(params.get("count", 0)), "bonus placement"),
    }
    if "colours" in params:
        words["colours"] = listed(_NAME_OF[letter] for letter in str(params["colours"]))
    return Reason(code, params, WORDS[code].format_map(params | words))


def _lowest(state: State, team: int) -> str:
    colours = lowest_colours(state, team)
    return "".join(letter for at, letter in enumerate(COLOUR_LETTERS) if colours >> at & 1)


def _needed(state: State, rules: Rules, team: int) -> str:
    """Name the colours that hold a team's score down, if any stand out."""
    matters = rules.winner == LOWEST and lowest_colours(state, team) != ALL_COLOURS
    return _lowest(state, team) if matters else ""


def _points(state: State, after: State, rules: Rules, preview: Preview) -> Iterator[Reason]:
    team = int(rules.team[state.seat])
    needed, markers = _needed(state, rules, team), np.asarray(after.markers[team]).tolist()
    gains = sorted(preview.gains.items(), key=lambda gain: (gain[0] not in needed, -gain[1]))
    for colour, count in gains:
        if colour in needed:
            code = "raises_lowest" if needed == colour else "raises_low"
        elif rules.winner == HIGHEST and markers[COLOUR_LETTERS.index(colour)] == max(markers):
            code = "raises_highest"
        else:
            code = "scores"
        yield _reason(code, colour=colour, count=count)
    if preview.bonuses:
        yield _reason("bonus", count=preview.bonuses)
    if not gains:
        yield _reason("no_points")


def _closed(state: State, rules: Rules, before: list[int], after: list[int]) -> Iterator[Reason]:
    """A line counts as closed when a colour's best place is left with half its worth, or less."""
    rivals = {int(rules.team[seat]) for seat in range(rules.players)} - {rules.team[state.seat]}
    needed = "".join(_needed(state, rules, team) for team in rivals)
    closed = [
        (letter in needed, was - now, letter)
        for letter, was, now in zip(COLOUR_LETTERS, before, after, strict=True)
        if was >= _GOOD_PLACE and 2 * now <= was
    ]
    if closed and rivals:
        is_needed, _, colour = max(closed)
        yield _reason("shuts_out" if is_needed else "closes", colour=colour)


def _held(view: View, preview: Preview) -> str:
    """Give the halves that are still on the rack after a move, and before any draw."""
    halves = "".join(Position.of(view).players[require_turn(view)].rack or ())
    for half in preview.halves:
        halves = halves.replace(half.colour, "", 1)
    return halves


def _prepared(held: str, before: list[int], after: list[int]) -> Iterator[Reason]:
    opened = [
        (now, letter)
        for letter, was, now in zip(COLOUR_LETTERS, before, after, strict=True)
        if letter in held and now > was and now >= _GOOD_PLACE
    ]
    if opened:
        count, colour = max(opened)
        yield _reason("prepares", colour=colour, count=count)
