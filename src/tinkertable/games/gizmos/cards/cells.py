"""Reads the cells of a card's row: colours, numbers, abilities, production and bonuses."""

import re
from typing import Literal

from tinkertable.base.errors import CardSetError, quoted
from tinkertable.base.text import closest, listed, plain
from tinkertable.games.gizmos.cards.model import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    LEVELS,
    MAX_ID_LENGTH,
    MAX_NUMBER,
    MAX_PARTS_IN_A_STEP,
    MAX_STEPS,
    Bonus,
    Production,
    Step,
)

_LETTER_OF = dict(zip(COLOUR_NAMES, COLOUR_LETTERS, strict=True))
_ID = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_ID_LENGTH}}}")
_NUMBER = re.compile(r"\+?\d{1,9}(?:[.,٫]\d*)?(?:e[+-]?\d\d?)?")
_STEP = re.compile(r"(gain|choose|free[ _-]?build|reserve) ?(.*)")
_BONUS = re.compile(r"(\S+) per (?:(\d\S*) )?(?:level[ ‐–—-]?(\S+) |(\S+) )?(gizmo|part)s?")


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
    match = _NUMBER.fullmatch(plain(text))
    number = float(re.sub("[,٫]", ".", match[0])) if match else -1.0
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


def read_production(text: str) -> Production | None:
    if not text:
        return None
    colours = [read_colour(each) for each in re.split(r"-?>|→", text, maxsplit=1)]
    return Production(colours[0], colours[-1])


def read_ability(text: str) -> tuple[Step, ...]:
    steps = plain(text).split("+") if text else []
    if len(steps) > MAX_STEPS:
        raise CardSetError(
            "too_many_steps", "An ability may have at most {most} steps.", most=MAX_STEPS
        )
    return tuple(_read_step(step.strip()) for step in steps)


def _read_step(text: str) -> Step:
    match = _STEP.fullmatch(text)
    if not match or (match[1] == "reserve") == bool(match[2]):
        raise CardSetError(
            "bad_ability",
            '{value} is not an ability. They look like "gain RRK", "choose 2", "free build 2" '
            'and "reserve".',
            value=quoted(text),
            suggestion=closest(text, ["gain R", "choose 1", "free build 1", "reserve"]),
        )
    if match[1] == "reserve":
        return Step("reserve")
    if match[1] == "choose":
        return Step("choose", number=read_number(match[2], 1, MAX_PARTS_IN_A_STEP))
    if match[1] != "gain":
        return Step("free build", number=read_number(match[2], 1, LEVELS))
    parts = letters_of(match[2])
    if parts is None or len(parts) > MAX_PARTS_IN_A_STEP:
        raise CardSetError(
            "bad_parts",
            "{value} is not 1 to {most} parts, each written as R, B, G, Y or K.",
            value=quoted(match[2]),
            most=MAX_PARTS_IN_A_STEP,
        )
    return Step("gain", parts=parts)


def read_bonus(text: str) -> Bonus | None:
    if not text:
        return None
    if _NUMBER.fullmatch(plain(text)):
        return Bonus(read_number(text, 0, MAX_NUMBER))
    match = _BONUS.fullmatch(plain(text))
    if not match or (match[3] and match[5] == "part"):
        raise CardSetError(
            "bad_bonus",
            '{value} is not a bonus. They look like "2", "1 per 2 red gizmos", '
            '"1 per level-3 gizmo" and "1 per 3 black parts".',
            value=quoted(text),
        )
    things: Literal["gizmos", "parts"] = "gizmos" if match[5] == "gizmo" else "parts"
    return Bonus(
        points=read_number(match[1], 0, MAX_NUMBER),
        per=read_number(match[2], 1, MAX_NUMBER) if match[2] else 1,
        things=things,
        colour=read_colour(match[4]) if match[4] else None,
        level=read_number(match[3], 1, LEVELS) if match[3] else None,
    )
