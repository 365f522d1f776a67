"""The figures that the Learn page and the list of rivals show."""

import random
from dataclasses import asdict
from itertools import product

import numpy as np

from analysis.arena import match, refereed_shares
from analysis.bots import bot
from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import mean_of
from analysis.evaluation.workers import workers
from analysis.kernels.arrays import Array
from analysis.kernels.table import NO_CARD, position_of, table_of
from analysis.measures.sample import Measurement, Sample, columns
from analysis.players import styles
from analysis.players.model import current_model
from analysis.players.self_play import TABLE_SIZES, games_between, new_tables
from analysis.teaching.chip_value import gifted, value_of
from analysis.teaching.price_guide import COMMON_RULES, GUIDE, PriceGuide
from analysis.what_if.variations import varied
from engine import Position
from engine.game import shuffled_deck
from engine.rules import CARDS_PLAYED
from engine.table import Table

_STAGES = (20, 12, 4)
_STACKS = (0, 1, 2, 3, 5, 8, 12)
_DEALS_A_TABLE = 40


def rivals(sample: Sample) -> Measurement:
    games = 3 * sample.size(20_000)
    names = [styles.MIXED, styles.EXPERT, *styles.RIVALS, "threshold-8", styles.RANDOM]
    shares = {name: match([name, styles.MIXED, styles.MIXED], games=games).shares[0] for name in sample.each(names)}
    return {"games": games, "rows": [{"player": name, **columns(win=share)} for name, share in shares.items()]}


def _chip_cell(positions: list[Position], stack: int) -> Measurement:
    """Over real tables, with my stack set at the rivals' expense, from just before a card is revealed."""

    def played(numbered: tuple[int, Position]) -> Array:
        number, position = numbered
        table = table_of(position)
        table["unseen"] |= 1 << position.card
        table["card"] = NO_CARD
        table["left"] = position.cards_left + 1
        table["mover"] = number % position.players
        simulation = Simulation(
            table, styles.pools(styles.seat_styles(None, position.players)), current_model().networks, number
        )
        return gifted(simulation, simulation.draw(0, _DEALS_A_TABLE))[:, 0]

    tables = enumerate(filter(None, (varied(position, chips=stack) for position in positions)))
    by_table = [value_of(*outcomes) for outcomes in workers().map(played, tables)]
    # Deals from one table are alike, so the tables are the sample.
    return columns(**{name: mean_of([getattr(v, name).mean for v in by_table]) for name in asdict(by_table[0])})


def chips(sample: Sample) -> Measurement:
    rng = np.random.default_rng(0)
    games = sample.size(500)
    rows = []
    for players, left in sample.each(list(product(TABLE_SIZES, _STAGES))):
        tables = games_between(rng, new_tables(rng, games, players=players), [styles.MIXED]).moves["table"]
        tables = tables[(tables["left"] == left - 1) & (tables["pot"] == 0)]
        tables["mover"] = 0
        positions = list(map(position_of, tables))
        rows += [{"players": players, "cards_left": left, "stack": n, **_chip_cell(positions, n)} for n in _STACKS]
    return {"tables": games, "deals": _DEALS_A_TABLE, "rows": rows}


def gaps(sample: Sample) -> Measurement:
    """Of the one-card gaps in the expert's hand whose card is unseen: how many it goes on to fill."""
    rng = np.random.default_rng(0)
    games = sample.size(2000)
    batches = 10
    counts = np.zeros((batches, 2, CARDS_PLAYED))
    for batch in sample.each(range(batches)):
        played = games_between(rng, new_tables(rng, games, players=3), [styles.EXPERT, styles.MIXED])
        ends = played.endings["table"]
        moves = played.moves[played.moves["table"]["pot"] == 0]
        final = ends["hands"][:, 0] | (ends["mover"] == 0).astype(np.int64) << ends["card"]
        hands = moves["table"]["hands"][:, 0]
        open_gaps = hands << 1 & hands >> 1 & moves["table"]["unseen"]
        for part, masks in enumerate((open_gaps, open_gaps & final[moves["game"]])):
            counts[batch, part] = np.bincount(moves["table"]["left"], np.bitwise_count(masks), CARDS_PLAYED)
    rows = [
        {"cards_left": left, **columns(filled=mean_of(counts[:, 1, left] / counts[:, 0, left]))}
        for left in range(CARDS_PLAYED)
        if counts[:, 0, left].all()
    ]
    return {"games": games * batches, "rows": rows}


def rules(sample: Sample) -> Measurement:
    rng = np.random.default_rng(0)
    deals = sample.size(1000)
    rows = []
    games = games_between(rng, new_tables(rng, sample.size(3000), players=3), [styles.EXPERT, styles.MIXED])
    seen = games.moves[games.free & (games.moves["table"]["mover"] == 0)]
    guide = PriceGuide.distilled(list(map(position_of, seen["table"])), seen["chosen"])
    players = {"The expert": bot(styles.EXPERT).choose, GUIDE: guide.choose, **COMMON_RULES}
    for name, player in sample.each(list(players.items())):
        dealer = random.Random(0)
        shares = []
        for _ in range(deals):
            others = [bot(styles.MIXED, dealer.getrandbits(62)).choose for _ in range(2)]
            shares.append(refereed_shares(Table.new(3), [player, *others], shuffled_deck(dealer))[0])
        rows.append({"player": name, **columns(win=mean_of(shares))})
    return {"games": 3 * deals, "guide": asdict(guide), "rows": rows}
