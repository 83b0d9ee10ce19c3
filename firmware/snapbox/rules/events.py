"""What the referee says happened. `t_us` is game time."""

from dataclasses import dataclass
from typing import Literal

from snapbox.rules.cards import Card, Pile

Verdict = Literal["ignored", "false", "late", "won", "tied"]
Call = str  # what to shout, such as "snap". The screen has room for its last word
Penalty = Literal["cards", "point", "rest", "out", "bout", "mark", "life"]
Ending = Literal[
    "all cards", "target", "last seat", "points", "time limit", "practised", "no lives", "given up"
]

GUESS_US = 150_000  # a quicker slap may win a call, but is nobody's reaction time


@dataclass(frozen=True)
class Dealt:
    t_us: int
    again: bool


@dataclass(frozen=True)
class Flipped:
    t_us: int
    seat: int
    card: Card


@dataclass(frozen=True)
class Entry:
    """One slap at a match."""

    seat: int
    sitting: str
    verdict: Verdict
    reaction_us: int  # since its race's `shown_us`
    head_start_us: int = 0
    behind_us: int | None = None  # behind the best place, head starts counted; None if nobody called
    gained: int = 0  # cards, or points
    team: bool = False  # it shares its verdict with the whole table, so nobody is to be named

    @property
    def place_us(self) -> int:
        return self.reaction_us - self.head_start_us

    @property
    def guess(self) -> bool:
        return self.reaction_us < GUESS_US


@dataclass(frozen=True)
class Race:
    """One match and every slap at it. It is told once, when it is settled.

    Late slaps go on joining it: `Referee.races[number]` always has them all. Slaps at a match that had gone
    uncalled make a race there too, which has no winners and is not told.
    """

    t_us: int
    number: int
    shown_us: int
    call: Call
    cards: Pile  # those that matched, oldest first
    entries: tuple[Entry, ...]  # in finishing order

    @property
    def winners(self) -> tuple[Entry, ...]:
        return tuple([entry for entry in self.entries if entry.verdict in ("won", "tied")])

    @property
    def margin_us(self) -> int | None:
        """How far the second slap was behind the first."""
        return self.entries[1].behind_us if self.entries[1:] else None


@dataclass(frozen=True)
class Judged:
    """One slap's verdict. Slaps in an open race are judged when it closes, just before the `Race`."""

    t_us: int
    seat: int
    verdict: Verdict
    entry: Entry | None = None  # if it was a try at a match


@dataclass(frozen=True)
class Fined:
    t_us: int
    seat: int
    penalty: Penalty
    paid: int = 0
    cards: Pile = ()  # those that it slapped at
    point_to: int | None = None  # the seat that won a bout by it


@dataclass(frozen=True)
class Pardoned:
    t_us: int
    seat: int


@dataclass(frozen=True)
class LastChance:
    """The seat's hand has just become empty."""

    t_us: int
    seat: int


@dataclass(frozen=True)
class WentOut:
    t_us: int
    seat: int


@dataclass(frozen=True)
class GameOver:
    t_us: int
    winners: tuple[int, ...]
    ending: Ending


Event = Dealt | Flipped | Judged | Race | Fined | Pardoned | LastChance | WentOut | GameOver
