"""The library in plain sentences."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import islice

from analysis.library.friends import Friend
from analysis.library.grades import Error
from analysis.library.importing import Added, Outcome
from analysis.library.ratings import MarkedGame, marks_of
from analysis.library.stored_game import StoredGame
from analysis.players.model import Model
from analysis.players.styles import MIXED
from analysis.review.rating import rating_of, rating_words, scale_at, would_win_words
from analysis.text.wording import counted, numeral, rules_words
from engine import Action, Position
from engine.table import Table


def day_of(time: str) -> str:
    day = datetime.fromisoformat(time)
    return f"{day.day} {day:%b %Y}"


def result_words(game: StoredGame) -> str:
    """The players with their scores, the best first; or how far an unfinished game got."""
    if not game.finished:
        return f"{', '.join(game.names)}; unfinished, with {counted(game.cards, 'card')} taken"
    ranked = sorted(zip(game.names, game.scores, strict=True), key=lambda pair: (pair[1] is None, pair[1]))
    return ", ".join(f"{name} {'?' if score is None else numeral(score)}" for name, score in ranked)


def record_sentence(friend: Friend) -> str:
    record = friend.to_dict()
    if not record["finished"]:
        return f"{friend.name} has not finished a game yet."
    return (
        f"{friend.name} has won {round(record['wins'], 1):g} of {counted(record['finished'], 'game')}, "
        f"with a mean score of {numeral(record['mean_score'])}."
    )


def rating_sentence(name: str, games: Sequence[MarkedGame], model: Model) -> str:
    """For one or more games. The chance is for a table of the last one's size."""
    rating = rating_of(marks_of(games))
    players = len(games[-1].game.names)
    chance = would_win_words(rating, scale_at(Table.new(players), MIXED, model))
    return (
        f"Over {counted(len(games), 'recent game')}, {name} gave up {rating_words(rating)} to the expert. "
        f"That would win {chance} at a mixed table of {players}."
    )


def added_sentence(added: Sequence[Added]) -> str:
    counts = Counter(each.outcome for each in added)
    words = f"Added {counted(counts[Outcome.ADDED], 'game')}."
    if again := counts[Outcome.THERE]:
        words += f" {counted(again, 'game')} {'was' if again == 1 else 'were'} there already."
    if replaced := counts[Outcome.REPLACED]:
        words += f" {counted(replaced, 'game')} replaced an earlier version, now among the deleted games."
    sheets = (each.game for each in added if each.outcome is not Outcome.THERE and not each.game.setup)
    rules = dict.fromkeys(rules_words(game.record) for game in islice(sheets, 200))
    return words + f" Read under {'; and '.join(rules)}." * bool(rules)


def error_words(error: Error) -> str:
    position = Position.parse(error.position)
    verb = "took" if error.played == Action.TAKE else "passed on"
    return f"you {verb} the {position.card} with {counted(position.pot, 'chip')} on it"
