import io
import json

import pandas as pd
import pytest

from analysis import arena, bot, simulate
from engine import Game, InputError, Position

STYLES = ["expert", "mixed", "random", "hoarder"]


def eight(position):
    return "take" if position.cost() - position.pot <= 8 else "pass"


@pytest.mark.parametrize("rules", [{}, {"tactical": True}, {"removed": 1, "start": 3}], ids=str)
def test_both_kinds_of_row_are_games_under_the_readable_rules(rules):
    seats, moves = (simulate(STYLES, games=5, rotate=True, rows=rows, **rules) for rows in ("seats", "decisions"))
    for number, rows in moves.groupby("game"):
        game = Game(4, deck=rows.card.unique(), **rules)
        ends = seats[seats.game == number]
        for row in rows.itertuples():
            position = game.position
            assert (row.position, row.seat, row.bot) == (str(position), game.turn, ends.bot.iloc[game.turn])
            facts = (position.pot, position.cost(), position.mover.chips, position.cards_left)
            assert (row.pot, row.cost, row.chips, row.cards_left) == facts
            game.play(row.action)
        assert (game.is_over, game.scores, game.wins) == (True, tuple(ends.score), tuple(ends.win))
        assert [(len(s.cards), s.chips) for s in game.seen_by(0).seats] == list(
            zip(ends.cards, ends.chips, strict=True)
        )
    assert seats[seats.bot == "expert"].seat.tolist() == [0, 1, 2, 3, 0]
    assert moves.groupby("game").card.unique().map(tuple).factorize()[0].tolist() == [0, 0, 0, 0, 1]


def test_rotated_games_are_those_of_the_arena():
    shares = simulate(STYLES, games=400, seed=5, rotate=True).groupby("player").win.mean()
    assert shares.tolist() == pytest.approx(arena(STYLES, games=400, seed=5).win.tolist())


@pytest.mark.parametrize("rows", ["seats", "decisions"])
def test_a_function_meets_the_cards_and_the_rivals_that_its_style_does(rows):
    own, style, chooser = (
        simulate(["mixed", each, "random"], games=7, seed=3, rotate=True, rows=rows).drop(columns="bot")
        for each in (eight, "threshold-8", bot("threshold-8"))
    )
    pd.testing.assert_frame_equal(own, style)
    pd.testing.assert_frame_equal(chooser, style)


def test_the_arena_gives_a_function_the_share_of_its_style():
    own, style = (arena([each, "beginner", "newcomer"], games=30) for each in (eight, "threshold-8"))
    assert [*own.win, *own.win_error] == pytest.approx([*style.win, *style.win_error])


def test_more_games_only_add_rows():
    few, many = (simulate(STYLES, games=games) for games in (7, 200))
    pd.testing.assert_frame_equal(few, many.head(len(few)))
    assert not few.score.equals(simulate(STYLES, games=7, seed=1).score)


def raises(position):
    return 1 / 0


def says_yes(position):
    return True


@pytest.mark.parametrize(("function", "reason"), [(raises, "ZeroDivisionError"), (says_yes, "“True” is not a move")])
def test_a_failing_bot_is_named_with_its_position(function, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        simulate([function, "mixed", "mixed"])
    first = simulate(["mixed"] * 3, games=1, rows="decisions").position[0]
    assert f"“{function.__name__}” failed at {Position.parse(first)}:" in str(refusal.value)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"bots": eight}, "a list"),
        ({"bots": ["expert"]}, "not 1"),
        ({"bots": ["expert", None, "mixed"]}, "“None” is not a style"),
        ({"games": 0}, "games"),
        ({"games": 100_001, "rows": "decisions"}, "100,000"),
        ({"rows": "moves"}, "seats, decisions"),
        ({"seed": 0.5}, "seed"),
    ],
)
def test_bad_requests_are_refused(options, reason):
    with pytest.raises(InputError, match=reason):
        simulate(**{"bots": STYLES} | options)


@pytest.mark.parametrize("rows", ["seats", "decisions"])
def test_the_command_prints_the_same_rows(nothanks, monkeypatch, rows):
    monkeypatch.setattr("analysis.evaluation.whole_games.thread_count", lambda: 3)  # so that they come in pieces
    words = ["simulate", *STYLES, "--games", 5, "--seed", 2, "--rotate", "--tactical", "--rows", rows]
    wanted = simulate(STYLES, games=5, seed=2, rotate=True, tactical=True, rows=rows).to_dict("records")
    assert pd.read_csv(io.StringIO(nothanks(*words)[1])).to_dict("records") == wanted
    assert json.loads(nothanks(*words, "--json")[1]) == wanted
    assert nothanks(*words, "--games", 0)[:2] == (2, "")
