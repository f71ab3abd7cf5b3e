"""The routes for reaching this server: its health, its addresses, and codes to scan."""

from itertools import groupby
from typing import NotRequired

import segno
from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from tinkertable.base.version import __version__
from tinkertable.web.errors import RequestError
from tinkertable.web.network import NetworkState
from tinkertable.web.routes.context import Body, CurrentCaller
from tinkertable.web.routes.responses import JsonRoute
from tinkertable.web.storage import server
from tinkertable.web.workers.parsing import PARSING

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)
public_router = APIRouter(prefix="/api", tags=["public"], route_class=JsonRoute)


class NetworkRequest(Body):
    open: bool


class QrRequest(Body):
    text: str = Field(min_length=1, max_length=400)


class ServerInfo(TypedDict):
    version: str
    identity: str
    host: bool  # whether the caller sent the host key
    network: NetworkState
    addresses: list[str]  # origins for links, the best first
    live_tables: NotRequired[int]  # only for the host


class QrCode(TypedDict):
    size: int
    path: str  # the dark modules


class Health(TypedDict):
    version: str


@public_router.get("/health")
async def get_health(caller: CurrentCaller) -> Health:
    """Answer 200 if the database answers and every game is ready to play, and otherwise 503."""
    registry = caller.services.registry
    await registry.store.read(server.last_heartbeat)
    if not registry.warmup.games_ready:
        raise RequestError("starting", "The server is still compiling its games.", seconds=2)
    return {"version": __version__}


@router.get("/server")
async def get_server(caller: CurrentCaller) -> ServerInfo:
    services = caller.services
    about: ServerInfo = {
        "version": __version__,
        "identity": services.identity,
        "host": caller.is_host,
        "network": services.network.state,
        "addresses": services.network.origins(),
    }
    return about | {"live_tables": len(services.registry.live)} if caller.is_host else about


@router.post("/network")
async def set_network(caller: CurrentCaller, body: NetworkRequest) -> ServerInfo:
    """Start or stop listening on the home network."""
    caller.require_host()
    await caller.services.network.allow(body.open)
    return await get_server(caller)


@router.post("/qr")
async def make_qr_code(body: QrRequest) -> QrCode:
    """Give a QR code as an SVG path. It is a POST, to keep an invite out of a proxy's log."""
    return await PARSING.run(_qr_code, body.text)


def _qr_code(text: str) -> QrCode:
    rows = list(segno.make_qr(text, error="m", encoding="utf-8").matrix_iter())
    path = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                path.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return {"size": len(rows), "path": "".join(path)}
