"""Where a player stands, from their tests and games, and whether that has changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from analysis.advice.words.wording import counted, joined, percent
from analysis.library.answers import Answer
from analysis.library.clock import day_of, instant
from analysis.library.grades import RECENT_GAMES, GradedGame, marks_of
from analysis.review.grading import Kind, Mark
from analysis.review.rating import Scale, improvement
from analysis.teaching.leaks import leaks_in, losses_by_kind
from analysis.teaching.placement import QUESTIONS, mark_for
from engine import Action, Position

DAILY_QUESTIONS = 10
# By weakness, the lesson that teaches it.
LESSONS = {
    Kind.TOOK_EARLY: "price",
    Kind.HELD_OUT: "price",
    Kind.FED_A_RUN: "price",
    Kind.RAN_OUT: "running-out",
    Kind.NOT_SENT_ROUND: "sending-round",
    Kind.SENT_TOO_OFTEN: "laps",
}
_RETEST_DAYS = 6
_RETEST_ANSWERS = 5 * DAILY_QUESTIONS
_GAMES_A_PERIOD = 5
_LATEST_TESTS = 30  # that are rated, beside the first


class Period(NamedTuple):
    """One test, or some games in a row. No two share a decision."""

    time: datetime  # of its end
    games: int  # 0 for a test
    marks: list[Mark]


def tests_in(answers: Sequence[Answer]) -> list[list[Answer]]:
    """The tests among some answers, oldest first, whether finished or not."""
    tests: dict[str, list[Answer]] = {}
    for answer in answers:
        if answer.test:
            tests.setdefault(answer.test, []).append(answer)
    return [tests[start] for start in sorted(tests, key=instant)]


def _result_words(test: Sequence[Answer]) -> str:
    right = f"{sum(each.right for each in test)} of {len(test)} right"
    takes = sum(not each.right and each.played is Action.TAKE for each in test)
    return f"{right}, and {counted(takes, 'wrong take')}: a wrong take counts as two wrong passes" if takes else right


@dataclass(frozen=True)
class Progress:
    """A player's tests and games over time. Practice counts for no rating, as it asks what they are worst at."""

    answers: Sequence[Answer]  # oldest first, like the games
    games: Sequence[GradedGame]

    @cached_property
    def tests(self) -> list[list[Answer]]:
        """The finished tests."""
        return [test for test in tests_in(self.answers) if len(test) >= QUESTIONS]

    @cached_property
    def open_test(self) -> list[Answer]:
        """The answers so far of a test that was begun."""
        return next((test for test in tests_in(self.answers)[-1:] if len(test) < QUESTIONS), [])

    @property
    def test_seed(self) -> int:
        """The seed of the open test, or of the next. Everyone's first test is the same, and each later one is fresh."""
        return crc32(self.tests[-1][0].test.encode()) if self.tests else 0

    def is_test_due(self, now: datetime) -> bool:
        if self.open_test or not self.tests:
            return True
        last = instant(self.tests[-1][-1].time)
        since = sum(instant(answer.time) > last for answer in self.answers if not answer.test)
        return since >= _RETEST_ANSWERS or (day_of(now) - day_of(last, now.tzinfo)).days >= _RETEST_DAYS

    def test_begun(self, now: datetime) -> str:
        """When the open test began, or a new one would. That is after all others, even one stamped ahead of `now`."""
        if self.open_test:
            return self.open_test[0].test
        after = [instant(test[0].test) + timedelta(seconds=1) for test in tests_in(self.answers)[-1:]]
        return max([now, *after]).isoformat()

    def practised_on(self, now: datetime) -> list[Answer]:
        return [
            each for each in self.answers if not each.test and day_of(instant(each.time), now.tzinfo) == day_of(now)
        ]

    def _tested(self, test: Sequence[Answer]) -> Period:
        marks = [mark_for(Position.parse(a.position), a.played, right=a.right) for a in test if a.played]
        return Period(max(instant(test[-1].time), instant(test[0].test)), 0, marks)

    @cached_property
    def periods(self) -> list[Period]:
        """The tests and sets of games, oldest first. Games go in fives, and any left over join the last five."""
        starts = range(0, max(len(self.games) - _GAMES_A_PERIOD + 1, bool(self.games)), _GAMES_A_PERIOD)
        blocks = (self.games[start : start + _GAMES_A_PERIOD if start != starts[-1] else None] for start in starts)
        played = [Period(block[-1].game.time, len(block), marks_of(block)) for block in blocks]
        tests = [*self.tests[:1], *self.tests[1:][-_LATEST_TESTS:]]
        return sorted([*played, *map(self._tested, tests)], key=lambda period: period.time)

    @property
    def _counts_test(self) -> bool:
        """Whether the latest test counts: it does until a full set of games has been played since."""
        if not self.tests or len(self.games) < RECENT_GAMES:
            return bool(self.tests)
        return self.games[-RECENT_GAMES].game.time < instant(self.tests[-1][-1].time)

    @cached_property
    def marks(self) -> list[Mark]:
        """The marks that make the present rating."""
        return marks_of(self.games[-RECENT_GAMES:]) + (self._tested(self.tests[-1]).marks if self._counts_test else [])

    @property
    def basis(self) -> str:
        """What the rating rests on, such as “your latest test (20 of 20 right) and 3 games”."""
        latest = "latest " * (len(self.tests) > 1)
        test = [f"your {latest}test ({_result_words(last)})" for last in self.tests[-1:] if self._counts_test]
        games = counted(min(len(self.games), RECENT_GAMES), "game")
        return joined(test + [f"your last {games}" if self.games[RECENT_GAMES:] else games] * bool(self.games))

    @property
    def weakness(self) -> Kind | None:
        """The costliest leak; until one is beyond its error, the costliest kind of mistake so far."""
        return next(iter([*(leak.kind for leak in leaks_in(self.marks)), *losses_by_kind(self.marks)]), None)

    @property
    def compared(self) -> tuple[Period, Period] | None:
        """The first period and the latest, of tests or of games, whichever has the later pair."""
        for last in reversed(self.periods):
            first = next(each for each in self.periods if bool(each.games) == bool(last.games))
            if first is not last:
                return first, last
        return None

    def change_sentence(self, scale: Scale) -> str:
        """A sentence on the player's progress, which claims a change only beyond its 95% interval."""
        if (compared := self.compared) is None:
            return "Progress shows once there are two tests, or two sets of five games, to compare."
        change = improvement(*(period.marks for period in compared))
        first, last = (percent(scale.rating(period.marks).win) for period in compared)
        if abs(change.mean) <= change.margin:
            return f"No change beyond noise yet: your rating was {first} at first, and {last} most recently."
        return (
            f"You have {'improved' if change.mean > 0 else 'slipped'}: from {first} at first to {last} most recently."
        )
