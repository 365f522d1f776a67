"""The user's mistakes, in games and in answers, as one queue: spaced as in Leitner's boxes, and varied each time."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.library.answers import Schedule
from analysis.library.clock import instant
from analysis.library.grades import Error, GradedGame
from analysis.library.stored_game import StoredGame
from analysis.review.grading import GradedMove
from analysis.what_if.variations import varied
from engine import Position, rules

_TRIES = 12
_SHIFTS = (-3, -2, -1, 1, 2, 3)


class Drill(NamedTuple):
    schedule: Schedule
    made: tuple[StoredGame, Error] | None = None  # where a game's mistake was


def _from_games(graded: Sequence[GradedGame], schedules: Sequence[Schedule]) -> Iterator[Drill]:
    """A drill for the worst mistake on each card of these games."""
    known = {(each.game, each.position): each for each in schedules}
    for each in graded:
        worst = {e.position.partition(":")[0]: e for e in sorted(each.errors, key=lambda e: e.loss) if e.matters}
        for error in worst.values():
            place = (each.game.key, error.position)
            yield Drill(known.get(place) or Schedule(*place), (each.game, error))


def drills_in(graded: Sequence[GradedGame], schedules: Sequence[Schedule]) -> list[Drill]:
    """The queue of drills: those that have been asked before, by when they are due, and then new ones by their cost."""
    drills = [*_from_games(graded, schedules), *(Drill(each) for each in schedules if not each.game)]
    again = sorted((each for each in drills if each.schedule.asked), key=lambda each: instant(each.schedule.due))
    new = [each for each in drills if not each.schedule.asked]
    return again + sorted(new, key=lambda each: -each.made[1].loss if each.made else 0)


def _shifted(position: Position, shift: int) -> Position:
    """The position with every card moved up or down, which keeps its runs. Cards wrap round at the ends."""

    def moved(card: int) -> int:
        return rules.LOWEST_CARD + (card - rules.LOWEST_CARD + shift) % len(rules.CARDS)

    seats = tuple(replace(seat, cards=frozenset(map(moved, seat.cards))) for seat in position.seats)
    played_by = replace(position.rules, removed=frozenset(map(moved, position.removed)))
    return replace(position, card=moved(position.card), seats=seats, rules=played_by)


def _variations(position: Position, rng: random.Random) -> Iterator[Position]:
    for _ in range(_TRIES):
        shift = rng.choice(_SHIFTS)
        chips = max(position.mover.stack + rng.randint(-1, 1), 1)
        found = varied(_shifted(position, shift), pot=max(position.pot + rng.randint(-1, 1), 0), chips=chips)
        fits = [[each.cost(seat) <= 0 for seat in range(each.players)] for each in (position, found or position)]
        if found and found.card == position.card + shift and fits[0] == fits[1]:
            yield found


@lru_cache(maxsize=64)
def variation(question: Question, asked: int) -> Question:
    """A question with this one's idea and answer, but other cards and chips; or this one, if none is found."""
    original = settled(question)
    for position in _variations(question.position, random.Random(f"{question.position} {asked}")):
        advice = settled(replace(question, position=position))
        is_alike = (advice.best, advice.decided_by) == (original.best, original.decided_by)
        if is_alike and GradedMove(advice, advice.best.other).is_error:
            return advice.question
    return question
