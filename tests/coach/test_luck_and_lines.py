"""Luck at the draws, and the line that the coach expects."""

import itertools
import random
import re
from collections import Counter

import numpy as np
import pytest

import tinkertable as tt
from tests.coach.test_coach import NODES, played
from tests.games.gizmos.scenes import card
from tests.games.gizmos.scenes import scene as gizmos_scene
from tinkertable.coach.lines import expected_line
from tinkertable.coach.luck import luck_after
from tinkertable.coach.puzzles import puzzles_of
from tinkertable.core.partial import whole_game
from tinkertable.core.registry import GAMES
from tinkertable.core.replay import game_after, moves_of


def draws_after(game, made):
    before, after = (len(game_after(game, at).record()["events"]) for at in (made, made + 1))
    return after - before - 1


@pytest.mark.parametrize("name", GAMES)
def test_the_luck_of_a_moves_possible_draws_comes_to_nothing(name):
    game = played(name, ["club"] * 2, 30)
    made = next(at for at in range(22, 30) if draws_after(game, at))
    lucks = []
    for seed in range(60):
        other = whole_game(game_after(game, made), seed)
        other.play(moves_of(game)[made])
        lucks.append(luck_after(other, made, 48_000))
    mean, spread = np.mean(lucks, axis=0), np.std(lucks, axis=0)
    assert np.sum(lucks, axis=1) == pytest.approx(0, abs=1e-6)
    assert spread[0] > 0.002
    assert abs(mean[0]) < 0.7 * spread[0]  # These share their 24 other draws.


@pytest.mark.parametrize("name", GAMES)
def test_there_is_luck_only_where_something_is_drawn(name):
    game = played(name, ["greedy", "beginner"])
    review = tt.review(game, nodes=200)
    undrawn = [each for each in review.moves if not draws_after(game, each.number - 1)]
    assert {each.luck for each in undrawn} == {(0, 0)}
    first, second = review.accounts
    assert first.luck == pytest.approx(sum(each.luck[0] for each in review.moves)) != 0
    assert first.other_moves - first.revisions == pytest.approx(-second.own_moves)


@pytest.mark.parametrize(("name", "players"), [("ingenious", 2), ("ingenious", 1), ("gizmos", 3)])
def test_a_line_can_be_played_and_often_comes_round_to_its_player(name, players):
    """The others are cut short by a piece that has yet to come."""
    whole = 0
    for made in range(4, 16):
        game = played(name, ["greedy"] * players, made)
        view = game.view(game.to_move)
        (hint,) = tt.hints(view, 1, nodes=NODES)
        steps, guess = expected_line(view, hint.moves, NODES)
        assert steps == hint.line
        assert moves_of(guess)[made:] == [*hint.moves, *(at for each in steps for at in each.moves)]
        whole += {step.seat for step in steps} == set(range(players))
    assert whole >= 4


def test_a_line_gives_no_secret_away():
    game = played("ingenious", ["greedy"] * 2, 12)
    twins = [game, game.view(game.to_move).sample(7)]
    first, second = (tt.hints(each.view(game.to_move), nodes=NODES) for each in twins)
    assert first == second


def test_a_line_shows_the_reply_that_wins():
    offered = [card("rich", 3, "R"), card("poor", 1, "R")]
    view = gizmos_scene(offered=offered, parts="RR", target=1).view(0)
    (reply,), after = expected_line(view, (view.legal_moves()[0],), 50_000)
    assert (reply.seat, str(reply), after.ranks) == (1, "build rich", (2, 1))


def test_a_line_names_no_card_that_has_yet_to_be_dealt():
    game = played("gizmos", ["club"] * 2, 30)
    for made in range(0, 30, 3):
        view = (before := game_after(game, made)).view(before.to_move)
        seen = {word for event in before.record()["events"] for word in event.split()}
        moves = [
            str(move).split()
            for step in tt.hints(view, 1, nodes=200)[0].line
            for move in step.moves
        ]
        assert {words[1] for words in moves if words[0] in ("build", "reserve")} <= seen


def test_a_line_names_no_tile_that_its_player_has_yet_to_draw():
    for puzzle in list(puzzles_of("ingenious").values())[:40]:
        view = puzzle.view
        first = next(move for move in view.legal_moves() if str(move) == puzzle.answers[0])
        steps, _ = expected_line(view, (first,), 1200)
        own = [first, *(step.moves[0] for step in steps if step.seat == view.seat)]
        racks = re.search("racks=([^;]*)", puzzle.position)[1].split("/")
        rack = Counter("".join(sorted(tile)) for tile in racks[view.seat].split(","))
        laid = Counter("".join(sorted(re.findall("([A-Z]):", str(move)))) for move in own)
        assert set(laid - rack) <= {""}


def test_a_pass_from_an_unknown_rack_is_reviewed():
    """Few of the racks that it may be would allow it."""
    for seed in itertools.count():
        game, chooser = tt.new_game("ingenious", 2, seed, must_score=True), random.Random(seed)
        while not game.is_over and "pass" not in game.legal_moves():
            game.play(chooser.choice(game.legal_moves()))
        if not game.is_over:
            break
    game.play("pass")
    assert str(tt.review(game.view(None).record(), nodes=5).moves[-1].played.move) == "pass"
