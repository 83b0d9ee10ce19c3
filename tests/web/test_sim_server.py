"""The simulator's server, through real sockets on loopback."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from snapbox import sounds
from snapbox.basics.errors import InputError
from snapbox.box import scenes
from snapbox.box.commands import Choose, Pause
from snapbox.box.messages import Began, Finished
from snapbox.rules import record
from snapbox.settings.config import Settings
from snapbox.settings.profiles import Buttons
from snapbox.virtual import bots
from snapbox.web import listening
from snapbox.web.listening import LOOPBACK
from snapbox.web.simulator import role, server
from snapbox.web.simulator.machine import Machine
from tests.web.pages import get, talk
from tests.web.ports import free_port
from tests.web.simulator import PATIENCE_S, Simulator, until

FIRMWARE = Path(server.__file__).parents[3]
ONLY_ON_A_PI = ["fcntl", "gpiod", "lgpio", "RPi", "smbus2", "spidev"]


@pytest.fixture
def sim():
    with Simulator() as simulator:
        yield simulator


async def take_control(page, force=False):
    await page.send("control", force=force)
    await page.hear("role", lambda role: role == "control")


def test_it_serves_the_page_and_the_boxs_own_sounds(sim):
    status, body, headers = get(sim.url)
    assert (status, b"<title>snapbox" in body) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert get(f"{sim.url}sounds/call-3.wav")[1] == sounds.file_of("call-3").read_bytes()
    assert [get(sim.url + path)[0] for path in ("sounds/other.wav", "record")] == [404, 404]


BAD_MESSAGES = {
    "snap": "not JSON",
    "[]": "not a JSON object",
    "[" * 1000: "nested too deeply",
    '{"type": ["ping"]}': "type must be one of watermark",
    '{"type": "button", "seat": 1}': "'button.down' is missing",
    '{"type": "button", "seat": 9, "down": true, "t_us": 1}': "7, 8, not 9",
    '{"type": "button", "seat": true, "down": true, "t_us": 1}': "8, not True",
    '{"type": "watermark", "t_us": NaN}': "not nan",
    '{"type": "watermark", "t_us": 99999999999999999999}': "t_us must be a whole number",
    '{"type": "bot", "seat": 1, "skill": {}}': "bot.skill must be one of",
    '{"type": "command", "id": 1, "name": "Cheat", "fields": {}}': "not 'Cheat'",
    b"\x00": "must be text",
}


def test_a_malformed_message_is_refused_and_the_page_plays_on(sim):
    async def conversation(connect):
        page = await connect()
        await take_control(page)
        for message, reason in BAD_MESSAGES.items():
            await (page.socket.send_str if isinstance(message, str) else page.socket.send_bytes)(message)
            assert reason in await page.hear("refused")
        await page.send("bot", seat=2, skill="shark")
        return await page.hear("bots", bool)

    assert talk(sim.url, conversation, "sim") == {"2": "shark"}


def test_a_watcher_presses_nothing_until_it_takes_over(sim):
    press = {"seat": 1, "down": True, "t_us": 0}

    async def conversation(connect):
        first, second = await connect(), await connect()
        await take_control(first)
        await second.send("control", force=False)
        await second.send("button", **press)
        assert "only watching" in await second.hear("refused")
        assert not sim.closed
        await first.send("button", **press)
        await first.hear("edges", bool)
        assert sim.closed == {1}
        await take_control(second, force=True)
        await first.hear("role", lambda role: role == "watch")
        assert not sim.closed

    talk(sim.url, conversation, "sim")


def test_a_page_that_falls_silent_loses_control(sim):
    def keep_the_box_waiting():
        sim.clock.now_us += role.PATIENCE_US + 1  # `wait` would stop at a worker's next job
        sim.role.tick()

    async def conversation(connect):
        page = await connect()
        await take_control(page)
        sim.do(keep_the_box_waiting)
        return await page.hear("role")

    assert talk(sim.url, conversation, "sim") == "free"


def test_eight_bots_play_by_themselves_and_the_record_downloads():
    with Simulator(bots=8, game="junior", points=1) as sim:
        sim.wait_until(lambda: sim.of(Finished))
        _, body, headers = get(f"{sim.url}record")
    assert record.parse(body.decode(), "download") == sim.of(Finished)[0].record
    assert headers["Content-Disposition"] == 'attachment; filename="snapbox-1-junior.jsonl"'


def test_a_bots_late_slap_never_ends_a_pause(monkeypatch):
    monkeypatch.setitem(bots.SKILLS, "casual", bots.Skill(3_000, 0, 1, miss=0, slip=0))
    with Simulator(bots=1) as sim:
        sim.tap(1)
        sim.do(lambda: sim.machine.buttons.attach([]))  # as a page in control is
        sim.next_card_that(matches=True)
        assert sim.machine.buttons._planned
        sim.ask(Pause())
        sim.wait(10)
        assert isinstance(sim.scene, scenes.Paused)
        assert not sim.machine.buttons._planned


def is_up(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def test_a_power_cut_stops_the_scoreboard_and_it_comes_back_with_the_same_code(sim):
    assert not is_up(sim.board_port)
    sim.ask(Choose("scoreboard", True))
    sim.name(1, "Ann")
    until(lambda: is_up(sim.board_port))
    code = sim.state.private.code

    async def cut(connect):
        phone = await connect()
        await phone.hear("sittings")
        sim.do(lambda: sim.machine.set_power(False))
        return (await phone.closing()).type

    assert talk(sim.board_url, cut) in (aiohttp.WSMsgType.CLOSED, aiohttp.WSMsgType.ERROR)
    assert not is_up(sim.board_port)
    sim.do(lambda: sim.machine.set_power(True))
    sim.wait(0.1)
    until(lambda: is_up(sim.board_port))
    assert (sim.state.doing, sim.state.private.code) == ("asking", code)


def test_a_chosen_deck_is_played():
    with Simulator(deck="sums") as sim:
        sim.tap(1, 2)
        sim.wait_until(lambda: sim.of(Began))
        assert sim.latest(Began).header.rules.deck == "sums"


@pytest.mark.parametrize("how", ["--headless", "--no-browser"])
def test_a_bad_deck_is_an_error(snapbox, tmp_path, how):
    (deck := tmp_path / "bad.csv").write_text("card,value\n7,7\n7,8\n")
    for choice, cause in ((deck, "row 3"), ("summs", "sums")):
        status, _, errors = snapbox("sim", how, "--deck", choice)
        assert (status, cause in errors.lower()) == (2, True), errors


def test_more_bots_than_seats_are_refused():
    with pytest.raises(InputError, match="3 bots need 3 seats"):
        Machine(Settings(buttons=Buttons(seats=(12, 13))), 3, None, print, print)


def test_a_busy_port_is_passed_over_unless_it_was_named():
    with listening.open_port(LOOPBACK, free_port()) as busy:
        port = busy.getsockname()[1]
        with listening.listen(LOOPBACK, None, usual=port) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(InputError, match=f"port {port} is in use"):
            listening.listen(LOOPBACK, port, usual=0)
    with listening.listen(LOOPBACK, None, usual=port) as usual:
        assert usual.getsockname()[1] == port


def test_a_host_that_is_no_address_is_refused():
    with pytest.raises(InputError, match="can't listen on"):
        listening.listen("é" * 100, 0, usual=0)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_the_command_runs_without_the_pis_libraries_leaves_no_file_and_ends_cleanly(tmp_path, ending):
    code = f"import sys; sys.modules.update(dict.fromkeys({ONLY_ON_A_PI}))"
    code += "; import warnings; warnings.filterwarnings('ignore', 'only soft file lock')"  # Windows has one
    code += "; from snapbox.cli import main; sys.exit(main())"
    names = ["HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "STATE_DIRECTORY", "TMPDIR"]
    folders = dict.fromkeys(names, str(tmp_path))
    with subprocess.Popen(
        [sys.executable, "-c", code, "sim", "--no-browser", "--port", "0", "--bots", "8"],
        env=os.environ | folders | {"PYTHONPATH": str(FIRMWARE)},
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:

        async def watch(connect):
            await (await connect()).hear("players", bool)

        try:
            url = process.stdout.readline().split()[3]
            assert url.startswith("http://127.0.0.1:")
            talk(url, watch, "sim")
            with socket.create_connection((LOOPBACK, int(url.split(":")[2].strip("/")))):  # an idle page
                process.send_signal(signal.SIGTERM if sys.platform == "win32" else ending)
                errors = process.communicate(timeout=PATIENCE_S)[1]
        finally:
            process.kill()
    assert errors == ""
    assert process.returncode == 0 or sys.platform == "win32"  # where that signal kills outright
    assert not list(tmp_path.iterdir())
