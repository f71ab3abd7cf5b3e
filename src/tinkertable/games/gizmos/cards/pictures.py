"""A card's own picture: a small PNG, JPEG or WebP, held in its row as a data URL."""

import base64
import io
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tinkertable.base.errors import CardSetError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_ART_LENGTH = 32_000  # A spreadsheet's cell holds little more.
MAX_ART_IN_A_GAME = 120_000  # characters. Records, tables and positions carry them.
MAX_PICTURE_BYTES = 10_000_000  # before shrinking

_FORMATS = ("PNG", "JPEG", "WEBP")  # None of these can hold a script, as SVG can.
_MAX_SIDE = 1024
_MAX_PIXELS = 25_000_000  # before shrinking
_CARD_SIDE = 600  # pixels, which print sharply


def is_picture(text: str) -> bool:
    return text.startswith("data:")


def read_art(text: str) -> str:
    """Check a picture by its header alone. Any other text is the designer's note, and no art."""
    if not is_picture(text):
        return ""
    head, _, letters = text.partition(",")
    try:
        picture = _open(base64.b64decode(letters, validate=True))
    except ValueError as error:
        raise _not_a_picture() from error
    if head != f"data:image/{picture.format};base64".lower() or max(picture.size) > _MAX_SIDE:
        raise _not_a_picture()
    return text


def fit_for_a_game(arts: Sequence[str]) -> list[str]:
    """Shrink the larger of some pictures, which have been checked, until a game can hold all."""
    fitted, room = list(arts), MAX_ART_IN_A_GAME
    shrunk: dict[str, str] = {}
    for done, at in enumerate(sorted(range(len(arts)), key=lambda at: len(arts[at]))):
        art, share = arts[at], room // (len(arts) - done)
        if len(art) > share and art not in shrunk:
            shrunk[art] = shrink(base64.b64decode(art.partition(",")[2]), share)
        fitted[at] = shrunk.get(art, art)
        room -= len(fitted[at])
    return fitted


def shrink(data: bytes, length: int = MAX_ART_LENGTH) -> str:
    """Draw a picture afresh at a card's size. Nothing but its pixels is kept."""
    from PIL import ImageOps

    if len(data) > MAX_PICTURE_BYTES:
        raise _too_large()
    picture = _open(data)
    picture.draft(None, (_CARD_SIDE, _CARD_SIDE))  # A photograph is then decoded smaller.
    if picture.width * picture.height > _MAX_PIXELS:
        raise _too_large()
    try:
        picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except Exception as error:  # Decoders fail in many ways.
        raise _not_a_picture() from error
    side = _CARD_SIDE
    while True:
        picture.thumbnail((side, side))
        out = io.BytesIO()
        picture.save(out, "WEBP", quality=70, alpha_quality=60, icc_profile=b"", exif=b"")
        text = "data:image/webp;base64," + base64.b64encode(out.getvalue()).decode()
        if len(text) <= length or side == 1:
            return text
        side = max(int(max(picture.size) * min((length / len(text)) ** 0.5, 0.9)), 1)


def _open(data: bytes) -> "Image":
    from PIL import Image  # slow to import

    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that is refused later
            return Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, ValueError) as error:
        raise _not_a_picture() from error


def _not_a_picture() -> CardSetError:
    return CardSetError("not_a_picture", "This is not a whole picture in PNG, JPEG or WebP.")


def _too_large() -> CardSetError:
    return CardSetError(
        "picture_too_large",
        "A picture may have at most {megabytes} MB and {megapixels} million pixels.",
        megabytes=MAX_PICTURE_BYTES // 1_000_000,
        megapixels=_MAX_PIXELS // 1_000_000,
    )
