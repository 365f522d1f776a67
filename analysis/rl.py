"""The game as a PettingZoo environment. It needs the extra `rl`."""

import random
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from analysis.advice.question import checked_choice
from analysis.evaluation.tally import Objective
from analysis.play.bots import Bot, bot
from analysis.play.lineup import Function, GivenBot, checked_bot
from engine import Action, Game, InputError
from engine.errors import quoted
from engine.rules import CARDS, CARDS_REMOVED, HIGHEST_CARD, MAX_CHIPS, MAX_SEED, checked_number

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('This needs PettingZoo. In the project\'s folder: pip install ".[rl]"') from error

__all__ = ["env"]

ACTIONS = (Action.PASS, Action.TAKE)  # by their numbers
HIDDEN = -1  # in place of a stack
_MOST_DEALS = 200  # for one reset
_RENDER_MODES = ("ansi", "human")

Observation = dict[str, NDArray[np.int8]]


def env(
    seats: Sequence[GivenBot | None] = (None, None, None),
    *,
    hidden_stacks: bool = False,
    reward: str = "win",
    render_mode: str | None = None,
    tactical: bool = False,
    removed: int = CARDS_REMOVED,
    start: int | None = None,
) -> Any:
    """A turn-based environment. A seat of None is an agent, `player_N`; any other is a style or a function.

    Action 0 passes and 1 takes. The reward comes at the end: the share of the `win`, or minus the `score`.
    """
    rules = {"tactical": tactical, "removed": removed, "start": start}
    return OrderEnforcingWrapper(NoThanks(seats, hidden_stacks, reward, render_mode, rules))


class NoThanks(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {"name": "no_thanks_v0", "render_modes": list(_RENDER_MODES), "is_parallelizable": False}

    def __init__(
        self,
        seats: Sequence[GivenBot | None],
        hidden_stacks: bool,
        reward: str,
        render_mode: str | None,
        rules: dict[str, Any],
    ) -> None:
        super().__init__()
        if isinstance(seats, str) or not isinstance(seats, Sequence) or None not in seats:
            raise InputError(f"Give a list of seats with None for each agent, and at least one, not {quoted(seats)}.")
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(f"{quoted(render_mode)} is not a render mode; choose from {', '.join(_RENDER_MODES)}.")
        self.render_mode = render_mode
        self._reward = checked_choice(reward, Objective, "a reward")
        self._options = {"players": len(seats), "hidden_stacks": hidden_stacks, **rules}
        self._game = Game(**self._options)  # which refuses bad rules at once
        self._rng: random.Random | None = None  # until a seed is given, so that copies do not deal alike
        self._rivals = {seat: checked_bot(each) for seat, each in enumerate(seats) if each is not None}
        self._bots: dict[int, Bot] = {}
        self._seats = {f"player_{seat}": seat for seat, each in enumerate(seats) if each is None}
        self.possible_agents = list(self._seats)
        self._observation_spaces = {agent: _observation_space(len(seats)) for agent in self._seats}
        self._action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a game in which an agent has a move, and draw the rivals' habits.

        A seed fixes this game and those that follow, and what the action spaces sample.
        """
        if seed is not None:
            self._rng = random.Random(checked_number(seed, "The seed", 0, MAX_SEED))
            for seat, space in enumerate(self._action_spaces.values()):
                space.seed(seed + seat)
        self._deal(self._rng or random.Random())
        self.agents = list(self._seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._play_to_an_agent()

    def _deal(self, rng: random.Random) -> None:
        for _ in range(_MOST_DEALS):
            game_seed, *seeds = (rng.getrandbits(62) for _ in range(1 + len(self._game.scores)))
            self._game = Game(seed=game_seed, **self._options)
            self._bots = {
                seat: each if isinstance(each, Function) else bot(each, seeds[seat])
                for seat, each in self._rivals.items()
            }
            self._play_bots()
            if not self._game.is_over:
                return
        raise InputError(
            f"In {_MOST_DEALS:,} deals the bots took every card before an agent had a turn. Seat one first."
        )

    def _play_bots(self) -> None:
        while not self._game.is_over and self._game.turn in self._bots:
            self._game.play(self._bots[self._game.turn].choose(self._game.position))

    def step(self, action: int | None) -> None:
        if self._game.is_over:
            self._was_dead_step(action)
            return
        if not self.action_space(self.agent_selection).contains(action):
            raise InputError(f"{self.agent_selection} chose {quoted(action)}; the actions are 0 (pass) and 1 (take).")
        self._game.play(ACTIONS[int(action or 0)])
        self._play_to_an_agent()
        if self.render_mode == "human":
            self.render()

    def _play_to_an_agent(self) -> None:
        self._play_bots()
        game = self._game
        self.terminations = dict.fromkeys(self.agents, game.is_over)
        if game.is_over:
            gains = game.wins if self._reward is Objective.WIN else [-score for score in game.scores]
            self.rewards = {agent: float(gains[seat]) for agent, seat in self._seats.items()}
            self.infos: dict[str, dict[str, Any]] = {agent: {"scores": game.scores} for agent in self.agents}
            self.agent_selection: str = self.agents[0]
            self._accumulate_rewards()
        else:
            self.rewards = dict.fromkeys(self.agents, 0.0)
            self.agent_selection = f"player_{game.turn}"
            self.infos = {agent: {} for agent in self.agents} | {self.agent_selection: {"position": game.position}}

    def observe(self, agent: str) -> Observation:
        """The offered card, the pot and the cards to come; then each seat's cards, stack and turn, from the agent's."""
        table = self._game.seen_by(self._seats[agent]).rotated(self._seats[agent])
        numbers = [table.card or 0, table.pot, table.cards_left]
        for index, seat in enumerate(table.seats):
            numbers += [card in seat.cards for card in CARDS]
            numbers += [HIDDEN if seat.chips is None else seat.chips, table.awaits(index)]
        mask = [table.awaits(0) and table.can_pass, table.awaits(0)]
        return {"observation": np.array(numbers, np.int8), "action_mask": np.array(mask, np.int8)}

    def render(self) -> str | None:
        """The table as the player to move sees it."""
        if self.render_mode == "human":
            print(self._game)
        return str(self._game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def _observation_space(players: int) -> spaces.Dict:
    low = [0, 0, 0, *[*[0] * len(CARDS), HIDDEN, 0] * players]
    high = [HIGHEST_CARD, MAX_CHIPS, len(CARDS) - 1, *[*[1] * len(CARDS), MAX_CHIPS, 1] * players]
    table = spaces.Box(np.array(low, np.int8), np.array(high, np.int8), dtype=np.int8)
    return spaces.Dict({"observation": table, "action_mask": spaces.Box(0, 1, (len(ACTIONS),), np.int8)})
