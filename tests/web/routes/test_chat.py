"""Table talk."""

import pytest

from tests.web.client import accepted, error_of
from tests.web.handed_time import HOST_KEY, socket_of


@pytest.fixture
def table(world):
    return world.client().table(*["person"] * 3)


def heard(table, *tokens):
    with socket_of(table, *tokens) as socket:
        return [(each["seat"], each["text"]) for each in socket.next()["chat"]["messages"]]


def test_the_seats_hear_a_message_once_and_it_outlasts_a_restart(world, table):
    with socket_of(table, table.tokens[1]) as socket:
        socket.next()
        for _ in range(2):
            accepted(table.post(0, "messages", text=" <b>ciao</b>\n\u202eسلام ", key="same"))
        (state,) = socket.drain()
    assert [each["text"] for each in state["chat"]["messages"]] == ["<b>ciao</b> سلام"]
    world.restart()
    assert heard(table, table.tokens[2]) == [(0, "<b>ciao</b> سلام")]


def test_nobody_without_a_seat_hears_or_speaks_even_after_the_game(table):
    accepted(table.post(0, "messages", text="private"))
    client = table.client
    accepted(client.post(f"{table.api}/abort", {}, table.tokens[0]))
    for token in (None, table.owner, table.invite, HOST_KEY):
        assert heard(table, *filter(None, [token])) == []
        assert client.post(f"{table.app}/messages", {"text": "x"}, token).status_code == 401
    client.get(f"{table.api}/record"), table.summary(), table.frame(None), table.get()
    accepted(client.get("/app/tables", HOST_KEY))
    assert "private" not in "".join(client.received[None] + client.received[HOST_KEY])


def test_a_mute_hides_one_seat_from_another_until_it_is_lifted(table):
    for seat in (1, 2):
        accepted(table.post(seat, "messages", text="hi"))
    accepted(table.post(0, "mutes", seat=1, muted=True))
    assert [len(heard(table, table.tokens[seat])) for seat in range(3)] == [1, 2, 2]
    accepted(table.post(0, "mutes", seat=1, muted=False))
    assert len(heard(table, table.tokens[0])) == 2


def test_size_and_rate_are_limited(world, table):
    assert error_of(table.post(0, "messages", text="x" * 281)) == (400, "malformed")
    assert error_of(table.post(0, "messages", text=" \u200b")) == (400, "empty_message")
    for _ in range(5):
        accepted(table.post(0, "messages", text="x" * 280))
    refused = table.post(0, "messages", text="x")
    assert error_of(refused) == (429, "chat_too_fast")
    accepted(table.post(1, "messages", text="x"))
    world.now += int(refused.headers["Retry-After"])
    for _ in range(100):
        accepted(table.post(0, "messages", text="y"))
        world.now += 5
    assert heard(table, table.tokens[1]) == [(0, "y")] * 100
