"""Actions are the legal moves, and observations say what a view does and no more."""

import hashlib
import json
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import tinkertable as tt
from tests.envs.tables import every_game, every_variant
from tests.games.gizmos.scenes import card, scene
from tinkertable.envs import Encoder
from tinkertable.games import gizmos, ingenious

ROOT = Path(__file__).parents[2]
TILES = [a + b for at, a in enumerate("RGBOYP") for b in "RGBOYP"[at:]]


def positions(name, players, options, most=150):
    game, chooser = tt.new_game(name, players, 1, **options), random.Random(1)
    greedy = tt.new_bot("greedy", 1)  # Random play alone would seldom earn a bonus or build.
    for _ in range(most):
        yield game
        if game.is_over:
            return
        view = game.view(game.to_move)
        game.play(chooser.choice([greedy.choose(view), chooser.choice(view.legal_moves())]))


def one_hot(value, among):
    return [int(value == each) for each in among]


def round_the_table(view, things):
    return [*things[view.seat :], *things[: view.seat]]


def ingenious_parts(view):
    position = ingenious.Position.of(view)
    players, radius = round_the_table(view, position.players), position.radius
    placed = [event for event in view.events if event.text.startswith("place")]
    last = [half[2:] for half in placed[-1].text.split()[1:]] if placed else []
    board = np.zeros((8, 2 * radius + 1, 2 * radius + 1), int)
    for plane, cell in [
        *(("RGBOYP".index(letter), cell) for cell, letter in position.board.items()),
        *((6, cell) for cell in position.free),
        *((7, cell) for cell in last),
    ]:
        board[plane, ord(cell[0]) - ord("h") + radius, int(cell[1:]) - 8 + radius] = 1
    opened = [any(event.seat == seat for event in placed) for seat in range(view.players)]
    return {
        "phase": one_hot(position.phase, ("place", "second", "bonus", "swap", "opening")),
        "bonuses": [position.bonuses],
        "rack": [players[0].rack.count(tile) for tile in TILES],
        "unseen": [position.unseen[tile] for tile in TILES],
        "markers": [list(player.markers.values()) for player in players],
        "rack_sizes": [player.rack_size for player in players],
        "opened": round_the_table(view, opened),
        "board": board,
    }


def gizmos_parts(view):
    position = gizmos.Position.of(view)
    players = round_the_table(view, position.players)
    ids = [name for name, card in position.cards.items() if card.level]
    inventors = [name for name, card in position.cards.items() if not card.level]
    built = [[position.cards[name] for name in player.machine] for player in players]
    producers = [[card.produces for card in cards if card.produces] for cards in built]
    makes = [Counter(f"{p.trigger}>{part}" for p in own for part in p.yields) for own in producers]
    scores = round_the_table(view, view.scores)
    further = {
        "debts": [max(-score, 0) for score in scores],
        "limits": [player.store_limit for player in players],
    }

    def marked(*groups):
        chosen = {name for group in groups for name in group}
        return [name in chosen for name in ids]

    return (further if any(card.lasting for card in position.cards.values()) else {}) | {
        "phase": one_hot(position.phase, ("action", "pick", "free build", "reserve", "discard")),
        "amount": [position.amount],
        "rounds": [position.round - (not view.is_over)],
        "scores": [max(score, 0) for score in scores],
        "parts": [list(player.parts.values()) for player in players],
        "inventors": [one_hot(player.inventor, inventors) for player in players],
        "turned": [player.turned for player in players],
        "colours": [[sum(c.colour == each for c in cards) for each in "RBGYK"] for cards in built],
        "levels": [[sum(c.level == each for c in cards) for each in (1, 2, 3)] for cards in built],
        "production": [[[m[f"{a}>{b}"] for b in "RBGYK"] for a in "RBGYK"] for m in makes],
        "decks": marked(*position.decks),
        "face_up": marked(*position.rows),
        "hands": [marked(player.hand) for player in players],
        "machines": [marked(player.machine) for player in players],
    }


PARTS = {"ingenious": ingenious_parts, "gizmos": gizmos_parts}


@every_variant
def test_masks_and_observations_agree_with_the_view(name, players, options):
    encoder = Encoder(name, players, **options)
    assert len(set(encoder.moves)) == len(encoder.moves)
    for number, game in enumerate(positions(name, players, options)):
        if not game.is_over:
            events = encoder._book.events[encoder.mask(game.view(game.to_move))]
            assert np.array_equal(np.sort(events), np.sort(game.legal_moves()._events))
        view = game.view(number % players)
        observation = encoder.observe(view)
        assert (observation <= encoder.highest).all()
        assert encoder.mask(view).any() == (view.seat == game.to_move)
        if number % 5 == 0 or game.is_over:
            expected = PARTS[name](view) | {
                "seat": one_hot(view.seat, range(players)),
                "to_move": one_hot(view.to_move, round_the_table(view, range(players))),
            }
            found = encoder.split(observation)
            for part, entries in expected.items():
                assert found[part].tolist() == np.minimum(entries, 255).tolist(), part


def test_clues_are_true_of_the_racks():
    options = {"rules": "published", "two_tiles": True}
    encoder, clues = Encoder("ingenious", 4, **options), 0
    for game in positions("ingenious", 4, options):
        parts = encoder.split(encoder.observe(game.view(0)))
        for seat in range(4):
            rack = ingenious.Position.of(game.view(seat)).players[seat].rack
            lacks, shows = (
                {letter for letter, bit in zip("RGBOYP", parts[each][seat], strict=True) if bit}
                for each in ("lacks", "shows")
            )
            assert sum(not lacks & set(tile) for tile in rack) >= parts["lacking"][seat]
            assert not shows or shows & set("".join(rack))
            clues += bool(lacks)
    assert clues > 0


