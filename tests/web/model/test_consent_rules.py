"""The table's rules hold through any run of joins, moves, proposals, leavings and repeats.

The oracle is what each person has said and done. It reads none of the model's own bookkeeping.
"""

import itertools
import random
from dataclasses import dataclass, field
from types import SimpleNamespace

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import tinkertable as tt
from tinkertable.web.errors import RequestError
from tinkertable.web.model import proposals, rematch, seat_actions
from tinkertable.web.model import table as table_module
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.payloads import summary_json
from tinkertable.web.model.seating import Seating, new_seats
from tinkertable.web.tokens import digest

ABSENT_SECONDS = 60
LINE_UPS = [
    ["person", "person", "person"],
    ["person", "person"],
    ["person", "greedy", "person"],
    ["person", "greedy"],
]
ANY = st.integers(0, 11)
CLOCK = SimpleNamespace(now=0.0, time=lambda: CLOCK.now)


@dataclass
class Person:
    token: str | None = None
    away: str | None = None  # "left" or "replaced"
    left_at: int = 0
    hints: bool | None = None  # their last word on hints
    seen: float = 0  # when they last sat down or objected


@dataclass
class Question:
    kind: str
    by: int
    seat: int | None = None
    yes: set[int] = field(default_factory=set)
    made: float = field(default_factory=CLOCK.time)


def pick(choices, index):
    return choices[index % len(choices)]


