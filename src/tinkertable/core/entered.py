"""A game that somebody enters line by line, so that it may await chance, or hold a slip."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from tinkertable.base.errors import RecordError, TinkertableError
from tinkertable.core.partial import AnyGame, game_with
from tinkertable.core.readings import play_exactly, read_events
from tinkertable.core.records import FORMAT, Record, read_record
from tinkertable.core.snapshot import past_of, states_of, variant_of
from tinkertable.spec.hooks import CHANCE
from tinkertable.spec.past import Holding, OtherLine, Reading
from tinkertable.spec.referee import BY_CHANCE, EVENT
from tinkertable.spec.variant import Variant

_MAX_STEPS_BACK = 4
_MAX_FURTHER_TRIES = 20


class Misfit(NamedTuple):
    line: int  # its index
    error: TinkertableError


class Entered(NamedTuple):
    record: Record  # of the lines before the first misfit
    game: AnyGame | None  # as it last stood with no chance due, if it ever has
    outcomes: tuple[str, ...]  # If chance is due, the next line must be one of these.
    others: tuple[OtherLine, ...]  # what may come next beside a legal move, since secrets allow it
    move_lines: tuple[int | None, ...]  # for each move, its line, unless it was left out
    misfits: tuple[Misfit, ...]


def enter(record: Record) -> Entered:
    """Follow a record as far as it fits."""
    fitting, misfits = record, []
    for steps_left in reversed(range(_MAX_STEPS_BACK)):
        try:
            reading = read_events(fitting)
            break
        except RecordError as error:
            if error.code != "bad_event" or not steps_left:
                raise
            misfits = [_misfit(error)]
            fitting = record._replace(texts=record.texts[: misfits[0].line])
    if misfits and record.variant.lasting_errors:
        misfits += _further_misfits(record, misfits[0])
    return _entered(fitting, reading, tuple(misfits))


def enter_change(before: Sequence[str], record: Record) -> Entered:
    """Follow a record whose lines have been changed, or refuse a new line that does not fit."""
    entered = enter(record)
    pairs = zip(before, record.texts, strict=False)
    first = next((at for at, (old, new) in enumerate(pairs) if old != new), len(before))
    if entered.misfits and entered.misfits[0].line == first and len(record.texts) >= len(before):
        raise entered.misfits[0].error
    return entered


def as_watched(entered: Entered) -> Entered:
    """Keep what the others at a real table know: an entered rack must give nothing away."""
    secrets = entered.record.variant.secrets
    if secrets and entered.game and not entered.game.is_over:
        record = _as_spectator(entered)
        spoken = [text for text in record.texts if text not in secrets.unspoken]
        entered = enter(record._replace(format=FORMAT, texts=spoken))
    return entered._replace(record=_as_spectator(entered))


def tidy(variant: Variant, text: object) -> str:
    """Write a line in its one form, or refuse text that is none."""
    return variant.secrets.tidy(text) if variant.secrets else variant.write(variant.read(text))


def holdings(game: AnyGame) -> list[Holding]:
    secrets, seats = variant_of(game).secrets, range(game.players)
    return [secrets.holding(past_of(game), states_of(game), at) for at in seats] if secrets else []


def _as_spectator(entered: Entered) -> Record:
    game = entered.game
    return read_record(game.view(None).record()) if game else entered.record._replace(texts=())


def _entered(record: Record, reading: Reading, misfits: tuple[Misfit, ...]) -> Entered:
    variant, (past, guess, sources, others) = record.variant, reading
    moves = (past.log[:, BY_CHANCE] == 0).nonzero()[0].tolist()
    state = play_exactly(variant, guess.start, guess.log[:, EVENT])[0][0]
    outcomes: tuple[str, ...] = ()
    if state.waiting == CHANCE:
        outcomes = tuple(map(variant.write, variant.open_outcomes(state)))
        if not moves:
            return Entered(record, None, outcomes, (), (), misfits)
        past = guess = past._replace(log=past.log[: moves.pop()])
    lines = tuple(sources[row] for row in moves)
    return Entered(record, game_with(variant, past, guess), outcomes, others, lines, misfits)


def _misfit(error: RecordError) -> Misfit:
    return Misfit(error.params["number"] - 1, cast(TinkertableError, error.__cause__))


def _further_misfits(record: Record, first: Misfit) -> Iterator[Misfit]:
    """Leaving a line out upsets the turns, so only what is wrong in any turn can be told."""
    kept = [at for at in range(len(record.texts)) if at != first.line]
    for _ in range(_MAX_FURTHER_TRIES):
        try:
            read_events(record._replace(texts=[record.texts[at] for at in kept]))
            return
        except RecordError as error:
            if error.code != "bad_event" or error.params["reason_code"] == "no_rack_fits":
                return
            line, cause = _misfit(error)
            if cause.code in record.variant.lasting_errors:
                yield Misfit(kept[line], cause)
            del kept[line]
