"""What a seat knows of a state: all of it, since a deck is a set and has no order to hide."""

from tinkertable.core.compiling import inlined
from tinkertable.core.layout import copy
from tinkertable.core.streams import Stream
from tinkertable.games.gizmos.state import Rules, State


@inlined
def observe(state: State, rules: Rules, seat: int, view: State) -> None:
    copy(view, state)


@inlined
def sample(view: State, rules: Rules, stream: Stream, state: State) -> None:
    copy(state, view)


@inlined
def remark(state: State, rules: Rules, event: int) -> int:
    return 0
