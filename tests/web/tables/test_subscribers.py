"""Following a table live."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.client import Socket, Table, accepted


def close_codes(socket):
    """Give the error's code and the close code of a socket that is being closed."""
    code = socket.until(lambda message: message["type"] == "refused")["code"]
    with pytest.raises(ConnectionClosed) as closed:
        socket.next()
    return code, closed.value.rcvd.code


def test_a_program_is_sent_what_get_would_give(api):
    table = api.table()
    with table.socket(1, frames=False) as socket:
        assert socket.next() == {"type": "table"} | table.get(1)
        table.step()
        assert socket.drain() == [{"type": "table"} | table.get(1)]


def test_a_move_is_shown_and_then_acknowledged(api):
    table = api.table()
    move = {"type": "move", "id": 7, "number": 0, "move": table.legal(0)[0]}
    with table.socket(0) as socket:
        socket.next()
        socket.send(**move)
        assert [entry["move"] for entry in socket.next()["frames"][0]["log"]] == [move["move"]]
        assert socket.next() == {"type": "done", "id": 7, "number": 1}
        socket.send(**move)
        assert socket.drain() == [{"type": "done", "id": 7, "number": 1}]


def test_one_screen_holds_several_seats(api):
    table = api.table("person", "person", "person")
    with table.socket(2, 0) as socket:
        state = socket.next()
        assert state["held"] == [2, 0]
        shown = [(frame["seat"], frame["choices"] is not None) for frame in state["frames"]]
        assert shown == [(0, True), (2, False)]
        socket.send(type="move", number=0, move=table.legal(0)[0])
        assert socket.drain()[-1]["type"] == "done"


def test_a_client_that_reconnects_gets_what_it_missed(api):
    table = api.table()
    moves = [table.step() for _ in range(5)]
    for number, start in ((2, 2), (5, 5), (None, 0), (99, 0), (-3, 0)):
        with table.socket(number=number) as socket:
            frame = socket.next()["frames"][0]
        assert frame["log_from"] == start
        assert [entry["move"] for entry in frame["log"]] == moves[start:]
        assert {"components", "options"} <= frame.keys()


def test_a_log_joined_from_pieces_is_whole_after_take_backs(api):
    table, log, number = api.table("person", "greedy", game="gizmos"), [], None
    for _ in range(4):
        with table.socket(0, number=number) as socket:
            for _ in range(3):
                table.turn()  # not one move, since each take-back needs a whole turn
            table.agree_on("undo", 0)
            for state in socket.drain():
                frame, number = state["frames"][0], state["table"]["number"]
                assert frame["log_from"] <= len(log)
                log[frame["log_from"] :] = [entry["move"] for entry in frame["log"]]
        assert log == table.log()
        table.agree_on("undo", 0)  # unseen, as are the moves that replace it
        table.turn()


def test_others_see_who_is_connected(api):
    table = api.table()

    def present(state):
        return [seat["present"] for seat in state["table"]["seats"]]

    with table.socket(0) as socket:
        assert present(socket.next()) == [True, False]
        with table.socket(1):
            assert present(socket.next()) == [True, True]
        assert present(socket.next()) == [True, False]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("{", "malformed"),
        (b"\xff", "malformed"),
        ("[]", "malformed"),
        ('{"type": "dance"}', "malformed"),
        ('{"type": "hello"}', "malformed"),
        ('{"type": "move", "number": 0}', "malformed"),
        ('{"type": "move", "number": 0, "move": "pass"}', "token_needed"),
        pytest.param(" " * 300_000, "too_large", id="large"),
    ],
)
def test_a_bad_message_gets_a_reason_and_the_socket_goes_on(api, message, code):
    with api.table().socket() as socket:
        socket.next()
        socket.connection.send(message)
        assert [each["code"] for each in socket.drain()] == [code]


def test_a_huge_message_closes_the_socket(api):
    with api.table().socket() as socket:
        socket.next()
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012 (either call may notice)
            socket.connection.send(" " * 1_100_000)
            socket.next()
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009


def test_sockets_that_cannot_go_on_are_closed_with_a_code(api):
    table = api.table()
    with table.connect() as connection:
        connection.send('{"type": "ping"}')
        assert close_codes(Socket(connection, [])) == ("malformed", 4400)
    with table.socket(frames=False, tokens=["guess"]) as socket:
        assert close_codes(socket) == ("bad_token", 4401)
    with Table(api, "0" * 24).socket() as socket:
        assert close_codes(socket) == ("no_table", 4404)
    with table.socket(0) as socket:
        socket.next()
        accepted(api.send("DELETE", table.api, table.owner))
        assert close_codes(socket) == ("no_table", 4404)
