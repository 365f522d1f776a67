"""The charts of one position: its ladder and its ledger."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import plotly.graph_objects as go

from analysis.advice.advising import Advice
from analysis.advice.assessment import SCORE, WIN
from analysis.advice.ledger import Ledger
from analysis.advice.words.reason import LEDGER_TITLES
from analysis.advice.words.verdict import Rung, rungs_of
from analysis.advice.words.wording import percent, tenths
from analysis.evaluation.tally import Estimate, Objective
from dashboard.charts.theme import AXIS, COLOURS, FAINT, LAYOUT, NEUTRAL

MAIN_HEIGHT = 150
_ROW_HEIGHT = 22
_TITLES = {WIN: "Your chance<br>of winning", SCORE: "Your score<br>(low is good)"}
_PALE_PASS = "rgba(194, 102, 10, 0.5)"
_HEIGHT = 200
_LABEL_ROOM = 0.2  # of the axis


class _Bars(NamedTuple):
    title: str
    values: Sequence[Estimate]
    labels: Sequence[str]
    colours: Sequence[str]
    reach: float = 0.05  # how far the axis goes at least


def main_chart(advice: Advice) -> go.Figure:
    """The ladder if the card may come back, and else take against pass."""
    return ladder(advice) if len(advice.plans) > 1 else take_against_pass(advice)


def take_against_pass(advice: Advice) -> go.Figure:
    actions = advice.position.actions
    halves = []
    for measure in Objective:
        values = [advice.value(action)[measure] for action in actions]
        labels = [value_label(value.mean, measure) for value in values]
        halves.append(_Bars(_TITLES[measure], values, labels, [COLOURS[action] for action in actions]))
    return _side_by_side([action.capitalize() for action in actions], halves)


def ladder(advice: Advice) -> go.Figure:
    """What taking on each lap is worth, and the chance that a rival has taken the card by then."""
    measure = advice.decided_by
    rungs = rungs_of(advice)
    worths = [rung.worth[measure] for rung in rungs]
    labels = [value_label(worth.mean, measure) for worth in worths]
    risks = [Estimate(rung.lost or 0, 0) for rung in rungs]
    chances = ["" if rung.lost is None else percent(rung.lost) for rung in rungs]
    halves = (
        _Bars(_TITLES[measure], worths, labels, list(map(colour_of, rungs))),
        _Bars("Risk that a rival<br>takes it first", risks, chances, [FAINT] * len(rungs), reach=1),
    )
    return _side_by_side(
        [f"<b>{each.label}</b>" if each.action is advice.best else each.label for each in rungs], halves
    )


def colour_of(rung: Rung) -> str:
    return COLOURS[rung.action] if rung.action else _PALE_PASS


def value_label(value: float, measure: Objective) -> str:
    return percent(value, 1) if measure is WIN else tenths(value)


def _side_by_side(rows: Sequence[str], halves: Sequence[_Bars]) -> go.Figure:
    """Two sets of bars, each stating its own value. Plain dicts, as Plotly's checks take longer than a verdict."""
    places = list(range(len(rows)))
    height = max(MAIN_HEIGHT, _ROW_HEIGHT * (len(rows) + 2))
    up = {"tickvals": places, "ticktext": rows, "range": [len(rows) - 0.5, -0.5], "showgrid": False, "zeroline": False}
    layout: dict[str, Any] = LAYOUT | {"height": height, "bargap": 0.3, "yaxis": AXIS | up, "annotations": []}
    layout["margin"] = layout["margin"] | {"t": 38}
    layout["template"] = {"layout": {"hovermode": "closest"}}  # the browser fills in Streamlit's theme
    traces: list[dict[str, Any]] = []
    for half, suffix, domain in zip(halves, ("", "2"), ([0, 0.52], [0.55, 1]), strict=True):
        shared = {"y": places, "xaxis": f"x{suffix}", "hoverinfo": "skip"}
        bars = {"x": [value.mean for value in half.values], "marker": {"color": half.colours}}
        ends = [max(value.mean, 0) for value in half.values]
        words = {"x": ends, "text": [f" {label}" for label in half.labels], "textposition": "middle right"}
        traces.append(shared | bars | {"type": "bar", "orientation": "h"})
        traces.append(shared | words | {"type": "scatter", "mode": "text", "cliponaxis": False})
        low = min(0, *(value.mean for value in half.values))
        high = max(*ends, half.reach)
        span = {"domain": domain, "range": [low, high + 0.6 * (high - low)]}
        layout[f"xaxis{suffix}"] = AXIS | span | {"anchor": "y", "visible": False}
        corner = {"x": domain[0], "y": 1, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
        layout["annotations"].append(
            corner | {"text": f"<b>{half.title}</b>", "showarrow": False, "align": "left", "font": {"size": 13}}
        )
    return go.Figure({"data": traces, "layout": layout}, _validate=False)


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
