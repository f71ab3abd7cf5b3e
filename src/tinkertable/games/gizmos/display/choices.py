"""What a table needs in order to offer moves and to show them, so that it holds no rules.

Parts are written as in a card's cost: a letter for each, in colour order.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap

import numpy as np

from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of, events_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, Card, count_parts
from tinkertable.games.gizmos.display.dry_run import DryRun, dry_run
from tinkertable.games.gizmos.display.position import Phase, decision, structs_of
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    BUILD,
    DISCARD,
    NO_CARD,
    OBJECT_MASK,
    VERB_AT,
)
from tinkertable.jit.bits import members
from tinkertable.spec.variant import Variant


@dataclass(frozen=True, slots=True)
class Outcome:
    paid: str  # for a build, or returned
    direct: str
    chain: tuple[str, ...]  # the gizmos that yield a part, in the order in which they fire
    lost: int  # parts lost to a full store
    points: int  # the change in score
    then: Phase | None  # what the player must go on to decide in this turn
    amount: int  # for that decision, as in a position


@dataclass(frozen=True, slots=True)
class Effects(Outcome):
    phase: Phase  # what the move decided, which tells a free build from one that is paid for
    causes: tuple[str | None, ...]  # what set off each gizmo of the chain; None is a direct part
    spilled: tuple[str, ...]  # the first gizmos whose parts were lost

    @classmethod
    def of(cls, view: View, move: Move | str) -> "Effects":
        state, _, variant = structs_of(view)
        require_turn(view)
        event, cards = event_of(variant, move), card_set(variant).numbered
        (tried,) = dry_run(view, [event])
        causes = tried.causes[: tried.kept]
        return cls(
            *_outcome(tried, _paid(event, state.phase == ACTING, cards), cards),
            phase=decision(state, over=False)[0],
            causes=tuple(None if each == NO_CARD else cards[each].id for each in causes),
            spilled=tuple(cards[each].id for each in dict.fromkeys(tried.firings[tried.kept :])),
        )


@dataclass(frozen=True, slots=True)
class Choices:
    moves: Mapping[str, Outcome | None]  # every legal move; None if no part or point comes of it
    lacking: Mapping[str, str]  # by id, for each card within reach that costs too much

    @classmethod
    def of(cls, view: View) -> "Choices":
        state, rules, variant = structs_of(view)
        seat, cards = require_turn(view), card_set(variant).numbered
        acting = bool(state.phase == ACTING)
        events = events_of(view.legal_moves())
        moves = {
            variant.write(event): _offered(variant, tried, _paid(event, acting, cards))
            for event, tried in zip(events, dry_run(view, events), strict=True)
        }
        if not acting:
            return cls(moves, {})
        reach = members((np.asarray(state.face_up) | np.asarray(state.hands[seat])).tolist())
        short = np.maximum(np.asarray(rules.cost)[reach] - state.parts[seat], 0).tolist()
        lacking = zip(reach, starmap(_letters, short), strict=True)
        return cls(moves, {cards[at].id: parts for at, parts in lacking if parts})


_counted = functools.lru_cache(maxsize=1024)(count_parts)


@functools.lru_cache(maxsize=4096)
def _letters(*counts: int) -> str:
    return "".join(map(str.__mul__, COLOUR_LETTERS, counts))


def parts_lacking(cost: str, store: Sequence[int]) -> str:
    return _letters(*map(int.__sub__, _counted(cost), store))


def _paid(event: int, acting: bool, cards: Sequence[Card]) -> str:
    verb, thing = event >> VERB_AT, event & OBJECT_MASK
    if verb == DISCARD:
        return COLOUR_LETTERS[thing]
    return cards[thing].cost if verb == BUILD and acting else ""


@functools.lru_cache(maxsize=4096)
def _offered(variant: Variant, tried: DryRun, paid: str) -> Outcome | None:
    """Most moves do what some other has just done, at this table or another."""
    if paid or tried.points or tried.then or any(tried.change):
        return Outcome(*_outcome(tried, paid, card_set(variant).numbered))
    return None


def _outcome(
    tried: DryRun, paid: str, cards: Sequence[Card]
) -> tuple[str, str, tuple[str, ...], int, int, Phase | None, int]:
    """Split the change in the store into what was paid, what came directly and what was made."""
    direct = list(map(int.__add__, tried.change, _counted(paid))) if paid else [*tried.change]
    chain = []
    for gizmo in tried.firings[: tried.kept]:
        card = cards[gizmo]
        assert card.produces
        direct[COLOUR_LETTERS.index(card.produces.yields)] -= 1
        chain.append(card.id)
    return paid, _letters(*direct), tuple(chain), tried.lost, tried.points, tried.then, tried.amount
