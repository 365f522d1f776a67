"""Who is ahead among the library's people: tonight, this year or ever."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from analysis.library.clock import day_of
from analysis.library.friends import Friend, people_in
from analysis.library.grades import RECENT_GAMES, friends_scale, grading_of, marks_of
from analysis.library.people import is_named
from analysis.library.store import Store
from analysis.library.stored_game import StoredGame, seats_of
from analysis.players.model import Model
from analysis.review.rating import Rating
from engine.names import YOU, name_key


class Period(StrEnum):
    TONIGHT = "tonight"
    YEAR = "year"
    EVER = "ever"

    def holds(self, game: StoredGame, now: datetime) -> bool:
        today = day_of(now)
        day = day_of(game.time, now.tzinfo) if game.has_time else game.time.date()
        is_tonight = day == today or (not game.has_time and day == now.date())
        return self is Period.EVER or is_tonight or (self is Period.YEAR and day.year == today.year)


class Standing(NamedTuple):
    name: str
    is_owner: bool
    games: int
    wins: float
    even_wins: float  # what chance alone would give at those sizes of table
    mean_score: float | None
    rating: Rating | None  # from those of their latest games in the period that have been graded


def among_people(games: list[StoredGame]) -> list[StoredGame]:
    """The games that count for the standings, which leaves out practice against bots."""
    return [game for game in games if not (game.setup and game.setup.is_solo)]


def wins_against_bots(games: list[StoredGame]) -> dict[str, list[float]]:
    """By style: the person's share of the win in each finished game against bots that all played it."""
    found: dict[str, list[float]] = {}
    for game in games:
        setup, shares = game.setup, game.win_shares
        if setup and shares and setup.is_solo and len(set(setup.bots)) == 1:
            found.setdefault(str(setup.bots[0]), []).append(shares[setup.me])
    return found


def standings(store: Store, period: Period, now: datetime, model: Model) -> list[Standing]:
    """A row for each person who played in the period, those who are furthest ahead of an even share first."""
    own_name = store.own_name()
    games = [game for game in among_people(store.games()) if period.holds(game, now)]
    people = people_in(games, own_name)
    owner = own_name if is_named(own_name) else YOU
    if own := seats_of(own_name, games):
        people[name_key(owner)] = Friend(owner, tuple(own))
    recent = {key: person.finished[-RECENT_GAMES:] for key, person in people.items()}
    graded = grading_of(store, model, [each for seats in recent.values() for each in seats]).graded
    by_seat = {(each.game.key, each.seat): each for each in graded}
    rows = []
    for key, person in people.items():
        theirs = [by_seat[game.key, seat] for game, seat in recent[key] if (game.key, seat) in by_seat]
        rating = friends_scale(theirs, model).rating(marks) if (marks := marks_of(theirs)) else None
        record = person.to_dict()
        figures = (record[each] for each in ("finished", "wins", "even_wins", "mean_score"))
        rows.append(Standing._make((person.name, key == name_key(owner), *figures, rating)))
    return sorted(rows, key=lambda row: (not row.games, round(row.even_wins - row.wins, 6), row.mean_score or 0))
