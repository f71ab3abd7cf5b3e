"""Which variants each network practises, and for how long."""

import functools
import random
from collections.abc import Callable
from dataclasses import dataclass

from tinkertable.core.registry import find_variant
from tinkertable.spec.variant import Variant
from training.card_sets import invented_set


@dataclass(frozen=True)
class Course:
    draw_variant: Callable[[random.Random], Variant]
    rounds: int
    trust: float  # the lambda of TD(lambda)
    parent: str | None = None  # the course whose finished network this one starts from


def _ingenious(
    chance: random.Random, players: int | None = None, winners: tuple[int, ...] = (84, 8, 8)
) -> Variant:
    players = players or chance.choices((2, 3, 4), (78, 8, 14))[0]
    options = {
        "rules": chance.choice(("basic", "published")),
        "winner": chance.choices(("lowest", "total", "highest"), winners)[0],
        "must_score": chance.random() < 0.1,
        "two_tiles": chance.random() < 0.1,
        "teams": players == 4 and chance.random() < 0.3,
    }
    return find_variant("ingenious", players, options)


def _gizmos(chance: random.Random) -> Variant:
    cards = chance.choices(("standard", "cascade", "invented"), (58, 12, 30))[0]
    once = chance.random() < {"standard": 0.12, "cascade": 0.7, "invented": 0.25}[cards]
    options = {
        "cards": invented_set(chance) if cards == "invented" else cards,
        "target": 16 if chance.random() < 0.82 else chance.randint(3, 26),
        "start": chance.choices(("even", "rising"), (60, 40))[0],
        "start_black": chance.random() < 0.88,
        "chain": "once" if once else "endless",
    }
    return find_variant("gizmos", chance.choices((2, 3, 4), (80, 8, 12))[0], options)


COURSES = {
    "ingenious": Course(_ingenious, 110, 0.6),
    "gizmos": Course(_gizmos, 220, 0.8),
    "winners": Course(functools.partial(_ingenious, winners=(0, 65, 35)), 22, 0.6, "ingenious"),
    "solo": Course(functools.partial(_ingenious, players=1), 24, 0.7),
}
