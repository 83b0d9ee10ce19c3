"""In the guest: play the installed `snapbox play` by eye, knowing only what it sends to the display."""

import os
import signal
import sys
import time
from dataclasses import replace
from functools import cache, reduce
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

from PIL import Image, ImageChops

from snapbox import screens
from snapbox.box.scenes import Cards, Champion, Notice, Player
from snapbox.devices.display.oled import Oled
from snapbox.rules import events, record
from snapbox.rules.cards import DECK
from snapbox.rules.referee import replay
from snapbox.screens.splash import splash
from snapbox.settings.config import Settings
from tests.kernel import guest
from tests.kernel.commands import BACKENDS, CHIP, LINES, Command, held_lines, run_scenario
from tests.kernel.guest import MS, US

# One call wins.
SETTINGS = 'profile = "tryout"\n[game]\ngame = "classic"\npace_ms = 400\ntarget = 27\n[buttons]\n'
REACTION_NS = 150 * MS
TABLE = Cards("pile", (Player(1, 26), Player(2, 26)), turn=1, flips=0)


@cache
def faces(place):
    """The part of the picture in which the "top" or "under" card lies, and each card's look there."""
    shades = (0, 1) if place == "top" else (0,)
    tables = {c: replace(TABLE, top=c) if place == "top" else replace(TABLE, under=(c,)) for c in DECK}
    pictures = [(c, screens.draw(replace(tables[c], flips=n))) for c in DECK for n in shades]
    changes = (ImageChops.logical_xor(picture, pictures[0][1]) for _, picture in pictures)
    box = reduce(ImageChops.logical_or, changes).getbbox()
    looks = {picture.crop(box).tobytes(): card for card, picture in pictures}
    assert len(looks) == len(pictures), "two cards look alike"
    return box, looks


def card_on(image, place):
    box, looks = faces(place)
    return looks.get(image.crop(box).tobytes())


the_bus = cache(guest.Bus)


def fresh_panel():
    the_bus().read()
    return guest.Panel(the_bus())


def installed(program):
    """The scenarios after this one run that program."""
    Command.use_installed(program)


class Table:
    def __init__(self, backend="gpiod"):
        faces("top"), faces("under")
        guest.set_i2c_speed(400)
        self.panel = fresh_panel()
        self.box = Command("play", settings=SETTINGS + BACKENDS[backend]).says("Ready")

    def join(self):
        guest.inject(sorted(guest.press(LINES[1], 0, bounce_ns=3 * MS) + guest.press(LINES[2], 9 * MS)))
        self.box.says("Cards are dealt")

    def await_match(self):
        """Return the frame that shows one, as soon as it has been sent."""

        def shows_match():
            if frames := self.panel.poll():
                top, under = card_on(frames[-1].image, "top"), card_on(frames[-1].image, "under")
                return top and under and top[0] == under[0]
            return False

        self.panel.poll()
        self.box.wait_until(shows_match, every_s=0.03)
        return self.panel.frames[-1]

    def win(self, margin_ns=4 * MS):
        """Seat 2 is first, and is still bouncing when seat 1 has closed cleanly. Return its true time."""
        shown_ns = self.await_match().end_ns
        rows = sorted(guest.press(LINES[2], bounce_ns=9 * MS) + guest.press(LINES[1], margin_ns))
        pressed_ns = guest.inject(rows, shown_ns + REACTION_NS)[0]
        self.box.says("wins the game")
        assert "Seat 2 wins the game" in self.box.err, self.box
        return (pressed_ns - shown_ns) // US

    def saved_game(self):
        self.box.wait_until(lambda: any(self.box.folder.glob("state/games/*/*.jsonl")))
        (path,) = self.box.folder.glob("state/games/*/*.jsonl")
        return replay(record.parse(path.read_text(), str(path)))

    def switch_off(self, number=signal.SIGTERM):
        self.panel.poll()
        assert self.panel.on
        self.box.stop(number)
        assert self.panel.picture().getbbox() is None, guest.as_text(self.panel.picture())
        assert (self.panel.on, held_lines()) == (False, {})


def whole_game(backend):
    table = Table(backend)
    table.panel.poll()
    assert table.panel.frames[0].image.tobytes() == splash().tobytes()
    assert ("no kernel stamps" in table.box.err) == (backend == "rpigpio"), table.box
    table.join()
    reaction_us = table.win(20 * MS if backend == "rpigpio" else 4 * MS)
    referee, happenings = table.saved_game()

    assert referee.header.rules.tie_window_us == (10_000 if backend == "rpigpio" else 2_000)
    ((won,),) = (event.winners for event in happenings if isinstance(event, events.Race))
    print("reaction, in us: true", reaction_us, "and recorded", won.reaction_us)
    assert abs(won.reaction_us - reaction_us) < 5_000, (won, reaction_us)
    champion = screens.draw(Champion(Player(2), referee.table.ending, rematch=True)).tobytes()
    table.box.wait_until(lambda: table.panel.picture().tobytes() == champion)
    tops = [card for frame in table.panel.frames if (card := card_on(frame.image, "top"))]
    flipped = [event.card for event in happenings if isinstance(event, events.Flipped)]
    # A new deal may open with the card that closed the last, which looks like one card drawn twice.
    seen = [card for card, _ in groupby(tops)]
    assert seen == [card for card, _ in groupby(flipped)]
    print("cards read from the bus:", *seen)
    table.switch_off()


