"""`tinkertable puzzle`, as a user types it."""

from datetime import UTC, datetime

import pytest

from tests.games.parts import WITH_PUZZLES
from tinkertable.coach.puzzles import daily_puzzle, judge


@pytest.mark.parametrize("name", WITH_PUZZLES)
def test_the_days_puzzle_explains_a_wrong_move_and_ends_on_the_right_one(command, name):
    puzzle = daily_puzzle(name, datetime.now(UTC).date())
    moves = reversed(puzzle.view.legal_moves())
    wrong = next(move for move in moves if judge(puzzle, move).outcome == "wrong")
    done = command(f"puzzle {name}", ["fly", str(wrong), puzzle.answers[0]])
    if puzzle != daily_puzzle(name, datetime.now(UTC).date()):  # Midnight has just passed.
        return test_the_days_puzzle_explains_a_wrong_move_and_ends_on_the_right_one(command, name)
    assert done.code == 0
    for words in ("is not a move", "That is not it", "Right!", f"is rated {puzzle.rating}"):
        assert words in done.out
    return None


def test_a_theme_brings_one_puzzle_after_another(command):
    done = command("puzzle gizmos --theme denial", ["answer", "", "a", "q"])
    assert (done.code, done.out.count("Answer"), done.out.count("denial")) == (0, 2, 2)


@pytest.mark.parametrize(("given", "told"), [("--theme mate", "engine"), ("--rating -5", "4000")])
def test_a_theme_or_rating_that_cannot_be_is_refused(command, given, told):
    done = command(f"puzzle gizmos {given}")
    assert (done.code, told in done.err.replace(",", "")) == (2, True)
