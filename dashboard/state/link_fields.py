"""Every field of a link: where it lies in a tab's state, and how it is written. docs/formats.md describes them.

Fields are read in this order, so each may depend on those above it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from analysis.evaluation.tally import Objective
from analysis.games.setup import MAX_BOTS_SEED, checked_key
from analysis.library.exchange import MAX_ITEMS
from analysis.players.strategy import Strategy
from analysis.players.styles import (
    PLANNER,
    PRIORS,
    UNSET,
    Style,
    Unset,
    as_mover,
    as_rival,
    parse_bot,
    parse_from_mover,
    parse_seats,
    parse_style,
)
from analysis.question import MAX_SEED, checked_choice
from analysis.teaching.lessons import MAX_STEPS, Lesson, course, packed, unpacked
from analysis.teaching.practice import LEVELS, THEMES, Problem
from analysis.teaching.price_guide import STAGES
from analysis.teaching.quiz import Ask
from analysis.what_if.compare import LABELS, MAX_SCENARIOS
from analysis.what_if.rules import Effect, Rule
from analysis.what_if.variations import Axis
from dashboard.state.browsing import SHELVES, Browsing
from dashboard.state.classroom import tidy_code
from dashboard.state.correcting import Correction
from dashboard.state.draft import DEPTHS, Draft, Player
from dashboard.state.editor import Editor
from dashboard.state.exploring import MORE_VIEWS, VIEWS, Exploring
from dashboard.state.learning import MAX_DEAL, OWN, TABLE, TOPICS, UNITS, Learning
from dashboard.state.new_game import WAYS, NewGame, tidy_name
from dashboard.state.playing import Playing
from dashboard.state.practising import MAX_TALLY, MOST_MISSED, Practising
from dashboard.state.query import (
    SWITCH,
    Change,
    Field,
    Form,
    Lens,
    Link,
    Part,
    Query,
    choice,
    number,
    read_number,
    text,
)
from engine import Action, InputError, Position, Seat, rules
from engine.formats.saved_game import read_moves, read_words, write_moves, write_words
from engine.lines import MAX_LINES, MAX_PLIES, Line, read_line, write_line
from engine.names import checked_name, checked_names, join_names, split_names
from engine.position_text import read_cards, read_seat, write_cards, write_seat
from engine.record import MAX_ENTRIES
from engine.table import OFFERED, REMOVED, Table, read_table, write_table

EDIT = Change.EDIT
QUIET = Change.QUIET
_LAST_MOMENT = 99_999
_LONGEST_GUESS = 10
_KEY = text(lambda given: checked_key(given, "It"))


def _list_of(parse: Callable[[str], Any]) -> Form:
    return text(lambda given: tuple(map(parse, given.split(","))), lambda values: ",".join(map(str, values)))


def _of_draft(get: Callable[[Draft], Any], put: Callable[[Draft, Any], Draft]) -> Lens:
    return Lens(lambda editor: get(editor.draft), lambda editor, value: Editor(put(editor.draft, value)))


def _with_names(draft: Draft, names: Sequence[str]) -> Draft:
    if len(names) != draft.table.players:
        raise InputError(f"There are {len(names)} names for {draft.table.players} players.")
    return replace(draft, names=draft.table.in_seating_order(checked_names(names)))


def _styles(draft: Draft) -> str | None:
    given = ",".join(map(str, draft.position_styles))
    return None if given == ",".join(map(str, parse_from_mover(None, draft.table.players))) else given


def _with_styles(draft: Draft, by_seat: Sequence[object]) -> Draft:
    """The user's is how they play on, and only `mover` says how they would play as a rival."""
    styles = [as_rival(parse_style(style)) for style in by_seat]
    own_style = as_mover(parse_style(by_seat[draft.me]))
    styles[draft.me] = _usual_as_rival(own_style)
    return replace(draft, styles=tuple(styles), own_style=own_style)


def _usual_as_rival(own_style: Style) -> Style | Unset:
    return UNSET if own_style == PLANNER else as_rival(own_style)


def _read_line(given: str, link: Link) -> Line:
    link.state.draft.played(line := read_line(given))
    return line


def _with_lines(draft: Draft, lines: Sequence[Line]) -> Draft:
    for line in lines:
        draft = draft.played(line)
        draft = draft.with_lines(draft.lines.at(0, 0))
    return draft


