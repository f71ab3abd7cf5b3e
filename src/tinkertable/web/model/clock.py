"""A table's pace, and what each seat has left. Both are stored as JSON under these names."""

from dataclasses import dataclass
from typing import NamedTuple

DAY = 24 * 60 * 60
LAG_SECONDS = 0.5  # of each move by a person, which are not charged

_MOVES_TO_COME = 30  # over which a bot spreads its time
_MAX_WARNING, _MAX_SLOW_WARNING = 60, DAY / 2


class Moment(NamedTuple):
    wall: float  # seconds since 1970
    uptime: float  # the same, less all the time that the server was down. Clocks run on this.


@dataclass(frozen=True, slots=True)
class Pace:
    """So many seconds for the game and an increment for each turn, or so many days for a turn."""

    seconds: float | None = None
    increment: float = 0
    days: int | None = None

    @property
    def allowance(self) -> float:
        return self.seconds or (self.days or 0) * DAY

    @property
    def warning(self) -> float:
        """The seconds before a deadline at which time is running short."""
        return min(self.allowance / 4, _MAX_SLOW_WARNING if self.days else _MAX_WARNING)

    def after_turn(self, left: float) -> float:
        return self.allowance if self.days else left + self.increment

    def bot_seconds(self, left: float) -> float:
        """Give the most that a bot may spend on a move, which never uses its time up."""
        return min(left / _MOVES_TO_COME + self.increment / 2, left / 2)


@dataclass(frozen=True, slots=True)
class Clock:
    left: tuple[float, ...]  # by seat, as it was at `since`
    since: float | None = None  # an uptime; None until everyone has moved

    def elapsed(self, uptime: float) -> float:
        """The uptime steps back a little after a crash, and that is nobody's gain."""
        return 0 if self.since is None else max(uptime - self.since, 0)

    def with_left(self, seat: int, left: float, uptime: float) -> "Clock":
        return Clock((*self.left[:seat], max(left, 0), *self.left[seat + 1 :]), uptime)
