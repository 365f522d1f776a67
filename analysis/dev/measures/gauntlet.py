"""What the advice gains over a fixed reference network, at tables that it has to read.

The advice plays. Wherever its move is not the reference's, both moves are played on against the true rivals, with the
reference playing on. The mean sum of those differences is its gain in win share (Kakade and Langford, 2002).
"""

import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from analysis.advice.advising import answer
from analysis.advice.question import Question
from analysis.dev.measures.sample import Measurement, Sample, columns
from analysis.evaluation.playouts import edge_against
from analysis.evaluation.tally import Estimate, mean_of
from analysis.evaluation.whole_games import shares_from_every_seat
from analysis.evaluation.workers import thread_count
from analysis.kernels.arrays import Float32s, Int16s, Structs
from analysis.kernels.habits import NETWORK, Players, habit
from analysis.kernels.network import pack
from analysis.kernels.policy import takes
from analysis.kernels.table import SEATS, table_of
from analysis.kernels.workspace import new_workspace
from analysis.players.model import MODELS, Model, load_networks
from analysis.players.pools import pool
from analysis.players.reading import Reading
from analysis.players.self_play import new_tables, play_games
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, Prior, Style, expert_among
from analysis.players.table_reading import TableReading
from engine import Action
from engine.game import shuffled_deck
from engine.rules import CARDS_REMOVED, Rules
from engine.table import Table

# Networks that no model was trained against or fitted to. The names in the file begin with their sort.
STRANGERS = MODELS / "strangers.npz"
REFERENCE = "reference"  # never trained again, or a better model would look like a smaller gain
_FIRST_STRANGER = 2  # among the packed networks
_BRISK = Prior("brisk", (0.0, 1.0, 0.0))
_DEALS = 1536  # for each move that differs
_PLAIN_DEALS = 40  # of the reference's own, with each game's rivals
_EARLIER_GAMES = 30

Chooser = Callable[[Table, TableReading], Action]


class Row(NamedTuple):
    rivals: str
    players: int
    games: int
    start: Style | None = MIXED  # what the advice is told; None for a reading of their earlier games
    removed: int = CARDS_REMOVED


ROWS = (
    Row("strong", 3, 220),
    Row("strong", 3, 70, EXPERIENCED),
    Row("strong", 3, 70, None),
    Row("equilibrium", 3, 70),
    Row("patient", 3, 100),
    Row("brisk", 3, 70),
    Row("mixed", 3, 30),
    Row("strong", 5, 100),
    Row("equilibrium", 5, 40),
    *(Row(rivals, 5, 25) for rivals in ("patient", "brisk", "mixed")),
)
KNOWN_EXPERTS = Row("expert", 3, 300, expert_among(EXPERIENCED))


@cache
def _strangers() -> dict[str, list[Float32s]]:
    return load_networks(STRANGERS)


@cache
def _networks(model: Model, removed: int) -> Int16s:
    expert = model.house_experts[removed] if removed < len(model.house_experts) else model.expert
    return pack([expert, model.population.network, *_strangers().values()])


def _stranger(sort: str, number: int = 0) -> Structs:
    places = [place for place, name in enumerate(_strangers(), _FIRST_STRANGER) if name.startswith(sort)]
    return habit(NETWORK, network=places[number % len(places)])


def _seated(row: Row, number: int, model: Model) -> Players:
    """The reference, and then the rivals. Strong ones are all one stranger, and at a mixed table some are patient.

    Against the model's own expert, the reference is that expert without its noise.
    """
    rng = np.random.default_rng(number)
    expert = expert_among(EXPERIENCED).habit
    pools = {sort: _stranger(sort, number) for sort in ("strong", "equilibrium")}
    pools |= {"patient": pool(NEWCOMER, model), "brisk": pool(_BRISK, model), "expert": expert}
    kinds = rng.choice(["strong", "patient"], row.players - 1) if row.rivals == "mixed" else [row.rivals] * SEATS
    rivals = (rng.choice(pools[kind], 1) for kind in kinds[: row.players - 1])
    reference = habit(NETWORK, table_kind=expert["table_kind"]) if row.rivals == "expert" else _stranger(REFERENCE)
    return Players(np.stack([reference, *rivals]), _networks(model, row.removed))


def _from_earlier_games(players: Players, seed: int, model: Model) -> list[Style]:
    seats = len(players.habits)
    tables = new_tables(np.random.default_rng(seed), _EARLIER_GAMES, players=seats)
    games = play_games(tables, np.tile(np.resize(players.habits, SEATS), (len(tables), 1)), players.networks, seed)
    moves = (games.moves[games.free & (games.moves["table"]["mover"] == seat)] for seat in range(seats))
    return [Reading(model=model).after_all(each["table"].copy(), took=each["took"]).style for each in moves]


def advised(table: Table, read: TableReading) -> Action:
    return answer(Question.at(table, read)).best


def _compiled(table: Table) -> Structs:
    compiled = table_of(table.position_from(0))
    compiled["mover"] = table.turn
    return compiled


def game_of(row: Row, model: Model, choose: Chooser, number: int) -> tuple[float, float, float]:
    """Play one game of a row, and return the advice's gain, its share of the win, and the reference's share."""
    players = _seated(row, number, model)
    styles = [row.start] * row.players if row.start else _from_earlier_games(players, number + 10**6, model)
    read = TableReading.of(styles, model)
    opening = table = Table.new(row.players, Rules.of(row.players, removed=row.removed), turn=number % row.players)
    space = new_workspace()
    gain = 0.0
    for card in shuffled_deck(random.Random(number), table.rules):
        table = table.reveal(card)
        while table.card:
            own = takes(_compiled(table)[0], players.habits[table.turn, 0], number, players.networks, space)
            action = Action.TAKE if own else Action.PASS
            if table.turn:
                read = read.after(table, action)
            elif table.can_pass and choose(table, read) is not action:
                action = action.other
                edge = edge_against(_compiled(table), players, number, range(_DEALS), 64 * number + card)
                gain += edge if action is Action.TAKE else -edge
            table = table.after(action)
    plain = shares_from_every_seat(opening, players, number, range(_PLAIN_DEALS))[:, 0].mean()
    return gain, (table.win_shares or [0.0])[0], float(plain)


def gains(
    row: Row, games: int, model: Model, choose: Chooser = advised, report: Callable[[float], None] = lambda _share: None
) -> dict[str, Estimate]:
    """A row's estimated `gain`, the gain as a `plain` match would count it, and the reference `network`'s wins."""
    played = []
    with ThreadPoolExecutor(thread_count()) as threads:  # one game's Python runs beside another's kernels
        for game in threads.map(partial(game_of, row, model, choose), range(games)):
            played.append(game)
            report(len(played) / games)
    gain, won, network = np.array(played).T
    return {"gain": mean_of(gain), "plain": mean_of(won - network), "network": mean_of(network)}


def gauntlet(sample: Sample) -> Measurement:
    rows = []
    for row in sample.each(ROWS):
        games = sample.size(row.games)
        told = {"rivals": row.rivals, "players": row.players, "start": str(row.start or "earlier games")}
        rows.append({**told, "games": games, **columns(**gains(row, games, sample.model))})
    return {"rows": rows}


def exploitability(sample: Sample) -> Measurement:
    """The gain on a strong table's experts when the advice is told that they are. It takes many games."""
    games = sample.size(KNOWN_EXPERTS.games)
    return {"rows": [{"games": games, **columns(**gains(KNOWN_EXPERTS, games, sample.model, report=sample.report))}]}
