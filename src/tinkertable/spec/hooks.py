"""The kernels that every game supplies. Generic kernels call these; `bind` puts a game's in.

An *event* is a whole number that stands for a player's move or an outcome of chance.
"""

from typing import Annotated

from tinkertable.jit.random import Stream
from tinkertable.jit.structs import Floats, Ints

PLAYER, CHANCE, OVER = range(3)
MAX_PLAYERS = 4
MAX_MOVES = 5600
LEGAL = 0
SECRET = 1


class BaseState:
    waiting: Annotated[int, "i8"]  # for PLAYER or CHANCE, or OVER
    seat: Annotated[int, "i8"]  # who moves, or for whom chance does


class BaseRules:
    players: Annotated[int, "i8"]
    horizon: Annotated[int, "i8"]  # how many moves a search should first look ahead
    teams: Annotated[int, "i8"]  # Whoever has no partner is a team of one.
    team: Annotated[Ints, f"{MAX_PLAYERS}i8"]  # by seat
    typical_lead: Annotated[int, "i8"]  # in points, of a clear winner
    beginner_noise: Annotated[float, "f8"]  # in usual leads, by which a beginner misjudges a move


class MoveBuffer:
    """Room for a game to rate moves in, since kernels do not allocate."""

    moves: Annotated[Ints, f"{MAX_MOVES}i4"]
    ratings: Annotated[Floats, f"{MAX_MOVES}f4"]
    scratch: Annotated[Floats, "4096f4"]


def start(state: BaseState, rules: BaseRules) -> None:
    """Set a zeroed state up for its first event."""
    raise NotImplementedError


def list_moves(state: BaseState, rules: BaseRules, moves: Ints) -> int:
    """Write the legal moves in a fixed order, and count them. A view serves as well as a state."""
    raise NotImplementedError


def random_move(state: BaseState, rules: BaseRules, stream: Stream) -> int:
    """Pick a legal move, each as likely as the next."""
    raise NotImplementedError


def sample_chance(state: BaseState, rules: BaseRules, random_bits: int) -> int:
    """Turn one roll into an outcome of chance."""
    raise NotImplementedError


def check_event(state: BaseState, rules: BaseRules, event: int) -> int:
    """Give the number of the rule that an event would break in a running game, or LEGAL."""
    raise NotImplementedError


def apply(state: BaseState, rules: BaseRules, event: int) -> None:
    """Carry out a legal event, and all that follows until a player or chance is needed."""
    raise NotImplementedError


def public_info(state: BaseState, rules: BaseRules, event: int) -> int:
    """Note what everyone learnt from the event just applied.

    The lowest bit is SECRET if only its seat saw the event. The rest is the game's own.
    """
    raise NotImplementedError


def score(state: BaseState, rules: BaseRules, seat: int) -> int:
    raise NotImplementedError


def rank_key(state: BaseState, rules: BaseRules, seat: int) -> int:
    """Give the score and its tie-breaks as one number, of which more is better."""
    raise NotImplementedError


def observe(state: BaseState, rules: BaseRules, seat: int, view: BaseState) -> None:
    """Fill a view with what a seat knows. Seat -1 is a spectator."""
    raise NotImplementedError


def sample(view: BaseState, rules: BaseRules, stream: Stream, state: BaseState) -> None:
    """Fill a state with a guess that agrees with a view."""
    raise NotImplementedError


def rate_moves(state: BaseState, rules: BaseRules, buffer: MoveBuffer, spare: BaseState) -> int:
    """List and count the moves worth a thought, rated by what the mover sees each gain at once."""
    raise NotImplementedError


def evaluate(state: BaseState, rules: BaseRules, seat: int) -> float:
    """Judge a seat's prospects, from -1 to 1."""
    raise NotImplementedError
