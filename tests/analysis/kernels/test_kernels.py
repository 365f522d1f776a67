import os
import random
import subprocess
import sys
from dataclasses import replace

import numba
import numpy as np
import pytest

from analysis import advise, bot
from analysis.dev.measures.gauntlet import STRANGERS
from analysis.evaluation.simulation import Simulation
from analysis.evaluation.tally import mean_of
from analysis.kernels import network, outlook
from analysis.kernels import table as compiled
from analysis.kernels.bits import cards_of
from analysis.kernels.deals import OUTCOME
from analysis.kernels.features import LOGISTIC_FEATURES, POLICY_FEATURES, POLICY_INPUTS, SMALL_INPUTS, by_name
from analysis.kernels.network import pack
from analysis.kernels.rollouts import play_deals
from analysis.kernels.table import NO_CARD, position_of, table_of
from analysis.kernels.workspace import new_workspace
from analysis.players import networks
from analysis.players.model import default_model, load_networks
from analysis.players.sample_games import games_between
from analysis.players.self_play import new_tables
from analysis.players.styles import EXPERT, PLANNER, RANDOM, RIVALS, Threshold, parse_from_mover, parse_seats
from engine import Action, Position
from engine.game import play
from engine.scoring import win_shares
from engine.table import Table
from tests.helpers import MIDDLE, ROOT, random_record

# Only kernels can call a helper as it is.
take_logit, reveal_luck, update_outlook, pass_card, reveal, take, write_win_shares = (
    numba.njit(helper.py_func, _nrt=False)
    for helper in (
        *(network.take_logit, outlook.reveal_luck, outlook.update_outlook),
        *(compiled.pass_card, compiled.reveal, compiled.take, compiled.write_win_shares),
    )
)


@pytest.mark.parametrize("players", range(3, 8))
def test_compiled_rules_match_the_readable_ones_move_by_move(players):
    for seed in range(0, 12 * players, players):
        record = random_record(seed, players, tactical=seed % 2 == 1, passing=0.9)
        table, wins = table_of(record.moves[0].table.position())[0], np.zeros(7)
        for move in record.moves:
            if table["card"] == NO_CARD:
                reveal(table, move.table.card)
            assert (table["mover"], table["left"]) == (move.table.turn, move.table.position().cards_left)
            assert position_of(table) == move.table.position()
            (take if move.action is Action.TAKE else pass_card)(table)
        write_win_shares(table, wins)
        scores = [seat.score for seat in record.table.seats]
        assert list(table["penalty"] - table["chips"])[:players] == scores
        assert list(wins[:players]) == win_shares(scores)


def test_compiled_ties_are_shared():
    table, wins = table_of(Position.parse("35:0/-:5/3:8/4:9"))[0], np.zeros(7)
    write_win_shares(table, wins)
    assert list(wins[:3]) == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("method", ["exact", "rollouts"])
def test_a_negative_score_is_counted_as_it_is(method):
    advice = advise("5:2/3-4:29/6-16:1/17-26:1", method=method, rollouts=10)
    assert advice.taking.score.mean == 3 - 31
    assert {advice.tally.score_quantile(Action.TAKE, share) for share in (0.01, 1)} == {3 - 31}


@pytest.mark.parametrize("players", range(3, 8))
def test_rollouts_play_the_games_that_bots_play_under_the_readable_rules(players):
    seat_styles = tuple(random.Random(players).choices([PLANNER, Threshold(9), *RIVALS], k=players))
    position = random_record(players, players, cards=4).table
    position = (
        replace(position, turn=max(range(players), key=lambda s: position.seats[s].chips))
        .reveal(position.unseen[9])
        .position()
    )
    simulation = Simulation.of(position, seat_styles, 0, default_model())
    deals = simulation.draw(0, 11)
    for action, outcomes in zip(Action, simulation.play(deals, simulation.pots(deals, [0, None])), strict=True):
        for deal, outcome in zip(deals, outcomes, strict=True):
            deck = deal["deck"][: position.cards_left][::-1].tolist()
            *_, end = play(Table.of(position).after(action), deck, [bot(style).choose for style in seat_styles])
            assert (outcome["score"], cards_of(int(outcome["hand"]))) == (
                end.seats[0].score,
                sorted(end.seats[0].cards),
            )
            assert outcome["wins"][:players] == pytest.approx(win_shares([seat.score for seat in end.seats]))


@pytest.mark.parametrize("players", range(3, 8))
def test_looking_up_the_taker_gives_the_games_that_asking_each_seat_gives(players):
    rng, fields = random.Random(players), ["hand", "wins", "score", "pot", "stuck", "runs", "forced"]
    formulas = ["beginner", *(f"threshold-{limit}" for limit in (-999, -30, -3, 0, 8, 15, 999))]
    for cards in (2, 9, 24):
        for move in random_record(cards, players, cards=cards, tactical=cards == 9, passing=0.8).moves[-4:]:
            seat_styles = parse_seats(rng.choices(formulas, k=players), players)
            simulation = Simulation.of(move.table.position(), seat_styles, cards, default_model())
            deals = simulation.draw(0, 37)
            pots = simulation.pots(deals, [0, 2, None])
            asked = np.zeros(pots.shape, OUTCOME)
            play_deals(simulation.table[0], simulation.players, deals, pots, asked, new_workspace())
            assert simulation.waits is not None
            assert (simulation.play(deals, pots)[fields] == asked[fields]).all()


