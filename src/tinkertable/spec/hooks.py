"""The kernels that make a game. Generic kernels call these hooks, and `bind` puts a game's in.

Those in `REQUIRED` must be given. The rest have defaults, which suit a game with no secrets.
An *event* is a whole number from 0 up that stands for a player's move or an outcome of chance.
"""

from typing import Annotated

from tinkertable.jit.decorators import generic
from tinkertable.jit.memory import stack_allocator
from tinkertable.jit.random import Stream, next_random, random_below
from tinkertable.jit.structs import Floats, Ints, copy

PLAYER, CHANCE, OVER = range(3)
MAX_PLAYERS = 4
MAX_MOVES = 5600
LOWEST = -(2**62)  # below any score or rank key
LEGAL = 0
SECRET = 1

_new_move_list = stack_allocator(MAX_MOVES)


class BaseState:
    waiting: Annotated[int, "i8"]  # for PLAYER or CHANCE, or OVER
    seat: Annotated[int, "i8"]  # who moves, or for whom chance does


class BaseRules:
    players: Annotated[int, "i8"]
    teams: Annotated[int, "i8"]  # Whoever has no partner is a team of one.
    team: Annotated[Ints, f"{MAX_PLAYERS}i8"]  # by seat; a team's number is its first seat's


class MoveBuffer:
    """Where a game rates moves, since kernels do not allocate."""

    moves: Annotated[Ints, f"{MAX_MOVES}i4"]
    ratings: Annotated[Floats, f"{MAX_MOVES}f4"]
    scratch: Annotated[Floats, "4096f4"]


def start(state: BaseState, rules: BaseRules) -> None:
    """Set a zeroed state up for its first event."""
    raise NotImplementedError


def list_moves(state: BaseState, rules: BaseRules, moves: Ints) -> int:
    """Write the legal moves in a fixed order, and count them. A view serves as well as a state.

    There must be from 1 to MAX_MOVES. `moves` can be indexed, but does not know its length.
    """
    raise NotImplementedError


def check_event(state: BaseState, rules: BaseRules, event: int) -> int:
    """Give the *violation*: the number, from 1, of the rule that an event would break, or LEGAL."""
    raise NotImplementedError


def apply(state: BaseState, rules: BaseRules, event: int) -> None:
    """Carry out a legal event, and all that follows until a player or chance is needed."""
    raise NotImplementedError


def score(state: BaseState, rules: BaseRules, seat: int) -> int:
    """Give a seat's points, which may be below 0, were the game to end now."""
    raise NotImplementedError


REQUIRED = (start, list_moves, check_event, apply, score)


@generic
def sample_chance(state: BaseState, rules: BaseRules, random_bits: int) -> int:
    """Turn 63 random bits into an outcome of chance. A game that waits for CHANCE needs this."""
    return 0


@generic
def rank_key(state: BaseState, rules: BaseRules, seat: int) -> int:
    """Give the score and its tie-breaks as one number, of which more is better."""
    return score(state, rules, seat)


@generic
def observe(state: BaseState, rules: BaseRules, seat: int, view: BaseState) -> None:
    """Fill a view with what a seat knows, or with -1 a spectator. Only secrets need their own."""
    copy(view, state)


@generic
def sample(view: BaseState, rules: BaseRules, stream: Stream, state: BaseState) -> None:
    """Fill a state with one of those that agree with a view."""
    copy(state, view)


@generic
def public_info(state: BaseState, rules: BaseRules, event: int) -> int:
    """Say what everyone learnt from the event just applied.

    The lowest bit is SECRET if only its seat saw the event. The rest is the game's own.
    """
    return 0


@generic
def random_move(state: BaseState, rules: BaseRules, stream: Stream) -> int:
    """Pick a legal move, each as likely as the next. A game may know a quicker way."""
    moves = _new_move_list()
    return moves[random_below(next_random(stream), list_moves(state, rules, moves))]


@generic
def rate_moves(state: BaseState, rules: BaseRules, buffer: MoveBuffer, spare: BaseState) -> int:
    """List and count the moves worth a thought, rated by what the mover sees each gain at once."""
    count = list_moves(state, rules, buffer.moves)
    for at in range(count):
        copy(spare, state)
        apply(spare, rules, buffer.moves[at])
        buffer.ratings[at] = score(spare, rules, state.seat)
    return count


@generic
def evaluate(state: BaseState, rules: BaseRules, seat: int) -> float:
    """Estimate a seat's prospects, from -1 to 1."""
    rival = LOWEST if rules.teams > 1 else 0
    for other in range(rules.players):
        if rules.team[other] != rules.team[seat]:
            rival = max(rival, score(state, rules, other))
    lead = score(state, rules, seat) - rival
    return lead / (abs(lead) + (1 if state.waiting == OVER else 10))
