"""The parts of a report that are about the game as a whole."""

from collections.abc import Sequence

import numpy as np

from tinkertable.lab.estimates import Sums, proportion, quantile, ratio
from tinkertable.lab.figures import Figure, Section, make_figures
from tinkertable.lab.study import Study
from tinkertable.runs import tally as rows
from tinkertable.runs.tally import Tally
from tinkertable.spec.statistics import Statistics, Target, Topic
from tinkertable.spec.tally import MAX_ROUNDS, X

FAIR_TOLERANCE = 0.03
LENGTH_TARGET = Target(least=0.75)  # the share of games that makes a length typical
STRATEGY_TARGET = Target(most=0.4)


def fair_share(statistics: Statistics) -> Target:
    return Target(1 / statistics.teams - FAIR_TOLERANCE, 1 / statistics.teams + FAIR_TOLERANCE)


def make_sections(study: Study, statistics: Statistics) -> dict[str, Section]:
    tally, competitive = study.tally, statistics.teams > 1
    sections = {
        "seats": _seats(study, statistics) if competitive else None,
        "length": _length(tally, statistics),
        "scores": _scores(tally, statistics),
        "comebacks": _comebacks(tally) if competitive else None,
        "endings": _endings(tally, statistics),
        "skill": _skill(study, competitive),
        "habits": _strategies(study),
        **{topic.key: _topic(tally, topic) for topic in statistics.topics()},
    }
    return {key: section for key, section in sections.items() if section and section.figures}


def _seats(study: Study, statistics: Statistics) -> Section:
    players, teams = study.config.variant.players, statistics.teams
    figures: dict[str, Figure] = {}
    for team in range(teams):
        seats = range(team, players, teams)
        label = f"Seat{'s' * (len(seats) > 1)} {' and '.join(map(str, seats))}"
        wins = ratio(study.tally.common[rows.SEAT_WINS + team], is_share=True)
        figures |= make_figures({f"seat_{team}": (label, "share", wins, fair_share(statistics))})
    note = "The same bot sits in every seat, and seat 0 starts. A shared win is split."
    return Section("Wins by seat", note, figures)


def _length(tally: Tally, statistics: Statistics) -> Section:
    counts = tally.common[rows.LENGTHS : rows.LENGTHS + MAX_ROUNDS, X]
    figures = make_figures(
        {
            "rounds": ("Rounds", "number", ratio(tally.common[rows.ROUNDS]), None),
            "short": ("One game in 20 is over by round", "number", quantile(counts, 0.05), None),
            "median": ("Half are over by round", "number", quantile(counts, 0.5), None),
            "long": ("19 in 20 are over by round", "number", quantile(counts, 0.95), None),
            "moves": ("Moves, by all players", "number", ratio(tally.common[rows.MOVES]), None),
        }
    )
    if usual := statistics.typical_rounds:
        within = proportion(counts[usual.start : usual.stop].sum(), tally.games)
        figures["usual"] = Figure(
            f"Games of {usual[0]} to {usual[-1]} rounds", "share", within, LENGTH_TARGET
        )
    note = "A round is one turn for each player."
    return Section("Length", note, figures, _histogram(counts, "Games of {} rounds"))


def _scores(tally: Tally, statistics: Statistics) -> Section:
    common = tally.common
    figures = make_figures(
        {"winning": ("Winning score", "number", ratio(common[rows.WINNING_SCORE]), None)}
    )
    if statistics.teams == 1:
        return Section("Scores", "", figures)
    counts = common[rows.MARGINS :, X]
    spread = ratio(common[rows.SPREAD]) if statistics.teams > 2 else None  # or else the margin
    figures |= make_figures(
        {
            "margin": ("First less second", "number", ratio(common[rows.MARGIN]), None),
            "spread": ("First less last", "number", spread, None),
            "level": ("Top scores level", "share", proportion(counts[0], tally.games), None),
            "ties": (
                "Ties, after tie-breaks",
                "share",
                ratio(common[rows.TIES], is_share=True),
                None,
            ),
        }
    )
    for team in range(statistics.teams):
        score = ratio(common[rows.SEAT_SCORES + team])
        figures |= make_figures({f"seat_{team}": (f"Score of seat {team}", "number", score, None)})
    note = "How far apart the players finish."
    return Section("Scores and ties", note, figures, _histogram(counts, "Games won by {}"))


def _histogram(counts: Sums, label: str) -> dict[int, Figure]:
    games, used = int(counts.sum()), np.flatnonzero(counts)
    return {
        at: Figure(label.format(at), "share", proportion(counts[at], games))
        for at in range(used[0], used[-1] + 1)
    }


def _comebacks(tally: Tally) -> Section:
    series: dict[int, Figure] = {}
    for tenth in range(1, rows.TENTHS):
        wins = ratio(tally.common[rows.COMEBACKS + tenth], is_share=True)
        label = f"Won from behind after {10 * tenth}% of the game"
        series |= make_figures({10 * tenth: (label, "share", wins, None)})
    note = "Games won by someone who was behind on the score sheet, by how much had been played."
    return Section("Comebacks", note, {"halfway": series[50], "late": series[90]}, series)


def _endings(tally: Tally, statistics: Statistics) -> Section:
    figures: dict[str, Figure] = {}
    for row, ending in enumerate(statistics.endings, rows.ENDINGS):
        share = proportion(tally.common[row, X], tally.games)
        figures[ending.key] = Figure(ending.label, "share", share, ending.target)
    return Section("How games end", "", figures)


def _pool_seats(tallies: Sequence[Tally], first_row: int) -> Sums:
    """Pool a challenger's results over its seats. That can only widen the interval."""
    pooled: Sums = np.sum([each.common[first_row + at] for at, each in enumerate(tallies)], axis=0)
    return pooled


def _skill(study: Study, competitive: bool) -> Section:
    figures: dict[str, Figure] = {}
    for matchup, tallies in study.matchups.items():
        if not matchup.strategy and competitive:
            wins = ratio(_pool_seats(tallies, rows.SEAT_WINS), is_share=True)
            figures |= make_figures({matchup.key: (matchup.label, "share", wins, None)})
        elif not matchup.strategy:
            score = ratio(_pool_seats(tallies, rows.SEAT_SCORES))
            figures |= make_figures(
                {matchup.key: (f"Score of {matchup.bot}", "number", score, None)}
            )
    note = "The wins of one stronger player among weaker ones, from each seat in turn."
    return Section("Skill", note if competitive else "What each bot scores alone.", figures)


def _strategies(study: Study) -> Section:
    figures: dict[str, Figure] = {}
    for matchup, tallies in study.matchups.items():
        if matchup.strategy:
            wins = ratio(_pool_seats(tallies, rows.SEAT_WINS), is_share=True)
            figures |= make_figures({matchup.key: (matchup.label, "share", wins, STRATEGY_TARGET)})
    note = "The wins of one bot that keeps to a habit, against the same bot free to choose."
    return Section("One-track play", note, figures)


def _topic(tally: Tally, topic: Topic) -> Section:
    figures: dict[str, Figure] = {}
    for each in topic.measures:
        estimate = ratio(tally.specific[each.row], is_share=each.unit == "share")
        figures |= make_figures({each.key: (each.label, each.unit, estimate, each.target)})
    return Section(topic.title, topic.note, figures)
