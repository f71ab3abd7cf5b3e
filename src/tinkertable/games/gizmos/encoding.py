"""Gizmos for learning environments. docs/environments.md promises these numbers.

Cards are numbered here in the order of their set's file, the gizmos before the inventors.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from tinkertable.games.gizmos.cards.model import (
    COLOURS,
    GREATEST_LIMIT,
    LEVELS,
    MAX_NUMBER,
    MAX_STEPS,
    MAX_YIELDS,
    Step,
)
from tinkertable.games.gizmos.rules.legality import list_moves
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.scoring import count_gizmos, score
from tinkertable.games.gizmos.rules.state import (
    BUILD,
    BUILDING_FREE,
    COLOUR_GIZMOS,
    DEAL,
    DISCARD,
    DISCARDING,
    DONE,
    GROUPS,
    IDLE_ROUNDS,
    INVENT,
    INVENTOR,
    LEVEL_GIZMOS,
    MAX_CARDS,
    NO_CARD,
    PICK,
    PICKING,
    RESERVE,
    ROW_LENGTH,
    SEATING,
    SKIP,
    STEP_SLOTS,
    TAKE,
    TRIGGER_STEPS,
    VERB_AT,
    WAYS_TO_TAKE,
    WORDS,
    Rules,
    State,
)
from tinkertable.jit.bits import WORD, first_one, members
from tinkertable.jit.decorators import Bindings, inlined, kernel
from tinkertable.jit.memory import Bytes, wipe
from tinkertable.jit.structs import Ints, new_structs
from tinkertable.spec import encoding
from tinkertable.spec.encoding import MAX_ENTRY, BaseLayout, Encoding, Part, Scratch, seat_after
from tinkertable.spec.hooks import PLAYER
from tinkertable.spec.variant import Variant

_WITHOUT_CARDS = ((TAKE, WAYS_TO_TAKE), (INVENT, 1), (SKIP, 1), (PICK, COLOURS), (DISCARD, COLOURS))
_MAX_TAKE = 4


class Layout(BaseLayout):
    phase: Annotated[int, "i8"]
    amount: Annotated[int, "i8"]
    rounds: Annotated[int, "i8"]
    idle: Annotated[int, "i8"]
    scores: Annotated[int, "i8"]
    parts: Annotated[int, "i8"]
    inventors: Annotated[int, "i8"]
    turned: Annotated[int, "i8"]
    colours: Annotated[int, "i8"]
    levels: Annotated[int, "i8"]
    production: Annotated[int, "i8"]
    decks: Annotated[int, "i8"]
    face_up: Annotated[int, "i8"]
    hands: Annotated[int, "i8"]
    machines: Annotated[int, "i8"]
    running: Annotated[int, "i8"]
    # Only a set with further abilities has these.
    debts: Annotated[int, "i8"]
    limits: Annotated[int, "i8"]
    no_reserve: Annotated[int, "i8"]
    wilds: Annotated[int, "i8"]
    discounts: Annotated[int, "i8"]
    triggered: Annotated[int, "i8"]

    number: Annotated[Ints, f"{MAX_CARDS}u2"]  # of each of the kernels' cards
    action: Annotated[Ints, f"{DEAL << VERB_AT}u2"]  # of each move


@inlined
def mark_gizmos(layout: Layout, at: int, gizmos: int, out: Bytes) -> None:
    """Mark one word of a set."""
    while gizmos != 0:
        out[layout.number[at * WORD + first_one(gizmos)]] = 1
        gizmos &= gizmos - 1


@inlined
def write_machine(
    view: State, rules: Rules, layout: Layout, seat: int, row: int, out: Bytes
) -> None:
    machine = out[layout.machines + row * rules.gizmos :]
    production = out[layout.production + row * COLOURS * COLOURS :]
    for at in range(WORDS):
        gizmos = view.machines[seat, at]
        while gizmos != 0:
            gizmo = at * WORD + first_one(gizmos)
            gizmos &= gizmos - 1
            machine[layout.number[gizmo]] = 1
            for each in range(rules.yield_count[gizmo]):
                pair = int(rules.trigger_colour[gizmo]) * COLOURS + int(rules.yields[gizmo, each])
                production[pair] = min(int(production[pair]) + 1, MAX_ENTRY)


@kernel
def write_lasting(view: State, layout: Layout, seat: int, row: int, out: Bytes) -> None:
    out[layout.limits + row] = view.limit[seat]
    out[layout.no_reserve + row] = view.no_reserve >> seat & 1
    for colour in range(COLOURS):
        out[layout.wilds + row * COLOURS + colour] = view.wilds[seat] >> colour & 1
        for group in range(GROUPS):
            at = (row * GROUPS + group) * COLOURS + colour
            out[layout.discounts + at] = view.discounts[seat * GROUPS + group, colour]


@inlined
def write_seat(view: State, rules: Rules, layout: Layout, seat: int, row: int, out: Bytes) -> None:
    if view.phase != SEATING or seat < view.seat:
        inventor = int(layout.number[view.inventor[seat]]) - rules.gizmos
        out[layout.inventors + row * rules.inventors + inventor] = 1
        points = score(view, rules, seat)
        out[(layout.scores if points >= 0 else layout.debts) + row] = min(abs(points), MAX_ENTRY)
    if rules.further:
        write_lasting(view, layout, seat, row, out)
    out[layout.turned + row] = view.turned >> seat & 1
    for colour in range(COLOURS):
        at = row * COLOURS + colour
        out[layout.parts + at] = min(int(view.parts[seat, colour]), MAX_ENTRY)
        out[layout.colours + at] = count_gizmos(view, rules, seat, COLOUR_GIZMOS + colour)
    for level in range(LEVELS):
        at = row * LEVELS + level
        out[layout.levels + at] = count_gizmos(view, rules, seat, LEVEL_GIZMOS + level)
    write_machine(view, rules, layout, seat, row, out)
    hand = out[layout.hands + row * rules.gizmos :]
    for at in range(WORDS):
        mark_gizmos(layout, at, view.hands[seat, at], hand)


@inlined
def count_steps_to_run(view: State, rules: Rules, layout: Layout, out: Bytes) -> None:
    for depth in range(view.depth):
        step = int(view.stack[depth])
        part = layout.running if step < TRIGGER_STEPS else layout.triggered
        while rules.step_kind[step] != DONE:
            out[part + int(layout.number[step % TRIGGER_STEPS // STEP_SLOTS])] += 1
            step += 1


@kernel
def write_observation(
    view: State, rules: Rules, layout: Layout, scratch: Scratch, seat: int, out: Bytes
) -> None:
    if view.waiting == PLAYER:
        out[layout.phase + view.phase] = 1
        if view.phase == DISCARDING:
            out[layout.amount] = min(view.stored[view.seat] - int(view.limit[view.seat]), MAX_ENTRY)
        elif view.phase == PICKING or view.phase == BUILDING_FREE:
            out[layout.amount] = view.allowance
    out[layout.rounds] = min(view.rounds, MAX_ENTRY)
    out[layout.idle] = view.rounds + 1 - view.last_busy_round
    for row in range(rules.players):
        write_seat(view, rules, layout, seat_after(rules, seat, row), row, out)
    decks, face_up = out[layout.decks :], out[layout.face_up :]
    for at in range(WORDS):
        mark_gizmos(layout, at, view.decks[0, at] | view.decks[1, at] | view.decks[2, at], decks)
    for place in range(LEVELS * ROW_LENGTH):
        if view.rows[place] != NO_CARD:
            face_up[layout.number[view.rows[place]]] = 1
    count_steps_to_run(view, rules, layout, out)


@kernel
def write_mask(
    view: State, rules: Rules, layout: Layout, scratch: Scratch, out: Bytes, marks: int
) -> int:
    wipe(out)
    for at in range(list_moves(view, rules, scratch.moves)):
        out[layout.action[scratch.moves[at]]] = 1
    return 0


@inlined
def prefetch_mask(layout: Layout, out: Bytes, marks: int) -> None:
    return


class GizmosEncoding(Encoding):
    hooks: ClassVar[Bindings] = {
        encoding.write_observation: write_observation,
        encoding.write_mask: write_mask,
        encoding.prefetch_mask: prefetch_mask,
    }

    def __init__(self, variant: Variant) -> None:
        players, cards = variant.players, card_set(variant).numbered
        in_kernels = {card.id: at for at, card in enumerate(cards)}
        gizmos = [in_kernels[name] for name, card in card_set(variant).by_id.items() if card.level]
        inventors = range(len(gizmos), len(cards))  # The kernels keep these in the file's order.
        layouts = new_structs(Layout)
        parts, further = (
            _parts(players, len(gizmos), len(inventors)),
            card_set(variant).has_further_abilities,
        )
        if further:
            parts |= _further_parts(players, len(gizmos), len(cards))
        super().__init__(players, layouts, parts)
        self._numbers = {card: at for at, card in enumerate([*gizmos, *inventors])}
        self._first_inventor = len(gizmos)
        self.actions = [
            *(verb << VERB_AT | at for verb, count in _WITHOUT_CARDS for at in range(count)),
            *(verb << VERB_AT | gizmo for verb in (BUILD, RESERVE) for gizmo in gizmos),
        ]
        self.outcomes = [
            *(DEAL << VERB_AT | gizmo for gizmo in gizmos),
            *(INVENTOR << VERB_AT | inventor for inventor in inventors),
        ]
        for card, number in self._numbers.items():
            layouts[0].number[card] = number
        for action, event in enumerate(self.actions):
            layouts[0].action[event] = action
        # Someone builds at least once in every so many rounds, or the game ends.
        builds = min(len(gizmos), players * int(str(variant.values["target"])))
        turns = players * IDLE_ROUNDS * (builds + 1)
        longest_turn = 1 + max(
            _MAX_TAKE, *(_moves_from(cards[each].when_built) for each in inventors)
        )
        self.max_moves = turns * longest_turn + sum(
            _moves_from(cards[each].when_built) for each in gizmos
        )
        if (
            further
        ):  # Any turn, build or reserve may set off every trigger, and a build shrink a store.
            triggers = sum(_moves_from(card.whenever.steps) for card in cards if card.whenever)
            self.max_moves += (turns + 2 * len(gizmos)) * triggers + len(cards) * GREATEST_LIMIT
        self.max_draws = len(gizmos) + players

    def odds(self, state: State) -> dict[int, int]:
        if state.phase == SEATING:
            spare = members([state.spare_inventors])
            return {self._first_inventor + each: 1 for each in spare}
        deck = members(state.decks[state.gap // ROW_LENGTH])
        return dict.fromkeys(sorted(self._numbers[gizmo] for gizmo in deck), 1)


def _moves_from(steps: Sequence[Step]) -> int:
    """Count the most moves that an ability brings, were every part of it to be returned."""
    return sum(
        2 * step.number if step.kind == "choose" else max(len(step.parts), 1) for step in steps
    )


def _parts(players: int, gizmos: int, inventors: int) -> dict[str, Part]:
    return {
        "phase": Part((DISCARDING + 1,)),
        "amount": Part((1,), MAX_ENTRY),
        "rounds": Part((1,), MAX_ENTRY),
        "idle": Part((1,), IDLE_ROUNDS + 1),
        "scores": Part((players,), MAX_ENTRY),
        "parts": Part((players, COLOURS), MAX_ENTRY),
        "inventors": Part((players, inventors)),
        "turned": Part((players,)),
        "colours": Part((players, COLOURS), gizmos),
        "levels": Part((players, LEVELS), gizmos),
        "production": Part((players, COLOURS, COLOURS), gizmos),
        "decks": Part((gizmos,)),
        "face_up": Part((gizmos,)),
        "hands": Part((players, gizmos)),
        "machines": Part((players, gizmos)),
        "running": Part((gizmos + inventors,), MAX_STEPS),
    }


def _further_parts(players: int, gizmos: int, cards: int) -> dict[str, Part]:
    return {
        "production": Part((players, COLOURS, COLOURS), min(MAX_YIELDS * gizmos, MAX_ENTRY)),
        "debts": Part((players,), MAX_ENTRY),
        "limits": Part((players,), GREATEST_LIMIT),
        "no_reserve": Part((players,)),
        "wilds": Part((players, COLOURS)),
        "discounts": Part((players, GROUPS, COLOURS), MAX_NUMBER),
        "triggered": Part((cards,), MAX_STEPS),
    }
