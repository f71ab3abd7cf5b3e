"""The puzzles that are shipped, how they are chosen, and how answers are judged."""

from bisect import bisect
from collections import Counter
from datetime import date, timedelta

import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import card
from tests.games.gizmos.scenes import scene as gizmos_scene
from tests.games.parts import WITH_PUZZLES
from tinkertable.coach import puzzles
from tinkertable.coach.puzzles import Puzzle, judge, puzzles_of
from tinkertable.core.replay import moves_of


def ending():
    """Either rich card wins, and the poor one leaves one to the rival."""
    offered = [
        card("rich", 3, "R", bonus="3"),
        card("twin", 3, "R", bonus="2"),
        card("poor", 1, "R"),
    ]
    return gizmos_scene(offered=offered, parts="RR", target=1).view(0).to_text()


@pytest.mark.parametrize("name", WITH_PUZZLES)
def test_there_are_many_of_every_theme_and_difficulty(name):
    every = puzzles_of(name).values()
    themes = Counter(theme for each in every for theme in each.themes)
    ratings = Counter(bisect((1100, 1400, 1700), each.rating) for each in every)
    assert len(every) >= 500
    assert set(themes) == {*puzzles.puzzle_spec(name).themes.values(), puzzles.ENDGAME}
    assert min(themes.values()) >= 5
    assert len(ratings) == 4
    assert min(ratings.values()) >= 25


@pytest.mark.full
@pytest.mark.parametrize("name", WITH_PUZZLES)
def test_every_answer_is_a_legal_move(name):
    for puzzle in puzzles_of(name).values():
        moves = puzzle.view.legal_moves()
        assert all(answer in moves for answer in puzzle.answers)


@pytest.mark.parametrize("name", WITH_PUZZLES)
def test_the_coach_of_today_finds_the_answers(name):
    sample = list(puzzles_of(name).values())[::60]
    found = [judge(each, tt.hints(each.view, 1, nodes=6000)[0].move, 6000) for each in sample]
    assert [each.outcome for each in found].count("right") >= len(sample) - 1


def test_a_wrong_answer_is_met_by_the_reply_that_shows_why():
    judged = judge(Puzzle(ending(), ("build rich",)), "build poor", 3000)
    assert judged.outcome == "wrong"
    assert (judged.tried.chance, judged.answer.chance) == pytest.approx((0, 1), abs=0.001)
    assert list(map(str, moves_of(judged.after))) == ["build poor", "build rich"]


def test_a_move_that_is_as_good_is_right_though_it_is_not_listed():
    assert judge(Puzzle(ending(), ("build poor",)), "build rich", 3000).outcome == "right"


def test_a_mistake_becomes_a_puzzle_unless_a_longer_search_excuses_it():
    assert puzzles.from_mistake(ending(), "build poor", 3000).answers == ("build rich",)
    assert puzzles.from_mistake(ending(), "build rich", 3000) is None


@pytest.mark.parametrize("name", WITH_PUZZLES)
def test_no_daily_puzzle_comes_twice_in_half_a_year(name):
    days = (date(2027, 1, 1) + timedelta(day) for day in range(183))
    assert len({puzzles.daily_puzzle(name, day).id for day in days}) == 183


def test_the_stream_keeps_near_a_rating_and_repeats_only_when_it_must():
    tried, themed = (
        set(),
        [each for each in puzzles_of("gizmos").values() if "endgame" in each.themes],
    )
    assert puzzles.next_puzzle("gizmos", 1500, tried, None, "a").rating == pytest.approx(
        1500, abs=99
    )
    for _ in themed:
        tried.add(puzzles.next_puzzle("gizmos", 1500, tried, "endgame", "a").id)
    assert tried == {each.id for each in themed}
    assert puzzles.next_puzzle("gizmos", 1500, tried, "endgame", "a") in themed


def test_a_theme_that_no_puzzle_has_is_not_offered(monkeypatch):
    monkeypatch.setattr(puzzles, "puzzles_of", lambda game: {"a": Puzzle("", (), ("endgame",))})
    assert puzzles.themes_in("gizmos") == ["endgame"]
    with pytest.raises(tt.OptionError, match="endgame"):
        puzzles.next_puzzle("gizmos", 1500, (), "bonus", "a")
