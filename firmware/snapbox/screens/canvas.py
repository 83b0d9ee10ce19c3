"""The panel's 128x64 pixels, and the few strokes that every screen is made of."""

from functools import cache, lru_cache
from typing import Literal

from PIL import Image, ImageChops

from snapbox.basics.seats import SEATS, Places
from snapbox.screens.glyphs import ACCENT_ROOM, BODY, FACES, SMALL, Face

WIDTH, HEIGHT = 128, 64
HALF = 64
DARK, LIT = 0, 255
Align = Literal["left", "centre", "right"]
Placed = tuple[Image.Image, int, int]  # a mask, and where its top left corner goes
_TURNS = {90: Image.Transpose.ROTATE_270, 180: Image.Transpose.ROTATE_180, 270: Image.Transpose.ROTATE_90}


def turned(image: Image.Image, clockwise_deg: int) -> Image.Image:
    return image.transpose(_TURNS[clockwise_deg]) if clockwise_deg else image


@cache
def _plate(width: int, height: int, corner: int) -> Image.Image:
    """A rectangle with its corners rounded. Pillow's own curves vary between its versions."""
    mask = Image.new("1", (width, height))
    for inset in range(corner + 1):
        mask.paste(LIT, (inset, corner - inset, width - inset, height - corner + inset))
    return mask


@cache
def _edge(width: int, height: int, corner: int) -> Image.Image:
    mask = _plate(width, height, corner).copy()
    mask.paste(DARK, (1, 1), _plate(width - 2, height - 2, corner - 1))
    return mask


@cache
def _dots(width: int, height: int) -> Image.Image:
    mask = Image.new("1", (width, height))
    across = [(step, edge) for step in range(2, width - 1, 3) for edge in (0, height - 1)]
    down = [(edge, step) for step in range(2, height - 1, 3) for edge in (0, width - 1)]
    for dot in across + down:
        mask.putpixel(dot, LIT)
    return mask


@lru_cache(64)  # small, since every reaction time is a new text and would stay in memory
def _line(text: str, face: Face, align: Align, room: int) -> Placed:
    fitting = face
    for fitting in FACES[FACES.index(face) :]:
        if (width := fitting.width(text)) <= room:
            break
    else:
        text = fitting.cut(text, room)
        width = fitting.width(text)
    left = 0 if align == "left" else width // 2 if align == "centre" else width
    return fitting.mask(text), -left - 1, (face.capital - fitting.capital + 1) // 2 - ACCENT_ROOM


@lru_cache(16)
def _paragraph(text: str, width: int, height: int, align: Align) -> list[Placed]:
    for face in (BODY, SMALL):
        lines, most = face.wrap(text, width), height // face.leading
        if len(lines) <= most:
            break
    else:
        lines[most - 1 :] = [face.cut(f"{lines[most - 1]} {lines[most]}...", width)]
    leading = min(face.leading + 1, height // max(1, len(lines)))
    x, y = width // 2 if align == "centre" else 0, (height - leading * len(lines) + 1) // 2
    placed = (_line(line, face, align, WIDTH) for line in lines)
    return [(mask, x + left, y + top + row * leading) for row, (mask, left, top) in enumerate(placed)]


class Canvas:
    """Positions are top left corners unless said otherwise, and a text's top is its capitals'.

    It is drawn on as its reader sees it. `turn` is how far clockwise round the box that reader is from
    place 1, so at 90 or 270 degrees the canvas is tall. `said` gathers what is drawn, in words.
    """

    def __init__(self, paper: int = DARK, places: Places = SEATS, turn: int = 0) -> None:
        self.width, self.height = (HEIGHT, WIDTH) if turn % 180 else (WIDTH, HEIGHT)
        self.image = Image.new("1", (self.width, self.height), paper)
        self.paper, self.ink = paper, LIT - paper
        self.places, self.turn = places, turn
        self._paste = self.image.im.paste
        self._x = self._y = 0
        self.said: list[str] = []

    def picture(self) -> Image.Image:
        """As the panel shows it."""
        return turned(self.image, self.turn)

    def say(self, words: str) -> None:
        """For what is drawn as a picture. Text says itself."""
        self.said.append(words)

    def second_half(self) -> None:
        """Measure from the second square from now on. Two squares suit a wide canvas and a tall one alike."""
        self._x, self._y = self.width - HALF, self.height - HALF

    def stamp(self, mask: Image.Image, x: int, y: int, *, inverse: bool = False) -> None:
        """This calls what `Image.paste` calls, whose checks take longer than the pasting."""
        x, y = self._x + x, self._y + y
        width, height = mask.size
        self._paste(self.paper if inverse else self.ink, (x, y, x + width, y + height), mask.im)

    def centre(self, mask: Image.Image, x: int, y: int, *, inverse: bool = False) -> None:
        width, height = mask.size
        self.stamp(mask, x - width // 2, y - height // 2, inverse=inverse)

    def plate(self, x: int, y: int, width: int, height: int, corner: int = 0) -> None:
        self.stamp(_plate(width, height, corner), x, y)

    def outline(self, x: int, y: int, width: int, height: int, corner: int = 2) -> None:
        self.stamp(_edge(width, height, corner), x, y)

    def invert(self, x: int, y: int, width: int, height: int) -> None:
        box = (x, y, x + width, y + height)
        self.image.paste(ImageChops.logical_xor(self.image.crop(box), _plate(width, height, 2)), box)

    def dotted(self, x: int, y: int, width: int, height: int = 1) -> None:
        """The edge of a place where something will lie, or a light rule."""
        self.stamp(_dots(width, height), x, y)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        face: Face = BODY,
        align: Align = "left",
        *,
        room: int = WIDTH,
        inverse: bool = False,
        says: str | None = None,
    ) -> None:
        """One line. If it is wider than `room` it is set in a smaller face, and cut only after that."""
        self.say(text if says is None else says)
        mask, left, top = _line(text, face, align, room)
        self.stamp(mask, x + left, y + top, inverse=inverse)

    def paragraph(self, text: str, x: int, y: int, width: int, height: int, align: Align = "left") -> None:
        """Wrapped text, halfway down its box: smaller if need be, and cut only after that."""
        self.say(text)
        for mask, left, top in _paragraph(text, width, height, align):
            self.stamp(mask, x + left, y + top)
