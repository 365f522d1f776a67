"""The library in plain sentences."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from itertools import islice
from math import isclose

from analysis.advice.words.wording import counted, joined, numeral, rules_words
from analysis.library.friends import Friend
from analysis.library.grades import Error, GradedGame
from analysis.library.importing import Imported, Outcome
from analysis.library.people import is_named
from analysis.library.standings import Standing
from analysis.library.stored_game import StoredGame, seats_of
from analysis.review.rating import Rating
from engine import Action, Position
from engine.errors import quoted
from engine.formats.code_pages import TITLES
from engine.names import YOU, called, doing, whose

_MOST_LISTED = 8


def date_words(time: str) -> str:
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


def leader_sentence(rows: Sequence[Standing]) -> str:
    """A sentence on who is first in the standings."""
    if not (rows and rows[0].games):
        return "No finished games with named players yet."
    first = rows[0]
    level = [row for row in rows if row.games and isclose(row.wins - row.even_wins, first.wins - first.even_wins)]
    names = [YOU if row.is_owner else row.name for row in level]
    if len(level) > 1:
        return f"{joined([names[0], *map(called, names[1:])])} are level at the top."
    wins = f"{round(first.wins, 1):,g} win{'s' * (round(first.wins, 1) != 1)}"
    return f"{doing(names[0], 'lead')}, with {wins} in {counted(first.games, 'game')}."


def rating_sentence(name: str, games: Sequence[GradedGame], rating: Rating) -> str:
    """A sentence on a person's rating from one or more games, at a mixed table of the last one's size."""
    return (
        f"Going by {counted(len(games), 'recent game')}, {name} would win {rating} of games at a mixed table of "
        f"{len(games[-1].game.names)}."
    )


def own_record_sentence(games: Sequence[StoredGame], own_name: str) -> str:
    """How many games there are, and how the library's owner did in those that they finished."""
    wins = [shares[seat] for game, seat in seats_of(own_name, games) if (shares := game.win_shares)]
    count = f"{counted(len(games), 'game')}."
    won = f"{round(sum(wins), 1):,g}" if sum(wins) else "none"
    if len(wins) == 1:
        result = "won it" if wins == [1] else "shared the win" if any(wins) else "did not win it"
        return f"{count} You {'played one of them to the end, and ' * (len(games) > 1)}{result}."
    if len(wins) == len(games):
        return f"{count} You won {won} of them."
    return f"{count} You played {len(wins):,} of them to the end, and won {won}." if wins else count


def added_sentence(imported: Imported) -> str:
    counts = Counter(each.outcome for each in imported.games)
    answers = f" and {counted(imported.answers, 'answer')}" * bool(imported.answers)
    words = f"Added {counted(counts[Outcome.ADDED], 'game')}{answers}."
    if again := counts[Outcome.THERE]:
        words += f" {counted(again, 'game')} {'was' if again == 1 else 'were'} there already."
    if replaced := counts[Outcome.REPLACED]:
        words += f" {counted(replaced, 'game')} replaced an earlier version, now among the deleted games."
    sheets = (each.game for each in imported.games if each.outcome is not Outcome.THERE and not each.game.setup)
    sheets = (game for game in sheets if game.moves)
    rules = dict.fromkeys(rules_words(game.record) for game in islice(sheets, 200))
    words += f" Read under {'; and '.join(rules)}." * bool(rules)
    if imported.undated:
        words += f" {counted(imported.undated, 'game')} had no date, so today’s stands in."
    if tabs := [quoted(tab) for file in imported.files for tab in file.other_tabs]:
        words += f" No game was found on the tab{'s' * (len(tabs) > 1)} {_some(tabs)}."
    return words


class Doubt(StrEnum):
    """Something that an import had to assume, and that the user can say otherwise."""

    ENCODING = "encoding"
    THEIRS = "theirs"
    MINE = "mine"
    NOT_REPLACED = "not replaced"
    STRANGERS = "strangers"


def doubts_of(imported: Imported) -> dict[Doubt, str]:
    """A sentence for each assumption that the import made."""
    doubts = {}
    if misread := [file for file in imported.files if file.code_page]:
        names = [name for file in misread for game in file.games for name in game.names]
        doubts[Doubt.ENCODING] = encoding_sentence(misread[0].code_page, names)
    if imported.others:
        owners = dict.fromkeys(file.own_name if is_named(file.own_name) else "someone else" for file in imported.others)
        answers = sum(len(file.answers) for file in imported.others)
        left_out = f", and its {counted(answers, 'answer')} {'was' if answers == 1 else 'were'} left out" * bool(
            answers
        )
        doubts[Doubt.THEIRS] = (
            f"The export was taken for {joined(list(map(whose, owners)))}. Its games count as yours only where you "
            f"sat at the table{left_out}."
        )
    if imported.new_owner is not None:
        you_are = f", and you are {imported.new_owner}" * bool(imported.new_owner)
        doubts[Doubt.MINE] = f"The library was empty, so the export was taken for your own{you_are}."
    doubtful = Counter(each.outcome for each in imported.games if each.may_correct)
    if count := doubtful[Outcome.THERE]:
        doubts[Doubt.NOT_REPLACED] = (
            f"The file has another date or name for {counted(count, 'stored game')}, left unchanged."
        )
    if count := doubtful[Outcome.ADDED]:
        doubts[Doubt.STRANGERS] = (
            f"{counted(count, 'game')} had the moves of a stored one but other players, so both are kept."
        )
    return doubts


def encoding_sentence(code_page: str, names: Sequence[str]) -> str:
    """A sentence on how a file that is not Unicode was read, with the names that may have come out wrong."""
    shown = list(dict.fromkeys(name for name in names if not name.isascii()))
    read = f"The file is not Unicode, and was read as {TITLES.get(code_page, code_page)}"
    return f"{read}, which gives the name{'s' * (len(shown) > 1)} {_some(shown)}." if shown else f"{read}."


def undone_sentence(games: int, answers: int) -> str:
    and_answers = f" and {counted(answers, 'answer')}" * bool(answers)
    return f"Took back the last import, of {counted(games, 'game')}{and_answers}."


def _some(items: list[str]) -> str:
    return joined(items[:_MOST_LISTED] + [f"{len(items) - _MOST_LISTED:,} more"] * (len(items) > _MOST_LISTED))


def error_words(error: Error) -> str:
    position = Position.parse(error.position)
    verb = "took" if error.played == Action.TAKE else "passed on"
    return f"you {verb} the {position.card} with {counted(position.pot, 'chip')} on it"
