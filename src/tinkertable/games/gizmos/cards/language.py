"""Reads what a card does: its steps, production, trigger, lasting abilities and bonuses."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from tinkertable.base.errors import CardSetError, quoted
from tinkertable.base.text import closest, listed, plain
from tinkertable.games.gizmos.cards.cells import letters_of, read_colour, read_number
from tinkertable.games.gizmos.cards.model import (
    LEVELS,
    MAX_BONUSES,
    MAX_LASTING,
    MAX_NUMBER,
    MAX_PARTS_IN_A_STEP,
    MAX_STEPS,
    MAX_YIELDS,
    Bonus,
    Lasting,
    Production,
    Step,
    Things,
    Trigger,
)

T = TypeVar("T")

# One of each form, for messages and for whoever is writing a card.
EXAMPLES = {
    "when_built": ("gain RRK", "choose 2", "free build 2", "reserve", "lose RR", "score 2"),
    "produces": ("B", "R>K", "R>BK"),
    "whenever": (
        *("build: score 1", "build red: choose 1 + score 1", "build level-2: gain K"),
        *("reserve: gain RB", "invent: lose R + gain KK"),
    ),
    "lasting": (
        *("store up 4", "store down 3", "discount RR", "discount R on red"),
        *("discount K on level-3", "wild K", "no reserve"),
    ),
    "bonus": (
        *("2", "1 per 2 red gizmos", "1 per level-3 gizmo", "1 per 3 black parts"),
        *("-1 per reserved card", "1 per gizmo colour", "3 for most parts"),
    ),
}

_JOIN = re.compile(r"(?<=\S)(?<!\de) ?\+ ?")  # A number may have a plus of its own.
_SORT = r"(?:level[ ‐–—-]?(?P<level>\S+?)|(?P<colour>\S+?))"
_STEP = re.compile(r"(gain|choose|free[ _-]?build|reserve|lose|score) ?(.*)")
_EVENT = re.compile(rf"(?P<event>reserve|invent)|build(?: {_SORT})?(?: gizmos?)?")
_STORE = re.compile(r"store (up|down) ?(\S+)")
_DISCOUNT = re.compile(rf"discount (?P<parts>.+?)(?: on {_SORT}(?: gizmos?)?)?")
_BONUS = re.compile(
    r"(?P<points>\S+) (?:per (?:(?P<per>\d\S*) )?|(?P<most>for (?:the )?most) )"
    rf"(?:(?P<others>reserved card|gizmo colou?r)|(?:{_SORT} )?(?P<things>gizmo|part))s?"
)


def read_ability(text: str) -> tuple[Step, ...]:
    return _read_each(text, _read_step, MAX_STEPS)


def read_production(text: str) -> Production | None:
    if not text:
        return None
    trigger, *rest = re.split(r"-?>|→", text, maxsplit=1)
    if not rest and len(letters_of(text) or "") > 1:
        raise _not_a("bad_production", "a production", text, EXAMPLES["produces"])
    colour = read_colour(trigger)
    return Production(colour, _read_parts(rest[0], MAX_YIELDS) if rest else colour)


def read_trigger(text: str) -> Trigger | None:
    if not text:
        return None
    head, _, rest = plain(text).partition(":")
    match = _EVENT.fullmatch(head.strip())
    if not match or not rest.strip() or ":" in rest:
        raise _not_a("bad_trigger", "one trigger", text, EXAMPLES["whenever"])
    steps = read_ability(rest)
    if barred := [step for step in steps if step.kind in ("free build", "reserve")]:
        raise CardSetError(
            "not_in_a_trigger",
            'A trigger can gain, choose, lose and score, as in "build: choose 1", but not {value}.',
            value=quoted(str(barred[0])),
        )
    return Trigger(cast(Any, match["event"] or "build"), steps, *_read_sort(match))


def read_lasting(text: str) -> tuple[Lasting, ...]:
    return _read_each(text, _read_lasting, MAX_LASTING)


def read_bonuses(text: str) -> tuple[Bonus, ...]:
    return _read_each(text, _read_bonus, MAX_BONUSES)


def _read_each(text: str, read: Callable[[str], T], most: int) -> tuple[T, ...]:
    pieces = _JOIN.split(plain(text)) if text else []
    if len(pieces) > most:
        raise CardSetError("too_many_steps", 'At most {most} may be joined with "+".', most=most)
    return tuple(map(read, pieces))


def _read_step(text: str) -> Step:
    match = _STEP.fullmatch(text)
    if not match or (match[1] == "reserve") == bool(match[2]):
        raise _not_a("bad_ability", "an ability", text, EXAMPLES["when_built"])
    kind: Any = "free build" if match[1].startswith("free") else match[1]
    if kind in ("gain", "lose"):
        return Step(kind, parts=_read_parts(match[2], MAX_PARTS_IN_A_STEP))
    most = {"choose": MAX_PARTS_IN_A_STEP, "free build": LEVELS, "score": MAX_NUMBER}.get(kind)
    return Step(kind, number=read_number(match[2], 1, most) if most else 0)


def _read_lasting(text: str) -> Lasting:
    if text == "no reserve":
        return Lasting("no reserve")
    if text.startswith("wild "):
        return Lasting("wild", parts=read_colour(text.removeprefix("wild ")))
    if match := _STORE.fullmatch(text):
        return Lasting(cast(Any, f"store {match[1]}"), number=read_number(match[2], 1, MAX_NUMBER))
    if match := _DISCOUNT.fullmatch(text):
        return Lasting(
            "discount", _read_parts(match["parts"], MAX_PARTS_IN_A_STEP), 0, *_read_sort(match)
        )
    raise _not_a("bad_lasting", "a lasting ability", text, EXAMPLES["lasting"])


def _read_bonus(text: str) -> Bonus:
    match = _BONUS.fullmatch(text)
    if not match and " " not in text and any(map(str.isdecimal, text)):
        return Bonus(read_number(text, -MAX_NUMBER, MAX_NUMBER))
    if not match or (match["level"] and match["things"] == "part"):
        raise _not_a("bad_bonus", "a bonus", text, EXAMPLES["bonus"])
    return Bonus(
        read_number(match["points"], -MAX_NUMBER, MAX_NUMBER),
        read_number(match["per"], 1, MAX_NUMBER) if match["per"] else 1,
        cast(Things, (match["things"] or match["others"]).replace("color", "colour") + "s"),
        *_read_sort(match),
        most=bool(match["most"]),
    )


def _read_sort(match: re.Match[str]) -> tuple[str | None, int | None]:
    colour = None if match["colour"] in (None, "gizmo", "gizmos") else read_colour(match["colour"])
    return colour, read_number(match["level"], 1, LEVELS) if match["level"] else None


def _read_parts(text: str, most: int) -> str:
    parts = letters_of(text)
    if parts is None or len(parts) > most:
        raise CardSetError(
            "bad_parts",
            '{value} is not 1 to {most} parts. Write a letter for each, as in "RRK": '
            "R red, B blue, G green, Y yellow, K black.",
            value=quoted(text.strip()),
            most=most,
            suggestion=_spelt_out(text, most),
        )
    return parts


def _spelt_out(text: str, most: int) -> str | None:
    """Guess the letters for parts that were counted or misspelt, as in "2 red and 1 black"."""
    letters = ""
    for count, word in re.findall(r"(?:(\d) ?x? ?)?([^\W\d]+)", plain(text)):
        colour = closest(word, ("red", "blue", "green", "yellow", "black"), cutoff=0.75)
        letters += (letters_of(colour or word) or "") * int(count or 1)
    return letters_of(letters) if len(letters) <= most else None


def _not_a(code: str, what: str, text: str, examples: Sequence[str]) -> CardSetError:
    forms = listed(f'"{each}"' for each in examples)
    return CardSetError(
        code,
        f"{{value}} is not {what}. Write it like {{examples}}.",
        value=quoted(text),
        examples=forms,
    )
