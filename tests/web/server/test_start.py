"""Starting the server, and where it listens."""

import asyncio
import mimetypes
import os
import signal
import socket
import subprocess
import sys
from unittest.mock import AsyncMock, Mock

import httpx
import psutil
import pytest
from fastapi import FastAPI
from typer.testing import CliRunner

import tinkertable as tt
from scripts.serving import Server
from tests.web.client import TIMEOUT, Client, accepted, eventually
from tinkertable.cli import app, serve
from tinkertable.web.network import HomeNetwork, bind_main, rank_addresses
from tinkertable.web.routes.pages import add_pages
from tinkertable.web.server import start
from tinkertable.web.server.windows_loop import next_connection
from tinkertable.web.settings import Settings, read_public_url
from tinkertable.web.tokens import host_key


def run_again(server, *arguments):
    command = [*server.command, "--port", str(server.port), *arguments]
    return subprocess.run(
        command, env=server.environment, capture_output=True, text=True, timeout=TIMEOUT
    )


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.ip for each in connections if each.status == psutil.CONN_LISTEN}


def test_plain_tinkertable_serves_and_opens_the_hosts_link(monkeypatch):
    asked, opened = [], []

    def announce_only(settings, announce):
        asked.append(settings)
        announce(start.Started("http://here/", "http://here/#host=key", [], False))

    monkeypatch.setattr(start, "start", announce_only)
    monkeypatch.setattr(serve, "_open_browser", opened.append)
    assert "http://here/" in CliRunner().invoke(app, []).output
    assert (asked, eventually(lambda: opened)) == ([Settings()], ["http://here/#host=key"])


def test_a_second_start_finds_the_table_that_is_running(api):
    again = run_again(api.server)
    assert again.returncode == 0, again.stderr
    assert f"already running at {api.server.url}/" in again.stdout
    assert f"#host={api.server.host_key}" in again.stdout


def test_a_port_held_by_anything_else_gets_a_clear_message(api, tmp_path):
    again = run_again(api.server, "--database", f"sqlite:///{tmp_path / 'other'}")
    assert again.returncode == 2
    assert f"Port {api.server.port} is in use" in again.stderr


def test_a_program_that_never_answers_is_not_taken_for_a_table(monkeypatch):
    monkeypatch.setattr(start, "_ANSWER_SECONDS", 0.05)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(tt.OptionError, match="in use"),
    ):
        start.start(Settings(port=silent.getsockname()[1]), print)


@pytest.mark.full
def test_the_home_network_opens_and_closes_when_the_host_asks(tmp_path):
    def allow(wanted):
        return accepted(client.post("/app/network", {"open": wanted}, server.host_key))

    with Server(tmp_path) as server, Client(server) as client:
        assert listening(server) == {"127.0.0.1"}
        (address,) = allow(True)["addresses"]
        assert httpx.get(f"{address}/app/server", trust_env=False).json()["network"] == "open"
        server.kill()
        assert listening(server.start()) == {"127.0.0.1", "127.0.0.2"}
        assert (allow(False)["addresses"], listening(server)) == ([], {"127.0.0.1"})
        allow(True)
        server.kill()
        server.environment["TINKERTABLE_HOME_ADDRESSES"] = "127.0.0.3"  # another network
        assert listening(server.start()) == {"127.0.0.1"}
        server.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        assert server.process.wait(TIMEOUT) == 0
    assert "Traceback" not in server.log.read_text()


def test_a_new_address_in_mid_run_needs_a_new_click(monkeypatch):
    def serve_on(sockets):
        async def stop():
            for each in sockets:
                each.close()

        return stop

    async def change_address():
        network = HomeNetwork(Settings(), "127.0.0.1", 0, serve_on)
        for address in ("127.0.0.2", "127.0.0.3"):
            monkeypatch.setenv("TINKERTABLE_HOME_ADDRESSES", address)
            assert (network.state, network.origins()) == ("closed", [])
            await network.allow(True)
            assert network.origins() == [f"http://{address}:0"]
        await network.close()

    asyncio.run(change_address())


