"""What a table is told agrees with the legal moves, with previews and with play itself."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

import tinkertable as tt
from tinkertable.base.json import as_json
from tinkertable.games.gizmos import Position
from tinkertable.games.gizmos.display.choices import Choices, Effects, Outcome

CARDS = [
    {"id": "pump", "level": "1", "colour": "blue", "produces": "B"},
    {"id": "well", "level": "1", "colour": "blue", "red": "1", "produces": "B"},
    {"id": "soot", "level": "1", "colour": "black", "produces": "B>K", "when_built": "gain BY"},
    {"id": "jig", "level": "2", "colour": "red", "green": "1", "when_built": "free build 3"},
    {"id": "horn", "level": "2", "colour": "green", "when_built": "reserve + choose 2"},
    {"id": "ark", "level": "3", "colour": "red", "red": "4", "black": "2", "bonus": "2"},
    {"id": "ada", "level": "inventor", "bonus": "1 per 4 parts"},
    {"id": "bo", "level": "inventor", "when_built": "choose 1"},
]
NOTHING = Outcome("", "", (), 0, 0, None, 0, "", "", 0, ())
DEAL = ["inventor ada", "inventor bo", *(f"deal {card['id']}" for card in CARDS[:6])]


def after(*moves, **options):
    """Seat 0's view once it has made these moves, while seat 1 takes red parts."""
    record = {"format": 1, "game": "gizmos", "players": 2, "events": DEAL}
    game = tt.Game.from_record(record | {"options": {"cards": CARDS, **options}})
    for move in moves:
        game.play(move)
        while game.to_move == 1:
            game.play(game.legal_moves()[0])
    return game.view(0)


def positions(players, **options):
    game, luck = tt.new_game("gizmos", players, seed=players, **options), random.Random(players)
    while not game.is_over:
        yield game
        moves = list(game.legal_moves())
        builds = [move for move in moves if str(move).startswith("build")]
        game.play(luck.choice(builds if builds and luck.random() < 0.5 else moves))


def change_of(outcome):
    change = Counter(outcome.direct + outcome.made)
    change.subtract(outcome.paid + outcome.given_up)
    return {colour: by for colour, by in change.items() if by}


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (3, {"chain": "once", "target": 8}),
        (4, {"target": 5}),
        (2, {"cards": CARDS}),
        (2, {"cards": "clockwork"}),
    ],
)
def test_choices_and_effects_agree_with_previews_and_with_play(players, options):
    for game in positions(players, **options):
        seat = game.to_move
        view = game.view(seat)
        before, choices = Position.of(view), view._variant.display.board.choices(view)
        assert list(choices.moves) == [str(move) for move in view.legal_moves()]
        json.dumps(as_json(choices))
        for move, outcome in choices.moves.items():
            preview, effects = view.preview(move), view._variant.display.board.effects(view, move)
            assert as_json(outcome or NOTHING).items() <= (as_json(effects).items())
            kept = [(each.gizmo, each.cause) for each in preview.chain if not each.lost]
            assert list(zip(effects.chain, effects.causes, strict=True)) == kept
            assert change_of(effects) == preview.change
            assert (effects.lost, effects.phase) == (preview.lost, before.phase)

            played = game.copy()
            played.play(move)
            now = Position.of(played.view(seat))
            assert now.players[seat].parts == preview.store
            assert played.scores[seat] - game.scores[seat] == effects.points == preview.points
            then = (now.phase, now.amount) if played.to_move == seat else (None, 0)
            assert (effects.then, effects.amount) == (preview.then, preview.amount) == then


def test_a_card_within_reach_is_either_affordable_or_lacks_what_its_error_names():
    for game in positions(2, target=6):
        view = game.view(game.to_move)
        position, choices = Position.of(view), Choices.of(view)
        reach = [card for row in position.rows for card in row if card]
        reach += position.players[game.to_move].hand
        dear = {card for card in reach if f"build {card}" not in choices.moves}
        assert set(choices.lacking) == (dear if position.phase == "action" else set())
        for card, parts in choices.lacking.items():
            with pytest.raises(tt.TinkertableError) as error:
                view.preview(f"build {card}")
            params = error.value.params
            assert Counter(parts) == {each: params[each] for each in "RBGYK" if each in params}


def test_a_loop_is_told_firing_by_firing_until_the_store_is_full():
    effects = Effects.of(after("build pump", "build well"), "take BB")
    assert (effects.direct, len(effects.chain)) == ("BB", 14)
    assert effects.chain[:4] == ("pump", "well", "well", "pump")
    assert effects.causes[:4] == (None, None, "pump", "well")
    assert set(effects.spilled) == {"pump", "well"}


def test_a_part_that_is_paid_and_one_that_is_gained_do_not_cancel():
    cards = [CARDS[0] | {"blue": "1", "when_built": "gain B"}, *CARDS[1:]]
    outcome = Choices.of(after(cards=cards)).moves["build pump"]
    assert (outcome.paid, outcome.direct, outcome.chain) == ("B", "B", ("pump",))


def test_a_free_build_pays_nothing():
    view = after("reserve ark", "build jig")
    assert Choices.of(view) == Choices(
        {"build ark": replace(NOTHING, points=5), "skip": None}, {}, {}
    )
    assert Effects.of(view, "build ark").phase == "free build"


def test_only_the_seat_to_move_has_choices():
    game = tt.new_game("gizmos", seed=1)
    for ask in (Choices.of, lambda view: Effects.of(view, "invent")):
        for seat in (1, None):
            with pytest.raises(tt.TinkertableError, match="seat 0's move"):
                ask(game.view(seat))
