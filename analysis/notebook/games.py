"""Games between bots: their rows, their results, and the reading of a bot that has been watched."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.advice.question import checked_choice
from analysis.evaluation.whole_games import Played
from analysis.kernels.arrays import Ints, Structs
from analysis.kernels.bits import cards_of
from analysis.notebook.progress import progress_bar
from analysis.play.lineup import MAX_GAMES, GivenBot, Lineup
from analysis.play.tournament import Results, league_results, tournament
from analysis.players.reading import Reading
from analysis.players.version import model_name
from engine import Action
from engine.position_text import write_cards
from engine.rules import CARDS, CARDS_REMOVED, MAX_PLAYERS, MAX_SEED, MIN_PLAYERS, checked_number
from engine.scoring import card_cost
from engine.table import write_table

MAX_RECORDED_GAMES = 100_000  # at up to a few hundred rows each

Columns: TypeAlias = dict[str, NDArray[Any]]
MAX_WATCHED_GAMES = 10_000
_THIRD = len(CARDS) // 3


class Rows(StrEnum):
    SEATS = "seats"
    DECISIONS = "decisions"


@dataclass(frozen=True)
class Batch:
    """A checked request for games."""

    lineup: Lineup
    games: int
    seed: int
    rotate: bool
    rows: Rows

    @staticmethod
    def of(bots: Iterable[GivenBot], *, games: int, seed: int, rotate: bool, rows: str, **rules: Any) -> "Batch":
        kind = checked_choice(rows, Rows, "a kind of row")
        most = MAX_GAMES if kind is Rows.SEATS else MAX_RECORDED_GAMES
        games = checked_number(games, "The number of games", 1, most)
        return Batch(Lineup.of(bots, **rules), games, checked_number(seed, "The seed", 0, MAX_SEED), rotate, kind)

    def pieces(self) -> Iterator[Columns]:
        """Yield the columns of the games' rows, in order, for some games at a time."""
        by_seat = self.rows is Rows.SEATS
        for played in self.lineup.play(range(self.games), self.seed, rotate=self.rotate, record=not by_seat):
            yield _seats(played) if by_seat else _decisions(played, self.lineup)

    def frame(self, columns: Columns) -> pd.DataFrame:
        """The columns, with the names of the bots and of the model."""
        frame = pd.DataFrame(columns, copy=False)
        frame.insert(4, "bot", pd.Series(pd.Categorical(self.lineup.names).take(columns["player"])))
        frame["model"] = pd.Categorical([model_name(self.lineup.model)]).repeat(len(frame))
        return frame


def simulate(
    bots: Iterable[GivenBot],
    *,
    games: int = 1000,
    seed: int = 0,
    rotate: bool = False,
    rows: str = "seats",
    tactical: bool = False,
    removed: int = CARDS_REMOVED,
    start: int | None = None,
    hidden_stacks: bool = False,
    progress: bool = True,
) -> pd.DataFrame:
    """A row for each of the `seats` of each game, or for each of its `decisions`. Seat 0 starts.

    There is a bot for each seat: a style, or a function from a position to "take" or "pass". With `rotate`, each
    deal is played once from every seat. One seed gives the same deals, whoever plays.

    >>> simulate(["expert", "mixed", "mixed"], games=2).groupby("game").cards.sum().tolist()
    [24, 24]
    """
    rules = {"tactical": tactical, "removed": removed, "start": start, "hidden_stacks": hidden_stacks}
    batch = Batch.of(bots, games=games, seed=seed, rotate=rotate, rows=rows, **rules)
    parts: dict[str, list[NDArray[Any]]] = {}
    with progress_bar(batch.games, "games", shown=progress) as bar:
        for columns in batch.pieces():
            for name, values in columns.items():
                parts.setdefault(name, []).append(values)
            bar.update(int(columns["game"][-1] - columns["game"][0]) + 1)
    return batch.frame({name: np.concatenate(parts.pop(name)) for name in list(parts)})


def _seats(played: Played) -> Columns:
    places = played.places
    games, players = places.shape
    return {
        "game": played.games.repeat(players),
        "deal": played.deals.repeat(players),
        "seat": np.tile(np.arange(players), games),
        "player": places.ravel(),
        "score": played.scores.astype(np.int64).ravel(),
        "win": played.wins.ravel(),
        "chips": played.ends["chips"][:, :players].astype(np.int64).ravel(),
        "cards": np.bitwise_count(played.ends["hands"][:, :players]).astype(np.int64).ravel(),
        "hand": _hands(played.ends["hands"][:, :players].ravel()),
    }


def _hands(masks: Ints) -> NDArray[Any]:
    """Each hand as a position writes it. There may be millions, so each third of a hand is looked up."""
    texts = np.where(masks, "", write_cards(())).astype(object)
    for low in CARDS[::_THIRD]:
        is_first = masks % (1 << low) == 0
        texts += _thirds(low)[is_first.astype(int), (masks >> (low - 1)) % (1 << (_THIRD + 2))]
    return texts


