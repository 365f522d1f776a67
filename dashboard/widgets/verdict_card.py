"""The verdict as every page shows it."""

from collections.abc import Iterable, Sequence
from html import escape

from analysis.advice import Advice, Confidence
from analysis.text.verdict import BET, verdict
from analysis.text.wording import counted, joined, numeral, sentence
from dashboard.state.draft import Draft
from dashboard.state.learning import METHOD
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, progress_bar
from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import big_card
from engine.names import called, doing
from engine.table import Table

_SIGNS = {"take": "▲", "pass": "▼", "close": "≈"}
_MEANINGS: dict[str, str] = {
    BET: "The better move depends on who your rivals are.",
    Confidence.FORCED: "There is no choice.",
    Confidence.EXACT: "Every possible ending was worked out.",
    Confidence.CLEAR: "Enough deals were played to be sure which is better.",
    Confidence.CLOSE: "The gap is too small to be sure of.",
}


def verdict_card(advice: Advice, *, extra: Iterable[str] = ()) -> str:
    """The verdict as HTML. `extra` is further plain sentences."""
    words = verdict(advice)
    tone = advice.best.value if advice.is_firm else "close"
    figures = words.bet or sentence(words.figures)
    sequel = words.sequel and f", {tag('em', words.sequel)}"
    notes = "".join(tag("p", note, "caveat") for note in (*words.notes, *extra))
    basis = (
        f'<small><span class="confidence" title="{_MEANINGS[words.confidence]}">{words.confidence.capitalize()}</span> '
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


def how_button(visit: Visit, draft: Draft) -> None:
    """Opens the lesson on the method, at the table of a verdict."""
    action(
        "How does it know?",
        lambda: visit.explain(draft, METHOD),
        type="tertiary",
        icon=":material/help:",
        disabled=draft.hint is not None,
    )


def waiting_card(headline: str, text: str, card: int | str | None = None, basis: str = "") -> str:
    """HTML for the verdict's place, when there is none."""
    words = f"<div>{tag('h2', headline)}{tag('p', text)}</div>{basis and tag('small', basis)}"
    return f'<section class="verdict waiting" aria-live="polite">{big_card(card)}{words}</section>'


def result_card(table: Table, names: Sequence[str], *, if_unknown: str, last_move: str = "") -> str:
    """How a game, or a round of a match, ended."""
    if (final_totals := table.final_totals) is None:
        return waiting_card("Game over", f"Some stacks are unknown. {if_unknown}")
    totals = ", ".join(
        f"{called(name)} {numeral(points)}" for points, name in sorted(zip(final_totals, names, strict=True))
    )
    if table.standing.rounds:
        return waiting_card(f"{counted(table.standing.rounds, 'round')} to go", f"The totals: {totals}.", "Σ")
    winners = [name for name, points in zip(names, final_totals, strict=True) if points == min(final_totals)]
    shared = f"A shared win for {joined(list(map(called, winners)))}"
    headline = doing(winners[0], "win") + " the match" * table.is_match if len(winners) == 1 else shared
    result = f"The totals: {totals}." if table.is_match else f"The lowest score is {numeral(min(final_totals))}."
    return waiting_card(headline, f"{result} {last_move}", "★")
