"""Sets of cards as 64-bit masks: bit n is card n."""

from collections.abc import Iterable
from typing import Any

from numba import types

from analysis.kernels.jit import helper, intrinsic

# Mask k holds the cards whose number has binary digit k set.
_DIGITS = tuple(sum(1 << card for card in range(40) if card >> digit & 1) for digit in range(6))


def mask_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def cards_of(mask: int) -> list[int]:
    return [card for card in range(mask.bit_length()) if mask >> card & 1]


@intrinsic
def count(_typing: Any, _mask: Any) -> Any:
    """How many cards a mask holds."""
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@helper
def holds(mask: int, card: int) -> int:
    return (mask >> card) & 1


@helper
def lowest(mask: int) -> int:
    card: int = count((mask & -mask) - 1)
    return card


@helper
def pop_lowest(mask: int) -> tuple[int, int]:
    """The lowest card of a mask, and the mask of the other cards."""
    return lowest(mask), mask & (mask - 1)


@helper
def face_total(mask: int) -> int:
    """The sum of the cards' numbers, one binary digit at a time instead of one card at a time."""
    total = 0
    for digit in range(6):
        total += count(mask & _DIGITS[digit]) << digit
    return total
