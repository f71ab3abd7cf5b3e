"""Bytes become text."""

import json

import pytest

from tinkertable.base.text import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
WESTERN = ["Pump", "Caffè", "Zoë’s “Größe” – €5", "Été créé"]
OTHERS = ["🎲", "👨‍👩‍👧 ⚙️", "پمپ‌ها ۱۲", "歯車の塔", "Насос", "Đồng hồ"]


def files_with(name):
    yield json.dumps({"names": [name]}, ensure_ascii=False)
    yield json.dumps({"events": ["take RR"] * 9000, "names": [name]}, ensure_ascii=False)
    yield f"{name}\n\nid,name,level\npump,{name},1\n"
    yield "id;name;level;colour\r\n" + f"pump;{name};1;red\r\n" * 100


@pytest.mark.parametrize("name", WESTERN + OTHERS)
def test_text_comes_back_from_every_encoding_that_holds_it(name):
    for encoding in UNICODE + ["cp1252"] * (name in WESTERN):
        for text in files_with(name):
            for ended in (text, text + "\n"):  # An even length could also be UTF-16.
                assert decode(ended.encode(encoding))[0] == ended, encoding


def test_a_file_that_names_an_encoding_is_not_believed():
    text = "# charset=cp1252\nCaffè"
    assert decode(text.encode()) == (text, "utf_8")


def test_bytes_with_no_reading_are_an_error():
    with pytest.raises(UnicodeError, match="not text"):
        decode(b"\x81\x00\xd8")
