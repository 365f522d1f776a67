"""Advice as a few lines of text, or as HTML for a notebook: the verdict, and the ladder."""

from html import escape

from analysis.advice import WIN, Advice
from analysis.text.ladder import Rung, rungs_of
from analysis.text.verdict import verdict
from analysis.text.wording import percent, tenths
from engine.drawing import table_html

_CELL = "padding:.25em .7em;text-align"


def _cells(rung: Rung) -> tuple[str, str, str, str]:
    lost = "" if rung.lost is None else percent(rung.lost)
    return rung.label, percent(rung.worth.win.mean, 1), tenths(rung.worth.score.mean), lost


def advice_text(advice: Advice) -> str:
    """The verdict, the ladder in the measure that decides, and what they rest on."""
    words = verdict(advice)
    by_win = advice.decided_by is WIN
    rungs = [f"{rung.label.lower()}: {_cells(rung)[1 if by_win else 2]}" for rung in rungs_of(advice)]
    ladder = f"{'Wins' if by_win else 'Score'} – {'; '.join(rungs)}." if len(rungs) > 2 else ""
    lines = [f"{words} ({words.confidence})", words.bet, ladder, words.basis, *advice.position.warnings]
    return "\n".join(filter(None, lines))


def advice_html(advice: Advice) -> str:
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
