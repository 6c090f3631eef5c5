"""Both warbands at a glance: each model's whole name, its wounds and its badges, and the trays."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from game.engine.picture import Model, Picture
from game.engine.sides import NEUTRAL, SEATS, SIDE_NAMES
from game.engine.text import bold, name, typed
from game.ui import theme
from game.ui.art.tokens import marker
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Pixel
from game.ui.tabletop.miniatures import badge, draw_absent, glyph
from game.ui.theme import Style

_HEAD, _TRAY, _ROW = 24, 19, 25
_GLYPH, _SIGN, _BADGE = 26, 18, 22
_MOST_SIGNS = 3
_BAR = 14
_NAME = Style(13.5, bold=True)
_TRAY_NAME = Style(13)

Row = tuple[Model | str, float]
"""A model or the name of a tray, and its height."""


def roster_height(ui: Ui, picture: Picture, width: float) -> float:
    """Of `draw_list`, with nothing scrolled out of view."""
    column = (width - _BAR - 6) / 2
    return _HEAD + 1 + max(sum(height for _, height in _rows(ui, picture, side, column)) for side in SEATS)


def draw_roster(
    ui: Ui,
    box: Box,
    picture: Picture,
    picked: str = "",
    click: Callable[[str], object] | None = None,
    counts: bool = True,
) -> None:
    """On a panel of its own."""
    inside = ui.panel(box).inset(-6, -2)
    inside.w += _BAR - 4
    draw_list(ui, inside, picture, picked, click, counts=counts)


def draw_list(
    ui: Ui,
    box: Box,
    picture: Picture,
    picked: str = "",
    click: Callable[[str], object] | None = None,
    choosable: Collection[str] = (),
    counts: bool = True,
    drag: Callable[[str, Pixel], object] | None = None,
    explain: Callable[[str], str] = lambda term: "",
) -> None:
    """Each model is a widget whose label is the model's id. `counts` shows how many are still to act."""
    heads = box.cut_top(_HEAD)
    for side, head in zip(SEATS, heads.cut_left(heads.w - _BAR).columns(2, 6), strict=True):
        ready = sum(model.ready for model in picture.models if model.side == side and model.base)
        note = f"{ready} to act" if ready and counts and picture.clock.round else ""
        ui.caption(SIDE_NAMES[side], head.inset(3, 0), note, ui.palette.sides[side])
    with ui.scroll("roster", box) as content:
        columns = content.columns(2, 6)
        for side, column in zip(SEATS, columns, strict=True):
            for model, height in _rows(ui, picture, side, column.w):
                cell = column.cut_top(height)
                if isinstance(model, str):
                    ui.line(model, cell.inset(3, 0), _TRAY_NAME, theme.DIM)
                    continue
                tip = states_of(model, explain) if _signs(model) or not (model.base or model.tray) else ""
                spot = ui.spot(cell, model.id, partial(click, model.id) if click else None, tip=tip)
                spot.drag = partial(drag, model.id) if drag and model.id in choosable else None
                if model.id == picked or ui.hovering(spot):
                    lit = theme.mix(ui.palette.sides[model.side], theme.BACK, 0.7)
                    ui.plate(cell, lit if model.id == picked else theme.BUTTON, radius=5)
                _draw_model(ui, model, cell, model.id in choosable)
        content.cut_top(max(column.y for column in columns) - content.y)


def states_of(model: Model, explain: Callable[[str], str]) -> str:
    """How it stands, with the manual's words on each state."""
    lines = [f"{name(model.card.name, model.side)}: {model.status}", explain(model.status)]
    lines += [line for token in model.tokens for line in (bold(token.label), explain(token.label))]
    return "\n".join(dict.fromkeys(filter(None, lines)))


def _rows(ui: Ui, picture: Picture, side: int, width: float) -> Iterator[Row]:
    """Neutrals stand under the second side, and only while they are on the table."""
    trays: dict[str, list[Model]] = {}
    for model in picture.models:
        if model.side == side:
            trays.setdefault("" if model.base else model.tray, []).append(model)
    neutrals = [
        model for model in picture.models if model.side == NEUTRAL and model.base and side == SEATS[-1]
    ]
    for tray, models in (*sorted(trays.items()), (SIDE_NAMES[NEUTRAL], neutrals)):
        if tray and models:
            yield tray, _TRAY
        for model in models:
            room = width - _GLYPH - _SIGN * len(_signs(model)) - _BADGE * _has_badge(model)
            yield model, max(_ROW, ui.height(typed(model.card.name), room, _NAME) + 2)


def _has_badge(model: Model) -> bool:
    return bool(model.badge and (model.base or model.tray))


def _signs(model: Model) -> list[str]:
    fallen = [model.pose] if model.pose in ("down", "stunned") else []
    return [*fallen, *(token.look for token in model.tokens)][:_MOST_SIGNS] if model.base else []


def _draw_model(ui: Ui, model: Model, cell: Box, choosable: bool) -> None:
    present, portrait = bool(model.base or model.tray), cell.cut_left(_GLYPH)
    if present:
        ui.image(glyph(ui, model, ui.px(21)), portrait)
    else:
        draw_absent(ui, model, portrait.centred(21, 21))
    if _has_badge(model):
        ui.image(badge(ui, model, ui.px(17)), cell.cut_right(_BADGE))
    for look in _signs(model):
        ui.image(marker(look, ui.px(17)), cell.cut_right(_SIGN))
    lively = model.ready or model.active or choosable
    ink = (
        theme.TEXT if lively else theme.DIM if present else ui.palette.good if model.escaped else theme.FAINT
    )
    words = typed(model.card.name)
    ui.paragraph(words, cell.centred(cell.w, ui.height(words, cell.w, _NAME)), _NAME, ink)
    if not (present or model.escaped):
        ui.rule(Box(cell.x, cell.centery, min(cell.w, ui.width(words, _NAME)), 1), theme.FAINT)
