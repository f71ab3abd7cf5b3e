"""The built-in bots as Python objects, and how they are named."""

import math
import time
from abc import ABC, abstractmethod
from numbers import Real
from typing import Any, ClassVar, Protocol, runtime_checkable

from tinkertable.base.errors import OptionError, quoted
from tinkertable.base.validation import one_of, whole_number
from tinkertable.bots import rollout, simple
from tinkertable.bots.master.search import Search
from tinkertable.core.game import View, require_choice
from tinkertable.core.moves import Move, events_of
from tinkertable.core.snapshot import states_of, variant_of
from tinkertable.jit.random import Stream, new_stream, next_random
from tinkertable.jit.structs import new_structs
from tinkertable.spec.hooks import MoveBuffer

RANDOM, GREEDY, SEARCH, LEVEL = range(4)
DEFAULT_SECONDS = 0.5
MAX_SECONDS = 3600
MAX_NODES = 10**10

_FIRST_SLICE = 32  # nodes
_SLICE_SECONDS = 0.05  # Ctrl-C is heard between slices.
_MAX_SLICE = 20_000


@runtime_checkable
class Bot(Protocol):
    """Anything that chooses a move from a view."""

    def choose(self, view: View) -> Move | str: ...


class BuiltInBot(ABC):
    name: ClassVar[str]
    summary: ClassVar[str]
    kind: ClassVar[int]  # for compiled batches
    settings: ClassVar[tuple[str, ...]] = ()
    nodes: int | None = None
    seconds: float | None = None
    noise = 0.0
    looks_ahead: ClassVar[bool] = False
    is_master: ClassVar[bool] = False

    def __init__(self, seed: int | None) -> None:
        self._streams = new_stream(seed, "bot")

    def choose(self, view: View) -> Move:
        require_choice(view)
        return Move(variant_of(view), int(self._choose(view)))

    @abstractmethod
    def _choose(self, view: View) -> int: ...

    def __getstate__(self) -> dict[str, Any]:
        stream = self._streams[0]
        return {**vars(self), "_streams": (int(stream.key), int(stream.used))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _streams=new_structs(Stream))
        self._streams[0].key, self._streams[0].used = state["_streams"]

    def __repr__(self) -> str:
        given = [f"{name}={getattr(self, name)}" for name in self.settings if getattr(self, name)]
        return f"<Bot {':'.join([self.name, *given])}>"


class RandomBot(BuiltInBot):
    name = "random"
    summary = "plays any legal move"
    kind = RANDOM

    def _choose(self, view: View) -> int:
        variant = variant_of(view)
        return variant.entry(simple.choose_at_random)(states_of(view), variant.rules, self._streams)


class GreedyBot(BuiltInBot):
    name = "greedy"
    summary = "takes what looks best right now"
    kind = GREEDY

    def _choose(self, view: View) -> int:
        variant = variant_of(view)
        spares = new_structs(variant.state_struct)
        choose = variant.entry(simple.choose_greedily)
        return choose(
            states_of(view), variant.rules, new_structs(MoveBuffer), spares, self._streams
        )


class BudgetedBot(BuiltInBot):
    looks_ahead = True
    settings = ("seconds", "nodes")

    def __init__(self, seed: int | None, seconds: object = None, nodes: object = None) -> None:
        super().__init__(seed)
        if seconds is not None and nodes is not None:
            raise OptionError("two_budgets", "Give a bot either seconds or nodes, not both.")
        if nodes is not None:
            self.nodes = whole_number("nodes", nodes, range(1, MAX_NODES + 1))
        elif seconds is not None:
            self.nodes, self.seconds = None, _read_seconds(seconds)


