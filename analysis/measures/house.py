"""Play under house rules, and over the rounds of a match."""

import random
from collections import deque
from dataclasses import replace

import numpy as np

from analysis.bots import bot
from analysis.evaluation.simulation import table_in_match, whole_games
from analysis.evaluation.tally import Estimate, mean_of
from analysis.measures.sample import Measurement, Sample, columns
from analysis.players.habits import EXPERT
from analysis.players.population import MIXED
from analysis.players.styles import ADVISOR
from analysis.tournament import tournament
from engine import Action, Position
from engine.game import Player, play, shuffled_deck
from engine.rules import SINGLE_GAME, Standing
from engine.scoring import win_shares
from engine.table import Table

_RULES: tuple[dict[str, int], ...] = ({}, *({"removed": n} for n in (0, 1, 5, 15)), {"start": 5}, {"start": 20})
# A higher threshold takes nearly every card at once, so that nobody else gets to play.
_THRESHOLDS = tuple(f"threshold-{n}" for n in range(0, 29, 2))
_ROUNDS = 4


def house(sample: Sample) -> Measurement:
    """The expert against two of the threshold that holds it lowest, and the advice against two experts."""
    games = 3 * sample.size(2000)
    advised = 3 * sample.size(50)
    rows = []
    for rules in sample.each(_RULES):

        def share(bots: list[str], games: int, seed: int = 0, rules: dict[str, int] = rules) -> Estimate:
            return tournament(bots, games=games, seed=seed, model=sample.model, **rules).shares[0]

        best = min(_THRESHOLDS, key=lambda s: share([EXPERT, s, s], games // 3).mean)
        shares = columns(expert=share([EXPERT, best, best], games, 1), advice=share([ADVISOR, EXPERT, EXPERT], advised))
        rows.append({"removed": rules.get("removed", 9), "start": rules.get("start", 11), "threshold": best, **shares})
    return {"games": games, "advised_games": advised, "rows": rows}


def _round_by_round(player: Player) -> Player:
    def choose(position: Position) -> Action:
        return player(replace(position, standing=SINGLE_GAME))

    return choose


def _match_share(players: list[Player], seed: int) -> float:
    dealer = random.Random(seed)
    totals: tuple[int, ...] = ()
    for number in range(_ROUNDS):
        opening = Table.new(
            len(players), None, Standing(totals, _ROUNDS - 1 - number), turn=(seed + number) % len(players)
        )
        totals = deque(play(opening, shuffled_deck(dealer), players), 1)[0].final_totals or ()
    return win_shares(totals)[0]


def standings(sample: Sample) -> Measurement:
    """What knowing the totals gains, and the model of the rounds to come beside whole matches played out."""
    expert = bot(EXPERT, model=sample.model).choose
    blind = _round_by_round(expert)
    count = sample.size(3000)
    shares = np.array(
        [[_match_share([me, blind, blind], n) for me in (expert, blind)] for n in sample.each(range(count))]
    )
    rows = []
    styles = (EXPERT, MIXED, MIXED)
    games = sample.size(6000)
    for totals, rounds in (((0, 0, 0), 3), ((60, 0, 30), 3), ((0, 40, 40), 2), ((60, 20, 30), 1), ((20, 0, 90), 1)):
        table = table_in_match(
            replace(Position.parse("3/-:11/-:11/-:11"), standing=Standing(totals, rounds)), styles, sample.model
        )
        weights = np.exp(-table["penalty"][0, :3] / table["spread"][0])
        later = (
            whole_games(replace(Table.new(3), turn=n % 3), styles, 100 + n, games, sample.model) for n in range(rounds)
        )
        sums = np.sum([each["scores"][:, :3] for each in later], axis=0) + totals
        played = mean_of([win_shares(row)[0] for row in sums.tolist()])
        rows.append(
            {
                "totals": str(totals),
                "rounds": rounds,
                "model": round(float(weights[0] / weights.sum()), 5),
                **columns(played=played),
            }
        )
    return {
        "matches": count,
        **columns(knowing=mean_of(shares[:, 0]), gain=mean_of(shares[:, 0] - shares[:, 1])),
        "rows": rows,
    }
