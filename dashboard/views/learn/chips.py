"""What one more chip is worth."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from analysis.advice.words.wording import counted, percent, points, tenths, wins_in_100
from analysis.teaching.chip_value import DEALS, chip_value
from analysis.teaching.figures import shipped
from dashboard.charts import teaching as charts
from dashboard.state.learning import UNITS
from dashboard.state.visit import Visit
from dashboard.views.learn.table_size import table_size
from dashboard.widgets.controls import main_and_side, panel, plot, tabs
from dashboard.widgets.safe_text import alert, say
from dashboard.widgets.table import lone_seat, whole_table
from engine import InputError, Seat

_USUAL_STACK = 5


def show(visit: Visit) -> None:
    state = visit.learning
    figure = shipped("chips")
    table = pd.DataFrame(figure["rows"])
    stacks = {each: str(each) for each in table["stack"].tolist()}
    sizes = {each: str(each) for each in table.players.tolist()}
    stack = state.stack if state.stack in stacks else _USUAL_STACK
    players = table_size(visit) if table_size(visit) in sizes else min(sizes)
    rows = table[(table["stack"] == stack) & (table.players == players)].sort_values("cards_left", ascending=False)

    def setting(label: str, name: str, titles: dict[Any, str], value: Any) -> None:
        tabs(label, f"chips-{name}", titles, value, partial(setattr, state, name), named=True)

    early = counted(round(rows.points.iloc[0]), "point")
    say(f"Holding {counted(stack or 0, 'chip')} early on, pay about {early} for one more; at the end, just 1.", "lead")
    main, side = main_and_side()
    with main:
        plot(charts.chip_worth(rows, in_points=state.unit == "score"), "worth", "The worth of one more chip")
    with side:
        setting("Chips in hand", "stack", stacks, stack)
        st.html(lone_seat(Seat((8, 9, 21), stack)))
        say(
            "At scoring a chip takes off 1 point. Before that it also lets you refuse a card: with this stack early "
            f"on, you have to take a card at a loss in {percent(rows.stuck.iloc[0])} of games."
        )
        with st.expander("Table size, units and method"):
            setting("Players", "shown_players", sizes, players)
            setting("Measured in", "unit", UNITS, state.unit)
            say(
                f"Each bar is from up to {figure['tables']} tables of self-play, with your stack set at the rivals' "
                f"expense. From each, {figure['deals']} deals were played as they were, with one more chip, and with "
                "one point off your score instead. The point is the face value, and the rest is the power to refuse. "
                "The whiskers are 95% intervals.",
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
    say(
        f"With {counted(question.position.mover.stack, 'chip')}, one more is worth "
        f"{points(value.points.mean, value.points.margin)}, 1 of them face value, and "
        f"{wins_in_100(value.win.mean, value.win.margin)}, {tenths(100 * value.win_face.mean)} of them face value. "
        f"As things stand, the risk of having to take a card at a loss is {percent(value.stuck.mean)}."
    )
    say("Solved exactly." if question.is_exact else f"From {DEALS:,} games played each way.", "note")
    with st.container(width=520):
        st.html(whole_table(draft.table.counted(), draft.names))
