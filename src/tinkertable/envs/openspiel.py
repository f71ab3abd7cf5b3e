"""The games for OpenSpiel. Importing this registers each as `tinkertable_NAME`."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from tinkertable.base.errors import OptionError
from tinkertable.base.extras import require_extra
from tinkertable.base.validation import whole_number
from tinkertable.core.game import View
from tinkertable.core.history import read_log
from tinkertable.core.records import write_record
from tinkertable.core.registry import GAMES, load_game
from tinkertable.envs.encoder import Encoder
from tinkertable.envs.nodes import Node
from tinkertable.spec.hooks import CHANCE, OVER, PLAYER
from tinkertable.spec.referee import NOBODY

require_extra("openspiel", "Playing in OpenSpiel", "pyspiel")

import pyspiel  # noqa: E402

__all__ = ["SpielGame", "SpielState"]

_NOT_A_PLAYER = {CHANCE: int(pyspiel.PlayerId.CHANCE), OVER: int(pyspiel.PlayerId.TERMINAL)}


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Make one with `pyspiel.load_game`. Its parameters are `players` and the game's options."""

    name: str  # set by the subclass that is registered for each game

    def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
        given = {**_defaults(self.name), **(parameters or {})}
        options = dict(given)
        for option in load_game(self.name).options:
            if isinstance(options[option.name], str):
                options[option.name] = option.from_text(options[option.name])
        self._set_up(given, Encoder(self.name, **options))

    def _set_up(self, given: Mapping[str, Any], encoder: Encoder) -> None:
        encoding, players = encoder._book.encoding, encoder._book.variant.players
        alone = players == 1
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoding.actions),
            max_chance_outcomes=len(encoding.outcomes),
            num_players=players,
            min_utility=0.0 if alone else -1.0,
            max_utility=float(encoding.max_score) if alone else 1.0,
            utility_sum=None if alone else 0.0,
            max_game_length=encoding.max_moves,
        )
        super().__init__(_game_type(self.name, alone), info, given)
        self.encoder = encoder

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.encoder._book.encoding.max_draws

    def action_to_string(self, player: int, action: int) -> str:
        return self.new_initial_state()._action_to_string(player, action)

    def make_py_observer(
        self, kind: Any = None, parameters: Any = None
    ) -> "Observer | TextObserver":
        if isinstance(kind, dict):  # With no kind, C++ passes the parameters first.
            kind, parameters = None, kind
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        secrets = self.encoder._book.variant.has_secrets
        public = kind.private_info == pyspiel.PrivateInfoType.NONE
        own = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if parameters or (secrets and not (public or own)):
            raise OptionError(
                "unknown_observer",
                "An observer sees what is public, or all that one player knows. "
                "It takes no parameters.",
            )
        if not kind.public_info:
            return TextObserver()
        if public and (secrets or kind.perfect_recall):
            return PublicHistoryObserver()
        if kind.perfect_recall:
            return PerfectRecallObserver(self.encoder)
        return Observer(self.encoder, seat=0 if public else None)

    def __reduce__(self) -> tuple[object, ...]:
        """The encoder holds the cards themselves, whose file may have changed or gone."""
        return _restore, (self.name, self.get_parameters(), self.encoder)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and serialises a state by its attributes, so it has just the one."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._node = Node(game.encoder._book)

    def current_player(self) -> int:
        node = self._node
        return node.seat if node.waiting == PLAYER else _NOT_A_PLAYER[node.waiting]

    def is_terminal(self) -> bool:
        return self._node.waiting == OVER

    def is_chance_node(self) -> bool:
        return self._node.waiting == CHANCE

    def legal_actions(self, player: int | None = None) -> list[int]:
        """Spare Python's algorithms the cost of taking thousands of actions to C++ and back."""
        node = self._node
        if node.waiting == PLAYER and player in (None, node.seat):
            return node.legal_actions()
        return list(super().legal_actions(self.current_player() if player is None else player))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._node.chances()

    def returns(self) -> list[float]:
        return self._node.returns()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """Give a state with a whole history of its own, which the player cannot tell from this."""
        state = SpielState(self.get_game())
        for action in self._node.resampled_actions(self._seat(player), int(sampler() * 2**53)):
            state.apply_action(action)
        return state

    def view(self, player: int) -> View:
        """Give what a player knows, as a Tinkertable bot takes it."""
        return self._node.view(self._seat(player))

    def record(self) -> dict[str, Any]:
        """Give the game so far, ready for JSON. It shows every secret."""
        return write_record(self._node.book.variant, self._node.events())

    def _seat(self, player: int) -> int:
        return whole_number("player", player, range(self._node.book.variant.players))

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._node.act(action)

    def _action_to_string(self, player: int, action: int) -> str:
        event = self._node.event(action, by_chance=player == _NOT_A_PLAYER[CHANCE])
        return self._node.book.variant.write(event)

    def __str__(self) -> str:
        return "\n".join(map(self._node.book.variant.write, self._node.events()))

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        return _replay, (self.get_game(), self.history())


