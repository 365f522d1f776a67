"""Reviews and the library as DataFrames."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.library.database import library_path
from analysis.library.friends import friend_named, full_reading, people_in
from analysis.library.grades import Error, GradedGame, grade, grading_of
from analysis.library.store import Store
from analysis.play.setup import Setup, read_saved
from analysis.players.model import default_model
from analysis.players.reading import Reading
from analysis.review.reviews import review
from engine.formats.code_pages import checked_encoding
from engine.formats.files import read_file
from engine.formats.sheet_facts import SheetRules

_DECISIONS = (
    "position",
    "player",
    "played",
    "best",
    "win",
    "loss",
    "loss_against_strong",
    "points_lost",
    "grade",
    "mark",
)


def review_game(
    file: str | PathLike[str],
    *,
    players: Sequence[str] | None = None,
    game: int | None = None,
    rollouts: int | None = None,
    seed: int = 0,
    encoding: str | None = None,
    **rules: Any,
) -> pd.DataFrame:
    """A row for each unforced decision of a saved game or score sheet, as in `nothanks review --json`.

    A sheet's `rules` are `tactical`, `start` and `removed`. `encoding` is that of text that is not Unicode.
    """
    names = None if players is None else list(players)
    code_page = encoding and checked_encoding(encoding)
    record, saved = read_saved(read_file(Path(file)), names, game, SheetRules(**rules), code_page)
    setup = saved or Setup()
    styles = setup.styles(len(record.names))
    found = review(record, styles=styles, viewer=setup.viewer(record), aided=setup.aided, rollouts=rollouts, seed=seed)
    return pd.DataFrame(found.to_dict()["decisions"], columns=_DECISIONS)


class Library:
    """The stored games, as DataFrames. Without a `file`, this is the library that the dashboard uses."""

    def __init__(self, file: str | PathLike[str] | None = None) -> None:
        self._store = Store(library_path(None if file is None else Path(file)))

    def games(self) -> pd.DataFrame:
        """A row for each seat of each game."""
        own_name = self._store.own_name()
        rows = []
        for game in self._store.games():
            shares = game.win_shares
            for seat, (name, score) in enumerate(zip(game.names, game.scores, strict=True)):
                is_me = seat == game.my_seat(own_name)
                rows.append((game.key, game.time, game.finished, seat, name, is_me, score, shares and shares[seat]))
        return _frame(rows, ("game", "played", "finished", "seat", "name", "me", "score", "win"))

    def players(self) -> pd.DataFrame:
        """A row for each named person, with their record."""
        rows = [friend.to_dict() for friend in people_in(self._store.games(), self._store.own_name()).values()]
        return pd.DataFrame(rows, columns=("name", "games", "finished", "wins", "mean_score", "even_wins"))

    def reading(self, name: str) -> Reading:
        """A person's habits, from all that they have played."""
        return full_reading(self._store, friend_named(self._store, name), default_model())

    def results(self) -> pd.DataFrame:
        """A row for each finished game of the user's, with their luck and what their clear errors cost."""
        rows = [
            (g.game.key, g.game.time, g.decisions, len(g.errors), g.given_up, g.luck, len(g.missed))
            for g in self._graded()
        ]
        return _frame(rows, ("game", "played", "decisions", "errors", "given_up", "luck", "missed_chances"))

    def errors(self) -> pd.DataFrame:
        """A row for each clear error of the user's."""
        rows = [(each.game.key, *error) for each in self._graded() for error in each.errors]
        return pd.DataFrame(rows, columns=("game", *Error._fields))

    def _graded(self) -> list[GradedGame]:
        graded, waiting = grading_of(self._store, default_model())
        graded += [grade(self._store, game, seat, default_model()) for game, seat in waiting]
        return sorted(graded, key=lambda each: each.game.time)


def _frame(rows: Sequence[Sequence[Any]], columns: Sequence[str]) -> pd.DataFrame:
    """A DataFrame of rows whose second column is when a game was played, which is put on this computer's clock."""
    local = [(key, played.astimezone().replace(tzinfo=None), *rest) for key, played, *rest in rows]
    return pd.DataFrame(local, columns=list(columns)).astype({"played": "datetime64[s]"})
