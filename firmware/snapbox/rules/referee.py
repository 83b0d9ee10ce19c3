"""Judges slaps, for any game. Feed it a record's lines in time order, live or from a file.

A slap is aimed at a view of the cards (see `views`). Aimed at no match, it is fined at once, unless it was
only slow for the match before. Aimed at a match that is still on show, it enters a *race*, in which its place
is its time less the seat's head start. The race closes once no other seat could still come within the tie
window of the best place, and the table then settles the call. Later slaps are added to that race as late.

A team's race is open from the moment that its match shows, until all have slapped or one has run out of time.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from snapbox.rules import lines
from snapbox.rules.events import (
    Dealt,
    Entry,
    Event,
    Fined,
    Flipped,
    GameOver,
    Judged,
    LastChance,
    Pardoned,
    Penalty,
    Race,
    Verdict,
    WentOut,
)
from snapbox.rules.games.registry import table_for
from snapbox.rules.lines import HEAD_START_LIMIT_US, Header, Line, Record
from snapbox.rules.stays import Stays
from snapbox.rules.table import RuleError
from snapbox.rules.views import Match, View, Views

# How long after another screen went up a hand may still have been on its way.
SLIP_US = 400_000  # to be fined, with the seat's head start on top
STRAGGLE_US = HEAD_START_LIMIT_US  # to be timed, which costs nothing, so it allows for the slowest child


class Referee:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.table = table_for(header)
        self.stays = Stays(self.table)
        self.races: list[Race] = []
        self.verdicts: list[Verdict] = []  # one for each slap; "ignored" while its race is open
        self.head_starts_us: Mapping[int, int] = {}
        self.now_us = 0
        self.played_us = 0  # pauses left out
        self.race_closes_us: int | None = None  # the last moment that is inside the open race
        self.hidden = False  # by a pause or a void, until the next flip
        self._views = Views(header.rules.reaction_floor_us)
        self._open: dict[int, Entry] = {}  # the open race, by the slap's number
        self._shown_us = 0  # what it is timed from
        self._calls: list[int] = []  # the numbers of the races that were settled
        self._pardonable: dict[int, tuple[int, Penalty]] = {}  # seats whose last slap was fined, and how
        self._events: list[Event] = []

    @property
    def sittings(self) -> Mapping[int, str]:
        return self.stays.sittings

    @property
    def racing_us(self) -> dict[int, int]:
        """The reaction of each seat that is in the open race."""
        return {entry.seat: entry.reaction_us for entry in self._open.values()}

    @property
    def missing(self) -> tuple[int, ...]:
        """Who has yet to slap, once one of a team has."""
        return self._awaited if self._open and self.table.team else ()

    @property
    def callable_from_us(self) -> int | None:
        """The earliest time at which a slap could win the match on show, if there is one."""
        match = self._match_on_show
        return match.shown_us + self.header.rules.reaction_floor_us if match else None

    @property
    def in_view(self) -> bool:
        """Whether a card has been turned since the last deal, call-out, pause or void."""
        return self._views.latest is not None

    @property
    def fresh(self) -> bool:
        """Whether the newest card is still too new for a slap to be aimed at it."""
        return self._views.aim(self.now_us) is not self._views.latest

    def reaction_to_match_us(self, seat: int, t_us: int) -> int | None:
        """The reaction time that a slap would have, if it would be in the running for a match."""
        view = self._views.aim(t_us)
        if not (view and view.match and self._may_try(seat, view, t_us)) or self._called(view):
            return None
        return t_us - (self._shown_us if self._open else view.match.shown_us)

    def apply(self, line: Line) -> list[Event]:
        """Take one line, or raise `RuleError`."""
        if line.t_us < self.now_us:
            raise RuleError(f"time runs back from {self.now_us} to {line.t_us}")
        if self.header.revision >= 3 and (retired := lines.retired_key(line)):
            raise RuleError(f"{retired!r} belongs to revisions 1 and 2, and this game is of a later one")
        self._close_race_before(line.t_us)
        self.played_us += 0 if self.hidden or not self.table.flips else line.t_us - self.now_us
        self.now_us = line.t_us
        match line:
            case lines.Slap():
                self._slap(line.seat)
            case lines.Handicap():
                self.head_starts_us = line.head_starts_us
            case lines.TieWindow():
                self.table.tie_window_us = line.window_us
            case lines.Sittings():
                self.stays.name(line.seats)
            case lines.Cover():
                self._views.cover(line.t_us)
            case lines.Uncover():
                self._views.uncover(line.t_us, len(self._calls))
            case lines.Void():
                self._void()
            case lines.Names() | lines.People():
                pass
            case _:
                self._between_calls(line)
        if self.table.team and not self._open and (match := self._match_on_show):
            self._shown_us = match.shown_us
        self.race_closes_us = self._last_moment_us()
        return self._take_events()

    def advance(self, t_us: int) -> list[Event]:
        """Nothing more will come from before `t_us`: settle a race that closed by then."""
        self._close_race_before(t_us)
        return self._take_events()

    def finish(self) -> list[Event]:
        """The record ends here: settle any open race."""
        closes_us = self.race_closes_us
        return [] if closes_us is None else self.advance(closes_us + 1)

    def _take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    @property
    def _match_on_show(self) -> Match | None:
        view = self._views.latest
        return view.match if view and view.covered_us is None and self.table.match else None

    @property
    def _awaited(self) -> tuple[int, ...]:
        entered = self.racing_us
        # Each tuple made from a generator adds one to the spares that CPython keeps, up to 2,000 of a size.
        return tuple([seat for seat in self.table.playing if seat not in entered])

    def _called(self, view: View) -> bool:
        return len(self._calls) > view.calls_before

    def _between_calls(self, line: Line) -> None:
        kind = type(line).__name__.lower()
        if self.table.ending:
            raise RuleError(f"a {kind} line at {line.t_us}, after the game has ended")
        if self.race_closes_us is not None:
            raise RuleError(f"a {kind} line at {line.t_us}, inside a race open until {self.race_closes_us}")
        with self._consequences(line.t_us):
            match line:
                case lines.Deal():
                    again = bool(self.table.flips)
                    self.table.deal(line)
                    self._views.clear()
                    self._events.append(Dealt(line.t_us, again))
                case lines.Bout():
                    self.table.call_out(line.seats)
                    self._views.clear()
                case lines.Flip():
                    self._flip(line)
                case lines.Pause():
                    self._hide()
                case lines.Join():
                    self.table.join(line)
                    self.stays.join(line.seat)
                case lines.Leave():
                    counts = self.table.counts
                    self.table.leave(line)
                    self.stays.leave(line.seat, counts[line.seat])
                    self._pardonable.pop(line.seat, None)
                case lines.Pardon():
                    self._pardon(line.seat)
                case lines.TimeUp():
                    self.table.time_up()
                case lines.End():
                    self.table.end("given up")

    def _flip(self, line: lines.Flip) -> None:
        table = self.table
        lasting = None if table.flip_clears else self._match_on_show
        if flipped := table.flip(line.card):
            match = (lasting or Match(line.t_us, call)) if (call := table.match) else None
            self._views.begin(View(table.flips, line.t_us, table.evidence, match, len(self._calls)))
            self.hidden = False
            self._events.append(Flipped(line.t_us, *flipped))

    def _pardon(self, seat: int) -> None:
        if seat not in self._pardonable:
            raise RuleError(f"seat {seat} is pardoned, but its last slap was not fined")
        slap_number, penalty = self._pardonable.pop(seat)
        self.table.pardon(seat, penalty)
        self.verdicts[slap_number] = "ignored"
        self.stays.at[seat].verdicts["false"] -= 1
        self._events.append(Pardoned(self.now_us, seat))

    def _hide(self) -> None:
        self._views.clear()
        self.hidden = True

    def _void(self) -> None:
        for entry in self._open.values():
            self._events.append(Judged(self._shown_us + entry.reaction_us, entry.seat, "ignored"))
        self._open = {}
        self._hide()

    def _may_try(self, seat: int, view: View, t_us: int) -> bool:
        if seat not in self._awaited or seat in view.tried or self.table.resting(seat, view.number):
            return False
        if view.covered_us is None or self._open:
            return True
        if view.match:  # if it is uncalled, everyone has their try when it comes back
            return self._called(view) and t_us - view.covered_us < STRAGGLE_US
        return t_us - view.covered_us < SLIP_US + self.head_starts_us.get(seat, 0)

    def _slap(self, seat: int) -> None:
        self.verdicts.append("ignored")
        self._pardonable.pop(seat, None)
        view = self._views.aim(self.now_us)
        if view is None or not self._may_try(seat, view, self.now_us):
            self._events.append(Judged(self.now_us, seat, "ignored"))
            if view and self.table.resting(seat, view.number):
                self.table.slap_at_rest(seat)
            return
        missed = self._slow_for(seat, view)
        view = missed or view
        view.tried.add(seat)
        if not view.match:
            self._false_snap(seat, view)
        elif self._called(view):
            self._late(seat, self.races[self._calls[-1]])
        elif missed or self.table.ending or not self.table.match:
            if view.match.race is None:
                view.match.race = len(self.races)
                shown_us, call = view.match.shown_us, view.match.call
                self.races.append(Race(self.now_us, len(self.races), shown_us, call, view.cards, ()))
            self._late(seat, self.races[view.match.race])
        else:
            self._shown_us = self._shown_us if self._open else view.match.shown_us
            self._open[len(self.verdicts) - 1] = self._entry(seat, self._shown_us)

    def _slow_for(self, seat: int, view: View) -> View | None:
        """The match that `view` replaced, if a slap now is a slow try at that and no false snap."""
        missed = view.missed
        if self.header.revision < 2 or not missed or self._open or self.table.ending:
            return None
        in_time = self.now_us - view.began_us < self.header.rules.grace_us + self.head_starts_us.get(seat, 0)
        return missed if in_time and not self._called(missed) and seat not in missed.tried else None

    def _entry(self, seat: int, shown_us: int) -> Entry:
        sitting, head_start_us = self.sittings.get(seat, ""), self.head_starts_us.get(seat, 0)
        return Entry(seat, sitting, "late", self.now_us - shown_us, head_start_us, team=bool(self.table.team))

    def _late(self, seat: int, race: Race) -> None:
        entry = self._entry(seat, race.shown_us)
        if race.entries and race.entries[0].behind_us is not None:
            entry = replace(entry, behind_us=entry.place_us - race.entries[0].place_us)
        if all(other.seat != seat for other in race.entries):
            rest = sorted((*race.entries[len(race.winners) :], entry), key=lambda one: one.place_us)
            self.races[race.number] = replace(race, entries=(*race.winners, *rest))
        # After the game's end it changes nothing, but it gives the winning call its margin.
        self._judge(len(self.verdicts) - 1, race, entry, "ignored" if self.table.ending else "late")

    def _judge(self, slap_number: int, race: Race, entry: Entry, verdict: Verdict) -> None:
        self.verdicts[slap_number] = verdict
        stay = self.stays.at[entry.seat]
        stay.verdicts[verdict] += 1
        stay.reactions_us.setdefault(race.number, entry.reaction_us)
        self._events.append(Judged(race.shown_us + entry.reaction_us, entry.seat, verdict, entry))

    def _false_snap(self, seat: int, view: View) -> None:
        table = self.table
        if table.ending:
            self._events.append(Judged(self.now_us, seat, "ignored"))
            return
        self.verdicts[-1] = "false"
        self.stays.at[seat].verdicts["false"] += 1
        self._events.append(Judged(self.now_us, seat, "false"))
        with self._consequences(self.now_us):
            before = table.counts
            penalty = table.fine(seat, view.number)
            gainers = (other for other, count in table.counts.items() if count > before[other])
            point_to = next(gainers, None) if table.unit == "points" else None
            paid = before[seat] - table.count(seat)
            self._events.append(Fined(self.now_us, seat, penalty, paid, view.cards, point_to))
            self._pardonable[seat] = len(self.verdicts) - 1, penalty
            table.end_if_ahead()

    def _last_moment_us(self) -> int | None:
        allowed_us = self.table.time_allowed_us
        if not self._open and (allowed_us is None or not self._match_on_show or self.table.ending):
            return None
        waits_us = [self.head_starts_us.get(seat, 0) for seat in self._awaited]
        if allowed_us is None:
            best_us = min(entry.place_us for entry in self._open.values())
            limit_us = best_us + self.table.tie_window_us + max(waits_us, default=0)
        else:
            limit_us = allowed_us + min(waits_us) if waits_us else 0
        return self._shown_us + max([limit_us, *self.racing_us.values()])

    def _close_race_before(self, t_us: int) -> None:
        closes_us, table = self.race_closes_us, self.table
        if closes_us is None or closes_us >= t_us:
            return
        slaps = dict(sorted(self._open.items(), key=lambda slap: slap[1].place_us))
        self._open, self.race_closes_us = {}, None
        best_us = min((entry.place_us for entry in slaps.values()), default=0)
        order = [replace(entry, behind_us=entry.place_us - best_us) for entry in slaps.values()]
        at_us = max(closes_us, self.now_us)
        call, cards = table.match or "snap", table.evidence
        with self._consequences(at_us):
            before, winners = table.counts, table.winners_of(order)
            table.settle(winners)
            verdict: Verdict = "tied" if winners[1:] and not table.team else "won"
            gains = {seat: table.count(seat) - before[seat] for seat in winners}
            entries = tuple(
                replace(one, verdict=verdict, gained=gains[one.seat]) if one.seat in gains else one
                for one in order
            )
            race = Race(at_us, len(self.races), self._shown_us, call, cards, entries)
            for slap_number, entry in zip(slaps, entries, strict=True):
                self._judge(slap_number, race, entry, entry.verdict)
            self._calls.append(race.number)
            self.races.append(race)
            self._events.append(race)
            table.end_if_ahead()

    @contextmanager
    def _consequences(self, t_us: int) -> Iterator[None]:
        """Report who ran out of cards, went out or won through what is done inside."""
        table = self.table
        hands, out, ending = table.hands.copy(), table.out, table.ending
        yield
        self._events += [WentOut(t_us, seat) for seat in sorted(table.out - out)]
        if not table.ending:
            emptied = (seat for seat in table.playing if hands.get(seat) and not table.hands[seat])
            self._events += [LastChance(t_us, seat) for seat in emptied]
        elif not ending:
            self._events.append(GameOver(t_us, table.winners, table.ending))


def replay(record: Record) -> tuple[Referee, list[Event]]:
    """Play a whole record. Return the referee at its end, and all that happened."""
    referee = Referee(record.header)
    events = [event for line in record.lines for event in referee.apply(line)]
    return referee, events + referee.finish()
