"""In the guest: `snapbox doctor` on a healthy box and on broken ones."""

import json
import subprocess
from pathlib import Path

from snapbox import screens
from snapbox.box.scenes import TestPicture
from tests.kernel import guest, usb_devices
from tests.kernel.commands import CHIP, LINES, NOBODY, Command, held_lines, hold, run_scenario
from tests.kernel.guest import MS
from tests.kernel.waiting import wait_for

SETTINGS = """
[display]
bus = "i2c"
[lamps]
driver = "mcp23017"
"""
UNIT = f"""
[Service]
Type=notify
ExecStart={Command.program} play
TimeoutStartSec=600
RuntimeDirectory=snapbox
WorkingDirectory=/run/snapbox
[Unit]
DefaultDependencies=no
[Install]
WantedBy=multi-user.target
"""


def doctor(status, settings=SETTINGS, user=None):
    """Each check that is not ok, by name."""
    report = json.loads(Command("doctor", "--json", settings=settings, user=user).ends(status).out)
    assert report["can_play"] == (status == 0), report
    assert all(check["fix"] for check in report["checks"] if check["status"] in ("warning", "failed")), report
    checks = (check for check in report["checks"] if check["status"] != "ok")
    return {check["name"]: "{status}: {detail} {fix}".format(**check) for check in checks}


def expect(found, **beginnings):
    assert found.keys() == {"power", "heat", "network", *beginnings}, found  # the rig has none of these
    assert all(found[name].startswith(text) for name, text in beginnings.items()), found


def checks():
    no_service = "warning: It is not installed"
    expect(doctor(0), service=no_service)
    assert not held_lines()

    guest.unplug(guest.OLED)
    with hold(LINES[2], "doorbell"):
        found = doctor(1, SETTINGS + "i2c_address = 0x21\n[sound]\ndriver = 'none'")
    expect(
        found,
        lines="failed: GPIO 13 (seat 2) is held by 'doorbell'",
        buttons="skipped",
        display="failed: The display does not answer on I2C bus 1 at address 0x3c",
        lamps="warning: No answer",
        sound="skipped",
        service=no_service,
    )
    guest.unplug(None)

    found = doctor(1, user=NOBODY)
    assert found["groups"].startswith("failed: You may not use"), found
    assert found["chip"].startswith("failed: No permission to use /dev/gpiochip0"), found


def beside_the_service():
    Path("/etc/snapbox").mkdir(exist_ok=True)
    Path("/etc/snapbox/snapbox.toml").write_text(SETTINGS)
    Path("/etc/systemd/system/snapbox.service").write_text(UNIT)
    for node in (Path(CHIP), Path("/dev/i2c-1")):
        subprocess.run(["chgrp", "audio", node], check=True)  # the only one of the service's groups here
        node.chmod(0o660)
    panel = guest.Panel()
    subprocess.run(["systemctl", "enable", "--now", "snapbox"], check=True)
    wait_for(lambda: held_lines().get(18) == "lg", "the piezo", 300)
    in_use = "skipped: In use by the running box"
    expect(doctor(0, None), buttons=in_use, lamps=in_use, sound=in_use)
    panel.poll()
    assert panel.on
    assert all(any(frame.pages) for frame in panel.frames), "the doctor blanked the display"

    subprocess.run(["systemctl", "kill", "--signal=KILL", "snapbox"], check=True)
    wait_for(lambda: not held_lines(), "the service's end")
    expect(doctor(1, None), service="failed: It keeps failing")


def usb():
    settings = 'buttons.backend = "usb"\ndisplay.bus = "i2c"\nsound.driver = "none"'
    usb_devices.load_drivers()
    assert doctor(1, settings)["buttons"].startswith("failed: Found no Buzz! buzzers")
    buzz = usb_devices.Buzz()
    others = {"service": "warning: It is not installed", "sound": "skipped"}
    expect(doctor(0, settings), **others)
    buzz.send(down=[6])
    expect(doctor(0, settings), buttons="warning: On USB, seat 2 reads as pressed", **others)


def guided():
    def latches():
        panel.poll()
        return [write.data[0] for write in panel.writes if write.register == 0x14]

    panel = guest.Panel()
    command = Command("doctor", "--guided", settings=SETTINGS).says("test picture")
    picture = screens.draw(TestPicture()).tobytes()
    command.wait_until(lambda: (image := panel.picture()) and image.tobytes() == picture)
    guest.inject([(0, LINES[6], 0), (0, LINES[7], 0)])  # these two stay closed
    answers = {
        1: guest.press(LINES[1], bounce_ns=7 * MS),
        2: guest.press(LINES[3]),
        3: guest.press(LINES[2]),
        4: sorted(guest.press(LINES[4]) + guest.press(LINES[5], MS)),
        5: guest.press(LINES[5]),
        6: [(0, LINES[6], 1), (80 * MS, LINES[6], 0)],
    }
    for seat in range(1, 9):
        command.says(f"Seat {seat}: press it")
        command.wait_until(lambda seat=seat: 1 << (seat - 1) in latches()[-3:])
        guest.inject(answers.get(seat, []))
    command.says("Menu: press it")
    guest.inject(guest.press(LINES[0]))
    command.ends(1)
    print(command.out)
    findings = [" ".join(row.split()) for row in command.out.splitlines()[-9:]]
    beginnings = [
        "Seat 1 good Bounce 7.",
        "Seat 2 swapped It is wired as 3",
        "Seat 3 swapped It is wired as 2",
        "Seat 4 crosstalk It also triggers 5",
        "Seat 5 good",
        "Seat 6 wired to NC",
        "Seat 7 stuck",
        "Seat 8 never pressed",
        "Menu good",
    ]
    assert all(row.startswith(start) for row, start in zip(findings, beginnings, strict=True)), command
    panel.poll()
    assert (panel.on, held_lines()) == (False, {})

    guest.unplug(guest.OLED)
    blind = Command("doctor", "--guided", settings='profile = "tryout"').says("The test goes on here")
    for name, seat in (("Seat 1", 1), ("Seat 2", 2), ("Menu", 0)):
        blind.says(f"{name}: press it")
        guest.inject(guest.press(LINES[seat]))
    assert blind.ends(1).out.count("good") == 3, blind


run_scenario(globals())
