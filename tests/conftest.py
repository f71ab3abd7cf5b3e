"""Settings for the whole suite."""

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="add the slow tests")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.fixture(scope="session")
def full(request):
    """Whether this is the long run, for tests that only repeat more in it."""
    return request.config.getoption("--full")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keep saved games out of the user's own folder."""
    monkeypatch.setenv("TINKERTABLE_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"