def _read_player(given: str) -> Player:
    seat, total, style, name = [*given.split("/", 3), "", "", ""][:4]
    points = read_number(total, -rules.MAX_TOTAL, rules.MAX_TOTAL)
    return Player(read_seat(seat), as_rival(parse_style(style)), checked_name(name), points)


_SEAT = number(0, lambda editor: editor.draft.table.players - 1)
_TABLE = _of_draft(lambda draft: write_table(draft.table), lambda _, given: Draft.of(given))
_TURN = _of_draft(lambda d: d.table.turn, lambda d, turn: Draft.of(read_table(write_table(d.table), turn=turn)))
_NAMES = _of_draft(lambda draft: draft.position_names if draft.is_named else None, _with_names)
_STYLES = _of_draft(
    _styles, lambda d, given: _with_styles(d, d.table.in_seating_order(parse_seats(given, d.table.players)))
)
_YOU = _of_draft(lambda d: d.you, lambda d, me: _with_styles(replace(d, you=None if me == d.me else me), d.seat_styles))
_MOVER = _of_draft(
    lambda d: None if d.styles[d.me] == _usual_as_rival(d.own_style) else d.styles[d.me],
    lambda d, style: replace(d.with_style(d.me, style), own_style=d.own_style),
)
_CHOSEN = _of_draft(lambda d: d.lines.chosen, lambda d, chosen: d.with_lines(d.lines.at(chosen, 0)))
_DEPTH = _of_draft(lambda d: d.lines.depth, lambda d, depth: d.with_lines(d.lines.at(d.lines.chosen, depth)))
_PLAYER = text(_read_player, lambda each: f"{write_seat(each.seat)}/{each.total}/{each.style}/{each.name}")
_VARIANT = text(
    lambda given: rules.Rules(read_seat(given).stack, removed=read_seat(given).cards).variant,
    lambda variant: write_seat(Seat(variant.removed, variant.start)),
)
POSITION = Part(
    "position",
    Editor(Draft.of(Table.new(rules.MIN_PLAYERS))),
    (
        Field("p", _TABLE, text(), EDIT, required=True),
        Field("turn", _TURN, _SEAT, EDIT),
        Field("name", _NAMES, text(), EDIT, limit=rules.MAX_PLAYERS),
        Field("styles", _STYLES, text(), EDIT),
        Field("you", _YOU, _SEAT, EDIT),
        Field("mover", _MOVER, text(parse_style), EDIT),
        Field("line", _of_draft(lambda d: d.lines.tried, _with_lines), Form(_read_line, write_line), EDIT, MAX_LINES),
        Field("on", _CHOSEN, number(0, MAX_LINES), EDIT),
        Field("ply", _DEPTH, number(0, MAX_PLIES), EDIT),
        Field("objective", "draft.objective", choice(Objective), EDIT),
        Field("rollouts", "draft.rollouts", number(1, DEPTHS[-1]), EDIT),
        Field("seed", "draft.seed", number(0, MAX_SEED), EDIT),
        Field("away", "draft.away", _PLAYER, EDIT, limit=rules.MAX_PLAYERS - rules.MIN_PLAYERS),
        Field("standard", "draft.before_tactical", _VARIANT, EDIT),
        Field("place", "place", choice([OFFERED, REMOVED, *range(rules.MAX_PLAYERS)]), QUIET),
    ),
)


def _read_nested(given: str, link: Link) -> Editor | None:
    """A table's fields, as the value of one field. None if the table itself is damaged, which has been noted."""
    if "p" not in (query := parse_qs(given)):
        raise InputError("It has no position.")
    editor: Editor = POSITION._replace(meaning=link.meaning).read(query, link.faults)
    return editor if is_readable(query) else None


def is_readable(query: Query) -> bool:
    """Whether the table of a position's fields can be read."""
    faults: list[str] = []
    POSITION.read({"p": query["p"]}, faults)
    return not faults


_NESTED = Form(_read_nested, lambda editor: urlencode(POSITION.write(editor), doseq=True, safe=":/,"))
_AXES = choice([axis.value for axis in Axis])
_PIN = Form(
    lambda given, link: LABELS.index(choice(list(LABELS[: len(link.state.pins)])).read(given, link)), LABELS.__getitem__
)
WHAT_IF = Part(
    "view",
    Exploring(),
    (
        Field("view", "view", choice(VIEWS)),
        Field("x", Lens(lambda state: state.x, lambda state, axis: state.with_axis("x", axis)), _AXES),
        Field("y", Lens(lambda state: state.y, lambda state, axis: state.with_axis("y", axis)), _AXES),
        Field("rival", "rival", number(1, rules.MAX_PLAYERS - 1)),
        Field("more", "more", choice(MORE_VIEWS)),
        Field("rule", "rule", choice(Rule)),
        Field("effect", "effect", choice(Effect)),
        Field("strategy", "strategy", text(Strategy.parse)),
        Field("stage", "stage", number(0, len(STAGES) - 1)),
        Field("pin", "pins", _NESTED, EDIT, limit=MAX_SCENARIOS),
        Field("editing", "editing", _PIN, EDIT),
    ),
)