def test_deals_draw_evenly_from_the_unseen_cards_and_leave_the_removed_out():
    position = Position.parse("25:0/4:10/-:10/-:10/out=10,20,30/start=10")
    decks = Simulation.of(position, (RANDOM,) * 3, 0, default_model()).draw(0, 20_000)["deck"][:, : position.cards_left]
    assert all(len(set(deck)) == 22 for deck in decks[:200])
    assert set(decks.ravel()) == set(position.unseen)
    for cards in (decks.ravel(), decks[:, -1]):
        shares = np.bincount(cards)[list(position.unseen)] / len(cards)
        assert shares == pytest.approx(1 / 28, abs=0.005)


def test_simulated_players_cannot_see_the_deck():
    """What becomes of the offered card is settled before any other is revealed."""
    simulation = Simulation.of(Position.parse(MIDDLE), parse_from_mover(None, 3), 0, default_model())
    deals = simulation.draw(0, 500)
    reshuffled = deals.copy()
    reshuffled["deck"], reshuffled["dealt"] = deals["deck"][::-1], deals["dealt"][::-1]
    first, second = (simulation.play(each, simulation.pots(each, [None]))[0] for each in (deals, reshuffled))
    assert (first["pot"] == second["pot"]).all()
    assert len(set(first["pot"])) > 1
    assert (first["score"] != second["score"]).any()


def test_integer_networks_agree_with_their_floats():
    rng, model = np.random.default_rng(0), default_model()
    games = games_between(rng, new_tables(rng, 10), [EXPERT], model)
    rows, small = (
        networks.policy_rows(games.moves["table"][games.free], EXPERT.habit),
        load_networks(STRANGERS)["strong-1"],
    )
    for layers, packed in zip((model.expert, small), pack([model.expert, small]), strict=True):
        assert [take_logit(packed, row) for row in by_name(rows, POLICY_FEATURES)] == pytest.approx(
            networks.evaluate(layers, rows[:, : len(layers[0]) - 1])[:, 0], abs=0.15, rel=0.01
        )


def test_the_judgements_agree_with_their_floats():
    rng, model = np.random.default_rng(0), default_model()
    games = games_between(rng, new_tables(rng, 5), [EXPERT], model)
    found = by_name(model.population.features(games.moves["table"][games.free]), LOGISTIC_FEATURES)["judgements"]
    rows = networks.policy_rows(games.moves["table"][games.free], EXPERT.habit)[:, :SMALL_INPUTS]
    assert found == pytest.approx(networks.evaluate(model.population.network, rows), abs=0.1)


@pytest.mark.parametrize("players", [3, 6])
def test_luck_averages_to_nothing_and_goes_with_winning(players):
    position = Position.parse("25:0/12,14:9/20,22:9" + "/-:9" * (players - 2))
    simulation = Simulation.of(position, parse_from_mover(None, players), 0, default_model())
    deals = simulation.draw(0, 20_000)
    outcomes = simulation.play(deals, simulation.pots(deals, [0]))[0]
    luck = mean_of(outcomes["luck"])
    assert abs(luck.mean) < 3.5 * luck.error
    assert np.corrcoef(outcomes["luck"], outcomes["wins"][:, 0])[0, 1] > 0.9 / players


def luck_of_each_reveal(text):
    tables = table_of(Position.parse(text))
    take(tables.view(np.recarray)[0])
    found = {}
    for card in cards_of(int(tables["unseen"][0])):
        table, outlook = tables.copy().view(np.recarray)[0], new_workspace().outlooks[0]
        reveal(table, card)
        update_outlook(table, outlook)
        found[card] = reveal_luck(table, outlook)
    return found


def test_the_luck_of_all_possible_reveals_cancels_and_counts_most_in_a_close_game():
    close = luck_of_each_reveal("25:0/12,27:9/20,22:9/14,30:15")
    far_behind = luck_of_each_reveal("25:0/12,27,33,35:9/20,22:9/14,30:15")
    for luck in (close, far_behind):
        assert sum(luck.values()) == pytest.approx(0, abs=1e-12)
        assert luck[26] > 0 > luck[21]
    assert close[26] > 2 * far_behind[26]


def logits_of_each_network():
    features = by_name(np.linspace(-1, 1, POLICY_INPUTS, dtype="f4")[None], POLICY_FEATURES)[0]
    judged = default_model().population.features(table_of(Position.parse(MIDDLE)))
    return [take_logit(default_model().networks[0], features), *judged[0].tolist()]


def test_a_processor_without_vector_instructions_gets_the_same_sums():
    code = f"from {__name__} import logits_of_each_network; print(logits_of_each_network())"
    plain = os.environ | {"NUMBA_CPU_NAME": "generic"}
    run = subprocess.run([sys.executable, "-c", code], env=plain, cwd=ROOT, capture_output=True, text=True, check=True)
    assert run.stdout.strip() == str(logits_of_each_network())
