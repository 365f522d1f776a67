"""A verdict with its reason, and all that it depends on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from analysis.advice.advising import Advice
from analysis.advice.assessment import WIN, Confidence
from analysis.advice.cache import settled
from analysis.advice.hinges import Hinge, Holding, hinges_of, turning_holdings
from analysis.advice.ledger import Ledger, ledger_of
from analysis.advice.question import Question
from analysis.advice.words.reason import NOTABLE, reason
from analysis.advice.words.wording import DOING, joined, percent, rivals_names, whole_percents
from analysis.players.reading import GivenStyles
from analysis.players.styles import EXPERIENCED, MIXED, NEWCOMER, Prior, is_read
from engine import Action, Position
from engine.names import whose

_MOST_HINGES = 3


@dataclass(frozen=True)
class Explanation:
    """Why a verdict is as it is. Each part is worked out when it is first asked for. `names` are in position order."""

    advice: Advice
    names: Sequence[str] | None = None

    def __repr__(self) -> str:
        return f"<Explanation of {self.advice.position}: {self.reason}>"

    @property
    def is_forced(self) -> bool:
        return self.advice.confidence is Confidence.FORCED

    @property
    def reason(self) -> str:
        return reason(self.advice, self.names)

    @property
    def ledger(self) -> Ledger | None:
        return None if self.is_forced else ledger_of(self.advice)

    @property
    def places(self) -> dict[Action, list[float]]:
        advice = self.advice
        actions, players = advice.position.actions, advice.position.players
        return {action: advice.tally.places(action, players, advice.value(action).win.mean) for action in actions}

    @cached_property
    def tables(self) -> dict[Prior, Advice]:
        """The verdict with every rival of each kind."""
        advice = self.advice
        own = advice.question.styles
        found = {}
        for kind in () if self.is_forced else (NEWCOMER, MIXED, EXPERIENCED):
            styles = (own[0], *[kind] * len(own[1:]))
            known = (advice, advice.against_strong) if kind == EXPERIENCED else (advice,)
            same = next((each for each in known if each.question.styles == styles), None)
            question = replace(advice.question.first_look, styles=styles)
            look = same or settled(question)
            found[kind] = look if same or look.is_firm or not advice.question.settles else settled(question.settling)
        return found

    def hinge_sentences(self) -> list[str]:
        """Sentences on the unseen cards that matter most and the move that each favours, or that none does."""
        advice = self.advice
        hinges = [] if self.is_forced else hinges_of(advice, advice.decided_by)
        mattering = sorted((each for each in hinges if each.matters), key=lambda each: not each.turns)[:_MOST_HINGES]
        gone = "is not" if advice.position.face_down else "was removed"
        found = [
            f"{each.favours.capitalize()} if the {each.card} is in the deck; {each.favours.other} if it {gone}."
            for each in mattering
            if each.turns
        ]
        if hinges and not found:
            found.append(f"No single unseen card {'' if advice.is_firm else 'clearly '}turns the verdict.")
        others = [each for each in mattering if not each.turns]
        return found + ([_swing_sentence(others)] if others else [])

    @cached_property
    def _holdings(self) -> tuple[list[Holding], bool]:
        return turning_holdings(self.advice) if self.advice.position.face_down and not self.is_forced else ([], True)

    @property
    def turning_holdings(self) -> list[Holding]:
        return self._holdings[0]

    def forgotten_sentence(self) -> str | None:
        """A sentence on the face-down cards that would turn the verdict."""
        advice = self.advice
        if self.is_forced or not advice.position.face_down:
            return None
        names = rivals_names(self.names, advice.position.players)
        cases = [
            f"{whose(names[seat])} face-down cards include "
            + joined([f"the {each.card} (chance: {percent(each.chance)})" for each in holdings], "or")
            for seat, holdings in groupby(self.turning_holdings[:2], key=lambda each: each.seat)
        ]
        if not cases:
            if not self._holdings[1]:
                return "The forgotten cards that looked likeliest to turn this do not; there are too many to try all."
            return "No single forgotten card clearly turns this."
        return f"{advice.best.capitalize()}, unless {joined(cases, 'or')}."

    def reading_sentence(self) -> str | None:
        """A sentence that names the rivals whose moves decided the verdict, if their readings changed it."""
        advice = self.advice
        styles = advice.question.styles
        read = [seat for seat, style in enumerate(styles) if seat and is_read(style)]

        def turns_without(seats: list[int]) -> bool:
            unread = tuple(MIXED if seat in seats else style for seat, style in enumerate(styles))
            return settled(replace(advice.question.first_look, styles=unread)).rules_out(advice.best)

        if not (read and advice.is_firm and turns_without(read)):
            return None
        names = rivals_names(self.names, len(styles))
        seats = next(([seat] for seat in read if turns_without([seat])), read)
        return (
            f"That rests on how {joined([names[seat] for seat in seats])} had played: "
            f"with nothing known of them, the advice would be to {advice.best.other}."
        )

    def risk_sentence(self) -> str | None:
        """A sentence for a move that gains no points on average, which says that its wins come from taking a risk."""
        advice = self.advice
        if not (self.ledger and advice.is_firm and advice.decided_by is WIN and advice.is_sure_of(WIN)):
            return None
        if self.ledger.lead * (1 if advice.best is Action.TAKE else -1) > NOTABLE:
            return None
        best, other = (whole_percents(self.places[action]) for action in (advice.best, advice.best.other))
        return (
            f"The wins come from risk, not from points: on average, {DOING[advice.best]} ends no further ahead of the "
            f"best rival, but it comes first {best[0]}% of the time, against {other[0]}% for "
            f"{DOING[advice.best.other]}."
        )

    def sentences(self) -> list[str]:
        """The reason, and whose moves decided the verdict, if anyone's did."""
        return [self.reason, *filter(None, [self.reading_sentence()])]

    def to_dict(self) -> dict[str, Any]:
        """The object that `nothanks advise --explain --json` prints."""
        advice = self.advice
        ledger = self.ledger
        hinges = hinges_of(advice, WIN)[:_MOST_HINGES] if ledger else []
        tables = {str(kind): each.figures() for kind, each in self.tables.items()}
        return advice.to_dict() | {
            "reason": self.reason,
            "lead": ledger and ledger.lead,
            "ledger": ledger and ledger._asdict(),
            "places": {action.value: chances for action, chances in self.places.items()},
            "hinges": [{"card": each.card, "in": each.inside.mean, "out": each.outside.mean} for each in hinges],
            "tables": {
                kind: {key: each[key] for key in ("best", "confidence", "edge")} for kind, each in tables.items()
            },
            "forgotten": self.forgotten_sentence(),
        }


def _swing_sentence(hinges: list[Hinge]) -> str:
    """A sentence such as “If it is in the deck, the 30 or 31 favours taking, and the 32 favours passing.”"""
    sides = {DOING[action]: [str(each.card) for each in hinges if each.favours is action] for action in Action}
    said = [f"the {joined(cards, 'or')} favours {doing}" for doing, cards in sides.items() if cards]
    return f"If it is in the deck, {', and '.join(said)}."


def explained(question: Question, names: Sequence[str] | None = None) -> Explanation:
    return Explanation(settled(question.settling), names)


def explain(
    position: Position | str,
    objective: str = "win",
    method: str = "auto",
    styles: GivenStyles = None,
    rollouts: int | None = None,
    seed: int = 0,
) -> Explanation:
    """The verdict as the Position page ends up giving it. Without `rollouts`, it plays more deals than `advise`."""
    return explained(
        Question.of(position, objective=objective, method=method, styles=styles, rollouts=rollouts, seed=seed)
    )
