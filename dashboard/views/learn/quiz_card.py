"""A position or hand to guess at, and then its answer, for lessons and practice."""

from html import escape

from analysis.teaching.quiz import PROMPTS, SEAT_NAMES, Ask, Quiz
from analysis.text.wording import counted, percent
from dashboard.widgets.safe_text import bullets, tag
from dashboard.widgets.table import hand, whole_table
from dashboard.widgets.taps import button
from engine import Position, Seat
from engine.table import Table


def subject_html(subject: Position | Seat, ask: Ask, names: tuple[str, ...] = ()) -> str:
    if isinstance(subject, Position) and ask is not Ask.SCORE:
        return whole_table(Table.of(subject), names or SEAT_NAMES[: subject.players])
    seat = subject if isinstance(subject, Seat) else subject.mover
    return f'<div class="panel large">{hand(seat.cards)}<p>and {counted(seat.stack, "chip")}</p></div>'


def question_html(quiz: Quiz, ask: Ask) -> str:
    """The prompt and the options, with nothing that gives the answer away."""
    kinds = {"Take": "move take", "Pass": "move pass"}
    options = (button(f"guess {option}", escape(option), kind=kinds.get(option, "wide")) for option in quiz.options)
    return f'{tag("p", PROMPTS[ask], "prompt")}<div class="row">{"".join(options)}</div>'


def _bars(quiz: Quiz) -> str:
    if quiz.advice is None:
        return ""
    shares = {action: quiz.advice.value(action).win.mean for action in quiz.advice.position.actions}
    rows = (
        f'<span>{a.capitalize()}</span><span><i class="{a}" style="width:{share:.1%}"></i> wins {percent(share)}</span>'
        for a, share in shares.items()
    )
    return f'<div class="bars">{"".join(rows)}</div>'


def answer_html(quiz: Quiz, guess: str, *, reasons: int = 3) -> str:
    """An empty guess shows the answer without a mark."""
    mark = "" if not guess else "✓ Right. " if guess in quiz.right else f"✗ Not “{guess}”. "
    why = bullets(quiz.why[:reasons]) if reasons else ""
    return f'<div class="panel answer" role="status">{tag("p", mark + quiz.answer, "prompt")}{_bars(quiz)}{why}</div>'


def slide(heading: str, picture: str, words: str, controls: str) -> str:
    return (
        f'<div class="slide{"" if picture else " plain"}"><div class="row heading">{heading}</div><div '
        f'class="picture">{picture}</div>'
        f'<div class="words">{words}</div><div class="row controls">{controls}</div></div>'
    )
