"""A rule of thumb on trial: how it fares beside the expert, and where it loses most."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.bots import bot
from analysis.cache import settled
from analysis.evaluation.playouts import play_plans
from analysis.evaluation.tally import Estimate, mean_of
from analysis.kernels.policy import STACK_BANDS, STAGE_BANDS
from analysis.kernels.table import opening_tables, position_of
from analysis.players.model import Model
from analysis.players.sample_games import games_between
from analysis.players.styles import EXPERT, Style
from analysis.question import Question
from analysis.review.grading import GradedMove
from analysis.tournament import share_against
from engine import Action, Position
from engine.table import Table

GAMES = 9000
_RECORDED_GAMES = 200
_DECISIONS = 300  # of those at which it parts from the expert
_DEALS = 64  # for each
_TRIED_EXAMPLES = 5
_STAGES = ("Late in the game", "In the middle of the game", "Early in the game")


class Weakness(NamedTuple):
    situation: str
    loss: Estimate  # in win share, over a game
    example: GradedMove


class Trial(NamedTuple):
    games: int
    own: Estimate
    experts: Estimate
    weaknesses: list[Weakness]


def _situation(position: Position, played: Action) -> str:
    stage = _STAGES[int(np.searchsorted(STAGE_BANDS, position.cards_left))]
    if position.cost() <= 0:
        return f"{stage}, it sends a card that joins its run round too {'seldom' if played is Action.TAKE else 'often'}"
    short = " and short of chips" * (position.mover.stack <= STACK_BANDS[0])
    habit = "takes a lone card too soon" if played is Action.TAKE else "waits too long for a lone card"
    return f"{stage}{short}, it {habit}"


def _weaknesses(opening: Table, style: Style, rivals: Style, model: Model) -> list[Weakness]:
    """Its decisions that the expert would not make, each played on after both moves, and summed by situation."""
    rng = np.random.default_rng(0)
    tables = opening_tables([opening]).repeat(_RECORDED_GAMES)
    tables["mover"] = rng.integers(opening.players, size=len(tables))
    games = games_between(rng, tables, [style, rivals], model, opening.rules.cards_removed)
    own = games.moves[games.free & (games.moves["table"]["mover"] == 0)]
    styles = (EXPERT, *[rivals] * (opening.players - 1))
    expert = bot(EXPERT, model=model)
    losses: dict[str, list[tuple[float, Position, Action]]] = {}
    looked_at = 0
    for move in rng.permutation(own):
        if sum(map(len, losses.values())) == _DECISIONS:
            break
        looked_at += 1
        position = replace(position_of(move["table"]), rules=opening.rules)
        played = Action.TAKE if move["played"] else Action.PASS
        if expert.choose(position) is not played:
            plans = play_plans(position, styles, [0, None], range(_DEALS), looked_at, model, read=False)
            taken, passed = (outcomes.win.mean() for outcomes in plans)
            loss = float(passed - taken if played is Action.TAKE else taken - passed)
            losses.setdefault(_situation(position, played), []).append((loss, position, played))

    def in_a_game(found: list[tuple[float, Position, Action]]) -> Estimate:
        each = np.pad([loss for loss, _, _ in found], (0, max(looked_at, 2) - len(found)))
        return mean_of(each * len(own) / _RECORDED_GAMES)

    weaknesses = []
    for situation, found in sorted(losses.items(), key=lambda item: -in_a_game(item[1]).mean):
        likeliest = sorted(found, key=lambda each: -each[0])[:_TRIED_EXAMPLES]
        judged = (GradedMove(settled(Question.against(p, rivals, model=model)), played) for _, p, played in likeliest)
        if in_a_game(found).mean > 0 and (example := next((each for each in judged if each.is_error), None)):
            weaknesses.append(Weakness(situation, in_a_game(found), example))
        if len(weaknesses) == 3:
            break
    return weaknesses


@lru_cache(maxsize=64)
def trial(opening: Table, style: Style, rivals: Style, model: Model) -> Trial:
    """The style and the expert play the same deals, from every seat."""
    games = GAMES - GAMES % opening.players
    own, experts = (share_against(each, rivals, opening, model, games) for each in (style, EXPERT))
    return Trial(games, own, experts, _weaknesses(opening, style, rivals, model))
