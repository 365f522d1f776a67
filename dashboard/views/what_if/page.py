"""The What if page: what would have to change for me to play differently?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from analysis.evaluation.tally import Objective
from analysis.text.rivals import rivals_phrase
from analysis.text.wording import percent
from analysis.what_if.decision_map import DecisionMap
from analysis.what_if.prices import PriceList
from analysis.what_if.removed import RemovedNine
from analysis.what_if.rules import Effect, Rule, RuleChanges
from analysis.what_if.sweeps import Sweep
from analysis.what_if.variations import Axis, who_pays
from dashboard.charts import what_if as charts
from dashboard.charts.theme import for_plotly
from dashboard.state.exploring import FURTHER_VIEWS, MAIN_VIEWS
from dashboard.state.visit import Visit
from dashboard.views.what_if import compare, strategy
from dashboard.views.what_if.study import show_study
from dashboard.widgets.controls import action, choose, main_and_side, menu, tabs
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import say, text_table
from dashboard.widgets.session import session
from dashboard.widgets.table import whole_table
from engine import Action, Position
from engine.names import whose
from engine.rules import MAX_CHIPS

_TAP = "Tap a point to open its position."
_RULES = {Rule.REMOVED: "Cards removed", Rule.START: "Starting chips", Rule.PLAYERS: "Players"}
_EFFECTS = {
    Effect.VERDICT: "This verdict",
    Effect.PRICE: "The price of a card",
    Effect.GAP: "Gaps filled",
    Effect.WINNING_SCORE: "The winning score",
    Effect.FIRST_SEAT: "The starter’s edge",
    Effect.SKILL: "Skill against luck",
}
_NOTES = {
    Effect.PRICE: " For a price, they span the pots that are too close to call.",
    Effect.GAP: " You start with the 20 and the 22, and play like an expert.",
    Effect.SKILL: " One expert sits among them: 0% means an even share of the wins, and 100% all of them.",
}


def show() -> None:
    visit = session()
    draft = visit.draft
    state = visit.exploring
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        further = FURTHER_VIEWS.get(state.view)
        turn_to = partial(setattr, state, "view")
        tabs("View", "view", MAIN_VIEWS, None if further else state.view, turn_to, width="content")
        with st.container(key="further-here" if further else None, width="content"):
            menu(further or "More", "further-view", FURTHER_VIEWS, turn_to)
    if state.view == "compare":
        compare.show(visit)
    elif state.view == "strategy":
        strategy.show(visit)
    elif draft.hint:
        say(f"This starts from the table on the Position page. {draft.hint}", "lead")
    else:
        main, side = main_and_side()
        with side:
            st.html(whole_table(draft.table.counted(), draft.names))
            with st.container():
                if draft.rollouts:
                    say(f"Each point gets your deeper look, of {draft.rollouts:,} deals, which takes a while.", "note")
                    action(
                        "Use the quick look", lambda: visit.editor.change(replace(visit.editor.draft, rollouts=None))
                    )
            with st.expander("Rivals"):
                my_table_switch(visit)
        with main:
            _VIEWS[state.view](visit)


def _open(visit: Visit, point: Any) -> None:
    visit.open(visit.draft.with_position(Position.parse(point[0])))


def _break_even(visit: Visit) -> None:
    question = visit.question()
    note = f"{_TAP} The band is how far each figure may be out. {who_pays(question.position)}"
    study = Sweep(question, highest=MAX_CHIPS)
    show_study(study, lambda frame: charts.break_even(frame, question.position.pot), note, partial(_open, visit))


def _price_list(visit: Visit) -> None:
    question = visit.question()
    note = f"{_TAP} A bar spans the pots that are too close to call. {who_pays(question.position)}"
    show_study(
        PriceList(question), lambda frame: charts.price_list(frame, question.position.card), note, partial(_open, visit)
    )


def _map(visit: Visit) -> None:
    state = visit.exploring
    names = visit.draft.position_names
    rival = min(state.rival, len(names) - 1)
    titles = {"pot": "Chips on the card", "chips": "My chips", "rival": "A rival's chips", "card": "The offered card"}

    def set_axis(name: str, axis: str) -> None:
        visit.exploring = visit.exploring.with_axis(name, axis)

    chart_area = st.container()
    with st.container(horizontal=True):
        for name, label in (("x", "Across"), ("y", "Up")):
            choose(label, f"axis-{name}", titles, getattr(state, name), partial(set_axis, name), width=170)
        if Axis.RIVAL in (state.x, state.y):
            rivals = dict(list(enumerate(names))[1:])
            choose("The rival", "axis-rival", rivals, rival, partial(setattr, state, "rival"), width=170)
    study = DecisionMap(visit.question(), Axis(state.x), Axis(state.y), rival)
    axes = {axis.value: study.values(axis) for axis in (study.x, study.y)}
    labels = [(titles | {"rival": for_plotly(f"{whose(names[rival])} chips")})[axis] for axis in axes]
    chart = partial(charts.decision_map, axes=axes, titles=labels, here=[study.here(study.x), study.here(study.y)])
    key = (
        "▲ take, ▼ pass, ≈ too close to call, ! forced; the red frame is where you are, and blank cells "
        "cannot be paid for."
    )
    with chart_area:
        show_study(
            study, chart, f"{key} Tap a cell to open it. {who_pays(study.question.position)}", partial(_open, visit)
        )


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
    chart_area = st.container()
    with st.container(horizontal=True):
        choose("Vary", "rule", _RULES, state.rule, partial(setattr, state, "rule"), width=160)
        choose("Show", "effect", _EFFECTS, state.effect, partial(setattr, state, "effect"), width=190)
    study = RuleChanges(visit.question(), state.rule, state.effect)
    is_verdict = study.effect is Effect.VERDICT
    method = f"From whole games among {rivals_phrase(study.question.styles[1:2])}; bars are 95% intervals."
    note = (
        f"{_TAP} Other starting chips change every stack alike."
        if is_verdict
        else method + _NOTES.get(study.effect, "")
    )
    with chart_area:
        chart = partial(charts.rule_changes, study=study, title=_RULES[state.rule])
        show_study(study, chart, note, partial(_open, visit) if is_verdict else None)


def _card_table(frame: pd.DataFrame) -> str:
    measure = charts.measure_of(frame)

    def pair(row: Any, columns: str, shown: Callable[[float], str]) -> str:
        return " / ".join("–" if pd.isna(value := row[columns.format(action)]) else shown(value) for action in Action)

    value = percent if measure is Objective.WIN else "{:.1f}".format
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