def _of_correction(name: str, get: Callable[[Correction], Any]) -> Lens:
    def put(playing: Playing, value: Any) -> Playing:
        correction = playing.correction or Correction(playing.game, playing.game.entries, 0)
        return replace(playing, correction=replace(correction, **{name: value}))

    return Lens(lambda playing: playing.correction and get(playing.correction), put)


def _with_catch_up(playing: Playing, editor: Editor) -> Playing:
    if editor.draft.table.players != len(playing.game.names):
        raise InputError(f"The table to catch up with does not have {len(playing.game.names)} players.")
    return replace(playing, catch_up=Editor(Draft.of(editor.draft.table, playing.game.names), editor.place))


_MOVES = Form(lambda given, link: read_moves(given, link.query.get("player", [])), write_moves)
_PLAYERS = Lens(lambda playing: playing.record and playing.record.names, lambda playing, _: playing)  # read with `g`
_GAME_SEAT = number(0, lambda playing: len(playing.game.names) - 1)
_KNOWN = Form(
    lambda given, link: tuple(map(as_rival, parse_seats(given, len(link.state.game.names)))), _list_of(str).write
)
_FIXED = _of_correction("entries", lambda each: None if each.entries == each.record.entries else each.entries)
_CATCH_UP = Lens(lambda p: p.catch_up and Editor(Draft.of(p.catch_up.draft.table), p.catch_up.place), _with_catch_up)
GAME = Part(
    "game",
    Playing(),
    (
        Field("table", "setup.table", choice(PRIORS.values())),
        Field("g", "record", _MOVES, EDIT, required=True),
        Field("player", _PLAYERS, text(), limit=rules.MAX_PLAYERS),
        Field("me", "setup.me", _GAME_SEAT, EDIT),
        Field("bots", "setup.bots", _list_of(parse_bot)),
        Field("habits", "setup.seed", number(0, MAX_BOTS_SEED)),
        Field("open", "setup.open_chips", SWITCH),
        Field("tutor", "setup.tutor", SWITCH),
        Field("known", "setup.known", _KNOWN, EDIT),
        Field("match", "setup.match", _KEY),
        Field("round", "setup.round", number(1, rules.MAX_ROUNDS + 1)),
        Field("review", "reviewing", SWITCH),
        Field("at", "moment", number(0, _LAST_MOMENT)),
        Field("id", "key", _KEY, QUIET),
        Field("sheet", "is_sheet", SWITCH, EDIT),
        Field("skip", "skipping", SWITCH, EDIT),
        Field("taker", "taker", _GAME_SEAT, EDIT),
        Field("fix", _FIXED, text(read_words, write_words), EDIT),
        Field(
            "entry",
            _of_correction("index", lambda each: each.index),
            text(lambda n: read_number(n, 1, MAX_ENTRIES) - 1, lambda index: str(index + 1)),
            EDIT,
        ),
        Field("tried", _of_correction("tried", lambda each: each.tried or None), SWITCH, EDIT),
        Field("catch", _CATCH_UP, _NESTED, EDIT),
    ),
)


def _padded(name: str) -> Lens:
    """For a field of NewGame that has a value for each seat of the largest table."""
    blank = getattr(NewGame, name)
    return Lens(
        lambda form: getattr(form, name), lambda form, given: replace(form, **{name: (*given, *blank)[: len(blank)]})
    )


_TYPED = text(lambda given: map(tidy_name, split_names(given)), lambda names: join_names(names).rstrip(","))
NEW_GAME = Part(
    "new game",
    NewGame(),
    (
        Field("new", "way", choice(WAYS)),
        Field("new_size", "players", number(rules.MIN_PLAYERS, rules.MAX_PLAYERS)),
        Field("new_names", _padded("typed"), _TYPED),
        Field("new_first", "starter", number(0, rules.MAX_PLAYERS - 1)),
        Field("new_tactical", "tactical", SWITCH),
        Field("new_bots", _padded("bots"), _list_of(parse_bot)),
        Field("new_open", "open_chips", SWITCH),
        Field("new_silent", Lens(lambda form: not form.tutor, lambda form, on: replace(form, tutor=not on)), SWITCH),
        Field("new_rounds", "rounds", number(1, rules.MAX_ROUNDS + 1)),
        Field("new_removed", "removed", number(0, rules.MOST_REMOVED)),
        Field("new_chips", "chips", number(0, rules.MAX_CHIPS)),
        Field("new_order", "seat_order", text()),
    ),
)

