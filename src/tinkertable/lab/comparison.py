"""Two settings side by side, and a verdict on which is the better balanced."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tinkertable.lab.estimates import Span, difference, distance, distance_span
from tinkertable.lab.figures import Figure, in_words
from tinkertable.lab.findings import Finding
from tinkertable.lab.report import FALSE_ALARMS, IN_USE, Entry, Report, make_report
from tinkertable.lab.study import GAMES, Cores, Setting, Study, check_sizes
from tinkertable.runs.threads import Progress
from tinkertable.spec.statistics import Aim, Piece

Verdict = Literal["a", "b", "mixed", "too close"]

CARDS = "cards"  # the option that holds a game's card set, if it has one

_MAX_STRETCH = 4.0  # seconds, for which each side plays before the clock is read again


@dataclass(frozen=True)
class Change:
    """A card or role that differs, or that only one side has."""

    a: Piece | None
    b: Piece | None

    @property
    def piece(self) -> Piece:
        piece = self.b or self.a
        assert piece
        return piece


@dataclass(frozen=True)
class Pair:
    """One figure on both sides. Only a figure with an `ideal` bears on the verdict."""

    topic: str
    label: str
    a: Figure
    b: Figure
    ideal: Aim | None
    differs: bool = False
    better: Literal["a", "b"] | None = None

    def gap(self, doubt: float) -> Span:
        a, b = self.a.estimate, self.b.estimate
        return difference(a.value, a.interval(doubt), b.value, b.interval(doubt))

    def gap_in_words(self, doubt: float = FALSE_ALARMS) -> tuple[str, str]:
        unit: Literal["swing", "lift"] = "swing" if self.a.unit in ("share", "swing") else "lift"
        return in_words(self.b.value - self.a.value, self.gap(doubt), unit)


@dataclass(frozen=True)
class Comparison:
    names: tuple[str, str]
    reports: tuple[Report, Report]
    changes: Sequence[Change]
    pairs: Sequence[Pair]

    @property
    def verdict(self) -> Verdict:
        a, b = (any(pair.better == side for pair in self.pairs) for side in "ab")
        return "mixed" if a and b else "a" if a else "b" if b else "too close"

    def verdict_in_words(self) -> str:
        return {
            "a": f"A ({self.names[0]}) is better balanced",
            "b": f"B ({self.names[1]}) is better balanced",
            "mixed": "Each is better balanced in some way",
            "too close": "Too close to call",
        }[self.verdict]


def play_both(
    settings: Sequence[Setting],
    games: int,
    deadline: float | None,
    cores: Cores,
    progress: Progress,
) -> list[Study]:
    """Play the same games on both sides, until there are enough or `time.monotonic` is up.

    Only the clock says when to stop, and never the results, so the intervals stay true.
    """
    check_sizes(games, cores)
    tallies = [setting.self_play(range(0), cores) for setting in settings]
    at_once = cores if isinstance(cores, int) else cores.width
    done, stretch = 0, GAMES[0]
    while stretch > 0:
        started, numbers = time.monotonic(), range(done, done + stretch)
        tallies = [
            tally + setting.self_play(numbers, cores)
            for tally, setting in zip(tallies, settings, strict=True)
        ]
        progress(done := numbers.stop)
        now = time.monotonic()
        seconds = min(2 * _MAX_STRETCH, deadline - now) if deadline else 2 * _MAX_STRETCH
        fitting = int(stretch * seconds / max(now - started, 1e-3))
        stretch = min(games - done, 4 * stretch, fitting if deadline else max(fitting, at_once))
    return [Study(setting, tally) for setting, tally in zip(settings, tallies, strict=True)]


def compare(names: tuple[str, str], studies: Sequence[Study]) -> Comparison:
    a, b = map(make_report, studies)
    changes = _changes(a, b)
    pairs = [*_game_pairs(a, b), *_role_pairs(a, b), *_card_pairs(a, b, changes)]
    tests = max(sum(pair.ideal is not None for pair in pairs), 1)
    judged = [_judged(pair, FALSE_ALARMS / tests, FALSE_ALARMS / len(pairs)) for pair in pairs]
    if _differ_in_cards_alone(a, b):
        judged = _without_credit_for_luck(judged)
    return Comparison(names, (a, b), changes, judged)


def _differ_in_cards_alone(a: Report, b: Report) -> bool:
    old, new = (each.setting.variant.values for each in (a, b))
    return all(old[name] == new[name] for name in old if name != CARDS)


def _without_credit_for_luck(pairs: Sequence[Pair]) -> list[Pair]:
    """A broken card or role drowns a seat's advantage in luck, which is no gain in fairness."""
    sounder = {pair.better for pair in pairs if pair.better and pair.topic in ("roles", "cards")}
    return [
        replace(pair, better=None) if pair.topic == "seats" and sounder - {pair.better} else pair
        for pair in pairs
    ]


