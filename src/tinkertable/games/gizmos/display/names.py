"""Finds cards by what people type: an id, a name, or the beginning of either."""

import unicodedata
from collections.abc import Collection, Iterable

from tinkertable.base.errors import NotationError, OptionError, quoted
from tinkertable.base.text import closest, listed, plain, printable
from tinkertable.core.game import View
from tinkertable.games.gizmos.cards.model import Card
from tinkertable.games.gizmos.display.position import Position

_MAX_LISTED = 6


def with_card_id(view: View, text: str) -> str:
    """Put a typed move in the notation, which knows a card by its id alone."""
    verb, _, typed = plain(text).partition(" ")
    if verb not in ("build", "reserve") or not typed:
        return text
    position = Position.of(view)
    in_reach = {card for row in position.rows for card in row}
    if verb == "build" and view.seat is not None:
        in_reach |= set(position.players[view.seat].hand)
    gizmos = [card for card in position.cards.values() if card.level]
    return f"{verb} {find_card(gizmos, typed, in_reach).id}"


def find_card(cards: Collection[Card], text: str, likely: Collection[str | None] = ()) -> Card:
    """Of several that fit equally well, those that are `likely` come first."""
    fits = _best_fits(cards, text)
    fits = [card for card in fits if card.id in likely] or fits
    if len(fits) == 1:
        return fits[0]
    if not fits:
        words = [word for card in cards for word in (card.id, card.name)]
        raise NotationError(
            "unknown_card",
            "No {sort} has the name or id {text}.",
            sort="gizmo" if all(card.level for card in cards) else "card",
            text=quoted(text),
            suggestion=closest(text, words),
        )
    names = [f"{printable(card.name, 24)} ({card.id})" for card in fits[:_MAX_LISTED]]
    more = [f"{len(fits) - len(names)} more"] * (len(fits) > len(names))
    raise OptionError(
        "ambiguous_card", "{text} could be {cards}.", text=quoted(text), cards=listed(names + more)
    )


def _best_fits(cards: Collection[Card], text: str) -> list[Card]:
    typed = _folded(text)
    ways: Iterable[list[Card]] = (
        [card for card in cards if card.id.lower() == plain(text)],
        [card for card in cards if typed and _folded(card.name) == typed],
        [card for card in cards if typed and _begins_with(card, typed)],
    )
    return next(filter(None, ways), [])


def _begins_with(card: Card, typed: str) -> bool:
    """Any word of a name may be the first that is typed."""
    words = card.name.replace("-", " ").split()
    beginnings = (card.id, *("".join(words[at:]) for at in range(len(words))))
    return any(_folded(each).startswith(typed) for each in beginnings)


def _folded(text: str) -> str:
    """Drop case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", plain(text).casefold())))
