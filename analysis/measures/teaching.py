"""The figures that the Learn page and the list of rivals show."""

import random
from dataclasses import asdict
from itertools import product

import numpy as np

from analysis.advice import answer
from analysis.bots import bot
from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import mean_of
from analysis.evaluation.workers import workers
from analysis.kernels.arrays import Structs
from analysis.kernels.table import NO_CARD, position_of, table_of
from analysis.matches import match, refereed_shares
from analysis.measures.sample import Measurement, Sample, columns
from analysis.players import styles
from analysis.players.habits import EXPERT, RANDOM, RIVALS
from analysis.players.model import Model
from analysis.players.population import EXPERIENCED, MIXED, NEWCOMER, SHARES
from analysis.players.sample_games import games_between
from analysis.players.self_play import TABLE_SIZES, new_tables
from analysis.question import Question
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
    names = [MIXED, NEWCOMER, EXPERIENCED, EXPERT, *RIVALS, "threshold-8", RANDOM]
    shares = {n: match([n, MIXED, MIXED], games=games, model=sample.model).shares[0] for n in sample.each(names)}
    return {"games": games, "rows": [{"player": n, "rivals": MIXED, **columns(win=s)} for n, s in shares.items()]}


def _chip_cell(positions: list[Position], stack: int, model: Model) -> Measurement:
    """A chip's worth at one stack size, over real tables, from just before a card is revealed."""

    def played(numbered: tuple[int, Position]) -> Structs:
        number, position = numbered
        table = table_of(position)
        table["unseen"] |= 1 << position.card
        table["card"] = NO_CARD
        table["left"] = position.cards_left + 1
        table["mover"] = number % position.players
        simulation = Simulation(table, styles.players_of(styles.seat_styles(None, position.players), model), number)
        return gifted(simulation, simulation.draw(0, _DEALS_A_TABLE), [0])[:, 0]

    tables = enumerate(filter(None, (varied(position, chips=stack) for position in positions)))
    by_table = [value_of(*outcomes) for outcomes in workers().map(played, tables)]
    # Deals from one table are alike, so the tables are the sample.
    return columns(**{name: mean_of([getattr(v, name).mean for v in by_table]) for name in asdict(by_table[0])})


def chips(sample: Sample) -> Measurement:
    rng = np.random.default_rng(0)
    games = sample.size(500)
    rows = []
    for players, left in sample.each(list(product(TABLE_SIZES, _STAGES))):
        tables = games_between(rng, new_tables(rng, games, players=players), [MIXED], sample.model).moves["table"]
        tables = tables[(tables["left"] == left - 1) & (tables["pot"] == 0)]
        tables["mover"] = 0
        positions = list(map(position_of, tables))
        rows += [
            {"players": players, "cards_left": left, "stack": n, **_chip_cell(positions, n, sample.model)}
            for n in _STACKS
        ]
    return {"tables": games, "deals": _DEALS_A_TABLE, "rows": rows}


def gaps(sample: Sample) -> Measurement:
    """Of the one-card gaps in the expert's hand whose card is unseen: how many it goes on to fill."""
    rng = np.random.default_rng(0)
    games = sample.size(2000)
    batches = 10
    counts = np.zeros((batches, 2, CARDS_PLAYED))
    for batch in sample.each(range(batches)):
        played = games_between(rng, new_tables(rng, games, players=3), [EXPERT, MIXED], sample.model)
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


def _guide(sample: Sample, rivals: str) -> PriceGuide:
    """The guide for these rivals, from the expert's first turns at cards. Half get another stack, to fill every row."""
    rng = np.random.default_rng(0)
    games = games_between(rng, new_tables(rng, sample.size(400), players=3), [EXPERT, rivals], sample.model)
    tables = games.moves["table"][games.free]
    positions = map(position_of, tables[(tables["mover"] == 0) & (tables["pot"] < tables["players"])])
    restacked = (varied(p, chips=int(rng.integers(1, 13))) if rng.random() < 0.5 else p for p in positions)
    options = {"method": "rollouts", "rollouts": _DEALS_A_TABLE, "model": sample.model}
    questions = (Question.against(p, rivals, seed=seed, **options) for seed, p in enumerate(filter(None, restacked)))
    return PriceGuide.distilled(list(map(answer, questions)))


def rules(sample: Sample) -> Measurement:
    """A price guide for each kind of table, and how it and the common rules fare there."""
    deals = sample.size(500)
    model = sample.model
    guides = {}
    rows = []
    for rivals in sample.each(list(SHARES)):
        guide = _guide(sample, rivals)
        guides[rivals] = asdict(guide)
        players = {"The expert": bot(EXPERT, model=model).choose, GUIDE: guide.choose, **COMMON_RULES}
        for name, player in players.items():
            dealer = random.Random(0)
            shares = []
            for _ in range(deals):
                others = [bot(rivals, dealer.getrandbits(62), model=model).choose for _ in range(2)]
                shares.append(refereed_shares(Table.new(3), [player, *others], shuffled_deck(dealer))[0])
            rows.append({"player": name, "rivals": rivals, **columns(win=mean_of(shares))})
    return {"games": 3 * deals, "guide": guides[MIXED], "guides": guides, "rows": rows}
