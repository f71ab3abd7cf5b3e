"""What a move of Gizmos would bring, firing by firing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tinkertable.base.text import counted, listed
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, parts_in_words
from tinkertable.games.gizmos.display.dry_run import dry_run
from tinkertable.games.gizmos.display.position import Phase, store_of, structs_of
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.state import NO_CARD

_NEXT = {
    "pick": "picks {amount}",
    "free build": "may build for free up to level {amount}",
    "reserve": "may reserve",
    "discard": "returns {amount}",
}


@dataclass(frozen=True, slots=True)
class Firing:
    """One part that a gizmo yields."""

    gizmo: str
    cause: str | None  # the gizmo whose part set it off, or None for a direct part
    trigger: str  # colour letters
    yields: str
    lost: bool  # to a full store


@dataclass(frozen=True, slots=True)
class Preview:
    move: str
    change: Mapping[str, int]  # to the store, in each colour that changes
    store: Mapping[str, int]  # afterwards
    chain: tuple[Firing, ...]  # the first 64, in order: with a store of 20, all that are kept
    lost: int  # all parts lost to a full store
    points: int  # the change in score
    then: Phase | None  # what the player must go on to decide in this turn
    amount: int  # for that decision, as in a position
    summary: str
    triggered: tuple[str, ...] = ()  # the cards whose triggers it sets off, in order

    def __setstate__(self, state: Sequence[Any]) -> None:
        Preview.__init__(self, *state)  # The first release's pickles have fewer fields.

    @classmethod
    def of(cls, view: View, move: Move | str) -> "Preview":
        state, rules, variant = structs_of(view)
        seat, event = require_turn(view), event_of(variant, move)
        (tried,), cards = dry_run(view, [event]), card_set(variant).numbered
        chain = tuple(
            Firing(
                gizmo=cards[each.gizmo].id,
                cause=None if each.cause == NO_CARD else cards[each.cause].id,
                trigger=COLOUR_LETTERS[rules.trigger_colour[each.gizmo]],
                yields=COLOUR_LETTERS[each.colour],
                lost=each.lost,
            )
            for each in tried.yields
        )
        change = {each: by for each, by in zip(COLOUR_LETTERS, tried.change, strict=True) if by}
        store = {each: had + change.get(each, 0) for each, had in store_of(state, seat).items()}
        triggered = tuple(cards[each].id for each in tried.triggered)
        words = [f"sets off {listed(triggered, 'and')}"] if triggered else []
        words += _in_words(change, sum(tried.made), tried.lost, tried.points)
        if tried.then:
            words.append("then " + _NEXT[tried.then].format(amount=tried.amount))
        return cls(
            move=variant.write(event),
            change=change,
            store=store,
            chain=chain,
            lost=tried.lost,
            points=tried.points,
            then=tried.then,
            amount=tried.amount,
            summary=", ".join(words),
            triggered=triggered,
        )

    def __str__(self) -> str:
        return self.summary


def _in_words(change: Mapping[str, int], produced: int, lost: int, points: int) -> list[str]:
    words = []
    for verb, sign in (("gives up", -1), ("gets", 1)):
        parts = {letter: max(sign * count, 0) for letter, count in change.items()}
        if any(parts.values()):
            words.append(f"{verb} {listed(parts_in_words(parts), 'and')}")
    if produced:
        words.append(f"with {produced} from production")
    if lost:
        words.append(f"loses {lost} to a full store")
    if points:
        words.append(f"{'scores' if points > 0 else 'drops'} {counted(abs(points), 'point')}")
    return words
