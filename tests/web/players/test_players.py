"""Players, their devices and codes, and their lists of games."""

import json

import pytest
from sqlalchemy import select

import tinkertable as tt
from tests.web.client import Table, accepted, error_of
from tests.web.handed_time import socket_of
from tests.web.seated import (
    DAYS,
    begun,
    challenge,
    my_tables,
    new_code,
    progress,
    resign,
    second_device,
    sign_in,
    table_of,
)
from tinkertable.web.model.clock import DAY
from tinkertable.web.routes.player_tables import PAGE
from tinkertable.web.storage import schema
from tinkertable.web.storage.players import MAX_DEVICES
from tinkertable.web.tokens import new_secret


def name_of(browser):
    player = accepted(browser.get("/app/player"))["player"]
    return player and player["name"]


def devices_of(player):
    return [each["id"] for each in accepted(player.get("/app/player/devices"))["devices"]]


def code_owner(browser, code, **more):
    return browser.post("/app/code-owners", {"code": code, "key": new_secret()} | more)


def by_cookie(table, browser, seat=0):
    return Table(browser, table.id, tokens={seat: f"player.{seat}"})


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_for_the_server_alone_and_is_renewed_by_each_visit(world, scheme):
    page = {"Origin": f"{scheme}://127.0.0.1"}
    made = world.client().post("/app/player", {"key": new_secret()}, headers=page)
    cookie, *flags = made.headers["set-cookie"].split("; ")
    secure = {"Secure"} if scheme == "https" else set()
    assert set(flags) == {"HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=strict"} | secure
    again = world.client().get("/app/player", headers=page | {"Cookie": cookie})
    assert again.headers["set-cookie"] == made.headers["set-cookie"]
    assert cookie.partition("=")[2] not in str(world.sql(select(schema.devices))) + made.text


def test_a_lost_answer_makes_no_second_player_or_device(world):
    body = {"key": new_secret(), "name": "Ada"}
    browsers = [world.client() for _ in range(4)]
    assert len({browser.post("/app/player", body).text for browser in browsers[:2]}) == 1
    code, key = new_code(browsers[0]), new_secret()
    assert len({sign_in(browser, code, key=key).text for browser in browsers[2:]}) == 1
    assert [len(devices_of(browser)) for browser in browsers] == [2] * 4


def test_seats_that_a_browser_holds_join_its_player_with_their_results(world):
    table = begun(world.client().table("person", "casual"))
    accepted(resign(table, 0))
    ada, secrets = world.player(), [table.tokens[0], "wrong", table.owner]
    for _ in range(2):
        answer = accepted(ada.post(f"/app/player/tables/{table.id}", {"secrets": secrets}))
        assert answer["secrets"] == [True, False, True]
    (listed,) = accepted(ada.get("/app/player/tables"))["tables"]
    assert listed["access"] == {
        "tokens": ["player.0"],
        "owner": "player.owner",
        "challenged": False,
    }
    assert [(each["bot"], each["losses"]) for each in progress(ada)["opponents"]] == [("casual", 1)]
    assert table.get(0)["view"]["seat"] == 0  # The token works as before.


def test_a_second_device_plays_the_same_seats_until_it_is_signed_out(world):
    ada = world.player("Ada")
    table, _ = table_of(ada, world.player("Bo"))
    phone = second_device(world, ada)
    there, device = by_cookie(table, phone), accepted(phone.get("/app/player"))["player"]["device"]
    there.turn()
    assert (name_of(phone), my_tables(phone)) == ("Ada", [table.id])
    code = new_code(phone)
    with socket_of(there, "player.0") as socket:
        assert socket.next()["held"] == [0]
        accepted(ada.send("DELETE", f"/app/player/devices/{device}"))
        assert socket.next()["code"] == "bad_token"
    assert (name_of(phone), error_of(resign(there, 0))) == (None, (401, "bad_token"))
    assert error_of(sign_in(phone, code)) == (403, "bad_code")


@pytest.mark.parametrize(("kind", "seconds"), [("link", 600), ("recovery", 3 * 365 * DAY)])
def test_a_code_works_once_until_it_expires_or_is_replaced(world, kind, seconds):
    ada, other = world.player("Ada"), world.client()
    replaced, code = new_code(ada, kind), new_code(ada, kind)
    world.now += seconds - 1
    assert accepted(code_owner(other, code))["name"] == "Ada"
    accepted(sign_in(other, code))
    late = new_code(ada, kind)
    for refused in (replaced, code):
        assert error_of(sign_in(world.client(), refused)) == (403, "bad_code")
    world.now += seconds
    assert error_of(sign_in(world.client(), late)) == (403, "bad_code")
    assert late not in str(world.sql(select(schema.codes)))


