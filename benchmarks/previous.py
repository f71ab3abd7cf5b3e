"""`master` against an earlier one of itself: `python -m benchmarks.previous [GROUP ...]`.

The earlier commit is unpacked into the cache and runs in a process of its own, which is sent each
record and answers with a move. Each deal is played from every seat. A stopped run resumes.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import tinkertable as tt
from benchmarks.strength import BOTH, EVEN, HOUSE_RULES, QUICK, SECONDS, Match, resume_file, title
from tinkertable.base.files import cache_root

COMMIT = "bc46ee6"
RELEASED_SETS = {"standard": "standard-1", "cascade": "cascade-1"}
SERVE = """
import json, sys, tinkertable as tt
bot = tt.new_bot("master", 1, seconds=float(sys.argv[1]))
for line in sys.stdin:
    game = tt.Game.from_record(json.loads(line))
    print(bot.choose(game.view(game.to_move)), flush=True)
"""


def install(commit: str) -> Path:
    folder = cache_root() / f"commit-{commit}"
    if not (folder / "src").exists():
        archive = cache_root() / f"commit-{commit}.zip"
        subprocess.run(["git", "archive", "--output", archive, commit, "src"], check=True)
        subprocess.run([sys.executable, "-m", "zipfile", "--extract", archive, folder], check=True)
    return folder / "src"


def matches() -> Iterator[Match]:
    yield Match("main", "ingenious", {}, [SECONDS])
    yield Match("main", "ingenious", {"rules": "published"}, [SECONDS])
    yield Match("main", "gizmos", EVEN, [SECONDS])
    for game, options in BOTH.items():
        yield Match("four", game, options | {"players": 4}, [QUICK])
    for game, options in HOUSE_RULES:
        yield Match("rules", game, options, [QUICK])


def score_of(match: Match, number: int, earlier: "subprocess.Popen[str]") -> float:
    """The new `master` takes every other seat, and scores its share of the win."""
    assert earlier.stdin
    assert earlier.stdout
    options: dict[str, Any] = dict(match.options)
    if match.game == "gizmos" and isinstance(cards := options.get("cards", "standard"), str):
        options["cards"] = RELEASED_SETS[cards]
    game = tt.new_game(match.game, seed=number // 2, **options)
    bot = tt.new_bot("master", number, seconds=match.bots[0])
    while (seat := game.to_move) is not None:
        if seat % 2 == number % 2:
            game.play(bot.choose(game.view(seat)))
        else:
            print(json.dumps(game.record()), file=earlier.stdin, flush=True)
            game.play(earlier.stdout.readline())
    return game.ranks[number % 2 :: 2].count(1) / game.ranks.count(1)


def play(match: Match, games: int, source: Path) -> str:
    path = resume_file("previous", (match, source))
    scores = list(map(float, path.read_text().split())) if path.exists() else []
    command = [sys.executable, "-c", SERVE, str(match.bots[0])]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, env=os.environ | {"PYTHONPATH": str(source)}, **pipes
    ) as earlier:
        for number in range(len(scores), games):
            scores.append(score_of(match, number, earlier))
            with path.open("a") as file:
                print(scores[-1], file=file)
    deals = np.reshape(scores[:games], (-1, 2)).mean(axis=1)
    margin = 1.96 * deals.std(ddof=1) / len(deals) ** 0.5
    return f"{title(match)}, {match.bots[0]} s: {deals.mean():.1%} ± {margin:.1%} in {games} games"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=", ".join({each.group: 0 for each in matches()}))
    parser.add_argument("--game", choices=sorted({each.game for each in matches()}))
    parser.add_argument("--option", help="only the matches that set this one")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--commit", default=COMMIT)
    asked = parser.parse_args()
    cache_root().mkdir(parents=True, exist_ok=True)
    source = install(asked.commit)
    for match in matches():
        is_asked = asked.game in (None, match.game) and asked.option in (None, *match.options)
        if is_asked and match.group in (asked.groups or [match.group]):
            print(play(match, 2 * asked.deals, source), flush=True)


if __name__ == "__main__":
    main()
