"""Gizmos drawn as SVG, for notebooks and files."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tinkertable.base.text import counted, printable
from tinkertable.core.game import View
from tinkertable.games.gizmos.cards.model import LEVELS, SHAPES, Card, powers
from tinkertable.games.gizmos.display.position import Player, Position
from tinkertable.spec.svg import FAINT, PAPER, document, label, shape, tag

_PAINT = {"R": "#d63c35", "B": "#2f6fd0", "G": "#2e9552", "Y": "#c79a00", "K": "#33302c"}
_MARGIN, _GAP = 20, 10
_CARD_WIDTH, _CARD_HEIGHT, _ROW_HEIGHT = 190, 108, 140
_PANEL_LEFT = _MARGIN + 3 * (_CARD_WIDTH + _GAP) + 14
_PANEL_WIDTH, _LINE, _TEXT_HEIGHT = 350, 17, 45


def render_svg(view: View, names: Sequence[str]) -> str:
    position = Position.of(view)
    parts = []
    for row, level in enumerate(range(LEVELS, 0, -1)):
        top = _MARGIN + row * _ROW_HEIGHT
        heading = f"Level {level}, {len(position.decks[level - 1])} in the deck"
        parts.append(label(_MARGIN, top + 6, heading, fill=FAINT))
        for at, card in enumerate(position.rows[level - 1]):
            if card:
                parts += _card(position.cards[card], _MARGIN + at * (_CARD_WIDTH + _GAP), top + 20)
    y = _MARGIN + 8
    for seat, (player, score) in enumerate(zip(position.players, view.scores, strict=True)):
        heading = f"{names[seat]}: {counted(score, 'point')}"
        heading += " (to move)" if seat == view.to_move else ""
        parts.append(label(_PANEL_LEFT, y, heading, 15, font_weight="bold"))
        parts += _parts(player.parts, _PANEL_LEFT, y + 24, 46)
        y += 46
        for line in _holdings(position.cards, player):
            parts.append(label(_PANEL_LEFT, y, line, 11))
            y += _LINE
        y += _LINE
    height = max(y, 2 * _MARGIN + LEVELS * _ROW_HEIGHT - _GAP)
    return document(_PANEL_LEFT + _PANEL_WIDTH, height, "Gizmos", parts)


def _parts(counts: Mapping[str, int], x: float, y: float, step: int) -> Iterator[str]:
    for at, (letter, count) in enumerate(counts.items()):
        yield shape(SHAPES[letter], x + 7 + at * step, y, 7, _PAINT[letter])
        yield label(x + 16 + at * step, y, str(count))


def _card(card: Card, x: int, y: int) -> Iterator[str]:
    colour = card.colour or ""
    yield tag("rect", x=x, y=y, width=_CARD_WIDTH, height=_CARD_HEIGHT, rx=8, fill=PAPER)
    yield tag("rect", x=x, y=y, width=_CARD_WIDTH, height=26, rx=8, fill=_PAINT[colour])
    yield shape(SHAPES[colour], x + 14, y + 13, 7, "#fff")
    yield label(x + 27, y + 13, printable(card.name, 23), 11, fill="#fff", font_weight="bold")
    yield from _parts(Counter(card.cost), x + 8, y + 41, 35)
    lines = [line for words in powers(card) for line in textwrap.wrap(words, 30)]
    size = 11
    while len(lines) * (size + 4) > _TEXT_HEIGHT and size > 3:
        size -= 1
        lines = textwrap.wrap("; ".join(powers(card)), 330 // size)
    for at, line in enumerate(lines):
        yield label(x + 9, y + 56 + (size + 4) * at + size // 2 + 1, line, size)
    yield label(
        x + _CARD_WIDTH - 8, y + 98, printable(card.id, 14), 9, fill=FAINT, text_anchor="end"
    )


def _holdings(cards: Mapping[str, Card], player: Player) -> Iterator[str]:
    inventor = cards[player.inventor]
    turned = " (turned)" if player.turned else ""
    machine = (f"{each} {cards[each].produces or ''}".strip() for each in player.machine)
    for text in (
        f"{inventor.name}{turned}: {', '.join(powers(inventor))}",
        f"Machine ({len(player.machine)}): {', '.join(machine)}",
        f"Hand ({len(player.hand)}): {', '.join(player.hand)}",
    ):
        yield from textwrap.wrap(text.removesuffix(": "), 54)
