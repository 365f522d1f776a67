"""The answer at the top of the Position page, for whoever is to move."""

from collections.abc import Callable, Iterator

import streamlit as st

from analysis.advice import Advice
from analysis.cache import follow
from analysis.evaluation.exact import solved_styles
from analysis.text.verdict import basis
from analysis.text.wording import numeral, percent
from analysis.what_if import robustness
from dashboard.charts.advice import main_chart
from dashboard.state.lines import nodes_along
from dashboard.state.visit import Visit
from dashboard.widgets.controls import live, plot
from dashboard.widgets.verdict_card import result_card, verdict_card, waiting_card
from engine.names import called, doing


def show(visit: Visit, explain: Callable[[Advice], None]) -> Advice | None:
    """Returns the advice, if the decision is the user's. It is explained as soon as it is finished."""
    draft = visit.draft
    table = draft.table.counted()
    if draft.hint is None:
        return live(_answers(visit, explain), _draw)[0]
    if table.is_over and table.card is None:
        st.html(result_card(table, draft.addressed_names, if_unknown="Tap them to see who won."))
    elif draft.fault:
        st.html(waiting_card("Not ready yet", draft.fault, table.card))
    else:
        st.html(_forecast_card(visit))
    return None


def _answers(visit: Visit, explain: Callable[[Advice], None]) -> Iterator[tuple[Advice, str | None]]:
    """The advice as it improves, and then with what the unknown stacks could do to it."""
    for advice in follow(visit.question()):
        yield advice, None
    explain(advice)
    if advice.position.hidden_seats:
        for reversals in robustness.stack_reversals(advice):  # noqa: B007
            yield advice, "Trying the ways in which the unknown chips may be split…"
        yield advice, robustness.unless(advice, reversals, visit.draft.position_names)


def _draw(answer: tuple[Advice, str | None], suffix: str) -> None:
    advice, caveat = answer
    st.html(verdict_card(advice, extra=filter(None, [caveat, *advice.position.warnings])))
    plot(main_chart(advice), f"main{suffix}", "What taking the card now is worth, against passing it")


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
    guessed = bool(table.hidden_seats)
    return waiting_card(
        headline,
        f"From here you win {percent(found.win)} of {games}, and score {numeral(found.score)} on average.",
        table.card,
        basis(found.deals, styles if found.deals else solved_styles(styles), guessed=guessed),
    )
