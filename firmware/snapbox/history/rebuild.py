"""From records to rows. This one way serves a game that has just ended, a power cut before its rows were
written, a damaged database, and the migration of layouts 1 and 2. It can stop at any moment and go on later.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile
from sqlite3 import Connection
from typing import NamedTuple

from snapbox.basics.checks import LARGEST
from snapbox.basics.errors import InputError
from snapbox.box.evening import Evening, Person, Sitting
from snapbox.history import database, disk, figures, migration
from snapbox.history.archive import SHELF_GAMES, Archive, Listed
from snapbox.history.migration import OldName
from snapbox.history.old_records import OldGuest, old_guest, with_sittings
from snapbox.rules.lines import Record
from snapbox.rules.referee import Referee, replay
from snapbox.rules.summary import Summary, summarise

EVENING_GAMES = 100  # the most that are replayed at start-up, however long the box was left on

Complain = Callable[[Listed, InputError | OSError], None]


class Replayed(NamedTuple):
    listed: Listed
    stored: Record
    record: Record  # the same, with sittings even if it is an old one
    referee: Referee
    summary: Summary
    old_guests: list[OldGuest]

    @property
    def old_names(self) -> list[OldName]:
        return [(self.listed.evening, self.listed.number, *guest[:3]) for guest in self.old_guests]


class Recovered(NamedTuple):
    """The evening that was on, as the files alone tell it."""

    evening: Evening | None = None
    number: int = 0  # of its first game
    old_names: tuple[OldName, ...] = ()


def read_game(archive: Archive, game: Listed) -> Replayed:
    """Raise what `Archive.read` does, and `InputError` for a finished game that has lost its end."""
    stored = archive.read(game)
    record, old_guests = with_sittings(stored, game.evening)
    referee = replay(record)[0]
    summary = summarise(referee)
    if last_seats := {guest.sitting: guest.seat for guest in old_guests}:  # one may have had several
        results = sorted(summary.results, key=lambda one: (last := last_seats[one.sitting], one.seat == last))
        summary = summary._replace(results=tuple(results))
    if game.winners and not game.ended(summary).winners:
        raise lost_its_end(archive, game)
    return Replayed(game, stored, record, referee, summary, old_guests)


def lost_its_end(archive: Archive, game: Listed) -> InputError:
    return InputError(f"{archive.path(game)} is damaged: it has lost its last lines")


def readable(archive: Archive, games: Iterable[Listed], complain: Complain) -> Iterator[Replayed]:
    for game in games:
        try:
            yield read_game(archive, game)
        except (InputError, OSError) as error:
            complain(game, error)


def ignore(*_: object) -> None:
    """For a game that can't be read, and that `catch_up` will report."""


def recover(archive: Archive, unfinished: Replayed | None) -> Recovered:
    """For a folder with no database."""
    number, seats = migration.old_seats(archive.folder) or (0, None)
    if unfinished:
        number, seats = unfinished.listed.evening, None
    recent = takewhile(lambda game: 0 < number <= game.number, archive.finished())
    tonight = sorted(islice((game for game in recent if game.evening == number), EVENING_GAMES))
    # A cut in the middle of a move may leave the unfinished game on its shelf as well.
    tonight = [game for game in tonight if not unfinished or game.number != unfinished.listed.number]
    finished = list(readable(archive, tonight, ignore))
    games = finished + ([unfinished] if unfinished else [])
    seated = [old_guest(number, seat, who) for seat, who in (seats or {}).items()]
    names = [row for game in games for row in game.old_names]
    names += [(number, LARGEST, *who[:3]) for who in seated]  # as if in a game after all the others
    people = {sitting: person for sitting, person in migration.who_is_who(names).items() if person.name}
    last_seats = {result.sitting: result.seat for game in games for result in game.summary.results}
    present = {who.sitting: who.seat for who in seated}
    if unfinished:
        taken = (*unfinished.referee.table.playing, *unfinished.referee.table.out)
        present = {id: seat for seat, id in unfinished.referee.sittings.items() if seat in taken}
    guests = [who for game in games for who in game.old_guests] + seated
    children = {who.sitting: who.child for who in guests}
    sittings = tuple(
        Sitting(id, seat, people[id].id if id in people else "", children.get(id, False), id in present)
        for id, seat in (last_seats | present).items()
    )
    named = tuple(dict.fromkeys(Person(person.id, person.name) for person in people.values()))
    evening = Evening(f"e{number}", "", sittings, named, tuple(game.summary for game in finished))
    return Recovered(evening if sittings else None, number, tuple(names))


