"""A game's decisions graded on what could be known at the time, its luck, and everyone's chances over it."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from analysis.advice.explanation import explained
from analysis.advice.question import Question
from analysis.advice.words.wording import counted, rules_words, whole_wins_in_100
from analysis.play.setup import Setup
from analysis.players import networks
from analysis.players.hidden_chips import guessed_table
from analysis.players.model import Model, default_model
from analysis.players.reading import GivenStyles
from analysis.players.styles import MIXED, parse_seats
from analysis.players.table_reading import TableReading, readings_through
from analysis.players.version import model_name
from analysis.review.grading import Grade, GradedMove, is_choice_of, judged, luck_of
from engine import Action
from engine.names import called
from engine.record import Move, Record
from engine.table import Table


class Moment(NamedTuple):
    """Every seat's chance once card number `number` has been revealed. They add up to 1."""

    number: int
    card: int | None  # None for the end of the game
    chances: tuple[float, ...]


def chances_at(table: Table, model: Model) -> tuple[float, ...]:
    # A position has to be seen from a seat whose stack and cards are known.
    viewer = next(seat for seat, each in enumerate(table.seats) if each.chips is not None and not each.face_down)
    compiled = guessed_table(table.position_from(viewer), model.stacks)
    compiled["mover"] = (table.turn - viewer) % table.players
    wins = networks.win_shares(model.value, compiled)[0, : table.players]
    return tuple(np.roll(wins.astype(float), table.turn).tolist())


@lru_cache(maxsize=8)
def timeline(record: Record, model: Model, viewer: int | None = None) -> tuple[Moment, ...]:
    tables = (offer.table.seen_by(viewer) for offer in record.offers)
    moments = [Moment(table.cards_taken + 1, table.card, chances_at(table, model)) for table in tables]
    if shares := record.table.win_shares:
        moments.append(Moment(record.table.cards_taken + 1, None, tuple(shares)))
    return tuple(moments)


@dataclass(frozen=True)
class Decision:
    number: int  # its place among the record's moves
    move: Move
    graded: GradedMove

    @property
    def seat(self) -> int:
        return self.move.table.turn


def described(move: Move, names: tuple[str, ...]) -> str:
    table = move.table
    verb = "passed on" if move.action is Action.PASS else "took" if table.can_pass else "had to take"
    return f"{called(names[table.turn], opening=True)} {verb} the {table.card} with {counted(table.pot, 'chip')} on it"


@dataclass(frozen=True)
class Review:
    record: Record
    decisions: tuple[Decision, ...]
    model: Model
    readings: tuple[TableReading, ...]  # before each move, and at the end
    progress: float
    graded_seats: tuple[int, ...]
    viewer: int | None = None  # the one seat whose stack may be shown, if the others are hidden

    @property
    def table(self) -> Table:
        return self.record.table.seen_by(self.viewer)

    @property
    def timeline(self) -> tuple[Moment, ...]:
        return timeline(self.record, self.model, self.viewer)

    def decisions_of(self, seat: int) -> list[Decision]:
        return [each for each in self.decisions if each.seat == seat]

    def result(self, seat: int) -> float | None:
        """The seat's share of the win, if the game has one."""
        return shares[seat] if (shares := self.table.win_shares) else None

    def luck(self, seat: int) -> float:
        return luck_of([each.graded for each in self.decisions_of(seat)], self.result(seat))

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
        """How many of a seat's decisions were no error, such as “41 of 52”."""
        made = len(self.decisions_of(seat))
        return f"{made - len(self.errors(seat))} of {made}" if seat in self.graded_seats else "?"

    def story(self, seat: int) -> tuple[str, str]:
        """Two sentences on a player's game: what their errors cost, then their smaller losses, luck and result."""
        name = self.record.names[seat]
        own = self.decisions_of(seat)
        if not own:
            return f"{called(name, opening=True)} had no decision that can be graded.", ""
        errors = self.errors(seat)
        cost = f", which cost {whole_wins_in_100(self.given_up(seat))}" * (self.given_up(seat) >= 0.005)
        made = f"{called(name, opening=True)} made {counted(len(errors), 'error')}{cost}."
        rest = sum(each.graded.loss for each in own) - self.given_up(seat)
        small = f"Missed chances and close calls cost {whole_wins_in_100(rest)}. " * (rest >= 0.005)
        luck = self.luck(seat)
        verb = "added" if luck >= 0 else "took away"
        moved = f"The cards and the others’ moves {verb} about {whole_wins_in_100(abs(luck))}"
        result = self.result(seat)
        ending = "" if result is None else "won" if result == 1 else "shared the win" if result else "lost"
        return made, f"{small}{moved}{ending and f', and {called(name)} {ending}'}."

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
                "win": each.graded.win,
                "loss": each.graded.loss,
                "loss_against_strong": each.graded.loss_against_strong,
                "points_lost": each.graded.points_lost,
                "grade": each.graded.grade.value,
                "mark": each.graded.mark,
                "styles": list(map(str, each.graded.advice.question.styles)),
            }
            for each in self.decisions
        ]
        timeline = [{"number": m.number, "card": m.card, "chances": list(m.chances)} for m in self.timeline]
        facts = {"finished": self.record.table.is_over, "model": model_name(self.model)}
        facts["rules"] = rules_words(self.record)
        return facts | {"players": players, "decisions": decisions, "timeline": timeline}


def reviewing(
    record: Record,
    *,
    styles: GivenStyles = MIXED,
    viewer: int | None = None,
    seat: int | None = None,
    aided: Collection[int] = (),
    rollouts: int | None = None,
    seed: int = 0,
    model: Model | None = None,
) -> Iterator[Review]:
    """Yield fuller and fuller reviews, of which the last is whole. `styles` are by seat, as known before the game.

    Each decision is graded against the rivals as they had been read by then. One with an unknown stack or hand is not.
    With a `seat`, only its decisions are graded. With a `viewer`, every other stack counts as unknown.
    The moves whose numbers are `aided` were not the player's own, and are left out.
    """
    model = model or default_model()
    readings = readings_through(record, parse_seats(styles or MIXED, len(record.names)), model)
    graded = tuple(each for each in range(len(record.names)) if seat in (None, each) and viewer in (None, each))
    moves = ((number, move.seen_by(viewer)) for number, move in enumerate(record.moves) if number not in aided)
    free = [(number, move) for number, move in moves if any(is_choice_of(s, move.table) for s in graded)]
    questions = [Question.at(move.table, readings[number], rollouts=rollouts, seed=seed) for number, move in free]
    decisions: list[Decision] = []
    for (number, move), question in zip(free, questions, strict=True):
        yield Review(record, tuple(decisions), model, readings, len(decisions) / len(free), graded, viewer)
        decisions.append(Decision(number, move, judged(question, move.action)))
    yield Review(record, tuple(decisions), model, readings, 1.0, graded, viewer)


def review(record: Record, **options: Any) -> Review:
    """Grade every unforced decision of a game, finished or not. It takes the options of `reviewing`."""
    return deque(reviewing(record, **options), maxlen=1)[0]


def last_graded(record: Record, setup: Setup, model: Model) -> GradedMove | None:
    """The user's last move, graded on what they could see, if they had a choice."""
    number = max((at for at, move in enumerate(record.moves) if move.table.turn == setup.me), default=None)
    if number is None or not (move := record.moves[number].seen_by(setup.viewer(record))).table.mover.chips:
        return None
    return judged(Question.at(move.table, setup.readings(record, model)[number]), move.action)
