"""Warnings about a card set that can be played, but perhaps not as its designer hopes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.base.text import listed
from tinkertable.games.gizmos.cards.cardset import CardSet
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOURS,
    GREATEST_LIMIT,
    STORE_LIMIT,
    Bonus,
    Card,
    Lasting,
    Step,
    Trigger,
    all_steps,
    count_parts,
)
from tinkertable.spec.hooks import MAX_PLAYERS

MAX_CHEAP_LOOP_COST = 8  # parts in all, which is two turns of taking

_FEWEST_PLAYERS = 2
_ROW = "row {row}: "

# A card, and the code, the words and the details of a warning about it.
Doubt = tuple[Card, str, str, Mapping[str, object]]


def too_few_inventors(cards: Sequence[Card], players: int = _FEWEST_PLAYERS) -> CardSetError | None:
    count = sum(card.level is None for card in cards)
    if count >= players:
        return None
    return CardSetError(
        "too_few_inventors",
        "{players} players need as many inventors, and the card set has {inventors}. "
        'An inventor\'s row has the level "inventor".',
        players=players,
        inventors=count,
    )


def lint_cards(card_set: CardSet) -> list[TinkertableError]:
    cards, found = card_set.cards, list[TinkertableError]()
    gizmos = [card for card in cards if card.level]
    if _FEWEST_PLAYERS <= (count := len(cards) - len(gizmos)) < MAX_PLAYERS:
        message = "With {inventors} inventors, at most {inventors} can play."
        found.append(CardSetError("few_inventors", message, inventors=count))
    places = dict(zip((card.id for card in cards), card_set.places, strict=True))
    doubts = (*_unpayable(gizmos, cards), *_strictly_worse(gizmos, cards), *_cheap_loops(gizmos))
    by_place = {  # Copies share a row, and one warning.
        (places[card.id], code, str(params)): (card, words, params)
        for card, code, words, params in reversed((*doubts, *_idle_powers(gizmos, cards)))
    }
    for (place, code, _), (card, words, params) in reversed(by_place.items()):
        found.append(place.error(code, _ROW + words, card=card.id, **params))
    return found


def _is_for(power: Lasting | Trigger | Bonus, gizmo: Card) -> bool:
    return power.colour in (None, gizmo.colour) and power.level in (None, gizmo.level)


def _unpayable(gizmos: Sequence[Card], cards: Sequence[Card]) -> Iterator[Doubt]:
    """Grant each gizmo every other card's help: these are the ones that even that cannot save."""
    lasting = [(card, each) for card in cards for each in card.lasting]
    # A source of black must itself be within reach without any, or come from the starting parts.
    has_black = any(
        _gives_black(card) and len(card.cost) <= STORE_LIMIT and card.cost.count("K") <= 1
        for card in cards
    )
    for card in gizmos:
        others = [each for owner, each in lasting if owner is not card]
        room = sum(each.number for each in others if each.kind == "store up")
        limit = min(STORE_LIMIT + room, GREATEST_LIMIT)
        off = "".join(
            each.parts for each in others if each.kind == "discount" and _is_for(each, card)
        )
        price = Counter(card.cost) - Counter(off)
        if price.total() > limit:
            words = (
                "{card} can never be paid for: it costs {parts} parts, and a store holds {limit}."
            )
            yield card, "costs_too_much", words, {"parts": price.total(), "limit": limit}
        elif price["K"] and not has_black:
            words = (
                "{card} costs black parts, and nothing gives any: "
                "once the starting parts are spent, it can never be paid for."
            )
            yield card, "no_black_source", words, {}


def _gives_black(card: Card) -> bool:
    if card.produces and card.produces.trigger != "K" and "K" in card.produces.yields:
        return True
    gains = (step for step in all_steps(card) if step.kind != "lose")
    stands_in = any(each.kind == "wild" and each.parts != "K" for each in card.lasting)
    return stands_in or any(step.kind == "choose" or "K" in step.parts for step in gains)


