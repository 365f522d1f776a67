"""The one reason for a verdict: the ledger's largest line on its side, weighed against the largest on the other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.advice.assessment import SCORE, WIN, Assessment, Confidence
from analysis.advice.ledger import gets_card, ledger_of
from analysis.advice.words.wording import counted, joined, percent, rivals_names
from engine import Action, Position
from engine.scoring import runs

TAKE, PASS = Action
LEDGER_TITLES = {
    "card": "This card",
    "chips": "Its chips",
    "runs": "Cards that join a run",
    "forced": "Takes with no chips left",
    "later": "Other later cards",
    "rivals": "Rivals’ scores",
}
# For the second largest line, after a take and after a pass.
_ALSO = {
    "offer": ("pays you now", "does better on this card"),
    "runs": ("gives later cards a run to join", "leaves you better placed for cards that fit"),
    "forced": ("keeps you from running out of chips", "makes it less likely that you run out of chips"),
    "later": ("spares you other cards later", "does better on later cards"),
    "rivals": ("leaves your rivals worse off", "leaves your rivals worse off"),
}
NOTABLE = 0.5  # points
_OFTEN = 0.15  # for a rival to get the card
_MOSTLY = 0.5
_AHEAD = 0.5  # as a chance of winning


class Point(NamedTuple):
    """An argument for a move, in the forms that the reason's sentences need."""

    clause: str  # to follow “Take it” or “Pass”
    noun: str  # to follow “worth more than”
    also: str = ""  # to follow “It also”, where _ALSO is too vague


@dataclass(frozen=True)
class _Case:
    """The facts from which each line of the ledger is put into words, for either move."""

    advice: Assessment
    names: Sequence[str]

    @property
    def position(self) -> Position:
        return self.advice.position

    @property
    def returns(self) -> float:
        """The chance that the mover gets the card after passing."""
        return gets_card(self.advice)[0]

    @property
    def taker(self) -> int:
        """The rival who is likeliest to get it."""
        return max(range(1, self.position.players), key=gets_card(self.advice).__getitem__)

    @property
    def its_chips(self) -> str:
        return f"its {counted(self.position.pot, 'chip')}" if self.position.pot > 1 else "its chip"

    def offer(self, action: Action) -> Point:
        """The argument for a move that comes from the offered card and its chips together."""
        position = self.position
        card, cost, pot = position.card, position.cost(), position.pot
        if action is PASS and self.returns >= _MOSTLY:
            often = "nearly always" if self.returns > 0.95 else f"{percent(self.returns)} of the time"
            return Point(f" to put more chips on it: you still get it {often}", "the chips that it could still gather")
        if action is PASS and cost > pot:
            points = counted(cost - pot, "point")
            net = f", even with {self.its_chips}" * bool(pot)
            return Point(f": the {card} would cost you {points}{net}", f"the {points} it costs you")
        if action is PASS:
            return Point(" for the chance that it comes back with more chips", "the chips that it could still gather")
        rival = self.names[self.taker]
        # Where a rival mostly gets it, that is the case for passing, and so cannot be the case against.
        risk = f"the risk that {rival} takes it first" if self.returns >= _MOSTLY else "a card that fits your hand"
        if cost < -1:
            saving = f"it joins your {card - 1} and {card + 1}, which saves {-cost} points"
            return Point(f" before {rival} does: {saving}", risk)
        if cost <= 0:
            gain = f"and brings {counted(pot, 'chip')}" if pot else "and passing costs a chip"
            return Point(f" before {rival} does: it extends your run, {gain}", risk)
        if pot >= cost:
            paid = "more than pay" if pot > cost else "pay"
            return Point(f": {self.its_chips} {paid} for it", f"the {counted(pot, 'chip')} on it now")
        if self.returns >= _MOSTLY:
            return Point(" now: you would probably end up with it anyway", risk)
        return Point(": a pass costs a chip, and it may still come back to you", "the chips that passing costs")

    def runs(self, action: Action) -> Point:
        position = self.position
        if action is PASS:
            return Point(", and wait for cards that join your runs", "the cards that may yet join your runs")
        run = next(run for run in runs(position.mover.cards | {position.card}) if position.card in run)
        ends = [card for card in (run[0] - 1, run[-1] + 1) if card in position.unseen]
        if not (near := [str(card) for card in ends if abs(card - position.card) == 1]):
            return Point(": you can then afford to wait for cards that join your runs", "the cards that fit you later")
        if gaps := [gap for gap in map(int, near) if 2 * gap - position.card in position.mover.cards]:
            bridge = f"the {gaps[0]} may still come, and would join it to your {2 * gaps[0] - position.card}"
            return Point(f" for the run: {bridge}", f"the chance that the {gaps[0]} joins it to your run")
        cards = f"the {joined(near, 'or')}"
        is_lone = len(run) == 1
        return Point(
            f" to {'start' if is_lone else 'build'} a run: {cards} may still come, and would cost you nothing",
            f"the chance of adding {cards} to it",
        )

    def forced(self, action: Action) -> Point:
        noun = "the risk of running out of chips"
        if action is TAKE and self.position.cost() <= 0:
            return Point(": it costs you nothing, and you cannot spare the chips to wait", noun)
        if action is TAKE:
            aim = f" for {self.its_chips}" if self.position.pot > 1 else " and keep your chips"
            return Point(f"{aim}: once you run out, you have to take whatever comes", noun)
        if self.returns >= _MOSTLY:
            return Point(" to build up your stack, so that you are not forced to take a bad card later", noun)
        return Point(": whoever takes it faces the next card first, and you could not afford to refuse that", noun)

    def later(self, action: Action) -> Point:
        if action is TAKE and self.position.cost() <= 0:
            return Point(
                ": it costs you nothing, and you will want the chips later", "having more chips for later cards"
            )
        if action is TAKE and self.position.pot > 1:
            return Point(
                f" for {self.its_chips}, which spare you taking other cards later",
                f"the later cards that {self.its_chips} would spare you",
            )
        if action is TAKE:
            return Point(", and save your chips for refusing worse cards", "keeping your chips for later cards")
        if self.returns >= _MOSTLY:
            return Point(" for more chips, which let you refuse other cards later", "having more chips for later cards")
        return Point(": you can get your chips more cheaply from later cards", "the better offers that may come")

    def rivals(self, action: Action) -> Point:
        position = self.position
        chances = gets_card(self.advice)
        fitting = [seat for seat in range(1, position.players) if position.cost(seat) <= 0 and chances[seat] > _OFTEN]
        seat = max(fitting, key=chances.__getitem__, default=self.taker)
        rival = self.names[seat]
        if action is PASS and self.returns >= _MOSTLY:
            return Point(
                " to make your rivals pay: each spends a chip to refuse it", "the chips that your rivals would pay"
            )
        if action is PASS and not fitting and position.cost(seat) > position.pot + seat:
            is_forced = position.seats[seat].chips == 0
            taker = f"{rival} has no chips, and has to take it" if is_forced else f"{rival} may well take it"
            return Point(f", and let it cost a rival: {taker}", "making a rival take it")
        if action is PASS:
            return Point(": your rivals then end with worse scores", "the harm that passing does your rivals")
        if fitting:
            fit = "whose runs it joins" if position.cost(seat) < -1 else "whose run it extends"
            return Point(
                f" to keep it from {rival}, {fit}", f"keeping it from {rival}", f"keeps the card from {rival}, {fit}"
            )
        if position.pot > 1 and chances[seat] > _OFTEN:
            return Point(f" to keep {self.its_chips} from {rival}", f"keeping {self.its_chips} from {rival}")
        return Point(": that leaves your rivals shorter of chips", "keeping your rivals short of chips")


