"""Which events the rules allow."""

from tinkertable.games.ingenious.rules.board import (
    DIRECTIONS,
    PAIR_CELLS,
    PAIR_WORDS,
    SYMBOLS_BESIDE,
)
from tinkertable.games.ingenious.rules.state import SECOND_TILE, SWAP_OFFER, Rules, State
from tinkertable.games.ingenious.rules.tiles import (
    ALL_COLOURS,
    DRAW,
    FACES_ENDING,
    FACES_STARTING,
    KEEP,
    KINDS,
    PASS,
    SWAP,
)
from tinkertable.jit.bits import WORD, first_one, has, nth, nth_one, ones, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.random import Stream, next_random, random_below, splitmix
from tinkertable.jit.structs import Ints
from tinkertable.spec.hooks import CHANCE, LEGAL

(
    DRAW_DUE,
    NO_DRAW_DUE,
    NOT_IN_BAG,
    ANSWER_DUE,
    NO_SWAP_OFFERED,
    MUST_PLACE,
    NOT_FREE,
    NOT_ON_RACK,
    MUST_OPEN,
    TOUCHES_FIRST_TILE,
    MUST_SCORE,
) = range(1, 12)

_LOW_HALF = (1 << 32) - 1


@inlined
def must_open(state: State, rules: Rules) -> bool:
    return rules.published and state.opened >> state.seat & 1 == 0 and state.lone_symbols != 0


@inlined
def is_restricted(state: State, rules: Rules) -> bool:
    """Say whether any rule below can keep a tile off a free pair."""
    return rules.must_score or state.phase == SECOND_TILE or must_open(state, rules)


@kernel
def pairs_touch(pair: int, other: int) -> bool:
    for half in range(4):
        gap = abs(PAIR_CELLS[pair, half & 1] - PAIR_CELLS[other, half >> 1])
        if gap == 1 or gap == 15 or gap == 16:
            return True
    return False


@inlined
def place_violation(state: State, rules: Rules, pair: int) -> int:
    """Check where a tile goes, on a free pair and whatever its colours."""
    if must_open(state, rules) and SYMBOLS_BESIDE[pair] & state.lone_symbols == 0:
        return MUST_OPEN
    if state.phase == SECOND_TILE and pairs_touch(pair, state.last_pair):
        return TOUCHES_FIRST_TILE
    return LEGAL


@inlined
def colours_beside(state: State, cell: int) -> int:
    """Give the colours that would score on a free cell: a line needs only its first hexagon."""
    colours = 0
    for step in DIRECTIONS:
        colours |= 1 << int(state.board[cell + step])
    return colours & ALL_COLOURS


@kernel
def scoring_faces(state: State, pair: int) -> int:
    first = colours_beside(state, PAIR_CELLS[pair, 0])
    second = colours_beside(state, PAIR_CELLS[pair, 1])
    return FACES_STARTING[first] | FACES_ENDING[second]


@inlined
def allowed_faces(state: State, rules: Rules, pair: int) -> int:
    """Give the faces that may go on a free pair, whoever holds them."""
    if place_violation(state, rules, pair) != LEGAL:
        return 0
    return scoring_faces(state, pair) if rules.must_score else FACES_STARTING[ALL_COLOURS]


@kernel
def placeable_colours(state: State, rules: Rules) -> int:
    """Give the colours of which a tile needs one to have a legal place."""
    faces = 0
    for at in range(PAIR_WORDS):
        pairs = state.pairs[at]
        while pairs != 0 and faces != FACES_STARTING[ALL_COLOURS]:
            faces |= allowed_faces(state, rules, at * WORD + first_one(pairs))
            pairs &= pairs - 1
    colours = 0
    for colour in range(6):
        colours |= (faces >> 9 * colour & 1) << colour  # as its double does
    return colours


@inlined
def rack_shows(state: State, seat: int, colours: int) -> bool:
    return state.faces[seat] & FACES_STARTING[colours] != 0


@inlined
def must_pass(state: State, rules: Rules) -> bool:
    return rules.must_score and not rack_shows(state, state.seat, placeable_colours(state, rules))


@kernel
def check_event(state: State, rules: Rules, event: int) -> int:
    if state.waiting == CHANCE:
        if event < DRAW:
            return DRAW_DUE
        return LEGAL if state.bag[event - DRAW] > 0 else NOT_IN_BAG
    if event >= DRAW:
        return NO_DRAW_DUE
    is_answer = SWAP <= event <= KEEP
    if state.phase == SWAP_OFFER:
        return LEGAL if is_answer else ANSWER_DUE
    if is_answer:
        return NO_SWAP_OFFERED
    if event == PASS:
        return LEGAL if must_pass(state, rules) else MUST_PLACE
    pair, face = event >> 6, event & 63
    if not has(state.pairs, pair):
        return NOT_FREE
    if state.faces[state.seat] >> face & 1 == 0:
        return NOT_ON_RACK
    if allowed_faces(state, rules, pair) >> face & 1 == 0:
        return place_violation(state, rules, pair) or MUST_SCORE
    return LEGAL


@inlined
def list_every_placement(state: State, moves: Ints) -> int:
    """List the free pairs with one face, then copy them for each other face, many at a time."""
    faces, free = state.faces[state.seat], 0
    model = first_one(faces)
    for at in range(PAIR_WORDS):
        pairs = state.pairs[at]
        while pairs != 0:
            moves[free] = at * WORD + first_one(pairs) << 6 | model
            free += 1
            pairs &= pairs - 1
    for row in range(1, ones(faces)):
        change = nth_one(faces, row) - model
        first = row * free & 8191  # The mask only spares Numba's check for a negative index.
        for each in range(free):
            moves[first + each] = moves[each] + change
    return free * ones(faces)


@kernel
def list_moves(state: State, rules: Rules, moves: Ints) -> int:
    if state.phase == SWAP_OFFER:
        moves[0] = SWAP
        moves[1] = KEEP
        return 2
    if not is_restricted(state, rules):
        return list_every_placement(state, moves)
    count = 0
    for at in range(PAIR_WORDS):
        pairs = state.pairs[at]
        while pairs != 0:
            pair = at * WORD + first_one(pairs)
            pairs &= pairs - 1
            faces = state.faces[state.seat] & allowed_faces(state, rules, pair)
            while faces != 0:
                moves[count] = pair << 6 | first_one(faces)
                count += 1
                faces &= faces - 1
    if count == 0:
        moves[0] = PASS
        return 1
    return count


@inlined
def random_move(state: State, rules: Rules, stream: Stream) -> int:
    """Try a free pair and a face at random until they fit, which is uniform over those that do."""
    if state.phase == SWAP_OFFER:
        return SWAP + random_below(next_random(stream), 2)
    if must_pass(state, rules):
        return PASS
    faces = state.faces[state.seat]
    while True:
        pair = nth(state.pairs, random_below(next_random(stream), size(state.pairs)))
        face = nth_one(faces, random_below(next_random(stream), ones(faces)))
        if allowed_faces(state, rules, pair) >> face & 1:
            return pair << 6 | face


@inlined
def sample_chance(state: State, rules: Rules, random_bits: int) -> int:
    return DRAW + tile_from(state.bag, random_bits)


@inlined
def tile_from(bag: Ints, random_bits: int) -> int:
    """Reach for one of the six places that each kind has, until there is a tile in it."""
    while True:
        kind = random_below(random_bits, KINDS)
        if random_below((random_bits & _LOW_HALF) << 31, 6) < bag[kind]:
            return kind
        random_bits = splitmix(random_bits, 0)
