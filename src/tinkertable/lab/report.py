"""A report: a study's figures, and which seats, roles and cards stand out from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal

from tinkertable.lab.estimates import ratio, share
from tinkertable.lab.figures import Figure, Figures, Section
from tinkertable.lab.sections import fair_target, make_sections
from tinkertable.lab.study import Config, Study
from tinkertable.runs.tally import Tally
from tinkertable.spec import statistics as rows
from tinkertable.spec.statistics import Component, Statistics, Target
from tinkertable.spec.tally import COUNT
from tinkertable.spec.variant import Variant

FALSE_ALARM_RATE = 0.05  # the most that a report on a flawless game risks naming any outlier
USAGE_TARGET = Target(least=0.05)  # of the games in which a card shows
AFFORDABILITY_TARGET = Target(most=0.98)  # of the deals at which the next player can pay at once
CHEAP_DECK_MEDIAN = 0.75  # In a deck whose median is above this, being cheap is the design.
MIN_LIFT = 0.01  # of the winning score: a smaller lift is not worth a designer's time
MIN_GAMES_SEEN = 20  # Fewer are too few to tell a lift's error.

Flag = Literal["strong", "weak", "neglected", "unaffordable", "giveaway"]


@dataclass(frozen=True)
class ComponentStats(Component):
    """A role or a card, with its line in the report."""

    figures: Figures
    flag: Flag | None = None


@dataclass(frozen=True)
class Report:
    config: Config
    statistics: Statistics
    games: int
    sections: dict[str, Section]
    roles: Sequence[ComponentStats]  # the most wins first
    cards: Sequence[ComponentStats]  # the greatest lift first
    unfair_seats: Sequence[Figure]
    min_lift: float  # in points

    @property
    def fair_share(self) -> float:
        return 1 / self.config.variant.teams

    @property
    def least_paid(self) -> list[ComponentStats]:
        """List the cards that showed, from the one that is most surely seldom paid for."""
        shown = [card for card in self.cards if "paid" in card.figures]
        return sorted(shown, key=lambda card: card.figures["paid"].estimate.interval()[1])

    @property
    def most_affordable(self) -> list[ComponentStats]:
        shown = [card for card in self.cards if "affordable" in card.figures]
        return sorted(shown, key=lambda card: -card.figures["affordable"].estimate.interval()[0])

    @property
    def outliers(self) -> list[ComponentStats]:
        return [card for card in self.cards if card.flag]

    def flagged(self, flag: Flag) -> list[ComponentStats]:
        return [card for card in self.cards if card.flag == flag]


def make_report(study: Study, min_lift: float = MIN_LIFT) -> Report:
    variant, tally = study.config.variant, study.tally
    statistics = variant.statistics()
    sections = make_sections(study, statistics)
    seats = list(sections["seats"].figures.values()) if "seats" in sections else []
    # Bonferroni's correction: each seat and role is tested once, and each card thrice.
    tests = len(seats) + len(statistics.roles) + 3 * len(statistics.cards)
    alpha, fair = FALSE_ALARM_RATE / max(tests, 1), 1 / variant.teams
    min_points = min_lift * abs(sections["scores"].figures["winning"].value)
    roles = [_role(tally, role, variant, alpha) for role in statistics.roles]
    decks: dict[str, list[ComponentStats]] = {}
    for card in statistics.cards:
        decks.setdefault(card.group, []).append(_card(tally, card))
    cards = [card for deck in decks.values() for card in _flag_deck(deck, min_points, alpha)]
    return Report(
        config=study.config,
        statistics=statistics,
        games=tally.games,
        sections=sections,
        roles=_ranked(roles, "wins"),
        cards=_ranked(cards, "lift"),
        unfair_seats=[seat for seat in seats if _wins_flag(seat, fair, alpha)],
        min_lift=min_points,
    )


def _ranked(entries: Sequence[ComponentStats], key: str) -> list[ComponentStats]:
    measured = [entry for entry in entries if key in entry.figures]
    rest = [entry for entry in entries if key not in entry.figures]
    return sorted(measured, key=lambda entry: -entry.figures[key].value) + rest


def _outlier_flag(figure: Figure | None, fair: float, least: float, alpha: float) -> Flag | None:
    """Flag a figure that is both surely not the fair one, and far enough from it to matter."""
    if figure is None or abs(figure.value - fair) <= least:
        return None
    low, high = figure.estimate.interval(alpha)
    return "strong" if low > fair else "weak" if high < fair else None


def _wins_flag(wins: Figure | None, fair: float, alpha: float) -> Flag | None:
    return _outlier_flag(wins, fair, 0.0, alpha) if wins and wins.status == "missed" else None


def _usage_flag(figures: Figures, alpha: float) -> Flag | None:
    """Test how often a card is paid for. It is built at least that often, so this is one test."""
    if "paid" not in figures or figures["paid"].estimate.status(USAGE_TARGET, alpha) != "missed":
        return None
    built = figures["built"].estimate.status(USAGE_TARGET, alpha)
    return "neglected" if built == "missed" else "unaffordable"


def _giveaway_flag(figures: Figures, usual: float, alpha: float) -> Flag | None:
    """Flag a card that nobody has to save for, unlike its deck. A small one has little lift."""
    if "affordable" not in figures or usual >= CHEAP_DECK_MEDIAN:
        return None
    status = figures["affordable"].estimate.status(AFFORDABILITY_TARGET, alpha)
    return "giveaway" if status == "missed" else None


def _lift_flag(figures: Figures, usual: float, least: float, alpha: float) -> Flag | None:
    """One huge lift pushes all others of its deck below zero, so ask the deck's median too."""
    flags = [_outlier_flag(figures.get("lift"), fair, least, alpha) for fair in (0.0, usual)]
    return flags[0] if flags[0] == flags[1] else None


