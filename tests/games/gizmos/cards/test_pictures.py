"""A card's own picture: where it may come from, and that it is small and only pixels."""

import base64
import io
import random

import pytest
from PIL import Image

import tinkertable as tt
from tests.games.gizmos.cards.test_workbooks import with_column
from tests.games.gizmos.scenes import card, inventors
from tinkertable.games.gizmos.cards import pictures
from tinkertable.games.gizmos.cards.files import open_file, parse_file

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def png(side=300, seed=0):
    noise, data = random.Random(seed).randbytes(3 * side * side), io.BytesIO()
    Image.frombytes("RGB", (side, side), noise).save(data, "PNG")
    return data.getvalue()


def data_url(kind, data):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def test_a_picture_is_drawn_afresh_within_the_limit():
    art = pictures.shrink(png() + b"<script>")
    assert len(art) <= pictures.MAX_ART_LENGTH
    assert b"<script>" not in base64.b64decode(art.partition(",")[2])
    assert pictures.read_art(art) == art


@pytest.mark.parametrize(
    "art", [data_url("svg+xml", SVG), data_url("png", SVG), data_url("svg+xml", png(4)), "data:,x"]
)
def test_a_game_takes_no_art_that_could_run(art):
    with pytest.raises(tt.CardSetError, match="not a whole picture"):
        tt.new_game("gizmos", cards=[card("a", art=art), *inventors()])


def test_too_many_pixels_are_refused_before_they_are_decoded():
    Image.new("1", (6000, 6000)).save(data := io.BytesIO(), "PNG")
    with pytest.raises(tt.CardSetError, match="at most 10 MB and 25 million pixels"):
        pictures.shrink(data.getvalue())


def test_only_a_file_on_disk_names_pictures_and_only_in_its_own_folder(tmp_path):
    (folder := tmp_path / "set").mkdir()
    for each in (tmp_path, folder):
        (each / "a.png").write_bytes(png(8))
    data = with_column("art", "a.png", "../a.png", str(tmp_path / "a.png"), "", "")
    (folder / "cards.csv").write_bytes(data)
    found = open_file(folder / "cards.csv")
    assert [bool(each.art) for each in found.card_set.cards] == [True, False, False, False, False]
    assert [note.code for note in found.notes] == ["ignored_art"]
    assert not any(each.art for each in parse_file(data).card_set.cards)
    game = tt.new_game("gizmos", cards=[card("a", art=str(folder / "a.png")), *inventors()])
    assert tt.games.gizmos.Position.of(game.view(0)).cards["a"].art == ""


def test_a_games_pictures_are_shrunk_to_fit_together():
    arts = [pictures.shrink(png(200, seed)) for seed in range(6)]
    assert sum(map(len, arts)) > pictures.MAX_ART_IN_A_GAME
    fitted = pictures.fit_for_a_game(arts)
    assert all(fitted)
    assert sum(map(len, fitted)) <= pictures.MAX_ART_IN_A_GAME
