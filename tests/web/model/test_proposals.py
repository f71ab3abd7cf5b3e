"""Take-backs, hints and absent seats need the other people's consent."""

from dataclasses import replace

import pytest

import tinkertable as tt
from tests.web.client import accepted, error_of, eventually
from tinkertable.web.errors import RequestError
from tinkertable.web.model import proposals, seat_actions
from tinkertable.web.model.clock import Moment
from tinkertable.web.model.seating import Seat, Seating
from tinkertable.web.model.table import new_table


def test_against_bots_a_turn_is_taken_back_at_once(api):
    table = api.table("person", "greedy")
    before = table.get(0)["view"]
    assert error_of(table.post(0, "proposals", kind="undo")) == (409, "nothing_to_undo")
    table.step()
    assert accepted(table.post(0, "proposals", kind="undo"))["moves"] == 0
    assert table.get(0)["view"] == before


def test_alone_one_move_is_taken_back_and_not_all(api):
    table = api.table("person", options={"rules": "published"})
    moves = [table.step() for _ in range(3)]
    table.agree_on("undo", 0)
    assert table.log() == moves[:2]


def test_among_people_a_take_back_waits_for_every_one(api):
    table = api.table("person", "person", "person")
    table.step()
    before = table.get(0)
    proposal = accepted(table.post(0, "proposals", kind="undo"))["proposal"]["id"]
    assert error_of(table.post(1, "proposals", kind="hints")) == (409, "proposal_open")
    for seat in (0, 1, 1):
        accepted(table.post(seat, "answers", proposal=proposal, agree=True))
        assert table.get(0) == before
    assert accepted(table.post(2, "answers", proposal=proposal, agree=True))["moves"] == 0


@pytest.mark.parametrize("ending", ["no", "move"])
def test_a_no_or_a_move_ends_the_proposal(api, ending):
    table = api.table()
    table.step()
    proposal = accepted(table.post(0, "proposals", kind="undo"))["proposal"]["id"]
    if ending == "move":
        table.step()
    else:
        accepted(table.post(1, "answers", proposal=proposal, agree=False))
    accepted(table.post(0, "proposals", kind="undo"))
    assert error_of(table.post(1, "answers", proposal=proposal, agree=True)) == (409, "no_proposal")
    assert table.log()


def test_nothing_is_taken_back_before_a_friend_has_come(api):
    table = api.table(claim=False)
    table.claim()
    table.step()
    for kind in ("undo", "hints"):
        assert error_of(table.post(0, "proposals", kind=kind)) == (409, "cannot_agree")


def test_voting_someone_out_does_not_buy_a_take_back(api):
    table = api.table()
    table.turn()
    assert table.agree_on("bot", 0, seat=1)["seats"][1]["bot"] == "club"
    assert error_of(table.post(0, "proposals", kind="undo")) == (409, "cannot_agree")


def test_only_what_came_after_someone_left_is_taken_back_without_them(api):
    table = api.table()
    table.turn(), table.turn()
    accepted(table.post(1, "leave"))
    before = table.log()
    table.turn()
    table.agree_on("undo", 0)
    assert error_of(table.post(0, "proposals", kind="undo")) == (409, "cannot_agree")
    assert table.log() == before


def test_nothing_is_taken_back_once_every_rack_has_been_shown(api):
    table = api.table("person", "random").finish()
    assert error_of(table.post(0, "proposals", kind="undo")) == (409, "game_over")


def test_a_take_back_tells_nothing_of_the_next_draw(api):
    table = api.table("person", options={"rules": "published"})
    move = table.legal(0)[0]

    def next_draw():
        after = accepted(table.move(0, table.get()["number"], move))
        table.agree_on("undo", 0)
        return after["view"]["events"][-1]["text"]

    first = next_draw()
    eventually(lambda: next_draw() != first)


