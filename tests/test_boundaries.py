"""What import-linter cannot see: who uses private names, the package's own and Numba's."""

import ast
from collections import defaultdict
from pathlib import Path

import tinkertable

PACKAGE = Path(tinkertable.__file__).parent
TREES = {
    path.relative_to(PACKAGE): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}
# Named tuples and `os` document these.
NOT_PRIVATE = {"_asdict", "_exit", "_fields", "_replace"}
# Ray has no public way to ask whether a node is there, and waits a minute if none is.
RAY = Path("runs/cluster.py"), "_private"
INTERNALS = Path("jit/internals.py")


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NOT_PRIVATE


def package_of(path):
    return path.parts[:2] if path.parts[0] == "games" else path.parts[:1]


def test_no_package_uses_anothers_underscored_names():
    defined, used = defaultdict(set), []
    for path, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                defined[package_of(path)].add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                defined[package_of(path)].add(node.id)
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "cls"):
                defined[package_of(path)].add(node.attr)
            elif isinstance(node, ast.Attribute):
                used.append((path, node.attr))
            elif isinstance(node, ast.ImportFrom) and node.module != "tinkertable":
                used += [(path, each.name) for each in node.names]
    private = {(path, name) for path, name in used if is_private(name) and path != INTERNALS}
    assert (Path("core/snapshot.py"), "_variant") in private
    assert {
        (path, name) for path, name in private - {RAY} if name not in defined[package_of(path)]
    } == set()


def test_numbas_private_modules_are_imported_in_one_place():
    """`cgutils` aside, which Numba's guide to writing intrinsics uses."""
    importers = {
        path
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and "numba.core" in ast.unparse(node).replace("numba.core import cgutils", "")
    }
    assert importers == {INTERNALS}
