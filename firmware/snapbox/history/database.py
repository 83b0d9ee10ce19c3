"""`history.db`: people, sittings, claims, strikes and each game's results.

It has a rollback journal and no write-ahead log, so that someone who may not write to the folder can read it.
"""

import errno
import json
import sqlite3
from array import array
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection

from snapbox.basics.errors import InputError, TooNew
from snapbox.box.evening import Evening, Sitting
from snapbox.history import disk
from snapbox.history.archive import SHELF_GAMES, Listed
from snapbox.rules.summary import Summary, timed_us

LAYOUT = 3

# `box` has one row: the evening that is on. `old_id` is an id that layout 1 or 2 showed. `old_names` holds
# what the migration has yet to settle. `totals` is derived, and its blobs are arrays of 64-bit integers.
_TABLES = """
CREATE TABLE box (evening TEXT, code TEXT, active_s INTEGER, whole INTEGER);
CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT, old_id TEXT) WITHOUT ROWID;
CREATE TABLE sittings (
    id TEXT PRIMARY KEY, seat INTEGER, person TEXT, child INTEGER, present INTEGER,
    evening TEXT, place INTEGER, old_id TEXT
);
CREATE INDEX sittings_by_evening ON sittings (evening);
CREATE INDEX sittings_by_person ON sittings (person);
CREATE TABLE strikes (reaction_us INTEGER, sitting TEXT, evening TEXT, PRIMARY KEY (sitting, reaction_us));
CREATE TABLE games (
    number INTEGER PRIMARY KEY, file TEXT, bytes INTEGER, lines INTEGER,
    game TEXT, ending TEXT, unit TEXT, played_s INTEGER, team_score INTEGER
);
CREATE INDEX games_by_team_score ON games (team_score) WHERE team_score NOT NULL;
CREATE TABLE results (
    number INTEGER, place INTEGER, sitting TEXT, seat INTEGER, winner INTEGER, left_with INTEGER,
    won INTEGER, tied INTEGER, late INTEGER, false_snaps INTEGER, reactions_us TEXT,
    PRIMARY KEY (number, place)
) WITHOUT ROWID;
CREATE INDEX results_by_sitting ON results (sitting);
CREATE TABLE totals (
    sitting TEXT, shelf INTEGER, best_us INTEGER, games BLOB, wins BLOB, reactions_us BLOB,
    PRIMARY KEY (sitting, shelf)
);
CREATE TABLE unsure_dates (number INTEGER PRIMARY KEY);
CREATE TABLE old_names (evening INTEGER, number INTEGER, sitting TEXT, id TEXT, name TEXT);
INSERT INTO box VALUES ('', '', NULL, 0)
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_ERRNOS = {sqlite3.SQLITE_FULL: errno.ENOSPC, sqlite3.SQLITE_READONLY: errno.EROFS}


class Damaged(InputError):
    """The database is, and should be set aside."""


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into `Damaged`, or into `OSError` if it is the disk that refuses."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
            raise
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF  # bad UTF-8 has no code
        if code in _DAMAGE:
            raise Damaged(f"{path} is damaged: {str(error)[:60]!r}") from None
        raise OSError(_ERRNOS.get(code, errno.EIO), str(error).capitalize(), str(path)) from None


def connect(path: Path | None) -> Connection:
    """Open or make the file, or with None a database in memory. One thread uses it at a time."""
    db = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
    try:
        # With `secure_delete`, a name that is changed or taken out does not linger in a free page.
        db.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY")
        db.execute("PRAGMA cache_size = -64")  # in KiB: the system caches the file too
        if layout(db) > LAYOUT:
            raise TooNew(f"{path} was made by a newer snapbox; upgrade this one")
    except BaseException:
        db.close()
        raise
    return db


def check(db: Connection, path: Path) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise Damaged(f"{path} is damaged: it fails SQLite's own check")


def set_aside(path: Path, error: Damaged) -> None:
    disk.set_aside(path, error)
    if not path.exists():  # or it would be taken for the next database's
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def layout(db: Connection) -> int:
    """0 until the tables have been made."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def make_tables(db: Connection) -> None:
    for statement in (*_TABLES.split(";"), f"PRAGMA user_version = {LAYOUT}"):
        db.execute(statement)


def keep(db: Connection, evening: Evening, active_s: int | None) -> None:
    """Make this the evening that is on. Its games come by `add_game`, and SQLite writes only what differs."""
    db.execute("UPDATE box SET evening = ?, code = ?, active_s = ?", (evening.id, evening.code, active_s))
    db.executemany(
        """INSERT INTO sittings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, NULL) ON CONFLICT (id)
        DO UPDATE SET seat = ?2, person = ?3, child = ?4, present = ?5, evening = ?6, place = ?7""",
        [(*sitting, evening.id, place) for place, sitting in enumerate(evening.sittings)],
    )
    db.executemany(
        "INSERT INTO people VALUES (?1, ?2, NULL) ON CONFLICT (id) DO UPDATE SET name = ?2", evening.people
    )
    db.execute("DELETE FROM people WHERE NOT EXISTS (SELECT 1 FROM sittings WHERE person = people.id)")
    for fluke in evening.struck:
        if db.execute("INSERT OR IGNORE INTO strikes VALUES (?, ?, ?)", (*fluke, evening.id)).rowcount:
            for [shelf] in db.execute(
                "SELECT shelf FROM totals WHERE sitting = ?", [fluke.sitting]
            ).fetchall():
                _add_up(db, fluke.sitting, shelf)


def add_game(db: Connection, game: Listed, summary: Summary, size: int, lines: int) -> bool:
    """Say whether it is new."""
    row = (game.number, game.name, size, lines, *summary[:4], summary.team_score)
    if not db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row).rowcount:
        return False
    for place, result in enumerate(summary.results):
        db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (game.number, place, *result[:-1], json.dumps(result.reactions_us, separators=(",", ":"))),
        )
        db.execute(
            "INSERT OR IGNORE INTO sittings VALUES (?, ?, ?, ?, ?, ?, ?, NULL)",
            (*Sitting(result.sitting, result.seat, present=False), f"e{game.evening}", game.number),
        )
        games, wins = [game.number] * summary.is_game, [game.number] * result.winner
        _add_up(db, result.sitting, game.number // SHELF_GAMES, games, wins, timed_us(result.reactions_us))
    return True


def _add_up(
    db: Connection,
    sitting: str,
    shelf: int,
    games: Iterable[int] = (),
    wins: Iterable[int] = (),
    new_us: Iterable[int] = (),
) -> None:
    """A person's figures are quick to read from `totals`. A row spans one shelf, so that it stays small."""
    query = "SELECT games, wins, reactions_us FROM totals WHERE sitting = ? AND shelf = ?"
    blobs = db.execute(query, (sitting, shelf)).fetchone()
    played, won, sorted_us = (array("q", blob) for blob in blobs or (b"", b"", b""))
    played.extend(games)
    won.extend(wins)
    for t_us in new_us:
        insort(sorted_us, t_us)
    for [t_us] in db.execute("SELECT reaction_us FROM strikes WHERE sitting = ?", [sitting]):
        del sorted_us[bisect_left(sorted_us, t_us) : bisect_right(sorted_us, t_us)]
    row = (sitting, shelf, sorted_us[0] if sorted_us else None, played, won, sorted_us)
    db.execute("INSERT OR REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?)", row)


def mark_unsure(db: Connection, numbers: Iterable[int]) -> None:
    """These games began while the clock had not been set."""
    db.executemany("INSERT OR IGNORE INTO unsure_dates VALUES (?)", zip(numbers))
