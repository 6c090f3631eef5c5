"""The one palette, the one scale and the type."""

from typing import NamedTuple

Colour = tuple[int, int, int]

BACK: Colour = (14, 15, 18)
PANEL: Colour = (23, 25, 30)
BUTTON: Colour = (34, 37, 44)
LINE: Colour = (52, 56, 66)
EDGE: Colour = (78, 84, 98)
TEXT: Colour = (238, 233, 223)
DIM: Colour = (169, 168, 166)
FAINT: Colour = (128, 129, 134)
ACCENT: Colour = (77, 166, 255)
SELECTED: Colour = (23, 48, 78)
ASH: Colour = (217, 214, 224)
WOOD: Colour = (84, 66, 46)


class Palette(NamedTuple):
    """The colours that carry meaning."""

    sides: tuple[Colour, Colour, Colour]  # Blue, Orange, neutral
    relic: Colour
    risk: Colour
    good: Colour


PALETTES = {
    "standard": Palette(
        ((77, 166, 255), (255, 143, 46), (200, 170, 245)), (242, 215, 102), (255, 107, 125), (126, 217, 150)
    ),
    # Nothing here is told apart by red against green, and the sides differ in lightness too.
    "colour-blind": Palette(
        ((64, 140, 255), (255, 176, 32), (236, 236, 244)), (255, 246, 176), (255, 110, 199), (130, 230, 240)
    ),
}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


DESIGN_SIZE = (1920, 1080)
"""A design unit is one pixel in a window of this size."""

LEAST_ROOM = (1536, 864)
"""Whatever the window and the UI scale, a screen has at least this many design units."""

_READABLE_SCALE = 1280 / LEAST_ROOM[0]

GUTTER = 16
RADIUS = 8


def scale_for(window: tuple[int, int], ui_scale: float) -> float:
    """Pixels to a design unit."""

    def fitting(room: tuple[int, int]) -> float:
        return min(window[0] / room[0], window[1] / room[1])

    largest = fitting(LEAST_ROOM)
    usual = min(max(fitting(DESIGN_SIZE), _READABLE_SCALE), largest)
    return min(usual * ui_scale, largest)


class Style(NamedTuple):
    size: float
    bold: bool = False
    tracking: float = 0  # Above 0, the text is set in spaced capitals.

    @property
    def line(self) -> float:
        """From one line of a paragraph to the next."""
        return round(self.size * 1.42)

    @property
    def strong(self) -> "Style":
        return self._replace(bold=True)


BANNER = Style(46, bold=True)
TITLE = Style(32, bold=True)
FIGURE = Style(28, bold=True)
HEADING = Style(22, bold=True)
LABEL = Style(19, bold=True)
LEAD = Style(19)
BODY = Style(16)
STRONG = Style(16, bold=True)
NOTE = Style(14.5)
CAPTION = Style(13, bold=True, tracking=1.2)
