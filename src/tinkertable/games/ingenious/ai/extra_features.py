"""What `master`'s network is told besides: how safe each colour's places are, and who gains there.

A colour's *spots* are its best cell, the best that is not beside that one, and so on. One tile can
spoil only one of them.
"""

from tinkertable.games.ingenious.ai.score_cache import (
    FIRST,
    Features,
    around,
    best_neighbour,
    cell_of,
    without,
)
from tinkertable.games.ingenious.rules.board import DIRECTIONS
from tinkertable.games.ingenious.rules.scoring import (
    highest_marker,
    line_length,
    lowest_marker,
    next_stop,
)
from tinkertable.games.ingenious.rules.state import HIGHEST, TOTAL, Rules, State
from tinkertable.games.ingenious.rules.tiles import COLOURS
from tinkertable.jit.bits import first_one
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints, constant
from tinkertable.jit.vectors import (
    Vector,
    above,
    count,
    equal,
    larger,
    largest,
    load,
    smaller,
    store,
)
from tinkertable.spec.features import ITEM_FEATURES, MAX_ITEMS, TEAM_FEATURES

_ITEM, _TEAM = ITEM_FEATURES, TEAM_FEATURES
# What a point is worth, by how far its marker is from the one that decides.
_URGENCY: Ints = constant([8, 6, 5, 4, 3, 3, 2, 2, 1, 1, 1, 1, 0])
_MOST_POINTS = 7  # that count towards a gain, so that two gains fit a byte
_ORDERED_FACES = sum(1 << 8 * a + b for a in range(COLOURS) for b in range(a, COLOURS))


@inlined
def reference_marker(state: State, rules: Rules, team: int) -> int:
    """Give the marker from which the others are measured."""
    return highest_marker(state, team) if rules.winner == HIGHEST else lowest_marker(state, team)


@inlined
def within(number: int, limit: int) -> int:
    return max(min(number, limit), -limit)


@inlined
def gain(features: Features, team: int, colour: int, points: Ints) -> Vector:
    return smaller(load(points, FIRST), _MOST_POINTS) * features.urgency[team, colour]


@kernel
def write_spots(features: Features, colour: int) -> None:
    """Write what is the same for every team, in the first one's row."""
    row, top, scores = features.items[colour], features.top[colour], features.scores[colour]
    is_open, far = (
        above(load(features.room, FIRST), 0),
        without(load(scores, FIRST), around(top, 1)),
    )
    second, is_alive = largest(far), features.best[colour, 0] > 0
    second_cell, nearest, next_nearest, left_open = cell_of(far, second), 0, 0, second
    for step in DIRECTIONS:
        beside = int(scores[top + step])
        nearest, next_nearest = max(nearest, beside), max(next_nearest, min(nearest, beside))
        if is_alive:
            end = top + step * (line_length(features, top, step, colour) + 1)
            longer = int(scores[end]) + line_length(features, top, -step, colour) + 1
            left_open = max(left_open, longer * int(features.room[end] > 0))
    features.after_block[colour] = max(second, next_nearest)
    row[_ITEM], row[_ITEM + 1] = features.after_block[colour], second
    row[_ITEM + 2] = largest(without(far, around(second_cell, 1)))
    row[_ITEM + 3] = features.room[top] * is_alive
    row[_ITEM + 4] = count(is_open & around(top, 2)) * is_alive
    row[_ITEM + 5] = count(is_open & around(second_cell, 2)) * (second > 0)
    row[_ITEM + 6], row[_ITEM + 7] = left_open, min(count(above(load(scores, FIRST), 1)), 12)


@kernel
def write_gains(state: State, rules: Rules, features: Features, team: int) -> None:
    """Work out the most that a team could gain on each cell, whatever tiles it holds."""
    own, room = reference_marker(state, rules, team), load(features.room, FIRST)
    gains, row = room & 0, features.teams[team]
    for colour in range(COLOURS):
        marker = int(state.markers[team, colour])
        gap = min(abs(marker - own), len(_URGENCY) - 1) if rules.winner != TOTAL else 3
        features.urgency[team, colour] = _URGENCY[gap] * (marker < next_stop(rules, marker))
        gains = larger(gains, gain(features, team, colour, features.scores[colour]))
    store(features.gains[team], FIRST, gains)
    row[_TEAM] = largest(gains)
    row[_TEAM + 1] = largest(gains + (best_neighbour(features.gains[team]) & above(room, 0)))
    row[_TEAM + 2], row[_TEAM + 3] = count(equal(room, 1)), count(above(room, 3)) >> 1
    row[_TEAM + 4] = min(count(equal(room, 6)), 24)


