"""The What if page: what would have to change for me to play differently?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import prod
from typing import Any

import pandas as pd
import streamlit as st

from analysis.advice.words.rivals import rivals_phrase
from analysis.advice.words.wording import percent, tenths
from analysis.evaluation.tally import Objective
from analysis.what_if.decision_map import DecisionMap
from analysis.what_if.prices import BreakEven, PriceList, price_of
from analysis.what_if.removed import RemovedNine
from analysis.what_if.rules import Effect, Rule, RuleChanges
from analysis.what_if.variations import Axis, who_pays
from dashboard.charts import what_if as charts
from dashboard.charts.theme import for_plotly
from dashboard.state.exploring import TABS
from dashboard.state.visit import Visit
from dashboard.views.what_if import compare
from dashboard.views.what_if.study import show_study
from dashboard.widgets.controls import action, choose, main_and_side, tabs
from dashboard.widgets.rivals import my_table_switch, price_row
from dashboard.widgets.safe_text import say, text_table
from dashboard.widgets.session import session
from dashboard.widgets.table import whole_table
from engine import Action, Position
from engine.names import whose

_TAP = "Tap a point to open its position."
_MAP_SIZE = 8
_AXES = {"pot": "Chips on the card", "card": "The offered card", "chips": "My chips", "rival": "A rival's chips"}
_RULES = {Rule.REMOVED: "Cards removed", Rule.START: "Starting chips", Rule.PLAYERS: "Players"}
_EFFECTS = {
    Effect.VERDICT: "This verdict",
    Effect.GAP: "Gaps filled",
    Effect.PRICE: "The price of a card",
    Effect.WINNING_SCORE: "The winning score",
    Effect.FIRST_SEAT: "The starter’s edge",
    Effect.SKILL: "Skill against luck",
}
_NOTES = {
    Effect.PRICE: " For a price, they span the pots that do about as well.",
    Effect.GAP: " You start with the 20 and the 22, and play like an expert.",
    Effect.SKILL: " One expert sits among them: 0% means no more wins than luck alone gives, and 100% all of them.",
}


def show() -> None:
    visit = session()
    draft = visit.draft
    state = visit.exploring
    if state.view == "strategy":
        state.view, visit.learning.topic, visit.going_to = "price", "guide", "learn"
        st.rerun()
    tabs("View", "view", TABS, state.tab, partial(setattr, state, "view"))
    if state.view == "compare":
        compare.show(visit)
    elif draft.hint:
        say(f"This starts from the table on the Position page. {draft.hint}", "lead")
    else:
        main, side = main_and_side()
        with side:
            st.html(whole_table(draft.table.counted(), draft.names))
            with st.container():
                if draft.rollouts:
                    say(f"Each point gets your deeper look, of {draft.rollouts:,} games, which takes a while.", "note")
                    action(
                        "Use the quick look", lambda: visit.editor.change(replace(visit.editor.draft, rollouts=None))
                    )
            with st.expander("Rivals"):
                my_table_switch(visit)
        with main:
            chart_area = st.container()
            if state.tab == "price":
                _axes(visit)
            with chart_area:
                _VIEWS[state.view](visit)


def _open(visit: Visit, point: Any) -> None:
    visit.open(visit.draft.with_position(Position.parse(point[0])))


def _axes(visit: Visit) -> None:
    state = visit.exploring

    def set_first(axis: str) -> None:
        visit.exploring = visit.exploring.with_axis("x", axis)

    def set_second(axis: str) -> None:
        visit.exploring = visit.exploring.with_second_axis(axis)

    is_map = state.view == "map"
    others = {axis: title for axis, title in _AXES.items() if axis != (state.x if is_map else Axis.POT)}
    with st.container(horizontal=True):
        choose("Also vary", "axis-y", {"": "Nothing else"} | others, state.second_axis, set_second, width=170)
        if is_map:
            choose("Across", "axis-x", _AXES, state.x, set_first, width=170)
        if is_map and Axis.RIVAL in (state.x, state.y):
            rivals = dict(list(enumerate(visit.draft.position_names))[1:])
            edit = partial(setattr, state, "rival")
            choose("The rival", "axis-rival", rivals, min(state.rival, len(rivals)), edit, width=170)


def _break_even(visit: Visit) -> None:
    question = visit.question()
    note = f"{_TAP} Each is a time that the card reaches you, after all have paid. The band is its margin of error."
    chart = partial(charts.break_even, pot=question.position.pot)
    with st.spinner("Trying each time round the table"):
        price_of(question)
    show_study(BreakEven(question), chart, note, partial(_open, visit), lambda: price_row(question))


def _price_list(visit: Visit, axis: Axis = Axis.CARD, title: str = "The card revealed", rival: int = 1) -> None:
    study = PriceList(visit.question(), axis, rival)
    note = f"{_TAP} A bar spans the pots that do about as well."
    note += f" {who_pays(study.question.position)}" * (axis is not Axis.CARD)
    chart = partial(charts.price_list, here=study.here, x=axis.value, title=title)
    show_study(study, chart, note, partial(_open, visit))


def _map(visit: Visit) -> None:
    """Show the verdict over two axes. If one of them is the pot, that is a list of prices."""
    state = visit.exploring
    names = visit.draft.position_names
    rival = min(state.rival, len(names) - 1)
    titles = _AXES | {"rival": for_plotly(f"{whose(names[rival])} chips")}
    if Axis.POT in (state.x, state.y):
        (other,) = {state.x, state.y} - {Axis.POT}
        _price_list(visit, Axis(other), titles[other], rival)
        return
    study = DecisionMap(visit.question(), Axis(state.x), Axis(state.y), rival, _MAP_SIZE)
    axes = {axis.value: study.values(axis) for axis in (study.x, study.y)}
    labels = [titles[axis] for axis in axes]
    chart = partial(charts.decision_map, axes=axes, titles=labels, here=[study.here(study.x), study.here(study.y)])
    key = "▲ take, ▼ pass, ≈ too close to call, ! forced. The red frame is where you are."
    key += " Blank cells cannot be paid for." * (len(study.points()) < prod(map(len, axes.values())))
    show_study(study, chart, f"{key} Tap a cell to open it. {who_pays(study.question.position)}", partial(_open, visit))


def _removed(visit: Visit) -> None:
    study = RemovedNine(visit.question())
    note = (
        "The simulated players never know which cards are out. Large marks differ by more than noise, allowing for "
        "the number of cards; bars are 95% intervals."
    )
    frame = show_study(study, charts.removed_nine, note).frame
    if frame.empty:
        return
    with st.expander("Every unseen card"):
        st.html(_card_table(frame))
    # Not a tap on the chart: players who know that a card is out play differently from those in its points.
    if known := {card: each.position for card in frame.card if (each := study.known_removed(card))}:
        choose(
            "What if everyone knew that a card was out?",
            "known-removed",
            {card: f"Open the position without the {card}" for card in known},
            None,
            lambda card: visit.open(visit.draft.with_position(known[card])),
            placeholder="Choose a card",
            width=340,
        )


def _rules(visit: Visit) -> None:
    state = visit.exploring
    study = RuleChanges(visit.question(), state.rule, state.effect, alone=True)
    chart_area = st.container()
    with st.container(horizontal=True):
        choose("Vary", "rule", _RULES, state.rule, partial(setattr, state, "rule"), width=150)
        choose("Show", "effect", _EFFECTS, state.effect, partial(setattr, state, "effect"), width=190)
    chart = partial(charts.rule_changes, study=study, title=_RULES[state.rule])
    with chart_area:
        if state.effect is Effect.VERDICT:
            show_study(study, chart, f"{_TAP} Other starting chips change every stack alike.", partial(_open, visit))
        else:
            method = f"From whole games among {rivals_phrase(study.question.styles[1:2])}; bars are 95% intervals."
            show_study(study, chart, method + _NOTES.get(state.effect, ""))


def _card_table(frame: pd.DataFrame) -> str:
    measure = charts.measure_of(frame)

    def pair(row: Any, columns: str, shown: Callable[[float], str]) -> str:
        return " / ".join("–" if pd.isna(value := row[columns.format(action)]) else shown(value) for action in Action)

    value = percent if measure is Objective.WIN else tenths
    rows = (
        (
            row["card"],
            percent(row["appears"]),
            pair(row, "mine_after_{}", percent),
            *(pair(row, f"{side}_{{}}_{measure}", value) for side in ("in_deck", "removed")),
        )
        for row in frame.to_dict("records")
    )
    headings = (
        "Card",
        "Appears",
        "I get it",
        f"{measure.capitalize()}, in the deck",
        f"{measure.capitalize()}, removed",
    )
    return f"<small>Pairs are after take / after pass.</small>{text_table(headings, rows)}"


_VIEWS = {"price": _break_even, "prices": _price_list, "map": _map, "removed": _removed, "rules": _rules}
