"""The simulator's real server, in a thread, with its box on a virtual clock.

The box stands still until a test lets time pass. So a test takes as long as a loaded machine needs, and a
press still lands exactly where the test puts it: whatever a page reports counts from the virtual moment at
which it arrives.
"""

import asyncio
import queue
import threading
import time

import pytest

from snapbox.box import commands
from snapbox.box.messages import Answer, Finished, Recorded, Show, Told
from snapbox.box.state import State
from snapbox.buttons.signals import Signal
from snapbox.rules import events
from snapbox.rules.referee import Referee
from snapbox.settings.choices import Choices
from snapbox.settings.config import Scoreboard, Settings
from snapbox.settings.profiles import Buttons
from snapbox.virtual.clock import VirtualClock, VirtualWorker
from snapbox.web import listening, live
from snapbox.web.listening import LOOPBACK
from snapbox.web.simulator import machine, server
from tests.web.ports import free_port

PATIENCE_S = 60  # a loaded machine is slow, and only a failing test waits this long
MS, SECOND = 1000, 1_000_000


def until(condition):
    """For what happens in real time, such as a message crossing a socket."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result


class SteppedBox(live.LiveBox):
    def start(self, on_death):
        pass

    def step(self):
        self._keep_going()
        return self._runner.step()


class Simulator:
    """One at a time, since it patches the simulator's clock."""

    def __init__(self, bots=0, seed=1, port=0, buttons=None, **choices):
        self.effects, self.deaths, self.heard = [], [], []
        self.waits_for_paint = False  # for the page's report of each frame, which is many times slower
        self._flips = 0
        self.promised_us = 0  # by the page, on the real clock
        self.late_us = 0  # how long before they arrive the page's reports are stamped
        self.clock = clock = VirtualClock(SECOND)
        self.board_port = free_port()
        self.board_url = f"http://{LOOPBACK}:{self.board_port}/"
        board = Scoreboard(LOOPBACK, self.board_port)
        settings = Settings(game=Choices(**choices), buttons=buttons or Buttons(), scoreboard=board)
        listener = listening.open_port(LOOPBACK, port or free_port())
        self.url, self.port = listening.address_of(listener), listener.getsockname()[1]
        self._patch = patch = pytest.MonkeyPatch()
        patch.setattr(live, "monotonic_us", clock)
        patch.setattr(machine, "monotonic_us", clock)
        patch.setattr(machine, "ThreadWorker", lambda *_: VirtualWorker(clock))
        patch.setattr(machine, "LiveBox", SteppedBox)
        started = queue.SimpleQueue()

        async def serve():
            running = server.running(settings, bots, seed, listener, LOOPBACK, self.deaths.append, [self])
            async with running as self.role:
                self.machine, self._turn, stop = self.role.machine, asyncio.Lock(), asyncio.Event()
                self._hear, self.role.hear = self.role.hear, self._restamp
                pump = asyncio.create_task(self._answer_pages())
                started.put((asyncio.get_running_loop(), stop))
                await stop.wait()
                pump.cancel()

        self._thread = threading.Thread(target=asyncio.run, args=[serve()], daemon=True)
        self._thread.start()
        self._loop, self._stop = started.get(timeout=PATIENCE_S)
        self.wait(0.1)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(PATIENCE_S)
            self._patch.undo()
        assert not self._thread.is_alive()
        assert not self.deaths

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    # What the box has said

    def tell(self, effect):
        self.effects.append(effect)
        self._flips += isinstance(effect, Told) and isinstance(effect.event, events.Flipped)

    def close(self):
        """The box closes its outputs; `stop` is the test's way out."""

    def of(self, kind):
        return [effect for effect in self.effects[:] if isinstance(effect, kind)]

    def latest(self, kind):
        return next(effect for effect in reversed(self.effects) if isinstance(effect, kind))

    def told(self, kind):
        return [told.event for told in self.of(Told) if isinstance(told.event, kind)]

    def lines(self, kind):
        return [recorded.line for recorded in self.of(Recorded) if isinstance(recorded.line, kind)]

    @property
    def scene(self):
        return self.latest(Show).frame.scene

    @property
    def state(self):
        return self.latest(State)

    @property
    def code(self):
        return self.state.private.code

    @property
    def closed(self):
        return self.machine.buttons.switches.closed

    @property
    def referee(self) -> Referee | None:
        game = self.machine._box._runner._box.game
        return game and game.referee

    # Letting time pass

    def wait(self, seconds, until=lambda: False):
        run = self._run(round(seconds * SECOND), until)
        return asyncio.run_coroutine_threadsafe(run, self._loop).result(5 * PATIENCE_S)

    def wait_until(self, condition, seconds=600):
        assert self.wait(seconds, condition), f"still at {self.scene}"

    def wait_for(self, kind):
        self.wait_until(lambda: isinstance(self.scene, kind))
        return self.scene

    def wait_for_the_scoreboard(self):
        until(lambda: "http" in self.role.latest["scoreboard"])
        self.wait(0.01)

    def next_card_that(self, matches):
        """Return at the moment that it was painted."""
        while True:
            flips = self._flips
            self.wait_until(lambda flips=flips: self._flips > flips or self.state.doing == "paused")
            assert self._flips > flips, self.scene
            if bool(self.referee.table.match) == matches:
                return

    # Playing with no simulator's page

    def do(self, action):
        """Run it in the server's thread."""

        async def run():
            return action()

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(PATIENCE_S)

    def ask(self, command):
        answers = len(self.of(Answer))
        self.do(lambda: self.machine.buttons.request(command, 1))
        self.wait_until(lambda: self.of(Answer)[answers:], 5)
        return self.latest(Answer)

    def name(self, seat, name):
        sitting = next(
            (one.sitting for one in self.state.sittings if one.sitting[1::3] == (seat, True)), None
        )
        answer = self.ask(commands.Claim(sitting.id if sitting else "", seat, name=name))
        assert not answer.refusal
        return answer.person

    def button(self, seat, down):
        self.machine.paints.needs_people = False
        self.do(lambda: self.machine.buttons.switches.hand(seat, down, self.clock()))

    def slap(self, after_ms, hold_ms=30, button=None):
        """Each seat goes down that long after now, and all come up together."""
        button, from_us = button or self.button, self.clock()
        for seat, delay_ms in sorted(after_ms.items(), key=lambda item: item[1]):
            self.wait(max(0, from_us + delay_ms * MS - self.clock()) / SECOND)
            button(seat, True)
        self.wait(hold_ms / 1000)
        for seat in after_ms:
            button(seat, False)
        self.wait(0.15)

    def tap(self, *seats, hold_ms=30):
        self.slap(dict.fromkeys(seats, 0), hold_ms)

    def choose(self, *labels, tap=None):
        """Work the box's menu to each row in turn, and choose it."""
        tap = tap or self.tap
        for label in labels:
            if label not in dict(self.scene.rows):
                self.choose("Options", tap=tap)
            assert label in dict(self.scene.rows), self.scene
            while self.scene.rows[self.scene.cursor][0] != label:
                tap(1)
            tap(1, hold_ms=700)

    def race(self, after_ms):
        self.next_card_that(matches=True)
        self.slap(after_ms)

    def win(self, seat):
        games = len(self.of(Finished))
        while not self.referee or not self.referee.table.ending:
            self.race({seat: 300})
        self.wait_until(lambda: self.of(Finished)[games:])

    def races(self):
        return self.told(events.Race)

    # In the server's thread

    def _restamp(self, page, kind, fields):
        if kind == "watermark":
            self.promised_us = fields["t_us"]
        else:
            stamp = {"t_us": self.clock() - self.late_us} if "t_us" in fields else {}
            self._hear(page, kind, fields | stamp)
            self.heard.append((kind, fields))

    async def _answer_pages(self):
        """A command or a change of control needs a moment of the box's time. A press waits for the test."""
        seen = 0
        while True:
            await asyncio.sleep(0.01)
            reports = [item for item in self.machine.buttons._items[:] if not isinstance(item, Signal)]
            news, seen = self.heard[seen:], len(self.heard)
            if (
                reports
                or self.machine.inbox.has_news
                or any(kind not in ("button", "painted") for kind, _ in news)
            ):
                await self._run(10, lambda: False)

    async def _run(self, duration_us, until):
        async with self._turn:
            end_us, buttons = self.clock() + duration_us, self.machine.buttons
            while True:
                for remote in buttons.remotes:
                    remote.promise(self.clock())
                wake_us = self.machine._box.step() if self.machine.powered else end_us
                self.clock.wait(self.clock())  # the workers do their jobs
                await self._painted()
                self.clock.wait(self.clock())  # and those that the server has just given them
                if buttons._items or self.machine.inbox.has_news:
                    wake_us = self.clock() + 1
                    if self.machine.powered:
                        self.clock.wait(wake_us)
                        continue
                if until():
                    return True
                if self.clock() >= end_us:
                    return False
                planned = [t_us + 1 for *_, t_us in buttons._planned]
                self.clock.wait(min(wake_us, end_us, self.clock() + SECOND, *planned))

    async def _painted(self):
        async with asyncio.timeout(PATIENCE_S):
            await asyncio.sleep(0)
            while unpainted := self.machine.paints._unpainted:
                if self.waits_for_paint:
                    await asyncio.sleep(0.002)
                else:
                    self.machine.paints.painted(unpainted[-1][0], self.clock())
