"""What a room holds for a table of friends: who sits where, and the one record of their game."""

import json
import secrets
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any

from analysis.library.identity import version_of
from analysis.play import dealing
from analysis.play.setup import MAX_BOTS_SEED, Setup, new_key, write_setup
from analysis.players.model import default_model
from analysis.players.styles import PRIORS, parse_bot
from dashboard.state.rooms import Room
from engine import Action, InputError, rules
from engine.errors import quoted
from engine.formats.saved_game import read_moves, write_moves
from engine.names import BOT_NAMES, DEFAULT_NAMES, checked_name, checked_names, is_placeholder, name_key
from engine.record import Record
from engine.table import Table

AWAY, IDLE = "away", "idle"
_STEPS_KEPT = 30  # for Undo
_record = lru_cache(maxsize=256)(read_moves)


class OvertakenError(InputError):
    """A tap that answered a table which someone else has changed since."""

    def __init__(self, message: str, ply: int) -> None:
        super().__init__(message)
        self.ply = ply


@dataclass
class Place:
    """A seat, and who has it. One with a name and no member is a player without a phone."""

    name: str = ""
    member: str = ""
    has_library: bool = False
    rivals: str = "mixed"  # their “Your rivals”
    stand_in: str = ""  # AWAY or IDLE while a bot plays for them


