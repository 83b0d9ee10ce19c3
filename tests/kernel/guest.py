"""What scripts in the guest share: fingers on the buttons, and eyes on the I2C bus.

Lines are GPIO numbers, and times are on the clock of `time.monotonic_ns()`, as the kernel's stamps are.
"""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from PIL import Image

US, MS = 1_000, 1_000_000
OLED, EXPANDER = 0x3C, 0x20
BUS_OPTIONS = Path("/sys/module/pi/parameters")
TRACING = Path("/sys/kernel/tracing")


def inject(rows, start_ns=None):
    """Play (offset_ns, line, level) rows in time order, and return each edge's true time in ns.

    Offset 0 is `start_ns`, or else 50 ms from now.
    """
    return [before for before, _ in inject_bounds(rows, start_ns)]


def inject_bounds(rows, start_ns=None, latest_ns=None):
    """As `inject`, but return the (before_ns, after_ns) between which each edge happened.

    If it can't start by `latest_ns`, it makes no edge.
    """
    command = [os.environ["RIG_INJECT"], *(str(at_ns) for at_ns in (start_ns, latest_ns) if at_ns)]
    text = "".join(f"{offset_ns} {line} {level}\n" for offset_ns, line, level in rows)
    printed = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [tuple(map(int, row.split())) for row in printed.splitlines()]


def press(line, at_ns=0, hold_ns=60 * MS, bounce_ns=0):
    """The rows of one active-low press. Merge several presses with `sorted(a + b)`."""
    flutter = [0, bounce_ns // 7, bounce_ns // 3, bounce_ns * 3 // 5, bounce_ns] if bounce_ns else [0]
    closing = [(at_ns + offset_ns, line, i % 2) for i, offset_ns in enumerate(flutter)]
    return closing + [(offset_ns + hold_ns, line, 1 - level) for offset_ns, _, level in closing]


def pull(line, high):
    """One edge, at once, where its exact time doesn't matter."""
    Path(os.environ["GPIO_SIM"], f"sim_gpio{line}/pull").write_text("pull-up" if high else "pull-down")


def idle_high(lines):
    """Pull lines up, as the input circuit does. They start low."""
    for line in lines:
        pull(line, high=True)


def level(line):
    """A line's level, whoever drives it."""
    return int(Path(os.environ["GPIO_SIM"], f"sim_gpio{line}/value").read_text())


def set_i2c_speed(khz):
    """Make bus 1 as slow as a wire: a frame takes about 25 ms at 400 kHz. At first it takes no time (0)."""
    (BUS_OPTIONS / "i2c_khz").write_text(str(khz))


def unplug(address):
    """Stop one chip on bus 1 from answering. `unplug(None)` plugs it back."""
    (BUS_OPTIONS / "i2c_unplugged").write_text(str(address or 0))


def mount_tracing():
    if not (TRACING / "trace").exists():
        subprocess.run(["mount", "-t", "tracefs", "tracefs", TRACING], check=True)


class Write(NamedTuple):
    start_ns: int
    end_ns: int
    address: int
    register: int  # for the OLED, 0x00 starts commands and 0x40 starts pixels
    data: bytes


class Bus:
    """Every acknowledged I2C write from now on, from the kernel's tracepoints. Make only one."""

    EVENT = re.compile(
        rb" (\d+)\.(\d{6}): smbus_(?:write|result): i2c-\d+ a=(\w+) f=\w+ c=(\w+) (\w+) "
        rb"(?:l=\d+ \[([\w-]*)\]|wr res=(-?\d+))"
    )

    def __init__(self, buffer_kb=16_384):
        mount_tracing()
        (TRACING / "trace_clock").write_text("mono")
        (TRACING / "buffer_size_kb").write_text(str(buffer_kb))  # a frame takes about 3.5 kB until it is read
        for event in ("smbus_write", "smbus_result"):
            (TRACING / "events/smbus" / event / "enable").write_text("1")
        self._pipe = open(TRACING / "trace_pipe", "rb", buffering=0)  # noqa: PTH123, SIM115
        os.set_blocking(self._pipe.fileno(), False)
        self._begun = None

    def read(self):
        """The writes since the last call. It does not wait."""
        text = b"".join(iter(lambda: self._pipe.read(65_536) or b"", b""))
        if b"[LOST " in text:
            raise OverflowError("the trace buffer overflowed: read more often, or raise buffer_kb")
        writes = []
        for seconds, micros, address, register, kind, payload, result in self.EVENT.findall(text):
            at_ns = int(seconds + micros) * US
            if not result:
                data = bytes.fromhex(payload.replace(b"-", b"").decode())
                self._begun = at_ns, data[1:] if b"BLOCK" in kind else data  # a block starts with its length
            elif self._begun:
                (start_ns, data), self._begun = self._begun, None
                if result == b"0":
                    writes.append(Write(start_ns, at_ns, int(address, 16), int(register, 16), data))
        return writes


class Frame(NamedTuple):
    start_ns: int  # when its first pixels went onto the bus
    end_ns: int  # when its last had arrived
    pages: bytes

    @property
    def image(self):
        """The 128x64 picture, in mode "1". A byte is a column of eight pixels, the lowest bit on top."""
        image = Image.new("1", (128, 64))
        for page in range(8):
            strip = Image.frombytes("1", (8, 128), self.pages[128 * page : 128 * (page + 1)], "raw", "1;R")
            image.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, 8 * page))
        return image


class Panel:
    """An SSD1306 or SSD1309 on the bus: it turns writes back into pictures."""

    # How many bytes follow each command that takes any.
    ARGUMENTS = dict.fromkeys(b"\x20\x81\x8d\xa8\xd3\xd5\xd9\xda\xdb\xfd", 1) | {0x21: 2, 0x22: 2}

    def __init__(self, bus=None):
        self.bus = bus or Bus()
        self.writes = []  # to any other chip
        self.frames = []
        self.on = False
        self.contrast = None
        self._start_ns, self._pages = 0, b""

    def poll(self):
        """Catch up with the bus, and return the frames that are new."""
        known = len(self.frames)
        for write in self.bus.read():
            if write.address != OLED:
                self.writes.append(write)
            elif write.register == 0x40:
                self._take_pixels(write)
            else:
                self._obey(write.data)
        return self.frames[known:]

    def picture(self):
        """The latest whole frame's image, or None before the first."""
        self.poll()
        return self.frames[-1].image if self.frames else None

    def _take_pixels(self, write):
        if not self._pages:
            self._start_ns = write.start_ns
        self._pages += write.data
        if len(self._pages) >= 1024:
            self.frames.append(Frame(self._start_ns, write.end_ns, self._pages))
            self._pages = b""

    def _obey(self, commands):
        stream = iter(commands)
        for command in stream:
            arguments = [next(stream, None) for _ in range(self.ARGUMENTS.get(command, 0))]
            if command in (0xAE, 0xAF):
                self.on = command == 0xAF
            elif command == 0x81:
                self.contrast = arguments[0]
            elif command == 0x21:  # a new address window, so any frame under way was abandoned
                self._pages = b""


def as_text(image):
    """A picture for a failure message, two rows of pixels to a line."""
    return "\n".join(
        "".join(
            " ▀▄█"[bool(image.getpixel((x, y))) + 2 * bool(image.getpixel((x, y + 1)))] for x in range(128)
        )
        for y in range(0, 64, 2)
    )
