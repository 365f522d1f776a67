"""Everything that one browser tab holds. The link mirrors it, so a reload or a restart loses nothing."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode

from analysis.library.stored_game import StoredGame, new_key
from analysis.question import Question
from analysis.review.setup import Setup, rivals_of
from analysis.teaching.lessons import Step
from dashboard.state.borrowing import shortened, spelt_out
from dashboard.state.browsing import DRILL_FIELDS, Browsing
from dashboard.state.draft import Draft
from dashboard.state.editor import Editor
from dashboard.state.exploring import Exploring
from dashboard.state.game_link import read_playing, write_playing
from dashboard.state.keeping import Keeping
from dashboard.state.learning import TABLE, Learning
from dashboard.state.my_table import MyTable
from dashboard.state.new_game import NewGame
from dashboard.state.playing import Playing, played_out
from dashboard.state.position_link import first_example, read_editor, write_editor
from dashboard.state.practising import PROGRESS_FIELDS, Practising
from dashboard.state.query import Link, Query, length
from engine import Action, InputError
from engine.formats.files import is_document, read_document, write_document
from engine.formats.saved_game import read_game, read_setup, write_json
from engine.position_text import MAX_LENGTH
from engine.record import Record
from engine.table import Table

MAX_LINK = 30_000
SAFE_LINK = 4000  # what any proxy or chat program lets through
_PAGE = "nothanks-page"
POSITION_TEXT = "text"  # the key of its control
# Marks the link of a page button, which may be older than the last tap. A tab keeps its state when it follows one.
KEEP = "keep"
# A change to these alone is no step for Back.
QUIET_FIELDS = ("place", *PROGRESS_FIELDS, *DRILL_FIELDS)


class Refusal(NamedTuple):
    """Typed text that could not be used. It stays in its control while that still stands for `instead_of`."""

    text: str
    reason: str
    instead_of: str


@dataclass
class Visit:
    editor: Editor = field(default_factory=lambda: Editor(first_example()))
    my_table: MyTable = field(default_factory=MyTable)
    exploring: Exploring = field(default_factory=Exploring)
    playing: Playing = field(default_factory=Playing)
    new_game: NewGame = field(default_factory=NewGame)
    learning: Learning = field(default_factory=Learning)
    practising: Practising = field(default_factory=Practising)

    browsing: Browsing = field(default_factory=Browsing)
    keeping: Keeping | None = None  # if there is a library

    notice: str | None = None  # why the last edit was refused
    refused: dict[str, Refusal] = field(default_factory=dict)  # by control
    link_faults: list[str] = field(default_factory=list)
    going_to: str | None = None

    _link: Query | None = None  # the address bar, as last read or written
    _mirrored: Query | None = None  # what this visit would have written then
    # Whether this run began with the visitor's input. Runs overlap, each in a thread, so one flag would not do.
    _run: threading.local = field(default_factory=threading.local)
    lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def draft(self) -> Draft:
        """The table that the Position page shows."""
        return self.editor.draft.shown

    def set_my_table(self, style: str) -> None:
        if style != self.my_table.style:
            self.practising.start_afresh()  # its problem was chosen for other rivals
        self.my_table.style = style

    def question(self, draft: Draft | None = None) -> Question:
        """The question about the Position page's table, or another, with “My table” applied."""
        return (draft or self.draft).question(self.my_table)

    def open(self, draft: Draft, page: str = "position") -> None:
        self.editor.change(draft)
        self.editor.place = None
        self.going_to = page

    def play_out(self) -> None:
        """Go on from the Position page's table in a game against bots."""
        self.start(played_out(self.draft, self.my_table))
        self.going_to = "game"

    def start(self, playing: Playing) -> None:
        if playing.game.table.standing.rounds and not playing.setup.match and not playing.is_stored:
            playing.setup = replace(playing.setup, match=new_key())
        self.playing = playing
        self.new_game = NewGame()

    def start_new_game(self) -> None:
        playing = self.new_game.started()
        if self.keeping and not playing.setup.bots:
            self.keeping.introduce(playing)
        self.start(playing)

    def _setup(self) -> dict[str, Any]:
        """What a file keeps beside the moves. Nothing, for a sheet in which the user has not said who they were."""
        playing = self.playing
        is_bare = playing.is_sheet and playing.setup == Setup()
        return {} if is_bare else playing.setup.to_dict() | {"table": self.my_table.style}

    def saved_game(self) -> str:
        return write_json(self.playing.game, self._setup())

    def saved_page(self) -> str:
        return write_document(_PAGE, 1, {"link": urlencode(self.to_query(), doseq=True)})

    def load_game(self, data: bytes, players: Sequence[str] | None = None, game: int | None = None) -> None:
        """A saved game, a score sheet, or a saved page."""
        if is_document(data, _PAGE):
            self._adopt(parse_qs(str(read_document(data, _PAGE, 1).get("link"))))
            self.playing.is_stored = True
            return
        saved = read_setup(data)
        self._resume(read_game(data, players, game=game), saved)
        if self.keeping:
            self.notice = self.keeping.add(self.playing, saved)

    def reopen(self, game: StoredGame, moment: int | None = None) -> None:
        self._resume(game.record, game.setup)
        self.playing.key = game.key
        self.playing.moment = moment
        self.going_to = "game"

    def _resume(self, record: Record, saved: dict[str, Any]) -> None:
        """A game that was saved in play goes on. Any other opens in the review."""
        setup = Setup.from_dict(saved, record)
        if "table" in saved:
            self.set_my_table(rivals_of(saved))
        self.start(Playing(record, setup, record.table.is_over or not saved, is_sheet=not saved, is_stored=True))

    def heard(self) -> None:
        """Note that this run began with input, so that the address bar that came with it may be out of date."""
        self._run.heard = True

    @property
    def was_heard(self) -> bool:
        return getattr(self._run, "heard", False)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """A context for every edit, in which bad input becomes a notice and changes nothing."""
        with self.lock:  # a superseded run can still be going when the next one starts
            self.heard()
            self.notice = None
            self.link_faults = []
            before = self.to_query()
            game = self.playing.record
            setup = self.playing.setup
            try:
                yield
            except InputError as error:
                self.notice = str(error)
            if length(self.to_query()) > MAX_LINK:
                self._adopt(before)
                self.notice = (
                    f"That would not fit in this page’s link, which holds {MAX_LINK:,} characters. "
                    "Remove a pinned scenario, or shorten your lesson."
                )
            playing = self.playing
            if (
                self.keeping
                and playing.record
                and (playing.record, playing.setup) != (game, setup)
                and not playing.is_stored
            ):
                self.notice = self.keeping.keep(playing, self._setup(), game) or self.notice
            playing.is_stored = False

    def to_query(self) -> Query:
        position = shortened(write_editor(self.editor), self.playing, self.my_table)
        before_game = position | self.my_table.to_query() | self.exploring.to_query()
        game = write_playing(self.playing) | self.new_game.to_query()
        return before_game | game | self.learning.to_query() | self.practising.to_query() | self.browsing.to_query()

    @property
    def is_ahead_of_link(self) -> bool:
        return self.to_query() != self._mirrored

    def explain(self, draft: Draft, lesson: str) -> None:
        """Take a table to Learn, for a class to vote on or to see how its verdict is found."""
        question = replace(self.question(draft), rollouts=None)
        can_choose = Action.PASS in question.position.actions
        names = draft.position_names if draft.is_named else ()
        self.learning.bring(Step.of(question, names) if can_choose or lesson == TABLE else None, lesson)
        self.going_to = "learn"

    def sync(self, link: Query) -> Query | None:
        """Take in a link that the visitor has moved to. Returns the link to write, if it is out of date."""
        with self.lock:
            is_first = self._link is None
            # A quick second tap arrives with the address bar from before the first; that is not a Back.
            is_late = self.was_heard or self.going_to or (KEEP in link and not is_first)
            if link != self._link and not is_late:
                practising = self.practising
                self._adopt(link)
                self._link = link
                self._mirrored = self.to_query()
                if is_first:
                    self.editor.history = []
                else:
                    self.practising = practising.after_back(self.practising)
            self._run.heard = False
            current = self.to_query()
            if current == self._mirrored and link == self._link and KEEP not in link:
                return None
            self._link = current
            self._mirrored = current
            return current

    def _adopt(self, query: Query) -> None:
        """Parts that the link leaves as they are stay the same objects, with their Undo and Redo."""
        self.notice = None
        self.refused = {}
        link = Link(query)
        if (size := length(query)) > MAX_LINK:
            link = Link({"p": ["?/-/-/-"]}, faults=[f"This link has {size:,} characters; the limit is {MAX_LINK:,}."])
        self.link_faults = link.faults
        my_table = MyTable.from_link(link.part("kind of table"))
        playing = read_playing(link.part("game"))
        editor = read_editor(link.part("position", spelt_out(link.query, playing, my_table)))
        if editor is None:
            editor = Editor(Draft.of(Table.new(3)))
            self.refused[POSITION_TEXT] = Refusal(query["p"][0][:MAX_LENGTH], "", editor.draft.text)
        self.editor.change(editor.draft)
        self.editor.place = editor.place
        parts = {
            "my_table": my_table,
            "exploring": Exploring.from_link(link.part("view")),
            "playing": playing,
            "new_game": NewGame.from_link(link.part("new game")),
            "learning": Learning.from_link(link.part("lesson")),
            "practising": Practising.from_link(link.part("practice")),
            "browsing": Browsing.from_link(link.part("library page")),
        }
        for name, part in parts.items():
            if part != getattr(self, name):
                setattr(self, name, part)
