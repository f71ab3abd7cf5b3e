"""The catalogue, uploads, and frames from records that belong to no table."""

import json
import re

import pytest
import segno

import tinkertable as tt
from tests.games.parts import WITH_BOARD
from tests.web.client import accepted, error_of
from tinkertable.base.json import as_json
from tinkertable.web.model import payloads
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.json import encode
from tinkertable.web.model.seating import Seating, new_seats
from tinkertable.web.model.table import new_table

CARDS = "id,name,level,colour,red\npump,Pómpa,1,blue,1\na,A,inventor,,\nb,B,inventor,,\n"


def played(name, moves):
    """Give a game's record after each of its first moves, and the moves."""
    game, bot = tt.new_game(name, seed=1), tt.new_bot("random", seed=1)
    records, made = [game.record()], []
    for _ in range(moves):
        made.append(str(bot.choose(game.view(game.to_move))))
        game.play(made[-1])
        records.append(game.record())
    return records, made


def test_everything_in_the_catalogue_can_be_played(api):
    catalogue = accepted(api.get("/app/catalogue"))
    assert [game["name"] for game in catalogue["games"]] == list(WITH_BOARD)
    for game in catalogue["games"]:
        options = {option["name"]: option["values"][-1] for option in game["options"]}
        bots = [bot["name"] for bot in catalogue["bots"]] * 4
        seats = [*bots[: game["players"][-1] - 1], "person"]
        assert api.table(*seats, game=game["name"], options=options).wait_for_bots()["moves"] > 0
        accepted(api.post(f"/app/games/{game['name']}/components", {"options": options}))


@pytest.mark.parametrize("name", WITH_BOARD)
def test_the_servers_view_json_is_the_librarys(name):
    seating, bot = Seating(new_seats(["person"] * 3, False), "", ""), tt.new_bot("random", seed=1)
    table = new_table("id", tt.new_game(name, 3), seating, Moment(0, 0))
    while not table.summary.over:
        table = table.with_move(bot.choose(table.logged.game.view(table.summary.to_move)))
        for seat in (None, 1) if table.summary.number % 5 == 0 or table.summary.over else ():
            sent = json.loads(encode(payloads.status_json(table, seat)))
            assert sent["view"] == table.logged.game.view(seat).to_json()


@pytest.mark.parametrize("name", WITH_BOARD)
def test_a_frame_can_be_had_for_any_move_of_a_record(api, name):
    records, made = played(name, 6)
    wanted = {"record": records[6], "moves": 4, "seat": "to_move", "log_from": 1}
    found = accepted(api.post("/app/frames", wanted))
    game, frame = tt.Game.from_record(records[4]), found["frame"]
    assert (found["moves"], found["record"], frame["seat"]) == (4, records[4], game.to_move)
    assert [entry["move"] for entry in frame["log"]] == made[1:4]
    assert frame["choices"] == as_json(game._variant.display.board.choices(game.view(game.to_move)))


def test_trying_the_records_own_move_brings_its_draws(api):
    records, made = played("ingenious", 8)
    for moves, move in enumerate(made):
        wanted = {"record": records[8], "moves": moves, "move": move.upper()}
        assert accepted(api.post("/app/frames", wanted))["record"] == records[moves + 1]
    other = str(tt.Game.from_record(records[0]).legal_moves()[0])
    found = accepted(api.post("/app/frames", wanted | {"moves": 0, "move": other}))
    assert [entry["move"] for entry in found["frame"]["log"]] == [other]
    assert error_of(api.post("/app/frames", wanted | {"move": "dance"})) == (400, "not_a_move")


def test_a_record_saved_by_a_windows_editor_opens(api):
    record = played("gizmos", 3)[0][3] | {"names": ["علی", "<b>Zoë</b>"]}
    data = json.dumps(record, ensure_ascii=False).encode("utf-16")
    assert accepted(api.post("/app/records", content=data)) == {"record": record, "moves": 3}
    assert error_of(api.post("/app/records", content=data[:-20])) == (400, "record_cut_short")


def test_a_record_past_the_limit_is_refused(api):
    record = tt.new_game("gizmos").record() | {"events": ["invent"] * 10_001}
    assert error_of(api.post("/app/frames", {"record": record})) == (400, "too_many_events")


def test_an_uploaded_card_set_is_played_and_recorded(api):
    path = "/app/games/gizmos/options/cards"
    cards = accepted(api.post(path, content=CARDS.encode()))["value"]
    table = api.table("person", "greedy", game="gizmos", options={"cards": cards}).finish()
    assert accepted(api.get(f"{table.api}/record"))["options"]["cards"][0]["name"] == "Pómpa"
    bad = api.post(path, content=CARDS.replace("blue,1", "bleu,lots").encode())
    assert [set(problem) for problem in bad.json()["problems"]] == [
        {"code", "message", "params"}
    ] * 2
    assert (
        error_of(api.post("/app/games/gizmos/options/target", content=b"3"))[1] == "not_from_a_file"
    )


def test_the_qr_path_covers_exactly_the_dark_modules(api):
    text = "http://192.168.1.7:8642/#/t/1/join/2"
    code = accepted(api.post("/app/qr", {"text": text}))
    rows = [[0] * code["size"] for _ in range(code["size"])]
    for run in re.findall(r"M(\d+) (\d+)h(\d+)", code["path"]):
        x, y, length = map(int, run)
        rows[y][x : x + length] = [1] * length
    expected = segno.make_qr(text, error="m", encoding="utf-8").matrix_iter(border=4)
    assert rows == [list(row) for row in expected]


@pytest.mark.parametrize("game", ["ingenious", "gizmos"])
@pytest.mark.parametrize("seat", [-1, 2, 10**30])
def test_a_frame_for_a_seat_that_is_not_there_is_refused(api, game, seat):
    answer = api.post("/app/frames", {"record": tt.new_game(game).record(), "seat": seat})
    assert error_of(answer) == (400, "out_of_range")
