"""Reads a record with unknowns, and proves it sound by having the engine play a game that fits."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tinkertable.base.errors import RecordError, TinkertableError
from tinkertable.core.records import bad_event
from tinkertable.games.ingenious.rules.clues import SHOWED_AT, SWAPPED_AT
from tinkertable.games.ingenious.rules.legality import ANSWER_DUE, NO_DRAW_DUE
from tinkertable.games.ingenious.rules.state import SWAP_OFFER, State
from tinkertable.games.ingenious.rules.tiles import ALL_COLOURS, KEEP, SWAP
from tinkertable.games.ingenious.unknowns.course import Course, Follower
from tinkertable.games.ingenious.unknowns.guessing import Guess, no_rack_fits
from tinkertable.games.ingenious.unknowns.lines import read_line
from tinkertable.games.ingenious.unknowns.racks import colours_ever_possible
from tinkertable.jit.random import new_stream
from tinkertable.jit.structs import clone, new_structs
from tinkertable.spec.hooks import LEGAL
from tinkertable.spec.past import Past, Reading, Start
from tinkertable.spec.referee import AFRESH, EVENT, HIDDEN, LOG_COLUMNS, PUBLIC_INFO, new_log
from tinkertable.spec.variant import Variant

MAX_LINES = 3000  # The longest game has half as many events.

_BEFORE_TILES = (1 << SWAPPED_AT) - 1


def read(variant: Variant, start: Start | None, texts: Sequence[object]) -> Reading:
    follower = Follower(variant, start)
    for index, text in enumerate(texts[:MAX_LINES]):
        try:
            follower.follow(read_line(variant, text), index)
        except TinkertableError as error:
            raise bad_event(index, text, error) from error
    if len(texts) > MAX_LINES:
        raise RecordError(
            "too_many_events", "A record may have at most {most:,} events.", most=MAX_LINES
        )
    course = follower.finish()
    reading = _played(variant, start, course, _guess(variant, start, course, texts))
    return reading._replace(others=tuple(follower.other_lines(course)))


def _guess(variant: Variant, start: Start | None, course: Course, texts: Sequence[object]) -> Past:
    """Find racks that fit. They have had no offer of a swap that is not written, if that can be."""
    rows = [(row.event, row.seat, 0, row.info) for row in course.rows]
    past = Past(start, np.array(rows, np.int64).reshape(-1, LOG_COLUMNS), course.notes)
    guess, streams = Guess(past, variant.players), new_stream(0, "sample")
    guess.forget_showing(
        [
            at
            for seat in range(variant.players)
            for at, colours in colours_ever_possible(past, seat)
            if (row := course.rows[at]).assumed
            and not row.info >> SHOWED_AT & colours & ALL_COLOURS
        ]
    )
    if guess.search(streams) is not None:
        guess.forget_showing([at for at, row in enumerate(course.rows) if row.assumed])
        if (count := guess.search(streams)) is not None:
            index = _to_blame(course, count)
            raise (
                no_rack_fits() if index is None else bad_event(index, texts[index], no_rack_fits())
            )
    return guess.found()


def _to_blame(course: Course, rows: int) -> int | None:
    """Find the last line before a misfit; or the swap that it leads to, which told of it."""
    rows += any(row.event == SWAP for row in course.rows[rows : rows + 1])
    return max((row.source for row in course.rows[:rows] if row.source is not None), default=None)


def _played(variant: Variant, start: Start | None, course: Course, guess: Past) -> Reading:
    """Play the guess, with a `keep` wherever the engine asks for an answer that is not there."""
    rows = list(course.rows)
    places = list(range(len(rows) + 1))  # where each of the course's rows has gone
    states: Any = clone(guess.start.states) if guess.start else new_structs(State)
    log, chance = new_log(2 * len(rows) + 1), new_stream(0, "chance")
    log[: len(rows), EVENT] = guess.log[:, EVENT]
    done = 0 if start else AFRESH
    while True:
        done, violation, seat = variant.advance(states, variant.rules, chance, log, done, len(rows))
        if violation not in (ANSWER_DUE, NO_DRAW_DUE) or states[0].phase != SWAP_OFFER:
            break
        log[done + 1 : len(rows) + 1, EVENT] = log[done : len(rows), EVENT].copy()
        log[done, EVENT] = KEEP
        rows.insert(done, rows[done]._replace(event=KEEP, seat=seat, info=0, source=None))
        places = [place + (place >= done) for place in places]
    assert (violation, done) == (LEGAL, len(rows)), "The course and the engine must agree."
    log = log[:done]
    known = log.copy()
    known[[row.event == HIDDEN for row in rows], EVENT] = HIDDEN
    known[:, PUBLIC_INFO] &= _BEFORE_TILES
    known[:, PUBLIC_INFO] |= np.array([row.info & ~_BEFORE_TILES for row in rows], np.int64)
    notes = tuple(note._replace(row=places[note.row]) for note in course.notes)
    sources = tuple(row.source for row in rows)
    return Reading(Past(start, known, notes), Past(guess.start, log), sources)