def reason(advice: Assessment, names: Sequence[str] | None = None) -> str:
    """The reason for a verdict, in a few sentences. `names` are in position order; the mover is always “you”."""
    position = advice.position
    if advice.confidence is Confidence.FORCED:
        return "You have no chips, so you cannot pass."
    case = _Case(advice, rivals_names(names, position.players))
    best = advice.best
    ledger = ledger_of(advice)
    lines: dict[Callable[[Action], Point], float] = {
        case.offer: ledger.card + ledger.chips,
        case.runs: ledger.runs,
        case.forced: ledger.forced,
        case.later: ledger.later,
    }
    if ledger.forced * ledger.later < 0:  # both are what chips do later, which cannot speak for each move at once
        larger, smaller = sorted((case.forced, case.later), key=lambda line: -abs(lines[line]))
        lines[larger] += lines[smaller]
        lines[smaller] = 0.0
    if advice.decided_by is WIN:
        lines[case.rivals] = ledger.rivals
    gains = {line: points if best is TAKE else -points for line, points in lines.items()}
    lead = sum(gains.values())
    if best is PASS and advice.laps == position.mover.stack and case.returns >= _MOSTLY and gains[case.forced] < 0:
        del gains[case.forced]  # the plan is to spend every chip, so that is no warning
    pro, con = max(gains, key=gains.__getitem__), min(gains, key=gains.__getitem__)
    opening = "Take it" if best is TAKE else "Pass"
    has_pro, has_con = gains[pro] > NOTABLE / 10, gains[con] < -NOTABLE
    if not (advice.is_firm and (advice.favoured_by(advice.decided_by) or advice.favoured_by(SCORE))):
        if has_pro and has_con:
            return f"Two things about cancel out: {pro(best).noun}, and {con(best.other).noun}."
        return "Little is at stake: the game goes much the same way after either move."
    if advice.decided_by is WIN and (lead < -NOTABLE or not has_pro):
        return f"{opening}: {_risk(advice, lead)}."
    if not has_con:
        return f"{opening}{pro(best).clause}."
    weighing = "That is worth more than" if best is TAKE else "That outweighs"
    if gains[pro] < -gains[con]:
        second = sorted(gains, key=gains.__getitem__)[-2]
        weighing = f"It also {second(best).also or _ALSO[second.__name__][best is PASS]}. All told, that outweighs"
    return f"{opening}{pro(best).clause}. {weighing} {con(best.other).noun}."


def _risk(advice: Assessment, lead: float) -> str:
    """The reason for a move that wins more often, though it does no better on average."""
    other = "Passing" if advice.best is TAKE else "Taking"
    average = f"{other} would do {counted(round(-lead), 'point')} better on average" if lead < -1 else ""
    average = average or f"{other} would do as well on average"
    win = advice.value(advice.best).win.mean
    if win >= _AHEAD:
        return f"you are ahead, and want no surprises. {average}, but goes wrong more often"
    standing = "you are behind, and need some luck" if win < 1 / advice.position.players else "only first place counts"
    return f"{standing}. {average}, but wins less often"
