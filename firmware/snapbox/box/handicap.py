"""Head starts, for a marked child and, with the automatic handicap, for anyone who is slow.

A head start is fitted to its owner's recent slaps, and is long enough for nearly all of them. That would be a
gift to anyone who only pretends to be slow, so a slap uses only as much as it takes to draw level with a
recent slap of a *pacer*: a player who needs no help. However the slaps are timed, their owner then does about
as well as a pacer. docs/balance.md has the evidence.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from statistics import median

from snapbox.box.evening import Evening
from snapbox.rules.events import GUESS_US
from snapbox.rules.games.registry import LISTINGS
from snapbox.rules.lines import HEAD_START_LIMIT_US
from snapbox.rules.referee import Referee
from snapbox.settings.choices import Choices

MEMORY = 16  # matches
PLAUSIBLE_US = range(GUESS_US, 2_500_000)  # anything else is a guess or an afterthought
SLOW_SLAP = 1.25  # times someone's median, which nearly all of their slaps beat
SLACK_US = 90_000  # the quick slaps of equals differ by up to this much through luck alone
STEADY_SLACK_US = 30_000  # past a steady rival's median, whose quick slaps owe little to luck
STEEPNESS = 8  # past the slack the ceiling soon clears what a slow player needs
AUTOMATIC_LIMIT_US = 400_000  # without a child's mark
STEP_US = 5_000
LEAN_US = 15_000  # towards the helped player, whose slowest slaps are lost anyway; shared among the rivals
POINT_CHARGE_US = 35_000  # for each point by which a helped player leads the game, and each rival up to three
CHARGE_US = 40_000  # for each game won beyond an even share
CHARGE_LIMIT_US = 200_000


def head_starts_us(evening: Evening, referee: Referee, choices: Choices) -> dict[int, int]:
    """Each seat's head start for the next match."""
    if not (choices.auto_handicap or any(sitting.child for sitting in evening.sittings)):
        return {}  # a card is waiting to be shown
    form = Form(evening, referee, choices)
    return _given({seat: form.fitted_us(seat) + form.owed_us(seat) for seat in form.guests})


def before_slap(
    evening: Evening, referee: Referee, choices: Choices, seat: int, t_us: int
) -> Mapping[int, int]:
    """The head starts, with this seat's cut down to what its slap may use."""
    given_us, reaction_us = referee.head_starts_us, referee.reaction_to_match_us(seat, t_us)
    if seat not in given_us or reaction_us is None:
        return given_us
    form = Form(evening, referee, choices)
    kept_us = form.usable_us(seat, reaction_us) + form.owed_us(seat)
    return _given({**given_us, seat: min(given_us[seat], kept_us)})


