"""The review of a game: chances over time, the costliest decisions, and every move in turn."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analysis.review.grading import Grade, Judgement
from analysis.review.reviews import Review, described, reviewing
from analysis.text.verdict import ABOVE_EVEN_NOTE, verdict
from analysis.text.wording import counted, numeral
from dashboard.charts.review import chances_over_time
from dashboard.state.draft import Draft
from dashboard.state.visit import Visit
from dashboard.widgets.controls import action, control, live, plot, progress_bar
from dashboard.widgets.safe_text import bullets, say, tag, text_table
from dashboard.widgets.table import signed, whole_table


def show(visit: Visit, answer: DeltaGenerator, entry: DeltaGenerator, lower: DeltaGenerator) -> None:
    playing = visit.playing
    record = playing.game
    if not record.moves:
        with answer:
            say("There is nothing to review until a move has been made.", "lead")
        return
    number = min(playing.moment, len(record.moves) - 1)
    with entry:
        _stepper(visit, number)
        judged = st.container()
        _open_buttons(visit, number, "moment")
        st.html(whole_table(playing.move(number).table, record.names))
    with answer:
        reviews = reviewing(record, styles=playing.styles(visit.my_table), viewer=playing.viewer)
        review = live(reviews, partial(_draw_summary, number))
    with judged:
        judgement = next((each.judgement for each in review.decisions if each.number == number), None)
        st.html(
            f'<div class="panel">{tag("b", described(playing.move(number), record.names) + ".")} '
            f"{tag('span', _judged(judgement))}</div>"
        )
    with lower:
        _costliest(visit, review)
        with st.expander("Every decision"):
            rows = (
                (
                    f"{each.number + 1}. {described(each.move, record.names)}",
                    each.judgement.grade,
                    each.judgement.cost if each.judgement.is_error else "",
                )
                for each in review.decisions
            )
            st.html(text_table(("Move", "Grade", "Cost"), rows))


def _draw_summary(move_number: int, review: Review, suffix: str) -> None:
    record = review.record
    if review.progress < 1:
        st.html(progress_bar(review.progress, f"{counted(len(review.decisions), 'decision')} graded"))
    else:
        say(review.summary(), "lead")
    plot(
        chances_over_time(review, move_number),
        f"chances{suffix}",
        "Each player's chance of winning at each of their decisions",
    )
    rows = (
        (
            name,
            "?" if seat.chips is None else numeral(seat.score),
            f"{signed(round(review.luck(at) * 100))}%",
            review.accuracy(at),
            sum(e.judgement.matters for e in review.errors(at)) if at in review.graded_seats else "?",
        )
        for at, (name, seat) in enumerate(zip(record.names, review.table.seats, strict=True))
    )
    st.html(text_table(("Player", "Score", "Luck", "Sound moves", "Mistakes"), rows))
    if review.viewer is not None:
        say("Until the game ends, only your decisions are graded, on what you could see.", "note")
    say(
        "Luck is how far the revealed cards moved a player's chance of winning. A sound move is one that was not "
        f"clearly worse than the other. {ABOVE_EVEN_NOTE} So the lines need not add up to 100%.",
        "note",
    )


def _judged(judgement: Judgement | None) -> str:
    if judgement is None:
        return "There was no choice, or the stack was unknown, so it is not graded."
    grades = {Grade.BEST: "That was the best move.", Grade.CLOSE: "That was too close to call."}
    grade = grades.get(judgement.grade, f"That was a {judgement.grade}, costing {judgement.cost}.")
    return f"{grade} The advice at that seat was: “{verdict(judgement.advice)}”"


def _stepper(visit: Visit, number: int) -> None:
    playing = visit.playing
    last = len(visit.playing.game.moves) - 1

    def step(by: int) -> None:
        playing.moment = min(max(min(playing.moment, last) + by, 0), last)

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        action("Earlier", partial(step, -1), disabled=number == 0, key="quick-earlier")
        if last:
            control(
                st.slider,
                "Move",
                "moment",
                number + 1,
                lambda move: setattr(playing, "moment", move - 1),
                min_value=1,
                max_value=last + 1,
            )
        action("Later", partial(step, 1), disabled=number == last, key="quick-later")


def _open_buttons(visit: Visit, number: int, key: str) -> None:
    playing = visit.playing
    draft = Draft.of(playing.move(number).table, playing.game.names, playing.readings(visit.my_table)[number].styles)
    with st.container(horizontal=True):
        for page, title in (("position", "Position"), ("what-if", "What if")):
            action(
                f"Open in {title}",
                partial(visit.open, draft, page),
                key=f"{key}-{page}",
                type="tertiary",
                icon=":material/open_in_new:",
                disabled=draft.hint is not None,
            )


def _costliest(visit: Visit, review: Review) -> None:
    if errors := review.errors()[:3]:
        st.html("<h3>The costliest decisions</h3>")
    for decision in errors:
        judgement = decision.judgement
        title = f"Move {decision.number + 1}: {described(decision.move, review.record.names)}."
        with st.container(border=True, gap="xsmall"):
            st.html(
                f"{tag('b', title)} A {judgement.grade}, costing {judgement.cost}; the advice was to "
                f"{judgement.advice.best}.{bullets(review.why(decision))}"
            )
            _open_buttons(visit, decision.number, f"error-{decision.number}")
