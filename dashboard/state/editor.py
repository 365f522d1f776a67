"""Entering a table by tapping: what each tap does."""

from dataclasses import dataclass, field, replace

from dashboard.state.draft import Draft
from engine import rules
from engine.position_text import read_chips
from engine.table import OFFERED, Place

_UNDO_STEPS = 200


def stepped(current: int, detail: str) -> int:
    """The number of chips after a tap on a stepper."""
    if detail in ("less", "more"):
        return min(max(current + (1 if detail == "more" else -1), 0), rules.MAX_CHIPS)
    return read_chips(detail.strip() or "0")


@dataclass
class Editor:
    draft: Draft
    place: Place = OFFERED
    history: list[Draft] = field(default_factory=list, compare=False)

    def change(self, draft: Draft) -> None:
        if draft != self.draft:
            self.history = [*self.history[-_UNDO_STEPS:], self.draft]
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        self.draft = draft
        if isinstance(self.place, int) and self.place >= draft.table.players:
            self.place = OFFERED

    def tap(self, verb: str, detail: str) -> None:
        draft = self.draft
        table = self.draft.table
        if verb == "place":
            self.place = int(detail) % table.players if detail.isdecimal() else detail
        elif verb == "card":
            self.change(draft.tapped(int(detail), self.place))
        elif verb == "pot":
            self.change(draft.with_table(replace(table, pot=stepped(table.pot, detail))))
        elif verb.startswith("chips-"):
            seat = int(verb.removeprefix("chips-")) % table.players
            self.change(draft.with_chips(seat, self._stack(seat, detail)))
        elif verb == "turn":
            self.change(draft.with_table(replace(table, turn=int(detail))))
        elif verb == "players":
            self.change(draft.with_players(table.players + int(detail)))
        elif verb == "clear":
            self.change(draft.cleared())
            self.place = OFFERED
        elif verb == "undo" and self.history:
            self._show(self.history.pop())

    def _stack(self, seat: int, detail: str) -> int | None:
        if detail.strip() in ("", "?"):
            return None
        table = self.draft.table.counted()
        known = table.seats[seat].chips
        share = max(table.spare_chips, 0) // max(sum(each.chips is None for each in table.seats), 1)
        return share if known is None and detail in ("less", "more") else stepped(known or 0, detail)
