"""The fixed numbers of the game, and the two moves."""

from collections.abc import Iterable
from enum import StrEnum
from numbers import Integral

from engine.errors import ImpossiblePositionError, quoted

LOWEST_CARD = 3
HIGHEST_CARD = 35
CARDS = range(LOWEST_CARD, HIGHEST_CARD + 1)
_DECK = frozenset(CARDS)
CARDS_PLAYED = 24
CARDS_REMOVED = len(CARDS) - CARDS_PLAYED

MOST_REMOVED = 15  # by a house rule
MAX_ROUNDS = 9  # still to come in a match
MAX_TOTAL = 9999

MIN_PLAYERS = 3
MAX_PLAYERS = 7
MAX_CHIPS = 99

TACTICAL_REMOVED = frozenset({10, 20, 30})
TACTICAL_CHIPS = 10
TACTICAL_PLAYERS = 5  # the most for which it is published

_WHOLE = (int, Integral)  # int first, as the abstract check is many times slower


class Action(StrEnum):
    TAKE = "take"
    PASS = "pass"

    @property
    def other(self) -> "Action":
        return Action.PASS if self is Action.TAKE else Action.TAKE


def starting_chips(players: int) -> int:
    """The standard stack at a table of this size."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ImpossiblePositionError(f"The game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
    return {6: 9, 7: 7}.get(players, 11)


def checked_card(card: object) -> int:
    if not isinstance(card, _WHOLE) or int(card) not in CARDS:
        raise ImpossiblePositionError(
            f"There is no card {quoted(card)}: cards run from {LOWEST_CARD} to {HIGHEST_CARD}."
        )
    return int(card)


def checked_cards(cards: Iterable[object]) -> frozenset[int]:
    """The cards as a set, refusing any that does not exist or comes twice."""
    cards = list(cards)
    if set(map(type, cards)) <= {int} and len(plain := _DECK.intersection(cards)) == len(cards):
        return plain  # every move checks every hand, so the usual case has to be quick
    seen: set[int] = set()
    for card in map(checked_card, cards):
        if card in seen:
            raise ImpossiblePositionError(f"Card {card} appears twice, but there is only one of each.")
        seen.add(card)
    return frozenset(seen)


def check_places(on_table: Iterable[object], removed: frozenset[int]) -> None:
    """Refuse a card that is in two places."""
    if clash := checked_cards(on_table) & removed:
        raise ImpossiblePositionError(f"Card {min(clash)} is on the table, so it cannot be removed too.")


def checked_count(value: object, meaning: str, lowest: int, highest: int) -> int:
    if not isinstance(value, _WHOLE) or not lowest <= int(value) <= highest:
        raise ImpossiblePositionError(f"{meaning} can be {lowest} to {highest}, not {quoted(value)}.")
    return int(value)


def checked_terms(
    players: int, cards_removed: object, totals: Iterable[object], rounds: object
) -> tuple[int, tuple[int, ...], int]:
    """A house rule and a match's standings. Totals that are all 0 become none."""
    points = tuple(checked_count(total, "A total", -MAX_TOTAL, MAX_TOTAL) for total in totals)
    if points and len(points) != players:
        raise ImpossiblePositionError(f"There are {len(points)} totals for {players} players.")
    return (
        checked_count(cards_removed, "The number of removed cards", 0, MOST_REMOVED),
        points if any(points) else (),
        checked_count(rounds, "The number of rounds to come", 0, MAX_ROUNDS),
    )


def checked_chips(chips: object) -> int:
    if not isinstance(chips, _WHOLE) or not 0 <= int(chips) <= MAX_CHIPS:
        raise ImpossiblePositionError(
            f"{quoted(chips)} is not a possible number of chips: use a whole number from 0 to {MAX_CHIPS}."
        )
    return int(chips)
