"""A report: a study's figures, and which seats, roles and cards stand out from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tinkertable.core import statistics as rows
from tinkertable.core.statistics import Aim, Piece, Statistics
from tinkertable.core.tallies import GAMES
from tinkertable.lab.estimates import ratio
from tinkertable.lab.figures import Figure, Figures, Section, known
from tinkertable.lab.sections import FAIR_WITHIN, fair_share, sections_of
from tinkertable.lab.study import Setting, Study
from tinkertable.runs.tally import Tally

FALSE_ALARMS = 0.05  # the most that a report on a flawless game risks naming any outlier
IN_USE = Aim(least=0.05)  # of the games in which a card shows
LEAST_LIFT = 0.01  # of the winning score: a smaller lift is not worth a designer's time
FEWEST_SHOWINGS = 20  # Fewer are too few to tell a lift's error.

Flag = Literal["strong", "weak", "neglected", "unaffordable"]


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
    def outliers(self) -> list[Entry]:
        return [card for card in self.cards if card.flag]

    def flagged(self, flag: Flag) -> list[Entry]:
        return [card for card in self.cards if card.flag == flag]


def make_report(study: Study, least_lift: float = LEAST_LIFT) -> Report:
    statistics, tally = study.setting.variant.statistics(), study.tally
    sections = sections_of(study, statistics)
    seats = list(sections["seats"].figures.values()) if "seats" in sections else []
    # Bonferroni's correction: each seat and role is tested once, and each card twice.
    doubt = FALSE_ALARMS / max(len(seats) + len(statistics.roles) + 2 * len(statistics.cards), 1)
    fair, least_points = (
        1 / statistics.sides,
        least_lift * sections["scores"].figures["winning"].value,
    )

    def judged_role(entry: Entry) -> Entry:
        return replace(entry, flag=_stands_out(entry.figures.get("wins"), fair, FAIR_WITHIN, doubt))

    def judged_card(entry: Entry) -> Entry:
        lifts = _stands_out(entry.figures.get("lift"), 0.0, least_points, doubt)
        return replace(entry, flag=_unused(entry.figures, doubt) or lifts)

    roles = [judged_role(_role(tally, piece, fair_share(statistics))) for piece in statistics.roles]
    cards = [judged_card(_card(tally, piece)) for piece in statistics.cards]
    return Report(
        setting=study.setting,
        statistics=statistics,
        games=tally.games,
        sections=sections,
        roles=_ranked(roles, "wins"),
        cards=_ranked(cards, "lift"),
        unfair_seats=[seat for seat in seats if _stands_out(seat, fair, FAIR_WITHIN, doubt)],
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


def _unused(figures: Figures, doubt: float) -> Flag | None:
    """Test how often a card is paid for. It is built at least that often, so this is one test."""
    if "paid" not in figures or figures["paid"].estimate.status(IN_USE, doubt) != "missed":
        return None
    built = figures["built"].estimate.status(IN_USE, doubt)
    return "neglected" if built == "missed" else "unaffordable"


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
    trials = showings if showings >= FEWEST_SHOWINGS else 0
    built, paid, snapped, wins = (
        ratio(sums[row], is_share=True)
        for row in (rows.BUILT, rows.PAID, rows.SNAPPED_UP, rows.BUILDER_WINS)
    )
    figures = known(
        {
            "lift": ("Lift in points", "lift", ratio(sums[rows.LIFT_POINTS], games=trials), None),
            "swing": ("Lift in wins", "swing", ratio(sums[rows.LIFT_WINS], games=trials), None),
            "built": ("Built when seen", "share", built, IN_USE),
            "paid": ("Paid for", "share", paid, None),
            "snapped_up": ("Gone in a round", "share", snapped, None),
            "round": ("Built in round", "number", ratio(sums[rows.ROUND_BUILT]), None),
            "builder_wins": ("Its builder wins", "share", wins, None),
        }
    )
    return Entry(piece, figures)
