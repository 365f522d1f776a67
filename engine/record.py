"""The record of a game, which replays itself. An impossible record cannot be made."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from engine import rules
from engine.errors import InputError
from engine.names import called, checked_names, doing, whose
from engine.rules import Action
from engine.table import Table

MAX_ENTRIES = 100


@dataclass(frozen=True)
class Round:
    """A revealed card, the chips that came to lie on it, and who took it: None while it is on offer."""

    card: int
    chips: int = 0
    taker: int | None = None


# A table in place of a round picks the game up from there, after moves that nobody noted.
Entry = Round | Table


@dataclass(frozen=True)
class Move:
    table: Table  # before the move
    action: Action
    entry: int

    def seen_by(self, viewer: int | None) -> "Move":
        return self if viewer is None else replace(self, table=self.table.seen_by(viewer))


@dataclass(frozen=True)
class Offer:
    """The table as a card came on offer: by a reveal, or because the game was picked up there."""

    table: Table
    revealed: bool


class BrokenRecordError(InputError):
    """An entry that cannot follow the ones before it."""

    def __init__(self, entry: int, reason: str) -> None:
        super().__init__(f"Entry {entry + 1} of the game is impossible. {reason}")
        self.entry = entry
        self.reason = reason


@dataclass(frozen=True)
class Record:
    """A game's moves. `opening` is the table before any card; `moves`, `offers` and `table` follow from the entries."""

    names: tuple[str, ...]
    opening: Table
    entries: tuple[Entry, ...] = ()
    moves: tuple[Move, ...] = field(init=False, compare=False, repr=False)
    offers: tuple[Offer, ...] = field(init=False, compare=False, repr=False)
    table: Table = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", checked_names(self.names))
        if len(self.names) != self.opening.players:
            raise InputError(f"There are {len(self.names)} names for {self.opening.players} players.")
        if len(self.entries) > MAX_ENTRIES:
            raise InputError(f"The game has {len(self.entries)} entries; the limit is {MAX_ENTRIES}.")
        table = _playable(self.opening)
        moves = []
        offers = []
        for index, entry in enumerate(self.entries):
            is_skipped = isinstance(entry, Round) and table.card not in (None, entry.card)
            if is_skipped and index and isinstance(self.entries[index - 1], Round):
                raise BrokenRecordError(index - 1, f"It does not say who took the {table.card}, and more cards follow.")
            try:
                if isinstance(entry, Table):
                    table = self._checked_table(entry)
                    offers += [Offer(table, False)] if table.card else []
                    continue
                if table.card != entry.card:
                    table = table.reveal(entry.card)
                    offers.append(Offer(table, True))
                for action in self._actions(table, entry):
                    moves.append(Move(table, action, index))
                    table = self._played(table, action, entry)
            except InputError as error:
                raise BrokenRecordError(index, str(error)) from error
        vars(self).update(moves=tuple(moves), offers=tuple(offers), table=table)

    @staticmethod
    def picked_up(names: tuple[str, ...], table: Table) -> "Record":
        """A game of which nothing is known before this table."""
        return Record(names, Table.new(table.players, table.rules, table.standing, turn=table.turn)).pick_up(table)

    def next_round(self) -> "Record":
        """A match's next round. This one's scores join the totals, and the seat after its starter starts."""
        end = self.table
        if not (end.is_over and end.standing.rounds):
            raise InputError("There is no next round until this one is over, or after the last.")
        if end.final_totals is None:
            raise InputError("The totals need every stack and card. Enter those that are unknown first.")
        standing = rules.Standing(end.final_totals, end.standing.rounds - 1)
        return Record(
            self.names, Table.new(end.players, end.rules, standing, turn=(self.opening.turn + 1) % end.players)
        )

    def with_totals(self, totals: tuple[int, ...]) -> "Record":
        """The same round of a match, with other points from the earlier rounds."""

        def carried(table: Table) -> Table:
            return replace(table, standing=replace(table.standing, totals=totals))

        entries = tuple(carried(entry) if isinstance(entry, Table) else entry for entry in self.entries)
        return Record(self.names, carried(self.opening), entries)

    def reveal(self, card: int) -> "Record":
        self.table.reveal(card)
        return replace(self, entries=(*self.entries, Round(card)))

    def play(self, action: Action) -> "Record":
        table = self.table
        table.after(action)
        if action is Action.TAKE:
            return self.finish_card(table.turn, table.pot)
        return self.finish_card(None, table.pot + 1)

    def finish_card(self, taker: int | None, chips: int) -> "Record":
        """Say who took the offered card with how many chips, which implies the passes."""
        if self.table.card is None:
            raise InputError("No card is on offer.")
        earlier = self.entries[:-1] if isinstance(self.entries[-1], Round) else self.entries
        return replace(self, entries=(*earlier, Round(self.table.card, chips, taker)))

    def pick_up(self, table: Table) -> "Record":
        """Go on from a table as it lies now."""
        check_count(table)
        return replace(self, entries=(*self.entries, table.counted()))

    def goes_on_from(self, earlier: "Record") -> bool:
        """Whether this is the earlier record, with any further cards and moves."""
        starts = (self.opening, self.moves[: len(earlier.moves)], self.offers[: len(earlier.offers)])
        return starts == (earlier.opening, earlier.moves, earlier.offers)

    def table_before(self, entry: int) -> Table:
        return replace(self, entries=self.entries[:entry]).table

    def undone(self) -> "Record":
        """The game without its last take, pass, reveal or picked-up table."""
        if not self.entries:
            return self
        *earlier, last = self.entries
        if isinstance(last, Round) and self.moves and self.moves[-1].entry == len(earlier):
            before = self.moves[-1].table
            shorter = replace(self, entries=tuple(earlier))
            if shorter.table == before:
                return shorter
            earlier.append(Round(last.card, before.pot))
        return replace(self, entries=tuple(earlier))

    def undone_until(self, seat: int) -> "Record":
        """The game at that seat's last decision; unchanged if it has made none."""
        record = self.undone()
        while record.entries and not record.table.awaits(seat):
            record = record.undone()
        return record if record.entries else self

    def _checked_table(self, table: Table) -> Table:
        if table.players != len(self.names):
            raise InputError(f"It has {table.players} players, but the game has {len(self.names)}.")
        return _playable(table.counted())

    def _actions(self, table: Table, entry: Round) -> Iterator[Action]:
        passes = rules.checked_chips(entry.chips) - table.pot
        if passes < 0:
            raise InputError(f"The {entry.card} already had {table.pot} chips, not {entry.chips}.")
        reaches = (table.turn + passes) % table.players
        if entry.taker is not None and entry.taker != reaches:
            if not 0 <= entry.taker < table.players:
                raise InputError(f"There is no seat {entry.taker + 1} at a table of {table.players}.")
            raise InputError(
                f"{called(self.names[entry.taker], opening=True)} cannot take the {entry.card} with "
                f"{entry.chips or 'nothing'} on it: {doing(self.names[table.turn], 'decide', opening=False)} first, "
                f"so by then it is {whose(self.names[reaches])} turn."
            )
        yield from [Action.PASS] * passes
        if entry.taker is not None:
            yield Action.TAKE

    def _played(self, table: Table, action: Action, entry: Round) -> Table:
        if action is Action.PASS and not table.can_pass:
            raise InputError(
                f"The {entry.card} cannot gather {entry.chips}: {doing(self.names[table.turn], 'have', opening=False)} "
                f"no chips left when it carries {table.pot}, and must take it."
            )
        return table.after(action)


def check_count(table: Table) -> None:
    """Refuse a table whose chips do not add up, since the scores of a game that went on from it would be wrong."""
    if table.miscount:
        raise InputError(f"{table.miscount} Put a stack right, or leave it as “?”.")


def _playable(table: Table) -> Table:
    """Refuse a table from which a game could reach an impossible position."""
    if table.card is None and table.pot:
        raise InputError(f"{table.pot} chips lie on the card, but no card is on offer.")
    known = [
        seat for seat in range(table.players) if seat not in table.hidden_seats and not table.seats[seat].face_down
    ]
    if not known:
        raise InputError("At least one player's stack must be given, with all their cards.")
    if table.card is not None or table.cards_taken != table.rules.cards_played:
        table.position_from(known[0])
    return table
