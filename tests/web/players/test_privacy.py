"""One player cannot reach what is another's, and another site cannot act for either."""

import re

import pytest
from sqlalchemy import select
from starlette.testclient import WebSocketDenialResponse

from tests.web.client import Table, accepted, error_of
from tests.web.handed_time import HOST_KEY, socket_of
from tests.web.seated import DAYS, begun, challenge, new_code, table_of
from tinkertable.web.storage import schema


def routes_of(client):
    paths = accepted(client.get("/openapi.json"))["paths"]
    return [(method.upper(), path) for path in paths for method in paths[path]]


def stored(world, *tables):
    return [sorted(map(tuple, world.sql(select(each))), key=str) for each in tables]


def test_no_route_shows_or_changes_another_players_devices_chat_or_games(world):
    ada, bo, eve = world.player("Ada"), world.player("Bo"), world.player("Eve")
    table_of(ada, eve)  # So she knows Ada's id.
    table = begun(table_of(ada, bo, clock=DAYS)[0])
    accepted(table.post(0, "messages", text="between us"))
    invitation = ada.table(claim=False)
    accepted(ada.post(f"/app/player/tables/{invitation.id}", {"secrets": [invitation.owner]}))
    new_code(ada, "recovery")
    (rival,) = accepted(eve.get("/app/player/opponents"))
    device = accepted(ada.get("/app/player"))["player"]["device"]
    tokens = [None, "player.0", "player.1", "player.owner", f"{rival['id']}.0", rival["id"], device]
    body = {"number": table.get()["number"], "move": table.legal(0)[0], "kind": "undo", "seat": 0}
    body |= {"text": "hi", "muted": True, "accept": True, "player": rival["id"], "invite": ""}
    body |= {"secrets": tokens[1:], "tables": [{"id": table.id, "tokens": tokens[1:]}]}
    watched = schema.tables, schema.events, schema.devices, schema.codes, schema.player_tables
    before, answers = stored(world, *watched), []
    for method, path in routes_of(eve):
        if (method, path) != ("DELETE", "/app/player"):
            for target in [table.id, invitation.id, device] if "{id}" in path else [""]:
                url = re.sub(r"{\w+}", "9", path.replace("{id}", target))
                for token in tokens if "/tables/" in path else [None]:
                    answers.append(eve.send(method, url, token, json=body))
    with socket_of(table.via(eve), *tokens[1:]) as socket:
        state = socket.next()
    assert (set(state["held"]), state["chat"]["messages"]) == ({None}, [])
    assert stored(world, *watched) == before
    seen = "".join(answer.text for answer in answers)
    assert [secret for secret in ("between us", device) if secret in seen] == []
    assert not re.search(
        r'"seat":\d,"to_move"', "".join(a.text for a in answers if table.id in str(a.url))
    )
    assert re.search(r'"seat":\d,"to_move"', ada.get(table.api, "player.0").text)


def test_only_an_opponent_is_challenged_and_only_they_can_accept(world):
    ada, bo, eve = world.player(), world.player(), world.player()
    table_of(ada, bo)
    (rival,), own = accepted(ada.get("/app/player/opponents")), eve.table(claim=False)
    refused = eve.post(f"{own.app}/challenges", {"player": rival["id"]}, own.owner)
    assert error_of(refused) == (403, "not_an_opponent")
    answer = eve.post(f"{challenge(ada).app}/challenge-answers", {"accept": True})
    assert error_of(answer) == (409, "no_challenge")


def test_a_token_cannot_take_a_seat_from_its_player(world):
    ada, eve = world.player(), world.player()
    (table,) = table_of(ada, "greedy")
    stolen = {"secrets": [table.tokens[0], table.owner]}
    assert accepted(eve.post(f"/app/player/tables/{table.id}", stolen))["secrets"] == [False] * 2


@pytest.mark.parametrize("origin", ["https://evil.example", "http://127.0.0.1:9999", "null"])
def test_another_site_cannot_act_with_the_cookie(world, origin):
    ada = world.player()
    (table,) = table_of(ada, "greedy")
    for method, path in routes_of(ada):
        answer = ada.send(
            method, path.replace("{id}", table.id), headers={"Origin": origin}, json={}
        )
        assert error_of(answer) == (403, "other_site")
    with pytest.raises(WebSocketDenialResponse), socket_of(table, "player.0", origin=origin):
        pass


def test_a_form_or_a_link_cannot_act_with_the_cookie_even_with_no_origin(world):
    ada = world.player()
    (table,) = table_of(ada, "greedy")
    form = {"content": '{"kind": "link"}', "headers": {"Content-Type": "text/plain"}}
    assert error_of(ada.send("POST", "/app/player/codes", **form)) == (400, "malformed")
    assert error_of(ada.post(f"{table.api}/resign")) == (401, "token_needed")
    assert accepted(ada.get(table.api))["view"]["seat"] is None


@pytest.mark.parametrize("proxy", ["Basic YWRhOnNlY3JldA==", "Bearer the.proxys.own"])
def test_a_proxys_own_authorization_does_not_get_in_the_way(world, proxy):
    table = world.client().table()
    for token, seat in ((table.tokens[1], 1), ("", None)):
        headers = {"Authorization": proxy, "X-Tinkertable-Token": token}
        assert accepted(table.client.get(table.api, headers=headers))["view"]["seat"] == seat


def test_a_rated_game_has_no_help_and_no_owner_can_undo_it(world):
    ada, bo = world.player(), world.player()
    table = begun(table_of(ada, bo, clock=DAYS, rated=True)[0])
    alone = begun(table_of(ada, "club", clock=DAYS, rated=True)[0])
    refused = [each.post(0, route) for each in (table, alone) for route in ("hint", "leave")]
    for kind in ("undo", "hints", "bot"):
        refused += [each.post(0, "proposals", kind=kind, seat=0) for each in (table, alone)]
    for token in (table.owner, "player.owner", HOST_KEY, table.tokens[1]):
        refused.append(ada.post(f"{table.app}/links", {"seat": 1}, token))
    refused += [ada.send("DELETE", table.api, each) for each in (table.owner, HOST_KEY)]
    assert {error_of(answer) for answer in refused} == {(403, "rated_game")}


def test_a_rated_seat_is_one_players_and_no_guests(world):
    ada = world.player()
    table = ada.table(claim=False, clock=DAYS, rated=True)
    table.claim()
    claim = f"{table.api}/seats", {"invite": table.invite}
    assert error_of(ada.post(*claim)) == (409, "one_seat_each")
    assert error_of(world.client().post(*claim)) == (401, "no_player")
    assert (
        table.via(world.player()).claim(
            invite=accepted(ada.post(f"{table.app}/links", {"seat": 1}, table.owner))["invite"]
        )
        == 1
    )
    accepted(ada.send("DELETE", Table(ada, table.id).api, table.owner))  # It has not begun.
