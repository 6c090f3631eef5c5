"""The text field that is being typed in. pygame_gui does the caret, selection and clipboard."""

from typing import Any

import pygame
import pygame_gui

from game.ui import theme


def _themed(scale: float) -> dict[str, Any]:
    colours = {
        "dark_bg": theme.BACK,
        "normal_text": theme.TEXT,
        "text_cursor": theme.TEXT,
        "selected_text": theme.BACK,
        "selected_bg": theme.ACCENT,
    }
    return {
        "text_entry_line": {
            "colours": {name: f"#{bytes(colour).hex()}" for name, colour in colours.items()},
            "font": {"name": "noto_sans", "size": str(round(theme.LEAD.size * scale))},
            "misc": {"shape": "rectangle", "border_width": "0", "shadow_width": "0", "padding": "0,0"},
        }
    }


class Entry:
    """A plain line editor: nothing typed here is ever read as HTML."""

    def __init__(self, rect: pygame.Rect, scale: float, text: str, limit: int) -> None:
        self._manager = pygame_gui.UIManager((2**14, 2**14), _themed(scale), enable_live_theme_updates=False)
        self._line = pygame_gui.elements.UITextEntryLine(rect, self._manager)
        self._line.set_text_length_limit(max(limit, len(text)))
        self._line.set_text(text)
        self._manager.set_focus_set(self._line)
        self._line.select_range = [0, len(text)]

    @property
    def text(self) -> str:
        return self._line.get_text()

    def handle(self, event: pygame.Event) -> None:
        self._manager.process_events(event)

    def update(self, dt: float) -> None:
        self._manager.update(dt)

    def draw(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        self._line.set_position(rect.topleft)
        self._manager.update(0)
        self._manager.draw_ui(surface)
