"""The review of a game: what each move cost, and what luck did in between."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tinkertable.base.json import as_json
from tinkertable.base.validation import whole_number
from tinkertable.coach.decisions import (
    Basis,
    Prospects,
    basis_of,
    best_decisions,
    compare,
    decision_length,
    final_prospects,
    prospects,
)
from tinkertable.coach.grades import COSTLY, Grade, accuracy_of, grade_of
from tinkertable.coach.hints import Hint, explained, read_nodes
from tinkertable.coach.luck import luck_after
from tinkertable.core.game import Game, View, require_turn
from tinkertable.core.moves import Move
from tinkertable.core.partial import AnyGame, PartialGame, as_seen, open_record, whole_game
from tinkertable.core.replay import game_after, moves_of

REVIEW_NODES = 50_000


@dataclass(frozen=True, slots=True)
class Verdict:
    """One move, judged by what its player could know.

    In a decision of several moves, the first to differ from the best bears the cost of them all,
    and the luck follows the last.
    """

    number: int  # from 1
    seat: int
    played: Hint
    best: Hint  # the same as `played`, if nothing better was found
    cost: float  # how much worse its player's prospects are than after the best move
    luck: Prospects  # what the draws that followed it brought, beyond the average
    basis: Basis = field(default="all", metadata={"optional": True})  # in the JSON, unless "all"
    grade: Grade | None = None  # It follows from the cost, and is None if the basis is "none".

    def __post_init__(self) -> None:
        grade = None if self.basis == "none" else grade_of(self.cost, self.best)
        object.__setattr__(self, "grade", grade)

    def __setstate__(self, state: Sequence[Any]) -> None:
        Verdict.__init__(self, *state)  # The first release's pickles end before `basis`.

    def to_json(self) -> dict[str, Any]:
        hints = {"played": self.played.to_json(), "best": self.best.to_json()}
        rest = {"cost": self.cost, "grade": self.grade, "luck": list(self.luck)}
        basis = {} if self.basis == "all" else {"basis": self.basis}
        return {"number": self.number, "seat": self.seat, **hints, **rest, **basis}


@dataclass(frozen=True, slots=True)
class Account:
    """How one seat's prospects came from `start` to `end`: the three between add up to that."""

    start: float
    own_moves: float
    other_moves: float
    luck: float
    end: float
    revisions: float = 0.0  # the part of `other_moves` that is the coach changing its mind

    def __setstate__(self, state: Sequence[Any]) -> None:
        Account.__init__(self, *state)  # The first release's pickles end before `revisions`.


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """Its figures are chances of winning, from 0 to 1. In a game for one they are points."""

    curve: tuple[Prospects, ...]  # before each move, and after the last
    moves: tuple[Verdict, ...]
    accounts: tuple[Account, ...]  # by seat

    @property
    def accuracy(self) -> tuple[float | None, ...]:
        """By seat, from 0 to 1, or None for one with no move that could be judged."""
        judged = [each for each in decisions_of(self) if each.grade]
        return tuple(
            accuracy_of([(each.cost, each.best) for each in judged if each.seat == seat])
            for seat in range(len(self.accounts))
        )

    def costliest(self, seat: int | None = None, count: int = 5) -> list[Verdict]:
        """List the worst moves of one seat or of all, leaving out those that hardly matter."""
        if seat is not None:
            seat = whole_number("seat", seat, range(len(self.accounts)))
        count = whole_number("count", count, range(1_000_001))
        costly = [each for each in self.moves if each.grade in COSTLY and seat in (None, each.seat)]
        return sorted(costly, key=lambda each: -each.cost)[:count]

    def to_json(self) -> dict[str, Any]:
        seats = range(len(self.accounts))
        return {
            "unit": "points" if len(seats) == 1 else "chance",
            "curve": as_json(self.curve),
            "moves": [each.to_json() for each in self.moves],
            "accounts": as_json(self.accounts),
            "accuracy": list(self.accuracy),
            "costliest": [[each.number for each in self.costliest(seat)] for seat in seats],
        }

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves>"


def _runs(review: Review) -> Iterator[tuple[Verdict, int]]:
    last = 0
    while last < len(review.moves):
        run = review.moves[last : last + len(review.moves[last].played.moves)]
        costly = max(run, key=lambda each: each.cost)
        last = run[-1].number
        yield replace(costly, number=run[0].number, luck=run[-1].luck), last


def decisions_of(review: Review) -> list[Verdict]:
    """Give a verdict on each whole decision, numbered as its first move."""
    return [verdict for verdict, _ in _runs(review)]