class Form:
    """How those in a game have been slapping, tonight's earlier games included."""

    def __init__(self, evening: Evening, referee: Referee, choices: Choices) -> None:
        options = LISTINGS[referee.header.game].options
        sittings = {seat: evening.by_id[referee.sittings[seat]] for seat in referee.table.playing}
        self.guests = {seat: sitting.guest for seat, sitting in sittings.items()}
        self._referee = referee
        self._automatic = choices.auto_handicap and "auto_handicap" in options
        self._start_us = choices.child_head_start_ms * 1000
        self._children = {
            seat for seat in sittings if sittings[seat].child and "child_head_start_ms" in options
        }
        self._leads = {seat: evening.each_guest[guest].lead for seat, guest in self.guests.items()}
        races = list(islice(_races(evening, referee), MEMORY))
        self._slaps_us = {  # the latest first
            seat: [race[guest] for race in races if race.get(guest, 0) in PLAUSIBLE_US]
            for seat, guest in self.guests.items()
        }

    def fitted_us(self, seat: int) -> int:
        own_us, pacers = self._slaps_us[seat], self._pacers(seat)
        if not own_us or not pacers:
            return self._start_us if seat in self._children else 0
        limit_us = HEAD_START_LIMIT_US if seat in self._children else AUTOMATIC_LIMIT_US * self._automatic
        needed_us = SLOW_SLAP * median(own_us) - min(_quick_us(self._slaps_us[pacer]) for pacer in pacers)
        return _stepped(min(limit_us, needed_us, self._ceiling_us(seat, _quick_us(own_us))))

    def usable_us(self, seat: int, reaction_us: int) -> int:
        """How much of a fitted head start one slap may use."""
        usable_us = self.fitted_us(seat)
        if pacers := self._pacers(seat):
            level_us = self._pacers_slap_us(seat, pacers)
            usable_us = min(usable_us, self._ceiling_us(seat, reaction_us))
        elif grown_ups := sorted(self.guests.keys() - self._children):  # tonight's first match
            level_us = self._referee.racing_us.get(grown_ups[0], reaction_us)
        else:
            return usable_us
        return max(0, min(usable_us, reaction_us - level_us - self._charge_us(seat)))

    def owed_us(self, seat: int) -> int:
        """Winners pay, which evens out differences too small to tell from luck."""
        behind = max(self._leads.values()) - self._leads[seat]
        return _stepped(min(CHARGE_LIMIT_US, CHARGE_US * behind)) if self._automatic else 0

    def _pacers_slap_us(self, seat: int, pacers: list[int]) -> int:
        """The pacers take turns, and each helped player takes a different slap, or they would all tie."""
        rounds, turn = divmod(len(self._referee.races), len(pacers))
        helped, slaps_us = (
            [other for other in self.guests if other not in pacers],
            self._slaps_us[pacers[turn]],
        )
        return slaps_us[(helped.index(seat) + rounds) % len(helped) % len(slaps_us)]

    def _charge_us(self, seat: int) -> int:
        table = self._referee.table
        rivals = [table.count(other) for other in self.guests if other != seat]
        points = max(0, table.count(seat) - max(rivals)) * len(rivals[:3]) if table.unit == "points" else 0
        return round(POINT_CHARGE_US * points + CHARGE_US * self._leads[seat] - LEAN_US / len(rivals))

    def _ceiling_us(self, seat: int, quick_us: int) -> int:
        """Nothing for a slap that is as good as anyone's quick ones."""
        rivals_us = [slaps for other, slaps in self._slaps_us.items() if slaps and other != seat]
        bars_us = [_quick_us(slaps) + SLACK_US for slaps in rivals_us]
        bars_us += [round(median(slaps)) + STEADY_SLACK_US for slaps in rivals_us if len(slaps) > 2]
        return STEEPNESS * (quick_us - min(bars_us))

    def _pacers(self, seat: int) -> list[int]:
        quick_us = {
            other: _quick_us(slaps) for other, slaps in self._slaps_us.items() if slaps and other != seat
        }
        return [other for other in quick_us if quick_us[other] <= min(quick_us.values()) + SLACK_US]


def _races(evening: Evening, referee: Referee) -> Iterator[dict[str, int]]:
    """Each guest's reaction in each of tonight's races, the latest first."""
    guests = {sitting.id: sitting.guest for sitting in evening.sittings}
    for race in reversed(referee.races):
        yield {guests.get(entry.sitting, ""): entry.reaction_us for entry in race.entries}
    for game in reversed(evening.games):
        whose = [guests[result.sitting] for result in game.results]
        for race_us in reversed(list(zip(*(result.reactions_us for result in game.results), strict=True))):
            yield {guest: us for guest, us in zip(whose, race_us, strict=True) if us}


def _quick_us(slaps_us: list[int]) -> int:
    """The second fastest, once there are three, since the fastest may be a fluke."""
    return sorted(slaps_us)[len(slaps_us) > 2]


def _stepped(head_start_us: float) -> int:
    return max(0, int(head_start_us // STEP_US * STEP_US))


def _given(head_starts_us: Mapping[int, int]) -> dict[int, int]:
    return {seat: min(HEAD_START_LIMIT_US, us) for seat, us in head_starts_us.items() if us}
