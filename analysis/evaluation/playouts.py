"""What the layers above may ask of the simulator. A deal's number and the seed fix its cards, stacks and habits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from analysis.evaluation.simulation import Simulation, table_in_match
from analysis.kernels.arrays import Bools, Float32s, Int8s, Int16s, Ints, Structs
from analysis.kernels.bits import cards_of
from analysis.kernels.habits import Players
from analysis.players.model import Model
from analysis.players.styles import Style
from engine import Position, Seat
from engine.table import Table


class Gift(NamedTuple):
    """Chips from outside the game, and points off the score, for the player who is asked about."""

    chips: int = 0
    points: int = 0


NO_GIFT = Gift()


class Outcomes(NamedTuple):
    """How each of some deals ended for one player."""

    win: Float32s
    score: Int16s
    scores: Int16s  # by [deal, seat from theirs]
    hand: Ints  # as a mask of cards
    pot: Int8s  # the chips on the offered card when it was taken
    stuck: Bools  # whether they had to take a card at a loss
    deck: Int8s  # by [deal, card to come]
    holder: Int8s  # by [deal, card]: the rival who held it face down, or else 0


def play_plans(
    position: Position,
    styles: tuple[Style, ...],
    plans: Sequence[int | None],
    deals: range,
    seed: int,
    model: Model,
    *,
    gift: Gift = NO_GIFT,
    read: bool = True,
) -> list[Outcomes]:
    """The mover's outcomes for each plan: so many laps before taking, or None to pass and follow their style.

    Without a chip of their own they take, whatever the plan. Rivals are `read` from the passes on the card.
    """
    return _played(Simulation.of(position, styles, seed, model, read=read), plans, deals, gift)


def play_on(
    table: Table, me: int, styles: tuple[Style, ...], deals: range, seed: int, model: Model, *, gift: Gift = NO_GIFT
) -> Outcomes:
    """One seat's outcomes when all follow their styles, from a rival's turn or from before a card is revealed."""
    return _played(Simulation.at(table, me, styles, seed, model), [None if table.card else 0], deals, gift)[0]


def _played(simulation: Simulation, plans: Sequence[int | None], deals: range, gift: Gift) -> list[Outcomes]:
    table = simulation.table[0]
    table["penalty"][0] -= gift.points

    def play(drawn: Structs) -> tuple[Structs, Structs]:
        drawn["chips"][:, 0] += gift.chips
        return drawn, simulation.play(drawn, simulation.pots(drawn, plans))

    pieces = simulation.in_pieces(play, deals.start, len(deals), games=len(plans))
    drawn, played = (np.concatenate(parts, axis=-1) for parts in zip(*pieces, strict=True))
    decks = drawn["deck"][:, : table["left"]][:, ::-1]
    return [
        Outcomes(
            each["wins"][:, 0],
            each["score"],
            each["scores"][:, : table["players"]],
            each["hand"],
            each["pot"],
            each["stuck"],
            decks,
            drawn["holder"],
        )
        for each in played
    ]


def edge_against(table: Structs, players: Players, noise_seed: int, deals: range, seed: int) -> float:
    """Seat 0's win share after a take, less that after a pass, when all go on with these very habits and this noise."""
    simulation = Simulation(table, players, seed)

    def play(drawn: Structs) -> Float32s:
        drawn["noise_seed"] = noise_seed
        taken, passed = simulation.play(drawn, simulation.pots(drawn, [0, None]))["wins"][..., 0]
        return taken - passed

    return float(np.concatenate(list(simulation.in_pieces(play, deals.start, len(deals)))).mean())


def dealt_out(table: Table, me: int, styles: tuple[Style, ...], seed: int, model: Model) -> Table:
    """The table with one likely draw of its unknown stacks and face-down cards."""
    deal = Simulation.at(table, me, styles, seed, model).draw(0, 1)[0]
    turned = cards_of(int(deal["face_down"]))
    seats = (
        Seat(seat.cards | {card for card in turned if deal["holder"][card] == place}, deal["chips"][place])
        for seat, place in zip(table.seats, np.roll(range(table.players), me), strict=True)
    )
    return replace(table, seats=tuple(seats), unplaced=0)


def chance_of_match(position: Position, styles: tuple[Style, ...], model: Model) -> float:
    """The mover's chance of a match with rounds to come, were this one to end level."""
    table = table_in_match(position, styles, model)[0]
    weights = np.exp(-table["penalty"][: position.players] / table["spread"])
    return float(weights[0] / weights.sum())
