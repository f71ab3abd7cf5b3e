"""The parts of a report that are about the game as a whole."""

from collections.abc import Sequence

import numpy as np

from tinkertable.lab.estimates import Sums, proportion, quantile, ratio
from tinkertable.lab.figures import Figure, Section, known
from tinkertable.lab.study import Study
from tinkertable.runs import tally as rows
from tinkertable.runs.tally import Tally
from tinkertable.spec.statistics import Aim, Statistics, Topic
from tinkertable.spec.tally import MAX_ROUNDS, X

FAIR_WITHIN = 0.03
USUAL = Aim(least=0.75)  # the share of games that makes a length typical
NARROW_PLAY = Aim(most=0.4)


def fair_share(statistics: Statistics) -> Aim:
    return Aim(1 / statistics.sides - FAIR_WITHIN, 1 / statistics.sides + FAIR_WITHIN)


def sections_of(study: Study, statistics: Statistics) -> dict[str, Section]:
    tally, contested = study.tally, statistics.sides > 1
    sections = {
        "seats": _seats(study, statistics) if contested else None,
        "length": _length(tally, statistics),
        "scores": _scores(tally, statistics),
        "comebacks": _comebacks(tally) if contested else None,
        "endings": _endings(tally, statistics),
        "skill": _skill(study, contested),
        "habits": _habits(study),
        **{topic.key: _topic(tally, topic) for topic in statistics.topics()},
    }
    return {key: section for key, section in sections.items() if section and section.figures}


def _seats(study: Study, statistics: Statistics) -> Section:
    players, sides = study.setting.variant.players, statistics.sides
    figures: dict[str, Figure] = {}
    for side in range(sides):
        seats = range(side, players, sides)
        label = f"Seat{'s' * (len(seats) > 1)} {' and '.join(map(str, seats))}"
        wins = ratio(study.tally.common[rows.SEAT_WINS + side], is_share=True)
        figures |= known({f"seat_{side}": (label, "share", wins, fair_share(statistics))})
    note = "The same bot sits in every seat, and seat 0 starts. A shared win is split."
    return Section("Wins by seat", note, figures)


def _length(tally: Tally, statistics: Statistics) -> Section:
    counts = tally.common[rows.LENGTHS : rows.LENGTHS + MAX_ROUNDS, X]
    figures = known(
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
            f"Games of {usual[0]} to {usual[-1]} rounds", "share", within, USUAL
        )
    note = "A round is one turn for each player."
    return Section("Length", note, figures, _histogram(counts, "Games of {} rounds"))


def _scores(tally: Tally, statistics: Statistics) -> Section:
    common = tally.common
    figures = known(
        {"winning": ("Winning score", "number", ratio(common[rows.WINNING_SCORE]), None)}
    )
    if statistics.sides == 1:
        return Section("Scores", "", figures)
    counts = common[rows.MARGINS :, X]
    spread = ratio(common[rows.SPREAD]) if statistics.sides > 2 else None  # or else the margin
    figures |= known(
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
    for side in range(statistics.sides):
        score = ratio(common[rows.SEAT_SCORES + side])
        figures |= known({f"seat_{side}": (f"Score of seat {side}", "number", score, None)})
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
        series |= known({10 * tenth: (label, "share", wins, None)})
    note = "Games won by someone who was behind on the score sheet, by how much had been played."
    return Section("Comebacks", note, {"halfway": series[50], "late": series[90]}, series)


def _endings(tally: Tally, statistics: Statistics) -> Section:
    figures: dict[str, Figure] = {}
    for row, ending in enumerate(statistics.endings, rows.ENDINGS):
        share = proportion(tally.common[row, X], tally.games)
        figures[ending.key] = Figure(ending.label, "share", share, ending.aim)
    return Section("How games end", "", figures)


def _challenger(tallies: Sequence[Tally], first_row: int) -> Sums:
    """Pool a challenger's results over its seats. That can only widen the interval."""
    pooled: Sums = np.sum([each.common[first_row + at] for at, each in enumerate(tallies)], axis=0)
    return pooled


def _skill(study: Study, contested: bool) -> Section:
    figures: dict[str, Figure] = {}
    for challenge, tallies in study.challenges.items():
        if not challenge.habit and contested:
            wins = ratio(_challenger(tallies, rows.SEAT_WINS), is_share=True)
            figures |= known({challenge.key: (challenge.label, "share", wins, None)})
        elif not challenge.habit:
            score = ratio(_challenger(tallies, rows.SEAT_SCORES))
            figures |= known({challenge.key: (f"Score of {challenge.bot}", "number", score, None)})
    note = "The wins of one stronger player among weaker ones, from each seat in turn."
    return Section("Skill", note if contested else "What each bot scores alone.", figures)


def _habits(study: Study) -> Section:
    figures: dict[str, Figure] = {}
    for challenge, tallies in study.challenges.items():
        if challenge.habit:
            wins = ratio(_challenger(tallies, rows.SEAT_WINS), is_share=True)
            figures |= known({challenge.key: (challenge.label, "share", wins, NARROW_PLAY)})
    note = "The wins of one bot that keeps to a habit, against the same bot free to choose."
    return Section("One-track play", note, figures)


def _topic(tally: Tally, topic: Topic) -> Section:
    figures: dict[str, Figure] = {}
    for each in topic.measures:
        estimate = ratio(tally.own[each.row], is_share=each.unit == "share")
        figures |= known({each.key: (each.label, each.unit, estimate, each.aim)})
    return Section(topic.title, topic.note, figures)
