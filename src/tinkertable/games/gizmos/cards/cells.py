"""Reads the plain cells of a card's row: its id, level, colour and numbers."""

import re

from tinkertable.base.errors import CardSetError, quoted
from tinkertable.base.text import closest, listed, plain
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    LEVELS,
    MAX_ID_LENGTH,
    MAX_NUMBER,
)

_LETTER_OF = dict(zip(COLOUR_NAMES, COLOUR_LETTERS, strict=True))
_ID = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_ID_LENGTH}}}")
_NUMBER = re.compile(r"[+-]?\d{1,9}(?:[.,٫]\d*)?(?:e[+-]?\d\d?)?")
_MINUS_SIGNS = str.maketrans("−–", "--")


def read_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise CardSetError(
            "bad_id",
            "{value} is not an id. Use 1 to {most} ASCII letters, digits, - and _.",
            value=quoted(text),
            most=MAX_ID_LENGTH,
        )
    return text


def read_number(text: str, least: int, most: int) -> int:
    match = _NUMBER.fullmatch(plain(text).translate(_MINUS_SIGNS))
    number = float(re.sub("[,٫]", ".", match[0])) if match else 0.5
    if not number.is_integer() or not least <= number <= most:
        raise CardSetError(
            "bad_number",
            "{value} is not a whole number from {least} to {most}.",
            value=quoted(text),
            least=least,
            most=most,
        )
    return int(number)


def read_level(text: str) -> int | None:
    if plain(text) == "inventor":
        return None
    try:
        return read_number(plain(text).removeprefix("level").strip(), 1, LEVELS)
    except CardSetError:
        raise CardSetError(
            "bad_level",
            "{value} is not a level. Choose 1, 2, 3 or inventor.",
            value=quoted(text),
            suggestion=closest(text, ["inventor"]),
        ) from None


def read_cost(text: str) -> int:
    return read_number(text, 0, MAX_NUMBER) if text else 0


def letters_of(text: str) -> str | None:
    """Read parts as letters or colour words, and give their letters in colour order."""
    words = plain(text).replace(",", " ").split()
    letters = "".join(_LETTER_OF.get(word, word.upper()) for word in words)
    if not letters or not set(letters) <= set(COLOUR_LETTERS):
        return None
    return "".join(sorted(letters, key=COLOUR_LETTERS.index))


def read_colour(text: str) -> str:
    letter = letters_of(text)
    if letter is None or len(letter) > 1:
        meant = closest(text.strip(), COLOUR_NAMES)
        raise CardSetError(
            "bad_colour",
            "{value} is not a colour." + ("" if meant else f" Choose {listed(COLOUR_NAMES)}."),
            value=quoted(text.strip()),
            suggestion=meant,
        )
    return letter
