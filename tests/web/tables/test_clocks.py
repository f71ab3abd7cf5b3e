"""Clocks, on a time that the tests hand in."""

import asyncio
import threading

import pytest
from sqlalchemy import select

import tinkertable as tt
from tests.web.client import accepted, error_of, eventually
from tests.web.handed_time import World, socket_of
from tests.web.seated import DAYS, MINUTES, begun, resign
from tests.web.stored_tables import stored_table
from tinkertable.web.model import endings
from tinkertable.web.model.clock import DAY, LAG_SECONDS, Moment, Pace
from tinkertable.web.settings import Limits
from tinkertable.web.storage import schema
from tinkertable.web.workers.bots import BotPool
from tinkertable.web.workers.queue import Priority

TIMEOUT = {"ranks": [2, 1], "reason": "timeout"}


def left(table):
    return table.get()["clock"]["left"]


@pytest.fixture
def table(world):
    """Seat 0 is to move, with all of its five minutes."""
    return begun(world.client().table(clock=MINUTES))


def test_a_table_without_a_clock_never_runs_out(world):
    table = begun(world.client().table())
    world.pass_time(1000 * DAY), world.run_jobs()
    assert (table.get()["clock"], table.get()["result"]) == (None, None)


@pytest.mark.parametrize(
    "clock",
    [
        *({}, {"seconds": 9}, {"seconds": "300"}, {"increment": 5}, {"days": 0}, {"minutes": 5}),
        *(
            {"seconds": 60, "days": 1},
            {"days": 1, "increment": 5},
            {"seconds": 60, "increment": -1},
        ),
    ],
)
def test_a_clock_that_makes_no_sense_is_refused(api, clock):
    answer = api.post("/api/tables", {"game": "gizmos", "seats": ["person"] * 2, "clock": clock})
    assert error_of(answer) == (400, "malformed")
    assert "clock" in answer.json()["message"]


def test_clocks_start_only_once_everyone_is_seated_and_has_moved(world):
    table = world.client().table(clock=MINUTES, claim=False)
    for _ in range(2):
        world.pass_time(DAY), world.run_jobs()
        assert table.get()["clock"]["running"] is None
        table.claim(), table.turn()
    world.pass_time(10 + LAG_SECONDS)
    assert (table.get()["clock"]["running"], left(table)) == (0, [290, 300])


def test_a_move_is_charged_less_its_lag_and_earns_the_increment(world, table):
    world.pass_time(20), table.turn()
    world.pass_time(LAG_SECONDS / 2), table.turn()
    assert left(table) == [300 - 20 + LAG_SECONDS + 5, 305]


def test_a_turn_of_several_moves_earns_one_increment():
    game, bot = tt.new_game("gizmos", seed=1), tt.new_bot("greedy", seed=1)
    table, turns = stored_table(game, {0: "a", 1: "b"}, pace=Pace(60, 7)), [0, 0]
    while not table.summary.over:
        seat, running = table.summary.to_move, table.everyone_has_moved
        table = table.with_move(bot.choose(table.logged.game.view(seat)))
        turns[seat] += running and table.summary.to_move != seat
    assert table.summary.moves > sum(turns) + 2
    assert table.summary.clock.left == tuple(60 + 7 * count for count in turns)


def test_a_deadline_passes_with_nobody_connected_and_only_once(world, table):
    world.pass_time(300 + LAG_SECONDS - 0.01), world.run_jobs()
    assert not table.get()["over"]
    world.registry.live.clear()
    for _ in range(2):
        world.pass_time(0.02), world.run_jobs()
    assert (table.get()["result"], left(table)) == (TIMEOUT, [0, 300])
    assert len(world.sql(select(schema.events).filter_by(kind="end"))) == 1


def test_a_move_after_the_deadline_loses_even_if_no_job_has_looked(world, table):
    number, move = table.get()["number"], table.legal(0)[0]
    world.pass_time(301)
    assert error_of(table.move(0, number, move)) == (409, "stale_number")
    assert table.get()["result"] == TIMEOUT


def test_days_are_for_each_move_and_nobody_is_absent_before_they_are_up(world):
    table = begun(world.client().table(clock=DAYS))
    world.pass_time(1.9 * DAY), world.run_jobs()
    assert error_of(table.post(1, "proposals", kind="bot", seat=0)) == (409, "not_absent")
    table.turn()
    assert left(table) == [2 * DAY] * 2
    world.pass_time(2 * DAY + 1), world.run_jobs()
    assert table.get()["result"] == {"ranks": [1, 2], "reason": "timeout"}


@pytest.mark.parametrize("seconds", [1, DAY])
def test_time_while_the_server_was_down_is_charged_to_nobody(world, table, seconds):
    world.pass_time(100)
    before = left(table)
    world.restart(down_for=seconds)
    assert left(table) == before
    world.run_jobs(), world.pass_time(10)
    assert left(table) == [before[0] - 10, 300]


@pytest.mark.parametrize("first", ["move", "job"])
@pytest.mark.parametrize("step", [DAY, -3600])
def test_nor_is_sleep_or_a_step_of_the_machines_clock(world, table, first, step):
    world.pass_time(100)
    world.now += step
    if first == "job":
        world.run_jobs()
    table.turn(), world.pass_time(10 + LAG_SECONDS)
    assert left(table) == [200 + LAG_SECONDS + 5, 290]


