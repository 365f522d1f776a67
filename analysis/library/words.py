"""The library in plain sentences."""

from collections.abc import Sequence
from datetime import datetime

from analysis.library.friends import Friend
from analysis.library.leaks import Error
from analysis.library.stored_game import StoredGame
from analysis.text.wording import counted, numeral
from engine import Action, Position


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


def added_sentence(new: Sequence[bool]) -> str:
    again = new.count(False)
    there = f" {counted(again, 'game')} {'was' if again == 1 else 'were'} there already." if again else ""
    return f"Added {counted(sum(new), 'game')}.{there}"


def error_words(error: Error) -> str:
    position = Position.parse(error.position)
    verb = "took" if error.played == Action.TAKE else "passed on"
    return f"you {verb} the {position.card} with {counted(position.pot, 'chip')} on it"
