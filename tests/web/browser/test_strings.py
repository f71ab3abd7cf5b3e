"""No text and no refusal is missing in any language, in the app or in a game's folder."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import tinkertable
from tests.web.browser.visitor import Visitor
from tinkertable.bots.builtin import BOTS
from tinkertable.core.registry import GAMES, load_game
from tinkertable.spec.options import Choice

PACKAGE = Path(tinkertable.__file__).parent
STATIC = PACKAGE / "web" / "static"
LANGUAGES = ("en", "it", "fa")
APP = ""
# These come from starting the server or from a file's path, and go to a terminal.
TERMINAL_FILES = {"settings.py", "serving.py", "starting.py", "database.py", "own_bots.py"}
TERMINAL_CODES = {
    *("cannot_listen", "port_in_use", "cannot_open", "unknown_suffix"),
    *("missing_extra", "unsupported", "no_such_folder"),
}


def folder(owner):
    return STATIC / "games" / owner if owner else STATIC


@pytest.fixture(scope="module")
def strings(browser, server):
    """The texts of the app and of each game, by language, as a browser reads them."""
    reader = Visitor(browser, server.url).open("#/nowhere")
    load = "async (path) => (await import(path)).default"
    address = "/static/{}strings/{}.js".format
    yield {
        owner: {
            language: reader.page.evaluate(load, address(owner and f"games/{owner}/", language))
            for language in LANGUAGES
        }
        for owner in (APP, *GAMES)
    }
    reader.context.close()


def parameters(text):
    forms = [text] if isinstance(text, str) else text.values()
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)}


def codes_in(path):
    """Find refusals: a call of an error or of `one_of`, or a table's pair of code and sentence."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and re.search("Error$|one_of$", ast.unparse(node.func)):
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


def codes_under(*folders):
    paths = [path for each in folders for path in (PACKAGE / each).rglob("*.py")]
    found = {code for path in paths if path.name not in TERMINAL_FILES for code in codes_in(path)}
    return found - TERMINAL_CODES


@pytest.mark.parametrize("owner", [APP, *GAMES])
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_the_keys_and_parameters_of_english(strings, owner, language):
    english, other = strings[owner]["en"], strings[owner][language]
    assert set(other) == set(english)
    unknown = {key: parameters(other[key]) - parameters(english[key]) for key in english}
    assert {key: names for key, names in unknown.items() if names - {"count"}} == {}


@pytest.mark.parametrize("owner", [APP, *GAMES])
def test_persian_is_not_left_in_english(strings, owner):
    english, persian = strings[owner]["en"], strings[owner]["fa"]
    wordy = [key for key in english if re.search(r"(?<![{\w])[a-z]+ [a-z]+", str(english[key]))]
    assert wordy
    assert [key for key in wordy if not re.search("[آ-ی]", str(persian[key]))] == []


@pytest.mark.parametrize("owner", [APP, *GAMES])
def test_every_key_that_the_code_names_exists(strings, owner):
    paths = [p for p in folder(owner).rglob("*.js") if owner or STATIC / "games" not in p.parents]
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    named = set(re.findall(r'(?<!game\.)\bt\("([\w.]+)"', source))
    assert len(named) > 10
    assert named - set(strings[owner]["en"]) - set(strings[APP]["en"]) == set()


def test_every_refusal_of_the_server_and_the_engine_is_translated(strings):
    codes = codes_under("base", "spec", "core", "bots", "coach", "web")
    assert {"bad_event", "unknown_game", "stale_number"} <= codes
    assert {code for code in codes if f"error.{code}" not in strings[APP]["en"]} == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_refusal_of_a_game_is_translated(strings, game):
    codes, known = codes_under(f"games/{game}"), strings[APP]["en"] | strings[game]["en"]
    assert len(codes) > 10
    assert {code for code in codes if f"error.{code}" not in known} == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_option_is_named_and_explained(strings, game):
    wanted = {"title", "blurb"}
    for option in load_game(game).options:
        endings = ["help", *(option.values if isinstance(option, Choice) else ())]
        wanted |= {f"option.{option.name}", *(f"option.{option.name}.{end}" for end in endings)}
    assert wanted - set(strings[game]["en"]) == set()


@pytest.mark.parametrize("game", GAMES)
def test_every_reason_of_the_coach_is_translated(strings, game):
    codes = import_module(f"tinkertable.games.{game}.display.reasons").WORDS
    assert {key for key in strings[game]["en"] if key.startswith("reason.")} == {
        f"reason.{code}" for code in codes
    }


def test_every_bot_is_named_and_explained(strings):
    wanted = {f"bot.{name}{ending}" for name in BOTS for ending in ("", ".help")}
    assert wanted - set(strings[APP]["en"]) == set()