@dataclass
class SharedTable:
    is_online: bool
    places: list[Place]
    terms: dict[str, Any]  # the arguments of Rules.of
    rounds: int  # in a match
    bot: str  # the style of the bots in an online game's empty seats
    starter: int = 0
    advice: bool = False
    names: list[str] = field(default_factory=list)  # with the next six, the game; empty until it starts
    moves: str = ""
    key: str = ""
    match: str = ""
    round: int = 1
    seed: int = 0
    aided: list[int] = field(default_factory=list)
    ply: int = 0  # counts the changes of the record
    changed_by: str = ""  # the member who made the last of those
    remark: str = ""  # what that was, if it was no move
    earlier: list[str] = field(default_factory=list)  # the moves as Undo would leave them, the next last
    later: list[str] = field(default_factory=list)  # the same for Redo
    versions: list[str] = field(default_factory=list)  # of this game, that libraries have been given
    owed: list[dict[str, Any]] = field(default_factory=list)  # games that members' libraries have still to get

    @staticmethod
    def read(text: str) -> "SharedTable":
        fields = json.loads(text)
        return SharedTable(**fields | {"places": [Place(**place) for place in fields["places"]]})

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    @property
    def record(self) -> Record | None:
        return _record(self.moves, tuple(self.names)) if self.moves else None

    @property
    def game(self) -> Record:
        if self.record is None:
            raise InputError("The game has not started.")
        return self.record

    def seat_of(self, member: str) -> int | None:
        return next((seat for seat, place in enumerate(self.places) if place.member == member), None)

    def is_run_by(self, member: str, room: Room) -> bool:
        """Whether a member may do what the host does. While the host is absent, anyone with a seat may."""
        host = self.seat_of(room.host)
        is_gone = room.host not in room.present or (host is not None and bool(self.places[host].stand_in))
        return member == room.host or (is_gone and self.seat_of(member) is not None)

    def setup(self, me: int | None) -> Setup:
        """The game's setup from a seat, or from any person's if there is none."""
        me = next((seat for seat, place in enumerate(self.places) if place.member), 0) if me is None else me
        others = self.places[me + 1 :] + self.places[:me]
        bots = tuple(None if place.member else parse_bot(self.bot) for place in others) * self.is_online
        rivals = PRIORS[self.places[me].rivals]
        return Setup(me, bots, self.seed, match=self.match, round=self.round, table=rivals, aided=tuple(self.aided))

    def sit(self, seat: int, place: Place) -> None:
        """Take a seat that no phone has. During a game, that can only be a named seat at a table with real cards."""
        if not 0 <= seat < len(self.places) or self.places[seat].member not in ("", place.member):
            raise InputError("Someone else has just taken that seat.")
        own = self.seat_of(place.member)
        if self.moves and (self.is_online or own is not None):
            raise InputError("The game has started. You can watch, and sit down before the next.")
        name = self.names[seat] if self.moves else self.places[seat].name or _own_name(place.name)
        if own is not None:
            self.places[own] = Place()
        self._put(seat, replace(place, name=name))

    def name_seat(self, seat: int, name: str) -> None:
        """Before a game with real cards, give a seat to a player without a phone."""
        self._check_unstarted(seat)
        if not (self.places[seat].member or self.is_online):
            self._put(seat, Place(name.strip() and _own_name(name)))

    def empty_seat(self, seat: int) -> None:
        self._check_unstarted(seat)
        self.places[seat] = Place()

    def stand_up(self, member: str) -> None:
        if (seat := self.seat_of(member)) is not None:
            self.empty_seat(seat)

    def resize(self, players: int) -> None:
        self._check_unstarted()
        Table.new(players, rules.Rules.of(players, **self.terms))
        while len(self.places) > players:
            if Place() not in self.places:
                raise InputError("Every seat is taken. Empty one first.")
            del self.places[len(self.places) - 1 - self.places[::-1].index(Place())]
        self.places += [Place() for _ in range(players - len(self.places))]
        self.starter %= players

    def choose_starter(self, seat: int) -> None:
        self._check_unstarted(seat)
        self.starter = seat

    def start(self) -> None:
        if self.moves:  # someone else has just started it
            return
        if not any(place.member for place in self.places):
            raise InputError("Nobody has taken a seat yet.")
        taken = {name_key(place.name) for place in self.places}
        bots = (name for name in BOT_NAMES if name_key(name) not in taken)
        self.names = [
            place.name or (next(bots) if self.is_online else DEFAULT_NAMES[seat])
            for seat, place in enumerate(self.places)
        ]
        played_by = rules.Rules.of(len(self.places), **self.terms)
        opening = Table.new(len(self.places), played_by, rules.Standing((), self.rounds - 1), turn=self.starter)
        self.seed = secrets.randbelow(MAX_BOTS_SEED)
        self._begin(Record(tuple(self.names), opening), new_key() * (self.rounds > 1), 1)

    def play_again(self) -> None:
        """Go on to the match's next round, or to a new game, which the next seat starts."""
        if not self.game.table.is_over:
            return
        if self.game.table.standing.rounds:
            self._begin(self.game.next_round(), self.match, self.round + 1)
        else:
            self.stop()
            self.start()

    def stop(self) -> None:
        """Go back to choosing seats. What was recorded of an unfinished game with real cards is kept."""
        if record := self.record:
            if record.moves and not (self.is_online or record.table.is_over):
                self._owe()
            self.starter = (record.opening.turn + record.table.is_over) % len(self.places)
            self.moves = ""
            self.ply += 1

    def check_ply(self, member: str, ply: int) -> None:
        if ply != self.ply:
            seat = self.seat_of(self.changed_by)
            quicker = "The table changed first" if seat is None else f"{self.places[seat].name} was quicker"
            raise OvertakenError("" if self.changed_by == member else f"{quicker}, so your tap was left out.", self.ply)

    def enter(self, member: str, record: Record) -> None:
        """Replace the record of a game with real cards."""
        name = self._recorder(member)
        old = self.game
        remark = "" if record.goes_on_from(old) else f"{name} corrected an earlier card."
        if len(record.entries) > len(old.entries) and isinstance(record.entries[-1], Table):
            remark = f"{name} set the table afresh."
        self.earlier, self.later = [*self.earlier, self.moves][-_STEPS_KEPT:], []
        self._change(record, member, remark)

    def step(self, member: str, *, back: bool) -> None:
        """Undo or redo the last change of a game with real cards, whoever made it."""
        name = self._recorder(member)
        source, target = (self.earlier, self.later) if back else (self.later, self.earlier)
        if source:
            target.append(self.moves)
            remark = f"{name} took the last step back." if back else f"{name} brought a step back again."
            self._change(_record(source.pop(), tuple(self.names)), member, remark)

    def play(self, member: str, action: Action) -> None:
        """Make a member's own move in an online game."""
        seat = self.seat_of(member)
        if seat is None or not self.game.table.awaits(seat):
            raise InputError("It is not your turn.")
        self._deal_on(self.game.play(action), member)

    def can_hand_over(self, seat: int, room: Room) -> bool:
        """Whether an online game waits for a person who is away, or who has kept it waiting for long."""
        is_awaited = self.is_online and self.game.table.awaits(seat)
        return is_awaited and (self.places[seat].member not in room.present or room.is_idle)

    def hand_over(self, member: str, seat: int, room: Room) -> None:
        """Let a bot play for an absent person."""
        if not self.is_run_by(member, room):
            raise InputError("Only the host can do that.")
        if not self.can_hand_over(seat, room):
            raise InputError("That player is back, so no bot took over.")
        place = self.places[seat]
        place.stand_in = IDLE if place.member in room.present else AWAY
        self._deal_on(self.game, member)

    def _recorder(self, member: str) -> str:
        seat = self.seat_of(member)
        if self.is_online or seat is None:
            raise InputError("Only the players at a table with real cards can change its record.")
        return self.names[seat]

    def _check_unstarted(self, seat: int = 0) -> None:
        if self.moves or not 0 <= seat < len(self.places):
            raise InputError("The seats have just changed, so your tap was left out.")

    def _put(self, seat: int, place: Place) -> None:
        self.places[seat] = place
        checked_names(each.name for each in self.places if each.name)

    def _begin(self, record: Record, match: str, number: int) -> None:
        self.key, self.match, self.round = new_key(), match, number
        self.aided, self.earlier, self.later, self.versions = [], [], [], []
        self._deal_on(record, "") if self.is_online else self._change(record, "")

    def _deal_on(self, record: Record, member: str) -> None:
        absent = [seat for seat, place in enumerate(self.places) if place.stand_in]
        played = dealing.bots_played(record, self.setup(None), default_model(), absent)
        by_bots = enumerate(played.moves[len(record.moves) :], len(record.moves))
        self.aided += [number for number, move in by_bots if move.table.turn in absent]
        self._change(played, member)

    def _change(self, record: Record, member: str, remark: str = "") -> None:
        self.moves, self.changed_by, self.remark = write_moves(record), member, remark
        self.ply += 1
        if record.table.is_over:
            self._owe()

    def _owe(self) -> None:
        game = {"key": self.key, "names": self.names, "moves": self.moves, "replacing": list(self.versions)}
        self.owed = [each for each in self.owed if each["key"] != self.key] + [
            game | {"member": place.member, "setup": write_setup(self.setup(seat))}
            for seat, place in enumerate(self.places)
            if place.has_library
        ]
        self.versions = list({*self.versions, version_of(self.moves)})


def _own_name(text: str) -> str:
    if not text.strip():
        raise InputError("Type your name first.")
    if is_placeholder(name := checked_name(text)):
        raise InputError(f"{quoted(name)} could be anybody. Use a name that the others know.")
    return name
