"""What the further abilities show to players, programs and the coach."""

import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import card, inventors, position, scene, store
from tinkertable.games.gizmos import Preview
from tinkertable.games.gizmos.display.choices import Choices
from tinkertable.games.gizmos.display.reasons import decision_reasons


def test_a_preview_names_triggers_and_counts_each_flow_apart():
    bell = card("bell", whenever="build: gain B + lose G + score 2")
    game = scene([bell, card("mill", produces="B>YK")], offered=[card("toy", 1, "R")], parts="RG")
    outcome = Choices.of(game.view(0)).moves["build toy"]
    assert (outcome.paid, outcome.direct, outcome.made, outcome.given_up) == ("R", "B", "YK", "G")
    assert (outcome.triggered, outcome.scored, outcome.points) == (("bell",), 2, 3)
    preview = Preview.of(game.view(0), "build toy")
    assert [(each.gizmo, each.yields) for each in preview.chain] == [("mill", "Y"), ("mill", "K")]
    assert preview.summary.startswith("sets off bell, gives up 1 red and 1 green")
    game.play("build toy")
    assert (store(game), position(game).players[0].scored) == ({"B": 1, "Y": 1, "K": 1}, 2)


def test_prices_and_what_is_lacking_follow_discounts_and_wild_parts():
    helper = card("helper", lasting="discount RR on level-2 + wild Y + store up 4")
    game = scene([helper], offered=[card("a", 2, "RRRBB"), card("b", 1, "RRR")], parts="YY")
    choices = Choices.of(game.view(0))
    assert choices.prices == {"a": "RBB"}
    assert {name: len(parts) for name, parts in choices.lacking.items()} == {"a": 1, "b": 1}
    assert [player.store_limit for player in position(game).players] == [24, 20]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"whenever": "reserve: gain R"}, "pays you back when you reserve"),
        ({"lasting": "discount R"}, "makes later gizmos cheaper"),
        ({"lasting": "wild K"}, "lets black parts pay for any colour"),
        ({"lasting": "store up 4"}, "makes room for 24 parts"),
        ({"produces": "R>BK"}, "starts making blue and black from red"),
    ],
)
def test_the_coach_says_what_a_card_is_for(cells, words):
    view = scene(offered=[card("a", **cells)]).view(0)
    (move,) = [each for each in view.legal_moves() if str(each) == "build a"]
    assert words in map(str, decision_reasons(view, [move]))


def test_a_position_in_the_middle_of_a_trigger_goes_on_the_same_from_its_text():
    bell = card("bell", whenever="build: score 1 + choose 2 + gain K")
    game = scene([bell], offered=[card("toy", when_built="gain G"), card("spare", 3, "K" * 9)])
    for move in ("build toy", "pick R"):
        game.play(move)
    copy = tt.View.from_text(game.view(0).to_text()).sample(seed=1)
    for each in (game, copy):
        each.play("pick B")
    assert store(copy) == store(game) == {"R": 1, "B": 1, "G": 1, "K": 1}
    assert copy.scores == game.scores


def test_only_a_record_that_needs_it_takes_the_newer_format():
    def format_of(**cells):
        return tt.new_game("gizmos", cards=[card("a", **cells), *inventors()]).record()["format"]

    assert (format_of(bonus="1"), format_of(bonus="-1"), format_of(copies="2")) == (1, 2, 1)


@pytest.mark.parametrize("bot", ["greedy", "search", "casual", "club", "expert", "master"])
@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ({"when_built": "score 9"}, {"when_built": "lose R"}),
        ({"bonus": "9 for most gizmos"}, {"bonus": "-9 per gizmo"}),
    ],
)
def test_every_bot_tells_a_gift_from_a_trap(bot, good, bad):
    offered = [card("bad", 2, "R", **bad), card("good", 2, "R", **good)]
    view = scene(offered=offered, parts="R", target=1).view(0)
    assert str(tt.new_bot(bot, 1, nodes=200).choose(view)) == "build good"
