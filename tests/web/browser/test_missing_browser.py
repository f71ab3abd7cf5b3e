"""What the checks do on a machine that lacks a browser."""

import pytest

from scripts import browser


@pytest.fixture
def asked(monkeypatch, tmp_path):
    """A machine with no programs, and the packages that were asked of it."""
    packages = []
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(browser.SETTING, raising=False)
    monkeypatch.setattr(browser, "_PLACES", ())
    monkeypatch.setattr(browser, "install_from_debian", packages.extend)
    return packages


def test_a_browser_that_cannot_be_installed_gets_the_command_to_run(asked):
    with pytest.raises(SystemExit, match=r"need Chromium\. Install it with:\n.* install "):
        browser.prepare()
    assert asked == ["chromium-headless-shell", "chromium"]


def test_the_full_check_stops_without_its_other_browsers(asked):
    with pytest.raises(SystemExit, match=r"need Firefox\. Install it with:\n.* install firefox"):
        browser.prepare_other_browsers()
    assert asked == ["firefox-esr"]
    with pytest.raises(SystemExit, match="install webkit2gtk-driver"):
        browser.find_program("WebKit")


def test_a_setting_that_names_no_program_is_refused(asked, monkeypatch):
    monkeypatch.setenv(browser.SETTING, "nothing-here")
    with pytest.raises(SystemExit, match="nothing-here, which is no program"):
        browser.prepare()
    assert asked == []
