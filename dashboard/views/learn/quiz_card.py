"""A position or hand to guess at, and then its answer, for lessons and practice."""

from collections.abc import Iterable
from html import escape
from itertools import accumulate

from analysis.advice.advising import Advice
from analysis.advice.ledger import Ledger
from analysis.advice.words.reason import LEDGER_TITLES
from analysis.advice.words.verdict import rungs_of
from analysis.advice.words.wording import percent, tenths
from analysis.teaching.quiz import PROMPTS, SEAT_NAMES, Ask, Quiz
from dashboard.charts.advice import colour_of
from dashboard.charts.theme import COLOURS, SEAT_COLOURS
from dashboard.widgets.safe_text import bullets, tag, text_table
from dashboard.widgets.table import lone_seat, whole_table
from dashboard.widgets.taps import button
from engine import Position, Seat
from engine.table import Table

_LONG = 200  # characters
_LINE = 40


def subject_html(subject: Position | Seat, ask: Ask, names: tuple[str, ...] = ()) -> str:
    if isinstance(subject, Position) and ask is not Ask.SCORE:
        return whole_table(Table.of(subject), names or SEAT_NAMES[: subject.players])
    seat = subject if isinstance(subject, Seat) else subject.mover
    return f'<div class="large">{lone_seat(seat)}</div>'


def question_html(quiz: Quiz, ask: Ask, *, verb: str = "guess", chosen: str | None = None) -> str:
    """The prompt and the options, with nothing that gives the answer away. With no `verb`, they cannot be tapped."""
    kinds = {"Take": "move take", "Pass": "move pass"}
    options = (
        button(f"{verb} {option}", escape(option) + " ✓" * (option == chosen), kind=kinds.get(option, "wide"))
        if verb
        else tag("span", option, "option")
        for option in quiz.options
    )
    return f'{_given(quiz)}{tag("p", quiz.prompt or PROMPTS[ask], "prompt")}<div class="row">{"".join(options)}</div>'


def _given(quiz: Quiz) -> str:
    """A question's given figures. A long table is set as a row of pairs, which can wrap."""
    if not quiz.given:
        return ""
    if len(quiz.given) > 2:
        return text_table(quiz.given[0], quiz.given[1:])
    pairs = (f"<span>{tag('b', top)}{escape(under)}</span>" for top, under in zip(*quiz.given, strict=True))
    return f'<div class="pairs">{"".join(pairs)}</div>'


def bars(rows: Iterable[tuple[str, float, str, str]]) -> str:
    """Bars in HTML. Each row is its label, its length from 0 to 1, its colour, and the words after it."""
    drawn = (
        f'<span>{label}</span><span><i style="width:{length:.1%};background:{colour}"></i></span><span>{words}</span>'
        for label, length, colour, words in rows
    )
    return f'<div class="bars">{"".join(drawn)}</div>'


def _worths(advice: Advice) -> str:
    """What the moves are worth: the ladder if the card may come back, as on the Position page."""
    if len(advice.plans) < 2:
        shares = {action: advice.value(action).win.mean for action in advice.position.actions}
        return bars((a.capitalize(), share, COLOURS[a], f"wins {percent(share)}") for a, share in shares.items())
    return bars(
        (
            rung.label,
            rung.worth.win.mean,
            colour_of(rung),
            f"wins {percent(rung.worth.win.mean)}"
            + (f" <small>(a rival takes it {percent(rung.lost)})</small>" if rung.lost else ""),
        )
        for rung in rungs_of(advice)
    )


def _chart(quiz: Quiz) -> str:
    if not quiz.shares:
        return _worths(quiz.advice) if quiz.advice else ""
    colours = list(COLOURS.values()) if quiz.advice else [SEAT_COLOURS[1]] * len(quiz.shares)
    rows = zip(quiz.shares, colours, strict=True)
    return bars((escape(label), share, colour, percent(share)) for (label, share), colour in rows)


def answer_html(quiz: Quiz, guess: str, *, reasons: int = 3, in_place_of_chart: str = "") -> str:
    """A question's answer in HTML. With an empty guess, it is shown without a mark."""
    mark = "" if not guess else "✓ Right. " if guess in quiz.right else f"✗ Not “{guess}”. "
    why = bullets(quiz.why[:reasons]) if reasons else ""
    chart = in_place_of_chart + ledger_bars(quiz.ledger) if quiz.ledger else in_place_of_chart or _chart(quiz)
    return f'<div class="panel answer" role="status">{tag("p", mark + quiz.answer, "prompt")}{chart}{why}</div>'


def prose(text: str) -> str:
    """A note. A long one is set smaller on a projector, where nobody can scroll."""
    length = len(text) + _LINE * text.count("\n")
    return tag("p", text, "say prose" + " long" * (length > _LONG) + " longer" * (length > 2 * _LONG)) if text else ""


def slide(heading: str, picture: str, words: str, controls: str) -> str:
    return (
        f'<div class="slide{"" if picture else " plain"}"><div class="row heading">{heading}</div><div '
        f'class="picture">{picture}</div>'
        f'<div class="words">{words}</div><div class="row controls">{controls}</div></div>'
    )


def ledger_bars(ledger: Ledger) -> str:
    sums = list(accumulate(ledger, initial=0.0))
    low, width = min(sums), max(max(sums) - min(sums), 1)
    lines = zip([*LEDGER_TITLES.values(), "<b>In all</b>"], [*sums[:-1], 0], [*ledger, ledger.lead], strict=True)
    rows = (
        f"<span>{title}</span><b>{'+' * (points >= 0.05)}{tenths(points)}</b><span>"
        f'<i style="margin-left:{(min(start, start + points) - low) / width:.1%};width:{abs(points) / width:.1%};'
        f'background:{COLOURS["take" if points > 0 else "pass"]}"></i></span>'
        for title, start, points in lines
    )
    return (
        f'<small>What taking does to your lead, in points on average:</small><div class="ledger">{"".join(rows)}</div>'
    )
