"""The habits that each style stands for."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from analysis.kernels.arrays import Floats, Structs
from analysis.kernels.features import as_rows
from analysis.kernels.habits import HABIT, JUDGING, NETWORK, Players, habit
from analysis.kernels.table import SEATS
from analysis.players.hidden_chips import TYPICAL_OFFER
from analysis.players.model import Model
from analysis.players.population import PATIENT, POOL_SIZE
from analysis.players.reading import evenly_shared, reading_of
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, Drawn, Style, is_read
from engine import Position
from engine.rules import CARDS_REMOVED

# The strong kind as fitted is too easy to beat: it tosses coins where strong players do not, and a search finds the
# pots at which it happens to wait too long. These three put that right, and fade as a reading's moves add up.
_SHARPENING = 3.0  # of its logits
_EAGERNESS = 0.4  # added to them first
_EXPERT_SHARE = 0.25  # of it, played by the expert's network
_MOVES_TO_HALVE = 300
_EXPERTS = habit(NETWORK, noise=0.5, block_bias=0.5)
# In the log odds that a rival is patient:
_CAUTION = 0.8  # taken off, so that the advice leans on patience only once some has been shown
_LIKE_THE_TABLE = 0.7  # the part of the other rivals' mean that is added, as people who play together play alike
_SUREST = 3.0  # the most that one of those counts for
_CHOSEN = (NEWCOMER, EXPERIENCED)


@lru_cache(maxsize=64)
def pool(style: Style, model: Model, patience: float = 0.0, *, house: bool = False) -> Structs:
    """The equally likely habits of a style. `patience` is added to the log odds that it is of the patient kind.

    Under a `house` rule with an expert of its own, nobody else knows that game, so all but the patient are experts.
    """
    if not isinstance(style, Drawn):
        return style.habit.repeat(POOL_SIZE)
    reading = reading_of(style, model)
    mixture = reading.mixture.copy()
    shares = mixture["shares"][0]
    shares[PATIENT] *= np.exp(patience)
    shares /= shares.sum()
    habits = model.population.pool(mixture)
    doubt = _MOVES_TO_HALVE / (_MOVES_TO_HALVE + reading.moves)
    strong = habits[np.count_nonzero(habits["rule"] != JUDGING) :]
    for card in ("lone", "fitting"):
        strong["weights"][card]["constant"] += doubt * _EAGERNESS
    as_rows(strong["weights"])[:] *= _SHARPENING**doubt
    experts = (1 - shares[PATIENT]) * POOL_SIZE if house else doubt * _EXPERT_SHARE * len(strong)
    habits[POOL_SIZE - round(experts) :] = _EXPERTS
    return habits


def patience_at_table(given: Sequence[Style], read: Sequence[Style], model: Model) -> list[float]:
    """By seat from the mover: what the advice adds to the log odds that a rival is patient, given the whole table.

    A rival who was `given` as a newcomer or as experienced is taken to be just that.
    """
    rivals = [seat for seat in range(1, len(read)) if isinstance(read[seat], Drawn)]
    shares = np.array([reading_of(read[seat], model).mixture["shares"][0, PATIENT] for seat in rivals]).clip(0.01, 0.99)
    odds = np.log(shares / (1 - shares)).clip(-_SUREST, _SUREST)
    others = dict(zip(rivals, (odds.sum() - odds) / max(len(rivals) - 1, 1), strict=True))
    return [
        round(_LIKE_THE_TABLE * others[seat] - _CAUTION, 2) if seat in others and style not in _CHOSEN else 0.0
        for seat, style in enumerate(given)
    ]


@lru_cache(maxsize=256)
def with_visible_passes(
    position: Position, styles: tuple[Style, ...], model: Model, mover: int = 0
) -> tuple[Style, ...]:
    """The styles, with each rival who has not been read yet read from the passes that put the chips on the card.

    A reading that holds any move has been shown these passes too, and a move must count once.
    `mover` is the seat that the card has come to.
    """
    unread = [s for s in range(1, position.players) if isinstance(styles[s], Drawn) and not is_read(styles[s])]
    if not (unread and position.pot):
        return styles
    tables = evenly_shared(position).repeat(position.pot)
    passers = (np.arange(position.pot) + mover - position.pot) % position.players
    tables["pot"] = np.arange(position.pot)
    tables["mover"] = passers
    tables["chips"] += np.cumsum((passers[:, None] == np.arange(SEATS))[::-1], axis=0)[::-1]
    return tuple(
        reading_of(style, model).after_all(tables[passers == seat], took=False).style
        if seat in unread and seat in passers
        else style
        for seat, style in enumerate(styles)
    )


def take_rates(styles: Sequence[Style], model: Model) -> Floats:
    """By seat, for guessing hidden stacks: how much likelier than a `mixed` player each is to take a typical offer."""
    chances = np.array([_take_rate(style, model) for style in styles])
    return np.pad(chances - _take_rate(MIXED, model), (0, SEATS - len(styles)))


@lru_cache(maxsize=256)
def _take_rate(style: Style, model: Model) -> float:
    return reading_of(style, model).take_chance(TYPICAL_OFFER)


def players_of(
    styles: Sequence[Style], model: Model, cards_removed: int = CARDS_REMOVED, patience: Sequence[float] = ()
) -> Players:
    """The styles' pools as the kernels take them, with habits by [seat, place in its pool]."""
    habits = np.empty((len(styles), POOL_SIZE), HABIT)
    for seat, style in enumerate(styles):
        drawn = pool(style, model, patience[seat] if patience else 0.0, house=cards_removed < len(model.house_experts))
        habits[seat].view(np.uint8)[:] = drawn.view(np.uint8)  # NumPy copies structs a field at a time
    return Players(habits, model.networks_for(cards_removed))
