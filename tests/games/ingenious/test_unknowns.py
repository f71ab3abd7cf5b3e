"""Records in which draws are unknown or left out."""

import json
import pickle
from collections import Counter

import pytest

import tinkertable as tt
from tests.coach.test_coach import played
from tests.games.ingenious.scenes import scene
from tinkertable.core.partial import open_record
from tinkertable.core.replay import game_after
from tinkertable.core.snapshot import count_moves
from tinkertable.games.ingenious import Position

# After these, seat 0's lowest colours are all but red, and seat 1's all but blue.
OPENING = ["R:h4 R:h5", "B:l8 B:k8"]


def record_of(*events, players=2, **options):
    return {"format": 2, "game": "ingenious", "players": players, "options": options} | {
        "events": list(events)
    }


def view_of(*events, seat=0, **options):
    return tt.View.from_record(record_of(*events, **options), seat)


def rack(view, seat=0):
    return " ".join(Position.of(view).players[seat].rack)


def sampled_racks(view, seat, count=40):
    return [rack(view.sample(seed).view(seat), seat).split() for seed in range(count)]


def moves_in(view):
    return [event.text for event in view.events if not event.by_chance]


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (1, {"rules": "published"}),
        (2, {}),
        (3, {"two_tiles": True}),
        (3, {"must_score": True}),
        (4, {"rules": "published", "teams": True}),
    ],
)
def test_a_list_of_placements_gives_the_same_markers_and_result(players, options):
    game = played("ingenious", ["greedy"] * players, **options)
    events = [text for text in game.record()["events"] if text.startswith(("place", "pass"))]
    view = view_of(*events, seat=None, players=players, **options)
    markers = [[each.markers for each in Position.of(at).players] for at in (view, game.view(0))]
    assert (view.is_over, view.ranks, markers[0]) == (True, game.ranks, markers[1])
    assert view.sample(1).scores == game.scores


def test_a_record_that_needs_nothing_new_is_still_format_1():
    whole, begun = played("ingenious", ["greedy"] * 2), played("ingenious", ["greedy"] * 2, 4)
    assert whole.view(None).record() == whole.record()
    assert (whole.record()["format"], begun.view(0).record()["format"]) == (1, 2)


def test_a_whole_game_may_leave_out_its_keeps():
    game = scene(rack="RR RB", markers={"*": 1, "G": 0}, rules="published")
    game.play("R:h8 R:h9")
    game.play("keep")
    record = game.record()
    short = record | {"events": [text for text in record["events"] if text != "keep"]}
    assert tt.Game.from_record(short).record() == record


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (record_of("draw RG", "DRAW  ?"), 'event 2, "DRAW  \\?": A draw is not known here'),
        (record_of("draw RG", "draw ?") | {"format": 1}, "event 2.*a whole game is needed"),
        (record_of(*OPENING), "event 1.*a whole game is needed"),
        (record_of() | {"start": "turn=0"}, "not known, and a whole game is needed"),
    ],
)
def test_an_unknown_where_a_whole_game_is_needed_is_named(record, words):
    with pytest.raises(tt.RecordError, match=words):
        tt.Game.from_record(record)


def test_a_typed_record_reads_as_the_clean_one():
    lines = ["rack 0 RG RR", "place R:h4 R:h5", "draw ?", "place B:l8 O:k8", "swap BB"]
    clean = view_of(*lines, rules="published")
    typed = {"Format": 2, "GAME": "Ingenious", "players": 2, "options": {"Rules": "Published"}}
    events = ["Rack 0: gr, rr ?", " r:H5\n r:H4", "draw?", "o:k8 B:L8", "SWAP bb"]
    assert tt.View.from_record(typed | {"Events": events}, 0).record() == clean.record()


def test_a_rack_is_known_from_where_it_is_given_and_follows_the_moves():
    lines = [*OPENING, "rack 0 RG RG BO BY OP YP", "R:f8 G:f9"]
    assert rack(view_of(*OPENING)) == ""
    assert rack(view_of(*lines)) == "RG BO BY OP YP"
    view = view_of(*lines, "rack 0 + RG")
    assert rack(view) == "RG RG BO BY OP YP"
    assert view == tt.View.from_record(view.record(), 0) == pickle.loads(pickle.dumps(view))


