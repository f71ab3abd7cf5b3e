"""Puzzles on the server: the day's, the rated stream, and a player's own mistakes."""

import pytest
from sqlalchemy import select

import tinkertable as tt
from tests.web.client import accepted, error_of, eventually
from tests.web.handed_time import World
from tests.web.seated import table_of
from tinkertable.coach.puzzles import judge, puzzles_of
from tinkertable.web.model.clock import DAY
from tinkertable.web.settings import Limits
from tinkertable.web.storage import puzzles as stored
from tinkertable.web.storage import schema

PATH = "/app/puzzles/gizmos"


def pose(client, kind="rated", **more):
    return accepted(client.post(PATH, {"kind": kind, **more}))


def answer(client, posed, move, kind="rated"):
    known = {key: posed["puzzle"].get(key) for key in ("id", "queued")}
    return client.post(f"{PATH}/answers", {"kind": kind, "move": move, **known})


def right_move(posed):
    return puzzles_of("gizmos")[posed["puzzle"]["id"]].answers[0]


def wrong_move(posed):
    puzzle = puzzles_of("gizmos")[posed["puzzle"]["id"]]
    moves = puzzle.view.legal_moves()
    return next(str(move) for move in moves if judge(puzzle, move).outcome == "wrong")


def test_only_the_first_answer_is_rated_however_often_it_is_sent(any_world):
    ada = any_world.player()
    posed = pose(ada)
    assert pose(ada) == posed
    assert set(posed["puzzle"]) == {"id", "position", "frame", "played", "queued", "solved"}
    move = wrong_move(posed)
    wrong = accepted(answer(ada, posed, move))
    assert (wrong["outcome"], wrong["frame"]["log"][0]["move"]) == ("wrong", move)
    assert wrong["change"] < 0 < wrong["answer"]["chance"] - wrong["tried"]["chance"]
    assert accepted(answer(ada, posed, move)) == wrong
    right = accepted(answer(ada, posed, right_move(posed)))
    assert (right["outcome"], right["standing"]) == ("right", wrong["standing"])
    following = pose(ada)
    assert following["puzzle"]["id"] != posed["puzzle"]["id"]
    solved = accepted(answer(ada, following, right_move(following)))
    assert (solved["change"] > 0, solved["standing"]["games"]) == (True, 2)
    exported = accepted(ada.get("/app/player/export"))
    assert len(exported["puzzles"]["gizmos"]["attempts"]) == 2
    assert exported["ratings"]["gizmos"] is None
    accepted(ada.send("DELETE", "/app/player"))


def test_however_a_game_or_a_theme_is_spelt_it_is_the_same(world):
    ada = world.player()
    posed = pose(ada, theme="endgame")
    assert accepted(ada.post("/app/puzzles/GIZMOS", {"kind": "rated", "theme": "Endgame"})) == posed
    first = accepted(answer(ada, posed, None))
    body = {"kind": "rated", "id": posed["puzzle"]["id"], "move": right_move(posed)}
    again = accepted(ada.post("/app/puzzles/Gizmos/answers", body))
    assert again["standing"] == first["standing"]


def test_giving_up_counts_as_wrong_and_shows_the_answer(world):
    ada = world.player()
    posed = pose(ada, theme="endgame")
    judged = accepted(answer(ada, posed, None))
    assert (judged["tried"], judged["answer"]["move"]) == (None, right_move(posed))
    assert (judged["change"] < 0, "endgame" in judged["themes"]) == (True, True)


def test_everyone_has_the_same_daily_puzzle_and_a_guest_is_not_rated(world):
    ada, guest = world.player(), world.client()
    today = pose(ada, "daily")
    assert pose(guest, "daily") == today
    judged = accepted(answer(guest, today, right_move(today), "daily"))
    assert (judged["outcome"], judged["change"], judged["standing"]) == ("right", None, None)
    accepted(answer(ada, today, right_move(today), "daily"))
    assert pose(ada, "daily")["puzzle"]["solved"] is True
    world.now += DAY
    assert pose(ada, "daily")["puzzle"]["id"] != today["puzzle"]["id"]


