"""What the network is told of a position. A team's items are its six colours.

No feature names a colour or a cell, so all that is learnt of one holds for the others.
"""

from tinkertable.games.ingenious.ai.extra_features import reference_marker
from tinkertable.games.ingenious.ai.score_cache import (
    Features,
    summarise_front,
    update_points,
)
from tinkertable.games.ingenious.rules.board import PAIR_CELLS, PAIR_WORDS, PAIRS_AT
from tinkertable.games.ingenious.rules.scoring import next_stop
from tinkertable.games.ingenious.rules.state import (
    BONUS_TILE,
    FIRST_TILE,
    HIGHEST,
    SECOND_TILE,
    SWAP_OFFER,
    TOTAL,
    Rules,
    State,
)
from tinkertable.games.ingenious.rules.tiles import COLOURS, COLOURS_OF_KIND, KINDS
from tinkertable.jit.bits import WORD, first_one, ones, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Ints, constant
from tinkertable.spec.features import MAX_ITEMS, PRESENT, set_feature

_FEW_PAIRS = 48
_MANY_TILES = 24
_FAR = 40  # Markers further apart than this might as well be this far.

# For each kind of tile, a byte for each colour that it shows.
_SHOWN: Ints = constant(
    [
        sum(
            1 << 8 * colour for colour in range(COLOURS) if int(COLOURS_OF_KIND[kind]) >> colour & 1
        )
        for kind in range(KINDS)
    ]
)


@inlined
def of_colour(word: int, colour: int) -> int:
    return word >> 8 * colour & 255


@inlined
def tiles_by_colour(state: State, seat: int) -> int:
    """Count the tiles that show each colour, in a byte for each."""
    tiles = 0
    for kind in range(KINDS):
        tiles += int(state.racks[seat, kind]) * _SHOWN[kind]
    return tiles


@inlined
def total_of(state: State, team: int) -> int:
    total = 0
    for colour in range(COLOURS):
        total += int(state.markers[team, colour])
    return total


@kernel
def tiles_to_come(state: State, features: Features) -> int:
    """Count the tiles that fit if each takes the first place left. Who lays the last one tells."""
    if size(state.pairs) > _FEW_PAIRS:
        return _MANY_TILES
    for at in range(PAIR_WORDS):
        features.pairs[at] = state.pairs[at]
    tiles = 0
    for at in range(PAIR_WORDS):
        while features.pairs[at] != 0:
            pair = at * WORD + first_one(features.pairs[at])
            first, second = PAIR_CELLS[pair, 0], PAIR_CELLS[pair, 1]
            for word in range(at, PAIR_WORDS):
                features.pairs[word] &= ~(PAIRS_AT[first, word] | PAIRS_AT[second, word])
            tiles += 1
    return min(tiles, _MANY_TILES)


@inlined
def next_to_place(state: State, rules: Rules) -> int:
    return state.seat if state.phase <= BONUS_TILE else (state.seat + 1) % rules.players


@kernel
def write_features(state: State, rules: Rules, seat: int, features: Features) -> None:
    update_points(features, state)
    summarise_front(features)
    features.item_count = COLOURS
    tiles = tiles_to_come(state, features)
    for team in range(rules.teams):
        write_team(state, rules, seat, features, team, tiles)
        write_colours(state, rules, seat, features, team, tiles)


@inlined
def wait_of(state: State, rules: Rules, team: int) -> int:
    """Count the turns before a team's next."""
    return (team + rules.players - next_to_place(state, rules)) % rules.teams


@inlined
def turns_left(state: State, rules: Rules, team: int, tiles: int) -> int:
    turns = (tiles + 1) >> 1 if rules.two_tiles else tiles
    return max(turns - wait_of(state, rules, team) + rules.teams - 1, 0) // rules.teams


