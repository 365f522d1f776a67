"""A game's entries while they are being put right. They become the game once every one of them is possible."""

from dataclasses import dataclass, field, replace

from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from engine import InputError, rules
from engine.corrections import corrected
from engine.record import MAX_ENTRIES, BrokenRecordError, Entry, Record, Round
from engine.table import Table


@dataclass
class Correction:
    record: Record
    entries: tuple[Entry, ...]
    index: int  # the entry that is open
    tried: bool = False  # whether they were applied as they stand, and refused
    _editor: Editor | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        """Refuse what the form could not show."""
        players = len(self.record.names)
        if self.index >= len(self.entries):
            raise InputError(f"There is no entry {self.index + 1}.")
        for entry in self.entries:
            if entry.players != players if isinstance(entry, Table) else (entry.taker or 0) >= players:
                raise InputError(f"An entry does not fit a table of {players}.")
            if isinstance(entry, Round):
                rules.checked_card(entry.card)

    @property
    def entry(self) -> Entry:
        return self.entries[self.index]

    @property
    def fault(self) -> BrokenRecordError | None:
        try:
            if self.tried:
                corrected(self.record, self.entries)
        except BrokenRecordError as fault:
            return fault
        return None

    def open(self, index: int) -> None:
        self.index = index
        self._editor = None

    def go_on_to(self, later: Record) -> None:
        """Add what others have entered meanwhile. Their moves on the last card replace any change to that."""
        last = len(self.record.entries) - 1
        if self.record.entries[last] != later.entries[last]:
            self.entries = (*self.entries[:-1], later.entries[last])
        self.entries += later.entries[last + 1 :]
        self.record = later

    def put(self, *entries: Entry) -> None:
        """Put some entries in place of the open one."""
        self.entries = (*self.entries[: self.index], *entries, *self.entries[self.index + 1 :])
        self.tried = False

    def strike(self, start: int, stop: int | None) -> None:
        """Leave out the entries from `start` up to `stop`, or to the end."""
        self.entries = (*self.entries[:start], *(() if stop is None else self.entries[stop:]))

    def set(self, part: str, value: int | None) -> None:
        if isinstance(self.entry, Round):
            self.put(replace(self.entry, **{part: value}))  # type: ignore[arg-type]

    def insert(self) -> None:
        """Open a new entry before this one, for a card that was missed."""
        if len(self.entries) >= MAX_ENTRIES:
            raise InputError(f"The game has {MAX_ENTRIES} entries, which is the limit.")
        entered = {entry.card for entry in self.entries}
        card = next((card for card in self.record.table.unseen if card not in entered), rules.LOWEST_CARD)
        self.put(Round(card), self.entry)
        self.open(self.index)

    def editor(self, table: Table) -> Editor:
        """The editor of the open entry, when that is a table from which the game was picked up."""
        self._editor = self._editor or Editor(Draft.of(table, self.record.names))
        return self._editor

    def tap(self, verb: str, detail: str) -> None:
        if isinstance(self.entry, Table):
            editor = self.editor(self.entry)
            editor.tap(verb, detail)
            self.put(editor.draft.table)
