"""The notation and the text view, and the one class by which the package knows the game."""

import re
from collections.abc import Sequence
from typing import ClassVar, cast

from rich.text import Text

from tinkertable.base.errors import IllegalMoveError
from tinkertable.core.game import View
from tinkertable.core.moves import Move
from tinkertable.core.snapshot import states_of
from tinkertable.jit.decorators import Bindings
from tinkertable.spec import hooks
from tinkertable.spec.display import Display
from tinkertable.spec.options import Number
from tinkertable.spec.variant import Variant

from . import rules
from .rules import MAX_TILES, ROLL, Rules, State

_ERRORS = {
    rules.ROLL_DUE: ("roll_due", "The dice must be rolled first."),
    rules.MOVE_DUE: ("move_due", "It is a player's move, so no dice are rolled."),
    rules.NOT_OPEN: ("not_open", "Only open tiles can be shut."),
    rules.WRONG_SUM: ("wrong_sum", "The tiles must add up to {roll}."),
}


def numbers(tiles: int) -> str:
    return " ".join(str(tile) for tile in range(1, MAX_TILES + 1) if tiles >> (tile - 1) & 1)


def render_text(view: View, names: Sequence[str], whole: bool, marked: Move | None) -> Text:
    state, text = cast(State, states_of(view)[0]), Text()
    for seat, name in enumerate(names):
        status = f"rolled {state.roll}" if seat == view.to_move else f"score {view.scores[seat]}"
        style = "dim" if state.out >> seat & 1 else "bold"
        text.append(f"{name}: [{numbers(int(state.open[seat]))}] {status}\n", style)
    return text.append(f"»{marked}«" if marked else "")


class ShutTheBox(Variant):
    name = "shut_the_box"  # as its folder is called
    title = "Shut the Box"
    player_counts = range(1, 5)
    options = (Number("tiles", "How many tiles each box has.", 9, range(9, MAX_TILES + 1)),)
    state_struct, rules_struct = State, Rules
    notation_help = (("shut 2 5", "shut tiles that add up to the roll"),)
    hooks: ClassVar[Bindings] = {
        hooks.start: rules.start,
        hooks.list_moves: rules.list_moves,
        hooks.check_event: rules.check_event,
        hooks.apply: rules.apply,
        hooks.score: rules.score,
        hooks.sample_chance: rules.sample_chance,
    }
    display = Display(render_text)

    def fill_rules(self, rules: Rules) -> None:
        rules.all_tiles = (1 << cast(int, self.values["tiles"])) - 1

    def parse(self, text: str) -> int | None:
        """Kernels check no bounds, so give only numbers that are events."""
        if match := re.fullmatch(r"roll ([2-9]|1[0-2])", text):
            return ROLL + int(match[1])
        if re.fullmatch(r"shut( [1-9]| 1[0-2])+", text):
            tiles = [int(word) for word in text.split()[1:]]
            if len(set(tiles)) == len(tiles):
                return sum(1 << (tile - 1) for tile in tiles)
        return None

    def write(self, event: int) -> str:
        return f"roll {event - ROLL}" if event >= ROLL else f"shut {numbers(event)}"

    def illegal_move_error(self, violation: int, state: State, event: int) -> IllegalMoveError:
        return IllegalMoveError(*_ERRORS[violation], roll=int(state.roll))


VARIANT = ShutTheBox
