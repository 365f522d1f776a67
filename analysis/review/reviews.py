"""A game's decisions graded on what could be known at the time, and its luck."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from analysis.cache import follow_all, share_done
from analysis.explanation import explained
from analysis.players.model import Model, default_model
from analysis.players.reading import GivenStyles
from analysis.players.styles import MIXED, parse_seats
from analysis.players.table_reading import TableReading, readings_through
from analysis.question import Question
from analysis.review.grading import Grade, GradedMove
from analysis.review.luck import reveal_of
from analysis.text.wording import counted, joined, rules_words
from analysis.version import model_name
from engine import Action
from engine.names import called
from engine.record import Move, Record
from engine.table import Table


@dataclass(frozen=True)
class Decision:
    number: int  # its place among the record's moves
    move: Move
    graded: GradedMove

    @property
    def seat(self) -> int:
        return self.move.table.turn

    @property
    def win(self) -> float:
        """The mover's chance of winning with the best move, as the verdict gives it."""
        advice = self.graded.advice
        return advice.value(advice.best).win.mean


@dataclass(frozen=True)
class Moment:
    """Every seat's chance of winning between equal players, once card number `number` has been revealed."""

    number: int
    card: int | None  # None for the end of the game
    chances: tuple[float, ...]
    luck: tuple[float, ...]


def described(move: Move, names: tuple[str, ...]) -> str:
    table = move.table
    verb = "passed on" if move.action is Action.PASS else "took" if table.can_pass else "had to take"
    return f"{called(names[table.turn], opening=True)} {verb} the {table.card} with {counted(table.pot, 'chip')} on it"


@dataclass(frozen=True)
class Review:
    record: Record
    decisions: tuple[Decision, ...]
    timeline: tuple[Moment, ...]
    model: Model
    readings: tuple[TableReading, ...]  # before each move, and at the end
    progress: float
    viewer: int | None = None  # the one seat whose stack may be shown, if the others are hidden

    @property
    def table(self) -> Table:
        return self.record.table.seen_by(self.viewer)

    @property
    def graded_seats(self) -> Sequence[int]:
        return range(len(self.record.names)) if self.viewer is None else [self.viewer]

    def luck(self, seat: int) -> float:
        """How far the revealed cards moved a seat's chance of winning, in all."""
        return sum(moment.luck[seat] for moment in self.timeline)

    def errors(self, seat: int | None = None) -> list[Decision]:
        """The decisions that were clearly worse, against strong players too, costliest first."""
        found = [each for each in self.decisions if each.graded.is_error and seat in (None, each.seat)]
        return sorted(found, key=lambda each: (-each.graded.loss, -each.graded.points_lost))

    def missed(self, seat: int | None = None) -> list[Decision]:
        """The chances to exploit these rivals that were missed, greatest first."""
        found = [each for each in self.decisions if each.graded.grade is Grade.MISSED and seat in (None, each.seat)]
        return sorted(found, key=lambda each: -each.graded.loss)

    def turning_points(self, seat: int | None = None) -> list[Decision]:
        """The three costliest errors, no two of them on one card."""
        worst = {each.move.entry: each for each in reversed(self.errors(seat))}
        return [each for each in self.errors(seat) if worst[each.move.entry] is each][:3]

    def given_up(self, seat: int) -> float:
        return sum(each.graded.loss for each in self.errors(seat))

    def accuracy(self, seat: int) -> str:
        """Such as “41 of 52”: the decisions that were no error."""
        made = sum(each.seat == seat for each in self.decisions)
        return f"{made - len(self.errors(seat))} of {made}" if seat in self.graded_seats else "?"

    def summary(self) -> str:
        names = list(map(called, self.record.names))
        seats = range(len(self.record.names))
        luckiest = max(seats, key=self.luck)
        luck = f"The cards favoured {names[luckiest]} most" if self.luck(luckiest) > 0.02 else "The cards fell evenly"
        if not self.errors():
            return f"{luck}, and no decision was clearly an error."
        if self.viewer is not None:
            return f"{luck}; {counted(len(self.errors()), 'decision')} of yours could have been better."
        least = min(map(self.given_up, seats))
        return (
            f"{luck}; {joined([names[seat] for seat in seats if self.given_up(seat) == least])} lost least by errors."
        )

    def why(self, decision: Decision) -> list[str]:
        names = decision.move.table.in_turn_order(self.record.names)
        return explained(decision.graded.advice.question, names).sentences()

    def to_dict(self) -> dict[str, Any]:
        """The object that `nothanks review --json` prints."""
        names = self.record.names
        players = [
            {
                "name": names[index],
                "cards": sorted(seat.cards),
                "chips": seat.chips,
                "score": self.table.scores[index],
                "luck": self.luck(index),
                "given_up": self.given_up(index),
                "reading": str(self.readings[-1].readings[index]),
            }
            for index, seat in enumerate(self.table.seats)
        ]
        decisions = [
            {
                "position": str(each.graded.advice.position),
                "player": names[each.seat],
                "played": each.move.action.value,
                "best": each.graded.advice.best.value,
                "win": each.win,
                "loss": each.graded.loss,
                "loss_against_strong": each.graded.loss_against_strong,
                "points_lost": each.graded.points_lost,
                "grade": each.graded.grade.value,
            }
            for each in self.decisions
        ]
        timeline = [{"number": m.number, "card": m.card, "chances": list(m.chances)} for m in self.timeline]
        facts = {"finished": self.record.table.is_over, "model": model_name(self.model)}
        facts["rules"] = rules_words(self.record)
        return facts | {"players": players, "decisions": decisions, "timeline": timeline}


@lru_cache(maxsize=8)
def timeline(record: Record, model: Model, viewer: int | None = None) -> tuple[Moment, ...]:
    moments = []
    for offer in record.offers:
        reveal = reveal_of(offer.table.seen_by(viewer), model)
        chances = reveal.after.tolist()
        luck = ((reveal.after - reveal.before) * offer.revealed).tolist()
        moments.append(Moment(offer.table.cards_taken + 1, offer.table.card, tuple(chances), tuple(luck)))
    end = record.table
    if shares := end.win_shares:
        moments.append(Moment(end.cards_taken + 1, None, tuple(shares), (0.0,) * end.players))
    return tuple(moments)


def reviewing(
    record: Record,
    *,
    styles: GivenStyles = MIXED,
    viewer: int | None = None,
    rollouts: int | None = None,
    seed: int = 0,
    model: Model | None = None,
) -> Iterator[Review]:
    """Ever fuller reviews, ending with the whole. `styles` are by seat, as they were known before the game.

    Each decision is graded against the rivals as they had been read by then. One with an unknown stack or hand is not.
    With a `viewer`, every other stack counts as unknown.
    """
    model = model or default_model()
    readings = readings_through(record, parse_seats(styles or MIXED, len(record.names)), model)
    moves = (move.seen_by(viewer) for move in record.moves)
    free = [
        (number, move) for number, move in enumerate(moves) if move.table.mover.chips and move.table.knows_movers_cards
    ]
    questions = [Question.at(move.table, readings[number], rollouts=rollouts, seed=seed) for number, move in free]
    moments = timeline(record, model, viewer)
    for found in follow_all(questions):
        decisions = tuple(
            Decision(number, move, GradedMove(advice, move.action))
            for (number, move), advice in zip(free, found, strict=True)
            if advice and advice.finished
        )
        yield Review(record, decisions, moments, model, readings, share_done(found), viewer)


def review(record: Record, **options: Any) -> Review:
    """Grade every unforced decision of a game, finished or not. It takes the options of `reviewing`."""
    return deque(reviewing(record, **options), maxlen=1)[0]
