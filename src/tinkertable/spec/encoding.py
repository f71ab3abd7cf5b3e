"""What a game tells the learning environments: its numbered actions, and a view as numbers.

Trained models depend on both, so neither may change once it is released. That is why they are
kept apart from events and states, which are private.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from tinkertable.jit.decorators import Bindings, inlined
from tinkertable.jit.memory import Bytes
from tinkertable.jit.structs import Ints, Structs
from tinkertable.spec.hooks import MAX_MOVES, BaseRules, BaseState

MAX_ENTRY = 255  # A count above this shows as this.


class Part(NamedTuple):
    """A named run of entries in an observation."""

    shape: tuple[int, ...]
    most: int = 1

    @property
    def size(self) -> int:
        return math.prod(self.shape)


class BaseLayout:
    """What a game's encoding kernels look up. A field named for a part says where that starts."""

    rivals: Annotated[int, "i8"]  # the seats that one seat plays against
    seat: Annotated[int, "i8"]
    to_move: Annotated[int, "i8"]


class Scratch:
    """Where encoding kernels work, since kernels do not allocate."""

    moves: Annotated[Ints, f"{MAX_MOVES}i4"]
    row: Annotated[Bytes, "512i1"]


def write_observation(
    view: BaseState, rules: BaseRules, layout: BaseLayout, scratch: Scratch, seat: int, out: Bytes
) -> None:
    """The hook that writes the game's own parts into a zeroed observation, at any moment."""
    raise NotImplementedError


def write_mask(
    view: BaseState, rules: BaseRules, layout: BaseLayout, scratch: Scratch, out: Bytes, marks: int
) -> int:
    """The hook that makes a mask show the mover's legal actions.

    It returns a note of the game's own on where it left ones, and is handed that as `marks` when
    it next writes the same mask. For a mask of zeros, `marks` is 0.
    """
    raise NotImplementedError


def prefetch_mask(layout: BaseLayout, out: Bytes, marks: int) -> None:
    """The hook that hears of a mask a little before it is written, and may prefetch it."""
    raise NotImplementedError


@inlined
def seat_after(rules: BaseRules, seat: int, steps: int) -> int:
    """Go round the table. An observation lists the seats from its own onwards."""
    return seat + steps - (rules.players if seat + steps >= rules.players else 0)


class Encoding(ABC):
    """The encoding of one variant."""

    hooks: ClassVar[Bindings]

    actions: Sequence[int]  # the event of each action
    outcomes: Sequence[int]  # and of each outcome of chance
    max_moves: int  # no game has more
    max_draws: int  # or more outcomes of chance
    max_score: int  # or, if it can be played alone, a higher score

    def __init__(
        self, players: int, layouts: Structs[BaseLayout], parts: Mapping[str, Part]
    ) -> None:
        self.layouts = layouts
        self.parts = {"seat": Part((players,)), "to_move": Part((players,)), **parts}
        layouts[0].rivals = players - 1
        start = 0
        for name, part in self.parts.items():
            setattr(layouts[0], name, start)
            start += part.size

    @abstractmethod
    def odds(self, state: Any) -> Mapping[int, int]:
        """Give the outcomes that chance can have now, by number, each with its weight."""
