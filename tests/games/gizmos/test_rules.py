"""Each rule of Gizmos, by name."""

import pytest

import tinkertable as tt
from tests.games.gizmos.scenes import card, inventors, position, scene, store, texts

BLUE, OTHER_BLUE = card("b1", produces="B"), card("b2", produces="B")


def error_code(game, move):
    with pytest.raises(tt.IllegalMoveError) as caught:
        game.play(move)
    return caught.value.code


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def test_set_up_seats_inventors_and_then_deals_by_level():
    game = tt.new_game("gizmos", 3)
    events = [text.split() for text in game.record()["events"]]
    assert [verb for verb, _ in events] == ["inventor"] * 3 + ["deal"] * 9
    assert [position(game).cards[name].level for _, name in events[3:]] == [1] * 3 + [2] * 3 + [
        3
    ] * 3


@pytest.mark.parametrize(
    ("options", "last"),
    [
        ({}, dict.fromkeys("RBGYK", 4)),
        ({"start": "even"}, dict.fromkeys("RBGYK", 1)),
        ({"start_black": False}, dict.fromkeys("RBGY", 4)),
    ],
)
def test_starting_parts(options, last):
    assert store(tt.new_game("gizmos", 4, **options), 3) == last


def test_take_two_of_a_colour_or_one_of_each():
    assert store(play(scene(), "take GG")) == {"G": 2}
    assert store(play(scene(), "TAKE ygbr")) == dict.fromkeys("RBGY", 1)


@pytest.mark.parametrize(
    ("move", "code"),
    [("take KK", "cannot_take_black"), ("take R", "wrong_take"), ("take RBG", "wrong_take")],
)
def test_never_take_black_or_fewer(move, code):
    assert error_code(scene(), move) == code


def test_build_pays_exactly_and_the_row_is_refilled():
    game = scene(offered=[card("a", cost="RBB"), card("b"), card("c"), card("d")], parts="RRBBK")
    game.play("build a")
    assert store(game) == {"R": 1, "K": 1}
    assert (position(game).rows[0], position(game).players[0].machine) == (("d", "b", "c"), ("a",))


def test_black_is_not_wild():
    game = scene(offered=[card("a", cost="RBB")], parts="RBKKK")
    with pytest.raises(tt.IllegalMoveError, match="a needs 1 blue more"):
        game.play("build a")


def test_reserved_card_is_open_and_only_its_holder_can_build_it():
    game = play(scene(offered=[card("a"), card("b")]), "reserve a")
    assert position(game).players[0].hand == ("a",)
    assert position(game).rows[0] == (None, "b", None)
    assert error_code(game, "build a") == "out_of_reach"
    assert error_code(game, "reserve a") == "not_face_up"
    assert position(play(game, "invent", "build a")).players[0].machine == ("a",)


def test_inventor_is_turned_until_its_owners_next_turn():
    game = play(scene(inventor={"when_built": "gain KR"}), "invent")
    assert (store(game), position(game).players[0].turned) == ({"R": 1, "K": 1}, True)
    assert not position(play(game, "take RR")).players[0].turned


def test_inventor_may_be_used_even_to_no_effect():
    assert play(scene(inventor={"when_built": "free build 3"}), "invent").to_move == 1


def test_full_store_may_take_and_then_returns_parts_one_at_a_time():
    game = play(scene(parts="R" * 20), "take RR")
    assert (texts(game), position(game).amount) == (["discard R"], 2)
    assert error_code(game, "discard B") == "none_to_return"
    assert play(game, "discard R").to_move == 0
    assert play(game, "discard R").to_move == 1


def test_gizmo_does_not_fire_on_its_own_yield():
    assert store(play(scene([BLUE]), "take BB")) == {"B": 4}


def test_two_producers_of_a_colour_fill_the_store():
    assert store(play(scene([BLUE, OTHER_BLUE]), "take BB")) == {"B": 20}


def test_under_once_a_gizmo_fires_once_for_each_direct_part():
    game = scene([BLUE, OTHER_BLUE, card("k", produces="B>K")], chain="once")
    assert store(play(game, "take BB")) == {"B": 6, "K": 2}


def test_gizmos_fire_in_the_colour_order_of_their_yields():
    built = [card("k", produces="R>K"), card("g", produces="R>G"), card("y", produces="R>Y")]
    assert store(play(scene(built, parts="B" * 16), "take RR")) == {"R": 2, "B": 16, "G": 1, "Y": 1}


def test_chains_run_in_colour_order_each_to_its_end():
    built = [card("g", produces="G"), BLUE, OTHER_BLUE]
    assert store(play(scene(built), "take RBGY")) == {"R": 1, "B": 17, "G": 1, "Y": 1}


def test_oldest_part_leaves_the_queue_first():
    links = ["R>B", "R>G", "B>Y", "G>K", "Y>Y"]
    game = scene([card(f"c{at}", produces=link) for at, link in enumerate(links)])
    chain = game.preview("take RR").chain
    assert [step.gizmo for step in chain[:5]] == ["c0", "c1", "c2", "c3", "c4"]
    assert [step.cause for step in chain[:6]] == [None, None, "c0", "c1", "c2", None]


def test_direct_parts_always_arrive_while_yields_are_lost():
    game = scene([BLUE, card("k", produces="B>K")], parts="R" * 19)
    assert game.preview("take BB").lost == 4
    assert store(play(game, "take BB")) == {"R": 19, "B": 2}


