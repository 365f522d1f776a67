"""Advice as a few lines of text, or as HTML for a notebook: the verdict, and the ladder."""

from html import escape
from typing import NamedTuple

from analysis.advice import WIN, Advice
from analysis.text.verdict import verdict
from analysis.text.wording import counted, percent
from engine import Action
from engine.drawing import table_html

_MOST_LAPS = 4
_CELL = "padding:.25em .7em;text-align"


class _Rung(NamedTuple):
    label: str
    win: float
    score: float
    returns: float | None
    is_best: bool

    @property
    def cells(self) -> tuple[str, str, str, str]:
        returns = "" if self.returns is None else percent(self.returns)
        return self.label, percent(self.win, 1), f"{self.score:.1f}", returns


def _ladder(advice: Advice) -> list[_Rung]:
    """Taking now, the first laps and the chosen one, and a pass that is no number of laps."""
    passes = advice.best is Action.PASS
    rungs = [_Rung("Take now", advice.taking.win.mean, advice.taking.score.mean, None, not passes)]
    for plan in sorted(sorted(advice.plans[1:], key=lambda plan: plan != advice.plan)[:_MOST_LAPS]):
        label = f"{counted(plan.laps, 'lap')} ({counted(plan.chips, 'chip')})"
        rungs.append(_Rung(label, plan.win, plan.score, plan.returns, passes and plan == advice.plan))
    if advice.plan is None and Action.PASS in advice.position.actions:
        label = "Keep passing" if advice.laps is not None and len(rungs) > 1 else "Pass"
        rungs.append(_Rung(label, advice.passing.win.mean, advice.passing.score.mean, None, passes))
    return rungs


def advice_text(advice: Advice) -> str:
    """The verdict, the ladder in the measure that decides, and what they rest on."""
    words = verdict(advice)
    by_win = advice.decided_by is WIN
    rungs = [f"{rung.label.lower()}: {rung.cells[1 if by_win else 2]}" for rung in _ladder(advice)]
    ladder = f"{'Wins' if by_win else 'Score'} – {'; '.join(rungs)}." if len(rungs) > 2 else ""
    lines = [f"{words} ({words.confidence})", words.bet, ladder, words.basis, *advice.position.warnings]
    return "\n".join(filter(None, lines))


def advice_html(advice: Advice) -> str:
    """The verdict over the ladder, with the table folded away below."""
    words = verdict(advice)
    headline = f"{words} ({words.confidence})"
    notes = [words.bet, *words.notes, words.basis, *advice.position.warnings]
    sides = ("left", "left", "right", "right")
    rungs = _ladder(advice)
    headings = ("", "You win", "Score", "Comes back" * any(rung.returns for rung in rungs))
    rows = ["".join(f'<th style="{_CELL}:{side}">{name}</th>' for name, side in zip(headings, sides, strict=True))]
    for rung in rungs:
        label, win, score, returns = rung.cells
        bar = f"display:inline-block;height:.8em;width:{10 * rung.win:.2f}em;background:currentColor"
        cells = (
            label,
            f'<span style="{bar};opacity:{0.8 if rung.is_best else 0.3}"></span>&nbsp;{win}',
            score,
            returns,
        )
        weight = f"white-space:nowrap;font-weight:{'bold' if rung.is_best else 'normal'}"
        rows.append("".join(f'<td style="{weight};{_CELL}:{s}">{c}</td>' for c, s in zip(cells, sides, strict=True)))
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f"<div><p><b>{escape(headline)}</b></p><table>{table}</table><p><small>{escape(' '.join(notes))}</small></p>"
        f"<details><summary>{advice.position}</summary>{table_html(advice.position)}</details></div>"
    )
