"""Checks every balance target of the built-in card sets: `python -m benchmarks.balance`.

It prints a row for each set, number of players and start, and exits with 1 if a figure's whole
interval misses its target. A figure whose interval lies across the target's edge is marked `?`.
"""

import argparse
import itertools
import sys
from collections.abc import Iterable

from tinkertable.cli.arguments import all_cores
from tinkertable.core.registry import find_variant
from tinkertable.lab import study
from tinkertable.lab.figures import Figure
from tinkertable.lab.report import Report, make_report

SETS = {"standard": "endless", "cascade": "once"}  # and the chains that each is made for
CASES = list(itertools.product(SETS, (2, 3, 4), ("rising", "even")))
HEADINGS = (
    *("set", "players", "start", "last seat wins", "weakest inventor", "strongest inventor"),
    *("least built card", "rarest action", "ends by gizmo 16", "rounds", "22 to 40 rounds"),
    *("one sets off another", "only cheapest", "only level 3"),
)
MARKS = {"met": "", "unsure": " ?", "missed": " MISSED", None: ""}


def setting_for(case: tuple[str, int, str], bot: str, seed: int) -> study.Setting:
    cards, players, start = case
    options = {"cards": cards, "chain": SETS[cards], "start": start}
    return study.new_setting(find_variant("gizmos", players, options), bot, seed)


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


def row(case: tuple[str, int, str], report: Report) -> list[str]:
    last_seat = list(report.sections["seats"].figures.values())[-1]
    return [*map(str, case), str(last_seat), *map(cell, targets(report))]


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default=study.SEARCHER)
    parser.add_argument("--games", type=int, default=1000, help="for each row")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    cells = []
    for number, case in enumerate(CASES):
        setting = setting_for(case, given.bot, given.seed * len(CASES) + number)
        habits = study.habit_challenges(setting, given.games)
        line = row(case, make_report(study.run_study(setting, given.games, habits, all_cores())))
        print_row(line)
        cells += line
    missed, unsure = (
        sum(each.endswith(MARKS[key]) for each in cells) for key in ("missed", "unsure")
    )
    print(f"\n{given.games:,} games of {given.bot} a row: {missed} missed, {unsure} in doubt.")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
