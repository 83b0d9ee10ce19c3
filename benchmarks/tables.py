"""The results against the goals, and beside the peers, as Markdown. Only results that are there get a row."""

from typing import NamedTuple

from benchmarks import scoring
from benchmarks.jobs import DEBOUNCES_MS, PEERS
from benchmarks.races import HEAD_START_NS, MS, US
from benchmarks.scoring import percentile

CHANCE = 0.01  # a p-value below this is beyond chance
QUICK_BOUNCE_US = 50
MIXED = ("loaded", "table", "party", "handicap")


class Row(NamedTuple):
    measure: str
    figure: str
    goal: str = ""
    met: bool | None = None


class Results:
    def __init__(self, kept):
        self.kept = kept
        self.scores = {name: scoring.scores(one) for name, one in kept.items() if "races" in one["plan"]}

    def named(self, *prefixes):
        return [name for name in sorted(self.kept) if name.startswith(prefixes)]

    def of_box(self, *prefixes):
        return [score for name in self.named(*prefixes) for score in self.scores[name]]

    def of_peer(self, name, noisy=False):
        """Its batch ends with the races that have noise just before a slap."""
        split = self.kept[name]["plan"]["mixed"]
        return self.scores[name][split:] if noisy else self.scores[name][:split]

    def readers(self):
        """Each one's name, debounce, races under load, and races with noise just before a slap."""
        if self.named("loaded"):
            yield "snapbox", None, self.of_box("loaded"), self.of_box("noise")
        for method, title in PEERS.items():
            for debounce_ms in DEBOUNCES_MS:
                if (name := f"{method}-{debounce_ms}") in self.kept:
                    yield title, debounce_ms, self.of_peer(name), self.of_peer(name, noisy=True)

    def faults(self):
        """What must never happen, however slow the machine."""
        for name in self.named(*MIXED, "skew", "deck"):
            result = self.kept[name]["result"]
            if any(counts := mistakes(self.scores[name])):
                yield "{}: {} wrong winners, {} lost slaps, {} phantom slaps".format(name, *counts)
            if result["saved_slaps"] != len(result["slaps"]):
                yield f"{name}: {len(result['slaps'])} slaps were judged and {result['saved_slaps']} saved"
            if len(result["verdicts"]) != len(result["truths"]):
                yield f"{name}: {len(result['truths'])} races had {len(result['verdicts'])} results"
            if self.kept[name]["plan"]["loaded"] and not (result["hog_s"] and min(result["snapshots"])):
                yield f"{name}: the hog or a viewer did nothing"
        noisy = self.of_box("noise")
        if any(counts := (robberies(noisy), *mistakes(noisy)[1:])):
            yield "noise: {} races given to a later slap, {} lost slaps, {} phantom slaps".format(*counts)
        for name in self.named(*PEERS):
            if not errors_us(self.scores[name]):
                yield f"{name}: it timed no race"


def plain(scores):
    """All but the races in which a bounce mimics noise. Their winners and margins are reported apart."""
    return [score for score in scores if not score.mimic]


def mistakes(scores):
    """Wrong winners in the plain races, and lost and phantom slaps in all."""
    wrong = sum(bool(score.wrong) for score in plain(scores))
    return wrong, sum(score.lost for score in scores), sum(score.phantom for score in scores)


def robberies(scores):
    return sum(score.robbed for score in scores)


def errors_us(scores):
    return [score.error_us for score in plain(scores) if score.error_us is not None]


def _spread(values, unit="ms"):
    return f"{percentile(values, 99):.1f} {unit} (median {percentile(values, 50):.1f}, n = {len(values):,})"


