"""Times the history with 100,000 games stored: `python -m benchmarks.history`.

The times are the processor's, so that a busy machine gives much the same figures as an idle one.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from snapbox.box.evening import Evening, Person, Sitting
from snapbox.box.messages import Known
from snapbox.history import database, rebuild
from snapbox.history.archive import Archive, Listed
from snapbox.rules import record
from snapbox.rules.lines import People, Record, Sitter, Sittings
from snapbox.settings import config
from snapbox.settings.choices import Choices
from snapbox.virtual.headless import play_one_game
from tests.history.keeper import Keeper, part, stock, summary_of

EVENING_GAMES = 10
PEOPLE = [Person(f"{number:012x}", f"Guest {number}") for number in range(200)]
OLD_SAMPLES = Path(__file__).parents[1] / "tests" / "history"


def seated(game, line):
    return Record(game.header, (line, *(one for one in game.lines if not isinstance(one, Sittings | People))))


def store(folder, games, count):
    """Write the records and rows that a box would have, without replaying each copy. Everyone has a name."""
    archive, rng = Archive(folder), Random(1)
    games = [
        seated(game, Sittings(0, {seat: f"sitting{seat}" for seat in game.header.seats})) for game in games
    ]
    samples = [(record.dump(game), summary_of(game)) for game in games]
    with closing(database.connect(archive.database)) as db:
        rebuild.prepare(archive, db, rebuild.Recovered())
        with database.transaction(db):
            for first in range(1, count + 1, EVENING_GAMES):
                people, stem = tuple(rng.sample(PEOPLE, 4)), f"{first:011x}"
                sittings = tuple(Sitting(f"{stem}{seat}", seat, one.id) for seat, one in enumerate(people, 1))
                database.keep(db, Evening(stem, "123456", sittings, people), None)
                for number in range(first, first + EVENING_GAMES):
                    text, summary = samples[number % len(samples)]
                    text = text.replace('"sitting', f'"{stem}').replace(f'"{stem}s"', '"sittings"')
                    results = (varied(one, f"{stem}{one.seat}", rng) for one in summary.results)
                    summary = summary._replace(results=tuple(results))
                    path = archive.path(game := Listed(number, "2026-12-25_2000", first).ended(summary))
                    path.parent.mkdir(parents=True, exist_ok=True)
                    database.add_game(db, game, summary, path.write_bytes(text.encode()), text.count("\n"))


def varied(result, sitting, rng):
    """So that the medians are not of a few repeated times."""
    reactions_us = tuple(t_us and t_us + rng.randrange(20_000) for t_us in result.reactions_us)
    return result._replace(sitting=sitting, reactions_us=reactions_us)


def children_s():
    times = os.times()
    return times.children_user + times.children_system


def command_s(folder, *args):
    began = children_s()
    command, environment = (
        [sys.executable, "-m", "snapbox", *args],
        os.environ | {"STATE_DIRECTORY": str(folder)},
    )
    if errors := subprocess.run(command, env=environment, capture_output=True, check=True).stderr:
        raise SystemExit(errors.decode())
    return children_s() - began


def waking_s(folder):
    """The box's reads before it can play, and then each step of its worker until the box knows everyone."""
    began = time.process_time()
    box = Keeper(folder)
    box.store.choices(Choices())
    steps = [time.process_time() - began]
    while not box.reports(Known):
        began = time.process_time()
        box.wait(0.005) if steps[1:] else box.keep(box.evening)
        steps.append(time.process_time() - began)
    box.die()
    return steps


def time_a_history(folder, games, count, runs):
    store(folder, games, count)
    box = Keeper(folder)
    box.start(part(box.game(), 3))
    box.die()
    records_mb = sum(-(-path.stat().st_size // 4096) * 4096 for path in folder.rglob("*.jsonl")) / 1e6
    database_mb = Archive(folder).database.stat().st_size / 1e6
    print(f"{count:,} games: records {records_mb:.1f} MB, database {database_mb:.1f} MB")
    wakings = [waking_s(folder) for _ in range(runs)]
    print(f"  start-up reads       {median(steps[0] for steps in wakings) * 1000:7.1f} ms")
    print(f"  then, to know people {median(sum(steps[1:]) for steps in wakings) * 1000:7.1f} ms")
    print(f"  history --csv, first {command_s(folder, 'history', '--csv'):7.2f} s")
    for args in (["--people"], [], ["--all"]):
        took_s = median(command_s(folder, "history", *args) for _ in range(runs))
        print(f"  history {' '.join(args):12} {took_s:7.2f} s")
    print(f"  forget               {command_s(folder, 'forget', box.evening.people[0].name):7.2f} s")


def time_the_migration(folder, count):
    paths = sorted(OLD_SAMPLES.glob("version-[12]/games/*/*"))
    games = [record.parse(path.read_text(), str(path)) for path in paths]

    def named(number):
        game, evening = games[number % len(games)], number // EVENING_GAMES
        seats = {
            seat: Sitter(f"e{evening}s{seat}", PEOPLE[(evening + seat) % 200].name)
            for seat in game.header.seats
        }
        return replace(game, lines=(People(0, seats), *game.lines))

    stock(
        folder, *(map(named, range(first, first + EVENING_GAMES)) for first in range(0, count, EVENING_GAMES))
    )
    steps = waking_s(folder)
    print(f"Migrating {count:,} games: {sum(steps):.1f} s, in steps of at most {max(steps) * 1000:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="300 games, to check that it works")
    stored, old, runs = (300, 30, 1) if parser.parse_args().quick else (100_000, 10_000, 3)
    games = [
        play_one_game(config.Settings(game=Choices(game=game)), bots, seed=bots)
        for game in ("classic", "pot", "party", "junior", "slapjack")
        for bots in (2, 4)
    ]
    for count in (EVENING_GAMES, stored):
        with tempfile.TemporaryDirectory() as name:
            time_a_history(Path(name), games, count, runs)
    with tempfile.TemporaryDirectory() as name:
        time_the_migration(Path(name), old)


if __name__ == "__main__":
    main()
