"""The measurements behind choices in the rollouts."""

import numpy as np

from analysis.advice import answer
from analysis.evaluation.simulation import Simulation
from analysis.measures.sample import Measurement, Sample
from analysis.players.sample_games import real_positions
from analysis.question import Question

_DEALS = 4000


def variance(sample: Sample) -> Measurement:
    """By stage: how many times smaller the win edge's variance is made by pairing, and then by allowing for luck."""
    found = []
    positions = real_positions(np.random.default_rng(5), sample.size(150), sample.model)
    positions = [position for position in positions if position.cards_left > 2]
    for position in sample.each(positions):
        question = Question.of(position, rollouts=_DEALS, model=sample.model)
        advice = answer(question)
        simulation = Simulation.of(position, question.styles, question.seed, sample.model)
        deals = simulation.draw(0, _DEALS)
        taken, passed = simulation.play(deals, simulation.pots(deals, [0, advice.evaluation.laps]))["wins"][..., 0]
        variances = (taken.var() + passed.var(), (taken - passed).var(), _DEALS * advice.edge.win.error**2)
        found.append((position.cards_left // 8, *variances))
    table = np.array(found)
    rows = []
    for stage in np.unique(table[:, 0]).astype(int).tolist():
        unpaired, paired, controlled = table[table[:, 0] == stage, 1:].sum(axis=0) + 1e-12
        cards_left = f"{max(8 * stage, 3)}-{8 * stage + 7}"
        rows.append({"cards_left": cards_left, "pairing": unpaired / paired, "control": paired / controlled})
    return {"positions": len(positions), "deals": _DEALS, "rows": rows}