@pytest.mark.parametrize(
    "typed",
    [
        lambda code: f" {code.lower().replace('-', ' ')}\n",
        lambda code: code.translate(str.maketrans("01", "Ol")),
        lambda code: code.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")),
        "https://games.example.org/#/sign-in/{}".format,
    ],
)
def test_a_code_is_read_as_people_type_it(world, typed, monkeypatch):
    monkeypatch.setattr("tinkertable.web.routes.players.new_code", lambda _: "AB01-CD23-XY89")
    accepted(sign_in(world.client(), typed(new_code(world.player()))))


@pytest.mark.parametrize("address", ["192.0.2.1", "127.0.0.1"])
def test_codes_cannot_be_guessed_at_speed(world, address):
    code, guesser = new_code(world.player()), world.client(address)
    for at in range(10):
        guess = {"code": str(at), "key": new_secret()}
        assert (
            guesser.post("/app/devices" if at % 2 else "/app/code-owners", guess).status_code == 403
        )
    assert error_of(sign_in(guesser, code)) == (429, "too_many_guesses")
    accepted(sign_in(world.client("192.0.2.2"), code))


def test_a_seats_link_expires_after_a_week(world):
    table = world.client().table()
    link = accepted(table.post(0, "links", seat=0))["invite"]
    world.now += 7 * DAY
    assert error_of(table.client.post(f"{table.api}/seats", {"invite": link})) == (
        403,
        "bad_invite",
    )


def test_the_device_that_was_seen_longest_ago_makes_room(world):
    ada = first = world.player()
    for _ in range(MAX_DEVICES):
        world.now += 1
        ada = second_device(world, ada)
    assert (name_of(first), len(devices_of(ada))) == (None, MAX_DEVICES)


@pytest.mark.parametrize(("bring", "recoverable"), [(False, False), (True, True)])
def test_games_stay_behind_unless_they_are_asked_for_and_would_be_lost(world, bring, recoverable):
    ada, guest = world.player("Ada"), world.player()
    table_of(guest, "greedy")
    if recoverable:
        new_code(guest, "recovery")
    code = new_code(ada)
    assert accepted(code_owner(guest, code))["can_bring"] != recoverable
    accepted(sign_in(guest, code, bring=bring))
    assert my_tables(guest) == []


def test_a_player_who_is_brought_along_is_merged_whole(any_world):
    ada, phone, bo = (any_world.player(name) for name in ("Ada", "Phone", "Bo"))
    games = [
        (phone, bo, "gizmos"),
        (phone, bo, "ingenious"),
        (ada, bo, "ingenious"),
        (phone, ada, "ingenious"),
    ]
    for *pair, game in games:
        accepted(resign(begun(table_of(*pair, game=game, rated=True, clock=DAYS)[0]), 1))
    playing, own = table_of(phone, bo, rated=True, clock=DAYS)[0], progress(ada)["standing"]
    accepted(sign_in(phone, new_code(ada), bring=True))
    assert (len(my_tables(ada)), by_cookie(playing, ada).legal(0) != []) == (5, True)
    assert (progress(ada)["standing"], progress(ada, "gizmos")["standing"]["games"]) == (own, 1)
    for player, tally in ((ada, ("Bo", 2, 0)), (bo, ("Ada", 0, 2))):
        assert [(e["name"], e["wins"], e["losses"]) for e in progress(player)["opponents"]] == [
            tally
        ]
    assert len(any_world.sql(select(schema.players))) == 2


def test_a_code_whose_answer_was_lost_still_works_for_that_browser_alone(world):
    code, key = new_code(world.player("Ada"), "recovery"), new_secret()
    accepted(sign_in(world.client(), code, key=key))
    assert accepted(code_owner(world.client(), code, key=key))["name"] == "Ada"
    assert error_of(code_owner(world.client(), code)) == (403, "bad_code")


def test_an_old_games_opponents_are_put_right_as_their_browsers_come(world):
    table = begun(world.client().table())
    accepted(resign(table, 1))
    ada, bo = world.player("Ada"), world.player("Bo")
    for player, token, rival in ((ada, table.tokens[0], ""), (bo, table.tokens[1], "Bo")):
        accepted(player.post(f"/app/player/tables/{table.id}", {"secrets": [token]}))
        assert [(each["name"], each["wins"]) for each in progress(ada)["opponents"]] == [(rival, 1)]


def test_a_challenge_holds_the_seat_that_is_named_until_it_is_thrown_away(world):
    ada, bo = world.player(), world.player("Bo")
    table_of(ada, bo)
    table, (rival,) = (
        ada.table(*["person"] * 4, claim=False),
        accepted(ada.get("/app/player/opponents")),
    )
    accepted(ada.post(f"{table.app}/challenges", {"player": rival["id"], "seat": 1}, table.owner))
    assert [table.via(world.client()).claim() for _ in range(2)] == [0, 2]
    accepted(bo.send("DELETE", f"/app/player/tables/{table.id}"))
    assert "challenged" not in table.summary()["seats"][1]


