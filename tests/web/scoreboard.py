"""A box on the virtual clock, with a real scoreboard process on 127.0.0.1."""

import asyncio
import contextlib
import select
from dataclasses import replace

from snapbox.box.messages import Chose
from snapbox.loop.ports import Inbox
from snapbox.settings import config
from snapbox.settings.choices import Choices
from snapbox.web.keeper import SiteKeeper
from snapbox.web.roles import Scoreboard
from snapbox.web.scoreboard import ScoreboardOutput
from snapbox.web.site import Site
from tests.play import Party
from tests.web.ports import free_port
from tests.web.simulator import PATIENCE_S

HOST = "127.0.0.1"


@contextlib.asynccontextmanager
async def serving(port, patience_s=0):
    """The server alone, in this process."""
    reports = asyncio.Queue()
    running = SiteKeeper(
        Site(HOST, [Scoreboard()], print), port, lambda *report: reports.put_nowait(report), patience_s
    )
    task = asyncio.create_task(running.run())
    try:
        async with asyncio.timeout(PATIENCE_S):
            yield running, reports
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


class Hosted(Party):
    """The scoreboard's reports wait in an inbox of their own until `hear` passes them to the box."""

    def __init__(self, toml="", bots=None, port=None, **options):
        super().__init__(f"[game]\nscoreboard = true\n{toml}", bots, **options)
        self.port = port or free_port()
        self.url = f"http://{HOST}:{self.port}/"
        self.reports = Inbox(self.clock)
        self._heard = []
        self.scoreboard = ScoreboardOutput(config.Scoreboard(HOST, self.port), self.reports)
        self.outputs.append(self.scoreboard)
        for effect in self.effects:
            self.scoreboard.tell(effect)

    def hear(self):
        """Wait for the scoreboard's next report."""
        while not self._heard:
            assert select.select([self.reports], [], [], PATIENCE_S)[0], "no report"
            self._heard += self.reports.read(self.clock()).items
        report = self._heard.pop(0)
        self.inbox.post(lambda t_us: replace(report, t_us=t_us))
        self.wait(0.01)
        return report

    def switch(self, on):
        self.scoreboard.tell(Chose(Choices(scoreboard=on)))

    def close(self):
        super().close()
        self.reports.close()
