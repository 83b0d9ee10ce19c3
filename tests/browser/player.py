"""Someone at the simulator's page, whose keys and fingers go through Chromium's own input pipeline."""

from snapbox.box import scenes
from snapbox.loop.ports import monotonic_us
from tests.web.simulator import until

KEYS = dict(enumerate(["Escape", "Space", "KeyZ", "KeyQ", "KeyR", "KeyU", "KeyP", "ArrowRight", "Slash"]))
COUNT_SOUNDS = """
    window.sounds = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { sounds++; start.call(this); };
    window.decoded = 0;
    const decode = AudioContext.prototype.decodeAudioData;
    AudioContext.prototype.decodeAudioData = function (data) {
        return decode.call(this, data).finally(() => decoded++);
    };
"""


class Player:
    def __init__(self, page, sim, touch=False):
        self.page, self.sim = page, sim
        self._touch = touch
        self._fingers = {}
        self._cdp = page.context.new_cdp_session(page)
        page.goto(sim.url)
        self.wait_for_role("control")
        page.wait_for_selector("#oled[data-scene]")

    def wait_for_role(self, role):
        self.page.wait_for_selector(f"body[data-role={role}]")

    def see(self, scene, caption=""):
        words = f'[aria-label*="{caption}" i]' if caption else ""
        self.page.wait_for_selector(f"#oled[data-scene={scene}]{words}")

    def tip(self, words):
        self.page.locator("#advice", has_text=words).wait_for()

    def presses(self):
        return [[fields["seat"], fields["down"]] for kind, fields in self.sim.heard[:] if kind == "button"]

    def has_pressed(self, wanted):
        """The page's next promise comes after whatever it has sent."""
        now_us = monotonic_us()
        until(lambda: self.sim.promised_us > now_us)
        until(lambda: len(self.presses()) >= len(wanted))
        assert self.presses() == wanted

    def work(self, control):
        """Work one of the page's controls, and return once the box has heard and the keys are the table's."""
        heard = len(self.sim.heard)
        control()
        until(lambda: any(kind != "painted" for kind, _ in self.sim.heard[heard:]))
        self.sim.wait(0.001)
        self.page.wait_for_selector("body[data-keys=table]")

    def button(self, seat, down):
        """Return once the box has it."""
        presses = len(self.presses())
        if not self._touch:
            (self.page.keyboard.down if down else self.page.keyboard.up)(KEYS[seat])
        elif down:
            box = self.page.locator(f'[data-button="{seat}"]').bounding_box()
            self._fingers[seat] = {
                "id": seat,
                "x": box["x"] + box["width"] / 2,
                "y": box["y"] + box["height"] / 2,
            }
            self._send_touch("touchStart", *self._fingers.values())
        else:
            self._send_touch("touchEnd", self._fingers.pop(seat))
        until(lambda: self.presses()[presses:])

    def slap(self, after_ms, hold_ms=30):
        self.sim.slap(after_ms, hold_ms, self.button)

    def tap(self, *seats, hold_ms=30):
        self.slap(dict.fromkeys(seats, 0), hold_ms)

    def start(self, *seats):
        self.tap(*seats)
        self.sim.wait_for(scenes.Cards)

    def race(self, after_ms, matches=True):
        self.sim.next_card_that(matches)
        self.slap(after_ms)

    def choose(self, *labels):
        self.sim.choose(*labels, tap=self.tap)

    def pick(self, game):
        self.page.locator("#games").get_by_role("button", name=game.capitalize()).click()

    def change_to(self, game):
        """From the game that is on to the first card of another."""
        self.pick(game)
        self.page.get_by_role("button", name=f"Play {game}").click()
        until(lambda: getattr(self.sim.scene, "countdown_s", None))
        self.sim.wait_for(scenes.Cards)

    def picture(self):
        """The canvas, a byte a pixel."""
        script = (
            "() => [...oled.getContext('2d').getImageData(0, 0, 128, 64).data.filter((_, i) => i % 4 == 0)]"
        )
        return bytes(self.page.evaluate(script))

    def _send_touch(self, kind, *points):
        self._cdp.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
