"""The options, and the rules struct that they make."""

from collections.abc import Hashable, Mapping

import numpy as np

from tinkertable.base.errors import OptionError
from tinkertable.games.ingenious.rules.board import RADIUS_FOR_PLAYERS, empty_board, free_pairs
from tinkertable.games.ingenious.rules.state import Rules
from tinkertable.games.ingenious.rules.tiles import FULL_RACK
from tinkertable.spec.options import Choice, Switch

SHORT_TRACK, LONG_TRACK = 18, 36
ENDLESS_TRACK = 1023  # The 41 hexagons of one colour cannot score this much.
WINNERS = ("lowest", "total", "highest")

OPTIONS = (
    Choice(
        "rules",
        "The boxed game's rules add an opening, a cap at 18 and bonus placements.",
        ("basic", "published"),
    ),
    Choice("winner", "Which decides: the lowest marker, the sum, or the highest.", WINNERS),
    Switch("must_score", "Every tile must score; a player who has no such place passes."),
    Switch("two_tiles", "Each turn places two tiles, which may not touch."),
    Switch("teams", "With four players, those who sit opposite share their markers."),
)


def fill_rules(rules: Rules, players: int, values: Mapping[str, Hashable]) -> None:
    teams, published = bool(values["teams"]), values["rules"] == "published"
    if teams and players != 4:
        raise OptionError(
            "teams_need_four", "teams needs four players, not {players}.", players=players
        )
    solo = published and players == 1
    rules.published = published
    rules.must_score = bool(values["must_score"])
    rules.two_tiles = bool(values["two_tiles"])
    rules.has_bonuses = published and not solo
    rules.has_swaps = not solo
    rules.winner = WINNERS.index(str(values["winner"]))
    rules.full_rack = 1 if solo else FULL_RACK
    rules.first_stop = SHORT_TRACK if published else ENDLESS_TRACK
    rules.track_end = LONG_TRACK if published and (teams or solo) else rules.first_stop
    if teams:
        rules.teams, rules.team[2], rules.team[3] = 2, 0, 1
    board = empty_board(RADIUS_FOR_PLAYERS[players])
    np.asarray(rules.board)[:] = board
    np.asarray(rules.pairs)[:] = free_pairs(board)
