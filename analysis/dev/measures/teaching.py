"""The figures that the Learn page and the list of rivals show."""

from dataclasses import asdict, replace
from itertools import product

import numpy as np

from analysis.advice.words.rivals import OFFERED_STYLES
from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.playouts import play_on
from analysis.evaluation.tally import mean_of
from analysis.kernels.table import position_of
from analysis.play.tournament import share_against, tournament
from analysis.players.model import Model
from analysis.players.sample_games import games_between
from analysis.players.self_play import TABLE_SIZES, new_tables
from analysis.players.strategy import Strategy, guide_of
from analysis.players.styles import (
    EXPERT,
    MIXED,
    PRIORS,
    Prior,
    Style,
    expert_among,
    parse_from_mover,
)
from analysis.teaching.chip_value import GIFTS, value_of
from analysis.teaching.price_guide import COMMON_RULES, EXPERTS, GAMES, GUIDE, best_numbers
from analysis.what_if.variations import varied
from engine import Position
from engine.rules import CARDS_PLAYED, MAX_PLAYERS, MIN_PLAYERS
from engine.table import Table

_STAGES = (20, 12, 4)
_STACKS = (0, 1, 2, 3, 5, 8, 12)
_DEALS_A_TABLE = 40
_EVERY_SIZE = 420  # games that make whole deals at any table


def rivals(sample: Sample) -> Measurement:
    games = 3 * sample.size(20_000)
    names = list(OFFERED_STYLES)
    shares = {n: tournament([n, MIXED, MIXED], games=games, model=sample.model).shares[0] for n in sample.each(names)}
    return {
        "games": games,
        "rows": [{"player": n, "rivals": str(MIXED), **columns(win=s)} for n, s in shares.items()],
    }


def _chip_cell(positions: list[Position], stack: int, model: Model) -> Measurement:
    """A chip's worth at one stack size, over real tables, from just before a card is revealed."""

    by_table = []
    for number, position in enumerate(filter(None, (varied(position, chips=stack) for position in positions))):
        table = replace(Table.of(position), card=None, turn=number % position.players)
        styles = parse_from_mover(None, position.players)
        by_table.append(
            value_of(*(play_on(table, 0, styles, range(_DEALS_A_TABLE), number, model, gift=gift) for gift in GIFTS))
        )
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
    """Measure how many of the one-card gaps in its hand the expert goes on to fill, while their card is unseen."""
    rng = np.random.default_rng(0)
    games = sample.size(2000)
    batches = 10
    counts = np.zeros((batches, 2, CARDS_PLAYED))
    for batch in sample.each(range(batches)):
        played = games_between(rng, new_tables(rng, games, players=3), [EXPERT, MIXED], sample.model)
        moves = played.moves[played.moves["table"]["pot"] == 0]
        final = played.ends["hands"][:, 0]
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


def _guide(sample: Sample, rivals: Prior, players: int) -> list[int]:
    games = players * sample.size(3000 // players)

    def win_share(strategy: Strategy, seed: int) -> float:
        return share_against(strategy, rivals, Table.new(players), sample.model, games, seed).mean

    return best_numbers(win_share, sample.size(30))


def rules(sample: Sample) -> Measurement:
    """A price guide for each kind and size of table, and how it and the common rules fare there on other deals."""
    games = sample.size(GAMES // _EVERY_SIZE) * _EVERY_SIZE
    guides: dict[str, dict[str, list[int]]] = {name: {} for name in PRIORS}
    rows = []
    for rivals, players in sample.each(list(product(PRIORS.values(), range(MIN_PLAYERS, MAX_PLAYERS + 1)))):
        numbers = guides[rivals.name][str(players)] = _guide(sample, rivals, players)
        styles: dict[str, Style] = {EXPERTS: expert_among(rivals), GUIDE: guide_of(numbers)}
        styles |= {rule.name: rule for rule in COMMON_RULES}
        for name, style in styles.items():
            share = share_against(style, rivals, Table.new(players), sample.model, games)
            rows.append({"player": name, "rivals": str(rivals), "players": players, **columns(win=share)})
    return {"games": games, "guides": guides, "rows": rows}
