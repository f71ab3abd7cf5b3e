"""The structs that the kernels work on, and how events are numbered.

Cards are numbered for the kernels: gizmos first, in the order in which they fire, and then
inventors. A set of gizmos is a row of words of bits.
"""

from typing import Annotated

from tinkertable.games.gizmos.cards.model import (
    MAX_GIZMOS,
    MAX_INVENTORS,
    MAX_NUMBER,
    MAX_STEPS,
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
TRACED_FIRINGS = 48

# An event is its verb, shifted, plus a card, a colour or one of the five ways to take parts.
TAKE, INVENT, BUILD, RESERVE, SKIP, PICK, DISCARD, DEAL, INVENTOR = range(9)
VERB_AT = 9
OBJECT_MASK = (1 << VERB_AT) - 1
WAYS_TO_TAKE = 5  # two red, blue, green or yellow; or one of each

# Phases. In the last three, chance moves.
ACTING, PICKING, BUILDING_FREE, RESERVING, DISCARDING, REPLACING, SEATING, DEALING = range(8)

# Steps of an ability. Parts are packed four bits to a colour.
DONE, GAIN, CHOOSE, FREE_BUILD, MAY_RESERVE = range(5)
PART_BITS = 4

# What a bonus counts: all gizmos, those of each colour or level, parts of each colour or all.
ALL_GIZMOS, COLOUR_GIZMOS, LEVEL_GIZMOS, COLOUR_PARTS, ALL_PARTS, ITSELF = 0, 1, 6, 9, 14, 15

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
    fired: Annotated[int, "i8"]  # firings since the last move began
    kept: Annotated[int, "i8"]  # how many of them, the first, yielded a part that was not lost
    inventor: Annotated[Ints, "4i8"]
    stored: Annotated[Ints, "4i8"]  # parts of all colours
    triggers: Annotated[Ints, "4i8"]  # the colours that set off any of a seat's gizmos, as bits
    face_up: Annotated[Ints, f"{WORDS}i8"]
    decks: Annotated[Grid, f"(3,{WORDS})i8"]
    hands: Annotated[Grid, f"(4,{WORDS})i8"]
    machines: Annotated[Grid, f"(4,{WORDS})i8"]
    parts: Annotated[Grid, "(4,5)i4"]
    rows: Annotated[Ints, f"{3 * ROW_LENGTH}i2"]
    # The first firings: each gizmo, and the one whose part set it off. They are also the queue.
    firing: Annotated[Ints, f"{TRACED_FIRINGS}i2"]
    cause: Annotated[Ints, f"{TRACED_FIRINGS}i2"]
    stack: Annotated[Ints, f"{MAX_GIZMOS + 1}i2"]  # the next step of each running ability


class Rules(BaseRules):
    target: Annotated[int, "i8"]
    fire_once: Annotated[bool, "?"]
    gizmos: Annotated[int, "i8"]
    inventors: Annotated[int, "i8"]
    starting_parts: Annotated[Grid, "(4,5)i8"]
    groups: Annotated[Grid, f"({COLOUR_PARTS},{WORDS})i8"]  # the gizmos that a bonus can count
    up_to_level: Annotated[Grid, f"(4,{WORDS})i8"]
    set_off_by: Annotated[Grid, f"(5,{WORDS})i8"]
    # By colour and then amount: the gizmos that cost no more than that in that colour.
    within: Annotated[Grid, f"({5 * (MAX_NUMBER + 1)},{WORDS})i8"]
    level: Annotated[Ints, f"{MAX_CARDS}i1"]
    colour: Annotated[Ints, f"{MAX_CARDS}i1"]
    cost: Annotated[Grid, f"({MAX_CARDS},5)i1"]
    trigger: Annotated[Ints, f"{MAX_CARDS}i1"]  # or -1
    yields: Annotated[Ints, f"{MAX_CARDS}i1"]
    bonus_points: Annotated[Ints, f"{MAX_CARDS}i1"]
    bonus_per: Annotated[Ints, f"{MAX_CARDS}i1"]
    bonus_counts: Annotated[Ints, f"{MAX_CARDS}i1"]
    step_kind: Annotated[Ints, f"{MAX_CARDS * STEP_SLOTS}i1"]
    step_amount: Annotated[Ints, f"{MAX_CARDS * STEP_SLOTS}i4"]
