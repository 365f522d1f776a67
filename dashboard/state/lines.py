"""What the engine makes of each place in the lines tried, always from the user's seat."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from analysis.advice.cache import settled
from analysis.players.model import default_model
from analysis.players.styles import Prior
from analysis.review.grading import GradedMove
from analysis.what_if.forecast import Forecast, forecast, forecast_from_verdict
from dashboard.state.draft import Draft
from engine import Action
from engine.lines import Line, Lines, Ply


@dataclass(frozen=True)
class Node:
    draft: Draft
    my_table: Prior
    decision: "tuple[Node, Action] | None" = None  # the user's last, until the next card is revealed
    pot: int = 0  # the chips on the card, or those with which it was taken

    def after(self, ply: Ply) -> "Node":
        later = self.draft.after(ply)
        if not isinstance(ply, Action):
            return Node(later, self.my_table)
        decision = (self, ply) if self.draft.you is None else self.decision
        return Node(later, self.my_table, decision, (later if ply is Action.PASS else self.draft).table.pot)

    def graded(self, action: Action) -> GradedMove:
        """The grade of a move at this node, where it is the user's turn."""
        return GradedMove(settled(self.draft.question(self.my_table).settling), action)

    def forecast(self) -> Forecast:
        """What the user can expect at this node, where a rival is to move or a card is to be revealed."""
        draft = self.draft
        table = draft.table.counted()
        if self.decision:
            node, action = self.decision
            if known := forecast_from_verdict(node.graded(action).advice, action, self.pot, taken=table.card is None):
                return known
        styles = draft.seated_styles(self.my_table)
        return forecast(table, draft.me, styles, draft.objective, draft.seed, default_model())


def nodes_along(start: Draft, line: Line, my_table: Prior) -> Iterator[Node]:
    """The node before each ply, and the one at the end."""
    return accumulate(line, Node.after, initial=Node(replace(start, lines=Lines()), my_table))