def _flag_deck(deck: list[ComponentStats], min_lift: float, alpha: float) -> list[ComponentStats]:
    lift, affordable = (
        median([card.figures[key].value for card in deck if key in card.figures] or [0.0])
        for key in ("lift", "affordable")
    )
    return [
        replace(
            card,
            flag=_usage_flag(card.figures, alpha)
            or _lift_flag(card.figures, lift, min_lift, alpha)
            or _giveaway_flag(card.figures, affordable, alpha),
        )
        for card in deck
    ]


def _role(tally: Tally, role: Component, variant: Variant, alpha: float) -> ComponentStats:
    sums, figures = tally.specific[role.row :], Figures()
    figures.add("wins", "Wins", "share", share(sums[rows.ROLE_WINS]), fair_target(variant))
    figures.add("lead", "Points ahead of rivals", "lift", ratio(sums[rows.ROLE_POINTS]))
    figures.add("used", "Turns that use it", "share", share(sums[rows.ROLE_USED]))
    flag = _wins_flag(figures.get("wins"), 1 / variant.teams, alpha)
    return ComponentStats(**vars(role), figures=figures, flag=flag)


def _card(tally: Tally, card: Component) -> ComponentStats:
    sums, figures = tally.specific[card.row :], Figures()
    if (seen := int(sums[rows.BUILT, COUNT])) >= MIN_GAMES_SEEN:
        figures.add("lift", "Lift in points", "lift", ratio(sums[rows.LIFT_POINTS], games=seen))
        figures.add("swing", "Lift in wins", "swing", ratio(sums[rows.LIFT_WINS], games=seen))
    figures.add("built", "Built when seen", "share", share(sums[rows.BUILT]), USAGE_TARGET)
    figures.add("paid", "Paid for", "share", share(sums[rows.PAID]))
    figures.add("affordable", "Affordable when dealt", "share", share(sums[rows.AFFORDABLE]))
    figures.add("snapped_up", "Gone in a round", "share", share(sums[rows.SNAPPED_UP]))
    figures.add("round", "Built in round", "number", ratio(sums[rows.ROUND_BUILT]))
    figures.add("builder_wins", "Its builder wins", "share", share(sums[rows.BUILDER_WINS]))
    return ComponentStats(**vars(card), figures=figures)
