"""What a screen last drew that can be pointed at, and what the mouse and keys do to it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import NamedTuple

import pygame

from game.ui.kit.entry import TextEntry
from game.ui.kit.keys import key_name

Callback = Callable[[], object]
Pixel = tuple[int, int]
Ident = tuple[str, str, int]
"""The same from frame to frame: the region, the label, and which of that label it is."""

_FUNCTION_KEYS = {f"f{number}" for number in range(1, 13)}
_COMMANDS = {f"ctrl+{letter}" for letter in ascii_lowercase if letter not in "acvxyz"}
"""Shortcuts that work even while a field has the caret. The rest are for editing text."""


@dataclass(slots=True)
class Scroll:
    """All in pixels."""

    view: pygame.Rect = field(default_factory=pygame.Rect)
    content: float = 0
    offset: float = 0
    step: float = 60

    @property
    def limit(self) -> float:
        return max(0, self.content - self.view.h)

    def move_to(self, offset: float) -> None:
        self.offset = min(max(0, offset), self.limit)

    def reveal(self, rect: pygame.Rect) -> None:
        self.move_to(self.offset + max(0, rect.bottom - self.view.bottom) - max(0, self.view.top - rect.top))


@dataclass(slots=True)
class Spot:
    ident: Ident
    rect: pygame.Rect
    showing: pygame.Rect
    """The part of `rect` that is not scrolled out of view."""
    scroll: Scroll | None = None
    click: Callback | None = None
    drag: Callable[[Pixel], object] | None = None
    nudge: Callable[[int], object] | None = None
    key: str = ""
    tip: str = ""
    disabled: str = ""
    selected: bool = False
    takes_text: bool = False

    @property
    def label(self) -> str:
        return self.ident[1]

    @property
    def live(self) -> bool:
        return bool(self.click or self.drag) and not self.disabled


class Written(NamedTuple):
    """A line of text on the screen. Only lines of one layer can be said to overlap."""

    text: str
    rect: pygame.Rect
    layer: int
    clipped: bool
    shortened: bool


class Snapshot(NamedTuple):
    version: Hashable
    image: pygame.Surface
    spots: list[Spot]
    written: list[Written]


class Typing(NamedTuple):
    """A text field as it was last drawn."""

    ident: Ident
    text: str
    limit: int
    change: Callable[[str], object]
    enter: Callback | None


class Controls:
    """One screen's widgets, and the little that they remember between frames."""

    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.written: list[Written] = []
        self.scrolls: dict[str, Scroll] = {}
        self.snapshots: dict[str, Snapshot] = {}
        self.shown: set[str] = set()
        """The snapshots that were in the last frame."""
        self.hovered: Ident | None = None
        self.pressed: Ident | None = None
        self.focused: Ident | None = None
        self.entry: TextEntry | None = None
        self._typing: Typing | None = None
        self._wanted_field = ""

    def type_in(self, label: str) -> None:
        """Puts the caret in the field with this label when it is next drawn."""
        self._wanted_field = label

    def start_typing(self, typing: Typing) -> None:
        self.entry = TextEntry(typing.text, typing.limit)
        self._typing, self.focused, self._wanted_field = typing, typing.ident, ""

    def entry_for(self, typing: Typing) -> TextEntry | None:
        """The editor, if this field has the caret."""
        before = self._typing if self.entry and self._typing and self._typing.ident == typing.ident else None
        if self._wanted_field == typing.ident[1]:
            self.start_typing(typing)
        elif not before:
            return None
        self._typing = typing
        return self.entry

    def _type(self, event: pygame.Event, pointer: Pixel) -> bool:
        entry, typing, key = self.entry, self._typing, key_name(event)
        if not entry or not typing:
            return False
        if entry.composing and event.type == pygame.KEYDOWN:
            return True  # The input method has it.
        if key in _FUNCTION_KEYS:
            return False
        spot = self.find(typing.ident)
        inside = bool(spot and spot.showing.collidepoint(pointer))
        clicked_away = event.type == pygame.MOUSEBUTTONDOWN and not inside
        commanded = key in _COMMANDS and any(each.key == key for each in self.spots)
        if not spot or clicked_away or commanded or key in ("return", "escape", "tab", "shift+tab"):
            self._edit(TextEntry.keep_draft)
            self.entry = None
            if key in ("return", "escape"):
                self.focused = None
            if spot and key == "return" and typing.enter:
                typing.enter()
            # A field with an `enter` is a dialog's whole point, so Esc goes on to close that.
            return key == "return" or (key == "escape" and not typing.enter)
        self._edit(lambda entry: entry.handle(event))
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN)

    def update(self, dt: float) -> None:
        self._edit(lambda entry: entry.update(dt))

    def _edit(self, edit: Callable[[TextEntry], None]) -> None:
        if (entry := self.entry) and self._typing:
            before = entry.text
            edit(entry)
            if entry.text != before:
                self._typing.change(entry.text)

    def let_go(self) -> None:
        """Of the button and the key that are down, whose release may go to another screen."""
        self.pressed = None
        if self.entry:
            self.entry.held = ""

    def find(self, ident: Ident | None) -> Spot | None:
        return next((spot for spot in self.spots if spot.ident == ident), None) if ident else None

    def reveal_beside_selected(self, step: int) -> None:
        """Scrolls to the row that an arrow key has just selected, before it is drawn so."""
        spot = next((spot for spot in self.spots if spot.selected), None)
        if spot and spot.scroll:
            spot.scroll.reveal(spot.rect.move(0, step * spot.rect.h * 1.06))

    def under(self, pixel: Pixel) -> list[Spot]:
        """Topmost first."""
        return [spot for spot in reversed(self.spots) if spot.showing.collidepoint(pixel)]

    def at(self, pixel: Pixel) -> Spot | None:
        """The topmost widget there. A bare tooltip gives way to a button beneath it."""
        spots = self.under(pixel)
        return next((spot for spot in spots if spot.click or spot.drag), spots[0] if spots else None)

    def handle(self, event: pygame.Event, pointer: Pixel, tab_moves_focus: bool) -> bool:
        """Whether a widget took the event."""
        if self._type(event, pointer):
            return True
        if event.type == pygame.KEYDOWN:
            return self._key(key_name(event), tab_moves_focus)
        if event.type == pygame.MOUSEWHEEL:
            return self._wheel(pointer, event.precise_y)
        if event.type == pygame.MOUSEMOTION:
            return self._drag(pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spot = self.at(pointer)
            self.pressed, self.focused = spot.ident if spot else None, None
            return self._drag(pointer)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            return self._release(pointer)
        return False

    def _drag(self, pointer: Pixel) -> bool:
        spot = self.find(self.pressed)
        if spot and spot.live and spot.drag:
            spot.drag(pointer)
        return self.pressed is not None

    def _release(self, pointer: Pixel) -> bool:
        pressed, self.pressed = self.pressed, None
        spot = self.at(pointer)
        if spot and spot.ident == pressed and spot.live and spot.click:
            spot.click()
        return pressed is not None

    def _wheel(self, pointer: Pixel, steps: float) -> bool:
        spots = self.under(pointer)
        scroll = next((spot.scroll for spot in spots if spot.scroll), None)
        if scroll:
            scroll.move_to(scroll.offset - steps * scroll.step)
        return bool(spots)

    def _key(self, key: str, tab_moves_focus: bool) -> bool:
        if tab_moves_focus and self._navigate(key):
            return True
        for spot in reversed(self.spots):
            if key and spot.key == key and spot.live and spot.click:
                spot.click()
                return True
        return False

    def _navigate(self, key: str) -> bool:
        focus = self.find(self.focused)
        scroll = next((spot.scroll for spot in reversed(self.spots) if spot.scroll), None)
        if key in ("tab", "shift+tab") or (focus and key in ("down", "up")):
            self._move_focus(1 if key in ("tab", "down") else -1)
        elif focus and focus.live and focus.click and key in ("return", "space"):
            focus.click()
        elif focus and focus.live and focus.nudge and key in ("left", "right"):
            focus.nudge(1 if key == "right" else -1)
        elif focus and key in ("left", "right"):
            self._move_focus(1 if key == "right" else -1)
        elif scroll and key in ("page down", "page up"):
            scroll.move_to(scroll.offset + scroll.view.h * (0.9 if key == "page down" else -0.9))
        else:
            return False
        return True

    def _move_focus(self, step: int) -> None:
        stops = [spot for spot in self.spots if spot.live and (spot.click or spot.nudge)][::step]
        if stops:
            now = next((n for n, spot in enumerate(stops) if spot.ident == self.focused), -1)
            spot = stops[(now + 1) % len(stops)]
            self.focused = spot.ident
            if spot.scroll:
                spot.scroll.reveal(spot.rect)
