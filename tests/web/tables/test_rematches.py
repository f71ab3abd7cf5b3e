"""A rematch starts afresh, is announced, and follows the seats of the table before it."""

from tests.web.client import Table, accepted, error_of


def finished(api):
    """Two people agree on hints, and leave a short game to bots."""
    table = api.table(game="gizmos", options={"target": 1})
    table.agree_on("hints", 0)
    for seat in (1, 0):
        accepted(table.post(seat, "leave", bot="greedy"))
    table.wait_for_bots()
    return table


def rematch_of(table, seat):
    return Table(table.client, accepted(table.post(seat, "rematch"))["id"], tokens=table.tokens)


def test_a_rematch_has_no_stand_in_for_whoever_is_there_and_no_consent(api):
    table = finished(api)
    again = rematch_of(table, 0)
    now = again.summary()
    assert ([seat["bot"] for seat in now["seats"]], now["hints"]) == (["greedy", None], False)
    assert rematch_of(table, 1).id == again.id
    assert [seat["bot"] for seat in again.summary()["seats"]] == [None, None]

    other = finished(api)
    with other.socket(1) as socket:
        socket.next()
        assert [seat["bot"] for seat in rematch_of(other, 0).summary()["seats"]] == [None, None]


def test_a_rematch_is_announced_and_so_is_its_deletion(api):
    table = finished(api)
    again = rematch_of(table, 1)
    accepted(api.send("DELETE", again.api, table.owner))
    now = table.summary()
    told = [(notice["kind"], notice["by"]) for notice in now["notices"][-2:]]
    assert (now["rematch"], told) == (None, [("rematch", 1), ("rematch_deleted", None)])


def test_a_seat_that_moves_after_a_rematch_has_begun_moves_there_too(api):
    table = finished(api)
    again = rematch_of(table, 0)
    table.claim(**accepted(table.post(0, "links", seat=0)))
    assert error_of(api.get(again.api, again.tokens[0])) == (401, "bad_token")
    assert accepted(api.get(again.api, table.tokens[0]))["view"]["seat"] == 1


def test_a_seat_that_has_moved_at_the_rematch_cannot_be_fetched_back_from_the_earlier_table(api):
    table = finished(api)
    again = rematch_of(table, 0)
    again.claim(**accepted(again.post(0, "links", seat=1)))
    table.claim(**accepted(table.post(0, "links", seat=0)))
    assert again.get(1)["view"]["seat"] == 1
