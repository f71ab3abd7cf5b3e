"""Made-up card sets with the further abilities, each with its own taste in them."""

import random

from tinkertable.games.gizmos.cards.model import COLOUR_LETTERS, COLOUR_NAMES
from training.card_sets import Row, random_set


def random_further_set(rng: random.Random) -> list[Row]:
    return with_further_abilities(rng, random_set(rng), rng.uniform(0.25, 0.8))


def with_further_abilities(rng: random.Random, rows: list[Row], share: float) -> list[Row]:
    """Give a share of a set's cards a further ability, mostly in place of their others."""
    taste = [weight * rng.uniform(0.2, 1) for weight in (32, 30, 12, 10, 16)]
    for at, row in enumerate(rows):
        if at and rng.random() > share:
            continue
        if row["level"] == "inventor":
            row |= rng.choice((_trigger, _lasting))(rng, rng.randint(1, 2))
            row |= rng.choice((_steps, _bonuses))(rng, 1) if rng.random() < 0.2 else {}
            continue
        if rng.random() < 0.7:
            row |= {"when_built": "", "produces": "", "bonus": ""}
        for kind in rng.choices(FURTHER_POWERS, taste, k=rng.choices((1, 2), (80, 20))[0]):
            row |= kind(rng, int(row["level"]))
    return rows


def _parts(rng: random.Random, most: int) -> str:
    return "".join(rng.choices(COLOUR_LETTERS, k=rng.randint(1, most)))


def _sort(rng: random.Random) -> str:
    return rng.choice([*COLOUR_NAMES, "level-1", "level-2", "level-3"])


def _trigger(rng: random.Random, level: int) -> Row:
    events = ("build", f"build {_sort(rng)}", "reserve", "invent")
    event = rng.choices(events, (5 * level, 50, 20, 20))[0]
    size = 1 if event == "build" else level + 1
    steps = (
        f"gain {_parts(rng, size)}",
        f"choose {rng.randint(1, min(size, 2))}",
        f"score {rng.randint(1, max(size // 2, 1))}",
        f"lose {_parts(rng, 1)}",
    )
    # Points for an action that is always open would make building beside the point.
    scoring = 10 * level if event.startswith("build") else level
    chosen = rng.choices(steps, (50, 25, scoring, 5), k=rng.choices((1, 2), (80, 20))[0])
    return {"whenever": f"{event}: {' + '.join(chosen)}"}


def _lasting(rng: random.Random, level: int) -> Row:
    abilities = (
        f"discount {_parts(rng, min(level, 2))}",
        f"discount {_parts(rng, level + 2)} on {_sort(rng)}",
        f"wild {rng.choice(COLOUR_LETTERS)}",
        f"store up {rng.randint(2, 5 * level)}",
        f"store down {rng.randint(2, 10)}",
        "no reserve",
    )
    chosen = rng.choices(abilities, (28, 32, 15, 12, 8, 5), k=rng.choices((1, 2), (70, 30))[0])
    return {"lasting": " + ".join(chosen)}


def _yields(rng: random.Random, level: int) -> Row:
    yields = rng.choice(COLOUR_LETTERS) + _parts(rng, max(level - 1, 1))
    return {"produces": f"{rng.choice(COLOUR_LETTERS)}>{yields}"}


def _steps(rng: random.Random, level: int) -> Row:
    gift = rng.choice((f"score {rng.randint(1, level)}", f"gain {_parts(rng, level + 3)}"))
    return {"when_built": gift + f" + lose {_parts(rng, level + 1)}" * (rng.random() < 0.6)}


def _bonuses(rng: random.Random, level: int) -> Row:
    things = (
        f"{_sort(rng)} gizmos",
        "parts",
        f"{rng.choice(COLOUR_NAMES)} parts",
        "reserved cards",
    )
    bonuses = (
        f"{rng.randint(1, level + 2)} for most {rng.choices(things, (60, 15, 15, 10))[0]}",
        f"1 per {rng.randint(1, 4 - level)} gizmo colours",
        f"1 per {rng.randint(1, 2) + 3 - level} reserved cards",
        f"{level} + -1 per {rng.randint(1, 2)} {rng.choice(things[::3])}",
        str(-rng.randint(1, 2)),
    )
    chosen = rng.choices(bonuses, (40, 15, 15, 20, 10))[0]
    return {"bonus": chosen + " + 1" * (rng.random() < 0.1)}


FURTHER_POWERS = (_trigger, _lasting, _yields, _steps, _bonuses)
