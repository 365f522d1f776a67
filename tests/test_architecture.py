import ast
import doctest
from importlib import import_module

import pytest

from tests.helpers import ROOT

FORBIDDEN = {
    "engine": {"analysis", "dashboard", "numpy", "numba", "pandas", "streamlit", "plotly"},
    "analysis": {"dashboard", "streamlit", "plotly"},
    "dashboard": {"numba"},
    "dashboard/charts": {"streamlit"},
    "dashboard/state": {"streamlit", "plotly"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_one_way(folder):
    found = {(path.name, name) for path in (ROOT / folder).rglob("*.py") for name in imports(path)}
    assert found
    assert not {pair for pair in found if pair[1].partition(".")[0] in FORBIDDEN[folder]}


def test_only_referees_can_reach_a_deck():
    users = {path.name for path in (ROOT / "analysis").rglob("*.py") if "engine.game" in imports(path)}
    assert users == {"arena.py", "bench.py", "teaching.py"}


EXAMPLES = [
    path
    for folder in ("engine", "analysis")
    for path in (ROOT / folder).rglob("*.py")
    if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_docstring_examples(path):
    results = doctest.testmod(import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)))
    assert (results.failed, results.attempted > 0) == (0, True)