def test_browsers_are_told_the_time_again_after_a_sleep(world, table):
    world.run_jobs()
    with socket_of(table) as socket:
        socket.drain()
        world.now += 100
        world.run_jobs()
        assert [each["table"]["clock"]["left"] for each in socket.drain()] == [[300, 300]]


def test_nor_is_the_time_for_which_a_restarted_server_compiles(world, table):
    world.restart()
    wait_for = world.registry.warmup.wait_for

    async def slowly(game):
        world.now += 2  # too short to be taken for a sleep
        await wait_for(game)

    world.registry.warmup.wait_for = slowly
    world.run_jobs()
    world.registry.warmup.wait_for = wait_for
    assert left(table) == [300, 300]


def test_a_process_that_slept_does_not_stop_a_clock_that_another_has_kept(cluster):
    database = cluster.new_database()
    with World(database) as one, World(database) as other:
        other.now = one.now
        table = begun(one.client().table(clock=MINUTES))
        other.pass_time(50)
        one.now = other.now
        table.turn()
        assert left(table.via(other.client())) == [250 + LAG_SECONDS + 5, 300]


def test_a_take_back_gives_no_time_back(world, table):
    world.pass_time(30), table.turn(), world.pass_time(20)
    table.agree_on("undo", 0)
    world.pass_time(10 + LAG_SECONDS)
    assert left(table) == [300 - 30 + LAG_SECONDS + 5 - 10, 280]


def test_agreeing_to_a_take_back_at_a_slow_table_costs_no_days(world):
    table = begun(world.client().table(clock=DAYS))
    table.turn(), world.pass_time(1.9 * DAY)
    table.agree_on("undo", 0), table.turn()
    assert left(table) == [2 * DAY] * 2


def test_at_a_slow_table_a_first_move_may_take_as_long_as_any_other(world):
    table = world.client().table(clock=DAYS)
    world.now += 2 * DAY - 1
    assert error_of(table.post(1, "proposals", kind="bot", seat=0)) == (409, "not_absent")
    world.now += 1
    assert table.agree_on("bot", 1, seat=0)["seats"][0]["bot"] == "club"


def test_anothers_resignation_leaves_the_movers_time_alone(world):
    table = begun(world.client().table(*["person"] * 3, clock=MINUTES))
    world.pass_time(100), resign(table, 2), world.pass_time(5), table.step()
    assert accepted(table.frame(None))["seconds"] == 105
    assert [each["seat"] for each in table.get()["dropouts"]] == [2]


def test_with_three_whoever_runs_out_is_played_for_and_the_others_clocks_go_on(world):
    table = begun(world.client().table(*["person"] * 3, clock=MINUTES))
    world.pass_time(301), world.run_jobs()
    now = table.wait_for_bots()
    assert (now["over"], now["to_move"], now["clock"]["left"]) == (False, 1, [0, 300, 300])
    world.pass_time(301), world.run_jobs()
    assert table.get()["result"] == {"ranks": [3, 2, 1], "reason": "timeout"}


def test_a_bot_is_not_charged_for_its_wait_in_the_queue(world):
    table, release = (
        begun(world.client().table("person", "greedy", clock=MINUTES)),
        threading.Event(),
    )
    world.registry.warmup.bots_ready, choose = True, world.registry.bots.choose

    async def queued(*arguments):
        await asyncio.to_thread(release.wait)
        return await choose(*arguments)

    world.registry.bots.choose = queued
    table.turn(), world.pass_time(1000), world.run_jobs()
    release.set()
    eventually(lambda: table.get()["to_move"] == 0)
    assert 300 < left(table)[1] <= 305


@pytest.mark.parametrize("name", ["master", "search", "expert"])
def test_a_built_in_bot_never_takes_more_than_its_clock_allows(name, monkeypatch):
    budgets, new_bot = [], tt.new_bot
    monkeypatch.setattr(
        "tinkertable.bots.builtin.new_bot",
        lambda name, seed, **budget: budgets.append(budget) or new_bot("random"),
    )
    view, limit = tt.new_game("gizmos").view(0), Pace(10).bot_seconds(0.6)
    chosen = asyncio.run(BotPool(Limits()).choose(name, view, lambda: Priority.PLAYER, limit))
    assert chosen.seconds <= limit == 0.02
    assert budgets == [{} if name == "expert" else {"seconds": limit}]


def test_a_bot_that_thinks_for_longer_than_it_has_loses_on_time():
    table = stored_table(tt.new_game("gizmos", seed=1), {0: "a", 1: "b"}, pace=Pace(10))
    while not table.everyone_has_moved or table.summary.to_move:
        table = table.with_move(str(table.logged.game.legal_moves()[0]))
    table = table.at(Moment(0, 0)).with_seat(0, bot="mine.py:Bot")
    assert (
        endings.bot_move(table, str(table.logged.game.legal_moves()[0]), 11).summary.reason
        == "timeout"
    )


def test_the_record_and_the_replay_have_each_moves_time(world, table):
    world.pass_time(12.3), table.step(), world.pass_time(400), world.run_jobs()
    record = accepted(table.client.get(f"{table.api}/record"))
    assert (record["clock"], record["times"][-1]) == (MINUTES, 12.3)
    assert len(record["times"]) == len(table.log())
    of_record = accepted(table.client.post("/app/frames", {"record": record}))["frame"]
    for frame in (accepted(table.frame(None)), of_record):
        assert (frame["seconds"], frame["over"], frame["result"]) == (12.3, True, record["result"])
