"""What the verdict depends on: how the game may end, the unseen cards, and the kind of table."""

from collections.abc import Sequence

import streamlit as st

from analysis.explanation import Explanation
from analysis.text.wording import joined, numeral, whole_percents
from dashboard.widgets.rivals import TABLES
from dashboard.widgets.safe_text import bullets, tag
from engine import Action

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")
_BAD = 0.9  # of games end no worse
_ROOM_FOR_WORDS = 9  # percent of a bar


def show(explanation: Explanation, further: Sequence[str] = ()) -> None:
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
