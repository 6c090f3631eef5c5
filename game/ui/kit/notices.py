"""What floats over every screen: toasts, and the tooltip of whatever the pointer or the focus rests on."""

import pygame

from game.ui import theme
from game.ui.kit.box import Box
from game.ui.kit.widgets import Ui

_TIP_DELAY = 0.35
_MOST_TOASTS = 3


class Notices:
    def __init__(self) -> None:
        self._now = 0.0
        self._toasts: dict[str, float] = {}
        self._tip, self._tip_since = "", 0.0

    @property
    def showing(self) -> list[str]:
        return list(self._toasts)

    def toast(self, markup: str, seconds: float) -> None:
        self._toasts[markup] = self._now + seconds

    def update(self, dt: float) -> None:
        self._now += dt
        self._toasts = {markup: end for markup, end in self._toasts.items() if end > self._now}

    def draw(self, ui: Ui) -> None:
        spots = len(ui.controls.spots)
        self._draw_toasts(ui)
        self._draw_tip(ui)
        del ui.controls.spots[spots:]

    def _draw_toasts(self, ui: Ui) -> None:
        bottom = ui.window.bottom - 96
        for markup in list(self._toasts)[: -_MOST_TOASTS - 1 : -1]:
            width = min(760, ui.width(markup, theme.LEAD))
            height = min(ui.height(markup, width, theme.LEAD), 5 * theme.LEAD.line)
            text = Box(ui.window.centerx - width / 2, bottom - height - 12, width, height)
            with ui.floating():
                ui.plate(text.inset(-22, -12), theme.BACK, theme.ACCENT)
                ui.paragraph(markup, text, theme.LEAD, align="centre")
            bottom -= height + 32

    def _draw_tip(self, ui: Ui) -> None:
        focus = None if ui.controls.entry else ui.controls.find(ui.controls.focused)
        spots = [] if ui.controls.pressed else ui.controls.under(ui.pointer) + ([focus] if focus else [])
        spot = next((spot for spot in spots if spot.disabled or spot.tip), None)
        tip = (spot.disabled or spot.tip) if spot else ""
        if tip != self._tip:
            self._tip, self._tip_since = tip, self._now
        if spot and self._now - self._tip_since >= _TIP_DELAY:
            small = spot is focus or spot.rect.h <= ui.px(120)
            ui.tooltip(tip, ui.box_of(spot.rect if small else pygame.Rect(ui.pointer, (1, ui.px(20)))))