def test_hints_need_consent_only_among_people(api):
    alone, table = api.table("person", "greedy"), api.table()
    assert accepted(alone.post(0, "hint"))["move"] in alone.legal(0)
    assert error_of(table.post(0, "hint")) == (403, "hints_not_agreed")
    table.agree_on("hints", 1)
    assert accepted(table.post(0, "hint"))["move"] in table.legal(0)
    assert error_of(table.post(1, "hint")) == (409, "not_your_turn")


def test_hints_end_when_someone_returns_who_never_agreed(api):
    table = api.table()
    assert accepted(table.post(1, "leave"))["hints"]
    assert not accepted(table.post(1, "return"))["hints"]


def test_the_absent_one_can_refuse_to_be_replaced(api):
    table = api.table("person", "person", "person")
    proposal = accepted(table.post(1, "proposals", kind="bot", seat=0))["proposal"]
    assert proposal["waiting"] == [2]
    after = accepted(table.post(0, "answers", proposal=proposal["id"], agree=False))
    assert (after["proposal"], after["seats"][0]["bot"]) == (None, None)


def waiting_table(seconds):
    seats = tuple(Seat(True, at, token=str(at)) for at in range(3))
    table = new_table("id", tt.new_game("ingenious", 3), Seating(seats, "", ""), Moment(0, 0))
    return table.at(Moment(seconds, seconds))


@pytest.mark.parametrize(
    ("seat", "waited", "present"), [(0, 0, []), (0, 5000, [0]), (2, 99_999, []), (1, 99_999, [])]
)
def test_a_seat_that_is_not_holding_the_table_up_is_not_absent(seat, waited, present):
    with pytest.raises(RequestError, match="long enough"):
        proposals.propose_bot(
            waiting_table(waited), 1, seat, "greedy", proposals.Presence(present, 1000)
        )


@pytest.mark.parametrize(("present", "bot"), [([1], "greedy"), ([1, 2], None)])
def test_a_second_absent_person_cannot_block_for_ever(present, bot):
    presence = proposals.Presence(present, 1000)
    table = proposals.propose_bot(waiting_table(2000), 1, 0, "greedy", presence)
    proposal = table.seating.proposal
    assert proposals.vote(table, 1, proposal.id, True, presence).seating.proposal == proposal
    later = table.with_proposal(replace(proposal, made=0))
    assert proposals.vote(later, 1, proposal.id, True, presence).seating.seats[0].bot == bot


def last_notice(summary):
    return summary["notices"][-1]["kind"]


def test_leaving_is_no_answer_to_a_take_back(api):
    table = api.table()
    table.turn(), table.turn()
    before = table.log()
    accepted(table.post(0, "proposals", kind="undo"))
    assert last_notice(accepted(table.post(1, "leave"))) == "undo_lapsed"
    assert table.log() == before


@pytest.mark.parametrize("absence", ["replaced", "left"])
def test_a_refusal_of_hints_outlives_the_refusers_absence(api, absence):
    table = api.table()
    proposal = accepted(table.post(0, "proposals", kind="hints"))["proposal"]["id"]
    accepted(table.post(1, "answers", proposal=proposal, agree=False))
    table.turn()
    table.agree_on("bot", 0, seat=1) if absence == "replaced" else accepted(table.post(1, "leave"))
    table.wait_for_bots()
    assert error_of(table.post(0, "hint")) == (403, "hints_not_agreed")
    assert error_of(table.post(0, "proposals", kind="hints")) == (409, "cannot_agree")


def test_a_request_to_replace_someone_lapses_when_they_open_the_table(api):
    table = api.table("person", "person", "person")
    accepted(table.post(1, "proposals", kind="bot", seat=0))
    with table.socket(0) as socket:
        now = socket.drain()[-1]["table"]
    assert (now["proposal"], last_notice(now)) == (None, "bot_lapsed")


def test_someone_who_has_just_sat_down_has_not_kept_the_table_waiting():
    table = seat_actions.give_seat(waiting_table(99_999), 0, "Bea", "new", None)
    with pytest.raises(RequestError, match="long enough"):
        proposals.propose_bot(table, 1, 0, "greedy", proposals.Presence([], 1000))