def _changes(a: Report, b: Report) -> list[Change]:
    old, new = (
        {piece.id.lower(): piece for piece in (*each.statistics.roles, *each.statistics.cards)}
        for each in (a, b)
    )
    changes = (Change(old.get(key), new.get(key)) for key in old | new)
    return [change for change in changes if printed(change.a) != printed(change.b)]


def printed(piece: Piece | None) -> str:
    """Write all of a card that bears on play."""
    return " · ".join(filter(None, (piece.group, piece.cost, piece.text))) if piece else "absent"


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
                    yield Pair(topic, figure.label, figure, other, figure.aim)


def _fair(report: Report) -> Aim:
    return Aim(1 / report.statistics.sides, 1 / report.statistics.sides)


def _matched(a: Sequence[Entry], b: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    by_id = {entry.piece.id.lower(): entry for entry in b}
    return ((entry, by_id[key]) for entry in a if (key := entry.piece.id.lower()) in by_id)


def _role_pairs(a: Report, b: Report) -> Iterator[Pair]:
    for old, new in _matched(a.roles, b.roles):
        if "wins" in old.figures and "wins" in new.figures:
            label = f"{new.piece.name}, wins"
            yield Pair("roles", label, old.figures["wins"], new.figures["wins"], _fair(a))


def _card_pairs(a: Report, b: Report, changes: Sequence[Change]) -> Iterator[Pair]:
    changed = {change.piece.id.lower() for change in changes}
    for old, new in _matched(a.cards, b.cards):
        for key, ideal in (("lift", Aim(0, 0)), ("paid", IN_USE)):
            if old.piece.id.lower() in changed and key in old.figures and key in new.figures:
                label = f"{new.piece.name}, {new.figures[key].label.lower()}"
                yield Pair("cards", label, old.figures[key], new.figures[key], ideal)
    yield from _unmatched_pairs(a, b)


def _unmatched_pairs(a: Report, b: Report) -> Iterator[Pair]:
    """Set a piece that only one side has against a flawless one, since its absence harms none."""
    for own, other in ((a, b), (b, a)):
        shared = {entry.piece.id.lower() for entry in (*other.roles, *other.cards)}
        kinds = (("roles", own.roles, "wins", _fair(own)), ("cards", own.cards, "lift", Aim(0, 0)))
        for topic, entries, key, ideal in kinds:
            for entry in entries:
                if entry.piece.id.lower() not in shared and (figure := entry.figures.get(key)):
                    value = ideal.least or 0.0
                    estimate = replace(figure.estimate, value=value, fixed=(value, value))
                    both = (figure, replace(figure, estimate=estimate))[:: 1 if own is a else -1]
                    label = f"{entry.piece.name} (only in {'A' if own is a else 'B'})"
                    yield Pair(topic, f"{label}, {figure.label.lower()}", both[0], both[1], ideal)


def _judged(pair: Pair, doubt_of_better: float, doubt_of_differing: float) -> Pair:
    low, high = pair.gap(doubt_of_differing)
    pair = replace(pair, differs=not low <= 0 <= high)
    if pair.ideal is None:
        return pair
    a, b = (distance(figure.value, pair.ideal) for figure in (pair.a, pair.b))
    a_span, b_span = (
        distance_span(figure.estimate.interval(doubt_of_better), pair.ideal)
        for figure in (pair.a, pair.b)
    )
    low, high = difference(a, a_span, b, b_span)
    return replace(pair, better="a" if low > 0 else "b" if high < 0 else None)


def findings_of(comparison: Comparison) -> list[Finding]:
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
        moves = ("{} {} ({})".format(pair.label, *pair.gap_in_words()) for pair in others[:5])
        detail = f"From A to B: {'; '.join(moves)}."
        reasons.append(Finding("fact", others[0].topic, "They play differently", detail))
    return reasons
