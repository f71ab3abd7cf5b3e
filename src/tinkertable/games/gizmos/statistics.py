"""What the lab measures in Gizmos, and the targets of a healthy card set."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median_low
from typing import Any, ClassVar, cast

from tinkertable.games.gizmos import counters
from tinkertable.games.gizmos.ai.evaluation import BotRules
from tinkertable.games.gizmos.cards.columns import clean_rows
from tinkertable.games.gizmos.cards.export import export_bytes
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    LEVELS,
    MAX_NUMBER,
    NAME_OF,
    Card,
    count_parts,
    joined,
)
from tinkertable.games.gizmos.rules import state
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.jit.bits import flip
from tinkertable.jit.decorators import Bindings
from tinkertable.jit.structs import Structs, clone
from tinkertable.spec import tally
from tinkertable.spec.statistics import (
    Component,
    Ending,
    Measure,
    Statistics,
    Strategy,
    Target,
    Topic,
)
from tinkertable.spec.variant import Variant

TYPICAL_ROUNDS: Mapping[object, range] = {16: range(22, 41)}  # by the option `target`

_STRATEGIES = (Strategy("cheapest", "Only the cheapest cards"), Strategy("level_3", "Only level 3"))
_PLANS = (
    Strategy("production", "Production first", is_plan=True),
    Strategy("triggers", "Triggers first", is_plan=True),
    Strategy("savings", "Discounts and wilds first", is_plan=True),
)
_FEWEST_IN_A_PLAN = 6  # gizmos
_ACTIONS = (
    ("take", "Take parts", state.TAKE),
    ("build", "Build", state.BUILD),
    ("reserve", "Reserve", state.RESERVE),
    ("invent", "Use the inventor", state.INVENT),
)


class GizmosStatistics(Statistics):
    counters_struct = counters.Counters
    hooks: ClassVar[Bindings] = {
        tally.count_event: counters.count_event,
        tally.count_game: counters.count_game,
    }
    endings = (
        Ending("target", "A player built the last gizmo needed", Target(least=0.99)),
        Ending("no_cards", "No card was left"),
        Ending("stalled", "Nobody built for ten rounds"),
    )
    role_name = "inventor"

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._set = card_set(variant)
        self.rows = counters.FIRST_CARD_ROW + counters.ROWS_PER_CARD * len(self._set.numbered)
        numbers = {card.id: number for number, card in enumerate(self._set.numbered)}
        self.roles = [
            _component(card, numbers[card.id]) for card in self._set.cards if not card.level
        ]
        self.cards = [_component(card, numbers[card.id]) for card in self._set.cards if card.level]
        self.typical_rounds = TYPICAL_ROUNDS.get(variant.values["target"])
        engines = Counter(each for card in self._set.cards if card.level for each in _engines(card))
        plans = [plan for plan in _PLANS if engines[plan.key] >= _FEWEST_IN_A_PLAN]
        # A strategy that rules out every card, or none, tests nothing.
        self.strategies = [
            each for each in _STRATEGIES if 0 < len(self._excluded(each.key)) < len(self.cards)
        ] + (plans if len(plans) > 1 else [])

    def topics(self) -> Sequence[Topic]:
        return (_actions(), _machines(), _production(), _chains())

    def rules_with(self, strategy: str, seat: int) -> Structs[BotRules]:
        rules = cast(Structs[BotRules], clone(self._variant.rules))
        for number, card in enumerate(self._set.numbered[: len(self.cards)]):
            if strategy in _engines(card):
                flip(rules[0].favoured[seat], number)
        for number in self._excluded(strategy):
            flip(rules[0].shunned[seat], number)
        return rules

    def _excluded(self, strategy: str) -> list[int]:
        gizmos = self._set.numbered[: len(self.cards)]
        if strategy == "level_3":
            return [number for number, card in enumerate(gizmos) if card.level != LEVELS]
        if strategy != "cheapest":
            return []
        cheap = sorted(len(card.cost) for card in gizmos)[len(gizmos) // 3]
        return [number for number, card in enumerate(gizmos) if len(card.cost) > cheap]

    def repriced(self, steps: Mapping[str, int]) -> dict[str, Any]:
        rows = clean_rows(self._set.cards)
        for row, card in zip(rows, self._set.cards, strict=True):
            if steps.get(card.id):
                cost = _repriced(card, steps[card.id])
                row.update(zip(COLOUR_NAMES, (str(count or "") for count in cost), strict=True))
        return self._variant.written_options() | {"cards": rows}

    def overpricing(self, card: str) -> int:
        own = self._set.by_id[card]
        usual = median_low(len(each.cost) for each in self._set.cards if each.level == own.level)
        return len(own.cost) - usual

    def card_file(self, path: Path) -> bytes:
        return export_bytes(path, clean_rows(self._set.cards))


def _engines(card: Card) -> set[str]:
    saves = any(each.kind in ("discount", "wild") for each in card.lasting)
    has = {"production": card.produces, "triggers": card.whenever, "savings": saves}
    return {plan for plan, power in has.items() if power}


def _repriced(card: Card, steps: int) -> list[int]:
    """Add parts to a cost, or take them off, so that it keeps its main colour for longest."""
    cost = count_parts(card.cost)
    for _ in range(steps):
        # Black cannot be taken, so more of it would be a far larger step than one part.
        open_colours = [each for each in range(state.BLACK) if cost[each] < MAX_NUMBER]
        used = [each for each in open_colours if cost[each]] or open_colours
        if used:
            cost[min(used, key=lambda each: (cost[each], COLOUR_LETTERS[each] != card.colour))] += 1
    for _ in range(min(-steps, sum(cost))):
        cost[max(range(len(cost)), key=lambda each: cost[each] * (1 + (each == state.BLACK)))] -= 1
    return cost


def _component(card: Card, number: int) -> Component:
    counts = zip(count_parts(card.cost), COLOUR_LETTERS, strict=True)
    cost = " ".join(f"{count}{letter}" for count, letter in counts if count)
    words = (
        NAME_OF.get(card.colour or "", ""),
        joined(card.when_built),
        f"produces {card.produces}" if card.produces else "",
        f"whenever {card.whenever}" if card.whenever else "",
        joined(card.lasting),
        f"bonus {joined(card.bonuses)}" if card.bonus else "",
    )
    return Component(
        id=card.id,
        name=card.name,
        group=f"Level {card.level}" if card.level else "",
        cost=(cost or "free") if card.level else "",
        text="; ".join(filter(None, words)),
        row=counters.FIRST_CARD_ROW + counters.ROWS_PER_CARD * number,
    )


def _actions() -> Topic:
    return Topic(
        "actions",
        "Actions",
        "The share of turns spent on each action. One that nobody takes is a rule to learn for "
        "nothing.",
        [
            Measure(key, label, counters.ACTION_ROWS + verb, target=Target(least=0.05))
            for key, label, verb in _ACTIONS
        ],
    )


def _machines() -> Topic:
    levels = [
        Measure(f"level_{level + 1}", f"Level {level + 1}", counters.LEVEL_ROWS + level)
        for level in range(LEVELS)
    ]
    return Topic(
        "machines",
        "Machines",
        "Shares of all the gizmos that were built.",
        [
            *levels,
            Measure("free", "Built for free", counters.FREE_BUILDS),
            Measure("size", "Gizmos in a finished machine", counters.MACHINE, "number"),
        ],
    )


def _production() -> Topic:
    set_off = "Games in which one gizmo sets off another"
    return Topic(
        "production",
        "Production",
        "Parts are counted for one player in one game.",
        [
            Measure("set_off", set_off, counters.SET_OFF, target=Target(least=0.5)),
            Measure("made", "Parts produced and kept", counters.MADE, "number"),
            Measure("lost", "Parts lost to a full store", counters.LOST, "number"),
            Measure("returned", "Parts returned at a turn's end", counters.RETURNED, "number"),
        ],
    )


def _chains() -> Topic:
    firsts = counters.SHORTEST_CHAINS
    bands = []
    for band, (first, after) in enumerate(zip(firsts, (*firsts[1:], 0), strict=True)):
        span = f"{first} to {after - 1}" if after > first + 1 else str(first)
        label = f"{span if after else f'{first} or more'} firing{'s' * (first > 1)}"
        bands.append(Measure(f"from_{first}", label, counters.CHAIN_ROWS + band))
    return Topic(
        "chains",
        "Chain lengths",
        "Of the moves that fire any gizmo, the share that fire so many times.",
        [*bands, Measure("mean", "Firings in such a move", counters.FIRINGS, "number")],
    )
