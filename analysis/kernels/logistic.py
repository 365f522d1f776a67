"""The population's way of deciding: the logit of taking is a weighted sum of a few features.

A player is one set of weights, laid out as LOGISTIC_FEATURES is.
"""

import numpy as np

from analysis.kernels.arrays import Floats, Int16s, Struct, Structs
from analysis.kernels.features import LOGISTIC_FEATURES, LOGISTIC_INPUTS, policy_features, shortage
from analysis.kernels.jit import helper, kernel
from analysis.kernels.network import take_logit, write_judgements
from analysis.kernels.outlook import update_outlook
from analysis.kernels.random_keys import split
from analysis.kernels.table import seat_at
from analysis.kernels.vectors import clear, dot, dot_of_fresh
from analysis.kernels.workspace import Workspace

# The kinds of player. The first two weigh only what a person can count; the third weighs the judgements too.
KINDS = 3
PATIENT, BRISK, STRONG = range(KINDS)
EXPERT_NETWORK, JUDGEMENT_NETWORK = range(2)  # their places among a model's packed networks

# A strong player may have no weights, and play as the expert's network does. These *experts* differ in how far off
# equilibrium the network is told that its table is. The first is a program, which also takes what no person would.
OFF_EQUILIBRIUM = np.array([0, 0, 0.25, 0.5, 0.75, 1], np.float32)
PROGRAM, AT_EQUILIBRIUM = range(2)

# A normal distribution of weights for each kind of player. Its covariance is the sum of its factors' outer products.
MIXTURE = np.dtype(
    [
        ("shares", "f8", KINDS),
        ("experts", "f8", len(OFF_EQUILIBRIUM)),  # the chance that a strong player is each of them
        ("means", LOGISTIC_FEATURES, KINDS),
        ("factors", LOGISTIC_FEATURES, (KINDS, LOGISTIC_INPUTS)),
    ]
)

_SHARPNESS = 1.4  # an expert takes with the chance that so many times its logit gives
_LEAST_CHANCE = 0.001  # of either move, as nobody is so like an expert that a move can be ruled out
_DEAREST_CHIP = 12  # points
_CHIPS_TO_SPARE = 6
_LOG = np.log(np.arange(128).clip(1))
_NOISE_STEPS = 1024
_NOISE = -np.log(_NOISE_STEPS / (np.arange(_NOISE_STEPS) + 0.5) - 1)  # quantiles of the logistic distribution


@helper
def _easiest_rival(table: Struct, outlook: Struct) -> tuple[float, int]:
    """The least that the card costs any rival, and the fewest chips that any has."""
    cost = 99.0
    chips = 99
    for distance in range(1, table.players):
        seat = seat_at(table, distance)
        cost = min(cost, outlook.cost[seat])
        chips = min(chips, table.chips[seat])
    return cost, chips


@helper
def _write_lone(table: Struct, outlook: Struct, lone: Struct) -> None:
    pot = table.pot
    cost = outlook.cost[table.mover]
    chips = table.chips[table.mover]
    bridge = outlook.bridge[table.mover]
    rival_cost, rival_chips = _easiest_rival(table, outlook)
    lone.constant = 1
    lone.pot_per_cost = _LOG[(pot + 1) & 127] - _LOG[int(cost + 3) & 127] + 1
    lone.pot = (pot - 0.35 * cost) / 5
    lone.cost = cost / 10 - 2
    lone.shortage = 3 * shortage(chips) - 1
    lone.chips = min(chips, 25) / 8 - 1.25
    lone.deck_share = 3 * outlook.deck_share - 1.5
    lone.bridge = bridge / 10
    lone.open_ends = outlook.open_ends / 20 - 1
    lone.fits_a_rival = rival_cost <= 0
    lone.rival_shortage = 2 * shortage(rival_chips) - 0.7
    lone.covered = pot >= cost
    lone.no_chips_on_it = pot == 0


@helper
def _write_fitting(table: Struct, outlook: Struct, fitting: Struct) -> None:
    pot = table.pot
    rival_cost, rival_chips = _easiest_rival(table, outlook)
    fitting.constant = 1
    fitting.pot_per_rival_cost = _LOG[(pot + table.players) & 127] - _LOG[int(max(rival_cost, 0.0) + 3) & 127] + 1
    fitting.pot = pot / 5 - 0.5
    fitting.saving = max(-outlook.cost[table.mover] - 1, 0.0) / 20
    fitting.shortage = 3 * shortage(table.chips[table.mover]) - 1
    fitting.fits_a_rival = rival_cost <= 0
    fitting.rival_shortage = 2 * shortage(rival_chips) - 0.7


