"""Both warbands at a glance, with their trays. It grows terser as the room shrinks."""

import math
from collections.abc import Callable, Collection, Iterator
from functools import partial

from game.engine.picture import Model, Picture
from game.engine.sides import SEATS, SIDE_NAMES
from game.engine.text import name
from game.ui import theme
from game.ui.art.tokens import marker
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Pixel, Spot
from game.ui.tabletop.miniatures import badge, draw_fallen, draw_portrait
from game.ui.theme import Style

_HEAD = 52
_TRAY = 20
_ROOMY, _TWO_LINES, _ONE_LINE = 52, 40, 24
_SMALL = Style(13.5)
_TRAY_NAME = Style(13)

Groups = dict[str, list[Model]]


def roster_height(picture: Picture) -> float:
    """The most that it can use."""
    return _HEAD + _ROOMY * max(sum(model.side == side for model in picture.models) for side in SEATS)


def draw_roster(
    ui: Ui,
    box: Box,
    picture: Picture,
    picked: str = "",
    click: Callable[[str], object] | None = None,
    choosable: Collection[str] = (),
    counts: bool = True,
    drag: Callable[[str, Pixel], object] | None = None,
) -> None:
    """Each model is a widget whose label is the model's id. `counts` shows how many are still to act."""
    counts = counts and picture.clock.round > 0
    inside = ui.panel(box).inset(-6, -2)
    sides = [_groups(picture, side) for side in SEATS]
    for side, head in zip(SEATS, inside.cut_top(26, 4).columns(2, 8), strict=True):
        ready = sum(model.ready for model in picture.models if model.side == side and model.base)
        ui.caption(
            SIDE_NAMES[side],
            head.inset(6, 0),
            f"{ready} to act" if ready and counts else "",
            ui.palette.sides[side],
        )
        ui.rule(head.inset(6, 0).move(0, head.h))
    across, height = _grid(ui, sides, inside.w / 2 - 4, inside.h)
    inside.w += 14  # the scroll bar's own room
    with ui.scroll("roster", inside) as content:
        columns = content.columns(2, 8)
        for groups, column in zip(sides, columns, strict=True):
            for model, cell in _cells(ui, groups, column, across, height):
                spot = ui.spot(cell, model.id, partial(click, model.id) if click else None)
                spot.drag = partial(drag, model.id) if drag and model.id in choosable else None
                _draw_model(ui, model, cell, spot, model.id == picked, model.id in choosable, not picked)
        content.cut_top(max(column.y for column in columns) - content.y - 1)


def _cells(ui: Ui, groups: Groups, column: Box, across: int, height: float) -> Iterator[tuple[Model, Box]]:
    """A tray's name has a line of its own in a list, and leads its portraits in a grid."""
    for tray, models in groups.items():
        cells: list[Box] = []
        if tray and across == 1:
            ui.line(tray, column.cut_top(_TRAY).inset(6, 0), _TRAY_NAME, theme.DIM)
        elif tray:
            row = column.cut_top(height)
            ui.rule(row, theme.BUTTON)
            ui.line(tray, row.inset(4, 0), _TRAY_NAME, theme.DIM)
            cells = row.columns(across)[_name_cells(ui, tray, column.w / across) :]
        for model in models:
            cells = cells or column.cut_top(height).columns(across)
            yield model, cells.pop(0)


def _name_cells(ui: Ui, tray: str, cell: float) -> int:
    return math.ceil((ui.width(tray, _TRAY_NAME) + 4) / cell) if tray else 0


def _groups(picture: Picture, side: int) -> Groups:
    groups: Groups = {"": []}
    for model in picture.models:
        if model.side == side:
            groups.setdefault("" if model.base else model.tray, []).append(model)
    return dict(sorted(groups.items()))


def _grid(ui: Ui, sides: list[Groups], width: float, room: float) -> tuple[int, float]:
    """How many to a row, and how high: named rows if they fit, or else the largest portraits that do."""
    listed = min((room - _TRAY * (len(g) - 1)) / max(1, sum(map(len, g.values()))) for g in sides)
    if listed >= _ONE_LINE:
        return 1, min(_ROOMY, listed)

    def size(across: int) -> float:
        cell = width / across
        rows = max(
            sum(math.ceil((len(models) + _name_cells(ui, tray, cell)) / across) for tray, models in g.items())
            for g in sides
        )
        return min(room / max(1, rows), cell)

    enough = 32 if any(len(groups) > 1 for groups in sides) else _ROOMY  # a tray reads best as one row
    across = max(range(3, 8), key=lambda across: (min(size(across), enough), across))
    return across, max(22, size(across))


def _draw_model(
    ui: Ui, model: Model, cell: Box, spot: Spot, picked: bool, choosable: bool, ring_reserves: bool
) -> None:
    """`ring_reserves` marks one that could be picked from its tray, as the table marks its own."""
    colour = ui.palette.sides[model.side]
    if picked or ui.hovering(spot):
        ui.plate(cell.inset(0, 1), theme.mix(colour, theme.BACK, 0.75) if picked else theme.BUTTON, radius=6)
    terse = cell.w < 2 * cell.h + 20
    if terse or cell.h < _TWO_LINES:
        spot.tip = f"{name(model.card.name, model.side)}: {model.status}"
    if choosable and not model.base and ring_reserves:
        ring = cell.centred(cell.h - 2, cell.h - 2) if terse else cell.copy().cut_left(cell.h).inset(1)
        ui.plate(ring, None, theme.mix(colour, theme.TEXT, 0.6), ring.h, 1.5)
    # In a grid a weapon needs room, or it lies on the next portrait.
    draw_portrait(ui, model, cell.inset(max(0, cell.h - 26) / 4) if terse else cell.cut_left(cell.h, 3))
    present = bool(model.base or model.tray)
    if model.badge and present:
        size = min(22, max(15, cell.h * 0.45 if terse else cell.h - 7))
        corner = Box(cell.right - size, cell.bottom - size, size, size) if terse else cell.cut_right(size + 8)
        ui.image(badge(ui, model, ui.px(size)), corner)
    if terse:
        draw_fallen(ui, model, ui.rect(cell.inset(cell.h / 5)).bottomright, ui.px(cell.h * 0.45))
        return
    for token in model.tokens[: 1 if cell.w < 130 else 2]:
        ui.image(marker(token.look, ui.px(18)), cell.cut_right(19))
    lively = model.ready or model.active or choosable
    ink = theme.TEXT if lively else theme.DIM if present else theme.FAINT
    if cell.h >= _TWO_LINES and model.status != model.tray:
        cell = cell.centred(cell.w, 38)
        status = theme.mix(colour, theme.TEXT, 0.55) if lively else theme.FAINT
        ui.line(model.status, cell.cut_bottom(17), _SMALL, status)
    ui.text(model.card.name, cell, theme.STRONG if cell.w > 90 else theme.NOTE.strong, ink)
