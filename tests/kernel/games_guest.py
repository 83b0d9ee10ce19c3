"""In the guest: whole games on the real devices, by players who may look inside the box.

A script is a generator. The box's loop gives it a turn after each step, and waits while it presses: that
changes no verdict, since the stamps are the kernel's.
"""

import tempfile
import time
from functools import cache
from pathlib import Path

from snapbox import screens
from snapbox.app.appliance import Appliance
from snapbox.box import scenes
from snapbox.devices.display.oled import Oled
from snapbox.history.archive import finished_records
from snapbox.rules import lines
from snapbox.rules.cards import OwnCard
from snapbox.rules.games.registry import GAMES
from snapbox.rules.referee import replay
from snapbox.settings import config
from tests.kernel import guest
from tests.kernel.commands import LINES, Command, held_lines, run_scenario
from tests.kernel.guest import MS
from tests.kernel.usb_devices import Buzz
from tests.kernel.waiting import wait_for

QUICK = (
    'profile = "tryout"\n[game]\npace_ms = 200\npoints = 2\ntarget = 8\n'  # the first call passes any target
)
BEHIND_MS = {2: 0, 1: 4, 3: 20}
REACTION_S = 0.16
DONE = object()
the_panel = cache(guest.Panel)


class Table:
    def __init__(self, settings):
        self.folder, self.panel = Path(tempfile.mkdtemp()), the_panel()
        self._settings = config.parse(f'{settings}\n[storage]\nfolder = "{self.folder}"', "test")
        self._slapped_at = None

    def play(self, script):
        """Return the referee of the game that the box saved."""
        oled = Oled(self._settings)
        appliance = Appliance(self._settings, oled)
        self.box, turns = appliance.box, script(self)
        appliance.run(until=lambda: next(turns, DONE) is DONE)
        oled.close()
        assert not held_lines()
        (self.record,) = finished_records(self.folder)
        return replay(self.record)[0]

    @property
    def scene(self):
        return self.box.frame.scene

    def until(self, condition):
        while not condition():
            assert self.box.frame.power != "off", f"the box fell asleep at {self.scene}"
            yield

    def sees(self, kind):
        """Wait for a scene, and for its very pixels on the bus."""
        yield from self.until(lambda: isinstance(self.scene, kind))
        wanted = screens.draw(self.scene).tobytes()
        wait_for(lambda: (seen := self.panel.picture()) and seen.tobytes() == wanted, self.scene)

    def next_match(self):
        """Return false if the game ends first."""
        yield from self.until(lambda: self.box.game)
        table, referee = self.box.game.table, self.box.game.referee

        def is_new():
            return referee.callable_from_us is not None and referee.callable_from_us != self._slapped_at

        yield from self.until(lambda: table.ending or is_new())
        if table.ending:
            return False
        self._slapped_at = referee.callable_from_us
        yield from self.sees(scenes.Cards)
        time.sleep(REACTION_S)
        return True


def slap(seats):
    """Seat 2 is first, and is still bouncing when seat 1 has closed cleanly."""
    presses = (guest.press(LINES[n], BEHIND_MS[n] * MS, bounce_ns=9 * MS * (n == 2)) for n in seats)
    guest.inject(sorted(row for rows in presses for row in rows), time.monotonic_ns())


def on_pins(table):
    yield from table.sees(scenes.Lobby)
    slap(BEHIND_MS)
    while (yield from table.next_match()):
        game = table.box.game.table
        if not game.team or game.team.score < 2:  # then the team lets its lives go
            slap(game.called_out or BEHIND_MS)
    yield from table.sees(scenes.Champion | scenes.TeamResult)


def every_game():
    guest.set_i2c_speed(400)
    for game, deck in [*((game, "") for game in GAMES), ("party", "sums")]:
        choices = f'{QUICK}game = "{game}"\ndeck = "{deck}"\n[buttons]\nseats = {list(LINES[1:4])}'
        referee = Table(choices).play(on_pins)
        table, called = referee.table, [race for race in referee.races if race.winners]
        print(game, deck, "ended with", table.ending, "after", table.flips, "cards and", len(called), "calls")
        assert (table.name, bool(called)) == (game, True)
        assert {isinstance(card, OwnCard) for race in called for card in race.cards} == {bool(deck)}
        if game == "together":
            assert (table.team, table.ending) == ((2, 0), "no lives")
        else:
            assert table.winners == (2,)
            assert all(race.winners == race.entries[:1] for race in called)
        for race in called:
            first = race.entries[0]
            for entry in race.entries:
                true_us = (BEHIND_MS[entry.seat] - BEHIND_MS[first.seat]) * 1000
                assert abs(entry.reaction_us - first.reaction_us - true_us) < 500, race
            assert len(race.entries) > 1, race


def on_buzzers():
    buzz, settings = Buzz(), '[buttons]\nbackend = "usb"'

    def lit(seats):
        wait_for(lambda: buzz.lamps() == seats, f"lamps {seats}")

    def script(table):
        yield from table.sees(scenes.Lobby)
        Command("buttons", settings=settings).ends(2, "Another program holds Buzz")
        buzz.tap(1, 3, 4)
        yield from table.until(lambda: getattr(table.scene, "countdown_s", None) == 5)
        lit({1, 3, 4})

        yield from table.next_match()
        buzz.tap(4, 1)  # in one report
        yield from table.sees(scenes.Tie)
        lit({1, 4})

        yield from table.next_match()
        buzz.tap(1)
        for _ in range(100):  # it pushes that press out of the kernel's queue
            buzz.push(3, hold_s=0)
        buzz.tap(3)
        yield from table.sees(scenes.Notice)
        assert table.scene.title == "Call void", table.scene

        yield from table.next_match()
        buzz.unplug()
        yield from table.sees(scenes.Paused)
        assert table.scene.text == "The USB buttons are unplugged"
        buzz.plug(port=2)
        plugged_s = time.monotonic()
        yield from table.until(lambda: time.monotonic() > plugged_s + 5)
        assert isinstance(table.scene, scenes.Paused)
        buzz.tap(3)

        yield from table.next_match()
        buzz.send(down=[16])
        time.sleep(0.016)  # two reports later
        buzz.tap(1)
        buzz.send(up=[16])
        yield from table.sees(scenes.Win)
        lit({4})
        yield from table.sees(scenes.Champion)

    table = Table(QUICK + settings)
    referee = table.play(script)
    lit(set())
    tie, win = (race for race in referee.races if race.winners)
    assert [(entry.seat, entry.behind_us) for entry in tie.winners] == [(1, 0), (4, 0)]
    assert [(entry.seat, entry.verdict) for entry in win.entries] == [(4, "won"), (1, "late")]
    assert (referee.table.counts, referee.header.rules.tie_window_us) == ({1: 1, 3: 0, 4: 2}, 12_000)
    assert sum(isinstance(line, lines.Void) for line in table.record.lines) == 2


run_scenario(globals())
