"""Games of which only the final scores are known, and sheets of those with the columns date, player and score."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine import rules
from engine.errors import InputError, quoted
from engine.formats.files import from_inert
from engine.formats.sheet_dates import SheetDates
from engine.formats.sheet_rows import TOTAL, NoGameError, RowError, SheetGame, SheetLine, lines_under, number_in
from engine.names import checked_name, checked_names, name_key

SCORE_COLUMNS = ("date", "taker", "score")
SCORES = range(-rules.MAX_CHIPS, 1000)
_THIS_GAME = re.compile(r"no,? thanks|geschenkt|non merci|nein danke", re.IGNORECASE)


class FinalScores(NamedTuple):
    names: tuple[str, ...]
    scores: tuple[int, ...]
    played: str = ""  # in ISO 8601, if that is known


def final_scores(names: Sequence[object], scores: Sequence[object], played: str = "") -> FinalScores:
    """A game's result from names and scores as they were typed."""
    checked = checked_names(names)
    rules.starting_chips(len(checked))
    if len(scores) != len(checked):
        raise InputError(f"There are {len(scores)} scores for {len(checked)} players.")
    return FinalScores(checked, tuple(map(_checked_score, checked, scores)), played)


def _checked_score(name: str, given: object) -> int:
    if given is None or not (text := str(given).strip()):
        raise InputError(f"The score of {quoted(name)} is missing.")
    if (score := number_in(text.replace("–", "-"))) is None or score not in SCORES:
        limits = f"a whole number from {SCORES[0]} to {SCORES[-1]}"
        raise InputError(f"The score of {quoted(name)} is {quoted(text)}, not {limits}.")
    return score


class _ScoredGame(SheetGame):
    def cell(self, column: str) -> str:
        return next(filter(None, (getattr(line, column) for line in self.lines)), "")


def read_final_scores(text: str) -> list[FinalScores]:
    """The games of a sheet with a row for each player of each game."""
    games = [_ScoredGame(lines, []) for group in _by_game(_score_lines(text)) for lines in _split(group)]
    if not games:
        raise NoGameError("The sheet has its headings, but no scores.")
    dates = SheetDates(games)
    return [_result(game.lines, dates.played(index)) for index, game in enumerate(games)]


def _score_lines(text: str) -> list[SheetLine]:
    """The rows with a player's score. A date, a game, a round or a table may stand on the first of its rows alone."""
    lines: list[SheetLine] = []
    for line in lines_under(text, SCORE_COLUMNS):
        is_note = line.whole.startswith("# ") or not (line.taker or line.score)
        if is_note or any(TOTAL.match(name_key(cell)) for cell in (line.taker, line.date)):
            continue
        if lines and line.date in ("", lines[-1].date):
            carried = ("date", "time", "game", "round", "table")
            line = line._replace(**{each: getattr(line, each) or getattr(lines[-1], each) for each in carried})
        lines.append(line)
    # A log of everything that was played has each game's title in that column.
    return [line for line in lines if _THIS_GAME.search(line.game)] or lines


def _by_game(lines: Sequence[SheetLine]) -> list[list[SheetLine]]:
    groups: dict[tuple[str, ...], list[SheetLine]] = {}
    for line in lines:
        key = tuple(map(name_key, (line.date, line.time, line.game, line.round, line.table)))
        groups.setdefault(key, []).append(line)
    return list(groups.values())


def _split(lines: list[SheetLine]) -> Iterator[list[SheetLine]]:
    """Rows that no column tells apart are several games if blank rows part them, or if a name comes again."""
    cuts = [at for at, (above, below) in enumerate(pairwise(lines), 1) if below.number > above.number + 1]
    parts = [lines[start:stop] for start, stop in pairwise([0, *cuts, len(lines)])]
    for part in parts if min(map(len, parts)) >= rules.MIN_PLAYERS else [lines]:
        games: list[dict[str, SheetLine]] = [{}]
        for line in part:
            if name_key(line.taker) in games[-1]:
                games.append({})
            games[-1][name_key(line.taker)] = line
        for before, after in pairwise(games):
            _check_border(list(before.values()), after)
        yield from (list(game.values()) for game in games)


def _check_border(before: Sequence[SheetLine], after: dict[str, SheetLine]) -> None:
    """Refuse a row between two games that could belong to either."""
    last = before[-1]
    if len(before) > rules.MIN_PLAYERS and name_key(last.taker) not in after and len(after) < rules.MAX_PLAYERS:
        raise RowError(
            last.number,
            f"{quoted(last.taker)} could end one game or begin the next. Number the games in a “game” column, or "
            "leave a blank row between them.",
        )


def _result(lines: Sequence[SheetLine], played: str) -> FinalScores:
    names, scores = [], []
    for line in lines:
        try:
            names.append(checked_name(from_inert(line.taker)))
            scores.append(_checked_score(names[-1], line.score))
        except InputError as error:
            raise RowError(line.number, error) from error
    if not rules.MIN_PLAYERS <= len(lines) <= rules.MAX_PLAYERS:
        raise RowError(
            lines[0].number,
            f"the game that starts here has {len(lines)} of the {rules.MIN_PLAYERS} to {rules.MAX_PLAYERS} players "
            "that it needs. If one day had several games, number them in a “game” column.",
        )
    return final_scores(names, scores, played)
