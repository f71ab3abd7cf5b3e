"""Gizmos' fields in a position's text, and the checks that such a position can be."""

from collections.abc import Iterable
from typing import cast

import numpy as np

from tinkertable.base.errors import RecordError, quoted
from tinkertable.base.text import closest
from tinkertable.games.gizmos.cards.model import (
    COLOURS,
    GREATEST_LIMIT,
    LEVELS,
    STORE_LIMIT,
    all_steps,
)
from tinkertable.games.gizmos.rules import apply, scoring
from tinkertable.games.gizmos.rules.lasting import owns
from tinkertable.games.gizmos.rules.options import card_set
from tinkertable.games.gizmos.rules.state import (
    ACTING,
    CHOOSE,
    DISCARDING,
    DONE,
    FREE_BUILD,
    MAY_RESERVE,
    NO_CARD,
    NOT_ENDED,
    PICKING,
    ROW_LENGTH,
    STEP_SLOTS,
    TRIGGER_STEPS,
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
_TRIGGER = "!"  # after the id of a card whose trigger is running
_MAX_ROUND = 100_000
_MAX_SCORED = 100_000_000
_MOST_TAKEN = 4
_MAX_PARTS = 500  # A hint names each part that is to go back.


class GizmosPositions(PositionFormat):
    """The decks are the cards that are named nowhere."""

    fields = (
        *("rows", "inventors", "parts", "machines", "hands", "scored", "turned"),
        *("running", "picks", "acted", "round", "last_build", "turn"),
    )

    def __init__(self, variant: Variant) -> None:
        self._players, self._rules = variant.players, cast(Rules, variant.rules[0])
        self._cards = card_set(variant).numbered
        self._numbers = {card.id.lower(): at for at, card in enumerate(self._cards)}

    def write(self, start: Start) -> dict[str, str]:
        state, seats = cast(State, start.states[0]), range(self._players)
        places = [_GAP if at == NO_CARD else self._cards[at].id for at in np.asarray(state.rows)]
        scored = np.asarray(state.scored)[: self._players].tolist()
        overfull = state.phase == ACTING and state.stored[state.seat] > state.limit[state.seat]
        return {
            "rows": write_groups(places[ROW_LENGTH * at :][:ROW_LENGTH] for at in range(LEVELS)),
            "inventors": write_groups(self._ids([state.inventor[seat]]) for seat in seats),
            "parts": write_groups(np.asarray(state.parts)[: self._players].tolist()),
            "machines": write_groups(self._ids(members(state.machines[seat])) for seat in seats),
            "hands": write_groups(self._ids(members(state.hands[seat])) for seat in seats),
            "scored": write_groups([each] * any(scored) for each in scored),
            "turned": write_seats(state.turned, self._players),
            "running": ",".join(map(self._step, np.asarray(state.stack)[: state.depth].tolist())),
            "picks": str(state.allowance) if state.phase == PICKING else "",
            "acted": "no" if overfull else "",  # A small store can be overfull from the start.
            "round": str(state.rounds + 1),
            "last_build": str(state.last_busy_round),
            "turn": NONE if state.waiting == OVER else str(state.seat),
        }

    def _step(self, step: int) -> str:
        card, reached = divmod(step % TRIGGER_STEPS, STEP_SLOTS)
        return f"{self._cards[card].id}{_TRIGGER * (step >= TRIGGER_STEPS)}:{reached}"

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
        for seat, given in enumerate(fields.groups("scored", self._players)):
            most = _MAX_SCORED * bool(rules.further)
            state.scored[seat] = read_number("scored", ",".join(given) or "0", range(most + 1))
        if fields.text("acted", "no") != "no":
            raise bad_value("acted", fields.text("acted"), "no")
        overfull = state.stored[state.seat] > state.limit[state.seat]
        apply.enter(state, DISCARDING if overfull and "acted" not in fields else ACTING)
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
            card = self._number(given[0], inventor=True)
            if not state.spare_inventors >> card - self._rules.gizmos & 1:
                raise self._twice(card)
            apply.give_inventor(state, self._rules, seat, card)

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
        """Only the mover, or a seat with its starting parts, can be over its limit."""
        for seat, given in enumerate(fields.groups("parts", self._players)):
            if len(given) not in (0, COLOURS):
                raise bad_value("parts", ",".join(given), "1,0,2,0,1/...")
            most = int(state.limit[seat])
            if seat == state.seat and "acted" not in fields:
                most = self._most_in_a_turn(state)
            elif seat >= state.seat and state.rounds == 0:
                most = max(most, STORE_LIMIT)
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

    def _most_in_a_turn(self, state: State) -> int:
        """The store may have been larger as the turn began, and each build can set triggers off."""
        numbers = (int(state.inventor[state.seat]), *members(state.machines[state.seat]))
        own = [self._cards[number] for number in numbers]
        gains = sum(
            (len(step.parts) + step.number * (step.kind == "choose"))
            * (len(own) if card.whenever else 1)
            for card in own
            for step in all_steps(card)
        )
        limit = GREATEST_LIMIT if self._rules.further else STORE_LIMIT
        return min(limit + max(gains, _MOST_TAKEN), _MAX_PARTS)

    def _read_abilities(self, state: State, fields: Fields) -> None:
        """Each is a card of the mover's and the step that it has reached, the newest last.

        Triggers come after all abilities. While one runs, others wait at step 0, as may the ability
        of what set them off.
        """
        rules, seen, step, texts = self._rules, set[int](), 0, fields.items("running")
        for at, text in enumerate(texts):
            name, _, number = text.partition(":")
            card = self._number(name.removesuffix(_TRIGGER), inventor=None)
            is_trigger, after_a_trigger = name.endswith(_TRIGGER), step >= TRIGGER_STEPS
            first = is_trigger * TRIGGER_STEPS + card * STEP_SLOTS
            waits = any(_TRIGGER in later for later in texts[at + 1 : at + 2])
            step = first + read_number("running", number, range(0 if waits else 1, STEP_SLOTS))
            if first in seen:
                raise self._twice(card)
            in_turn = rules.step_kind[first] != DONE if is_trigger else not after_a_trigger
            may_run = owns(state, rules, state.seat, card) and (
                is_trigger or card < rules.gizmos or not seen
            )
            at_a_choice = step == first or rules.step_kind[step - 1] in (
                CHOOSE,
                FREE_BUILD,
                MAY_RESERVE,
            )
            if not (in_turn and may_run and at_a_choice):
                raise _impossible_ability(text)
            seen.add(first)
            apply.push(state, step)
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
