"""Card sets made up at random, so that the network learns what cards do and not which they are."""

import random

from tinkertable.games.gizmos.cards.cardset import find_set
from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, COLOUR_NAMES

Row = dict[str, str]

_FIRST_SETS = ("standard-1", "cascade-1")


def random_set(rng: random.Random, changed: float | None = None) -> list[Row]:
    """Take some of a built-in set, and give a share of it other costs and powers."""
    rows = [dict(row) for row in find_set(rng.choice(_FIRST_SETS)).rows]
    kept, changed = rng.uniform(0.55, 1.1), changed or rng.uniform(0.2, 1)
    crossing, price = rng.random() ** 2, rng.uniform(0.6, 1.25)
    rows = [row for row in rows if row["level"] == "inventor" or rng.random() < kept]
    for row in rows:
        if rng.random() > changed:
            continue
        if row["level"] == "inventor":
            row["when_built"] = random_ability(rng, 3)
            row["bonus"] = random_bonus(rng, 1) if rng.random() < 0.8 else ""
            continue
        level = int(row["level"])
        row |= _cost(rng, max(round(price * rng.gauss(3.3 * level, level * 0.7)), 1))
        row["when_built"] = random_ability(rng, level + 1) if rng.random() < 0.55 else ""
        row["produces"] = random_production(rng, crossing) if rng.random() < 0.24 else ""
        row["bonus"] = random_bonus(rng, level) if rng.random() < 0.15 * level else ""
    return rows


def _cost(rng: random.Random, parts: int) -> Row:
    liking = [rng.random() ** 3 for _ in COLOUR_NAMES]
    liking[-1] *= 0.4  # Black is hard to come by.
    drawn = rng.choices(COLOUR_NAMES, liking, k=parts)
    return {colour: str(drawn.count(colour) or "") for colour in COLOUR_NAMES}


def random_ability(rng: random.Random, size: int) -> str:
    def step() -> str:
        steps = (
            "gain " + "".join(rng.choices(COLOUR_LETTERS, k=rng.randint(1, size))),
            f"choose {rng.randint(1, min(size, 3))}",
            f"free build {rng.randint(1, min(size - 1, 3))}",
            "reserve",
        )
        return rng.choices(steps, (45, 25, 15, 15))[0]

    return " + ".join(step() for _ in range(rng.choices((1, 2), (75, 25))[0]))


def random_production(rng: random.Random, crossing: float) -> str:
    trigger = rng.choice(COLOUR_LETTERS)
    return f"{trigger}>{rng.choice(COLOUR_LETTERS) if rng.random() < crossing else trigger}"


def random_bonus(rng: random.Random, level: int) -> str:
    colour, stingy = rng.choice(COLOUR_NAMES), rng.randint(1, 2) + 3 - level
    bonuses = (
        str(rng.randint(1, level + 1)),
        f"1 per {max(stingy - 1, 1)} {colour} gizmos",
        f"1 per {stingy} level-{rng.randint(1, 3)} gizmos",
        f"1 per {stingy + 2} gizmos",
        f"1 per {stingy + 1} {colour} parts",
        f"1 per {2 * stingy + 1} parts",
    )
    return rng.choices(bonuses, (25, 30, 15, 10, 10, 10))[0]
