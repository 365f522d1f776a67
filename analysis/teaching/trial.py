"""A rule of thumb on trial: how it fares beside the expert, and where it loses most."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from analysis.advice.advising import answer
from analysis.advice.question import Question, checked_choice
from analysis.evaluation.tally import Estimate
from analysis.kernels.habits import STAGE_BANDS
from analysis.kernels.table import opening_tables, position_of
from analysis.play.tournament import share_against, tournament
from analysis.players.model import Model
from analysis.players.sample_games import games_between
from analysis.players.styles import Style, expert_among
from analysis.review.grading import GradedMove, Mark, judged, marks_of_moves
from analysis.review.rating import Rating, scale_at
from analysis.teaching.leaks import TITLES, Leak, Remedy, leaks_in, no_leak_sentence, remedy_for
from engine import Action, Position
from engine.table import Table

GAMES = 9000
FUNCTION_GAMES = 300  # as Python plays them, not the kernels
_RECORDED_GAMES = 40
_DECISIONS = 250  # about eight games’, as each takes a verdict
_STAGES = ("late in the game", "in the middle of the game", "early in the game")
_MOSTLY = 0.55

Function = Callable[[Position], Action]
Move = tuple[Position, Action]


class Weakness(NamedTuple):
    situation: str  # such as “Holding out too long, mostly early in the game”
    loss: Estimate  # how much higher its rating would be without these mistakes
    example: GradedMove
    share: float  # of all that it gives up
    remedy: Remedy


class Trial(NamedTuple):
    games: int
    own: Estimate
    experts: Estimate
    weaknesses: list[Weakness]
    rating: Rating | None  # None if it never had a choice
    if_no_leak: str  # why none stands out


def _moves_of_style(opening: Table, style: Style, rivals: Style, model: Model) -> Iterator[Move]:
    rng = np.random.default_rng(0)
    tables = opening_tables([opening]).repeat(_RECORDED_GAMES)
    tables["mover"] = rng.integers(opening.players, size=len(tables))
    games = games_between(rng, tables, [style, rivals], model, opening.rules.cards_removed)
    for move in games.moves[games.free & (games.moves["table"]["mover"] == 0)]:
        yield replace(position_of(move["table"]), rules=opening.rules), Action.TAKE if move["took"] else Action.PASS


def _situation(leak: Leak) -> str:
    stages = np.searchsorted(STAGE_BANDS, [Position.parse(mark.position).cards_left for mark in leak.marks])
    losses = np.bincount(stages, [mark.loss for mark in leak.marks])
    return TITLES[leak.kind] + f", mostly {_STAGES[losses.argmax()]}" * bool(losses.max() > _MOSTLY * losses.sum())


def marks_against(rivals: Style, moves: Iterable[Move], model: Model) -> list[Mark]:
    """The marks for a player's first so many unforced moves, in the order of play, at a table of such rivals."""
    free = islice(((position, move) for position, move in moves if position.mover.chips), _DECISIONS)
    return marks_of_moves(enumerate(judged(Question.against(p, rivals, model=model), move, answer) for p, move in free))


def _judged(games: int, own: Estimate, moves: Iterator[Move], opening: Table, rivals: Style, model: Model) -> Trial:
    experts = share_against(expert_among(rivals), rivals, opening, model, GAMES)
    marks = marks_against(rivals, moves, model)
    scale = scale_at(opening, rivals, model)
    rating = scale.rating(marks) if marks else None
    weaknesses = []
    for leak in leaks_in(marks):
        remedy = remedy_for(leak, opening, rivals, model)
        example = judged(
            Question.against(Position.parse(remedy.examples[0].position), rivals, model=model), leak.kind.played
        )
        assert rating  # a leak is a sum of marks
        gain = scale.rating([Mark() if mark.kind is leak.kind else mark for mark in marks]).win - rating.win
        loss = Estimate(gain, gain * leak.share.error / leak.share.mean)
        weaknesses.append(Weakness(_situation(leak), loss, example, leak.share.mean, remedy))
    return Trial(games, own, experts, weaknesses, rating, no_leak_sentence(marks))


@lru_cache(maxsize=64)
def trial(opening: Table, style: Style, rivals: Style, model: Model) -> Trial:
    """How a style fares beside the expert, and where it loses. Both play the same deals, from every seat."""
    games = GAMES - GAMES % opening.players
    own = share_against(style, rivals, opening, model, games)
    return _judged(games, own, _moves_of_style(opening, style, rivals, model), opening, rivals, model)


def function_trial(function: Function, players: int, rivals: Style, model: Model, games: int = FUNCTION_GAMES) -> Trial:
    """The trial of a function from a position to a move, under the standard rules. The expert still plays GAMES."""
    moves: list[Move] = []

    def recorded(position: Position) -> Action:
        moves.append((position, checked_choice(function(position), Action, "a move")))
        return moves[-1][1]

    results = tournament([recorded, *[rivals] * (players - 1)], games=games, model=model)
    return _judged(results.games, results.shares[0], iter(moves), Table.new(players), rivals, model)
