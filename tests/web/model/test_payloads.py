"""No rack and no token reaches anyone but its seat."""

import json
import re
import stat
import sys
from contextlib import ExitStack

import pytest

import tinkertable as tt
from tests.web.client import Table, accepted, error_of
from tests.web.stored_tables import insert_table
from tinkertable.web.tokens import digest

TILE = re.compile("[RGBOYP]{2}")


def request_everything(table, seat):
    """Ask for all that a seat or a spectator can, whether or not it is given."""
    token, client = table.tokens.get(seat), table.client
    now = table.get(seat)
    table.legal(seat)
    client.get(f"{table.api}/record", token)
    client.post("/app/summaries", {"tables": [{"id": table.id, "tokens": [token or ""]}]}, token)
    for moves in (0, now["number"] // 2, now["number"]):
        table.frame(seat, moves)
        for other in range(now["view"]["players"]):
            table.frame(seat, moves, seat=other)
    for move in ("swap", "keep", "pass", "draw RG", "place R:a1 G:a2"):
        table.move(seat, now["number"] + (seat == now["to_move"]), move)
    for frames in (True, False):
        with table.socket(*([] if seat is None else [seat]), frames=frames, number=1) as socket:
            socket.next()


def tiles_in(value):
    """Find every list of tiles, and the tile of every draw, outside what a swap showed."""
    if isinstance(value, dict):
        return [found for key in value.keys() - {"shown"} for found in tiles_in(value[key])]
    if isinstance(value, list):
        if value and all(isinstance(each, str) and TILE.fullmatch(each) for each in value):
            return [tuple(sorted(value))]
        return [found for each in value for found in tiles_in(each)]
    return re.findall(r"^draw (\w\w)$", value) if isinstance(value, str) else []


def test_every_byte_sent_in_a_game_is_free_of_others_racks_and_tokens(api):
    table = api.table()
    api.received.clear()
    table.agree_on("hints", 0)
    known = {None: set(), 0: set(), 1: set()}
    with ExitStack() as stack:
        sockets = [stack.enter_context(table.socket(*seats)) for seats in ([], [0], [1])]
        for turn in range(18):
            for seat in (0, 1):
                view = table.get(seat)["view"]
                known[seat] |= set(tiles_in(view["position"]["players"][seat]))
                known[seat] |= set(
                    tiles_in([each for each in view["events"] if each["seat"] == seat])
                )
            if turn % 6 == 5:
                accepted(table.post(table.get()["to_move"], "hint"))
                for seat in known:
                    request_everything(table, seat)
            if turn == 9:
                table.agree_on("undo", 0)
            elif turn < 17:
                table.step()
        for socket in sockets:
            socket.drain()
    secrets = {table.invite, table.owner, api.server.host_key, *table.tokens.values()}
    for seat, own in known.items():
        received = api.received[table.tokens.get(seat)]
        assert {found for text in received for found in tiles_in(json.loads(text))} == own
        for secret in secrets:
            assert not any(secret in text or digest(secret) in text for text in received)
    assert known[0] != known[1]


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(
    "options", [{}, {"rules": "published", "must_score": True, "two_tiles": True}], ids=str
)
def test_games_that_differ_only_in_hidden_racks_send_the_same_bytes(api, seat, options):
    """This would catch a leak in any form, such as a score that only one rack could make."""
    game, bot = tt.new_game("ingenious", 3, seed=5, **options), tt.new_bot("greedy", seed=5)
    for _ in range(40):
        game.play(bot.choose(game.view(game.to_move)))
    twin = game.view(seat).sample(seed=1)
    assert twin.view(1) != game.view(1)
    tokens, transcripts = {at: f"token-{at}" for at in range(3)}, []
    for each in (game, twin):
        table = Table(api, insert_table(api.server, each, tokens), tokens=tokens)
        with table.socket(*tokens) as everyone:  # so that who is present stays the same
            everyone.next()
            api.received.clear()
            request_everything(table, seat)
            table.agree_on("undo", 0)
            request_everything(table, seat)
        bodies = [text for text in api.received[tokens.get(seat)] if "content-type" not in text]
        clocks = r'"(created|changed|waited)":[\d.]+'
        transcripts.append([re.sub(f"{clocks}|{table.id}", "", text) for text in bodies])
    assert transcripts[0] == transcripts[1]


def test_a_replay_opens_other_racks_only_after_the_end(api):
    table = api.table("person", "random")
    assert error_of(table.frame(0, 0, seat=1)) == (409, "game_not_over")
    table.finish()
    players = accepted(table.frame(None, 0, seat=1))["position"]["players"]
    assert [bool(player["rack"]) for player in players] == [False, True]


def test_tokens_are_neither_stored_nor_logged(api):
    table = api.table()
    table.step()
    table.move(0, "bad", table.tokens[0])
    link = accepted(table.post(0, "links", seat=0))["invite"]
    files = [api.server.log, *api.server.folder.glob("tables.sqlite*")]
    written = b"".join(path.read_bytes() for path in files)
    for secret in (table.invite, table.owner, link, *table.tokens.values()):
        assert len(secret) >= 22  # 128 bits
        assert secret.encode() not in written
        assert digest(secret).encode() in written


def test_other_users_of_the_machine_cannot_read_the_racks_or_the_hosts_key(api):
    for name in ("tables.sqlite", "host-key"):
        mode = stat.S_IMODE((api.server.folder / name).stat().st_mode)
        assert mode == (0o666 if sys.platform == "win32" else 0o600)  # Windows has its own rights.
