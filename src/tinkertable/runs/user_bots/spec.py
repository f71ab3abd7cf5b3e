"""A user's bot, as it is named: `mybot.py:Bot` or `package.module:Bot`, then any settings.

Nothing here runs the user's code. Only `worker.py` does, in a process of its own.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import cloudpickle

from tinkertable.base.errors import OptionError, quoted
from tinkertable.bots.builtin import BOTS

MAX_SOURCE_BYTES = 50_000_000

_NAME = re.compile(
    r"(?:(?P<file>.+\.py)|(?P<module>\w[\w.]*)):(?P<maker>\w[\w.]*)(?P<settings>(?::\w+=[^:]*)*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class UserBotSpec:
    """All that another process, or another machine, needs to make the bot."""

    name: str
    factory: str = ""  # the class, within its file or module
    settings: Mapping[str, object] = field(default_factory=dict)
    folder: str = ""  # where its imports are looked for first
    module: str = ""
    file: str = ""
    source: bytes = b""  # read once, so that an edit in mid-run changes nothing
    pickled: bytes = b""  # for a class or an object that was handed over in Python


def is_user_bot_name(text: str) -> bool:
    """Tell by its form alone whether a name is meant for a user's bot."""
    first, _, rest = text.strip().lower().partition(":")
    if first in BOTS:
        return False
    return first.endswith(".py") or ".py:" in rest + ":" or bool(_NAME.fullmatch(text.strip()))


def short_name(text: str) -> str:
    """Leave out a file's folders, which are long, and not for other players to see."""
    found = _NAME.fullmatch(name := text.strip())
    if found and found["file"]:
        return re.split(r"[/\\]", found["file"])[-1] + name[found.end("file") :]
    return name


def read_user_bot(text: str) -> UserBotSpec:
    """Read a name that the user typed. It opens a file, so it is never for a record's text."""
    name = text.strip()
    if not (found := _NAME.fullmatch(name)) or found["maker"].lower().endswith(".py"):
        raise OptionError(
            "bad_bot_name",
            '{value} does not name a class. Write it as "mybot.py:Bot" or "package.module:Bot".',
            value=quoted(name),
        )
    pairs = (setting.partition("=") for setting in found["settings"].split(":")[1:])
    settings = {key: _value_of(value) for key, _, value in pairs}
    if found["module"]:
        return UserBotSpec(name, found["maker"], settings, str(Path.cwd()), module=found["module"])
    try:
        path = Path(found["file"]).expanduser().absolute()
        with path.open("rb") as file:
            source = file.read(MAX_SOURCE_BYTES + 1)
    except (OSError, RuntimeError, ValueError) as error:
        raise cannot_load(name, f"{getattr(error, 'strerror', None) or error}.") from error
    if len(source) > MAX_SOURCE_BYTES:
        raise cannot_load(name, f"its file is over {MAX_SOURCE_BYTES // 1_000_000} MB.")
    return UserBotSpec(
        name, found["maker"], settings, str(path.parent), file=str(path), source=source
    )


def user_bot_from_object(thing: object) -> UserBotSpec:
    """Take a class or an object, even one from a notebook."""
    if not callable(thing) and not hasattr(thing, "choose"):
        raise OptionError(
            "not_a_bot",
            "{value} is not a bot. Give a name, or a class or an object with choose(view).",
            value=quoted(thing),
        )
    name = str(getattr(thing, "__name__", type(thing).__name__))
    try:
        return UserBotSpec(name, folder=str(Path.cwd()), pickled=cloudpickle.dumps(thing))
    except Exception as error:  # Pickling runs the user's code.
        raise cannot_load(name, f"it cannot be sent to another process: {error}") from error


def cannot_load(name: str, why: str) -> OptionError:
    return OptionError("cannot_load_bot", "Cannot load {name}: {why}", name=name, why=why)


def _value_of(text: str) -> object:
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except (ValueError, RecursionError):
        return text
