"""The parts of a slide that show deals."""

from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.advice.words.wording import counted, numeral
from analysis.kernels.arrays import Floats
from analysis.teaching.futures import MAX_FUTURES, Future, future, settling, upsets, wins_in
from analysis.teaching.lessons import Step
from dashboard.charts.settling import settling_chart
from dashboard.charts.theme import COLOURS
from dashboard.views.learn.quiz_card import bars
from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import hand
from engine import Action

_AFTER = {Action.TAKE: "After a take", Action.PASS: "After a pass"}
_KEYS = {Action.TAKE: "━", Action.PASS: "┅"}


def dealt(step: Step, question: Question, deal: int) -> tuple[str, str]:
    """The picture and the words for a step's deals, as they fall this time."""
    first = deal * MAX_FUTURES
    if step.upset:
        return _upset(question, first)
    if step.futures == 1:
        return future_html(future(question, first)), ""
    return averages(wins_in(question, first, step.futures), "")


def averages(wins: Floats, whose: str) -> tuple[str, str]:
    means, low, high = (part[:, -1] for part in settling(wins))
    rows = (
        (
            f"{_KEYS[action]} {action.capitalize()}",
            mean,
            COLOURS[action],
            f"wins {mean:.0%} <small>{least:.0%}–{most:.0%}</small>",
        )
        for action, mean, least, most in zip(Action, means, low, high, strict=True)
    )
    heading = tag("p", f"Over {counted(wins.shape[1], 'deal')}{whose}:", "prompt")
    return settling_chart(wins), f'<div class="panel answer">{heading}{bars(rows)}</div>'


def future_html(found: Future) -> str:
    def cards(numbers: tuple[int, ...], kind: str) -> str:
        return f'<span class="hand {kind}">{"".join(tag("u", str(card)) for card in numbers)}</span>'

    def ending(action: Action) -> str:
        held, score, win = found.endings[action]
        result = "✓ you win" if win == 1 else "you share the win" if win else "✗ you lose"
        return f'<div class="panel"><b>{_AFTER[action]}, {result}</b>, scoring {numeral(score)}{hand(held)}</div>'

    deck = f"<small>The deck, in order</small>{cards(found.deck, 'coming')}" if found.deck else ""
    return (
        f'<div class="felt future"><small>Removed</small>{cards(found.removed, "out")}{deck}'
        f"{''.join(map(ending, Action))}</div>"
    )


def _upset(question: Question, first: int) -> tuple[str, str]:
    numbers, searched = upsets(question, first)
    better = "Taking" if settled(question).best is Action.TAKE else "Passing"
    if not numbers:
        return "", tag("p", f"Not at this table: {better.lower()} did no worse in any of {searched} deals.", "prompt")
    words = f"{better} is better, and yet it does worse in this deal, as in {len(numbers)} of {searched}."
    return future_html(future(question, numbers[0])), tag("p", words, "prompt")
