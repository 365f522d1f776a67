"""Following a real game, or playing one against bots."""

from functools import partial
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analysis.explanation import explained
from analysis.games.play import bots_played, last_graded
from analysis.players.model import default_model
from analysis.question import Question
from analysis.review.grading import Grade
from analysis.review.reviews import described
from analysis.text.verdict import verdict
from analysis.text.wording import counted
from dashboard.state.draft import Draft
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, late_slot
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import alert, bullets, say, tag
from dashboard.widgets.table import badge, unseen_grid, whole_table
from dashboard.widgets.taps import button, pass_button, surface, undo_buttons
from dashboard.widgets.verdict_card import how_button, live_verdict, result_card, verdict_card, waiting_card
from engine import Action
from engine.names import called, doing
from engine.record import Move


def show(visit: Visit, answer: DeltaGenerator, entry: DeltaGenerator, tools: DeltaGenerator) -> None:
    playing = visit.playing
    table = playing.table
    with entry:
        if playing.correction or playing.catch_up:  # a move would throw that work away
            waits = tag("p", "The game waits while you put it right below. Finish or cancel that to go on.")
            moves = f'<div class="row heading panel">{waits}{undo_buttons("game")}</div>'
        else:
            moves = f'<div class="dock">{_dock(playing)}</div><i class="to-top"></i>'
        html = f'<div class="table">{moves}{whole_table(table, playing.game.names)}</div>'
        surface("game", html, partial(_tap, visit), page="game")
    if playing.setup.bots:
        with answer:
            _against_bots(visit)
        return
    with tools:
        my_table_switch(visit)
    with answer, st.container(key=None if playing.correction or playing.catch_up else "following"):
        if playing.is_my_turn and table.mover.chips is not None and not table.mover.face_down:
            _advise(visit, tools)
        else:
            st.html(_status(playing))
            if table.miscount:
                alert(f"{table.miscount} Undo the catch-up, or correct it.")


def _tap(visit: Visit, verb: str, detail: str) -> None:
    playing = visit.playing
    if verb == "reveal":
        playing.change(playing.game.reveal(int(detail)))
    elif verb == "play":
        playing.play(Action(detail))
    elif verb in ("skip", "cancel"):
        playing.skipping = verb == "skip"
        playing.taker = None
    elif verb == "taker":
        playing.taker = int(detail)
    elif verb == "chips":
        playing.change(playing.game.finish_card(playing.taker, int(detail)))
    elif verb == "next":
        visit.next_round()
    elif verb == "review":
        playing.reviewing = True
    elif verb == "play_on":
        playing.change(bots_played(playing.game, playing.setup, default_model()))


def _dock(playing: Playing) -> str:
    record = playing.game
    table = playing.game.table
    name = escape(called(record.names[table.turn], opening=True))
    tools = [undo_buttons("game")]
    if playing.is_paused:
        return (
            f'<div class="row">{button("undo", "Take it back", kind="move")}'
            f"{button('play_on', 'Play on', kind='move')}</div>"
        )
    if table.is_over:
        onward = button("next", "Next round", kind="move take") if table.standing.rounds else ""
        main = f'<div class="row">{button("review", "Open the review", kind="move")}{onward}</div>'
        prompt = f"Round {playing.setup.round} is over" if table.standing.rounds else "Game over"
    elif table.card is None:
        main = unseen_grid(table, "reveal")
        prompt = "Which card was revealed?"
    elif playing.skipping:
        tools = [undo_buttons("game", only_if_any=True), button("cancel", "Cancel")]
        prompt, main = _finished_card(playing)
    else:
        # At a real table one player passes after another. Against bots, a second tap would meet an unseen offer.
        following = not playing.setup.bots
        passing = pass_button("play pass", "▼", can_pass=table.can_pass, quick=following)
        main = f'<div class="row">{button("play take", "▲ Take", kind="move take", label="Take")}{passing}</div>'
        prompt = f"{badge(table.turn, record.names)} {name}: the {table.card} with {counted(table.pot, 'chip')}"
        if following:
            main = f'<div class="row">{button("skip", "Skip to who took it…", kind="wide")}</div>{main}'
    return f'<div class="row heading"><p>{prompt}</p>{"".join(tools)}</div>{main}'