@helper
def write_features(table: Struct, outlook: Struct, features: Struct) -> None:
    """Write LOGISTIC_FEATURES, with zeros for the judgements."""
    clear(features)
    if outlook.cost[table.mover] > 0:
        _write_lone(table, outlook, features.lone)
    else:
        _write_fitting(table, outlook, features.fitting)


@helper
def plain_logit(table: Struct, outlook: Struct, weights: Struct, features: Struct) -> float:
    """The logit of a player who weighs no judgements. `features` is working space."""
    if outlook.cost[table.mover] > 0:
        _write_lone(table, outlook, features.lone)
        return dot_of_fresh(weights.lone, features.lone)
    _write_fitting(table, outlook, features.fitting)
    return dot_of_fresh(weights.fitting, features.fitting)


@helper
def tosses_a_take(logit: float, table: Struct, noise_seed: int) -> bool:
    """Whether the mover takes, by a toss with the chance that the logit gives.

    The toss belongs to the card, the seat and the lap, so that two games on one deal share it even if another
    player revealed the card.
    """
    lap = np.uint32(table.pot) // np.uint32(table.players)
    return bool(logit > _NOISE[split(noise_seed, (table.card * 8 + table.mover) * 64 + lap) & (_NOISE_STEPS - 1)])


@helper
def write_all_features(table: Struct, network: Int16s, features: Struct, space: Workspace) -> None:
    """Write LOGISTIC_FEATURES with the judgements. `space.outlooks[0]` has to be up to date."""
    write_features(table, space.outlooks[0], features)
    policy_features(table, space.outlooks[0], float(table.pot), space.features[0])
    write_judgements(network, space.features[0], features.judgements)


@helper
def nobody_would_take(table: Struct, outlook: Struct) -> bool:
    """Whether a card is too dear for any person to take. At equilibrium the network takes an opening 30 for nothing."""
    is_dear = outlook.cost[table.mover] > _DEAREST_CHIP * (table.pot + 1)
    return bool(is_dear & (table.chips[table.mover] >= _CHIPS_TO_SPARE))


@helper
def expert_chance(table: Struct, expert: int, networks: Int16s, space: Workspace) -> float:
    """The chance that one of the experts takes. `space` has to hold the table's outlook and POLICY_FEATURES."""
    if expert != PROGRAM and nobody_would_take(table, space.outlooks[0]):
        return _LEAST_CHANCE
    kind = space.features[0].table_kind
    kind.patient = kind.brisk = kind.not_strong = 0
    kind.off_equilibrium = OFF_EQUILIBRIUM[expert]
    chance: float = 1 / (1 + np.exp(-_SHARPNESS * take_logit(networks[EXPERT_NETWORK], space.features[0])))
    return min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)


@kernel
def features_of(tables: Structs, network: Int16s, features: Structs, space: Workspace) -> None:
    for index in range(len(tables)):
        update_outlook(tables[index], space.outlooks[0])
        write_all_features(tables[index], network, features[index], space)


@kernel
def write_evidence(tables: Structs, networks: Int16s, features: Structs, chances: Floats, space: Workspace) -> None:
    """Write what a reading needs of each table: its LOGISTIC_FEATURES, and each expert's chance of taking."""
    for index in range(len(tables)):
        update_outlook(tables[index], space.outlooks[0])
        write_all_features(tables[index], networks[JUDGEMENT_NETWORK], features[index], space)
        for expert in range(len(OFF_EQUILIBRIUM)):
            chances[index, expert] = expert_chance(tables[index], expert, networks, space)


@helper
def mixture_chance(table: Struct, mixture: Struct, networks: Int16s, space: Workspace) -> float:
    """The chance of a take, averaged over a MIXTURE of players by the probit approximation.

    `space.outlooks[0]` has to be up to date.
    """
    features = space.logistic_features[0]
    write_all_features(table, networks[JUDGEMENT_NETWORK], features, space)
    chance = experts = 0.0
    for expert in range(len(OFF_EQUILIBRIUM)):
        share = mixture.shares[STRONG] * mixture.experts[expert]
        if share:
            chance += share * expert_chance(table, expert, networks, space)
            experts += share
    for kind in range(KINDS):
        share = mixture.shares[kind] - (experts if kind == STRONG else 0.0)
        if share > 0:
            variance = 0.0
            for column in range(LOGISTIC_INPUTS):
                variance += dot(mixture.factors[kind, column], features) ** 2
            logit = dot(mixture.means[kind], features) / np.sqrt(1 + np.pi / 8 * variance)
            chance += share / (1 + np.exp(-logit))
    return chance


@kernel
def read_chance(table: Struct, mixture: Struct, networks: Int16s, space: Workspace) -> float:
    """`mixture_chance`, for a table whose outlook has not been worked out."""
    update_outlook(table, space.outlooks[0])
    return mixture_chance(table, mixture, networks, space)
