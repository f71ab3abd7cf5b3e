"""Writes the TypeScript declarations of all that the server sends, for `tsc` to check the app by.

    python -m scripts.browser_types [FOLDER]

The app imports them as "#server/api" and "#server/GAME". They come from the routes' return types,
the socket's messages, and each game's dataclasses.
"""

import json
import re
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, get_type_hints

from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema
from typing_extensions import TypedDict

from scripts.browser import ROOT, npm_program
from tinkertable.core.moves import Move
from tinkertable.core.registry import load_game
from tinkertable.web.errors import ErrorJson
from tinkertable.web.model.logged_game import browser_games
from tinkertable.web.server.app import ROUTERS
from tinkertable.web.tables.outbox import ServerMessage

FOLDER = ROOT / "generated"

# A move is sent as its notation.
Move.__get_pydantic_core_schema__ = lambda *_: core_schema.str_schema()  # type: ignore[attr-defined]


class _AsSent(GenerateJsonSchema):
    """A dataclass is sent with all the fields that its `repr` has, unless marked `optional`."""

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
        found, shown = super().dataclass_schema(schema), fields(schema["cls"])
        sent = [each for each in shown if each.repr]
        found["required"] = [each.name for each in sent if "optional" not in each.metadata]
        found["properties"] = {each.name: found["properties"][each.name] for each in sent}
        return found

    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # Each title would become a type of its own.


def route_types() -> dict[str, Any]:
    """Give each route's return type, under a name such as "GET /app/catalogue"."""
    return {
        f"{method} {route.path}": get_type_hints(route.endpoint, include_extras=True)["return"]
        for router in ROUTERS
        for route in router.routes
        if isinstance(route, APIRoute)
        for method in route.methods or ()
    }


def game_types(name: str) -> dict[str, Any]:
    game = load_game(name)
    board = game.display.board
    assert board is not None
    makers = {
        "position": game.display.position,
        "choices": board.choices,
        "effects": board.effects,
        "components": game.components,
    }
    return {part: get_type_hints(maker)["return"] for part, maker in makers.items()}


def declarations(title: str, types: Mapping[str, Any]) -> str:
    """Declare one interface with these members, and every type that they name."""
    whole: Any = TypedDict(title, types)  # type: ignore[misc]
    schema = TypeAdapter(whole).json_schema(schema_generator=_AsSent)
    command = [npm_program("json2ts"), "--no-additionalProperties", "--no-unknownAny"]
    return subprocess.check_output(command, input=json.dumps(schema), encoding="utf-8", cwd=ROOT)


def answer_lookup(routes: Mapping[str, Any]) -> str:
    """Declare `Answer`, which finds the type for a method and a path with its values filled in."""
    lines = ["export type Answer<Request extends string> ="]
    # A parameter matches slashes too, so "/tables/{id}/record" has to come before "/tables/{id}".
    for route in sorted(routes, key=len, reverse=True):
        pattern = re.sub(r"\{\w+\}", "${string}", route)
        lines.append(f'  Request extends `{pattern}` ? Api["{route}"] :')
    return "\n".join([*lines, "  unknown;\n"])


def write(folder: Path = FOLDER) -> None:
    routes = route_types()
    api = declarations("Api", routes | {"socket": ServerMessage, "error": ErrorJson})
    modules = {name: declarations("Game", game_types(name)) for name in browser_games()}
    folder.mkdir(exist_ok=True)
    for name, text in (modules | {"api": api + answer_lookup(routes)}).items():
        (folder / f"{name}.d.ts").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write(*map(Path, sys.argv[1:]))
