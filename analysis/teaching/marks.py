"""The score of a lesson that was taken alone."""

from collections.abc import Mapping
from typing import NamedTuple

from analysis.teaching.lessons import Lesson


class Marks(NamedTuple):
    right: int
    asked: int
    line: str  # to hand in


def marks(lesson: Lesson, guesses: Mapping[int, str]) -> Marks:
    """`guesses` are by step. Questions are numbered as on the lesson's worksheet."""
    answers = [
        (guesses.get(at, ""), asked) for at, step in enumerate(lesson.steps) if (asked := step.quiz()) is not None
    ]
    right = sum(guess in asked.right for guess, asked in answers)
    listed = (
        f"({number}) {guess} {'✓' if guess in asked.right else '✗'}" if guess else f"({number}) no answer"
        for number, (guess, asked) in enumerate(answers, 1)
    )
    return Marks(right, len(answers), f"{lesson.title}: {right} of {len(answers)} right. {', '.join(listed)}")
