"""The structs that the kernels work on, and how events are numbered.

Cards are numbered for the kernels: gizmos first, in the order in which they fire, and then
inventors. A set of gizmos is a row of words of bits.
"""

from typing import Annotated

from tinkertable.games.gizmos.cards.model import (
    GREATEST_LIMIT,
    MAX_BONUSES,
    MAX_GIZMOS,
    MAX_INVENTORS,
    MAX_NUMBER,
    MAX_STEPS,
    MAX_YIELDS,
)
from tinkertable.jit.structs import Grid, Ints
from tinkertable.spec.hooks import BaseRules, BaseState

ROW_LENGTH = 3
IDLE_ROUNDS = 10
BLACK = 4
NO_CARD = -1

WORDS = 4
MAX_CARDS = MAX_GIZMOS + MAX_INVENTORS
STEP_SLOTS = MAX_STEPS + 1  # The last always says DONE.
TRIGGER_STEPS = MAX_CARDS * STEP_SLOTS  # Where triggers' steps begin, after those of abilities.
TRACED_FIRINGS = 64

# An event is its verb, shifted, plus a card, a colour or one of the five ways to take parts.
TAKE, INVENT, BUILD, RESERVE, SKIP, PICK, DISCARD, DEAL, INVENTOR = range(9)
VERB_AT = 9
OBJECT_MASK = (1 << VERB_AT) - 1
WAYS_TO_TAKE = 5  # two red, blue, green or yellow; or one of each

# Phases. In the last three, chance moves.
ACTING, PICKING, BUILDING_FREE, RESERVING, DISCARDING, REPLACING, SEATING, DEALING = range(8)

# Steps of an ability. Parts are packed four bits to a colour.
DONE, GAIN, CHOOSE, FREE_BUILD, MAY_RESERVE, LOSE, SCORE = range(7)
PART_BITS = 4

# The groups of gizmos: all, those of each colour, and those of each level.
ALL_GIZMOS, COLOUR_GIZMOS, LEVEL_GIZMOS, GROUPS = 0, 1, 6, 9
# What a bonus counts: a group, parts of each colour, or one of these.
COLOUR_PARTS = GROUPS
ALL_PARTS, RESERVED_CARDS, GIZMO_COLOURS, ITSELF = range(COLOUR_PARTS + 5, COLOUR_PARTS + 9)
# What a trigger awaits: the building of a gizmo of a group, or one of these.
ON_RESERVE, ON_INVENT, OCCASIONS = range(GROUPS, GROUPS + 3)

# What a move did to the store, besides the parts that came directly.
PAID, MADE, GIVEN_UP = range(3)
COLOUR_BITS = 3  # A part in a chain is its gizmo, shifted, plus its colour.
COLOUR_MASK = (1 << COLOUR_BITS) - 1

NOT_ENDED, TARGET_REACHED, NO_CARDS_LEFT, STALLED = range(4)


