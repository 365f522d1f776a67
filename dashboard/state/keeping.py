"""A tab's use of the library: its game goes in by itself, and friends come out of it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.library.background import background_of
from analysis.library.database import LibraryError
from analysis.library.friends import Friend, friends_in, full_reading
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, fingerprint_of
from analysis.players.model import default_model
from analysis.players.population import MIXED
from dashboard.state.playing import Playing
from engine.names import name_key
from engine.record import Record


@dataclass
class Keeping:
    store: Store
    _saved: dict[str, str] = field(default_factory=dict)  # by key, the fingerprint that this tab last knew to be stored

    def keep(self, playing: Playing, setup: dict[str, Any], before: Record | None) -> str | None:
        """Store a game that an edit has changed. Returns what the user should be told, if anything."""
        if not (playing.game.entries or playing.key):
            return None
        game = StoredGame.of(playing.game, setup, playing.key)
        playing.key = game.key
        known = [fingerprint_of(before)] if before else []
        try:
            playing.key = self.store.save(game, [*known, self._saved.get(game.key, "")])
        except LibraryError as error:
            self._saved.setdefault(game.key, next(iter(known), ""))
            return f"This game was not stored, but the page’s address still holds it. {error}"
        self._saved[playing.key] = game.fingerprint
        if game.finished:
            self.wake()
        if playing.key == game.key:
            return None
        return "The library has other moves for this game, from another tab or a later link. It now keeps both."

    def add(self, playing: Playing, setup: dict[str, Any]) -> str | None:
        """Store a game from a file, unless it is there already."""
        try:
            ((playing.key, _),) = self.store.add([StoredGame.of(playing.game, setup)])
        except LibraryError as error:
            return f"This game was not stored. {error}"
        self.wake()
        return None

    def wake(self) -> None:
        background_of(self.store).wake()

    def friends(self) -> dict[str, Friend]:
        """Nobody, if the library cannot be read: its own page says why."""
        with suppress(LibraryError):
            return friends_in(self.store.games())
        return {}

    def style_of(self, name: str) -> str:
        friend = self.friends().get(name_key(name))
        return str(full_reading(self.store, friend, default_model())) if friend else MIXED

    def introduce(self, playing: Playing) -> None:
        """Start a new real game's readings from all that its players have played."""
        known = tuple(map(self.style_of, playing.game.names))
        if set(known) != {MIXED}:
            playing.setup = replace(playing.setup, known=known)
