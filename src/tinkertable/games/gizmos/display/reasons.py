"""What speaks for a move of Gizmos. Each reason is read off a dry run of the move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tinkertable.base.text import counted, listed, printable
from tinkertable.core.dry_run import ending_reason, try_moves, view_after
from tinkertable.core.game import View, require_turn
from tinkertable.core.moves import Move, event_of
from tinkertable.core.snapshot import states_of
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, NAME_OF, Card, parts_in_words
from tinkertable.games.gizmos.display.choices import Effects
from tinkertable.games.gizmos.display.dry_run import prices_and_lacks
from tinkertable.games.gizmos.display.position import structs_of
from tinkertable.games.gizmos.rules.legality import can_pay
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.state import (
    BUILD,
    DISCARD,
    OBJECT_MASK,
    PICK,
    RESERVE,
    SKIP,
    TAKE,
    VERB_AT,
    Rules,
    State,
)
from tinkertable.jit.bits import has, members, size
from tinkertable.spec.display import Reason
from tinkertable.spec.referee import NOBODY

WORDS = {
    "last_round": "makes this round the last",
    "points": "scores {points}",
    "loop": "makes a loop that fills your store with {colour}",
    "production": "starts making {yields} from {colour}",
    "trigger_build": "pays you back when you build",
    "trigger_reserve": "pays you back when you reserve",
    "trigger_invent": "pays you back when you use your inventor",
    "discount": "makes later gizmos cheaper",
    "wild": "lets {colour} parts pay for any colour",
    "larger_store": "makes room for {count} parts",
    "sets_off": "sets off {card}",
    "growing_bonus": "adds a bonus that can grow",
    "denies": "takes {card} from a rival who could pay for it",
    "reserves": "keeps {card} for you",
    "affords": "makes {card} affordable",
    "still_affords": "still leaves enough for {card}",
    "nears": "leaves you {parts} short of {card}",
    "chain": "sets off gizmos for {more}",
    "gets": "brings {parts}",
    "then_pick": "lets you pick {count}",
    "then_build": "lets you build for free",
    "then_reserve": "lets you reserve",
    "names": "chooses {parts}",
    "returns": "gives back {parts}",
    "declines": "leaves things as they are",
    "waits": "lets the turn go by",
}
THEMES = {  # of the puzzles whose answers have these reasons
    "loop": "engine",
    "production": "engine",
    "denies": "denial",
    "reserves": "reserve",
    "affords": "saving",
    "nears": "saving",
    "then_build": "combination",
    "then_reserve": "combination",
    "then_pick": "combination",
    "growing_bonus": "bonus",
}

_NEAR = 2  # parts
_THEN = {"pick": "then_pick", "free build": "then_build", "reserve": "then_reserve"}


def reasons(view: View, move: Move) -> list[Reason]:
    return decision_reasons(view, [move])


def decision_reasons(view: View, moves: Sequence[Move]) -> list[Reason]:
    """Give the weightiest first. Several moves are all picks, or all returns."""
    (state, rules, variant), seat = structs_of(view), require_turn(view)
    events, cards = [event_of(variant, move) for move in moves], card_set(variant).numbered
    verb, thing = events[-1] >> VERB_AT, events[-1] & OBJECT_MASK
    views = [view_after(view, moves[:at]) for at in range(len(moves))]
    effects = _together(list(map(Effects.of, views, moves)))
    afters, (to_move,) = try_moves(views[-1], events[-1:])
    after: State = afters[0]
    scored = [_reason("points", count=effects.points)] * (effects.points > 0)
    if to_move == NOBODY:
        return [ending_reason(view, afters, seat), *scored]
    found = [_reason("last_round")] * (_at_target(after, rules) and not _at_target(state, rules))
    found += scored
    if verb == BUILD:
        found += _powers(view, cards[thing], after)
    if effects.triggered:
        found.append(_reason("sets_off", card_set(variant).by_id[effects.triggered[0]]))
    if verb in (BUILD, RESERVE) and _is_wanted(state, rules, thing):
        found.append(_reason("denies", cards[thing]))
    elif verb == RESERVE:
        found.append(_reason("reserves", cards[thing]))
    found += _income(effects, spoken_for=verb == TAKE)
    if effects.then != "discard":  # Otherwise some of the parts have yet to go back.
        found += _purchases(view, afters, verb == DISCARD)
    return found or [_plainly(verb, events, effects)]


def _together(effects: Sequence[Effects]) -> Effects:
    """Add up what the reasons speak of. What follows is what follows the last."""
    return replace(
        effects[-1],
        direct="".join(
            sorted((part for each in effects for part in each.direct), key=COLOUR_LETTERS.index)
        ),
        made="".join(each.made for each in effects),
        points=sum(each.points for each in effects),
    )


def _reason(code: str, card: Card | None = None, **params: int | str) -> Reason:
    count, parts = int(params.get("count", 0)), str(params.get("parts", ""))
    words: dict[str, object] = {
        "points": counted(count, "point"),
        "more": counted(count, "more part"),
    }
    for name in params.keys() & {"colour", "yields"}:
        words[name] = listed((NAME_OF[each] for each in dict.fromkeys(str(params[name]))), "and")
    if parts:
        counts = {letter: parts.count(letter) for letter in NAME_OF}
        words["parts"] = listed(parts_in_words(counts), "and")
    if card:
        params["card"], words["card"] = card.id, printable(card.name)
    return Reason(code, params, WORDS[code].format_map(params | words))


def _at_target(state: State, rules: Rules) -> bool:
    return any(size(state.machines[seat]) >= rules.target for seat in range(rules.players))


def _is_wanted(state: State, rules: Rules, gizmo: int) -> bool:
    rivals = (seat for seat in range(rules.players) if seat != state.seat)
    return has(state.face_up, gizmo) and any(can_pay(state, rules, at, gizmo) for at in rivals)


def _powers(view: View, card: Card, after: State) -> Iterator[Reason]:
    state, rules, variant = structs_of(view)
    if makes := card.produces:
        machine = (
            card_set(variant).numbered[gizmo] for gizmo in members(state.machines[state.seat])
        )
        own = makes.trigger
        others = (each.produces for each in machine if each.produces)
        twin = any(each.trigger == own and own in each.yields for each in others)
        if twin and own in makes.yields and not rules.fire_once:
            yield _reason("loop", colour=own)
        else:
            yield _reason("production", colour=own, yields=makes.yields)
    if card.whenever and any(step.kind != "lose" for step in card.whenever.steps):
        yield _reason(f"trigger_{card.whenever.event}")
    if any(each.kind == "discount" for each in card.lasting):
        yield _reason("discount")
    for colour in members([int(after.wilds[state.seat] & ~state.wilds[state.seat])]):
        yield _reason("wild", colour=COLOUR_LETTERS[colour])
    if after.limit[state.seat] > state.limit[state.seat]:
        yield _reason("larger_store", count=int(after.limit[state.seat]))
    if any(each.things and each.points > 0 for each in card.bonuses):
        yield _reason("growing_bonus")


def _income(effects: Effects, spoken_for: bool) -> Iterator[Reason]:
    """The parts of a take are `spoken_for`: the move's own name lists them."""
    if effects.direct and not spoken_for:
        yield _reason("gets", parts=effects.direct)
    if effects.made:
        yield _reason("chain", count=len(effects.made))
    if effects.then in _THEN:
        yield _reason(_THEN[effects.then], count=effects.amount)


