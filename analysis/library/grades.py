"""People's decisions in the stored games, graded as in a review. Ratings, leaks and drills follow from these."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.advice.advising import answer
from analysis.advice.question import Question
from analysis.library.database import LibraryError
from analysis.library.store import Store
from analysis.library.stored_game import Seated, StoredGame
from analysis.play.setup import Setup
from analysis.players.model import Model
from analysis.players.styles import MIXED
from analysis.players.version import analysis_version
from analysis.review.grading import Grade, Kind, Mark, judged, luck_of, marks_of_moves
from analysis.review.rating import Scale, scale_at
from engine.table import Table

RECENT_GAMES = 10  # that make a present rating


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
    seat: int
    decisions: int
    luck: float
    errors: tuple[Error, ...]
    missed: tuple[float, ...]  # the win share of each missed chance
    marks: tuple[Mark, ...]

    @property
    def given_up(self) -> float:
        return sum(error.loss for error in self.errors)


class Grading(NamedTuple):
    """Some finished games, oldest first, parted into those that have been graded and those that wait."""

    graded: list[GradedGame]
    waiting: list[Seated]


def _from_kept(game: StoredGame, seat: int, kept: dict[str, Any]) -> GradedGame:
    errors = tuple(Error(**error) for error in kept["errors"])
    marks = (*[Mark()] * kept["sound"], *(Mark(loss, Kind(kind), *rest) for loss, kind, *rest in kept["marks"]))
    return GradedGame(game, seat, kept["decisions"], kept["luck"], errors, tuple(kept["missed"]), marks)


def grading_of(store: Store, model: Model, games: Sequence[Seated] | None = None) -> Grading:
    """What has been graded of these games, or else of the user's own."""
    kept = store.derived("grades", analysis_version(model))
    grading = Grading([], [])
    for game, seat in store.own_games() if games is None else games:
        if found := kept.get(game.seat_key(seat)):
            grading.graded.append(_from_kept(game, seat, found))
        else:
            grading.waiting.append((game, seat))
    return grading


def question_at(game: StoredGame, move: int, model: Model) -> Question:
    """The question that the game's review asks about a move."""
    record = game.record
    return Question.at(record.moves[move].table, (game.setup or Setup()).readings(record, model)[move])


def grade(store: Store, game: StoredGame, seat: int, model: Model) -> GradedGame:
    """Grade one seat's decisions, and keep the result. It stays out of the cache, which is for those who wait."""
    own = game.choices(seat)
    moves = {number: judged(question_at(game, number, model), move.action, answer) for number, move in own}
    marks = marks_of_moves(moves.items())
    errors = (
        Error(number, str(each.advice.position), each.played.value, each.loss, each.kind, each.matters)
        for number, each in moves.items()
        if each.is_error and each.loss > 0
    )
    shares = game.record.table.win_shares
    kept = {
        "decisions": len(moves),
        "luck": luck_of(list(moves.values()), shares[seat] if shares else None),
        "missed": [each.loss for each in moves.values() if each.grade is Grade.MISSED],
        "errors": [error._asdict() for error in errors],
        "sound": marks.count(Mark()),
        "marks": [mark for mark in marks if mark.kind],
    }
    with suppress(LibraryError):  # a library that cannot be written still has its games
        store.keep_derived("grades", analysis_version(model), game.seat_key(seat), kept)
    return _from_kept(game, seat, kept)


def grading_recent(store: Store, games: Sequence[Seated], model: Model) -> Iterator[Grading]:
    """Grade the games that make a rating, the latest first, and yield the state before and after each."""
    graded, waiting = grading_of(store, model, games[-RECENT_GAMES:])
    yield Grading(graded, waiting)
    while waiting:
        *waiting, last = waiting
        done = grading_of(store, model, [last]).graded or [grade(store, *last, model)]  # perhaps in the background
        graded = sorted([*done, *graded], key=lambda each: each.game.time)
        yield Grading(graded, waiting)


def marks_of(games: Sequence[GradedGame]) -> list[Mark]:
    return [mark for each in games for mark in each.marks]


def friends_scale(games: Sequence[GradedGame], model: Model) -> Scale:
    """The scale on which a friend is rated: that of a mixed table of their last game's size."""
    return scale_at(Table.new(len(games[-1].game.names)), MIXED, model)
