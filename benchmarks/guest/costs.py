"""What the box costs: its start, a still lobby, its memory, and a replay. The box runs with no probe."""

import contextlib
import io
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.guest import bench, plain_luma
from benchmarks.races import LINE, MS
from benchmarks.serving import serve
from snapbox import cli
from snapbox.basics.seats import SEATS
from snapbox.rules import lines, record
from tests.kernel import guest
from tests.kernel.waiting import wait_for

SNAPBOX = [*bench.AS_A_SERVICE, str(Path(sys.executable).with_name("snapbox")), "play", "--config"]
BUTTONS = f"""
import signal
from gpiozero import Button
buttons = [Button(line) for line in {list(LINE.values())}]
print("ready")
signal.pause()
"""


@contextlib.contextmanager
def running(command):
    with bench.start(command, stderr=subprocess.STDOUT) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until_ready(process):
    if not any(line.lower().startswith("ready") for line in process.stdout):
        raise SystemExit(f"{process.args} did not start")


def family(pid):
    children = (task.read_text().split() for task in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(int(child) for some in children for child in some)]


def cpu_ms(pid):
    """Every thread's, from the scheduler's own account."""
    tasks = (task for one in family(pid) for task in Path(f"/proc/{one}/task").iterdir())
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / MS


def memory_mb(pid):
    rollups = (Path(f"/proc/{one}/smaps_rollup").read_text() for one in family(pid))
    return sum(int(re.search(r"^Rss: +(\d+)", text, re.MULTILINE)[1]) for text in rollups) * 1024 / 1e6


def start_up_ms(command, panel):
    panel.poll()
    with running(command) as process:
        wait_for(lambda: any(any(frame.pages) for frame in panel.poll()), "a picture", every_s=0.002)
        return cpu_ms(process.pid)


def idle_percent(process, seconds):
    time.sleep(10)  # the sound worker is still importing its library when the box says that it is ready
    before_ms, began = cpu_ms(process.pid), time.monotonic()
    time.sleep(seconds)
    return (cpu_ms(process.pid) - before_ms) / (time.monotonic() - began) / 10


def live_in(scoreboard, seconds):
    """With the default sound, a piezo, which brings gpiozero and lgpio with it."""
    with running([*SNAPBOX, bench.settings("piezo", game="party", scoreboard=scoreboard)]) as box:
        wait_until_ready(box)
        viewers = scoreboard and bench.start_viewers(ping_s=1)
        percent = idle_percent(box, seconds)
        bench.join(SEATS)
        for _ in range(seconds // 4):
            time.sleep(4)
            bench.join(SEATS[:2])
        costs = {"idle_percent": percent, "rss_mb": memory_mb(box.pid)}
        if viewers:
            bench.finish(viewers)
        box.terminate()
        if "Party for seats" not in (said := box.stdout.read()):
            raise SystemExit(f"no game was played:\n{said}")
        return costs


def plain_frame_ms():
    """From starting to draw on luma's canvas to its pixels being handed to the bus, with nothing else on."""
    oled, took_ms = plain_luma.open_oled(), []
    oled.data = lambda pixels: took_ms.append((time.monotonic_ns() - began_ns) / MS)
    for _ in range(9):
        began_ns = time.monotonic_ns()
        plain_luma.show_result(oled)
    oled.persist = True  # or it would be cleared at exit
    return median(took_ms)


def replay_ms(calls):
    """One junior game in which every call is a tie, so that it never ends."""
    played = [lines.Flip(0, "star")]
    for t_us in range(1_000_000, (calls + 1) * 1_000_000, 1_000_000):
        played += [lines.Flip(t_us, "star"), lines.Slap(t_us + 300_000, 1), lines.Slap(t_us + 300_500, 2)]
    path = Path("long.jsonl")
    path.write_text(record.dump(lines.Record(lines.Header("junior", (1, 2), 2), tuple(played))))
    with contextlib.redirect_stdout(io.StringIO()) as told:
        began = time.process_time()
        status = cli.main(["replay", str(path)])
        took = time.process_time() - began
    if status or told.getvalue().count("\n") < calls:
        raise SystemExit(f"the replay did not tell {calls} calls")
    return took * 1000


def start_up(runs):
    panel, commands = (
        guest.Panel(),
        {
            "snapbox": [*SNAPBOX, bench.settings("piezo")],
            "luma": [*bench.AS_A_SERVICE, sys.executable, plain_luma.__file__],
        },
    )
    bench.be_punctual()
    # The first run of each is left out: it reads its files from the host.
    return {
        name: median([start_up_ms(command, panel) for _ in range(runs + 1)][1:])
        for name, command in commands.items()
    }


def lobby(seconds):
    costs = {"alone": live_in(False, seconds), "scoreboard": live_in(True, seconds)}
    with running([*bench.AS_A_SERVICE, sys.executable, "-c", BUTTONS]) as buttons:
        wait_until_ready(buttons)
        return costs | {"gpiozero_percent": idle_percent(buttons, 5)}


def replay(calls):
    replay_ms(10)  # the imports are start-up
    return {"calls": calls, "once_ms": replay_ms(calls), "tenfold_ms": replay_ms(10 * calls)}


def measure(cost, **size):
    bench.wire_up()
    return {"start-up": start_up, "lobby": lobby, "replay": replay, "plain-frame": plain_frame_ms}[cost](
        **size
    )


if __name__ == "__main__":
    serve(measure)
