"""Every parser reads or refuses whatever it is given. The full run tries more."""

import io
import json
import random
import re
import zipfile
from contextlib import suppress

import pytest

import tinkertable as tt
from tests.games.gizmos.cards.test_files import CLEAN, ROWS, TABLE, as_workbook
from tinkertable.arena.results_file import read_game_record
from tinkertable.cli.terminal.saves import open_game
from tinkertable.cli.terminal.seats import read_seat
from tinkertable.core.registry import GAMES
from tinkertable.games.gizmos.cards.files import parse_file
from tinkertable.games.gizmos.cards.lint import lint_cards
from tinkertable.runs.user_bots.spec import read_user_bot

PIECES = [
    *" \t\r\n\0\x1a\"'\\,;|:=+->_.{}[]<&/019eRKß²٣İ\ufeff\u200f\u0301\ufdfa\ud800",
    *("-1", "1e999", "9" * 30, "9" * 5000, "NaN", "null", "true", "[]", "{}", "1.5", '"x":null,'),
    *(
        "sep=",
        " per ",
        "level-",
        "gain ",
        "inventor",
        "draw ",
        "place ",
        "build ",
        ".py:",
        "nodes=",
    ),
]
VALUES = [None, True, -1, 0, 7, 10**400, 1.5, "", "\ud800", [], [None], {}, {"x": None}]


@pytest.fixture
def rounds(full):
    """Give the same choosers every time."""
    return lambda count: map(random.Random, range(count * (2 if full else 1)))


def mutated(text, chooser):
    words = re.findall(r"\w+|\W", text)
    for _ in range(chooser.choice([1, 1, 2, 4])):
        at, new = chooser.randrange(len(words)), chooser.choice(chooser.choice([PIECES, words]))
        words[at] = chooser.choice(["", new, new, words[at] + new, new * 3])
    return "".join(words)


def with_other_value(value, chooser):
    if not isinstance(value, dict | list) or not value or chooser.random() < 0.15:
        return chooser.choice(VALUES)
    if isinstance(value, dict):
        key = chooser.choice([*value, "x"])
        return value | {key: with_other_value(value.get(key), chooser)}
    at = chooser.randrange(len(value))
    return [*value[:at], with_other_value(value[at], chooser), *value[at + 1 :]]


def mutated_json(value, chooser):
    if chooser.random() < 0.5:
        return json.dumps(with_other_value(value, chooser))
    return mutated(json.dumps(value), chooser)


def encoded(text):
    return text.encode(errors="surrogatepass")


def count_read(read, inputs):
    """Give how many inputs were read. The rest must be refused, in one line that can be shown."""
    count = 0
    for each in inputs:
        try:
            read(each)
            count += 1
        except tt.TinkertableError as error:
            message = str(error)
        else:
            continue
        assert message.isprintable()
        assert len(message) < 5000
    return count


def played(name, moves, **options):
    game = tt.new_game(name, seed=1, **options)
    for _ in range(moves):
        game.play(game.legal_moves()[0])
    return game


@pytest.mark.parametrize("name", GAMES)
def test_moves(name, rounds):
    game = played(name, 2)
    moves, start = game.record()["events"] + [*map(str, game.legal_moves()[:20])], game.record()

    def play(text):
        copy = game.copy()
        copy.play(text)
        assert tt.Game.from_record(copy.record()).view(0) == copy.view(0)

    assert count_read(play, (mutated(each.choice(moves), each) for each in rounds(200)))
    assert game.record() == start


@pytest.mark.parametrize("name", GAMES)
def test_records(name, rounds, tmp_path):
    game = played(name, 2, **{"gizmos": {"cards": ROWS}}.get(name, {}))
    record = game.record() | {"seats": ["person:Zoë", "search:nodes=5"], "seed": 1}

    def read(text):
        (tmp_path / "game.json").write_bytes(encoded(text))
        saved = open_game(tmp_path / "game.json")
        saved.game.to_svg(saved.names())

    assert count_read(read, (mutated_json(record, each) for each in rounds(80)))
    assert not count_read(tt.Game.from_record, [[10**5000]])
    assert not count_read(read, ["[" * 1_000_000, "9" * 1_000_000])


def test_card_cells(rounds):
    def changed(chooser):
        rows, column = [dict(row) for row in ROWS], chooser.choice(TABLE[0])
        row = chooser.choice(rows)
        row[column] = mutated(row[column] or " ", chooser)
        return with_other_value(rows, chooser) if chooser.random() < 0.1 else rows

    def play(rows):
        game, bot = tt.new_game("gizmos", seed=1, cards=rows), tt.new_bot("random", seed=1)
        for _ in range(10):
            with suppress(tt.IllegalMoveError):  # The game may be over.
                game.play(bot.choose(game.view(game.to_move)))

    assert count_read(play, map(changed, rounds(150)))


def read_cards(data):
    lint_cards(parse_file(data).card_set)


def test_text_files_of_cards(rounds):
    assert count_read(read_cards, (encoded(mutated(CLEAN, each)) for each in rounds(100)))


