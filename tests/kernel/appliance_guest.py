"""In the guest, with systemd as PID 1: one box's life, from the installer to the menu's shutdown.

Each step prints "passed NAME", and the first to fail ends the story. test_appliance.py reports them.
"""

import contextlib
import ctypes
import os
import pwd
import re
import signal
import sqlite3
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

from tests.kernel import guest, pi_os
from tests.kernel.pi_os import CHECKOUT, CONFIG_TXT, STOCK_CONFIG, install, journal, run, service
from tests.kernel.robot import GAP_S, LINES, Eyes, Robot, push
from tests.kernel.waiting import wait_for

SETTINGS = Path("/etc/snapbox/snapbox.toml")
STATE = Path("/var/lib/snapbox")
PIEZO = 18
# Everything that the guest can offer, so that all of it meets the sandbox.
MY_SETTINGS = """profile = "tryout"
[game]
game = "classic"
pace_ms = 500
target = 27
scoreboard = true
[lamps]
driver = "mcp23017"
[sound]
driver = "piezo"
"""
PTRACE_SEIZE, PTRACE_INTERRUPT = 0x4206, 0x4207


def everything(*folders):
    """Each path's contents, or its target if it is a link."""
    paths = (path for folder in folders for path in Path(folder).rglob("*"))
    return {p: p.readlink() if p.is_symlink() else p.is_file() and p.read_bytes() for p in paths}


def versions():
    return sorted(Path("/opt/snapbox").glob("version-*"))


def edit(name, old, new):
    path = CHECKOUT / name
    assert old in path.read_text(), f"{name} has changed"
    path.write_text(path.read_text().replace(old, new, 1))


def wait_for_restart(old_pid):
    wait_for(lambda: service("MainPID") != old_pid and service("SubState") == "running", "a restart", 300, 1)


def wait_to_see(name):
    wait_for(lambda: robot.look() == name, f"the {name} on the display", 120, 0.2)


def scoreboard():
    with (
        contextlib.suppress(OSError),
        contextlib.closing(HTTPConnection("127.0.0.1", 8080, timeout=30)) as link,
    ):
        link.request("GET", "/")
        return link.getresponse().read()
    return None


def has_results():
    with contextlib.closing(sqlite3.connect(f"file:{STATE}/history.db?mode=ro", uri=True, timeout=60)) as db:
        return db.execute("SELECT count(*) FROM totals").fetchone()[0]


def dry_run_changes_nothing():
    places = ("/boot/firmware", "/etc/systemd", "/etc/snapbox", "/opt/snapbox", "/run/apt", CHECKOUT)
    before = everything(*places), Path("/etc/passwd").read_bytes()
    plan = install("--dry-run", "party")
    assert "+ dtoverlay=max98357a,no-sdmode" in plan, plan
    assert "systemctl enable" in plan, plan
    assert "use one of tryout, starter, party" in install("disco", status=2)
    assert "with sudo" in run(CHECKOUT / "systemd/install.sh", "party", user="nobody", status=2)
    assert (everything(*places), Path("/etc/passwd").read_bytes()) == before


def installs():
    assert "sudo reboot" in install("tryout")
    assert "python3-lgpio" in Path("/run/apt/calls").read_text()
    assert CONFIG_TXT.read_text().startswith(STOCK_CONFIG)
    assert "dtparam=i2c_arm_baudrate=400000" in CONFIG_TXT.read_text()
    assert Path(f"{CONFIG_TXT}.before-snapbox").read_text() == STOCK_CONFIG
    assert 'profile = "tryout"' in SETTINGS.read_text()
    assert "snapbox.service" in run("systemctl", "show", "-P", "Wants", "multi-user.target")
    assert "network" not in service("After") + service("Wants")
    assert (service("StartLimitIntervalUSec"), service("Type")) == ("0", "notify")
    assert "WatchdogSec=10\n" in run("systemctl", "cat", "snapbox")
    pi_os.allow_for_emulation()


def starts_unprivileged():
    run("systemctl", "start", "snapbox")
    pid = int(service("MainPID"))
    assert Path(f"/proc/{pid}").stat().st_uid == pwd.getpwnam("snapbox").pw_uid != 0
    assert Path("/run/snapbox-poweroff").owner() == "snapbox"
    assert os.getpriority(os.PRIO_PROCESS, pid) == -15
    wait_for(lambda: os.sched_getparam(pid).sched_priority, "the loop's real-time priority")
    status = Path(f"/proc/{pid}/status").read_text()
    assert "CapBnd:\t0000000000000000" in status
    assert "Seccomp:\t2" in status
    wait_for(lambda: (picture := panel.picture()) and picture.getbbox(), "a picture")
    # Even root is kept from other devices once it is in the service's control group.
    join = "echo $$ >/sys/fs/cgroup/system.slice/snapbox.service/cgroup.procs"
    assert "not permitted" in run("bash", "-c", f"{join}; true </dev/vda", status=1)