class TableRules(RuleBasedStateMachine):
    @initialize(kinds=st.sampled_from(LINE_UPS), late=st.booleans(), moves=st.integers(0, 4))
    def make_table(self, kinds, late, moves):
        self.secrets = (digest(str(number)) for number in itertools.count())
        self.random, self.present, self.earlier = random.Random(0), set(), None
        people = {at: Person() for at, kind in enumerate(kinds) if kind == "person"}
        self.begin(Seating(new_seats(kinds, False), "invite", "owner"), people)
        for _ in range(max(len(people) - late, 1)):
            self.join()
        for _ in range(moves):
            if self.can_move():
                self.move()

    def begin(self, seating, people):
        game = tt.new_game("gizmos", len(seating.seats), seed=0, target=3)
        self.table = table_module.new_table(
            next(self.secrets), game, seating, Moment(CLOCK.now, CLOCK.now)
        )
        self.people, self.question, self.moved_at = people, None, CLOCK.now
        self.by_stand_in, self.sent = [], []

    def claimed(self):
        return [at for at, person in self.people.items() if person.token]

    def playing(self):
        return [at for at in self.claimed() if not self.people[at].away]

    def free(self):
        return [at for at, each in self.people.items() if not each.token and not each.away]

    def can_act(self):
        return not self.table.summary.over and self.playing()

    def can_move(self):
        return not self.table.summary.over and self.table.summary.to_move not in self.free()

    def presence(self):
        return proposals.Presence(self.present, ABSENT_SECONDS)

    def send(self, step, keyed=True):
        """Send a request as a route does, and give the new notices, or None if it was refused."""
        before, key = (
            self.table.at(Moment(CLOCK.now, CLOCK.now)),
            next(self.secrets) if keyed else None,
        )
        try:
            self.table = seat_actions.once(before, key, step)
        except RequestError:
            return None
        if self.table is not before:
            self.sent = [*self.sent, (key, step)][-10:]
            assert seat_actions.once(self.table, key, step) is self.table
        return [
            each.kind for each in self.table.seating.notices if each.id > before.summary.version
        ]

    def expect_lapse(self, notices):
        if self.question:
            assert f"{self.question.kind}_lapsed" in notices
        self.question = None

    def seated(self, at, token, notices):
        person = self.people[at]
        if person.away or not person.token or (self.question and self.question.seat == at):
            self.expect_lapse(notices)
        person.token, person.away, person.seen = token, None, CLOCK.now

    @precondition(lambda self: len(self.claimed()) < len(self.people))
    @rule()
    def join(self):
        token = next(self.secrets)
        notices = self.send(lambda t: seat_actions.claim(t, "invite", None, "", token), keyed=False)
        self.seated(self.table.seating.seat_of(token), token, notices)

    @rule(who=ANY)
    def move_seat_by_link(self, who):
        at, link, token = pick([*self.people], who), next(self.secrets), next(self.secrets)
        self.send(lambda table: seat_actions.issue_link(table, at, link, None))
        notices = self.send(lambda t: seat_actions.claim(t, link, None, "", token), keyed=False)
        self.seated(at, token, notices)
        assert not self.table.seating.admits(link, CLOCK.now)

    @precondition(can_move)
    @rule()
    def move(self):
        at, number = self.table.summary.to_move, self.table.summary.number
        move = str(self.random.choice(self.table.logged.game.legal_moves()))
        in_person = at in self.playing()
        if in_person:
            notices = self.send(lambda table: table.submit_move([at], number, move), keyed=False)
        else:
            notices = self.send(
                lambda table: table.with_move(move) if table.summary.number == number else table,
                keyed=False,
            )
        self.by_stand_in.append(at in self.people and not in_person)
        self.moved_at = CLOCK.now
        if self.table.summary.over or (
            in_person and self.question and self.question.kind != "hints"
        ):
            self.expect_lapse(notices)

    @precondition(lambda self: self.can_act() and not self.question)
    @rule(who=ANY, kind=st.sampled_from(["undo", "hints"]))
    def ask(self, who, kind):
        by, had_hints = pick(self.playing(), who), self.table.seating.hints
        propose = proposals.propose_undo if kind == "undo" else proposals.propose_hints
        has_moved = by in self.table.logged.movers()
        notices = self.send(lambda table: propose(table, by))
        if self.claimed() == [by] and not self.free():
            assert had_hints if kind == "hints" else notices == (["undone"] if has_moved else None)
        if notices is not None and not (kind == "hints" and had_hints):
            self.question = Question(kind, by, yes={by})
            self.check_outcome(notices)

    @precondition(lambda self: self.can_act() and not self.question)
    @rule(who=ANY, wait=st.sampled_from([700, 70, 0]))
    def ask_for_a_bot(self, who, wait):
        CLOCK.now += wait
        at = pick([self.table.summary.to_move, *self.free()], who)
        by = pick([other for other in self.playing() if other != at] or [at], who)
        if at not in self.people or self.people[at].away:
            return
        notices = self.send(lambda t: proposals.propose_bot(t, by, at, "greedy", self.presence()))
        if notices is not None:
            waited = CLOCK.now - max(self.moved_at, self.people[at].seen)
            assert at in self.free() or waited >= ABSENT_SECONDS
            self.question = Question("bot", by, at, {by})
            self.check_outcome(notices)

    @precondition(lambda self: self.question)
    @rule(who=ANY, agree=st.sampled_from([True, True, False]), wait=st.sampled_from([0, 70]))
    def answer(self, who, agree, wait):
        CLOCK.now += wait
        by, asked, question = pick(self.playing(), who), self.table.seating.proposal, self.question
        notices = self.send(lambda t: proposals.vote(t, by, asked.id, agree, self.presence()))
        if agree:
            question.yes.add(by)
            if by == question.by and question.kind == "bot" and CLOCK.now > question.made:
                question.yes |= {question.seat, *set(self.people) - self.present}
            return self.check_outcome(notices)
        words = {question.by: "withdrawn", question.seat: "objected"}
        assert notices == [words.get(by, "declined")]
        if by == question.seat:
            self.people[by].seen = CLOCK.now
        if question.kind == "hints" and by != question.by:
            self.people[by].hints = False
        self.question = None
        return None

    @precondition(lambda self: self.can_act() and not self.question)
    @rule(who=ANY, kind=st.sampled_from(["hints", "undo"]), agree=st.booleans())
    def ask_and_hear_everyone(self, who, kind, agree):
        self.ask(who, kind)
        for turn in range(1, len(self.playing()) + 1):
            if self.question:
                self.answer(who + turn, agree, wait=70)

    def check_outcome(self, notices):
        """If the proposal was carried out, everyone with a say has said yes."""
        question, moves = self.question, self.table.summary.moves
        if not notices:
            return
        silent = {at: each for at, each in self.people.items() if at not in question.yes}
        if question.kind == "undo":
            assert notices == ["undone"]
            for person in silent.values():
                left_before = person.away == "left" and person.left_at <= moves
                assert left_before or (person.away and not person.token)
            del self.by_stand_in[moves:]
            self.moved_at = CLOCK.now
        elif question.kind == "hints":
            assert notices == ["hints_agreed"]
            for at in question.yes:
                self.people[at].hints = True
        else:
            assert notices == ["replaced"]
            assert silent.keys() & self.playing() <= {question.seat} - self.present
            self.people[question.seat].away = "replaced"
        self.question = None

    @precondition(can_act)
    @rule(who=ANY)
    def leave(self, who):
        at, question = pick(self.playing(), who), self.question
        person = self.people[at]
        notices = self.send(lambda table: seat_actions.leave(table, at, "greedy"))
        if question and question.kind == "hints" and at not in question.yes and not person.hints:
            person.hints = False
        person.away, person.left_at = "left", len(self.by_stand_in)
        self.expect_lapse(notices)

    @precondition(lambda self: self.claimed() != self.playing())
    @rule(who=ANY)
    def come_back(self, who):
        at = pick([at for at in self.claimed() if self.people[at].away], who)
        notices = self.send(lambda table: seat_actions.return_to_seat(table, at))
        self.seated(at, self.people[at].token, notices)

    @rule(who=ANY)
    def open_or_close_the_page(self, who):
        asked_about = self.question and self.question.seat in self.claimed()
        at = self.question.seat if asked_about else pick(self.claimed(), who)
        self.present ^= {at}
        if at in self.present:
            notices = self.send(lambda table: proposals.arrive(table, [at]))
            if self.question and self.question.seat == at:
                self.people[at].seen = CLOCK.now
                self.expect_lapse(notices)

    @precondition(lambda self: self.sent)
    @rule(which=ANY)
    def repeat_a_request_whose_answer_was_lost(self, which):
        before, (key, step) = self.table, pick(self.sent, which)
        try:
            assert seat_actions.once(before, key, step) is before
        except RequestError as error:
            if error.code != "bad_token":  # The seat that it claimed has moved on.
                raise

    @precondition(lambda self: not self.free() and self.earlier is None)
    @rule(who=ANY)
    def finish_and_play_again(self, who):
        while not self.table.summary.over:
            self.move()
        there, count = {pick(self.claimed(), who), *self.present}, len(self.table.seating.seats)
        people = {
            (at - 1) % count: Person(
                each.token, "replaced" if each.away and at not in there else None
            )
            for at, each in self.people.items()
        }
        self.earlier, self.present = self.table, {(at - 1) % count for at in self.present}
        self.begin(rematch.seating_after(self.table, there), people)

    @precondition(lambda self: self.earlier)
    @rule(who=ANY)
    def move_seat_at_the_earlier_table(self, who):
        at, link, token = pick([*self.people], who), next(self.secrets), next(self.secrets)
        old = (at + 1) % len(self.table.seating.seats)
        same_device = self.earlier.seating.seats[old].token == self.people[at].token
        linked = seat_actions.issue_link(self.earlier, old, link, None)
        self.earlier = seat_actions.claim(linked, link, None, "", token)
        notices = self.send(lambda t: rematch.follow(t, self.earlier.seating), keyed=False)
        if same_device:
            self.seated(at, token, notices)

    @invariant()
    def the_table_is_as_the_people_know_it(self):
        seats = self.table.seating.seats
        found = {at: (seats[at].token, bool(seats[at].bot)) for at in self.people}
        assert found == {at: (each.token, bool(each.away)) for at, each in self.people.items()}
        assert self.table.summary.moves == len(self.by_stand_in)
        assert bool(self.table.seating.proposal) == bool(self.question)

    @invariant()
    def nobody_has_kept_the_table_waiting_since_before_they_came(self):
        if mover := self.people.get(self.table.summary.to_move):
            assert self.table.summary.waited(CLOCK.now) == CLOCK.now - max(
                self.moved_at, mover.seen
            )

    @invariant()
    def nobody_has_hints_without_the_others_consent(self):
        for asker in self.playing() if self.table.seating.hints else ():
            for at, person in self.people.items():
                waived = person.away == "left" and person.hints is None
                assert at == asker or person.hints or waived or (person.away and not person.token)

    @invariant()
    def the_log_knows_which_moves_a_stand_in_made(self):
        changes = summary_json(self.table.summary, (), self.table.now).get("stand_ins") or [()] * 3
        movers = enumerate(self.table.logged.movers())
        found = [sum(count <= index for count in changes[at]) % 2 == 1 for index, at in movers]
        assert found == self.by_stand_in


def test_consent_seats_and_rematches_hold_through_any_run_of_requests(full, monkeypatch):
    # A table draws from a new secret at each move, which would make no run repeatable.
    monkeypatch.setattr("tinkertable.web.model.logged_game.copy_with_new_chance", tt.Game.copy)
    run = settings(
        max_examples=400 if full else 60,
        stateful_step_count=30,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(TableRules, settings=run)
