"""Positions as text, and games that start from one."""

import json
import pickle
import textwrap
from urllib.parse import quote

import pytest

import tinkertable as tt
from tests.coach.test_coach import played
from tests.games.gizmos.scenes import card, inventors
from tests.games.parts import WITH_POSITIONS
from tinkertable.core.record_files import parse_record

CARDS = [
    card("Pump", when_built="choose 2 + reserve"),
    *(card(name, cost="K" * 9) for name in "abcd"),
    card("big", 2),
    *inventors(2),
]
GIZMOS = tt.new_game("gizmos", cards=CARDS).view(0).to_text().partition("; seat")[0]
ROWS = "rows=a,b,c/big/; inventors=i0/i1"


def middle(name):
    game = played(name, ["greedy"] * 3, 25)
    return game.view(game.to_move)


@pytest.mark.parametrize("name", WITH_POSITIONS)
@pytest.mark.parametrize(
    "typed",
    [
        str.upper,
        str.lower,
        lambda text: f'  "{text}"\r\n',
        lambda text: text.replace("; ", ";").replace(",", " , ").replace("=", " = ") + ";",
        lambda text: "\n".join(textwrap.wrap(text.replace(" ", ""), 30)),
        lambda text: "\ufeff" + text.replace(" ", "\xa0").replace("1", "۱"),
        lambda text: f"<http://localhost:8642/#/position/{text.replace(' ', '')}>",
        lambda text: f"https://example.org/#/position/{quote(text)}",
    ],
)
def test_a_typed_position_reads_as_the_clean_one(name, typed):
    text = middle(name).to_text()
    assert tt.View.from_text(typed(text)).to_text() == text


@pytest.mark.parametrize("name", WITH_POSITIONS)
def test_a_game_goes_on_from_a_position_and_is_saved_with_it(name):
    view = tt.View.from_text(middle(name).to_text())
    assert tt.hints(view, nodes=200)[0].move in view.legal_moves()
    game, bot = view.sample(seed=1), tt.new_bot("greedy", seed=1)
    first = game.view(0)
    for _ in range(8):
        game.play(bot.choose(game.view(game.to_move)))
    record = json.loads(json.dumps(game.record()))
    assert (record["format"], "players" in record["start"]) == (2, False)
    for copy in (tt.Game.from_record(record), pickle.loads(pickle.dumps(game)), game.copy()):
        assert copy.view(0) == game.view(0)
    seen = game.view(1)
    assert seen == tt.View.from_record(seen.record(), 1) == pickle.loads(pickle.dumps(seen))
    assert len(tt.review(record, nodes=50).moves) == 8
    for _ in range(8):
        game.undo()
    assert game.view(0) == first
    with pytest.raises(tt.IllegalMoveError, match="no move to take back"):
        game.undo()


def test_a_view_has_nothing_of_the_other_racks_that_a_text_gives():
    texts = [f"ingenious; seat=0; racks=RG,RG/{other}" for other in ("BB,OY", "PP", "")]
    one, *others = map(tt.View.from_text, texts)
    for other in others:
        assert (other.to_text(), other.record(), other) == (one.to_text(), one.record(), one)


def test_a_text_that_names_no_seat_is_the_movers_view():
    assert tt.View.from_text("ingenious; turn=1").seat == 1
    assert tt.View.from_text("ingenious; seat=none").seat is None


def test_a_card_set_of_ones_own_travels_in_the_text():
    view = tt.new_game("gizmos", cards=CARDS).view(0)
    assert tt.View.from_text(view.to_text().upper()).options == view.options


def test_a_running_ability_goes_on_from_its_step():
    game = tt.View.from_text(f"{GIZMOS}; {ROWS}; machines=pump/; running=pump:1; picks=1").sample()
    game.play("pick K")
    assert [str(move) for move in game.legal_moves()][-1] == "skip"


def test_a_position_in_a_file_is_a_record_that_starts_there():
    text = middle("gizmos").to_text()
    record = parse_record(f"{text}\r\n".encode("utf-16"))
    assert tt.View.from_record(record, middle("gizmos").seat).to_text() == text


def test_a_start_may_be_a_whole_position_but_only_of_the_same_game():
    record = {"format": 2, "game": "ingenious", "players": 2, "events": []}
    assert tt.View.from_record(record | {"start": "Ingenious; turn=1"}, 0).to_move == 1
    with pytest.raises(tt.RecordError, match="another game, players or options"):
        tt.View.from_record(record | {"start": "ingenious; players=3"}, 0)


