"""Card sets made up at random, so that the network learns what cards do and not which they are."""

import random

from tinkertable.games.gizmos.cards.cardset import NEWEST, find_set
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, COLOUR_NAMES

Row = dict[str, str]


def invented_set(chance: random.Random, changed: float | None = None) -> list[Row]:
    """Take some of a built-in set, and give a share of it other costs and powers."""
    rows = [dict(row) for row in find_set(chance.choice(list(NEWEST))).rows]
    kept, changed = chance.uniform(0.55, 1.1), changed or chance.uniform(0.2, 1)
    crossing, price = chance.random() ** 2, chance.uniform(0.6, 1.25)
    rows = [row for row in rows if row["level"] == "inventor" or chance.random() < kept]
    for row in rows:
        if chance.random() > changed:
            continue
        if row["level"] == "inventor":
            row["when_built"] = _ability(chance, 3)
            row["bonus"] = _bonus(chance, 1) if chance.random() < 0.8 else ""
            continue
        level = int(row["level"])
        row |= _cost(chance, max(round(price * chance.gauss(3.3 * level, level * 0.7)), 1))
        row["when_built"] = _ability(chance, level + 1) if chance.random() < 0.55 else ""
        row["produces"] = _production(chance, crossing) if chance.random() < 0.24 else ""
        row["bonus"] = _bonus(chance, level) if chance.random() < 0.15 * level else ""
    return rows


def _cost(chance: random.Random, parts: int) -> Row:
    liking = [chance.random() ** 3 for _ in COLOUR_NAMES]
    liking[-1] *= 0.4  # Black is hard to come by.
    drawn = chance.choices(COLOUR_NAMES, liking, k=parts)
    return {colour: str(drawn.count(colour) or "") for colour in COLOUR_NAMES}


def _ability(chance: random.Random, size: int) -> str:
    def step() -> str:
        steps = (
            "gain " + "".join(chance.choices(COLOUR_LETTERS, k=chance.randint(1, size))),
            f"choose {chance.randint(1, min(size, 3))}",
            f"free build {chance.randint(1, min(size - 1, 3))}",
            "reserve",
        )
        return chance.choices(steps, (45, 25, 15, 15))[0]

    return " + ".join(step() for _ in range(chance.choices((1, 2), (75, 25))[0]))


def _production(chance: random.Random, crossing: float) -> str:
    trigger = chance.choice(COLOUR_LETTERS)
    return f"{trigger}>{chance.choice(COLOUR_LETTERS) if chance.random() < crossing else trigger}"


def _bonus(chance: random.Random, level: int) -> str:
    colour, stingy = chance.choice(COLOUR_NAMES), chance.randint(1, 2) + 3 - level
    bonuses = (
        str(chance.randint(1, level + 1)),
        f"1 per {max(stingy - 1, 1)} {colour} gizmos",
        f"1 per {stingy} level-{chance.randint(1, 3)} gizmos",
        f"1 per {stingy + 2} gizmos",
        f"1 per {stingy + 1} {colour} parts",
        f"1 per {2 * stingy + 1} parts",
    )
    return chance.choices(bonuses, (25, 30, 15, 10, 10, 10))[0]
