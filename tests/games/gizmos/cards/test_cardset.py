"""Card sets as rows, and the built-in set."""

import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import card, inventors, position


def problems(rows):
    with pytest.raises(tt.CardSetError) as caught:
        tt.new_game("gizmos", cards=rows)
    return [str(problem) for problem in caught.value.problems or [caught.value]]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"id": "a b"}, '"a b" is not an id'),
        ({"level": "4"}, "not a level"),
        ({"colour": ""}, "must have a colour"),
        ({"produces": "bleu"}, '"bleu" is not a colour. Did you mean "blue"?'),
        ({"red": "100"}, "from 0 to 99"),
        ({"red": "-1"}, "from 0 to 99"),
        ({"red": "1.5"}, "from 0 to 99"),
        ({"red": 10**5000}, "from 0 to 99"),
        ({"red": [1]}, "not text"),
        ({"when_built": "gain RRRRRRRRR"}, "1 to 8 parts"),
        ({"when_built": "choose 9"}, "from 1 to 8"),
        ({"when_built": "free build 4"}, "from 1 to 3"),
        ({"when_built": "reserve 2"}, "not an ability"),
        ({"when_built": "+".join(["reserve"] * 5)}, "At most 4 may be joined"),
        ({"bonus": "1 per 0 parts"}, "from 1 to 99"),
        ({"bonus": "1 per level-1 parts"}, "not a bonus"),
        ({"prodcues": "B"}, 'Did you mean "produces"?'),
        ({"name": "x" * 201}, "at most 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_cell_is_named_by_row_and_column(cells, words):
    (problem,) = problems([card("fine"), card("a") | cells, *inventors()])
    assert problem.startswith(f'row 2, "{next(iter(cells))}": ')
    assert words in problem


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([card("a"), card("A"), *inventors()], "row 1 has the id"),
        ([card("a"), *inventors(1)], "2 players need as many inventors"),
        ([card("a"), *inventors(17)], "at most 250 gizmos and 16 inventors"),
        ([*(card(f"g{at}") for at in range(251)), *inventors()], "at most 250 gizmos"),
        (inventors(), "at least one gizmo"),
        ([card("a"), *inventors(2, red="1")], "An inventor has no"),
        ([card("a"), "b", *inventors()], "not a card's row"),
        (7, "name or a list of rows"),
    ],
)
def test_bad_set_is_refused(rows, words):
    assert words in problems(rows)[0]


def test_all_problems_are_listed_at_once():
    rows = [card("a", produces="X", bonus="lots"), card("b", 9) | {"red": True}, *inventors()]
    assert [problem.split(":")[0] for problem in problems(rows)] == [
        'row 1, "bonus"',
        'row 1, "produces"',
        'row 2, "red"',
        'row 2, "level"',
    ]


def test_record_carries_a_users_rows_as_they_were_given():
    rows = [card("a", name="دمنده", produces="b > b"), *inventors()]
    assert tt.new_game("gizmos", cards=rows).record()["options"]["cards"] == rows


def test_numbers_and_notes_are_welcome_in_rows():
    rows = [
        {"id": 7, "level": 2.0, "Color": "B", "red": 3, "blue": None, "notes": "?"},
        *inventors(),
    ]
    read = position(tt.new_game("gizmos", cards=rows)).cards["7"]
    assert (read.level, read.colour, read.cost) == (2, "B", "RRR")


def test_record_names_the_built_in_set_by_number():
    assert tt.new_game("gizmos").record()["options"]["cards"] == "standard-2"


def test_text_is_never_taken_for_a_files_path(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("id,level,colour\na,1,red\nx,inventor,\ny,inventor,\n")
    assert tt.new_game("gizmos", cards=path).record()["events"][2] == "deal a"
    with pytest.raises(tt.OptionError, match="not a built-in card set"):
        tt.new_game("gizmos", cards=str(path))


def test_standard_set_has_what_it_promises():
    cards = position(tt.new_game("gizmos")).cards.values()
    gizmos, people = (
        [each for each in cards if each.level],
        [each for each in cards if not each.level],
    )
    assert (len(gizmos), len({each.name for each in gizmos})) == (104, 104)
    assert len({each.when_built for each in people}) == len({each.bonus for each in people}) == 4
    prices = [[len(each.cost) for each in gizmos if each.level == level] for level in (1, 2, 3)]
    assert max(prices[0]) <= min(prices[1])
    assert max(prices[1]) <= min(prices[2])
    kinds = {step.kind for each in gizmos for step in each.when_built}
    assert kinds == {"gain", "choose", "free build", "reserve"}
    bonuses = [each.bonus for each in cards if each.bonus]
    assert len({(each.things, bool(each.colour), bool(each.level)) for each in bonuses}) == 6
    assert all(each.produces.trigger == each.produces.yields for each in gizmos if each.produces)
    assert any((each.level, each.cost) == (1, "RBB") for each in gizmos)
    assert any(step.kind == "gain" for each in people for step in each.when_built)
