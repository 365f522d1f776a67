"""A verdict and its ladder in words. All text here is plain, so whoever shows it escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.advice.assessment import SCORE, WIN, Assessment, Confidence
from analysis.advice.words.rivals import rivals_phrase, style_phrase
from analysis.advice.words.wording import (
    DOING,
    chips_between,
    counted,
    joined,
    numeral,
    percent,
    percents,
    points,
    times,
    wins_in_100,
)
from analysis.evaluation.evaluator import Value
from analysis.evaluation.tally import Estimate
from analysis.kernels.logistic import PATIENT
from analysis.players.reading import reading_of
from analysis.players.styles import PERFECT, PLANNER, Drawn, Style, is_read
from engine import Action
from engine.layout import Layout

BET = "a bet"
_SURE_RETURN = 0.9
_OFTEN_PATIENT = 0.2
_SPELT = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MOST_RUNGS = 5


@dataclass(frozen=True)
class Verdict:
    headline: str
    sequel: str  # the rest of the plan, to follow the headline after a comma
    figures: str
    bet: str  # both sides, if the verdict is one
    notes: tuple[str, ...]
    confidence: str
    basis: str

    def __str__(self) -> str:
        return f"{self.headline}{self.sequel and ', '}{self.sequel}: {self.figures}."


def verdict(advice: Assessment, *, provisional: bool = False) -> Verdict:
    """The verdict in words.

    A `provisional` verdict is about to be replaced, so it does not wait for the look against strong players.
    """
    rests_on = basis(advice.rollouts, advice.styles, table=advice.position)
    bet = "" if provisional else _bet(advice)
    confidence = BET if bet and advice.confidence is Confidence.CLEAR else advice.confidence.value
    return Verdict(*_with_plan(advice), _figures(advice), bet, _notes(advice), confidence, rests_on)


def headline(advice: Assessment) -> str:
    if advice.confidence is Confidence.FORCED:
        return "You must take it"
    if advice.confidence is Confidence.CLOSE:
        return f"{'Too close to call' if advice.finished else 'Still working'}, leaning to {advice.best}"
    if not (advice.favoured_by(advice.decided_by) or advice.favoured_by(SCORE)):
        return "Either will do"
    return "Take it" if advice.best is Action.TAKE else "Pass"


def _with_plan(advice: Assessment) -> tuple[str, str]:
    """The headline and its sequel."""
    words = headline(advice)
    plan = advice.plan
    if advice.best is Action.TAKE or advice.laps is None or not (advice.finished and advice.is_firm):
        return words, ""
    if plan is None:
        return words, "and keep passing" if len(advice.plans) > 1 else "and let it go"
    first, last = advice.level_plans[0], advice.level_plans[-1]
    more = advice.position.pot > 0
    doubt = ", if it comes back" * (last.returns < _SURE_RETURN)
    taking = f"then take it with {chips_between(first.chips, last.chips, advice.position.players)} on it{doubt}"
    if first is last:
        return f"{words} {times(plan.laps, more=more)}", taking
    link = "or" if last.laps == first.laps + 1 else "to"
    laps = (
        f"{_SPELT[first.laps]} {link} {_SPELT[last.laps]}"
        if last.laps < len(_SPELT)
        else f"{first.laps} {link} {last.laps}"
    )
    return f"{words} {laps}{' more' * more} times", taking


def _figures(advice: Assessment) -> str:
    """The chances and scores of the two moves in words. No gap is stated that is within its error."""
    games = "matches" if advice.position.is_match else "games"
    best = advice.value(advice.best)
    other = advice.value(advice.best.other)
    if advice.confidence is Confidence.FORCED:
        return f"with no chips to pay, you win {percent(best.win.mean)} of {games} and score {numeral(best.score.mean)}"
    doing = DOING[advice.best]
    more, less = percents(best.win.mean, other.win.mean)
    saved = other.score.mean - best.score.mean
    # The score differs much between plans that win alike, so they all have to agree.
    sides = {plan.score < advice.taking.score.mean for plan in advice.level_plans}
    is_sure = advice.is_sure_of(SCORE) and abs(saved) >= 0.05 and (len(sides) < 2 or advice.decided_by is SCORE)
    size = points(abs(saved)) if len(advice.level_plans) < 2 or advice.decided_by is SCORE else ""
    scores = " ".join(filter(None, ("scores", size, "better" if saved > 0 else "worse")))
    if more == less or not advice.is_sure_of(WIN):
        about = "about " * (more != less)
        either = f"you win {about}{percent((best.win.mean + other.win.mean) / 2)} of {games} either way"
        return (
            either.replace("about under", "under").replace("about over", "over") + f", and {doing} {scores}" * is_sure
        )
    wins = f"wins {more} of {games}, against {less} for {DOING[advice.best.other]}"
    link = "but" if advice.favoured_by(WIN) != advice.favoured_by(SCORE) else "and"
    if not is_sure:
        return f"{doing} {wins}"
    return f"{doing} {wins}, {link} {scores}" if advice.decided_by is WIN else f"{doing} {scores}, {link} {wins}"


def _gap(advice: Assessment, *, unit: bool = True) -> str:
    size = abs(advice.edge[advice.decided_by].mean) * (100 if advice.decided_by is WIN else 1)
    words = (" wins in 100" if advice.decided_by is WIN else " points") * unit
    return f"{size:.0f}{words}" if size >= 2 else f"{size:.1f}{words}"


def _bet(advice: Assessment) -> str:
    """Both sides of a verdict that is a bet on the rivals, in words; nothing for any other verdict."""
    if not advice.is_bet:
        return ""
    strong = advice.against_strong
    rivals = advice.question.styles[1:]
    drawn = [reading_of(style, advice.question.model) for style in rivals if isinstance(style, Drawn)]
    if advice.question.is_exact:
        condition = "if they can go wrong"
    elif advice.best is Action.PASS and any(each.mixture["shares"][0, PATIENT] > _OFTEN_PATIENT for each in drawn):
        condition = "if they are the patient sort"
    else:
        condition = "if they play on as they have so far" if any(map(is_read, rivals)) else "if they play as assumed"
    own = f"{advice.best.capitalize()}, {condition}: that gains {_gap(advice)}. " * advice.is_sure_of(advice.decided_by)
    cost = _gap(strong, unit=not own or strong.decided_by is not advice.decided_by)
    players = "perfect" if advice.question.is_exact else "strong"
    return f"{own}Against {players} players, {strong.best}: {DOING[advice.best]} costs {cost}."


def edge_sentence(advice: Assessment) -> str:
    win = advice.edge[WIN].mean
    score = advice.edge[SCORE].mean
    return (
        f"Taking {'gains' if win >= 0 else 'gives up'} {wins_in_100(abs(win), advice.margin(WIN))}, "
        f"and scores {points(abs(score), advice.margin(SCORE))} {'better' if score <= 0 else 'worse'}."
    )


def _notes(advice: Assessment) -> tuple[str, ...]:
    if advice.confidence is Confidence.FORCED:
        return ()
    if advice.question.objective is WIN and advice.decided_by is SCORE:
        chance = advice.taking.win.mean
        state = "out of reach" if chance < 0.005 else "safe" if chance > 0.995 else "as likely"
        return (f"The win is {state} either way, so the score decides.",)
    return ()


def assumptions(styles: Sequence[Style], table: Layout) -> str:
    """What a chance assumes, as words to follow “assuming”. `styles` start with the player's own."""
    own = "well" if styles[0] in (PLANNER, PERFECT) else f"as {style_phrase(styles[0])}"
    guesses = ["chips"] * bool(table.hidden_seats) + ["face-down cards"] * bool(table.face_down)
    guessing = f", whose {joined(guesses)} are a guess" if guesses else ""
    return f"that you play {own} from here on, against {rivals_phrase(styles[1:])}{guessing}"


