"""Positions that differ from one in a stated way, with the table's chips conserved."""

from dataclasses import replace
from enum import StrEnum

from engine import InputError, Position

SWEEP_LIMIT = 20


class Axis(StrEnum):
    POT = "pot"
    CHIPS = "chips"
    RIVAL = "rival"
    CARD = "card"


def varied(
    position: Position,
    *,
    pot: int | None = None,
    chips: int | None = None,
    rival: tuple[int, int] | None = None,
    card: int | None = None,
) -> Position | None:
    """The position with another pot, mover's stack, (seat, stack) of a rival, or card; None if nobody can pay.

    The other rivals make up the difference: from their common total if their stacks are unknown, or else
    one chip at a time from the richest or to the poorest, the earlier seat on a tie.
    """
    pot = position.pot if pot is None else pot
    stacks = [seat.chips for seat in position.seats]
    fixed = {0: position.mover.stack if chips is None else chips} | dict([rival] if rival else [])
    owed = pot - position.pot + sum(stack - (stacks[seat] or 0) for seat, stack in fixed.items())
    if position.hidden_seats:
        if owed > position.hidden_chips:
            return None
    else:
        payers = {seat: stack or 0 for seat, stack in enumerate(stacks) if seat not in fixed}
        if owed > sum(payers.values()):
            return None
        step = -1 if owed > 0 else 1
        for _ in range(abs(owed)):
            payers[min(payers, key=lambda seat: step * payers[seat])] += step
        fixed |= payers
    seats = [seat.with_chips(fixed.get(index, seat.chips), seat.between) for index, seat in enumerate(position.seats)]
    try:
        return replace(position, card=card or position.card, pot=pot, seats=tuple(seats))
    except InputError:  # the unknown stacks no longer fit their ranges, which give way
        seats = [seat.with_chips(seat.chips) for seat in seats]
        return replace(position, card=card or position.card, pot=pot, seats=tuple(seats))


def moved(position: Position, values: dict[Axis, int], *, seat: int = 1) -> Position | None:
    """The position with these values on these axes. `seat` is the rival whom Axis.RIVAL means."""
    rival = (seat, values[Axis.RIVAL]) if Axis.RIVAL in values else None
    pot, chips, card = (values.get(axis) for axis in (Axis.POT, Axis.CHIPS, Axis.CARD))
    return varied(position, pot=pot, chips=chips, rival=rival, card=card)


def present_value(position: Position, axis: Axis, *, seat: int = 1) -> int | None:
    """Where the position itself lies on an axis; None for a stack that is unknown."""
    stacks = {Axis.CHIPS: position.mover.chips, Axis.RIVAL: position.seats[seat].chips}
    return {Axis.POT: position.pot, Axis.CARD: position.card, **stacks}[axis]


def along(position: Position, axis: Axis, highest: int = SWEEP_LIMIT) -> dict[int, Position]:
    """The positions of a sweep, ascending, the given one among them."""
    values = set(position.unseen if axis is Axis.CARD else range(highest + 1))
    values.add(present_value(position, axis) or min(values, default=0))
    found = {value: moved(position, {axis: value}) for value in sorted(values)}
    return {value: each for value, each in found.items() if each}


def who_pays(position: Position) -> str:
    if position.hidden_seats:
        return "Extra chips come from the unknown stacks' common total, and spare ones go back to it."
    return "Extra chips come one at a time from the richest rival; spare ones go to the poorest."
