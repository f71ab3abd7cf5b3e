"""Which variants each network is trained on, and for how long."""

import functools
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from tinkertable.core.registry import find_variant
from tinkertable.games.gizmos.cards.cardset import find_set
from tinkertable.spec.variant import Variant
from training.card_sets import Row, random_set
from training.further_sets import random_further_set, with_further_abilities
from training.model import Widths
from training.priced_sets import random_inventors, random_priced_set

MASTER_WIDTHS = Widths(48, 48, 96, 48, 32)


@dataclass(frozen=True)
class Config:
    sample_variant: Callable[[random.Random], Variant]
    rounds: int
    td_lambda: float  # the lambda of TD(lambda)
    parent: str | None = None  # the config whose finished network this one starts from
    variants: int = 48  # in a round
    samples: int = 2500  # of each variant
    first_rate: float = 2e-3  # of learning
    widths: Widths = field(default_factory=Widths)  # With a policy, the network is `master`'s.
    lesson_odds: int = 0  # as in self-play
    straying: float = 0.0

    @property
    def is_master(self) -> bool:
        return self.widths.choice > 0

    def for_master(self, rounds: int, lesson_odds: int, **changes: Any) -> "Config":
        """Such a network starts from the one that the levels have in the package."""
        changes |= {"rounds": rounds, "lesson_odds": lesson_odds, "parent": None}
        return replace(self, first_rate=1.2e-3, widths=MASTER_WIDTHS, straying=0.4, **changes)


def _ingenious(
    rng: random.Random, players: int | None = None, winners: tuple[int, ...] = (84, 8, 8)
) -> Variant:
    players = players or rng.choices((2, 3, 4), (78, 8, 14))[0]
    options = {
        "rules": rng.choice(("basic", "published")),
        "winner": rng.choices(("lowest", "total", "highest"), winners)[0],
        "must_score": rng.random() < 0.1,
        "two_tiles": rng.random() < 0.1,
        "teams": players == 4 and rng.random() < 0.3,
    }
    return find_variant("ingenious", players, options)


def _gizmos(rng: random.Random, releases: str = "") -> Variant:
    cards = rng.choices(("standard-1", "cascade-1", "invented"), (58, 12, 30))[0]
    once = rng.random() < {"standard-1": 0.12, "cascade-1": 0.7, "invented": 0.25}[cards]
    built_in = cards.replace("1", rng.choice(releases)) if releases else cards
    return _gizmos_with(rng, random_set(rng) if cards == "invented" else built_in, once)


def _further(rng: random.Random) -> Variant:
    makers = (random_priced_set, random_further_set, _edited_set, _clockwork_set)
    return _gizmos_with(rng, rng.choices(makers, (35, 25, 20, 20))[0](rng), rng.random() < 0.3)


def _clockwork_set(rng: random.Random) -> list[Row]:
    """Make up the inventors, so that the real ones can be tuned with the finished network."""
    rows = map(dict, find_set("clockwork-1").rows)
    return [row for row in rows if row["level"] != "inventor"] + random_inventors(rng)


def _edited_set(rng: random.Random) -> list[Row]:
    """Make a designer's first try: a built-in set, with further abilities on some of its cards."""
    return with_further_abilities(rng, random_set(rng, changed=0.02), rng.uniform(0.03, 0.5))


def _gizmos_with(rng: random.Random, cards: object, once: bool) -> Variant:
    options = {
        "cards": cards,
        "target": 16 if rng.random() < 0.82 else rng.randint(3, 26),
        "start": rng.choices(("even", "rising"), (60, 40))[0],
        "start_black": rng.random() < 0.88,
        "chain": "once" if once else "endless",
    }
    return find_variant("gizmos", rng.choices((2, 3, 4), (80, 8, 12))[0], options)


LEVELS = {
    "ingenious": Config(_ingenious, 110, 0.6),
    "gizmos": Config(_gizmos, 220, 0.8),
    "further": Config(_further, 340, 0.8, variants=96, samples=1200),
    "winners": Config(functools.partial(_ingenious, winners=(0, 65, 35)), 22, 0.6, "ingenious"),
    "solo": Config(functools.partial(_ingenious, players=1), 24, 0.7),
}
MASTER = {
    "ingenious-master": LEVELS["ingenious"].for_master(
        170, 4, sample_variant=functools.partial(_ingenious, winners=(1, 0, 0))
    ),
    "gizmos-master": LEVELS["gizmos"].for_master(
        240, 8, sample_variant=functools.partial(_gizmos, releases="12")
    ),
    "further-master": LEVELS["further"].for_master(66, 4),
    "winners-master": LEVELS["winners"].for_master(60, 4),
    "solo-master": LEVELS["solo"].for_master(10, 4),
}
CONFIGS = MASTER | LEVELS
