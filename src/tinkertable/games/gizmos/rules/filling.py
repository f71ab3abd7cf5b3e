"""Writes the options and the cards into the struct that the kernels read."""

from collections.abc import Hashable, Mapping, Sequence
from typing import cast

import numpy as np

from tinkertable.games.gizmos.cards.cardset import CardSet
from tinkertable.games.gizmos.cards.lint import too_few_inventors
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOURS,
    LEVELS,
    MAX_NUMBER,
    Bonus,
    Card,
    Lasting,
    Step,
    count_parts,
)
from tinkertable.games.gizmos.rules import state
from tinkertable.games.gizmos.rules.state import Rules
from tinkertable.jit.bits import flip

_STEP_KINDS = {
    "gain": state.GAIN,
    "choose": state.CHOOSE,
    "free build": state.FREE_BUILD,
    "reserve": state.MAY_RESERVE,
    "lose": state.LOSE,
    "score": state.SCORE,
}
_OCCASIONS = {"reserve": state.ON_RESERVE, "invent": state.ON_INVENT}
_THINGS = {
    None: state.ITSELF,
    "parts": state.ALL_PARTS,
    "reserved cards": state.RESERVED_CARDS,
    "gizmo colours": state.GIZMO_COLOURS,
}


def fill_rules(rules: Rules, players: int, values: Mapping[str, Hashable]) -> None:
    card_set = cast(CardSet, values["cards"])
    cards = card_set.numbered
    rules.further = card_set.has_further_abilities
    rules.target = cast(int, values["target"])
    rules.fire_once = values["chain"] == "once"
    rules.inventors = sum(card.level is None for card in cards)
    rules.gizmos = len(cards) - rules.inventors
    if too_few := too_few_inventors(cards, players):
        raise too_few
    for seat in range(players):
        for colour in range(COLOURS if values["start_black"] else state.BLACK):
            rules.starting_parts[seat, colour] = seat + 1 if values["start"] == "rising" else 1
    for number, card in enumerate(cards):
        _add_card(rules, number, card)
    numbers = {card.id: number for number, card in enumerate(cards)}
    triggers = [numbers[card.id] for card in card_set.cards if card.whenever]
    rules.trigger_count, np.asarray(rules.triggers)[: len(triggers)] = len(triggers), triggers
    # Each amount so far lists the gizmos that cost just that; it must cover the cheaper too.
    within = np.asarray(rules.within).reshape(COLOURS, MAX_NUMBER + 1, state.WORDS)
    within[:] = np.bitwise_or.accumulate(within, axis=1)


def _add_card(rules: Rules, number: int, card: Card) -> None:
    _add_steps(rules, number * state.STEP_SLOTS, card.when_built)
    if trigger := card.whenever:
        _add_steps(rules, state.TRIGGER_STEPS + number * state.STEP_SLOTS, trigger.steps)
        occasion = _OCCASIONS.get(trigger.event, _group(trigger.colour, trigger.level))
        rules.awaits[number] = 1 << occasion
    for lasting in card.lasting:
        _add_lasting(rules, number, lasting)
    rules.bonus_count[number] = len(card.bonuses)
    for which, bonus in enumerate(card.bonuses):
        at = number, which
        rules.bonus_points[at], rules.bonus_per[at] = bonus.points, bonus.per
        rules.bonus_things[at], rules.bonus_most[at] = _counted_by(bonus), bonus.most
    rules.trigger_colour[number] = -1
    if card.level and card.colour:
        _add_gizmo(rules, number, card, card.level, card.colour)


def _add_gizmo(rules: Rules, number: int, card: Card, level: int, letter: str) -> None:
    rules.level[number], rules.colour[number] = level, COLOUR_LETTERS.index(letter)
    for group in (state.ALL_GIZMOS, _group(letter, None), _group(None, level)):
        flip(rules.groups[group], number)
        rules.in_groups[number] |= 1 << group
    for allowed in range(level, LEVELS + 1):
        flip(rules.up_to_level[allowed], number)
    for colour, amount in enumerate(count_parts(card.cost)):
        rules.cost[number, colour] = amount
        flip(rules.within[colour * (MAX_NUMBER + 1) + amount], number)
    if card.produces:
        rules.trigger_colour[number] = colour = COLOUR_LETTERS.index(card.produces.trigger)
        flip(rules.set_off_by[colour], number)
        rules.yield_count[number] = len(card.produces.yields)
        for at, each in enumerate(card.produces.yields):
            rules.yields[number, at] = COLOUR_LETTERS.index(each)


def _add_steps(rules: Rules, first: int, steps: Sequence[Step]) -> None:
    for at, step in enumerate(steps, first):
        packed = sum(1 << state.PART_BITS * COLOUR_LETTERS.index(letter) for letter in step.parts)
        rules.step_kind[at], rules.step_amount[at] = _STEP_KINDS[step.kind], packed or step.number


def _add_lasting(rules: Rules, number: int, lasting: Lasting) -> None:
    if lasting.kind == "discount":
        row = rules.discounts[number * state.GROUPS + _group(lasting.colour, lasting.level)]
        np.asarray(row)[:] += count_parts(lasting.parts)
    elif lasting.kind == "wild":
        rules.wilds[number] |= 1 << COLOUR_LETTERS.index(lasting.parts)
    elif lasting.kind == "no reserve":
        rules.no_reserve[number] = True
    else:
        rules.store_change[number] += lasting.number * (1 if lasting.kind == "store up" else -1)


def _group(colour: str | None, level: int | None) -> int:
    if level:
        return state.LEVEL_GIZMOS + level - 1
    return state.COLOUR_GIZMOS + COLOUR_LETTERS.index(colour) if colour else state.ALL_GIZMOS


def _counted_by(bonus: Bonus) -> int:
    if bonus.things == "gizmos":
        return _group(bonus.colour, bonus.level)
    if bonus.colour:
        return state.COLOUR_PARTS + COLOUR_LETTERS.index(bonus.colour)
    return _THINGS[bonus.things]
