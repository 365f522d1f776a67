"""How far the advice's own statements of certainty can be trusted, and what makes its errors small."""

from dataclasses import replace

import numpy as np

from analysis.advice.advising import Advice, answer
from analysis.advice.assessment import Confidence
from analysis.advice.question import Question
from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.evaluator import Value
from analysis.evaluation.exact import AUTO_CARDS, Exact
from analysis.evaluation.tally import Z95, Objective, mean_of
from analysis.kernels.table import position_of
from analysis.play.bots import bot
from analysis.players.sample_games import games_between, real_positions
from analysis.players.self_play import new_tables
from analysis.players.styles import MIXED, PERFECT, PLANNER
from engine import Action

_REPEATS = 4
_SMALL_EDGE = 0.02
_VARIANCE_DEALS = 4000


def _long_run(advice: Advice, deals: int) -> Value:
    """The edge of a run's own plan, measured on many other deals."""
    question = replace(advice.question, rollouts=deals, seed=_REPEATS)
    advice = replace(advice, tally=advice.tally.empty(), finished=False)
    while not advice.finished:
        advice = Advice.improved(question, advice)
    return advice.edge


def honesty(sample: Sample) -> Measurement:
    """Compare runs on several seeds with a long run of the plan that each chose, and with a long run's own plan."""
    deals = sample.size(30_000)
    positions = real_positions(np.random.default_rng(1), sample.size(300), sample.model)
    positions = [position for position in positions if position.cards_left > AUTO_CARDS]
    covered = {(run, measure): list[float]() for run in ("default", "fixed") for measure in Objective}
    reversals = []
    shortfalls = []
    excesses = []
    for position in sample.each(positions):
        question = Question.of(position, model=sample.model)
        truth = answer(replace(question, rollouts=deals, seed=_REPEATS))
        edges = {truth.laps: truth.edge}
        for run, rollouts in (("default", None), ("fixed", 1000)):
            found = [answer(replace(question, rollouts=rollouts, seed=seed)) for seed in range(_REPEATS)]
            for advice in found:
                if advice.laps not in edges:
                    edges[advice.laps] = _long_run(advice, deals)
            for measure in Objective:
                pairs = [(each.edge[measure], edges[each.laps][measure]) for each in found]
                hits = [abs(e.mean - true.mean) <= Z95 * np.hypot(e.error, true.error) for e, true in pairs]
                covered[run, measure].append(float(np.mean(hits)))
            if rollouts is None:
                reversals += [each.best is not truth.best for each in found if each.confidence is Confidence.CLEAR]
                shortfalls.append(np.mean([edges[each.laps].win.mean - truth.edge.win.mean for each in found]))
                for each in found:
                    true = edges[each.laps].win.mean
                    if 0 < abs(true) < _SMALL_EDGE:
                        excesses.append(np.sign(true) * (each.edge.win.mean - true))
    rows = [{"run": run, "edge": m.value, **columns(coverage=mean_of(hits))} for (run, m), hits in covered.items()]
    counts = {"positions": len(positions), "deals": deals, "clear": len(reversals), "reversed": sum(reversals)}
    small = {"small_edges": len(excesses), **(columns(overstated=mean_of(excesses)) if len(excesses) > 1 else {})}
    return counts | small | columns(plan_shortfall=mean_of(shortfalls)) | {"rows": rows}


def endgames(sample: Sample) -> Measurement:
    """Measure the win share that the expert gives up against perfect play, from the reveal of the third last card."""
    rng = np.random.default_rng(3)
    expert = bot(PLANNER, model=sample.model)
    rows = []
    for players in sample.each([3, 5]):
        games = games_between(rng, new_tables(rng, sample.size(300), players=players), [MIXED], sample.model)
        tables = games.moves["table"]
        positions = list(map(position_of, tables[(tables["left"] == AUTO_CARDS) & (tables["pot"] == 0)]))
        for rival in (PERFECT, PLANNER):
            losses = []
            for position in positions:
                best, own = (
                    Exact(position, Objective.WIN, (style, *[rival] * (players - 1)), sample.model).improve()
                    for style in (PERFECT, PLANNER)
                )
                played = own.taking if expert.choose(position) is Action.TAKE else own.passing
                losses.append(max(best.taking.win.mean, best.passing.win.mean) - played.win.mean)
            given_up = columns(given_up=mean_of(losses))
            rows.append({"players": players, "rivals": str(rival), "endgames": len(losses), **given_up})
    return {"rows": rows}


def variance(sample: Sample) -> Measurement:
    """By stage: how many times smaller the win edge's variance is made by pairing, and then by allowing for luck."""
    found = []
    positions = real_positions(np.random.default_rng(5), sample.size(150), sample.model)
    positions = [position for position in positions if position.cards_left > 2]
    for position in sample.each(positions):
        question = Question.of(position, rollouts=_VARIANCE_DEALS, model=sample.model)
        advice = answer(question)
        taken, passed = (each.win for each in question.play([0, advice.laps], range(_VARIANCE_DEALS)))
        variances = (taken.var() + passed.var(), (taken - passed).var(), _VARIANCE_DEALS * advice.edge.win.error**2)
        found.append((position.cards_left // 8, *variances))
    table = np.array(found)
    rows = []
    for stage in np.unique(table[:, 0]).astype(int).tolist():
        unpaired, paired, controlled = table[table[:, 0] == stage, 1:].sum(axis=0) + 1e-12
        cards_left = f"{max(8 * stage, 3)}-{8 * stage + 7}"
        rows.append({"cards_left": cards_left, "pairing": unpaired / paired, "control": paired / controlled})
    return {"positions": len(positions), "deals": _VARIANCE_DEALS, "rows": rows}
