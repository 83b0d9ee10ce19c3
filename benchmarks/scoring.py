"""Sets what a reader reported against the injector's own times."""

from bisect import bisect_right
from collections import Counter
from math import ceil
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from benchmarks.races import CHILD, HEAD_START_NS, MS, US
from snapbox.basics.seats import SEATS
from snapbox.buttons.filter import LULL_US, PULSE_US
from snapbox.loop.ports import KERNEL_GRAIN_US

WINDOW_NS = KERNEL_GRAIN_US * US
TOO_CLOSE_NS = 20 * US  # to the tie limit, for either verdict to be called wrong
SHUFFLES = 2000


class Report(NamedTuple):
    t_ns: int
    seat: int
    place_ns: int | None  # its time in the race, from any zero
    first: bool | None = None  # whether it won or tied. A peer's is decided here, by the box's tie window


class Score(NamedTuple):
    winners: frozenset
    wrong: bool | None  # None if it is too close to the tie limit to say
    lost: int
    phantom: int
    error_us: float | None  # in the margin between the true first two, if both were reported
    noisy: bool  # an idle lead made edges too
    robbed: bool  # whoever was truly first is not among the winners
    mimic: bool  # a slapper's own bounce opens as noise does


class Wait(NamedTuple):
    kind: str  # "clean", "bounce", "burst" or "handicap"
    verdict_ms: float  # from the winning edge
    bus_free: bool  # no frame was under way at the verdict
    frame_ms: float  # from the verdict to the result's first pixels


def true_races(kept):
    """Each race's edges as (true time, seat, whether it starts a slap)."""
    return [
        [(t_ns, seat, slaps) for (t_ns, _), (_, seat, _, slaps) in zip(times, race[0], strict=True)]
        for race, times in zip(kept["plan"]["races"], kept["result"]["truths"], strict=True)
    ]


def places(edges, handicap=False):
    return {seat: t_ns - HEAD_START_NS * (handicap and seat == CHILD) for t_ns, seat, slaps in edges if slaps}


def first_of(places_ns, window_ns=WINDOW_NS):
    best_ns = min(places_ns.values(), default=0)
    return frozenset(seat for seat, place_ns in places_ns.items() if place_ns - best_ns <= window_ns)


def score(edges, reports, handicap=False, window_ns=WINDOW_NS):
    truth = places(edges, handicap)
    best_ns = min(truth.values())
    reports = sorted(reports, key=lambda report: report.t_ns)
    if any(report.first is None for report in reports):
        winners = first_of({report.seat: report.place_ns for report in reversed(reports)})
    else:
        winners = frozenset(report.seat for report in reports if report.first)
    close = window_ns and any(abs(at_ns - best_ns - window_ns) <= TOO_CLOSE_NS for at_ns in truth.values())
    # A seat's first report stands for its slap, and any other is a phantom.
    heard = {report.seat: report.place_ns for report in reversed(reports) if report.seat in truth}
    one, two = sorted(truth, key=truth.get)[:2]
    timed = heard.get(one) is not None and heard.get(two) is not None
    return Score(
        winners,
        None if close else winners != first_of(truth, window_ns),
        len(truth) - len(heard),
        len(reports) - len(heard),
        abs(heard[two] - heard[one] - (truth[two] - truth[one])) / US if timed else None,
        any(seat not in truth for _, seat, _ in edges),
        one not in winners,
        any(mimics_noise(edges, seat) for seat in truth),
    )


def mimics_noise(edges, seat):
    """Whether a slap opens with a short pulse and a lull, or so nearly that the kernel's stamps might."""
    start_ns = places(edges)[seat]
    times_ns = [t_ns - start_ns for t_ns, its_seat, _ in edges if its_seat == seat and t_ns > start_ns]
    return any(
        opens_ns < PULSE_US * US + TOO_CLOSE_NS and closes_ns - opens_ns >= LULL_US * US - TOO_CLOSE_NS
        for opens_ns, closes_ns in zip(times_ns[::2], times_ns[1::2], strict=False)
    )


