"""Whole games in Chromium, with a TV and several phones at once.

A match stays up until it is called and nobody runs out of patience, so a slow machine changes no result.
"""

import io
import os
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from snapbox.box.commands import NewEvening
from snapbox.box.messages import Finished
from snapbox.box.stages import celebration
from snapbox.history.archive import finished_records
from snapbox.rules.games.points_game import PointsGame
from snapbox.web.tv import phones, television
from tests.browser.player import COUNT_SOUNDS
from tests.web.simulator import until
from tests.web.tv.evening import TvEvening, hurry

expect = pytest.importorskip("playwright.sync_api", reason="needs the browser extra").expect

LONG_US = 60_000_000
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
# Holds everything that the page sends for `wifi.outMs`, and all that it hears for `wifi.backMs`, in order.
WIFI = """
window.wifi = {outMs: %d, backMs: %d, heard: ""};
const inTurn = () => { let last = Promise.resolve(); return (ms, job) => {
  const due = new Promise((resolve) => setTimeout(resolve, ms));
  last = last.then(() => due).then(job);
}};
window.WebSocket = class extends WebSocket {
  out = inTurn(); back = inTurn();
  send(text) { this.out(wifi.outMs, () => this.readyState === 1 && super.send(text)); }
  set onmessage(hear) {
    super.onmessage = hear && ((event) => {
      wifi.heard += event.data;
      this.back(wifi.backMs, () => hear(event));
    });
  }
};
"""
PADS = """
const pad = (index, id, length) =>
  ({index, id, timestamp: 0, buttons: Array.from({length}, () => ({pressed: false}))});
window.pads = [pad(0, "Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 02fd)", 17),
               pad(1, "Logitech Buzz(tm) Controller V1 (Vendor: 054c Product: 0002)", 20), null, null];
navigator.getGamepads = () => pads;
window.tapPad = async (index, ...buttons) => {
  dispatchEvent(new Event("gamepadconnected"));
  for (const pressed of [true, false]) {
    for (const button of buttons) pads[index].buttons[button].pressed = pressed;
    pads[index].timestamp = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
};
"""


@pytest.fixture
def evening(tmp_path, monkeypatch):
    hurry(monkeypatch.setattr, result_us=600_000)
    monkeypatch.setattr(PointsGame, "card_time_us", lambda table, _: LONG_US if table.match else 30_000)
    monkeypatch.setattr(celebration, "PAGE_US", LONG_US)
    monkeypatch.setattr(phones, "PATIENCE_US", LONG_US)
    monkeypatch.setattr(television, "PATIENCE_US", LONG_US)
    monkeypatch.setattr("snapbox.rules.games.party.Party.match_chance", 0.6)
    made = []

    def make(**options):
        made.append(TvEvening(tmp_path, **options))
        return made[-1]

    yield make
    for one in made:
        one.close()


@pytest.fixture
def open_tv(new_page):
    def make(party):
        tv = new_page(viewport={"width": 960, "height": 540}, reduced_motion="reduce")
        tv.add_init_script(PADS + COUNT_SOUNDS)
        tv.goto(f"{party.url}tv/#{party.code}")
        expect(tv.locator("#scene > *").first).to_be_visible()
        return tv

    return make


@pytest.fixture
def join(new_page):
    def make(link, name, delay_ms=0):
        phone = new_page(**PHONE)
        phone.add_init_script(WIFI % (delay_ms, delay_ms))
        phone.goto(link)
        phone.fill("#name", name)
        picture(phone, "name")
        phone.press("#name", "Enter")
        expect(phone.locator("#who")).to_have_text(name)
        return phone

    return make


def picture(page, name):
    if folder := os.environ.get("SNAPBOX_PICTURES"):
        page.screenshot(path=Path(folder, f"live-{name}.png"))


def slap(phone):
    phone.touchscreen.tap(187, 400)


def next_match(party, tv, race):
    """Wait until the TV shows the pair for race number `race`, and then as long as a quick hand would."""

    def showing():
        scene, game = party.state.scene, party.state.game
        pair = getattr(scene, "top", None) and scene.under[0] and scene.top[0] == scene.under[0][0]
        return pair and len(game.races) == race

    until(showing)
    top = party.state.scene.top[0].replace("T", "10")
    expect(tv.locator(f".pile .card[aria-label^='{top} of']")).to_have_count(2)
    tv.wait_for_timeout(200)


