"""Runs the games of `in_other_browsers.py`, with their server, where there is no network."""

from pathlib import Path

import pytest

from tests.isolated import run_isolated


@pytest.mark.full
def test_both_games_are_played_to_the_end_in_firefox_and_webkit():
    run_isolated(Path(__file__).with_name("in_other_browsers.py"))