def scores(kept):
    """One for each race of a batch. A report belongs to the last race that had begun."""
    plan, races = kept["plan"], true_races(kept)
    if "method" in plan:
        reports = [Report(t_ns, seat, t_ns) for t_ns, seat in kept["result"]["slaps"]]
    else:
        reports = [
            Report(t_us * US, seat, None if behind_us is None else behind_us * US, verdict in ("won", "tied"))
            for t_us, seat, verdict, behind_us in kept["result"]["slaps"]
        ]
    window_ns = plan.get("tie_window_us", KERNEL_GRAIN_US) * US
    return [
        score(edges, its_own, plan.get("handicap", False), window_ns)
        for edges, its_own in zip(races, _by_race(races, reports, lambda report: report.t_ns), strict=True)
    ]


def _by_race(races, items, time_ns):
    starts_ns, shared = [edges[0][0] - US for edges in races[1:]], [[] for _ in races]
    for item in items:
        shared[bisect_right(starts_ns, time_ns(item))].append(item)
    return shared


def waits(kept):
    """How long each of the box's verdicts took, and then its frame."""
    result, races, handicap = kept["result"], true_races(kept), kept["plan"]["handicap"]
    frames = result["frames"]
    for edges, verdicts_us in zip(
        races, _by_race(races, result["verdicts"], lambda t_us: t_us * US), strict=True
    ):
        for verdict_us in verdicts_us[:1]:
            truth = places(edges, handicap)
            winner = min(truth, key=truth.get)
            after = bisect_right(frames, verdict_us, key=lambda frame: frame[0])
            sent_us = next(start_us for _, is_result, start_us, _ in frames[after:] if is_result)
            yield Wait(
                "handicap" if handicap else _kind(edges, winner),
                (verdict_us * US - places(edges)[winner]) / MS,
                frames[after - 1][3] <= verdict_us,
                (sent_us - verdict_us) * US / MS,
            )


def bounces(edges):
    """The seats that made more edges than a closing and an opening."""
    return {seat for seat, count in Counter(seat for _, seat, _ in edges).items() if count > 2}


def first_bounce_ns(edges):
    """How soon either of the first two slaps is followed by another edge on its own line."""
    truth = places(edges)
    leaders = sorted(truth, key=truth.get)[:2]
    return min(t_ns - truth[seat] for t_ns, seat, _ in edges if seat in leaders and t_ns > truth[seat])


def _kind(edges, winner):
    """A rival's clean slap within the tie window has yet to be confirmed too, but it counts as clean."""
    closes_ns = places(edges)[winner] + WINDOW_NS
    stirred = {seat for t_ns, seat, _ in edges if t_ns <= closes_ns}
    unclean = stirred & bounces(edges) | stirred - places(edges).keys()
    return "burst" if unclean - {winner} else "bounce" if unclean else "clean"


def percentile(values, percent):
    """By nearest rank, so it is always a value that was seen."""
    values = sorted(values)
    return values[ceil(len(values) * percent / 100) - 1] if values else float("nan")


def shares(winners):
    """Each seat's share of the calls, a tie being split."""
    return [fmean((seat in seats) / max(1, len(seats)) for seats in winners) for seat in SEATS]


def bias_p(winners):
    """How often the shares are this uneven when every race's seats are dealt out afresh."""

    def unevenness(calls):
        return sum((share - 1 / len(SEATS)) ** 2 for share in shares(calls))

    rng, seen = Random(0), unevenness(winners)
    dealt = ([rng.sample(SEATS, len(seats)) for seats in winners] for _ in range(SHUFFLES))
    return (1 + sum(unevenness(calls) >= seen for calls in dealt)) / (1 + SHUFFLES)


def compare(some, others):
    """The difference of the means, the half-width of its 95% interval, and a permutation test's p."""
    difference = fmean(some) - fmean(others)
    spread = 1.96 * (variance(some) / len(some) + variance(others) / len(others)) ** 0.5
    rng, pool = Random(0), [*some, *others]
    total = sum(pool)
    sums = (sum(rng.sample(pool, len(some))) for _ in range(SHUFFLES))
    as_far = sum(abs(part / len(some) - (total - part) / len(others)) >= abs(difference) for part in sums)
    return difference, spread, (1 + as_far) / (1 + SHUFFLES)
