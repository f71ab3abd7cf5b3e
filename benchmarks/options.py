"""What each option does to fairness and length, as a table: `python -m benchmarks.options`."""

import argparse
from collections.abc import Iterator
from typing import Any

from benchmarks.balance import print_row
from tinkertable.base.cores import all_cores
from tinkertable.base.errors import OptionError
from tinkertable.core.registry import GAMES, find_variant, load_game
from tinkertable.lab import study
from tinkertable.lab.report import make_report
from tinkertable.spec.options import Number

PLAYERS = (2, 4)
HEADINGS = (
    *("game", "options", "players", "first seat wins", "last seat wins", "rounds"),
    *("winning margin", "won from behind"),
)
# Options that are made for each other.
TOGETHER = {"gizmos": [{"cards": "cascade", "chain": "once"}]}


def changes(game: str) -> Iterator[dict[str, Any]]:
    """Give the defaults, and then each other value of each option. A number gets two."""
    yield {}
    for option in load_game(game).options:
        others = option.values[1:]
        if isinstance(option, Number):
            others = (option.default // 2, option.default * 3 // 2)
        yield from ({option.name: value} for value in others)
    yield from TOGETHER.get(game, ())


def measured(config: study.Config, games: int) -> list[str]:
    sections = make_report(study.run_study(config, games, cores=all_cores())).sections
    first, *_, last = sections["seats"].figures.values()
    keys = (("length", "rounds"), ("scores", "margin"), ("comebacks", "halfway"))
    figures = (first, last, *(sections[section].figures[key] for section, key in keys))
    return [str(figure) for figure in figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="greedy")
    parser.add_argument("--games", type=int, default=10_000, help="for each row")
    given = parser.parse_args()
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for game in GAMES:
        for options in changes(game):
            typed = " ".join(f"`{name}={str(value).lower()}`" for name, value in options.items())
            for players in PLAYERS:
                try:
                    variant = find_variant(game, players, options)
                except OptionError:  # such as teams of two players
                    continue
                figures = measured(study.new_config(variant, given.bot, 1), given.games)
                print_row([variant.title, typed or "defaults", str(players), *figures])


if __name__ == "__main__":
    main()
