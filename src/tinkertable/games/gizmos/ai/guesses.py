"""First guesses, in points, at what a card's powers bring, whoever builds it."""

from collections.abc import Sequence

from tinkertable.games.gizmos.cards.model import Card, Step

PROMISE = 3.0  # points for each unit of `steps_worth`

_STEPS = {"gain": 0.2, "choose": 0.25, "free build": 0.3, "reserve": 0.2, "lose": -0.15}
_BUILDS = {None: 14.0, 1: 6.0, 2: 5.0, 3: 3.0}  # in a whole game, by level
_BUILDS_OF_A_COLOUR = 3.5
_OTHER_EVENTS = {"reserve": 4.0, "invent": 6.0}
_PART = 0.35  # that a trigger brings or a discount saves
_COLOUR_IN_A_COST = 0.5  # how often
_LASTING = {"wild": 3.0, "no reserve": -1.5, "store up": 0.08, "store down": -0.12}
_FURTHER_YIELD = 2.5


def steps_worth(steps: Sequence[Step]) -> float:
    return sum(
        _STEPS.get(step.kind, 1 / PROMISE) * (len(step.parts) or step.number or 1) for step in steps
    )


def engine_worth(card: Card) -> float:
    """Guess what a trigger, lasting abilities and further yields bring over a whole game."""
    worth = _FURTHER_YIELD * (len(card.produces.yields) - 1) if card.produces else 0.0
    if trigger := card.whenever:
        points = sum(step.number for step in trigger.steps if step.kind == "score")
        parts = steps_worth([step for step in trigger.steps if step.kind != "score"])
        times = _OTHER_EVENTS.get(trigger.event, _builds(trigger.colour, trigger.level))
        worth += times * (points + _PART * parts / _STEPS["gain"])
    for each in card.lasting:
        if each.kind == "discount":
            worth += _builds(each.colour, each.level) * len(each.parts) * _COLOUR_IN_A_COST * _PART
        else:
            worth += _LASTING[each.kind] * min(each.number or 1, 15)
    return worth


def _builds(colour: str | None, level: int | None) -> float:
    return _BUILDS_OF_A_COLOUR if colour else _BUILDS[level]
