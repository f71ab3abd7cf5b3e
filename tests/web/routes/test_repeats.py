"""Sending a request twice does what sending it once does."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import tinkertable as tt
from scripts.serving import Server
from tests.web.client import Client, Table, accepted, error_of
from tinkertable.web.tokens import new_secret

NEW_TABLE = {"game": "gizmos", "seats": ["person"] * 3}


def at_once(clients, path, body):
    """Send one request through each client, and give the answer that they all got."""
    with ThreadPoolExecutor() as threads:
        first, *others = threads.map(lambda client: accepted(client.post(path, body)), clients)
    assert others == [first] * len(others)
    return first


def claimed(table):
    return sum(seat["claimed"] for seat in table.summary()["seats"])


@pytest.mark.parametrize("path", ["/api/tables", "/app/reviews/tables"])
def test_a_key_makes_one_table_and_is_never_stored(api, path):
    point = {"record": tt.new_game("gizmos", 3, seed=1).record(), "moves": 0}
    body = NEW_TABLE | point | {"key": new_secret()}
    made = at_once([api] * 4, path, body)
    assert at_once([api], path, body) == made
    other = accepted(api.post(path, body | {"key": new_secret()}))
    assert len({*made.values(), *other.values()}) == 6
    written = b"".join(file.read_bytes() for file in api.server.folder.glob("tables.sqlite*"))
    assert not any(
        text.encode() in written for text in (body["key"], made["invite"], made["owner"])
    )
    accepted(api.send("DELETE", f"/api/tables/{made['id']}", made["owner"]))


@pytest.mark.parametrize("secret", ["short", "not a bearer token, by its spaces"])
def test_a_weak_secret_is_refused(api, secret):
    table = api.table(claim=False)
    assert error_of(api.post("/api/tables", NEW_TABLE | {"key": secret})) == (400, "malformed")
    claim = {"invite": table.invite, "token": secret}
    assert error_of(api.post(f"{table.api}/seats", claim)) == (400, "malformed")


def test_a_token_takes_one_seat_and_none_once_that_has_moved(api):
    table, token = api.table(claim=False), new_secret()
    claim = {"invite": table.invite, "token": token}
    assert at_once([api] * 4, f"{table.api}/seats", claim) == {"seat": 0, "token": token}
    asked = {"seat": 0, "key": new_secret()}
    link, again = (accepted(api.post(f"{table.app}/links", asked, token)) for _ in range(2))
    assert link == again
    at_once([api] * 2, f"{table.api}/seats", link | {"token": new_secret()})
    assert error_of(api.post(f"{table.api}/seats", claim)) == (401, "bad_token")
    kinds = [notice["kind"] for notice in table.summary()["notices"]]
    assert (claimed(table), kinds) == (1, ["joined", "link_issued", "seat_moved"])


def test_a_summary_says_whether_a_link_still_works(api):
    table = api.table()

    def works(invite):
        known = {"tables": [{"id": table.id, "invite": invite}]}
        return accepted(api.post("/app/summaries", known))[0]["invited"]

    old, new = (accepted(table.post(0, "links", seat=0))["invite"] for _ in range(2))
    assert [works(invite) for invite in (table.invite, old, new)] == [True, False, True]
    table.claim(invite=new)
    assert not works(new)


def test_a_take_back_against_bots_sent_twice_takes_back_one_turn(api):
    table = api.table("person", "greedy")
    table.turn(), table.turn(), table.wait_for_bots()
    first, again = (accepted(table.post(0, "proposals", kind="undo", key="k")) for _ in range(2))
    assert first["moves"] == again["moves"] > 0


def test_a_late_repeat_undoes_nothing_that_came_after_it(api):
    table, sent = api.table(), []

    def send(seat, route, **body):
        sent.append((seat, route, body | {"key": str(len(sent))}))
        return accepted(table.post(seat, route, **sent[-1][2]))

    proposal = send(0, "proposals", kind="hints")["proposal"]
    assert accepted(table.post(0, "proposals", kind="hints"))["proposal"] == proposal
    send(1, "answers", proposal=proposal["id"], agree=False)
    send(1, "leave"), send(1, "return"), send(1, "name", name="Bo")
    last = send(1, "name", name=" Bea ") | {"waited": 0}
    assert last["seats"][1]["name"] == "Bea"
    for seat, route, body in sent:
        assert accepted(table.post(seat, route, **body)) | {"waited": 0} == last


@pytest.mark.full
def test_a_repeat_is_known_to_another_process_and_after_a_restart(cluster, tmp_path):
    arguments = ("--database", cluster.new_database())
    body = NEW_TABLE | {"key": new_secret()}
    with Server(tmp_path, *arguments) as one, Server(tmp_path, *arguments) as other:
        with Client(one) as here, Client(other) as there:
            made = at_once([here, there] * 2, "/api/tables", body)
            path, claim = (
                f"/api/tables/{made['id']}/seats",
                {"invite": made["invite"], "token": new_secret()},
            )
            seat = at_once([here, there] * 2, path, claim)
        one.kill()
        with Client(one.start()) as later:
            assert (at_once([later], "/api/tables", body), at_once([later], path, claim)) == (
                made,
                seat,
            )
            assert claimed(Table(later, **made)) == 1
