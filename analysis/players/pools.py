"""The habits that each style stands for."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from analysis.kernels.arrays import Floats, Int16s, Structs
from analysis.kernels.habits import HABIT, Players
from analysis.kernels.logistic import AT_EQUILIBRIUM, OFF_EQUILIBRIUM, STRONG
from analysis.kernels.table import SEATS
from analysis.players.belief import joint_belief
from analysis.players.hidden_chips import TYPICAL_OFFER
from analysis.players.model import Model
from analysis.players.networks import sigmoid
from analysis.players.population import POOL_SIZE
from analysis.players.reading import evenly_shared, reading_of
from analysis.players.reading_text import Rounded
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, PLANNER, Drawn, Style, at_table, is_read, table_kind
from engine import Position
from engine.rules import CARDS_REMOVED

_CAUTION = 1.4  # added to the log odds that a rival is strong, so that the advice leans only on patience that is shown
_ALIKE = 0.4  # the chance that the rivals all have the same habits, before any move is seen
_CHOSEN = (NEWCOMER, EXPERIENCED)


class ReadRivals(NamedTuple):
    """The rivals whom the advice reads. People who play together often play alike, so each says something of the rest.

    The first `alike` places of their pools hold the same habits, which are drawn from their `styles` jointly.
    """

    seats: tuple[int, ...] = ()
    alike: int = 0
    styles: tuple[Style, ...] = ()

    @staticmethod
    def of(given: Sequence[Style], read: Sequence[Style], model: Model) -> "ReadRivals":
        """A rival who was `given` as a newcomer or as experienced is taken to be just that, and is left out."""
        seats = tuple(s for s in range(1, len(read)) if isinstance(read[s], Drawn) and given[s] not in _CHOSEN)
        styles = tuple(read[seat] for seat in seats)
        return ReadRivals(seats, _alike(styles, model)[0] if len(seats) > 1 else 0, styles)

    def seat(self, places: Int16s) -> None:
        """Change places that were drawn independently, by [deal, seat], so that these rivals share the joint ones."""
        if self.alike:
            drawn = places[:, self.seats].astype(int)
            first, others = drawn[:, :1], drawn[:, 1:]
            own = self.alike + others * (POOL_SIZE - self.alike) // POOL_SIZE
            places[:, self.seats[1:]] = np.where(first < self.alike, first, own)


NONE_READ = ReadRivals()


def _cautious(shares: Floats) -> Floats:
    weighted = shares.copy()
    weighted[STRONG] *= np.exp(_CAUTION)
    return np.asarray(weighted / weighted.sum())


@lru_cache(maxsize=64)
def _alike(styles: tuple[Style, ...], model: Model) -> tuple[int, Structs]:
    """How many places of their pools these rivals share, and the MIXTURE of those habits."""
    # One reading may be given for several seats, and its moves must count once.
    read = (reading_of(style, model).belief for style in (MIXED, *dict.fromkeys(styles)))
    prior, *beliefs = (each._replace(shares=_cautious(each.shares)) for each in read)
    joint, evidence = joint_belief(prior, beliefs)
    chance = sigmoid(np.array(evidence + np.log(_ALIKE / (1 - _ALIKE))))
    return round(POOL_SIZE * float(chance)), Rounded.of(joint).mixture()


def _under_rules(mixture: Structs, house: bool) -> Structs:
    """Under a `house` rule with an expert of its own, nobody else knows that game, so every strong player is it."""
    mixture = mixture.copy()
    if house:
        mixture["experts"] = np.eye(len(OFF_EQUILIBRIUM))[AT_EQUILIBRIUM]
    return mixture


def _mixture(style: Style, model: Model, cautious: bool, house: bool) -> Structs:
    mixture = _under_rules(reading_of(style, model).mixture, house)
    if cautious:
        mixture["shares"] = _cautious(mixture["shares"][0])
    return mixture


@lru_cache(maxsize=64)
def pool(style: Style, model: Model, size: int = POOL_SIZE, *, cautious: bool = False, house: bool = False) -> Structs:
    """The equally likely habits of a style."""
    if not isinstance(style, Drawn):
        return style.habit.repeat(size)
    return model.population.pool(_mixture(style, model, cautious, house), size)


@lru_cache(maxsize=64)
def _joint_pool(styles: tuple[Style, ...], model: Model, house: bool) -> Structs:
    size, joint = _alike(styles, model)
    return model.population.pool(_under_rules(joint, house), size)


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

    def read(seat: int, style: Style) -> Style:
        reading = reading_of(style, model).after_all(tables[passers == seat], took=False)
        # Two passes on a dear card would otherwise turn the strong table, by which bets are judged, into a patient one.
        return (reading.with_shares(EXPERIENCED.shares) if style == EXPERIENCED else reading).style

    return tuple(
        read(seat, style) if seat in unread and seat in passers else style for seat, style in enumerate(styles)
    )


def take_rates(styles: Sequence[Style], model: Model) -> Floats:
    """By seat, for guessing hidden stacks: how much likelier than a `mixed` player each is to take a typical offer."""
    chances = np.array([_take_rate(style, model) for style in styles])
    return np.pad(chances - _take_rate(MIXED, model), (0, SEATS - len(styles)))


@lru_cache(maxsize=256)
def _take_rate(style: Style, model: Model) -> float:
    return reading_of(style, model).take_chance(TYPICAL_OFFER)


def players_of(
    styles: Sequence[Style], model: Model, cards_removed: int = CARDS_REMOVED, read: ReadRivals = NONE_READ
) -> Players:
    """The styles' pools as the kernels take them, with habits by [seat, place in its pool].

    A PLANNER in seat 0 is told the beliefs from which the others are drawn, and never what a deal has drawn.
    """
    house = cards_removed < len(model.house_experts)
    habits = np.empty((len(styles), POOL_SIZE), HABIT)
    rows = habits[..., None].view(np.uint8)  # NumPy copies structs field by field
    for seat, style in enumerate(styles):
        first = read.alike if seat in read.seats else 0
        own = pool(at_table(style, len(styles)), model, POOL_SIZE - first, cautious=seat in read.seats, house=house)
        rows[seat, first:] = own[:, None].view(np.uint8)
    if read.alike:
        rows[read.seats, : read.alike] = _joint_pool(read.styles, model, house)[:, None].view(np.uint8)
    if styles[0] == PLANNER:
        habits["table_kind"][0] = _told(styles, model, read, house)
    return Players(habits, model.networks_for(cards_removed))


def _told(styles: Sequence[Style], model: Model, read: ReadRivals, house: bool) -> Structs:
    def chances(mixture: Structs) -> Floats:
        """The chance of each kind, and last that of being an expert."""
        return np.append(mixture["shares"], mixture["shares"][0, STRONG] * mixture["experts"].sum())

    rivals = np.array([chances(_mixture(styles[s], model, s in read.seats, house)) for s in range(1, len(styles))])
    if read.alike:
        rows = np.array(read.seats) - 1
        joint = _under_rules(_alike(read.styles, model)[1], house)
        rivals[rows] += read.alike / POOL_SIZE * (chances(joint) - rivals[rows])
    return table_kind(rivals[:, :-1], rivals[:, -1] / (rivals[:, STRONG] + 1e-9))
