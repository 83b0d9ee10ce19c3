"""Two players for the guest, at seats 1 and 2 of a classic game. All they know is what the OLED shows."""

import random
import time

from PIL import ImageChops

from tests.kernel import guest
from tests.kernel.guest import MS
from tests.kernel.waiting import wait_for

LINES = {1: 12, 2: 13, "menu": 5}
WHO = (0, 0, 64, 48)  # a result's headline, seat and arrow, which seats 1 and 2 both read upright
TITLE = (0, 0, 72, 32)
GAP_S = 0.2  # any sooner, and the box would take a second push for part of the first


class Eyes:
    """Names a picture by comparing it with what the box's own painter draws. It can be pickled."""

    def __init__(self):
        from snapbox.box import scenes
        from snapbox.box.dialogs import Farewell
        from snapbox.rules.cards import DECK
        from snapbox.screens import draw

        players = (scenes.Player(1), scenes.Player(2))
        table = {
            (card, flips): draw(scenes.Cards("pile", players, 1, flips, top=card))
            for card in DECK
            for flips in (1, 2)
        }
        self._top_box = ImageChops.logical_xor(table[DECK[0], 1], table[DECK[0], 2]).getbbox()
        self._tops = {image.crop(self._top_box).tobytes(): card for (card, _), image in table.items()}
        self._titles = {
            draw(scene).crop(TITLE).tobytes(): name
            for scene, name in (
                (scenes.Notice("Resume game?", "Slap to play on from the last snap", "Hold"), "resume offer"),
                (Farewell(None).scene(), "farewell"),
                (scenes.Menu("Same evening?", (("Carry on", ""), ("New evening", "")), 0), "same evening"),
                (scenes.Menu("Shut down?", (("No", ""), ("Yes", "")), 0), "shut down: no"),
                (scenes.Menu("Shut down?", (("No", ""), ("Yes", "")), 1), "shut down: yes"),
            )
        }
        self._results = {
            draw(scene).crop(WHO).tobytes(): name
            for player in players
            for scene, name in (
                (scenes.Win(player, "snap", DECK[:2], "cards"), f"win {player.seat}"),
                (scenes.Fine((scenes.Slip(player, "cards", 1),), DECK[:2]), f"fine {player.seat}"),
                (scenes.Champion(player, "target"), "champion"),
            )
        }

    def read(self, image):
        """The top card, such as "QH", or a name such as "win 1" or "resume offer", or else "other"."""
        if title := self._titles.get(image.crop(TITLE).tobytes()):
            return title
        top = self._tops.get(image.crop(self._top_box).tobytes())
        return top or self._results.get(image.crop(WHO).tobytes(), "other")


def push(button, hold_ms=60):
    guest.inject(guest.press(LINES[button], hold_ns=hold_ms * MS, bounce_ns=MS))
    time.sleep(GAP_S)


class Robot:
    """It slaps at matches, and now and then at nothing. `say` hears what it does and sees."""

    def __init__(self, panel, eyes, seed, say=lambda *words: None):
        self._panel, self._eyes, self._say = panel, eyes, say
        self._random = random.Random(seed)
        self.showing = "other"
        self._slap_due = False
        self._active_at = time.monotonic()

    def look(self):
        for frame in self._panel.poll():
            before, self.showing = self.showing, self._eyes.read(frame.image)
            if before == self.showing or self.showing == "other":
                continue
            self._active_at = time.monotonic()
            if len(self.showing) > 2:
                self._say(self.showing)
                self._slap_due = False
            elif len(before) == 2:  # the old card comes back after a result, and that is no flip
                self._say("flip", self.showing)
                self._slap_due |= before[0] == self.showing[0] or self._random.random() < 0.25
        return self.showing

    def step(self):
        """Look once, and act on it."""
        self.look()
        quiet_s = time.monotonic() - self._active_at
        if self._slap_due:
            self._slap_due = False
            line = LINES[self._random.choice([1, 2])]
            time.sleep(0.11)  # the reaction floor
            self._say("slap")
            guest.pull(line, high=False)
            time.sleep(0.1)
            guest.pull(line, high=True)
        elif self.showing in ("resume offer", "same evening") or (len(self.showing) > 2 and quiet_s > 12):
            self.join()

    def join(self):
        """This also accepts an offer to resume, carries the evening on, and ends a pause."""
        if self.showing == "same evening":
            push("menu")
        push(1)
        push(2)
        self.showing, self._active_at = "other", time.monotonic()

    def play_until(self, condition, what, timeout_s=120):
        wait_for(lambda: self.step() or condition(), what, timeout_s, every_s=0.06)
