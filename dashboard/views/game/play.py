"""A game in play: with real cards or dealt by the server, alone or at a shared table."""

from collections.abc import Iterator
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analysis.advice.explanation import explained
from analysis.advice.question import Question
from analysis.advice.words.verdict import verdict
from analysis.play.dealing import bots_played
from analysis.players.model import default_model
from analysis.review.reviews import described, last_graded
from dashboard.state.draft import Draft
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from dashboard.views.game.dock import dock, replay_dock
from dashboard.views.game.seats import terms_line
from dashboard.widgets.controls import action, late_slot
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import alert, bullets, tag
from dashboard.widgets.table import scoreboard, whole_table
from dashboard.widgets.taps import Frame, surface, undo_buttons
from dashboard.widgets.verdict_card import how_button, live_verdict, result_card, verdict_card, waiting_card
from engine import Action
from engine.names import doing
from engine.table import Table

_PAUSES = {Action.PASS: 600, Action.TAKE: 1200}  # milliseconds after each of the bots' moves
_PAUSE_AT_A_REVEAL = 800
_MOST_FRAMES = 40


def show(visit: Visit, answer: DeltaGenerator, entry: DeltaGenerator, tools: DeltaGenerator) -> None:
    playing = visit.playing
    table = playing.table
    with entry:
        if playing.correction or playing.catch_up:  # a move would throw that work away
            waits = tag("p", "The game waits while you put it right below. Finish or cancel that to go on.")
            moves = f'<div class="row heading panel">{waits}{undo_buttons("game", only_if_any=True)}</div>'
        else:
            moves = _docked(dock(playing))
        frames = list(_frames(playing))[-_MOST_FRAMES:]
        surface("game", _scene(playing, table, moves), partial(_tap, visit), page="game", frames=frames)
    is_advised = playing.is_advised and not table.is_over
    if is_advised and not playing.setup.is_solo:
        with tools:
            my_table_switch(visit)
    with answer, st.container(key="advised" if is_advised and not playing.setup.is_solo else "unadvised"):
        if playing.is_paused:
            _tutor(playing)
        elif is_advised and playing.is_my_turn and table.mover.chips is not None and not table.mover.face_down:
            _advise(visit, tools)
        else:
            st.html(_status(playing))
            if table.miscount:
                alert(f"{table.miscount} Undo the catch-up, or correct it.")


def _docked(html: str) -> str:
    return html and f'<div class="dock">{html}</div><i class="to-top"></i>'


def _scene(playing: Playing, table: Table, moves: str) -> str:
    names = playing.game.names
    shared = playing.shared
    if table.is_over and table.is_known:
        felt = scoreboard(table, names)
    else:
        felt = whole_table(table, names, you=shared.seat if shared else None)
    if shared is None:
        return f'<div class="table">{moves}{felt}</div>'
    # A tap names the ply that it answers. With real cards, another phone may be entering the same move.
    ply = f'data-ply="{shared.table.ply}"{" data-contested" * (not shared.table.is_online)}'
    return f'<div class="table" {ply}>{moves}{terms_line(shared)}{felt}</div>'


def _frames(playing: Playing) -> Iterator[Frame]:
    """The moves that this screen has not shown, one by one. The last needs no frame: the page itself shows it."""
    record = playing.game
    numbers = range(len(record.moves) if playing.first_unseen is None else playing.first_unseen, len(record.moves))
    if all(playing.setup.bot_at(record.moves[n].table.turn) is None and n not in playing.setup.aided for n in numbers):
        return

    def frame(table: Table, words: str, pause: int) -> Frame:
        return Frame(_scene(playing, table, _docked(replay_dock(words))), pause)

    for number in numbers:
        move = playing.move(number)
        if not move.table.pot and (number > numbers[0] or not number):
            words = f"{doing(record.names[move.table.turn], 'turn')} up the {move.table.card}"
            yield frame(move.table, words, _PAUSE_AT_A_REVEAL)
        if number < numbers[-1] or move.action is Action.TAKE:
            after = record.moves[number].table.after(move.action).seen_by(playing.viewer)
            yield frame(after, described(move, record.names), _PAUSES[move.action])


def _tap(visit: Visit, verb: str, detail: str) -> None:
    playing = visit.playing
    shared = playing.shared
    if verb == "reveal":
        playing.change(playing.game.reveal(int(detail)))
    elif verb == "play":
        playing.play(Action(detail))
    elif verb == "round":
        playing.come_round()
    elif verb == "taker":
        playing.name_taker(int(detail))
    elif verb == "cancel":
        playing.taker = None
    elif verb == "chips" and playing.taker is not None:
        playing.change(playing.game.finish_card(playing.taker, int(detail)))
    elif verb == "hint":
        playing.ask_for_hint()
    elif verb == "again":
        visit.play_again()
    elif verb == "review":
        visit.show_review(True)
    elif verb == "play_on" and playing.is_paused:
        playing.change(bots_played(playing.game, playing.setup, default_model()))
    elif verb == "back" and shared:
        shared.take_seat_back()
    elif verb == "hand_over" and shared:
        shared.change(lambda table, room: table.hand_over(shared.member, int(detail), room))


def _last_moves(playing: Playing) -> str:
    """What has just happened: someone's undo or correction, the takes since the user's last move, or the last move."""
    record = playing.game
    if playing.shared and playing.shared.table.remark:
        return playing.shared.table.remark
    numbers = range(len(record.moves))
    own = max((n for n in numbers if record.moves[n].table.turn == playing.me), default=-1)
    takes = [n for n in numbers[own + 1 :] if record.moves[n].action is Action.TAKE] * bool(playing.setup.bots)
    return " ".join(f"{described(playing.move(n), record.names)}." for n in takes[-2:] or numbers[-1:])


def _status(playing: Playing) -> str:
    names = playing.game.names
    table = playing.table
    last = _last_moves(playing)
    if table.is_over:
        return result_card(table, names, if_unknown="Enter them under “Catch up” to see who won.")
    if table.card is None:
        count = f"Card {table.cards_taken + 1} of {table.rules.cards_played}"
        return waiting_card(count, last or f"{doing(names[table.turn], 'start')}.")
    if playing.is_my_turn and playing.is_advised:
        unknown = "stack" if table.mover.chips is None else "hand"
        return waiting_card(f"Your {unknown} is unknown", "Enter it under “Catch up” to get advice.", table.card)
    return waiting_card("Your move" if playing.is_my_turn else doing(names[table.turn], "decide"), last, table.card)


def _advise(visit: Visit, tools: DeltaGenerator) -> None:
    playing = visit.playing
    table, names = playing.table, playing.game.names
    read = playing.readings[-1]
    draft = Draft.of(table, names, read.styles)
    with tools.container(horizontal=True):
        action("See why in Position", partial(visit.open, draft), type="tertiary", icon=":material/open_in_new:")
        how_button(visit, draft)
    hinted = ["A move with a hint does not count for your rating."] * (playing.setup.is_solo and not playing.shared)
    live_verdict(
        Question.at(table, read),
        lambda advice, _: st.html(verdict_card(advice, table.in_turn_order(names), extra=hinted)),
        late_slot(),
    )


def _tutor(playing: Playing) -> None:
    record = playing.game
    if graded := last_graded(record, playing.setup, default_model()):
        table = playing.move(-1).table
        headline = f"That was a {graded.grade}: it cost {graded.cost}"
        st.html(waiting_card(headline, str(verdict(graded.advice)), table.card))
        st.html(bullets(explained(graded.advice.question, table.in_turn_order(record.names)).sentences()))
