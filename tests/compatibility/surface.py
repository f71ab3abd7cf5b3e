"""Lists what programs can rely on: names, arguments and flags.

At each release, keep what `python -m tests.compatibility.surface` prints in `tests/data`.
"""

import dataclasses
import inspect
from importlib import import_module

import typer

from tinkertable.cli import app

MODULES = ("", ".games.gizmos", ".games.ingenious", ".envs", ".envs.openspiel")


def _arguments(name, function):
    """A call breaks if an argument goes, or moves, or loses or changes its default."""
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        place = "" if each.kind is not each.POSITIONAL_OR_KEYWORD else f"{at}: "
        yield f"{name}({place}{each.replace(annotation=each.empty)})"


def _members(name, kind):
    if dataclasses.is_dataclass(kind):
        fields = [each.name for each in dataclasses.fields(kind)]
        yield from (f"{name}.{each}" for each in fields if not each.startswith("_"))
    ours = [each for each in kind.__mro__ if each.__module__.startswith("tinkertable")]
    for member in {each for owner in ours for each in vars(owner) if not each.startswith("_")}:
        yield f"{name}.{member}"
        if inspect.isroutine(getattr(kind, member)):
            yield from _arguments(f"{name}.{member}", getattr(kind, member))


def library():
    for module in (import_module(f"tinkertable{each}") for each in MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            yield from (_members if inspect.isclass(value) else _arguments)(name, value)


def command_line(command=None, name="tinkertable"):
    command = command or typer.main.get_command(app)
    yield name
    for each in command.params:
        flags = [flag for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")]
        yield from (f"{name} {flag}" for flag in flags)
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_line(inner, f"{name} {word}")


def surface():
    return {*library(), *command_line()}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
