"""Installing: from a wheel or git, on other systems, and on a Python that is too old or too new."""

import ast
import os
import re
import shutil
import site
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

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
    return done.stdout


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


@pytest.mark.parametrize(
    ("system", "newest"),
    [
        ("manylinux.*x86_64", bootstrap.NEWEST_PYTHON),
        ("win_amd64", bootstrap.NEWEST_PYTHON),
        ("macosx.*(arm64|universal2)", bootstrap.NEWEST_PYTHON),
        ("macosx.*(x86_64|universal2)", bootstrap.NEWEST_ON_INTEL_MAC),
    ],
)
def test_the_lock_has_wheels_for_every_python_that_run_accepts(system, newest, locked):
    for minor in range(bootstrap.OLDEST_PYTHON[1], newest[1] + 1):
        machine = {
            "sys_platform": {"man": "linux", "win": "win32", "mac": "darwin"}[system[:3]],
            "platform_machine": "arm64" if "arm64" in system else "x86_64",
            "python_version": f"3.{minor}",
            "python_full_version": f"3.{minor}.0",
        }
        needs, wheels = locked
        names = [each for each in needs if not each.marker or each.marker.evaluate(machine)]
        assert "numpy" in [each.name for each in names]
        fits = re.compile(f"none-any|(cp3{minor}-cp3{minor}|abi3)-.*{system}")
        lacking = [
            each.name for each in names if not fits.search(wheels[each.name, each.specifier])
        ]
        assert (minor, lacking) == (minor, [])


@pytest.fixture(scope="module")
def locked():
    """What `./run` and `./run lab` install, and the addresses of each release's wheels."""
    listed = uv(
        "export", "--frozen", "--no-default-groups", "--extra=lab", "--extra=push", "--no-hashes"
    )
    needs = [Requirement(line) for line in listed.splitlines() if line[0].isalpha()]
    needs = [each for each in needs if each.name != "http-ece"]  # plain Python, with no wheel
    wheels = {
        (each["name"], SpecifierSet(f"=={each['version']}")): "\n".join(
            wheel["url"] for wheel in each["wheels"]
        )
        for each in tomllib.loads((ROOT / "uv.lock").read_text())["package"]
        if "wheels" in each
    }
    return needs, wheels


@pytest.fixture
def clone(monkeypatch, tmp_path):
    """A clone whose uv only notes its arguments, and fails."""
    fake = tmp_path / "uv"
    fake.write_text('#!/bin/sh\necho "$@" > asked; exit 1')
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(bootstrap, "ROOT", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("system", "minor", "extras", "newest"),
    [("darwin", 14, (), 13), ("linux", 15, ("lab", "cluster"), 14), ("linux", 16, (), 15)],
)
def test_a_python_without_wheels_gives_way_to_an_earlier_one(
    system, minor, extras, newest, clone, monkeypatch
):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr(sys, "version_info", (3, minor, 0))
    with pytest.raises(SystemExit, match=f"Get Python 3.{newest} from"):
        bootstrap.install(extras=extras)
    assert f"--python >=3.11,<3.{newest + 1}" in (clone / "asked").read_text()


@pytest.mark.parametrize("lost", [None, "pyvenv.cfg", "bin/python"])
def test_the_environment_is_for_this_python_and_is_removed_only_if_broken(lost, clone):
    venv.create(clone / ".venv", symlinks=True)
    if lost:
        (clone / ".venv" / lost).unlink()
    with pytest.raises(SystemExit, match="Check the network"):
        bootstrap.install()
    assert f"--python {sys.executable}" in (clone / "asked").read_text()
    assert (clone / ".venv").exists() == (lost is None)


@pytest.mark.full
def test_every_imported_package_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = chain(project["dependencies"], *project["optional-dependencies"].values())
    declared = {canonicalize_name(Requirement(each).name) for each in listed}
    imported = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    imported -= {*sys.stdlib_module_names, "tinkertable"}
    assert {"numba", "pyspiel"} <= imported
    providers = packages_distributions()
    assert [
        name for name in imported if declared.isdisjoint(map(canonicalize_name, providers[name]))
    ] == []
