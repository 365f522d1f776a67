"""The measurements behind choices in the rollouts."""

import numpy as np

from analysis.evaluation.simulation import Simulation
from analysis.measures.sample import Measurement, Sample
from analysis.players.self_play import real_positions
from analysis.question import Question
from engine.rules import HIGHEST_CARD

_DEALS = 4000


def variance(sample: Sample) -> Measurement:
    """By stage: how many times smaller the win edge's variance is made by pairing, and by a control variate.

    The control is a regression on which cards are in the deck and which comes next, fitted on one half of
    the deals and scored on the other.
    """
    found = []
    cards = np.arange(HIGHEST_CARD + 1)
    half = _DEALS // 2
    positions = [p for p in real_positions(np.random.default_rng(5), sample.size(150)) if p.cards_left > 2]
    for position in sample.each(positions):
        simulation = Simulation.of(position, Question.of(position).styles, 0)
        deals = simulation.draw(0, _DEALS)
        taken, passed = simulation.play(deals)["wins"][..., 0].astype(float)
        luck = np.hstack([deals["dealt"][:, None] >> cards & 1, deals["deck"][:, [position.cards_left - 1]] == cards])
        edge = taken - passed
        (fit, test) = (luck[:half], luck[half:])
        weights = np.linalg.solve(fit.T @ fit + 50 * np.eye(fit.shape[1]), fit.T @ (edge[:half] - edge[:half].mean()))
        spreads = (taken.var() + passed.var(), edge.var(), edge[half:].var(), (edge[half:] - test @ weights).var())
        found.append((position.cards_left // 8, *spreads))
    table = np.array(found)
    rows = []
    for stage in np.unique(table[:, 0]).astype(int).tolist():
        unpaired, paired, plain, controlled = table[table[:, 0] == stage, 1:].sum(axis=0) + 1e-12
        rows.append(
            {
                "cards_left": f"{max(8 * stage, 3)}-{8 * stage + 7}",
                "pairing": unpaired / paired,
                "control": plain / controlled,
            }
        )
    return {"positions": len(positions), "deals": _DEALS, "rows": rows}
