"""Learning environments: PettingZoo, Gymnasium, and a batched one that needs no extra.

Importing `tinkertable.envs.openspiel` registers the games with OpenSpiel.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tinkertable.envs.batched import BatchedEnv, Step
from tinkertable.envs.encoder import Encoder

if TYPE_CHECKING:
    from tinkertable.bots.builtin import Bot
    from tinkertable.envs.gymnasium import GymnasiumEnv
    from tinkertable.envs.pettingzoo import PettingZooEnv

__all__ = ["BatchedEnv", "Encoder", "Step", "batched_env", "gymnasium_env", "pettingzoo_env"]


def pettingzoo_env(
    game: str, players: int = 2, *, render_mode: str | None = None, **options: Any
) -> "PettingZooEnv":
    """Make a PettingZoo AEC environment, with an agent for each seat."""
    from tinkertable.envs.pettingzoo import PettingZooEnv

    return PettingZooEnv(Encoder(game, players, **options), render_mode)


def gymnasium_env(
    game: str,
    opponent: "str | Bot | Sequence[str | Bot]" = "random",
    *,
    players: int = 2,
    seat: int | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> "GymnasiumEnv":
    """Make a Gymnasium environment, in which bots play every seat but one.

    `opponent` is a bot or a built-in bot's name, or a list with one for each other seat, from
    the learner's onwards. With no `seat`, the learner's is drawn afresh for each game.
    """
    from tinkertable.envs.gymnasium import GymnasiumEnv

    return GymnasiumEnv(
        game, opponent, players=players, seat=seat, render_mode=render_mode, **options
    )


def batched_env(
    game: str,
    players: int = 2,
    games: int = 1024,
    *,
    opponent: "str | Bot | Sequence[str | Bot] | None" = None,
    seat: int | None = None,
    **options: Any,
) -> BatchedEnv:
    """Make an environment that steps so many games at once.

    The caller moves for every seat, unless built-in bots do for all but one: `opponent` and
    `seat` are as in `gymnasium_env`.
    """
    return BatchedEnv(Encoder(game, players, **options), games, opponent=opponent, seat=seat)
