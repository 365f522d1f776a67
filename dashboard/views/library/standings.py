"""The standings of the library's people. A row opens that person."""

from functools import partial
from html import escape

import streamlit as st

from analysis.advice.words.wording import numeral, percent, signed
from analysis.library.friends import friends_in
from analysis.library.standings import Period, Standing, among_people, standings
from analysis.library.store import Store
from analysis.library.words import leader_sentence
from analysis.players.model import default_model
from dashboard.state.visit import Visit
from dashboard.views.library import friends
from dashboard.widgets.controls import action, tabs
from dashboard.widgets.owner import needs_asking, owner_choice
from dashboard.widgets.safe_text import say, tag
from dashboard.widgets.taps import button, surface
from engine.names import name_key

_PERIODS = {Period.TONIGHT: "Tonight", Period.YEAR: "This year", Period.EVER: "Ever"}
_HEADINGS = ("Player", "Games", "Wins", "Mean score", "Rating")
_MEANINGS = (
    "The small figure is how many more games they won than luck alone would give at those tables. "
    "A rating is the share of games that they would win at a mixed table, going by their moves in up to ten of these "
    "games. It appears once those are graded, and scores alone give none. Practice against bots is left out."
)


def show(visit: Visit, store: Store) -> None:
    state = visit.browsing
    games, own_name = store.games(), store.own_name()
    if needs_asking(games, own_name):
        say("Say who you are first. Everyone else in your games is a friend.", "lead")
        owner_choice(store, games, own_name)
        return
    if state.friend and (friend := friends_in(store).get(name_key(state.friend))):
        action("All players", partial(_open, visit, "friend", ""), type="tertiary", icon=":material/arrow_back:")
        friends.show(visit, store, friend)
        return
    played = among_people(games)
    latest = next((each for each in Period if any(each.holds(game, visit.now) for game in played)), Period.EVER)
    rows = standings(store, period := state.period or latest, visit.now, default_model())
    with st.container(width=720):
        say(leader_sentence(rows), "lead")
        tabs("Period", "period", _PERIODS, period, partial(setattr, state, "period"))
        surface("standings", _table(rows) if rows else "", partial(_open, visit))
        action("Add a game by its scores", partial(visit.open_form, "scores"), icon=":material/add:")


def _table(rows: list[Standing]) -> str:
    headings = "".join(f'<th scope="col">{heading}</th>' for heading in _HEADINGS)
    meanings = f"<details><summary><small>What the figures mean</small></summary>{tag('small', _MEANINGS)}</details>"
    return f'<table class="figures standings"><tr>{headings}</tr>{"".join(map(_row, rows))}</table>{meanings}'


def _row(row: Standing) -> str:
    name = button("me" if row.is_owner else f"friend {row.name}", f"{escape(row.name)} ›")
    ahead = signed(row.wins - row.even_wins, 1)
    rating = row.rating
    cells = (
        f"{row.games:,}",
        f"{round(row.wins, 1):,g} <small>{ahead}</small>" if row.games else "–",
        "–" if row.mean_score is None else numeral(row.mean_score),
        f"{percent(rating.win)} <small>{100 * rating.low:.0f}–{100 * rating.high:.0f}</small>" if rating else "–",
    )
    return f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


def _open(visit: Visit, verb: str, name: str) -> None:
    state = visit.browsing
    state.friend = name or None
    state.merging = None
    state.is_forgetting = False
    if verb == "me":
        visit.learning.topic = "practice"
        visit.going_to = "learn"