def a_second_run_is_harmless():
    SETTINGS.write_text(MY_SETTINGS)
    before = versions(), CONFIG_TXT.read_text()
    assert "Installed and running" in install("tryout")
    assert (versions(), CONFIG_TXT.read_text()) == before
    assert SETTINGS.read_text() == MY_SETTINGS


def plays_in_the_sandbox():
    with pi_os.counting_pulses(PIEZO) as pulses:
        robot.join()
        robot.play_until(lambda: robot.showing == "champion", "a winner", 300)
        wait_for(lambda: pulses() > 5, "the piezo's notes")
    assert any(write.address == guest.EXPANDER and any(write.data) for write in panel.writes)
    assert b"<html" in wait_for(scoreboard, "the scoreboard", every_s=1)
    wait_for(lambda: list(STATE.glob("games/*/*.jsonl")), "the game to be shelved")
    assert service("NRestarts") == "0", journal()


def only_the_installer_reads_the_history():
    assert "classic" in run("/usr/local/bin/snapbox", "history", user=pi_os.INSTALLER).lower()
    assert "sudo" in run("/usr/local/bin/snapbox", "history", user="nobody", status=2)
    assert "Permission denied" in run("cat", STATE / "history.db", user="nobody", status=1)
    run("touch", STATE / "decks/mine.csv", user=pi_os.INSTALLER)
    run("rm", STATE / "decks/mine.csv", user=pi_os.INSTALLER)
    run("touch", STATE / "history.db", user=pi_os.INSTALLER, status=1)


def an_idle_box_writes_nothing():
    def written():
        run("sync")
        # The scoreboard says this once, 90 s after it starts, which may be now.
        log = journal().replace("No network: The scoreboard needs Wi-Fi or a cable.\n", "", 1)
        return Path("/sys/block/vda/stat").read_text().split()[6], log, run(*changed)

    wait_for(lambda: has_results() and not (STATE / "history.db-journal").exists(), "the game's last write")
    Path("/run/mark").touch()
    changed = ("find", f"/proc/{service('MainPID')}/root/tmp/", "/opt/snapbox", "-newer", "/run/mark")
    before = written()
    time.sleep(30)
    assert written() == before


def offers_to_resume_after_kill_9():
    robot.join()
    robot.play_until(lambda: len(robot.showing) == 2, "a card")
    [game] = wait_for(lambda: list(STATE.glob("playing/*.jsonl")), "the game's record")
    pid = service("MainPID")
    os.kill(int(pid), signal.SIGKILL)
    kept = game.read_text()
    wait_for_restart(pid)
    wait_to_see("resume offer")
    push(1)
    wait_for(lambda: len(robot.look()) == 2, "a card")
    shown = robot.showing
    wait_for(
        lambda: len(robot.look()) == 2 and robot.showing != shown, "another card"
    )  # the first may be old
    push("menu")  # a pause is saved at once
    wait_for(lambda: game.read_text().count("flip") > kept.count("flip"), "the same record to grow")
    assert game.read_text().startswith(kept)


def a_hung_loop_is_restarted():
    pid = service("MainPID")
    # Stop the loop's thread alone: if any other thread fed the watchdog, nothing would happen.
    libc = ctypes.CDLL(None, use_errno=True)
    for request in (PTRACE_SEIZE, PTRACE_INTERRUPT):
        assert libc.ptrace(request, int(pid), None, None) == 0, os.strerror(ctypes.get_errno())
    wait_for(lambda: os.WIFSIGNALED(os.waitpid(int(pid), os.WNOHANG)[1]), "the watchdog", 120, 0.5)
    wait_for_restart(pid)
    assert "Watchdog timeout" in journal()
    assert 'runner.py", line' in journal(), "the log should say where it hung"
    wait_to_see("resume offer")


def broken_settings_are_logged_and_mending_them_is_enough():
    SETTINGS.write_text(MY_SETTINGS.replace("pace_ms", "pace_m"))
    pid = service("MainPID")
    os.kill(int(pid), signal.SIGTERM)
    wait_for(lambda: "did you mean 'pace_ms'" in journal(), "the cause in the log", 90, 1)
    SETTINGS.write_text(MY_SETTINGS)
    wait_for_restart(pid)
    assert "status=2" in journal()


def a_package_that_has_become_too_old_is_noticed():
    release = Path("/opt/snapbox/current")
    assert run(release / "bin/python", "-c", "import attr; print(attr.__file__)").startswith("/opt/snapbox/")
    [facts] = release.glob("lib/*/site-packages/idna-*/METADATA")
    text = facts.read_text()
    facts.write_text(re.sub(r"(?m)^Version: .*", "Version: 1.0", text))
    plan = install("--dry-run", "tryout")
    facts.write_text(text)
    assert "idna>=" in plan, plan
    assert "Building" in plan, plan


