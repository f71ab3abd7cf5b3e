"""A game that is played with the real box, and entered here by whoever keeps the score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tinkertable.base.errors import OptionError
from tinkertable.core.entered import Entered, enter, enter_change, tidy
from tinkertable.core.records import FORMAT, Record, read_record, to_json
from tinkertable.spec.variant import Variant
from tinkertable.web.model.seating import clean_name


@dataclass(frozen=True, slots=True)
class BoxStanding:
    """What a list of games shows. It is stored as JSON: add fields, and rename none."""

    names: tuple[str, ...]
    over: bool
    scores: tuple[int, ...]
    ranks: tuple[int, ...] | None


@dataclass(frozen=True, slots=True)
class BoxGame:
    id: str
    game: str
    owner: str  # the digest of the secret that lets someone change it, and see its racks
    version: int
    created: float
    changed: float
    standing: BoxStanding
    record: dict[str, Any]  # Its events are the lines as they were entered, misfits included.


def new_box_game(
    box_id: str, owner: str, variant: Variant, names: Sequence[str], now: float
) -> tuple[BoxGame, Entered]:
    record = Record(FORMAT, variant, None, ())
    entered = enter(record)
    standing = _standing(entered, names)
    return BoxGame(box_id, variant.name, owner, 0, now, now, standing, to_json(record)), entered


def changed_box_game(
    box: BoxGame, lines: Sequence[str], names: Sequence[str], now: float
) -> tuple[BoxGame, Entered]:
    """Give the game with other lines and names. If they are the same, it is the same game."""
    record = read_record(box.record)
    record = record._replace(texts=[tidy(record.variant, line) for line in lines])
    entered = enter_change(box.record["events"], record)
    new = replace(box, standing=_standing(entered, names), record=to_json(record))
    if new == box:
        return box, entered
    return replace(new, version=box.version + 1, changed=now), entered


def _standing(entered: Entered, names: Sequence[str]) -> BoxStanding:
    game, players = entered.game, entered.record.variant.players
    if len(names) != players:
        raise OptionError("wrong_names", "Give a list of {players} names.", players=players)
    cleaned = tuple(map(clean_name, names))
    if game is None:
        return BoxStanding(cleaned, False, (0,) * players, None)
    return BoxStanding(cleaned, game.is_over, game.scores, game.ranks if game.is_over else None)
