"""A rule of thumb on trial: how it fares beside the expert, and where it loses most."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from analysis.cache import settled
from analysis.evaluation.tally import Estimate
from analysis.kernels.habits import STAGE_BANDS
from analysis.kernels.table import opening_tables, position_of
from analysis.players.model import Model
from analysis.players.sample_games import games_between
from analysis.players.styles import EXPERT, Style
from analysis.question import Question, checked_choice
from analysis.review.grading import GradedMove
from analysis.review.leaks import TITLES, Leak, leaks_in
from analysis.review.marks import marks_against
from analysis.review.rating import rating_of
from analysis.tournament import share_against, tournament
from engine import Action, Position
from engine.table import Table

GAMES = 9000
FUNCTION_GAMES = 300  # as Python plays them, not the kernels
_RECORDED_GAMES = 100
_DECISIONS = 800
_TRIED_EXAMPLES = 5
_STAGES = ("late in the game", "in the middle of the game", "early in the game")
_MOSTLY = 0.55

Function = Callable[[Position], Action]
Move = tuple[Position, Action]


class Weakness(NamedTuple):
    situation: str  # such as “Holding out too long, mostly early in the game”
    loss: Estimate  # its share of the gap, in win share
    example: GradedMove
    share: float  # of the gap to the expert
    rule: str


class Trial(NamedTuple):
    games: int
    own: Estimate
    experts: Estimate
    weaknesses: list[Weakness]  # their losses add up to the gap at most
    rating: Estimate | None  # None if it never had a choice


def _moves_of_style(opening: Table, style: Style, rivals: Style, model: Model) -> Iterator[Move]:
    rng = np.random.default_rng(0)
    tables = opening_tables([opening]).repeat(_RECORDED_GAMES)
    tables["mover"] = rng.integers(opening.players, size=len(tables))
    games = games_between(rng, tables, [style, rivals], model, opening.rules.cards_removed)
    for move in games.moves[games.free & (games.moves["table"]["mover"] == 0)]:
        yield replace(position_of(move["table"]), rules=opening.rules), Action.TAKE if move["played"] else Action.PASS


def _situation(leak: Leak) -> str:
    stages = np.searchsorted(STAGE_BANDS, [Position.parse(mark.position).cards_left for mark in leak.marks])
    losses = np.bincount(stages, [mark.loss for mark in leak.marks])
    return TITLES[leak.kind] + f", mostly {_STAGES[losses.argmax()]}" * bool(losses.max() > _MOSTLY * losses.sum())


def _example(leak: Leak, rivals: Style, model: Model) -> GradedMove:
    """The first of its costliest moves that is clearly an error, or else the costliest."""

    def graded(position: str) -> GradedMove:
        return GradedMove(settled(Question.against(Position.parse(position), rivals, model=model)), leak.kind.played)

    tried = (graded(mark.position) for mark in leak.marks[:_TRIED_EXAMPLES])
    return next((each for each in tried if each.is_error), None) or graded(leak.marks[0].position)


def _judged(games: int, own: Estimate, moves: Iterator[Move], opening: Table, rivals: Style, model: Model) -> Trial:
    experts = share_against(EXPERT, rivals, opening, model, GAMES)
    gap = Estimate(experts.mean - own.mean, float(np.hypot(experts.error, own.error)))
    marks = list(islice(marks_against(rivals, moves, model), _DECISIONS))
    weaknesses = []
    for leak in leaks_in(marks):
        share = leak.share
        loss = Estimate(share.mean * gap.mean, float(np.hypot(share.error * gap.mean, share.mean * gap.error)))
        if loss.mean > loss.margin:
            weaknesses.append(Weakness(_situation(leak), loss, _example(leak, rivals, model), share.mean, leak.rule()))
    return Trial(games, own, experts, weaknesses, rating_of(marks) if marks else None)


@lru_cache(maxsize=64)
def trial(opening: Table, style: Style, rivals: Style, model: Model) -> Trial:
    """The style and the expert play the same deals, from every seat."""
    games = GAMES - GAMES % opening.players
    own = share_against(style, rivals, opening, model, games)
    return _judged(games, own, _moves_of_style(opening, style, rivals, model), opening, rivals, model)


def function_trial(function: Function, players: int, rivals: Style, model: Model, games: int = FUNCTION_GAMES) -> Trial:
    """The same for a function from a position to a move, under the standard rules. The expert still plays GAMES."""
    moves: list[Move] = []

    def recorded(position: Position) -> Action:
        moves.append((position, checked_choice(function(position), Action, "a move")))
        return moves[-1][1]

    results = tournament([recorded, *[rivals] * (players - 1)], games=games, model=model)
    return _judged(results.games, results.shares[0], iter(moves), Table.new(players), rivals, model)
