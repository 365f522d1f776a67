"""Why: where a pass leads, and the facts with most at stake."""

from html import escape

from analysis.advice import Advice
from analysis.text.explain import drivers, first_lap
from analysis.text.verdict import ABOVE_EVEN_NOTE, INTERVAL_NOTE, edge_sentence
from dashboard.state.visit import Visit
from dashboard.widgets.safe_text import bullets, say
from dashboard.widgets.taps import button, surface
from engine.lines import write_line


def show(visit: Visit, advice: Advice) -> None:
    names = visit.draft.position_names
    branches = "".join(
        button(
            f"play {write_line(branch.line)}",
            f'<span>{escape(branch.text)}</span><span aria-hidden="true">›</span>',
            style=f"--chance:{branch.chance:.0%}",
        )
        for branch in first_lap(advice, names)
    )
    passing = f'<small>If you pass:</small><div class="branches">{branches}</div>' if branches else ""
    surface("why", f'<div class="table"><h3>Why</h3>{passing}{bullets(drivers(advice, names))}</div>', visit.editor.tap)
    if advice.plans:
        say(f"{edge_sentence(advice)} {f'{INTERVAL_NOTE} {ABOVE_EVEN_NOTE}' if advice.rollouts else ''}", "note")
