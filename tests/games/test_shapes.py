"""A colour is told by the same shape in every game that has it."""

from tinkertable.games.gizmos.cards.model import SHAPES as PART_SHAPES
from tinkertable.games.ingenious.rules.tiles import SHAPES as TILE_SHAPES


def test_the_games_agree_on_the_shapes_of_their_common_colours():
    assert [TILE_SHAPES[colour] for colour in "RGBY"] == [PART_SHAPES[colour] for colour in "RGBY"]
