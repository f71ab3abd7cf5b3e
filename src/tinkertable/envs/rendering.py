"""A view in each of the ways that environments render: as text, printed, or as pixels."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from tinkertable.base.extras import require_extra
from tinkertable.base.validation import one_of
from tinkertable.core.game import View, seat_names
from tinkertable.core.snapshot import variant_of

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}


def read_mode(mode: object) -> str | None:
    if mode is None:
        return None
    name = one_of("unknown_render_mode", "a render mode", mode, METADATA["render_modes"])
    if name == "rgb_array":
        require_extra("rl", "Rendering to an array", "PIL")
    return name


def render(look: Callable[[], View], mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode is None:
        warnings.warn(
            'Nothing is rendered. Make the environment with a render_mode, such as "ansi".',
            stacklevel=3,
        )
        return None
    view = look()
    if mode == "ansi":
        return str(view)
    if mode == "rgb_array":
        from tinkertable.envs.pixels import pixels

        return pixels(view.to_svg())
    Console().print(
        variant_of(view).display.render_text(view, seat_names(view.players), False, None),
        "",
        sep="\n",
    )
    return None
