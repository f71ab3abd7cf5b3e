"""The kernels that count what happens in games of Gizmos, for the lab."""

import math
from typing import Annotated

from tinkertable.games.gizmos.ai.evaluation import BotRules, time_left, worth
from tinkertable.games.gizmos.cards.model import LEVELS, MAX_GIZMOS
from tinkertable.games.gizmos.rules.legality import can_pay
from tinkertable.games.gizmos.rules.scoring import count_gizmos, ending
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    ALL_GIZMOS,
    BUILD,
    DEAL,
    DEALING,
    DISCARD,
    INVENT,
    LEVEL_GIZMOS,
    NO_CARD,
    OBJECT_MASK,
    RESERVE,
    TARGET_REACHED,
    TRACED_FIRINGS,
    VERB_AT,
    State,
)
from tinkertable.jit.bits import has, size
from tinkertable.jit.decorators import inlined, kernel
from tinkertable.jit.structs import Floats, Ints, constant
from tinkertable.spec.hooks import CHANCE, MAX_PLAYERS
from tinkertable.spec.statistics import (
    AFFORDABLE,
    BUILDER_WINS,
    BUILT,
    CARD_ROWS,
    LIFT_POINTS,
    LIFT_WINS,
    PAID,
    ROLE_POINTS,
    ROLE_USED,
    ROLE_WINS,
    ROUND_BUILT,
    SNAPPED_UP,
)
from tinkertable.spec.tally import FIXED_POINT, WIN, BaseCounters, Totals, add

ACTIONS = 4  # The verbs from TAKE to RESERVE.
SHORTEST_CHAINS = (1, 2, 3, 5, 9, 17)  # the firings at which each band of lengths starts
BANDS = len(SHORTEST_CHAINS)
_SHORTEST: Ints = constant(SHORTEST_CHAINS)

# The rows. After these come ROWS_A_CARD for each card, in the kernels' order.
SET_OFF, FIRINGS, MADE, LOST, RETURNED, FREE_BUILDS, MACHINE, ACTION_ROWS = range(8)
CHAIN_ROWS = ACTION_ROWS + ACTIONS
LEVEL_ROWS = CHAIN_ROWS + BANDS
FIRST_CARD_ROW = LEVEL_ROWS + LEVELS
ROWS_PER_CARD = len(CARD_ROWS)


class Counters(BaseCounters):
    turns: Annotated[int, "i8"]
    set_off: Annotated[int, "i8"]  # 1 once a gizmo's yield has fired another
    fired: Annotated[int, "i8"]
    kept: Annotated[int, "i8"]
    returned: Annotated[int, "i8"]
    free_builds: Annotated[int, "i8"]
    deals: Annotated[int, "i8"]
    actions: Annotated[Ints, f"{ACTIONS}i8"]
    chains: Annotated[Ints, f"{BANDS}i8"]
    invented: Annotated[Ints, f"{MAX_PLAYERS}i8"]
    # By deal: the card, the size of its deck, the seat to look first, and how that seat stood.
    dealt: Annotated[Ints, f"{MAX_GIZMOS}i2"]
    deck_size: Annotated[Ints, f"{MAX_GIZMOS}i2"]
    first_look: Annotated[Ints, f"{MAX_GIZMOS}i1"]
    lead: Annotated[Floats, f"{MAX_GIZMOS}f8"]
    chance: Annotated[Floats, f"{MAX_GIZMOS}f8"]
    # By gizmo.
    turn_dealt: Annotated[Ints, f"{MAX_GIZMOS}i4"]
    affordable: Annotated[Ints, f"{MAX_GIZMOS}i1"]
    snapped_up: Annotated[Ints, f"{MAX_GIZMOS}i1"]
    paid: Annotated[Ints, f"{MAX_GIZMOS}i1"]
    builder: Annotated[Ints, f"{MAX_GIZMOS}i1"]
    round_built: Annotated[Ints, f"{MAX_GIZMOS}i4"]  # or 0


