"""The card that tells what an order would do: each modifier, the exact odds, or why it is not allowed."""

from collections.abc import Sequence
from fractions import Fraction

from game.engine.forecast import Chance, Forecast, Tone
from game.engine.text import percent
from game.table.bases import Base
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.tabletop.pen import Pen
from game.ui.theme import Colour, Style

_ROW = 21
_SMALL = Style(13.5)
_SEGMENTS = 36
_TIDY = 1296
"""A fraction with no larger a denominator is shown beside its percentage."""


def success(forecast: Forecast) -> Fraction:
    return sum((chance.odds for chance in forecast.chances if chance.tone == "good"), Fraction(0))


def ink(ui: Ui, tone: Tone) -> Colour:
    return {"good": ui.palette.good, "bad": ui.palette.risk, "plain": theme.DIM}[tone]


def draw_odds_card(pen: Pen, forecast: Forecast, title: str, beside: Base, brief: bool = False) -> None:
    """`brief` leaves out all but the odds."""
    pen.precious.append(pen.square(beside, 10))
    pen.later(lambda: _draw_card(pen, forecast, title, beside, brief))


def _draw_card(pen: Pen, forecast: Forecast, title: str, beside: Base, brief: bool) -> None:
    ui, chances = pen.ui, forecast.chances
    modifiers = () if brief or forecast.refusal else forecast.modifiers
    listed = (*(chances if len(chances) > 2 else ()), *(() if brief else forecast.also))
    notes = [(note.text, ink(ui, note.tone)) for note in forecast.notes if not brief]
    notes = [(forecast.refusal, ui.palette.risk)] if forecast.refusal else notes
    rows = (*modifiers, *((chance.label, "100% 1000/1000") for chance in listed))
    widths = (ui.width(f"{label}   [b]{value}[/]", theme.NOTE) for label, value in rows)
    width = min(400, max(236 if chances or notes else 0, ui.width(title, theme.STRONG), *widths))
    odds = (20 + (54 if len(chances) <= 2 else 0)) if chances else 0
    words = sum(ui.height(text, width, theme.NOTE) + 2 for text, _ in notes)
    height = ui.height(title, width, theme.STRONG) + 2 + odds + _ROW * len(rows) + words
    clear = beside.radius * pen.camera.scale + ui.px(14)
    box = pen.place((width + 26, height + 18), pen.camera.pixel(beside.at), clear)
    with ui.floating():
        ui.plate(box, theme.BACK, ui.palette.risk if forecast.refusal else theme.EDGE)
        box = Box(box.x + 13, box.y + 9, width, height + 1)
        ui.flow(title, box, theme.STRONG, gap=2)
        for label, value in modifiers:
            ui.fact(box.cut_top(_ROW), label, value, style=theme.NOTE)
        if chances:
            _draw_bar(ui, box.cut_top(20).inset(0, 4), chances)
            if len(chances) <= 2:
                _draw_figures(ui, box.cut_top(54), chances)
        for chance in listed:
            if chances and chance in forecast.also[:1]:
                ui.rule(box)
            _draw_row(ui, box.cut_top(_ROW), chance)
        for text, colour in notes:
            ui.flow(text, box, theme.NOTE, colour, gap=2)


def _exactly(odds: Fraction) -> str:
    return str(odds) if 1 < odds.denominator <= _TIDY else ""


def _draw_bar(ui: Ui, box: Box, chances: Sequence[Chance]) -> None:
    """Good results stand tall, plain ones lie low and bad ones hang between, so it reads without colour."""
    cells, start, total = box.columns(_SEGMENTS, 1.5), 0, Fraction(0)
    for chance in chances:
        total += chance.odds
        end = round(total * _SEGMENTS)
        for cell in cells[start:end]:
            ui.fill(cell.inset(0, {"good": 0, "bad": 2.5, "plain": 4.5}[chance.tone]), ink(ui, chance.tone))
        start = end


def _draw_figures(ui: Ui, box: Box, chances: Sequence[Chance]) -> None:
    figures, labels = box.cut_top(34), box.cut_top(19)
    for chance, left in zip(chances, (True, False), strict=False):
        cut = figures.cut_left if left else figures.cut_right
        text = percent(chance.odds)
        ui.line(text, cut(ui.width(text, theme.FIGURE), 5), theme.FIGURE, ink(ui, chance.tone))
        if len(exact := _exactly(chance.odds)) <= 5:
            ui.line(exact, cut(ui.width(exact, _SMALL)).move(0, 5), _SMALL, theme.FAINT)
        room = labels.cut_left(min(labels.w * 0.6, ui.width(chance.label, theme.NOTE)), 8) if left else labels
        ui.line(chance.label, room, theme.NOTE, align="left" if left else "right")


def _draw_row(ui: Ui, row: Box, chance: Chance) -> None:
    ui.line(percent(chance.odds), row.cut_left(46, 8), theme.STRONG, ink(ui, chance.tone), "right")
    exact = _exactly(chance.odds)
    ui.line(exact, row.cut_right(ui.width(exact, _SMALL), 4), _SMALL, theme.FAINT)
    ui.line(chance.label, row, theme.NOTE)
