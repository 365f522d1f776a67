"""The Position page: take or pass?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import streamlit as st

from analysis.advice import Advice, Confidence
from analysis.cache import all_finished, follow, follow_all, share_done
from analysis.players.styles import is_reading, reading_of
from analysis.text.explain import reasons
from analysis.text.verdict import ABOVE_EVEN_NOTE, INTERVAL_NOTE, headline
from analysis.text.wording import percent
from analysis.what_if import robustness
from dashboard.charts import advice as charts
from dashboard.state.draft import Draft
from dashboard.state.exploring import MORE_VIEWS
from dashboard.state.position_link import DEPTHS, EXAMPLES
from dashboard.state.visit import POSITION_TEXT, Visit
from dashboard.widgets.controls import action, live, panel, plot, progress_bar, tabs
from dashboard.widgets.rivals import my_table_switch, show_readings
from dashboard.widgets.safe_text import bullets, say, text_table
from dashboard.widgets.session import session
from dashboard.widgets.settings import position_text, style_guide, style_titles, table_settings
from dashboard.widgets.table_editor import table_editor
from dashboard.widgets.verdict_card import edge_sentence, verdict_card, waiting_card
from engine.formats.notation import read_table, write_table


def show() -> None:
    visit = session()
    draft = visit.draft
    with st.container(key="board"):
        answer = st.container(key="answer")
        entry = st.container(key="entry")
        more = st.container(key="more")
    # The table comes first, so that a tap shows at once however long the answer takes.
    with entry:
        _entry(visit)
    if draft.hint:
        answer.html(waiting_card("Not ready yet", draft.hint, draft.table.card))
        return
    with more:
        why = st.container()
        with st.container(horizontal=True):
            view = visit.exploring.more
            tabs("More views", "more-view", MORE_VIEWS, view, partial(setattr, visit.exploring, "more"), required=False)
            _look_deeper(visit)
        detail = st.container()
        _readings(visit)
    with answer:
        advice, _ = live(_answers(visit), _draw_answer)
    with why:
        st.html(f"<h3>Why</h3>{bullets(reasons(advice, draft.position_names))}")
        if advice.confidence is not Confidence.FORCED:
            say(f"{edge_sentence(advice)} {f'{INTERVAL_NOTE} {ABOVE_EVEN_NOTE}' if advice.rollouts else ''}", "note")
    if view:
        with detail:
            _detail(view, advice, draft)


def _answers(visit: Visit) -> Iterator[tuple[Advice, str | None]]:
    """The advice as it improves, and then with what the unknown stacks could do to it."""
    draft = visit.draft
    for advice in follow(visit.question()):
        yield advice, None
    if advice.position.hidden_seats:
        for reversals in robustness.stack_reversals(advice):  # noqa: B007
            yield advice, "Trying the ways in which the unknown chips may be split…"
        yield advice, robustness.unless(advice, reversals, draft.position_names)


def _draw_answer(answer: tuple[Advice, str | None], suffix: str) -> None:
    advice, caveat = answer
    st.html(verdict_card(advice, extra=filter(None, [caveat, *advice.position.warnings])))
    plot(charts.take_against_pass(advice), f"main{suffix}", "Win share and final score after taking and after passing")


def _entry(visit: Visit) -> None:
    editor = visit.editor
    table_editor("table", editor)
    with st.expander(
        "Position text: paste or copy", key="text-panel", expanded=bool(visit.link_faults and visit.refused)
    ):
        position_text(POSITION_TEXT, editor)
    with st.expander("Players, rivals and variant"):
        my_table_switch(visit)
        table_settings("settings", editor)
        style_guide()
    text = write_table(editor.draft.table)
    current = text if text in EXAMPLES.values() else None
    titles = {position: title for title, position in EXAMPLES.items()}
    tabs(
        "Examples",
        "example",
        titles,
        current,
        lambda chosen: editor.change(editor.draft.with_table(read_table(chosen)) if chosen else editor.draft),
        label_visibility="visible",
        required=False,
    )


def _readings(visit: Visit) -> None:
    """Show what was read of the rivals, if the position came from a game."""
    draft = visit.draft
    model = visit.question().model
    rivals = {
        seat: pair for seat, pair in enumerate(zip(draft.names, draft.styles, strict=True)) if seat != draft.table.turn
    }
    read = {seat: pair for seat, pair in rivals.items() if is_reading(pair[1]) and reading_of(pair[1], model).moves}
    if read and (opened := panel("How your rivals play", "position-rivals")):
        with opened:
            show_readings(read, model)


def _look_deeper(visit: Visit) -> None:
    draft = visit.draft
    depth = next((deals for deals in DEPTHS if deals > (draft.rollouts or 0)), None)
    if depth and not visit.question().is_exact:
        label = f"Look deeper ({depth:,} deals)"
        action(
            label,
            lambda: visit.editor.change(replace(visit.draft, rollouts=depth)),
            icon=":material/search:",
            key="deeper",
        )


def _detail(view: str, advice: Advice, draft: Draft) -> None:
    names = draft.position_names
    if view == "scores":
        plot(charts.final_scores(advice), "scores", "The distribution of your final score after each action")
    elif advice.confidence is Confidence.FORCED:
        say("With no chips you cannot pass, whoever your rivals are.")
    elif view == "pass":
        plot(charts.if_you_pass(advice, names), "round", "Whether the card comes back, or who takes it first")
        seats = draft.table.in_turn_order(range(len(names)))
        plot(
            charts.who_takes_it(advice, names, seats),
            "takers",
            "Who takes the card in the end, and with how many chips",
        )
    else:
        live(follow_all(robustness.against_each_style(advice.question)), lambda found, _: _draw_rivals(advice, found))


def _draw_rivals(advice: Advice, found: list[Advice | None]) -> None:
    known = [each for each in found if each]
    if all_finished(found):
        say(robustness.holds_against(advice, known), "lead")
    else:
        st.html(progress_bar(share_done(found), "Trying each kind of rival"))
    rows = [
        (
            style_titles()[each.question.styles[1]],
            headline(each),
            percent(each.taking.win.mean),
            percent(each.passing.win.mean),
        )
        for each in known
    ]
    st.html(text_table(("If every rival is", "Verdict", "Take wins", "Pass wins"), rows))
