"""What holds of every registered game, for every player count and pair of options."""

import json
import random
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import combinations
from unittest import mock
from xml.etree import ElementTree

import numpy as np
import pytest
from rich.cells import cell_len

import tinkertable as tt
from tests.games.parts import WITH_POSITIONS
from tinkertable.bots.master import analyse
from tinkertable.core.registry import GAMES, load_game
from tinkertable.core.snapshot import log_of, variant_of

MAX_GAME_LENGTH = 20_000


def scenes(name):
    return import_module(f"tests.games.{name}.scenes")


def variants():
    for name in GAMES:
        kind, more = load_game(name), scenes(name).MORE_VALUES
        changes = [
            (option.name, at, value)
            for option in kind.options
            for at, value in enumerate(more.get(option.name, option.values[1:]), 1)
        ]
        pairs = [pair for pair in combinations(changes, 2) if pair[0][0] != pair[1][0]]
        for players in kind.player_counts:
            for chosen in [(), *((change,) for change in changes), *pairs]:
                options = {option: value for option, _, value in chosen}
                if players == 4 or not options.get("teams"):
                    label = "-".join([name, str(players), *(f"{o}{at}" for o, at, _ in chosen)])
                    # The quick run has each player count, and each option at the fullest table.
                    quick = not chosen or (len(chosen) == 1 and players == kind.player_counts[-1])
                    marks = () if quick else pytest.mark.full
                    yield pytest.param((name, players, options, label), id=label, marks=marks)


@pytest.fixture(params=list(variants()), scope="module")
def played(request, full):
    """Seeded games of one variant, each as its seed and every position on the way."""
    name, players, options, label = request.param
    games = []
    for number in range(2 if full else 1):
        chooser = random.Random(f"{label} {number}")
        seed = chooser.getrandbits(32)
        game, positions = tt.new_game(name, players, seed, **options), []
        bots = [tt.new_bot(each, seed) for each in ("random", "greedy")]
        while not game.is_over:
            assert len(positions) < MAX_GAME_LENGTH
            positions.append(game.copy())
            game.play(chooser.choice(bots).choose(game.view(game.to_move)))
        games.append((seed, [*positions, game]))
    return games


def some(played, count):
    """Give positions from all stages of each game, the last among them."""
    for _, positions in played:
        yield from positions[:: -max(len(positions) // count, 1)]


def snapshot(game):
    return game._states.tobytes(), game._chance.tobytes(), log_of(game).tobytes(), game.to_move


def test_master_has_a_legal_move_everywhere(played):
    bot = tt.new_bot("master", 1, nodes=120)
    for game in some(played, 6):
        if not game.is_over:
            game.copy().play(bot.choose(game.view(game.to_move)))
            assert 0 <= analyse(game.view(game.to_move), 1)[0].chances[game.to_move] <= 1


def test_pieces_are_conserved(played):
    for game in some(played, 6):
        scenes(game.name).check_conserved(game)


def test_listed_moves_play_and_no_others(played, full):
    chooser = random.Random(1)
    for game in some(played, 3):
        legal, before = game.legal_moves(), snapshot(game)
        assert len({move._event for move in legal}) == len(legal)
        assert bool(legal) != game.is_over
        for move in chooser.sample(list(legal), min(len(legal), 200 if full else 20)):
            game.copy().play(str(move))
        few, many = scenes(game.name).every_text(game)
        for text in few + chooser.sample(many, min(len(many), 600 if full else 100)):
            if text not in legal:
                with pytest.raises(tt.IllegalMoveError):
                    game.play(text)
        assert snapshot(game) == before


@contextmanager
def read_once(variant):
    """The prefixes of a record share its options and its events, so read each of those once."""
    with (
        mock.patch("tinkertable.core.records.find_variant", return_value=variant),
        mock.patch.object(type(variant), "read", staticmethod(cache(variant.read))),
    ):
        yield


def test_record_replays_from_every_prefix(played, full):
    for seed, positions in played:
        record = json.loads(json.dumps(positions[-1].record()))
        events, due = record["events"], iter(positions)
        expected = next(due)
        # The longest games have thousands of events, and replaying each prefix is quadratic.
        with read_once(variant_of(tt.Game.from_record(record))):
            for end in range(min(len(events), 400 if full else 120) + 1):
                if end > expected._length:
                    expected = next(due)
                replayed = tt.Game.from_record(record | {"events": events[:end]}, seed)
                assert snapshot(replayed) == snapshot(expected)
        for expected in some([(seed, positions)], 8):
            assert snapshot(tt.Game.from_record(expected.record(), seed)) == snapshot(expected)


def test_games_that_differ_only_in_secrets_give_equal_views_and_samples(played):
    for game in some(played, 2):
        for seat in {None, game.to_move, game.players - 1}:
            view = game.view(seat)
            twin = tt.Game.from_record(view.sample(seed=1).record()).view(seat)
            assert twin._states.tobytes() == view._states.tobytes()
            assert twin.to_json() == view.to_json()
            assert twin.sample(seed=2).record() == view.sample(seed=2).record()
            mover = seat is not None and seat == game.to_move
            assert np.array_equal(
                view.legal_moves()._events, game.legal_moves()._events[: 9999 * mover]
            )


def test_view_is_json_and_draws_within_the_screen(played):
    names = ["<b>Zoë & a long name</b>", "علی", "\x1b[2J", "[red]名前名前名前名前名前"]
    for game in some(played, 2):
        view = game.view(game.to_move)
        assert json.loads(json.dumps(view.to_json())) == view.to_json()
        drawing = ElementTree.fromstring(view.to_svg(names[: game.players]))
        assert any(text.startswith("<b>Zoë") for text in drawing.itertext())
        lines = str(view).splitlines()
        assert len(lines) <= 31
        assert max(map(cell_len, lines)) <= 100


def test_compiled_games_end_with_every_bot(played, full):
    game = played[0][1][0]
    for bots, games in ((["random"] * 4, 50), (["search:nodes=20", "greedy", "random"] * 2, 1)):
        batch = tt.simulate(
            game.name,
            game.players,
            games * (5 if full else 1),
            bots[: game.players],
            1,
            **game.options,
        )
        assert (batch.moves > 0).all()
        assert (batch.ranks.min(axis=1) == 1).all()
        winners = np.where(batch.ranks == 1, batch.scores, batch.scores.min())
        assert (batch.scores.max(axis=1) == winners.max(axis=1)).all()


def test_a_seats_record_gives_its_view_back_and_holds_nothing_else(played):
    for number, game in enumerate(some(played, 2)):
        seat = [game.to_move, None, *range(game.players)][number % (game.players + 2)]
        view = game.view(seat)
        record = json.loads(json.dumps(view.record()))
        assert tt.View.from_record(record, seat).to_json() == view.to_json()
        assert view.sample(number).view(seat).record() == record


def test_a_positions_text_gives_the_same_moves_scores_and_text_and_holds_nothing_else(played):
    for number, game in enumerate(some(played, 2)):
        view = game.view(game.to_move if number % 3 else None)
        if game.name not in WITH_POSITIONS:
            with pytest.raises(tt.OptionError, match="no text for positions"):
                view.to_text()
            continue
        text = view.to_text()
        read = tt.View.from_text(text)
        assert (read.to_text(), read.scores, read.ranks) == (text, view.scores, view.ranks)
        assert read.to_json() | {"events": []} == view.to_json() | {"events": []}
        assert read.legal_moves() == view.legal_moves()
        assert {each.sample(number).view(view.seat).to_text() for each in (view, read)} == {text}
