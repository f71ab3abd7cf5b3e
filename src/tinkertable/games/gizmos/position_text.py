"""Gizmos' fields in a position's text, and the checks that such a position can be."""

from collections.abc import Iterable
from typing import cast

import numpy as np

from tinkertable.base.errors import RecordError, quoted
from tinkertable.base.text import closest
from tinkertable.games.gizmos.cards.model import COLOURS, LEVELS, STORE_LIMIT
from tinkertable.games.gizmos.rules import apply, scoring
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    DISCARDING,
    DONE,
    GAIN,
    NO_CARD,
    NOT_ENDED,
    PICKING,
    ROW_LENGTH,
    STEP_SLOTS,
    Rules,
    State,
)
from tinkertable.jit.bits import flip, has, members, size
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

_GAP = "."  # No card's id has one.
_MAX_ROUND = 100_000
_MOST_TAKEN = 4
_MAX_PARTS = 500  # A hint names each part that is to go back.


class GizmosPositions(PositionFormat):
    """The decks are the cards that are named nowhere."""

    fields = (
        *("rows", "inventors", "parts", "machines", "hands", "turned"),
        *("running", "picks", "round", "last_build", "turn"),
    )

    def __init__(self, variant: Variant) -> None:
        self._players, self._rules = variant.players, cast(Rules, variant.rules[0])
        self._cards = card_set(variant).numbered
        self._numbers = {card.id.lower(): at for at, card in enumerate(self._cards)}

    def write(self, start: Start) -> dict[str, str]:
        state, seats = cast(State, start.states[0]), range(self._players)
        places = [_GAP if at == NO_CARD else self._cards[at].id for at in np.asarray(state.rows)]
        running = [divmod(at, STEP_SLOTS) for at in np.asarray(state.stack)[: state.depth].tolist()]
        return {
            "rows": write_groups(places[ROW_LENGTH * at :][:ROW_LENGTH] for at in range(LEVELS)),
            "inventors": write_groups(self._ids([state.inventor[seat]]) for seat in seats),
            "parts": write_groups(np.asarray(state.parts)[: self._players].tolist()),
            "machines": write_groups(self._ids(members(state.machines[seat])) for seat in seats),
            "hands": write_groups(self._ids(members(state.hands[seat])) for seat in seats),
            "turned": write_seats(state.turned, self._players),
            "running": ",".join(f"{self._cards[card].id}:{step}" for card, step in running),
            "picks": str(state.allowance) if state.phase == PICKING else "",
            "round": str(state.rounds + 1),
            "last_build": str(state.last_busy_round),
            "turn": NONE if state.waiting == OVER else str(state.seat),
        }

    def _ids(self, cards: Iterable[int]) -> list[str]:
        return sorted(self._cards[card].id for card in cards)

    def read(self, fields: Fields) -> Start:
        states, rules = new_structs(State), self._rules
        state = states[0]
        apply.start(state, rules)
        self._read_inventors(state, fields)
        self._read_gizmos(state, fields)
        nobody = fields.text("turn") == NONE
        state.seat = 0 if nobody else fields.number("turn", range(self._players))
        rounds = state.rounds = fields.number("round", range(1, _MAX_ROUND), 1) - 1
        state.last_busy_round = fields.number("last_build", range(rounds + 2), rounds)
        state.turned = fields.seats("turned", self._players)
        self._read_parts(state, fields)
        apply.enter(state, DISCARDING if state.stored[state.seat] > STORE_LIMIT else ACTING)
        self._read_abilities(state, fields)
        between_rounds = state.seat == 0 and state.phase == ACTING
        if between_rounds and rounds > 0 and scoring.ending(state, rules, rounds) != NOT_ENDED:
            state.waiting = OVER
        elif nobody:
            raise not_over()
        elif state.phase == ACTING:
            state.turned &= ~(1 << state.seat)
        return Start(states)

    def _number(self, text: str, *, inventor: bool | None) -> int:
        known = {
            name: at
            for name, at in self._numbers.items()
            if inventor in (None, self._cards[at].level is None)
        }
        if text not in known:
            raise RecordError(
                "unknown_inventor" if inventor else "unknown_gizmo",
                "No {sort} has the id {id}.",
                sort="inventor" if inventor else "gizmo",
                id=quoted(text),
                suggestion=closest(text, known),
            )
        return known[text]

    def _twice(self, card: int) -> RecordError:
        return RecordError("card_twice", "{card} is in two places.", card=self._cards[card].id)

    def _read_inventors(self, state: State, fields: Fields) -> None:
        for seat, given in enumerate(fields.groups("inventors", self._players)):
            if len(given) != 1:
                raise RecordError("inventor_due", "Each seat must get an inventor first.")
            card = state.inventor[seat] = self._number(given[0], inventor=True)
            if not state.spare_inventors >> card - self._rules.gizmos & 1:
                raise self._twice(card)
            state.spare_inventors ^= 1 << card - self._rules.gizmos

    def _from_deck(self, state: State, text: str) -> int:
        gizmo = self._number(text, inventor=False)
        deck = state.decks[self._rules.level[gizmo] - 1]
        if not has(deck, gizmo):
            raise self._twice(gizmo)
        flip(deck, gizmo)
        return gizmo

    def _read_gizmos(self, state: State, fields: Fields) -> None:
        for seat, given in enumerate(fields.groups("machines", self._players)):
            for text in given:
                apply.add_to_machine(state, self._rules, seat, self._from_deck(state, text))
        for seat, given in enumerate(fields.groups("hands", self._players)):
            for text in given:
                flip(state.hands[seat], self._from_deck(state, text))
        for level, given in enumerate(fields.groups("rows", LEVELS)):
            if len(given) > ROW_LENGTH:
                raise bad_value("rows", ",".join(given), "A,B,C/D,E,F/G,H,I")
            for place, text in enumerate(given, level * ROW_LENGTH):
                if text != _GAP:
                    gizmo = state.rows[place] = self._from_deck(state, text)
                    flip(state.face_up, gizmo)
                    if self._rules.level[gizmo] != level + 1:
                        raise RecordError(
                            "wrong_row",
                            "{card} is not of level {level}, so it cannot lie in that row.",
                            card=self._cards[gizmo].id,
                            level=level + 1,
                        )
            if len(given) - given.count(_GAP) < ROW_LENGTH and size(state.decks[level]):
                raise RecordError(
                    "row_not_full",
                    "The row of level {level} has a gap, and its deck could fill it.",
                    level=level + 1,
                )

    def _read_parts(self, state: State, fields: Fields) -> None:
        """Only the mover can be over the limit, by no more than one turn can have brought."""
        for seat, given in enumerate(fields.groups("parts", self._players)):
            if len(given) not in (0, COLOURS):
                raise bad_value("parts", ",".join(given), "1,0,2,0,1/...")
            most = STORE_LIMIT
            if seat == state.seat:
                own = [int(state.inventor[seat]), *members(state.machines[seat])]
                steps = [step for card in own for step in self._cards[card].when_built]
                gains = sum(len(at.parts) + at.number * (at.kind == "choose") for at in steps)
                most = min(most + max(gains, _MOST_TAKEN), _MAX_PARTS)
            for colour, text in enumerate(given):
                state.parts[seat, colour] = read_number("parts", text, range(most + 1))
            state.stored[seat] = np.asarray(state.parts[seat]).sum()
            if state.stored[seat] > most:
                raise RecordError(
                    "too_many_parts",
                    "Seat {seat} has {count} parts, and can have at most {most}.",
                    seat=seat,
                    count=int(state.stored[seat]),
                    most=most,
                )

    def _read_abilities(self, state: State, fields: Fields) -> None:
        """Each is a card of the mover's and the step that it has reached, the newest last."""
        rules, seen, step = self._rules, set[int](), 0
        for text in fields.items("running"):
            name, _, number = text.partition(":")
            card = self._number(name, inventor=None)
            step = card * STEP_SLOTS + read_number("running", number, range(1, STEP_SLOTS))
            if card in seen:
                raise self._twice(card)
            built = card < rules.gizmos and has(state.machines[state.seat], card)
            invented = card == state.inventor[state.seat] and not seen
            if not (built or invented) or rules.step_kind[step - 1] in (DONE, GAIN):
                raise _impossible_ability(text)
            seen.add(card)
            state.stack[state.depth] = step
            state.depth += 1
        if seen:
            amount = int(rules.step_amount[step - 1])
            if not apply.offer(state, rules, int(rules.step_kind[step - 1]), amount):
                raise _impossible_ability(fields.items("running")[-1])
            if state.phase == PICKING:
                state.allowance = fields.number("picks", range(1, amount + 1), amount)


def _impossible_ability(text: str) -> RecordError:
    return RecordError(
        "impossible_ability",
        "{text} is not a step of the mover's that can be waiting for a choice.",
        text=quoted(text),
    )
