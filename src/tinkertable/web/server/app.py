"""Puts the routes together, behind the checks on every request."""

import functools

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from tinkertable.base.version import __version__
from tinkertable.web.errors import ErrorJson
from tinkertable.web.routes import (
    analysis,
    box_games,
    catalogue,
    hosting,
    player_tables,
    players,
    profiles,
    public,
    puzzles,
    records,
    reviews,
    sockets,
    tables,
    workshop,
)
from tinkertable.web.routes.context import Services
from tinkertable.web.routes.pages import add_pages
from tinkertable.web.routes.responses import add_error_handlers
from tinkertable.web.server.middleware import RequestChecks
from tinkertable.web.settings import Settings

ROUTERS = [
    *(each.router for each in (public, tables, records, reviews, analysis, box_games, catalogue)),
    *(each.router for each in (players, player_tables, profiles, puzzles, hosting, workshop)),
    hosting.public_router,
]
_TAGS = [
    {
        "name": "public",
        "description": "Stable, as is the WebSocket at /api/tables/{id}/socket (docs/http.md).",
    },
    {"name": "app", "description": "For the bundled browser app. Any release may change these."},
]


def new_app(settings: Settings, services: Services) -> ASGIApp:
    http, socket = _http_app(), sockets.socket_route(services)

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        scope["services"] = services
        await (socket if scope["type"] == "websocket" else http)(scope, receive, send)

    return RequestChecks(dispatch, settings, services.rate_limiter)


@functools.cache
def _http_app() -> ASGIApp:
    app = FastAPI(
        title="Tinkertable",
        version=__version__,
        openapi_tags=_TAGS,
        responses={"4XX": {"model": ErrorJson}, 503: {"model": ErrorJson}},
        # These pages would load scripts from other hosts, and telemetry could carry tokens off.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        redirect_slashes=False,
    )
    add_error_handlers(app)
    for router in ROUTERS:
        app.include_router(router)
    add_pages(app)
    return GZipMiddleware(app, minimum_size=1000, compresslevel=4)
