"""The answer at the top of the Position page, for whoever is to move."""

from collections import deque

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analysis.advice.advising import Advice
from analysis.advice.explanation import Explanation
from analysis.advice.words.verdict import basis
from analysis.advice.words.wording import numeral, percent
from analysis.evaluation.exact import solved_styles
from analysis.evaluation.workers import Priority, working
from analysis.what_if import robustness
from dashboard.charts.advice import main_chart
from dashboard.state.lines import nodes_along
from dashboard.state.visit import Visit
from dashboard.views.position.explanation import show_depends, show_why
from dashboard.widgets.controls import late_slot, plot, progress_bar
from dashboard.widgets.verdict_card import live_verdict, result_card, verdict_card, waiting_card
from engine.names import called, doing


def show(visit: Visit, chart: DeltaGenerator, reasons: DeltaGenerator, beside: DeltaGenerator) -> None:
    draft = visit.draft
    table = draft.table.counted()
    if draft.hint is None:
        _advise(visit, chart, reasons, beside)
    elif table.is_over and table.card is None:
        st.html(result_card(table, draft.addressed_names, if_unknown="Tap them to see who won."))
    elif draft.fault:
        st.html(waiting_card("Not ready yet", draft.fault, table.card, kind="fault"))
    else:
        st.html(_forecast_card(visit))


def _advise(visit: Visit, chart: DeltaGenerator, reasons: DeltaGenerator, beside: DeltaGenerator) -> None:
    """Show the verdict, then its explanation, and last any unknown stack or card that could turn it."""
    names = visit.draft.position_names
    card, ladder, why_slot, depends_slot = map(late_slot, (None, chart, reasons, beside))

    def draw(advice: Advice, suffix: str) -> None:
        st.html(verdict_card(advice, names))
        with ladder():
            plot(main_chart(advice), f"main{suffix}", "What taking the card now is worth, against passing it")
        if suffix:  # the last table's explanation must not stand under this verdict
            with why_slot():
                st.html(progress_bar(None, "Working out why"))
            depends_slot().empty()

    advice = live_verdict(visit.question(), draw, card)
    explanation = Explanation(advice, names)
    with working(Priority.DETAIL):
        with why_slot():
            show_why(visit, explanation)
        is_vague = not (advice.position.is_known or explanation.is_forced)
        with depends_slot():
            show_depends(explanation, ["Trying what you cannot see…"] * is_vague)
        if is_vague:
            turning, holding = _doubts(explanation)
            with card():
                st.html(verdict_card(advice, names, extra=turning))
            with depends_slot():
                show_depends(explanation, holding)


def _doubts(explanation: Explanation) -> tuple[list[str], list[str]]:
    """The sentences on unknown stacks and cards: those that name what would turn the verdict, and the others."""
    advice = explanation.advice
    reversals = deque(robustness.stack_reversals(advice), maxlen=1)[0]
    said = {
        explanation.forgotten_sentence(): bool(explanation.turning_holdings),
        robustness.unless(advice, reversals, explanation.names): bool(reversals),
    }
    return [text for text in said if text and said[text]], [text for text in said if text and not said[text]]


def _forecast_card(visit: Visit) -> str:
    start = visit.editor.draft
    *_, node = nodes_along(start, start.lines.path, visit.my_table)
    draft = node.draft
    table = draft.table.counted()
    found = node.forecast()
    mover = draft.addressed_names[table.turn]
    if found.takes is None:
        headline = f"{doing(mover, 'reveal')} the next card"
    elif table.can_pass:
        headline = f"{doing(mover, 'take')} it {percent(found.takes)} of the time"
    else:
        headline = f"{called(mover, opening=True)} must take the {table.card}"
    games = "matches" if table.is_match else "games"
    seated = draft.seated_styles(visit.my_table)
    styles = (*seated[draft.me :], *seated[: draft.me])
    return waiting_card(
        headline,
        f"From here you win {percent(found.win)} of {games}, and score {numeral(found.score)} on average.",
        table.card,
        basis(found.deals, styles if found.deals else solved_styles(styles), table=table),
    )