def test_running_counts_the_steps_that_an_ability_has_left():
    game = scene(offered=[card("a"), card("b", when_built="choose 1 + gain R + choose 2")])
    encoder = Encoder("gizmos", **game.options)
    game.play("build b")
    parts = encoder.split(encoder.observe(game.view(0)))
    assert (parts["running"].tolist(), parts["idle"].tolist()) == ([0, 2, 0, 0, 0, 0], [0])


@pytest.mark.parametrize("options", [{}, {"teams": True, "rules": "published", "two_tiles": True}])
def test_observation_is_the_same_whatever_the_hidden_racks(options):
    encoder, differed = Encoder("ingenious", 4, **options), 0
    for number, game in enumerate(positions("ingenious", 4, options, most=60)):
        seat = number % 4
        other = game.view(seat).sample(number)
        differed += other.record() != game.record()
        # Environments hand the kernel the whole state, not a view.
        seen = [encoder._book.observation(each._states, seat) for each in (game, other)]
        assert np.array_equal(*seen)
        assert np.array_equal(seen[0], encoder.observe(game.view(seat)))
    assert differed > 50


def test_action_numbers_are_those_of_the_manual():
    moves = Encoder("ingenious").moves
    assert (len(moves), moves[0], moves[-3:]) == (
        7995,
        "place R:c9 R:c10",
        ("swap", "keep", "pass"),
    )
    assert moves[(6 * 1 + 5) * 222 + 1] == "place G:c9 P:d8"
    moves = Encoder("gizmos").moves
    assert moves[:7] == ("take RR", "take BB", "take GG", "take YY", "take RBGY", "invent", "skip")
    assert moves[7:17] == tuple(f"{verb} {c}" for verb in ("pick", "discard") for c in "RBGYK")
    assert (moves[17], moves[18], moves[17 + 104]) == (
        "build pump",
        "build bellows",
        "reserve pump",
    )


@pytest.mark.parametrize(
    ("name", "digest"), [("ingenious", "fc5465dd8c3509f8"), ("gizmos", "c02a2fdbe48c00bb")]
)
def test_released_numbers_never_change(name, digest):
    """Trained models depend on every one. A new layout needs a new name beside the old."""
    found = hashlib.sha256()
    for line in (ROOT / "tests/data/cases" / f"{name}.jsonl").read_text("utf-8").splitlines()[::4]:
        record = json.loads(line)
        game = tt.Game.from_record({**record, "events": record["events"][:60]}, seed=0)
        while len(game.record()["events"]) > 60:  # Luck from a seed may differ between releases.
            game.undo()
        encoder = Encoder(name, game.players, **game.options)
        found.update(" ".join(encoder.moves).encode() + encoder.observe(game.view(0)).tobytes())
    assert found.hexdigest()[:16] == digest


@every_game
def test_manual_names_every_part(name):
    encoder = Encoder(name)
    manual = (ROOT / "docs" / "environments.md").read_text("utf-8")
    section = manual.split(f"\n## {name.title()}")[1].split("\n## ")[0]
    places = encoder.split(np.arange(len(encoder.highest)))
    assert re.findall(r"^\| `(\w+)` \| (\d+) \|", section, re.MULTILINE) == [
        (part, str(entries.min())) for part, entries in places.items()
    ]


@every_game
def test_moves_and_actions_go_both_ways(name):
    encoder = Encoder(name, 3)
    for action in range(0, len(encoder.moves), 7):
        assert encoder.action(encoder.moves[action]) == action
    move = tt.new_game(name, 3).legal_moves()[0]
    assert encoder.moves[encoder.action(move)] == str(move)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda encoder: encoder.action("draw RG"), "no_such_action"),
        (lambda encoder: encoder.action("place R:a8 G:a9"), "no_such_action"),
        (lambda encoder: encoder.observe(tt.new_game("gizmos").view(0)), "wrong_game"),
        (lambda encoder: encoder.observe(tt.new_game("ingenious", 4).view(3)), "wrong_variant"),
        (lambda encoder: encoder.mask(tt.new_game("ingenious").view(None)), "no_seat"),
        (lambda encoder: encoder.observe(tt.new_game("ingenious")), "not_a_view"),
        (lambda encoder: encoder.split([1, 2]), "not_an_observation"),
    ],
)
def test_what_does_not_fit_is_refused(call, code):
    with pytest.raises(tt.TinkertableError) as error:
        call(Encoder("ingenious"))
    assert error.value.code == code


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("ingenious", {"rules": "published", "must_score": True}),
        ("gizmos", {"target": 5, "chain": "once", "cards": "standard-1"}),
    ],
)
def test_encoder_takes_other_options_of_the_same_layout(name, options):
    game, bot = tt.new_game(name, seed=1, **options), tt.new_bot("greedy", 1)
    usual, own = Encoder(name), Encoder(name, **options)
    while not game.is_over:
        view = game.view(game.to_move)
        assert np.array_equal(usual.observe(view), own.observe(view))
        legal = {usual.moves[action] for action in np.flatnonzero(usual.mask(view))}
        assert legal == set(map(str, view.legal_moves()))
        game.play(bot.choose(view))


@pytest.mark.parametrize(
    ("options", "named", "words"),
    [
        ({"players": 3, "target": 5}, "players", "players is 3 here, not 2"),
        ({"target": 5, "chain": "once", "cards": "clockwork"}, "cards", '"clockwork-1" here'),
    ],
)
def test_option_that_changes_the_layout_is_named(options, named, words):
    with pytest.raises(tt.OptionError, match=words) as error:
        Encoder("gizmos").observe(tt.new_game("gizmos", **options).view(0))
    assert error.value.params["option"] == named
