from contextlib import closing
from dataclasses import replace

import pytest

from snapbox.box.evening import Best, Evening, Person, Sitting
from snapbox.history import database, figures
from snapbox.history.archive import SHELF_GAMES, Listed
from snapbox.rules.summary import Result, Summary

ANN = Evening("e1", "123456", (Sitting("s", 1, "ann"),), (Person("ann", "Ann"),))


@pytest.fixture
def db():
    with closing(database.connect(None)) as db:
        database.make_tables(db)
        database.keep(db, ANN, None)
        yield db


def win(db, number, *reactions_us):
    summary = Summary("party", "points", "points", 60, (Result("s", 1, True, 5, 5, 0, 0, 0, reactions_us),))
    database.add_game(db, Listed(number, "2026-12-25_2000", 1).ended(summary), summary, 0, 0)


def test_storing_a_game_takes_no_more_work_or_room_however_long_a_sitting_lasts(db):
    steps, work = [], []
    db.set_progress_handler(lambda: steps.append(0), 1)
    for number in range(1, 301):
        steps.clear()
        win(db, number, 300_000 + number)
        work.append(len(steps))
    assert max(work) <= max(work[:3])
    assert db.execute("SELECT max(length(reactions_us)) / 8 FROM totals").fetchone() == (SHELF_GAMES,)
    assert figures.careers(db) == [("Ann", 300, 300, 300_150.5, 300_001, "pann")]


@pytest.mark.parametrize("struck_before", [1, 102, 103])
def test_a_fluke_is_left_out_whether_its_strike_or_its_game_is_stored_first(db, struck_before):
    games = {1: (500_000, 200_000), 102: (200_000, 0, 300_000), 103: (400_000,)}
    for number, reactions_us in games.items():
        if number == struck_before:
            database.keep(db, replace(ANN, struck=frozenset({Best(200_000, "s")})), None)
        win(db, number, *reactions_us)
    assert figures.careers(db) == [("Ann", 3, 3, 400_000, 300_000, "pann")]
    assert figures.past(db, "e2").bests == {"ann": Best(300_000, "s")}
