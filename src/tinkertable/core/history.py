"""A game's log as the `Event`s that people read."""

from dataclasses import dataclass

from tinkertable.spec.referee import Log
from tinkertable.spec.variant import Variant


@dataclass(frozen=True, slots=True)
class Event:
    """A move or an outcome of chance, as one seat saw it."""

    text: str  # in the game's notation; a draw that was not seen is "draw ?"
    seat: int  # who moved, or for whom chance did
    by_chance: bool
    shown: tuple[str, ...] = ()  # what it showed to everyone, such as a swapped rack


def read_log(variant: Variant, log: Log) -> tuple[Event, ...]:
    return tuple(
        Event(variant.write(event), seat, bool(by_chance), variant.shown(event, public_info))
        for event, seat, by_chance, public_info in log.tolist()
    )
