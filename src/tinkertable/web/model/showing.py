"""All that is ever sent of a table. It is built up from a view and the public log."""

import functools
import time
from collections.abc import Collection, Sequence
from typing import Any

from orjson import Fragment

from tinkertable.core.describing import as_json
from tinkertable.core.variant import Variant
from tinkertable.core.view import View
from tinkertable.web.model.match import encode
from tinkertable.web.model.table import Cover, Table


def status(table: Table, seat: int | None) -> dict[str, Any]:
    """Give a table as the public API shows it."""
    cover = table.cover
    return {
        "number": cover.number,
        "to_move": cover.to_move,
        "over": cover.over,
        "view": table.match.game.view(seat).to_json(),
    }


def frame(
    view: View, log: Sequence[bytes], log_from: int, *, first: bool, may_move: bool
) -> dict[str, Any]:
    """Give what a board draws, with `log` as the entries from `log_from` on."""
    variant = view._variant
    choosing = may_move and view.seat is not None and view.seat == view.to_move
    drawn = {
        "game": view.name,
        "seat": view.seat,
        "to_move": view.to_move,
        "over": view.is_over,
        "scores": view.scores,
        "ranks": view.ranks if view.is_over else None,
        "position": as_json(variant.position(view)),
        "choices": as_json(variant.choices(view)) if choosing else None,
        "log_from": log_from,
        "log": [Fragment(entry) for entry in log],
    }
    return drawn | fixed_parts(variant) if first else drawn


@functools.lru_cache(maxsize=64)
def fixed_parts(variant: Variant) -> dict[str, Fragment]:
    return {
        "components": Fragment(encode(as_json(variant.components()))),
        "options": Fragment(encode(variant.written_options())),
    }


def summary(cover: Cover, present: Collection[int]) -> dict[str, Any]:
    seating, proposal = cover.seating, cover.seating.proposal
    return {
        "id": cover.id,
        "game": cover.game,
        "number": cover.number,
        "moves": cover.moves,
        "to_move": cover.to_move,
        "over": cover.over,
        "scores": cover.scores,
        "ranks": cover.ranks,
        "created": cover.created,
        "changed": cover.changed,
        "waited": round(max(time.time() - cover.changed, 0), 1),
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "person": seat.person,
                "claimed": seat.token is not None,
                "present": at in present,
            }
            for at, seat in enumerate(seating.seats)
        ],
        "hints": seating.hints,
        "rematch": seating.rematch,
        "proposal": None
        if proposal is None or cover.over
        else {name: getattr(proposal, name) for name in ("id", "kind", "by", "seat", "waiting")},
        "notices": seating.notices,
    }
