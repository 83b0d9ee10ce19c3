"""In the guest: run the `snapbox` command as a person would, outside the checkout."""

import os
import signal
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

import gpiod

from snapbox.settings.profiles import Buttons
from tests.kernel import guest
from tests.kernel.waiting import wait_for

CHIP = "/dev/gpiochip0"
LINES = (Buttons.menu, *Buttons.seats)  # by seat
BACKENDS = {
    "gpiod": 'backend = "gpiod"',
    "lgpio": 'backend = "gpiozero"\npin_factory = "lgpio"',
    "rpigpio": 'backend = "gpiozero"\npin_factory = "rpigpio"',
}
NOBODY = 65_534
PATIENCE_S = 300


class Command:
    program = Path(sys.executable).with_name("snapbox")
    search_path = str(Path(__file__).parents[2] / "firmware")  # this checkout's, whichever is installed

    @classmethod
    def use_installed(cls, program):
        cls.program, cls.search_path = Path(program), ""

    def __init__(self, *arguments, settings=None, user=None):
        self.folder = Path(tempfile.mkdtemp())
        self._out, self._err = self.folder / "out", self.folder / "err"
        if settings is not None:
            (self.folder / "box.toml").write_text(settings)
            arguments += ("--config", "box.toml")
        if user:
            self.folder.chmod(0o777)
            for needed in (self.program, Path(sys.executable).resolve(), Path(__file__)):
                for parent in needed.parents:  # only the guest's copy changes
                    parent.chmod(parent.stat().st_mode | 0o055)
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = subprocess.Popen(
                [self.program, *arguments],
                stdout=out,
                stderr=err,
                cwd=self.folder,
                env={
                    "PATH": os.environ["PATH"],
                    "LANG": "C.UTF-8",
                    "PYTHONPATH": self.search_path,
                    "STATE_DIRECTORY": f"{self.folder}/state",
                },
                **({"user": user, "group": user, "extra_groups": []} if user else {}),
            )

    @property
    def out(self):
        return self._out.read_text()

    @property
    def err(self):
        return self._err.read_text()

    def __repr__(self):
        return f"\n--- {self.process}\n{self.out}\n--- stderr\n{self.err}"

    def wait_until(self, condition, every_s=0.05):
        try:
            wait_for(lambda: self.process.poll() is not None or condition(), "it", PATIENCE_S, every_s)
        except TimeoutError:
            raise TimeoutError(self) from None
        assert self.process.poll() is None or condition(), self
        return self

    def says(self, text, times=1):
        return self.wait_until(lambda: (self.out + self.err).count(text) >= times)

    def ends(self, status, *texts):
        assert self.process.wait() == status, self
        assert "Traceback" not in self.err, self
        for text in texts:
            assert text in self.out + self.err, (text, self)
        return self

    def stop(self, number=signal.SIGTERM, status=0):
        self.process.send_signal(number)
        return self.ends(status)


def held_lines():
    with gpiod.Chip(CHIP) as chip:
        return {line: info.consumer for line in range(28) if (info := chip.get_line_info(line)).used}


def hold(line, consumer):
    return gpiod.request_lines(CHIP, {line: gpiod.LineSettings(gpiod.line.Direction.INPUT)}, consumer)


def run_scenario(scenarios):
    """The script's first argument names one of its functions, and the others are passed to that.

    After a "+" comes another, since a boot takes longer than most scenarios do.
    """
    for is_plus, words in groupby(sys.argv[1:], "+".__eq__):
        if not is_plus:
            name, *arguments = words
            guest.idle_high(LINES)
            scenarios[name](*arguments)
            print("passed:", name, *arguments)