def test_one_seat_learns_nothing_of_anothers_rack_until_the_end():
    told = view_of(*OPENING, "rack 1 PP PP")
    assert (told.record(), told.to_text()) == (
        view_of(*OPENING).record(),
        view_of(*OPENING).to_text(),
    )
    assert len({tuple(each) for each in sampled_racks(told, 1)}) > 30


def test_only_known_tiles_have_moves_and_a_bot_needs_one():
    partly = view_of(*OPENING, "rack 0 GY")
    assert {"".join(filter(str.isupper, str(move))) for move in partly.legal_moves()} == {"GY"}
    assert all("GY" in each for each in sampled_racks(partly, 0))
    for bot in ("random", "greedy", "search", "master"):
        assert tt.new_bot(bot, nodes=300).choose(partly) in partly.legal_moves()
    unknown = view_of(*OPENING)
    assert not unknown.legal_moves()
    for ask in (tt.hints, tt.new_bot("random").choose):
        with pytest.raises(tt.IllegalMoveError, match="Too little is known of seat 0's rack"):
            ask(unknown)


def test_a_pass_is_not_offered_while_an_unknown_tile_might_score():
    text = scene(rack="RG", only="h8 h9", must_score=True).view(0).to_text()
    assert [str(move) for move in tt.View.from_text(text).legal_moves()] == ["pass"]
    assert not tt.View.from_text(text.replace("racks=RG,", "racks=?,")).legal_moves()


@pytest.mark.parametrize("rules", ["basic", "published"])
def test_a_swap_may_show_all_of_its_tiles_or_some_or_none(rules):
    for shown in ((), ("RR",), ("RR", "RR", "RR", "RR")):
        view = view_of(
            "R:h4 G:h5",
            "B:l8 B:k8",
            "G:h6 G:h7",
            ["swap", "RR"][0] + " " + " ".join(shown),
            seat=1,
            rules=rules,
        )
        swap = next(event for event in view.events if event.text == "swap")
        assert (swap.seat, swap.shown, view.to_move) == (0, shown, 1)
        for seed in range(10):
            (whole,) = (each for each in view.sample(seed).view(1).events if each.text == "swap")
            assert not Counter(shown) - Counter(whole.shown)
            assert set("".join(whole.shown)) <= {"R", "G"}  # It had none of its lowest colours.


def test_a_keep_is_put_in_where_a_rack_proves_that_a_swap_was_offered():
    lines = ["R:h4 G:h5", "B:l8 B:k8", "G:h6 G:h7"]
    assert "keep" not in moves_in(view_of(*lines, "B:j8 B:i8"))
    assert moves_in(view_of(*lines, "B:j8 B:i8", "rack 0 RG RG RG RR RR GG"))[3] == "keep"
    offered = view_of(*lines, "rack 0 RG RG RG RR RR GG")
    assert [str(move) for move in offered.legal_moves()] == ["swap", "keep"]


def test_a_spectators_record_says_that_a_swap_is_on_offer():
    game = scene(rack="RR RB", markers={"*": 1, "G": 0}, rules="published")
    game.play("R:h8 R:h9")
    record = json.loads(json.dumps(game.view(None).record()))
    assert record["events"] == ["place R:h8 R:h9", "due swap"]
    assert tt.View.from_record(record, None) == game.view(None)


def test_a_draw_or_a_pass_shows_that_a_second_tile_could_not_score():
    options = {"must_score": True, "two_tiles": True}
    game = scene(rack=("RG", "BO"), only="h4 h5 h8 h9", **options)
    record = game.view(None).record()
    for events, to_move in ((["R:h4 G:h5"], 0), (["R:h4 G:h5", "draw ?"], 1)):
        assert tt.View.from_record(record | {"events": events}, None).to_move == to_move
    passed = tt.View.from_record(record | {"events": ["R:h4 G:h5", "pass"]}, None)
    assert all("P" not in "".join(each) for each in sampled_racks(passed, 1, 10))


