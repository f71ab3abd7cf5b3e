"""Installing: from a wheel, from git, on other systems, and on a Python that is too old."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import bootstrap
from tinkertable.core.registry import GAMES

ROOT = Path(__file__).parents[1]


def uv(*arguments, cwd=ROOT):
    """Run uv on what `./check` has already fetched."""
    program = os.environ.get("UV") or shutil.which("uv")
    assert program, "These tests need uv. Run them through ./check, which installs it."
    done = subprocess.run(
        [program, "--offline", *arguments], cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.full
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_package_plays_outside_the_checkout(source, tmp_path):
    target = tmp_path / "site"
    package = f"tinkertable @ git+{ROOT.as_uri()}"
    if source == "wheel":
        uv("build", "--wheel", "--no-build-isolation", "--python", sys.executable, "-o", tmp_path)
        (package,) = tmp_path.glob("*.whl")
    options = ["--no-deps", "--no-build-isolation", "--python", sys.executable, "--target", target]
    uv("pip", "install", *options, package)
    assert (target / "tinkertable" / "py.typed").exists()
    # With -S the checkout, which an editable install adds, is not on the path.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(target), *site.getsitepackages()])
    }
    for name in GAMES:
        line = [sys.executable, "-S", "-m", "tinkertable", "play", name, "person", "greedy"]
        typed = "rules\nmoves\n1\n"
        done = subprocess.run(
            line, input=typed, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert (done.returncode, "Rulings" in done.stdout, "You: " in done.stdout) == (
            0,
            True,
            True,
        )


@pytest.mark.parametrize(
    "system", ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"]
)
def test_locked_base_install_needs_no_compiler(system, tmp_path, monkeypatch):
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", str(tmp_path / "environment"))
    base = ["--frozen", "--no-default-groups", "--no-install-project", "--python", sys.executable]
    uv("sync", "--dry-run", "--no-build", "--python-platform", system, *base)


def test_old_python_is_told_so(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 1))
    with pytest.raises(SystemExit, match=r"needs Python 3.11 or later, and this is Python 3.9"):
        bootstrap.install()
