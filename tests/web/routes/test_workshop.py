"""The workshop's routes, which store nothing."""

import pytest

from tests.games.gizmos.cards.test_pictures import SVG
from tests.games.gizmos.scenes import card, inventors
from tests.web.client import accepted, error_of
from tinkertable.web.workers import lab

PATH = "/app/games/gizmos/workshop"
ROWS = [card("a", 1, "R", copies="2"), card("b", 2, "B", bonus="3"), *inventors(2)]


def test_a_draft_with_problems_still_has_a_card_for_each_row(api):
    rows = [ROWS[0] | {"copies": "0"}, ROWS[1] | {"lasting": "wild"}, *ROWS[2:]]
    checked = accepted(api.post(f"{PATH}/check", {"rows": rows}))
    assert [each["id"] for each in checked["cards"]] == ["a", "b", "i0", "i1"]
    assert checked["cards"][1]["bonus"]["points"] == 3
    (problem,) = checked["problems"]
    assert (problem["params"]["row"], problem["params"]["column"]) == (2, "lasting")
    assert error_of(api.post(f"{PATH}/options", {"rows": rows}))[1] == "bad_card_set"


def test_what_is_no_set_or_picture_is_refused(api):
    assert error_of(api.get(f"{PATH}/sets/cards.csv"))[1] == "unknown_card_set"
    assert error_of(api.post(f"{PATH}/picture", content=SVG))[1] == "not_a_picture"
    assert error_of(api.post(f"{PATH}/cards", {"rows": ROWS[:3]}))[1] == "too_few_inventors"
    assert error_of(api.get("/app/games/ingenious/workshop/examples"))[0] == 400


@pytest.mark.full
def test_a_report_goes_on_with_each_request_and_a_repeat_gives_the_same(api):
    options = accepted(api.post(f"{PATH}/options", {"rows": ROWS}))["options"]
    answers = []
    while not (answers and answers[-1]["report"]) and len(answers) <= lab.GAMES:
        answers.append(accepted(api.post(f"{PATH}/report", {"players": 2, "options": options})))
    done = [each["done"] for each in answers]
    assert done == sorted(done)
    assert done[0] < done[-1] == lab.GAMES
    assert accepted(api.post(f"{PATH}/report", {"players": 2, "options": options})) == answers[-1]
    assert {line["id"] for line in answers[-1]["report"]["roles"]} == {"i0", "i1"}
