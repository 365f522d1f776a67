"""Whether players who follow the rule for their costliest leak win more."""

from functools import partial
from itertools import product

import numpy as np

from analysis.bots import Bot, bot
from analysis.evaluation.tally import mean_of
from analysis.lab.simulating import simulate
from analysis.measures.sample import Measurement, Sample, columns
from analysis.players.styles import MIXED, parse_style
from analysis.what_if.leaks import Rule
from analysis.what_if.trial import trial
from engine import Action, Position
from engine.table import Table

PLAYERS = ("beginner", "hoarder", "chaser", "careful", "threshold-20")
SIZES = (3, 4, 5, 6, 7)
_DEALS = 600


def _move(player: Bot, rule: Rule | None, position: Position) -> Action:
    move = player.choose(position)
    return move.other if rule and rule.overrules(position, move) else move


def leaks(sample: Sample) -> Measurement:
    """Each player meets `mixed` rivals on the same deals, from every seat, with the rule and without it."""
    deals = sample.size(_DEALS)
    rows = []
    for name, seats in sample.each(list(product(PLAYERS, SIZES))):
        found = trial(Table.new(seats), parse_style(name), MIXED, sample.model)
        rule = next((each.remedy.rule for each in found.weaknesses if each.remedy.rule), None)
        row = {"player": name, "players": seats, "leak": rule and rule.kind.value, "prices": rule and str(rule.prices)}
        wins = []
        for followed in (None, rule) if rule else ():
            lineup = [partial(_move, bot(name, 0), followed), *[MIXED] * (seats - 1)]
            games = simulate(lineup, games=deals * seats, rotate=True, progress=False)  # type: ignore[arg-type]
            wins.append(games[games.player == 0].groupby("deal").win.mean().to_numpy())
        rows.append(row | (columns(win=mean_of(wins[0]), gain=mean_of(np.diff(wins, axis=0)[0])) if rule else {}))
    return {"deals": deals, "rows": rows}
