"""The work for a move does not grow with the moves before it."""

import pytest

import tinkertable as tt
from tests.web.stored_tables import stored_table
from tinkertable.core.snapshot import log_of, variant_of
from tinkertable.web.model import payloads
from tinkertable.web.model.logged_game import log_entries
from tinkertable.web.model.table import table_from_history


@pytest.fixture(scope="module")
def table():
    """Three hundred moves of Gizmos, with every tenth turn taken back."""
    table, bot = (
        stored_table(tt.new_game("gizmos", target=40), {0: "a", 1: "b"}),
        tt.new_bot("random", 1),
    )
    while table.summary.moves < 300 and not table.summary.over:
        seat = table.summary.to_move
        table = table.with_move(str(bot.choose(table.logged.game.view(seat))))
        if table.summary.number % 10 == 0:
            table = table.undo_turn(seat)
    return table


@pytest.fixture
def rows_read(table, monkeypatch):
    """Counts the rows of logs that the kernels go through."""
    variant, counts = variant_of(table.logged.game), []
    advance, play, make_view = variant.advance, variant.play, variant.make_view

    def counted_advance(*arguments):
        counts.append(arguments[-1] - arguments[-2])
        return advance(*arguments)

    def counted_play(*arguments):
        counts.append(1)
        return play(*arguments)

    def counted_view(*arguments):
        counts.append(len(arguments[-1]))
        return make_view(*arguments)

    monkeypatch.setattr(variant, "advance", counted_advance)
    monkeypatch.setattr(variant, "play", counted_play)
    monkeypatch.setattr(variant, "make_view", counted_view)
    return counts


def test_a_table_is_rebuilt_in_a_few_passes(table, rows_read):
    rebuilt = table_from_history(table.logged.variant, table.summary, table.history, table.now)
    assert rebuilt.logged.log == table.logged.log
    assert rebuilt.logged.game.record() == table.logged.game.record()
    assert sum(rows_read) <= 4 * len(log_of(table.logged.game))


def test_a_records_log_is_worked_out_in_a_few_passes(table, rows_read):
    assert tuple(log_entries(table.logged.game, 7)) == table.logged.log[7:]
    assert sum(rows_read) <= 3 * len(log_of(table.logged.game))


def test_a_late_move_reads_none_of_the_past(table, rows_read):
    earlier = table.logged.after(table.summary.moves - 2)
    rows_read.clear()
    game = earlier.play(earlier.game.legal_moves()[0]).game
    payloads.frame_json(game, game.to_move, (), 0, first=False, may_move=True)
    assert sum(rows_read) == 2 + len(game.legal_moves())  # the move, its effects, and the choices
