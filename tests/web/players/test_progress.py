"""Ratings as games bring them, profiles and the ladder."""

import pytest
from sqlalchemy import select

from tests.web.client import Table, accepted, error_of, eventually
from tests.web.handed_time import World
from tests.web.seated import DAYS, begun, progress, resign, table_of
from tinkertable.web.model.clock import DAY
from tinkertable.web.settings import Limits
from tinkertable.web.storage import counting, schema

RATED = {"clock": DAYS, "rated": True}
OWN_CARDS = [{"id": "a", "level": "1", "colour": "red"}]
OWN_CARDS += [{"id": name, "level": "inventor"} for name in "bc"]


def win(winner, loser, **terms):
    table = begun(table_of(winner, loser, **terms)[0])
    accepted(resign(table, 1))
    return table


def test_a_rated_game_moves_both_ratings_once_and_in_its_own_game(any_world):
    ada, bo = any_world.player("Ada"), any_world.player("Bo")
    table = win(ada, bo, **RATED)
    ((number,),) = any_world.sql(select(schema.finished_games.c.id))
    for _ in range(2):
        any_world.portal.call(any_world.registry.store.write, counting.count_game, number)
    up, down = (
        accepted(each.get(f"/app/player/results/{table.id}"))["result"] for each in (ada, bo)
    )
    assert up["change"] == pytest.approx(-down["change"])
    assert up["change"] > 100
    found = progress(ada)
    assert (found["standing"]["games"], found["rated"]) == (1, [up])
    assert [(each["name"], each["wins"]) for each in found["opponents"]] == [("Bo", 1)]
    assert progress(ada, "gizmos")["standing"] is None


def test_an_unrated_game_is_only_tallied_and_one_not_played_whole_is_not_even_that(world):
    ada, bo = world.player(), world.player()
    record = accepted(ada.get(f"{win(ada, bo, clock=DAYS).api}/record"))
    played_on = {"record": record, "moves": 2, "seats": ["person", "master"]}
    table = Table(ada, **accepted(ada.post("/app/reviews/tables", played_on)))
    accepted(resign(table, table.claim()))
    accepted(resign(table_of(ada, bo, **RATED)[0], 1))
    found = progress(ada)
    assert (found["standing"], [each["wins"] for each in found["opponents"]]) == (None, [1])


def test_someone_who_plays_only_bots_is_rated_against_anchors_that_stay(world):
    ada = world.player()
    before = progress(ada)
    for _ in range(3):
        begun(table_of(ada, "casual", **RATED)[0])
        world.pass_time(3 * DAY), world.run_jobs()
    after = progress(ada)
    assert after["standing"]["rating"] < after["levels"]["casual"] == before["levels"]["casual"]
    assert (after["suggested"], after["opponents"][0]["losses"]) == ("beginner", 3)
    world.now += 365 * DAY
    assert progress(ada)["standing"]["deviation"] > after["standing"]["deviation"]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"clock": None}, "rated_needs_clock"),
        ({"seats": ["person", "random"]}, "rated_needs_rivals"),
        ({"game": "ingenious", "seats": ["person"]}, "rated_needs_rivals"),
        ({"options": {"cards": OWN_CARDS}}, "rated_needs_built_in"),
    ],
)
def test_a_game_that_could_be_rigged_cannot_be_rated(api, changes, code):
    body = {"game": "gizmos", "seats": ["person", "club"], **RATED} | changes
    assert error_of(api.post("/api/tables", body)) == (400, code)


def test_the_ladder_has_only_those_who_choose_to_be_on_it(world):
    ada, bo, cy = (world.player(name) for name in ("Ada", "Bo", "Cy"))
    win(bo, ada, **RATED), win(bo, cy, **RATED), world.run_jobs()
    for player in (ada, bo):
        accepted(player.post("/app/player/changes", {"on_ladder": True}))
    ladders = {each["game"]: each["players"] for each in accepted(ada.get("/app/ladders"))}
    assert [(each["name"], each["own"]) for each in ladders["ingenious"]] == [
        ("Bo", False),
        ("Ada", True),
    ]
    assert ladders["gizmos"] == []


def test_a_review_of_the_game_itself_notes_what_each_players_turns_cost():
    with World(limits=Limits(bot_seconds=0.002)) as world:
        ada, bo = world.player(), world.player()
        table, other = win(ada, bo), win(ada, bo)
        record = accepted(ada.get(f"{table.api}/record"))
        for named in (other, table):
            assert progress(bo)["reviewed"] == []
            body = {"record": record, "table": named.id}
            review = eventually(
                lambda body=body: accepted(ada.post("/app/reviews", body))["review"]
            )
        for seat, player in enumerate((ada, bo)):
            (noted,) = progress(player)["reviewed"]
            assert noted["cost"] == pytest.approx(-review["accounts"][seat]["own_moves"])
