"""The review of a game, as one player's story: their chance over time, what cost them, and each card in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analysis.advice.cache import settled
from analysis.advice.question import Question
from analysis.advice.words.verdict import verdict
from analysis.advice.words.wording import counted, missed_chances, numeral, rules_words, signed
from analysis.review.grading import Grade, GradedMove, is_choice_of
from analysis.review.reviews import Decision, Review, described, reviewing
from dashboard.charts.review import chances_over_time, own_chance
from dashboard.state.draft import Draft
from dashboard.state.link_fields.game import GAME
from dashboard.state.playing import Playing
from dashboard.state.serving import address_for_phones
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, late_slot, live, panel, plot, progress_bar
from dashboard.widgets.safe_text import bullets, say, tag, text_table
from dashboard.widgets.table import badge, whole_table
from dashboard.widgets.taps import button, handing_over, surface
from dashboard.widgets.verdict_card import how_button
from engine.names import is_you, whose

_MOST_MISSED = 5


def show(visit: Visit, answer: DeltaGenerator, entry: DeltaGenerator, lower: DeltaGenerator) -> None:
    playing = visit.playing
    if not playing.game.moves:
        with answer:
            say("There is nothing to review until a move has been made.", "lead")
        return
    seat = visit.reviewed
    with answer:
        with st.container():
            if playing.viewer is None:
                surface("reviewed", _players(playing, seat), partial(_go, playing))
        story = late_slot(st.container())
        review = live(_reviews(playing, seat), partial(_draw_story, playing, seat), story)
        number = _moment(playing, review)
        surface("mattered", _mattered(review, number), partial(_go, playing))
    decision = _on_show(playing, number)
    if decision and decision not in review.decisions and decision.seat == seat:  # so the chart has its settled figure
        decisions = tuple(decision if each.number == number else each for each in review.decisions)
        with story():
            _draw_story(playing, seat, review, "-settled", replace(review, decisions=decisions))
    with entry:
        surface("stepper", _stepper(playing, review, number, decision), partial(_go, playing))
        _open_buttons(visit, number)
    with lower:
        if playing.viewer is not None:
            say("Until the game ends, only your decisions are graded, on what you could see.", "note")
        elif playing.setup.bot_at(seat) is None:
            surface("review-link", _sharing(playing, seat))
        if opened := panel("The whole table", "review-table"):
            with opened:
                _overview(playing)


def _reviews(playing: Playing, seat: int | None) -> Iterator[Review]:
    styles = playing.setup.styles(len(playing.game.names))
    return reviewing(playing.game, styles=styles, viewer=playing.viewer, seat=seat, aided=playing.setup.aided)


def _go(playing: Playing, verb: str, number: str) -> None:
    if verb == "who":
        playing.reviewed, playing.moment = int(number) % len(playing.game.names), None
    else:
        playing.moment = int(number)


def _players(playing: Playing, chosen: int) -> str:
    names = playing.game.names
    pills = (
        button(
            f"who {seat}",
            badge(seat, names) + tag("span", name, "name") * (seat == chosen or len(names) < 5),
            kind="pill",
            label=name,
            on=seat == chosen,
        )
        for seat, name in enumerate(names)
    )
    return f'<div class="row" role="group" aria-label="Whose review">{"".join(pills)}</div>'


def _sharing(playing: Playing, seat: int) -> str:
    """A button that copies a link to this review. The link holds the game alone, and nothing of the other pages."""
    shared = Playing(playing.record, playing.setup, reviewing=True, reviewed=seat)
    address = address_for_phones(st.context.url or "")
    link = f"{f'{address}/game' if address else st.context.url}?{urlencode(GAME.write(shared), doseq=True)}"
    name = playing.game.names[seat]
    copy = handing_over("copy", f"Copy a link to {'this' if is_you(name) else whose(name)} review", link)
    return f'<div class="row">{copy}{tag("small", "It opens only on this computer.") * (not address)}</div>'


def _marked(review: Review) -> list[Decision]:
    return review.turning_points() if review.progress == 1 else []


def _moment(playing: Playing, review: Review) -> int:
    """The move to show: the one chosen, or else the player's costliest, or their first."""
    if playing.moment is None:
        return next((each.number for each in (*_marked(review), *review.decisions)), 0)
    return min(playing.moment, len(review.record.moves) - 1)