def test_workbooks_of_cards(rounds):
    with zipfile.ZipFile(io.BytesIO(as_workbook(TABLE))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}

    def changed(chooser):
        data, name = io.BytesIO(), chooser.choice([*parts, *["xl/worksheets/sheet2.xml"] * 9])
        with zipfile.ZipFile(data, "w") as archive:
            for each, text in (parts | {name: mutated(parts[name], chooser)}).items():
                archive.writestr(each, encoded(text))
        return data.getvalue()

    assert count_read(read_cards, map(changed, rounds(20)))


@pytest.mark.parametrize("read", [tt.new_bot, read_seat, read_user_bot])
def test_bots_names(read, rounds):
    names = ["search:nodes=500", "master:seconds=0.5", "person:Zoë", "a.b:Bot:depth=[2]", "a.py:B"]
    assert count_read(read, (mutated(each.choice(names), each) for each in rounds(200)))


@pytest.mark.full
def test_results_files(rounds, tmp_path):
    path = tmp_path / "run.jsonl"

    def resume():
        return tt.run_arena("gizmos", ["random"] * 2, games=2, workers=1, results=path, target=1)

    tt.run_arena("gizmos", ["random"] * 2, games=2, workers=1, results=path, target=1, seed=1)
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    lines[2]["forfeit"] = {"seat": 0, "kind": "raised", "reason": "KeyError"}

    def read(chooser):
        texts, at = [json.dumps(line) for line in lines], chooser.randrange(3)
        texts[at] = mutated_json(lines[at], chooser)
        path.write_bytes(encoded("\n".join([*texts, ""])))
        count_read(lambda number: tt.Game.from_record(read_game_record(path, number)), [1, 2])
        json.dumps(resume().to_json(), allow_nan=False)

    assert count_read(read, rounds(8))
    for at, change in (
        (0, {"options": lines[0]["options"] | {"x": None}}),
        (1, {"scores": [10**400, 0]}),
        (1, {"ranks": [-1, 10**400]}),
        (1, {"forfeit": {"seat": 0, "kind": [], "reason": None}}),
    ):
        texts = [json.dumps(line) for line in (*lines[:at], lines[at] | change)]
        path.write_text("\n".join([*texts, ""]))
        with pytest.raises(tt.TinkertableError, match=r"another run|is damaged"):
            resume()


def use(view):
    """Whatever is accepted must be sound: it can be sampled, played on, searched and written."""
    game = view.sample(1)
    assert game.view(view.seat).scores == view.scores
    assert tt.View.from_text(view.to_text()).to_text() == view.to_text()
    assert tt.View.from_record(view.record(), view.seat) == view
    if view.legal_moves():
        game.play(tt.hints(view, 1, nodes=100)[0].move)
        tt.new_bot("search", nodes=20).choose(view)
    for _ in range(4):
        if not game.is_over:
            game.play(game.legal_moves()[-1])
    str(view)


def views_to_damage(name):
    tables = {
        "ingenious": [{"rules": "published", "must_score": True, "two_tiles": True}, {}],
        "gizmos": [{"target": 5}],
    }
    for options in tables[name]:
        game, bot = tt.new_game(name, 3, seed=2, **options), tt.new_bot("greedy", seed=1)
        while not game.is_over:
            yield game.view(game.to_move)
            game.play(bot.choose(game.view(game.to_move)))
        yield game.view(0)


def with_other_word(text, chooser):
    """Put a word in the place of one like it, which is likelier to get past the parser."""
    words = re.findall(r"\d+|[A-Z]|[a-z_-]+|.", text)
    for _ in range(chooser.choice([1, 2, 5])):
        at = chooser.randrange(len(words))
        if words[at].isdecimal():
            words[at] = str(chooser.choice([0, 1, 2, 3, 5, 6, 9, 17, 18, 20, 36, 1023]))
        elif words[at].isupper() or words[at] == "?":
            words[at] = chooser.choice([*"RGBOYP", "RG", "PP", "?"])
    return "".join(words)


@pytest.mark.parametrize("name", ["ingenious", "gizmos"])
def test_positions(name, rounds):
    texts = [view.to_text() for view in views_to_damage(name)]
    damaged = (
        each.choice([mutated, with_other_word])(each.choice(texts), each) for each in rounds(150)
    )
    assert count_read(lambda text: use(tt.View.from_text(text)), damaged) > 15


def test_records_with_unknowns(rounds):
    views = list(views_to_damage("ingenious"))[::7]
    records = [view.record() for view in views]
    extra = ["swap", "keep", "pass", "draw ?", "due swap", "rack 1 RR RR RR", "rack 0 + PP"]

    def damaged(chooser):
        record = chooser.choice(records)
        dropped = chooser.choice(["keep", "draw", "swap", "x"])
        events = [text for text in record["events"] if not text.startswith(dropped)] or ["keep"]
        at = chooser.randrange(len(events))
        changed = chooser.choice([mutated, with_other_word])(events[at], chooser)
        events[at : at + chooser.randrange(2)] = chooser.choice(
            [[], [changed], [chooser.choice(extra)]]
        )
        return record | {"format": 2, "events": events}

    assert count_read(lambda each: use(tt.View.from_record(each, 0)), map(damaged, rounds(60))) > 5
