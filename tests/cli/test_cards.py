"""`cards check`, `export` and `print`, and card files in other commands."""

import json
from pathlib import Path

import pytest

import tinkertable as tt
from tinkertable.games.gizmos import load_cards

SMALL = "id;level;colour;red\na;1;red;1\nb;1;blue;30\nx;inventor\ny;inventor\n"


def test_built_in_set_survives_a_workbook_and_a_csv(command):
    assert command("cards export standard a.xlsx").code == 0
    assert command("cards export a.xlsx b.csv").code == 0
    assert "Playable: 104 gizmos and 4 inventors" in command("cards check b.csv").out
    own, built_in = (
        tt.new_game("gizmos", seed=1, cards=each) for each in (Path("b.csv"), "standard")
    )
    assert own.view(0).to_json()["components"] == built_in.view(0).to_json()["components"]


def test_check_lists_every_problem_on_a_line_of_its_own(command):
    Path("cards.csv").write_text(
        "My set\n\nid,level,colour,produces\na,1,red,bleu\nb,7,red\nx,inventor\n"
    )
    done = command("cards check cards.csv")
    assert done.code == 2
    assert done.err.splitlines() == [
        'cards.csv, row 4, "produces": "bleu" is not a colour. Did you mean "blue"?',
        'cards.csv, row 5, "level": "7" is not a level. Choose 1, 2, 3 or inventor.',
        "tinkertable: 2 problems to mend.",
    ]


def test_warnings_leave_a_set_playable_but_one_inventor_does_not(command):
    Path("cards.csv").write_text(SMALL)
    done = command("cards check cards.csv")
    assert (done.code, "warning: row 3: b can never be paid for" in done.out) == (0, True)
    Path("cards.csv").write_text(SMALL.removesuffix("y;inventor\n"))
    assert command("cards check cards.csv").code == 2


def test_export_keeps_the_file_that_it_replaces(command):
    Path("mine.csv").write_text(SMALL)
    assert "mine.csv.1.bak" in command("cards export standard mine.csv").out
    assert Path("mine.csv.1.bak").read_text() == SMALL
    assert ".csv or .xlsx" in command("cards export standard mine.pdf").err


def test_card_file_plays_and_travels_in_the_record(command, data_folder):
    Path("cards.csv").write_text(SMALL)
    rows = load_cards("cards.csv")
    assert command("simulate gizmos --games 5 -o cards=cards.csv").code == 0
    command("play gizmos person person -o cards=cards.csv", ["build a", "save game.json"])
    Path("cards.csv").unlink()
    summary = json.loads(command("replay game.json --json").out)
    assert (summary["options"]["cards"], summary["scores"]) == (rows, [1, 0])


@pytest.mark.parametrize(
    "line",
    [
        "simulate gizmos --games 5 -o cards=cards.csv",
        "lab gizmos --games 20 --bot random -o cards=cards.csv",
        "play gizmos greedy greedy -o cards=cards.csv",
        "cards export cards.csv tidy.csv",
    ],
)
def test_what_a_file_has_besides_cards_is_named_once_wherever_it_is_used(command, line):
    Path("cards.csv").write_text(SMALL.replace("red\na;1;red;1", "red;notes\na;1;red;1;nice"))
    done = command(line)
    assert (done.code, (done.out + done.err).count('Columns passed over: "notes".')) == (0, 1)


def test_print_can_keep_to_the_cards_that_differ(command):
    assert "Wrote 21 cards" in command("cards print cascade-1 --differs-from standard-1").out
    assert Path("cascade-1-print.html").stat().st_size > 0
    assert "nothing to print" in command("cards print standard --differs-from standard-2").out
    assert "must end in .html" in command("cards print standard cards.pdf").err
