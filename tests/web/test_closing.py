"""A browser may connect at the very moment that a server stops."""

import asyncio
import contextlib
import gc
import socket

import pytest

from tests.web.ports import free_port
from tests.web.scoreboard import HOST, serving


@contextlib.asynccontextmanager
async def scoreboard():
    port = free_port()
    async with serving(port) as (_, reports):
        await reports.get()
        yield HOST, port


@pytest.mark.filterwarnings("error")  # a connection that is left half made warns when it is collected
@pytest.mark.parametrize("turns", range(5))
def test_a_connection_that_comes_as_the_server_stops_is_closed(turns, caplog):
    async def connect_and_stop(browser):
        async with scoreboard() as address:
            browser.connect(address)
            for _ in range(turns):
                await asyncio.sleep(0)

    with socket.socket() as browser:
        asyncio.run(connect_and_stop(browser))
    gc.collect()
    assert not caplog.records