def _idle_powers(gizmos: Sequence[Card], cards: Sequence[Card]) -> Iterator[Doubt]:
    for card in cards:
        trigger, others = card.whenever, [each for each in gizmos if each is not card]
        idle: list[object] = [
            each
            for each in card.lasting
            if each.kind == "discount"
            and not any(
                _is_for(each, other) and set(each.parts) & set(other.cost) for other in others
            )
        ]
        barred = Lasting("no reserve") in card.lasting
        if (
            trigger
            and trigger.event == "build"
            and not any(_is_for(trigger, each) for each in others)
        ):
            idle.append(trigger)
        if trigger and trigger.event == "reserve" and barred:
            idle.append(trigger)
        idle += [step for step in card.when_built if step.kind == "reserve" and barred]
        for power in idle:
            yield (
                card,
                "does_nothing",
                '{card}\'s "{power}" can never take effect.',
                {"power": power},
            )
        repeatable = trigger.steps if trigger and trigger.event != "build" else ()
        if any(
            step.kind == "score" for step in (*repeatable, *(() if card.level else card.when_built))
        ):
            words = (
                "{card} scores for an action that is free in every turn, which can beat building. "
                '"lose" is no price, since it takes only what is there.'
            )
            yield card, "free_points", words, {}


def _strictly_worse(gizmos: Sequence[Card], cards: Sequence[Card]) -> Iterator[Doubt]:
    colours_matter = any(
        (each.things == "gizmos" and each.colour) or each.things == "gizmo colours"
        for card in cards
        for each in card.bonuses
    ) or any(each and each.colour for card in cards for each in (card.whenever, *card.lasting))
    for card in gizmos:
        rivals = (
            other
            for other in gizmos
            if other.level == card.level and (other.colour == card.colour or not colours_matter)
        )
        better = next((other for other in rivals if _dominates(other, card)), None)
        if better:
            words = "{card} is strictly worse than {better}, which does as much and costs no more."
            yield card, "strictly_worse", words, {"better": better.id}


def _dominates(card: Card, other: Card) -> bool:
    return _is_as_good(card, other) and not _is_as_good(other, card)


def _drawbacks(card: Card) -> set[object]:
    return {
        *(each for each in card.lasting if each.kind in ("store down", "no reserve")),
        *(each for each in card.bonuses if each.points < 0),
        *(each for each in card.when_built if each.kind == "lose"),
        *(
            [card.whenever]
            if any(each.kind == "lose" for each in all_steps(card)[len(card.when_built) :])
            else []
        ),
    }


def _is_as_good(card: Card, other: Card) -> bool:
    if other.produces not in (None, card.produces) or not _covers(other.cost, card.cost):
        return False
    theirs = _drawbacks(other)
    if not _drawbacks(card) <= theirs or other.whenever not in (None, card.whenever):
        return False
    if Counter(each for each in other.lasting if each not in theirs) - Counter(card.lasting):
        return False
    steps, bonuses = iter(card.when_built), iter(card.bonuses)  # Each must be matched, in order.
    return all(
        any(_step_covers(step, lesser) for step in steps)
        for lesser in other.when_built
        if lesser not in theirs
    ) and all(
        any(_bonus_covers(bonus, lesser) for bonus in bonuses)
        for lesser in other.bonuses
        if lesser not in theirs
    )


def _step_covers(step: Step, lesser: Step) -> bool:
    return (
        step.kind == lesser.kind
        and step.number >= lesser.number
        and _covers(step.parts, lesser.parts)
    )


def _bonus_covers(bonus: Bonus, lesser: Bonus) -> bool:
    counted, same = ((each.things, each.colour, each.level, each.most) for each in (bonus, lesser))
    return counted == same and bonus.points >= lesser.points and bonus.per <= lesser.per


def _covers(parts: str, fewer: str) -> bool:
    return all(a >= b for a, b in zip(count_parts(parts), count_parts(fewer), strict=True))


def _cheap_loops(gizmos: Sequence[Card]) -> Iterator[Doubt]:
    """Find the cheapest gizmos that lead round each ring of colours."""
    producers: dict[tuple[str, str], list[Card]] = {}
    for card in sorted(gizmos, key=lambda card: len(card.cost)):
        if card.produces:
            for colour in dict.fromkeys(card.produces.yields):
                producers.setdefault((card.produces.trigger, colour), []).append(card)
    loops = [producers.get((colour, colour), [])[:2] for colour in COLOUR_LETTERS]
    for length in range(2, COLOURS + 1):
        for ring in permutations(COLOUR_LETTERS, length):
            links = list(zip(ring, ring[1:] + ring[:1], strict=True))
            if ring[0] == min(ring) and all(link in producers for link in links):
                loops.append([producers[link][0] for link in links])
    for loop in loops:
        parts = sum(len(card.cost) for card in loop)
        if len(loop) > 1 and parts <= MAX_CHEAP_LOOP_COST:
            words = (
                "{cards} form a production loop that fills the store, for only {parts} parts. "
                "Make them dearer, or play with chain=once."
            )
            names = listed((card.id for card in loop), "and")
            yield loop[0], "cheap_loop", words, {"cards": names, "parts": parts}
