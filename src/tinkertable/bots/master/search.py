"""Runs a search from Python, for so many nodes or seconds."""

import functools
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from tinkertable.bots.master import determinized, mcts
from tinkertable.bots.master.evaluate import (
    Workspace,
    estimate,
    estimate_roughly,
    list_promising,
    list_without_policy,
    new_workspace,
)
from tinkertable.bots.master.network import Network, load_network
from tinkertable.bots.master.root import Root, reset_root, run_glance
from tinkertable.core.game import View, unknown_pieces
from tinkertable.core.snapshot import states_of, variant_of
from tinkertable.jit.decorators import Hooks
from tinkertable.jit.structs import Structs, new_structs
from tinkertable.spec.hooks import BaseState
from tinkertable.spec.variant import Variant

_ASSUMED_SPEED = 350_000  # nodes a second, until it has been measured
_MAX_SLICE = 20_000  # nodes; Ctrl-C is heard between slices.
_FIRST_SLICE = 200
_MIN_SLICE = 50


class Method(NamedTuple):
    run_search: Callable[..., None]
    new_scratch: Callable[[int], Any]  # for a budget; it has `roots`, whose one struct is a `Root`


DETERMINIZED = Method(determinized.run_determinized, determinized.new_scratch)
MCTS = Method(mcts.run_mcts, mcts.new_scratch)


def run_search(work: Workspace, views: Structs[BaseState], scratch: Any, nodes: int) -> None:
    """The hook for a method: begin a search, or go on until so many nodes are spent in all."""
    raise NotImplementedError


def method_for(variant: Variant) -> Method:
    """A tree cannot serve with secrets: it would let later moves depend on them."""
    return DETERMINIZED if variant.has_secrets else MCTS


def evaluation_hooks(variant: Variant) -> Hooks:
    spec = variant.network_spec()
    return spec.hooks + spec.master_hooks if spec else ((estimate, estimate_roughly),)


def search_hooks(variant: Variant, looks_ahead: bool) -> Hooks:
    """The first is for `run_search`. The levels that only glance are spared much compiling."""
    if looks_ahead:
        return ((run_search, method_for(variant).run_search), *evaluation_hooks(variant))
    spec = variant.network_spec()
    plain = spec.hooks if spec else evaluation_hooks(variant)
    return ((run_search, run_glance), (list_promising, list_without_policy), *plain)


def workspace_for(variant: Variant, master: bool = True) -> Workspace:
    """The lower levels keep a smaller network, since ratings are anchored to how they play."""
    if spec := variant.network_spec():
        return new_workspace(variant, load_network(spec.master_weights if master else spec.weights))
    return new_workspace(variant, new_structs(Network))


class Search:
    """One search of one view. Its answer depends on its nodes, and not on how they are sliced."""

    _loaded: set[type[Variant]] = set()  # noqa: RUF012 (shared on purpose)

    def __init__(
        self,
        view: View,
        key: int,
        nodes: int,
        noise: float = 0.0,
        method: Method | None = None,
        master: bool = True,
    ) -> None:
        variant = variant_of(view)
        method = method or method_for(variant)
        self._work, scratch = workspace_for(variant, master), method.new_scratch(nodes)
        self.root: Root = scratch.roots[0]
        reset_root(self.root, key, nodes, noise * variant.bot_tuning().beginner_noise)
        self.root.partial = unknown_pieces(view) is not None
        (_, usual), *hooks = search_hooks(variant, noise == 0)
        entry = variant.entry(usual if noise else method.run_search, *hooks)
        self._run = functools.partial(entry, self._work, states_of(view), scratch)

    @property
    def spent(self) -> int:
        return int(self._work.evaluations[0].nodes)

    @property
    def answer(self) -> int:
        return int(self.root.move[self.root.answer])

    def finish(self) -> int:
        budget = int(self.root.budget)
        self._run(min(budget, _MAX_SLICE))
        while not self.root.settled and self.spent < budget:
            self._run(min(self.spent + _MAX_SLICE, budget))
        return self.answer

    @classmethod
    def for_seconds(cls, view: View, key: int, seconds: float) -> int:
        if type(variant_of(view)) not in cls._loaded:  # The clock waits for kernels to load, once.
            cls(view, key, 1).finish()
            cls._loaded.add(type(variant_of(view)))
        deadline = time.perf_counter() + seconds
        search = cls(view, key, max(int(seconds * _ASSUMED_SPEED), 1))
        started, step = time.perf_counter(), _FIRST_SLICE
        while step >= _MIN_SLICE:
            search._run(search.spent + step)
            now = time.perf_counter()
            left = int(search.spent / max(now - started, 1e-6) * (deadline - now))
            search.root.budget = search.spent + max(left, 0)
            step = 0 if search.root.settled else min(left // 2, 4 * search.spent, _MAX_SLICE)
        return search.answer
