"""Why: the ledger, and where a pass leads."""

from html import escape

import streamlit as st

from analysis.explanation import Explanation
from analysis.teaching.price_guide import guide_line
from analysis.text.explain import Way, cost_sentence, first_lap
from dashboard.charts.explanation import waterfall
from dashboard.state.visit import Visit
from dashboard.widgets.controls import plot
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, surface
from engine.lines import write_line


def show(visit: Visit, explanation: Explanation) -> None:
    advice = explanation.advice
    if (ledger := explanation.ledger) is None:
        say(cost_sentence(advice.position))
        return
    title = "What taking does to your final lead over the best rival, in points. To the right favours taking."
    st.html(f"<h3>Why</h3>{tag('small', title)}")
    plot(waterfall(ledger), "ledger", title)
    ways = "".join(map(_way, first_lap(advice, explanation.names)))
    passing = f'<small>If you pass:</small><div class="branches">{ways}</div>' if ways else ""
    notes = "".join(tag("p", text, "say") for text in (explanation.reading_sentence(), guide_line(advice)) if text)
    surface("why", f'<div class="table">{passing}{notes}</div>', visit.editor.tap)


def _way(way: Way) -> str:
    if not way.line:
        return tag("small", way.text)
    html = f'<span>{escape(way.text)}</span><span aria-hidden="true">›</span>'
    return button(f"play {write_line(way.line)}", html, style=f"--chance:{way.chance:.0%}")
