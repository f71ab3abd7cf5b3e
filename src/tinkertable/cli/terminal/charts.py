"""A review's figures drawn with characters: the graph, and the tables of luck and skill."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rich.cells import set_cell_size

from tinkertable.coach.grades import GRADES
from tinkertable.coach.review import Review, decisions_of

_COLUMNS, _ROWS = 90, 6
_BLOCKS = " ▁▂▃▄▅▆▇█"
_EIGHTHS = len(_BLOCKS) - 1
_MARGIN = 5


def format_value(review: Review, value: float, sign: str = "") -> str:
    """Write a chance as a percentage, or in a game for one the points."""
    if len(review.accounts) == 1:
        return f"{value:{sign}z.1f}"
    return f"{value:{sign}z.0%}"


def least_shown(review: Review) -> float:
    """Give the least difference that `format_value` always shows."""
    return 0.1 if len(review.accounts) == 1 else 0.01


def graph(review: Review, seat: int, marked: Collection[int]) -> Iterator[str]:
    """Draw a seat's prospects from move to move, and point at some moves by their numbers."""
    values = [point[seat] for point in review.curve]
    top = max(math.ceil(max(values)), 1) if len(review.accounts) == 1 else 1
    width = min(_COLUMNS, len(values) * max(_COLUMNS // len(values), 1))
    shown = [values[column * len(values) // width] for column in range(width - 1)] + values[-1:]
    heights = [round(value / top * _ROWS * _EIGHTHS) for value in shown]
    labels = {_ROWS - 1: format_value(review, top), 0: format_value(review, 0)}
    for row in reversed(range(_ROWS)):
        cells = (_BLOCKS[min(max(height - row * _EIGHTHS, 0), _EIGHTHS)] for height in heights)
        yield f"{labels.get(row, ''):>{_MARGIN}}│{''.join(cells)}".rstrip()
    marks = {min(math.ceil(number * width / len(values)), width - 1) for number in marked}
    axis = "".join("▲" if column in marks else "─" for column in range(width))
    yield f"{'':>{_MARGIN}}└{axis}"
    last = f"move {len(review.moves)}"
    yield f"{'':>{_MARGIN}} start{last:>{width - len('start')}}"


def accounts(review: Review, names: Sequence[str]) -> Iterator[str]:
    headings = ("At first", "Own moves", "Others' moves", "Luck", "At last")
    yield " " * 18 + "".join(f"{heading:>15}" for heading in headings)
    for name, account in zip(names, review.accounts, strict=True):
        changes = (account.own_moves, account.other_moves, account.luck)
        cells = (
            format_value(review, account.start),
            *(format_value(review, change, "+") for change in changes),
            format_value(review, account.end),
        )
        yield f"  {set_cell_size(name, 16)}" + "".join(f"{cell:>15}" for cell in cells)


def grades(review: Review, names: Sequence[str]) -> Iterator[str]:
    counts = Counter((each.seat, each.grade) for each in decisions_of(review))
    yield " " * 18 + "".join(f"{each.capitalize():>12}" for each in ("accuracy", *GRADES))
    for seat, (name, accuracy) in enumerate(zip(names, review.accuracy, strict=True)):
        shown = "" if accuracy is None else f"{100 * accuracy:.0f}"
        cells = (shown, *(counts[seat, grade] for grade in GRADES))
        yield f"  {set_cell_size(name, 16)}" + "".join(f"{cell:>12}" for cell in cells)
