"""Keeps links short. A style that is a reading of the link's own game is written as its seat and move there."""

import re
from collections.abc import Callable

from analysis.players.reading_text import PREFIX
from dashboard.state.playing import Playing
from dashboard.state.query import Query

_FIELDS = ("styles", "mover")
_READING = re.compile(rf"{PREFIX}[0-9]+-([0-9]+)-[\w-]+")
_REFERENCE = re.compile(r"seat-([0-9])-move-([0-9]{1,5})")


def _rewritten(query: Query, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> Query:
    return query | {key: [pattern.sub(rewrite, text) for text in query[key]] for key in _FIELDS if key in query}


def shortened(query: Query, playing: Playing) -> Query:
    def reference(match: re.Match[str]) -> str:
        for move, read in enumerate(playing.readings):
            for seat, reading in enumerate(read.readings):
                if reading.moves == int(match[1]) and str(reading) == match[0]:
                    return f"seat-{seat}-move-{move}"
        return match[0]

    return _rewritten(query, _READING, reference) if playing.record else query


def spelt_out(query: Query, playing: Playing) -> Query:
    """A reference that the game cannot answer is left, to be refused as a style."""

    def reading(match: re.Match[str]) -> str:
        seat, move = map(int, match.groups())
        if move > len(playing.game.moves) or seat >= len(playing.game.names):
            return match[0]
        return str(playing.readings[move].readings[seat])

    return _rewritten(query, _REFERENCE, reading) if playing.record else query


def refers_to_the_game(query: Query) -> bool:
    return any(_REFERENCE.search(text) for key in _FIELDS for text in query.get(key, []))
