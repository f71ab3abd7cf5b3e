"""How good a move or a position looks, for the bots."""

import math

from tinkertable.core.bits import first_one, size
from tinkertable.core.compiling import inlined, kernel
from tinkertable.core.hooks import OVER, Pad
from tinkertable.games.ingenious.board import FREE, GRID_CELLS, PAIR_CELLS
from tinkertable.games.ingenious.legality import colours_beside, list_moves
from tinkertable.games.ingenious.scoring import earns_bonus, line_points, moved_marker, standing
from tinkertable.games.ingenious.state import LOWEST, TOTAL, Rules, State
from tinkertable.games.ingenious.tiles import COLOURS, SWAP

# The pad's notes hold the points for each cell and colour, then the worth of so many points.
_WORTH_AT = GRID_CELLS * 8
_MOST_POINTS = 63
_BONUS_WORTH = 0.8


@inlined
def softness(state: State) -> float:
    """Say how many points apart two markers can be and both still matter. It falls to the end."""
    return 0.8 + 0.45 * math.sqrt(size(state.pairs))


@kernel
def marker_worth(rules: Rules, marker: float, soft: float) -> float:
    """Weigh a marker so that the sum of six rises fastest with the one that decides."""
    if rules.winner == TOTAL:
        return marker
    if rules.winner == LOWEST:
        return -soft * math.exp(-marker / soft)
    return soft * math.exp(marker / soft)


@kernel
def deciding_marker(state: State, rules: Rules, team: int) -> int:
    deciding = int(state.markers[team, 0])
    for colour in range(1, COLOURS):
        marker = int(state.markers[team, colour])
        deciding = min(deciding, marker) if rules.winner == LOWEST else max(deciding, marker)
    return deciding


@kernel
def note_worths(state: State, rules: Rules, pad: Pad) -> None:
    """Note the points for each colour on each free cell, and what those points are worth."""
    most = 0
    for cell in range(16, GRID_CELLS - 16):
        if state.board[cell] == FREE:
            for colour in range(8):
                pad.notes[cell * 8 + colour] = 0
            colours = colours_beside(state, cell)
            while colours != 0:
                colour = first_one(colours)
                points = line_points(state, cell, colour)
                pad.notes[cell * 8 + colour] = points
                most = max(most, points)
                colours &= colours - 1
    team, soft = rules.team[state.seat], softness(state)
    deciding = deciding_marker(state, rules, team)
    for colour in range(COLOURS):
        before = int(state.markers[team, colour])
        now = marker_worth(rules, float(before - deciding), soft)
        for points in range(min(2 * most, _MOST_POINTS) + 1):
            after = moved_marker(rules, before, points)
            gain = marker_worth(rules, float(after - deciding), soft) - now
            bonus = _BONUS_WORTH if earns_bonus(rules, before, after) else 0.0
            pad.notes[_WORTH_AT + colour * 64 + points] = gain + bonus


@kernel
def rate_moves(state: State, rules: Rules, pad: Pad, spare: State) -> int:
    count = list_moves(state, rules, pad.moves)
    if pad.moves[0] >= SWAP:
        # A rack without the lowest colour is a burden only where that colour decides.
        pad.ratings[0] = 1.0 if rules.winner == LOWEST else -1.0
        pad.ratings[1] = 0.0
        return count
    note_worths(state, rules, pad)
    for at in range(count):
        move = int(pad.moves[at])
        first, second = move >> 3 & 7, move & 7
        first_points = int(pad.notes[PAIR_CELLS[move >> 6, 0] * 8 + first])
        second_points = int(pad.notes[PAIR_CELLS[move >> 6, 1] * 8 + second])
        if first == second:
            first_points, second_points = min(first_points + second_points, _MOST_POINTS), 0
        pad.ratings[at] = (
            pad.notes[_WORTH_AT + first * 64 + first_points]
            + pad.notes[_WORTH_AT + second * 64 + second_points]
        )
    return count


@kernel
def likely_score(state: State, rules: Rules, seat: int, soft: float) -> float:
    """Give a score in which markers that are close to the deciding one count too."""
    team = rules.team[seat]
    deciding = deciding_marker(state, rules, team)
    total = 0.0
    for colour in range(COLOURS):
        total += marker_worth(rules, float(int(state.markers[team, colour]) - deciding), soft)
    if rules.winner == TOTAL:
        return (total + COLOURS * deciding) / 3
    spread = soft * math.log(abs(total) / soft)
    return deciding - spread if rules.winner == LOWEST else deciding + spread


@kernel
def evaluate(state: State, rules: Rules, seat: int) -> float:
    over = state.waiting == OVER
    soft = 0.5 if over else softness(state)
    own = likely_score(state, rules, seat, soft)
    if rules.players == 1:
        return own / (abs(own) + 50)
    rival, result = -math.inf, 1.0
    for other in range(rules.players):
        if rules.team[other] != rules.team[seat]:
            rival = max(rival, likely_score(state, rules, other, soft))
            if over:
                ahead = standing(state, rules, seat) - standing(state, rules, other)
                result = min(result, float(max(ahead, -1)))
    lead = (own - rival) / (abs(own - rival) + 1 + soft)
    return 0.7 * result + 0.3 * lead if over else lead
