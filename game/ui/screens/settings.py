"""The settings screen. A change takes effect, and is kept, at once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pygame
from msgspec.structs import asdict

from game.engine.text import typed
from game.storage.settings import LARGEST_UI, SHORTCUTS, SMALLEST_UI, Settings
from game.ui import theme
from game.ui.app import App, Overlay, Screen
from game.ui.kit import Box, Ui, cap_text, key_name

_ROW = 44
_SIZES = (SMALLEST_UI, 0.9, 1.0, 1.1, LARGEST_UI)
_VISIBLY_LARGER = 1.05
_SPEEDS = {0.0: "None", 0.5: "Slow", 1.0: "Normal", 2.0: "Fast", 4.0: "Fastest"}
_POINTER_HINTS = {
    "wheel": "The wheel zooms about the pointer.",
    "trackpad": "Two fingers pan the table. Hold Ctrl to zoom.",
}
_KEPT_KEYS = ("return", "up", "down", "left", "right")


class SettingsScreen(Screen):
    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("Settings", "Changes are kept at once")
        left, right = body.centred(min(body.w, 1560), min(body.h, 680)).columns(2, theme.GUTTER)
        self._draw_picture(ui, ui.panel(left.cut_top(322, theme.GUTTER), "Picture"))
        self._draw_sound(ui, ui.panel(left.cut_top(160, theme.GUTTER), "Sound"))
        self._draw_table(ui, ui.panel(left, "Table"))
        self._draw_keys(ui, ui.panel(right, "Keys", "Click one to change it"))
        ui.bar_button(bar, "Back", self.app.pop, key="escape")
        ui.bar_button(bar, "Credits", self.app.router.credits)
        ui.bar_button(bar, "Restore defaults", self._ask_to_restore, right=True)
        no_tips = "" if self.app.settings.tips_seen else "No tip has been shown yet."
        ui.bar_button(
            bar, "Show tips again", partial(self._setter("tips_seen"), ()), right=True, disabled=no_tips
        )

    def _setter(self, field: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(**{field: value})

    def _choice(
        self, ui: Ui, panel: Box, label: str, field: str, options: Mapping[Any, str], tip: str = ""
    ) -> None:
        row = panel.cut_top(_ROW, 8)
        ui.spot(row, tip=tip)
        ui.text(label, row.cut_left(190))
        ui.choice(row, options, getattr(self.app.settings, field), self._setter(field))

    def _draw_picture(self, ui: Ui, panel: Box) -> None:
        ui.toggle(
            panel.cut_top(_ROW, 8), "Full screen", self.app.settings.full_screen, self._setter("full_screen")
        )
        self._draw_sizes(ui, panel.cut_top(_ROW, 8))
        self._choice(ui, panel, "Animation", "animation_speed", _SPEEDS)
        self._choice(
            ui, panel, "Colours", "palette", {"standard": "Standard", "colour-blind": "Colour-blind safe"}
        )
        samples = panel.cut_top(_ROW)
        samples.cut_left(190)
        colours = (*ui.palette.sides, ui.palette.relic, ui.palette.risk)
        labels = ("Blue", "Orange", "Neutral", "Relic", "Risk")
        for label, colour, cell in zip(labels, colours, samples.columns(5, 4), strict=True):
            ui.plate(cell.inset(0, 6), colour, radius=5)
            ui.text(label, cell, theme.STRONG, theme.BACK, "centre")

    def _draw_sizes(self, ui: Ui, row: Box) -> None:
        """Only those that look different in this window, each named for what it really gives."""
        scale, sizes = partial(theme.scale_for, ui.surface.size), [_SIZES[0]]
        for size in _SIZES[1:]:
            if scale(size) >= scale(sizes[-1]) * _VISIBLY_LARGER:
                sizes.append(size)
        if scale(LARGEST_UI) < scale(1) * LARGEST_UI - 0.01:
            ui.spot(row, tip="A larger window has room for larger text.")
        ui.text("UI scale", row.cut_left(190))
        chosen = min(sizes, key=lambda size: abs(scale(size) - ui.scale))
        labels = {size: f"{scale(size) / scale(1):.0%}" for size in sizes}
        ui.choice(row, labels, chosen, self._setter("ui_scale"))

    def _draw_sound(self, ui: Ui, panel: Box) -> None:
        settings, row = self.app.settings, panel.cut_top(_ROW, 4)
        ui.text("Volume", row.cut_left(190))
        ui.text(f"{settings.volume:.0%}", row.cut_right(60), theme.STRONG, align="right")
        ui.slider(row, "Volume", settings.volume, self._set_volume)
        ui.toggle(panel.cut_top(_ROW), "Mute", settings.muted, self._setter("muted"))

    def _set_volume(self, volume: float) -> None:
        self.app.change_settings(volume=volume, muted=False)
        self.app.play("dice")

    def _draw_table(self, ui: Ui, panel: Box) -> None:
        self._choice(ui, panel, "Units", "units", {"inches": "Inches", "centimetres": "Centimetres"})
        hint = _POINTER_HINTS[self.app.settings.pointer]
        self._choice(ui, panel, "Pointer", "pointer", {"wheel": "Mouse wheel", "trackpad": "Trackpad"}, hint)

    def _draw_keys(self, ui: Ui, panel: Box) -> None:
        for name, row in ui.rows("keys", panel, list(SHORTCUTS), _ROW):
            ui.card(row, f"Key for {SHORTCUTS[name].label}", partial(self._rebind, name))
            inside = row.inset(12, 0)
            ui.key_cap(inside, name)
            ui.text(SHORTCUTS[name].label, inside)

    def _rebind(self, name: str) -> None:
        self.app.push(_KeyQuestion(self.app, name))

    def _ask_to_restore(self) -> None:
        defaults = Settings(first_launch=False, tips_seen=self.app.settings.tips_seen)
        restore = partial(self.app.change_settings, **asdict(defaults))
        self.app.ask(
            "Restore the defaults?", "Every setting and key goes back to how it began.", {"Restore": restore}
        )


class _KeyQuestion(Overlay):
    tab_moves_focus = False
    takes_every_key = True

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.name = name

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog(SHORTCUTS[self.name].label, 560, 56)
        ui.paragraph("Press the new key. If it is in use, the two change places.", body, theme.LEAD)
        ui.bar_button(bar, "Cancel", self.close, key="escape")

    def handle(self, event: pygame.Event) -> None:
        key = key_name(event)
        if key in _KEPT_KEYS:
            self.app.toast(f"{typed(cap_text(key))} is kept for getting about. Try another.")
        elif key:
            self.app.change_settings(keys=self.app.settings.rebound(self.name, key))
            self.close()
        else:
            super().handle(event)
