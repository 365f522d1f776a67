import ast
import json
import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import analysis
from engine import InputError, Position
from tests.helpers import MIDDLE, ROOT


def waiting_for(share):
    return lambda position: "take" if position.pot >= share * position.cost() else "pass"


def test_a_watched_bot_is_read_and_seated_as_a_rival():
    eager, patient = (analysis.watch(waiting_for(share), games=12) for share in (0.15, 0.7))
    assert patient.take_chance("25:9/-:8/-:8/-:8") < 0.1 < 0.9 < eager.take_chance("25:9/-:8/-:8/-:8")
    verdicts = [analysis.advise("25:9/-:8/-:8/-:8", styles=["expert", *[each] * 2]) for each in (eager, patient)]
    assert [(each.best, each.is_firm) for each in verdicts] == [("take", True), ("pass", True)]
    assert analysis.watch("expert", start=0, games=2).moves == 0


@pytest.mark.parametrize("call", [analysis.rate, analysis.watch])
def test_a_failing_bot_is_named_once(call):
    def broken(position):
        raise KeyError("price")

    with pytest.raises(InputError, match=r"^The bot “broken” failed at \d+:0/-:11/-:11/-:11: it raised KeyError"):
        call(broken)


def test_the_example_notebook(monkeypatch):
    """Its cells are plain Python. They run in order, with small sizes after the cell that sets them."""
    monkeypatch.setattr("analysis.teaching.trial._DECISIONS", 300)
    names, shown = {}, []
    for cell in json.loads((ROOT / "docs" / "example.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *body, last = ast.parse("".join(cell["source"])).body
            is_shown = isinstance(last, ast.Expr)
            exec(compile(ast.Module(body + [last] * (not is_shown), []), cell["id"], "exec"), names)
            if is_shown:
                shown.append(eval(ast.unparse(last), names))
            if "parameters" in cell["metadata"].get("tags", []):
                names |= {"GAMES": 600, "POSITIONS": 12, "ROLLOUTS": 50, "BOT_GAMES": 60}
    first, chip, leaks = (each.data[0] for each in shown if isinstance(each, go.Figure))
    assert all((bars.array > 0).any() for bars in (first.error_y, chip.error_y, leaks.error_x))
    assert names["edges"].groupby("players")["mean"].sum().tolist() == pytest.approx([0] * 3)

    report = names["report"]
    assert report.win.mean + report.win.margin < report.experts_win.mean
    assert abs(report.rating.mean - report.win.mean) < report.rating.margin + report.win.margin
    assert all(names["my_bot"](Position.parse(leak.position)) == leak.played for leak in report.leaks.itertuples())
    assert (report.leaks.played[0], shown[-1].best) == ("pass", "take")
    assert all(re.match(r"(<div><p>)?my_bot wins", text) for text in (repr(report), report._repr_html_()))


def test_styles_and_positions_may_come_from_numpy_and_pandas():
    styles, positions = ["threshold-8", "random", "beginner"], [MIDDLE, "30:0/-:11/-:11/-:11"]
    for given in (np.array, pd.Series):
        assert analysis.arena(given(styles), games=30).equals(analysis.arena(styles, games=30))
        assert analysis.simulate(given(styles), games=3).equals(analysis.simulate(styles, games=3))
        options = {"rollouts": 8, "styles": given(styles)}
        assert analysis.compare(given(positions), **options).equals(analysis.compare(positions, **options))
