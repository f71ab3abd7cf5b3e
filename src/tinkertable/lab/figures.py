"""A figure is an estimate with a name and a unit. This is how it is written, in words and JSON."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from tinkertable.lab.estimates import Estimate, Interval, Status
from tinkertable.spec.statistics import Target

# A *lift* is a change in a number, and a *swing* one in a share.
Unit = Literal["share", "number", "lift", "swing"]


@dataclass(frozen=True)
class Figure:
    label: str
    unit: Unit
    estimate: Estimate
    target: Target | None = None

    @property
    def value(self) -> float:
        return self.estimate.value

    @property
    def status(self) -> Status | None:
        return self.estimate.status(self.target) if self.target else None

    def formatted(self) -> tuple[str, str]:
        """Write the value, and its interval."""
        return format_estimate(self.value, self.estimate.interval(), self.unit)

    def __str__(self) -> str:
        return "{} ({})".format(*self.formatted())

    def format_target(self) -> str:
        least, most = (self.target.least, self.target.most) if self.target else (None, None)
        scale, sign = (100, "%") if self.unit == "share" else (1, "")
        ends = [f"{scale * end:.3g}" for end in (least, most) if end is not None]
        lead = "at least " if most is None else "at most " if least is None else ""
        return f"{lead}{' to '.join(ends)}{sign}" if ends else ""

    def to_json(self) -> dict[str, Any]:
        low, high = self.estimate.interval()
        numbers = {"value": self.value, "low": low, "high": high}
        return {
            "label": self.label,
            "unit": self.unit,
            **{name: round(number, 6) for name, number in numbers.items()},
            "games": self.estimate.games,
            "aim": vars(self.target) if self.target else None,
            "status": self.status,
        }


class Figures(dict[str, Figure]):
    def add(
        self, key: str, label: str, unit: Unit, value: Estimate | None, target: Target | None = None
    ) -> None:
        """Add a figure, unless too few games bore on it to give an estimate."""
        if value:
            self[key] = Figure(label, unit, value, target)


@dataclass(frozen=True)
class Section:
    title: str
    note: str
    figures: Figures
    series: Mapping[int, Figure] = field(default_factory=dict)  # to be plotted


def format_estimate(value: float, interval: Interval, unit: Unit) -> tuple[str, str]:
    """Write a value and its interval with as many digits as the interval's width can bear."""
    scale, mark = (100, "%") if unit in ("share", "swing") else (1, "")
    numbers = [scale * number for number in (value, *interval)]
    width = numbers[2] - numbers[1]
    finest = 2 if min(abs(numbers[0]), abs(100 - numbers[0])) < (1 if mark else 10) else 1
    places = min(max(math.ceil(-math.log10(width / 4)), 0), finest) if width > 0 else finest
    if all(number.is_integer() for number in map(float, numbers)):
        places = 0
    sign = "+" if unit in ("lift", "swing") else ""
    middle, low, high = (f"{number:{sign}z,.{places}f}".replace("-", "−") for number in numbers)
    return middle + mark, f"{low} to {high}"