def _finished_card(playing: Playing) -> tuple[str, str]:
    """The prompt and buttons for entering a whole round. Only what the rules allow is offered."""
    record = playing.game
    table = playing.game.table
    endings = table.going_round()
    if (taker := playing.taker) is None:
        able = {ending.turn for ending in endings}
        names = (
            button(
                f"taker {seat}",
                badge(seat, record.names) + tag("span", name, "name"),
                kind="taker",
                off=seat not in able,
            )
            for seat, name in enumerate(record.names)
        )
        note = tag("small", "It cannot get as far as a greyed name: someone before them has no chips.")
        note *= len(able) < table.players
        return f"Who took the {table.card}?", f'<div class="row">{"".join(names)}</div>{note}'
    pots = (
        button(f"chips {e.pot}", str(e.pot), kind="wide", label=f"With {counted(e.pot, 'chip')}")
        for e in endings
        if e.turn == taker
    )
    name = escape(called(record.names[taker], opening=True))
    return (f"{name} took it with how many chips?", f'<div class="row">{"".join(pots)}</div>')


def _status(playing: Playing) -> str:
    record = playing.game
    table = playing.table
    last = f"{described(playing.move(-1), record.names)}." if record.moves else ""
    if table.is_over:
        advice = "Enter them under “Catch up” to see who won."
        return result_card(table, record.names, if_unknown=advice, last_move=last)
    if table.card is None:
        return waiting_card(
            f"Card {table.cards_taken + 1} of {table.rules.cards_played}",
            last or f"{doing(record.names[table.turn], 'start')}.",
        )
    if playing.is_my_turn and (table.mover.chips is None or table.mover.face_down):
        unknown = "stack" if table.mover.chips is None else "hand"
        return waiting_card(f"Your {unknown} is unknown", "Enter it under “Catch up” to get advice.", table.card)
    headline = "Your move" if playing.is_my_turn else doing(record.names[table.turn], "decide")
    return waiting_card(headline, "" if playing.setup.bots else last, table.card)


def _advise(visit: Visit, tools: DeltaGenerator) -> None:
    record = visit.playing.game
    read = visit.playing.readings[-1]
    question = Question.at(record.table, read)
    names = record.table.in_turn_order(record.names)
    draft = Draft.of(record.table, record.names, read.styles)
    with tools.container(horizontal=True):
        action("See why in Position", partial(visit.open, draft), type="tertiary", icon=":material/open_in_new:")
        how_button(visit, draft)
    live_verdict(question, lambda advice, _: st.html(verdict_card(advice, names)), late_slot())


def _against_bots(visit: Visit) -> None:
    playing = visit.playing
    record = playing.game
    graded = last_graded(record, playing.setup, default_model()) if playing.setup.tutor else None
    if playing.is_paused and graded:
        move = playing.move(-1)
        advice = graded.advice
        st.html(
            waiting_card(f"That was a {graded.grade}: it cost {graded.cost}", str(verdict(advice)), move.table.card)
        )
        st.html(bullets(explained(advice.question, move.table.in_turn_order(record.names)).sentences()))
        return
    st.html(_status(playing))
    if graded and graded.grade is Grade.MISSED:
        say(f"Your last move was a missed chance. {graded.missed_sentence}", "note")
    mine = [number for number, move in enumerate(record.moves) if move.table.turn == playing.me]
    if recent := list(map(playing.move, range(mine[-1] if mine else 0, len(record.moves)))):
        st.html(f'<ol class="log" aria-live="polite">{"".join(_log_line(move, record.names) for move in recent)}</ol>')


def _log_line(move: Move, names: tuple[str, ...]) -> str:
    return f"<li>{tag('b' if move.action is Action.TAKE else 'span', described(move, names))}</li>"
