"""Records, in memory and on disk."""

import json
import os

import pytest

import tinkertable as tt
from tinkertable.core.record_files import MAX_RECORD_BYTES, load_record, parse_record, save_record

DRAWS = [f"draw {tile}" for tile in ["RG", "RR", "BO", "BY", "OP", "YP"] * 2]
RECORD = {"format": 1, "game": "ingenious", "players": 2, "events": [*DRAWS, "place R:h4 G:h5"]}


def test_every_option_is_written_and_unknown_keys_are_ignored():
    record = tt.Game.from_record(RECORD | {"names": ["a", "b"]}).record()
    assert list(record) == ["format", "game", "players", "options", "events"]
    assert record["options"] == {
        "rules": "basic",
        "winner": "lowest",
        "must_score": False,
        "two_tiles": False,
        "teams": False,
    }


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 3, "game": None}, "format 3.*Upgrade"),
        ({"format": "1"}, '"format" must be a whole number'),
        ({"events": "draw RG"}, '"events" must be a list'),
        ({"options": {"seed": 1}}, '"seed" is not an option'),
        ({"options": {"teams": "no"}}, "must be true or false"),
        ({"events": ["pass"] * 200_001}, "at most 200,000"),
        ({"events": [*DRAWS, "place R:h4 G:h6"]}, 'event 13, "place R:h4 G:h6": h4 and h6 are not'),
        ({"events": ["draw RR"] * 6 + ["?"]}, "event 6, .*No RR tile is left"),
        ({"events": ["Draw Two"]}, '"Draw Two" is not a move'),
        ({"events": [*DRAWS, None]}, "event 13, None"),
    ],
)
def test_bad_record_names_its_error(changes, message):
    with pytest.raises(tt.TinkertableError, match=message):
        tt.Game.from_record(RECORD | changes)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
def test_record_is_read_in_any_common_encoding(encoding):
    record = RECORD | {"names": ["Zoë"]}
    text = json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert parse_record(text.encode(encoding)) == record


def test_bad_event_carries_its_cause_for_translation():
    with pytest.raises(tt.RecordError) as caught:
        tt.Game.from_record(RECORD | {"events": ["draw RR"] * 6})
    params = caught.value.params
    assert (params["number"], params["reason_code"], params["reason_tile"]) == (
        6,
        "not_in_bag",
        "RR",
    )


def test_whole_numbers_may_have_a_point_and_other_keys_anything():
    data = json.dumps(RECORD | {"format": 1.0, "players": 2.0, "rating": float("nan")}).encode()
    assert tt.Game.from_record(parse_record(data)).players == 2


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "record_empty"),
        (json.dumps(RECORD).encode()[:-9], "record_cut_short"),
        (json.dumps(RECORD).encode()[:-2], "record_cut_short"),
        (json.dumps(RECORD).encode("utf-16")[:-10], "record_cut_short"),
        (json.dumps(RECORD).encode("utf-16")[:-9], "not_json"),  # Half a character is no text.
        (b"id,name\n", "not_json"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not_json"),
        (b"[" * 100_000, "record_too_deep"),
        (b"1" * 100_000, "record_too_deep"),
        (b'{"players": 2, "players": 3}', "repeated_key"),
        (b" " * (MAX_RECORD_BYTES + 1), "record_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file_is_refused(data, code):
    with pytest.raises(tt.RecordError) as caught:
        parse_record(data)
    assert caught.value.code == code


def test_failed_save_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    save_record(path, RECORD)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(tt.RecordError, match="No space left"):
        save_record(path, {})
    assert (load_record(path), list(tmp_path.iterdir())) == (RECORD, [path])