@kernel
def count_event(state: State, rules: BotRules, event: int, counters: Counters) -> None:
    verb, thing = event >> VERB_AT, event & OBJECT_MASK
    if verb == DEAL:
        count_deal(state, rules, thing, counters)
    elif state.waiting != CHANCE:
        count_chain(state, counters)
        count_move(state, rules, verb, thing, counters)


@kernel
def count_deal(state: State, rules: BotRules, gizmo: int, counters: Counters) -> None:
    """Note a deal before the card shows, so that the forecast cannot depend on which it is."""
    seat = 0 if state.phase == DEALING else (state.seat + 1) % rules.players
    left = time_left(state, rules)
    own = worth(state, rules, seat, left)
    lead = odds = 0.0
    for rival in range(rules.players):
        gap = own - worth(state, rules, rival, left) if rival != seat else 0.0
        lead += gap / (rules.players - 1)
        odds += math.exp(min(-gap / (1.5 + 3 * left), 30.0))
    deal = counters.deals
    counters.deals += 1
    counters.dealt[deal], counters.first_look[deal] = gizmo, seat
    counters.deck_size[deal] = size(state.decks[int(rules.level[gizmo]) - 1])
    counters.lead[deal], counters.chance[deal] = lead, 1 / odds
    counters.turn_dealt[gizmo] = counters.turns
    counters.affordable[gizmo] = can_pay(state, rules, seat, gizmo)


@inlined
def count_move(state: State, rules: BotRules, verb: int, thing: int, counters: Counters) -> None:
    if state.phase == ACTING:
        counters.rounds = state.rounds + 1
        counters.turns += 1
        counters.actions[verb] += 1
        counters.invented[state.seat] += int(verb == INVENT)
    counters.returned += int(verb == DISCARD)
    if verb in (BUILD, RESERVE) and has(state.face_up, thing):
        counters.snapped_up[thing] = (
            counters.turns - int(counters.turn_dealt[thing]) <= rules.players
        )
    if verb == BUILD:
        counters.paid[thing] = state.phase == ACTING
        counters.free_builds += int(state.phase != ACTING)
        counters.builder[thing], counters.round_built[thing] = state.seat, counters.rounds


@kernel
def count_chain(state: State, counters: Counters) -> None:
    """Note the firings of the last move, which stay in the state until the next begins."""
    if state.fired == 0:
        return
    counters.fired += state.fired
    counters.kept += state.kept
    band = BANDS - 1
    while _SHORTEST[band] > state.fired:
        band -= 1
    counters.chains[band] += 1
    for firing in range(min(state.fired, TRACED_FIRINGS)):
        counters.set_off |= int(state.cause[firing] != NO_CARD)


@kernel
def count_game(state: State, rules: BotRules, counters: Counters, totals: Totals) -> None:
    counters.ending = ending(state, rules, state.rounds) - TARGET_REACHED
    count_chain(state, counters)
    for action in range(ACTIONS):
        add(totals, ACTION_ROWS + action, counters.actions[action], counters.turns)
    tally_chains(rules, counters, totals)
    tally_machines(state, rules, counters, totals)
    for seat in range(rules.players):
        row = FIRST_CARD_ROW + ROWS_PER_CARD * state.inventor[seat]
        add(totals, row + ROLE_WINS, counters.wins[seat], WIN)
        add(totals, row + ROLE_POINTS, margin(rules, counters, seat), rules.players - 1)
        add(totals, row + ROLE_USED, counters.invented[seat], counters.rounds)
    for deal in range(counters.deals):
        tally_card(int(counters.dealt[deal]), counters, totals)
    for level in range(1, LEVELS + 1):
        tally_lifts(state, rules, level, counters, totals)


