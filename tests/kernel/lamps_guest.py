"""In the guest: lamps and the piezo, with real worker threads and libraries, on the kernel's I2C and GPIO."""

import os
import re
import tempfile
import time
from random import Random

from smbus2 import SMBus

from snapbox.box.messages import Cue, Show
from snapbox.box.scenes import Ask, Frame
from snapbox.devices import chip
from snapbox.devices.lamps.lamps import open_lamps
from snapbox.devices.sound import sound
from snapbox.loop.ports import Inbox, monotonic_us
from snapbox.loop.worker import ThreadWorker
from snapbox.settings import config
from tests.kernel import guest
from tests.kernel.commands import run_scenario
from tests.kernel.waiting import wait_for

IODIRA, OLATA = 0x00, 0x14
LAMPS, PIEZO = [4, 14], 18
WRITE = re.compile(rb" (\d+)\.(\d{6}): gpio_value: \d+ set (\d)")


def expander():
    bus, inbox = SMBus(1), Inbox(monotonic_us)

    def port_a():
        return bus.read_byte_data(guest.EXPANDER, IODIRA), bus.read_byte_data(guest.EXPANDER, OLATA)

    def fill(direction, latch):
        bus.write_byte_data(guest.EXPANDER, IODIRA, direction)
        bus.write_byte_data(guest.EXPANDER, OLATA, latch)

    fill(0x00, 0xFF)  # as a crash would leave it
    lamps = open_lamps(config.parse("profile = 'party'", "test"), ThreadWorker("lamps", inbox.fail), inbox)
    wait_for(lambda: port_a() == (0, 0), "darkness at start-up")
    lamps.tell(Show(Frame(1, Ask(3, ""))))
    wait_for(lambda: port_a() == (0, 0b100), "seat 3's lamp")

    fill(0xFF, 0x00)  # as it is at power-on
    guest.unplug(guest.EXPANDER)
    lamps.tell(Show(Frame(2, Ask(8, ""))))
    (trouble,) = wait_for(lambda: inbox.read(0).items, "a warning")
    assert trouble.title == "No lamps"
    guest.unplug(None)
    wait_for(lambda: port_a() == (0, 0b1000_0000), "seat 8's lamp, once the expander is back")

    lamps.close()
    assert port_a() == (0, 0)
    assert not inbox.read(0).items


def levels():
    return [guest.level(line) for line in LAMPS]


def on_pins(factory):
    text = f"[buttons]\npin_factory = '{factory}'\n[lamps]\ndriver = 'gpio'\npins = {LAMPS}"
    settings, inbox = config.parse(f"{text}\n[game]\nvolume = 10", "test"), Inbox(monotonic_us)
    taken = chip.Outputs("", {LAMPS[1]: "another program"})
    lamps = open_lamps(settings, ThreadWorker("lamps", inbox.fail), inbox)
    lamps.tell(Show(Frame(1, Ask(1, ""))))
    (trouble,) = wait_for(lambda: inbox.read(0).items, "a warning of the busy line")
    assert trouble.title == "No lamps"
    taken.close()
    wait_for(lambda: levels() == [1, 0], "seat 1's lamp, once the line is free")

    piezo = sound.open_sound(settings, ThreadWorker("sound", inbox.fail), inbox)

    def sounding():
        piezo.tell(Cue("fanfare"))
        seen = [guest.level(PIEZO) for _ in range(500)]
        return sum(map(int.__ne__, seen, seen[1:])) > 10

    wait_for(sounding, "a tone")
    piezo.close()
    assert guest.level(PIEZO) == 0

    lamps.tell(Show(Frame(2, Ask(2, ""))))
    wait_for(lambda: levels() == [0, 1], "seat 2's lamp, after the piezo has closed its factory")
    lamps.close()
    assert levels() == [0, 0]
    assert not inbox.read(0).items


def piezo_pulses():
    """Count the pulses that lgpio sends for each flip, from the kernel's tracepoints."""
    rests = Random(1)

    def writes():
        """Each (t_us, level) that was written to a line since the last call."""
        text = b"".join(iter(lambda: trace.read(65_536) or b"", b""))
        assert b"[LOST " not in text
        return [(int(seconds + micros), int(level)) for seconds, micros, level in WRITE.findall(text)]

    def flip():
        """How many pulses it made, and how long the first took to come."""
        time.sleep(rests.uniform(0, 0.02))  # lgpio's thread has a rhythm of 20 ms
        asked_us = monotonic_us()
        output.tell(Cue("flip"))
        time.sleep(0.06)
        rises_us = [t_us for t_us, level in writes() if level]
        return len(rises_us), rises_us[0] - asked_us if rises_us else 0, guest.level(PIEZO)

    guest.mount_tracing()
    (guest.TRACING / "trace_clock").write_text("mono")
    (guest.TRACING / "events/gpio/gpio_value/filter").write_text("get == 0")
    (guest.TRACING / "events/gpio/gpio_value/enable").write_text("1")
    trace = (guest.TRACING / "trace_pipe").open("rb", buffering=0)
    os.set_blocking(trace.fileno(), False)

    inbox, sound.LINGER_S = Inbox(monotonic_us), 1
    output = sound.open_sound(config.Settings(), ThreadWorker("sound", inbox.fail), inbox)
    output.tell(Cue("flip"))
    wait_for(writes, "the piezo's pin")
    time.sleep(3)
    writes()

    after_rest = []
    for _ in range(5):
        time.sleep(0.3)
        assert not writes(), "the PWM still runs"
        after_rest.append(flip())
        time.sleep(1.1)
        writes()
    flip()
    in_play = [flip() for _ in range(40)]
    output.close()

    for name, flips in {"after a rest": after_rest, "in play": in_play}.items():
        pulses, delays_us, levels = zip(*flips, strict=True)
        print(f"{name}: {min(pulses)} to {max(pulses)} pulses, after {max(delays_us)} us at most;", end=" ")
        print(f"of {len(flips)} flips, {pulses.count(0)} were silent and {sum(levels)} left the pin high")
    assert all(
        9 <= pulses <= 15 and not level for pulses, _, level in after_rest + in_play
    )  # 8 ms at 1,568 Hz
    assert all(delay_us < 3_000 for _, delay_us, _ in in_play)
    assert not inbox.read(0).items


os.chdir(tempfile.mkdtemp())  # lgpio makes a pipe in the current folder
run_scenario(globals())
