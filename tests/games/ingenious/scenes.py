"""Sets up just enough of a game of Ingenious to show a rule."""

from collections import Counter

import tinkertable as tt
from tinkertable.games.ingenious import Position
from tinkertable.games.ingenious.rules import apply, board, tiles

RACK = "RG RR BO BY OP YP"


def scene(laid="", rack=RACK, markers=None, *, players=2, opened=True, only=None, **options):
    """Give a game with seat 0 to move.

    `laid` is hexagons on the board, as in "R:h4 G:h5". `only` names the cells that stay free.
    `rack` and `markers` are seat 0's, or tuples by seat.
    """
    game = tt.new_game("ingenious", players, seed=1, **options)
    state = game._states[0]
    if only is not None:
        free = {board.CELL_NAMED[name] for name in only.split()}
        for cell in board.CELLS:
            if state.board[cell] == board.FREE and cell not in free:
                state.board[cell] = board.OFF_BOARD
    for half in laid.split():
        state.board[board.CELL_NAMED[half[2:]]] = tiles.COLOUR_LETTERS.index(half[0])
    state.pairs[:] = board.free_pairs(state.board.tolist())
    state.opened = 0b1111 if opened else 0
    for seat, names in enumerate([rack] if isinstance(rack, str) else rack):
        state.bag[:] += state.racks[seat]
        state.racks[seat], state.faces[seat], state.rack_size[seat] = 0, 0, len(names.split())
        for name in names.split():
            apply.take_from_bag(state, seat, tiles.KIND_NAMES.index(name))
    for seat, given in enumerate([markers or {}] if not isinstance(markers, tuple) else markers):
        state.markers[seat] = [given.get(each, given.get("*", 0)) for each in tiles.COLOUR_LETTERS]
    return game


def position(game, seat=0):
    return Position.of(game.view(seat))


def markers_of(game, seat=0):
    """Give the markers that have left 0."""
    return {colour: at for colour, at in position(game).players[seat].markers.items() if at}


def texts(game):
    return [str(move) for move in game.legal_moves()]


# What the conformance suite asks of each game.

MORE_VALUES = {}


def check_conserved(game):
    found = Counter(position(game, None).unseen)
    if game.is_over:
        found.update(tile for player in position(game).players for tile in player.rack)
    for event in game.view(None).events:
        if event.text.startswith("place"):
            found[event.text[6] + event.text.split()[2][0]] += 1
    assert found == {name: 5 if name[0] == name[1] else 6 for name in tiles.KIND_NAMES}
    for seat in range(game.players):
        player = position(game, seat).players[seat]
        assert len(player.rack) == player.rack_size <= 6


def every_text(game):
    names = [[board.cell_name(cell) for cell in pair] for pair in board.PAIRS]
    letters = tiles.COLOUR_LETTERS
    placements = [f"place {a}:{x} {b}:{y}" for x, y in names for a in letters for b in letters]
    return ["swap", "keep", "pass", "draw RG"], placements
