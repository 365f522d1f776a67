"""Why: where a pass leads, and a tap away, the ledger."""

from html import escape

from analysis.explanation import Explanation
from analysis.teaching.price_guide import guide_line
from analysis.text.explain import Way, cost_sentence, first_lap
from dashboard.charts.explanation import waterfall
from dashboard.state.visit import Visit
from dashboard.widgets.controls import panel, plot
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, surface
from engine.lines import write_line


def show(visit: Visit, explanation: Explanation) -> None:
    advice = explanation.advice
    if (ledger := explanation.ledger) is None:
        say(cost_sentence(advice.position))
        return
    ways = "".join(map(_way, first_lap(advice, explanation.names)))
    passing = f'<small>If you pass:</small><div class="branches">{ways}</div>' if ways else ""
    risk = "".join(tag("p", text, "say") for text in [explanation.risk_sentence()] if text)
    notes = "".join(tag("p", text, "say") for text in (explanation.reading_sentence(), guide_line(advice)) if text)
    surface("why", f'<div class="table"><h3>Why</h3>{risk}{passing}{notes}</div>', visit.editor.tap)
    if opened := panel("Where the points come from", "ledger-panel"):
        with opened:
            title = "How many points taking gains you on your closest rival by the end. To the right favours taking."
            say(title, "note")
            plot(waterfall(ledger), "ledger", title)


def _way(way: Way) -> str:
    if not way.line:
        return tag("small", way.text)
    html = f'<span>{escape(way.text)}</span><span aria-hidden="true">›</span>'
    return button(f"play {write_line(way.line)}", html, style=f"--chance:{way.chance:.0%}")
