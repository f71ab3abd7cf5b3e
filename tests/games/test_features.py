"""What each game tells the network. Run as plain Python, which checks every index and byte."""

import random

import numpy as np
import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import at_every_limit
from tinkertable.bots.master.network import VERDICT, Activity, infer, load_network
from tinkertable.bots.master.search import Search
from tinkertable.games.ingenious.ai import score_cache
from tinkertable.games.ingenious.rules import board, scoring
from tinkertable.jit.structs import duplicate, new_records
from tinkertable.spec.features import MOST_ITEMS, PRESENT, WIDEST
from tinkertable.spec.hooks import OVER, Pad, apply

VARIANTS = {
    "ingenious": ("ingenious", 2, {}),
    "ingenious-teams": ("ingenious", 4, {"rules": "published", "teams": True, "two_tiles": True}),
    "ingenious-highest": ("ingenious", 3, {"winner": "highest", "must_score": True}),
    "ingenious-solo": ("ingenious", 1, {"rules": "published", "winner": "total"}),
    "gizmos": ("gizmos", 2, {}),
    "gizmos-cascade": ("gizmos", 4, {"cards": "cascade", "chain": "once", "target": 5}),
    "gizmos-limits": ("gizmos", 3, {"cards": at_every_limit(), "target": 12}),
}


@pytest.fixture(params=VARIANTS, scope="module")
def games(request):
    """Some neighbouring positions and some far apart, in no order."""
    name, players, options = VARIANTS[request.param]
    game, chooser, found = tt.new_game(name, players, 1, **options), random.Random(1), []
    bots = [tt.new_bot(each, 1) for each in ("random", "greedy", "greedy")]
    while not game.is_over:
        found.append(game.copy())
        game.play(chooser.choice(bots).choose(game.view(game.to_move)))
    return found[-5:] + chooser.sample(found, 8)


def described(standing, seat, sheet=None, states=None):
    variant = standing._variant
    sight, rules = variant.sight(), variant.rules[0]
    sheet = new_records(sight.sheet_layout)[0] if sheet is None else sheet
    sight.describe(duplicate(standing._states if states is None else states)[0], rules, seat, sheet)
    return sheet


def figures(sheet):
    return sheet.facts.tolist(), (sheet.items * sheet.items[:, PRESENT, None]).tolist()


def test_what_a_sheet_remembers_changes_no_figure(games):
    used = None
    for game in games:
        used = described(game, game.to_move, used)
        assert figures(used) == figures(described(game, game.to_move))


def test_a_sheet_tells_only_what_its_seat_knows(games):
    for game in games[-4:]:
        view = game.view(game.to_move)
        assert figures(described(game, view.seat)) == figures(described(view, view.seat))


def test_a_shortlist_has_legal_moves_and_when_wide_enough_all(games):
    for game in games[:6]:
        sight, pad = game._variant.sight(), new_records(Pad)[0]
        sheet = new_records(sight.sheet_layout)[0]
        count = sight.shortlist(game._states[0], game._variant.rules[0], sheet, pad, WIDEST)
        listed, legal = (
            set(pad.moves[:count].tolist()),
            {move._event for move in game.legal_moves()},
        )
        assert listed <= legal
        assert len(listed) == count == min(len(legal), WIDEST)


def test_compiled_verdicts_are_those_of_plain_python(games):
    for game in games[-4:]:
        variant, search = game._variant, Search(game.view(game.to_move), 1, 8)
        search.finish()
        rules, after = variant.rules[0], duplicate(game._states)
        variant.hooks[apply](after[0], rules, int(search.field.move[0]))
        variant.sight().foresee(after[0], rules)
        if after[0].waiting != OVER:
            verdict, sheet = (
                np.zeros(VERDICT, np.float32),
                described(game, game.to_move, None, after),
            )
            network = load_network(variant.sight().weights)[0]
            infer(network, sheet, new_records(Activity)[0], rules.teams, verdict)
            assert verdict == pytest.approx(search.field.glance[0], rel=1e-3, abs=1e-3)


def test_followed_points_are_those_that_the_rules_give():
    game, bot, sheet = tt.new_game("ingenious", seed=1), tt.new_bot("greedy", 1), None
    for moves in (12, 20, -9):
        for _ in range(abs(moves)):
            game.play(bot.choose(game.view(game.to_move))) if moves > 0 else game.undo()
        sheet, state = described(game, 0, sheet), game._states[0]
        open_cells = {cell for move in game.legal_moves() for cell in board.PAIRS[move._event >> 6]}
        assert sheet.open_cells == len(open_cells)
        for colour in range(6):
            points = {cell: scoring.line_points(state, cell, colour) for cell in open_cells}
            assert points == {
                cell: score_cache.of_colour(sheet.points[cell], colour) for cell in points
            }
            assert sheet.total[colour] == sum(points.values())
            best = [score_cache.of_colour(word, colour) for word in sheet.best]
            assert best == sorted(points.values(), reverse=True)[:3]


def test_a_card_is_known_by_what_it_does_and_not_by_its_name_or_place_in_the_set():
    rows = [dict(row) for row in tt.new_game("gizmos")._variant.values["cards"].rows]
    game, bot = tt.new_game("gizmos", seed=1), tt.new_bot("greedy", 1)
    for _ in range(6):
        game.play(bot.choose(game.view(game.to_move)))
    ids = {row["id"] for row in rows}
    record = game.record()
    record["options"]["cards"] = [row | {"id": "x" + row["id"], "name": "?"} for row in rows[::-1]]
    record["events"] = [
        " ".join("x" + word if word in ids else word for word in event.split())
        for event in record["events"]
    ]
    sheets = [figures(described(each, 0)) for each in (game, tt.Game.from_record(record))]
    for seat in range(2):
        own = slice(seat * MOST_ITEMS, (seat + 1) * MOST_ITEMS)
        assert sorted(sheets[0][1][own]) == sorted(sheets[1][1][own])
    assert sheets[0][0] == sheets[1][0]
