"""What commands print with: consoles, progress bars, notices and exit codes."""

import io
import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tinkertable.base.errors import FileWarning
from tinkertable.base.text import printable

if TYPE_CHECKING:
    from rich.console import Console

BAD_INPUT, INTERRUPTED = 2, 130  # exit codes
_REPEAT_AFTER_SECONDS = 20


class _NoticeHandler(logging.Handler):
    """Tells the user of such things as the compiler, once for each wait."""

    def __init__(self) -> None:
        super().__init__()
        self._last_seen: dict[str, float] = {}

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.created - self._last_seen.get(message, 0) > _REPEAT_AFTER_SECONDS:
            print(message, file=sys.stderr, flush=True)
        self._last_seen[message] = record.created


def prepare() -> None:
    """Let notices through, and survive a terminal or a pipe that cannot show every character."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    notices = logging.getLogger("tinkertable.compile")
    notices.setLevel(logging.INFO)
    notices.handlers, notices.propagate = [_NoticeHandler()], False
    warnings.simplefilter("default", FileWarning)
    warnings.showwarning = _show_warning


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"warning: {printable(str(message))}", file=sys.stderr)


def announce_backup(backup: Path | None) -> None:
    if backup:
        print(f"The file that was there is now {printable(str(backup))}.")


def new_console(*, errors: bool = False) -> "Console":
    """Give a console that prints text as it is: users' words are never markup."""
    from rich.console import Console

    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show progress on standard error. Call what this gives with the amount that is done."""
    from rich import progress

    console = new_console(errors=True)
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    hidden = not console.is_terminal
    with progress.Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
