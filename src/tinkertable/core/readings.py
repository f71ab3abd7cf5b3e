"""A record's events, read as far as they tell: all of a game, or a game with unknowns."""

from collections.abc import Sequence

import numpy as np

from tinkertable.base.errors import NotationError, RecordError, TinkertableError
from tinkertable.core.records import PLAIN_FORMAT, Record, bad_event
from tinkertable.jit.random import new_stream
from tinkertable.jit.structs import clone, new_structs
from tinkertable.spec.hooks import CHANCE, PLAYER
from tinkertable.spec.past import Past, Reading, Start, States
from tinkertable.spec.referee import AFRESH, EVENT, HIDDEN, LOG_FULL, Log, new_log
from tinkertable.spec.variant import Variant


def read_events(record: Record) -> Reading:
    """Read a record that may have unknowns. A game without secrets may be left awaiting chance."""
    _, variant, start, texts = record
    if variant.secrets:
        return variant.secrets.read(start, texts)
    past = Past(start, _read_plainly(record))
    return Reading(past, past, tuple(range(len(texts))))


def _read_plainly(record: Record) -> Log:
    _, variant, start, texts = record
    events: list[int] = []
    try:
        for text in texts:
            events.append(variant.read(text))
    except TinkertableError as error:
        play_exactly(variant, start, events)  # An earlier event's error is the one to report.
        raise bad_event(len(events), texts[len(events)], error) from error
    return play_exactly(variant, start, events)[1]


def play_exactly(
    variant: Variant, start: Start | None, events: Sequence[int] | Log
) -> tuple[States, Log]:
    """Give the states after some events, and their log. Chance does not play on."""
    states = clone(start.states) if start else new_structs(variant.state_struct)
    log, first = new_log(len(events)), 0 if start else AFRESH
    log[:, EVENT] = events
    chance = new_stream(0, "chance")
    done, violation, _ = variant.advance(states, variant.rules, chance, log, first, len(log))
    if violation != LOG_FULL:
        event = log.item(done, EVENT)
        raise bad_event(done, variant.write(event), variant.error_for(violation, states[0], event))
    return states, log


def known_states(variant: Variant, past: Past, guess: Past) -> States:
    """Give the states in which a past ends, with nothing that it does not tell."""
    states, _ = play_exactly(variant, guess.start, guess.log[:, EVENT])
    return variant.secrets.hide(past, states) if variant.secrets else states


def mover_in(states: States) -> int | None:
    if states[0].waiting == CHANCE:
        raise RecordError(
            "chance_due", "The record stops where chance must play, so there is no view yet."
        )
    return int(states[0].seat) if states[0].waiting == PLAYER else None


def has_unknowns(variant: Variant, past: Past) -> bool:
    return HIDDEN in past.log[:, EVENT] or _start_has_unknowns(variant, past.start)


def whole_events(record: Record) -> Log:
    """Give the events that a record writes or implies, or refuse it if any is unknown.

    Draws that are due at its end are left to chance.
    """
    if record.format == PLAIN_FORMAT:
        return _read_plainly(record)[:, EVENT]
    if _start_has_unknowns(record.variant, record.start):
        raise RecordError(
            "unknown_start", "The start has pieces that are not known, and a whole game is needed."
        )
    past, _, sources, _ = read_events(record)
    events = past.log[:, EVENT]
    for first in np.flatnonzero(events == HIDDEN)[:1].tolist():
        for index in (each for each in sources[first:] if each is not None):
            raise bad_event(index, record.texts[index], unknown_draw())
        return events[:first]
    return events


def unknown_draw() -> NotationError:
    return NotationError(
        "unknown_draw",
        "A draw is not known here, and a whole game is needed. "
        "A record of format 2 that has unknowns can be replayed, reviewed and viewed.",
    )


def _start_has_unknowns(variant: Variant, start: Start | None) -> bool:
    if start is None or variant.secrets is None:
        return False
    return any(variant.secrets.lacks_pieces(start.states, at) for at in range(variant.players))
