"""In the guest: USB devices made with uhid. The kernel's own HID drivers parse their reports."""

import os
import select
import struct
import subprocess
import threading
import time
from functools import cache
from pathlib import Path

from tests.kernel.waiting import wait_for

# From linux/uhid.h
DESTROY, CREATE, INPUT, SET_REPORT, SET_REPORT_REPLY = 1, 11, 12, 13, 14
EVENT_SIZE, BUS_USB = 4380, 3


@cache
def load_drivers():
    folder = Path(os.environ["RIG_INJECT"]).with_name("mod")
    for module in (folder / "usb").read_text().split():
        subprocess.run(["busybox", "insmod", folder / module], check=True)


def joystick(buttons, lamp_bytes=0):
    """The descriptor of a report with two axes, a byte each, and then a bit for each of up to 23 buttons."""
    axes = "1500 26ff00 7508 9502 0930 0931 8102"
    bits = f"0509 1901 29{buttons:02x} 2501 7501 95{buttons:02x} 8102 95{24 - buttons:02x} 8101"
    lamps = f"a102 0600ff 0902 26ff00 7508 95{lamp_bytes:02x} 9102 c0" if lamp_bytes else ""
    return bytes.fromhex(f"0501 0904 a101 a102 {axes} {bits} c0 {lamps} c0")


class Hid:
    """It is plugged in when made. Its buttons are numbered from 1."""

    def __init__(self, port=1):
        load_drivers()
        self.plug(port)

    def plug(self, port=1):
        self._down, self._output, before = set(), bytes(7), self._nodes()
        self._fd = os.open("/dev/uhid", os.O_RDWR)
        name, phys = self.name.encode(), f"usb-rig-1.{port}/input0".encode()
        head = struct.pack("<I128s64s64sHH", CREATE, name, phys, b"", len(self.descriptor), BUS_USB)
        os.write(self._fd, head + struct.pack("<4I", *self.ids, 0, 0) + self.descriptor)
        self._plugged = True
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        (self.node,) = wait_for(lambda: self._nodes() - before, "the device's node")

    def unplug(self):
        os.write(self._fd, struct.pack("<I", DESTROY))
        self._plugged = False
        self._listener.join()
        os.close(self._fd)

    def send(self, down=(), up=(), stick=128):
        """One report. Return the times, in ns, between which it arrived."""
        self._down = (self._down | set(down)) - set(up)
        report = self._report(stick)
        event = struct.pack("<IH", INPUT, len(report)) + report
        before_ns = time.monotonic_ns()
        os.write(self._fd, event)
        return before_ns, time.monotonic_ns()

    def push(self, *buttons, hold_s=0.06):
        times_ns = self.send(down=buttons)
        time.sleep(hold_s)
        self.send(up=buttons)
        return times_ns

    def _report(self, stick):
        return bytes([stick, 128]) + sum(1 << (button - 1) for button in self._down).to_bytes(3, "little")

    @staticmethod
    def _nodes():
        return set(Path("/dev/input").glob("event*"))

    def _listen(self):
        while self._plugged:
            if select.select([self._fd], [], [], 0.2)[0]:
                event = os.read(self._fd, EVENT_SIZE)
                kind, ticket, _, _, size = struct.unpack_from("<IIBBH", event)
                if kind == SET_REPORT:
                    self._output = event[12 : 12 + size][-7:]
                    if self._plugged:
                        os.write(self._fd, struct.pack("<IIH", SET_REPORT_REPLY, ticket, 0))


class Encoder(Hid):
    """It has twelve buttons, which the kernel calls 288 to 299."""

    name, ids, descriptor = "Arcade encoder", (0x1234, 0x0006), joystick(12)


class Buzz(Hid):
    """Four handsets, under hid-sony. Each has five buttons, the red one first."""

    name, ids, descriptor = "Buzz controller", (0x054C, 0x0002), joystick(20, lamp_bytes=7)
    YELLOW = 2

    def tap(self, *handsets, hold_s=0.06):
        return self.push(*(5 * handset - 4 for handset in handsets), hold_s=hold_s)

    def lamps(self):
        """The handsets that the last report from the kernel lit."""
        return {handset for handset in range(1, 5) if self._output[handset]}


class Keyboard(Hid):
    """One that reports any number of keys at once. Its buttons 1 to 24 are the letters A to X."""

    name, ids = "Keyboard", (0x1234, 0x5678)
    descriptor = bytes.fromhex("0501 0906 a101 0507 1904 291b 1500 2501 7501 9518 8102 c0")

    def _report(self, stick):
        return super()._report(stick)[2:]