@kernel
def margin(rules: BotRules, counters: Counters, seat: int) -> int:
    """Sum a seat's leads over each of its rivals."""
    total = 0
    for rival in range(rules.players):
        total += counters.scores[seat] - counters.scores[rival]
    return total


@kernel
def tally_chains(rules: BotRules, counters: Counters, totals: Totals) -> None:
    chains = 0
    for band in range(BANDS):
        chains += counters.chains[band]
    for band in range(BANDS):
        add(totals, CHAIN_ROWS + band, counters.chains[band], chains)
    add(totals, SET_OFF, counters.set_off, 1)
    add(totals, FIRINGS, counters.fired, chains)
    add(totals, MADE, counters.kept, rules.players)
    add(totals, LOST, counters.fired - counters.kept, rules.players)
    add(totals, RETURNED, counters.returned, rules.players)


@kernel
def tally_machines(state: State, rules: BotRules, counters: Counters, totals: Totals) -> None:
    built = built_by_all(state, rules, ALL_GIZMOS)
    add(totals, MACHINE, built, rules.players)
    add(totals, FREE_BUILDS, counters.free_builds, built)
    for level in range(LEVELS):
        add(totals, LEVEL_ROWS + level, built_by_all(state, rules, LEVEL_GIZMOS + level), built)


@kernel
def built_by_all(state: State, rules: BotRules, things: int) -> int:
    count = 0
    for seat in range(rules.players):
        count += count_gizmos(state, rules, seat, things)
    return count


@kernel
def tally_card(gizmo: int, counters: Counters, totals: Totals) -> None:
    row, built = FIRST_CARD_ROW + ROWS_PER_CARD * gizmo, counters.round_built[gizmo] > 0
    add(totals, row + BUILT, int(built), 1)
    add(totals, row + PAID, int(counters.paid[gizmo]), 1)
    add(totals, row + AFFORDABLE, int(counters.affordable[gizmo]), 1)
    add(totals, row + SNAPPED_UP, int(counters.snapped_up[gizmo]), 1)
    if built:
        add(totals, row + ROUND_BUILT, int(counters.round_built[gizmo]), 1)
        add(totals, row + BUILDER_WINS, counters.wins[int(counters.builder[gizmo])], WIN)


@kernel
def tally_lifts(
    state: State, rules: BotRules, level: int, counters: Counters, totals: Totals
) -> None:
    """Treat each deal from a deck as a randomised trial of every card that was still in it.

    A deal's *surprise* is how much better than forecast the seat with the first look ended. The
    card that was dealt is credited with the surprise, and each of the n that might have been is
    charged one nth of it. So a card whose turning up changes nothing expects exactly 0, whatever
    the bots and the forecast. Dividing by the weights gives its effect beside the deck's others.
    """
    points = wins = weight = 0.0  # charged so far to each card that is still in the deck
    for deal in range(counters.deals):
        gizmo, seat = int(counters.dealt[deal]), int(counters.first_look[deal])
        if rules.level[gizmo] == level:
            more_points = margin(rules, counters, seat) / (rules.players - 1) - counters.lead[deal]
            more_wins = counters.wins[seat] / WIN - counters.chance[deal]
            odds = 1 / int(counters.deck_size[deal])
            points += odds * more_points
            wins += odds * more_wins
            weight += odds * (1 - odds)
            add_lift(totals, gizmo, more_points - points, more_wins - wins, weight)
    for gizmo in range(rules.gizmos):
        if has(state.decks[level - 1], gizmo):
            add_lift(totals, gizmo, -points, -wins, weight)


@kernel
def add_lift(totals: Totals, gizmo: int, points: float, wins: float, weight: float) -> None:
    row = FIRST_CARD_ROW + ROWS_PER_CARD * gizmo
    add(totals, row + LIFT_POINTS, round(FIXED_POINT * points), round(FIXED_POINT * weight))
    add(totals, row + LIFT_WINS, round(FIXED_POINT * wins), round(FIXED_POINT * weight))
