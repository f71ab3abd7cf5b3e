"""A report: a study's figures, and which seats, roles and cards stand out from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal

from tinkertable.lab.estimates import ratio
from tinkertable.lab.figures import Figure, Figures, Section, known
from tinkertable.lab.sections import fair_share, sections_of
from tinkertable.lab.study import Setting, Study
from tinkertable.runs.tally import Tally
from tinkertable.spec import statistics as rows
from tinkertable.spec.statistics import Aim, Piece, Statistics
from tinkertable.spec.tally import GAMES

FALSE_ALARMS = 0.05  # the most that a report on a flawless game risks naming any outlier
IN_USE = Aim(least=0.05)  # of the games in which a card shows
WORTH_SAVING_FOR = Aim(most=0.98)  # of the deals at which the next player can pay at once
USUALLY_AFFORDABLE = 0.75  # In a deck whose median is above this, being cheap is the design.
MIN_LIFT = 0.01  # of the winning score: a smaller lift is not worth a designer's time
MIN_SHOWINGS = 20  # Fewer are too few to tell a lift's error.

Flag = Literal["strong", "weak", "neglected", "unaffordable", "giveaway"]


@dataclass(frozen=True)
class Entry:
    """A role's or a card's line in the report."""

    piece: Piece
    figures: Figures
    flag: Flag | None = None


@dataclass(frozen=True)
class Report:
    setting: Setting
    statistics: Statistics
    games: int
    sections: dict[str, Section]
    roles: Sequence[Entry]  # the most wins first
    cards: Sequence[Entry]  # the greatest lift first
    unfair_seats: Sequence[Figure]
    least_lift: float  # in points

    @property
    def least_paid(self) -> list[Entry]:
        """List the cards that showed, from the one that is most surely seldom paid for."""
        shown = [card for card in self.cards if "paid" in card.figures]
        return sorted(shown, key=lambda card: card.figures["paid"].estimate.interval()[1])

    @property
    def most_affordable(self) -> list[Entry]:
        shown = [card for card in self.cards if "affordable" in card.figures]
        return sorted(shown, key=lambda card: -card.figures["affordable"].estimate.interval()[0])

    @property
    def outliers(self) -> list[Entry]:
        return [card for card in self.cards if card.flag]

    def flagged(self, flag: Flag) -> list[Entry]:
        return [card for card in self.cards if card.flag == flag]


def make_report(study: Study, least_lift: float = MIN_LIFT) -> Report:
    statistics, tally = study.setting.variant.statistics(), study.tally
    sections = sections_of(study, statistics)
    seats = list(sections["seats"].figures.values()) if "seats" in sections else []
    # Bonferroni's correction: each seat and role is tested once, and each card thrice.
    doubt = FALSE_ALARMS / max(len(seats) + len(statistics.roles) + 3 * len(statistics.cards), 1)
    fair = 1 / statistics.sides
    least_points = least_lift * sections["scores"].figures["winning"].value
    roles = [_role(tally, piece, fair_share(statistics)) for piece in statistics.roles]
    roles = [replace(role, flag=_unfair(role.figures.get("wins"), fair, doubt)) for role in roles]
    cards = [_card(tally, piece) for piece in statistics.cards]
    cards = [
        card
        for group in dict.fromkeys(piece.group for piece in statistics.cards)
        for card in _judged(
            [each for each in cards if each.piece.group == group], least_points, doubt
        )
    ]
    return Report(
        setting=study.setting,
        statistics=statistics,
        games=tally.games,
        sections=sections,
        roles=_ranked(roles, "wins"),
        cards=_ranked(cards, "lift"),
        unfair_seats=[seat for seat in seats if _unfair(seat, fair, doubt)],
        least_lift=least_points,
    )


def _ranked(entries: Sequence[Entry], key: str) -> list[Entry]:
    measured = [entry for entry in entries if key in entry.figures]
    rest = [entry for entry in entries if key not in entry.figures]
    return sorted(measured, key=lambda entry: -entry.figures[key].value) + rest


def _stands_out(figure: Figure | None, fair: float, least: float, doubt: float) -> Flag | None:
    """Flag a figure that is both surely not the fair one, and far enough from it to matter."""
    if figure is None or abs(figure.value - fair) <= least:
        return None
    low, high = figure.estimate.interval(doubt)
    return "strong" if low > fair else "weak" if high < fair else None


def _unfair(wins: Figure | None, fair: float, doubt: float) -> Flag | None:
    return _stands_out(wins, fair, 0.0, doubt) if wins and wins.status == "missed" else None


def _unused(figures: Figures, doubt: float) -> Flag | None:
    """Test how often a card is paid for. It is built at least that often, so this is one test."""
    if "paid" not in figures or figures["paid"].estimate.status(IN_USE, doubt) != "missed":
        return None
    built = figures["built"].estimate.status(IN_USE, doubt)
    return "neglected" if built == "missed" else "unaffordable"


def _giveaway(figures: Figures, usual: float, doubt: float) -> Flag | None:
    """Flag a card that nobody has to save for, unlike its deck. A small one has little lift."""
    if "affordable" not in figures or usual >= USUALLY_AFFORDABLE:
        return None
    status = figures["affordable"].estimate.status(WORTH_SAVING_FOR, doubt)
    return "giveaway" if status == "missed" else None


def _lifted(figures: Figures, usual: float, least: float, doubt: float) -> Flag | None:
    """One huge lift pushes all others of its deck below zero, so ask the deck's median too."""
    flags = [_stands_out(figures.get("lift"), fair, least, doubt) for fair in (0.0, usual)]
    return flags[0] if flags[0] == flags[1] else None


