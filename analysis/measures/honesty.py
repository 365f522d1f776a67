"""How far the advice's own statements of certainty can be trusted."""

import numpy as np

from analysis.advice import SCORE, WIN, Confidence, advise
from analysis.bots import bot
from analysis.evaluation.exact import AUTO_CARDS, solve_exactly
from analysis.evaluation.tally import Z95, mean_of
from analysis.kernels.table import position_of
from analysis.measures.sample import Measurement, Sample, columns
from analysis.players import styles
from analysis.players.hidden_chips import likely_stacks
from analysis.players.model import current_model
from analysis.players.self_play import TABLE_SIZES, games_between, new_tables, one_a_game, real_positions
from engine import Action, Position, Seat

# Habits far outside those of the pool.
OUTSIDERS = ("hoarder", "chaser", "careful")


def honesty(sample: Sample) -> Measurement:
    """Default runs against a long run on another seed: reversals of clear verdicts, and coverage."""
    wanted = sample.size(300)
    deals = sample.size(200_000)
    repeats = 5
    positions = (p for p in real_positions(np.random.default_rng(1), 3 * wanted + 20) if p.cards_left > AUTO_CARDS)
    reversals = 0
    clear = 0
    covered = {(run, m): list[float]() for run in ("default", "fixed") for m in (WIN, SCORE)}
    for position in positions:
        sample.report(clear / wanted)
        advice = advise(position)
        truth = advise(position, rollouts=deals, seed=1)
        if advice.confidence is Confidence.CLEAR:
            clear = clear + 1
            reversals = reversals + (advice.best is not truth.best)
        runs = {"default": [advice], "fixed": [advise(position, rollouts=1000, seed=2 + n) for n in range(repeats)]}
        for (run, measure), hits in covered.items():
            edges = [each.edge[measure] for each in runs[run]]
            true = truth.edge[measure]
            hits.append(float(np.mean([abs(e.mean - true.mean) <= Z95 * np.hypot(e.error, true.error) for e in edges])))
        if clear == wanted:
            break
    rows = [
        {"run": run, "edge": measure.value, **columns(coverage=mean_of(hits))}
        for (run, measure), hits in covered.items()
    ]
    return {
        "positions": len(covered["default", WIN]),
        "deals": deals,
        "clear": clear,
        "reversed": reversals,
        "rows": rows,
    }


def calibration(sample: Sample) -> Measurement:
    """One decision a game: the default advice's win share for the expert's move, and how the game ended."""
    rng = np.random.default_rng(2)
    found = []
    for batch in sample.each(range(len(OUTSIDERS) ** 2)):
        table = [styles.EXPERT, *(OUTSIDERS[at] for at in divmod(batch, len(OUTSIDERS)))]
        games = games_between(rng, new_tables(rng, sample.size(500), players=3), table)
        results = games.endings["wins"][:, 0]
        for move in one_a_game(rng, games.moves[games.moves["table"]["mover"] == 0]):
            advice = advise(position_of(move["table"]), rollouts=500)
            found.append((advice.value(Action.TAKE if move["played"] else Action.PASS).win.mean, results[move["game"]]))
    pairs = np.array(sorted(found, key=lambda pair: pair[0]))
    rows = [
        {"decile": number, "predicted": round(float(part[:, 0].mean()), 5), **columns(actual=mean_of(part[:, 1]))}
        for number, part in enumerate(np.array_split(pairs, min(10, len(pairs) // 2)), 1)
    ]
    return {"games": len(pairs), "rows": rows}


def endgames(sample: Sample) -> Measurement:
    """From the reveal of the third last card: perfect play's win share less the expert's, in the same seat."""
    rng = np.random.default_rng(3)
    expert = bot(styles.EXPERT)
    rows = []
    for players in sample.each([3, 5]):
        tables = games_between(rng, new_tables(rng, sample.size(300), players=players), [styles.MIXED]).moves["table"]
        positions = list(map(position_of, tables[(tables["left"] == AUTO_CARDS) & (tables["pot"] == 0)]))
        for rival in (styles.PERFECT_STYLE, styles.EXPERT):
            losses = []
            for position in positions:
                best, own = (
                    solve_exactly(position, WIN, (style, *[rival] * (players - 1))).values[:, 0, 0]
                    for style in (styles.PERFECT_STYLE, styles.EXPERT)
                )
                losses.append(best.max() - own[position.actions.index(expert.choose(position))])
            rows.append(
                {"players": players, "rivals": rival, "endgames": len(losses), **columns(given_up=mean_of(losses))}
            )
    return {"rows": rows}


def _even_chances(position: Position) -> np.ndarray:
    """One stack's distribution when every split of the hidden chips is equally likely."""
    ways = np.ones(position.hidden_chips + 1)
    for _ in position.hidden_seats[2:]:
        ways = ways.cumsum()
    return np.asarray(ways[::-1] / ways.sum())


def stacks(sample: Sample) -> Measurement:
    """The next player's hidden stack in fresh games, as the model and as an even draw predict it."""
    rng = np.random.default_rng(4)
    rows = []
    for players, rivals in sample.each([(n, r) for n in (3, 5, max(TABLE_SIZES)) for r in ([styles.MIXED], OUTSIDERS)]):
        games = games_between(rng, new_tables(rng, sample.size(1000), players=players), rivals)
        scores = []
        for position in map(position_of, one_a_game(rng, games.moves)["table"]):
            seats = [position.mover, *(Seat(seat.cards) for seat in position.seats[1:])]
            hidden = Position(position.card, position.pot, seats)
            truth = position.seats[1].stack
            guesses = likely_stacks(hidden, current_model().stacks)[1], _even_chances(hidden)
            scores.append([(-np.log2(g[truth]), abs(g @ np.arange(len(g)) - truth)) for g in guesses])
        bits, misses = np.array(scores).T
        figures = columns(
            bits=mean_of(bits[0]), bits_even=mean_of(bits[1]), miss=mean_of(misses[0]), miss_even=mean_of(misses[1])
        )
        rows.append(
            {
                "players": players,
                "rivals": "mixed" if len(rivals) == 1 else "outsiders",
                "games": len(scores),
                **figures,
            }
        )
    return {"rows": rows}
