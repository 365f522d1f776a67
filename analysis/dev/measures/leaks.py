"""Whether players who follow the rule for their costliest leak win more."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.tally import mean_of
from analysis.notebook.games import simulate
from analysis.play.bots import bot
from analysis.players.model import Model
from analysis.players.styles import MIXED, parse_style
from analysis.review.grading import Kind, kind_at
from analysis.teaching.leaks import Rule
from analysis.teaching.trial import Function, function_trial, trial
from engine import Action, Position
from engine.position import after_laps
from engine.table import Table

# A kind of mistake stands for an expert who waits too long in just those situations, as no bot leaks most in that way.
PLAYERS = (
    "beginner",
    "hoarder",
    "chaser",
    "careful",
    "threshold-20",
    Kind.HELD_OUT,
    Kind.SENT_TOO_OFTEN,
    Kind.FED_A_RUN,
)
SIZES = (3, 4, 5, 6, 7)
_DEALS = 600
_LAPS_LATE = 3


def _late(expert: Function, kind: Kind, position: Position) -> Action:
    if Action.PASS not in position.actions or kind_at(position, Action.PASS) is not kind:
        return expert(position)
    earlier = after_laps(position, -_LAPS_LATE)
    return expert(earlier) if earlier else Action.PASS


def _player(name: str) -> Function:
    return partial(_late, bot("expert", 0).choose, name) if isinstance(name, Kind) else bot(name, 0).choose


def _move(player: Function, rule: Rule | None, position: Position) -> Action:
    move = player(position)
    return move.other if rule and rule.overrules(position, move) else move


def _row(name: str, seats: int, deals: int, model: Model) -> dict[str, Any]:
    if isinstance(name, Kind):
        found = function_trial(_player(name), seats, MIXED, model)
    else:
        found = trial(Table.new(seats), parse_style(name), MIXED, model)
    rule = next((each.remedy.rule for each in found.weaknesses if each.remedy.rule), None)
    row = {"player": str(name), "players": seats, "leak": rule and rule.kind.value, "prices": rule and str(rule.prices)}
    wins = []
    for followed in (None, rule) if rule else ():
        lineup = [partial(_move, _player(name), followed), *[MIXED] * (seats - 1)]
        games = simulate(lineup, games=deals * seats, rotate=True, progress=False)  # type: ignore[arg-type]
        wins.append(games[games.player == 0].groupby("deal").win.mean().to_numpy())
    return row | (columns(win=mean_of(wins[0]), gain=mean_of(np.diff(wins, axis=0)[0])) if rule else {})


def leaks(sample: Sample) -> Measurement:
    """Measure what each player gains from the rule for their costliest leak, on the same deals with and without it."""
    deals = sample.size(_DEALS)
    cases = sample.each(list(product(PLAYERS, SIZES)))
    return {"deals": deals, "rows": [_row(name, seats, deals, sample.model) for name, seats in cases]}