def _on_show(playing: Playing, number: int) -> Decision | None:
    """The decision that the review shows, whoever made it, graded on the figures that Position ends on."""
    move = playing.move(number)
    if number in playing.setup.aided or not is_choice_of(move.table.turn, move.table):
        return None
    advice = settled(Question.at(move.table, playing.readings[number]).settling)
    return Decision(number, move, GradedMove(advice, move.action))


def _draw_story(playing: Playing, seat: int, review: Review, suffix: str, charted: Review | None = None) -> None:
    headline, rest = review.story(seat) if review.progress == 1 else ("", "")
    if headline:
        say(headline, "lead")
    else:
        st.html(progress_bar(review.progress, f"{counted(len(review.decisions), 'decision')} graded"))
    plot(
        own_chance(charted or review, seat, _moment(playing, review), _marked(review)),
        f"chances{suffix}",
        "The player’s chance of winning at each of their decisions, with the best play from there",
        lambda point: setattr(playing, "moment", int(point[0])) if isinstance(point, list) else None,
    )
    say(rest)


def _mattered(review: Review, number: int) -> str:
    marked = _marked(review)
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
    if missed := review.missed():
        names = review.record.names
        quiet = (
            button(f"go {each.number}", tag("small", f"{described(each.move, names)}, missing {each.graded.cost}."))
            for each in missed[:_MOST_MISSED]
        )
        summary = tag("small", f"{missed_chances(len(missed))}, but not against these rivals")
        html += f'<details><summary>{summary}</summary><div class="branches">{"".join(quiet)}</div></details>'
    return html


def _stepper(playing: Playing, review: Review, number: int, decision: Decision | None) -> str:
    record = review.record
    move = playing.move(number)
    decisions = {each.number: each for each in (*review.decisions, *filter(None, [decision]))}
    mistakes = sorted(each.number for each in review.errors() if each.graded.matters)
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
        label = f"{each.action}{mark}: {described(each, record.names)}"
        return button(f"go {at}", html, kind="pill", label=label, on=at == number)

    return (
        f'<div class="table"><div class="dock"><div class="row heading steps" data-quick>{steps}</div></div>'
        f'<div class="panel{" into-view" * (playing.moment is not None)}">'
        f"{tag('b', described(move, record.names) + '.')} "
        f"{_grade_html(review, decision)}</div>{whole_table(move.table, record.names)}"
        f"<small>The moves on card {move.table.cards_taken + 1} of {move.table.rules.cards_played}:</small>"
        f'<div class="row" data-quick>{"".join(map(chip, this_card))}</div></div>'
    )


def _grade_html(review: Review, decision: Decision | None) -> str:
    if decision is None:
        return "It is not graded: there was no choice, the stack or hand was unknown, or a hint or a bot made it."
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


def _overview(playing: Playing) -> None:
    def draw(review: Review, suffix: str) -> None:
        names = review.record.names
        plot(chances_over_time(review), f"table{suffix}", "Everyone's chance at each card, between equal players")
        if review.progress < 1:
            st.html(progress_bar(review.progress, f"{counted(len(review.decisions), 'decision')} graded"))
            return
        rows = (
            (name, "?" if score is None else numeral(score), *_record_of(review, seat))
            for seat, (name, score) in enumerate(zip(names, review.table.scores, strict=True))
        )
        st.html(text_table(("Player", "Score", "Luck", "Errors", "Their cost"), rows))

    live(_reviews(playing, None), draw)
    say(
        f"Scored under {rules_words(playing.game)}. Luck is what the cards and the others’ moves did. "
        "It and the cost are in wins in 100.",
        "note",
    )


def _record_of(review: Review, seat: int) -> tuple[object, ...]:
    if seat not in review.graded_seats:
        return "?", "?", "?"
    return signed(round(100 * review.luck(seat))), len(review.errors(seat)), round(100 * review.given_up(seat))
