"""What a link holds of Today: the question on the screen, and the answers that no library has taken."""

from dataclasses import dataclass, field, replace

from analysis.library.answers import Answer
from analysis.teaching.practice import ANY_THEME, Problem
from analysis.teaching.progress import DAILY_QUESTIONS, tests_in

TEST = "test"
QUESTIONS = "questions"
MOST_MISSED = 8
MAX_TALLY = 1_000_000
MOST_ANSWERS = 200
_KEPT_PRACTICE = 2 * DAILY_QUESTIONS


@dataclass
class Practising:
    doing: str | None = None  # TEST or QUESTIONS, or None for the overview
    theme: str = ANY_THEME
    level: str = "medium"
    right: int = 0
    asked: int = 0  # with this link, which tells the later of two states
    answers: tuple[Answer, ...] = ()
    waiting: tuple[Answer, ...] = ()  # those that a library could not take when they were given
    waiting_for: str | None = None  # the mark of that library
    missed: tuple[Problem, ...] = ()  # those that are not “take or pass”, and so make no drill
    drill: tuple[str, str] | None = None  # the game, if any, and the position of the mistake that the problem varies
    problem: Problem | None = None
    guess: str | None = None
    is_erasing: bool = field(default=False, compare=False)  # whether that is being asked about

    def count(self, *, right: bool) -> None:
        self.asked = min(self.asked + 1, MAX_TALLY)
        self.right = min(self.right + right, MAX_TALLY)

    def keep(self, answer: Answer) -> None:
        """Keep an answer in the link, which has room for the first test, the latest two, and two days' practice."""
        answers = (*self.answers, answer)
        tests = tests_in(answers)
        kept = {each for test in (*tests[:1], *tests[-2:]) for each in test}
        kept.update([each for each in answers if not each.test][-_KEPT_PRACTICE:])
        self.answers = tuple(each for each in answers if each in kept)[-MOST_ANSWERS:]

    def choose(self, setting: str, value: str | None) -> None:
        setattr(self, setting, value)
        self.move_on()

    def move_on(self) -> None:
        self.drill = None
        self.problem = None
        self.guess = None

    def after_back(self, linked: "Practising") -> "Practising":
        """The state after Back, which returns to an earlier screen, theme or level, but takes back no answer."""
        if linked.asked > self.asked:
            return linked
        if (linked.doing, linked.theme, linked.level) == (self.doing, self.theme, self.level):
            return self
        return replace(
            self, doing=linked.doing, theme=linked.theme, level=linked.level, drill=None, problem=None, guess=None
        )
