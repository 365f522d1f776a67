"""Advice as a few lines of text, or as HTML for a notebook: the verdict, and the ladder."""

from html import escape
from typing import NamedTuple

from analysis.advice import Advice
from analysis.text.verdict import verdict
from analysis.text.wording import counted, percent
from engine import Action
from engine.drawing import table_html

_MOST_LAPS = 4
_HEADINGS = ("", "You win", "Score", "Comes back")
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
        label = f"{counted(plan.laps, 'lap')}, {counted(plan.chips, 'chip')}"
        rungs.append(_Rung(label, plan.win, plan.score, plan.returns, passes and plan == advice.plan))
    if advice.plan is None and Action.PASS in advice.position.actions:
        label = "Keep passing" if advice.laps is not None and len(rungs) > 1 else "Pass"
        rungs.append(_Rung(label, advice.passing.win.mean, advice.passing.score.mean, None, passes))
    return rungs


def _words(advice: Advice) -> tuple[str, list[str]]:
    """The verdict, and the small print."""
    words = verdict(advice)
    return f"{words} ({words.confidence})", [*filter(None, [words.bet]), *words.notes, words.basis]


def advice_text(advice: Advice) -> str:
    headline, notes = _words(advice)
    rows = [("  ", _HEADINGS), *(("> " if rung.is_best else "  ", rung.cells) for rung in _ladder(advice))]
    lines = [f"{mark}{label:17}{win:>10}{score:>7}{back:>12}".rstrip() for mark, (label, win, score, back) in rows]
    return "\n".join([headline, *lines, *notes, *advice.position.warnings])


def advice_html(advice: Advice) -> str:
    headline, notes = _words(advice)
    sides = ("left", "left", "right", "right")
    rows = ["".join(f'<th style="{_CELL}:{side}">{name}</th>' for name, side in zip(_HEADINGS, sides, strict=True))]
    for rung in _ladder(advice):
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
