"""The public API, which never changes but by growing."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from tinkertable.core.game import Game
from tinkertable.core.registry import find_variant
from tinkertable.spec.variant import Variant
from tinkertable.web.model import payloads, seat_actions
from tinkertable.web.model.seating import MAX_NAME_LENGTH, PERSON, Seating, new_seats
from tinkertable.web.rate_limit import client_of
from tinkertable.web.routes.context import AtTable, Body, services_of
from tinkertable.web.routes.responses import answer
from tinkertable.web.tokens import digest, new_secret


class Refusal(BaseModel):
    code: str
    message: str
    params: dict[str, Any]


REFUSALS: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal}, 503: {"model": Refusal}}

router = APIRouter(prefix="/api/tables", tags=["public"], responses=REFUSALS)


class NewTable(Body):
    game: str = Field(examples=["ingenious"])
    seats: list[str] = Field(max_length=16, examples=[[PERSON, "casual"]])
    options: dict[str, Any] | None = None
    shuffle: bool = False


class MadeTable(BaseModel):
    id: str
    invite: str
    owner: str


class Claim(Body):
    invite: str
    name: str = Field("", max_length=MAX_NAME_LENGTH)
    seat: int | None = None


class Claimed(BaseModel):
    seat: int
    token: str


class NewMove(Body):
    number: int
    move: str


class Status(BaseModel):
    number: int
    to_move: int | None
    over: bool
    view: dict[str, Any]


@router.post("", response_model=MadeTable)
async def make_table(request: Request, wanted: NewTable) -> Response:
    """Start a game. `invite` claims its seats, and `owner` deletes it."""
    kinds = read_seats(request, wanted.seats)
    # A user's card set takes a while to check.
    variant = await asyncio.to_thread(find_variant, wanted.game, len(kinds), wanted.options or {})
    return await open_table(request, variant, kinds, shuffle=wanted.shuffle)


def read_seats(request: Request, kinds: list[str]) -> list[str]:
    thinkers = services_of(request).hall.thinkers
    return [thinkers.find(kind, "a seat", PERSON) for kind in kinds]


async def open_table(
    request: Request,
    variant: Variant,
    kinds: list[str],
    *,
    shuffle: bool = False,
    past: Game | None = None,
) -> Response:
    services = services_of(request)
    services.rates.new_table(client_of(request.scope))
    invite, owner = new_secret(), new_secret()
    seating = Seating(new_seats(kinds, shuffle), digest(invite), digest(owner))
    live = await services.hall.create(variant, seating, past)
    return answer({"id": live.table.cover.id, "invite": invite, "owner": owner})


@router.post("/{id}/seats", response_model=Claimed)
async def claim_seat(visit: AtTable, claim: Claim) -> Response:
    """Take the next free seat, or the one named. Its token is told only this once."""
    token = new_secret()
    invite, stored = digest(claim.invite), digest(token)
    table = await visit.live.change(
        lambda table: seat_actions.claim(table, invite, claim.seat, claim.name, stored)
    )
    return answer({"seat": table.seating.holder(stored), "token": token})


@router.get("/{id}", response_model=Status)
async def get_table(visit: AtTable) -> Response:
    """Give what the token's seat knows, or without a token what a spectator does."""
    table = visit.live.table
    return answer(payloads.status(table, visit.viewer(table)))


@router.get("/{id}/legal-moves", response_model=list[str])
async def list_legal_moves(visit: AtTable) -> Response:
    """List the seat's moves: none, unless it is to move."""
    table = visit.live.table
    moves = table.match.game.view(visit.viewer(table)).legal_moves()
    return answer([str(move) for move in moves])


@router.post("/{id}/moves", response_model=Status)
async def make_move(visit: AtTable, sent: NewMove) -> Response:
    """Answer the position with that `number`. Sending the same move again changes nothing."""
    table = await visit.live.change(
        lambda table: table.answered([visit.seat(table)], sent.number, sent.move)
    )
    return answer(payloads.status(table, visit.seat(table)))


@router.get("/{id}/record", response_model=dict[str, Any])
async def get_record(visit: AtTable) -> Response:
    """Give the record, which shows every secret, once the game is over."""
    table = visit.live.table
    table.require_over()
    names = [seat.name or seat.bot or "" for seat in table.seating.seats]
    return answer(table.match.game.record() | {"names": names})


@router.delete("/{id}", response_model=dict[str, Any])
async def delete_table(visit: AtTable) -> Response:
    """Delete a table for everyone. The bearer token is its `owner`."""
    visit.require_owner()
    await visit.caller.services.hall.remove(visit.live)
    return answer({})
