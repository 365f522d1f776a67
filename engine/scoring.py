"""Runs, scores and shared wins."""

from collections.abc import Collection, Iterable, Sequence

from engine.rules import checked_cards, checked_chips


def runs(cards: Iterable[int]) -> list[range]:
    """The runs of consecutive cards, lowest first.

    >>> runs([7, 5, 6, 14])
    [range(5, 8), range(14, 15)]
    """
    found: list[range] = []
    for card in sorted(cards):
        first = found.pop().start if found and found[-1].stop == card else card
        found.append(range(first, card + 1))
    return found


def score(cards: Iterable[int], chips: int = 0) -> int:
    """The lowest card of each run, summed, minus the chips. Low is good.

    >>> score([5, 6, 7, 14, 16, 17], chips=4)
    31
    """
    return sum(run.start for run in runs(checked_cards(cards))) - checked_chips(chips)


def card_cost(hand: Collection[int], card: int) -> int:
    """The points that a card adds to a hand; negative when it saves points.

    >>> card_cost({20, 22}, 21)
    -22
    """
    starts_a_run = 0 if card - 1 in hand else card
    covers_a_start = card + 1 if card + 1 in hand else 0
    return starts_a_run - covers_a_start


def win_shares(scores: Sequence[int]) -> list[float]:
    """Each player's share of the win: the lowest scores split it evenly."""
    lowest = min(scores)
    return [(points == lowest) / scores.count(lowest) for points in scores]
