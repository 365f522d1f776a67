"""Starting a game, or opening one from a file."""

from contextlib import suppress
from functools import partial

import streamlit as st

from analysis.advice.words.rivals import LEVELS
from analysis.library.clock import checked_time
from analysis.library.database import LibraryError
from analysis.library.friends import readable_friends
from analysis.library.standings import wins_against_bots
from analysis.library.words import encoding_sentence
from analysis.players.styles import ADVISOR, parse_bot
from dashboard.state.new_game import WAYS, NewGame
from dashboard.state.serving import rooms
from dashboard.state.visit import Visit
from dashboard.views.joining import code_box
from dashboard.widgets.controls import action, choose, control, tabs, text_box, upload
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import alert, say, tag
from dashboard.widgets.session import browser_token
from dashboard.widgets.settings import (
    TACTICAL_HELP,
    choose_style,
    friend_titles,
    number_box,
    style_guide,
    style_titles,
    tactical_note,
)
from dashboard.widgets.sheet_options import encoding_choice, sheet_options
from dashboard.widgets.taps import button, surface, text_input
from engine import rules
from engine.formats.files import is_in_code_page
from engine.formats.score_sheet import GameChoiceError
from engine.names import MAX_NAME, name_key, split_names

_MOST_FRIENDS = 12
_SIZES = {size: str(size) for size in range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1)}


def show(visit: Visit) -> None:
    form = visit.new_game
    way = form.way or "follow"
    visit.recall_players()
    ways = {name: title for name, title in WAYS.items() if visit.library or name not in {"scores"} - {way}}
    with st.container(width=620):
        tabs("Game", "new-way", ways, way, partial(setattr, form, "way"))
        {"follow": _follow, "bots": _bots, "friends": _with_friends, "scores": _scores, "file": _file}[way](visit)
        _ways_back(visit)


def _ways_back(visit: Visit) -> None:
    back = partial(action, type="tertiary", icon=":material/arrow_back:")
    if visit.playing.record or visit.playing.room:
        back("Back to the current game", partial(setattr, visit.new_game, "way", None))
    with suppress(LibraryError):
        if (code := rooms().latest_table(browser_token())) not in (None, visit.playing.room):
            back(f"Back to table {code}", partial(visit.join_table, code))


def _table_size(form: NewGame) -> None:
    tabs("Players", "new-players", _SIZES, form.players, partial(setattr, form, "players"), named=True)


def _switch(form: NewGame, label: str, setting: str, explained: str | None = None) -> None:
    control(st.toggle, label, f"new-{setting}", getattr(form, setting), partial(setattr, form, setting), help=explained)


def _who_starts(form: NewGame) -> None:
    choose("Who starts", "new-first", dict(enumerate(form.names)), form.first, partial(setattr, form, "starter"))