def with_latest_games(archive: Archive, evening: Evening, stored: dict[int, Summary]) -> tuple[Evening, int]:
    """Add its games: those `stored`, and any on a shelf that have no rows yet. Also give its number, or 0."""
    games, number = stored.copy(), 0
    for game in islice(archive.finished(), EVENING_GAMES):
        if game.number not in stored:
            if number not in (0, game.evening):
                break
            if not (found := next(readable(archive, [game], ignore), None)):
                continue
            if not belongs(found, evening):
                break
            games[game.number] = found.summary
        number = game.evening
    for _, summary in sorted(games.items()):
        evening = evening.with_game(summary)
    return evening, number


def belongs(game: Replayed, evening: Evening) -> bool:
    return any(result.sitting in evening.by_id for result in game.summary.results)


def prepare(archive: Archive, db: Connection, recovered: Recovered) -> None:
    """Give a new database its tables, and all that the records don't hold, in one step."""
    with database.transaction(db):
        if not database.layout(db):
            database.make_tables(db)
            database.mark_unsure(db, migration.old_unsure_dates(archive.folder))
            migration.note_names(db, recovered.old_names)
            if recovered.evening:
                database.keep(db, recovered.evening, None)
            db.execute("UPDATE box SET whole = ?", [not (archive.shelves() or recovered.old_names)])


def is_whole(db: Connection) -> bool:
    """Whether it has been through every record once, so that nobody is missing."""
    return bool(db.execute("SELECT whole FROM box").fetchone()[0])


def missing(archive: Archive, db: Connection, shelf: int) -> list[Listed]:
    """The games on a shelf that have no rows, oldest first."""
    rows = db.execute("SELECT file FROM games WHERE number BETWEEN ? AND ?", (shelf, shelf + SHELF_GAMES - 1))
    return archive.on_shelf(shelf, but=[file for [file] in rows])[::-1]


def is_behind(archive: Archive, db: Connection) -> bool:
    counts = figures.shelves(db)  # counting is much quicker than comparing names
    odd = (at for at in archive.shelves() if len(disk.names_in(archive.shelf(at))) != counts.get(at, 0))
    return _is_unsettled(db) or any(missing(archive, db, shelf) for shelf in odd)


def _is_unsettled(db: Connection) -> bool:
    return not is_whole(db) or bool(db.execute("SELECT 1 FROM old_names LIMIT 1").fetchall())


def add(archive: Archive, db: Connection, games: Iterable[Listed], complain: Complain) -> Iterator[int]:
    """Each step replays a game and gives its number. The last writes the rows of them all."""
    rows, names = [], list[list[OldName]]()
    for game in readable(archive, games, complain):
        size = archive.path(game.listed).stat().st_size
        rows.append((game.listed, game.summary, size, 1 + len(game.stored.lines)))
        names.append(game.old_names)
        yield game.listed.number
    if rows:
        with database.transaction(db):
            for row, old_names in zip(rows, names, strict=True):
                if database.add_game(db, *row):
                    migration.note_names(db, old_names)


def catch_up(archive: Archive, db: Connection, complain: Complain) -> Iterator[int]:
    """Add every game that has no rows. Each step looks at one shelf or one game, and gives its number."""
    for shelf in reversed(archive.shelves()):
        yield from add(archive, db, missing(archive, db, shelf), complain)
        yield shelf + SHELF_GAMES - 1
    if _is_unsettled(db):
        with database.transaction(db):
            migration.settle(db)
            db.execute("UPDATE box SET whole = 1")