def basis(deals: int, styles: Sequence[Style], *, table: Layout) -> str:
    """What a figure rests on. No `deals` means that it was solved."""
    how = f"From {counted(deals, 'simulated game')}" if deals else "Solved exactly"
    return f"{how}, assuming {assumptions(styles, table)}."


class Rung(NamedTuple):
    label: str
    worth: Value
    action: Action | None  # whose worth it is; None for a plan that was not chosen
    lost: float | None = None  # the chance that a rival takes the card first, if it is wanted back


def rungs_of(advice: Assessment) -> list[Rung]:
    """The ladder's rungs. Of too many plans it keeps the recommended ones, the next one, and the first laps."""
    chosen = advice.plan
    level = [plan.laps for plan in (advice.level_plans if advice.best is Action.PASS else filter(None, [chosen]))]
    near = (*level, level[-1] + 1) if level else ()
    ranked = sorted(advice.plans[1:], key=lambda plan: (plan.laps not in near, plan.laps))
    rungs = [Rung("Take now", advice.taking, Action.TAKE)]
    for plan in sorted(ranked[: max(_MOST_RUNGS - 1 - (chosen is None), len(level))]):
        worth = advice.passing if plan == chosen else Value(Estimate(plan.win, 0), Estimate(plan.score, 0))
        label = f"Wait until {plan.chips} are on it"
        rungs.append(Rung(label, worth, Action.PASS if plan == chosen else None, 1 - plan.returns))
    if chosen is None and advice.plans:
        rungs.append(Rung("Keep passing" if advice.laps and rungs[1:] else "Pass", advice.passing, Action.PASS))
    return rungs
