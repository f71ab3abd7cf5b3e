"""What runs inside the process of a user's bot. It is sent views, and never a secret."""

import hashlib
import importlib
import inspect
import pickle
import random
import reprlib
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from tinkertable.base.text import closest, decode
from tinkertable.core.game import View, replay_events
from tinkertable.core.moves import Move
from tinkertable.core.position_text import read_start
from tinkertable.jit.random import seed_globally
from tinkertable.jit.structs import new_structs
from tinkertable.runs.user_bots.spec import UserBotSpec, cannot_load
from tinkertable.spec.referee import Log
from tinkertable.spec.variant import MAX_MOVE_LENGTH, Variant

_LIBRARY_PATHS = (
    str(Path(__file__).parents[2]),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    "<frozen",
)


@dataclass(frozen=True)
class Failure:
    kind: str
    reason: str


@dataclass
class _LoadedBot:
    make: Callable[[int], Any]
    variant: Variant | None = None
    seats: dict[int, Any] = field(default_factory=dict)


_loaded: list[_LoadedBot] = []  # the one bot of this process


def load(bot: UserBotSpec) -> str:
    """Import the bot, and give a digest of its file, if it has one."""
    sys.path.insert(0, bot.folder)
    _seed(0)
    try:
        module = None if bot.pickled else _import(bot)
        factory = pickle.loads(bot.pickled) if module is None else _find(module, bot.factory)
        _loaded[:] = [_LoadedBot(_bot_builder(bot, factory))]
    except _NotABotError as error:
        raise cannot_load(bot.name, str(error)) from None
    except BaseException as error:  # SystemExit, from a script with no main guard, among them.
        raise cannot_load(bot.name, _describe_error(error)) from None
    source = bot.source
    if bot.module:
        with suppress(OSError, TypeError):
            source = Path(inspect.getfile(module)).read_bytes()  # type: ignore[arg-type]
    return hashlib.sha256(source).hexdigest()[:16] if source else ""


def prepare(variant: Variant) -> None:
    """Load the game's kernels, which is not to count against the bot's time."""
    view = replay_events(variant, (), 0).view(0)
    view.sample(0).legal_moves()
    _loaded[0].variant = variant


def start_game(seat: int, seed: int) -> Failure | None:
    """Make a fresh bot for one game."""
    _seed(seed)
    try:
        _loaded[0].seats[seat] = _loaded[0].make(seed)
    except BaseException as error:
        return _failure_of(error)
    return None


def choose(seat: int, state: bytes, log: Log, position: str | None) -> str | Failure:
    variant = _loaded[0].variant
    assert variant
    states: Any = new_structs(variant.state_struct)
    states.view(np.uint8)[:] = np.frombuffer(state, np.uint8)
    start = read_start(variant, position) if position else None
    try:
        move = _loaded[0].seats[seat].choose(View(variant, states, log, seat, seat, start))
    except BaseException as error:
        return _failure_of(error)
    if isinstance(move, Move | str):
        return "".join(str(move)[: MAX_MOVE_LENGTH + 1])  # Plain text, whatever its class was.
    return Failure("illegal", f"returned {reprlib.repr(move)}, which is not a move")


class _NotABotError(Exception):
    """The file imports, but what it offers is not a bot."""


def _import(bot: UserBotSpec) -> ModuleType:
    if bot.module:
        return importlib.import_module(bot.module)
    name = Path(bot.file).stem.replace(".", "_")
    found = None if name in sys.modules else find_spec(name)
    if name in sys.modules or (found and found.origin != bot.file):
        name = f"_own_{name}"  # A file called random.py must not replace that module.
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = bot.file
    text, _ = decode(bot.source)
    exec(compile(text, bot.file, "exec", dont_inherit=True), vars(module))
    return module


def _find(module: ModuleType, name: str) -> Any:
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        bots = [key for key, value in vars(module).items() if hasattr(value, "choose")]
        meant = closest(name, bots, cutoff=0)
        hint = f' Did you mean "{meant}"?' if meant else ""
        raise _NotABotError(f'there is no "{name}" in it.{hint}') from None


def _bot_builder(bot: UserBotSpec, factory: Any) -> Callable[[int], Any]:
    """Accept a class, a function that makes a bot, or a bot that is already made."""
    is_class, can_choose = inspect.isclass(factory), callable(getattr(factory, "choose", None))
    if not can_choose and (is_class or not callable(factory)):
        raise _NotABotError("it has no method choose(view).")
    if can_choose and not is_class:
        if bot.settings:
            raise _NotABotError("it is not a class, so it takes no settings.")
        return lambda seed: pickle.loads(bot.pickled) if bot.pickled else factory
    signature = inspect.signature(factory)

    def arguments(seed: int) -> dict[str, object]:
        seeded = {"seed": seed} if "seed" in signature.parameters else {}
        return {**seeded, **bot.settings}

    try:
        signature.bind(**arguments(0))
    except TypeError as error:
        raise _NotABotError(f"it cannot be made: {error}.") from None
    return lambda seed: factory(**arguments(seed))


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    seed_globally(seed)  # for `view.sample()` and `new_bot(name)`
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def _failure_of(error: BaseException) -> Failure:
    return Failure("exited" if isinstance(error, SystemExit) else "raised", _describe_error(error))


def _describe_error(error: BaseException) -> str:
    """Say what was raised, and at which line of the user's own code."""
    what = traceback.format_exception_only(error)[-1].strip()[:140]
    frames = traceback.extract_tb(error.__traceback__)
    places = [(each.filename, each.lineno) for each in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    own = [(file, line) for file, line in places if not file.startswith(_LIBRARY_PATHS)]
    return f"{what} ({Path(own[-1][0]).name}, line {own[-1][1]})" if own else what