def _other_rules(form: NewGame) -> None:
    with st.expander("A match, the tactical variant, or house rules"):
        _switch(form, "Tactical variant", "tactical", TACTICAL_HELP)
        with st.container():
            tactical_note(form.players, tactical=form.tactical)
        chips = rules.Rules.of(form.players, tactical=form.tactical, start=form.chips).start
        with st.container(horizontal=True):
            for label, name, value, allowed in (
                ("Rounds", "rounds", form.rounds, range(1, rules.MAX_ROUNDS + 2)),
                ("Cards removed", "removed", form.removed, range(rules.MOST_REMOVED + 1)),
                ("Starting chips", "chips", chips, range(rules.MAX_CHIPS // form.players + 1)),
            ):
                number_box(label, f"new-{name}", value, partial(setattr, form, name), allowed)
        say("The publisher suggests four rounds, with the scores added up.", "note")


def _start_button(visit: Visit) -> None:
    action("Start", visit.start_new_game, type="primary", width=140)


def _friends(visit: Visit) -> None:
    form = visit.new_game
    friends = list(readable_friends(visit.library).values())[:_MOST_FRIENDS]
    if friends:
        seated = set(map(name_key, form.names))
        pills = (
            button(f"seat {f.name}", tag("span", f.name, "name"), kind="pill", on=f.key in seated) for f in friends
        )
        hint = "<small>Tap friends in the order of play. The advice starts from all that they have played.</small>"
        surface(
            "friends",
            f'<div class="row">{hint}</div><div class="row">{"".join(pills)}</div>',
            lambda _, name: form.seat(name),
        )


def _names(visit: Visit, seats: int) -> None:
    form = visit.new_game
    with st.grid(4, min_column_width=140):
        for seat, name in enumerate(form.placeholders[:seats]):
            label = f"Seat {seat + 1}" if seat else "You"
            blank = "Your name" if form.way == "friends" and not seat else name
            rename = partial(form.rename, seat)
            text_box(label, f"new-name-{seat}", form.typed[seat], rename, placeholder=blank, max_chars=MAX_NAME)


def _with_friends(visit: Visit) -> None:
    form = visit.new_game
    kinds = {False: "With real cards", True: "Online"}
    tabs("Kind of table", "new-online", kinds, form.is_online, partial(setattr, form, "is_online"))
    real = "Any phone can enter the cards and moves, and everyone gets their own review."
    say("The server deals, each plays on their own phone, and bots fill the empty seats." if form.is_online else real)
    _table_size(form)
    _names(visit, 1 if form.is_online else form.players)
    with st.container():
        if form.is_online:
            level = str(form.bots[0]) if str(form.bots[0]) in LEVELS else None
            choose("The bots’ level", "new-level", LEVELS, level, lambda name: form.choose_level(parse_bot(name)))
    _other_rules(form)
    action("Open the table", lambda: visit.open_table(browser_token()), type="primary")
    with st.expander("Join a friend’s table"):
        code_box("Their code", partial(_join, visit))


def _join(visit: Visit, code: str) -> None:
    rooms().attend(code, browser_token())  # so that a wrong code is refused before it replaces the tab's game
    visit.join_table(code)


def _scores(visit: Visit) -> None:
    form = visit.new_game

    def row(seat: int) -> str:
        blank = form.placeholders[seat]
        name = text_input(f"name {seat}", form.typed[seat], f"Name {seat + 1}", MAX_NAME, blank=blank)
        score = text_input(f"score {seat}", form.scores[seat], f"Score {seat + 1}", 4, blank="Score", kind="number")
        return f"<li>{name}{score}</li>"

    def tap(verb: str, detail: str) -> None:
        seat, _, text = detail.partition(" ")
        if verb == "keep":
            visit.keep_scores()
        elif verb == "day":
            form.day = checked_time(detail, "The day")[:10] if detail else None
        else:
            (form.rename if verb == "name" else form.set_score)(int(seat) % rules.MAX_PLAYERS, text)

    say("Keep a game by its final scores. It counts for the standings, but has no review.")
    _table_size(form)
    day = text_input("day", form.day or visit.now.date().isoformat(), "The day", 10, kind="date")
    rows = "".join(map(row, range(form.players)))
    keep = button("keep", "Keep the scores", kind="primary wide")
    surface("scores", f'<div class="table"><ol class="seats">{rows}</ol><div class="row">{day}{keep}</div></div>', tap)


def _follow(visit: Visit) -> None:
    form = visit.new_game
    say("Tap in each card and who takes it. The page counts everyone's chips.")
    _table_size(form)
    with st.container():
        _friends(visit)
    _names(visit, form.players)
    say("Name the seats in the order of play, from you.", "note")
    _who_starts(form)
    _other_rules(form)
    _switch(form, "Advice on my turns", "advises")
    my_table_switch(visit)
    with st.container(horizontal=True):
        _start_button(visit)
        action("Continue from the Position page", visit.carry_on, disabled=visit.draft.fault is not None)
    if visit.draft.fault:
        say("The Position page’s table is not complete, so no game can go on from it yet.", "note")


def _levels(visit: Visit) -> None:
    form = visit.new_game
    records: dict[str, list[float]] = {}
    with suppress(LibraryError):
        records = wins_against_bots(visit.library.games()) if visit.library else {}
    chosen = set(map(str, form.bots[: form.players - 1]))

    def level(number: int, name: str, title: str) -> str:
        wins = records.get(name)
        record = f"You won {round(sum(wins), 1):g} of {len(wins)}" if wins else ""
        return button(f"level {name}", tag("span", f"{number}. {title}") + tag("small", record), on=chosen == {name})

    rows = "".join(level(number, *each) for number, each in enumerate(LEVELS.items(), 1))
    html = f'<div class="branches levels" role="group" aria-label="Level">{rows}</div>'
    surface("levels", html, lambda _, name: form.choose_level(parse_bot(name)))


def _bots(visit: Visit) -> None:
    form = visit.new_game
    _levels(visit)
    _table_size(form)
    _start_button(visit)
    friends = friend_titles("Plays like {}")

    def choose_bot(index: int, style: str) -> None:
        form.choose_bot(index, parse_bot(style))

    with st.expander("Choose each bot’s style, or a friend’s"):
        with st.grid(2, min_column_width=220):
            for index, (name, style) in enumerate(zip(form.names[1:], form.bots, strict=False)):
                titles = style_titles(style) | {str(ADVISOR): LEVELS[str(ADVISOR)]} | friends
                choose_style(name, f"new-bot-{index}", titles, style, partial(choose_bot, index))
        style_guide()
    with st.expander("Who starts, open chips, and the tutor"):
        _who_starts(form)
        _switch(form, "Show everyone's chips", "open_chips")
        _switch(form, "Tutor: stops the game at a blunder, twice at most", "tutor")
    _other_rules(form)


def _file(visit: Visit) -> None:
    form = visit.new_game

    def load() -> None:
        try:
            if form.file is not None:
                visit.load_game(form.file, split_names(form.seat_order) or None, form.game, form.sheet_rules)
        except GameChoiceError as error:
            form.games = error.games

    def arrived(data: bytes) -> None:
        form.file = data
        form.games = 1
        form.game = None
        load()

    def change(setting: str, value: object) -> None:
        setattr(form, setting, value)
        load()

    upload(
        "A saved game, or a score sheet with the columns card, taker and chips (CSV or a workbook)",
        "game-file",
        arrived,
    )
    with st.container():
        if form.games > 1:
            titles = {number: f"Game {number}" for number in range(1, form.games + 1)}
            choose(
                f"This sheet holds {form.games} games. Which one?",
                "sheet-game",
                titles,
                form.game,
                partial(change, "game"),
            )
        if form.file and is_in_code_page(form.file):
            alert(encoding_sentence(visit.code_page, []))
            encoding_choice("sheet", visit, load)
    sheet_options("sheet", form, load)


def check_names(visit: Visit) -> None:
    """If a game's file is not Unicode, show the names as they were read, and a way to read them otherwise."""
    if read_again := visit.read_again:
        alert(encoding_sentence(visit.code_page, visit.playing.game.names))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            encoding_choice("game", visit, read_again)
            action("The names are right", partial(setattr, visit, "read_again", None))
