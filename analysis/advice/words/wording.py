"""Numbers and lists as the product's sentences write them."""

from collections.abc import Iterable, Sequence

from analysis.evaluation.tally import Estimate
from engine import Action
from engine.names import is_you
from engine.record import Record
from engine.scoring import runs

DOING = {Action.TAKE: "taking", Action.PASS: "passing"}


def counted(number: int, noun: str) -> str:
    return f"{f'{number:,}' if number else 'no'} {noun}{'' if abs(number) == 1 else 's'}".replace("-", "−")


def numeral(number: float) -> str:
    return str(round(number)).replace("-", "−")


def tenths(number: float) -> str:
    """
    >>> tenths(-0.04), tenths(-1.26)
    ('0.0', '−1.3')
    """
    return f"{number:z.1f}".replace("-", "−")


def signed(number: float, digits: int = 0) -> str:
    """
    >>> signed(3), signed(0), signed(-1.26, 1)
    ('+3', '0', '−1.3')
    """
    return "+" * (round(number, digits) > 0) + (tenths(number) if digits else numeral(number))


def with_margin(number: float, margin: float | None = None) -> str:
    """A number to one decimal, with half the width of its interval if it has one."""
    return tenths(number) + (f" ± {tenths(margin)}" if margin else "")


def points(number: float, margin: float | None = None) -> str:
    """A difference in score."""
    return f"{with_margin(number, margin)} points"


def wins_in_100(share: float, margin: float | None = None) -> str:
    """A difference in win share. “Points” are kept for the score."""
    return f"{with_margin(100 * share, margin and 100 * margin)} wins in 100"


def whole_wins_in_100(share: float) -> str:
    wins = round(100 * share)
    return f"{wins} win{'s' * (wins != 1)} in 100"


def card_list(cards: Iterable[int]) -> str:
    """
    >>> card_list([4, 5, 6, 9, 31, 32])
    '4–6, 9, 31 and 32'
    """
    return joined([word for run in runs(cards) for word in ([f"{run[0]}–{run[-1]}"] if run[2:] else map(str, run))])


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def times(number: int, *, more: bool = False) -> str:
    words = {1: "once", 2: "twice"}
    if number in words:
        return words[number] + " more" * more
    return f"{number}{' more' * more} times"


def percent(share: float, digits: int = 0) -> str:
    """A share as text. A possibility is never rounded to 0%, nor a doubt to 100%."""
    step = 10.0 ** -(digits + 2)
    if 1e-9 < share < step / 2:
        return f"under {step:.{digits}%}"
    if 1 - step / 2 < share < 1 - 1e-9:
        return f"over {1 - step:.{digits}%}"
    return f"{share:.{digits}%}"


def percent_interval(share: Estimate) -> str:
    return f"{percent(share.mean, 1)}\u00a0±\u00a0{100 * share.margin:.1f}"


def percents(first: float, second: float) -> tuple[str, str]:
    """Two shares, with a decimal if they would otherwise look closer or further apart than they are."""
    digits = int(1e-9 < abs(first - second) < 0.02)
    return percent(first, digits), percent(second, digits)


def joined(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def chip_ranges(amounts: Iterable[int], *, highest: int, word: str = "or") -> str:
    """Numbers of chips as ranges, such as “2–4 chips or 9 chips or more”. One that reaches `highest` is left open."""

    def described(run: range) -> str:
        if run[-1] >= highest and len(run) > 1:
            if not run[0]:
                return "any number of chips"
            return f"{counted(run[0], 'chip')} or more"
        if len(run) > 1:
            return f"{run[0]}–{run[-1]} chips"
        return counted(run[0], "chip")

    return joined([described(run) for run in runs(amounts)], word)


def seat_names(players: int) -> tuple[str, ...]:
    """What to call the seats of a position whose players have no names."""
    return ("you", "the next player", *(f"player {seat + 1}" for seat in range(2, players)))


def rivals_names(names: Sequence[str] | None, players: int) -> list[str]:
    """The names for sentences in which the mover is “you”, so that no other player is called that."""
    plain = seat_names(players)
    return [spare if is_you(name) else name for name, spare in zip(names or plain, plain, strict=False)]


def whole_percents(shares: Sequence[float]) -> list[int]:
    """Percentages that add up to 100, by the largest remainders.

    The first is rounded as usual, since it may also stand alone: first place is the verdict's chance of winning.
    """
    percents = [round(100 * shares[0]), *(int(100 * share) for share in shares[1:])]
    for at in sorted(range(1, len(shares)), key=lambda at: percents[at] - 100 * shares[at])[: 100 - sum(percents)]:
        percents[at] += 1
    return percents


def sending_round(laps: int) -> str:
    return f"send it round {times(laps)}" if laps else "take it at once"


def missed_chances(count: int) -> str:
    return (
        f"{counted(count, 'missed chance')}: {'a move' if count == 1 else 'moves'} that would do against strong players"
    )


def rules_words(record: Record) -> str:
    return record.opening.rules.in_words(len(record.names))


def chips_between(low: int, high: int, players: int) -> str:
    """The pots at which a card may reach one player as it goes round.

    >>> [chips_between(3, high, 3) for high in (3, 6, 9)]
    ['3 chips', '3 or 6 chips', '3 to 9 chips']
    """
    return counted(low, "chip") if low == high else f"{low} {'or' if high - low == players else 'to'} {high} chips"
