"""The explanation under a verdict: where a pass leads, the ledger, how the game may end, and what that depends on."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from analysis.advice.explanation import Explanation
from analysis.advice.words.facts import Way, cost_sentence, first_lap
from analysis.advice.words.wording import joined, numeral, whole_percents
from analysis.teaching.price_guide import guide_line
from dashboard.charts.advice import waterfall
from dashboard.state.visit import Visit
from dashboard.widgets.controls import panel, plot
from dashboard.widgets.rivals import TABLES
from dashboard.widgets.safe_text import bullets, say, tag
from dashboard.widgets.taps import button, surface
from engine import Action
from engine.lines import write_line

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")
_BAD = 0.9  # of games end no worse
_ROOM_FOR_WORDS = 9  # percent of a bar


def show_why(visit: Visit, explanation: Explanation) -> None:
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


def show_depends(explanation: Explanation, further: Sequence[str] = ()) -> None:
    places = "".join(_places(explanation, action) for action in explanation.places)
    facts = [*explanation.hinge_sentences(), *filter(None, [_tables(explanation)]), *further]
    depends = f"<h3>What it depends on</h3>{bullets(facts)}" if facts else ""
    st.html(f'<div class="table depends"><h3>Where you finish</h3>{places}{depends}</div>')


def _places(explanation: Explanation, action: Action) -> str:
    percents = whole_percents(explanation.places[action])
    said = [f"{place} {percent}%" for place, percent in zip(_ORDINALS, percents, strict=False)]
    parts = (
        f'<span style="width:{percent}%" title="{words}">'
        f"{words.replace(' ', '<br>') * (percent >= _ROOM_FOR_WORDS)}</span>"
        for percent, words in zip(percents, said, strict=True)
    )
    typical, bad = (numeral(explanation.advice.tally.score_quantile(action, share)) for share in (0.5, _BAD))
    scores = f"Typical score {typical}; in a bad game (1 in 10), {bad}."
    return (
        f'<div class="finishes {action}">{tag("b", action.capitalize())}'
        f'<div role="img" aria-label="{", ".join(said)}">{"".join(parts)}</div>{tag("small", scores)}</div>'
    )


def _tables(explanation: Explanation) -> str | None:
    kinds: dict[str, list[str]] = {}
    for kind, advice in explanation.tables.items():
        kinds.setdefault(advice.best if advice.is_firm else "a close call", []).append(TABLES[kind].lower())
    if len(kinds) == 1:
        return f"{next(iter(kinds)).capitalize()} at any table: newcomers, mixed or strong."
    said = [f"{verdict} if your rivals are {joined(titles, 'or')}" for verdict, titles in kinds.items()]
    return f"{'; '.join(said).capitalize()}." if said else None