def test_in_format_1_a_start_is_anybodys_key():
    record = tt.new_game("gizmos", seed=1).record()
    assert tt.Game.from_record(record | {"start": "12:30"}).record() == record


SIX_DOUBLES = ",".join(f"Rg{row}Rh{row}" for row in range(5, 11))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a position"),
        (None, "is not a position"),
        ("chess; turn=1", '"chess" is not a game'),
        ("ingenious;" + "x" * 200_000, "at most 200,000 characters"),
        ("ingenious; players=2 turn=1", "is not one field"),
        ("ingenious; trun=1", 'Did you mean "turn"'),
        ("ingenious; turn=0; turn=1", "two different values"),
        ("ingenious; turn=2", "from 0 to 1"),
        ("ingenious; turn=none", "the rules have not ended"),
        ("ingenious; teams=true", "needs four players"),
        ("ingenious; tiles=Rh4Gh6", "not neighbours"),
        ("ingenious; tiles=Rh4Gh5,Bh5Bh6", "h5 is already covered"),
        ("ingenious; tiles=Rh3Gh4", "start symbol"),
        ("ingenious; tiles=Ra8Gb8", "not on this board"),
        (f"ingenious; tiles={SIX_DOUBLES}", "only 5 RR tiles"),
        ("ingenious; racks=RR,RR,RR/RR,RR,RR", "only 5 RR tiles"),
        ("ingenious; racks=RG,RG,RG,BB,BB,BB,OY/", "7 tiles, on a rack of 6"),
        ("ingenious; racks=RG", "must have 2 parts"),
        ("ingenious; rules=published; markers=19,0,0,0,0,0/", "from 0 to 18"),
        ("ingenious; markers=1,2/", "cannot be read in markers"),
        ("ingenious; lacks=/6RGBOY", "No racks fit"),  # Only five tiles are all purple.
        ("ingenious; players=3; lacks=/3RGBOY/3RGBOY", "No racks fit"),
        ("ingenious; lacks=/6R; shows=/R", "No racks fit"),
        ("ingenious; racks=RG/; lacks=6R/", "No racks fit"),
        ("ingenious; tiles=Rh4Gh5; phase=bonus", 'cannot be at "bonus"'),
        ("ingenious; tiles=Rh4Gh5; phase=second", 'cannot be at "second"'),
        ("ingenious; tiles=Rh4Gh5; phase=swap", 'cannot be at "swap"'),
        ("ingenious; passes=1", "from 0 to 0"),
        ("gizmos; cards=/etc/passwd", "not a built-in card set"),
        ("gizmos; cards=packed:aaaa", "cannot be read in cards"),
        ("gizmos", "must get an inventor"),
        (f"{GIZMOS}; {ROWS}; hands=a/", "a is in two places"),
        (f"{GIZMOS}; rows=a,b,c/big/; inventors=i0/i0", "i0 is in two places"),
        (f"{GIZMOS}; {ROWS}; hands=pumq/", 'Did you mean "pump"'),
        (f"{GIZMOS}; rows=a,b,big//; inventors=i0/i1", "big is not of level 1"),
        (f"{GIZMOS}; rows=a,b/big/; inventors=i0/i1", "its deck could fill it"),
        (f"{GIZMOS}; {ROWS}; parts=/20,1,0,0,0", "21 parts, and can have at most 20"),
        (f"{GIZMOS}; {ROWS}; running=pump:1", "not a step of the mover's"),
        (f"{GIZMOS}; {ROWS}; machines=pump/; running=pump:3", "not a step of the mover's"),
        (f"{GIZMOS}; {ROWS}; machines=pump/; running=pump:1; picks=3", "from 1 to 2"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_position_that_could_not_be_is_refused_with_the_cause(text, cause):
    with pytest.raises(tt.TinkertableError, match=cause):
        tt.View.from_text(text)


def test_clues_that_hardly_any_racks_fit_hang_neither_a_sample_nor_a_search():
    view = tt.View.from_text(
        "ingenious; players=3; racks=RG,RG,RG,BB,BB,OY//; lacks=/3RGBOY/2RGBOY"
    )
    for seed in range(5):
        racks = view.sample(seed).record()["start"].partition("racks=")[2].split("/")
        assert (racks[1].count("PP"), racks[2].count("PP")) == (3, 2)
    for bot in ("search", "master"):
        assert tt.new_bot(bot, nodes=2000).choose(view) in view.legal_moves()
