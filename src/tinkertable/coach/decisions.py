"""Analyses decisions. Most are one move, but a game may say that a run of moves is one choice."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from tinkertable.base.errors import IllegalMoveError
from tinkertable.bots.master import MoveAnalysis, analyse
from tinkertable.core.dry_run import view_after
from tinkertable.core.game import View, require_turn, unknown_pieces, with_states
from tinkertable.core.moves import Move, event_of
from tinkertable.core.snapshot import Snapshot, states_of, variant_of

_ANALYSED_FOR_EACH = 3  # Many of the best moves are alike, and only one of those is given.

Moves = tuple[Move, ...]
Prospects = tuple[float, ...]  # by seat: its team's chance of winning, or alone the expected score
# Every legal move; or, since what the mover held is not known, those of the same piece, or none.
Basis = Literal["all", "piece", "none"]


class DecisionAnalysis(NamedTuple):
    moves: Moves
    outcome: MoveAnalysis  # of the last of them


def decision_length(view: View) -> int:
    """Count the moves that are left of the decision that the seat to move is making."""
    decisions = variant_of(view).display.decisions
    return decisions.length(view) if decisions else 1


def read_decision(view: View, moves: Sequence[Move | str]) -> Moves:
    """Read a decision's moves, or the first of them, and refuse any that breaks a rule."""
    require_turn(view)
    variant, length = variant_of(view), decision_length(view)
    if not 0 < len(moves) <= length:
        raise IllegalMoveError(
            "not_one_decision", "This decision takes at most {count} of the moves.", count=length
        )
    read = tuple(Move(variant, event_of(variant, move)) for move in moves)
    view_after(view, read[:-1]).preview(read[-1])
    return read


def split_decision(view: View, text: str) -> list[str]:
    """Part typed moves at their commas. Where only one move is due, a comma may belong to it."""
    return text.split(",") if decision_length(view) > 1 else [text]


def best_decisions(view: View, count: int, nodes: int) -> list[DecisionAnalysis]:
    """Give up to `count` good decisions, the best first and no two alike."""
    if decision_length(view) > 1:
        share = max(nodes // (2 * count), 1)
        found = [_weigh(view, each, share) for each in islice(_candidates(view, share), count)]
        return sorted(found, key=lambda each: -each.outcome.utility)
    chosen: list[MoveAnalysis] = []
    for each in analyse(view, nodes, keep=1 + (count - 1) * _ANALYSED_FOR_EACH):
        if not any(variant_of(view).display.alike(view, each.move, other.move) for other in chosen):
            chosen.append(each)
    return [DecisionAnalysis((each.move,), each) for each in chosen[:count]]


def compare(
    view: View, moves: Sequence[Move | str], nodes: int
) -> tuple[DecisionAnalysis, DecisionAnalysis]:
    """Analyse any legal decision beside the best, and give both. The best is never the worse.

    A decision that is only begun is finished as the coach would finish it. `basis_of` says what
    the best is chosen from.
    """
    given, seat = read_decision(view, moves), require_turn(view)
    view, basis = basis_of(view, given[0])
    if decision_length(view) == 1:
        analysed = analyse(view, nodes, also=given[0])
        own = DecisionAnalysis(given, next(each for each in analysed if each.move == given[0]))
        best = DecisionAnalysis((analysed[0].move,), analysed[0])
    else:
        own = _weigh(view, _finish(view, given, nodes), nodes)
        best = _weigh(view, _set_against(view, _finish(view, (), nodes), given[0]), nodes)
    return own, own if basis == "none" else max(
        own, best, key=lambda each: prospects(view, each)[seat]
    )


def basis_of(view: View, move: Move) -> tuple[View, Basis]:
    """Say what a move can be set against, and give the view to do that from."""
    secrets = unknown_pieces(view)
    if secrets is None:
        return view, "all"
    states = secrets.with_only(states_of(view), event_of(variant_of(view), move))
    return (view, "none") if states is None else (with_states(view, states), "piece")


def prospects(view: View, analysed: DecisionAnalysis) -> Prospects:
    return outcome_prospects(view, analysed.outcome)


def outcome_prospects(view: View, outcome: MoveAnalysis) -> Prospects:
    return (outcome.lead,) if view.players == 1 else outcome.chances


def final_prospects(game: Snapshot) -> Prospects:
    if game.players == 1:
        return (float(game.scores[0]),)
    team = variant_of(game).rules[0].team
    winners = {team[seat] for seat, rank in enumerate(game.ranks) if rank == 1}
    return tuple((rank == 1) / len(winners) for rank in game.ranks)


def _finish(view: View, moves: Moves, nodes: int) -> Moves:
    length = decision_length(view)
    while len(moves) < length:
        moves += (analyse(view_after(view, moves), max(nodes // length, 1))[0].move,)
    return moves


def _candidates(view: View, nodes: int) -> Iterator[Moves]:
    """Give the best way on from each first move, and then the best with each other last move."""
    finished = (_finish(view, (each.move,), nodes) for each in analyse(view, nodes))
    best = next(finished)
    varied = ((*best[:-1], last) for last in view_after(view, best[:-1]).legal_moves())
    seen = set()
    for moves in chain([best], finished, varied):
        if (usual := _in_usual_order(view, moves)) not in seen:
            seen.add(usual)
            yield usual


def _weigh(view: View, moves: Moves, nodes: int) -> DecisionAnalysis:
    """The same decision gets the same figures, in whichever order it was made."""
    *before, last = _in_usual_order(view, moves)
    analysed = analyse(view_after(view, before), nodes, also=last)
    return DecisionAnalysis(moves, next(each for each in analysed if each.move == last))


def _order_matters(view: View) -> bool:
    decisions = variant_of(view).display.decisions
    return decisions is None or decisions.order_matters(view)


def _in_usual_order(view: View, moves: Moves) -> Moves:
    if _order_matters(view):
        return moves
    return tuple(sorted(moves, key=lambda move: event_of(variant_of(view), move)))


def _set_against(view: View, moves: Moves, played: Move) -> Moves:
    """Begin with another move than the one played, so that a review's cost falls on it."""
    if _order_matters(view):
        return moves
    return tuple(sorted(_in_usual_order(view, moves), key=lambda move: move == played))