@cache
def _thirds(low: int) -> NDArray[Any]:
    """The text of a third of a hand, by [whether the hand starts there, the mask of its cards and one either side]."""

    def written(mask: int, card: int) -> str:
        below, held, above = (mask >> (card - low + step) & 1 for step in range(3))
        return "" if not held or (below and above) else f"-{card}" if below else f",{card}"

    texts = ["".join(written(mask, low + step) for step in range(_THIRD)) for mask in range(1 << (_THIRD + 2))]
    return np.array([texts, [text.removeprefix(",") for text in texts]], object)


def _decisions(played: Played, lineup: Lineup) -> Columns:
    tables = played.decisions["table"]
    game = played.decisions["game"] - played.games[0]
    seat = tables["mover"].astype(np.int64)
    rows = np.arange(len(tables))
    hand_of = cache(cards_of)
    offers = zip(tables["hands"][rows, seat].tolist(), tables["card"].tolist(), strict=True)
    return {
        "game": played.games[game],
        "deal": played.deals[game],
        "seat": seat,
        "player": played.places[game, seat],
        "position": np.array(_texts(tables, lineup), object),
        "action": np.array([Action.PASS.value, Action.TAKE.value], object)[played.decisions["took"].astype(int)],
        "card": tables["card"].astype(np.int64),
        "pot": tables["pot"].astype(np.int64),
        "cost": np.array([card_cost(hand_of(hand), card) for hand, card in offers]),
        "chips": tables["chips"][rows, seat].astype(np.int64),
        "cards_left": tables["left"].astype(np.int64),
    }


def _texts(tables: Structs, lineup: Lineup) -> list[str]:
    """Each position as its mover was shown it. Making a Position of each would take twenty times as long."""
    players = lineup.opening.players
    rules = write_table(lineup.opening).split("/")[1 + players :]
    written = cache(lambda hand: write_cards(cards_of(hand)))
    order = (tables["mover"][:, None] + np.arange(players)) % players
    hands, stacks = (np.take_along_axis(tables[field], order, axis=1).tolist() for field in ("hands", "chips"))
    forms = ["{}:{}", *["{}" if lineup.hidden_stacks else "{}:{}"] * (players - 1)]
    return [
        "/".join([f"{card}:{pot}", *map(str.format, forms, map(written, held), chips), *rules])
        for card, pot, held, chips in zip(tables["card"].tolist(), tables["pot"].tolist(), hands, stacks, strict=True)
    ]


def arena(
    bots: Sequence[GivenBot],
    *,
    games: int = 3000,
    seed: int = 0,
    tactical: bool = False,
    removed: int = CARDS_REMOVED,
    start: int | None = None,
    hidden_stacks: bool = False,
) -> pd.DataFrame:
    """A row for each seat's bot: a style, or a function from a position to "take" or "pass"."""
    rules = {"tactical": tactical, "removed": removed, "start": start, "hidden_stacks": hidden_stacks}
    return _results(tournament(bots, games=games, seed=seed, **rules))


def league(
    entrants: Mapping[str, GivenBot] | Iterable[GivenBot],
    *,
    players: int = MIN_PLAYERS,
    games: int = 3000,
    seed: int = 0,
    tactical: bool = False,
    removed: int = CARDS_REMOVED,
    start: int | None = None,
    hidden_stacks: bool = False,
) -> pd.DataFrame:
    """A row for each entrant, best first. All sit in equally many of the games, and equally often in each seat."""
    rules = {"tactical": tactical, "removed": removed, "start": start, "hidden_stacks": hidden_stacks}
    results = league_results(entrants, players=players, games=games, seed=seed, **rules)
    return _results(results).sort_values("win", ascending=False, kind="stable", ignore_index=True)


def _results(results: Results) -> pd.DataFrame:
    found = results.to_dict()
    return pd.DataFrame(found["results"]).assign(games=found["games"], model=found["model"])


def watch(
    bot: GivenBot,
    *,
    rivals: GivenBot = "mixed",
    players: int = MIN_PLAYERS,
    games: int = 200,
    seed: int = 0,
    progress: bool = True,
    **rules: Any,
) -> Reading:
    """A reading of a bot's moves, which can stand for it as a rival in `advise`. It takes each seat in turn.

    `rules` are `tactical`, `removed` and `start`.
    """
    players = checked_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    games = checked_number(games, "The number of games", 1, MAX_WATCHED_GAMES)
    lineup = Lineup.of([bot, *[rivals] * (players - 1)], **rules)
    reading = Reading(model=lineup.model)
    with progress_bar(games, "games", shown=progress) as bar:
        for played in lineup.play(
            range(games), checked_number(seed, "The seed", 0, MAX_SEED), rotate=True, record=True
        ):
            tables = played.decisions["table"]
            own = played.places[played.decisions["game"] - played.games[0], tables["mover"]] == 0
            own &= tables["chips"][np.arange(len(tables)), tables["mover"]] > 0
            if own.any():
                reading = reading.after_all(tables[own], took=played.decisions["took"][own].tolist())
            bar.update(len(played.games))
    return reading