def upgrades():
    pi_os.hurry_pip(unpacked=sys.argv[2])
    before, old = everything(STATE, "/etc/snapbox", "/boot/firmware"), versions()
    edit(
        "firmware/snapbox/app/appliance.py",
        'systemd.notify("READY=1")',
        'systemd.notify("READY=1\\nSTATUS=new")',
    )
    assert "Installed and running" in install("tryout")
    assert service("StatusText") == "new"
    assert len(versions()) == 1
    assert versions() != old
    assert everything(STATE, "/etc/snapbox", "/boot/firmware") == before


def a_failed_build_leaves_the_old_version_running():
    before = service("MainPID"), versions()
    edit("pyproject.toml", "[project]", "[project")
    assert "old version stays" in install("tryout", status=1)
    edit("pyproject.toml", "[project", "[project]")
    assert (service("MainPID"), versions()) == before


def a_version_that_crashes_is_rolled_back():
    places = (STATE, "/etc/snapbox", "/etc/systemd", "/boot/firmware")
    before = everything(*places), versions()
    changes = [
        ("firmware/snapbox/app/appliance.py", "self._runner.run(keep_going)", "1 / 0"),
        ("systemd/snapbox.service", "Nice=-15", "Nice=-14"),
    ]
    for name, old, new in changes:
        edit(name, old, new)
    printed = install("tryout", status=1)
    for name, old, new in changes:
        edit(name, new, old)
    assert "ZeroDivisionError" in printed, printed
    assert (service("SubState"), service("StatusText"), service("Nice")) == ("running", "new", "-15")
    assert (everything(*places), versions()) == before
    wait_to_see("resume offer")


def uninstalls():
    before, pid = everything(STATE, "/etc/snapbox"), service("MainPID")
    install("--uninstall")
    assert not Path(f"/proc/{pid}").exists()
    panel.poll()
    assert not panel.on
    assert CONFIG_TXT.read_text() == STOCK_CONFIG
    assert run("find", "/etc/systemd", "/usr/local/bin", "/opt", "-maxdepth", 3, "-name", "*snapbox*") == ""
    assert not Path("/run/snapbox-poweroff").exists()
    run("id", "snapbox", status=1)
    assert everything(STATE, "/etc/snapbox") == before


def uninstalling_spares_a_login_named_snapbox():
    run("useradd", "--create-home", "--shell", "/bin/bash", "snapbox")
    install("--uninstall")
    run("id", "snapbox")


def a_new_install_takes_the_history_back():
    """From here on the name snapbox is that login's, so the service has the other one."""
    install("tryout")
    run("systemctl", "start", "snapbox")
    wait_to_see("resume offer")
    assert {path.owner() for path in STATE.rglob("*")} == {"snapbox-service"}
    only_the_installer_reads_the_history()
    assert "userdel snapbox-service\n" in install("--dry-run", "--uninstall")


def nobody_else_can_switch_off():
    ask = "from snapbox.devices import systemd; systemd.power_off()"
    assert "only the installed service" in run("/opt/snapbox/current/bin/python", "-c", ask, status=1)
    knock = "import socket; socket.socket(socket.AF_UNIX).connect('/run/snapbox-poweroff')"
    assert "Permission denied" in run("/usr/bin/python3", "-c", knock, user="nobody", status=1)


def the_menu_says_when_to_unplug():
    guest.pull(LINES["menu"], high=False)
    wait_to_see("shut down: no")
    guest.pull(LINES["menu"], high=True)
    time.sleep(GAP_S)
    push(1)
    wait_to_see("shut down: yes")
    push(1, hold_ms=900)
    wait_for(lambda: "farewell" in [eyes.read(frame.image) for frame in panel.poll()], "the farewell")


STEPS = [
    dry_run_changes_nothing,
    installs,
    starts_unprivileged,
    a_second_run_is_harmless,
    plays_in_the_sandbox,
    only_the_installer_reads_the_history,
    an_idle_box_writes_nothing,
    offers_to_resume_after_kill_9,
    a_hung_loop_is_restarted,
    broken_settings_are_logged_and_mending_them_is_enough,
    a_package_that_has_become_too_old_is_noticed,
    upgrades,
    a_failed_build_leaves_the_old_version_running,
    a_version_that_crashes_is_rolled_back,
    uninstalls,
    uninstalling_spares_a_login_named_snapbox,
    a_new_install_takes_the_history_back,
    nobody_else_can_switch_off,
    the_menu_says_when_to_unplug,
]

if __name__ == "__main__":
    pi_os.set_up(wheels=sys.argv[1])
    guest.idle_high(LINES.values())
    panel = guest.Panel()
    eyes = Eyes()
    robot = Robot(panel, eyes, seed=1)
    for step in STEPS:
        try:
            step()
        except Exception:
            print(journal()[-6000:], guest.as_text(picture) if (picture := panel.picture()) else "", sep="\n")
            raise
        print(f"passed {step.__name__} at {time.monotonic():.0f} s")
    time.sleep(120)
    sys.exit("the guest is still on")
