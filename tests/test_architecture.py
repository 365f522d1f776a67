import ast
import doctest
import inspect
from importlib import import_module

import pytest

import analysis
import engine
from analysis.cli.parser import build_parser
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


def test_public_names_stay():
    """Programs rely on these. Add to them, but never rename or remove one."""
    assert engine.__all__ == ["Action", "InputError", "Position", "Seat", "score"]
    assert issubclass(engine.InputError, ValueError)
    functions = {name: getattr(analysis, name) for name in analysis.__all__ if name != "Advice"} | {
        "score": engine.score
    }
    assert {name: " ".join(inspect.signature(function).parameters) for name, function in functions.items()} == {
        "advise": "position objective method styles rollouts seed",
        "bot": "name seed",
        "compare": "scenarios options",
        "decision_map": "position x y seat size options",
        "price_list": "position options",
        "removed_nine": "position options",
        "score": "cards chips",
        "sweep": "position vary options",
    }
    fields = "position objective method rollouts seed styles model best confidence decided_by warnings take pass edge"
    assert " ".join(analysis.advise("9/-:11/-/-", rollouts=1).to_dict()) == fields


def test_commands_and_flags_stay():
    parser = build_parser()
    commands = {"": parser, **parser._subparsers._group_actions[0].choices}
    flags = {
        name: " ".join(f[2:] for f in each._option_string_actions if f not in ("-h", "--help"))
        for name, each in commands.items()
    }
    assert flags == {
        "": "version port host no-browser public-name",
        "score": "json chips",
        "advise": "json objective method styles rollouts seed",
        "sweep": "json csv objective method styles rollouts seed vary",
        "reproduce": "json csv",
        "review": "json players save rollouts seed",
        "arena": "json games seed tactical",
        "bench": "json scale",
        "measure": "json scale write",
        "train": "json scale seed exploit",
    }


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