def decision_at(review: Review, number: int) -> tuple[Verdict, int]:
    """Give the verdict on a move's whole decision, and the number of its last move."""
    return next((verdict, last) for verdict, last in _runs(review) if last >= number)


class _Judgement(NamedTuple):
    seat: int
    played: Hint
    best: Hint
    before: Prospects  # after the best move
    after: Prospects  # after the move played
    basis: Basis


def _judge(view: View, moves: Sequence[Move], nodes: int) -> Iterator[_Judgement]:
    """Weigh one decision, and give a judgement for each of its moves."""
    own, best = compare(view, moves, nodes)
    seat, played = require_turn(view), explained(view, own, nodes)
    standing = played if best is own else explained(view, best, nodes)
    before, basis = prospects(view, best), basis_of(view, moves[0])[1]
    for at, move in enumerate(own.moves):
        better = replace(standing, move=standing.moves[at])
        if move == better.move:
            better = replace(better, moves=own.moves)
            yield _Judgement(seat, better, better, before, before, basis)
        else:
            after = prospects(view, own)
            yield _Judgement(seat, replace(played, move=move), better, before, after, basis)
            standing, before = played, after


class Reviewer:
    """Goes through a game one position at a time, so that its caller can stop or show progress."""

    def __init__(self, game: AnyGame, nodes: int) -> None:
        self._game, self._nodes = whole_game(game, 0) if isinstance(game, Game) else game, nodes
        self._moves = moves_of(self._game)
        self._judged: list[_Judgement] = []  # to the end of the decision under way
        self._luck: list[Prospects] = []
        self.curve: list[Prospects] = []
        self.total = len(self._moves) + 1

    @property
    def finished(self) -> bool:
        return len(self.curve) == self.total

    def step(self) -> None:
        done = len(self.curve)
        if done == len(self._judged) < len(self._moves):
            position = game_after(self._game, done)
            view = position.view(position.to_move)
            self._judged += _judge(view, self._moves[done:][: decision_length(view)], self._nodes)
        judged = done < len(self._judged)
        self.curve.append(self._judged[done].before if judged else self._at_the_end())
        if done > 0:
            self._luck.append(self._luck_before(done))

    def result(self) -> Review:
        verdicts, changes, revisions = [], [], []
        judged = self._judged[: len(self._moves)]
        for at, (seat, played, best, _, after, basis) in enumerate(judged):
            changes.append(_less(after, self.curve[at]))
            luck = self._luck[at]
            revisions.append(_less(_less(self.curve[at + 1], after), luck))
            verdicts.append(
                Verdict(at + 1, seat, played, best, abs(changes[at][seat]), luck, basis)
            )

        def account(seat: int) -> Account:
            moves = list(zip(verdicts, changes, strict=True))
            revised = sum((each[seat] for each in revisions), 0.0)
            return Account(
                start=self.curve[0][seat],
                own_moves=sum((by[seat] for move, by in moves if move.seat == seat), 0.0),
                other_moves=sum((by[seat] for move, by in moves if move.seat != seat), revised),
                luck=sum((move.luck[seat] for move in verdicts), 0.0),
                end=self.curve[-1][seat],
                revisions=revised,
            )

        accounts = tuple(map(account, range(self._game.players)))
        return Review(tuple(self.curve), tuple(verdicts), accounts)

    def _luck_before(self, made: int) -> Prospects:
        """With unknown draws, or with no rival, it is all that changes from move to move."""
        if isinstance(self._game, PartialGame) or self._game.players == 1:
            return _less(self.curve[made], self._judged[made - 1].after)
        return luck_after(self._game, made - 1, self._nodes)

    def _at_the_end(self) -> Prospects:
        game = self._game
        if not game.is_over:
            view = game.view(game.to_move)
            if not view.legal_moves():
                view = as_seen(game).view(game.to_move)
            return prospects(view, best_decisions(view, 1, self._nodes)[0])
        return final_prospects(game)


def review(
    game: AnyGame | Mapping[str, Any],
    *,
    nodes: int = REVIEW_NODES,
    progress: Callable[[int], object] | None = None,
) -> Review:
    """Judge every move of a game or a record, which may be unfinished, or have unknowns.

    `nodes` is how long to think about each. `progress` is called with the number of moves done.
    """
    whole = game if isinstance(game, Game | PartialGame) else open_record(game, seed=0)
    reviewer = Reviewer(whole, read_nodes(nodes))
    while not reviewer.finished:
        reviewer.step()
        if progress is not None and not reviewer.finished:
            progress(len(reviewer.curve))
    return reviewer.result()


def _less(first: Prospects, second: Prospects) -> Prospects:
    return tuple(one - other for one, other in zip(first, second, strict=True))
