"""The user's own decisions across games, graded as a review grades them."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.advice import answer
from analysis.games.setup import Setup
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.players.model import Model
from analysis.question import Question
from analysis.review.grading import Grade, GradedMove
from analysis.review.marks import is_choice_of
from analysis.review.mistakes import kind_of
from analysis.review.reviews import timeline
from analysis.version import analysis_version


class Error(NamedTuple):
    move: int  # its place among the game's moves
    position: str
    played: str
    loss: float  # in win share
    kind: str
    matters: bool  # whether it is a mistake or worse


@dataclass(frozen=True)
class GradedGame:
    game: StoredGame
    decisions: int
    luck: float
    errors: tuple[Error, ...]
    missed: tuple[float, ...]  # the win share of each missed chance

    @property
    def given_up(self) -> float:
        return sum(error.loss for error in self.errors)


class Grading(NamedTuple):
    """The user's finished games, oldest first."""

    graded: list[GradedGame]
    waiting: list[tuple[StoredGame, int]]  # with the user's seat


def grading_of(store: Store, model: Model) -> Grading:
    kept = store.derived("grades", analysis_version(model))
    grading = Grading([], [])
    for game, seat in store.own_games():
        found = kept.get(game.seat_key(seat))
        if found and all(error.keys() == set(Error._fields) for error in found["errors"]):
            errors = tuple(Error(**error) for error in found["errors"])
            grading.graded.append(GradedGame(game, found["decisions"], found["luck"], errors, tuple(found["missed"])))
        else:
            grading.waiting.append((game, seat))
    return grading


def question_at(game: StoredGame, move: int, model: Model) -> Question:
    """The question that the game's review asks about a move."""
    record = game.record
    return Question.at(record.moves[move].table, (game.setup or Setup()).readings(record, model)[move])


def grade(store: Store, game: StoredGame, seat: int, model: Model) -> None:
    """Grade one seat's decisions, and keep the result. It stays out of the cache, which is for those who wait."""
    own = [(n, move) for n, move in enumerate(game.record.moves) if is_choice_of(seat, move.table)]
    errors = []
    missed = []
    for number, move in own:
        advice = answer(question_at(game, number, model))
        graded = GradedMove(advice, move.action)
        if graded.is_error and graded.loss > 0:
            facts = (number, str(advice.position), move.action.value)
            errors.append(Error(*facts, graded.loss, kind_of(graded), graded.matters))
        elif graded.grade is Grade.MISSED:
            missed.append(graded.loss)
    luck = sum(moment.luck[seat] for moment in timeline(game.record, model))
    value = {"decisions": len(own), "luck": luck, "missed": missed, "errors": [error._asdict() for error in errors]}
    store.keep_derived("grades", analysis_version(model), game.seat_key(seat), value)
