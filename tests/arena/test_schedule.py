"""Seats rotate, so that no bot is favoured."""

import itertools
from collections import Counter

import pytest

from tinkertable.arena.schedule import Schedule

TABLES = [(2, 2), (3, 3), (4, 4), (4, 2), (1, 1)]  # players and teams


@pytest.mark.parametrize("bots", range(2, 7))
@pytest.mark.parametrize(("players", "teams"), TABLES)
def test_in_each_round_every_bot_has_every_seat_and_rival_equally(bots, players, teams):
    schedule = Schedule(bots, players, teams)
    for past in range(3):
        numbers = range(past * schedule.games_per_round, (past + 1) * schedule.games_per_round)
        games = [schedule.seats(number) for number in numbers]
        seats = Counter(place for game in games for place in enumerate(game))
        assert (len(seats), len(set(seats.values()))) == (bots * players, 1)
        pairs = (itertools.permutations(game, 2) for game in games)
        meetings = Counter(pair for each in pairs for pair in each if pair[0] != pair[1])
        assert (len(meetings), len(set(meetings.values()))) == (
            (bots * (bots - 1), 1) if teams > 1 else (0, 0)
        )


def test_partners_are_one_bot():
    schedule = Schedule(3, players=4, teams=2)
    assert [schedule.seats(game) for game in range(3)] == [(0, 1, 0, 1), (1, 0, 1, 0), (0, 2, 0, 2)]


def test_every_order_round_the_table_comes_up():
    assert len({Schedule(4, 4, 4).seats(game) for game in range(24)}) == 24
