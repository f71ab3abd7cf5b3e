"""What the lab measures in Ingenious, and the kernels that count it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from tinkertable.games.ingenious.rules.apply import has_won_outright
from tinkertable.games.ingenious.rules.state import BONUS_TILE, FIRST_TILE, Rules, State
from tinkertable.games.ingenious.rules.tiles import PASS, SWAP
from tinkertable.jit.bits import size
from tinkertable.jit.decorators import Bindings, kernel
from tinkertable.jit.structs import Ints
from tinkertable.spec import tally
from tinkertable.spec.statistics import Ending, Measure, Statistics, Topic
from tinkertable.spec.tally import BaseCounters, Totals, add

BOARD_FULL, WON_OUTRIGHT, ALL_PASSED = range(3)
ROWS = TILES, BONUSES, SWAPS, PASSES = range(4)


class Counters(BaseCounters):
    counts: Annotated[Ints, f"{len(ROWS)}i8"]


@kernel
def count_event(state: State, rules: Rules, event: int, counters: Counters) -> None:
    counters.rounds += int(state.seat == 0 and state.phase == FIRST_TILE)
    counters.counts[TILES] += int(event < SWAP)
    counters.counts[BONUSES] += int(state.phase == BONUS_TILE)
    counters.counts[SWAPS] += int(event == SWAP)
    counters.counts[PASSES] += int(event == PASS)


@kernel
def count_game(state: State, rules: Rules, counters: Counters, totals: Totals) -> None:
    if has_won_outright(state, rules, state.seat):
        counters.ending = WON_OUTRIGHT
    else:
        counters.ending = BOARD_FULL if size(state.pairs) == 0 else ALL_PASSED
    for row in range(len(counters.counts)):
        add(totals, row, counters.counts[row], rules.players)


class IngeniousStatistics(Statistics):
    counters_struct = Counters
    hooks: ClassVar[Bindings] = {tally.count_event: count_event, tally.count_game: count_game}
    endings = (
        Ending("board_full", "No tile fitted on the board"),
        Ending("outright", "A player took every marker to the end"),
        Ending("all_passed", "Everyone passed"),
    )
    rows = len(ROWS)

    def topics(self) -> Sequence[Topic]:
        measures = (
            Measure("tiles", "Tiles placed", TILES, "number"),
            Measure("bonuses", "Bonus placements", BONUSES, "number"),
            Measure("swaps", "Racks swapped", SWAPS, "number"),
            Measure("passes", "Passes", PASSES, "number"),
        )
        return (Topic("turns", "Turns", "Counted for one player in one game.", measures),)
