"""The stable routes, as a plain client uses them."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

import tinkertable as tt
from tests.games.parts import WITH_BOARD
from tests.web.client import TIMEOUT, accepted, error_of, eventually
from tinkertable.web.workers.queue import MAX_WAITING_FOR_ONE


@pytest.mark.parametrize("game", WITH_BOARD)
def test_a_whole_game_ends_in_a_record_that_replays_to_the_same_view(api, game):
    table = api.table("person", "greedy", "search", game=game)
    assert error_of(api.get(f"{table.api}/record")) == (409, "game_not_over")
    end = table.finish().get(0)
    record = accepted(api.get(f"{table.api}/record"))
    assert (end["over"], end["to_move"], record["names"]) == (True, None, ["", "greedy", "search"])
    assert end["view"] == tt.Game.from_record(record).view(0).to_json()
    assert error_of(table.move(0, end["number"], "pass")) == (409, "game_over")


def test_seats_are_claimed_in_order_until_the_table_is_full(api):
    table = api.table("person", "random", "person", claim=False)
    seats = f"{table.api}/seats"
    assert error_of(api.post(seats, {"invite": "guess", "name": "A"})) == (403, "bad_invite")
    assert [table.claim(name="A"), table.claim(name="B")] == [0, 2]
    assert error_of(api.post(seats, {"invite": table.invite, "name": "C"})) == (409, "table_full")


def test_a_particular_free_seat_can_be_claimed(api):
    table = api.table("person", "person", "random", claim=False)
    assert table.claim(seat=1) == 1
    for seat, code in ((1, "seat_taken"), (2, "not_a_person"), (-1, "out_of_range")):
        answer = api.post(f"{table.api}/seats", {"invite": table.invite, "seat": seat})
        assert error_of(answer)[1] == code
    assert table.claim() == 0


def test_a_shuffle_puts_the_first_to_claim_in_any_seat(api):
    for seat in (0, 1):
        eventually(lambda seat=seat: api.table(claim=False, shuffle=True).claim() == seat)


def test_a_burst_of_new_tables_is_not_refused_as_too_much_parsing(api):
    body = {"game": "gizmos", "seats": ["person"] * 2, "options": {"target": 8}}
    with ThreadPoolExecutor(3 * MAX_WAITING_FOR_ONE // 2) as threads:
        answers = threads.map(lambda _: api.post("/api/tables", body), range(300))
        assert {answer.status_code for answer in answers} == {200}


def test_a_friend_joining_does_not_make_a_move_stale(api):
    table = api.table(claim=False)
    table.claim()
    number = table.get(0)["number"]
    table.claim()
    assert accepted(table.move(0, number, table.legal(0)[0]))["number"] == number + 1


def test_only_the_seat_to_move_has_legal_moves(api):
    table = api.table()
    assert (bool(table.legal(0)), table.legal(1), table.legal(None)) == (True, [], [])


def test_the_same_move_again_succeeds_and_changes_nothing(api):
    table = api.table()
    move, other = table.legal(0)[:2]
    first = accepted(table.move(0, 0, move))
    assert accepted(table.move(0, 0, f"  {move.upper()}")) == first
    assert error_of(table.move(0, 0, other)) == (409, "stale_number")
    assert error_of(table.move(1, 0, move)) == (409, "stale_number")
    table.step()
    assert accepted(table.move(0, 0, move))["number"] == 2


def test_each_bad_move_gets_its_reason_and_changes_nothing(api):
    table, stranger = api.table(), api.table()
    before, move = table.get(0), table.legal(0)[0]
    table.tokens["stranger"] = stranger.tokens[0]
    assert error_of(table.move(None, 0, move)) == (401, "token_needed")
    assert error_of(table.move("stranger", 0, move)) == (401, "bad_token")
    assert error_of(table.move(1, 0, move)) == (409, "not_your_turn")
    assert error_of(table.move(0, 7, move)) == (409, "stale_number")
    assert error_of(table.move(0, -1, move)) == (409, "stale_number")
    assert error_of(table.move(0, 0, "dance")) == (400, "not_a_move")
    assert error_of(table.move(0, "0", move)) == (400, "malformed")
    for illegal in ("pass", "draw RG", "place R:h4 G:h6"):
        assert error_of(table.move(0, 0, illegal))[0] == 400
    assert table.get(0) == before


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"seats": []}, "out_of_range"),
        ({"seats": ["person"] * 5}, "out_of_range"),
        ({"seats": ["person", "search:seconds=3000"]}, "unknown_bot"),
        ({"options": {"colour": "red"}}, "unknown_option"),
        ({"options": {"teams": True}}, "teams_need_four"),
        ({"seats": "person"}, "malformed"),
    ],
)
def test_a_table_that_cannot_be_is_refused(api, body, code):
    answer = api.post("/api/tables", {"game": "ingenious", "seats": ["person"] * 2} | body)
    assert error_of(answer) == (400, code)


def test_a_game_without_a_board_is_not_offered_and_nothing_of_it_is_stored(api):
    game, seats = "shut_the_box", ["person", "greedy"]
    assert game not in [each["name"] for each in accepted(api.get("/app/catalogue"))["games"]]
    record = {"format": 1, "game": game, "players": 2, "events": []}
    point = {"record": record, "moves": 0}
    for path, body in {
        "/api/tables": {"game": game, "seats": seats},
        "/app/records": record,
        "/app/frames": point,
        "/app/reviews": point,
        "/app/reviews/tries": point | {"move": "x"},
        "/app/reviews/tables": point | {"seats": seats},
    }.items():
        answer = api.post(path, body)
        assert error_of(answer) == (400, "unsupported")
        assert "no board for the browser" in answer.json()["message"]
    stored = accepted(api.get("/app/tables", api.server.host_key))
    assert game not in [table["game"] for table in stored]


def test_an_option_is_never_read_as_a_path(api, tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("id,level,colour\na,1,red\nb,inventor,\nc,inventor,\n")
    wanted = {"game": "gizmos", "seats": ["person"] * 2, "options": {"cards": str(path)}}
    assert error_of(api.post("/api/tables", wanted))[0] == 400


def test_only_the_owner_or_the_host_deletes_a_table(api):
    table = api.table()
    for token in (None, table.tokens[0], table.invite):
        assert error_of(api.send("DELETE", table.api, token)) == (403, "not_owner")
    accepted(api.send("DELETE", table.api, table.owner))
    assert error_of(api.get(table.api)) == (404, "no_table")
    accepted(api.send("DELETE", api.table().api, api.server.host_key))


def test_openapi_lists_exactly_the_promised_routes_as_public(api):
    paths = accepted(api.get("/openapi.json"))["paths"]
    public = {
        f"{method} {path.removeprefix('/api/tables')}"
        for path, methods in paths.items()
        for method, route in methods.items()
        if route["tags"] != ["app"]
    }
    assert public == {
        *("post ", "post /{id}/seats", "get /{id}", "get /{id}/legal-moves"),
        *("post /{id}/moves", "get /{id}/record", "delete /{id}"),
        *("post /{id}/resign", "post /{id}/abort", "get /api/health"),
    }
    assert error_of(api.get("/docs")) == (404, "no_route")


def test_health_is_good_once_the_games_are_ready_and_while_the_database_answers(world):
    client = world.client()
    assert error_of(client.get("/api/health")) == (503, "starting")
    world.registry.warmup.games_ready = True
    assert accepted(client.get("/api/health")) == {"version": tt.__version__}
    world.sql(text("DROP TABLE server"))
    assert error_of(client.get("/api/health")) == (503, "storage_failed")


def test_the_documentation_names_every_public_route_and_no_other(api, pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "http.md").read_text(encoding="utf-8")
    paths = accepted(api.get("/openapi.json"))["paths"]
    routes = [f"`{method.upper()} {path}`" for path, methods in paths.items() for method in methods]
    assert [route for route in routes if (route in page) != (" /api/" in route)] == []


@pytest.mark.parametrize("invited", [False, True])
def test_the_example_bot_plays_a_whole_game(api, pytestconfig, invited):
    link = api.server.url
    if invited:
        table = api.table("random", "person", game="gizmos", claim=False, options={"target": 2})
        link += f"/#/t/{table.id}/join/{table.invite}"
    command = [sys.executable, pytestconfig.rootpath / "examples" / "remote_bot.py", link]
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)
    assert done.stdout.startswith(f"Seat {int(invited)} finished with rank"), done.stderr