def _purchases(view: View, afters: Any, returning: bool) -> Iterator[Reason]:
    """Name the best card that a move brings within the store's means, or else near to them."""
    state, rules, variant = structs_of(view)
    seat, cards, after = int(state.seat), card_set(variant).numbered, afters[0]
    # A card that has only just been dealt is not one that the player could have had in mind.
    in_sight = np.asarray(state.face_up) & np.asarray(after.face_up)
    reach = members((in_sight | np.asarray(after.hands[seat])).tolist())
    lacks = (prices_and_lacks(variant, each, seat, reach) for each in (states_of(view), afters))
    gains = []
    for gizmo, (_, was), (_, now) in zip(reach, *lacks, strict=True):
        card = cards[gizmo]
        if (not now and returning) or len(now) < min(len(was), _NEAR + 1):
            gains.append((-len(now), int(rules.level[gizmo]), len(card.cost), gizmo, now))
    if gains:
        *_, gizmo, short = max(gains)
        if short:
            yield _reason("nears", cards[gizmo], parts=short)
        else:
            yield _reason("still_affords" if returning else "affords", cards[gizmo])


def _plainly(verb: int, events: Sequence[int], effects: Effects) -> Reason:
    """Say what a move is, when nothing more speaks for it."""
    if effects.direct:
        return _reason("gets", parts=effects.direct)
    if verb in (PICK, DISCARD):
        parts = "".join(COLOUR_LETTERS[event & OBJECT_MASK] for event in sorted(events))
        return _reason("names" if verb == PICK else "returns", parts=parts)
    return _reason("declines" if verb == SKIP else "waits")
