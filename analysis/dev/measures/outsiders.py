"""How well the guesses about rivals hold for players who are not drawn from the population."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from analysis.advice.advising import answer
from analysis.advice.question import Question
from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.tally import mean_of
from analysis.kernels.arrays import Floats
from analysis.kernels.table import SEATS
from analysis.play.bots import bot
from analysis.players.hidden_chips import likely_stacks
from analysis.players.model import Model
from analysis.players.pools import take_rates
from analysis.players.reading import Reading
from analysis.players.styles import EXPERT, MIXED, RIVALS, Style
from analysis.players.table_reading import TableReading
from engine import Action, Position, Seat
from engine.game import play, shuffled_deck
from engine.table import Table

# None of these was among the players to whom the population was fitted, though rules like the first were.
OUTSIDERS: tuple[Style, ...] = RIVALS


def _moves(rng: random.Random, seat_styles: list[Style], model: Model) -> Iterator[tuple[Table, Action | None]]:
    """A game between bots: each table and the move made there, and last the table as it ends."""
    players = [bot(style, rng.getrandbits(62), model=model).choose for style in seat_styles]
    tables = list(play(Table.new(len(players), turn=rng.randrange(len(players))), shuffled_deck(rng), players))
    moves = [Action.TAKE if new.turn == old.turn else Action.PASS for old, new in pairwise(tables)]
    return zip(tables, [*moves, None], strict=True)


def _read_until(moves: list[tuple[Table, Action | None]], stop: int, model: Model) -> TableReading:
    """The readings of every seat but seat 0, after these moves."""
    read = TableReading.of([MIXED] * moves[0][0].players, model)
    for table, action in moves[:stop]:
        read = read.after(table, action) if action and table.turn else read
    return read


def reading(sample: Sample) -> Measurement:
    """Bits of surprise at each unforced move, predicted before it is seen. A coin scores 1."""
    rng = random.Random(6)
    games = sample.size(40)
    rows = []
    for style in sample.each([*OUTSIDERS, EXPERT, MIXED]):
        readings = dict.fromkeys(("unseen", "this_game", "all_games"), Reading(model=sample.model))
        by_game: dict[str, list[float]] = {name: [] for name in readings}
        for _ in range(games):
            readings["this_game"] = readings["unseen"]
            if style == MIXED:  # it is another player in each game
                readings["all_games"] = readings["unseen"]
            bits: dict[str, list[float]] = {name: [] for name in readings}
            for table, action in _moves(rng, [style, MIXED, MIXED], sample.model):
                if action and table.turn == 0 and table.can_pass:
                    position = table.position()
                    for name, known in readings.items():
                        chance = known.take_chance(position)
                        bits[name].append(-np.log2(chance if action is Action.TAKE else 1 - chance))
                        readings[name] = known if name == "unseen" else known.after(position, action)
            for name, found in bits.items():
                by_game[name].append(float(np.mean(found)))
        rows.append({"player": str(style), **columns(**{name: mean_of(found) for name, found in by_game.items()})})
    return {"games": games, "rows": rows}


def _advised_game(rng: random.Random, rivals: list[Style], model: Model) -> tuple[list[float], float]:
    """The win share that the advice gave at each of its decisions, and the share that it won."""
    bots = [bot(style, rng.getrandbits(62), model=model) for style in rivals]
    read = TableReading.of([MIXED] * 3, model)
    table = Table.new(3, turn=rng.randrange(3))
    predicted = []
    for card in shuffled_deck(rng):
        table = table.reveal(card)
        while table.card:
            if table.turn:
                action = bots[table.turn - 1].choose(table.position())
                read = read.after(table, action)
            else:
                advice = answer(Question.at(table, read))
                action = advice.best
                predicted.append(advice.value(action).win.mean)
            table = table.after(action)
    return predicted, (table.win_shares or [0.0])[0]


def calibration(sample: Sample) -> Measurement:
    """Games in which the advice is followed, reading as it goes: the win share that it gave, and how they ended."""
    rng = random.Random(2)
    tables = list(product(OUTSIDERS, repeat=2))
    games = [
        _advised_game(rng, list(tables[n % len(tables)]), sample.model) for n in sample.each(range(sample.size(320)))
    ]
    pairs = np.array(sorted((rng.choice(predicted), won) for predicted, won in games))
    rows = [
        {"decile": number, "predicted": round(float(part[:, 0].mean()), 5), **columns(actual=mean_of(part[:, 1]))}
        for number, part in enumerate(np.array_split(pairs, min(10, len(pairs) // 2)), 1)
    ]
    means = np.array([(np.mean(predicted), won) for predicted, won in games])
    whole = columns(
        predicted=mean_of(means[:, 0]), actual=mean_of(means[:, 1]), excess=mean_of(means[:, 0] - means[:, 1])
    )
    return {"games": len(games), **whole, "rows": rows}


def _even_chances(position: Position) -> Floats:
    """One stack's distribution when every split of the hidden chips is equally likely."""
    ways = np.ones(position.hidden_chips + 1)
    for _ in position.hidden_seats[2:]:
        ways = ways.cumsum()
    return np.asarray(ways[::-1] / ways.sum())


def stacks(sample: Sample) -> Measurement:
    """The next player's hidden stack in fresh games: as guessed, as guessed with readings, and by an even draw."""
    rng = random.Random(4)
    model = sample.model
    rows = []
    for players, rivals in sample.each(list(product((3, 5, SEATS), ("mixed", "outsiders")))):
        scores = []
        for _ in range(sample.size(400)):
            others = rng.choices(OUTSIDERS if rivals == "outsiders" else [MIXED], k=players - 1)
            moves = list(_moves(rng, [EXPERT, *others], model))
            stop = rng.choice([number for number, (table, _) in enumerate(moves) if table.awaits(0)])
            position = moves[stop][0].position()
            hidden = replace(position, seats=(position.mover, *(Seat(seat.cards) for seat in position.seats[1:])))
            read = take_rates(_read_until(moves, stop, model).styles, model)
            guesses = [likely_stacks(hidden, model.stacks, known)[1] for known in (np.zeros(SEATS), read)]
            truth = position.seats[1].stack
            scores.append(
                [(-np.log2(g[truth]), abs(g @ np.arange(len(g)) - truth)) for g in (*guesses, _even_chances(hidden))]
            )
        by_measure = zip(("bits", "miss"), np.array(scores).T, strict=True)
        figures = {
            name + guess: mean_of(found)
            for name, by_guess in by_measure
            for guess, found in zip(("", "_read", "_even"), by_guess, strict=True)
        }
        rows.append({"players": players, "rivals": rivals, "games": len(scores), **columns(**figures)})
    return {"rows": rows}
