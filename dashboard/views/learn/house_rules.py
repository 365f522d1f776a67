"""What a house rule does to whole games."""

from functools import partial

import streamlit as st

from analysis.question import Question
from analysis.text.rivals import rivals_phrase
from analysis.what_if.rules import PRICED_CARD, Effect, Rule, RuleChanges
from dashboard.charts.what_if import rule_changes
from dashboard.state.visit import Visit
from dashboard.views.learn.table_size import table_size, table_switches
from dashboard.views.what_if.study import show_study
from dashboard.widgets.controls import choose, main_and_side
from engine.table import Table

RULES = {Rule.REMOVED: "Cards removed", Rule.START: "Starting chips", Rule.PLAYERS: "Players"}
_EFFECTS = {
    Effect.GAP: "Gaps filled",
    Effect.PRICE: "The price of a card",
    Effect.WINNING_SCORE: "The winning score",
    Effect.FIRST_SEAT: "The starter’s edge",
    Effect.SKILL: "Skill against luck",
}
_NOTES = {
    Effect.PRICE: " For a price, they span the pots that do about as well.",
    Effect.GAP: " You start with the 20 and the 22, and play like an expert.",
    Effect.SKILL: " One expert sits among them: 0% means an even share of the wins, and 100% all of them.",
}


def show(visit: Visit) -> None:
    state = visit.learning
    main, side = main_and_side()
    with side:
        with st.container(horizontal=True):
            choose("Vary", "house-rule", RULES, state.rule, partial(setattr, state, "rule"), width=150)
            choose("Show", "house-effect", _EFFECTS, state.effect, partial(setattr, state, "effect"), width=190)
        table_switches(visit)
    opening = Table.new(table_size(visit)).reveal(PRICED_CARD).position()
    with main:
        show_effect(RuleChanges(Question.against(opening, visit.my_table), state.rule, state.effect, alone=True))


def show_effect(study: RuleChanges) -> None:
    method = f"From whole games among {rivals_phrase(study.question.styles[1:2])}; bars are 95% intervals."
    show_study(
        study, partial(rule_changes, study=study, title=RULES[study.vary]), method + _NOTES.get(study.effect, "")
    )
