"""Charts of one position."""

from collections.abc import Sequence

import plotly.graph_objects as go

from analysis.advice import Advice
from analysis.evaluation.tally import Objective
from analysis.text.explain import after_pass
from analysis.text.wording import counted, percent
from dashboard.charts.theme import COLOURS, NEUTRAL, SEAT_COLOURS, finished, for_plotly
from engine import Action

MAIN_HEIGHT = 140
_BIN = 5
_BADGES = "①②③④⑤⑥⑦"


def take_against_pass(advice: Advice) -> go.Figure:
    actions = advice.position.actions
    figure = go.Figure()
    for measure, axis, title, left in (
        (Objective.WIN, "x", "Win share", 0),
        (Objective.SCORE, "x2", "Score (low is good)", 0.54),
    ):
        values = [advice.value(action)[measure] for action in actions]
        labels = [percent(v.mean, 1) if measure is Objective.WIN else f"{v.mean:.1f}" for v in values]
        shared = {"y": [action.capitalize() for action in actions], "xaxis": axis, "hoverinfo": "skip"}
        errors = {
            "array": [value.margin for value in values],
            "color": NEUTRAL,
            "thickness": 2,
            "visible": bool(advice.rollouts),
        }
        figure.add_bar(
            x=[v.mean for v in values],
            orientation="h",
            error_x=errors,
            marker_color=[COLOURS[a] for a in actions],
            **shared,
        )
        ends = [max(value.mean + value.margin, 0) for value in values]
        figure.add_scatter(
            x=ends,
            text=[f" {label}" for label in labels],
            mode="text",
            textposition="middle right",
            cliponaxis=False,
            **shared,
        )
        low = min(0, *(value.mean - value.margin for value in values))
        high = max(*ends, 0.05 if measure is Objective.WIN else 5)
        layout = {"domain": [left, left + 0.46], "range": [low, high + 0.5 * (high - low)], "anchor": "y"}
        figure.layout[axis.replace("x", "xaxis")] = layout | {"visible": False}  # each bar states its own value
        figure.add_annotation(
            text=f"<b>{title}</b>",
            x=left,
            y=1,
            xref="paper",
            yref="paper",
            xanchor="left",
            yanchor="bottom",
            showarrow=False,
        )
    return finished(figure, MAIN_HEIGHT, yaxis_autorange="reversed", bargap=0.35)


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


def if_you_pass(advice: Advice, names: Sequence[str]) -> go.Figure:
    fate = after_pass(advice)
    labels = [
        f"Back to you, with {counted(fate.returns_with, 'chip')}",
        *(f"{for_plotly(name)} takes it" for name in names[1:]),
    ]
    chances = [fate.returns, *fate.snapped[1:]]
    bars = go.Bar(
        x=chances,
        y=list(range(len(labels))),
        orientation="h",
        text=[percent(chance) for chance in chances],
        textposition="outside",
        cliponaxis=False,
        marker_color=[COLOURS["pass"]] + [NEUTRAL] * (len(labels) - 1),
        hoverinfo="skip",
    )
    rows = {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "autorange": "reversed",
        "showgrid": False,
        "zeroline": False,
    }
    return finished(
        go.Figure(bars),
        70 + 36 * len(labels),
        yaxis=rows,
        xaxis={"tickformat": ".0%", "range": [0, 1.4], "dtick": 0.5},
    )


def who_takes_it(advice: Advice, names: Sequence[str], seats: Sequence[int]) -> go.Figure:
    """After a pass: the pot at which the card goes in the end, and to whom. `seats` fix the colours."""
    figure = go.Figure()
    for place, (name, seat) in enumerate(zip(names, seats, strict=True)):
        chances = {b.chips: b.chance for b in advice.branches if b.seat == place and b.chance >= 0.002}
        pots = list(chances)
        badge = _BADGES[seat]
        style = {
            "marker_color": SEAT_COLOURS[seat],
            "text": [badge] * len(pots),
            "textposition": "outside",
            "cliponaxis": False,
        }
        figure.add_bar(
            x=pots,
            y=list(chances.values()),
            name=f"{badge} {for_plotly(name)}",
            hovertemplate="%{x} chips: %{y:.0%}",
            **style,
        )
    return finished(
        figure,
        240,
        legend=True,
        barmode="overlay",
        xaxis={"title": "Chips on the card when it is finally taken", "dtick": 1},
        yaxis_tickformat=".0%",
    )
