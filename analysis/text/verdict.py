"""Advice in words. All text here is plain: whoever shows it escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.advice import SCORE, WIN, Advice, Confidence
from analysis.players import styles
from analysis.text.wording import counted, joined, percent, percents
from engine import Action

INTERVAL_NOTE = "Intervals cover sampling noise, not a wrong guess about how your rivals play."
_DOING = {Action.TAKE: "taking", Action.PASS: "passing"}


@dataclass(frozen=True)
class Verdict:
    headline: str
    figures: str
    notes: tuple[str, ...]
    basis: str

    def __str__(self) -> str:
        return f"{self.headline}: {self.figures}."


def verdict(advice: Advice) -> Verdict:
    return Verdict(headline(advice), _figures(advice), _notes(advice), _basis(advice))


def headline(advice: Advice) -> str:
    if advice.confidence is Confidence.FORCED:
        return "You must take it"
    if advice.confidence is Confidence.CLOSE:
        return f"{'Too close to call' if advice.finished else 'Still working'}, leaning to {advice.best}"
    if not (advice.favoured_by(advice.decided_by) or advice.favoured_by(SCORE)):
        return "Either will do"
    return "Take it" if advice.best is Action.TAKE else "Pass"


def _figures(advice: Advice) -> str:
    best = advice.value(advice.best)
    other = advice.value(advice.best.other)
    if advice.confidence is Confidence.FORCED:
        return f"with no chips to pay, you win {percent(best.win.mean)} of games and end on {best.score.mean:.0f}"
    more, less = percents(best.win.mean, other.win.mean)
    wins = f"win {more} of games " + ("either way" if more == less else f"against {less}")
    saved = other.score.mean - best.score.mean
    ends = f"end {abs(saved):.1f} points {'lower' if saved > 0 else 'higher'}"
    ends = ends if abs(saved) >= 0.05 else "end on the same score"
    disagree = more != less and abs(saved) >= 0.05 and advice.favoured_by(WIN) != advice.favoured_by(SCORE)
    link = "but" if disagree else "and"
    return f"you {wins}, {link} {ends}" if advice.decided_by is WIN else f"you {ends}, {link} {wins}"


def _notes(advice: Advice) -> tuple[str, ...]:
    if advice.confidence is Confidence.FORCED:
        return ()
    for_win = advice.favoured_by(WIN)
    for_score = advice.favoured_by(SCORE)
    if advice.question.objective is WIN and advice.decided_by is SCORE:
        chance = advice.taking.win.mean
        state = "out of reach" if chance < 0.005 else "safe" if chance > 0.995 else "as likely"
        return (f"The win is {state} either way, so the score decides.",)
    both_sure = advice.is_sure_of(WIN) and advice.is_sure_of(SCORE)
    if for_win and for_score and for_win is not for_score and (both_sure or advice.is_firm):
        hedge = "" if both_sure else ", though one of the two gaps is within the noise"
        return (
            f"Winning and scoring disagree: {_DOING[for_win]} wins more often, "
            f"{_DOING[for_score]} ends lower on average{hedge}.",
        )
    return ()


def style_phrase(style: str) -> str:
    if style in styles.RIVALS:
        return f"a {styles.RIVALS[style].title.lower()}"
    named = {styles.MIXED: "a competent player of unknown habits", styles.EXPERT: "an expert"}
    return named.get(style, f"a {style} player")


def assumed_rivals(seat_styles: Sequence[str]) -> str:
    rivals = seat_styles[1:]
    if len(set(rivals)) > 1:
        return f"{joined([style_phrase(style) for style in rivals])} as rivals"
    if rivals[0] == styles.MIXED:
        return "competent rivals of unknown habits"
    return f"{styles.RIVALS[rivals[0]].title.lower() if rivals[0] in styles.RIVALS else rivals[0]} rivals"


def _basis(advice: Advice) -> str:
    how = "Solved exactly" if advice.question.is_exact else f"From {counted(advice.rollouts, 'deal')}"
    own = advice.styles[0]
    later = "" if own in (styles.EXPERT, styles.PERFECT_STYLE) else f", with you playing on as {style_phrase(own)}"
    stacks = ", and their stacks guessed from their cards" if advice.position.hidden_seats else ""
    return f"{how}, assuming {assumed_rivals(advice.styles)}{stacks}{later}."
