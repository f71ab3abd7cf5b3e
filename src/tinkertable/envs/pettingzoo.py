"""The games as PettingZoo AEC environments."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tinkertable.base.errors import IllegalMoveError
from tinkertable.base.extras import require_extra
from tinkertable.base.validation import one_of
from tinkertable.core.game import View
from tinkertable.envs import rendering
from tinkertable.envs.encoder import Encoder
from tinkertable.envs.episodes import Episodes, reset_needed

require_extra("rl", "The PettingZoo environment", "pettingzoo", "gymnasium")

from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402

Observation = dict[str, NDArray[Any]]


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """Make one with `pettingzoo_env`. It checks its own calls, so it needs no wrappers."""

    agent_selection: str
    terminations: dict[str, bool]
    truncations: dict[str, bool]
    infos: dict[str, dict[str, Any]]

    def __init__(self, encoder: Encoder, render_mode: str | None) -> None:
        variant, actions = encoder._book.variant, len(encoder._book.events)
        self.encoder = encoder
        self.render_mode = rendering.read_mode(render_mode)
        self.metadata = {
            **rendering.METADATA,
            "name": f"tinkertable_{variant.name}_v0",
            "is_parallelizable": False,
        }
        self._episodes = Episodes(encoder._book)
        self._seats = {f"player_{seat}": seat for seat in range(variant.players)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, encoder.highest, dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }
        self._seat_everyone(0)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.begin(seed)
        self._seat_everyone(self._episodes.to_move or 0)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seat, episodes = self._seat_of(agent), self._episodes
        return {"observation": episodes.observation(seat), "action_mask": episodes.mask(seat)}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise reset_needed()
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                raise IllegalMoveError("game_over", "The game is over, so step with None.")
            self._was_dead_step(action)
            return
        self._episodes.act(action)
        if (seat := self._episodes.to_move) is None:
            self._finish()
        else:
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """Give what an agent knows, as a bot takes it."""
        return self._episodes.game.view(self._seat_of(agent))

    def record(self) -> dict[str, Any]:
        """Give the game so far, ready for JSON. It shows every secret."""
        return self._episodes.game.record()

    def render(self) -> str | NDArray[np.uint8] | None:
        """Show the game as the selected agent sees it."""
        return rendering.render(lambda: self.view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _seat_of(self, agent: str) -> int:
        if agent not in self._seats:
            agent = one_of("unknown_agent", "an agent", agent, self._seats)
        return self._seats[agent]

    def _seat_everyone(self, first: int) -> None:
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[first]
        self._skip_agent_selection = None
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def _finish(self) -> None:
        for agent, (reward, info) in zip(self.agents, self._episodes.results(), strict=True):
            self.rewards[agent] = self._cumulative_rewards[agent] = reward
            self.terminations[agent] = True
            self.infos[agent] = info
        self.agent_selection = self.agents[0]
