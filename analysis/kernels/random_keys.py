"""Random numbers as a pure function of a key, so that no result depends on threads or on order."""

import numpy as np

from analysis.kernels.arrays import Int8s
from analysis.kernels.bits import pop_lowest
from analysis.kernels.jit import helper

# The constants of the SplitMix64 generator.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)

# Each use of a deal's key draws from a key of its own.
DECK, HABITS, STACKS, NOISE, EXPLORING = range(5)


@helper
def split(key: int, index: int) -> int:
    """A fresh non-negative key for each index."""
    bits = np.uint64(key) + np.uint64(index + 1) * _STEP
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return int(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1)))


@helper
def uniform(key: int, index: int) -> float:
    return (split(key, index) >> 10) * 2.0**-53


@helper
def below(key: int, index: int, limit: int) -> int:
    return ((split(key, index) >> 23) * limit) >> 40


@helper
def shuffle_deck(unseen: int, left: int, key: int, deck: Int8s) -> int:
    """Put the `left` cards that will appear at the front of `deck`, in random order; returns their mask."""
    size = 0
    while unseen:
        deck[size], unseen = pop_lowest(unseen)
        size += 1
    dealt = 0
    for place in range(left):
        other = place + below(key, place, size - place)
        deck[place], deck[other] = deck[other], deck[place]
        dealt |= 1 << deck[place]
    return dealt