@inlined
def write_team(
    state: State, rules: Rules, seat: int, features: Features, team: int, tiles: int
) -> None:
    row, own = features.teams[team], reference_marker(state, rules, team)
    moving = rules.team[state.seat] == team
    rival = rival_total = 0
    for other in range(rules.teams):
        if other != team:
            rival = max(rival, reference_marker(state, rules, other))
            rival_total = max(rival_total, total_of(state, other))
    lead, total_lead = own - rival, total_of(state, team) - rival_total
    wait, pairs = wait_of(state, rules, team), size(state.pairs)
    level = ahead = 0  # what breaks a tie
    for colour in range(COLOURS):
        gap = abs(int(state.markers[team, colour]) - own)
        level += int(gap == 0)
        ahead += min(gap, 3)
    set_feature(row, 0, own * (rules.winner != HIGHEST))
    set_feature(row, 1, lead * (rules.winner == 0))
    set_feature(row, 2, lead * (rules.winner == HIGHEST))
    set_feature(row, 3, max(min(lead, 2), -2) * (rules.winner != TOTAL))
    set_feature(row, 4, total_lead * (rules.winner == TOTAL))
    set_feature(row, 5, max(min(total_lead, 6), -6) * (rules.winner == TOTAL))
    set_feature(row, 6, total_lead >> 1)
    row[7], row[8] = level, ahead
    row[9], row[10] = wait, wait == 0
    row[11] = rules.team[seat] == team
    row[12] = state.rack_size[seat if rules.team[seat] == team else team]
    row[13] = moving and state.phase == SWAP_OFFER
    row[14] = moving and state.phase == SECOND_TILE
    row[15] = moving and state.phase == FIRST_TILE
    row[16] = state.bonuses * moving
    row[17], row[18] = features.open_cells >> 1, min(features.open_cells, 24)
    row[19], row[20] = pairs >> 2, min(pairs, 16)
    row[21], row[22] = tiles, min(tiles, 4)
    row[23] = turns_left(state, rules, team, tiles)
    row[24] = min(turns_left(state, rules, team, tiles), 2)
    row[25] = tiles < _MANY_TILES and (tiles - 1 - wait) % rules.teams == 0
    row[26] = min(2 * pairs - features.open_cells, 24)  # 0 if no placement can spoil another
    set_feature(row, 27, features.front_size)
    row[28], row[29] = rules.teams == 3, rules.teams == 4
    row[30] = rules.teams < rules.players
    row[31], row[32], row[33] = rules.published, rules.must_score, rules.two_tiles
    row[34], row[35] = rules.winner == TOTAL, rules.winner == HIGHEST
    row[36], row[37] = min(rules.track_end - own, 12), state.passes
    row[38] = ones(state.lone_symbols)


@inlined
def write_colours(
    state: State, rules: Rules, seat: int, features: Features, team: int, tiles: int
) -> None:
    own, wait = reference_marker(state, rules, team), wait_of(state, rules, team)
    known, rack = rules.team[seat] == team, tiles_by_colour(state, seat)
    turns, rival = turns_left(state, rules, team, tiles), own if rules.teams == 1 else 0
    for colour in range(COLOURS):
        features.rival_gap[colour] = _FAR
    for other in range(rules.teams):
        if other != team:
            theirs = reference_marker(state, rules, other)
            rival = max(rival, theirs)
            for colour in range(COLOURS):
                gap = abs(int(state.markers[other, colour]) - theirs)
                features.rival_gap[colour] = min(features.rival_gap[colour], gap)
    for colour in range(COLOURS):
        row, marker = features.items[team * MAX_ITEMS + colour], int(state.markers[team, colour])
        gap, room = abs(marker - own), next_stop(rules, marker) - marker
        best, held = features.best[colour, 0], of_colour(rack, colour) * known
        row[PRESENT] = 1
        row[1], row[2], row[3] = min(gap, 24), min(gap, 6), min(gap, 2)
        row[4] = max(min(marker - rival, 24), -24)
        row[5] = max(min(marker - rival, 4), -4)
        row[6], row[7] = min(room, 12), room == 0
        row[8] = rules.has_bonuses and 0 < room <= best
        row[9] = min(features.rival_gap[colour], 12)  # how little a rival wants it
        row[10], row[11] = best, best == 0
        row[12], row[13] = features.best[colour, 1], features.best[colour, 2]
        row[14] = features.best_double[colour]
        row[15] = min(features.total[colour], 60)
        row[16] = min(features.cells[colour], 12)
        row[17] = min(features.roomy_cells[colour], 8)
        row[18], row[19], row[20] = known, min(held, 4), held > 0
        row[21] = known and state.faces[seat] >> 9 * colour & 1 == 1
        row[22] = state.lacking[team] * (not known and state.lacks[team] >> colour & 1 == 1)
        row[23] = not known and state.shows[team] == 1 << colour
        row[24] = features.hexagons[colour]
        row[25] = features.open_cells // (4 * rules.teams)
        row[26], row[27] = min(turns, 5), wait
        row[28] = known and state.rack_size[seat] == 0
        row[29], row[30] = rules.winner == TOTAL, rules.winner == HIGHEST
        row[31] = rules.two_tiles + 2 * (wait == 0 and state.phase == BONUS_TILE)