class State(BaseState):
    phase: Annotated[int, "i8"]
    rounds: Annotated[int, "i8"]  # that are complete
    last_busy_round: Annotated[int, "i8"]  # in which someone built, counting from 1
    turned: Annotated[int, "i8"]  # the seats whose inventors are turned, as bits
    spare_inventors: Annotated[int, "i8"]  # as bits
    gap: Annotated[int, "i8"]  # the place in the rows that chance is to fill
    allowance: Annotated[int, "i8"]  # parts still to pick, or the highest level to build free
    depth: Annotated[int, "i8"]  # of the stack
    fired: Annotated[int, "i8"]  # parts that gizmos have yielded since the last move began
    kept: Annotated[int, "i8"]  # how many of them were not lost
    queued: Annotated[int, "i8"]  # parts that have joined this chain's queue
    no_reserve: Annotated[int, "i8"]  # the seats that cannot, as bits
    discounted: Annotated[int, "i8"]  # the seats that have a discount, as bits
    inventor: Annotated[Ints, "4i8"]
    stored: Annotated[Ints, "4i8"]  # parts of all colours
    trigger_colours: Annotated[Ints, "4i8"]  # that set off any of a seat's gizmos, as bits
    scored: Annotated[Ints, "4i8"]  # points that were taken with `score`
    face_up: Annotated[Ints, f"{WORDS}i8"]
    decks: Annotated[Grid, f"(3,{WORDS})i8"]
    hands: Annotated[Grid, f"(4,{WORDS})i8"]
    machines: Annotated[Grid, f"(4,{WORDS})i8"]
    parts: Annotated[Grid, "(4,5)i4"]
    # What a seat's triggers and lasting abilities come to.
    store_change: Annotated[Ints, "4i4"]
    limit: Annotated[Ints, "4i2"]
    awaited: Annotated[Ints, "4i2"]  # occasions, as bits
    wilds: Annotated[Ints, "4i2"]  # colours, as bits
    discounts: Annotated[Grid, f"({4 * GROUPS},5)i1"]  # by seat and then group
    rows: Annotated[Ints, f"{3 * ROW_LENGTH}i2"]
    queue: Annotated[Ints, f"{GREATEST_LIMIT}i2"]
    # The last move: its flows by colour; and its first yields, with what set each off.
    flows: Annotated[Grid, "(3,5)i2"]
    firing: Annotated[Ints, f"{TRACED_FIRINGS}i2"]
    cause: Annotated[Ints, f"{TRACED_FIRINGS}i2"]
    spilled: Annotated[Ints, f"{TRACED_FIRINGS}i1"]
    stack: Annotated[Ints, f"{2 * (MAX_GIZMOS + 1)}i2"]  # the next step of each running ability


class Rules(BaseRules):
    target: Annotated[int, "i8"]
    fire_once: Annotated[bool, "?"]
    further: Annotated[bool, "?"]  # whether any card has further abilities
    gizmos: Annotated[int, "i8"]
    inventors: Annotated[int, "i8"]
    starting_parts: Annotated[Grid, "(4,5)i8"]
    groups: Annotated[Grid, f"({GROUPS},{WORDS})i8"]
    up_to_level: Annotated[Grid, f"(4,{WORDS})i8"]
    set_off_by: Annotated[Grid, f"(5,{WORDS})i8"]
    # By colour and then amount: the gizmos that cost no more than that in that colour.
    within: Annotated[Grid, f"({5 * (MAX_NUMBER + 1)},{WORDS})i8"]
    level: Annotated[Ints, f"{MAX_CARDS}i1"]
    colour: Annotated[Ints, f"{MAX_CARDS}i1"]
    cost: Annotated[Grid, f"({MAX_CARDS},5)i1"]
    in_groups: Annotated[Ints, f"{MAX_CARDS}i2"]  # as bits
    trigger_colour: Annotated[Ints, f"{MAX_CARDS}i1"]  # or -1
    yield_count: Annotated[Ints, f"{MAX_CARDS}i1"]
    yields: Annotated[Grid, f"({MAX_CARDS},{MAX_YIELDS})i1"]
    bonus_count: Annotated[Ints, f"{MAX_CARDS}i1"]
    bonus_points: Annotated[Grid, f"({MAX_CARDS},{MAX_BONUSES})i1"]
    bonus_per: Annotated[Grid, f"({MAX_CARDS},{MAX_BONUSES})i1"]
    bonus_things: Annotated[Grid, f"({MAX_CARDS},{MAX_BONUSES})i1"]
    bonus_most: Annotated[Grid, f"({MAX_CARDS},{MAX_BONUSES})i1"]
    step_kind: Annotated[Ints, f"{2 * TRIGGER_STEPS}i1"]
    step_amount: Annotated[Ints, f"{2 * TRIGGER_STEPS}i4"]
    trigger_count: Annotated[int, "i8"]
    triggers: Annotated[Ints, f"{MAX_CARDS}i2"]  # the cards that have one, in the order of the rows
    awaits: Annotated[Ints, f"{MAX_CARDS}i2"]  # an occasion's bit, or 0
    store_change: Annotated[Ints, f"{MAX_CARDS}i2"]
    wilds: Annotated[Ints, f"{MAX_CARDS}i1"]  # as bits
    no_reserve: Annotated[Ints, f"{MAX_CARDS}i1"]
    discounts: Annotated[Grid, f"({MAX_CARDS * GROUPS},5)i1"]  # by card and then group
