"""The routes for games with the real box, and for the analysis board."""

import secrets
import sqlite3

import pytest

import tinkertable as tt
from scripts.serving import Server
from tests.coach.test_coach import played
from tests.web.client import Client, Table, accepted, error_of

RACK = "rack 0 RG RR BO BY OP YP"
POSITION = "ingenious; tiles=Rh4Gh5; racks=RG,RR,BO,BY,OP,YP/PP,PP; turn=0"


class Box:
    def __init__(self, api, game="ingenious", **options):
        self.api, self.names = api, ["Ada", "<b>Bo</b>"]
        self.made = {"game": game, "names": self.names, "options": options}
        self.made["key"] = secrets.token_hex(16)
        made = accepted(api.post("/app/boxes", self.made))
        self.id, self.owner, self.path = made["id"], made["owner"], f"/app/boxes/{made['id']}"

    def get(self, token=None):
        return accepted(self.api.get(self.path, token))

    def send(self, lines, version=None, token=None):
        version = self.get()["version"] if version is None else version
        body = {"version": version, "lines": lines, "names": self.names}
        return self.api.post(f"{self.path}/lines", body, token or self.owner)

    def enter(self, *lines):
        return accepted(self.send(list(lines)))["entered"]


def test_sending_anything_twice_does_what_sending_it_once_does(api):
    box = Box(api)
    assert accepted(api.post("/app/boxes", box.made)) == {"id": box.id, "owner": box.owner}
    first, second = (accepted(box.send(["r:h4 g:h5"], version=0)) for _ in range(2))
    assert (first, first["version"]) == (second, 1)
    assert first["record"]["events"] == ["place R:h4 G:h5"]
    assert error_of(box.send(["R:h8 G:h9"], version=0)) == (409, "box_changed")


def test_only_the_keeper_changes_a_game_and_sees_its_racks(api):
    box = Box(api)
    box.enter(RACK, "R:h4 G:h5")
    for token in ("wrong", api.server.host_key, Box(api).owner):
        assert error_of(box.send([], token=token)) == (403, "not_owner")
        followed = box.get(token)
        assert len(followed["entered"]["frame"]["log"]) == 1
        assert followed == box.get()
    other = Box(api)
    other.enter("rack 0 RG GG GG", "R:h4 G:h5")
    assert other.get() == box.get()
    assert box.get(box.owner)["entered"]["holdings"][0]["known"] == ["RR", "BO", "BY", "OP", "YP"]


def test_the_keeper_or_the_host_deletes_a_game(api):
    for token in (None, api.server.host_key):
        box = Box(api)
        assert error_of(api.send("DELETE", box.path)) == (403, "not_owner")
        accepted(api.send("DELETE", box.path, token or box.owner))
        assert error_of(api.get(box.path)) == (404, "no_table")
        assert accepted(api.post("/app/box-summaries", {"ids": [box.id, "\0"]})) == []


def test_any_tile_that_can_still_exist_is_offered(api):
    doubles = [f"R:g{row} R:h{row}" for row in range(5, 10)]
    entered = Box(api).enter(*doubles)
    assert len(entered["frame"]["pieces"]) == 20
    assert "RR" not in entered["frame"]["pieces"]
    assert "pieces" not in Box(api).enter(RACK)["frame"]


def test_a_swap_is_offered_for_whoever_has_just_moved(api):
    box = Box(api, rules="published")
    assert box.enter()["others"] == []
    [swap] = box.enter("R:h4 G:h5")["others"]
    assert (swap["line"], swap["seat"]) == ("swap", 0)
    # It comes before the draw, and only red is not among the lowest colours.
    assert swap["shows"] == {"known": [], "size": 5, "possible": ["RR"]}
    assert error_of(box.send(["R:h4 G:h5", "swap" + " RR" * 6])) == (400, "rack_too_full")
    [swap] = box.enter("rack 0 RR RG", "R:h4 G:h5")["others"]
    assert swap["shows"] == {"known": ["RR"], "size": 5, "possible": ["RR"]}


@pytest.mark.parametrize("answer", [[], ["keep"], ["keep", "B:l8 O:k8"]])
def test_followers_are_not_told_that_an_entered_rack_could_be_swapped(api, answer):
    box, other = Box(api, rules="published"), Box(api, rules="published")
    box.enter("rack 0 RR RR RR RR RR RG", "R:h4 G:h5", *answer)
    other.enter("R:h4 G:h5", *answer[1:])
    assert box.get() == other.get()


def test_a_new_line_must_fit_and_later_ones_are_kept_and_named(api):
    box, lines = Box(api), ["R:h4 G:h5", "B:l8 B:k8", "O:f8 O:f9", "Y:e9 Y:e10", "P:g8 P:h8"]
    box.enter(*lines)
    assert error_of(box.send([*lines, "R:h4 R:i4"])) == (400, "cell_taken")
    assert error_of(box.send([*lines, "dance"])) == (400, "not_a_move")
    entered = box.enter("R:g8 G:f8", *lines[1:])
    assert [(each["line"], each["error"]["params"]) for each in entered["misfits"]] == [
        (2, {"cell": "f8"}),
        (4, {"cell": "g8"}),
    ]
    assert (len(entered["frame"]["log"]), len(box.get(box.owner)["record"]["events"])) == (2, 5)


