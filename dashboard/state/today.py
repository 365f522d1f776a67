"""The path of Today: which question comes next, and where an answer is kept."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from analysis.advice.question import Question
from analysis.library.answers import LONGEST_GUESS, Answer, in_order, schedules_after
from analysis.library.database import LibraryError
from analysis.library.drills import Drill, drills_in, variation
from analysis.library.grades import Grading, grading_of, question_at
from analysis.library.store import Store
from analysis.play.setup import Setup
from analysis.players.model import Model
from analysis.players.styles import PRIORS, UNSET, Prior
from analysis.review.grading import Mark
from analysis.teaching.placement import QUESTIONS, question_of, right_answer
from analysis.teaching.practice import ANY_THEME, Problem, search
from analysis.teaching.progress import Progress
from analysis.teaching.quiz import SEAT_NAMES, Ask, Quiz, quiz
from dashboard.state.draft import Draft
from dashboard.state.practising import MOST_ANSWERS, MOST_MISSED, Practising
from dashboard.state.visit import Visit
from engine import Position
from engine.table import Table

_MISSED_EVERY = 3


@dataclass(frozen=True)
class Today:
    """The state of Today. It reads the library once, so each run and each tap makes a new one."""

    visit: Visit
    store: Store | None
    model: Model
    now: datetime

    @property
    def state(self) -> Practising:
        return self.visit.practising

    def again(self) -> "Today":
        return replace(self, now=self.visit.now)

    @cached_property
    def answers(self) -> list[Answer]:
        stored = self.store.answers() if self.store else []
        return in_order(dict.fromkeys((*stored, *self.state.answers, *self.state.waiting)))

    @cached_property
    def answered(self) -> Progress:
        """The progress from answers alone, since a question on the screen need not wait for the games."""
        return Progress(self.answers, [])

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.answers, [each for each in self.grading.graded if each.marks])

    @cached_property
    def grading(self) -> Grading:
        return grading_of(self.store, self.model) if self.store else Grading([], [])

    @cached_property
    def drills(self) -> list[Drill]:
        return drills_in(
            self.grading.graded, schedules_after(self.store.schedules() if self.store else [], self.answers)
        )

    @property
    def due(self) -> list[Drill]:
        return [drill for drill in self.drills if drill.schedule.is_due(self.now)]

    @property
    def drill(self) -> Drill | None:
        """The drill on the screen, if there is one."""
        return self.state.drill and next((each for each in self.drills if each.schedule[:2] == self.state.drill), None)

    def usual_size(self) -> int | None:
        """The players at the table of the latest answer to a new question, or else of the latest game."""
        for answer in (each for each in reversed(self.answers) if not each.origin):
            return Position.parse(answer.position).players
        return next((len(game.names) for game, _ in self.store.own_games()[-1:]), None) if self.store else None

    def _keep(self, answer: Answer) -> None:
        """Store an answer. The link holds it until a library has."""
        state = self.state
        state.count(right=answer.right)
        if (library := self.visit.library) is None:
            state.keep(answer)
            return
        state.waiting = (*(state.waiting if state.waiting_for == library.mark else ()), answer)[-MOST_ANSWERS:]
        state.waiting_for = library.mark
        try:
            self.visit.store_waiting_answers()
        except LibraryError as error:
            raise LibraryError(f"Your answer waits in this page’s address until it can be stored. {error}") from error

    def erase(self) -> None:
        if self.store:
            self.store.erase_answers()
        self.visit.practising = Practising(asked=self.state.asked, right=self.state.right)

    def test_question(self, players: int) -> tuple[Position, Prior]:
        """The test's next question, and its rivals. A test stays at the table at which it began."""
        rivals = self.visit.my_table
        if so_far := self.answered.open_test:
            players, rivals = Position.parse(so_far[0].position).players, PRIORS[so_far[0].rivals]
        asked = {answer.position for answer in so_far}
        # After an upgrade the questions may differ, and then any that is new will do.
        numbers = (number % QUESTIONS for number in range(len(so_far), len(so_far) + QUESTIONS))
        positions = (question_of(players, rivals, self.answered.test_seed, n, self.model) for n in numbers)
        return next(position for position in positions if str(position) not in asked), rivals

    def answer_test(self, position: Position, rivals: Prior, guess: str) -> None:
        so_far = self.answered.open_test
        if len(so_far) + 1 == QUESTIONS:
            self.state.choose("doing", None)
        time = self.now.isoformat(timespec="seconds")
        right = guess == right_answer(position, rivals, self.model).capitalize()
        self._keep(Answer(time, str(position), str(rivals), guess, right, self.answered.test_begun(self.now)))

    def find_problem(self, players: int) -> Iterator[Problem | None]:
        """Search for a problem, and put it on the screen. Every other problem is a drill, while any is due."""
        state = self.state
        wants_drill = state.theme == ANY_THEME and len(self.answered.practised_on(self.now)) % 2 == 0
        drill = self.drill or next(iter(self.due if wants_drill else ()), None)
        found: Problem | None = None
        if drill:
            yield None
            found = Problem(Ask.ACTION, variation(self._question_of(drill), drill.schedule.asked).position)
        elif state.missed and state.asked % _MISSED_EVERY == 0:
            found = state.missed[0]
        else:
            asked_for = (state.theme, state.level, secrets.randbits(62), self.visit.my_table, self.model)
            for found in search(*asked_for, players=players, weakness=self.progress.weakness):
                if not found:
                    yield None
        state.drill, state.problem, state.guess = drill and drill.schedule[:2], found, None
        yield found

    def _question_of(self, drill: Drill) -> Question:
        if drill.made:
            return question_at(drill.made[0], drill.made[1].move, self.model)
        return Question.against(Position.parse(drill.schedule.position), self.visit.my_table, model=self.model)

    def asking(self, problem: Problem) -> tuple[Question, tuple[str, ...]]:
        """The question on the screen, and the names in its order. A game's drill is against that game's rivals."""
        position = problem.position
        if (drill := self.drill) and drill.made and len(drill.made[0].names) == position.players:
            game, error = drill.made
            names = game.record.moves[error.move].table.in_turn_order(game.names)
            return replace(self._question_of(drill), position=position), names
        return Question.against(position, self.visit.my_table, model=self.model), SEAT_NAMES[: position.players]

    def quiz(self, problem: Problem) -> Quiz:
        return quiz(problem.ask, *self.asking(problem))

    def answer(self, guess: str) -> None:
        state = self.state
        problem = state.problem
        if problem is None or state.guess is not None or guess not in self.quiz(problem).options:
            return
        right = guess in self.quiz(problem).right
        state.guess = guess = guess[:LONGEST_GUESS]
        others = tuple(each for each in state.missed if each != problem)
        state.missed = others if right or problem.ask is Ask.ACTION else (*others, problem)[-MOST_MISSED:]
        drill = self.drill
        if drill and not drill.schedule.is_due(self.now):
            self.visit.notice = "This drill has been answered already, perhaps in another tab. It counts once."
            return
        game, origin = drill.schedule[:2] if drill else ("", "")
        time = self.now.isoformat(timespec="seconds")
        self._keep(Answer(time, str(problem.position), str(self.visit.my_table), guess, right, "", origin, game))

    def open_mark(self, mark: Mark) -> None:
        """Show a mistake on the Position page, among the rivals against whom it was judged."""
        for each in (each for each in reversed(self.progress.games) if mark in each.marks and mark.move is not None):
            game, number = each.game, mark.move or 0
            read = (game.setup or Setup()).readings(game.record, self.model)[number]
            self.visit.open(Draft.of(game.record.moves[number].table, game.names, read.styles))
            return
        position = Position.parse(mark.position)
        rivals = next((PRIORS[each.rivals] for each in self.answers if each.position == mark.position), UNSET)
        styles = (UNSET, *[UNSET if rivals == self.visit.my_table else rivals] * (position.players - 1))
        self.visit.open(Draft.of(Table.of(position), SEAT_NAMES, styles))