def _judged(deck: Sequence[Entry], least_lift: float, doubt: float) -> list[Entry]:
    lift, affordable = (
        median([card.figures[key].value for card in deck if key in card.figures] or [0.0])
        for key in ("lift", "affordable")
    )
    return [
        replace(
            card,
            flag=_unused(card.figures, doubt)
            or _lifted(card.figures, lift, least_lift, doubt)
            or _giveaway(card.figures, affordable, doubt),
        )
        for card in deck
    ]


def _role(tally: Tally, piece: Piece, fair: Aim) -> Entry:
    sums = tally.own[piece.row :]
    figures = known(
        {
            "wins": ("Wins", "share", ratio(sums[rows.ROLE_WINS], is_share=True), fair),
            "lead": ("Points ahead of rivals", "lift", ratio(sums[rows.ROLE_POINTS]), None),
            "used": (
                "Turns that use it",
                "share",
                ratio(sums[rows.ROLE_USED], is_share=True),
                None,
            ),
        }
    )
    return Entry(piece, figures)


def _card(tally: Tally, piece: Piece) -> Entry:
    sums = tally.own[piece.row :]
    showings = int(sums[rows.BUILT, GAMES])
    trials = showings if showings >= MIN_SHOWINGS else 0
    built, paid, affordable, snapped, wins = (
        ratio(sums[row], is_share=True)
        for row in (rows.BUILT, rows.PAID, rows.AFFORDABLE, rows.SNAPPED_UP, rows.BUILDER_WINS)
    )
    figures = known(
        {
            "lift": ("Lift in points", "lift", ratio(sums[rows.LIFT_POINTS], games=trials), None),
            "swing": ("Lift in wins", "swing", ratio(sums[rows.LIFT_WINS], games=trials), None),
            "built": ("Built when seen", "share", built, IN_USE),
            "paid": ("Paid for", "share", paid, None),
            "affordable": ("Affordable when dealt", "share", affordable, None),
            "snapped_up": ("Gone in a round", "share", snapped, None),
            "round": ("Built in round", "number", ratio(sums[rows.ROUND_BUILT]), None),
            "builder_wins": ("Its builder wins", "share", wins, None),
        }
    )
    return Entry(piece, figures)
