"""Sets up just enough of a game of Ingenious to show a rule."""

import re
from collections import Counter
from itertools import chain, product

import tinkertable as tt
from tinkertable.core.partial import open_record, whole_game
from tinkertable.core.record_files import position_record
from tinkertable.games.ingenious import Position
from tinkertable.games.ingenious.rules import board, tiles

RACK = "RG RR BO BY OP YP"


def scene(laid="", rack=RACK, markers=None, *, players=2, only=None, **fields):
    """Give a game with seat 0 to move, from a position's text. `fields` may be options too.

    `laid` is tiles, as in "Rh4Gh5 Bi4Bi5". With `only`, those cells alone are left for a tile.
    `rack` and `markers` are seat 0's, or tuples by seat and by team. At the start of a turn a short
    rack is filled up with its last tile.
    """
    size = 1 if players == 1 and fields.get("rules") == "published" else 6
    racks = [names.split() for names in ([rack] if isinstance(rack, str) else rack)]
    for held in racks["phase" in fields :]:
        held += held[-1:] * (size - len(held))
    teams = 2 if fields.get("teams") else players
    tracks = [
        [str(given.get(each, given.get("*", 0))) for each in tiles.COLOUR_LETTERS]
        for given in (markers if isinstance(markers, tuple) else [markers or {}])
    ]
    on_board = laid.split()
    if only is not None:
        on_board += _filling(on_board, only.split(), players, Counter(chain(*racks)))
    fields = {
        "tiles": ",".join(on_board),
        "markers": "/".join(map(",".join, tracks + [[]] * (teams - len(tracks)))),
        "racks": "/".join(map(",".join, racks + [[]] * (players - len(racks)))),
        "opening": "none",
    } | fields
    text = "; ".join(f"{name}={value}" for name, value in fields.items())
    record = position_record(f"ingenious; players={players}; {text}")
    return whole_game(open_record(record), seed=1)


def _filling(laid, free, players, held):
    """Cover the board but for some cells, with only purple beside them, and leave lone holes."""
    halves = [re.findall(r"([A-Z])([a-o]\d+)", tile) for tile in laid]
    used = held + Counter(_kind(first, second) for (first, _), (second, _) in halves)
    taken = {board.CELL_NAMED[name] for name in (*free, *(cell for _, cell in chain(*halves)))}
    empty = board.empty_board(board.RADIUS_FOR_PLAYERS[players])
    rim = {board.CELL_NAMED[name] + step for name in free for step in board.DIRECTIONS}
    left = {cell for cell in board.CELLS if empty[cell] == board.FREE} - taken

    def beside(cell):
        return [cell + step for step in board.DIRECTIONS if cell + step in left]

    filling = []
    while cells := [cell for cell in sorted(left) if beside(cell)]:
        cell = min(cells, key=lambda each: (each not in rim, len(beside(each))))
        pair = cell, min(beside(cell), key=lambda each: (each in rim, len(beside(each))))
        choices = product(*("P" if each in rim else tiles.COLOUR_LETTERS for each in pair))
        colours = min(choices, key=lambda each: used[_kind(*each)])
        used[_kind(*colours)] += 1
        left -= set(pair)
        filling.append("".join(a + board.cell_name(b) for a, b in zip(colours, pair, strict=True)))
    assert not left & rim, "A hole beside a free cell would make room for a tile."
    return filling


def _kind(*colours):
    return "".join(sorted(colours, key=tiles.COLOUR_LETTERS.index))


def continued(game, *events):
    """Go on with moves, and with the draws that chance is to make."""
    record = game.record()
    return tt.Game.from_record(record | {"events": [*record["events"], *events]}, seed=1)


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
