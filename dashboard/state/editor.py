"""Entering a table by tapping: what each tap does."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce

from dashboard.state.draft import Draft
from engine import InputError, rules
from engine.lines import after_ply, read_line
from engine.position_text import read_chips, with_cards_left
from engine.table import OFFERED, Place, Table

_FEW = 3
_dealer = random.SystemRandom()


def vague_stacks(table: Table) -> dict[str, tuple[int, int]]:
    return {"few": (0, _FEW), "plenty": (max(table.rules.start, _FEW + 1), rules.MAX_CHIPS)}


def stepped(current: int, detail: str) -> int:
    """The number of chips after a tap on a stepper."""
    if detail in ("less", "more"):
        return min(max(current + (1 if detail == "more" else -1), 0), rules.MAX_CHIPS)
    return read_chips(detail.strip() or "0")


@dataclass
class Editor:
    draft: Draft
    place: Place | None = None  # what is being entered, if anything
    replaced: tuple[int, int] | None = None  # an offered card and its chips, until it is said whether somebody took it

    def __post_init__(self) -> None:
        self.change(self.draft)

    def edit(self, edit: Callable[[Draft], Draft]) -> None:
        """Change the table on the screen."""
        self.change(edit(self.draft.shown))

    def edit_start(self, edit: Callable[[Draft], Draft]) -> None:
        """Change the table from which the lines start, and keep them."""
        changed = edit(self.draft)
        try:
            for line in self.draft.lines.tried:
                reduce(after_ply, line, changed.table.counted())
        except InputError as error:
            raise InputError(f"A line that you tried does not fit that, so remove it first. {error}") from error
        self.change(changed.with_lines(self.draft.lines))

    def change(self, draft: Draft) -> None:
        self.draft = draft
        if self.replaced and self.replaced[0] not in draft.table.unseen:
            self.replaced = None
        if isinstance(self.place, int) and self.place >= draft.table.players:
            self.place = OFFERED

    def tap(self, verb: str, detail: str) -> None:
        """Act on a tap. An edit changes the table on the screen, which then takes the place of any lines."""
        draft = self.draft.shown
        table = draft.table
        if verb == "place":
            self.place = int(detail) % table.players if detail.isdecimal() else detail
        elif verb == "card":
            self._tap_card(int(detail), OFFERED if self.place is None else self.place)
        elif verb == "took":
            if self.replaced and detail.isdecimal():
                self.change(draft.with_table(table.with_take(*self.replaced, int(detail) % table.players)))
            self.replaced = None
        elif verb == "pot":
            self.change(draft.with_table(replace(table, pot=stepped(table.pot, detail))))
        elif verb.startswith("chips-"):
            seat = int(verb.removeprefix("chips-")) % table.players
            between = vague_stacks(table).get(detail)
            self.change(draft.with_chips(seat, None if between else self._stack(seat, detail), between))
        elif verb.startswith("face-down-"):
            seat = int(verb.removeprefix("face-down-")) % table.players
            self.change(draft.with_face_down(seat, stepped(table.seats[seat].face_down, detail)))
        elif verb == "left":
            self.change(draft.with_table(with_cards_left(table, stepped(table.cards_left, detail))))
        elif verb == "run":
            self._drag(*sorted(map(int, detail.split())))
        elif verb == "turn":
            self.change(draft.with_turn(int(detail)))
        elif verb == "players":
            self.change(draft.with_players(table.players + int(detail)))
        elif verb == "clear":
            cleared = draft.cleared()
            self.change(cleared.with_players(int(detail)) if detail.isdecimal() else cleared)
            self.place = OFFERED
            self.replaced = None
        else:
            self._walk(verb, detail)

    def _tap_card(self, card: int, place: Place) -> None:
        draft = self.draft.shown
        table = draft.table
        if card == table.card and isinstance(place, int):
            self.change(draft.with_table(table.with_take(card, table.pot, place)))
            return
        if place == OFFERED and table.card and (table.cards_taken or table.pot):
            self.replaced = self.replaced or (table.card, table.pot)
        self.change(draft.tapped(card, place))

    def _drag(self, lowest: int, highest: int) -> None:
        """Give the chosen seat a run, but for the card on offer."""
        draft = self.draft.shown
        if isinstance(self.place, int):
            for card in range(rules.checked_card(lowest), rules.checked_card(highest) + 1):
                if draft.table.places.get(card) not in (self.place, OFFERED):
                    draft = draft.tapped(card, self.place)
            self.change(draft)

    def _walk(self, verb: str, detail: str) -> None:
        """Move through the lines. Any such tap closes the picker, and “done” does nothing else."""
        draft = self.draft
        lines = draft.lines
        if verb == "play":
            self.draft = draft.played(read_line(detail))
        elif verb == "draw":
            self.draft = draft.played((_dealer.choice(draft.shown.table.unseen),))
        elif verb == "step":
            self.draft = draft.with_lines(lines.at(lines.chosen, lines.depth + int(detail)))
        elif verb == "go":
            self.draft = draft.with_lines(lines.at(*map(int, detail.split())))
        elif verb == "forget":
            self.change(draft.with_lines(lines.without_chosen()))
        self.place = None
        self.replaced = None

    def _stack(self, seat: int, detail: str) -> int | None:
        if detail.strip() in ("", "?"):
            return None
        table = self.draft.shown.table.counted()
        known = table.seats[seat].chips
        share = max(table.spare_chips, 0) // max(len(table.hidden_seats), 1)
        return share if known is None and detail in ("less", "more") else stepped(known or 0, detail)
