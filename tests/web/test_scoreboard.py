"""The scoreboard as the Pi runs it: a real process, on 127.0.0.1."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from snapbox.box import scenes
from snapbox.box.commands import Choose
from snapbox.box.messages import Invited, ScoreboardDown
from snapbox.web.scoreboard import output
from tests.web.pages import get, talk
from tests.web.ports import free_port
from tests.web.scoreboard import HOST, PATIENCE_S, Hosted


@pytest.fixture
def box():
    with contextlib.closing(Hosted("game = 'party'", draws=True)) as box:
        assert box.hear().url == box.url
        yield box


def child(box):
    return box.scoreboard._child._process


def loaded_by(code, *modules):
    code = f"import sys; {code}; print(*{set(modules)} & set(sys.modules))"
    return subprocess.check_output([sys.executable, "-c", code], cwd=output.PACKAGE_HOME, text=True).split()


def test_the_box_never_loads_the_web_server_nor_the_server_the_box():
    assert loaded_by("import snapbox.web.scoreboard", "aiohttp", "asyncio") == []
    assert loaded_by("import snapbox.web.process, snapbox.web.keeper", "PIL", "snapbox.rules", "aiohttp") == [
        "aiohttp"
    ]


def test_it_is_off_until_it_is_switched_on(party):
    table, threads = party(), threading.active_count()
    scoreboard = output.ScoreboardOutput(None, table.inbox)
    table.start(1, 2)
    for effect in table.effects:
        scoreboard.tell(effect)
    assert threading.active_count() == threads


def test_the_qr_code_lets_a_phone_in_and_its_commands_reach_the_box(box):
    zxing = pytest.importorskip("zxingcpp", reason="needs the test extra")
    box.menu("Show address")
    [found] = zxing.read_barcodes(box.panel.picture.convert("L").resize((512, 256), 0))
    url, code = found.text.split("#")
    assert (url, b"<title>snapbox scoreboard" in get(box.url)[1]) == (box.url, True)

    async def conversation(connect):
        phone = await connect()
        assert await phone.enter(code) == ""
        for name, fields in [
            ("Choose", {"key": "slap_on", "value": ["pair", "run"]}),
            ("Claim", {"seat": 1, "name": " Zoe\u0308  小明 "}),
            ("Claim", {"seat": 2, "name": "Bo 🇬🇧"}),
        ]:
            await phone.send("command", id=1, name=name, fields=fields)
            box.hear()
            assert (await phone.hear("answer"))["refusal"] == ""
        return phone.state

    state = talk(box.url, conversation)
    assert [one["name"] for one in state["sittings"]] == ["Zoë 小明", "Bo 🇬🇧"]
    assert (state["undrawable"], box.state.choices.slap_on) == (["Bo 🇬🇧"], ("pair", "run"))


def test_switching_off_stops_it_and_only_at_boot_does_it_wait_for_a_network(box):
    first = child(box)
    box.ask(Choose("scoreboard", False))
    first.wait(PATIENCE_S)
    with pytest.raises(OSError, match="Cannot connect"):
        get(box.url)
    for on in (True, False, True):
        box.ask(Choose("scoreboard", on))
    assert isinstance(box.hear(), Invited)
    assert get(box.url)[0] == 200
    assert [float(process.args[-1]) for process in (first, child(box))] == [90, 0]


def test_it_has_a_low_priority_and_closing_leaves_no_thread_or_process():
    threads, box = threading.active_count(), Hosted()
    box.hear()
    assert os.name == "nt" or os.getpriority(os.PRIO_PROCESS, child(box).pid) >= output.NICENESS
    box.close()
    assert (threading.active_count(), child(box).poll() is None) == (threads, False)


def test_it_goes_when_its_pipe_closes_and_the_next_is_told_everything(box, monkeypatch):
    monkeypatch.setattr(output, "RESTART_S", 0)
    box.start(1, 2)
    process = child(box)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), process.stdin.fileno())  # which closes the pipe, as the box's death would
    assert process.wait(PATIENCE_S) == 0
    assert [type(box.hear()), type(box.hear())] == [ScoreboardDown, Invited]

    async def conversation(connect):
        phone = await connect()
        return await phone.enter(box.state.private.code), phone.state["game"]["name"], phone.state["seats"]

    assert talk(box.url, conversation) == ("", "party", [*range(1, 9)])


@pytest.mark.skipif(os.name == "nt", reason="Windows can't suspend a process by a signal")
def test_a_frozen_server_never_holds_up_the_box_and_then_thirty_viewers_see_the_call(box):
    child(box).send_signal(signal.SIGSTOP)
    for letter in "xy":  # more than a pipe holds
        box.scoreboard.tell(replace(box.state, scene=scenes.Notice(letter * 200_000)))
    box.start(1, 2)
    box.call(2)
    child(box).send_signal(signal.SIGCONT)

    async def conversation(connect):
        viewers = [await connect() for _ in range(30)]
        return [await viewer.hear("game", lambda game: game and game["races"]) for viewer in viewers]

    assert {game["races"][0]["entries"][0]["seat"] for game in talk(box.url, conversation)} == {2}


def test_show_address_explains_a_busy_port_until_it_is_free():
    with (
        socket.create_server((HOST, free_port())) as taken,
        contextlib.closing(Hosted(port=taken.getsockname()[1])) as box,
    ):
        box.hear()
        box.wait(10)
        assert isinstance(box.scene, scenes.Lobby)
        box.menu("Show address")
        assert box.scene.text == f"Port {box.port} is busy. Trying again."
        taken.close()
        box.hear()
        assert box.scene == scenes.Invitation(box.url, box.state.private.code)
