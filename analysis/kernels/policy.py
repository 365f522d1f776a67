"""How a seat decides. Every function here is given the table alone, never the deck."""

import numpy as np

from analysis.kernels.arrays import Floats, Int16s, Struct, Structs
from analysis.kernels.features import policy_features, shortage, value_features
from analysis.kernels.habits import (
    COST_BANDS,
    FORMULA,
    JUDGING,
    LOGISTIC,
    NETWORK,
    PRICES,
    STACK_BANDS,
    STAGE_BANDS,
    Players,
)
from analysis.kernels.jit import helper, kernel
from analysis.kernels.logistic import nobody_would_take, plain_logit, tosses_a_take, write_all_features
from analysis.kernels.network import take_logit
from analysis.kernels.outlook import update_outlook
from analysis.kernels.random_keys import split, uniform
from analysis.kernels.table import cost, seat_at
from analysis.kernels.vectors import dot
from analysis.kernels.workspace import Workspace

_NEVER = 40.0  # a logit that no network reaches
_DECISIVENESS = 2.0  # with its noise, a network takes about as often as so many times its logit gives


@helper
def formula_accepts(habit: Struct, points: int, pot: int) -> bool:
    return bool(points - habit.chip_worth * pot <= habit.threshold)


@helper
def formula_takes(table: Struct, habit: Struct) -> bool:
    return formula_accepts(habit, cost(table, table.mover), table.pot)


@helper
def _band(bands: tuple[int, ...], value: int) -> int:
    band = 0
    for last in bands:
        band += value > last
    return band


@helper
def _prices_take(table: Struct, habit: Struct) -> bool:
    stage = len(STAGE_BANDS) - _band(STAGE_BANDS, table.left)
    points = cost(table, table.mover)
    if points > 0:
        stack = _band(STACK_BANDS, table.chips[table.mover])
        return bool(table.pot >= habit.prices[stage, stack, _band(COST_BANDS, points)])
    for distance in range(1, table.players):
        rival = seat_at(table, distance)
        if table.chips[rival] == 0 or cost(table, rival) <= table.pot + distance:
            return True
    return bool(table.pot >= habit.laps[stage] * table.players)


@helper
def takes_with_chance(chance: float, table: Struct, noise_seed: int) -> bool:
    return uniform(split(noise_seed, table.card), table.pot) < chance


@helper
def _perceived_pot(table: Struct, outlook: Struct, habit: Struct, noise_seed: int) -> float:
    """The chips on the card, plus the mover's biases."""
    me = table.mover
    points = outlook.cost[me]
    noise_index = 64 + 8 * table.card + me
    pot: float = (
        table.pot
        + habit.bias
        + habit.cost_bias * max(points, 0.0) / 20
        + habit.low_stack_bias * shortage(table.chips[me])
        + habit.profit_bias * (points <= table.pot)
        + habit.bridge_bias * (outlook.bridge[me] + outlook.long_bridge[me] > 0)
        + habit.block_bias * outlook.block_weight * max(points, 0.0) / 20
        + habit.noise * (2 * uniform(noise_seed, noise_index) - 1)
    )
    return max(pot, 0.0)


@helper
def write_inputs(table: Struct, outlook: Struct, habit: Struct, noise_seed: int, features: Struct) -> None:
    """Write the POLICY_FEATURES that a NETWORK player is shown."""
    policy_features(table, outlook, _perceived_pot(table, outlook, habit, noise_seed), features)
    features.table_kind = habit.table_kind


@helper
def never_takes(table: Struct, outlook: Struct, habit: Struct) -> bool:
    """Whether a NETWORK player who stands for a person passes this card, whatever the network says."""
    return bool(habit.is_human & nobody_would_take(table, outlook))


@helper
def least_logit(table: Struct, habit: Struct, noise_seed: int) -> float:
    """The logit above which a NETWORK player takes this card."""
    if habit.logit_noise == 0:
        return 0.0
    least: float = habit.logit_noise * (2 * uniform(noise_seed, 512 + 8 * table.card + table.mover) - 1)
    return least


@helper
def takes_without_network(table: Struct, outlook: Struct, habit: Struct, noise_seed: int, features: Struct) -> bool:
    """Whether a FORMULA, COIN, LOGISTIC or PRICES player takes. `features` is working space."""
    if habit.rule == LOGISTIC:
        return tosses_a_take(plain_logit(table, outlook, habit.weights, features), table, noise_seed)
    if habit.rule == PRICES:
        return _prices_take(table, habit)
    return formula_takes(table, habit) if habit.rule == FORMULA else takes_with_chance(0.5, table, noise_seed)


@helper
def takes_card(table: Struct, habit: Struct, noise_seed: int, networks: Int16s, space: Workspace) -> bool:
    """Whether the mover takes. `space.outlooks[0]` has to be up to date."""
    outlook = space.outlooks[0]
    if table.chips[table.mover] == 0:
        return True
    if habit.rule == NETWORK:
        if never_takes(table, outlook, habit):
            space.logits[0] = -_NEVER
            return False
        write_inputs(table, outlook, habit, noise_seed, space.features[0])
        space.logits[0] = take_logit(networks[habit.network], space.features[0])
        return bool(space.logits[0] > least_logit(table, habit, noise_seed))
    if habit.rule == JUDGING:
        write_all_features(table, networks[habit.network], space.logistic_features[0], space)
        return tosses_a_take(dot(habit.weights, space.logistic_features[0]), table, noise_seed)
    return takes_without_network(table, outlook, habit, noise_seed, space.logistic_features[0])


@kernel
def takes(table: Struct, habit: Struct, noise_seed: int, networks: Int16s, space: Workspace) -> bool:
    """Whether the mover takes, for a table whose outlook has not been worked out."""
    update_outlook(table, space.outlooks[0])
    return takes_card(table, habit, noise_seed, networks, space)


@helper
def take_chance(table: Struct, habit: Struct, noise_seed: int, networks: Int16s, space: Workspace) -> float:
    """The chance that the mover takes. `space.outlooks[0]` has to be up to date."""
    taking = takes_card(table, habit, noise_seed, networks, space)
    if table.chips[table.mover] and habit.rule == NETWORK:
        logit = _DECISIVENESS * space.logits[0]
    elif table.chips[table.mover] and habit.rule == JUDGING:
        logit = dot(habit.weights, space.logistic_features[0])
    elif table.chips[table.mover] and habit.rule == LOGISTIC:
        logit = plain_logit(table, space.outlooks[0], habit.weights, space.logistic_features[0])
    else:
        return 1.0 if taking else 0.0
    chance: float = 1 / (1 + np.exp(-logit))
    return chance


@kernel
def write_take_chances(tables: Structs, players: Players, chances: Floats, space: Workspace) -> None:
    """Fill `chances[table, habit]` with the chance that this habit takes there."""
    for at in range(len(tables)):
        update_outlook(tables[at], space.outlooks[0])
        for index in range(len(players.habits)):
            chances[at, index] = take_chance(tables[at], players.habits[index], index, players.networks, space)


@kernel
def write_policy_features(tables: Structs, habit: Struct, features: Structs, space: Workspace) -> None:
    for index in range(len(tables)):
        update_outlook(tables[index], space.outlooks[0])
        write_inputs(tables[index], space.outlooks[0], habit, 0, features[index])


@kernel
def write_value_features(tables: Structs, features: Structs, space: Workspace) -> None:
    for index in range(len(tables)):
        update_outlook(tables[index], space.outlooks[0])
        value_features(tables[index], space.outlooks[0], features[index])
