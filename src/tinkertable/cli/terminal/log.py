"""A game's moves as lines of text, as everyone saw them."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.text import counted, plain
from tinkertable.core.game import view_without_log
from tinkertable.core.history import read_log
from tinkertable.core.partial import AnyGame, as_seen
from tinkertable.core.replay import games_along
from tinkertable.core.snapshot import count_moves, log_of, move_rows, variant_of

MOVES_SHOWN = 20


def move_lines(game: AnyGame, names: Sequence[str], start: int) -> Iterator[str]:
    """Describe each move after the first `start`."""
    events = read_log(variant_of(game), log_of(game)[move_rows(game)[start:]])
    own_preview = variant_of(game).display.preview is not None  # The default one needs the log.
    for event, before in zip(events, games_along(as_seen(game), start), strict=False):
        view = view_without_log(before, event.seat) if own_preview else before.view(event.seat)
        effect = str(view.preview(event.text))
        words = [effect] * bool(effect) + [f"shows {' '.join(event.shown)}"] * bool(event.shown)
        yield f"{names[event.seat]}: {event.text}" + (f" ({', '.join(words)})" if words else "")


def time_taken(times: Sequence[float | None], number: int) -> str:
    """Give words to put after a move, which is counted from 1, if its time is known."""
    seconds = times[number - 1] if 0 < number <= len(times) else None
    if seconds is None:
        return ""
    return f" [{seconds:.1f} s]" if seconds < 60 else f" [{timedelta(seconds=round(seconds))}]"


def log_text(game: AnyGame, names: Sequence[str], how_many: str) -> str:
    """Number the last moves, given what was typed after `log`."""
    total, typed = count_moves(game), plain(how_many) or str(MOVES_SHOWN)
    if typed != "all" and not (typed.isdecimal() and len(typed) < 10):
        raise OptionError(
            "bad_log", '"log" takes a number of moves, or "all", not {text}.', text=quoted(how_many)
        )
    start = 0 if typed == "all" else max(total - int(typed), 0)
    lines = [
        f"{at:>4}  {line}" for at, line in enumerate(move_lines(game, names, start), start + 1)
    ]
    if start:
        lines.insert(0, f'{counted(start, "earlier move")}: see "log all".')
    return "\n".join(lines) or "No move has been made yet."
