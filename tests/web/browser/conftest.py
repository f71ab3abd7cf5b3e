"""A real Chromium, a real server process, and visitors whose consoles must stay clean."""

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.browser import find_chromium, how_to_install
from scripts.serving import Server
from tests.web.browser.visitor import HOME_NAME, PATIENCE_MS, Visitor
from tests.web.push_service import PushService

SERVER_ARGUMENTS = (
    *("--allow-host", HOME_NAME),
    *("--limit", "bot_seconds=0.02"),
    *("--limit", "requests_per_second=5000"),
    *("--limit", "tables_per_hour=100000"),
)
CHROMIUM_FLAGS = [
    # One name leads to loopback, and no other name leads anywhere.
    f"--host-resolver-rules=MAP {HOME_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    path = find_chromium() or pytest.fail(how_to_install("Chromium"), pytrace=False)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def push_service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory, push_service):
    """One server for the tests that leave its settings and its process alone."""
    arguments = *SERVER_ARGUMENTS, "--push-host", push_service.origin
    with Server(tmp_path_factory.mktemp("server"), *arguments) as running:
        yield running


@pytest.fixture
def own_server(tmp_path, visitors):
    """A server that a test may kill or open to the network. Absent players may go at once."""
    with Server(tmp_path / "server", *SERVER_ARGUMENTS, "--limit", "absent_seconds=0") as running:
        yield running
        for visitor in visitors:
            visitor.context.close()


@pytest.fixture
def visitors(browser):
    present = []
    yield present
    for visitor in present:
        visitor.context.close()
    errors = {error for visitor in present for error in visitor.errors()}
    assert not errors, "\n".join(errors)


@pytest.fixture
def visit(browser, server, visitors):
    """Make visitors, each with a browser profile of their own. It takes `Visitor`'s options."""

    def arrive(url=None, **options):
        visitors.append(Visitor(browser, url or server.url, **options))
        return visitors[-1]

    return arrive
