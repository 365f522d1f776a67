"""The public `advise`, and its result, which shows itself as text in a terminal and as HTML in a notebook."""

from html import escape

from analysis.advice.assessment import WIN, Assessment
from analysis.advice.question import Question
from analysis.advice.words.verdict import Rung, rungs_of, verdict
from analysis.advice.words.wording import percent, tenths
from analysis.players.reading import GivenStyles
from engine import Position
from engine.drawing import table_html

_CELL = "padding:.25em .7em;text-align"


class Advice(Assessment):
    """What taking and passing are worth, with the means to show that in a terminal or a notebook."""

    def __repr__(self) -> str:
        return advice_text(self)

    def _repr_html_(self) -> str:
        return advice_html(self)


def answer(question: Question) -> Advice:
    """The finished advice for a question, worked out afresh. `cache.settled` shares the work with other callers."""
    return Advice.of(question)


def advise(
    position: Position | str,
    objective: str = "win",
    method: str = "auto",
    styles: GivenStyles = None,
    rollouts: int | None = None,
    seed: int = 0,
) -> Advice:
    """Compare taking with passing. Without `rollouts`, the run stops by itself.

    >>> advise("30:2/-:0/5:15/9:16").confidence.value
    'forced'
    """
    return answer(
        Question.of(position, objective=objective, method=method, styles=styles, rollouts=rollouts, seed=seed)
    )


def _cells(rung: Rung) -> tuple[str, str, str, str]:
    lost = "" if rung.lost is None else percent(rung.lost)
    return rung.label, percent(rung.worth.win.mean, 1), tenths(rung.worth.score.mean), lost


def advice_text(advice: Assessment) -> str:
    """The verdict, the ladder in the measure that decides, and what they rest on."""
    words = verdict(advice)
    by_win = advice.decided_by is WIN
    rungs = [f"{rung.label.lower()}: {_cells(rung)[1 if by_win else 2]}" for rung in rungs_of(advice)]
    ladder = f"{'Wins' if by_win else 'Score'} – {'; '.join(rungs)}." if len(rungs) > 2 else ""
    lines = [f"{words} ({words.confidence})", words.bet, ladder, words.basis, *advice.position.warnings]
    return "\n".join(filter(None, lines))


def advice_html(advice: Assessment) -> str:
    """The verdict over the ladder, with the table folded away below."""
    words = verdict(advice)
    headline = f"{words} ({words.confidence})"
    notes = [words.bet, *words.notes, words.basis, *advice.position.warnings]
    sides = ("left", "left", "right", "right")
    rungs = rungs_of(advice)
    headings = ("", "You win", "Score", "A rival takes it" * any(rung.lost is not None for rung in rungs))
    rows = ["".join(f'<th style="{_CELL}:{side}">{name}</th>' for name, side in zip(headings, sides, strict=True))]
    for rung in rungs:
        label, win, score, lost = _cells(rung)
        is_best = rung.action is advice.best
        bar = f"display:inline-block;height:.8em;width:{10 * rung.worth.win.mean:.2f}em;background:currentColor"
        cells = (
            label,
            f'<span style="{bar};opacity:{0.8 if is_best else 0.3}"></span>&nbsp;{win}',
            score,
            lost,
        )
        weight = f"white-space:nowrap;font-weight:{'bold' if is_best else 'normal'}"
        rows.append("".join(f'<td style="{weight};{_CELL}:{s}">{c}</td>' for c, s in zip(cells, sides, strict=True)))
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f"<div><p><b>{escape(headline)}</b></p><table>{table}</table><p><small>{escape(' '.join(notes))}</small></p>"
        f"<details><summary>{advice.position}</summary>{table_html(advice.position)}</details></div>"
    )
