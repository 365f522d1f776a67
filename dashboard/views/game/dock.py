"""The buttons with which a game is played or entered. Each keeps its place from one move to the next."""

from html import escape

from analysis.advice.words.wording import counted
from dashboard.state.playing import Playing
from dashboard.widgets.safe_text import tag
from dashboard.widgets.table import badge, unseen_grid
from dashboard.widgets.taps import button, pass_button, undo_buttons
from engine.names import called, doing

_ROW_OF_NAMES = 30  # letters, which fit side by side on a phone


def dock(playing: Playing) -> str:
    table = playing.table
    if table.is_over:
        return _after_the_game(playing)
    if playing.is_paused:
        return _row(button("undo", "Take it back", kind="move"), button("play_on", "Play on", kind="move"))
    if playing.is_watching:
        return _absence(playing)
    if playing.setup.bots:
        return _own_move(playing)
    if table.card is None:
        return _heading("Which card was revealed?", undo_buttons("game")) + unseen_grid(table, "reveal")
    return (_takers(playing) if playing.taker is None else _pots(playing, playing.taker)) + _any_move(playing)


def replay_dock(words: str) -> str:
    """What stands in for the buttons while the bots' moves play out."""
    return _heading(escape(words)) + _row(button("skip", "Skip ahead", kind="move"))


def _heading(html: str, *tools: str) -> str:
    return f'<div class="row heading"><p>{html}</p>{"".join(tools)}</div>'


def _row(*buttons: str) -> str:
    return f'<div class="row">{"".join(buttons)}</div>'


def _offer(playing: Playing) -> str:
    table, names = playing.table, playing.game.names
    name = "You" if playing.is_my_turn and playing.shared else called(names[table.turn], opening=True)
    return f"{badge(table.turn, names)} {escape(name)}: the {table.card} with {counted(table.pot, 'chip')}"


def _take(*, off: bool = False) -> str:
    return button("play take", "▲ Take", kind="move take", label="Take", off=off)


def _own_move(playing: Playing) -> str:
    """The buttons for a game that the server deals."""
    is_waiting = not playing.is_my_turn
    passing = pass_button("play pass", "▼", can_pass=playing.table.can_pass, off=is_waiting)
    if playing.shared:
        return _absence(playing) + _heading(_offer(playing)) + _row(_take(off=is_waiting), passing)
    hint = button("hint", "Hint", off=playing.is_advised or not playing.table.can_pass)
    return _heading(_offer(playing), hint, undo_buttons("game", only_if_any=True)) + _row(_take(), passing)


def _absence(playing: Playing) -> str:
    """A way back for a person whose seat a bot has, or for the host to give a bot the seat of one who is missing."""
    shared = playing.shared
    assert shared
    turn = playing.table.turn
    if shared.seat is not None and shared.table.places[shared.seat].stand_in:
        return _row(button("back", "A bot plays for you. Take your seat back", kind="wide primary"))
    if shared.is_in_charge and turn != shared.seat and shared.table.can_hand_over(turn, shared.room):
        return _row(button(f"hand_over {turn}", f"Let a bot play for {escape(playing.game.names[turn])}", kind="wide"))
    return ""


def _any_move(playing: Playing) -> str:
    """Take and Pass for whoever is to move. A quick second Pass counts, unless other phones may be tapping too."""
    moves = [_take(), pass_button("play pass", "▼", can_pass=playing.table.can_pass, quick=not playing.shared)]
    if playing.is_advised:
        moves.append(button("round", "Back to me", kind="move", off=playing.next_own_turn is None))
    return _row(*moves)


def _takers(playing: Playing) -> str:
    names = playing.game.names

    def taker(seat: int) -> str:
        endings = playing.endings(seat)
        chips = counted(endings[0].pot, "chip") if endings and playing.is_advised else ""
        label = f"Taken by {names[seat]}{chips and f', {chips}'}"
        fits = len(names[seat]) * len(names) <= _ROW_OF_NAMES
        face = tag("span", names[seat], "name") if fits else badge(seat, names)
        off = not endings and "It cannot get that far: someone before them has no chips."
        return button(f"taker {seat}", f"{face} {tag('small', chips)}", kind=f"seat-{seat}", label=label, off=off)

    takers = "".join(map(taker, range(len(names))))
    heading = _heading(_offer(playing), undo_buttons("game"))
    return f'{heading}<div class="takers" role="group" aria-label="Who took it"><small>Taken by</small>{takers}</div>'


def _pots(playing: Playing, taker: int) -> str:
    pots = (
        button(f"chips {table.pot}", str(table.pot), kind="wide", label=f"With {counted(table.pot, 'chip')}")
        for table in playing.endings(taker)
    )
    question = f"{escape(called(playing.game.names[taker], opening=True))} took it with how many chips?"
    return _heading(question, button("cancel", "Cancel")) + f'<div class="row pots">{"".join(pots)}</div>'


def _after_the_game(playing: Playing) -> str:
    rounds = playing.table.standing.rounds
    prompt = f"Round {playing.setup.round} is over" if rounds else "Game over"
    again = button("again", "Next round" if rounds else "Play again", kind="move take")
    if (shared := playing.shared) and not shared.is_in_charge:
        host = shared.table.seat_of(shared.room.host)
        prompt += f". {escape(doing('The host' if host is None else playing.game.names[host], 'start'))} the next."
        again = ""
    elif not shared and None in playing.setup.bots:  # an online game from the library
        again = ""
    undo = undo_buttons("game", only_if_any=True)
    return _heading(prompt, undo) + _row(button("review", "Review", kind="move"), again)