def test_a_game_for_three_phones_from_the_qr_code_to_the_history(evening, open_tv, join, tmp_path):
    party = evening(points=3)
    tv = open_tv(party)
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(tv.locator(".invite").screenshot())))
    assert found.text == f"{party.url}#{party.code}"
    ann, bo, cy = join(found.text, "Ann", delay_ms=300), join(found.text, "Bo"), join(found.text, "<b>Cy")
    expect(tv.locator(".seat .name")).to_have_text(["Ann", "Bo", "<b>Cy"])
    picture(bo, "lobby")
    slap(bo)

    # Ann presses first, and Bo's slap is the first to arrive.
    next_match(party, tv, 0)
    slap(ann)
    ann.wait_for_timeout(100)
    slap(bo)
    expect(ann.locator("#verdict")).to_contain_text("You won it!")
    expect(ann.locator("#score")).to_have_text("1 point")
    picture(ann, "won")

    next_match(party, tv, 1)
    cy.reload()
    expect(cy.locator("#advice")).to_have_text("Watch the TV!")
    expect(cy.locator("#number")).to_have_text("3")
    slap(cy)
    expect(tv.locator(".plate .count")).to_have_text(["1", "0", "1"])

    next_match(party, tv, 2)
    tv.reload()
    expect(tv.locator(".shout")).to_have_text("Paused")
    expect(bo.locator("#advice")).to_contain_text("Paused")
    bo.wait_for_timeout(2_000)  # a pause ignores slaps that may have been meant for the cards
    slap(bo)
    for race in (2, 3):
        next_match(party, tv, race)
        slap(ann)
    expect(tv.locator(".champion")).to_have_text("Ann")
    expect(tv.locator(".plate .count")).to_have_text(["3", "0", "1"])
    expect(ann.locator("#advice")).to_contain_text("Game over")

    until(lambda: party.of(Finished))
    assert [(one.seat, one.left_with) for one in party.of(Finished)[0].summary.results] == [
        (1, 3),
        (2, 0),
        (3, 1),
    ]
    assert tv.evaluate("sounds") > 0
    assert '"cards"' not in bo.evaluate("wifi.heard")
    bo.click("#host")
    expect(bo.locator("#view-host")).to_contain_text("junior")
    bo.go_back()
    expect(bo.locator("#advice")).to_contain_text("Game over")
    party.close()
    assert len(list(finished_records(tmp_path))) == 1


def test_a_key_a_gamepad_and_buzzers_play_beside_a_phone(evening, open_tv, join, monkeypatch):
    party = evening(points=1)
    tv = open_tv(party)
    phone = join(f"{party.url}#{party.code}", "Ann")
    monkeypatch.setattr("snapbox.box.stages.lobby.COUNTDOWN_S", 600)
    for count, press in enumerate(
        (lambda: tv.keyboard.press("z"), "tapPad(0, 2)", "tapPad(1, 5)", "tapPad(1, 15)"), 2
    ):
        press() if callable(press) else tv.evaluate(press)
        expect(tv.locator(".seat .how")).to_have_count(count)
    tv.evaluate("tapPad(1, 1)")  # a buzzer's small buttons do nothing
    expect(tv.locator(".seat .how")).to_have_text(["Phone", "Key Z", "Gamepad 1", "Buzzer 6", "Buzzer 8"])

    tv.keyboard.press("Enter")
    expect(tv.locator(".choice.on")).to_have_text("Options")
    slap(phone)
    expect(tv.locator(".choice.on")).to_contain_text("party")
    monkeypatch.setattr("snapbox.box.stages.lobby.COUNTDOWN_S", 1)
    monkeypatch.setattr("snapbox.box.play.announcer.RESULT_US", LONG_US)
    monkeypatch.setattr("snapbox.box.play.announcer.BRIEF_US", LONG_US)
    tv.keyboard.down("z")
    expect(tv.locator(".choice.armed")).to_be_visible()
    tv.keyboard.up("z")

    next_match(party, tv, 0)
    tv.evaluate("tapPad(1, 5, 15)")  # one report, so one stamp
    expect(tv.locator(".shout")).to_have_text("Dead heat!")
    expect(tv.locator(".lane.tied .name")).to_have_text(["Seat 4", "Seat 5"])


