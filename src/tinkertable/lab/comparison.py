"""Two configs side by side, and a verdict on which is the better balanced."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tinkertable.lab.estimates import Interval, difference, distance, distance_interval
from tinkertable.lab.figures import Figure, format_estimate
from tinkertable.lab.findings import Finding
from tinkertable.lab.report import FALSE_ALARM_RATE, USAGE_TARGET, Report, make_report
from tinkertable.lab.study import GAME_COUNTS, Config, Cores, Study, check_sizes
from tinkertable.runs.threads import Progress
from tinkertable.spec.statistics import Component, Target

Conclusion = Literal["a", "b", "mixed", "too close"]

CARDS = "cards"  # the option that holds a game's card set, if it has one

_NO_LIFT = Target(0, 0)
_BATCH_SECONDS = 8.0  # for a batch on both sides, after which the clock is read again


@dataclass(frozen=True)
class Change:
    """A card or role that differs, or that only one side has."""

    a: Component | None
    b: Component | None

    @property
    def component(self) -> Component:
        component = self.b or self.a
        assert component
        return component


@dataclass(frozen=True)
class Pair:
    """One figure on both sides. Only a figure with an `ideal` bears on the verdict."""

    topic: str
    label: str
    a: Figure
    b: Figure
    ideal: Target | None
    differs: bool = False
    better: Literal["a", "b"] | None = None

    def gap(self, alpha: float) -> Interval:
        a, b = self.a.estimate, self.b.estimate
        return difference(a.value, a.interval(alpha), b.value, b.interval(alpha))

    def format_gap(self, alpha: float = FALSE_ALARM_RATE) -> tuple[str, str]:
        unit: Literal["swing", "lift"] = "swing" if self.a.unit in ("share", "swing") else "lift"
        return format_estimate(self.b.value - self.a.value, self.gap(alpha), unit)


@dataclass(frozen=True)
class Comparison:
    names: tuple[str, str]
    reports: tuple[Report, Report]
    changes: Sequence[Change]
    pairs: Sequence[Pair]

    @property
    def verdict(self) -> Conclusion:
        a, b = (any(pair.better == side for pair in self.pairs) for side in "ab")
        return "mixed" if a and b else "a" if a else "b" if b else "too close"

    def format_verdict(self) -> str:
        return {
            "a": f"A ({self.names[0]}) is better balanced",
            "b": f"B ({self.names[1]}) is better balanced",
            "mixed": "Each is better balanced in some way",
            "too close": "Too close to call",
        }[self.verdict]


def play_both(
    configs: Sequence[Config], games: int, deadline: float | None, cores: Cores, progress: Progress
) -> list[Study]:
    """Play the same games on both sides, until there are enough or `time.monotonic` is up.

    Only the clock says when to stop, and never the results, so the intervals stay true.
    """
    check_sizes(games, cores)
    tallies = [config.self_play(range(0), cores) for config in configs]
    at_once = cores if isinstance(cores, int) else cores.max_in_flight
    done, batch = 0, GAME_COUNTS[0]
    while batch > 0:
        started, numbers = time.monotonic(), range(done, done + batch)
        tallies = [
            tally + config.self_play(numbers, cores)
            for tally, config in zip(tallies, configs, strict=True)
        ]
        progress(done := numbers.stop)
        now = time.monotonic()
        seconds = min(_BATCH_SECONDS, deadline - now) if deadline else _BATCH_SECONDS
        fitting = int(batch * seconds / max(now - started, 1e-3))
        batch = min(games - done, 4 * batch, fitting if deadline else max(fitting, at_once))
    return [Study(config, tally) for config, tally in zip(configs, tallies, strict=True)]


def compare(names: tuple[str, str], studies: Sequence[Study]) -> Comparison:
    a, b = map(make_report, studies)
    changes = _changes(a, b)
    pairs = [*_game_pairs(a, b), *_shared_pairs(a, b, changes), *_unmatched_pairs(a, b)]
    tests = max(sum(pair.ideal is not None for pair in pairs), 1)
    judged = [
        _judge(pair, FALSE_ALARM_RATE / tests, FALSE_ALARM_RATE / len(pairs)) for pair in pairs
    ]
    if _differ_in_cards_alone(a, b):
        judged = _discount_seat_gains(judged)
    return Comparison(names, (a, b), changes, judged)


def _differ_in_cards_alone(a: Report, b: Report) -> bool:
    old, new = (each.config.variant.values for each in (a, b))
    return all(old[name] == new[name] for name in old if name != CARDS)


def _discount_seat_gains(pairs: Sequence[Pair]) -> list[Pair]:
    """A broken card or role drowns a seat's advantage in luck, which is no gain in fairness."""
    sounder = {pair.better for pair in pairs if pair.better and pair.topic in ("roles", "cards")}
    return [
        replace(pair, better=None) if pair.topic == "seats" and sounder - {pair.better} else pair
        for pair in pairs
    ]


