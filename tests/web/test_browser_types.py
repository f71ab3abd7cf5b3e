"""The browser app's types come from the server's, and real answers fit them."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

import tinkertable as tt
from scripts import browser_types
from scripts.browser import ROOT, npm_program
from tests.games.gizmos.cards.test_pictures import png
from tests.games.parts import WITH_BOARD
from tests.web.client import accepted, eventually
from tests.web.handed_time import World, socket_of
from tests.web.push_service import PushService
from tests.web.seated import DAYS, begun, challenge, table_of
from tinkertable.core.replay import game_after

CARDS = b"id,level,colour\na,1,red\nb,inventor,\nc,inventor,\n"


def run_tsc(folder, **settings):
    """Check against the declarations in a folder, and give what tsc finds wrong."""
    options = {"paths": {"#server/*": ["./*.d.ts"]}} | settings.pop("options", {})
    config = {"extends": str(ROOT / "tsconfig.json"), "compilerOptions": options, **settings}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    done = subprocess.run([npm_program("tsc"), "-p", folder], capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stdout), done.stderr
    return done.stdout


def whole_game(name):
    game, bot = tt.new_game(name, seed=1), tt.new_bot("greedy", seed=1)
    while not game.is_over:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def asker(client, table, answers):
    def ask(route, body=None, token=None, at=table, **more):
        method, path = route.split()
        path = path.format(id=at.id, moves=1, game="gizmos", option="cards", name="standard")
        answers.append((route, accepted(client.send(method, path, token, json=body, **more))))
        return answers[-1][1]

    return ask


def player_answers(world, service):
    """Give real answers of the routes for players and endings."""
    answers, ada, bo = [], world.player("Ada"), world.player("Bo")
    table = begun(table_of(ada, bo, clock=DAYS, rated=True)[0])
    ask, held = asker(ada, table, answers), challenge(bo)
    ask("POST /app/tables/{id}/messages", {"text": "hi"}, "player.0")
    ask("POST /app/tables/{id}/mutes", {"seat": 1, "muted": True}, "player.0")
    ask("POST /api/tables/{id}/resign", {}, "player.0")
    with socket_of(table, "player.0") as socket:
        answers.append(("socket", socket.next()))
    ask("POST /app/player", {"key": "k" * 22})
    ask("POST /app/player/changes", {"on_ladder": True})
    ask("POST /app/player/tables/{id}", {"secrets": [table.owner]})
    ask("POST /app/player/push", service.new_mailbox("").info | {"language": "en"})
    puzzle = ask("POST /app/puzzles/{game}", {"kind": "rated"})["puzzle"]
    ask("POST /app/puzzles/{game}/answers", {"kind": "rated", "id": puzzle["id"]})
    opening = {"record": game_after(whole_game("gizmos"), 3).record(), "seat": 0}
    eventually(lambda: ask("POST /app/reviews/mistakes", opening)["review"])
    code = ask("POST /app/player/codes", {"kind": "recovery"})
    world.registry.warmup.games_ready = True
    for path in ("", "/tables", "/devices", "/push", "/progress", "/results/{id}", "/export"):
        ask(f"GET /app/player{path}")
    for path in ("/app/ladders", "/api/health", "/api/tables/{id}/record"):
        ask(f"GET {path}")
    ask("GET /app/tables/{id}/frames/{moves}")
    rival, own = {"player": ask("GET /app/player/opponents")[0]["id"]}, ada.table(claim=False)
    ask("POST /app/tables/{id}/challenges", rival, own.owner, own)
    ask("POST /app/tables/{id}/challenge-answers", {"accept": True}, at=held)
    ask("POST /api/tables/{id}/abort", {}, "player.1", held)
    ask("POST /app/code-owners", code | {"key": "k" * 22})
    ask("POST /app/devices", code | {"key": "k" * 22})
    for path in ("/push", "/tables/{id}", "/devices/{id}", ""):
        ask(f"DELETE /app/player{path}")
    return answers


def api_answers(api):
    """Give real answers of the other routes and of the socket, each with its key in `Api`."""
    answers, table, host = [], api.table(claim=False), api.server.host_key
    ask = asker(api, table, answers)
    table.claim()
    other = ask("POST /api/tables/{id}/seats", {"invite": table.invite})["token"]
    token, over = table.tokens[0], api.table("random", "random")
    move = {"number": 0, "move": ask("GET /api/tables/{id}/legal-moves", token=token)[0]}
    with table.socket(0) as frames, table.socket(0, frames=False) as statuses:
        proposal = ask("POST /app/tables/{id}/proposals", {"kind": "hints"}, token)["proposal"]
        ask("POST /app/tables/{id}/answers", {"proposal": proposal["id"], "agree": True}, other)
        ask("POST /app/tables/{id}/hint", token=token)
        ask("POST /api/tables/{id}/moves", move, token)
        frames.send(type="move", id=1, **move), frames.send(type="dance")
        answers += [("socket", each) for each in frames.drain() + statuses.drain()]
        frames.send(type="ping")
        answers.append(("socket", frames.next()))
    ask("GET /api/tables/{id}")
    ask("GET /app/tables/{id}/frames/{moves}")
    ask("POST /app/tables/{id}/links", {"seat": 0}, token)
    ask("POST /app/tables/{id}/name", {"name": "Ada"}, token)
    ask("POST /app/tables/{id}/leave", token=token)
    ask("POST /app/tables/{id}/return", token=token)
    ask(
        "POST /app/summaries",
        {"tables": [{"id": table.id, "tokens": [token, "old"], "invite": ""}]},
    )
    del ask("GET /app/tables", token=host)[3:]
    ask("DELETE /api/tables/{id}", token=host)
    over.wait_for_bots()
    ask("GET /api/tables/{id}/record", at=over)
    ask("POST /app/tables/{id}/rematch", token=host, at=over)
    ask("POST /api/tables", {"game": "gizmos", "seats": ["person"] * 2})
    point = {"record": game_after(whole_game("gizmos"), 3).record(), "moves": 0}
    ask("POST /app/records", point["record"])
    ask("POST /app/frames", point)
    eventually(lambda: ask("POST /app/reviews", point)["review"])
    ask("POST /app/reviews/tries", point | {"move": "take RR"})
    ask("POST /app/reviews/tables", point | {"seats": ["person"] * 2})
    made = ask("POST /app/boxes", {"game": "ingenious", "names": ["", "Bo"], "key": "k" * 22})
    box, lines = SimpleNamespace(**made), ["rack 0 RG", "R:h4 G:h5", "R:h8 G:h9", "R:h9 R:h10"]
    change = {"version": 0, "lines": lines, "names": ["Ada", "Bo"]}
    record = ask("POST /app/boxes/{id}/lines", change, box.owner, box)["record"]
    ask("GET /app/boxes/{id}", at=box)
    ask("POST /app/box-summaries", {"ids": [box.id]})
    ask("DELETE /app/boxes/{id}", token=box.owner, at=box)
    unknown = {"record": record | {"events": lines[:3]}}
    ask("POST /app/entered", unknown)
    ask("POST /app/continuations", unknown | {"line": "B:f8 B:f9"})
    tree = ask("POST /app/trees", unknown)
    ask("POST /app/records", unknown["record"] | tree)
    eventually(lambda: ask("POST /app/reviews", unknown)["review"])
    ask("POST /app/analyses", ask("POST /app/positions", {"text": "ingenious; racks=RG/"}))
    ask("GET /app/catalogue")
    ask("POST /app/games/{game}/options/{option}", content=CARDS)
    ask("POST /app/games/{game}/components", {})
    workshop = "/app/games/{game}/workshop"
    ask(f"GET {workshop}/examples")
    del ask(f"GET {workshop}/sets/{{name}}")["rows"][3:]
    draft = {"rows": ask(f"POST {workshop}/open", content=CARDS)["rows"]}
    ask(f"POST {workshop}/check", {"rows": draft["rows"][:1]})
    ask(f"POST {workshop}/cards", draft)
    ask(f"POST {workshop}/file", draft | {"suffix": "csv"})
    ask(f"POST {workshop}/picture", content=png(4))
    ask(f"POST {workshop}/report", {"players": 2} | ask(f"POST {workshop}/options", draft))
    ask("GET /app/server")
    ask("POST /app/network", {"open": False}, host)
    ask("POST /app/qr", {"text": "x"})
    bad = api.post("/app/games/gizmos/options/cards", content=CARDS.replace(b"red", b"rde"))
    return [*answers, ("error", bad.json())]


def game_parts(api, name):
    """Give the parts of real frames from all through a game, each with its key in `Game`."""
    record = whole_game(name).record()
    for moves in (0, 15, 30, None):
        body = {"record": record, "moves": moves, "seat": "to_move"}
        frame = accepted(api.post("/app/frames", body))["frame"]
        yield from (
            (part, frame[part]) for part in ("position", "choices", "components") if frame[part]
        )
    yield from (("effects", entry["effects"]) for entry in frame["log"])


def test_real_answers_have_exactly_the_declared_fields(api, tmp_path):
    """mypy cannot see into parts that are encoded already, or that the engine's `to_json` made."""
    browser_types.write(tmp_path)
    with PushService() as service, World(push_hosts=(service.origin,)) as world:
        answers = api_answers(api) + player_answers(world, service)
    assert {key for key, _ in answers} == {*browser_types.route_types(), "socket", "error"}
    typed = [(f'import("#server/api").Api["{key}"]', value) for key, value in answers]
    for name in WITH_BOARD:
        parts = game_parts(api, name)
        typed += [(f'import("#server/{name}").Game["{key}"]', value) for key, value in parts]
    lines = [
        f"export const _{at}: {kind} = {json.dumps(value)};"
        for at, (kind, value) in enumerate(typed)
    ]
    # The last line shows that an undeclared field would be noticed.
    lines.append('export const extra: import("#server/api").Link = {"invite": "", "more": 1};')
    (tmp_path / "answers.ts").write_text("\n".join(lines))
    (found,) = run_tsc(tmp_path, include=["answers.ts"], options={"lib": ["es5"]}).splitlines()
    assert f"answers.ts({len(lines)}," in found


@pytest.mark.full
def test_renaming_a_field_on_the_server_fails_the_apps_type_check(tmp_path):
    package = shutil.copytree(ROOT / "src" / "tinkertable", tmp_path / "tinkertable")
    renamed = {
        "web/model/payloads.py": "waited",
        "web/routes/public.py": "invite",
        "coach/review.py": "own_moves",
        "games/ingenious/display/position.py": "rack_size",
    }
    for path, field in renamed.items():
        source = (package / path).read_text(encoding="utf-8")
        (package / path).write_text(source.replace(field, f"{field}_2"), encoding="utf-8")
    command = [sys.executable, "-m", "scripts.browser_types", tmp_path]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, cwd=ROOT, check=True)
    found = run_tsc(tmp_path)
    assert [field for field in renamed.values() if f"'{field}' does not exist" not in found] == []