@kernel
def write_rack(features: Features, team: int, faces: int) -> None:
    """Tell the most that a tile in hand could gain, and the best that each colour comes with."""
    first_row, most, urgent = team * MAX_ITEMS, load(features.room, FIRST) & 0, 0
    for colour in range(COLOURS):
        features.items[first_row + colour, _ITEM + 8] = 0
    faces &= _ORDERED_FACES
    while faces != 0:
        one, other = first_one(faces) >> 3, first_one(faces) & 7
        faces &= faces - 1
        halves = gain(features, team, one, features.scores[one])
        most = larger(most, halves + gain(features, team, other, features.beside[other]))
        urgent += max(features.urgency[team, one], features.urgency[team, other])
        for colour, partner in ((one, other), (other, one)):
            row = features.items[first_row + colour]
            row[_ITEM + 8] = max(int(row[_ITEM + 8]), features.urgency[team, partner])
    features.teams[team, _TEAM + 5], features.teams[team, _TEAM + 6] = largest(most), urgent


@inlined
def place_among(state: State, team: int, colour: int) -> tuple[int, int]:
    """Count a team's markers that come before a colour's, and give the gap to the next after."""
    marker, lower, gap = int(state.markers[team, colour]), 0, 8
    for other in range(COLOURS):
        theirs = int(state.markers[team, other])
        lower += int(theirs < marker)
        gap = min(gap, theirs - marker if theirs >= marker and other != colour else gap)
    return lower, gap


@kernel
def write_race(state: State, rules: Rules, features: Features, team: int, rival: int) -> None:
    """Set a team's colours against the marker of the rival that it has to beat."""
    own, target = reference_marker(state, rules, team), reference_marker(state, rules, rival)
    following = (team + 1) % rules.teams
    at_best = if_blocked = own + 12
    lacking = behind = lead = 0
    for colour in range(COLOURS):
        row, top = features.items[team * MAX_ITEMS + colour], features.top[colour]
        marker, best = int(state.markers[team, colour]), features.best[colour, 0]
        for at in range(_ITEM, _ITEM + 8):
            row[at] = features.items[colour, at]
        theirs, ours = int(features.gains[following, top]), 0
        for step in DIRECTIONS:
            theirs = max(theirs, int(features.gains[following, top + step]))
            ours = max(ours, int(features.gains[team, top + step]))
        row[_ITEM + 9], row[_ITEM + 10] = (theirs >> 2) * (best > 0), (ours >> 2) * (best > 0)
        row[_ITEM + 11], row[_ITEM + 12] = place_among(state, team, colour)
        row[_ITEM + 13] = within(marker + best - target, 6)
        row[_ITEM + 14] = within(marker + features.after_block[colour] - target, 6)
        row[_ITEM + 15] = within(int(state.markers[rival, colour]) - own, 12)
        at_best = min(at_best, marker + best)
        if_blocked = min(if_blocked, marker + features.after_block[colour])
        lacking += max(target + 1 - marker, 0)
        behind += int(marker <= target)
        # A low marker outweighs all the higher ones, much as in the tie-break.
        lead += 1 << 3 * max(6 - abs(int(state.markers[rival, colour]) - own), 0)
        lead -= 1 << 3 * max(6 - abs(marker - own), 0)
    row = features.teams[team]
    row[_TEAM + 7], row[_TEAM + 8] = at_best - own, if_blocked - own
    row[_TEAM + 9], row[_TEAM + 10] = within(at_best - target, 6), within(if_blocked - target, 6)
    row[_TEAM + 11], row[_TEAM + 12], row[_TEAM + 13] = min(lacking, 40), min(lacking, 8), behind
    row[_TEAM + 14], row[_TEAM + 15] = within(lead, 1), within(lead, 1) * (own == target)


@kernel
def write_extra_features(state: State, rules: Rules, seat: int, features: Features) -> None:
    for colour in range(COLOURS):
        write_spots(features, colour)
    for team in range(rules.teams):
        write_gains(state, rules, features, team)
        write_rack(features, team, state.faces[seat] * (rules.team[seat] == team))
    for team in range(rules.teams):
        rival = (team + 1) % rules.teams
        for other in range(rules.teams * (rules.teams > 2)):
            if other != team and (
                reference_marker(state, rules, other) > reference_marker(state, rules, rival)
            ):
                rival = other
        write_race(state, rules, features, team, rival)
