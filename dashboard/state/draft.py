"""A table being entered, with its names and settings, and the edits that the pages offer."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import count
from typing import Any, NamedTuple

from analysis.advice.question import Question
from analysis.evaluation.tally import Objective
from analysis.players.model import default_model
from analysis.players.styles import (
    PLANNER,
    UNSET,
    Prior,
    Read,
    Style,
    Unset,
    as_mover,
    as_rival,
    filled,
)
from analysis.players.table_reading import TableReading
from dashboard.state.serving import MOST_DEALS, MOST_SHARED_DEALS
from engine import Action, InputError, Position, Seat, rules
from engine.lines import Line, Lines, Ply, after_ply
from engine.names import DEFAULT_NAMES, checked_names, filled_names, is_you, name_key, whose
from engine.rules import TACTICAL, Rules
from engine.table import Place, Table, read_table, write_table


class Player(NamedTuple):
    seat: Seat
    style: Style | Unset
    name: str
    total: int = 0


# Each "Look deeper" goes one step; the last is the most work that a link can ask for.
DEPTHS = (50_000, MOST_SHARED_DEALS, MOST_DEALS)
EXAMPLES = {
    "Plenty of chips": "14:15/20-22:4/7-9:6/30,33:8",
    "Send it round?": "31:3/30,32:5/7-9,20:12/14:13",
    "First card": "30:6/-:9/-:9/-:9",
    "Hidden chips": "33:2/32:9/5-6,24/17,28",
    "Last cards": "12:5/7,22-23,25-26:2/19-21,29-30,35:24/4,8-9,14-18,31-33:2",
    "Five players": "26:7/12,28:2/8,33-34:14/19-20:9/4,15:8/22,31:15",
}
_NO_CARD = "Which card is on offer? Tap the empty card on the table to choose it."
_NO_LINES = Lines()


def own_style_of(style: Style | Unset) -> Style:
    """How a player plays on once the advice is for them: like an expert, unless they were given a style."""
    return PLANNER if isinstance(style, Unset | Read) else as_mover(style)


@dataclass(frozen=True)
class Draft:
    """A table with its names and settings. `names` and `styles` are by seat, and the user plays on as `own_style`."""

    table: Table
    names: tuple[str, ...]
    styles: tuple[Style | Unset, ...]
    own_style: Style = PLANNER
    objective: Objective = Objective.WIN
    rollouts: int | None = None
    seed: int = 0
    away: tuple[Player, ...] = ()  # those who left as the table shrank, and return as it grows
    before_tactical: Rules | None = None  # the variant, unless it was the standard one
    you: int | None = None  # the user's seat, while it is another's turn
    lines: Lines = _NO_LINES  # tried from this table

    @staticmethod
    def of(table: Table | str, names: tuple[str, ...] = (), styles: tuple[Style | Unset, ...] = ()) -> "Draft":
        table = read_table(table) if isinstance(table, str) else table
        return Draft(table, filled_names(names, table.players), styles or (UNSET,) * table.players)

    @property
    def me(self) -> int:
        return self.table.turn if self.you is None else self.you

    def after(self, ply: Ply) -> "Draft":
        """The table after a move or a reveal, with the user in the same seat.

        A rival who came read from a game is read on. Any other is read from the table alone, as if it had been
        typed in, so a position has one verdict however it was reached.
        """
        table = self.table.counted()
        later = after_ply(table, ply)
        styles = list(self.styles)
        style = styles[table.turn]
        if isinstance(ply, Action) and self.you is not None and isinstance(style, Read) and style.moves:
            styles[table.turn] = (
                TableReading.of([style] * table.players, default_model()).after(table, ply).styles[table.turn]
            )
        you = None if later.turn == self.me else self.me
        return replace(self, table=later, styles=tuple(styles), you=you, lines=_NO_LINES)

    @cached_property
    def shown(self) -> "Draft":
        """The table at the chosen place in the lines."""
        return reduce(Draft.after, self.lines.path, replace(self, lines=_NO_LINES))

    def with_lines(self, lines: Lines) -> "Draft":
        return replace(self, lines=lines)

    def played(self, line: Line) -> "Draft":
        """The draft with these plies played from the chosen place. A ply that the rules forbid is refused."""
        if fault := self.fault:
            raise InputError(fault)
        reduce(after_ply, line, self.shown.table.counted())
        return self.with_lines(reduce(Lines.after, line, self.lines))

    @property
    def position(self) -> Position:
        return self.table.counted().position()

    @property
    def text(self) -> str:
        """The position text, which has to give the mover's stack even if it was deduced."""
        return write_table(self.table.counted() if self.table.mover.chips is None else self.table)

    @property
    def hint(self) -> str | None:
        """What keeps the table from being a decision of the user's, if anything."""
        if self.table.is_over and self.table.card is None:
            return "The game is over."
        if self.you is not None:
            return f"It is {whose(self.addressed_names[self.table.turn])} turn. Go to one of your own decisions."
        return self.fault or (None if self.table.card else _NO_CARD)

    @property
    def fault(self) -> str | None:
        """What keeps the game from going on from this table, if anything."""
        table = self.table.counted()
        if table.card is None and (table.pot or not table.cards_taken):
            return _NO_CARD
        if table.seats[self.me].chips is None:
            return f"How many chips do you have? Tap your seat, “{self.names[self.me]}”, to say."
        try:
            table.position_from(self.me)
        except InputError as error:
            return str(error)
        return None

    @property
    def position_names(self) -> tuple[str, ...]:
        return self.table.in_turn_order(self.names)

    @property
    def addressed_names(self) -> tuple[str, ...]:
        """The names for sentences, in which the user is “you”, and nobody else is."""
        plain = (DEFAULT_NAMES[seat] if is_you(name) else name for seat, name in enumerate(self.names))
        return tuple("You" if seat == self.me else name for seat, name in enumerate(plain))

    @property
    def is_named(self) -> bool:
        return self.names != filled_names((), self.table.players)

    @property
    def position_styles(self) -> tuple[Style | Unset, ...]:
        return self.table.in_turn_order(self.seat_styles)

    @property
    def seat_styles(self) -> tuple[Style | Unset, ...]:
        return (*self.styles[: self.me], self.own_style, *self.styles[self.me + 1 :])

    def seated_styles(self, my_table: Prior) -> tuple[Style, ...]:
        return filled(self.seat_styles, my_table)

    def question(self, my_table: Prior) -> Question:
        styles = filled(self.position_styles, my_table)
        return Question.of(
            self.position, objective=self.objective, styles=styles, rollouts=self.rollouts, seed=self.seed
        )

    def with_table(self, table: Table) -> "Draft":
        """Another table, at which the same people sit as far as there are seats.

        If the turn changes, the advice is for the new mover. Lines and a deeper look are not kept.
        """
        everyone = self._everyone()
        seated = everyone[: table.players]
        away = everyone[table.players :]
        while away and away[-1] == Player(Seat(), UNSET, DEFAULT_NAMES[table.players + len(away) - 1]):
            away.pop()
        styles = tuple(player.style for player in seated)
        you = self.you if table.turn == self.table.turn and self.me < table.players else None
        draft = replace(self, table=table, names=tuple(player.name for player in seated), styles=styles, you=you)
        return replace(
            draft,
            own_style=self.own_style if draft.me == self.me else own_style_of(styles[draft.me]),
            lines=_NO_LINES,
            rollouts=None,
            away=tuple(away),
            before_tactical=self.before_tactical if table.rules.is_tactical else None,
        )

    def _everyone(self) -> list[Player]:
        """A player for each seat of the largest table: those who are seated, those who are away, and new ones."""
        everyone = [*map(Player, self.table.seats, self.styles, self.names, map(self.table.standing.total_of, count()))]
        for player in [*self.away, *[Player(Seat(), UNSET, "")] * rules.MAX_PLAYERS]:
            if len(names := tuple(each.name for each in everyone)) < rules.MAX_PLAYERS:
                is_free = player.name and name_key(player.name) not in map(name_key, names)
                everyone.append(player if is_free else player._replace(name=filled_names(names, len(names) + 1)[-1]))
        return everyone

    def with_turn(self, seat: int) -> "Draft":
        """The draft with that seat to move, and with the advice for that seat."""
        own_style = self.own_style if seat == self.me else own_style_of(self.styles[seat])
        return replace(self.with_table(replace(self.table, turn=seat)), you=None, own_style=own_style)

    def with_example(self, text: str) -> "Draft":
        return self.with_turn(0).with_table(read_table(text))._without_cards_away()

    def with_text(self, text: str) -> "Draft":
        """The table of a position text. Its mover is the user, unless the hands show another."""
        first = read_table(text)
        if first.card is not None:
            first.counted().position()
        turns = sorted(range(first.players), key=lambda turn: turn != self.me)
        tables = [read_table(text, turn=turn) for turn in turns]
        return self.with_table(next(filter(self._keeps_hands, tables), tables[0]))._without_cards_away()

    def _without_cards_away(self) -> "Draft":
        """The draft for another table altogether, to which absent players bring back only their name and style."""
        return replace(self, away=tuple(player._replace(seat=Seat(), total=0) for player in self.away))

    def _keeps_hands(self, table: Table) -> bool:
        pairs = zip(self.table.seats, table.seats, strict=False)
        return table.players == self.table.players and all(old.cards <= new.cards for old, new in pairs)

    def with_position(self, position: Position) -> "Draft":
        """A variation of this table, in which everyone keeps their seat."""
        return self.with_table(Table.of(position, turn=self.table.turn % position.players))

    def tapped(self, card: int, place: Place) -> "Draft":
        """Move the card to the place, or clear it if it is there already."""
        return self._remembering(self.table.with_card(card, None if self.table.places.get(card) == place else place))

    def with_face_down(self, seat: int, count: int) -> "Draft":
        return self._remembering(self.table.with_seat(seat, replace(self.table.seats[seat], face_down=count)))

    def _remembering(self, table: Table) -> "Draft":
        """The draft after a card joins a hand. If the cards to come were given, it was one of those without a place."""
        joined = table.cards_taken - self.table.cards_taken
        return self.with_table(replace(table, unplaced=table.unplaced and max(table.unplaced - joined, 0)))

    def with_chips(self, seat: int, chips: int | None, between: tuple[int, int] | None = None) -> "Draft":
        return self.with_table(self.table.with_seat(seat, self.table.seats[seat].with_chips(chips, between)))

    def with_name(self, seat: int, name: str) -> "Draft":
        return replace(self, names=checked_names([*self.names[:seat], name, *self.names[seat + 1 :]]))

    def with_style(self, seat: int, style: Style) -> "Draft":
        styles = (*self.styles[:seat], as_rival(style), *self.styles[seat + 1 :])
        own_style = as_mover(style) if seat == self.me else self.own_style
        return replace(self, styles=styles, own_style=own_style, rollouts=None)

    def with_players(self, players: int) -> "Draft":
        """The draft with so many players.

        One who returns has their cards again, unless those have been put elsewhere.
        """
        table = self.table.with_rules(start=self.table.rules.start_with(players, instead_of=self.table.players))
        returning = (replace(seat, cards=seat.cards - table.places.keys()) for seat, *_ in self._everyone())
        seats = (*table.seats, *list(returning)[table.players :])[:players]
        standing = replace(table.standing, totals=tuple(player.total for player in self._everyone()[:players]))
        turn = table.turn if table.turn < players else 0
        return self.with_table(replace(table, seats=seats, turn=turn, standing=standing))

    def with_rules(self, **changes: Any) -> "Draft":
        return self.with_table(self.table.with_rules(**changes))

    def with_standing(self, **changes: Any) -> "Draft":
        return self.with_table(replace(self.table, standing=replace(self.table.standing, **changes)))

    def with_variant(self, *, tactical: bool) -> "Draft":
        was = self.table.rules.variant
        standard = Rules.of(self.table.players)
        if tactical == was.is_tactical:
            return self
        draft = self.with_table(self.table.with_variant(TACTICAL if tactical else self.before_tactical or standard))
        return replace(draft, before_tactical=was if tactical and was != standard else None)

    def cleared(self) -> "Draft":
        """The draft with no cards and no known stack, so that the user's own stack has to be asked for."""
        table = self.table
        empty = Table((Seat(),) * table.players, table.rules.for_next_deal(), standing=table.standing)
        return self.with_turn(0)._without_cards_away().with_table(empty)
