"""How good a move or a position looks, for the bots."""

import math

from tinkertable.games.ingenious.rules.board import FREE, GRID_CELLS, PAIR_CELLS, PAIR_WORDS
from tinkertable.games.ingenious.rules.legality import allowed_faces, colours_beside, list_moves
from tinkertable.games.ingenious.rules.scoring import (
    earns_bonus,
    highest_marker,
    line_points,
    lowest_marker,
    moved_marker,
    rank_key,
)
from tinkertable.games.ingenious.rules.state import LOWEST, SWAP_OFFER, TOTAL, Rules, State
from tinkertable.games.ingenious.rules.tiles import (
    COLOURS,
    FACES_ENDING,
    FACES_STARTING,
    KEEP,
    SWAP,
)
from tinkertable.jit.bits import WORD, first_one, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.spec.hooks import OVER, MoveBuffer

# The buffer's scratch holds the points for each cell and colour, then the worth of so many points.
_WORTH_AT = GRID_CELLS * 8
_SCORING = 7  # where a cell has the set of colours that score on it
_FEW_PAIRS = 12
_MAX_POINTS = 63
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
    return lowest_marker(state, team) if rules.winner == LOWEST else highest_marker(state, team)


@kernel
def tabulate_points(state: State, buffer: MoveBuffer) -> int:
    """Note what each colour scores on each free cell, and give the most that any does."""
    most = 0
    for cell in range(16, GRID_CELLS - 16):
        if state.board[cell] == FREE:
            for colour in range(8):
                buffer.scratch[cell * 8 + colour] = 0
            colours = colours_beside(state, cell)
            buffer.scratch[cell * 8 + _SCORING] = colours
            while colours != 0:
                colour = first_one(colours)
                points = line_points(state, cell, colour)
                buffer.scratch[cell * 8 + colour] = points
                most = max(most, points)
                colours &= colours - 1
    return most


@kernel
def tabulate_worths(state: State, rules: Rules, buffer: MoveBuffer, most: int) -> None:
    """Note what each number of points in each colour is worth to the mover."""
    team, soft = rules.team[state.seat], softness(state)
    deciding = deciding_marker(state, rules, team)
    for colour in range(COLOURS):
        before = int(state.markers[team, colour])
        now = marker_worth(rules, float(before - deciding), soft)
        for points in range(most + 1):
            after = moved_marker(rules, before, points)
            gain = marker_worth(rules, float(after - deciding), soft) - now
            bonus = _BONUS_WORTH if earns_bonus(rules, before, after) else 0.0
            buffer.scratch[_WORTH_AT + colour * 64 + points] = gain + bonus


@inlined
def placement_worth(buffer: MoveBuffer, pair: int, face: int) -> float:
    first, second = face >> 3, face & 7
    first_points = int(buffer.scratch[PAIR_CELLS[pair, 0] * 8 + first])
    second_points = int(buffer.scratch[PAIR_CELLS[pair, 1] * 8 + second])
    moved = second_points * (first == second)  # A double's points add up on one track.
    return (
        buffer.scratch[_WORTH_AT + first * 64 + first_points + moved]
        + buffer.scratch[_WORTH_AT + second * 64 + second_points - moved]
    )


@kernel
def rate_placements(state: State, rules: Rules, buffer: MoveBuffer) -> int:
    """Rate the placements that score, and near the end, where blocking tells, all of them."""
    tabulate_worths(state, rules, buffer, min(2 * tabulate_points(state, buffer), _MAX_POINTS))
    held, count = state.faces[state.seat], 0
    late = size(state.pairs) <= _FEW_PAIRS
    for at in range(PAIR_WORDS):
        pairs = state.pairs[at]
        while pairs != 0:
            pair = at * WORD + first_one(pairs)
            pairs &= pairs - 1
            faces = held & allowed_faces(state, rules, pair)
            if not late:
                first = int(buffer.scratch[PAIR_CELLS[pair, 0] * 8 + _SCORING])
                second = int(buffer.scratch[PAIR_CELLS[pair, 1] * 8 + _SCORING])
                faces &= FACES_STARTING[first] | FACES_ENDING[second]
            while faces != 0:
                face = first_one(faces)
                faces &= faces - 1
                buffer.moves[count] = pair << 6 | face
                buffer.ratings[count] = placement_worth(buffer, pair, face)
                count += 1
    return count


@kernel
def rate_moves(state: State, rules: Rules, buffer: MoveBuffer, spare: State) -> int:
    count = 0 if state.phase == SWAP_OFFER else rate_placements(state, rules, buffer)
    if count == 0:
        count = list_moves(state, rules, buffer.moves)
        for at in range(count):
            # A rack without the lowest colour is a burden only where that colour decides.
            buffer.ratings[at] = buffer.moves[at] == (SWAP if rules.winner == LOWEST else KEEP)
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
                ahead = rank_key(state, rules, seat) - rank_key(state, rules, other)
                result = min(result, float(max(ahead, -1)))
    lead = (own - rival) / (abs(own - rival) + 1 + soft)
    return 0.7 * result + 0.3 * lead if over else lead
