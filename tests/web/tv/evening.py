"""`snapbox tv` in a thread of the caller's own process, where the caller can hear the box's effects."""

import asyncio
import queue
import threading

from snapbox.box.play import announcer, play
from snapbox.box.stages import lobby
from snapbox.settings.choices import Choices
from snapbox.settings.config import Settings, Storage
from snapbox.web.listening import LOOPBACK, address_of, open_port
from snapbox.web.tv.party import running
from tests.web.ports import free_port
from tests.web.simulator import PATIENCE_S, until


def hurry(patch=setattr, result_us=300_000):
    """Shorten the screens that are there for people to read. Nothing that is judged changes."""
    patch(lobby, "COUNTDOWN_S", 1)
    for name in ("RESULT_US", "BRIEF_US", "COUNT_US"):
        patch(announcer, name, result_us)
    for name in ("RESULT_US", "BRIEF_US", "RULE_US", "ANSWER_US"):
        patch(play, name, result_us)
    patch(announcer, "_SCORES", announcer._SCORES._replace(duration_us=result_us // 10))


class TvEvening:
    def __init__(self, folder, port=0, flags=None, **choices):
        self.effects, self.endings, self.codes = [], [], []
        settings = Settings(game=Choices(**choices), storage=Storage(str(folder)))
        listener = open_port(LOOPBACK, port or free_port())
        self.url, self.port = address_of(listener), listener.getsockname()[1]
        started = queue.SimpleQueue()

        async def run():
            stop = asyncio.Event()
            hooks = self.endings.append, flags or {}, self.codes.append, [self]
            async with running(settings, listener, LOOPBACK, *hooks) as party:
                started.put((party, asyncio.get_running_loop(), stop))
                await stop.wait()

        self._thread = threading.Thread(target=asyncio.run, args=[run()], daemon=True)
        self._thread.start()
        self.party, self._loop, self._stop = started.get(timeout=PATIENCE_S)
        until(lambda: self.codes)

    @property
    def code(self):
        return self.codes[-1]

    @property
    def state(self):
        return self.party.state

    def ask(self, command):
        self.party.buttons.request(command)

    def of(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def tell(self, effect):
        self.effects.append(effect)

    def close(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join(PATIENCE_S)
        for error in filter(None, self.endings):
            raise error
