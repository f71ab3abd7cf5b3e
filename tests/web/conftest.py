"""Real server processes, on real databases."""

import pytest

from scripts.postgres import Cluster
from scripts.serving import Server
from tests.web.client import Client
from tests.web.handed_time import World


@pytest.fixture(scope="session")
def api(tmp_path_factory, pytestconfig):
    """A client of one server, for the tests that leave its process alone."""
    limits = ("--limit", "bot_seconds=0.005", "--limit", "absent_seconds=0")
    # A game that has no board must disturb nothing.
    game = {"TINKERTABLE_DEV_GAME": str(pytestconfig.rootpath / "templates" / "shut_the_box")}
    folder = tmp_path_factory.mktemp("api")
    with Server(folder, *limits, environment=game) as server, Client(server) as client:
        yield client
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'tables.sqlite'}"
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
def world():
    with World() as running:
        yield running


@pytest.fixture
def any_world(database):
    """A world on each kind of database."""
    with World(database) as running:
        yield running
