"""Mine puzzles from self-play: `python -m training.puzzles`. Stopped, it goes on where it was.

Each game is between two bots of any strength. A glance and a short search pick out the positions
in which one idea seems far ahead, and two far deeper ones, from its text alone, must agree.
"""

import argparse
import json
import random
import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

import tinkertable as tt
from tinkertable.bots.master import analyse
from tinkertable.coach.decisions import decision_length
from tinkertable.coach.puzzles import AS_GOOD, CLOSE, ENDGAME, NODES, Puzzle, puzzle_spec
from tinkertable.core.registry import GAMES, load_game
from tinkertable.core.snapshot import variant_of

COUNT = 520
MARGIN = 0.12  # by which every other idea is behind
SIEVES = ((40, 0.03), (1200, 0.10))  # nodes, and the margin that they must find

PLAYERS = ("greedy", "beginner", "casual", "club", "expert")
TRIES = {"beginner": 6, "casual": 6, "club": 6, "expert": 3}  # by which a puzzle is rated
BANDS = (1100, 1400, 1700, 2000)  # of ratings
MOST_IN_A_BAND = 0.32

_FEWEST_MOVES = 5  # that are legal
_MOST_ANSWERS = 0.25  # of those
_LEAST_CHANCE = 0.3
_APART = 6  # moves, between two puzzles of one game
_LAST_TURNS = 6
_RATINGS = np.arange(600, 2601, 10)
_PRIOR_RATING, _PRIOR_DEVIATION = 1500, 500


def clear_answers(view: tt.View, nodes: int, margin: float, seed: int = 0) -> list[tt.Move]:
    """List the moves that are as good as the best, if all that are unlike them are far behind."""
    seat, alike = view.to_move or 0, variant_of(view).display.alike
    is_deep = nodes >= NODES
    found = analyse(view, nodes, seed, keep=6 if is_deep else 1)
    best = max(each.chances[seat] for each in found)
    behind = [(each.move, best - each.chances[seat]) for each in found]
    answers = [move for move, cost in behind if cost < min(AS_GOOD, margin)]
    near = [move for move, cost in behind if cost < margin and move not in answers]
    if best < _LEAST_CHANCE or len(answers) + len(near) == len(found):
        return []
    if is_deep and any(AS_GOOD <= cost < CLOSE for _, cost in behind):
        return []  # Such a move might yet prove the better.
    is_few = len(answers) <= _MOST_ANSWERS * len(view.legal_moves())
    is_clear = is_few and all(any(alike(view, move, each) for each in answers) for move in near)
    return answers if is_clear else []


def rating_of(view: tt.View, answers: list[tt.Move]) -> int:
    """Find the rating that best explains how often each level finds an answer."""
    anchors = variant_of(view).level_ratings
    likelihood = -0.5 * ((_RATINGS - _PRIOR_RATING) / _PRIOR_DEVIATION) ** 2
    for level, tries in TRIES.items():
        bot, chance = tt.new_bot(level, 0), 1 / (1 + 10 ** ((_RATINGS - anchors[level]) / 400))
        solved = sum(bot.choose(view) in answers for _ in range(tries))
        likelihood += solved * np.log(chance) + (tries - solved) * np.log(1 - chance)
    return int(_RATINGS[likelihood.argmax()])


def band_of(rating: int) -> int:
    return int(np.searchsorted(BANDS, rating, side="right"))


def puzzle_in(view: tt.View, turns_left: int, full_bands: set[int]) -> Puzzle | None:
    if decision_length(view) > 1 or len(view.legal_moves()) < _FEWEST_MOVES:
        return None
    for nodes, margin in SIEVES:
        if not (answers := clear_answers(view, nodes, margin)):
            return None
    if band_of(rating_of(view, answers)) in full_bands:
        return None
    view = tt.View.from_text(position := view.to_text())
    answers = clear_answers(view, NODES, MARGIN, seed=1)
    if not answers or answers[0] not in clear_answers(view, NODES, MARGIN, seed=2):
        return None
    display, named = variant_of(view).display, puzzle_spec(view.name).themes
    reasons = display.reasons(view, answers[0]) if display.reasons else ()
    themes = [named[each.code] for each in reasons if each.code in named]
    themes += [ENDGAME] * (turns_left <= _LAST_TURNS)
    rating = rating_of(view, answers)
    puzzle = Puzzle(position, tuple(map(str, answers)), tuple(dict.fromkeys(themes)), rating)
    return puzzle if themes and band_of(rating) not in full_bands else None


def puzzles_in_game(name: str, seed: str, full_bands: set[int]) -> Iterator[Puzzle]:
    rng = random.Random(seed)
    game = tt.new_game(name, 2, rng.getrandbits(63), **rng.choice(puzzle_spec(name).options))
    first = rng.randrange(len(PLAYERS))
    pair = rng.sample([first, min(first + rng.randrange(2), len(PLAYERS) - 1)], 2)
    bots, views = [tt.new_bot(PLAYERS[at], rng.getrandbits(63)) for at in pair], []
    while (seat := game.to_move) is not None:
        views.append(game.view(seat))
        game.play(bots[seat].choose(views[-1]))
    at = rng.randrange(_APART)
    while at < len(views):
        seats = [view.seat for view in views[at:]]
        turns_left = 1 + sum(one != other for one, other in pairwise(seats))
        if puzzle := puzzle_in(views[at], turns_left, full_bands):
            yield puzzle
        at += _APART if puzzle else 1


def mine(name: str, count: int, seed: int, folder: Path) -> Path:
    """The file has a line for each puzzle, with the number of the game that it came from."""
    path = folder / f"{name}-puzzles-{seed}.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    rows = [json.loads(line) for line in lines]
    number = rows[-1]["game"] if rows else 0
    while len(rows) < count:
        number += 1
        bands = Counter(band_of(row["rating"]) for row in rows)
        full = {band for band, found in bands.items() if found >= MOST_IN_A_BAND * count}
        if not (found := list(puzzles_in_game(name, f"{name} {seed} {number}", full))):
            continue
        for each in found:
            told = {"rating": each.rating, "themes": each.themes, "answers": each.answers}
            rows.append({"game": number, **told, "position": each.position})
        unfinished = path.with_suffix(".part")
        unfinished.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        unfinished.replace(path)
        print(f"{name}: {len(rows)} puzzles from {number} games", flush=True)
    return path


def main() -> None:
    games = [name for name in GAMES if load_game(name).puzzles]
    parser = argparse.ArgumentParser("python -m training.puzzles", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=games, default=games)
    parser.add_argument("--count", type=int, default=COUNT)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=Path("checkpoints"))
    parser.add_argument("--install", action="store_true", help="replace the package's puzzles")
    asked = parser.parse_args()
    if asked.count < 1:
        parser.error("--count must be 1 or more")
    try:
        asked.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {asked.folder}: {error.strerror}")
    for name in asked.only:
        print(f"Wrote {(path := mine(name, asked.count, asked.seed, asked.folder))}")
        if asked.install:
            shutil.copy(path, puzzle_spec(name).file)


if __name__ == "__main__":
    main()
