"""A roll as real dice and their sums, for the log and for the tray."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.engine.events import Rolled, Throw
from game.engine.text import bold, side_name
from game.ui import theme
from game.ui.art.tokens import die
from game.ui.kit import Box, Ui
from game.ui.theme import Style

_GAP = 4
_BETWEEN = 6
_TRAY_SIZES = ((32, Style(15)), (26, Style(14)), (21, Style(13)), (17, Style(12)))
"""Of a die, with the type beside it."""
_TUMBLE = 0.55
"""The share of a roll's time in which the dice are still turning."""


class _Item(NamedTuple):
    throw: Throw
    text: str = ""
    number: int = -1
    """Of a die."""


def _named(throw: Throw) -> Throw:
    """Bare dice say whose they are in words as well as in colour."""
    return throw if throw.label or throw.text else replace(throw, label=side_name(throw.side))


def _lead(throw: Throw) -> str:
    """What stands before the dice, and shows while they still turn."""
    need = f"{'on' if throw.label else 'Needs'} {bold(throw.need)}" if throw.need else ""
    return f"{throw.label} {need}".strip()


def _succeeded(item: _Item) -> bool | None:
    """None for a die that neither succeeds nor fails, such as one of a sum that is looked up."""
    throw = item.throw
    if item.number in throw.dim:
        return False
    return throw.passed if throw.passed is not None else True if throw.need.endswith("+") else None


def _items(throw: Throw) -> list[_Item]:
    """The dice that count come first."""
    dice = [_Item(throw, number=n) for n in sorted(range(len(throw.faces)), key=lambda n: n in throw.dim)]
    items = [_Item(throw, _lead(throw)), *dice, _Item(throw, throw.text)]
    return [item for item in items if item.text or item.number >= 0]


def _laid_out(ui: Ui, roll: Rolled, width: float, size: float, style: Style) -> list[tuple[_Item, Box]]:
    """All on one line if they fit; otherwise a line or more to each throw."""

    def breadth(item: _Item) -> float:
        return min(width, ui.width(item.text, style) + 8) if item.text else size + _GAP

    if max((len(throw.faces) for throw in roll.throws), default=0) > 4:
        size *= 0.8
    contest = len({throw.side for throw in roll.throws}) > 1
    throws = [_items(_named(throw) if contest else throw) for throw in roll.throws]
    spare = width - sum(breadth(item) for items in throws for item in items)
    apart = min(48, spare / max(1, len(throws) - 1))
    placed, x, y = [], 0.0, 0.0
    # Rows of dice are compared at a glance when they begin in one column, if that costs no extra line.
    leads = [breadth(items[0]) for items in throws if items and items[0].text]
    column = max(leads, default=0) if apart < 10 else 0
    if any(column + sum(map(breadth, items[1:])) > width for items in throws):
        column = 0
    for number, items in enumerate(throws):
        if number:
            x, y = (x + apart, y) if apart >= 10 else (0, y + size + _GAP)
        for item in items:
            if x and x + breadth(item) > width + 0.5:
                x, y = 0, y + size + _GAP
            placed.append((item, Box(x, y, breadth(item), size)))
            x = max(x + breadth(item), column if item is items[0] and item.text else 0)
    return placed


def roll_size(
    ui: Ui, roll: Rolled, widest: float, size: float, style: Style = theme.BODY
) -> tuple[float, float]:
    boxes = [box for _, box in _laid_out(ui, roll, widest, size, style)]
    texts = [text for text in (roll.text, roll.verdict) if text]
    width = min(widest, max([0, *(box.right for box in boxes), *(ui.width(text, style) for text in texts)]))
    dice = max((box.bottom + 6 for box in boxes), default=0)
    return width, dice + sum(ui.height(text, widest, style) + 3 for text in texts)


def draw_roll(
    ui: Ui,
    roll: Rolled,
    box: Box,
    widest: float,
    size: float,
    style: Style = theme.BODY,
    progress: float = 1,
    under: Callable[[int, Box], object] | None = None,
) -> None:
    """`under` draws beneath each die that has come to rest, given its place in its throw."""
    box, turning = Box(box.x, box.y, widest, box.h), max(0.0, 1 - progress / _TUMBLE)
    if roll.text:
        ui.flow(roll.text, box, style, gap=3)
    placed = _laid_out(ui, roll, widest, size, style)
    for number, (item, cell) in enumerate(placed):
        cell = cell.move(box.x, box.y + 2)
        if not item.text:
            if under and not turning:
                under(item.number, Box(cell.x, cell.y, cell.h, cell.h))
            ui.image(_die(ui, item, ui.px(cell.h), turning, number), cell.move(-_GAP / 2, -6 * turning**2))
            if not turning and (succeeded := _succeeded(item)) is not None:
                sign = Box(cell.right - cell.h * 0.48, cell.y + cell.h * 0.64, cell.h * 0.44, cell.h * 0.44)
                ui.plate(sign, ui.palette.good if succeeded else theme.BACK, theme.BACK, sign.w)
                ui.icon(
                    "end" if succeeded else "close",
                    sign,
                    sign.w * 0.8,
                    theme.BACK if succeeded else theme.DIM,
                )
        elif not turning or item.text == _lead(item.throw):
            ui.line(item.text, cell.inset(3, 0), style, theme.mix(theme.DIM, theme.TEXT, 0.5))
    box.cut_top(max((cell.bottom + 6 for _, cell in placed), default=0))
    if roll.verdict and not turning:
        ui.flow(roll.verdict, box, style)


def _die(ui: Ui, item: _Item, pixels: int, turning: float, number: int) -> pygame.Surface:
    throw = item.throw
    if not turning:
        return die(
            throw.faces[item.number], pixels, throw.side, item.number in throw.dim, ui.palette, throw.sides
        )
    face = (int(turning * 7) * 5 + number * 2) % throw.sides + 1
    spin = 420 * turning**2 * (1 if number % 2 else -1)
    return pygame.transform.rotozoom(
        die(face, pixels, throw.side, palette=ui.palette, sides=throw.sides), spin, 1 + 0.25 * turning
    )


def draw_tray(ui: Ui, box: Box, rolls: Sequence[Rolled], progress: float) -> None:
    """As many of the last rolls as there is room for, the newest last. `progress` is that of the newest."""
    ui.caption("Dice", box.cut_top(22, 2))
    if not rolls:
        ui.paragraph("Every roll is shown here, with what it needed.", box, theme.NOTE, theme.FAINT)
        return

    def height(roll: Rolled, size: float, style: Style) -> float:
        return roll_size(ui, roll, box.w, size, style)[1] + _BETWEEN

    for wanted in (2, 1):
        fitting = (
            each for each in _TRAY_SIZES if sum(height(r, *each) for r in rolls[-wanted:]) <= box.h + _BETWEEN
        )
        if size := next(fitting, None):
            break
    size, shown, room = size or _TRAY_SIZES[-1], [rolls[-1]], box.h + _BETWEEN
    room -= height(rolls[-1], *size)
    for roll in reversed(rolls[:-1]):
        if (room := room - height(roll, *size)) < 0:
            break
        shown.insert(0, roll)
    for number, roll in enumerate(shown, 1):
        row = box.cut_top(min(box.h + _BETWEEN, height(roll, *size)))
        if number > 1:
            ui.rule(row.move(0, -_BETWEEN / 2))
        draw_roll(ui, roll, row, row.w, *size, progress if number == len(shown) else 1)
