"""Ingenious's fields in a position's text, and the checks that such a position can be."""

import re
from collections.abc import Iterable
from typing import cast

import numpy as np

from tinkertable.base.errors import RecordError, TinkertableError, quoted
from tinkertable.games.ingenious.rules import apply, legality, notation
from tinkertable.games.ingenious.rules.scoring import lowest_colours
from tinkertable.games.ingenious.rules.state import (
    BONUS_TILE,
    FIRST_TILE,
    SECOND_TILE,
    SWAP_OFFER,
    Rules,
    State,
)
from tinkertable.games.ingenious.rules.tiles import (
    ALL_COLOURS,
    COLOUR_LETTERS,
    COLOURS,
    KIND_NAMES,
    KIND_OF_FACE,
    SWAP,
)
from tinkertable.games.ingenious.unknowns.course import too_many_tiles
from tinkertable.games.ingenious.unknowns.guessing import no_rack_fits
from tinkertable.games.ingenious.unknowns.racks import first_rack, kinds_on, set_rack
from tinkertable.jit.bits import has, size
from tinkertable.jit.structs import new_structs
from tinkertable.spec.fields import (
    NONE,
    Fields,
    PositionFormat,
    bad_value,
    not_over,
    read_number,
    write_groups,
    write_seats,
)
from tinkertable.spec.hooks import OVER
from tinkertable.spec.past import Start
from tinkertable.spec.variant import Variant

_PHASES = {"place": FIRST_TILE, "second": SECOND_TILE, "bonus": BONUS_TILE, "swap": SWAP_OFFER}
_TILE = re.compile(r"([a-z]):?([a-z]\d{1,3})-?([a-z]):?([a-z]\d{1,3})")
_LACKS = re.compile(r"(\d)([a-z]+)")


