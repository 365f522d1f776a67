"""A table being entered, with its names and settings, and the edits that the pages offer."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.players.habits import EXPERT
from analysis.players.population import MIXED
from analysis.players.reading_text import PREFIX
from analysis.question import Question
from dashboard.state.my_table import MyTable
from engine import InputError, Position, Seat, rules
from engine.formats.notation import read_table, write_table
from engine.names import DEFAULT_NAMES, checked_names, filled_names, name_key
from engine.table import Place, Table


class Player(NamedTuple):
    seat: Seat
    style: str
    name: str


class Variant(NamedTuple):
    """What the tactical variant overwrites: the starting stack, and which of its three cards are out."""

    start: int
    removed: frozenset[int]


_TACTICAL = Variant(rules.TACTICAL_CHIPS, rules.TACTICAL_REMOVED)


def own_style_of(style: str) -> str:
    """How a player plays on once the advice is for them: like an expert, unless they were given a style."""
    return EXPERT if style == MIXED or style.startswith(PREFIX) else style


@dataclass(frozen=True)
class Draft:
    """`names` and `styles` are in seating order. The mover plays on as `own_style`."""

    table: Table
    names: tuple[str, ...]
    styles: tuple[str, ...]
    own_style: str = EXPERT
    objective: str = "win"
    rollouts: int | None = None
    seed: int = 0
    away: tuple[Player, ...] = ()  # those who left as the table shrank, and return as it grows
    before_tactical: Variant | None = None  # unless it was the standard one

    @staticmethod
    def of(table: Table | str, names: tuple[str, ...] = (), styles: tuple[str, ...] = ()) -> "Draft":
        table = read_table(table) if isinstance(table, str) else table
        return Draft(table, filled_names(names, table.players), styles or (MIXED,) * table.players)

    @property
    def position(self) -> Position:
        return self.table.counted().position()

    @property
    def text(self) -> str:
        """The position text, which has to give the mover's stack even if it was deduced."""
        return write_table(self.table.counted() if self.table.mover.chips is None else self.table)

    @property
    def hint(self) -> str | None:
        """What keeps the table from being analysed, if anything."""
        table = self.table.counted()
        if table.card is None:
            return "Which card is on offer? Choose “Offered”, then tap it on the grid."
        if table.mover.chips is None:
            return f"How many chips does {self.names[table.turn]} have? The player to move must give their stack."
        try:
            table.position()
        except InputError as error:
            return str(error)
        return None

    @property
    def position_names(self) -> tuple[str, ...]:
        return self.table.in_turn_order(self.names)

    @property
    def is_named(self) -> bool:
        return self.names != filled_names((), self.table.players)

    @property
    def position_styles(self) -> tuple[str, ...]:
        return (self.own_style, *self.table.in_turn_order(self.styles)[1:])

    def question(self, my_table: MyTable) -> Question:
        styles = (self.own_style, *my_table.seated(self.position_styles[1:]))
        position = self.position
        return Question.of(position, objective=self.objective, styles=styles, rollouts=self.rollouts, seed=self.seed)

    def with_table(self, table: Table) -> "Draft":
        """Another table, at which the same people sit as far as there are seats. A deeper look is not kept."""
        everyone = self._everyone()
        seated = everyone[: table.players]
        away = everyone[table.players :]
        while away and away[-1] == Player(Seat(), MIXED, DEFAULT_NAMES[table.players + len(away) - 1]):
            away.pop()
        styles = tuple(player.style for player in seated)
        draft = replace(self, table=table, names=tuple(player.name for player in seated), styles=styles)
        return replace(
            draft,
            own_style=self.own_style if table.turn == self.table.turn else own_style_of(styles[table.turn]),
            rollouts=None,
            away=tuple(away),
            before_tactical=self.before_tactical if draft.is_tactical else None,
        )

    def _everyone(self) -> list[Player]:
        """A player for each seat of the largest table: those who are seated, those who are away, and new ones."""
        everyone = [*map(Player, self.table.seats, self.styles, self.names)]
        for player in [*self.away, *[Player(Seat(), MIXED, "")] * rules.MAX_PLAYERS]:
            if len(names := tuple(each.name for each in everyone)) < rules.MAX_PLAYERS:
                is_free = player.name and name_key(player.name) not in map(name_key, names)
                everyone.append(player if is_free else player._replace(name=filled_names(names, len(names) + 1)[-1]))
        return everyone

    def with_text(self, text: str) -> "Draft":
        """The table of a position text. Its mover is whoever has the turn, unless the hands show another."""
        first = read_table(text)
        if first.card is not None:
            first.counted().position()
        turns = sorted(range(first.players), key=lambda turn: turn != self.table.turn)
        tables = [read_table(text, turn=turn) for turn in turns]
        return self.with_table(next(filter(self._keeps_hands, tables), tables[0]))

    def _keeps_hands(self, table: Table) -> bool:
        pairs = zip(self.table.seats, table.seats, strict=False)
        return table.players == self.table.players and all(old.cards <= new.cards for old, new in pairs)

    def with_position(self, position: Position) -> "Draft":
        """A variation of this table, in which everyone keeps their seat."""
        return self.with_table(read_table(str(position), turn=self.table.turn % position.players))

    def tapped(self, card: int, place: Place) -> "Draft":
        """Move the card to the place, or clear it if it is there already."""
        return self.with_table(self.table.with_card(card, None if self.table.places.get(card) == place else place))

    def with_chips(self, seat: int, chips: int | None) -> "Draft":
        return self.with_table(self.table.with_seat(seat, Seat(self.table.seats[seat].cards, chips)))

    def with_name(self, seat: int, name: str) -> "Draft":
        return replace(self, names=checked_names([*self.names[:seat], name, *self.names[seat + 1 :]]))

    def with_style(self, seat: int, style: str) -> "Draft":
        styles = (*self.styles[:seat], style, *self.styles[seat + 1 :])
        own_style = style if seat == self.table.turn else self.own_style
        return replace(self, styles=styles, own_style=own_style, rollouts=None)

    def with_players(self, players: int) -> "Draft":
        """A player who returns has their cards again, but for those that have been put elsewhere."""
        table = self.table
        start = rules.starting_chips(players) if table.start == rules.starting_chips(table.players) else table.start
        table = _with_start(table, start)
        returning = (Seat(seat.cards - table.places.keys(), seat.chips) for seat, _, _ in self._everyone())
        seats = (*table.seats, *list(returning)[table.players :])[:players]
        return self.with_table(replace(table, seats=seats, turn=table.turn if table.turn < players else 0))

    @property
    def is_tactical(self) -> bool:
        return self._variant == _TACTICAL

    @property
    def _variant(self) -> Variant:
        return Variant(self.table.start, self.table.removed & rules.TACTICAL_REMOVED)

    def with_variant(self, *, tactical: bool) -> "Draft":
        if tactical == self.is_tactical:
            return self
        standard = Variant(rules.starting_chips(self.table.players), frozenset())
        start, removed = _TACTICAL if tactical else self.before_tactical or standard
        table = replace(_with_start(self.table, start), removed=self.table.removed - rules.TACTICAL_REMOVED | removed)
        before = self._variant if tactical and self._variant != standard else None
        return replace(self.with_table(table), before_tactical=before)

    def cleared(self) -> "Draft":
        """No cards, a full stack for the first seat, and the others unknown."""
        table = self.table
        seats = (Seat((), table.start), *[Seat()] * (table.players - 1))
        removed = rules.TACTICAL_REMOVED if self.is_tactical else frozenset()
        emptied = replace(self, away=tuple(player._replace(seat=Seat()) for player in self.away))
        return emptied.with_table(Table(seats, table.start, removed=removed))


def _with_start(table: Table, start: int) -> Table:
    """The table with another starting stack, which the stacks follow if play has not touched them."""
    if table.cards_taken or any(seat.chips not in (None, table.start) for seat in table.seats):
        return replace(table, start=start)
    seats = tuple(seat if seat.chips is None else Seat((), start) for seat in table.seats)
    return replace(table, seats=seats, start=start)
