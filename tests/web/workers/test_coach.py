"""Levels, hints and reviews, over HTTP."""

import asyncio

import pytest

import tinkertable as tt
from tests.coach.test_coach import played
from tests.web.client import Table, accepted, error_of, eventually
from tinkertable.bots.builtin import LEVELS
from tinkertable.coach.review import REVIEW_NODES
from tinkertable.core.replay import game_after
from tinkertable.web.settings import Limits
from tinkertable.web.workers import coach
from tinkertable.web.workers.queue import FairQueue

NODES = REVIEW_NODES // 100  # at this server's `bot_seconds`


def test_every_level_is_on_offer_and_plays(api):
    offered = accepted(api.get("/app/catalogue"))
    assert [bot["name"] for bot in offered["bots"] if bot["level"]] == list(LEVELS)
    assert offered["default_bot"] == LEVELS[0]
    for level in LEVELS:
        table = api.table(level, "person")
        assert table.wait_for_bots()["moves"] > 0


def test_hints_come_with_chances_and_reasons(api):
    table = api.table("person", "greedy", game="gizmos")
    sent = accepted(table.post(0, "hint"))
    assert sent["move"] == sent["hints"][0]["move"]
    assert len(sent["hints"]) == 3
    for hint in sent["hints"]:
        assert hint["move"] in table.legal(0)
        assert 0 <= hint["chance"] <= 1
        assert set(hint["reasons"][0]) == {"code", "params", "text"}


def test_a_review_is_the_librarys_even_if_its_record_stops_before_a_draw(api):
    record = played("ingenious", ["greedy"] * 2, 6).record()
    while record["events"][-1].startswith("draw"):
        record["events"].pop()
    review = eventually(lambda: accepted(api.post("/app/reviews", {"record": record}))["review"])
    assert review == tt.review(record, nodes=NODES).to_json()


def test_a_tried_move_is_weighed_as_a_played_one(api):
    game = played("gizmos", ["random"] * 2, 4)
    verdict = tt.review(game, nodes=NODES).moves[2]
    point = {"record": game.record(), "moves": 2}
    tried = api.post("/app/reviews/tries", point | {"move": str(verdict.played.move)})
    assert accepted(tried) == verdict.played.to_json()
    assert error_of(api.post("/app/reviews/tries", point | {"move": "x"})) == (400, "not_a_move")


def test_a_table_goes_on_from_a_point_of_a_record(api):
    game = played("ingenious", ["greedy"] * 2)
    point, before = {"record": game.record(), "moves": 7}, game_after(game, 7)
    made = api.post("/app/reviews/tables", point | {"seats": ["person", "person"]})
    table = Table(api, **accepted(made))
    assert table.get(table.claim())["view"] == before.view(0).to_json()
    table.claim()
    table.step()
    assert len(table.log()) == 8
    for more, code in [
        ({"seats": ["person"]}, "wrong_seats"),
        ({"seats": ["person", "boss"]}, "unknown_bot"),
        ({"seats": ["person", "club"], "moves": 999}, "game_over"),
    ]:
        assert error_of(api.post("/app/reviews/tables", point | more))[1] == code


@pytest.mark.parametrize(("kept", "resumed"), [(100, True), (8, False)])
def test_a_review_goes_on_in_slices_while_there_is_room_to_remember_it(monkeypatch, kept, resumed):
    ticks = iter(range(1000))
    monkeypatch.setattr(coach, "monotonic", lambda: next(ticks))
    monkeypatch.setattr(coach, "_SLICE_SECONDS", 1.5)
    monkeypatch.setattr(coach, "_MAX_POSITIONS", kept)
    game, limits = played("gizmos", ["random"] * 2, 5), Limits(bot_seconds=0.001)

    async def ask(*keys):
        reviewer = coach.Coach(FairQueue(1), limits)
        return [len((await reviewer.review(game, key))["curve"]) for key in keys]

    assert asyncio.run(ask(b"a", b"a", b"b", b"a")) == [1, 2, 1, 3 if resumed else 1]
