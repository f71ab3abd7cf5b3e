"""The browser app's routes for what can be played: games, their options, and bots."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from tinkertable.base.errors import OptionError
from tinkertable.bots.builtin import LEVELS
from tinkertable.core.registry import find_variant, load_game
from tinkertable.spec.options import Option
from tinkertable.web.errors import ErrorJson, error_json
from tinkertable.web.model import payloads, uploads
from tinkertable.web.model.logged_game import browser_games
from tinkertable.web.routes.context import Body, services_of
from tinkertable.web.routes.responses import JsonRoute, droppable
from tinkertable.web.settings import Limits
from tinkertable.web.workers.bots import DEFAULT_BOT
from tinkertable.web.workers.parsing import PARSING
from tinkertable.web.workers.threads import TABLE_THREADS

router = APIRouter(prefix="/app", tags=["app"], route_class=JsonRoute)


class ComponentsRequest(Body):
    options: dict[str, Any] | None = None


class OptionInfo(TypedDict):
    name: str
    kind: str  # "choice", "switch" or "number"
    values: Sequence[Any]  # the default first
    upload: bool  # whether a file can give its value


class GameInfo(TypedDict):
    name: str
    title: str
    players: list[int]
    has_secrets: bool
    ready: bool  # False while it is being compiled. Requests that need it wait.
    options: list[OptionInfo]
    box_options: dict[str, Any]  # what a real table is likeliest to play by
    workshop: bool  # whether its cards can be designed
    puzzles: bool


class OfferedBot(TypedDict):
    name: str
    level: bool


class Catalogue(TypedDict):
    games: list[GameInfo]
    bots: list[OfferedBot]
    default_bot: str
    bots_ready: bool  # False while they and the coach are being compiled
    limits: Limits
    push: bool  # whether the server can send alerts


class OptionFile(TypedDict):
    value: object
    warnings: list[ErrorJson]


@router.get("/catalogue")
async def get_catalogue(request: Request) -> Catalogue:
    registry = services_of(request).registry
    names = await TABLE_THREADS.run(browser_games)  # which imports them
    return {
        "games": [_game(name, registry.warmup.is_ready(name)) for name in names],
        "bots": [{"name": name, "level": name in LEVELS} for name in registry.bots.names],
        "default_bot": DEFAULT_BOT,
        "bots_ready": registry.warmup.bots_ready,
        "limits": registry.limits,
        "push": services_of(request).push.installed,
    }


@router.post("/games/{game}/options/{option}")
@droppable
async def read_option_file(request: Request, game: str, option: str) -> OptionFile:
    """Turn the bytes of a user's file into a value for an option."""
    readers, data = services_of(request).registry.file_readers, await request.body()
    value, warnings = await readers.read(uploads.read_option_file, game, option, data)
    return {"value": value, "warnings": [error_json(warning) for warning in warnings]}


@router.post("/games/{game}/components")
@droppable
async def get_components(game: str, chosen: ComponentsRequest) -> payloads.FixedParts:
    """Give what never changes in a game with these options, such as its cards."""
    return await PARSING.run(_components, game, chosen.options or {})


def _game(name: str, ready: bool) -> GameInfo:
    kind = load_game(name)
    return {
        "name": name,
        "title": kind.title,
        "players": list(kind.player_counts),
        "has_secrets": kind.has_secrets,
        "ready": ready,
        "options": [_option(option) for option in kind.options],
        "box_options": dict(kind.box_options),
        "workshop": "workshop" in vars(kind),
        "puzzles": kind.puzzles is not None,
    }


def _option(option: Option) -> OptionInfo:
    return {
        "name": option.name,
        "kind": {bool: "switch", int: "number"}.get(type(option.values[0]), "choice"),
        "values": option.values,
        "upload": type(option).from_file is not Option.from_file,
    }


def _components(game: str, options: dict[str, Any]) -> payloads.FixedParts:
    """Use the fewest players that the options allow."""
    *fewer, most = load_game(game).player_counts
    for players in fewer:
        with suppress(OptionError):
            return payloads.fixed_parts(find_variant(game, players, options))
    return payloads.fixed_parts(find_variant(game, most, options))
