"""Charts of one position."""

from collections.abc import Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from analysis.advice import SCORE, WIN, Advice
from analysis.evaluation.plans import Plan
from analysis.evaluation.tally import Estimate, Objective
from analysis.text.wording import counted, percent
from dashboard.charts.theme import COLOURS, FAINT, NEUTRAL, finished
from engine import Action

MAIN_HEIGHT = 150
_MOST_RUNGS = 5
_BIN = 5
_TITLES = {WIN: "You win", SCORE: "Score (low is good)"}
_PALE_PASS = "rgba(194, 102, 10, 0.5)"


class Rung(NamedTuple):
    label: str
    worth: Estimate
    lost: float | None  # the chance that a rival takes the card first; None if it is not wanted back
    colour: str


def main_chart(advice: Advice) -> go.Figure:
    """The ladder if the card may come back, and else take against pass."""
    return ladder(advice) if len(advice.plans) > 1 else take_against_pass(advice)


def take_against_pass(advice: Advice) -> go.Figure:
    actions = advice.position.actions
    figure = go.Figure()
    for half, measure in enumerate(Objective):
        values = [advice.value(action)[measure] for action in actions]
        labels = [value_label(value.mean, measure) for value in values]
        _add_bars(figure, half, _TITLES[measure], values, labels, [COLOURS[action] for action in actions])
    return _with_rows(figure, [action.capitalize() for action in actions])


def ladder(advice: Advice) -> go.Figure:
    """What taking on each lap is worth, and the risk of losing the card by then."""
    measure = advice.decided_by
    rungs = rungs_of(advice, measure)
    figure = go.Figure()
    worths = [rung.worth for rung in rungs]
    labels = [value_label(worth.mean, measure) for worth in worths]
    _add_bars(figure, 0, _TITLES[measure], worths, labels, [rung.colour for rung in rungs])
    risks = [Estimate(rung.lost or 0, 0) for rung in rungs]
    labels = ["" if rung.lost is None else percent(rung.lost) for rung in rungs]
    _add_bars(figure, 1, "Risk of losing it", risks, labels, [FAINT] * len(rungs), reach=1)
    return _with_rows(figure, [rung.label for rung in rungs])


def rungs_of(advice: Advice, measure: Objective) -> list[Rung]:
    """Where there are too many plans: the first laps, the chosen one, and the one after it."""
    chosen = advice.plan
    near = (chosen.laps, chosen.laps + 1) if chosen else ()
    shown = sorted(advice.plans, key=lambda plan: (plan.laps not in near, plan.laps))[: _MOST_RUNGS - (chosen is None)]

    def rung(plan: Plan) -> Rung:
        label = f"{counted(plan.laps, 'lap') if plan.laps else 'Take now'}, {counted(plan.chips, 'chip')}"
        if not plan.laps:
            return Rung(label, advice.taking[measure], None, COLOURS["take"])
        if plan == chosen:
            return Rung(label, advice.passing[measure], 1 - plan.returns, COLOURS["pass"])
        return Rung(label, Estimate(plan.win if measure is WIN else plan.score, 0), 1 - plan.returns, _PALE_PASS)

    rungs = list(map(rung, sorted(shown)))
    if chosen is None:
        label = "Pass" if advice.evaluation.laps is None else "Keep passing"
        rungs.append(Rung(label, advice.passing[measure], None, COLOURS["pass"]))
    best = rungs[0] if advice.best is Action.TAKE else next(each for each in rungs if each.colour == COLOURS["pass"])
    return [each._replace(label=f"<b>{each.label}</b>") if each is best else each for each in rungs]


def value_label(value: float, measure: Objective) -> str:
    return percent(value, 1) if measure is WIN else f"{value:.1f}".replace("-", "−")


def _add_bars(
    figure: go.Figure,
    half: int,
    title: str,
    values: Sequence[Estimate],
    labels: Sequence[str],
    colours: Sequence[str],
    reach: float = 0.05,
) -> None:
    """One half of a chart: a bar for each row, which states its own value. The axis goes to `reach` at least."""
    axis = ("x", "x2")[half]
    left = 0.55 * half
    shared = {"y": list(range(len(values))), "xaxis": axis, "hoverinfo": "skip"}
    errors = {"array": [value.margin for value in values], "color": NEUTRAL, "thickness": 2, "width": 0}
    figure.add_bar(x=[value.mean for value in values], orientation="h", error_x=errors, marker_color=colours, **shared)
    ends = [max(value.mean + value.margin, 0) for value in values]
    text = [f" {label}" for label in labels]
    figure.add_scatter(x=ends, text=text, mode="text", textposition="middle right", cliponaxis=False, **shared)
    low = min(0, *(value.mean - value.margin for value in values))
    high = max(*ends, reach)
    span = {"domain": [left, 1 if half else 0.52], "range": [low, high + 0.6 * (high - low)]}
    figure.layout[axis.replace("x", "xaxis")] = span | {"anchor": "y", "visible": False}
    corner = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    figure.add_annotation(text=f"<b>{title}</b>", x=left, y=1, showarrow=False, font_size=13, **corner)


def _with_rows(figure: go.Figure, labels: Sequence[str]) -> go.Figure:
    rows = {"tickvals": list(range(len(labels))), "ticktext": labels, "range": [len(labels) - 0.5, -0.5]}
    return finished(figure, MAIN_HEIGHT, yaxis=rows | {"showgrid": False, "zeroline": False}, bargap=0.3, margin_t=22)


def final_scores(advice: Advice) -> go.Figure:
    figure = go.Figure()
    chances = {action: advice.tally.score_chances(action) for action in advice.position.actions}
    scores = [score for each in chances.values() for score in each]
    width = 1 if max(scores) - min(scores) <= 30 else _BIN
    starts = range(min(scores) // width * width - width, max(scores) + width + 1, width)
    for action, found in chances.items():
        figure.add_scatter(
            x=[start + (width - 1) / 2 for start in starts],
            y=[sum(found.get(score, 0) for score in range(start, start + width)) for start in starts],
            name=action.capitalize(),
            mode="lines",
            line={
                "color": COLOURS[action],
                "shape": "hvh",
                "dash": "solid" if action is Action.TAKE else "dot",
                "width": 2.5,
            },
            hovertemplate="about %{x:.0f} points: %{y:.1%}",
        )
    return finished(
        figure,
        280,
        legend=True,
        xaxis_title="Your final score (low is good)",
        yaxis_title="Share of games",
        yaxis_tickformat=".0%",
    )
