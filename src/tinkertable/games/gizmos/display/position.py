"""A view of Gizmos in the game's own terms."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, cast

import numpy as np

from tinkertable.core.game import View, require_view
from tinkertable.core.snapshot import states_of, variant_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, LEVELS, STORE_LIMIT, Card
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.scoring import bonus, ending
from tinkertable.games.gizmos.rules.state import NO_CARD, ROW_LENGTH, Rules, State
from tinkertable.jit.bits import members
from tinkertable.jit.decorators import entry
from tinkertable.jit.structs import Grid
from tinkertable.spec.variant import Variant

Phase = Literal["action", "pick", "free build", "reserve", "discard", "over"]
Ending = Literal["target", "no cards", "stalled"]
_PHASES: tuple[Phase, ...] = ("action", "pick", "free build", "reserve", "discard")
_ENDINGS: tuple[Ending | None, ...] = (None, "target", "no cards", "stalled")


@dataclass(frozen=True, slots=True)
class Components:
    cards: Mapping[str, Card]  # by id
    store_limit: int


@dataclass(frozen=True, slots=True)
class Player:
    inventor: str  # cards go by their ids
    turned: bool
    parts: Mapping[str, int]  # by colour letter
    hand: tuple[str, ...]
    machine: tuple[str, ...]
    bonuses: Mapping[str, int]  # what each card's bonus is worth now


@dataclass(frozen=True, slots=True)
class Position:
    phase: Phase  # what the player to move has to decide
    amount: int  # parts still to pick or to return, or the highest level to build for free
    round: int  # from 1
    ending: Ending | None  # why the game ended, or why it will with this round as things stand
    rows: tuple[tuple[str | None, ...], ...]  # by level; a card keeps its place
    decks: tuple[tuple[str, ...], ...]  # what is left, in order of id
    players: tuple[Player, ...]
    cards: Mapping[str, Card] = field(repr=False)  # the whole set, by id

    @classmethod
    def of(cls, view: View) -> "Position":
        state, _, variant = structs_of(view)
        cards = card_set(variant).numbered

        bonuses: Any = np.zeros((view.players, len(cards)), np.int64)
        this_round = int(state.rounds) + (not view.is_over)
        why = find_standing(states_of(view), variant.rules, this_round, bonuses)
        inventors, stores = np.asarray(state.inventor).tolist(), np.asarray(state.parts).tolist()
        hands, machines = np.asarray(state.hands).tolist(), np.asarray(state.machines).tolist()

        def player(seat: int) -> Player:
            own = inventors[seat], *members(machines[seat])
            return Player(
                inventor=cards[own[0]].id,
                turned=bool(int(state.turned) >> seat & 1),
                parts=dict(zip(COLOUR_LETTERS, stores[seat], strict=True)),
                hand=_ids(variant, *hands[seat]),
                machine=_ids(variant, *machines[seat]),
                bonuses={cards[at].id: bonuses.item(seat, at) for at in own if cards[at].bonus},
            )

        places = [None if at == NO_CARD else cards[at].id for at in np.asarray(state.rows).tolist()]
        phase, amount = decision(state, view.is_over)
        return cls(
            phase=phase,
            amount=amount,
            round=this_round,
            ending=_ENDINGS[why],
            rows=tuple(tuple(places[ROW_LENGTH * at :][:ROW_LENGTH]) for at in range(LEVELS)),
            decks=tuple(_ids(variant, *deck) for deck in np.asarray(state.decks).tolist()),
            players=tuple(player(seat) for seat in range(view.players)),
            cards=dict(card_set(variant).by_id),
        )


@entry
def find_standing(states: Any, all_rules: Any, rounds: int, bonuses: Grid) -> int:
    """Write what each card's bonus would be worth to each seat, and give the ending."""
    state, rules = states[0], all_rules[0]
    for seat in range(rules.players):
        for card in range(len(bonuses[seat])):
            bonuses[seat, card] = bonus(state, rules, seat, card)
    return ending(state, rules, rounds)


@functools.lru_cache(maxsize=8192)
def _ids(variant: Variant, *words: int) -> tuple[str, ...]:
    """A move changes one or two sets of cards, so a busy server has mostly named the rest."""
    return tuple(sorted(card_set(variant).numbered[gizmo].id for gizmo in members(words)))


def structs_of(view: View) -> tuple[State, Rules, Variant]:
    require_view(view, "gizmos")
    variant = variant_of(view)
    return cast(State, states_of(view)[0]), cast(Rules, variant.rules[0]), variant


def store_of(state: State, seat: int) -> dict[str, int]:
    return dict(zip(COLOUR_LETTERS, np.asarray(state.parts[seat]).tolist(), strict=True))


def decision(state: State, over: bool) -> tuple[Phase, int]:
    phase = "over" if over else _PHASES[state.phase]
    if phase == "discard":
        return phase, int(state.stored[state.seat]) - STORE_LIMIT
    return phase, int(state.allowance) if phase in ("pick", "free build") else 0
