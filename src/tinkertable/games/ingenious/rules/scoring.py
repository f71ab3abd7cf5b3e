"""Points from lines, markers on their tracks, and who is ahead."""

from tinkertable.games.ingenious.rules.board import DIRECTIONS
from tinkertable.games.ingenious.rules.state import HIGHEST, TOTAL, HasBoard, Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOURS
from tinkertable.jit.decorators import inlined, kernel

_MARKER_BITS = 10


@inlined
def line_length(state: HasBoard, cell: int, step: int, colour: int) -> int:
    """Count the matching hexagons in one direction from a cell."""
    length = 0
    at = cell + step
    while state.board[at] == colour:
        length += 1
        at += step
    return length


@inlined
def line_points(state: State, cell: int, colour: int) -> int:
    """Count them in all directions. Before the tile is laid, its other half is still free."""
    points = 0
    for step in DIRECTIONS:
        points += line_length(state, cell, step, colour)
    return points


@inlined
def next_stop(rules: Rules, marker: int) -> int:
    return rules.first_stop if marker < rules.first_stop else rules.track_end


@inlined
def moved_marker(rules: Rules, marker: int, points: int) -> int:
    return min(marker + points, next_stop(rules, marker))


@inlined
def earns_bonus(rules: Rules, before: int, after: int) -> bool:
    return rules.has_bonuses and before < after == next_stop(rules, before)


@inlined
def lowest_marker(state: State, team: int) -> int:
    lowest = int(state.markers[team, 0])
    for colour in range(1, COLOURS):
        lowest = min(lowest, int(state.markers[team, colour]))
    return lowest


@inlined
def highest_marker(state: State, team: int) -> int:
    highest = 0
    for colour in range(COLOURS):
        highest = max(highest, int(state.markers[team, colour]))
    return highest


@inlined
def lowest_colours(state: State, team: int) -> int:
    lowest = lowest_marker(state, team)
    colours = 0
    for colour in range(COLOURS):
        colours |= int(state.markers[team, colour] == lowest) << colour
    return colours


@kernel
def rank_key(state: State, rules: Rules, seat: int) -> int:
    """Pack the markers in the order in which they are compared, the deciding one on top."""
    markers = state.markers[rules.team[seat]]
    packed = total = 0
    for colour in range(COLOURS):
        marker = int(markers[colour])
        lower = 0
        for other in range(COLOURS):
            lower += int(int(markers[other]) * COLOURS + other < marker * COLOURS + colour)
        packed |= marker << _MARKER_BITS * (lower if rules.winner == HIGHEST else 5 - lower)
        total += marker
    if rules.winner == TOTAL:  # With the sum equal, five markers settle the sixth.
        return total << 5 * _MARKER_BITS | packed >> _MARKER_BITS
    return packed


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    return rank_key(state, rules, seat) >> 5 * _MARKER_BITS
