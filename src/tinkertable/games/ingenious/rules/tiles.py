"""Colours and tiles, and how events are numbered.

A *kind* is one of the 21 different tiles. A *face* is a tile turned one way: the colour for a
pair's first cell and the colour for its second. A set of colours or of faces is a word of bits.
"""

from tinkertable.jit.structs import Ints, constant

COLOUR_LETTERS = "RGBOYP"
COLOUR_NAMES = ("red", "green", "blue", "orange", "yellow", "purple")
SHAPES = dict(zip(COLOUR_LETTERS, "▲■●◆★✚", strict=True))
PAINT = dict(
    zip(
        COLOUR_LETTERS,
        ("#d63c35", "#2e9552", "#2f6fd0", "#ee8420", "#e8c022", "#8b4fc0"),
        strict=True,
    )
)
COLOURS = 6
ALL_COLOURS = 0b111111
FULL_RACK = 6

_KINDS = [(a, b) for a in range(COLOURS) for b in range(a, COLOURS)]
KINDS = len(_KINDS)
KIND_NAMES = tuple(COLOUR_LETTERS[a] + COLOUR_LETTERS[b] for a, b in _KINDS)
COPIES: Ints = constant([5 if a == b else 6 for a, b in _KINDS])

# A face is eight times its first colour, plus its second.
_FACES = [(a, b) for a in range(COLOURS) for b in range(COLOURS)]
_kind_of_face = {8 * a + b: _KINDS.index((min(a, b), max(a, b))) for a, b in _FACES}
KIND_OF_FACE: Ints = constant([_kind_of_face.get(face, 0) for face in range(64)])
FACES_OF_KIND: Ints = constant([1 << (8 * a + b) | 1 << (8 * b + a) for a, b in _KINDS])
COLOURS_OF_KIND: Ints = constant([1 << a | 1 << b for a, b in _KINDS])

# For each set of colours, the faces that have one of them first, or second.
_SETS = range(1 << COLOURS)
FACES_STARTING: Ints = constant(
    [sum(1 << (8 * a + b) for a, b in _FACES if colours >> a & 1) for colours in _SETS]
)
FACES_ENDING: Ints = constant(
    [sum(1 << (8 * a + b) for a, b in _FACES if colours >> b & 1) for colours in _SETS]
)

# A placement is 64 times its pair, plus its face. The other events come after those.
SWAP, KEEP, PASS, DRAW = range(1 << 15, (1 << 15) + 4)  # DRAW plus a kind
