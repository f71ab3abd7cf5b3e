"""What a table needs in order to offer moves and to show them, so that it holds no rules.

Parts are written as in a card's cost: a letter for each, in colour order.
"""

import functools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tinkertable.base.json import shown_fields
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of, events_of
from tinkertable.core.snapshot import states_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, Card
from tinkertable.games.gizmos.display.dry_run import DryRun, dry_run, letters, prices_and_lacks
from tinkertable.games.gizmos.display.position import Phase, decision, structs_of
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.state import ACTING, NO_CARD
from tinkertable.jit.bits import members
from tinkertable.spec.variant import Variant


@dataclass(frozen=True, slots=True)
class Outcome:
    paid: str  # for a build, or returned
    direct: str
    chain: tuple[str, ...]  # the gizmo behind each part that is made; of very many, the first
    lost: int  # parts lost to a full store
    points: int  # the change in score
    then: Phase | None  # what the player must go on to decide in this turn
    amount: int  # for that decision, as in a position
    made: str  # by gizmos, in the order of the chain
    given_up: str  # to `lose`
    scored: int  # how many of the points were taken with `score`
    triggered: tuple[str, ...]  # the cards whose triggers it sets off


@dataclass(frozen=True, slots=True)
class Effects(Outcome):
    phase: Phase  # what the move decided, which tells a free build from one that is paid for
    causes: tuple[str | None, ...]  # what set off each gizmo of the chain; None is a direct part
    spilled: tuple[str, ...]  # the first gizmos whose parts were lost

    @classmethod
    def of(cls, view: View, move: Move | str) -> "Effects":
        state, _, variant = structs_of(view)
        require_turn(view)
        cards = card_set(variant).numbered
        (tried,) = dry_run(view, [event_of(variant, move)])
        causes = (each.cause for each in tried.yields if not each.lost)
        return cls(
            **shown_fields(_outcome(tried, cards)),
            phase=decision(state, over=False)[0],
            causes=tuple(None if each == NO_CARD else cards[each].id for each in causes),
            spilled=tuple({cards[each.gizmo].id: None for each in tried.yields if each.lost}),
        )


@dataclass(frozen=True, slots=True)
class Choices:
    moves: Mapping[str, Outcome | None]  # every legal move; None if no part or point comes of it
    lacking: Mapping[str, str]  # by id, for each card within reach that costs too much
    prices: Mapping[str, str]  # by id, for each card within reach that is discounted

    @classmethod
    def of(cls, view: View) -> "Choices":
        state, _, variant = structs_of(view)
        seat, cards = require_turn(view), card_set(variant).numbered
        events = events_of(view.legal_moves())
        moves = {
            variant.write(event): _offered(variant, tried)
            for event, tried in zip(events, dry_run(view, events), strict=True)
        }
        if state.phase != ACTING:
            return cls(moves, {}, {})
        reach = members((np.asarray(state.face_up) | np.asarray(state.hands[seat])).tolist())
        found = dict(
            zip(reach, prices_and_lacks(variant, states_of(view), seat, reach), strict=True)
        )
        return cls(
            moves,
            {cards[at].id: lack for at, (_, lack) in found.items() if lack},
            {cards[at].id: price for at, (price, _) in found.items() if price != cards[at].cost},
        )


@functools.lru_cache(maxsize=4096)
def _offered(variant: Variant, tried: DryRun) -> Outcome | None:
    """Most moves do what some other has just done, at this table or another."""
    if (
        tried.points
        or tried.then
        or tried.triggered
        or any(tried.change + tried.paid + tried.given_up)
    ):
        return _outcome(tried, card_set(variant).numbered)
    return None


def _outcome(tried: DryRun, cards: Sequence[Card]) -> Outcome:
    flows = zip(tried.change, tried.paid, tried.given_up, tried.made, strict=True)
    kept = [each for each in tried.yields if not each.lost]
    made = "".join(COLOUR_LETTERS[each.colour] for each in kept)
    if len(made) < sum(tried.made):
        made += "".join((Counter(letters(*tried.made)) - Counter(made)).elements())
    return Outcome(
        paid=letters(*tried.paid),
        direct=letters(*(change + paid + gone - came for change, paid, gone, came in flows)),
        chain=tuple(cards[each.gizmo].id for each in kept),
        lost=tried.lost,
        points=tried.points,
        then=tried.then,
        amount=tried.amount,
        made=made,
        given_up=letters(*tried.given_up),
        scored=tried.scored,
        triggered=tuple(cards[each].id for each in tried.triggered),
    )