class Observer:
    """What a player sees now: the environments' observation, and its entries in words."""

    def __init__(self, encoder: Encoder, seat: int | None = None) -> None:
        self._seat = seat  # from which all look, if what they see must be the same
        self.tensor = np.zeros(len(encoder.highest), np.float32)
        self.dict = encoder.split(self.tensor)
        self._labels = [
            f"{name}[{','.join(map(str, at))}]="
            for name, part in self.dict.items()
            for at in np.ndindex(part.shape)
        ]

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = self._observation(state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        entries = self._observation(state, player)
        (places,) = entries.nonzero()
        pairs = zip(places.tolist(), entries[places].tolist(), strict=True)
        return " ".join([f"{self._labels[at]}{value}" for at, value in pairs])

    def _observation(self, state: SpielState, player: int) -> Any:
        return state._node.observation(state._seat(player) if self._seat is None else self._seat)


class TextObserver:
    """An observer with no tensor. This one sees nothing, as where nothing is private."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: Mapping[str, Any] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: SpielState, player: int) -> str:
        return ""


class PublicHistoryObserver(TextObserver):
    """All that a spectator has seen, as a line for each event."""

    def string_from(self, state: SpielState, player: int) -> str:
        return "\n".join(_event_lines(state._node, NOBODY))


class PerfectRecallObserver(TextObserver):
    """All that a player has seen, as text: a line for each event, and then how things stand."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self._present = Observer(encoder)

    def set_from(self, state: SpielState, player: int) -> None:
        raise OptionError(
            "no_information_tensor", "An information state is text. Use observation_tensor."
        )

    def string_from(self, state: SpielState, player: int) -> str:
        lines = _event_lines(state._node, state._seat(player))
        return "\n".join([*lines, self._present.string_from(state, player)])


def _event_lines(node: Node, seat: int) -> list[str]:
    events = read_log(node.book.variant, node.seen_by(seat))
    return [" ".join([f"{each.seat}: {each.text}", *each.shown]) for each in events]


@functools.cache
def _defaults(name: str) -> dict[str, object]:
    options = load_game(name).options
    return {"players": 2} | {each.name: each.write(each.read(each.values[0])) for each in options}


def _game_type(name: str, alone: bool = False) -> Any:
    game, kind = load_game(name), pyspiel.GameType
    return kind(
        short_name=f"tinkertable_{name}",
        long_name=f"Tinkertable {game.title}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=(
            kind.Information.IMPERFECT_INFORMATION
            if game.has_secrets
            else kind.Information.PERFECT_INFORMATION
        ),
        utility=kind.Utility.GENERAL_SUM if alone else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=game.player_counts[-1],
        min_num_players=game.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(name),
    )


def _load(short_name: str, parameters: Mapping[str, Any]) -> Any:
    """Pickles of the first release name this."""
    return pyspiel.load_game(short_name, parameters)


def _restore(name: str, parameters: Mapping[str, Any], encoder: Encoder) -> SpielGame:
    game = _MAKERS[name].__new__(_MAKERS[name])
    game._set_up(parameters, encoder)
    return game


def _replay(game: SpielGame, actions: list[int]) -> SpielState:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


# OpenSpiel keeps each maker until after Python has shut down. Only a class outlives that safely.
_MAKERS: dict[str, type[SpielGame]] = {
    name: type("SpielGame", (SpielGame,), {"name": name}) for name in GAMES
}
for _name, _maker in _MAKERS.items():
    pyspiel.register_game(_game_type(_name), _maker)
