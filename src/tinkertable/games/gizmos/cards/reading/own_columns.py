"""Tells a designer's own column from one that holds rules under a heading that is not known."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from tinkertable.base.errors import CardSetError
from tinkertable.base.text import closest, plain
from tinkertable.games.gizmos.cards import language
from tinkertable.games.gizmos.cards.cells import letters_of, read_cost
from tinkertable.games.gizmos.cards.columns import speaks_of_cost
from tinkertable.games.gizmos.cards.model import COLOUR_NAMES
from tinkertable.games.gizmos.cards.reading.sheets import MAX_TYPED_LENGTH

# Cards' cells by column, each with its cell in the column in question.
Beside = Sequence[tuple[Mapping[str, str], str]]

POWERS: Mapping[str, Callable[[str], object]] = {
    "when_built": language.read_ability,
    "whenever": language.read_trigger,
    "lasting": language.read_lasting,
    "produces": language.read_production,
    "bonus": language.read_bonuses,
}

_NOTES = re.compile(
    r"(^|_)(note|comment|remark|idea|to_?do|was|old|previous|rating|rank|priority|version)s?(_|$)"
)
_POINTS = re.compile(r"(victory_|bonus_|extra_)?(points?|pts|vps?)|bonus(es)?_?\d")
_COPIES = re.compile(r"count|amount|how_many|(.*_)?(cop(y|ys|ies)|qty|quantity)(_.*)?")
_POWER = re.compile(r"abilit|effect|power|trigger|built|when|lasting|passive|bonus|^end|^$")
_PRODUCTION = re.compile(r"produc|makes|yield")
_IF_A_NOTE = ' If it is only for you, put "note" in its heading.'


def reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text[:MAX_TYPED_LENGTH])
    except CardSetError:
        return False
    return True


def is_a_power(column: str, text: str) -> bool:
    """Any number reads as a bonus and any colour as a production, so those prove nothing."""
    telling = {"bonus": " " in text, "produces": ">" in text}.get(column, bool(text))
    return telling and reads(POWERS[column], text)


def what_it_holds(columns: Sequence[str], at: int, cells: Beside) -> CardSetError | None:
    """Say if a column that would be ignored holds costs, powers or copies."""
    filled = [(card, text) for card, text in cells if 0 < len(text) <= MAX_TYPED_LENGTH]
    if not filled or _NOTES.search(columns[at]):
        return None
    if meant := next(_rules_held(columns, at, filled, cells), None):
        message = 'This column seems to hold what belongs under "{meant}".'
        return CardSetError("power_not_understood", message + _IF_A_NOTE, meant=meant)
    if _holds_costs(columns, at, filled):
        return CardSetError(
            "cost_not_understood",
            "This column seems to hold costs. Give each colour a column of numbers, "
            'headed "red", "blue", "green", "yellow" or "black".' + _IF_A_NOTE,
        )
    return None


def _holds_costs(columns: Sequence[str], at: int, filled: Beside) -> bool:
    present = [name for name in COLOUR_NAMES if name in columns]
    if len(present) == len(COLOUR_NAMES) or all(
        plain(card["level"]) == "inventor" for card, _ in filled
    ):
        return False
    if not all(reads(read_cost, text) for _, text in filled):
        return not present and (speaks_of_cost(columns[at]) or _are_parts(filled))
    if present and all(read_cost(text) == _total_cost(card) for card, text in filled):
        return False
    beside_costs = not set(present).isdisjoint(columns[max(at - 1, 0) : at + 2])
    return not present or beside_costs or speaks_of_cost(columns[at])


def _are_parts(filled: Beside) -> bool:
    return all(letters_of(re.sub(r"[\d ]", "", text)) for _, text in filled)


def _total_cost(card: Mapping[str, str]) -> int:
    return sum(read_cost(card[name]) for name in COLOUR_NAMES if reads(read_cost, card[name]))


def _rules_held(columns: Sequence[str], at: int, filled: Beside, cells: Beside) -> Iterator[str]:
    """Give the columns that the cells belong in. The less a heading tells, the more they must."""
    name = columns[at]
    numbers = [(card, text) for card, text in filled if text.removeprefix("-").isdecimal()]
    if _POINTS.fullmatch(name) and any(
        text not in ("0", card["level"], card["bonus"]) for card, text in numbers
    ):
        yield "bonus"
    uncounted = "copies" not in columns and any(text != "1" for _, text in numbers)
    if _COPIES.fullmatch(name) and uncounted and not speaks_of_cost(name):
        yield "copies"
    is_telling = _POWER.search(name) or closest(name, tuple(POWERS), cutoff=0.75)
    for column, read in POWERS.items():
        new = [(card, text) for card, text in filled if plain(text) not in plain(card[column])]
        powers = sum(is_a_power(column, text) for _, text in new)
        is_named = column == "produces" and _PRODUCTION.search(name)
        if column == "produces" and (is_named or not is_telling):
            powers = sum(
                reads(read, text)
                and bool(is_named or letters_of(text) != letters_of(card["colour"]))
                for card, text in new
            )
        is_unused = not any(card[column] for card, _ in cells)
        if powers and (is_telling or is_named or (is_unused and 2 * powers > len(filled))):
            yield column
