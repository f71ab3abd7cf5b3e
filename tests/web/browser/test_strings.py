"""The app has a text for every error, option, reason and bot that Python can name.

`tests/web/js/strings.test.js` holds the other languages to the English.
"""

import ast
import json
import re
import subprocess
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

import tinkertable
from scripts.browser import find_node, how_to_install
from tests.games.parts import WITH_BOARD, WITH_PUZZLES
from tinkertable.bots.builtin import BOTS
from tinkertable.coach.puzzles import themes_in
from tinkertable.core.registry import load_game
from tinkertable.spec.options import Choice

PACKAGE = Path(tinkertable.__file__).parent
STATIC = PACKAGE / "web" / "static"
# Their errors go to a terminal or to a program, and never to a browser.
TERMINAL_PATHS = [
    *("arena", "cli", "envs", "lab", "runs"),
    *("web/settings.py", "web/server/run.py", "web/server/start.py"),
    *("web/storage/database.py", "web/tokens.py"),
]
# These come from starting the server, from a file's path, or from the terminal's prompt.
TERMINAL_CODES = {
    *("cannot_listen", "port_in_use", "cannot_open", "unknown_suffix"),
    *("unknown_card", "ambiguous_card"),
    *("missing_extra", "unknown_paper", "no_such_folder"),
}


@cache
def string_keys(game=None):
    """The keys of the app's English texts, or of a game's."""
    module = (STATIC / "games" / game if game else STATIC) / "strings" / "en.js"
    node = find_node() or pytest.fail(how_to_install("Node"), pytrace=False)
    script = "import(process.argv[1]).then((en) => console.log(JSON.stringify(en.default)))"
    return set(json.loads(subprocess.check_output([node, "-e", script, module.as_uri()])))


def codes_in(path):
    """Find codes: a call of an error or of `one_of`, or a table's pair of code and sentence."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and re.search(
            r"Error$|one_of$|\.error$|_not_a$|_named$", ast.unparse(node.func)
        ):
            parts = node.args
        elif isinstance(node, ast.Tuple) and len(node.elts) == 2 and is_sentence(node.elts[1]):
            parts = node.elts
        else:
            continue
        first = parts[0].value if len(parts) > 1 and isinstance(parts[0], ast.Constant) else None
        if isinstance(first, str) and re.fullmatch("[a-z]+(_[a-z]+)*", first):
            yield first


def is_sentence(node):
    return isinstance(node, ast.Constant) and str(node.value).endswith(".")


def codes_under(folder, skipped=()):
    files = [path for path in folder.rglob("*.py") if not any(map(path.is_relative_to, skipped))]
    return {code for path in files for code in codes_in(path)} - TERMINAL_CODES


def test_every_error_outside_the_games_is_translated():
    skipped = [PACKAGE / path for path in ("games", *TERMINAL_PATHS)]
    assert [path for path in skipped if not path.exists()] == []
    codes = codes_under(PACKAGE, skipped)
    assert {"bad_event", "unknown_game", "stale_number"} <= codes
    assert {f"error.{code}" for code in codes} - string_keys() == set()


@pytest.mark.parametrize("game", WITH_BOARD)
def test_every_error_of_a_game_is_translated(game):
    codes = codes_under(PACKAGE / "games" / game)
    assert len(codes) > 10
    assert {f"error.{code}" for code in codes} - string_keys() - string_keys(game) == set()


@pytest.mark.parametrize("game", WITH_PUZZLES)
def test_every_theme_of_puzzles_is_named(game):
    assert {f"theme.{each}" for each in themes_in(game)} <= string_keys() | string_keys(game)


@pytest.mark.parametrize("game", WITH_BOARD)
def test_every_option_is_named_and_explained(game):
    wanted = {"title", "blurb"}
    for option in load_game(game).options:
        endings = ["help", *(option.values if isinstance(option, Choice) else ())]
        wanted |= {f"option.{option.name}", *(f"option.{option.name}.{end}" for end in endings)}
    assert wanted - string_keys(game) == set()


@pytest.mark.parametrize("game", WITH_BOARD)
def test_every_reason_of_the_coach_is_translated(game):
    codes = import_module(f"tinkertable.games.{game}.display.reasons").WORDS
    assert {key for key in string_keys(game) if key.startswith("reason.")} == {
        f"reason.{code}" for code in codes
    }


def test_every_bot_is_named_and_explained():
    wanted = {f"bot.{name}{ending}" for name in BOTS for ending in ("", ".help")}
    assert wanted - string_keys() == set()
