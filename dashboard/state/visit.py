"""What a visitor does that reaches across pages: starting games, opening files, and joining tables."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import parse_qs

from analysis.advice.question import Question
from analysis.library import importing
from analysis.library.database import LibraryError
from analysis.library.friends import known_from
from analysis.library.identity import have_same_moves
from analysis.library.importing import Contents, CorrectionError
from analysis.library.people import is_named
from analysis.library.standings import Period, among_people
from analysis.library.stored_game import StoredGame
from analysis.library.visitors import VisitorsStore
from analysis.play import dealing
from analysis.play.setup import Setup, new_key, read_saved
from analysis.players.model import default_model
from analysis.players.styles import UNSET, Prior
from analysis.teaching.lessons import Step
from dashboard.state.autosave import Autosave
from dashboard.state.browsing import Browsing
from dashboard.state.draft import Draft
from dashboard.state.learning import TABLE
from dashboard.state.link import LinkedState
from dashboard.state.new_game import NewGame
from dashboard.state.playing import Playing
from dashboard.state.rooms import Attendance, Kind
from dashboard.state.serving import rooms
from dashboard.state.shared_table import Place, SharedTable
from dashboard.state.sitting import Sitting
from dashboard.state.tab import PAGE, Tab
from engine import Action, InputError
from engine.formats.code_pages import WESTERN
from engine.formats.files import is_document, is_in_code_page, read_document
from engine.formats.final_scores import final_scores
from engine.formats.saved_game import is_json
from engine.formats.score_sheet import Sheet
from engine.formats.sheet_facts import UNSAID, SheetRules
from engine.names import YOU, is_placeholder, with_name
from engine.record import Record


@dataclass
class Visit(Tab):
    attendance: Attendance | None = None  # at the room of the page that is open
    room_fault: str | None = None  # why that room could not be entered
    invitation: str | None = field(default=None, repr=False)  # from another device, until it is answered
    going_to: str | None = None
    code_page: str = WESTERN  # for their files that are not Unicode
    read_again: Callable[[], None] | None = None  # opens the game's file afresh, while its encoding is in doubt
    chosen_table: Prior | None = None  # by a tap and not by a link, so it is remembered for later visits

    def set_my_table(self, table: Prior) -> None:
        if table != self.my_table:
            self.practising.move_on()  # its problem was chosen for other rivals
        self.playing.setup = replace(self.playing.setup, table=table)

    def choose_my_table(self, table: Prior) -> None:
        self.set_my_table(table)
        self.chosen_table = table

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
        self.start(Playing(*dealing.game_from(draft.table.counted(), draft.names, styles, setup, default_model())))

    def start(self, playing: Playing) -> None:
        """Put a game on the Game page. Undo stops at its start, or it could go on to take an earlier game apart."""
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
        """Make the first name that the user gives themself that of the library's owner."""
        with suppress(LibraryError):  # storing the game then says what is wrong
            if self.library and not is_placeholder(name) and not is_named(self.library.own_name()):
                self.library.set_own_name(name)

    def start_new_game(self) -> None:
        """Start the game that the form describes.

        A real game's readings start from all that its players have played.
        """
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
        """Open or close the review.

        At a shared table, it is of the library's copy of the finished game, if there is one.
        """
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
        following = dealing.next_game(self.playing.game, setup, default_model())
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
        if is_document(data, PAGE):
            self._adopt(parse_qs(str(read_document(data, PAGE, 1).get("link"))))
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
        """Open a stored game. One that was saved in play goes on, and any other opens in the review."""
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
