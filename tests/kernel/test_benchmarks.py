"""The benchmarks' quick mode, and proof that their scoring can fail. Nothing here judges speed."""

import subprocess
import sys
from importlib.util import find_spec
from itertools import pairwise
from random import Random

import pytest

from benchmarks import jobs, races, scoring, tables
from benchmarks.races import MS, US
from benchmarks.scoring import Report
from snapbox.buttons.signals import Edge
from tests.buttons.edges import fed, presses

RACE = [(0, 3, True), (5 * MS, 1, True), (70 * MS, 3, False), (80 * MS, 1, False)]
WON, LATE = Report(4 * US, 3, 0, True), Report(5 * MS, 1, 5 * MS + 3 * US, False)


def test_the_quick_mode_finds_no_wrong_lost_or_phantom_slap(rig, tmp_path):
    pytest.importorskip("matplotlib", reason="the plot needs the bench extra")
    if not find_spec("lgpio"):  # importing it would leave a FIFO here
        pytest.skip("the peers need the rpi-lgpio extra")
    command = [sys.executable, "-m", "benchmarks", "--quick", "--folder", tmp_path]
    done = subprocess.run(command, cwd=jobs.ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| Wrong winners, lost slaps, phantom slaps | 0, 0, 0 in " in done.stdout
    assert "| A later slap wins, after noise on a slapper's own lead | 0 of 3 | 0 | yes |" in done.stdout
    assert all(title in done.stdout for title in jobs.PEERS.values())
    assert "No results yet" not in done.stdout
    assert (tmp_path / "fairness.png").exists()


@pytest.mark.parametrize(
    ("reports", "expected"),
    [
        ([WON, LATE], (False, 0, 0, 3)),
        ([WON._replace(first=False), LATE._replace(first=True)], (True, 0, 0, 3)),
        ([WON, LATE._replace(first=True)], (True, 0, 0, 3)),
        ([WON], (False, 1, 0, None)),
        ([], (True, 2, 0, None)),
        ([WON, LATE, Report(9 * MS, 7, None, False)], (False, 0, 1, 3)),
        ([WON, LATE, Report(70 * MS, 3, None, False)], (False, 0, 1, 3)),
        ([Report(4 * MS, 3, 4 * MS), Report(5 * MS, 1, 5 * MS)], (True, 0, 0, 4000)),
    ],
)
def test_a_race_is_scored_as_wrong_lost_phantom_and_error(reports, expected):
    assert scoring.score(RACE, reports)[1:5] == expected


def test_a_race_is_noisy_only_if_an_idle_lead_stirs():
    assert not scoring.score(RACE, [WON, LATE]).noisy
    assert scoring.score([*RACE, (MS, 7, False), (MS + 9 * US, 7, False)], [WON, LATE]).noisy


@pytest.mark.parametrize(("gap_us", "wrong"), [(1979, True), (1980, None), (2020, None), (2021, False)])
def test_only_gaps_at_the_tie_limit_are_left_out(gap_us, wrong):
    assert scoring.score([(0, 3, True), (gap_us * US, 1, True)], [WON, LATE]).wrong is wrong


@pytest.mark.parametrize(
    ("firsts", "robbed"), [((True, False), False), ((True, True), False), ((False, True), True)]
)
def test_the_first_slap_is_robbed_unless_it_wins_or_ties(firsts, robbed):
    reports = [report._replace(first=first) for report, first in zip((WON, LATE), firsts, strict=True)]
    assert scoring.score(RACE, reports).robbed == robbed


@pytest.mark.parametrize(
    ("bounces_us", "mimic"),
    [
        ([], False),
        ([150, 2_500], True),
        ([40, 80, 150, 2_500], True),
        ([300, 5_000], False),
        ([150, 1_900], False),
    ],
)
def test_only_a_short_pulse_and_a_lull_are_scored_apart(bounces_us, mimic):
    edges = sorted([*RACE, *((t_us * US, 3, False) for t_us in bounces_us)])
    score = scoring.score(edges, [LATE._replace(first=True)])
    assert (score.mimic, tables.mistakes([score])) == (mimic, (not mimic, 1, 0))


def test_noise_that_hands_a_race_to_a_later_slap_fails_the_run():
    race = races.Race([(0, 3, 0, True), (5 * MS, 1, 0, True)], False, 0)
    result = {"truths": [[(0, 0), (5 * MS, 5 * MS)]], "slaps": [(0, 3, "late", 3_000), (1, 1, "won", 0)]}
    results = tables.Results({"noise": {"plan": {"races": [race]}, "result": result}})
    assert list(results.faults()) == ["noise: 1 races given to a later slap, 0 lost slaps, 0 phantom slaps"]
    assert "| 1 of 1 | 0 | **no** |" in tables.goals(results, {"noise"})


def test_a_lost_slap_fails_the_run():
    (race,) = races.skewed(1, 1)
    winner = race.edges[0][1]
    result = {
        "truths": [[(edge[0], edge[0]) for edge in race.edges]],
        "slaps": [(0, winner, "won", 0)],
        "saved_slaps": 1,
        "verdicts": [5000],
    }
    kept = {"table-2": {"plan": {"races": [race], "loaded": False}, "result": result}}
    (fault,) = tables.Results(kept).faults()
    assert "7 lost slaps, 0 phantom" in fault


def test_the_bias_test_tells_a_skew_from_none():
    slaps = [{seat: t_ns for t_ns, seat, _, slaps in race.edges if slaps} for race in races.skewed(1, 100)]
    assert scoring.bias_p([scoring.first_of(race) for race in slaps]) > tables.CHANCE
    assert scoring.bias_p([scoring.first_of(race, 0) for race in slaps]) < tables.CHANCE


def test_the_flip_test_finds_half_a_deviation():
    rng = Random(1)
    some, others = ([rng.gauss(0, 1) for _ in range(150)] for _ in range(2))
    assert scoring.compare(some, others)[2] > tables.CHANCE
    assert scoring.compare([value + 0.5 for value in others], others)[2] < tables.CHANCE


def test_the_full_run_has_the_races_that_its_page_claims():
    planned = [job.plan["races"] for job in jobs.plan(quick=False) if job.name.startswith(tables.MIXED)]
    starts = [[edge[0] for edge in race.edges if edge[3]] for batch in planned for race in batch]
    assert len(starts) == 2000
    assert set(map(len, starts)) == set(range(2, 9))
    for race in (race for batch in planned for race in batch):
        for seat in races.LINE:
            levels = [1, *(edge[2] for edge in race.edges if edge[1] == seat), 0]
            assert all(before != after for before, after in pairwise(levels))


def test_the_filter_alone_misjudges_only_races_in_which_a_bounce_mimics_noise():
    scores = []
    for job in (job for job in jobs.plan(quick=False) if job.name.startswith(tables.MIXED)):
        for race in job.plan["races"]:
            edges = [(t_ns + 20 * MS, seat, level, slaps) for t_ns, seat, level, slaps in race.edges]
            events = fed(*(Edge(t_ns // US, seat, not level) for t_ns, seat, level, _ in edges)).finish()
            stamps = [(t_us * US, seat, True) for t_us, seat in presses(events)]
            places = scoring.places(stamps, job.plan["handicap"])
            reports = [Report(t_ns, seat, places[seat]) for t_ns, seat, _ in stamps]
            truth = [(t_ns, seat, slaps) for t_ns, seat, _, slaps in edges]
            scores.append(scoring.score(truth, reports, job.plan["handicap"]))
    mimics = [score for score in scores if score.mimic]
    assert tables.mistakes(scores) == (0, 0, 0)
    assert (len(mimics), sum(bool(score.wrong) for score in mimics), tables.robberies(mimics)) == (40, 12, 3)
