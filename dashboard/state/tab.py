"""One browser tab's state, kept in step with its link, its history of edits and the library."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from datetime import datetime, tzinfo
from typing import NamedTuple
from urllib.parse import urlencode

from analysis.library import clock
from analysis.library.store import Store
from analysis.players.styles import Prior
from dashboard.state.autosave import Autosave, follow_earlier_rounds
from dashboard.state.draft import Draft
from dashboard.state.link import MAX_LINK, UNDOABLE, LinkedState, encoded_length, only
from dashboard.state.link_fields import PARTS
from dashboard.state.link_fields.position import is_readable
from dashboard.state.query import Change, Query
from dashboard.state.shared_table import OvertakenError
from engine import InputError
from engine.formats.files import write_document
from engine.position_text import MAX_LENGTH

PAGE = "nothanks-page"
POSITION_TEXT = "text"  # the key of its control
# Tells page.js what a link is to the browser's history, and never reaches the address bar.
ENTRY = "as"


class Refusal(NamedTuple):
    """Typed text that could not be used. It stays in its control while that still stands for `instead_of`."""

    text: str
    reason: str
    instead_of: str


@dataclass
class Tab(LinkedState):
    library: Store | None = None
    notice: str | None = None  # why the last edit was refused
    overtaken_at: int | None = None  # the ply that the notice is about; the next move at the table clears it
    refused: dict[str, Refusal] = field(default_factory=dict)  # by control
    link_faults: list[str] = field(default_factory=list)
    is_welcomed: bool = False  # whether Position greets a first visit, which it does until the visitor acts there
    zone: tzinfo | None = None  # the visitor's, if it is known
    unsent: list[Query] = field(default_factory=list)  # a link for each action that the browser has not been told of
    lock: threading.RLock = field(default_factory=threading.RLock)

    _autosave: Autosave = field(default_factory=Autosave)
    _entry: str = ""  # what the running action is to the browser's history, if it is no new edit
    _address: Query | None = None  # the address bar, as last read or written
    _mirrored: Query | None = None  # what this visit would have written then
    _known: set[int] = field(default_factory=set)  # the hashes of all links read or written

    @property
    def draft(self) -> Draft:
        """The table that the Position page shows."""
        return self.editor.draft.shown

    @property
    def now(self) -> datetime:
        return clock.now(self.zone)

    @property
    def my_table(self) -> Prior:
        """Who the visitor plays with. It stands for every rival who has no style or reading of their own."""
        return self.playing.setup.table

    @property
    def has_link(self) -> bool:
        return self._address is not None

    def to_query(self) -> Query:
        """The link. It leaves out the greeting's example, so that a reload or a friend is greeted too."""
        return {key: values for key, values in super().to_query().items() if key != "p" or not self.is_welcomed}

    def saved_page(self) -> str:
        return write_document(PAGE, 1, {"link": urlencode(self.to_query(), doseq=True)})

    def can_step(self, page: str, *, back: bool) -> bool:
        """Whether a page has anything to undo (`back`) or to redo. Before its edits come a game's own moves."""
        return self.history.has(page, back=back) or (page == "game" and self.playing.can_step(back=back))

    def step(self, page: str, *, back: bool) -> None:
        """Undo or redo the last thing done on a page."""
        if not self.can_step(page, back=back):
            return
        if page == "game" and self.playing.shared:  # whose steps are everyone's, and no part of this tab's history
            self.playing.step(back=back)
            return
        self._entry = f"{'undo' if back else 'redo'} {page}"
        now = self.edits(page)
        if not self.history.has(page, back=back):
            self.playing.step(back=True)
            self.history = self.history.before(page, self.edits(page), now)
        history, edits = self.history.stepped(page, now, back=back)
        name = UNDOABLE[page]
        faults: list[str] = []
        part = PARTS[name].read(only(self.fields_of(name), Change.VIEW, Change.QUIET) | edits, faults)
        if faults:
            self.history = history.without(page)
            raise InputError(f"That step no longer fits this page. {faults[0]}")
        self.history = history
        vars(getattr(self, name)).update(vars(part))  # in place, for taps that came with this one

    @contextmanager
    def editing(self) -> Iterator[None]:
        """A context for every action. Bad input becomes a notice, and anything else a step of the history."""
        with self.lock:  # a superseded run can still be going when the next one starts
            self.notice = self.overtaken_at = None
            self.link_faults = []
            self._entry = ""
            link = self.to_query()
            edits = {page: self.edits(page) for page in UNDOABLE}
            record, setup = self.playing.record, self.playing.setup
            try:
                yield
            except InputError as error:
                self.notice = str(error) or None
                self.overtaken_at = error.ply if isinstance(error, OvertakenError) else None
            if encoded_length(self.to_query()) > max(MAX_LINK, encoded_length(link)):
                history = self.history
                self._adopt(link)
                self.history = history
                self.notice = (
                    f"That would not fit in this page’s link, which holds {MAX_LINK:,} characters. "
                    "Remove a pinned scenario, or shorten your lesson."
                )
            for page, before in edits.items():
                if not self._entry and before != self.edits(page):
                    self.history = self.history.after(page, before, self.edits(page))
                    self._entry = f"edit {page}"
            self.is_welcomed &= edits["position"] == self.edits("position") and not self.playing.record
            playing = self.playing
            # “Your rivals” is for every page, so a change of it alone leaves the stored game as it is.
            has_changed = (playing.record, playing.setup) != (record, replace(setup, table=self.my_table))
            if self.library and playing.record and has_changed and not (playing.is_stored or playing.room):
                self.notice = self._autosave.save(self.library, playing, record, self.now) or self.notice
            playing.is_stored = False
            now = self.to_query()
            if only(now, Change.EDIT, Change.VIEW) != only(link, Change.EDIT, Change.VIEW):
                self.unsent.append(now | {ENTRY: [self._entry or "view"]})

    def sync(self, link: Query, *, moved: bool = False) -> list[Query]:
        """Take in a new link, or one that Back or Forward `moved` to. Returns the links to write, in order.

        Any other link is one of this tab's own that arrived late, with a quick second tap or a page's button.
        """
        link = {key: values for key, values in link.items() if key != ENTRY}
        with self.lock:
            if moved or _hash(link) not in self._known:
                history, edits, practising = self.history, self.edits(), self.practising
                self._adopt(link)
                if self._address is not None:
                    self.history = history.moved_to(self.history, edits, self.edits())
                mirrored = self.to_query()  # without what has changed since, so that it is written again
                if self.library:
                    follow_earlier_rounds(self.library, self.playing)
                if self._address is not None:
                    self.practising = practising.after_back(self.practising)
                self._address, self._mirrored, self.unsent = link, mirrored, []
            current = self.to_query()
            links, self.unsent = self.unsent, []
            if links or (link, current) != (self._address, self._mirrored):
                links.append(current | {ENTRY: ["same"]})
                self._address = self._mirrored = current
            self._known.update(map(_hash, (link, current, *links)))
            return links

    def _adopt(self, query: Query) -> None:
        """Take a link's state. Parts that it leaves as they are stay the same objects, with all that a link lacks."""
        self.notice = None
        self.refused = {}
        self.link_faults = []
        linked = LinkedState.read(query, self.link_faults)
        for name in (each.name for each in fields(linked)):
            if getattr(linked, name) != (self.playing.linked if name == "playing" else getattr(self, name)):
                setattr(self, name, getattr(linked, name))
        if any(query.get("p", [])) and not is_readable(query):
            self.refused[POSITION_TEXT] = Refusal(query["p"][0][:MAX_LENGTH], "", self.draft.text)


def _hash(link: Query) -> int:
    return hash(frozenset((key, *values) for key, values in link.items() if key != ENTRY))