def _accuracy(results):
    scores = results.of_box(*MIXED)
    counts, close = mistakes(scores), sum(score.wrong is None for score in plain(scores))
    figure = "{}, {}, {} in {:,} races ({} too close to the tie limit to score)".format(
        *counts, len(plain(scores)), close
    )
    yield Row("Wrong winners, lost slaps, phantom slaps", figure, "0", not any(counts))
    mimics = [score for score in scores if score.mimic]
    figure = f"{_wrong(mimics)} more races; a later slap won {robberies(mimics)}"
    met = not any(score.wrong for score in mimics)
    yield Row("… wrong where a switch's own bounce mimics noise", figure, "0", met)
    errors = errors_us(results.of_box("loaded"))
    p99_us = percentile(errors, 99)
    yield Row("Error in the margin, p99, under load", _spread(errors, "µs"))
    steady = [
        score
        for name in results.named("loaded")
        for score, edges in zip(results.scores[name], scoring.true_races(results.kept[name]), strict=True)
        if scoring.first_bounce_ns(edges) > QUICK_BOUNCE_US * US
    ]
    yield Row(f"… where neither switch bounces within {QUICK_BOUNCE_US} µs", _spread(errors_us(steady), "µs"))
    if all(f"{method}-0" in results.kept for method in PEERS):
        peers = {method: percentile(errors_us(results.of_peer(f"{method}-0")), 99) for method in PEERS}
        above_us = p99_us - peers["gpiod"]
        yield Row("… less bare gpiod's", f"{above_us:+.1f} µs")
        ratios = [peers[method] / p99_us for method in ("gpiozero", "rpi-gpio")]
        figure = "{:,.0f} and {:,.0f} times".format(*ratios)
        yield Row("… gpiozero's and RPi.GPIO's, against it", figure, "over 100", min(ratios) > 100)


def _noise(results):
    scores = results.of_box("noise")
    robbed = robberies(scores)
    measure = "A later slap wins, after noise on a slapper's own lead"
    yield Row(measure, f"{robbed} of {len(scores)}", "0", not robbed)
    yield Row("… or a tie is made or broken", _wrong([score for score in scores if not score.robbed]))


def _bias(results):
    for name, measure, fair in (
        ("skew", "Seat shares, with lowest pin first", True),
        ("skew-no-window", "… with a tie window of 0", False),
    ):
        winners = [score.winners for score in results.scores[name]]
        shares, p = scoring.shares(winners), scoring.bias_p(winners)
        figure = f"{min(shares):.1%} to {max(shares):.1%} (p = {p:.2g}, n = {len(winners)})"
        yield Row(measure, figure, "even" if fair else "uneven", (p >= CHANCE) == fair)


def _speed(results):
    waits = [
        wait for name in results.named("loaded", "handicap") for wait in scoring.waits(results.kept[name])
    ]

    def verdicts_ms(kind):
        return [wait.verdict_ms for wait in waits if wait.kind == kind]

    clean = verdicts_ms("clean")
    yield Row(
        "Clean winning edge to verdict, p99, under load", _spread(clean), "10 ms", percentile(clean, 99) <= 10
    )
    yield Row("… if the winner's switch bounces", _spread(verdicts_ms("bounce")))
    yield Row("… with a rival's unconfirmed burst", _spread(verdicts_ms("burst")))
    yield Row(f"… with a head start of {HEAD_START_NS // MS} ms", _spread(verdicts_ms("handicap")))
    free, busy = ([wait.frame_ms for wait in waits if wait.bus_free == state] for state in (True, False))
    p99_ms = percentile(free, 99)
    yield Row("Verdict to result on the bus, p99, under load", _spread(free), "5 ms", p99_ms <= 5)
    if "plain-frame" in results.kept:
        luma_ms = results.kept["plain-frame"]["result"]
        figure = f"{p99_ms / luma_ms:.2f} of its {luma_ms:.1f} ms"
        yield Row("… against luma's canvas and `display`, unloaded", figure, "0.5", p99_ms <= luma_ms / 2)
    yield Row("… if a card was being drawn or sent", _spread(busy), "5 ms", percentile(busy, 99) <= 5)