def test_own_production_counts_for_the_when_built_ability():
    game = scene(offered=[card("a", when_built="gain K", produces="K")])
    assert store(play(game, "build a")) == {"K": 2}


def test_row_is_refilled_before_the_ability_runs():
    game = scene(offered=[card("a", when_built="reserve"), card("b"), card("c"), card("d")])
    assert sorted(texts(play(game, "build a"))) == ["reserve b", "reserve c", "reserve d", "skip"]


def test_chosen_parts_arrive_one_at_a_time_and_may_be_black():
    game = play(scene([BLUE], inventor={"when_built": "choose 2"}), "invent", "pick B")
    assert (store(game), error_code(game, "skip")) == ({"B": 2}, "pick_due")
    assert store(play(game, "pick K")) == {"B": 2, "K": 1}


def test_free_build_is_from_the_hand_up_to_a_level_and_may_be_skipped():
    hand = [card("low", 2, "KKKK"), card("high", 3)]
    game = play(scene([], hand, [card("row")], inventor={"when_built": "free build 2"}), "invent")
    assert texts(game) == ["build low", "skip"]
    assert error_code(game, "build high") == "level_too_high"
    assert error_code(game, "build row") == "not_in_hand"
    assert play(game.copy(), "skip").to_move == 1
    assert position(play(game, "build low")).players[0].machine == ("low",)


def test_freely_built_cards_ability_runs_before_the_next_step():
    hand = [card("inner", when_built="choose 1")]
    game = scene(hand=hand, inventor={"when_built": "free build 1 + gain R"})
    assert store(play(game, "invent", "build inner")) == {}
    assert store(play(game, "pick G")) == {"R": 1, "G": 1}


def test_may_with_nothing_to_choose_from_takes_no_move():
    game = scene(offered=[card("a", when_built="reserve + free build 3 + gain R")])
    assert (play(game, "build a").to_move, store(game)) == (1, {"R": 1})


def test_free_builds_nest_as_deep_as_the_set_and_the_store_passes_255():
    ability = "free build 1 + gain RRRRRRRR"
    hand = [card(f"g{at}", cost="K", when_built=ability) for at in range(249)]
    game = play(scene(hand=hand, inventor={"when_built": ability}), "invent")
    play(game, *(f"build g{at}" for at in range(249)))
    assert store(game) == {"R": 2000}


@pytest.mark.parametrize(
    ("bonus", "points"),
    [
        ("2", 2),
        ("1 per gizmo", 4),
        ("3 per 3 gizmos", 3),
        ("2 per red gizmos", 6),
        ("1 per 2 level-2 gizmos", 1),
        ("1 per 2 parts", 3),
        ("5 per 2 black part", 5),
    ],
)
def test_bonus_counts_own_built_gizmos_and_stored_parts(bonus, points):
    built = [card("a", bonus=bonus), card("b", 2), card("c", 2, colour="blue"), card("d", 3)]
    game = scene(built, [card("held", 2, bonus="50")], parts="RRBBKKK")
    assert game.scores == (8 + points, 0)


def test_inventors_bonus_counts():
    assert scene(parts="KKKK", inventor={"bonus": "1 per 2 black parts"}).scores == (2, 1)


def test_round_is_played_out_after_the_target():
    game = play(scene(offered=[card("a"), card("b")], target=1, players=3), "build a", "invent")
    assert (game.is_over, position(game).ending) == (False, "target")
    assert play(game, "invent").is_over


def test_game_ends_when_no_card_is_left_in_rows_or_hands():
    game = play(scene(offered=[card("a")]), "reserve a", "invent")
    assert not game.is_over
    assert position(play(game, "build a", "invent")).ending == "no cards"
    assert game.is_over


def test_game_ends_after_ten_whole_rounds_without_building():
    game = play(
        scene(offered=[card("a"), card("b")]), *["invent"] * 18, "build a", *["invent"] * 20
    )
    assert not game.is_over
    assert (play(game, "invent").is_over, position(game).ending) == (True, "stalled")


@pytest.mark.parametrize(
    ("first", "second", "ranks"),
    [
        (card("a", 2, bonus="1"), card("b", 3), (2, 1)),
        (card("a", 2), card("b", 1, bonus="1"), (1, 2)),
        (card("a", 2), card("b", 2), (1, 1)),
    ],
)
def test_tie_goes_to_the_higher_levels(first, second, ranks):
    assert play(scene(offered=[first, second]), "build a", "build b").ranks == ranks


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        (["inventor i0", "inventor i0"], "already has i0"),
        (["inventor i0", "deal a"], "must get an inventor"),
        (["inventor i0", "inventor i1", "deal high"], "not in the deck"),
        (["inventor i0", "inventor i1", "take RR"], "must be dealt"),
    ],
)
def test_chance_in_a_record_obeys_the_rules(events, reason):
    options = {"cards": [card("a"), card("high", 2), *inventors()]}
    record = {"format": 1, "game": "gizmos", "players": 2, "options": options, "events": events}
    with pytest.raises(tt.RecordError, match=f"event {len(events)}, .*{reason}"):
        tt.Game.from_record(record)


def test_mistyped_id_gets_a_suggestion():
    with pytest.raises(tt.NotationError, match='Did you mean "Bellows"'):
        scene(offered=[card("Bellows")]).play("build belows")
