"""Charts of why a verdict is as it is."""

from itertools import accumulate
from typing import Any

import plotly.graph_objects as go

from analysis.ledger import Ledger
from analysis.text.reason import LEDGER_TITLES
from analysis.text.wording import tenths
from dashboard.charts.theme import AXIS, COLOURS, LAYOUT, NEUTRAL

_HEIGHT = 200
_LABEL_ROOM = 0.2  # of the axis


def waterfall(ledger: Ledger) -> go.Figure:
    """Each line of the ledger from where the last one ended, and then their sum."""
    points = [*ledger, ledger.lead]
    sums = list(accumulate(ledger, initial=0.0))
    low, high = min(sums), max(sums)
    room = _LABEL_ROOM * max(high - low, 1)
    rows = [*LEDGER_TITLES.values(), "<b>In all</b>"]
    starts = [*sums[:-1], 0]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": rows,
        "x": points,
        "base": starts,
        "marker": {"color": [COLOURS["take" if each > 0 else "pass"] for each in points]},
        "hoverinfo": "skip",
    }
    labels = {
        "type": "scatter",
        "mode": "text",
        "y": rows,
        "x": [max(start, start + size) for start, size in zip(starts, points, strict=True)],
        "text": [f" {'+' * (each >= 0.05)}{tenths(each)}" for each in points],
        "textposition": "middle right",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    across = {"range": [low - room / 10, high + room], "showticklabels": False, "showgrid": False}
    layout: dict[str, Any] = LAYOUT | {
        "height": _HEIGHT,
        "bargap": 0.25,
        "margin": dict.fromkeys("lrtb", 0),
        "xaxis": AXIS | across | {"zeroline": True, "zerolinecolor": NEUTRAL},
        "yaxis": AXIS | {"type": "category", "range": [len(rows) - 0.5, -0.5], "showgrid": False},
        "template": {"layout": {"hovermode": "closest"}},
    }
    return go.Figure({"data": [bars, labels], "layout": layout}, _validate=False)
