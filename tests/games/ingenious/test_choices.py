"""What a table is told agrees with the legal moves, the previews and the game itself."""

import json
from collections import Counter

import pytest

import tinkertable as tt
from tests.games.ingenious.scenes import scene
from tinkertable.base.json import as_json
from tinkertable.games.ingenious.display.choices import Choices, Effects
from tinkertable.games.ingenious.display.position import Position

SET_UPS = [
    (2, {}),
    (1, {"rules": "published"}),
    (2, {"rules": "published", "must_score": True}),
    (3, {"rules": "published", "two_tiles": True}),
    (2, {"must_score": True, "two_tiles": True}),
    (4, {"rules": "published", "teams": True}),
]


def turns(players, options, seed):
    """Play for points, so that caps and bonuses come up. Yields each view, its move, the game."""
    game = tt.new_game("ingenious", players=players, seed=seed, **options)
    bot = tt.new_bot("greedy", seed=1)
    while not game.is_over:
        view = game.view(game.to_move)
        move = bot.choose(view)
        game.play(move)
        yield view, move, game


def spelt_out(choices, rack):
    """Read the choices as a browser does, into sets of (cell, colour)."""
    return {
        frozenset(halves)
        for pair in choices.pairs
        for tile in rack
        for face in (tile, tile[::-1])
        for halves in [list(zip(pair.split(), face, strict=True))]
        if choices.needs is None
        or any(colour in choices.needs.get(cell, "") for cell, colour in halves)
    }


def halves_in(move):
    return frozenset((half[2:], half[0]) for half in str(move).split()[1:])


def lines_for(choices, half):
    lines = (line.split() for line in choices.lines)
    return {
        (last, int(points))
        for colour, cell, last, points in lines
        if (cell, colour) == (half.cell, half.colour)
    }


@pytest.mark.parametrize(("players", "options"), SET_UPS)
def test_choices_spell_out_exactly_the_legal_moves(players, options):
    for view, _, _ in turns(players, options, seed=1):
        choices, legal = Choices.of(view), [str(move) for move in view.legal_moves()]
        rack = Position.of(view).players[view.seat].rack
        assert list(choices.answers) == [move for move in legal if not move.startswith("place")]
        assert spelt_out(choices, rack) == {halves_in(move) for move in legal} - {frozenset()}


@pytest.mark.parametrize(("players", "options"), SET_UPS)
def test_choices_give_the_lines_gains_and_bonuses_of_the_preview(players, options):
    for view, best, _ in turns(players, options, seed=2):
        choices, moves = Choices.of(view), view.legal_moves()
        for move in [best, *moves[:: len(moves) // 8 + 1]]:
            preview, points = view.preview(move), Counter()
            for half in preview.halves:
                assert lines_for(choices, half) == {(line[-1], len(line)) for line in half.lines}
                points[half.colour] += half.points
            room = choices.room or {}
            gains = +Counter({key: min(each, room.get(key, each)) for key, each in points.items()})
            assert gains == preview.gains
            assert preview.bonuses == sum(gains[key] == room[key] for key in choices.bonus)


@pytest.mark.parametrize(("players", "options"), SET_UPS)
def test_effects_tell_what_the_move_then_does(players, options):
    for view, move, game in turns(players, options, seed=4):
        effects, before = Effects.of(view, move), Position.of(view)
        after = Position.of(game.view(None))
        old, new = (each.players[view.seat].markers for each in (before, after))
        assert effects.phase == before.phase
        assert effects.gains == Counter(new) - Counter(old)
        assert after.board == {**before.board, **{h.cell: h.colour for h in effects.halves}}
        if not game.is_over and "bonus" not in effects.lapsed:
            assert after.bonuses == before.bonuses + effects.bonuses - (before.phase == "bonus")


@pytest.mark.parametrize(
    ("rack", "free", "options", "lapsed"),
    [
        ("RG BO", "h4 h5 h9 h10", {"two_tiles": True}, ()),
        ("RG BO", "h4 h5 h6 i6", {"two_tiles": True}, ("second",)),
        ("RG", "h4 h5 h9 h10", {"phase": "bonus"}, ("bonus",)),
        ("RG BO", "h4 h5 h9 h10", {"two_tiles": True, "must_score": True}, ("second", "bonus")),
        ("RG", "h4 h5", {"two_tiles": True}, ()),  # The game is over.
    ],
)
def test_effects_name_the_further_tiles_that_cannot_be_placed(rack, free, options, lapsed):
    game = scene(rack=rack, markers={"R": 17, "Y": 18}, only=free, rules="published", **options)
    effects = Effects.of(game.view(0), "place R:h4 G:h5")
    assert (effects.bonuses, effects.lapsed) == (1, lapsed)


def test_a_player_who_cannot_score_is_offered_only_a_pass():
    view = scene(rack="RG", only="h8 h9", must_score=True).view(0)
    assert Choices.of(view) == Choices(("pass",), (), None, (), None, "")
    assert Effects.of(view, "pass") == Effects("place", (), {}, 0, ())


def test_a_swap_on_offer_leaves_only_its_two_answers():
    game = scene(rack="RG RR", markers={"*": 5, "P": 1}, rules="published")
    game.play("place R:h8 G:h9")
    assert Choices.of(game.view(0)) == Choices(("swap", "keep"), (), None, (), None, "")
    assert Effects.of(game.view(0), "swap") == Effects("swap", (), {}, 0, ())


def test_choices_stay_small_on_the_largest_board():
    sizes = [len(json.dumps(as_json(Choices.of(view)))) for view, _, _ in turns(4, {}, seed=3)]
    assert max(sizes) < 8000


@pytest.mark.parametrize("seat", [1, None])
def test_only_the_seat_to_move_has_choices(seat):
    view = tt.new_game("ingenious", seed=1).view(seat)
    with pytest.raises(tt.TinkertableError) as error:
        Choices.of(view)
    assert error.value.code == "not_your_turn"
