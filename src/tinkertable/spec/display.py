"""What a move does that speaks for it, in a form that can be translated."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Reason:
    """One fact about a move. `code` and `params` are for programs, and `text` is its English."""

    code: str
    params: Mapping[str, int | str]
    text: str  # such as "closes the blue line"

    def __str__(self) -> str:
        return self.text


def ending(won: bool) -> Reason:
    """Say that a move is the game's last."""
    return Reason("wins", {}, "wins the game") if won else Reason("ends", {}, "ends the game")
