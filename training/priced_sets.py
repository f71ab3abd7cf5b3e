"""Card sets made up as a designer would: most cards have one power, and a strong one costs more.

Each has its own economy, from quick to slow. A network that knows only quick ones scorns engines.
"""

import random
from collections.abc import Callable

from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, COLOUR_NAMES, LEVELS
from training.card_sets import Row, random_ability, random_bonus, random_production
from training.further_sets import FURTHER_POWERS

_MARKUPS = {"when_built": -0.05, "produces": 0.12, "bonus": 0.05, "whenever": 0.05, "lasting": 0.12}


def random_priced_set(rng: random.Random) -> list[Row]:
    crossing = rng.random() ** 0.5

    powers: list[Callable[[random.Random, int], Row]] = [
        *FURTHER_POWERS,
        lambda rng, level: {"when_built": random_ability(rng, level + rng.randint(1, 2))},
        lambda rng, _: {"produces": random_production(rng, crossing)},
        lambda rng, level: {"bonus": random_bonus(rng, level)},
    ]
    taste = [weight * rng.uniform(0.3, 1) for weight in (16, 15, 7, 9, 13, 26, 10, 9)]

    def power(level: int) -> Row:
        return rng.choices(powers, taste)[0](rng, level)

    price, spread, black = rng.uniform(2.9, 4.5), rng.uniform(0.2, 0.95), rng.uniform(0.1, 0.7)
    rows = random_inventors(rng)
    for level in range(1, LEVELS + 1):
        for _ in range(rng.randint(18, 32)):
            row = power(level) | (power(level) if rng.random() < 0.1 * level else {})
            markup = 1 + sum(_MARKUPS[column] for column in row) + rng.gauss(0, 0.12)
            blacks = round(rng.uniform(0, 2) * black * (level - 0.4))
            row |= _cost(rng, max(round(price * level * markup) - blacks, 1), spread, blacks)
            colour = rng.choice(COLOUR_NAMES)
            rows.append(row | {"id": f"card{len(rows)}", "level": str(level), "colour": colour})
    rows[4] |= FURTHER_POWERS[0](rng, 1)  # So that no set is without.
    return rows


def _cost(rng: random.Random, parts: int, spread: float, blacks: int) -> Row:
    """Share the parts out among some colours, fairly evenly."""
    count = 1 + sum(rng.random() < spread for _ in range(3))
    colours = rng.sample(COLOUR_NAMES[:-1], max(count, 1 + parts // 7))
    drawn = [
        colours[at % len(colours)] if rng.random() < 0.8 else rng.choice(colours)
        for at in range(parts)
    ] + [COLOUR_NAMES[-1]] * blacks
    return {colour: str(drawn.count(colour) or "") for colour in COLOUR_NAMES}


def random_inventors(rng: random.Random) -> list[Row]:
    return [_inventor(rng, number) for number in range(4)]


def _inventor(rng: random.Random, number: int) -> Row:
    gain = "".join(rng.choices(COLOUR_LETTERS, (2, 2, 2, 2, 3), k=rng.randint(2, 4)))
    more = rng.choices(("", " + choose 1", " + reserve"), (65, 28, 7))[0]
    row = {"id": f"inventor{number}", "level": "inventor", "when_built": f"gain {gain}{more}"}
    row |= {"bonus": random_bonus(rng, 1)} if rng.random() < 0.5 else {}
    for power, odds in zip(FURTHER_POWERS, (0.4, 0.4, 0, 0, 0.3), strict=True):
        row |= power(rng, 1) if rng.random() < odds else {}
    return row
