"""The price guide, which becomes the visitor's own strategy once they change it, and how it fares."""

from functools import partial
from html import escape
from typing import Any

import streamlit as st

from analysis.advice.words.rivals import rivals_phrase
from analysis.advice.words.verdict import verdict
from analysis.advice.words.wording import counted, percent, percent_interval
from analysis.evaluation.tally import Estimate
from analysis.play.tournament import Results, running_results
from analysis.players.model import default_model
from analysis.players.strategy import HIGHEST, LINES, QUOTED_CARD, Strategy, guide_of, price_guide
from analysis.players.styles import Prior, Style, expert_among
from analysis.teaching.figures import strengths
from analysis.teaching.price_guide import EXPERTS, GAMES, GUIDE, guide_sentence
from analysis.teaching.quiz import SEAT_NAMES
from analysis.teaching.trial import Trial, trial
from analysis.what_if.prices import opening_question
from dashboard.charts.theme import COLOURS, NEUTRAL
from dashboard.state.draft import Draft
from dashboard.state.visit import Visit
from dashboard.views.learn.printing import page_to_print
from dashboard.views.learn.quiz_card import bars
from dashboard.views.learn.table_size import table_size, table_switches
from dashboard.widgets.controls import download, live, page_places, panel, progress_bar
from dashboard.widgets.rivals import price_row
from dashboard.widgets.safe_text import alert, bullets, say, tag, text_table
from dashboard.widgets.table import whole_table
from dashboard.widgets.taps import button, handing_over, stepper, surface
from engine import InputError
from engine.position_text import read_chips
from engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from engine.table import Table

PRICES = f"The chips to wait for on a {QUOTED_CARD} that joins none of your runs"
IN_PROPORTION = f"Other cards go in proportion: a {QUOTED_CARD // 2} needs half as many."
JOINING = (
    "Send a card that joins your run round the table for more chips, unless a rival has none, or could take it at no "
    "loss."
)
_HOW_TO_READ = bullets([f"{PRICES} are below. {IN_PROPORTION}", JOINING])


def _show_numbers(visit: Visit, guide: Strategy) -> None:
    strategy = visit.exploring.strategy or guide
    *prices, laps = (
        f'<div class="row heading" data-quick>{tag("p", line.title)}'
        f"{stepper(f'line {at}', line.nearest(strategy), line.title)}</div>"
        for at, line in enumerate(LINES)
    )
    is_uneven = guide_of([line.nearest(strategy) for line in LINES]).cells != strategy.cells
    note = IN_PROPORTION + " This link sets some prices card by card, and these numbers are the nearest." * is_uneven
    tools = button("reset", "Back to the guide") + handing_over("copy", "Copy its style name", str(strategy))
    html = (
        f'<div class="table guide">{tag("h3", PRICES)}{"".join(prices)}{tag("small", note)}{tag("p", JOINING, "say")}'
        f'{laps}<div class="row">{tools * (strategy != guide)}</div></div>'
    )
    surface("strategy", html, partial(_tap, visit, guide))


def _tap(visit: Visit, guide: Strategy, verb: str, detail: str) -> None:
    state = visit.exploring
    strategy = state.strategy or guide
    if verb == "reset":
        state.strategy = None
    elif verb == "line":
        place, _, typed = detail.partition(" ")
        line = LINES[int(place)]
        now = line.nearest(strategy)
        steps = {"less": max(now - 1, 0), "more": min(now + 1, HIGHEST)}
        state.strategy = line.put(strategy, steps[typed] if typed in steps else Strategy.checked(read_chips(typed)))


def show(visit: Visit) -> None:
    answer, entry, beneath, _, more = page_places()
    rivals = visit.my_table
    players = table_size(visit)
    guide = price_guide(rivals.name, players)
    strategy = visit.exploring.strategy or guide
    with answer:
        say(guide_sentence(strategy), "lead")
        table_switches(visit)
    with entry:
        _show_numbers(visit, guide)
    table = visit.draft.table
    try:
        opening = Table.new(players, table.rules.for_next_deal() if players == table.players else None)
    except InputError as error:
        with answer:
            alert(f"This uses the rules of the table on the Position page. {error}")
        return
    with more:
        weaknesses = panel("Where it loses most", "weaknesses-panel")
        with st.expander("Beside common rules"):
            _common_rules(rivals, players)
        if strategy == guide:
            download("The guide for 3–7 players, to print", partial(printed_guide, rivals), "price-guide.html")
        else:
            download("Your own guide, to print", partial(printed_strategy, strategy), "my-price-guide.html")
    with answer:
        _results(opening, strategy, rivals, is_guide=strategy == guide)
    with beneath:
        say("The guide is a rounded rule, to keep in your head. The advice prices each card for its own table.", "note")
        price_row(opening_question(QUOTED_CARD, players, rivals))
    if weaknesses:
        with weaknesses:
            slot = st.empty()
            slot.html(progress_bar(None, "Grading its moves in some games, which takes about half a minute"))
            found = trial(opening, strategy, rivals, default_model())
            with slot.container():
                surface("weaknesses", _weaknesses(found), partial(_open, visit, found))


