"""The parts of a report that are about the game as a whole."""

from collections.abc import Collection, Sequence

import numpy as np

from tinkertable.lab.estimates import Sums, proportion, quantile, ratio, share
from tinkertable.lab.figures import Figure, Figures, Section
from tinkertable.lab.study import Study
from tinkertable.runs import tally as rows
from tinkertable.runs.tally import Tally
from tinkertable.spec.statistics import Statistics, Target, Topic
from tinkertable.spec.tally import MAX_ROUNDS, X
from tinkertable.spec.variant import Variant

FAIR_TOLERANCE = 0.03
LENGTH_TARGET = Target(least=0.75)  # the share of games that makes a length typical
STRATEGY_TARGET = Target(most=0.4)
PLAN_SHARE = 0.8  # of a fair share, which between two is 40%


def fair_target(variant: Variant) -> Target:
    return Target(1 / variant.teams - FAIR_TOLERANCE, 1 / variant.teams + FAIR_TOLERANCE)


def make_sections(study: Study, statistics: Statistics) -> dict[str, Section]:
    tally, variant = study.tally, study.config.variant
    competitive = variant.teams > 1
    sections = {
        "seats": _seats(tally, variant) if competitive else None,
        "length": _length(tally, statistics),
        "scores": _scores(tally, variant.teams),
        "comebacks": _comebacks(tally) if competitive else None,
        "endings": _endings(tally, statistics),
        "skill": _skill(study, competitive),
        "habits": _habits(study, statistics),
        "plans": _plans(study, statistics),
        **{topic.key: _topic(tally, topic) for topic in statistics.topics()},
    }
    return {key: section for key, section in sections.items() if section and section.figures}


def _seats(tally: Tally, variant: Variant) -> Section:
    figures = Figures()
    for team in range(variant.teams):
        seats = range(team, variant.players, variant.teams)
        label = f"Seat{'s' * (len(seats) > 1)} {' and '.join(map(str, seats))}"
        wins = share(tally.common[rows.SEAT_WINS + team])
        figures.add(f"seat_{team}", label, "share", wins, fair_target(variant))
    note = "The same bot sits in every seat, and seat 0 starts. A shared win is split."
    return Section("Wins by seat", note, figures)


def _length(tally: Tally, statistics: Statistics) -> Section:
    counts, figures = tally.common[rows.LENGTHS : rows.LENGTHS + MAX_ROUNDS, X], Figures()
    figures.add("rounds", "Rounds", "number", ratio(tally.common[rows.ROUNDS]))
    figures.add("short", "One game in 20 is over by round", "number", quantile(counts, 0.05))
    figures.add("median", "Half are over by round", "number", quantile(counts, 0.5))
    figures.add("long", "19 in 20 are over by round", "number", quantile(counts, 0.95))
    figures.add("moves", "Moves, by all players", "number", ratio(tally.common[rows.MOVES]))
    if usual := statistics.typical_rounds:
        within = proportion(counts[usual.start : usual.stop].sum(), tally.games)
        label = f"Games of {usual[0]} to {usual[-1]} rounds"
        figures.add("usual", label, "share", within, LENGTH_TARGET)
    note = "A round is one turn for each player."
    return Section("Length", note, figures, _histogram(counts, "Games of {} rounds"))


def _scores(tally: Tally, teams: int) -> Section:
    common, figures = tally.common, Figures()
    figures.add("winning", "Winning score", "number", ratio(common[rows.WINNING_SCORE]))
    if teams == 1:
        return Section("Scores", "", figures)
    counts = common[rows.MARGINS :, X]
    figures.add("margin", "First less second", "number", ratio(common[rows.MARGIN]))
    if teams > 2:  # Between two, it is the margin.
        figures.add("spread", "First less last", "number", ratio(common[rows.SPREAD]))
    figures.add("level", "Top scores level", "share", proportion(counts[0], tally.games))
    figures.add("ties", "Ties, after tie-breaks", "share", share(common[rows.TIES]))
    for team in range(teams):
        score = ratio(common[rows.SEAT_SCORES + team])
        figures.add(f"seat_{team}", f"Score of seat {team}", "number", score)
    note = "How far apart the players finish."
    return Section("Scores and ties", note, figures, _histogram(counts, "Games won by {}"))


def _histogram(counts: Sums, label: str) -> dict[int, Figure]:
    games, used = int(counts.sum()), np.flatnonzero(counts)
    return {
        at: Figure(label.format(at), "share", proportion(counts[at], games))
        for at in range(used[0], used[-1] + 1)
    }


def _comebacks(tally: Tally) -> Section:
    series = {
        10 * tenth: Figure(f"Won from behind after {10 * tenth}% of the game", "share", wins)
        for tenth in range(1, rows.TENTHS)
        if (wins := share(tally.common[rows.COMEBACKS + tenth]))
    }
    note = "Games won by someone who was behind on the score sheet, by how much had been played."
    return Section("Comebacks", note, Figures(halfway=series[50], late=series[90]), series)


def _endings(tally: Tally, statistics: Statistics) -> Section:
    figures = Figures()
    for row, ending in enumerate(statistics.endings, rows.ENDINGS):
        games = proportion(tally.common[row, X], tally.games)
        figures.add(ending.key, ending.label, "share", games, ending.target)
    return Section("How games end", "", figures)


def _pool_seats(tallies: Sequence[Tally], first_row: int) -> Sums:
    """Pool a matchup's results over its bot's seats. That can only widen the interval."""
    pooled: Sums = np.sum([each.common[first_row + at] for at, each in enumerate(tallies)], axis=0)
    return pooled


def _skill(study: Study, competitive: bool) -> Section:
    figures = Figures()
    for matchup, tallies in study.matchups.items():
        if not matchup.strategy and competitive:
            wins = share(_pool_seats(tallies, rows.SEAT_WINS))
            figures.add(matchup.key, matchup.label, "share", wins)
        elif not matchup.strategy:
            score = ratio(_pool_seats(tallies, rows.SEAT_SCORES))
            figures.add(matchup.key, f"Score of {matchup.bot}", "number", score)
    note = "The wins of one stronger player among weaker ones, from each seat in turn."
    return Section("Skill", note if competitive else "What each bot scores alone.", figures)


def _strategies(study: Study, keys: Collection[str], target: Target) -> Figures:
    figures = Figures()
    for matchup, tallies in study.matchups.items():
        if matchup.strategy in keys:
            wins = share(_pool_seats(tallies, rows.SEAT_WINS))
            figures.add(matchup.key, matchup.label, "share", wins, target)
    return figures


def _habits(study: Study, statistics: Statistics) -> Section:
    keys = [each.key for each in statistics.strategies if not each.is_plan]
    note = "The wins of one bot that keeps to a habit, against the same bot free to choose."
    return Section("One-track play", note, _strategies(study, keys, STRATEGY_TARGET))


def _plans(study: Study, statistics: Statistics) -> Section:
    keys = [each.key for each in statistics.strategies if each.is_plan]
    note = "The wins of one bot that builds an engine's cards whenever it can, early in a game."
    least = PLAN_SHARE / study.config.variant.teams
    return Section("Plans", note, _strategies(study, keys, Target(least=least)))


def _topic(tally: Tally, topic: Topic) -> Section:
    figures = Figures()
    for each in topic.measures:
        estimate = ratio(tally.specific[each.row], is_share=each.unit == "share")
        figures.add(each.key, each.label, each.unit, estimate, each.target)
    return Section(topic.title, topic.note, figures)
