"""The verdict as every page shows it."""

from collections.abc import Iterable
from html import escape

from analysis.advice import SCORE, WIN, Advice, Confidence
from analysis.text.verdict import verdict
from dashboard.widgets.controls import progress_bar
from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import big_card

_SIGNS = {"take": "▲", "pass": "▼", "close": "≈"}
_MEANINGS = {
    Confidence.FORCED: "There is no choice.",
    Confidence.EXACT: "Every possible ending was worked out.",
    Confidence.CLEAR: "The gap is well beyond the sampling noise.",
    Confidence.CLOSE: "The gap is within the sampling noise.",
}


def verdict_card(advice: Advice, *, extra: Iterable[str] = ()) -> str:
    """The verdict as HTML. `extra` is further plain sentences."""
    words = verdict(advice)
    tone = advice.best.value if advice.is_firm else "close"
    figures = f"{words.figures[0].upper()}{words.figures[1:]}."
    sequel = words.sequel and f", {tag('em', words.sequel)}"
    notes = "".join(tag("p", note, "caveat") for note in (*words.notes, *extra))
    basis = (
        f'<small><span class="confidence" title="{_MEANINGS[advice.confidence]}">{advice.confidence}</span> '
        f"{escape(words.basis)}</small>"
    )
    if not advice.finished:
        goal = advice.question.rollouts
        basis = progress_bar(goal and advice.rollouts / goal, f"{advice.rollouts:,} deals so far")
    return (
        f'<section class="verdict {tone}" aria-live="polite" data-position="{advice.position}" '
        f'data-finished="{advice.finished}">{big_card(advice.position.card)}<div><h2><span aria-hidden="true">'
        f"{_SIGNS[tone]}</span> "
        f"{words.headline}{sequel}</h2>{tag('p', figures)}</div>{notes}{basis}</section>"
    )


def waiting_card(headline: str, text: str, card: int | str | None = None) -> str:
    """HTML for the verdict's place, when there is none."""
    return (
        f'<section class="verdict waiting">{big_card(card)}<div>{tag("h2", headline)}{tag("p", text)}</div></section>'
    )


def edge_sentence(advice: Advice) -> str:
    win = advice.edge[WIN]
    score = advice.edge[SCORE]
    win_margin, score_margin = (f" ± {win.margin * 100:.1f}", f" ± {score.margin:.1f}") if advice.rollouts else ("", "")
    return (
        f"Taking {'gains' if win.mean >= 0 else 'gives up'} {abs(win.mean) * 100:.1f}{win_margin} points of win share "
        f"and {'saves' if score.mean <= 0 else 'adds'} {abs(score.mean):.1f}{score_margin} points of score."
    )
