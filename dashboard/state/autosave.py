"""A tab's game goes into the library by itself."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from analysis.library import importing
from analysis.library.background import BACKGROUND
from analysis.library.database import LibraryError
from analysis.library.identity import have_same_moves, version_of
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, with_totals_from
from dashboard.state.playing import Playing
from engine.formats.saved_game import write_moves
from engine.record import Record


@dataclass
class Autosave:
    _saved: dict[str, str] = field(default_factory=dict)  # by key, the version that this tab last knew to be stored

    def save(self, store: Store, playing: Playing, before: Record | None, now: datetime | None = None) -> str | None:
        """Store a game that an edit has changed. Returns what the user should be told, if anything."""
        if not (playing.game.entries or playing.key):
            return None
        game = StoredGame.of(playing.game, playing.setup, playing.key)
        playing.key = game.key
        known = version_of(write_moves(before)) if before else ""
        try:
            stored = store.save(game, [known, playing.finished or "", self._saved.get(game.key, "")], now)
        except LibraryError as error:
            self._saved.setdefault(game.key, known)
            return f"This game was not stored, but the page’s address still holds it. {error}"
        playing.key = stored.key
        self._saved[stored.key] = version_of(stored.moves)
        if stored.finished and not game.finished:
            was_told, playing.finished = playing.finished, self._saved[stored.key]
            return None if was_told else "The library keeps this game as it ended, until it is finished again here."
        playing.finished = None
        playing.take_totals(stored.record)
        if game.finished:
            BACKGROUND.wake(store)
        if stored.key == game.key:
            return None
        return "The library has other moves for this game, from another tab or a later link. It now keeps both."

    def add(self, store: Store, file: importing.Contents, now: datetime) -> StoredGame:
        """Store a file's one game, unless it is there already, and return the library's."""
        stored = importing.add(store, [file], now=now).games[0].game
        if have_same_moves(stored, file.games[0]):
            self._saved[stored.key] = version_of(stored.moves)
        BACKGROUND.wake(store)
        return stored


def follow_earlier_rounds(store: Store, playing: Playing) -> None:
    """Give a match's round the totals that the library's earlier rounds lead to, as they may have been corrected."""
    if playing.record and playing.setup.match:
        with suppress(LibraryError):  # the link's own totals then stand
            game = StoredGame.of(playing.record, playing.setup)
            playing.take_totals(with_totals_from(game, store.rounds(playing.setup.match)).record)
