"""Runs the command line as a user does, but in this process, where the kernels are loaded."""

import io
import sys
from types import SimpleNamespace

import pytest

from tinkertable.cli import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line, typed=()):
        monkeypatch.setattr(sys, "argv", ["tinkertable", *line.split()])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{each}\n" for each in typed)))
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err)

    return run