def _changes(a: Report, b: Report) -> list[Change]:
    old, new = (
        {each.key: each for each in (*side.statistics.roles, *side.statistics.cards)}
        for side in (a, b)
    )
    changes = (Change(old.get(key), new.get(key)) for key in old | new)
    return [change for change in changes if describe(change.a) != describe(change.b)]


def describe(component: Component | None) -> str:
    """Write all of a card that bears on play."""
    if component is None:
        return "absent"
    return " · ".join(filter(None, (component.group, component.cost, component.text)))


def _game_pairs(a: Report, b: Report) -> Iterator[Pair]:
    for topic, section in a.sections.items():
        others = b.sections[topic].figures if topic in b.sections else {}
        for key, figure in section.figures.items():
            other = others.get(key)
            # Quantiles have intervals at one level only, and their mean is there to compare.
            if other and other.label == figure.label and not figure.estimate.fixed:
                if topic == "seats":
                    yield Pair(topic, f"{figure.label}, wins", figure, other, _fair(a))
                else:
                    yield Pair(topic, figure.label, figure, other, figure.target)


def _fair(report: Report) -> Target:
    return Target(report.fair_share, report.fair_share)


def _shared_pairs(a: Report, b: Report, changes: Sequence[Change]) -> Iterator[Pair]:
    """Pair the figures of every role that both sides have, and of the cards that changed."""
    changed = {change.component.key for change in changes}
    cards = [card for card in a.cards if card.key in changed]
    kinds = (
        ("roles", a.roles, b.roles, {"wins": _fair(a)}),
        ("cards", cards, b.cards, {"lift": _NO_LIFT, "paid": USAGE_TARGET}),
    )
    for topic, olds, news, ideals in kinds:
        for old, new in ((old, new) for old in olds for new in news if old.key == new.key):
            for key, ideal in ideals.items():
                if key in old.figures and key in new.figures:
                    label = f"{new.name}, {new.figures[key].label.lower()}"
                    yield Pair(topic, label, old.figures[key], new.figures[key], ideal)


def _unmatched_pairs(a: Report, b: Report) -> Iterator[Pair]:
    """Set what only one side has against a flawless card or role: its absence harms nobody."""
    for own, other in ((a, b), (b, a)):
        shared = {entry.key for entry in (*other.roles, *other.cards)}
        kinds = (("roles", own.roles, "wins", _fair(own)), ("cards", own.cards, "lift", _NO_LIFT))
        for topic, entries, key, ideal in kinds:
            for entry in entries:
                if entry.key not in shared and (figure := entry.figures.get(key)):
                    value = ideal.least or 0.0
                    estimate = replace(figure.estimate, value=value, fixed=(value, value))
                    both = (figure, replace(figure, estimate=estimate))[:: 1 if own is a else -1]
                    label = f"{entry.name} (only in {'A' if own is a else 'B'})"
                    yield Pair(topic, f"{label}, {figure.label.lower()}", both[0], both[1], ideal)


def _judge(pair: Pair, better_alpha: float, differs_alpha: float) -> Pair:
    low, high = pair.gap(differs_alpha)
    pair = replace(pair, differs=not low <= 0 <= high)
    if pair.ideal is None:
        return pair
    a, b = (distance(figure.value, pair.ideal) for figure in (pair.a, pair.b))
    a_interval, b_interval = (
        distance_interval(figure.estimate.interval(better_alpha), pair.ideal)
        for figure in (pair.a, pair.b)
    )
    low, high = difference(a, a_interval, b, b_interval)
    return replace(pair, better="a" if low > 0 else "b" if high < 0 else None)


def comparison_findings(comparison: Comparison) -> list[Finding]:
    games = comparison.reports[0].games
    reasons = [
        Finding(
            "sound" if pair.better == "b" else "problem",
            pair.topic,
            f"{pair.label}: B is {'better' if pair.better == 'b' else 'worse'}",
            f"A has {pair.a}, and B has {pair.b}.",
        )
        for pair in comparison.pairs
        if pair.better
    ]
    if not reasons:
        detail = f"In {games:,} games each, neither is surely nearer to fair on any count."
        reasons.append(Finding("unsure", "seats", "No difference in balance shows", detail))
    others = [pair for pair in comparison.pairs if pair.differs and not pair.better]
    if others:
        moves = ("{} {} ({})".format(pair.label, *pair.format_gap()) for pair in others[:5])
        detail = f"From A to B: {'; '.join(moves)}."
        reasons.append(Finding("fact", others[0].topic, "They play differently", detail))
    return reasons
