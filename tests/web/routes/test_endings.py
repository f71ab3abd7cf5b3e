"""Resigning and aborting."""

import pytest

import tinkertable as tt
from tests.games.parts import WITH_BOARD
from tests.web.client import Table, accepted, error_of, eventually
from tests.web.seated import begun, resign


def abort(table, seat):
    return table.client.post(f"{table.api}/abort", {}, table.tokens.get(seat))


@pytest.mark.parametrize("game", WITH_BOARD)
def test_resigning_ends_the_game_for_everyone_and_in_the_record(api, game):
    table = begun(api.table(game=game))
    with table.socket(0, frames=False) as socket:
        before = socket.next()
        end = accepted(resign(table, 1))
        assert socket.next()["result"] == end["result"] == {"ranks": [1, 2], "reason": "resigned"}
    assert (end["over"], end["to_move"], table.legal(0)) == (True, None, [])
    assert (end["view"]["over"], end["view"]["ranks"]) == (True, [1, 2])
    assert error_of(table.move(0, before["number"], "pass")) == (409, "stale_number")
    assert error_of(table.move(0, end["number"], "pass")) == (409, "game_over")
    record = accepted(api.get(f"{table.api}/record"))
    assert (record["format"], record["result"]) == (2, end["result"])
    assert tt.Game.from_record(record).view(1).to_json() == end["view"]
    opened = accepted(api.post("/app/records", record))["record"]
    assert [opened[key] for key in ("result", "times")] == [record["result"], record["times"]]


def test_only_a_seat_resigns_and_doing_it_again_changes_nothing(api):
    table = api.table()
    assert error_of(resign(table, None)) == (401, "token_needed")
    assert accepted(resign(table, 0)) == accepted(resign(table, 0))
    assert error_of(resign(table, 1)) == (409, "game_over")


def test_a_game_that_the_rules_end_is_still_of_format_1(api):
    table = api.table("random", "random", game="gizmos", options={"target": 2})
    ranks = table.wait_for_bots()["ranks"]
    record = accepted(api.get(f"{table.api}/record"))
    assert record["format"] == 1
    assert record["result"] == table.get()["result"] == {"ranks": ranks, "reason": "rules"}


def test_with_more_sides_a_bot_plays_on_and_the_seat_ranks_last(api):
    table = api.table("person", "random", "random", game="gizmos", options={"target": 3})
    assert accepted(resign(table, 0))["result"] is None
    result = eventually(lambda: table.get()["result"])
    assert (result["ranks"][0], result["reason"]) == (3, "rules")
    record = accepted(api.get(f"{table.api}/record"))
    assert record["dropouts"] == [{"seat": 0, "reason": "resigned", "moves": 0}]
    assert tt.Game.from_record(record).is_over


def test_whoever_has_dropped_out_cannot_come_back_but_plays_the_rematch(api):
    table = begun(api.table(*["person"] * 3))
    accepted(resign(table, 2))
    assert error_of(table.post(2, "return")) == (409, "dropped_out")
    table.claim(invite=accepted(table.post(2, "links", seat=2))["invite"])
    assert table.summary()["seats"][2]["bot"] == "club"
    table.agree_on("undo", 0)
    assert accepted(resign(table, 0))["result"]["ranks"] == [2, 1, 3]
    rematch = Table(api, accepted(table.post(0, "rematch"))["id"]).summary()
    assert [seat["bot"] for seat in rematch["seats"]] == [None] * 3


def test_one_partner_resigns_for_the_team(api):
    table = api.table(*["person"] * 4, options={"teams": True})
    assert accepted(resign(table, 2))["result"]["ranks"] == [3, 1, 3, 1]


def test_a_game_can_be_aborted_until_everyone_has_moved(api):
    early, late = api.table(), begun(api.table())
    early.turn()
    assert error_of(abort(early, None)) == (401, "token_needed")
    for seat in (0, 0, 1):
        assert accepted(abort(early, seat))["result"] == {"ranks": None, "reason": "aborted"}
    assert error_of(abort(late, 0)) == (409, "too_late_to_abort")


def test_an_ended_game_is_the_same_after_a_restart(world):
    tables = [world.client().table() for _ in range(2)]
    before = [accepted(resign(tables[0], 0)), accepted(abort(tables[1], 0))]
    world.restart()
    assert [table.get(0) for table in tables] == before
