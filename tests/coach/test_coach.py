"""Hints and reviews, for every game and for any number of players."""

import json
import pickle

import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import at_every_limit
from tinkertable.coach.review import Verdict
from tinkertable.core.registry import GAMES
from tinkertable.core.replay import game_after
from tinkertable.core.snapshot import count_moves

NODES = 1000
SHORT = {"gizmos": {"target": 3}}
TABLES = [
    ("ingenious", 1, {"rules": "published"}),
    ("ingenious", 2, {}),
    ("ingenious", 4, {"teams": True}),
    ("gizmos", 2, {"target": 4}),
    ("gizmos", 3, {"target": 3, "cards": "cascade", "chain": "once"}),
    ("gizmos", 2, {"target": 3, "cards": at_every_limit()}),
]


def played(name, bots, moves=10_000, seed=1, **options):
    game = tt.new_game(name, len(bots), seed, **options)
    players = [tt.new_bot(bot, seed) for bot in bots]
    while not game.is_over and count_moves(game) < moves:
        game.play(players[game.to_move].choose(game.view(game.to_move)))
    return game


@pytest.mark.parametrize("name", GAMES)
def test_hints_are_legal_explained_and_repeat(name):
    game = played(name, ["greedy"] * 2, 10)
    view = game.view(game.to_move)
    hints = tt.hints(view, nodes=NODES)
    assert len({hint.move for hint in hints}) == 3
    for hint in hints:
        assert hint.move in view.legal_moves()
        assert 0 <= hint.chance <= 1
        assert str(hint).startswith(f"{hint.move} ({hint.chance:.0%}): {hint.reasons[0]}")
    assert hints == tt.hints(view, nodes=NODES)
    assert len(tt.hints(view, 1, nodes=NODES)) == 1


def test_no_two_hints_lay_the_same_tile_for_the_same_gains():
    view = tt.new_game("ingenious", seed=3).view(0)
    previews = [view.preview(hint.move) for hint in tt.hints(view, 5, nodes=NODES)]
    ideas = {(*sorted(half.colour for half in each.halves), str(each)) for each in previews}
    assert len(ideas) == len(previews) > 1


@pytest.mark.parametrize(
    ("ask", "code"),
    [
        (lambda game: tt.hints(game), "not_a_view"),
        (lambda game: tt.hints(game.view(1)), "not_your_turn"),
        (lambda game: tt.hints(game.view(0), 0), "out_of_range"),
        (lambda game: tt.hints(game.view(0), nodes="many"), "out_of_range"),
        (lambda game: tt.review(game.view(0)), "not_a_record"),
        (lambda game: tt.review(game, nodes=0), "out_of_range"),
        (lambda game: tt.review(game, nodes=1).costliest(seat=2), "out_of_range"),
    ],
)
def test_bad_arguments_are_refused(ask, code):
    with pytest.raises(tt.TinkertableError) as error:
        ask(tt.new_game("gizmos"))
    assert error.value.code == code


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_skill_and_luck_add_up_to_the_result(name, players, options):
    game, done = played(name, ["greedy"] * players, **options), []
    review = tt.review(game, nodes=200, progress=done.append)
    assert done == [each.number for each in review.moves] == list(range(1, count_moves(game) + 1))
    winners = game.ranks.count(1) / (2 if options.get("teams") else 1)
    ends = game.scores if players == 1 else tuple((rank == 1) / winners for rank in game.ranks)
    assert review.curve[-1] == ends
    for seat, account in enumerate(review.accounts):
        changes = account.own_moves + account.other_moves + account.luck
        assert account.start + changes == pytest.approx(ends[seat])
        costs = [each.cost for each in review.moves if each.seat == seat]
        assert account.own_moves == pytest.approx(-sum(costs))
    for each in review.moves:
        assert (each.played.chance is None) == (players == 1)
        assert (each.cost > 0) == (each.best.move != each.played.move)
    assert json.loads(json.dumps(review.to_json())) == review.to_json()


def test_partners_share_one_chance():
    review = tt.review(played("ingenious", ["greedy"] * 4, 8, teams=True), nodes=200)
    for first, second, third, fourth in review.curve:
        assert (first, second, first + second) == (third, fourth, pytest.approx(1))


@pytest.mark.parametrize("name", GAMES)
def test_a_careless_player_gives_more_away(name):
    review = tt.review(played(name, ["random", "master:nodes=5000"], 24), nodes=5000)
    careless, careful = (account.own_moves for account in review.accounts)
    assert careless < careful - 0.1
    assert review.accuracy[0] < review.accuracy[1] - 0.1
    costs = [each.cost for each in review.costliest(0)]
    assert costs == sorted(costs, reverse=True)
    assert costs[0] == max(each.cost for each in review.moves if each.seat == 0)


def test_a_move_is_judged_by_what_its_player_could_know():
    game = played("ingenious", ["greedy"] * 2, 9)
    verdict = tt.review(game, nodes=NODES).moves[-1]
    other = game_after(game, 8).view(verdict.seat).sample(seed=5)
    assert other.record() != game_after(game, 8).record()
    other.play(verdict.played.move)
    again = tt.review(other, nodes=NODES).moves[-1]
    assert (again.played, again.best, again.cost) == (verdict.played, verdict.best, verdict.cost)


def test_a_record_with_no_moves_has_a_review():
    record = {"format": 1, "game": "ingenious", "players": 3, "events": []}
    review = tt.review(record, nodes=NODES)
    assert (review.moves, review.costliest(), len(review.curve)) == ((), [], 1)
    assert review == tt.review(record, nodes=NODES)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_every_move_has_a_reason(name, bot):
    game, player = tt.new_game(name, 3, 2, **SHORT.get(name, {})), tt.new_bot(bot, 2)
    while not game.is_over:
        view = game.view(game.to_move)
        move = player.choose(view)
        codes = [reason.code for reason in view._variant.display.reasons(view, move)]
        game.play(move)
        assert codes
        assert (codes[0] in ("wins", "ends")) == game.is_over
    assert (codes[0] == "wins") == (game.ranks.count(1) == 1 == game.ranks[view.seat])


def review_of(*moves):
    """Make up a review for two from each move's seat, best chance, cost and basis."""
    move, verdicts = tt.new_game("gizmos").legal_moves()[0], []
    for number, (seat, chance, cost, basis) in enumerate(moves, 1):
        best = tt.Hint(move, chance, 0, ())
        verdicts.append(Verdict(number, seat, best, best, cost, (0, 0), basis))
    return tt.Review((), tuple(verdicts), (None, None))


@pytest.mark.parametrize(("chance", "unit"), [(0.5, 0.01), (None, 0.1)])
def test_grades_follow_the_cost(chance, unit):
    costs = [0, 0.99, 1.01, 1.99, 2.01, 4.99, 5.01, 9.99, 10.01, 90]
    review = review_of(*((0, chance, cost * unit, "all") for cost in costs))
    grades = ["best", "good", "inaccuracy", "mistake", "blunder"]
    assert [each.grade for each in review.moves] == [each for each in grades for _ in range(2)]
    assert pickle.loads(pickle.dumps(review)) == review


def test_accuracy_owes_little_to_a_decided_game_and_nothing_to_moves_not_judged():
    review = review_of((0, 0.5, 0.05, "all"), (0, 1, 0, "all"), (1, 0.5, 0, "none"))
    assert review.accuracy == (pytest.approx((0.5 + 0.05) / 1.05), None)
    assert review.moves[2].grade is None