def test_a_drummed_phone_stays_put_and_says_when_a_slap_or_the_box_is_lost(
    evening, open_tv, join, monkeypatch
):
    monkeypatch.setattr(phones, "PATIENCE_US", 370_000)
    monkeypatch.setattr("snapbox.box.stages.lobby.Lobby.tap", lambda *_: None)
    party = evening()
    tv = open_tv(party)
    phone = join(f"{party.url}#{party.code}", "Ann")
    touch = phone.context.new_cdp_session(phone)
    touch.send(
        "Input.synthesizeTapGesture", {"x": 187, "y": 330, "tapCount": 2, "gestureSourceType": "touch"}
    )
    touch.send(
        "Input.synthesizeTapGesture", {"x": 187, "y": 330, "duration": 900, "gestureSourceType": "touch"}
    )
    touch.send(
        "Input.synthesizePinchGesture", {"x": 187, "y": 330, "scaleFactor": 2, "gestureSourceType": "touch"}
    )
    assert phone.evaluate("[visualViewport.scale, scrollY, String(getSelection())]") == [1, 0, ""]

    phone.evaluate("wifi.outMs = 900")
    expect(tv.locator(".seat .how")).to_have_text("No signal")
    slap(phone)
    expect(phone.locator("#verdict")).to_have_text("Too late to count")
    picture(phone, "late")
    phone.evaluate("wifi.outMs = 0")

    party.close()
    expect(phone.locator("#verdict")).to_have_text("No signal")
    expect(tv.locator("#why")).to_contain_text("The TV has lost snapbox")
    picture(phone, "lost")
    picture(tv, "tv lost")
    party = evening(port=party.port)
    expect(tv.locator(".shout")).to_have_text("Same evening?")
    expect(phone.locator("#advice")).to_have_text("The TV has a question.")

    party.ask(NewEvening())
    expect(tv.locator(".seat.free")).to_have_count(8)
    expect(tv.locator(".invite b")).to_have_text(party.code)
    phone.fill("#code", party.codes[0])
    phone.press("#code", "Enter")
    expect(phone.locator("#refusal")).to_have_text("That is not tonight's code.")
    picture(phone, "code")
    phone.fill("#code", party.code)
    phone.press("#code", "Enter")
    phone.click("#by-name button")  # it remembers the name, and that it is that Ann
    expect(tv.locator(".seat .name")).to_have_text(["Ann"])


def test_a_second_screen_needs_the_code_and_has_to_ask(evening, open_tv, new_page):
    party = evening()
    first, second = open_tv(party), new_page(viewport={"width": 960, "height": 540})
    second.goto(f"{party.url}tv")
    second.fill("#code", party.code)
    second.press("#code", "Enter")
    expect(second.locator("#why")).to_have_text("Another screen is the TV.")
    picture(second, "second")
    second.click("#go")
    expect(second.locator(".invite")).to_be_visible()
    expect(first.locator("#why")).to_have_text("Another screen is the TV.")


@pytest.mark.parametrize("path", ["", "tv/"])
def test_an_older_browser_is_told_so(evening, new_page, path):
    page = new_page()
    page.add_init_script("CSS.supports = (property, value) => !value.includes('clamp')")
    page.goto(evening().url + path)
    expect(page.locator("#too-old")).to_contain_text("too old for snapbox")


def test_a_phones_clock_is_matched_through_delay_drift_and_sleep(evening, new_page):
    page = new_page()
    page.goto(f"{evening().url}static/seats.css")
    errors_ms = page.evaluate("""async () => {
        const clock = new (await import("/static/clock.js")).Clock(), errors = [];
        let [boxMs, sleptMs] = [0, 0];
        const pageMs = (t) => 5e5 + t * 1.0001 - sleptMs;
        function ping(times) {
            for (let n = 0; n < times; n++, boxMs += 400) {
                const [out, back] = [150 + (n * 7) % 30, 150 + (n * 11 + 5) % 30];
                clock.sample(pageMs(boxMs - out), boxMs * 1000, pageMs(boxMs + back));
            }
            errors.push(clock.ready ? Math.abs(clock.boxUs(pageMs(boxMs)) / 1000 - boxMs) : null);
        }
        ping(5); ping(30); ping(3000);
        sleptMs = 2000;
        ping(1); ping(30);
        return errors;
    }""")
    assert [None if error is None else error < 2 for error in errors_ms] == [None, True, True, None, True]
