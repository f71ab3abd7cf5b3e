"""Warnings about a card set that can be played, but perhaps not as its designer hopes."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from tinkertable.base.errors import CardSetError, TinkertableError
from tinkertable.base.text import listed
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOURS,
    STORE_LIMIT,
    Card,
    count_parts,
)
from tinkertable.spec.hooks import MAX_PLAYERS

MAX_CHEAP_LOOP_COST = 8  # parts in all, which is two turns of taking


def lint_cards(cards: Sequence[Card]) -> list[TinkertableError]:
    gizmos = [card for card in cards if card.level]
    return [
        *_few_inventors(len(cards) - len(gizmos)),
        *_unpayable(gizmos, cards),
        *_strictly_worse(gizmos, cards),
        *_cheap_loops(gizmos),
    ]


def _few_inventors(count: int) -> Iterator[TinkertableError]:
    if count < MAX_PLAYERS:
        yield CardSetError(
            "few_inventors",
            "With {inventors} inventors, at most {inventors} can play.",
            inventors=count,
        )


def _unpayable(gizmos: Sequence[Card], cards: Sequence[Card]) -> Iterator[TinkertableError]:
    # A source of black must itself be within reach without any, or come from the starting parts.
    has_black = any(
        _gives_black(card) and len(card.cost) <= STORE_LIMIT and card.cost.count("K") <= 1
        for card in cards
    )
    for card in gizmos:
        if len(card.cost) > STORE_LIMIT:
            yield CardSetError(
                "costs_too_much",
                "{card} can never be paid for: it costs {parts} parts, and a store holds {limit}.",
                card=card.id,
                parts=len(card.cost),
                limit=STORE_LIMIT,
            )
        elif "K" in card.cost and not has_black:
            yield CardSetError(
                "no_black_source",
                "{card} costs black parts, and nothing gives any: "
                "once the starting parts are spent, it can never be paid for.",
                card=card.id,
            )


def _gives_black(card: Card) -> bool:
    if card.produces and card.produces.trigger != card.produces.yields == "K":
        return True
    return any(step.kind == "choose" or "K" in step.parts for step in card.when_built)


def _strictly_worse(gizmos: Sequence[Card], cards: Sequence[Card]) -> Iterator[TinkertableError]:
    counted = [card.bonus for card in cards if card.bonus and card.bonus.things == "gizmos"]
    colours_matter = any(bonus.colour for bonus in counted)
    for card in gizmos:
        rivals = (
            other
            for other in gizmos
            if other.level == card.level and (other.colour == card.colour or not colours_matter)
        )
        better = next((other for other in rivals if _dominates(other, card)), None)
        if better:
            yield CardSetError(
                "strictly_worse",
                "{card} is strictly worse than {better}, which does as much and costs no more.",
                card=card.id,
                better=better.id,
            )


def _dominates(card: Card, other: Card) -> bool:
    return _is_as_good(card, other) and not _is_as_good(other, card)


def _is_as_good(card: Card, other: Card) -> bool:
    if other.produces not in (None, card.produces) or not _covers(other.cost, card.cost):
        return False
    ours, theirs = card.bonus, other.bonus
    if theirs and not (
        ours
        and (ours.things, ours.colour, ours.level) == (theirs.things, theirs.colour, theirs.level)
        and ours.points >= theirs.points
        and ours.per <= theirs.per
    ):
        return False
    steps = iter(card.when_built)  # Each of the other's steps must be matched, in order.
    return all(
        any(
            step.kind == lesser.kind
            and step.number >= lesser.number
            and _covers(step.parts, lesser.parts)
            for step in steps
        )
        for lesser in other.when_built
    )


def _covers(parts: str, fewer: str) -> bool:
    return all(a >= b for a, b in zip(count_parts(parts), count_parts(fewer), strict=True))


def _cheap_loops(gizmos: Sequence[Card]) -> Iterator[TinkertableError]:
    """Find the cheapest gizmos that lead round each ring of colours."""
    producers: dict[tuple[str, str], list[Card]] = {}
    for card in sorted(gizmos, key=lambda card: len(card.cost)):
        if card.produces:
            producers.setdefault((card.produces.trigger, card.produces.yields), []).append(card)
    loops = [producers.get((colour, colour), [])[:2] for colour in COLOUR_LETTERS]
    for length in range(2, COLOURS + 1):
        for ring in permutations(COLOUR_LETTERS, length):
            links = list(zip(ring, ring[1:] + ring[:1], strict=True))
            if ring[0] == min(ring) and all(link in producers for link in links):
                loops.append([producers[link][0] for link in links])
    for loop in loops:
        parts = sum(len(card.cost) for card in loop)
        if len(loop) > 1 and parts <= MAX_CHEAP_LOOP_COST:
            yield CardSetError(
                "cheap_loop",
                "{cards} form a production loop that fills the store, for only {parts} parts. "
                "Make them dearer, or play with chain=once.",
                cards=listed((card.id for card in loop), "and"),
                parts=parts,
            )
