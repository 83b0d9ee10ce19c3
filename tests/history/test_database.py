from contextlib import closing
from dataclasses import replace

import pytest

from snapbox.box.evening import Best, Evening, Person, Sitting
from snapbox.history import database, figures
from snapbox.history.archive import Listed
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


def test_a_sittings_hundredth_game_is_no_more_work_to_store_than_its_second(db):
    steps, work = [], []
    db.set_progress_handler(lambda: steps.append(0), 1)
    for number in range(1, 101):
        steps.clear()
        win(db, number, 300_000 + number)
        work.append(len(steps))
    assert work[-1] <= work[1]
    assert figures.careers(db) == [("Ann", 100, 100, 300_050.5, 300_001, "pann")]


@pytest.mark.parametrize("struck_before", [1, 2, 3])
def test_a_fluke_is_left_out_whether_its_strike_or_its_game_is_stored_first(db, struck_before):
    games = {1: (500_000, 200_000), 2: (200_000, 0, 300_000), 3: (400_000,)}
    for number, reactions_us in games.items():
        if number == struck_before:
            database.keep(db, replace(ANN, struck=frozenset({Best(200_000, "s")})), None)
        win(db, number, *reactions_us)
    assert figures.careers(db) == [("Ann", 3, 3, 400_000, 300_000, "pann")]
