"""Between a game and a model: views as arrays, and moves as numbers."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tinkertable.base.errors import IllegalMoveError, OptionError, quoted
from tinkertable.base.validation import whole_number
from tinkertable.core.game import View, require_view
from tinkertable.core.moves import Move, event_of
from tinkertable.core.registry import find_variant
from tinkertable.core.snapshot import states_of, variant_of
from tinkertable.envs import kernels
from tinkertable.jit.decorators import F
from tinkertable.jit.structs import Structs, new_structs
from tinkertable.spec.encoding import Scratch
from tinkertable.spec.hooks import BaseState
from tinkertable.spec.variant import Variant

NO_ACTION = -1


class Codebook:
    """One variant's encoding with its kernels bound. It never changes, so environments share it."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.encoding = encoding = variant.encoding()
        self.events = np.array(encoding.actions, np.int64)
        self.actions = np.full(max(*encoding.actions, *encoding.outcomes) + 1, NO_ACTION, np.int64)
        self.actions[self.events] = range(len(self.events))
        parts = encoding.parts.values()
        self.highest = np.concatenate([np.full(part.size, part.most, np.uint8) for part in parts])
        self._observation_of: Any = self.entry(kernels.observation_of)
        self._mask_of: Any = self.entry(kernels.mask_of)

    def __reduce__(self) -> tuple[object, ...]:
        return codebook, (self.variant,)

    def entry(self, function: F, *extra: tuple[Callable[..., Any], Callable[..., Any]]) -> F:
        return self.variant.entry(function, *self.encoding.hooks.items(), *extra)

    @functools.cached_property
    def texts(self) -> tuple[str, ...]:
        return tuple(map(self.variant.write, self.encoding.actions))

    @functools.cached_property
    def layout(self) -> tuple[object, ...]:
        """All that a model takes for granted."""
        return self.texts, [(name, part.shape) for name, part in self.encoding.parts.items()]

    def event(self, action: Any) -> int:
        """Check an action from outside. Models give them as arrays or tensors of no dimensions."""
        number = action.item() if getattr(action, "shape", None) == () else action
        return self.encoding.actions[whole_number("An action", number, range(len(self.events)))]

    def observation(self, states: Structs[BaseState], seat: int) -> NDArray[np.uint8]:
        variant, out = self.variant, np.empty(len(self.highest), np.uint8)
        views, scratches = new_structs(variant.state_struct), new_structs(Scratch)
        self._observation_of(
            states, variant.rules, self.encoding.layouts, seat, views, scratches, out
        )
        return out

    def mask(self, states: Structs[BaseState], to_move: bool) -> NDArray[np.int8]:
        out = np.zeros(len(self.events), np.int8)
        if to_move:
            self._mask_of(
                states, self.variant.rules, self.encoding.layouts, new_structs(Scratch), out
            )
        return out

    def rewards(self, states: Structs[BaseState]) -> list[float]:
        out: Any = np.empty(self.variant.players)
        self.entry(kernels.rewards_of)(states, self.variant.rules, self.encoding.layouts, out)
        rewards: list[float] = out.tolist()
        return rewards


@functools.lru_cache(maxsize=64)
def codebook(variant: Variant) -> Codebook:
    return Codebook(variant)


@functools.lru_cache(maxsize=64)
def _codebook_like(own: Variant, other: Variant) -> Codebook:
    """Give the other variant's codebook, or name what makes its layout differ."""
    if other is own or codebook(other).layout == (layout := codebook(own).layout):
        return codebook(other)
    ours, theirs = ({"players": it.players, **it.written_options()} for it in (own, other))

    def changes_layout(name: str) -> bool:
        if name == "players":
            return True
        changed = find_variant(own.name, own.players, own.written_options() | {name: theirs[name]})
        return codebook(changed).layout != layout

    differing = [name for name in ours if ours[name] != theirs[name]]
    name = next(filter(changes_layout, differing), differing[0])
    raise OptionError(
        "wrong_variant",
        "This view does not fit the encoder's layout: {option} is {value} here, not {expected}.",
        option=name,
        value=quoted(theirs[name]),
        expected=quoted(ours[name]),
    )


class Encoder:
    """The observations and actions that every environment of one game and its options uses."""

    def __init__(self, game: str, players: int = 2, **options: Any) -> None:
        self._book = codebook(find_variant(game, players, options))

    @property
    def moves(self) -> tuple[str, ...]:
        """Each action's move, in the game's notation."""
        return self._book.texts

    @property
    def highest(self) -> NDArray[np.uint8]:
        """The most that each entry of an observation can be. The least is 0."""
        return self._book.highest.copy()

    def action(self, move: Move | str) -> int:
        """Give the number of a move, legal or not."""
        action = self._book.actions.item(event_of(self._book.variant, move))
        if action == NO_ACTION:
            raise IllegalMoveError(
                "no_such_action", "{move} is never a player's move here.", move=quoted(str(move))
            )
        return action

    def observe(self, view: View) -> NDArray[np.uint8]:
        """Give the observation of a seat's view."""
        book, seat = self._read(view)
        return book.observation(states_of(view), seat)

    def mask(self, view: View) -> NDArray[np.bool_]:
        """Mark the legal actions of a seat's view: none, unless it is to move."""
        book, seat = self._read(view)
        return book.mask(states_of(view), seat == view.to_move).view(np.bool_)

    def split(self, observations: ArrayLike) -> dict[str, Any]:
        """Give the named parts of an observation, or of a batch of them, each in its shape."""
        array: Any = observations if hasattr(observations, "reshape") else np.asarray(observations)
        size = len(self._book.highest)
        if tuple(array.shape[-1:]) != (size,):
            raise OptionError(
                "not_an_observation",
                "An observation has {size} entries, and this has the shape {shape}.",
                size=size,
                shape=tuple(array.shape),
            )
        parts, start = {}, 0
        for name, part in self._book.encoding.parts.items():
            entries = array[..., start : start + part.size]
            parts[name] = entries.reshape(*array.shape[:-1], *part.shape)
            start += part.size
        return parts

    def _read(self, view: View) -> tuple[Codebook, int]:
        variant = self._book.variant
        require_view(view, variant.name)
        book = _codebook_like(variant, variant_of(view))
        if view.seat is None:
            raise OptionError("no_seat", "An observation needs a seat's view, not a spectator's.")
        return book, view.seat

    def __repr__(self) -> str:
        book = self._book
        return (
            f"<Encoder for {book.variant.name}: "
            f"{len(book.highest):,} entries, {len(book.events):,} actions>"
        )