def test_what_is_no_answer_is_refused_and_not_rated(world):
    ada = world.player()
    posed = pose(ada)
    assert error_of(answer(ada, posed, "fly"))[1] == "not_a_move"
    assert answer(ada, posed, "skip").status_code == 400
    assert error_of(answer(ada, {"puzzle": {"id": "0" * 12}}, None)) == (404, "no_puzzle")
    assert error_of(ada.post(PATH, {"kind": "rated", "theme": "x"}))[1] == "unknown_theme"
    assert error_of(ada.post("/app/puzzles/chess", {"kind": "daily"}))[1] == "unknown_game"
    assert pose(ada) == posed


def careless_record():
    game = tt.new_game("gizmos", seed=2, target=4)
    bots = [tt.new_bot("random", 2), tt.new_bot("random", 3)]
    while not game.is_over:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    return game.record()


@pytest.fixture
def quick_world():
    with World(limits=Limits(bot_seconds=0.004)) as world:
        yield world


def test_mistakes_wait_for_their_own_player_until_they_are_put_right(quick_world):
    ada, bo = quick_world.player(), quick_world.player()
    body = {"record": careless_record(), "seat": 0}
    eventually(lambda: accepted(ada.post("/app/reviews/mistakes", body))["review"])
    first = pose(ada, "mistakes")
    assert (first["due"] > 1, pose(bo, "mistakes")["puzzle"]) == (True, None)
    assert error_of(answer(bo, first, None, "mistakes")) == (404, "no_puzzle")
    again = accepted(answer(ada, first, first["puzzle"]["played"], "mistakes"))
    assert (again["outcome"], again["due"], again["change"]) == ("wrong", first["due"], None)
    copied = accepted(answer(ada, first, again["answer"]["move"], "mistakes"))
    assert (copied["outcome"], copied["due"]) == ("right", first["due"])
    second = pose(ada, "mistakes")
    assert second["puzzle"]["id"] != first["puzzle"]["id"]
    peek = {"puzzle": {"id": second["puzzle"]["id"]}}
    move = accepted(answer(ada, peek, None, "mistakes"))["answer"]["move"]
    assert accepted(answer(ada, second, move, "mistakes"))["due"] == second["due"] - 1
    accepted(ada.post("/app/reviews/mistakes", body))
    assert pose(ada, "mistakes")["due"] < second["due"]
    assert ada.post("/app/reviews/mistakes", body | {"seat": 2}).status_code == 400


def test_mistakes_that_are_put_right_make_way_first(any_world):
    any_world.player()
    ((me,),) = any_world.sql(select(schema.players.c.id))
    with any_world.registry.store.engine.begin() as connection:
        stored.add_mistakes(connection, "gizmos", {me: [("old", "skip")]}, 1.0)
        later = [(str(number), "skip") for number in range(stored.MAX_MISTAKES - 1)]
        stored.add_mistakes(connection, "gizmos", {me: later}, 1.8e9 + 0.123456)
        for each in stored.mistakes_of(connection, me, "gizmos"):
            if each.position != "old":
                stored.change_mistake(connection, me, each, {"due": None})
        stored.add_mistakes(connection, "gizmos", {me: [("new", "skip")]}, 1.9e9)
        kept = stored.mistakes_of(connection, me, "gizmos")
    assert len(kept) == stored.MAX_MISTAKES
    assert {each.position for each in kept if each.due is not None} == {"old", "new"}


def test_a_review_of_a_table_keeps_each_players_mistakes(quick_world):
    ada, bo = quick_world.player(), quick_world.player()
    table = table_of(ada, bo, game="gizmos", options={"target": 3})[0]
    while table.step() is not None:
        pass
    body = {"record": accepted(ada.get(f"{table.api}/record")), "table": table.id}
    review = eventually(lambda: accepted(ada.post("/app/reviews", body))["review"])
    for seat, player in enumerate((ada, bo)):
        kept = accepted(player.get("/app/player/export"))["puzzles"]["gizmos"]["mistakes"]
        own = {each["played"]["move"] for each in review["moves"] if each["seat"] == seat}
        assert {tt.View.from_text(each["position"]).seat for each in kept} <= {seat}
        assert {each["played"] for each in kept} <= own
    assert pose(ada, "daily")["due"] + pose(bo, "daily")["due"] > 0
