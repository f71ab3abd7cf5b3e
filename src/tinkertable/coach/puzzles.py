"""Puzzles: positions in which one idea is far better than any other, and the judging of answers."""

import functools
import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.validation import one_of
from tinkertable.coach.decisions import compare, decision_length
from tinkertable.coach.hints import Hint, explained
from tinkertable.coach.lines import expected_line
from tinkertable.core.game import Game, View
from tinkertable.core.moves import Move, event_of
from tinkertable.core.registry import load_game
from tinkertable.core.replay import game_after
from tinkertable.core.snapshot import count_moves, variant_of
from tinkertable.spec.variant import Puzzles

# A move that costs less than the first is right, and one that costs less than the second is close.
AS_GOOD, CLOSE = 0.03, 0.08
NODES = 30_000
ENDGAME = "endgame"  # a theme of every game

_DAILY_RATINGS = range(1250, 2100)
_NEAREST = 12  # puzzles, among which the next is chosen

Outcome = Literal["right", "close", "wrong"]


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: str  # as `View.to_text` writes it
    answers: tuple[str, ...]  # the best first
    themes: tuple[str, ...] = ()
    rating: int | None = None  # of a player who would solve it every other time
    played: str | None = None  # in a puzzle that was someone's mistake

    @property
    def id(self) -> str:
        return position_id(self.position)

    @property
    def view(self) -> View:
        return View.from_text(self.position)


class Judgement(NamedTuple):
    outcome: Outcome
    tried: Hint
    answer: Hint
    after: Game  # a guess at how the move that was tried is met


def position_id(position: str) -> str:
    return hashlib.sha256(position.encode()).hexdigest()[:12]


def puzzle_spec(game: str) -> Puzzles:
    kind = load_game(game)
    if kind.puzzles is None:
        raise kind.unsupported("puzzles")
    return kind.puzzles


def themes_in(game: str) -> list[str]:
    """List the themes that some puzzle has."""
    used = {theme for each in puzzles_of(game).values() for theme in each.themes}
    named = dict.fromkeys([*puzzle_spec(game).themes.values(), ENDGAME])
    return [theme for theme in named if theme in used]


def theme_name(game: str, theme: str | None) -> str | None:
    return None if theme is None else one_of("unknown_theme", "a theme", theme, themes_in(game))


@functools.cache
def puzzles_of(game: str) -> dict[str, Puzzle]:
    """Give a game's puzzles by id."""
    rows = map(json.loads, puzzle_spec(game).file.read_text(encoding="utf-8").splitlines())
    found = (
        Puzzle(row["position"], tuple(row["answers"]), tuple(row["themes"]), row["rating"])
        for row in rows
    )
    return {puzzle.id: puzzle for puzzle in found}


def find_puzzle(game: str, puzzle_id: str) -> Puzzle:
    if puzzle_id not in puzzles_of(game):
        raise OptionError("no_puzzle", "There is no puzzle {value}.", value=quoted(puzzle_id))
    return puzzles_of(game)[puzzle_id]


def daily_puzzle(game: str, day: date) -> Puzzle:
    """It is the same for everyone, and neither among the easiest nor among the hardest."""
    ids = sorted(at for at, each in puzzles_of(game).items() if each.rating in _DAILY_RATINGS)
    return puzzles_of(game)[ids[day.toordinal() % len(ids)]]


def next_puzzle(
    game: str, rating: float, tried: Collection[str], theme: str | None, salt: str
) -> Puzzle:
    """Choose one near a rating, and a new one while there are any. The same `salt` repeats it."""
    found: Iterable[Puzzle] = puzzles_of(game).values()
    if theme := theme_name(game, theme):
        found = [each for each in found if theme in each.themes]
    fresh = [each for each in found if each.id not in tried]
    near = sorted(fresh, key=lambda each: abs((each.rating or 0) - rating))[:_NEAREST]
    return min(near or found, key=lambda each: position_id(salt + each.id))


def from_mistake(position: str, played: str, nodes: int) -> Puzzle | None:
    """Make a puzzle of a move that a review disliked, unless a longer search excuses it."""
    view = View.from_text(position)
    if decision_length(view) > 1:
        return None
    own, best = compare(view, [played], nodes)
    if best.outcome.chances[view.to_move or 0] - own.outcome.chances[view.to_move or 0] < AS_GOOD:
        return None
    return Puzzle(position, (str(best.moves[0]),), played=played)


def judge(puzzle: Puzzle, move: Move | str, nodes: int = NODES) -> Judgement:
    """A move that is not among the answers is searched, so that any which is as good is right."""
    variant = variant_of(view := puzzle.view)
    tried = _weigh(puzzle.position, str(Move(variant, event_of(variant, move))), nodes)
    answer = _weigh(puzzle.position, puzzle.answers[0], nodes)
    cost = (answer.chance or 0) - (tried.chance or 0)
    outcome: Outcome = "right" if cost < AS_GOOD else "close" if cost < CLOSE else "wrong"
    if str(tried.move) in puzzle.answers:
        outcome = "right"
    elif str(tried.move) == puzzle.played:
        outcome = "wrong"
    steps, guess = expected_line(view, tried.moves, nodes)
    replies = max((at + 1 for at, step in enumerate(steps) if step.seat != view.seat), default=0)
    later = sum(len(step.moves) for step in steps[replies:])
    return Judgement(outcome, tried, answer, game_after(guess, count_moves(guess) - later))


@functools.lru_cache(maxsize=256)
def _weigh(position: str, move: str, nodes: int) -> Hint:
    view = View.from_text(position)
    return explained(view, compare(view, [move], nodes)[0], nodes)