def _played(opening: Table, style: Style, rivals: Prior, whose: str) -> Estimate:
    """The style's share of the wins, on the deals behind the guide's own figures."""
    rules = opening.rules
    terms: dict[str, Any] = {"tactical": rules.is_tactical, "removed": rules.cards_removed, "start": rules.start}

    def draw(so_far: Results, _: str) -> None:
        slot = st.empty()  # which also clears the bar at the end
        if so_far.games < GAMES:
            words = f"{whose} has won {percent(so_far.shares[0].mean)} of {so_far.games:,} games so far"
            slot.html(progress_bar(so_far.games / GAMES, words))

    return live(running_results([style, *[rivals] * (opening.players - 1)], games=GAMES, **terms), draw).shares[0]


def _results(opening: Table, strategy: Strategy, rivals: Prior, *, is_guide: bool) -> None:
    players = opening.players
    is_standard = opening.rules == Rules.of(players)
    known = strengths("rules", rivals, players).shares if is_standard else {}
    name = GUIDE if is_guide else "Your strategy"
    results = st.container()
    shares = {
        each: known.get(each) or _played(opening, style, rivals, each)
        for each, style in ((name, strategy), (EXPERTS, expert_among(rivals)))
    }
    rows = [(name, shares[name], COLOURS["take"]), (EXPERTS, shares[EXPERTS], NEUTRAL)]
    rows[1:1] = [("The guide", known[GUIDE], NEUTRAL)] if known and not is_guide else []
    terms = "" if is_standard else f" They follow the Position page’s table, under {opening.rules.in_words(players)}."
    with results:
        say(
            f"{name} wins {percent(shares[name].mean)} of {players}-player games against {rivals_phrase([rivals])}.",
        )
        st.html(bars((label, share.mean, colour, percent_interval(share)) for label, share, colour in rows))
        say(
            f"Luck alone would win {percent(1 / players)}. Each played the same {GAMES:,} games.{terms}",
            "note",
        )


def _common_rules(rivals: Prior, players: int) -> None:
    found = strengths("rules", rivals, players)
    st.html(text_table(("Rule", "Wins"), ((name, percent_interval(share)) for name, share in found.shares.items())))
    say(
        f"Each played {found.games:,} standard games; the guide’s numbers were chosen on others. The four common rules "
        "take a card that joins a run at once.",
        "note",
    )


def _open(visit: Visit, found: Trial, _verb: str, number: str) -> None:
    visit.open(Draft.of(Table.of(found.weaknesses[int(number)].example.advice.position), SEAT_NAMES))


def _weaknesses(found: Trial) -> str:
    rows = ""
    for number, weakness in enumerate(found.weaknesses):
        position = weakness.example.advice.position
        words = f"{weakness.situation}: {percent(weakness.share)} of its losses. {weakness.remedy}"
        shown = (
            tag("p", f"For example, the {position.card} with {counted(position.pot, 'chip')} on it.", "say")
            + whole_table(Table.of(position), SEAT_NAMES[: position.players])
            + tag("p", str(verdict(weakness.example.advice)), "say")
            + button(f"open {number}", "Open in Position")
        )
        rows += f'<details class="panel"><summary>{escape(words)}</summary>{shown}</details>'
    return f'<div class="branches">{rows or escape(found.if_no_leak)}</div>'


def printed_guide(rivals: Prior) -> str:
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    found = [strengths("rules", rivals, players) for players in sizes]
    rows = [
        *((line.title, *(line.nearest(price_guide(rivals.name, players)) for players in sizes)) for line in LINES),
        *((f"{name} wins", *(percent_interval(each.shares[name]) for each in found)) for name in (GUIDE, EXPERTS)),
        ("Luck alone wins", *(percent(1 / players) for players in sizes)),
    ]
    method = (
        f"A rounded rule. Against {rivals_phrase([rivals])}, over {found[0].games:,} games each; ± is a 95% interval."
    )
    body = _HOW_TO_READ + text_table(("Players", *map(str, sizes)), rows) + tag("p", method, "say note")
    return page_to_print("No Thanks! price guide", body)


def printed_strategy(strategy: Strategy) -> str:
    numbers = text_table(("When", "Number"), ((line.title, line.nearest(strategy)) for line in LINES))
    return page_to_print(
        "My No Thanks! price guide", tag("p", guide_sentence(strategy), "say lead") + _HOW_TO_READ + numbers
    )
