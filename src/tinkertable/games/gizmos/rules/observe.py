"""What a seat knows of a state: all of it, since a deck is a set and has no order to hide."""

from tinkertable.games.gizmos.rules.state import Rules, State
from tinkertable.jit.decorators import inlined
from tinkertable.jit.random import Stream
from tinkertable.jit.structs import copy


@inlined
def observe(state: State, rules: Rules, seat: int, view: State) -> None:
    copy(view, state)


@inlined
def sample(view: State, rules: Rules, stream: Stream, state: State) -> None:
    copy(state, view)


@inlined
def public_info(state: State, rules: Rules, event: int) -> int:
    return 0