def _flips(results):
    for measure, prefixes, with_firsts in (
        ("Deciding a flip to its frame sent: match less other, pictures", ("loaded", "table", "skew"), True),
        ("… pictures, but for each game's first", ("loaded", "table", "skew"), False),
        ("… playing cards", ("party",), True),
        ("… playing cards, but for each game's first", ("party",), False),
        ("… an own deck, but for each game's first", ("deck",), False),
    ):
        flips = [
            (match, took_us)
            for name in results.named(*prefixes)
            for match, took_us, first in results.kept[name]["result"]["flips"]
            if with_firsts or not first
        ]
        matches, others = ([took_us for match, took_us in flips if match == kind] for kind in (True, False))
        if min(len(matches), len(others)) > 1:
            difference_us, spread_us, p = scoring.compare(matches, others)
            figure = f"{difference_us:+.0f} ± {spread_us:.0f} µs in {percentile(others, 50) / 1000:.0f} ms"
            yield Row(measure, f"{figure} (p = {p:.2g}, n = {len(flips):,})", "none", p >= CHANCE)


def _costs(results):
    lobby, start, replay = (results.kept[name]["result"] for name in ("lobby", "start-up", "replay"))
    percent, buttons = lobby["alone"]["idle_percent"], lobby["gpiozero_percent"]
    yield Row("CPU in a still lobby", f"{percent:.2f}% of a core", "0.5%", percent < 0.5)
    figure = f"{percent / buttons:.2f} of their {buttons:.1f}%"
    yield Row("… against gpiozero `Button`s", figure, "0.1", percent < buttons / 10)
    yield Row("… with the scoreboard and its viewers", f"{lobby['scoreboard']['idle_percent']:.2f}%")
    ratio = start["snapbox"] / start["luma"]
    figure = f"{ratio:.2f} times its {start['luma']:.0f} ms"
    yield Row("CPU to the first picture, against a bare luma script", figure, "1.5", ratio <= 1.5)
    for measure, name, goal_mb in (
        ("Resident memory", "alone", 45),
        ("… with the scoreboard", "scoreboard", 75),
    ):
        yield Row(
            measure, f"{lobby[name]['rss_mb']:.1f} MB", f"{goal_mb} MB", lobby[name]["rss_mb"] <= goal_mb
        )
    ratio = replay["tenfold_ms"] / replay["once_ms"]
    measure = f"Replaying {10 * replay['calls']:,} calls, against {replay['calls']:,}"
    yield Row(measure, f"{ratio:.1f} times", "11", ratio <= 11)


def _growth(results):
    sizes_mb = results.kept["growth"]["result"]
    grown_mb = max(sizes_mb) - sizes_mb[0]
    yield Row(
        f"Growth in memory over {len(sizes_mb) - 1:,} games", f"{grown_mb:.2f} MB", "2 MB", grown_mb < 2
    )


def _markdown(*rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def goals(results, parts):
    makers = [
        ("box", _accuracy),
        ("noise", _noise),
        ("bias", _bias),
        ("box", _speed),
        ("box", _flips),
        ("costs", _costs),
        ("growth", _growth),
    ]
    rows = (row for part, make in makers if part in parts for row in make(results))
    marks = {True: "yes", False: "**no**", None: ""}
    return _markdown(("Measure", "Figure", "Goal", "Met"), *((*row[:3], marks[row.met]) for row in rows))


def _wrong(scores):
    return f"{sum(bool(score.wrong) for score in scores)} of {len(scores):,}"


def side_by_side(results):
    rows = [
        (
            "Reader",
            "Debounce",
            "Wrong winners",
            "… with no noise",
            "Lost",
            "Phantom",
            "Margin error: median",
            "p99",
            "Wrong if a bounce mimics noise",
            "Wrong after noise on its own lead",
            "… and a later slap won",
        )
    ]
    for title, debounce_ms, scores, noisy in results.readers():
        debounce = {None: "its filter", 0: "none"}.get(debounce_ms, f"{debounce_ms} ms")
        quiet = [score for score in plain(scores) if not score.noisy]
        counts = (_wrong(plain(scores)), _wrong(quiet), *(f"{count:,}" for count in mistakes(scores)[1:]))
        errors = (percentile(errors_us(scores), percent) for percent in (50, 99))
        errors = (f"{us:.1f} µs" if us < 100 else f"{us:,.0f} µs" for us in errors)
        apart = (_wrong([score for score in scores if score.mimic]), _wrong(noisy), str(robberies(noisy)))
        rows.append((title, debounce, *counts, *errors, *apart))
    return _markdown(*rows)
