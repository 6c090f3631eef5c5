"""The bar along the top: the clock and its track, the banner, and the score."""

import re
from typing import NamedTuple

from game.engine.picture import Clock, Picture, Score
from game.engine.sides import BLUE, ORANGE, SIDE_NAMES
from game.table.model.lengths import MM_PER_INCH
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.kit.canvas import Align
from game.ui.theme import Style

HEIGHT = 64
_LENGTH = re.compile(r'\d+(\.\d+)?"')
_BANNER = Style(21)
_NOTE = Style(13.5)
_LONG_TITLE = Style(12)
_LEFT: Align = "left"
_RIGHT: Align = "right"
_SIDE = Style(19, bold=True, tracking=1.5)


class Banner(NamedTuple):
    side: int | None
    text: str
    aside: str = ""


def draw_top_bar(ui: Ui, box: Box, wing: float, title: str, picture: Picture, banner: Banner) -> None:
    """`wing` is the width of the columns on either side of the table."""
    ui.fill(box, theme.PANEL)
    ui.rule(box.move(0, box.h - 1))
    box = box.inset(theme.GUTTER, 8)
    _draw_clock(ui, box.cut_left(wing, theme.GUTTER), title, picture.clock)
    blue, versus, orange = _three(box.cut_right(wing, theme.GUTTER))
    ui.line("v", versus, colour=theme.FAINT, align="centre")
    wordy = any(ui.width(score.note, _NOTE) > blue.w - 54 for score in picture.scores)
    _draw_score(ui, blue, BLUE, picture.scores[BLUE], wordy)
    _draw_score(ui, orange, ORANGE, picture.scores[ORANGE], wordy)
    draw_banner(ui, box, banner)


def _three(box: Box) -> tuple[Box, Box, Box]:
    return box.cut_left(box.w / 2 - 12), box.cut_left(24), box


def _draw_clock(ui: Ui, box: Box, title: str, clock: Clock) -> None:
    cell = min(42 if len(title) < 14 else 34, (box.w - 112) / max(1, len(clock.track)))
    track = box.cut_right(cell * len(clock.track), 6)
    style = theme.CAPTION if ui.width(title, theme.CAPTION) <= box.w else _LONG_TITLE
    if ui.width(title, style) <= box.w:
        ui.line(title, box.cut_top(20), style, theme.DIM)
    else:
        box = box.inset(0, -4)
        ui.paragraph(title, box.cut_top(2 * style.line), style, theme.DIM)
    large = ui.width(clock.title, theme.HEADING) <= box.w and box.h >= 26
    ui.line(clock.title, box, theme.HEADING if large else theme.STRONG)
    for number, (caption, step) in enumerate(
        zip(clock.track, track.columns(len(clock.track), 4), strict=True), 1
    ):
        now = number == clock.round
        ink = theme.BACK if now else theme.TEXT if number == clock.round + 1 else theme.FAINT
        ui.plate(step, theme.ASH if now else theme.PANEL, theme.DIM if ink == theme.TEXT else theme.LINE, 5)
        step = step.inset(1, 3)
        if ui.settings.units == "centimetres" and _LENGTH.fullmatch(caption):
            ui.spot(step, tip=caption)  # the cell has no room for the unit
            caption = f"{float(caption[:-1]) * MM_PER_INCH / 10:.3g}"
        ui.line(caption or "–", step.cut_bottom(17), Style(12.5), ink, "centre")
        ui.line(str(number), step, theme.LABEL, ink, "centre")


def _draw_score(ui: Ui, box: Box, side: int, score: Score, wordy: bool) -> None:
    """A `wordy` note gets both lines, and the side's name goes over its points."""
    colour = ui.palette.sides[side]
    style = theme.TITLE if len(score.points) < 3 and not wordy else theme.HEADING
    cut, align = (box.cut_right, _RIGHT) if side == BLUE else (box.cut_left, _LEFT)
    least = max(ui.width(name, _NOTE.strong) for name in SIDE_NAMES[:2]) + 2 if wordy else 0
    points = cut(max(ui.width(score.points, style) + 8, least), 8)
    if wordy:
        ui.line(SIDE_NAMES[side], points.cut_top(19), _NOTE.strong, colour, "centre")
        ui.paragraph(
            score.note,
            box.centred(box.w, min(38, ui.height(score.note, box.w, _NOTE))),
            _NOTE,
            theme.DIM,
            align,
        )
    else:
        ui.line(SIDE_NAMES[side], box.cut_top(25) if score.note else box, theme.STRONG, colour, align)
        ui.line(score.note, box, _NOTE, theme.DIM, align)
    ui.line(score.points, points, style, colour, "centre")


def draw_banner(ui: Ui, box: Box, banner: Banner) -> None:
    colour = theme.DIM if banner.side is None else ui.palette.sides[banner.side]
    ui.plate(box, theme.mix(colour, theme.BACK, 0.85), theme.mix(colour, theme.BACK, 0.5))
    if banner.side is not None:
        tab = box.cut_left(128)
        ui.plate(tab, colour)
        ui.line(SIDE_NAMES[banner.side], tab, _SIDE, theme.BACK, "centre")
    box = box.inset(16, 1)
    spare = box.w - ui.width(banner.text, _BANNER)
    if spare >= ui.width(banner.aside, theme.NOTE) + 16:
        ui.line(banner.text, box, _BANNER)
        ui.line(banner.aside, box.cut_right(spare - 8), theme.NOTE, theme.DIM, "right")
    elif banner.aside and ui.width(banner.text, theme.LEAD) <= box.w:
        ui.line(banner.text, box.cut_top(27), theme.LEAD)
        ui.line(banner.aside, box.cut_top(16), Style(13.5), theme.DIM)
    else:
        text = f"{banner.text}  {banner.aside}".strip()
        ui.paragraph(text, box.centred(box.w, min(46, ui.height(text, box.w))))