def test_a_new_name_reaches_the_games_under_way(world):
    ada = world.player("Ada")
    (over,), (playing,) = table_of(ada, "greedy"), table_of(ada, "greedy")
    accepted(resign(over, 0))
    accepted(ada.post("/app/player/changes", {"name": " Zoë\n"}))
    assert [table.summary()["seats"][0]["name"] for table in (over, playing)] == ["Ada", "Zoë"]


def test_my_games_has_all_under_way_and_the_finished_page_by_page(any_world):
    ada = any_world.player()
    (playing,), ended = table_of(ada, "greedy"), []
    for at in range(PAGE + 3):
        ended.append(ada.table("person", "greedy"))
        any_world.now += at % 2  # Some end at the same moment.
        accepted(resign(ended[-1], 0))
    accepted(ada.send("DELETE", f"/app/player/tables/{ended.pop().id}"))
    first = accepted(ada.get("/app/player/tables"))
    after = {"before": first["tables"][-1]["changed"], "last": first["tables"][-1]["id"]}
    second = accepted(ada.get("/app/player/tables", params=after))
    listed = [each["id"] for each in first["tables"] + second["tables"]]
    assert (listed[0], first["more"], second["more"]) == (playing.id, True, False)
    assert sorted(listed[1:]) == sorted(table.id for table in ended)


def test_a_rematch_keeps_the_players_and_the_terms(world):
    ada, bo = world.player(), world.player()
    table, _ = table_of(ada, bo, clock=DAYS, rated=True)
    accepted(resign(table, 0))
    rematch = accepted(by_cookie(table, ada).post(0, "rematch"))["id"]
    listed = accepted(bo.get("/app/player/tables"))["tables"][0]
    assert (listed["id"], listed["held"], listed["rated"]) == (rematch, [0], True)
    assert (listed["access"]["tokens"], listed["clock"]["days"]) == (["player.1"], 2)


@pytest.mark.parametrize("accept", [False, True])
def test_someone_who_has_been_played_can_be_challenged(world, accept):
    ada, bo = world.player("Ada"), world.player("Bo")
    table_of(ada, bo)
    table = challenge(ada)
    assert table.id in my_tables(bo)
    assert error_of(resign(by_cookie(table, bo, 1), 1)) == (401, "bad_token")
    for _ in range(2):
        now = accepted(bo.post(f"{table.app}/challenge-answers", {"accept": accept}))
    assert (now["held"], table.id in my_tables(bo)) == ([1] * accept, accept)
    assert (now["seats"][1]["claimed"], now["seats"][1]["name"]) == (accept, "Bo" * accept)


def test_the_export_has_everything_but_others_secrets(world):
    ada, bo = world.player("Ada"), world.player("Bo")
    over, playing = (begun(table_of(ada, bo, clock=DAYS, rated=True)[0]) for _ in range(2))
    accepted(resign(over, 1))
    for seat, text in enumerate(["mine", "theirs"]):
        accepted(playing.post(seat, "messages", text=text))
    found = accepted(ada.get("/app/player/export"))
    tables = {each["id"]: each for each in found["tables"]}
    assert tables[over.id]["record"] == accepted(ada.get(f"{over.api}/record"))
    assert tt.View.from_record(tables[playing.id]["record"], 0).to_json() == playing.get(0)["view"]
    assert "draw ?" in tables[playing.id]["record"]["events"]
    assert ("mine" in json.dumps(found), "theirs" in json.dumps(found)) == (True, False)
    assert (found["ratings"]["ingenious"]["games"], len(found["results"])) == (1, 1)


def test_deleting_a_player_leaves_their_rivals_games_and_nothing_of_them(any_world):
    ada, bo = any_world.player("Adalgisa"), any_world.player("Bo")
    table = begun(table_of(ada, bo, clock=DAYS, rated=True)[0])
    accepted(table.post(0, "messages", text="Adalgisa here"))
    (alone,), phone = table_of(ada, "greedy"), second_device(any_world, ada)
    held = challenge(bo)
    accepted(ada.send("DELETE", "/app/player"))
    assert (name_of(phone), error_of(ada.get(alone.api))) == (None, (404, "no_table"))
    assert table.get()["result"] == {"ranks": [2, 1], "reason": "resigned"}
    assert error_of(ada.get(table.api, table.tokens[0])) == (401, "bad_token")
    assert "challenged" not in held.summary()["seats"][1]
    assert progress(bo)["standing"]["rating"] > 1500
    rematch = Table(bo, accepted(table.post(1, "rematch"))["id"]).summary()
    assert [seat["claimed"] for seat in rematch["seats"]] == [True, False]
    stored = [any_world.sql(select(each)) for each in schema.metadata.sorted_tables]
    assert "Adalgisa" not in "".join(str(value) for rows in stored for row in rows for value in row)
