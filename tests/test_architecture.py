import ast
import doctest
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module

import pytest
from numba.core.dispatcher import Dispatcher

from tests.helpers import ROOT

FORBIDDEN = {
    "engine": {"analysis", "dashboard", "numpy", "numba", "pandas", "streamlit", "plotly"},
    "analysis": {"dashboard", "streamlit", "plotly"},
    "dashboard": {"numba"},
    "dashboard/charts": {"streamlit"},
    "dashboard/figures.py": {"streamlit"},
    "dashboard/state": {"streamlit", "plotly"},
}


# From the top down. A layer may import itself and those below it.
LAYERS = [
    "dashboard.app",
    "dashboard.launch",
    "dashboard.server",
    "dashboard.changes",
    *(f"dashboard.{name}" for name in ("views", "widgets", "figures", "charts", "state")),
    *(f"analysis.{name}" for name in ("cli", "dev", "rl", "notebook", "teaching", "library", "what_if", "review")),
    *(f"analysis.{name}" for name in ("play", "advice")),
    *(f"analysis.{name}" for name in ("evaluation", "players", "kernels")),
    *(
        f"engine.{name}"
        for name in ("formats", "corrections", "game", "lines", "missed_moves", "record", "table", "position")
    ),
    *(f"engine.{name}" for name in ("drawing", "position_text", "layout", "names", "scoring", "rules", "errors")),
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for folder in ("engine", "analysis", "dashboard")
    for path in (ROOT / folder).rglob("*.py")
    if path.stem != "__init__"
}


@cache
def imports(path):
    return set(imported_names(path))


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (name for alias in node.names if (name := f"{node.module}.{alias.name}") in MODULES)
            if node.module == "engine" and any(alias.name == "Game" for alias in node.names):
                yield "engine.game"


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_libraries_stay_in_their_layers(folder):
    paths = [ROOT / folder] if folder.endswith(".py") else (ROOT / folder).rglob("*.py")
    found = {(path.name, name) for path in paths for name in imports(path)}
    assert found
    assert not {pair for pair in found if pair[1].partition(".")[0] in FORBIDDEN[folder]}


def test_imports_run_down_the_layers():
    def depth(module):
        return LAYERS.index(".".join(module.split(".")[:2]))

    found = {(module, name) for module, path in MODULES.items() for name in imports(path) if name in MODULES}
    assert len(found) > len(MODULES)
    assert not {(module, name) for module, name in found if depth(name) < depth(module)}


def test_the_raw_simulation_stays_in_its_layer():
    users = {module for module, path in MODULES.items() if "analysis.evaluation.simulation" in imports(path)}
    assert {module.rpartition(".")[0] for module in users} == {"analysis.evaluation"}


def test_no_imports_run_in_a_circle():
    order = TopologicalSorter({module: imports(path) for module, path in MODULES.items()}).static_order()
    assert set(order) >= set(MODULES)  # a circle has no order, and raises


def test_only_referees_can_reach_a_deck():
    users = {path.name for path in (ROOT / "analysis").rglob("*.py") if "engine.game" in imports(path)}
    assert users == {"rl.py", "bench.py", "gauntlet.py", "house.py", "outsiders.py"}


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


def test_only_kernels_reach_the_helpers_that_python_cannot_call():
    holders = {
        module
        for module in MODULES
        if module.startswith("analysis.")
        for value in vars(import_module(module)).values()
        if isinstance(value, Dispatcher) and value.targetoptions.get("no_cpython_wrapper")
    }
    assert {module.rpartition(".")[0] for module in holders} == {"analysis.kernels"}
