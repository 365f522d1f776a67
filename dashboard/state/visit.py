"""Everything that one browser tab holds. The link mirrors it, so a reload or a restart loses nothing."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields, replace
from datetime import datetime, tzinfo
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

from analysis.games import play
from analysis.games.setup import Setup, new_key, read_saved
from analysis.library import clock, importing
from analysis.library.database import LibraryError
from analysis.library.friends import known_from
from analysis.library.identity import have_same_moves
from analysis.library.importing import Contents, CorrectionError
from analysis.library.people import is_named
from analysis.library.standings import Period, among_people
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from analysis.library.visitors import VisitorsStore
from analysis.players.model import default_model
from analysis.players.styles import UNSET, Prior
from analysis.question import Question
from analysis.teaching.lessons import Step
from dashboard.state.autosave import Autosave, follow_earlier_rounds
from dashboard.state.browsing import Browsing
from dashboard.state.draft import Draft
from dashboard.state.learning import TABLE
from dashboard.state.link import MAX_LINK, UNDOABLE, LinkedState, encoded_length, only
from dashboard.state.link_fields import PARTS
from dashboard.state.link_fields.position import is_readable
from dashboard.state.new_game import NewGame
from dashboard.state.playing import Playing
from dashboard.state.query import Change, Query
from dashboard.state.rooms import Attendance, Kind
from dashboard.state.serving import rooms
from dashboard.state.shared_table import OvertakenError, Place, SharedTable
from dashboard.state.sitting import Sitting
from engine import Action, InputError
from engine.formats.code_pages import WESTERN
from engine.formats.files import is_document, is_in_code_page, read_document, write_document
from engine.formats.final_scores import final_scores
from engine.formats.saved_game import is_json
from engine.formats.score_sheet import Sheet
from engine.formats.sheet_facts import UNSAID, SheetRules
from engine.names import YOU, is_placeholder, with_name
from engine.position_text import MAX_LENGTH
from engine.record import Record

_PAGE = "nothanks-page"
POSITION_TEXT = "text"  # the key of its control
# Tells page.js what a link is to the browser's history, and never reaches the address bar.
ENTRY = "as"


class Refusal(NamedTuple):
    """Typed text that could not be used. It stays in its control while that still stands for `instead_of`."""

    text: str
    reason: str
    instead_of: str


@dataclass
class Visit(LinkedState):
    library: Store | None = None
    notice: str | None = None  # why the last edit was refused
    overtaken_at: int | None = None  # the ply that the notice is about; the next move at the table clears it
    attendance: Attendance | None = None  # at the room of the page that is open
    room_fault: str | None = None  # why that room could not be entered
    refused: dict[str, Refusal] = field(default_factory=dict)  # by control
    link_faults: list[str] = field(default_factory=list)
    invitation: str | None = field(default=None, repr=False)  # from another device, until it is answered
    is_welcomed: bool = False  # whether Position greets a first visit, which it does until the visitor acts there
    going_to: str | None = None
    zone: tzinfo | None = None  # the visitor's, if it is known
    code_page: str = WESTERN  # for their files that are not Unicode
    read_again: Callable[[], None] | None = None  # opens the game's file afresh, while its encoding is in doubt
    chosen_table: Prior | None = None  # by a tap and not by a link, so it is remembered for later visits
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

    def set_my_table(self, table: Prior) -> None:
        if table != self.my_table:
            self.practising.move_on()  # its problem was chosen for other rivals
        self.playing.setup = replace(self.playing.setup, table=table)

    def choose_my_table(self, table: Prior) -> None:
        self.set_my_table(table)
        self.chosen_table = table

    @property
    def has_link(self) -> bool:
        return self._address is not None

    def to_query(self) -> Query:
        """The greeting's example stays out of the link, so that a reload or a friend is greeted too."""
        return {key: values for key, values in super().to_query().items() if key != "p" or not self.is_welcomed}

    def question(self, draft: Draft | None = None) -> Question:
        """The question about the Position page's table, or another, with “Your rivals” applied."""
        return (draft or self.draft).question(self.my_table)

    def open(self, draft: Draft) -> None:
        self.editor.change(draft)
        self.editor.place = None
        self.going_to = "position"

    def explain(self, draft: Draft, lesson: str) -> None:
        """Take a table to Learn, for a class to vote on or to see how its verdict is found."""
        question = replace(self.question(draft), rollouts=None)
        can_choose = Action.PASS in question.position.actions
        names = draft.position_names if draft.is_named else ()
        self.learning.bring(Step.of(question, names) if can_choose or lesson == TABLE else None, lesson)
        self.going_to = "learn"

    def play_out(self) -> None:
        """Go on from the Position page's table in a game against bots."""
        draft = self.draft
        styles = draft.seated_styles(self.my_table)
        setup = Setup(draft.me, tutor=True)
        self.start(Playing(*play.game_from(draft.table.counted(), draft.names, styles, setup, default_model())))

    def start(self, playing: Playing) -> None:
        """Undo stops at a game's start, or it could go on to take an earlier game apart."""
        if playing.game.table.standing.rounds and not playing.setup.match and not playing.is_stored:
            playing.setup = replace(playing.setup, match=new_key())
        playing.setup = replace(playing.setup, table=self.my_table)
        self.playing = playing
        self.new_game = NewGame()
        self.read_again = None
        self.history = self.history.without("game")
        self.going_to = "game"
        self._entry = "view"

    def open_form(self, way: str) -> None:
        self.new_game.way = way
        if (setup := self.playing.setup).is_solo and len(set(setup.bots)) == 1 and setup.bots[0]:
            self.new_game.choose_level(setup.bots[0])
        self.going_to = "game"

    def recall_players(self) -> None:
        """Once for each form, fill in the user and the players of their last game among people."""
        form = self.new_game
        if form.has_recalled or form != NewGame(way=form.way, is_online=form.is_online, bots=form.bots):
            return
        form.has_recalled = True
        own_name = self._own_name()
        games = [StoredGame.of(self.playing.record, self.playing.setup)] if self.playing.record else []
        with suppress(LibraryError):
            games = [*(self.library.games() if self.library else ()), *games]
        for game in reversed(among_people(games)):
            if (me := game.my_seat(own_name) if self.library else self.playing.me) is not None:
                people = game.people.values()
                form.recall([name if seat in people else YOU for seat, name in enumerate(game.names)], me)
                break
        if is_named(own_name):
            form.rename(0, own_name)

    def _note_own_name(self, name: str) -> None:
        """The first name that the user gives themself becomes that of the library's owner."""
        with suppress(LibraryError):  # storing the game then says what is wrong
            if self.library and not is_placeholder(name) and not is_named(self.library.own_name()):
                self.library.set_own_name(name)

    def start_new_game(self) -> None:
        """A real game's readings start from all that its players have played."""
        playing = self.new_game.started()
        if not playing.setup.bots:
            self._note_own_name(playing.game.names[0])
            known = known_from(self.library, StoredGame.of(playing.game, None), default_model())
            playing.setup = replace(playing.setup, known=known)
        self.start(playing)

    def keep_scores(self) -> None:
        """Store the form's names and final scores as a game, and show the standings."""
        form = self.new_game
        if self.library is None:
            raise InputError("This dashboard stores no games.")
        is_today = form.day in (None, self.now.date().isoformat())
        played = self.now.isoformat() if is_today else f"{form.day}T00:00:00"
        result = final_scores(form.names, form.scores[: form.players], played)
        self._note_own_name(result.names[0])
        importing.add(self.library, [Contents([StoredGame.of_scores(result)])], replacing=False, now=self.now)
        self.new_game = NewGame()
        self.browsing = Browsing("friends", period=Period.TONIGHT if is_today else Period.EVER)
        self.going_to = "library"

    def own_place(self, member: str, name: str) -> Place:
        return Place(name, member, self.library is not None, str(self.my_table))

    def open_table(self, member: str) -> None:
        """Open a shared table as the form describes it, with this browser as its host."""
        table = self.new_game.shared_table(self.own_place(member, self.new_game.typed[0]))
        self.join_table(rooms().open(Kind.TABLE, member, str(table)))
        self._note_own_name(table.places[0].name)

    def join_table(self, code: str) -> None:
        if code != self.playing.room or self.playing.reviewing:
            self.playing = Playing(setup=Setup(table=self.my_table), room=code)
            self.history = self.history.without("game")
        self.new_game = NewGame()
        self.read_again = None
        self.going_to = "game"

    def sit_down(self, sitting: Sitting, seat: int) -> None:
        own = sitting.seat
        name = self.new_game.typed[0] if own is None else sitting.table.places[own].name
        sitting.change(lambda table, _: table.sit(seat, self.own_place(sitting.member, name)))
        if isinstance(self.library, VisitorsStore):  # a library that everyone shares is the host's
            self._note_own_name(sitting.table.places[seat].name)

    def show_review(self, reviewing: bool) -> None:
        """At a shared table, the review is of the library's copy of the finished game, if it has one."""
        playing = self.playing
        if reviewing and (shared := playing.shared):
            if not playing.game.table.is_over:
                raise InputError("At a shared table, the review opens when the game is over.")
            playing.reviewed, playing.moment, playing.is_stored = shared.seat, None, True
            with suppress(InputError):
                if self.library and (setup := self.library.game(shared.table.key).setup):
                    playing.setup = replace(playing.setup, known=setup.known)
        playing.reviewing = reviewing

    def carry_on(self) -> None:
        """Follow a real game from the Position page's table. The user's seat is “You”, unless it has a name."""
        draft = self.draft
        names = with_name(draft.names, draft.me, YOU) if is_placeholder(draft.names[draft.me]) else draft.names
        setup = Setup(draft.me, known=draft.styles if set(draft.styles) != {UNSET} else ())
        self.start(Playing(Record.picked_up(names, draft.table), setup))

    def play_again(self) -> None:
        """Start the next game of the same players. A match's next round is the library's, if that has been begun."""
        setup = self.playing.setup
        if shared := self.playing.shared:
            shared.as_host(SharedTable.play_again)
            return
        if not self.playing.game.table.is_over:
            return
        with suppress(LibraryError):
            for game in reversed(self.library.rounds(setup.match) if self.library and setup.match else []):
                if game.round == setup.round + 1:
                    self.reopen(game)
                    return
        following = play.next_game(self.playing.game, setup, default_model())
        self.start(Playing(*following, advises=self.playing.advises, first_unseen=0))

    def store_waiting_answers(self) -> None:
        """Hand the library the answers that it could not take. Those in a link that was made with another stay out."""
        state = self.practising
        if self.library and state.waiting and state.waiting_for == self.library.mark:
            self.library.add_answers(state.waiting)
        if self.library:
            state.waiting, state.waiting_for = (), None

    def start_afresh(self) -> None:
        """Drop all that this tab holds, which it could otherwise store again."""
        vars(self).update(vars(LinkedState()), chosen_table=None, read_again=None, _autosave=Autosave())
        self._entry = "view"

    def saved_page(self) -> str:
        return write_document(_PAGE, 1, {"link": urlencode(self.to_query(), doseq=True)})

    def load_game(
        self,
        data: bytes,
        players: Sequence[str] | None = None,
        game: int | None = None,
        said: SheetRules = UNSAID,
        *,
        mends_names: bool = False,
    ) -> None:
        """Open a saved game, a score sheet, or a saved page. Once its encoding is chosen, it `mends_names`."""
        if is_document(data, _PAGE):
            self._adopt(parse_qs(str(read_document(data, _PAGE, 1).get("link"))))
            self.playing.is_stored = True
            self._entry = "view"
            return
        record, setup = read_saved(data, players, game, said, self.code_page)
        loaded = StoredGame.of(record, setup)
        stored = None
        notice = None
        try:
            if self.library:
                played = "" if is_json(data) else Sheet(data, code_page=self.code_page).played(game or 1)
                file = Contents([replace(loaded, played=played)], mends_names=mends_names)
                stored = self._autosave.add(self.library, file, self.now)
        except CorrectionError:
            notice = "This game was not stored, as it is nearly one in the library. Add it there to replace that one."
        except InputError as error:  # which does not keep the game from being reviewed
            notice = f"This game was not stored. {error}"
        # A sheet says nothing of the setup, so the library's own game is the fuller.
        self.reopen(stored if stored and not setup and have_same_moves(stored, loaded) else loaded)
        self.playing.key = stored.key if stored else None
        self.notice = notice
        if is_in_code_page(data):
            self.read_again = partial(self.load_game, data, players, game, said, mends_names=True)

    def reopen(self, game: StoredGame) -> None:
        """A game that was saved in play goes on. Any other opens in the review, and advises the user's own seat."""
        setup = game.setup or Setup(game.my_seat(self._own_name()) or 0, table=self.my_table)
        self.set_my_table(setup.table)
        self.start(Playing(game.record, setup, game.finished or not game.setup, key=game.key, is_stored=True))

    def _own_name(self) -> str:
        with suppress(LibraryError):
            return self.library.own_name() if self.library else ""
        return ""

    @property
    def reviewed(self) -> int:
        """The seat whose story the review tells: the one chosen, or else the user's own, or else the advised one."""
        playing = self.playing
        if playing.viewer is not None or playing.reviewed is not None:
            return (playing.reviewed or 0) if playing.viewer is None else playing.viewer
        own = StoredGame.of(playing.game, playing.setup).my_seat(self._own_name())
        return playing.me if own is None else own

    def drop_erased(self) -> None:
        """Take erased names and readings out of this tab's game, which would otherwise store them again."""
        playing = self.playing
        for game in self.library.games() if self.library and playing.record else ():
            if game.key == playing.key and game.starter == playing.game.opening.turn:
                playing.record = replace(playing.game, names=game.names)
                playing.setup = replace(game.setup or playing.setup, table=self.my_table)
                playing.is_stored = True
                self.history = self.history.without("game")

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
        """Parts that the link leaves as they are stay the same objects, with all that a link does not hold."""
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
