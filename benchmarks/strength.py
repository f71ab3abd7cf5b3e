"""Matches between bots: `python -m benchmarks.strength [GROUP ...]`, and see `--help`.

Games are noted as they end, so a run that was stopped goes on where it left off, as long as the
code and the weights are the same. Each game has one core.
"""

import argparse
import hashlib
import itertools
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tinkertable as tt
from tinkertable.base.files import cache_root
from tinkertable.bots.builtin import LEVELS
from tinkertable.bots.master.search import DETERMINIZED, Search
from tinkertable.core.snapshot import variant_of
from training.card_sets import random_set
from training.further_sets import random_further_set
from training.priced_sets import random_priced_set

SECONDS, QUICK, SHORT = 0.02, 0.005, 0.002
EVEN = {"start": "even"}
BOTH: dict[str, dict[str, Any]] = {"ingenious": {}, "gizmos": EVEN}
HOUSE_RULES: list[tuple[str, dict[str, Any]]] = [
    ("ingenious", {"winner": "total"}),
    ("ingenious", {"winner": "highest"}),
    ("ingenious", {"must_score": True}),
    ("ingenious", {"two_tiles": True}),
    ("ingenious", {"teams": True, "players": 4}),
    ("gizmos", {"start": "rising"}),
    ("gizmos", EVEN | {"start_black": False}),
    ("gizmos", EVEN | {"chain": "once"}),
    ("gizmos", EVEN | {"target": 8}),
    ("gizmos", EVEN | {"cards": "cascade", "chain": "once"}),
    ("gizmos", EVEN | {"cards": random_set(random.Random("unseen"), changed=1)}),
]
# The network has trained on none of these.
FURTHER_SETS: list[dict[str, Any]] = [
    {"cards": Path(__file__).with_name("harbour.csv")},
    {"cards": random_priced_set(random.Random("unseen"))},
    *(
        {"cards": random_further_set(random.Random(f"unseen {number}")), "chain": chain}
        for number, chain in enumerate(("endless", "once", "endless"))
    ),
]


class Match(NamedTuple):
    group: str
    game: str
    options: dict[str, Any]
    bots: Sequence[object]
    games: int = 400


class DeterminizedMaster:
    """`master`'s network inside the search that it keeps for games with secrets."""

    def choose(self, view: tt.View) -> tt.Move:
        search = Search(view, random.getrandbits(63), 1000, method=DETERMINIZED)
        return tt.Move(variant_of(view), search.finish())


def timed(seconds: float, *names: str) -> list[str]:
    return [name if name == "greedy" else f"{name}:seconds={seconds}" for name in names]


def matches() -> Iterator[Match]:
    for rival in ("search", "greedy"):
        for game, options in [*BOTH.items(), ("ingenious", {"rules": "published"})]:
            yield Match("main", game, options, timed(SECONDS, "master", rival))
    for game, options in HOUSE_RULES:
        yield Match("rules", game, options, timed(QUICK, "master", "search"))
    for options in [*FURTHER_SETS, {"cards": "clockwork"}]:
        yield Match("further", "gizmos", EVEN | options, timed(SECONDS, "master", "search"), 200)
    # Master is held to a small part of its budget, which can only narrow its lead.
    ladder = ["greedy", *LEVELS[:-1], "master:nodes=12000"]
    for game, options in BOTH.items():
        yield Match("four", game, options | {"players": 4}, timed(QUICK, "master", *["greedy"] * 3))
        yield Match("time", game, options, timed(SECONDS, "master") + timed(SHORT, "master"))
        for lower, higher in itertools.pairwise(ladder):
            yield Match("levels", game, options, [higher, lower], 200)
    for rules in ("basic", "published"):
        alone = {"rules": rules, "players": 1}
        yield Match("solo", "ingenious", alone, timed(SHORT, "master", "greedy"), 800)
    yield Match("searches", "gizmos", EVEN, ["master:nodes=1000", DeterminizedMaster])


def resume_file(benchmark: str, match: object) -> Path:
    """A match resumes only with the same bots, games and weights."""
    package = Path(tt.__file__).parent
    kinds = ("bots/**/*.py", "games/**/*.py", "games/**/*.npz")
    files = sorted(path for kind in kinds for path in package.glob(kind))
    name = hashlib.sha256(b"".join([repr(match).encode(), *map(Path.read_bytes, files)]))
    return cache_root() / f"{benchmark}-{name.hexdigest()[:16]}.jsonl"


def play(match: Match, share: float, workers: int) -> str:
    players = match.options.get("players", 2)
    result = tt.run_arena(
        match.game,
        match.bots,
        games=max(round(match.games * share / 4), 1) * 4,
        seed=1,
        workers=workers,
        results=resume_file("strength", match),
        **match.options,
    )
    first, second = result.bots[:2]
    found = f"{first.score:.1%} ({first.score_low:.1%} to {first.score_high:.1%})"
    if players == 1:
        found = f"{first.mean_points:.1f} points to {second.mean_points:.1f}"
    elif len(match.bots) > 2:
        margin = 1.96 * (first.wins * (1 - first.wins) / result.games) ** 0.5
        found = f"wins {first.wins:.1%} ± {margin:.1%}"
    return f"{title(match)}: {first.name} v {second.name}: {found}, {result.games} games"


def title(match: Match) -> str:
    options = (
        f"{name}={'unseen' if isinstance(value, list) else getattr(value, 'stem', value)}"
        for name, value in match.options.items()
    )
    return " ".join([match.game, *options])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=", ".join({each.group: 0 for each in matches()}))
    parser.add_argument("--game", choices=BOTH)
    parser.add_argument("--share", type=float, default=1, help="of the games, for a first look")
    parser.add_argument("--workers", type=int, default=1)
    asked = parser.parse_args()
    cache_root().mkdir(parents=True, exist_ok=True)
    for match in matches():
        if match.group in (asked.groups or [match.group]) and asked.game in (None, match.game):
            print(play(match, asked.share, asked.workers), flush=True)


if __name__ == "__main__":
    main()