class SearchBot(BudgetedBot):
    name = "search"
    summary = "looks ahead, guessing at what it cannot see"
    kind = SEARCH

    def _choose(self, view: View) -> int:
        variant, key = variant_of(view), next_random(self._streams[0])
        races, buffers = new_structs(rollout.Race), new_structs(MoveBuffer)
        states = new_structs(variant.state_struct, rollout.WORKING_STATES)
        streams = new_structs(Stream, rollout.WORKING_STREAMS)
        arguments = states_of(view), variant.rules, races, buffers, states, streams
        entry, horizon = variant.entry(rollout.run_rollouts), variant.bot_tuning().horizon

        def think(nodes: int) -> int:
            return entry(*arguments, horizon, key, nodes)

        move = think(0)  # The clock starts after this, which may have to compile.
        started, done, step = time.perf_counter(), 0, _FIRST_SLICE
        while step > 0 and not races[0].settled:
            if self.nodes is not None:
                step = min(self.nodes - done, _MAX_SLICE)
            move = think(step)
            done += step
            if self.nodes is None:
                spent = max(time.perf_counter() - started, 1e-6)
                left = (self.seconds or DEFAULT_SECONDS) - spent
                step = min(int(done / spent * min(left / 2, _SLICE_SECONDS)), 4 * done)
        return move


class Level(BuiltInBot):
    """An opponent for people. The weaker ones do not look ahead, and misjudge what they see."""

    kind = LEVEL

    def _choose(self, view: View) -> int:
        key = next_random(self._streams[0])
        if self.seconds is not None:
            return Search.for_seconds(view, key, self.seconds)
        assert self.nodes, "A level has one budget or the other."
        return Search(view, key, self.nodes, self.noise, master=self.is_master).finish()


class Beginner(Level):
    name = "beginner"
    summary = "has just learnt the rules, and often misses the best move"
    nodes, noise = 48, 1.0


class Casual(Level):
    name = "casual"
    summary = "plays sensibly, with a slip now and then"
    nodes, noise = 48, 0.35


class Club(Level):
    name = "club"
    summary = "judges well, but does not look ahead"
    nodes, noise = 48, 0.1


class Expert(Level):
    name = "expert"
    summary = "looks a move or two ahead"
    nodes = 800
    looks_ahead = True


class Master(Level, BudgetedBot):
    name = "master"
    summary = "is the strongest there is"
    nodes: int | None = 160_000
    is_master = True


_LEVELS = (Beginner, Casual, Club, Expert, Master)
LEVELS = tuple(level.name for level in _LEVELS)
BOTS: dict[str, type[BuiltInBot]] = {
    bot.name: bot for bot in (RandomBot, GreedyBot, SearchBot, *_LEVELS)
}


def new_bot(name: str, seed: int | None = None, **settings: Any) -> BuiltInBot:
    """Make a built-in bot: a level from "beginner" to "master", "random", "greedy" or "search".

    `master` and `search` take `seconds` for each move, or `nodes`, a budget that repeats exactly.
    A setting may also follow the name, as in "master:nodes=2000".
    """
    base, *written = name.split(":") if isinstance(name, str) else [name]
    kind = BOTS[one_of("unknown_bot", "a bot", base, BOTS)]
    for text in written:
        setting, _, value = text.partition("=")
        settings.setdefault(setting.strip().lower(), _number_in(value))
    for setting, value in settings.items():
        # Whoever runs several bots may hand each the same budget; the others ignore it.
        one_of("unknown_setting", f"a setting of {kind.name}", setting, SearchBot.settings)
        SearchBot(0, **{setting: value})
    return kind(seed, **{each: settings[each] for each in kind.settings if each in settings})


def best_first(view: View) -> list[Move]:
    """List the legal moves in the order in which `greedy` likes them."""
    variant, buffers = variant_of(view), new_structs(MoveBuffer)
    spares = new_structs(variant.state_struct)
    count = variant.entry(simple.rate)(states_of(view), variant.rules, buffers, spares)
    ratings = {buffers[0].moves[at]: buffers[0].ratings[at] for at in range(count)}
    events = sorted(events_of(view.legal_moves()), key=lambda each: -ratings.get(each, -math.inf))
    return [Move(variant, event) for event in events]


def _number_in(text: str) -> object:
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text


def _read_seconds(seconds: object) -> float:
    number: Any = seconds
    if isinstance(seconds, Real) and not isinstance(seconds, bool) and 0 < number <= MAX_SECONDS:
        return float(number)
    raise OptionError(
        "bad_seconds",
        "seconds must be above 0 and at most {most}, not {value}.",
        most=MAX_SECONDS,
        value=quoted(seconds),
    )
