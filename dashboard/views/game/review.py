"""The review of a game: the decisions that mattered, the chances over time, and each card in turn."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analysis.review.grading import Grade
from analysis.review.reviews import Decision, Review, described, reviewing
from analysis.text.verdict import verdict
from analysis.text.wording import counted, missed_chances, numeral, rules_words
from dashboard.charts.review import chances_over_time
from dashboard.state.draft import Draft
from dashboard.state.playing import Playing
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, live, plot, progress_bar
from dashboard.widgets.safe_text import bullets, say, tag, text_table
from dashboard.widgets.table import badge, signed, whole_table
from dashboard.widgets.taps import button, surface
from dashboard.widgets.verdict_card import how_button

_MOST_MISSED = 5


def show(visit: Visit, answer: DeltaGenerator, entry: DeltaGenerator, lower: DeltaGenerator) -> None:
    playing = visit.playing
    record = playing.game
    if not record.moves:
        with answer:
            say("There is nothing to review until a move has been made.", "lead")
        return
    with answer:
        reviews = reviewing(record, styles=playing.setup.styles(len(record.names)), viewer=playing.viewer)
        review = live(reviews, partial(_draw_summary, playing))
        number = _moment(playing, review)
        surface("mattered", _mattered(playing, review, number), partial(_go, playing))
    with entry:
        surface("stepper", _stepper(playing, review, number), partial(_go, playing))
        _open_buttons(visit, number)
    with lower:
        _results(review)


def _go(playing: Playing, verb: str, number: str) -> None:
    playing.moment = int(number)


def _errors_of(playing: Playing) -> int | None:
    """Whose errors are of interest: a bot's are not."""
    return playing.me if playing.setup.bots else None


def _marked(playing: Playing, review: Review) -> list[Decision]:
    return review.turning_points(_errors_of(playing)) if review.progress == 1 else []


def _moment(playing: Playing, review: Review) -> int:
    """The move to show: the one chosen, or else the costliest."""
    if playing.moment is None:
        return next((each.number for each in _marked(playing, review)), 0)
    return min(playing.moment, len(review.record.moves) - 1)


def _draw_summary(playing: Playing, review: Review, suffix: str) -> None:
    if review.progress < 1:
        st.html(progress_bar(review.progress, f"{counted(len(review.decisions), 'decision')} graded"))
    else:
        say(review.summary(), "lead")
    plot(
        chances_over_time(review, _moment(playing, review), _marked(playing, review)),
        f"chances{suffix}",
        "Everyone's chance of winning at each card, between equal players",
        lambda point: setattr(playing, "moment", int(point[0])) if isinstance(point, list) else None,
    )


def _mattered(playing: Playing, review: Review, number: int) -> str:
    marked = _marked(playing, review)
    rows = (
        button(
            f"go {each.number}",
            f"<span><b>{rank}.</b> {escape(described(each.move, review.record.names))}: a {each.graded.grade}, "
            f"costing {each.graded.cost}.</span>",
            kind="chosen" * (each.number == number),
        )
        for rank, each in enumerate(marked, 1)
    )
    html = f'<div class="branches"><h3>The decisions that mattered</h3>{"".join(rows)}</div>' if marked else ""
    if missed := review.missed(_errors_of(playing)):
        names = review.record.names
        quiet = (
            button(f"go {each.number}", tag("small", f"{described(each.move, names)}, missing {each.graded.cost}."))
            for each in missed[:_MOST_MISSED]
        )
        summary = tag("small", f"{missed_chances(len(missed))}, but not against these rivals")
        html += f'<details><summary>{summary}</summary><div class="branches">{"".join(quiet)}</div></details>'
    return html


def _stepper(playing: Playing, review: Review, number: int) -> str:
    record = review.record
    move = playing.move(number)
    decisions = {each.number: each for each in review.decisions}
    mistakes = sorted(each.number for each in review.errors(_errors_of(playing)) if each.graded.matters)
    # A card opens on its last move, which shows who took it.
    cards = list({each.entry: at for at, each in enumerate(record.moves)}.values())
    this_card = [at for at, each in enumerate(record.moves) if each.entry == move.entry]

    def step(text: str, label: str, targets: Sequence[int], keys: str = "") -> str:
        return button(
            f"go {targets[0] if targets else number}", text, kind="wide", label=label, off=not targets, keys=keys
        )

    steps = (
        step("◀ Mistake", "Previous mistake", [at for at in reversed(mistakes) if at < number])
        + step("◀ Card", "Previous card", [at for at in reversed(cards) if at < this_card[0]], "ArrowLeft")
        + step("Card ▶", "Next card", [at for at in cards if at > this_card[-1]], "ArrowRight")
        + step("Mistake ▶", "Next mistake", [at for at in mistakes if at > number])
    )

    def chip(at: int) -> str:
        each = playing.move(at)
        mark = " ✗" if at in decisions and decisions[at].graded.is_error else ""
        html = f"{badge(each.table.turn, record.names)}{each.action}{mark}"
        return button(f"go {at}", html, kind="pill", label=described(each, record.names) + mark, on=at == number)

    return (
        f'<div class="table"><div class="dock"><div class="row heading steps" data-quick>{steps}</div></div>'
        f'<div class="panel{" into-view" * (playing.moment is not None)}">'
        f"{tag('b', described(move, record.names) + '.')} "
        f"{_grade_html(review, decisions.get(number))}</div>{whole_table(move.table, record.names)}"
        f"<small>The moves on card {move.table.cards_taken + 1} of {move.table.rules.cards_played}:</small>"
        f'<div class="row" data-quick>{"".join(map(chip, this_card))}</div></div>'
    )


def _grade_html(review: Review, decision: Decision | None) -> str:
    if decision is None:
        return "There was no choice, or the stack or hand was unknown, so it is not graded."
    graded = decision.graded
    grades = {Grade.BEST: "That was the best move.", Grade.CLOSE: "That was too close to call."}
    grades[Grade.MISSED] = graded.missed_sentence
    grade = grades.get(graded.grade, f"That was a {graded.grade}, costing {graded.cost}.")
    why = bullets(review.why(decision)) if graded.is_error else ""
    return tag("span", f"{grade} The advice at that seat was: “{verdict(graded.advice)}”") + why


def _open_buttons(visit: Visit, number: int) -> None:
    playing = visit.playing
    draft = Draft.of(playing.move(number).table, playing.game.names, playing.readings[number].styles)
    with st.container(horizontal=True):
        action(
            "Open in Position",
            partial(visit.open, draft),
            type="tertiary",
            icon=":material/open_in_new:",
            disabled=draft.hint is not None,
        )
        how_button(visit, draft)
    if draft.hint:
        say("This move cannot be analysed, as that player’s chips or cards are not known.", "note")


def _results(review: Review) -> None:
    names = review.record.names
    rows = (
        (
            name,
            "?" if score is None else numeral(score),
            signed(round(review.luck(at) * 100)),
            review.accuracy(at),
            sum(e.graded.matters for e in review.errors(at)) if at in review.graded_seats else "?",
        )
        for at, (name, score) in enumerate(zip(names, review.table.scores, strict=True))
    )
    st.html(text_table(("Player", "Score", "Luck", "Sound moves", "Mistakes"), rows))
    if review.viewer is not None:
        say("Until the game ends, only your decisions are graded, on what you could see.", "note")
    say(
        f"Scored under {rules_words(review.record)}. "
        "Luck is how far the revealed cards moved a player's chance, in wins in 100. A sound move is one that was "
        "not clearly worse than the other, or not so against strong players.",
        "note",
    )
