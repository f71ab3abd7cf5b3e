"""`--cluster`: what fails at once, and the tests of `on_ray.py` on a real cluster."""

import socket
import threading
from pathlib import Path

import pytest

import tinkertable as tt
from scripts.cluster import free_port
from tests.isolated import run_isolated
from tinkertable.runs.cluster import Cluster


@pytest.mark.full
def test_on_a_cluster_of_two_nodes():
    """They run as one, in a process that is cut off from the network, so there is one cluster."""
    run_isolated(Path(__file__).with_name("on_ray.py"))


def test_a_closed_port_fails_with_the_cause():
    with pytest.raises(tt.OptionError, match=r"Cannot use the cluster at 127.0.0.1:\d+: .*refused"):
        Cluster(f"127.0.0.1:{free_port()}")


def test_another_kind_of_server_is_not_taken_for_a_cluster():
    def answer():
        with server.accept()[0] as connection:
            connection.recv(100)
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, daemon=True).start()
        with pytest.raises(tt.OptionError, match="not the head of a Ray cluster"):
            Cluster(f"127.0.0.1:{server.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "local", "127.0.0.1", "127.0.0.1:x", "ray://127.0.0.1:1"])
def test_an_address_is_a_host_and_port(address):
    with pytest.raises(tt.OptionError, match="HOST:PORT"):
        Cluster(address)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("tinkertable.base.extras.find_spec", lambda name: None)
    with pytest.raises(tt.TinkertableError, match=r'pip install ".\[cluster\]"'):
        tt.run_arena("gizmos", ["random", "random"], cluster=f"127.0.0.1:{free_port()}")