def overflow():
    table = Table()
    table.join()
    shown_ns = table.await_match().end_ns
    time.sleep(0.02)  # until the box knows that the card shows
    table.box.process.send_signal(signal.SIGSTOP)
    storm = [(70 * MS + 20 * US * i, LINES[0], i % 2) for i in range(1100)]  # it pushes out seat 1's press
    guest.inject([*guest.press(LINES[1]), *storm, *guest.press(LINES[2], 95 * MS)], shown_ns + REACTION_NS)
    table.box.process.send_signal(signal.SIGCONT)
    table.box.says("The call is void")
    assert " wins " not in table.box.err, table.box
    table.win()
    assert table.box.err.count("void") == 1, table.box
    table.switch_off()


def loose_display():
    guest.unplug(guest.OLED)
    table = Table()
    box, panel = table.box, table.panel
    box.says("does not answer on I2C bus 1 at address 0x3c")
    assert panel.picture() is None
    guest.unplug(None)
    box.says("The display is back")
    table.join()

    def in_use():
        return [len(list(Path(f"/proc/{box.process.pid}", kind).iterdir())) for kind in ("fd", "task")]

    counts = []
    for outage in range(2, 6):
        guest.unplug(guest.OLED)
        box.says("Play waits for the display", outage)
        time.sleep(5)  # several retries, and time for a dozen cards
        panel.poll()
        panel.on, panel.contrast = False, None  # it lost its power too
        guest.unplug(None)
        box.says("The display is back", outage)
        panel.poll()
        assert (panel.on, panel.contrast) == (True, 255)
        time.sleep(0.5)
        counts.append(in_use())
    assert counts == counts[:1] * len(counts), counts
    assert "Paused" in box.err, box
    table.win()
    flips = [event.card for event in table.saved_game()[1] if isinstance(event, events.Flipped)]
    panel.poll()
    assert set(flips) <= {card_on(frame.image, "top") for frame in panel.frames}, "a card was turned unseen"

    table.switch_off(signal.SIGINT)
    away = Path(CHIP).rename("/dev/away")
    Command("play", settings=SETTINGS).ends(2, "Found no Raspberry Pi GPIO chip")
    away.rename(CHIP)


def broken_settings():
    panel = fresh_panel()
    box = Command("play", settings=SETTINGS.replace("pace_ms", "pace_m")).ends(2, "did you mean 'pace_ms'")
    cause = box.err.strip().removeprefix("snapbox: box.toml: ")
    panel.poll()
    assert panel.on
    assert panel.picture().tobytes() == screens.draw(Notice("Bad settings", cause)).tobytes(), box


def second_box():
    """An SSD1309 on I2C has its reset pin, and commands that would draw on a running box's panel do not."""
    settings, reset, panel = 'display.bus = "i2c"\nsound.driver = "none"\n', 25, fresh_panel()
    box = Command("play", settings=settings).says("Ready")
    panel.poll()
    assert panel.frames[0].image.tobytes() == splash().tobytes()
    assert (held_lines()[reset], guest.level(reset)) == ("snapbox", 1)

    box.process.send_signal(signal.SIGSTOP)  # so that whatever reaches the bus is another's
    os.waitpid(box.process.pid, os.WUNTRACED)
    panel.bus.read()
    Command("play", settings=settings).ends(2, "held by 'snapbox'", "sudo systemctl stop snapbox")
    Command("play", settings=settings + "typo = 1").ends(2, "typo")
    assert not panel.bus.read()
    box.process.send_signal(signal.SIGCONT)
    box.stop()
    assert not held_lines()


def spi_lines():
    """The rig has no SPI, so that is recorded. DC and reset are the kernel's own lines."""
    sent = []
    bus = SimpleNamespace(open=lambda *_: None, close=lambda: None)
    bus.writebytes = lambda values: sent.append((guest.level(24), guest.level(25), len(values)))
    sys.modules["spidev"] = SimpleNamespace(SpiDev=lambda: bus)
    panel, before = Oled(Settings()), os.listdir("/proc/self/fd")  # noqa: PTH208
    for _ in range(5):
        panel.restart()
        panel.show(Image.new("1", (128, 64)))
    assert held_lines() == {24: "snapbox", 25: "snapbox"}
    assert {(dc, reset, size == 1024) for dc, reset, size in sent} == {(0, 1, False), (1, 1, True)}
    panel.close()
    assert (held_lines(), os.listdir("/proc/self/fd")) == ({}, before)  # noqa: PTH208


run_scenario(globals())
