"""The options, and the rules struct that they make."""

import os
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.games.gizmos.cards.cardset import NEWEST, CardSet, find_set
from tinkertable.games.gizmos.cards.files import is_built_in, load_cards, open_named, parse_file
from tinkertable.games.gizmos.cards.lint import lint_cards
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOURS,
    LEVELS,
    MAX_NUMBER,
    Bonus,
    Card,
    Step,
    count_parts,
)
from tinkertable.games.gizmos.rules import state
from tinkertable.games.gizmos.rules.state import Rules
from tinkertable.jit.bits import flip
from tinkertable.spec.options import Choice, Number, Option, Switch
from tinkertable.spec.variant import Variant

_STEP_KINDS = {
    "gain": state.GAIN,
    "choose": state.CHOOSE,
    "free build": state.FREE_BUILD,
    "reserve": state.MAY_RESERVE,
}


@dataclass(frozen=True)
class Cards(Option):
    @property
    def values(self) -> Sequence[object]:
        return tuple(NEWEST)

    def read(self, value: object) -> Hashable:
        # Only a path object opens a file. JSON has none, so no record or request can.
        return find_set(load_cards(value) if isinstance(value, os.PathLike) else value)

    def from_text(self, text: str) -> object:
        return text if is_built_in(text) else open_named(text).rows

    def from_file(self, data: bytes) -> tuple[object, Sequence[TinkertableError]]:
        found = parse_file(data)
        return found.rows, [*found.notes, *lint_cards(found.cards)]

    def write(self, value: Hashable) -> object:
        cards = cast(CardSet, value)
        return cards.name or [dict(row) for row in cards.rows]


OPTIONS = (
    Cards("cards", "The card set."),
    Number("target", "How many gizmos end the game.", 16, range(1, 41)),
    Choice("start", "Whether later seats start with more parts.", ("rising", "even")),
    Switch("start_black", "Whether the starting parts include black ones.", default=True),
    Choice("chain", "Whether a gizmo can fire again in the same chain.", ("endless", "once")),
)


def card_set(variant: Variant) -> CardSet:
    return cast(CardSet, variant.values["cards"])


def fill_rules(
    rules: Rules, players: int, values: Mapping[str, Hashable], cards: Sequence[Card]
) -> None:
    rules.target = cast(int, values["target"])
    rules.fire_once = values["chain"] == "once"
    rules.inventors = sum(card.level is None for card in cards)
    rules.gizmos = len(cards) - rules.inventors
    if rules.inventors < players:
        raise CardSetError(
            "too_few_inventors",
            "{players} players need as many inventors, and the card set has {inventors}.",
            players=players,
            inventors=int(rules.inventors),
        )
    for seat in range(players):
        for colour in range(COLOURS if values["start_black"] else state.BLACK):
            rules.starting_parts[seat, colour] = seat + 1 if values["start"] == "rising" else 1
    for number, card in enumerate(cards):
        _add_card(rules, number, card)
    # Each amount so far lists the gizmos that cost just that; it must cover the cheaper too.
    within = np.asarray(rules.within).reshape(COLOURS, MAX_NUMBER + 1, state.WORDS)
    within[:] = np.bitwise_or.accumulate(within, axis=1)


def _add_card(rules: Rules, number: int, card: Card) -> None:
    for at, step in enumerate(card.when_built, number * state.STEP_SLOTS):
        rules.step_kind[at] = _STEP_KINDS[step.kind]
        rules.step_amount[at] = _amount(step)
    bonus = card.bonus or Bonus(0)
    rules.bonus_points[number], rules.bonus_per[number] = bonus.points, bonus.per
    rules.bonus_counts[number] = _counted_by(bonus)
    rules.trigger[number] = -1
    if card.level is None or card.colour is None:
        return
    rules.level[number], rules.colour[number] = card.level, COLOUR_LETTERS.index(card.colour)
    flip(rules.groups[state.ALL_GIZMOS], number)
    flip(rules.groups[state.COLOUR_GIZMOS + COLOUR_LETTERS.index(card.colour)], number)
    flip(rules.groups[state.LEVEL_GIZMOS + card.level - 1], number)
    for level in range(card.level, LEVELS + 1):
        flip(rules.up_to_level[level], number)
    for colour, amount in enumerate(count_parts(card.cost)):
        rules.cost[number, colour] = amount
        flip(rules.within[colour * (MAX_NUMBER + 1) + amount], number)
    if card.produces:
        rules.trigger[number] = trigger = COLOUR_LETTERS.index(card.produces.trigger)
        rules.yields[number] = COLOUR_LETTERS.index(card.produces.yields)
        flip(rules.set_off_by[trigger], number)


def _amount(step: Step) -> int:
    packed = sum(1 << state.PART_BITS * COLOUR_LETTERS.index(letter) for letter in step.parts)
    return packed or step.number


def _counted_by(bonus: Bonus) -> int:
    if bonus.things is None:
        return state.ITSELF
    if bonus.level:
        return state.LEVEL_GIZMOS + bonus.level - 1
    if bonus.colour:
        first = state.COLOUR_GIZMOS if bonus.things == "gizmos" else state.COLOUR_PARTS
        return first + COLOUR_LETTERS.index(bonus.colour)
    return state.ALL_GIZMOS if bonus.things == "gizmos" else state.ALL_PARTS
