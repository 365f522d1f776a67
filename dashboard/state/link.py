"""All that a link holds, written and read by the table in `link_fields`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlencode

from analysis.players.reading_text import PREFIX
from dashboard.state.browsing import Browsing
from dashboard.state.draft import EXAMPLES, Draft
from dashboard.state.editor import Editor
from dashboard.state.exploring import Exploring
from dashboard.state.history import History, from_checkpoints
from dashboard.state.learning import HOUSE_RULES, Learning
from dashboard.state.link_fields import PARTS
from dashboard.state.link_fields.game import GAME
from dashboard.state.new_game import NewGame
from dashboard.state.playing import Playing
from dashboard.state.practising import Practising
from dashboard.state.query import Change, Link, Query

MAX_LINK = 30_000
SAFE_LINK = 4000  # what any proxy or chat program lets through
HISTORY = "history"
# The part of the state that each page's Undo takes back.
UNDOABLE = {"position": "editor", "what-if": "exploring", "game": "playing"}
_CHANGES = {each.key: each.change for part in PARTS.values() for each in part.fields}
_FIRST_EXAMPLE = next(iter(EXAMPLES.values()))
_FIELDS = ("styles", "mover")
_READING = re.compile(rf"{PREFIX}[0-9]+-([0-9]+)-[\w-]+")
_REFERENCE = re.compile(r"seat-([0-9])-move-([0-9]{1,5})")


def length(query: Query) -> int:
    """The characters that count towards MAX_LINK. The history has a limit of its own."""
    return sum(len(key) + len(value) for key, values in query.items() for value in values if key != HISTORY)


def encoded_length(query: Query) -> int:
    """A link's length as a server receives it, which is what an edit may not take past the limit."""
    return len(urlencode({key: values for key, values in query.items() if key != HISTORY}, doseq=True))


def only(query: Query, *changes: Change) -> Query:
    return {key: values for key, values in query.items() if _CHANGES.get(key) in changes}


@dataclass
class LinkedState:
    editor: Editor = field(default_factory=lambda: Editor(Draft.of(_FIRST_EXAMPLE)))
    exploring: Exploring = field(default_factory=Exploring)
    playing: Playing = field(default_factory=Playing)
    new_game: NewGame = field(default_factory=NewGame)
    learning: Learning = field(default_factory=Learning)
    practising: Practising = field(default_factory=Practising)
    browsing: Browsing = field(default_factory=Browsing)
    history: History = field(default_factory=History)

    def fields_of(self, name: str) -> Query:
        return PARTS[name].write(self.playing.linked if name == "playing" else getattr(self, name))

    def edits(self, *pages: str) -> Query:
        """The fields that Undo can change, on these pages or on all."""
        return only(
            {k: v for page in pages or UNDOABLE for k, v in self.fields_of(UNDOABLE[page]).items()}, Change.EDIT
        )

    def to_query(self) -> Query:
        fields = {key: values for name in PARTS for key, values in self.fields_of(name).items()}
        query = shortened(fields, self.playing.linked)
        return query | ({HISTORY: [self.history.text]} if self.history.text else {})

    @staticmethod
    def read(query: Query, faults: list[str]) -> "LinkedState":
        if (size := length(query)) > MAX_LINK:
            faults.append(f"This link has {size:,} characters; the limit is {MAX_LINK:,}.")
            query = {"p": ["?/-/-/-"]}
        if query.get("topic") == [HOUSE_RULES]:
            query = query | {"view": ["rules"], "rule": query.get("vary", []), "effect": query.get("show", ["gap"])}
        playing = GAME.read(query, faults)
        query = spelt_out(query if any(query.get("p", [])) else query | {"p": [_FIRST_EXAMPLE]}, playing)
        state = LinkedState(
            **{name: playing if part is GAME else part.read(query, faults) for name, part in PARTS.items()}
        )
        with Link(query, "history", faults, None).noting_faults(HISTORY):
            if any(query.get(HISTORY, [])):
                state.history = History.parse(query[HISTORY][0])
            elif "undo" in query and playing.record and not playing.setup.bots:
                state.history = from_checkpoints(query["undo"], playing.record)
        return state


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
    """The link with its references to the game's readings written out. One that the game cannot answer is left."""

    def reading(match: re.Match[str]) -> str:
        seat, move = map(int, match.groups())
        if move > len(playing.game.moves) or seat >= len(playing.game.names):
            return match[0]
        return str(playing.readings[move].readings[seat])

    return _rewritten(query, _REFERENCE, reading) if playing.record else query


def refers_to_the_game(query: Query) -> bool:
    return any(_REFERENCE.search(text) for key in _FIELDS for text in query.get(key, []))
