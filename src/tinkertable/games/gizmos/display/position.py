"""A view of Gizmos in the game's own terms."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, Literal, cast

import numpy as np

from tinkertable.core.game import View, require_view
from tinkertable.core.snapshot import is_played_out, states_of, variant_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, LEVELS, STORE_LIMIT, Card
from tinkertable.games.gizmos.rules.lasting import owns
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.scoring import bonus, ending
from tinkertable.games.gizmos.rules.state import NO_CARD, ROW_LENGTH, Rules, State
from tinkertable.jit.bits import has
from tinkertable.jit.decorators import entry
from tinkertable.jit.structs import Grid, Ints, constant
from tinkertable.spec.hooks import LOWEST
from tinkertable.spec.variant import Variant

Phase = Literal["action", "pick", "free build", "reserve", "discard", "over"]
Ending = Literal["target", "no cards", "stalled"]
_PHASES: tuple[Phase, ...] = ("action", "pick", "free build", "reserve", "discard")
_ENDINGS: tuple[Ending | None, ...] = (None, "target", "no cards", "stalled")
_NOT_OWNED = LOWEST  # in place of a bonus


@dataclass(frozen=True, slots=True)
class Components:
    cards: Mapping[str, Card]  # by id
    store_limit: int  # unless a player's cards change it


@dataclass(frozen=True, slots=True)
class Player:
    inventor: str  # cards go by their ids
    turned: bool
    parts: Mapping[str, int]  # by colour letter
    hand: tuple[str, ...]
    machine: tuple[str, ...]
    bonuses: Mapping[str, int]  # what each card's bonuses are worth now
    store_limit: int = STORE_LIMIT
    scored: int = 0  # points that were taken with `score`

    def __setstate__(self, state: Sequence[Any]) -> None:
        Player.__init__(self, *state)  # The first release's pickles have fewer fields.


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
        cards, players = card_set(variant).numbered, view.players
        ids, numbers = _gizmos_by_id(variant)
        piles: Any = np.empty((LEVELS + 2 * players, len(ids)), np.bool_)
        bonuses: Any = np.empty((players, len(cards)), np.int64)
        this_round = int(state.rounds) + (not is_played_out(view))
        why = find_standing(states_of(view), variant.rules, this_round, numbers, piles, bonuses)
        named = [tuple(compress(ids, pile.tobytes())) for pile in piles]
        inventors, stores = np.asarray(state.inventor).tolist(), np.asarray(state.parts).tolist()
        limits, scored = np.asarray(state.limit).tolist(), np.asarray(state.scored).tolist()
        turned, owned = int(state.turned), bonuses != _NOT_OWNED

        def player(seat: int) -> Player:
            own = owned[seat].nonzero()[0].tolist()
            return Player(
                inventor=cards[inventors[seat]].id,
                turned=bool(turned >> seat & 1),
                parts=dict(zip(COLOUR_LETTERS, stores[seat], strict=True)),
                hand=named[LEVELS + seat],
                machine=named[LEVELS + players + seat],
                bonuses={cards[at].id: bonuses.item(seat, at) for at in own if cards[at].bonus},
                store_limit=limits[seat],
                scored=scored[seat],
            )

        places = [None if at == NO_CARD else cards[at].id for at in np.asarray(state.rows).tolist()]
        phase, amount = decision(state, view.is_over)
        return cls(
            phase=phase,
            amount=amount,
            round=this_round,
            ending=_ENDINGS[why],
            rows=tuple(tuple(places[ROW_LENGTH * at :][:ROW_LENGTH]) for at in range(LEVELS)),
            decks=tuple(named[:LEVELS]),
            players=tuple(map(player, range(players))),
            cards=dict(card_set(variant).by_id),
        )


@entry
def find_standing(
    states: Any, all_rules: Any, rounds: int, gizmos: Ints, piles: Grid, bonuses: Grid
) -> int:
    """Mark the gizmos in each deck, hand and machine, write the bonuses, and give the ending."""
    state, rules = states[0], all_rules[0]
    for at in range(len(gizmos)):
        for level in range(LEVELS):
            piles[level, at] = has(state.decks[level], gizmos[at])
        for seat in range(rules.players):
            piles[LEVELS + seat, at] = has(state.hands[seat], gizmos[at])
            piles[LEVELS + rules.players + seat, at] = has(state.machines[seat], gizmos[at])
    for seat in range(rules.players):
        for card in range(len(bonuses[seat])):
            owned = owns(state, rules, seat, card)
            bonuses[seat, card] = bonus(state, rules, seat, card) if owned else _NOT_OWNED
    return ending(state, rules, rounds)


@functools.lru_cache(maxsize=64)
def _gizmos_by_id(variant: Variant) -> tuple[list[str], Ints]:
    """Give the gizmos' ids in order, and the number of each."""
    cards = card_set(variant).numbered
    ordered = sorted((card.id, at) for at, card in enumerate(cards) if card.level is not None)
    return [name for name, _ in ordered], constant([at for _, at in ordered])


def structs_of(view: View) -> tuple[State, Rules, Variant]:
    require_view(view, "gizmos")
    variant = variant_of(view)
    return cast(State, states_of(view)[0]), cast(Rules, variant.rules[0]), variant


def store_of(state: State, seat: int) -> dict[str, int]:
    return dict(zip(COLOUR_LETTERS, np.asarray(state.parts[seat]).tolist(), strict=True))


def decision(state: State, over: bool) -> tuple[Phase, int]:
    phase = "over" if over else _PHASES[state.phase]
    if phase == "discard":
        return phase, int(state.stored[state.seat]) - int(state.limit[state.seat])
    return phase, int(state.allowance) if phase in ("pick", "free build") else 0
