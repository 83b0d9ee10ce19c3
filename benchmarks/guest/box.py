"""Plays a batch of races against `snapbox play`, one at each match that it shows."""

import signal
import tempfile
import time

from benchmarks.guest import bench
from benchmarks.races import CHILD, HEAD_START_NS, MS, US, Race
from benchmarks.serving import serve
from snapbox.basics.seats import SEATS
from snapbox.devices.buttons.gpiod_buttons import GpiodButtons

EARLIEST_NS = 30 * MS  # after a flip: time to start the injector, the hog and any noise
PATIENCE_S = 60
PING_S = 10  # a real page pings every second, which would double the time that emulation takes


def play(races, game, deck, seats, loaded, handicap, tie_window_us):
    bench.wire_up()
    settings = bench.settings(
        "none",
        game=game,
        deck=deck,
        pace_ms={"junior": 50, "party": 100}[game],  # about 100 ms a card in either, or 200 with a deck
        reaction_floor_us=0,
        tie_window_us=tie_window_us,
        scoreboard=loaded,
    )
    with tempfile.TemporaryFile("w+") as log:
        probe = bench.module("probe", CHILD if handicap else 0, "play", "--config", settings)
        box = bench.start([*bench.AS_A_SERVICE, *probe], stderr=log)
        try:
            viewers = loaded and bench.start_viewers(PING_S)
            hog = loaded and bench.start_ready(bench.module("load", "hog"))
            bench.be_punctual()
            truths = _race_all(box, [Race(*race) for race in races], SEATS[:seats], hog, handicap)
            time.sleep(1)
            load = {"snapshots": bench.finish(viewers), "hog_s": bench.finish(hog)} if loaded else {}
            box.terminate()
            stamps = bench.finish(box)
        except BaseException:
            log.seek(0)
            print(log.read()[-3000:])
            raise
    saved = sum(path.read_text().count('"slap"') for path in settings.parent.rglob("*.jsonl"))
    return {"truths": truths, "saved_slaps": saved, **stamps, **load}


def _race_all(box, races, seats, hog, handicap):
    truths = []
    while len(truths) < len(races):
        signal.alarm(PATIENCE_S)
        match box.stdout.readline().split():
            case ["lobby"]:
                bench.join(seats)
            case ["flip", "1", shown_us, due_us]:
                race = races[len(truths)]
                next_ns = (int(due_us) + GpiodButtons.lag_us) * US
                rest = (int(shown_us) * US + EARLIEST_NS, next_ns)
                from_ns, to_ns = (next_ns, next_ns + bench.DRAWING_NS) if race.drawing else rest
                at_ns = from_ns + round(race.phase * (to_ns - from_ns))
                # If this script is held up until the match has gone, the race waits for the next one.
                latest_ns = next_ns + bench.DRAWING_NS + 2 * MS
                if truth := bench.run_race(race, at_ns, hog, HEAD_START_NS if handicap else 0, latest_ns):
                    truths.append(truth)
            case []:
                raise SystemExit("the box stopped")
    return truths


def _give_up(*_):
    raise TimeoutError(f"the box showed no new card for {PATIENCE_S} s")


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, _give_up)
    serve(play)
