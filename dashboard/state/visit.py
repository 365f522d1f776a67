"""Everything that one browser tab holds. The link mirrors it, so a reload or a restart loses nothing."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any

from analysis.question import Question
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.exploring import Exploring
from dashboard.state.learning import Learning
from dashboard.state.my_table import MyTable
from dashboard.state.playing import Playing
from dashboard.state.position_link import first_example, read_draft, write_draft
from dashboard.state.practising import Practising
from dashboard.state.query import Query
from engine import InputError
from engine.table import Table

MAX_LINK = 30_000
_PARTS = {
    "my_table": "kind of table",
    "exploring": "What if view",
    "playing": "game",
    "learning": "lesson",
    "practising": "practice tally",
}


@dataclass
class Visit:
    editor: Editor = field(default_factory=lambda: Editor(first_example()))
    my_table: MyTable = field(default_factory=MyTable)
    exploring: Exploring = field(default_factory=Exploring)
    playing: Playing = field(default_factory=Playing)
    learning: Learning = field(default_factory=Learning)
    practising: Practising = field(default_factory=Practising)

    notice: str | None = None  # why the last edit was refused
    refused: dict[str, Any] = field(default_factory=dict)  # what was typed then, by control
    link_faults: list[str] = field(default_factory=list)
    going_to: str | None = None
    taps_seen: dict[str, tuple[str, int]] = field(default_factory=dict)
    renewals: Counter[str] = field(default_factory=Counter)  # how often each control has been replaced

    _link: Query | None = None  # the address bar, as last read or written
    _mirrored: Query | None = None  # what this visit would have written then
    # Whether this run began with an edit. Runs overlap, each in a thread, so one flag would not do.
    _run: threading.local = field(default_factory=threading.local)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def draft(self) -> Draft:
        return self.editor.draft

    def set_my_table(self, style: str) -> None:
        self.my_table.style = style
        self.practising.start_afresh()  # its problem was chosen for other rivals

    def question(self, draft: Draft | None = None) -> Question:
        """The question about the Position page's table, or another, with “My table” applied."""
        return (draft or self.draft).question(self.my_table)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """A context for every edit, in which bad input becomes a notice and changes nothing."""
        with self._lock:  # a superseded run can still be going when the next one starts
            self._run.edited = True
            self.notice = None
            self.refused = {}
            self.link_faults = []
            try:
                yield
            except InputError as error:
                self.notice = str(error)

    def open(self, draft: Draft, page: str = "position") -> None:
        self.editor.change(draft)
        self.going_to = page

    def to_query(self) -> Query:
        return reduce(or_, (getattr(self, name).to_query() for name in _PARTS), write_draft(self.draft))

    def sync(self, link: Query) -> Query | None:
        """Take in a link that the visitor has moved to. Returns the link to write, if it is out of date."""
        with self._lock:
            # A quick second tap arrives with the address bar from before the first; that is not a Back.
            if link != self._link and not getattr(self._run, "edited", False):
                self._adopt(link)
                self._link = link
                self._mirrored = self.to_query()
            self._run.edited = False
            current = self.to_query()
            if current == self._mirrored and link == self._link:
                return None
            self._link = current
            self._mirrored = current
            return current

    def _adopt(self, link: Query) -> None:
        self.link_faults = []
        self.notice = None
        self.refused = {}
        size = sum(len(key) + len(value) for key, values in link.items() for value in values)
        if size > MAX_LINK:
            self.link_faults.append(f"This link has {size:,} characters; the limit is {MAX_LINK:,}.")
            link = {"p": ["?/-/-/-"]}
        draft = self._read("position", read_draft, link)
        if draft is None and "p" in link:
            self.refused["text"] = link["p"][0][:1000]
        draft = draft or Draft.of(Table.new(3))
        if write_draft(draft) != write_draft(self.draft):
            self.editor.change(draft)
        for name, meaning in _PARTS.items():
            part = self._read(meaning, getattr(self, name).from_query, link)
            if part is not None and part.to_query() != getattr(self, name).to_query():
                setattr(self, name, part)

    def _read(self, meaning: str, reader: Callable[[Query], Any], link: Query) -> Any:
        try:
            return reader(link)
        except InputError as error:
            self.link_faults.append(f"The {meaning} in this link cannot be opened. {error}")
            return None
