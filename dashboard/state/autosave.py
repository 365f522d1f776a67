"""A tab's game goes into the library by itself."""

from dataclasses import dataclass, field

from analysis.library import importing
from analysis.library.background import background_of
from analysis.library.database import LibraryError
from analysis.library.likeness import have_same_moves
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame
from dashboard.state.playing import Playing
from engine.formats.saved_game import write_moves
from engine.record import Record


@dataclass
class Autosave:
    """Each method returns what the user should be told, if anything."""

    _saved: dict[str, str] = field(default_factory=dict)  # by key, the moves that this tab last knew to be stored

    def save(self, store: Store, playing: Playing, before: Record | None) -> str | None:
        """Store a game that an edit has changed."""
        if not (playing.game.entries or playing.key):
            return None
        game = StoredGame.of(playing.game, playing.saved_setup, playing.key)
        playing.key = game.key
        known = [write_moves(before)] if before else []
        try:
            playing.key = store.save(game, [*known, self._saved.get(game.key, "")])
        except LibraryError as error:
            self._saved.setdefault(game.key, next(iter(known), ""))
            return f"This game was not stored, but the page’s address still holds it. {error}"
        self._saved[playing.key] = game.moves
        if game.finished:
            background_of(store).wake()
        if playing.key == game.key:
            return None
        return "The library has other moves for this game, from another tab or a later link. It now keeps both."

    def add(self, store: Store, playing: Playing, played: str | None) -> str | None:
        """Store a game from a file, unless it is there already."""
        game = StoredGame.of(playing.game, playing.saved_setup, played=played)
        try:
            ((stored, _),) = importing.add(store, [importing.Contents([game])])
        except importing.CorrectionError:
            return "This game was not stored, as it is nearly one in the library. Add it there to replace that one."
        except LibraryError as error:
            return f"This game was not stored. {error}"
        playing.key = stored.key
        if have_same_moves(stored, game):
            self._saved[stored.key] = stored.moves
        background_of(store).wake()
        return None
