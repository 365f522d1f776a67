"""A table being entered, with its names and settings, and the edits that the pages offer."""

from dataclasses import dataclass, replace

from analysis.players.habits import EXPERT
from analysis.players.population import MIXED
from analysis.question import Question
from dashboard.state.my_table import MyTable
from engine import InputError, Position, Seat, rules
from engine.formats.notation import read_table
from engine.names import DEFAULT_NAMES, checked_names, name_key
from engine.table import Table

OFFERED = "offered"
REMOVED = "removed"
Place = int | str  # a seat, OFFERED or REMOVED


def filled_names(names: tuple[str, ...], players: int) -> tuple[str, ...]:
    """The names, cut or padded to the size of the table."""
    taken = set(map(name_key, names))
    spare = [name for name in DEFAULT_NAMES[len(names) :] + DEFAULT_NAMES[: len(names)] if name_key(name) not in taken]
    return (*names, *spare)[:players]


@dataclass(frozen=True)
class Draft:
    """`names` and `styles` are in seating order. The mover plays on as `own_style`, whatever their seat's is."""

    table: Table
    names: tuple[str, ...]
    styles: tuple[str, ...]
    own_style: str = EXPERT
    objective: str = "win"
    rollouts: int | None = None
    seed: int = 0

    @staticmethod
    def of(table: Table | str, names: tuple[str, ...] = (), styles: tuple[str, ...] = ()) -> "Draft":
        table = read_table(table) if isinstance(table, str) else table
        return Draft(table, filled_names(names, table.players), styles or (MIXED,) * table.players)

    @property
    def hint(self) -> str | None:
        """What keeps the table from being analysed, if anything."""
        if self.table.card is None:
            return "Which card is on offer? Choose “Offered”, then tap it on the grid."
        if self.table.mover.chips is None:
            return f"How many chips does {self.names[self.table.turn]} have? The player to move must give their stack."
        try:
            self.table.position()
        except InputError as error:
            return str(error)
        return None

    @property
    def position_names(self) -> tuple[str, ...]:
        return self.table.in_turn_order(self.names)

    @property
    def position_styles(self) -> tuple[str, ...]:
        return (self.own_style, *self.table.in_turn_order(self.styles)[1:])

    def question(self, my_table: MyTable) -> Question:
        styles = (self.own_style, *my_table.seated(self.position_styles[1:]))
        position = self.table.position()
        return Question.of(position, objective=self.objective, styles=styles, rollouts=self.rollouts, seed=self.seed)

    def with_table(self, table: Table) -> "Draft":
        """Another table, with the same names and settings as far as they go. A deeper look is not kept."""
        styles = (*self.styles, *[MIXED] * table.players)[: table.players]
        return replace(self, table=table, names=filled_names(self.names, table.players), styles=styles, rollouts=None)

    def with_position(self, position: Position) -> "Draft":
        """A variation of this table, in which everyone keeps their seat."""
        return self.with_table(read_table(str(position), turn=self.table.turn % position.players))

    def place_of(self, card: int) -> Place | None:
        table = self.table
        holder = next((index for index, seat in enumerate(table.seats) if card in seat.cards), None)
        return OFFERED if card == table.card else REMOVED if card in table.removed else holder

    def tapped(self, card: int, place: Place) -> "Draft":
        """Move the card to the place, or clear it if it is there already."""
        table = self.table
        place_it = self.place_of(card) != place
        seats = tuple(Seat(seat.cards - {card}, seat.chips) for seat in table.seats)
        table = replace(
            table, seats=seats, card=None if table.card == card else table.card, removed=table.removed - {card}
        )
        if place_it and isinstance(place, int):
            table = table.with_seat(place, Seat(seats[place].cards | {card}, seats[place].chips))
        elif place_it:
            table = replace(table, card=card) if place == OFFERED else replace(table, removed=table.removed | {card})
        return self.with_table(table)

    def with_chips(self, seat: int, chips: int | None) -> "Draft":
        return self.with_table(self.table.with_seat(seat, Seat(self.table.seats[seat].cards, chips)))

    def with_name(self, seat: int, name: str) -> "Draft":
        return replace(self, names=checked_names([*self.names[:seat], name, *self.names[seat + 1 :]]))

    def with_style(self, seat: int, style: str) -> "Draft":
        if seat == self.table.turn:
            return replace(self, own_style=style, rollouts=None)
        return replace(self, styles=(*self.styles[:seat], style, *self.styles[seat + 1 :]), rollouts=None)

    def with_players(self, players: int) -> "Draft":
        table = self.table
        standard = table.start == rules.starting_chips(table.players)
        start = rules.starting_chips(players) if standard else table.start
        seats = (*table.seats, *[Seat()] * players)[:players]
        return self.with_table(replace(table, seats=seats, start=start, turn=table.turn if table.turn < players else 0))

    @property
    def is_tactical(self) -> bool:
        return self.table.removed >= rules.TACTICAL_REMOVED and self.table.start == rules.TACTICAL_CHIPS

    def with_variant(self, *, tactical: bool) -> "Draft":
        table = self.table
        if not tactical:
            removed = table.removed - rules.TACTICAL_REMOVED
            return self.with_table(replace(table, removed=removed, start=rules.starting_chips(table.players)))
        return self.with_table(
            replace(table, removed=table.removed | rules.TACTICAL_REMOVED, start=rules.TACTICAL_CHIPS)
        )

    def cleared(self) -> "Draft":
        """No cards, a full stack for the first seat, and the others unknown."""
        table = self.table
        seats = (Seat((), table.start), *[Seat()] * (table.players - 1))
        return self.with_table(
            Table(seats, table.start, removed=rules.TACTICAL_REMOVED if self.is_tactical else frozenset())
        )