def test_gizmos_waits_for_each_card(api):
    box, events = Box(api, "gizmos"), tt.new_game("gizmos", seed=1).record()["events"]
    entered = box.enter()
    assert (entered["frame"], events[0] in entered["outcomes"]) == (None, True)
    assert box.get()["entered"]["frame"] is None
    reserve = events[2].replace("deal", "reserve")
    entered = box.enter(*events, reserve)
    assert (entered["frame"]["log"], entered["frame"]["choices"]) == ([], None)
    assert len(box.enter(*events, reserve, entered["outcomes"][0])["frame"]["log"]) == 1


@pytest.mark.full
def test_a_box_game_and_a_table_from_a_position_outlast_a_restart(tmp_path, database):
    with Server(tmp_path, "--database", database) as server, Client(server) as api:
        box = Box(api)
        box.enter(RACK, "R:h4 G:h5")
        table = from_position(api, ["person"] * 2)
        table.step()
        before = box.get(box.owner), table.get(0)
        server.kill()
        server.start()
        assert (box.get(box.owner), table.get(0)) == before


@pytest.mark.full
def test_a_damaged_box_game_is_listed_and_can_be_deleted(tmp_path):
    path = tmp_path / "tables.sqlite"
    with Server(tmp_path, "--database", f"sqlite:///{path}") as server, Client(server) as api:
        for column, value in (("standing", "{"), ("record", "[]"), ("record", "{}"), ("game", "x")):
            box = Box(api)
            with sqlite3.connect(path) as connection:
                connection.execute(f"UPDATE box_games SET {column} = ?", [value])
            connection.close()
            assert error_of(api.get(box.path)) == (409, "table_damaged")
            assert len(accepted(api.post("/app/box-summaries", {"ids": [box.id]}))) == 1
            accepted(api.send("DELETE", box.path, box.owner))


def from_position(api, seats):
    record = accepted(api.post("/app/positions", {"text": POSITION}))["record"]
    made = accepted(api.post("/app/reviews/tables", {"record": record, "moves": 0, "seats": seats}))
    table = Table(api, **made)
    for _ in range(seats.count("person")):
        table.claim()
    return table


def test_a_table_plays_on_from_a_position_and_keeps_its_racks_secret(api):
    table = from_position(api, ["person", "greedy"])
    players = table.get(0)["view"]["position"]["players"]
    assert [each["rack"] for each in players] == [["RR", "RG", "BO", "BY", "OP", "YP"], None]
    assert error_of(api.get(f"{table.api}/record")) == (409, "game_not_over")
    frame = accepted(api.get(f"{table.app}/frames/0"))
    assert (frame["laid"], "PP" in str(frame["position"]["players"])) == (
        ["place R:h4 G:h5"],
        False,
    )
    over = from_position(api, ["random"] * 2)
    over.wait_for_bots()
    record = accepted(api.get(f"{over.api}/record"))
    assert tt.Game.from_record(record).is_over
    assert "PP,PP" in record["start"]


def test_a_known_rack_draws_after_a_move_and_an_unknown_one_does_not(api):
    record = accepted(api.post("/app/positions", {"text": POSITION}))["record"]

    def go_on(line, *events):
        return api.post("/app/continuations", {"record": record | {"events": events}, "line": line})

    first = accepted(go_on("r:h6 g:h7"))["events"]
    assert (first[0], first[1][:5], len(first)) == ("place R:h6 G:h7", "draw ", 2)
    assert accepted(go_on("O:f8 O:f9", *first))["events"] == ["place O:f8 O:f9"]
    assert error_of(go_on("O:h6 O:g6", *first)) == (400, "cell_taken")
    assert error_of(go_on("O:h6 O:g6")) == (400, "not_on_rack")


def test_a_tree_has_what_hindsight_tells_of_each_rack(api):
    record = played("ingenious", ["greedy"] * 2, 3).view(0).record()
    tree = accepted(api.post("/app/trees", {"record": record}))["tree"]
    assert [(node["parent"], node["seat"]) for node in tree] == [
        (None, None),
        (0, 0),
        (1, 1),
        (2, 0),
    ]
    assert tree[1]["events"][-1].startswith("rack 1 ")
    opened = accepted(api.post("/app/records", record | {"tree": tree}))["record"]
    assert opened["tree"] == tree
    tree[2]["parent"] = 2
    assert error_of(api.post("/app/records", record | {"tree": tree})) == (400, "bad_tree")


def test_the_coach_thinks_longer_at_each_step(api):
    record = accepted(api.post("/app/positions", {"text": POSITION}))["record"]
    steps = [accepted(api.post("/app/analyses", {"record": record, "step": at})) for at in (0, 3)]
    assert [each["final"] for each in steps] == [False, True]
    assert steps[0]["hints"] != steps[1]["hints"]
