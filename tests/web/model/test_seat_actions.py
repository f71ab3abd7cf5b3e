"""Names, links, leaving, rematches and lists of games."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.client import Table, accepted, error_of


def notices(summary):
    return [(each["kind"], each["seat"], each["by"]) for each in summary["notices"]]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<b>Zoë</b>", "<b>Zoë</b>"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("'); DROP TABLE events; --", "'); DROP TABLE events; --"),
        (" A\n\x00\x1b\u202eB ", "A B"),
    ],
)
def test_a_name_stays_text(api, typed, kept):
    table = api.table(claim=False)
    table.claim(name=typed)
    assert table.summary()["seats"][0]["name"] == kept


def test_a_new_link_moves_a_seat_once_and_everyone_is_told(api):
    table = api.table(claim=False)
    table.claim(), table.claim(name="Zoë")
    old = table.tokens[1]
    with table.socket(0) as other, table.socket(1) as lost:
        lost.next()
        link = accepted(api.post(f"{table.app}/links", {"seat": 1}, api.server.host_key))
        assert table.claim(**link) == 1
        told = other.drain()[-1]["table"]
        state = lost.drain()[-1]
    assert notices(told)[-2:] == [("link_issued", 1, None), ("seat_moved", 1, 1)]
    assert told["seats"][1]["name"] == "Zoë"
    assert (state["held"], state["frames"][0]["seat"]) == ([None], None)
    assert error_of(api.get(table.api, old)) == (401, "bad_token")
    assert error_of(api.post(f"{table.api}/seats", link)) == (403, "bad_invite")


def test_a_link_comes_only_from_that_seat_the_owner_or_the_host(api):
    table = api.table()
    table.tokens |= {"owner": table.owner, "invited": table.invite}
    statuses = {who: table.post(who, "links", seat=1).status_code for who in [*table.tokens, None]}
    assert statuses == {0: 403, 1: 200, "owner": 200, "invited": 401, None: 401}


def test_a_bot_plays_a_seat_that_was_left_until_its_person_returns(api):
    table = api.table()
    accepted(table.post(0, "leave", bot="random"))
    assert table.wait_for_bots()["to_move"] == 1
    assert error_of(table.post(0, "proposals", kind="undo")) == (409, "seat_left")
    assert notices(accepted(table.post(0, "return")))[-2:] == [("left", 0, 0), ("returned", 0, 0)]
    table.turn()
    assert table.wait_for_bots()["to_move"] == 0


def test_a_rematch_is_one_table_with_the_seats_turned(api):
    table = api.table("person", "person", "greedy", game="gizmos", options={"target": 1})
    assert error_of(table.post(0, "rematch")) == (409, "game_not_over")
    table.finish()
    assert error_of(table.post(None, "rematch")) == (401, "token_needed")
    with ThreadPoolExecutor() as threads:
        (made,) = set(threads.map(lambda seat: accepted(table.post(seat, "rematch"))["id"], [0, 1]))
    assert table.summary()["rematch"] == made
    again = Table(api, made, tokens=table.tokens)
    assert [again.get(seat)["view"]["seat"] for seat in (0, 1)] == [2, 0]
    assert again.get()["view"]["options"]["target"] == 1
    accepted(api.send("DELETE", again.api, table.owner))
    assert accepted(table.post(0, "rematch"))["id"] != made


def test_summaries_say_which_tokens_still_hold_seats(api):
    table = api.table()
    known = [{"id": "\0"}, {"id": "0" * 24}, {"id": table.id, "tokens": [table.tokens[1], "old"]}]
    (found,) = accepted(api.post("/app/summaries", {"tables": known}))
    assert (found["id"], found["held"], found["to_move"]) == (table.id, [1, None], 0)


def test_only_the_host_lists_all_tables(api):
    table = api.table()
    assert error_of(api.get("/app/tables", table.owner)) == (403, "not_host")
    assert table.id in [
        each["id"] for each in accepted(api.get("/app/tables", api.server.host_key))
    ]
