"""CSV that no spreadsheet evaluates."""

from hypothesis import given
from hypothesis import strategies as st

from tinkertable.base.csv import csv_text, escape_formula, unescape_formula


@given(st.text("'=+-@\t\r 1a", max_size=4), st.text())
def test_escaped_text_is_no_formula_and_comes_back_whole(start, rest):
    escaped = escape_formula(start + rest)
    assert not escaped.startswith(tuple("=+-@\t\r"))
    assert unescape_formula(escaped) == start + rest


def test_a_report_keeps_names_as_text_and_numbers_as_numbers():
    rows = [{"name": "1-2", "value": -1, "note": "=A1"}, {"name": "'Tis", "note": "3 cards"}]
    assert csv_text(["name", "value", "note"], rows) == (
        "\ufeffname,value,note\n'1-2,-1,'=A1\n'Tis,,3 cards\n"
    )
