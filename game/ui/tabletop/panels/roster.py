"""A warband at a glance. Each model keeps its row for the whole game, and nothing scrolls."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.engine.picture import Model, Picture
from game.engine.sides import NEUTRAL, SIDE_NAMES
from game.engine.text import bold, percent, typed
from game.ui import theme
from game.ui.art.tokens import marker
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Pixel
from game.ui.tabletop.miniatures import draw_portrait, is_spent
from game.ui.theme import Style

_LOWEST, _HIGHEST = 21.5, 31
_WIDE, _NARROW = 270, 128
"""A row this wide has room for a weapon, and one this narrow none for a portrait."""
_LEAST_SPARE = 66
"""What a row needs beside its name, for its state in words."""
_NAME, _SMALL, _TAG = Style(16, bold=True), Style(13.5), Style(12, bold=True)
_MOST_PIPS, _MOST_TOKENS = 6, 2


class Marks(NamedTuple):
    """What the rows show of the order in hand."""

    picked: str = ""
    choosable: tuple[str, ...] = ()
    threats: tuple[tuple[str, float], ...] = ()
    """Who could harm the model where its ghost stands, and the chance."""
    target: str = ""


class Handlers(NamedTuple):
    click: Callable[[str], object]
    drag: Callable[[str, Pixel], object] | None = None


def listed_with(picture: Picture, side: int, neutrals: bool) -> tuple[Model, ...]:
    models = [model for model in picture.models if model.side == side]
    return (*models, *(model for model in picture.models if neutrals and model.side == NEUTRAL))


def draw_roster(
    ui: Ui, box: Box, picture: Picture, side: int, models: tuple[Model, ...], marks: Marks, handlers: Handlers
) -> Box:
    """Each model is a widget whose label is the model's id. Returns the room that is left."""
    head, colour = box.cut_top(22, 2), ui.palette.sides[side]
    head.cut_left(ui.line(SIDE_NAMES[side], head, theme.CAPTION, colour), 8)
    if picture.clock.round:
        ready = sum(model.ready for model in models if model.side == side)
        head.cut_left(ui.line(f"{ready} to act", head, _SMALL, theme.DIM), 8)
        ui.fitted(picture.scores[side].morale, head, _SMALL, theme.DIM, "right")
    columns = math.ceil(len(models) / max(1, box.h // _LOWEST)) or 1
    rows = math.ceil(len(models) / columns)
    grid = box.cut_top(min(box.h, rows * _HIGHEST)).inset(-5, 0)
    cells = (cell for column in grid.columns(columns, 3) for cell in column.rows(rows))
    for model, cell in zip(models, cells, strict=False):
        spot = ui.spot(cell, model.id, partial(handlers.click, model.id), tip=_states_of(model))
        spot.drag = (
            partial(handlers.drag, model.id) if handlers.drag and model.id in marks.choosable else None
        )
        if model.id == marks.picked or model.active:
            ui.plate(cell, theme.mix(ui.palette.sides[model.side], theme.PANEL, 0.76), radius=5)
        elif ui.hovering(spot):
            ui.plate(cell, theme.BUTTON, radius=5)
        draw_model_row(ui, cell.inset(4, 0), model, marks)
    return box


def _states_of(model: Model) -> str:
    left, full = model.health
    unit = model.card.health.removesuffix("s") if full == 1 else model.card.health
    health = f", {left} of {full} {unit}" if unit and model.base else ""
    return f"{model.named}: {model.status}{health}. " + ". ".join(bold(token.label) for token in model.tokens)


def draw_model_row(ui: Ui, row: Box, model: Model, marks: Marks) -> None:
    wide, present = row.w >= _WIDE, bool(model.base or model.tray)
    spare = row.w - ui.width(typed(model.card.name), _TAG)
    if row.w >= _NARROW and spare >= _LEAST_SPARE:
        draw_portrait(ui, model, row.cut_left(min(row.h, 26), 5))
    lively = present and (model.ready or model.active or model.id in marks.choosable or model.side == NEUTRAL)
    if wide:
        long = ui.width(typed(model.card.name), _TAG) > row.w - 156
        _draw_pips(ui, row.cut_right(56, 4), model)
        state = row if long else row.cut_right(92, 4)
        _draw_state(ui, state, model, marks, terse=long)
        kit = model.card.kit[0][0] if model.card.kit else model.card.role
        if (
            ui.width(typed(model.card.name), theme.NOTE.strong) <= row.w * 0.52
            and ui.width(kit, _TAG) <= row.w * 0.45
        ):
            ui.fitted(kit, row.cut_right(row.w * 0.45, 4), _SMALL, theme.DIM if lively else theme.FAINT)
    else:
        _draw_state(
            ui, row, model, marks, terse=row.w - ui.width(typed(model.card.name), _TAG) < _LEAST_SPARE
        )
    ink = theme.TEXT if lively else theme.DIM if present else theme.FAINT
    ui.fitted(typed(model.card.name), row, _NAME if wide else _NAME._replace(size=15), ink)


def _draw_state(ui: Ui, box: Box, model: Model, marks: Marks, terse: bool) -> None:
    """Cuts its room off the right of the box. With little room, only what matters most is shown."""
    risk, threat = ui.palette.risk, dict(marks.threats).get(model.id)

    def word(text: str, colour: theme.Colour, style: Style = _SMALL) -> None:
        ui.line(text, box.cut_right(ui.width(text, style), 3), style, colour)

    if model.id == marks.target and not (terse and threat is not None):
        ui.icon("shoot", box.cut_right(18, 2), 16, ui.palette.good)
    if threat is not None:
        if threat:
            word(percent(threat), risk, _SMALL.strong)
        if not (terse and threat):
            ui.icon("threat", box.cut_right(16, 1), 14, risk)
    elif model.fallen and terse:
        ui.image(marker(model.pose, ui.px(16)), box.cut_right(17, 1))
    elif model.fallen:
        tag, filled = (
            box.cut_right(min(box.w * 0.8, ui.width(model.status, _TAG) + 12), 3),
            model.pose == "stunned",
        )
        ui.plate(tag.centred(tag.w, 18), risk if filled else None, risk, 9)
        ui.line(model.status, tag, _TAG, theme.BACK if filled else risk, "centre")
    elif model.base is None:
        _draw_absence(ui, box, model, terse)
    else:
        if is_spent(model):
            ui.icon("end", box.cut_right(16, 1), 14, theme.DIM)
        for token in model.tokens[
            : (0 if model.id == marks.target or is_spent(model) else 1) if terse else _MOST_TOKENS
        ]:
            ui.image(marker(token.look, ui.px(17)), box.cut_right(18))


def _draw_absence(ui: Ui, box: Box, model: Model, terse: bool) -> None:
    if model.tray:
        words = model.edges[0].title() if len(set(model.edges)) == 1 else model.tray
        words = (words[0] if len(set(model.edges)) == 1 else "") if terse else words
        ui.fitted(
            words, box.cut_right(min(ui.width(words, _SMALL), max(66, box.w * 0.5)), 3), _SMALL, theme.DIM
        )
    elif terse and (model.escaped or model.side != NEUTRAL):
        ui.icon("escape" if model.escaped else "skull", box.cut_right(16, 1), 14, theme.FAINT)
    elif not terse:
        words = "Escaped" if model.escaped else "Not here" if model.yet_to_come else "Out"
        ui.line(words, box.cut_right(ui.width(words, _SMALL), 3), _SMALL, theme.FAINT)


def _draw_pips(ui: Ui, box: Box, model: Model) -> None:
    if model.base or model.tray:
        draw_health(ui, box.cut_right(min(box.w, 17 * model.health[1])), model)


def draw_health(ui: Ui, box: Box, model: Model) -> None:
    (left, full), colour = model.health, ui.palette.sides[model.side]
    if full > _MOST_PIPS:
        ui.line(f"{left}/{full}", box, _SMALL.strong, colour, "right")
        return
    for number, pip in enumerate(box.centred(box.w, 9).columns(full, 2.5)):
        ui.plate(pip, colour if number < left else theme.PANEL, None if number < left else theme.EDGE, 3)
