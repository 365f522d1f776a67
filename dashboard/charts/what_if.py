"""Charts of the what-if views. Each shows the gain from taking, so up or right always means take."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from analysis.evaluation.stopping import clear_at
from analysis.evaluation.tally import Z95, Objective
from analysis.what_if.rules import Effect, RuleChanges
from analysis.what_if.study import calls_of
from dashboard.charts.theme import COLOURS, FAINT, NEUTRAL, SYMBOLS, finished, gain_scale

_HEIGHT = 400
_AROUND = 2  # pots
_CLOSE = "close"
_MARKS = {"take": "▲", "pass": "▼", _CLOSE: "≈", "forced": "!"}


def measure_of(frame: pd.DataFrame) -> Objective:
    """The measure to chart: the win, unless the score decides everywhere."""
    return (
        Objective.SCORE
        if (frame.decided_by[frame.get("confidence", frame.decided_by) != "forced"] == "score").all()
        else Objective.WIN
    )


def _with_gains(frame: pd.DataFrame, measure: Objective, prefix: str = "") -> pd.DataFrame:
    scale = gain_scale(measure)[0]
    # A verdict's interval is the one that makes it clear, so that a close point's reaches 0.
    width = Z95 if prefix else frame.rollouts.clip(lower=1).map(clear_at)
    edge = f"{prefix}edge_{measure}"
    return frame.assign(gain=scale * frame[edge], margin=abs(scale) * width * frame[f"{edge}_error"])


def _gain_axis(measure: Objective) -> dict[str, Any]:
    return {"title": f"Gain from taking<br>({gain_scale(measure)[1]})", "zerolinecolor": NEUTRAL, "zerolinewidth": 2}


def _add_marks(figure: go.Figure, name: str, x: Any, y: Any, data: Any, hover: str, **options: Any) -> None:
    """Add marks to a chart. `data` has a row for each mark, which a tap reports and `hover` can show."""
    rows = data.to_numpy(object).tolist()
    figure.add_scatter(name=name, x=x, y=y, mode="markers", customdata=rows, hovertemplate=hover, **options)


def _add_calls(figure: go.Figure, frame: pd.DataFrame, x: str, *, error_bars: bool = False) -> None:
    for call, title in (("take", "Take"), ("pass", "Pass"), (_CLOSE, "Too close to call")):
        rows = frame[calls_of(frame) == call]
        marker = {"color": COLOURS.get(call, NEUTRAL), "symbol": SYMBOLS.get(call, "circle-open"), "size": 13}
        data, hover = rows[["position", "margin", x]], "%{x}: %{y:+.1f} ± %{customdata[1]:.1f}"
        errors = {"array": rows.margin, "visible": error_bars}
        _add_marks(figure, title, rows[x], rows.gain, data, hover, marker=marker, error_y=errors)


def _mark_now(figure: go.Figure, x: float) -> None:
    figure.add_vline(x, line={"color": NEUTRAL, "dash": "dot"}, annotation_text="now", annotation_position="top left")


def _cropped(frame: pd.DataFrame, pot: int) -> pd.DataFrame:
    """The pots around the present one and around every turn. Far from those, the gains would dwarf the rest."""
    calls = calls_of(frame)
    turns = frame.pot[(calls == _CLOSE) | (calls != calls.shift(fill_value=calls.iloc[0]))]
    if turns.empty:
        return frame
    return frame[frame.pot.between(min(pot, turns.min()) - _AROUND - 1, max(pot, turns.max()) + _AROUND)]


def break_even(frame: pd.DataFrame, pot: int) -> go.Figure:
    """The gain from taking at each pot. Where the pots are a lap apart, all of them are shown."""
    is_by_laps = frame.pot.diff().min() > 1
    frame = frame if is_by_laps else _cropped(frame, pot)
    ticks = {"tickvals": list(frame.pot)} if is_by_laps else {"dtick": 2 if len(frame) < 27 else 5}
    measure = measure_of(frame)
    frame = _with_gains(frame, measure)
    figure = go.Figure()
    band = {"x": frame.pot, "mode": "lines", "hoverinfo": "skip", "showlegend": False}
    figure.add_scatter(y=frame.gain - frame.margin, line_width=0, **band)
    figure.add_scatter(y=frame.gain + frame.margin, line_width=0, fill="tonexty", fillcolor=FAINT, **band)
    _add_calls(figure, frame, "pot")
    figure.update_traces(marker_size=min(13, 300 // len(frame) + 2))
    _mark_now(figure, pot)
    return finished(
        figure,
        _HEIGHT,
        legend=True,
        xaxis={"title": "Chips on the card", "zeroline": False} | ticks,
        yaxis=_gain_axis(measure),
    )


def side_by_side(frame: pd.DataFrame) -> go.Figure:
    """The chart of some scenarios.

    Scenarios that the win decides and those that the score does each get an axis of their own.
    """
    measures = frame.decided_by.where(frame.confidence != "forced", measure_of(frame).value)
    parts = {Objective(measure): frame[measures == measure] for measure in measures.unique()}
    figure = make_subplots(1, len(parts), horizontal_spacing=0.25)
    for column, (measure, part) in enumerate(parts.items(), 1):
        panel = _scenarios(part, measure)
        figure.add_traces([trace.update(showlegend=column == 1) for trace in panel.data], rows=1, cols=column)
        order = {"type": "category", "categoryorder": "array", "categoryarray": list(part.scenario)}
        figure.update_xaxes(order | {"range": [-0.5, len(part) - 0.5]}, col=column)
        figure.update_yaxes(_gain_axis(measure) | {"rangemode": "tozero"}, col=column)
    return finished(figure, 240, legend=True)


def _scenarios(frame: pd.DataFrame, measure: Objective) -> go.Figure:
    figure = go.Figure()
    _add_calls(figure, _with_gains(frame, measure), "scenario", error_bars=True)
    if not (forced := frame[frame.confidence == "forced"]).empty:
        marker = {"color": COLOURS["take"], "symbol": "square-open", "size": 13, "line_width": 2}
        data, hover = forced[["position", "best", "scenario"]], "%{x}: no chips to pass with"
        zeros = [0] * len(forced)
        _add_marks(figure, "Forced take", forced.scenario, zeros, data, hover, marker=marker, cliponaxis=False)
    return figure


def price_list(frame: pd.DataFrame, here: int | None, x: str = "card", title: str = "The card revealed") -> go.Figure:
    """The price by the column `x`. `title` must be safe for Plotly."""
    frame = frame.astype({"price": float, "price_low": float, "price_high": float})
    figure = go.Figure()
    priced = frame.dropna(subset="price")
    never = frame[frame.price.isna()]
    for name, rows, shape in (
        ("Joins no run", priced[priced.cost > 0], {"symbol": "circle", "line_width": 0}),
        ("Joins a run", priced[priced.cost <= 0], {"symbol": "diamond-open", "line_width": 2}),
    ):
        marker = shape | {"color": COLOURS["take"], "size": 10}
        above, below = (rows.price_high - rows.price).fillna(1), rows.price - rows.price_low
        errors = {"array": above, "arrayminus": below, "color": NEUTRAL, "width": 0}
        hover = "%{x}: take it at %{y} chips<extra></extra>"
        _add_marks(figure, name, rows[x], rows.price, rows[["position"]], hover, marker=marker, error_y=errors)
    top = max(priced.price_high.max() if len(priced) else 0, 3) + 1.5
    marker, hover = {"color": COLOURS["pass"], "symbol": "x", "size": 10}, "%{x}: let it go<extra></extra>"
    _add_marks(figure, "Let it go", never[x], [top] * len(never), never[["position"]], hover, marker=marker)
    if here is not None:
        _mark_now(figure, here)
    return finished(
        figure,
        _HEIGHT,
        legend=True,
        xaxis={"title": title}
        | ({"range": [2, 36]} if x == "card" else {"tickvals": list(frame[x]), "zeroline": False}),
        yaxis={"title": "Take it at this many chips", "range": [-0.6, top + 0.6], "tickformat": "d"},
    )


def removed_nine(frame: pd.DataFrame) -> go.Figure:
    measure = measure_of(frame)
    figure = go.Figure()
    for side, title, shape, shift in (
        ("in_deck", "In the deck", {"color": "#8b66c9", "symbol": "circle", "line_width": 0}, -0.17),
        ("removed", "Removed", {"color": NEUTRAL, "symbol": "x-thin-open", "line_width": 2}, 0.17),
    ):
        rows = _with_gains(frame, measure, f"{side}_")
        marker = shape | {"size": np.where(rows.role == "none", 6, 11)}
        errors, hover = {"array": rows.margin, "thickness": 1, "width": 0}, "The %{customdata[0]}: %{y:+.1f}"
        _add_marks(figure, title, rows.card + shift, rows.gain, rows[["card"]], hover, marker=marker, error_y=errors)
    return finished(
        figure, _HEIGHT, legend=True, xaxis_title="Unseen card", yaxis=_gain_axis(measure) | {"rangemode": "tozero"}
    )


def rule_changes(frame: pd.DataFrame, study: RuleChanges, title: str) -> go.Figure:
    effect = study.effect
    scale, unit = {
        Effect.VERDICT: (abs(gain_scale(study.question.objective)[0]), _gain_axis(study.question.objective)["title"]),
        Effect.PRICE: (1, "Chips to wait for"),
        Effect.GAP: (100, "Gaps filled in 100"),
        Effect.WINNING_SCORE: (1, "Points"),
        Effect.FIRST_SEAT: (100, "Extra wins in 100 for the starter"),
        Effect.SKILL: (100, "Skill, from 0 to 100"),
    }[effect]
    values, low, high = (scale * frame[f"{effect}{end}"] for end in ("", "_low", "_high"))
    calls = calls_of(frame).fillna(_CLOSE) if effect is Effect.VERDICT else pd.Series("", frame.index)
    figure = go.Figure()
    figure.add_scatter(
        x=frame[study.vary.value],
        y=values,
        mode="lines+markers",
        line={"color": FAINT},
        marker={
            "size": 12,
            "color": [COLOURS.get(c, NEUTRAL) for c in calls],
            "symbol": [SYMBOLS.get(c, "circle") for c in calls],
        },
        error_y={"array": high - values, "arrayminus": values - low, "color": NEUTRAL},
        customdata=[[text] for text in frame.get("position", calls).fillna("")],
        hovertemplate="%{x}: %{y:.1f}<extra></extra>",
    )
    _mark_now(figure, study.here)
    up = {"title": unit, "rangemode": "tozero", "zerolinecolor": NEUTRAL}
    return finished(
        figure, 320, xaxis={"title": title, "tickvals": list(frame[study.vary.value]), "zeroline": False}, yaxis=up
    )


def _boundary(takes: Any) -> tuple[list[float | None], list[float | None]]:
    """The cell edges between a take and a pass; `takes` is 1, 0 or NaN by [row, column]."""
    xs: list[float | None] = []
    ys: list[float | None] = []
    for row, column in np.argwhere(np.abs(np.diff(takes, axis=1)) == 1):
        xs = [*xs, column + 0.5, column + 0.5, None]
        ys = [*ys, row - 0.5, row + 0.5, None]
    for row, column in np.argwhere(np.abs(np.diff(takes, axis=0)) == 1):
        xs = [*xs, column - 0.5, column + 0.5, None]
        ys = [*ys, row + 0.5, row + 0.5, None]
    return xs, ys


def decision_map(
    frame: pd.DataFrame, axes: dict[str, list[int]], titles: list[str], here: list[int | None]
) -> go.Figure:
    """The chart of a map of verdicts.

    `axes` holds the values along x and then y, by column name. `titles` must be safe for Plotly.
    """
    (x, xs), (y, ys) = axes.items()
    measure = measure_of(frame)
    frame = _with_gains(frame, measure).assign(
        call=calls_of(frame), column=frame[x].map(xs.index), row=frame[y].map(ys.index)
    )
    shade, takes = np.full((2, len(ys), len(xs)), np.nan)
    strength = 0.2 + 0.8 * (frame.gain.abs() / (frame.gain.abs().quantile(0.9) + 1e-9)).clip(upper=1).fillna(1)
    shade[frame.row, frame.column] = np.where(
        frame.call == _CLOSE, 0, np.where(frame.best == "take", strength, -strength)
    )
    takes[frame.row, frame.column] = frame.best == "take"
    scale = [[0, "#eda35a"], [0.45, "#fbe9d6"], [0.5, "#c9c6c0"], [0.55, "#dcebf7"], [1, "#6fb1e4"]]
    figure = go.Figure(
        go.Heatmap(z=shade, zmin=-1, zmax=1, colorscale=scale, showscale=False, hoverinfo="skip", xgap=1, ygap=1)
    )
    edges = _boundary(takes)
    figure.add_scatter(x=edges[0], y=edges[1], mode="lines", line={"color": "#26221d", "width": 3}, hoverinfo="skip")
    # Plotly cannot select a heat map's cells, so an unseen marker on each takes the tap.
    figure.add_scatter(
        x=frame.column,
        y=frame.row,
        mode="markers+text",
        text=frame.call.map(_MARKS),
        textfont={"color": "#26221d", "size": 11},
        marker={"symbol": "square", "size": 22, "opacity": 0},
        customdata=[
            [position, call if np.isnan(gain) else f"{call}: taking gains {gain:+.1f} ± {margin:.1f}"]
            for position, call, gain, margin in frame[["position", "call", "gain", "margin"]].to_numpy()
        ],
        hovertemplate="%{customdata[1]}<extra></extra>",
    )
    if here[0] in xs:
        column = xs.index(here[0] or 0)
        rows = (ys.index(here[1] or 0),) * 2 if here[1] in ys else (0, len(ys) - 1)
        figure.add_shape(
            type="rect",
            x0=column - 0.5,
            x1=column + 0.5,
            y0=rows[0] - 0.5,
            y1=rows[1] + 0.5,
            line={"color": "#a3262a", "width": 4},
        )
    ticks = [
        {
            "title": title,
            "tickvals": list(range(len(values))),
            "ticktext": values,
            "range": [-0.5, len(values) - 0.5],
            "showgrid": False,
            "zeroline": False,
        }
        for title, values in zip(titles, (xs, ys), strict=True)
    ]
    return finished(figure, _HEIGHT + 30, xaxis=ticks[0], yaxis=ticks[1], margin_t=22)