def test_what_is_played_later_fills_in_an_earlier_rack():
    lines = ["rack 0 RG BO BY OP YP RR", *OPENING, "G:f8 G:f9"]
    before = game_after(open_record(record_of(*lines)), 2)
    assert rack(before.view(0)) == "RG GG BO BY OP YP"
    alone = open_record(record_of("R:h4 G:h5", "B:h6 B:h7", players=1, rules="published"))
    assert [rack(game_after(alone, at).view(0)) for at in range(3)] == ["RG", "BB", ""]


def test_a_tile_that_a_later_draw_may_have_brought_is_not_filled_in():
    game = open_record(record_of(*OPENING, "G:f8 G:f9"))
    assert rack(game_after(game, 0).view(0)) == "RR"


def test_no_sample_contradicts_a_real_game_whose_racks_are_given_late():
    game = played("ingenious", ["greedy"] * 3, 40, rules="published")
    events = [text for text in game.record()["events"] if text.startswith(("place", "swap"))]
    racks = [rack(game.view(seat), seat) for seat in range(3)]
    events += [f"rack {seat} {held}" for seat, held in enumerate(racks)]
    known = open_record(record_of(*events, players=3, rules="published"))
    for seed in range(10):
        sample = tt.Game.from_record(known.sample(seed).record())
        assert [rack(sample.view(seat), seat) for seat in range(3)] == racks
        assert (sample.scores, count_moves(sample)) == (game.scores, count_moves(known))


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([f"R:g{row} R:h{row}" for row in range(5, 11)], "event 6.*only 5 RR tiles"),
        (["rack 0 RG RG RG BB BB BB", "O:h4 O:h5"], "event 2.*no OO tile on the rack"),
        (["rack 0 RG RG RG BB BB BB", "rack 0 + OO"], "7 tiles, on a rack of 6"),
        (["rack 2 RG"], "seat must be a whole number from 0 to 1"),
        (["rack RG"], "is not a rack"),
        (["rack 0 RX"], '"X" is not a colour'),
        (["R:h8 G:h9", "swap"], "event 2.*No swap is on offer"),
        (["R:h4 G:h5", "swap GG"], "event 2.*no GG tile on the rack"),
        (["R:h4 G:h5", "swap"], "event 2.*No racks fit"),  # It would have six red doubles.
        (["pass"], "only when no tile can be placed"),
        (["due bonus"], "do not ask for that here"),
        (["rack 0"] * 3001, "at most 3,000 events"),
    ],
)
def test_a_record_that_could_not_be_is_refused_with_the_event_and_the_cause(events, words):
    with pytest.raises(tt.RecordError, match=words):
        view_of(*events)


def test_a_review_judges_only_the_place_of_a_tile_whose_rack_is_not_known():
    game = played("ingenious", ["random"] * 2, 10)
    review = tt.review(game.view(0).record(), nodes=400)
    for verdict in review.moves:
        assert verdict.basis == ("piece" if verdict.seat else "all")
        assert ("basis" in verdict.to_json()) == bool(verdict.seat)
    tiles = [
        [
            sorted(half[0] for half in str(hint.move).split()[1:])
            for hint in (each.played, each.best)
        ]
        for each in review.moves
    ]
    assert all(own == best for own, best in tiles[1::2])
    assert any(own != best for own, best in tiles[::2])
    assert any(each.cost > 0 for each in review.moves[1::2])
    whole = tt.review(game, nodes=400)
    assert [each.best for each in review.moves[::2]] == [each.best for each in whole.moves[::2]]


def test_a_review_does_not_judge_a_swap_of_an_unknown_rack():
    review = tt.review(record_of("R:h4 G:h5", "B:l8 B:k8", "G:h6 G:h7", "swap"), nodes=200)
    assert (review.moves[-1].basis, review.moves[-1].cost) == ("none", 0)