# A link that shows a lesson names it, even the first.
_LESSON = Lens(
    lambda state: state.lesson_name if state.topic == "lessons" or state.lesson_name != next(iter(course())) else None,
    lambda state, name: replace(state, lesson_name=name),
)
_STEP = Lens(lambda state: state.step, lambda state, step: replace(state, step=min(step, len(state.lesson.steps))))
_GUESSES = Lens(lambda state: sorted(state.guesses.items()), lambda state, pairs: replace(state, guesses=dict(pairs)))
_GUESS = text(
    lambda given: (read_number(given.partition(":")[0], 0, MAX_STEPS), given.partition(":")[2][:_LONGEST_GUESS]),
    lambda pair: f"{pair[0]}:{pair[1]}",
)
_JOINING = Lens(lambda state: state.joining, lambda state, on: replace(state, joining=on and bool(state.teaching)))
LEARN = Part(
    "lesson",
    Learning(),
    (
        Field("topic", "topic", choice(TOPICS)),
        Field("hand", "hand", text(read_cards, write_cards)),
        Field("own", "own", text(unpacked, packed)),
        Field(
            "about", "about", text(lambda given: unpacked(given).steps[0], lambda step: packed(Lesson(TABLE, (step,))))
        ),
        Field(
            "lesson", _LESSON, choice(lambda state: [*course(), *[OWN] * bool(state.own), *[TABLE] * bool(state.about)])
        ),
        Field("step", _STEP, number(0, MAX_STEPS)),
        Field("present", "presenting", SWITCH),
        Field("guessed", _GUESSES, _GUESS, limit=MAX_STEPS),
        Field("deal", "deal", number(0, MAX_DEAL)),
        Field("teach", "teaching", number(1, MAX_DEAL)),
        Field("joining", _JOINING, SWITCH),
        Field("code", "code", text(tidy_code)),
        Field("stack", "stack", number(0, rules.MAX_CHIPS)),
        Field("size", "players", number(rules.MIN_PLAYERS, rules.MAX_PLAYERS)),
        Field("unit", "unit", choice(UNITS)),
    ),
)


def _at_position(read: Callable[[str], Any], given: str) -> tuple[Any, Position]:
    first, _, position = given.partition("@")
    return read(first), Position.parse(position)


_PROBLEM = text(
    lambda given: Problem(*_at_position(lambda ask: checked_choice(ask, Ask, "a kind of question"), given)),
    lambda problem: f"{problem.ask}@{problem.position}",
)
PRACTICE = Part(
    "practice",
    Practising(),
    (
        Field("theme", "theme", choice(THEMES)),
        Field("level", "level", choice(LEVELS)),
        Field("asked", "asked", number(0, MAX_TALLY), QUIET),
        Field("right", "right", number(0, lambda state: state.asked), QUIET),
        Field("missed", "missed", _PROBLEM, QUIET, limit=MOST_MISSED),
        Field("problem", "problem", _PROBLEM, QUIET, required=True),
        Field("guess", "guess", text(lambda given: given[:_LONGEST_GUESS]), QUIET),
        Field("again", "is_repeat", SWITCH, QUIET),
    ),
)

_DRILL = text(lambda given: tuple(map(str, _at_position(lambda key: checked_key(key, "Its game"), given))), "@".join)
LIBRARY = Part(
    "library page",
    Browsing(),
    (
        Field("shelf", "shelf", choice(SHELVES)),
        Field("older", "page", number(0, MAX_ITEMS)),
        Field("friend", "friend", text(checked_name)),
        Field("drill", "drill", _DRILL, QUIET),
        Field("drill_guess", "guess", choice([action.capitalize() for action in Action]), QUIET),
    ),
)

# By the attribute of a Visit that holds each.
PARTS = {
    "editor": POSITION,
    "exploring": WHAT_IF,
    "playing": GAME,
    "new_game": NEW_GAME,
    "learning": LEARN,
    "practising": PRACTICE,
    "browsing": LIBRARY,
}