def test_behind_a_proxy_links_and_names_follow_the_public_url(tmp_path):
    arguments = ["--public-url", "https://Games.example/", "--allow-host", "table.test"]
    with Server(tmp_path, *arguments, "--host", "127.0.0.2") as server, Client(server) as client:
        assert listening(server) == {"127.0.0.1", "127.0.0.2"}
        for headers in (
            {"Origin": "https://games.example"},
            {"Host": "games.example"},
            {"Host": "table.test:81", "Origin": "http://table.test:81"},
        ):
            about = accepted(client.get("/app/server", headers=headers))
            assert (about["addresses"], about["host"]) == (["https://games.example"], False)
    assert server.host_key not in server.log.read_text()


@pytest.mark.parametrize(
    "url", ["games.example", "ftp://x", "http://x/games", "http://x:y", "http://"]
)
def test_a_bad_public_url_is_refused(url):
    with pytest.raises(tt.OptionError, match="--public-url must be"):
        read_public_url(url)


def test_links_prefer_a_real_private_network_and_never_a_public_one():
    found = [
        *[("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "203.0.113.9")],
        *[("eth1", "10.0.0.4"), ("wlan0", "192.168.1.7"), ("eth2", "169.254.1.1")],
    ]
    assert rank_addresses(found) == ["192.168.1.7", "10.0.0.4"]


def test_scripts_have_their_type_whatever_windows_says():
    mimetypes.add_type("text/plain", ".js")
    add_pages(FastAPI())
    assert mimetypes.guess_type("main.js")[0] == "text/javascript"


def test_help_does_not_import_the_server():
    code = "import sys, tinkertable.cli; print({'fastapi', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Straße.de", "xn--strae-oqa.de"),
        ("βόλος.gr", "xn--nxasmm1c.gr"),
        ("my_pc.lan", "my_pc.lan"),
    ],
)
def test_names_are_written_as_browsers_send_them(monkeypatch, typed, sent):
    asked = []
    monkeypatch.setattr(start, "start", lambda settings, _: asked.append(settings))
    CliRunner().invoke(app, ["serve", "--public-url", f"https://{typed}", "--allow-host", typed])
    assert (asked[0].public_url, asked[0].allowed_hosts) == (f"https://{sent}", (sent,))


def test_on_every_ipv6_network_ipv4_visitors_keep_their_own_addresses(monkeypatch):
    def pretend_to_listen(address, family, dualstack_ipv6=False, **_):
        return Mock(getsockname=lambda: address, kind=(address[0], family, dualstack_ipv6))

    monkeypatch.setattr(socket, "create_server", pretend_to_listen)
    kinds = [each.kind for each in bind_main(Settings(host="::"))]
    assert kinds == [("::", socket.AF_INET6, False), ("0.0.0.0", socket.AF_INET, False)]


def test_on_windows_only_closing_the_listener_ends_accepting():
    hung_up = OSError(64, "The specified network name is no longer available")
    accept = AsyncMock(side_effect=[hung_up, hung_up, "a visitor", hung_up])
    with socket.socket() as listener:
        assert asyncio.run(next_connection(accept, listener)) == "a visitor"
    with pytest.raises(OSError, match="no longer available"):
        asyncio.run(next_connection(accept, listener))


def test_a_host_key_that_cannot_be_used_is_refused_and_not_replaced(data_folder):
    (data_folder / "host-key").mkdir(parents=True)  # which not even root can read
    with pytest.raises(tt.OptionError, match="Cannot use the host key"):
        host_key()
    (data_folder / "host-key").rmdir()
    (data_folder / "host-key").write_text("short")
    with pytest.raises(tt.OptionError, match="20 or more"):
        host_key()
    assert (data_folder / "host-key").read_text() == "short"
