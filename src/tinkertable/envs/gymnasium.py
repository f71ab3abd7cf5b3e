"""The games as Gymnasium environments, against bots. Importing this registers them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.base.errors import IllegalMoveError, OptionError, TinkertableError, quoted
from tinkertable.base.extras import require_extra
from tinkertable.base.validation import whole_number
from tinkertable.bots.builtin import Bot, BuiltInBot, new_bot
from tinkertable.core.game import View
from tinkertable.core.registry import GAMES
from tinkertable.envs import rendering
from tinkertable.envs.encoder import Encoder
from tinkertable.envs.episodes import Episodes, reset_needed
from tinkertable.envs.opponents import one_for_each_seat

require_extra("rl", "The Gymnasium environment", "gymnasium")

import gymnasium  # noqa: E402

Observation = NDArray[np.uint8]


class GymnasiumEnv(gymnasium.Env[Observation, Any]):
    """Make one with `gymnasium_env`, which explains the arguments."""

    metadata = rendering.METADATA

    def __init__(
        self,
        game: str,
        opponent: str | Bot | Sequence[str | Bot] = "random",
        *,
        players: int = 2,
        seat: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.encoder = Encoder(game, players, **options)
        book = self.encoder._book
        self._players = book.variant.players
        self._fixed_seat = seat if seat is None else whole_number("seat", seat, range(players))
        self._opponents = [*map(_read_opponent, one_for_each_seat(opponent, self._players - 1))]
        self._episodes = Episodes(book)
        self._seat = 0
        self._in_play = False
        self.metadata = dict(rendering.METADATA)  # Vector environments write to it.
        self.render_mode = rendering.read_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(len(book.events))
        self.observation_space = gymnasium.spaces.Box(0, self.encoder.highest, dtype=np.uint8)
        given = {"opponent": opponent, "players": players, "seat": seat, "render_mode": render_mode}
        self.spec = replace(
            gymnasium.spec(_id_of(book.variant.name)),
            kwargs={"game": game, **given, **options},
            nondeterministic=not all(map(_repeats, self._opponents)),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._episodes.begin(seed)
        super().reset(seed=None if seed is None else abs(int(seed)))
        drawn = int(self.np_random.integers(self._players))
        self._seat = drawn if self._fixed_seat is None else self._fixed_seat
        self._opponents = [self._reseeded(bot) for bot in self._opponents]
        self._let_opponents_play()
        return self._look()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and then the bots' until it is the learner's again."""
        if not self._in_play:
            raise reset_needed()
        self._episodes.act(action)
        self._let_opponents_play()
        observation, info = self._look()
        if self._in_play:
            return observation, 0.0, False, False, info
        reward, result = self._episodes.results()[self._seat]
        return observation, reward, True, False, info | result

    def action_masks(self) -> NDArray[np.bool_]:
        """Mark the learner's legal actions."""
        return self._episodes.mask(self._seat).view(np.bool_)

    def view(self) -> View:
        """Give what the learner knows, as a bot takes it."""
        return self._episodes.game.view(self._seat)

    def record(self) -> dict[str, Any]:
        """Give the game so far, ready for JSON. It shows every secret."""
        return self._episodes.game.record()

    def render(self) -> Any:
        """Show the game as the learner sees it."""
        return rendering.render(self.view, self.render_mode)

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self._episodes.mask(self._seat), "seat": self._seat}
        return self._episodes.observation(self._seat), info

    def _reseeded(self, bot: Bot) -> Bot:
        if not isinstance(bot, BuiltInBot):
            return bot
        settings = {name: value for name in bot.settings if (value := getattr(bot, name))}
        return new_bot(bot.name, int(self.np_random.integers(2**63)), **settings)

    def _let_opponents_play(self) -> None:
        self._in_play = False  # It stays so if a bot fails, or the learner would move for it.
        game = self._episodes.game
        while (seat := self._episodes.to_move) is not None and seat != self._seat:
            move = self._opponents[(seat - self._seat) % self._players - 1].choose(game.view(seat))
            try:
                game.play(move)
            except TinkertableError as error:
                raise IllegalMoveError(
                    "bad_opponent_move",
                    "The opponent in seat {seat} chose {move}. {reason}",
                    seat=seat,
                    move=quoted(str(move)),
                    reason=error,
                ) from error
        self._in_play = seat is not None


def _read_opponent(given: object) -> Bot:
    if isinstance(given, str):
        return new_bot(given)
    if isinstance(given, type) or not isinstance(given, Bot):
        raise OptionError(
            "not_a_bot",
            "An opponent is a built-in bot's name or an object with choose(view), not {value}.",
            value=quoted(given),
        )
    return given


def _repeats(bot: Bot) -> bool:
    """Say whether a bot is known to choose alike after the same seed: the clock plays no part."""
    return isinstance(bot, BuiltInBot) and ("seconds" not in bot.settings or bot.nodes is not None)


def _id_of(game: str) -> str:
    return f"tinkertable/{game}-v0"


for _game in GAMES:
    gymnasium.register(_id_of(_game), f"{__name__}:GymnasiumEnv", kwargs={"game": _game})
