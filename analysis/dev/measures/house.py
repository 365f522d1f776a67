"""Play under house rules, and over the rounds of a match."""

import random
from collections import deque
from dataclasses import replace

import numpy as np

from analysis.dev.measures.gauntlet import Row, gains
from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.playouts import chance_of_match, play_on
from analysis.evaluation.tally import Estimate, mean_of
from analysis.play.bots import bot
from analysis.play.tournament import tournament
from analysis.players.styles import EXPERT, MIXED, Style, Threshold
from engine import Action, Position
from engine.game import Player, play, shuffled_deck
from engine.rules import SINGLE_GAME, Standing
from engine.scoring import win_shares
from engine.table import Table

_RULES: tuple[dict[str, int], ...] = ({}, *({"removed": n} for n in (0, 1, 5, 15)), {"start": 5}, {"start": 20})
# A higher threshold takes nearly every card at once, so that nobody else gets to play.
_THRESHOLDS = tuple(map(Threshold, range(0, 29, 2)))
_MATCHES = 3000
_ROUNDS = 4


def house(sample: Sample) -> Measurement:
    """The expert against two of the threshold that holds it lowest, and the advice against two house experts."""
    games = 3 * sample.size(2000)
    advised = sample.size(45)
    rows = []
    for rules in sample.each(_RULES):

        def share(rivals: Style, games: int, seed: int = 0, rules: dict[str, int] = rules) -> Estimate:
            return tournament([EXPERT, rivals, rivals], games=games, seed=seed, model=sample.model, **rules).shares[0]

        best = min(_THRESHOLDS, key=lambda style: share(style, games // 3).mean)
        row = {"removed": rules.get("removed", 9), "start": rules.get("start", 11), "threshold": str(best)}
        rows.append(row | columns(expert=share(best, games, 1)))
        if rules.get("removed", 9) < len(sample.model.house_experts):
            found = gains(Row("expert", 3, advised, removed=rules["removed"]), advised, sample.model)
            gain, network = found["gain"], found["network"]
            rows[-1] |= columns(advice=Estimate(network.mean + gain.mean, float(np.hypot(network.error, gain.error))))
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
    """What knowing the totals gains, and the model of the rounds to come beside sums of single games.

    Those games are independent: nobody in them heeds the standings, and `mixed` rivals are drawn anew for each.
    """
    expert = bot(EXPERT, model=sample.model).choose
    blind = _round_by_round(expert)
    count = sample.size(_MATCHES)
    shares = np.array(
        [[_match_share([me, blind, blind], n) for me in (expert, blind)] for n in sample.each(range(count))]
    )
    rows = []
    styles = (EXPERT, MIXED, MIXED)
    games = sample.size(6000)
    for totals, rounds in (((0, 0, 0), 3), ((60, 0, 30), 3), ((0, 40, 40), 2), ((60, 20, 30), 1), ((20, 0, 90), 1)):
        position = Table.new(3, None, Standing(totals, rounds)).position_from(0)
        sums = np.tile(totals, (games, 1))
        for number in range(rounds):
            sums += play_on(Table.new(3, turn=number % 3), 0, styles, range(games), 100 + number, sample.model).scores
        summed = columns(summed=mean_of([win_shares(row)[0] for row in sums.tolist()]))
        model = round(chance_of_match(position, styles, sample.model), 5)
        rows.append({"totals": str(totals), "rounds": rounds, "model": model, **summed})
    return {
        "matches": count,
        **columns(knowing=mean_of(shares[:, 0]), gain=mean_of(shares[:, 0] - shares[:, 1])),
        "rows": rows,
    }
