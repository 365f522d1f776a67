"""What one step of a lesson shows, on a page, a projector or a class's phone."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from analysis.advice.words.rivals import rivals_phrase
from analysis.evaluation.tally import Objective
from analysis.teaching.lessons import Show, Step
from analysis.teaching.quiz import SEAT_NAMES, Ask, Quiz, for_beginners, from_last_answer, with_ledger
from analysis.what_if.compare import differences
from dashboard.charts.theme import NEUTRAL, SEAT_COLOURS
from dashboard.state.classroom import Showing
from dashboard.views.learn.quiz_card import answer_html, bars, prose, question_html, subject_html
from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import big_card, hand, piles
from engine import score
from engine.rules import CARDS, CARDS_PLAYED, CARDS_REMOVED, starting_chips

_MOST_CHANGES = 3
_RUN = (20, 21, 22)
_CHIPS = 4


def step_html(
    showing: Showing,
    guess: str = "",
    *,
    verb: str = "guess",
    reasons: int = 3,
    votes: Sequence[Counter[str]] = (),
    carried: bool = False,
) -> tuple[str, str]:
    """The picture and the words of a step that shows no deals. Until it is revealed, neither holds the answer.

    A belief that is `carried` over from the last question does not give that one's answer either.
    """
    step = showing.step
    assert step
    asked = step.quiz()
    if step.subject is None or asked is None:
        return "", prose(step.note) + rules_picture() * (step.show is Show.RULES) + prose(step.moral)
    picture = subject_html(step.subject, step.ask, step.names) + _assumptions(step)
    if not showing.is_revealed:
        asked = from_last_answer(asked) if carried else asked
        return picture, prose(step.note) + _changes(showing) + question_html(asked, step.ask, verb=verb, chosen=guess)
    if step.show is Show.LEDGER:
        asked = with_ledger(asked, step.names or SEAT_NAMES)
    elif showing.lesson.beginners:
        asked = for_beginners(asked, step.names or SEAT_NAMES)
    chart = _histogram(asked, votes) if any(votes) else ""
    return picture, answer_html(asked, guess, reasons=reasons, in_place_of_chart=chart) + prose(step.moral)


def _histogram(asked: Quiz, rounds: Sequence[Counter[str]]) -> str:
    when = ("at first", "after talking") if len(rounds) > 1 else ("of the class",)
    return bars(
        (
            f"{escape(option)}{' ✓' * (option in asked.right)}" * (number == 1),
            votes[option] / max(votes.total(), 1),
            SEAT_COLOURS[1] if number == len(rounds) else NEUTRAL,
            f"{votes[option]} <small>{when[number - 1]}</small>",
        )
        for option in asked.options
        for number, votes in enumerate(rounds, 1)
    )


def _assumptions(step: Step) -> str:
    aim = ["for the lowest score"] * (step.objective is Objective.SCORE)
    rivals = [f"against {rivals_phrase(step.styles[1:])}"] if step.styles else []
    return tag("small", f"Playing {', '.join(aim + rivals)}.") if aim or rivals else ""


def _changes(showing: Showing) -> str:
    before, now = (showing.lesson.steps[at] for at in (max(showing.number - 1, 0), showing.number))
    changes = differences(before.question, now.question, now.names) if before.question and now.question else []
    changes *= now.ask is not Ask.BELIEF
    return tag("small", f"Changed: {'; '.join(changes)}.") if 0 < len(changes) <= _MOST_CHANGES else ""


def _offered(chips: int) -> str:
    return f'<span class="offer">{big_card(_RUN[0], piles(chips))}</span>'


def rules_picture() -> str:
    panels = (
        (
            "A card is turned up",
            f'<span class="backs"></span> → {_offered(0)}',
            f"Cards run from {CARDS[0]} to {CARDS[-1]}, but {CARDS_REMOVED} are put away unseen.",
        ),
        (
            "Pass: pay a chip",
            f"{piles(1)} → {_offered(1)}",
            f"The next player decides. Chips are secret, and most games start with {starting_chips(3)} each. "
            "With none, you must take.",
        ),
        (
            "Or take it",
            f"{_offered(_CHIPS)} → {hand(_RUN[:1])}{piles(_CHIPS)}",
            "Keep its chips. You turn up the next card, and you decide first.",
        ),
        (
            "Low score wins",
            f"{hand(_RUN)} − {piles(_CHIPS)} = <b>{score(_RUN, _CHIPS)}</b>",
            f"It ends once all {CARDS_PLAYED} are taken. A run counts its lowest card, and each chip takes off one.",
        ),
    )
    drawn = (
        f'<div class="felt">{tag("b", title)}<div aria-hidden="true">{picture}</div>{tag("span", words)}</div>'
        for title, picture, words in panels
    )
    return f'<div class="rules">{"".join(drawn)}</div>'