class IngeniousPositions(PositionFormat):
    fields = (
        *("tiles", "markers", "racks", "lacks", "shows"),
        *("opening", "passes", "phase", "bonuses", "turn"),
    )

    def __init__(self, variant: Variant) -> None:
        self._players, self._rules = variant.players, cast(Rules, variant.rules[0])

    def write(self, start: Start) -> dict[str, str]:
        state, seats = cast(State, start.states[0]), range(self._players)
        over = state.waiting == OVER
        # A second tile may not touch the first, which is why that one is named last.
        last = state.last_pair if state.phase == SECOND_TILE and not over else -1
        tiles = sorted(
            (event for event in start.events if 0 <= event < SWAP),
            key=lambda event: (event >> 6 == last, event),
        )
        fields = {
            "tiles": ",".join(re.sub("place|[ :]", "", notation.write(event)) for event in tiles),
            "markers": write_groups(np.asarray(state.markers)[: self._rules.teams].tolist()),
            "racks": write_groups(_rack(state, seat) for seat in seats) or "/" * seats[-1] or ",",
        }
        if over:
            return fields | {"passes": str(state.passes or ""), "turn": NONE}
        opening = ~int(state.opened) & (1 << self._players) - 1
        usual = opening == self._usually_opening(len(tiles))
        return fields | {
            "lacks": write_groups(
                [f"{state.lacking[at]}{_letters(state.lacks[at])}"]
                * bool(state.lacking[at] and state.lacks[at])
                for at in seats
            ),
            "shows": write_groups([_letters(state.shows[at])] for at in seats),
            "opening": "" if usual else write_seats(opening, self._players) or NONE,
            "passes": str(state.passes or ""),
            "phase": "" if state.phase == FIRST_TILE else list(_PHASES)[state.phase],
            "bonuses": str(state.bonuses or ""),
            "turn": str(state.seat),
        }

    def read(self, fields: Fields) -> Start:
        states, rules = new_structs(State), self._rules
        state = states[0]
        apply.start(state, rules)
        tiles = tuple(_lay(state, text) for text in fields.items("tiles"))
        opening = self._usually_opening(len(tiles))
        if "opening" in fields:
            opening = (
                0 if fields.text("opening") == NONE else fields.seats("opening", self._players)
            )
        state.opened = ~opening & (1 << self._players) - 1
        state.passes = fields.number("passes", range(self._players * bool(rules.must_score) + 1))
        self._read_markers(state, fields)
        self._read_turn(state, fields)
        self._read_racks(state, fields)
        if state.waiting != OVER:
            self._read_clues(state, fields)
            self._check_phase(state, bool(tiles))
        start = Start(states, tiles)
        try:
            for seat in range(self._players):
                first_rack(start, seat)
        except TinkertableError as error:
            raise no_rack_fits() from error
        return start

    def _usually_opening(self, tiles: int) -> int:
        return sum(1 << seat for seat in range(tiles, self._players))

    def _read_markers(self, state: State, fields: Fields) -> None:
        span = range(self._rules.track_end + 1)
        for team, given in enumerate(fields.groups("markers", int(self._rules.teams))):
            if len(given) not in (0, COLOURS):
                raise bad_value("markers", ",".join(given), "3,0,1,0,0,2/...")
            for colour, text in enumerate(given):
                state.markers[team, colour] = read_number("markers", text, span)

    def _read_turn(self, state: State, fields: Fields) -> None:
        rules, seats = self._rules, range(self._players)
        nobody = fields.text("turn") == NONE
        state.seat = 0 if nobody else fields.number("turn", seats)
        if (phase := fields.text("phase", "place")) not in _PHASES:
            raise bad_value("phase", phase, "bonus")
        apply.enter(state, _PHASES[phase])
        won = any(apply.has_won_outright(state, rules, seat) for seat in seats)
        if won or size(state.pairs) == 0 or state.passes == self._players:
            state.waiting = OVER
        elif nobody:
            raise not_over()

        markers = np.asarray(state.markers[rules.team[state.seat]])
        earned = sum((markers >= stop).sum() for stop in {rules.first_stop, rules.track_end})
        most = int(earned) if rules.has_bonuses and phase in ("second", "bonus") else 0
        state.bonuses = fields.number(
            "bonuses", range(most + 1), int(phase == "bonus" and most > 0)
        )

    def _read_racks(self, state: State, fields: Fields) -> None:
        full = int(self._rules.full_rack)
        for seat, given in enumerate(fields.groups("racks", self._players)):
            sizes = range(full, full + 1)
            if state.waiting == OVER:
                sizes = range(0 if "racks" in fields else full, full + 1)
            elif seat == state.seat and state.phase == SECOND_TILE:
                sizes = range(full - 1, full)
            elif seat == state.seat and state.phase != FIRST_TILE and self._rules.published:
                sizes = range(1 if given else full - 1, full)
            if len(given) >= sizes.stop:
                raise RecordError(
                    "rack_too_full",
                    "That makes {count} tiles, on a rack of {size}.",
                    count=len(given),
                    size=sizes.stop - 1,
                )
            if any(len(text) != 2 for text in given if text != "?"):
                raise bad_value("racks", ",".join(given), "RG,BB,?,?,?,?/...")
            state.rack_size[seat] = max(len(given), sizes.start)
            kinds = [notation.read_kind(*text) for text in given if text != "?"]
            set_rack(state, seat, kinds)
            for kind in kinds:
                if state.bag[kind] < 0:
                    raise too_many_tiles(kind)

    def _read_clues(self, state: State, fields: Fields) -> None:
        for seat, given in enumerate(fields.groups("lacks", self._players)):
            match = _LACKS.fullmatch("".join(given))
            if given and not match:
                raise bad_value("lacks", ",".join(given), "5RG/")
            if match:
                held = range(1, state.rack_size[seat] + 1)
                state.lacking[seat] = read_number("lacks", match[1], held)
                state.lacks[seat] = _colours(match[2])
        for seat, given in enumerate(fields.groups("shows", self._players)):
            state.shows[seat] = _colours("".join(given))
        if ALL_COLOURS in np.asarray(state.lacks):
            raise no_rack_fits()

    def _check_phase(self, state: State, any_tile: bool) -> None:
        """See that the rules can ask this of the mover, and note what that tells of the rack."""
        rules, seat, phase = self._rules, state.seat, state.phase
        possible = phase == FIRST_TILE or (any_tile and state.passes == 0)
        if phase == SWAP_OFFER:
            if state.lacking[seat] < state.rack_size[seat]:
                state.lacks[seat] = 0
            state.lacks[seat] |= lowest_colours(state, rules.team[seat])
            state.lacking[seat] = state.rack_size[seat]
            possible &= rules.has_swaps and state.lacks[seat] != ALL_COLOURS
        elif phase != FIRST_TILE:
            possible &= state.bonuses > 0 if phase == BONUS_TILE else rules.two_tiles
            state.shows[seat] = legality.placeable_colours(state, rules) if possible else 0
            possible &= state.shows[seat] != 0 and state.rack_size[seat] > 0
        if not possible:
            raise RecordError(
                "impossible_phase",
                'The rules cannot be at "{phase}" with these options, tiles and markers.',
                phase=list(_PHASES)[phase],
            )


def _lay(state: State, text: str) -> int:
    if not (match := _TILE.fullmatch(text)):
        raise bad_value("tiles", text, "Rh4Gh5,Bi4Bi5")
    try:
        event = cast(int, notation.parse("{}:{} {}:{}".format(*match.groups())))
        if not has(state.pairs, event >> 6):
            raise notation.illegal_move_error(legality.NOT_FREE, state, event)
        kind = int(KIND_OF_FACE[event & 63])
        if state.bag[kind] == 0:
            raise too_many_tiles(kind)
    except TinkertableError as error:
        raise RecordError(
            "bad_tile", "tile {text}: {reason}", text=quoted(text), reason=error
        ) from error
    apply.take_from_bag(state, state.seat, kind)
    apply.lay_tile(state, event >> 6, event & 63)
    return event


def _rack(state: State, seat: int) -> Iterable[str]:
    known = [KIND_NAMES[kind] for kind in kinds_on(state, seat)]
    return known + ["?"] * (state.rack_size[seat] - len(known))


def _letters(colours: int) -> str:
    return "".join(letter for at, letter in enumerate(COLOUR_LETTERS) if colours >> at & 1)


def _colours(letters: str) -> int:
    return sum({1 << notation.read_colour(letter) for letter in letters})
