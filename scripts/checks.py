"""The steps of `./check`: first the linters and the compiling, side by side, and then pytest."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from scripts import bootstrap, browser, namespace, postgres

# The steps of a line run in order. The lines that take longest come first.
_BEFORE_TESTS = (
    # Where Python may not write bytecode itself, each process of the tests would compile it all.
    ("python -m compileall -q src scripts benchmarks", "python -m tests.warm_up"),
    ("mypy",),
    ("python -m scripts.browser_types", "tsc", "npm run support --silent"),
    ("npm test --silent",),
    ("ruff check", "ruff format --check", "lint-imports", "biome check --error-on-warnings"),
)
_TESTS = "pytest -q --numprocesses=logical --maxprocesses=4 --dist=worksteal"


def run_all(uv: str, full: bool) -> None:
    browser.prepare()
    postgres.prepare()
    if full:
        namespace.prepare()
        browser.prepare_other_browsers()
    os.environ["UV"] = uv
    with ThreadPoolExecutor(len(_BEFORE_TESTS)) as threads:
        failed = list(filter(None, threads.map(_first_failure, _BEFORE_TESTS)))
    if failed:
        sys.exit("\nFailed: " + ", ".join(failed))
    tests = f"{_TESTS} --full" if full else _TESTS
    print(f"\n== {tests}", flush=True)
    if subprocess.call(_command(tests), cwd=bootstrap.ROOT):
        sys.exit(f"\nFailed: {tests}")


def _first_failure(steps: tuple[str, ...]) -> str | None:
    for step in steps:
        done = subprocess.run(
            _command(step), cwd=bootstrap.ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        sys.stdout.buffer.write(f"\n== {step}\n".encode() + done.stdout)
        sys.stdout.buffer.flush()
        if done.returncode:
            return step
    return None


def _command(step: str) -> list[str]:
    name, *arguments = step.split()
    if name == "npm":
        return [shutil.which(name) or name, *arguments]
    if name in ("tsc", "biome"):
        return [browser.npm_program(name), *arguments]
    return [bootstrap.program(".venv", name), *arguments]
