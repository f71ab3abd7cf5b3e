"""The line that the coach expects after a decision, from what its player can know."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tinkertable.base.errors import IllegalMoveError
from tinkertable.bots.master.search import Search
from tinkertable.coach.decisions import Moves, decision_length
from tinkertable.core.game import Game, View
from tinkertable.core.moves import Move
from tinkertable.core.partial import whole_game
from tinkertable.core.replay import game_after, moves_of
from tinkertable.core.snapshot import count_moves, variant_of

_GUESSES = 4
_MAX_SAMPLES = 64  # among which to find them: an unknown rack need not allow the decision
_OTHER_DRAWS = 8
_SHARE = 120  # Each search has this part of the budget, so a line adds about a tenth to it.
_MAX_STEPS = 6


@dataclass(frozen=True, slots=True)
class Step:
    """One decision in a line."""

    seat: int
    moves: Moves

    def to_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "moves": [str(move) for move in self.moves]}

    def __str__(self) -> str:
        return ", ".join(map(str, self.moves))


def best_move(game: Game, nodes: int) -> Move:
    """Choose for whoever is to move, from their own view."""
    return Move(variant_of(game), Search(game.view(game.to_move), 0, nodes).finish())


def expected_line(view: View, moves: Moves, nodes: int) -> tuple[tuple[Step, ...], Game]:
    """Follow a decision through the replies, to the end of its player's next turn.

    It is played in several guesses at the secrets and the luck, and each step is the one that most
    of them agree on. The game that is given is a guess in which the whole line was played.
    """
    samples = (_where_legal([view.sample(seed)], moves) for seed in range(_MAX_SAMPLES))
    if not (games := [game for (game,) in islice(filter(None, samples), _GUESSES)]):
        return (), view.sample(0)
    steps: list[Step] = []
    turns, last, has_secrets = 0, view.seat, variant_of(view).has_secrets
    while len(steps) < _MAX_STEPS and (seat := games[0].to_move) is not None:
        turns += seat != last or view.players == 1
        if turns > view.players:
            break
        games = [game for game in games if game.to_move == seat]
        # A piece that has yet to turn up would puzzle a reader, unless a rival hides it anyway.
        is_hidden = has_secrets and seat != view.seat
        others = _with_other_draws(view, games[0]) if has_secrets and not is_hidden else []
        for step in _likeliest_first(games, max(nodes // _SHARE, 1)):
            afters = _where_legal(games, step)
            if is_hidden or len(afters + _where_legal(others, step)) == len(games + others):
                break
        else:
            break
        steps.append(Step(seat, step))
        games, last = afters, seat
    return tuple(steps), games[0]


def _with_other_draws(view: View, guess: Game) -> list[Game]:
    """Play a line again with the same secrets. A rival's step may have left only this one guess."""
    done = count_moves(view)
    before = game_after(guess, done)
    roots = [whole_game(before, _MAX_SAMPLES + seed) for seed in range(_OTHER_DRAWS)]
    games = _where_legal(roots, tuple(moves_of(guess)[done:]))
    return [game for game in games if game.to_move == view.seat]


def _likeliest_first(games: Sequence[Game], nodes: int) -> list[Moves]:
    chosen = [_decide(game.copy(), nodes) for game in games]

    def support(step: Moves) -> int:
        votes = 0
        for game, theirs in zip(games, chosen, strict=True):
            if theirs != step and step[0] in game.legal_moves():
                view = game.view(game.to_move)
                votes += variant_of(game).display.alike(view, step[0], theirs[0])
        return votes + 2 * chosen.count(step)

    return sorted(dict.fromkeys(chosen), key=support, reverse=True)


def _decide(game: Game, nodes: int) -> Moves:
    moves = []
    for _ in range(length := decision_length(game.view(game.to_move))):
        moves.append(best_move(game, max(nodes // length, 1)))
        game.play(moves[-1])
    return tuple(moves)


def _where_legal(games: Sequence[Game], moves: Moves) -> list[Game]:
    """Give copies of the games that allow some moves, after them."""
    afters = []
    for game in map(Game.copy, games):
        try:
            for move in moves:
                game.play(move)
        except IllegalMoveError:
            continue
        afters.append(game)
    return afters
