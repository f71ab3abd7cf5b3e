"""Paints the four kinds of shape that `core.svg` writes.

A full SVG library would need the system's fonts, which a machine for training seldom has.
"""

import functools
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from tinkertable.spec.svg import WOOD

WIDTH, HEIGHT = 1024, 640  # An SVG may grow during a game, and a video's frames may not.

_FINER = 2  # Pillow's shapes have hard edges, so they are painted larger and then reduced.
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_NOT_IN_FONT = str.maketrans({"→": "->"})

_font = functools.lru_cache(maxsize=64)(ImageFont.load_default)


def pixels(svg: str) -> NDArray[np.uint8]:
    """Fit an SVG in the frame, as rows of red, green and blue."""
    root = ElementTree.fromstring(svg)
    width, height = float(root.attrib["width"]), float(root.attrib["height"])
    scale = _FINER * min(WIDTH / width, HEIGHT / height)
    svg_root = Image.new("RGB", (round(width * scale), round(height * scale)), WOOD)
    brush = ImageDraw.Draw(svg_root)
    for element in root:
        _paint(brush, element, scale)
    svg_root = svg_root.reduce(_FINER)
    frame = Image.new("RGB", (WIDTH, HEIGHT), WOOD)
    frame.paste(svg_root, ((WIDTH - svg_root.width) // 2, (HEIGHT - svg_root.height) // 2))
    return np.array(frame)


def _paint(brush: ImageDraw.ImageDraw, element: ElementTree.Element, scale: float) -> None:
    def lengths(*names: str) -> list[float]:
        return [scale * float(element.get(name, 0)) for name in names]

    fill = element.get("fill")
    match element.tag.rpartition("}")[2]:
        case "rect":
            x, y, width, height, corner = lengths("x", "y", "width", "height", "rx")
            brush.rounded_rectangle((x, y, x + width, y + height), corner, fill)
        case "circle":
            x, y, radius = lengths("cx", "cy", "r")
            brush.ellipse((x - radius, y - radius, x + radius, y + radius), fill)
        case "polygon":
            numbers = element.attrib["points"].replace(",", " ").split()
            points = [scale * float(number) for number in numbers]
            brush.polygon(points, fill)
            if (stroke := element.get("stroke", "none")) != "none":
                brush.line(points + points[:4], stroke, round(lengths("stroke-width")[0]), "curve")
        case "text":
            x, y, size = lengths("x", "y", "font-size")
            words = (element.text or "").translate(_NOT_IN_FONT)
            anchor = _ANCHORS[element.get("text-anchor", "start")]
            brush.text((x, y), words, fill, _font(max(round(size), 1)), anchor)
