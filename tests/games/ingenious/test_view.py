"""What a seat knows of Ingenious, and what it may guess."""

import pickle
from collections import Counter

import pytest

import tinkertable as tt
from tests.games.ingenious.scenes import position, scene
from tinkertable.games.ingenious.rules import observe, tiles
from tinkertable.games.ingenious.rules.state import State
from tinkertable.jit.random import new_stream
from tinkertable.jit.structs import new_structs


def dealt(second_rack, last_draw):
    draws = f"RG RR BO BY OP YP {second_rack}".split()
    events = [f"draw {tile}" for tile in draws]
    events += ["place R:h8 G:h9", "draw GG", "place B:f8 B:f9", f"draw {last_draw}"]
    return tt.Game.from_record({"format": 1, "game": "ingenious", "players": 2, "events": events})


@pytest.mark.parametrize("seat", [0, None])
def test_another_rack_leaves_no_trace_in_a_view(seat):
    one = dealt("BB RO RO GY GY PP", "RR").view(seat)
    other = dealt("OO OO GP BB RY YY", "BP").view(seat)
    assert one.to_json() == other.to_json()
    assert one._states.tobytes() == other._states.tobytes()
    assert one._log.tobytes() == other._log.tobytes()
    assert pickle.dumps(one) == pickle.dumps(other)
    assert one.sample(seed=5).record() == other.sample(seed=5).record()
    assert (one.to_svg(), str(one)) == (other.to_svg(), str(other))


@pytest.mark.parametrize("name", ["random", "greedy", "search:nodes=300"])
def test_another_rack_does_not_change_a_bots_move(name):
    games = dealt("BB RO RO GY GY PP", "RR"), dealt("OO OO GP BB RY YY", "BP")
    assert len({tt.new_bot(name, seed=1).choose(game.view(0)) for game in games}) == 1


def test_having_to_pass_is_secret_until_it_is_done():
    views = [
        scene("Rh7Ph6", rack=(own, "YY OY", other), players=3, only="h8 h9", must_score=True).view(
            1
        )
        for own, other in (("RG", "BO"), ("BO", "RG"))
    ]
    assert views[0]._states.tobytes() == views[1]._states.tobytes()


def test_everything_is_open_at_the_end():
    game = scene(only="h8 h9")
    game.play("place R:h8 G:h9")
    assert all(player.rack for player in position(game, None).players)
    assert "draw ?" not in [event.text for event in game.view(None).events]


def test_samples_draw_each_unseen_tile_as_often_as_there_are_copies():
    seen = tt.new_game("ingenious", seed=4).view(0)
    found = Counter(
        tile for seed in range(3000) for tile in position(seen.sample(seed), 1).players[1].rack
    )
    unseen = position(seen.sample(0)).unseen
    expected = {tile: 3000 * 6 * count / 114 for tile, count in unseen.items()}
    assert sum((found[tile] - mean) ** 2 / mean for tile, mean in expected.items()) < 45  # p = .001


def test_a_searchs_guess_knows_that_a_kept_rack_lacks_the_lowest_colour():
    game = scene(rack="RR RR RB RB OY PP", markers={"*": 1, "G": 0}, rules="published")
    game.play("place R:h8 R:h9")
    game.play("keep")
    guess, stream, greens = new_structs(State)[0], new_stream(1, "test")[0], set()
    for _ in range(60):
        observe.sample(game.view(1)._states[0], game._variant.rules[0], stream, guess)
        held = dict(zip(tiles.KIND_NAMES, guess.racks[0].tolist(), strict=True))
        assert sum(held.values()) == 6
        greens.add(sum(count for name, count in held.items() if "G" in name))
    assert greens == {0, 1}  # Only the tile that was drawn afterwards can be green.
