"""What one more chip is worth."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from analysis.teaching.chip_value import DEALS, chip_value
from analysis.teaching.figures import shipped
from analysis.text.wording import counted, percent
from dashboard.charts import teaching as charts
from dashboard.state.learning import UNITS
from dashboard.state.visit import Visit
from dashboard.widgets.controls import panel, plot, tabs
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.table import whole_table
from engine import InputError


def show(visit: Visit) -> None:
    figure = shipped("chips")
    table = pd.DataFrame(figure["rows"])
    answer = st.container()
    state = visit.learning

    def chosen(label: str, setting: str, titles: dict[Any, str]) -> Any:
        value = getattr(state, setting) if getattr(state, setting) in titles else next(iter(titles))
        tabs(label, f"chips-{setting}", titles, value, partial(setattr, state, setting), label_visibility="visible")
        return value

    with st.container(horizontal=True, gap="medium"):
        left = chosen("Cards to come", "cards_left", {each: str(each) for each in table.cards_left.tolist()})
        players = chosen("Players", "players", {each: str(each) for each in table.players.tolist()})
        in_points = chosen("Measured in", "unit", UNITS) == "score"
    rows = table[(table.cards_left == left) & (table.players == players)]
    with answer:
        scale, column, unit = (1, "points", "points") if in_points else (100, "win", "wins in 100")
        poor = rows.iloc[0]
        rich = rows.iloc[-1]
        say(
            f"With {left} cards to come, one more chip is worth {scale * poor[column]:.1f} {unit} when you have none, "
            f"and {scale * rich[column]:.1f} when you have {rich['stack']:.0f}.",
            "lead",
        )
        worth, risk = st.columns([3, 2], gap="large")
        with worth:
            plot(charts.chip_worth(rows, in_points=in_points), "worth", "The worth of one more chip by stack size")
        with risk:
            plot(charts.forced_risk(rows), "risk", "The risk of a forced take by stack size")
    say(
        f"Measured on up to {figure['tables']} tables from self-play for each bar, with your stack set at "
        "the rivals' expense. "
        f"From each, {figure['deals']} deals were played as they were, with one more chip, and with one "
        "point off your score "
        "instead. The point is the face value; what the chip adds beyond it is the power to refuse. Bars "
        "are 95% intervals.",
        "note",
    )
    if studied := panel("In the position that you are studying", "studied"):
        with studied:
            _studied(visit)


def _studied(visit: Visit) -> None:
    draft = visit.draft
    try:
        if draft.hint:
            raise InputError(f"This starts from the table on the Position page. {draft.hint}")
        question = replace(visit.question(), rollouts=None)
        value = chip_value(question)
    except InputError as error:
        alert(str(error))
        return
    points = value.points
    win = value.win
    margins = ("", "") if question.is_exact else (f" ± {points.margin:.1f}", f" ± {100 * win.margin:.1f}")
    say(
        f"With {counted(question.position.mover.stack, 'chip')}, one more is worth {points.mean:.1f}"
        f"{margins[0]} points, 1 of them "
        f"face value, and {100 * win.mean:.1f}{margins[1]} wins in 100, "
        f"{100 * value.win_face.mean:.1f} of them face value. "
        f"As things stand, the risk of having to take a card at a loss is {percent(value.stuck.mean)}."
    )
    say("Solved exactly." if question.is_exact else f"From {DEALS:,} deals played each way.", "note")
    with st.container(width=520):
        st.html(whole_table(draft.table.counted(), draft.names))
