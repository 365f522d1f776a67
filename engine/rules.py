"""The fixed numbers of the game, the rules that a table may vary, and the two moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Integral

from engine.errors import InputError, quoted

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
MAX_SEED = 2**63 - 1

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
        raise InputError(f"The game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
    return {6: 9, 7: 7}.get(players, 11)


def checked_card(card: object) -> int:
    if not isinstance(card, _WHOLE) or int(card) not in CARDS:
        raise InputError(f"There is no card {quoted(card)}: cards run from {LOWEST_CARD} to {HIGHEST_CARD}.")
    return int(card)


def checked_cards(cards: Iterable[object]) -> frozenset[int]:
    """The cards as a set, refusing any that does not exist or comes twice."""
    cards = list(cards)
    if set(map(type, cards)) <= {int} and len(plain := _DECK.intersection(cards)) == len(cards):
        return plain  # every move checks every hand, so the usual case has to be quick
    seen: set[int] = set()
    for card in map(checked_card, cards):
        if card in seen:
            raise InputError(f"Card {card} appears twice, but there is only one of each.")
        seen.add(card)
    return frozenset(seen)


def checked_number(value: object, meaning: str, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, _WHOLE) or not lowest <= int(value) <= highest:
        raise InputError(f"{meaning} must be a whole number from {lowest} to {highest:,}, not {quoted(value)}.")
    return int(value)


def checked_chips(chips: object) -> int:
    if not isinstance(chips, _WHOLE) or not 0 <= int(chips) <= MAX_CHIPS:
        raise InputError(
            f"{quoted(chips)} is not a possible number of chips: use a whole number from 0 to {MAX_CHIPS}."
        )
    return int(chips)


@dataclass(frozen=True)
class Rules:
    """The starting stack, how many cards are removed, and which of those everyone knows to be out."""

    start: int
    cards_removed: int = CARDS_REMOVED
    removed: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        count = checked_number(self.cards_removed, "The number of removed cards", 0, MOST_REMOVED)
        vars(self).update(start=checked_chips(self.start), cards_removed=count, removed=checked_cards(self.removed))

    @staticmethod
    def of(players: int, *, tactical: bool = False, removed: int = CARDS_REMOVED, start: int | None = None) -> "Rules":
        """The published rules for a table of this size, with any house rules: so many `removed`, or another `start`."""
        published = TACTICAL if tactical else Rules(starting_chips(players))
        if tactical and 0 <= removed < len(TACTICAL.removed):
            raise InputError(f"The tactical variant takes out 3 cards, so {removed} removed cards are too few.")
        return Rules(published.start if start is None else start, removed, published.removed)

    def in_words(self, players: int) -> str:
        """
        >>> Rules(5, 8).in_words(3)
        'house rules: 5 chips each, and 8 cards removed'
        """
        name = "the tactical variant" if self == TACTICAL else "house rules"
        out = f", {', '.join(map(str, sorted(self.removed)))} among them" * bool(self.removed)
        terms = f"{self.start} chips each, and {self.cards_removed} card{'s' * (self.cards_removed != 1)} removed{out}"
        return f"{'the standard rules' if self == Rules.of(players) else name}: {terms}"

    @property
    def cards_played(self) -> int:
        return len(CARDS) - self.cards_removed

    @property
    def variant(self) -> "Rules":
        """The part of these rules that the tactical variant sets."""
        return Rules(self.start, removed=self.removed & TACTICAL.removed)

    @property
    def is_tactical(self) -> bool:
        return self.variant == TACTICAL

    def for_next_deal(self) -> "Rules":
        """The same rules, less any cards that were out of one deal only."""
        return replace(self, removed=TACTICAL.removed if self.is_tactical else frozenset())

    def start_with(self, players: int, *, instead_of: int) -> int:
        """The starting stack at a table of another size: a standard one follows the size."""
        return starting_chips(players) if self.start == starting_chips(instead_of) else self.start


TACTICAL = Rules(10, removed=frozenset({10, 20, 30}))


@dataclass(frozen=True)
class Standing:
    """In a match: each seat's points from earlier rounds, and the rounds still to come after this one."""

    totals: tuple[int, ...] = ()
    rounds: int = 0

    def __post_init__(self) -> None:
        totals = tuple(checked_number(total, "A total", -MAX_TOTAL, MAX_TOTAL) for total in self.totals)
        vars(self).update(
            totals=totals, rounds=checked_number(self.rounds, "The number of rounds to come", 0, MAX_ROUNDS)
        )

    def total_of(self, seat: int) -> int:
        return self.totals[seat] if self.totals else 0

    def seen_from(self, seat: int) -> "Standing":
        """The same standing with that seat's total first."""
        return replace(self, totals=self.totals[seat:] + self.totals[:seat]) if self.totals else self


SINGLE_GAME = Standing()
