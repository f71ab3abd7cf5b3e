"""Programs that like to call out never start with a network, unless the user says so."""

import sys

import pytest

from scripts import cluster, namespace


@pytest.fixture
def programs(monkeypatch, tmp_path):
    """The one folder of programs on a machine, empty so far."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(namespace.SETTING, raising=False)
    monkeypatch.setattr(namespace, "_SYSTEM_FOLDERS", ())
    monkeypatch.setattr(sys, "platform", "linux")
    return tmp_path


def test_a_missing_ip_is_installed_or_stops_the_check(programs, monkeypatch):
    asked = []
    monkeypatch.setattr(namespace, "install_from_debian", asked.extend)
    with pytest.raises(SystemExit, match="apt-get install iproute2"):
        namespace.prepare()
    assert asked == ["iproute2"]


def test_a_system_that_refuses_a_namespace_is_quoted(programs):
    for name in ("ip", "unshare"):
        (programs / name).write_text("#!/bin/sh\necho Operation not permitted >&2; exit 1")
        (programs / name).chmod(0o755)
    with pytest.raises(namespace.NamespaceError, match=f"not permitted\nSet {namespace.SETTING}"):
        namespace.isolated(["ray"])


def test_going_without_a_namespace_is_said_aloud(programs, monkeypatch):
    monkeypatch.setenv(namespace.SETTING, "1")
    with pytest.warns(UserWarning, match="can reach the network"):
        assert namespace.isolated(["ray"]) == ["ray"]


def test_ray_does_not_start_outside_the_namespace(programs, monkeypatch):
    monkeypatch.delattr(cluster, "subprocess")  # so that nothing starts, even if this test fails
    with pytest.raises(namespace.NamespaceError, match="Ray may start"), cluster.two_nodes((1, 1)):
        pass
