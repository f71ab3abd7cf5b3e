"""Checks every balance target of the built-in card sets: `python -m benchmarks.balance`.

It prints a row for each set and number of players, and exits with 1 if a figure's whole
interval misses its target. A figure whose interval lies across the target's edge is marked `?`.
"""

import argparse
import itertools
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from tinkertable.base.cores import all_cores
from tinkertable.core.registry import find_variant
from tinkertable.lab import study
from tinkertable.lab.estimates import Estimate
from tinkertable.lab.figures import Figure
from tinkertable.lab.report import Report, make_report

Case = tuple[str, int, str]  # a set, the players and the start

SETS = {"standard": "endless", "cascade": "once", "clockwork": "endless"}  # and their chains
PLAYERS, STARTS = (2, 3, 4), ("even", "rising")
HEADINGS = (
    *(
        "set",
        "players",
        "start",
        "first seat wins",
        "last seat wins",
        "weakest inventor",
        "strongest inventor",
    ),
    *("least built card", "rarest action", "ends by gizmo 16", "rounds", "22 to 40 rounds"),
    *("one sets off another", "only cheapest", "only level 3", "plans", "inventors"),
)
MARKS = {"met": "", "unsure": " ?", "missed": " MISSED", None: ""}


def config_for(case: Case, bot: str, seed: int) -> study.Config:
    cards, players, start = case
    options = {"cards": cards, "chain": SETS[cards.partition("-")[0]], "start": start}
    return study.new_config(find_variant("gizmos", players, options), bot, seed)


def targets(report: Report) -> list[list[Figure]]:
    """Give, for each column from the weakest inventor on, the figures of which it shows one."""
    sections = {key: section.figures for key, section in report.sections.items()}
    inventors = [role.figures["wins"] for role in report.roles]
    built = [card.figures["built"] for card in report.cards]
    return [
        inventors[-1:],
        inventors[:-1],
        sorted(built, key=lambda figure: figure.value),
        sorted(sections["actions"].values(), key=lambda figure: figure.value),
        [sections["endings"]["target"]],
        [sections["length"]["rounds"]],
        [sections["length"]["usual"]],
        [sections["production"]["set_off"]],
        [sections["habits"]["cheapest"]],
        [sections["habits"]["level_3"]],
    ]


def cell(figures: list[Figure]) -> str:
    """Show the first figure, marked by the worst standing of any."""
    return f"{figures[0]}{max((MARKS[figure.status] for figure in figures), key=len)}"


def row(case: Case, report: Report) -> list[str]:
    first, *_, last = report.sections["seats"].figures.values()
    plans = report.sections["plans"].figures.items() if "plans" in report.sections else ()
    by_plan = ", ".join(f"{key} {cell([figure])}" for key, figure in plans)
    by_role = ", ".join(f"{role.id} {role.figures['wins'].value:.1%}" for role in report.roles)
    return [*map(str, (*case, first, last)), *map(cell, targets(report)), by_plan, by_role]


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def pooled(reports: Sequence[Report]) -> Iterator[str]:
    """Average each inventor's wins beyond a fair share, which few games can tell for one row."""
    for component in reports[0].statistics.roles:
        wins = [
            role.figures["wins"].estimate
            for report in reports
            for role in report.roles
            if role.id == component.id
        ]
        fair = fmean(report.fair_share for report in reports)
        error = math.hypot(*(each.std_error for each in wins)) / len(wins)
        games = sum(each.games for each in wins)
        beyond = Estimate(fmean(each.value for each in wins) - fair, error, games)
        yield f"{component.name} {Figure('', 'swing', beyond)}"


def measure(case: Case, given: argparse.Namespace) -> Report:
    players = case[1]
    config = config_for(case, given.bot, given.seed * max(PLAYERS) + players)
    plans = [each.key for each in config.variant.statistics().strategies if each.is_plan]
    counts = dict.fromkeys(plans, given.plan_games)
    strategies = [
        replace(each, games=counts.get(each.key, given.habit_games) // players)
        for each in study.strategy_matchups(config, given.games)
        if players == 2 or each.key not in plans
    ]
    games = 2 * given.games // players  # An inventor is then in as many games at every table.
    return make_report(study.run_study(config, games, strategies, all_cores()))


def print_tables(results: Iterable[tuple[Case, Report]]) -> int:
    """Print each row as it arrives, and count the targets that are missed."""
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    cells: list[str] = []
    reports: dict[str, list[Report]] = {}
    for case, report in results:
        print_row(line := row(case, report))
        cells += line
        reports.setdefault(case[0], []).append(report)
    for name, own in reports.items():
        print(f"\n{name}, wins beyond a fair share over all rows: {', '.join(pooled(own))}.")
    missed, unsure = (sum(MARKS[key] in each for each in cells) for key in ("missed", "unsure"))
    print(f"\n{missed} targets missed, and {unsure} in doubt.")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="club")
    parser.add_argument("--games", type=int, default=12_000, help="for two; fewer for more")
    parser.add_argument("--plan-games", type=int, default=1500, help="for each plan, of two")
    parser.add_argument("--sets", nargs="+", default=list(SETS))
    parser.add_argument("--players", nargs="+", type=int, default=PLAYERS)
    parser.add_argument("--start", choices=STARTS, default="even")
    parser.add_argument("--habit-games", type=int, default=60, help="for each fixed strategy")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    cases = itertools.product(given.sets, given.players, [given.start])
    missed = print_tables((case, measure(case, given)) for case in cases)
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
