import copy

import pytest

from engine import Game, InputError, Position
from engine.drawing import table_html, table_text


def played_out(game, choose=lambda position: "take" if position.pot >= 2 else position.actions[-1]):
    seen = []
    while not game.is_over:
        seen.append((game.position, choose(game.position)))
        game.play(seen[-1][1])
    return seen


def test_a_game_is_scored_by_seat():
    game = Game(deck=range(3, 27))
    game.play("pass")
    assert game.wins == (0, 0, 0)
    played_out(game, lambda position: "take")
    assert (game.scores, game.wins) == ((-10, -9, -11), (0, 0, 1))
    for late in (lambda: game.position, lambda: game.play("take")):
        with pytest.raises(InputError, match="over"):
            late()


def test_undo_walks_back_through_the_same_cards():
    game = Game(4, seed=1, tactical=True)
    seen = played_out(game)
    assert not {position.card for position, _ in seen} & {10, 20, 30}
    for position, action in reversed(seen):
        assert (game.undo(), game.position) == (action, position)
    with pytest.raises(InputError, match="no move"):
        game.undo()
    assert played_out(game) == seen == played_out(Game(4, seed=1, tactical=True))
    assert seen != played_out(Game(4, seed=2, tactical=True))


def test_a_refused_move_and_a_copy_leave_the_game_alone():
    game = Game(start=0, seed=0)
    before = game.position
    for action, reason in (("pass", "no chips"), (True, "“True” is not a move")):
        with pytest.raises(InputError, match=reason):
            game.play(action)
    copy.copy(game).play("take")
    assert game.position == before


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": "3"}, "players"),
        ({"seed": -1}, "seed"),
        ({"deck": [3, 4]}, "2 cards, but 24"),
        ({"deck": [3] * 24}, "twice"),
        ({"deck": range(3, 27), "tactical": True}, "The 10"),
        ({"start": 40}, "limit"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(options, reason):
    with pytest.raises(InputError, match=reason):
        Game(**options)


def test_what_is_shown_holds_neither_the_deck_nor_hidden_stacks():
    games = [Game(deck=[3, *rest], hidden_stacks=True) for rest in (range(4, 27), range(13, 36))]
    assert len({(game.position, repr(game), game._repr_html_()) for game in games}) == 1
    games[0].play("pass")
    assert str(games[0].position) == "3:1/-:11/-/-"
    assert "10" not in repr(games[0])


def test_a_position_is_drawn_with_its_rules():
    position = Position.parse("21:3/20,22:5/7-9,30/14/start=10/totals=4,0,9")
    assert table_text(position).splitlines() == [
        "The 21 is offered with 3 chips; 16 cards to come.",
        "               Cards   Chips  Score",
        "You (to move)  20,22       5     37",
        "Next player    7-9,30      ?      ?",
        "Player 3       14          ?      ?",
        "Under house rules: 10 chips each, and 9 cards removed.",
        "A match, with totals of 4, 0, 9 so far and no rounds to come.",
    ]
    assert all(f">{card}</span>" in table_html(position) for card in (20, 22, 7, 8, 9, 30, 14))


def test_a_half_remembered_position_is_drawn_without_a_guess():
    position = Position.parse("19:4/5-6,22:2/27-28,x,x:3/13,15:0-3/34-35/left=7")
    lines = table_text(position).splitlines()
    assert [line.split()[-3:] for line in lines[3:5]] == [["27-28,x,x", "3", "?"], ["13,15", "0-3", "?"]]
    assert lines[-1] == "Rivals also hold 5 cards face down."
    assert table_html(position).count(">x</span>") == 2
