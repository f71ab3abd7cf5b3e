"""What is sent of a game that is entered by hand: with the real box, or on the analysis board."""

from typing_extensions import TypedDict

from tinkertable.core.entered import Entered, holdings
from tinkertable.core.game import require_turn, unknown_pieces, with_states
from tinkertable.core.partial import AnyGame
from tinkertable.core.position_text import write_position
from tinkertable.core.snapshot import as_start, states_of, variant_of
from tinkertable.spec import past
from tinkertable.web.errors import ErrorJson, error_json
from tinkertable.web.model.logged_game import board_of, log_entries
from tinkertable.web.model.payloads import FixedParts, Frame, fixed_parts, frame_json


class Holding(TypedDict):
    known: tuple[str, ...]
    size: int
    possible: tuple[str, ...]  # what each of the others could be


class OtherLine(TypedDict):
    line: str
    seat: int
    shows: Holding | None  # the pieces that it turns up, which may be written after it


class Misfit(TypedDict):
    line: int
    error: ErrorJson


class EnteredJson(FixedParts):
    frame: Frame | None  # with the whole log; None during the set-up
    text: str | None  # of the position
    holdings: list[Holding]  # by seat, in a game with secrets
    outcomes: tuple[str, ...]  # If chance is due, the next line must be one of these.
    others: list[OtherLine]  # what may come next, beside the frame's choices
    move_lines: tuple[int | None, ...]  # for each entry of the log, its line
    misfits: list[Misfit]


def entered_json(entered: Entered) -> EnteredJson:
    """Give all that is known, for whoever entered it."""
    sent, game = watched_json(entered), entered.game
    if game is None or sent["frame"] is None:
        return sent | {"outcomes": entered.outcomes, "misfits": _misfits(entered)}
    variant = entered.record.variant
    frame = frame_json(game, game.to_move, (), 0, first=True, may_move=False)
    frame["log"] = sent["frame"]["log"]
    if not game.is_over and not entered.outcomes:
        _add_choices(frame, game)
    return sent | {
        "frame": frame,
        "text": write_position(variant, as_start(game)),
        "holdings": list(map(_holding, holdings(game))),
        "outcomes": entered.outcomes,
        "others": [
            OtherLine(line=line, seat=seat, shows=_holding(shows) if shows else None)
            for line, seat, shows in entered.others
        ],
        "move_lines": entered.move_lines,
        "misfits": _misfits(entered),
    }


def watched_json(entered: Entered) -> EnteredJson:
    """Give what a spectator knows."""
    game, frame = entered.game, None
    if game is not None:
        frame = frame_json(game, None, log_entries(game), 0, first=True, may_move=False)
    return {
        **fixed_parts(entered.record.variant),
        "frame": frame,
        "text": None,
        "holdings": [],
        "outcomes": (),
        "others": [],
        "move_lines": (),
        "misfits": [],
    }


def _add_choices(frame: Frame, game: AnyGame) -> None:
    """If the mover has unknown pieces, the choices are for all that they may be."""
    view = game.view(game.to_move)
    if secrets := unknown_pieces(view):
        known, _, possible = holdings(game)[require_turn(view)]
        frame["pieces"] = tuple(dict.fromkeys((*known, *possible)))
        view = with_states(view, secrets.with_any(states_of(view), frame["pieces"]))
    frame["choices"] = board_of(variant_of(game)).choices(view)


def _holding(holding: past.Holding) -> Holding:
    return Holding(known=holding.known, size=holding.size, possible=holding.possible)


def _misfits(entered: Entered) -> list[Misfit]:
    return [Misfit(line=line, error=error_json(error)) for line, error in entered.misfits]
