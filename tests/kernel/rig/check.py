"""In the guest: check the rig's own instruments against the libraries that the box uses."""

import errno
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import gpiod
import gpiozero.pins.local
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image
from smbus2 import SMBus

from tests.kernel import guest

flags = int(subprocess.check_output(sys.argv[1]), 16)
assert flags < 1 << 22, f"no real processor has the flags {flags:x}"

idle_s = time.monotonic() - time.process_time()
assert sum(len(path.read_bytes()) for path in Path(os.__file__).parent.glob("*.py")) > 1_000_000
assert (leap_s := time.monotonic() - time.process_time() - idle_s) < 1, f"the clock leapt {leap_s} s"

guest.idle_high([12])
settings = gpiod.LineSettings(edge_detection=gpiod.line.Edge.BOTH)
with gpiod.request_lines("/dev/gpiochip0", {12: settings}) as request:
    bounds = guest.inject_bounds(guest.press(12))
    stamps = [event.timestamp_ns for event in request.read_edge_events()]
assert all(before <= stamp <= after + guest.MS for stamp, (before, after) in zip(stamps, bounds, strict=True))
assert guest.inject_bounds(guest.press(12), start_ns=1, latest_ns=2) == []
assert len(guest.inject([(0, 13, i % 2) for i in range(20_001)])) == 20_001

panel, bus = guest.Panel(), SMBus(1)
oled = ssd1306(i2c(bus=bus))
noise = Image.frombytes("1", (128, 64), random.Random(1).randbytes(1024))
guest.set_i2c_speed(100)
oled.display(noise)
assert panel.picture().tobytes() == noise.tobytes(), guest.as_text(panel.picture())
assert panel.on
assert panel.frames[-1].end_ns - panel.frames[-1].start_ns > 92 * guest.MS

bus.write_byte_data(guest.EXPANDER, 0x14, 0xA5)
guest.unplug(guest.EXPANDER)
refusal = None
try:
    bus.write_byte_data(guest.EXPANDER, 0x14, 0)
except OSError as error:
    refusal = error.errno
assert refusal == errno.EREMOTEIO
panel.poll()
assert [write[2:] for write in panel.writes] == [(guest.EXPANDER, 0x14, b"\xa5")], panel.writes

assert gpiozero.pins.local.get_pi_revision() == 0xC03111
assert os.path.ismount("/var/lib/snapbox")
Path("/var/lib/snapbox/note").write_text("kept on the disk")
print("the instruments agree")
