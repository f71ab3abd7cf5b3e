"""The browser app's routes for what can be played: games, their options, and bots."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response

from tinkertable.base.errors import OptionError
from tinkertable.bots.builtin import LEVELS
from tinkertable.core.registry import find_variant, load_game
from tinkertable.spec.options import Option, find_option
from tinkertable.web.errors import error_json
from tinkertable.web.model import payloads
from tinkertable.web.model.logged_game import browser_games
from tinkertable.web.routes.context import Body, services_of
from tinkertable.web.routes.responses import json_response
from tinkertable.web.workers.bots import DEFAULT_BOT
from tinkertable.web.workers.threads import PARSING_THREADS, TABLE_THREADS

router = APIRouter()


class ComponentsRequest(Body):
    options: dict[str, Any] | None = None


@router.get("/catalogue")
async def get_catalogue(request: Request) -> Response:
    registry = services_of(request).registry
    games = await TABLE_THREADS.run(lambda: [_game(name) for name in browser_games()])
    return json_response(
        {
            "games": [game | {"ready": registry.warmup.is_ready(game["name"])} for game in games],
            "bots": [{"name": name, "level": name in LEVELS} for name in registry.bots.names],
            "default_bot": DEFAULT_BOT,
            "limits": asdict(registry.limits),
        }
    )


@router.post("/games/{game}/options/{option}")
async def read_option_file(request: Request, game: str, option: str) -> Response:
    """Turn the bytes of a user's file into a value for an option."""
    return json_response(await PARSING_THREADS.run(_read_file, game, option, await request.body()))


@router.post("/games/{game}/components")
async def get_components(game: str, chosen: ComponentsRequest) -> Response:
    """Give what never changes in a game with these options, such as its cards."""
    return json_response(await PARSING_THREADS.run(_components, game, chosen.options or {}))


def _game(name: str) -> dict[str, Any]:
    kind = load_game(name)
    return {
        "name": name,
        "title": kind.title,
        "players": list(kind.player_counts),
        "has_secrets": kind.has_secrets,
        "options": [_option(option) for option in kind.options],
    }


def _option(option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "kind": {bool: "switch", int: "number"}.get(type(option.values[0]), "choice"),
        "values": option.values,
        "upload": type(option).from_file is not Option.from_file,
    }


def _read_file(game: str, name: str, data: bytes) -> dict[str, Any]:
    value, warnings = find_option(load_game(game).options, name).from_file(data)
    return {"value": value, "warnings": [error_json(warning) for warning in warnings]}


def _components(game: str, options: dict[str, Any]) -> object:
    """Use the fewest players that the options allow."""
    *fewer, most = load_game(game).player_counts
    for players in fewer:
        try:
            return payloads.fixed_parts(find_variant(game, players, options))
        except OptionError:
            continue
    return payloads.fixed_parts(find_variant(game, most, options))
