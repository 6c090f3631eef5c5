"""The bar along the top: the clock and its track, the banner, and the score."""

import re
from typing import NamedTuple

from game.engine.picture import Clock, Picture, Score
from game.engine.sides import BLUE, ORANGE, SIDE_NAMES
from game.table.lengths import MM_PER_INCH
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.theme import Style

HEIGHT = 64
_LENGTH = re.compile(r'\d+(\.\d+)?"')
_BANNER = Style(21)
_NOTE = Style(13.5)
_LONG_TITLE = Style(12)
_SCORE_SPILL = 40
"""How much wider than a column the score is."""
_CAPTION = Style(12.5)
_TITLE_ROOM = 112
"""What the round track leaves for the titles beside it."""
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
    _draw_clock(ui, box.cut_left(wing - theme.GUTTER, theme.GUTTER), title, picture.clock)
    rows = box.cut_right(wing + _SCORE_SPILL, theme.GUTTER).inset(0, -3).rows(2, 2)
    figures = max(ui.width(score.points, theme.HEADING) for score in picture.scores)
    for side, row in zip((BLUE, ORANGE), rows, strict=True):
        _draw_score(ui, row, side, picture.scores[side], figures)
    draw_banner(ui, box, banner)


def _draw_clock(ui: Ui, box: Box, title: str, clock: Clock) -> None:
    captions = {number: _bare(ui, caption) or "–" for number, caption in enumerate(clock.track, 1)}
    needs = {
        number: max(ui.width(caption, _CAPTION), ui.width(str(number), theme.LABEL)) + 6
        for number, caption in captions.items()
    }
    rounds = _rounds_shown(needs, clock.round, box.w - _TITLE_ROOM)
    usual = min(42 if len(title) < 14 else 34, (box.w - _TITLE_ROOM) / max(1, len(rounds)))
    cell = max([usual, *(needs[number] for number in rounds)])
    track = box.cut_right(cell * len(rounds), 6)
    style = theme.CAPTION if ui.width(title, theme.CAPTION) <= box.w else _LONG_TITLE
    if ui.width(title, style) <= box.w:
        ui.line(title, box.cut_top(20), style, theme.DIM)
    else:
        box = box.inset(0, -4)
        ui.paragraph(title, box.cut_top(2 * style.line), style, theme.DIM)
    large = ui.width(clock.title, theme.HEADING) <= box.w and box.h >= 26
    ui.line(clock.title, box, theme.HEADING if large else theme.STRONG)
    for number in rounds:
        step = track.cut_left(cell).inset(2, 0)
        now = number == clock.round
        ink = theme.BACK if now else theme.TEXT if number == clock.round + 1 else theme.FAINT
        ui.plate(step, theme.ASH if now else theme.PANEL, theme.DIM if ink == theme.TEXT else theme.LINE, 5)
        step = step.inset(1, 3)
        if captions[number] not in (clock.track[number - 1], "–"):
            ui.spot(step, tip=clock.track[number - 1])
        ui.line(captions[number], step.cut_bottom(17), _CAPTION, ink, "centre")
        ui.line(str(number), step, theme.LABEL, ink, "centre")


def _bare(ui: Ui, caption: str) -> str:
    """A cell has no room for "cm"."""
    if ui.settings.units == "centimetres" and _LENGTH.fullmatch(caption):
        return f"{float(caption[:-1]) * MM_PER_INCH / 10:.3g}"
    return caption


def _rounds_shown(widths: dict[int, float], now: int, room: float) -> list[int]:
    """As many as there is room for: this round, the last, and those nearest to this one."""
    wanted = sorted(widths, key=lambda number: (number not in (now, len(widths)), abs(number - now), -number))
    while len(wanted) * max((widths[number] for number in wanted), default=0) > room:
        wanted.pop()
    return sorted(wanted)


def _draw_score(ui: Ui, row: Box, side: int, score: Score, figures: float) -> None:
    """Such as "Blue 3 points, 1 relic". The side that would win now is lit, and says so."""
    colour = ui.palette.sides[side]
    if score.leads:
        ui.plate(row, theme.mix(colour, theme.BACK, 0.8), radius=5)
        flag = row.cut_right(62, 2).inset(3)
        ui.plate(flag, colour, radius=4)
        ui.line("Ahead", flag, _NOTE.strong, theme.BACK, "centre")
    row.cut_left(8)
    ui.line(SIDE_NAMES[side], row.cut_left(70), theme.STRONG, colour)
    ui.line(score.points, row.cut_left(figures, 6), theme.HEADING, colour, "right")
    row.cut_left(ui.line(score.unit, row, theme.NOTE.strong), 8)
    ui.line(score.note, row, _NOTE, theme.DIM)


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
