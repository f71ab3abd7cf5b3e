"""The little of SVG that the games need."""

import math
from collections.abc import Iterable
from html import escape

from tinkertable.base.text import printable

WOOD, PAPER, INK, FAINT = "#e9d8b8", "#fffaf0", "#2f2619", "#7d6c50"


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    written = ""
    for key, value in attributes.items():
        text = f"{value:.1f}" if isinstance(value, float) else escape(str(value))
        written += f' {key.replace("_", "-")}="{text}"'
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def label(x: float, y: float, words: str, size: int = 13, **attributes: object) -> str:
    """Write text, whoever it is from, centred on a height."""
    attributes = {"fill": INK, **attributes}
    return tag(
        "text", escape(printable(words)), x=x, y=y + size * 0.35, font_size=size, **attributes
    )


def polygon(x: float, y: float, radii: Iterable[float], turn: float = 0, **style: object) -> str:
    """Draw corners at these distances, evenly around a point, from the top and `turn` steps on."""
    lengths = list(radii)
    angles = (2 * math.pi * (at + turn) / len(lengths) for at in range(len(lengths)))
    points = (
        f"{x + length * math.sin(angle):.1f},{y - length * math.cos(angle):.1f}"
        for length, angle in zip(lengths, angles, strict=True)
    )
    return tag("polygon", points=" ".join(points), **style)


# The terminal's character for each shape, and its corners.
_SHAPES = {
    "★": ([1.15, 0.5] * 5, 0.0),
    "◆": ([1.1, 0.85] * 2, 0.0),
    "■": ([1.1] * 4, 0.5),
    "▲": ([1.1] * 3, 0.0),
    "✚": ([1.05, 0.5, 1.05] * 4, 0.5),
}


def shape(character: str, x: float, y: float, size: float, fill: str) -> str:
    """Draw the shape that a character stands for in the terminal."""
    if character == "●":
        return tag("circle", cx=x, cy=y, r=size * 0.85, fill=fill)
    radii, turn = _SHAPES[character]
    return polygon(x, y, (size * radius for radius in radii), turn, fill=fill)


def document(width: int, height: int, title: str, parts: Iterable[str]) -> str:
    ground = tag("rect", width=width, height=height, rx=14, fill=WOOD)
    return tag(
        "svg",
        tag("title", escape(title)) + ground + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family="system-ui, sans-serif",
    )


def from_text(title: str, text: str) -> str:
    """Draw a text view, for a game that has no SVG of its own."""
    lines = text.splitlines()
    style = {"font_family": "monospace", "style": "white-space: pre"}
    parts = (label(16, 24 + 18 * at, line, 14, **style) for at, line in enumerate(lines))
    return document(32 + 9 * max(map(len, lines)), 30 + 18 * len(lines), title, parts)
