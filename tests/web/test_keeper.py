"""The server in this process, where its waits and limits can be shortened."""

import asyncio
import contextlib
import errno
import socket
from types import SimpleNamespace

import pytest

from snapbox.web import keeper, listening, site
from tests.web.ports import free_port
from tests.web.scoreboard import HOST, serving


def test_it_waits_for_its_port_and_its_network_and_says_each_thing_once(monkeypatch):
    urls = iter([None, None, "http://one/", "http://one/"])
    monkeypatch.setattr(keeper, "RETRY_S", 0)
    monkeypatch.setattr(listening, "url_of", lambda host, port: next(urls, "http://two/"))

    async def scene():
        taken = socket.create_server((HOST, free_port()))
        async with serving(taken.getsockname()[1]) as (_, reports):
            with taken:
                said = [await reports.get()]
            return said + [await reports.get() for _ in range(3)]

    assert [report[1] for report in asyncio.run(scene())] == [
        "Scoreboard",
        "No network",
        "http://one/",
        "http://two/",
    ]


@pytest.mark.parametrize(
    ("seen", "said"),
    [
        (
            [None, None, "http://one/", None],
            ["http://one/", "No network"],
        ),  # Wi-Fi comes after 60 s, and goes
        ([None, None, None, None], ["No network"]),
    ],
)
def test_at_boot_it_gives_the_network_time_to_come(monkeypatch, seen, said):
    looks = []

    def look(host, port):
        looks.append(30 * len(looks))
        return seen[len(looks) - 1] if len(looks) <= len(seen) else "http://end/"

    monkeypatch.setattr(keeper, "RETRY_S", 0)
    monkeypatch.setattr(keeper, "time", SimpleNamespace(monotonic=lambda: looks[-1] if looks else 0))
    monkeypatch.setattr(listening, "url_of", look)

    async def scene():
        async with serving(free_port(), patience_s=90) as (_, reports):
            return [(await reports.get())[1] for _ in range(len(said) + 1)]

    assert asyncio.run(scene()) == [*said, "http://end/"]


@pytest.mark.parametrize(("patience_s", "first"), [(90, "invited"), (0, "trouble")])
def test_at_boot_it_gives_its_own_address_time_to_come(monkeypatch, patience_s, first):
    open_port, tries = listening.open_port, []

    def late(*args):
        tries.append(args)
        if len(tries) < 3:
            raise OSError(errno.EADDRNOTAVAIL, "not yet")
        return open_port(*args)

    monkeypatch.setattr(keeper, "RETRY_S", 0)
    monkeypatch.setattr(listening, "open_port", late)

    async def scene():
        async with serving(free_port(), patience_s) as (_, reports):
            return await reports.get()

    assert asyncio.run(scene())[0] == first


def test_idle_connections_make_room_for_new_ones(monkeypatch):
    monkeypatch.setattr(site, "CONNECTION_LIMIT", 2)

    async def scene():
        port, streams = free_port(), []
        async with serving(port) as (_, reports):
            await reports.get()
            for _ in range(4):
                streams.append(await asyncio.open_connection(HOST, port))
                streams[-1][1].write(b"HEAD / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
                await streams[-1][0].readuntil(b"\r\n\r\n")
            await streams[0][0].read()
            closed = [reader.at_eof() for reader, _ in streams]
            for _, writer in streams:
                writer.close()
            return closed

    assert asyncio.run(scene()) == [True, False, False, False]


def test_a_broken_request_leaves_no_traceback_in_the_log(caplog):
    async def scene():
        port = free_port()
        async with serving(port) as (_, reports):
            await reports.get()
            reader, writer = await asyncio.open_connection(HOST, port)
            writer.write(b"GET / HTTP/1.1\r\nno colon\r\n\r\n")
            with contextlib.closing(writer):
                return await reader.readline()

    assert b" 400 " in asyncio.run(scene())
    assert not caplog.records


@pytest.mark.parametrize(
    ("interfaces", "url"),
    [
        ({"lo": "127.0.0.1"}, None),
        ({"lo": "127.0.0.1", "wlan0": ("fe80::1", 0, 3)}, None),
        (
            {"docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.7"},
            "http://192.168.1.7:8080/",
        ),
        ({"eth0": "169.254.3.4"}, "http://169.254.3.4:8080/"),
        ({"eth0": "192.168.9.9", "wlan0": "10.42.0.1"}, "http://192.168.9.9:8080/"),
    ],
)
def test_the_address_is_the_likeliest_interfaces(monkeypatch, interfaces, url):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(listening.ifaddr, "get_adapters", lambda: adapters)
    assert listening.url_of("0.0.0.0", 8080) == url


def test_a_named_host_is_used_as_it_is():
    assert [listening.url_of(HOST, 80), listening.url_of("::1", 81)] == [
        "http://127.0.0.1/",
        "http://[::1]:81/",
    ]
