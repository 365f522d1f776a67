"""The verdict as every page shows it."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from analysis.advice.advising import Advice
from analysis.advice.assessment import Confidence
from analysis.advice.cache import follow, is_answered, settled
from analysis.advice.question import Question
from analysis.advice.words.reason import reason
from analysis.advice.words.verdict import BET, assumptions, edge_sentence, verdict
from analysis.advice.words.wording import counted, joined, numeral, sentence
from analysis.evaluation.workers import Priority, working
from dashboard.state.draft import Draft
from dashboard.state.learning import METHOD
from dashboard.state.visit import Visit
from dashboard.widgets.controls import Slot, action, live, progress_bar
from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import big_card
from engine.names import called, doing
from engine.table import Table

_SIGNS = {"take": "▲", "pass": "▼", "close": "≈"}
_BADGES: dict[str, tuple[str, str]] = {
    BET: ("A bet", "The better move depends on who your rivals are."),
    Confidence.FORCED: ("No choice", "Without chips, the card has to be taken."),
    Confidence.EXACT: ("Exact", "Every possible ending was worked out."),
    Confidence.CLEAR: ("A clear verdict", "The gap between the two moves is too large to be chance."),
    Confidence.CLOSE: ("A close call", "The gap is too small to be sure of."),
}


def verdict_card(advice: Advice, names: Sequence[str] | None = None, *, extra: Iterable[str] = ()) -> str:
    """The verdict as HTML, which looks provisional until it has settled. `extra` is further plain sentences."""
    is_settled = advice.finished and advice.question == advice.question.settling
    words = verdict(advice, provisional=not is_settled)
    tone = advice.best.value if advice.is_firm else "close"
    sequel = words.sequel and f"<i>, </i>{tag('em', words.sequel)}"
    why = tag("p", reason(advice, names), "reason") if is_settled and advice.plans else ""
    notes = "".join(tag("p", note, "caveat") for note in (*words.notes, *extra, *advice.position.warnings))
    badge, meaning = _BADGES[words.confidence]
    assumed = escape(f"These chances assume {assumptions(advice.styles, advice.position)}.")
    how = f"The rest of the game was played out {advice.rollouts:,} times after each move." * bool(advice.rollouts)
    gap = edge_sentence(advice) if advice.plans else ""
    basis = (
        f'<details class="basis"><summary><small><b class="confidence">{badge}.</b> {assumed} <u>How sure?</u></small>'
        f"</summary>{tag('small', f'{meaning} {how} {gap}')}</details>"
    )
    if not is_settled:
        goal = advice.question.rollouts
        basis = progress_bar(goal and advice.rollouts / goal, f"Rough figures, from {advice.rollouts:,} games so far")
    return (
        f'<section class="verdict {tone}" aria-live="polite" data-position="{advice.position}" '
        f'data-finished="{is_settled}">{big_card(advice.position.card)}<div><h2><span aria-hidden="true">'
        f"{_SIGNS[tone]}</span> {words.headline}{sequel}</h2>{tag('p', words.bet or sentence(words.figures))}</div>"
        f"{why}{notes}{basis}</section>"
    )


def live_verdict(question: Question, draw: Callable[[Advice, str], object], slot: Slot) -> Advice:
    """Draw the verdict as soon as there is one, and again once its figures have settled."""
    settling = question.settling
    if is_answered(settling) or question.is_exact:
        return live(follow(settling), draw, slot)
    if settling != question:
        live(follow(question), lambda advice, suffix: draw(advice, f"-first{suffix}"), slot)
    with working(Priority.DETAIL):  # a deeper look shows its progress
        return live(follow(settling) if question.rollouts else [settled(settling)], draw, slot)


def how_button(visit: Visit, draft: Draft) -> None:
    """Show a button that opens the lesson on the method, at the table of a verdict."""
    action(
        "How does it know?",
        lambda: visit.explain(draft, METHOD),
        type="tertiary",
        icon=":material/help:",
        disabled=draft.hint is not None,
    )


def waiting_card(headline: str, text: str, card: int | str | None = None, basis: str = "", *, kind: str = "") -> str:
    """HTML for the verdict's place, when there is none."""
    words = f"<div>{tag('h2', headline)}{tag('p', text)}</div>{basis and tag('small', basis)}"
    return f'<section class="verdict waiting {kind}" aria-live="polite">{big_card(card)}{words}</section>'


def result_card(table: Table, names: Sequence[str], *, if_unknown: str) -> str:
    """How a game, or a round of a match, ended."""
    if (final_totals := table.final_totals) is None:
        return waiting_card("Game over", f"Some stacks or cards are unknown. {if_unknown}")
    totals = ", ".join(
        f"{called(name)} {numeral(points)}" for points, name in sorted(zip(final_totals, names, strict=True))
    )
    if table.standing.rounds:
        return waiting_card(f"{counted(table.standing.rounds, 'round')} to go", f"The totals: {totals}.", "Σ")
    winners = [name for name, points in zip(names, final_totals, strict=True) if points == min(final_totals)]
    shared = f"A shared win for {joined(list(map(called, winners)))}"
    headline = doing(winners[0], "win") + " the match" * table.is_match if len(winners) == 1 else shared
    result = f"The totals: {totals}." if table.is_match else f"The lowest score is {numeral(min(final_totals))}."
    return waiting_card(headline, result, "★")
