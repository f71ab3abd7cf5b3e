"""What each event does, and the course of a turn."""

from tinkertable.games.ingenious.rules.board import (
    GRID_CELLS,
    PAIR_CELLS,
    PAIR_WORDS,
    PAIRS_AT,
    SYMBOLS_BESIDE,
)
from tinkertable.games.ingenious.rules.clues import forget_rack, forget_tile, openly_shows
from tinkertable.games.ingenious.rules.legality import placeable_colours
from tinkertable.games.ingenious.rules.scoring import (
    earns_bonus,
    line_points,
    lowest_colours,
    lowest_marker,
    moved_marker,
)
from tinkertable.games.ingenious.rules.state import (
    BONUS_TILE,
    DEALING,
    FIRST_TILE,
    REFILLING,
    SECOND_TILE,
    SWAP_OFFER,
    SWAPPING,
    Rules,
    State,
)
from tinkertable.games.ingenious.rules.tiles import (
    ALL_COLOURS,
    COPIES,
    DRAW,
    FACES_OF_KIND,
    KEEP,
    KIND_OF_FACE,
    KINDS,
    SWAP,
)
from tinkertable.jit.bits import size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.spec.hooks import CHANCE, OVER, PLAYER


@kernel
def start(state: State, rules: Rules) -> None:
    for cell in range(GRID_CELLS):
        state.board[cell] = rules.board[cell]
    for at in range(PAIR_WORDS):
        state.pairs[at] = rules.pairs[at]
    for kind in range(KINDS):
        state.bag[kind] = COPIES[kind]
    state.lone_symbols = ALL_COLOURS
    enter(state, DEALING)


@inlined
def apply(state: State, rules: Rules, event: int) -> None:
    state.just_lacked = state.just_showed = 0
    if event >= DRAW:
        draw_tile(state, rules, event - DRAW)
    elif event < SWAP:
        place(state, rules, event >> 6, event & 63)
    elif event == SWAP:
        swap(state)
    elif event == KEEP:
        if rules.published:
            enter(state, REFILLING)
        else:
            end_turn(state, rules)
    else:
        pass_turn(state, rules)


@inlined
def enter(state: State, phase: int) -> None:
    state.phase = phase
    state.waiting = CHANCE if phase >= DEALING else PLAYER


@inlined
def end_turn(state: State, rules: Rules) -> None:
    state.seat = state.seat + 1 if state.seat + 1 < rules.players else 0
    enter(state, FIRST_TILE)


@inlined
def take_from_bag(state: State, seat: int, kind: int) -> None:
    state.bag[kind] -= 1
    state.racks[seat, kind] += 1
    state.faces[seat] |= FACES_OF_KIND[kind]


@inlined
def draw_tile(state: State, rules: Rules, kind: int) -> None:
    take_from_bag(state, state.seat, kind)
    state.rack_size[state.seat] += 1
    if state.rack_size[state.seat] < rules.full_rack:
        return
    if state.phase == REFILLING:
        if not rules.published and may_swap(state, rules):
            enter(state, SWAP_OFFER)
            return
    elif state.phase == SWAPPING:
        return_swapped_tiles(state)
    elif state.seat + 1 < rules.players:
        state.seat += 1
        return
    end_turn(state, rules)


@inlined
def move_marker(state: State, rules: Rules, colour: int, points: int) -> None:
    team = rules.team[state.seat]
    before = int(state.markers[team, colour])
    after = moved_marker(rules, before, points)
    state.markers[team, colour] = after
    state.bonuses += int(earns_bonus(rules, before, after))


@inlined
def score_tile(state: State, rules: Rules, pair: int, face: int) -> None:
    first, second = face >> 3, face & 7
    first_points = line_points(state, PAIR_CELLS[pair, 0], first)
    second_points = line_points(state, PAIR_CELLS[pair, 1], second)
    if first == second:  # A double's points arrive together, so a stop holds for both halves.
        first_points, second_points = first_points + second_points, 0
    move_marker(state, rules, first, first_points)
    move_marker(state, rules, second, second_points)


@inlined
def lay_tile(state: State, pair: int, face: int) -> None:
    seat, kind = state.seat, KIND_OF_FACE[face]
    state.racks[seat, kind] -= 1
    state.rack_size[seat] -= 1
    state.faces[seat] ^= FACES_OF_KIND[kind] * int(state.racks[seat, kind] == 0)
    forget_tile(state, kind)
    first, second = PAIR_CELLS[pair, 0], PAIR_CELLS[pair, 1]
    state.board[first] = face >> 3
    state.board[second] = face & 7
    for at in range(PAIR_WORDS):
        state.pairs[at] &= ~(PAIRS_AT[first, at] | PAIRS_AT[second, at])
    state.last_pair = pair
    state.lone_symbols &= ~SYMBOLS_BESIDE[pair]
    state.opened |= 1 << seat
    state.passes = 0


@inlined
def has_won_outright(state: State, rules: Rules, seat: int) -> bool:
    return rules.published and lowest_marker(state, rules.team[seat]) == rules.track_end


@inlined
def place(state: State, rules: Rules, pair: int, face: int) -> None:
    if state.phase == BONUS_TILE:
        state.bonuses -= 1
    score_tile(state, rules, pair, face)
    lay_tile(state, pair, face)
    if size(state.pairs) == 0 or has_won_outright(state, rules, state.seat):
        state.waiting = OVER
        return
    if (rules.two_tiles or state.bonuses > 0) and places_again(state, rules):
        return
    enter(state, SWAP_OFFER if rules.published and may_swap(state, rules) else REFILLING)


@kernel
def places_again(state: State, rules: Rules) -> bool:
    """Go on to the second tile or a bonus, if one is due and can be placed."""
    if rules.two_tiles and state.phase == FIRST_TILE:
        state.phase = SECOND_TILE
        if can_place(state, rules):
            return True
    state.phase = BONUS_TILE
    if state.bonuses > 0 and can_place(state, rules):
        return True
    state.bonuses = 0
    return False


@kernel
def can_place(state: State, rules: Rules) -> bool:
    return openly_shows(state, placeable_colours(state, rules))


@inlined
def may_swap(state: State, rules: Rules) -> bool:
    if not rules.has_swaps or state.rack_size[state.seat] == 0:
        return False
    return not openly_shows(state, lowest_colours(state, rules.team[state.seat]))


@kernel
def swap(state: State) -> None:
    for kind in range(KINDS):
        state.swapped[kind] = state.racks[state.seat, kind]
        state.racks[state.seat, kind] = 0
    state.faces[state.seat] = state.rack_size[state.seat] = 0
    forget_rack(state)
    enter(state, SWAPPING)


@kernel
def return_swapped_tiles(state: State) -> None:
    for kind in range(KINDS):
        state.bag[kind] += state.swapped[kind]
        state.swapped[kind] = 0


@kernel
def pass_turn(state: State, rules: Rules) -> None:
    can_place(state, rules)  # It cannot, and now everyone knows.
    state.passes += 1
    if state.passes == rules.players:
        state.waiting = OVER
    else:
        end_turn(state, rules)
