"""The text field that is being typed in: its caret, its selection and the clipboard, in any script."""

import re
from contextlib import suppress
from itertools import accumulate

import pygame

from game.ui import theme
from game.ui.kit.keys import key_name
from game.ui.lettering import graphemes, laid_out, lettering, printable

_REPEAT_AFTER, _REPEAT_EVERY = 0.5, 0.03
_DOUBLE_CLICK = 0.4
_REPEATING = ("left", "right", "backspace", "delete")
_WORD = re.compile(r"[^\s/\\]+")
_CONTROLS = re.compile("[\x00-\x1f\x7f]+")


def _clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")


class TextEntry:
    """It repeats a held key by itself: pygame's repeat is for the whole window, and would outlive it."""

    def __init__(self, text: str, limit: int) -> None:
        self.text, self._limit = text, max(limit, len(text))
        self._anchor, self._caret = 0, len(text)
        """The ends of the selection, as indices into the text."""
        self.held = ""
        """The key that is repeating."""
        self.composing = ""
        """What an input method, such as a Japanese one, has not yet made final."""
        self._now, self._repeat_at, self._clicked_at = 0.0, 0.0, -_DOUBLE_CLICK
        self._left, self._pixels, self._scrolled, self._dragging = 0, 1, 0, False

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self.composing = ""
            self._insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            self.composing = event.text
            self.held = "" if event.text else self.held
        elif key := key_name(event):
            self.held = key if key.endswith(_REPEATING) else ""
            self._repeat_at = self._now + _REPEAT_AFTER
            self._press(key)
        elif event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self.held = ""
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = self._now - self._clicked_at >= _DOUBLE_CLICK
            self._anchor = self._caret = self._index_at(event.pos[0])
            self._clicked_at = self._now
            if not self._dragging:
                self._press("ctrl+a")
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            self._caret = self._index_at(event.pos[0])
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False

    def keep_draft(self) -> None:
        """An input method drops what it was composing when the field loses the caret."""
        if self.composing:
            self.handle(pygame.Event(pygame.TEXTINPUT, text=self.composing))

    def update(self, dt: float) -> None:
        self._now += dt
        while self.held and self._now >= self._repeat_at:
            self._repeat_at += _REPEAT_EVERY
            self._press(self.held)

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def _press(self, key: str) -> None:
        (start, end), (*held, name) = self._selection, key.split("+")
        by_word = "ctrl" in held or "alt" in held
        if key == "ctrl+a":
            self._anchor, self._caret = 0, len(self.text)
        elif key in ("ctrl+c", "ctrl+x", "ctrl+v"):
            self._use_clipboard(name)
        elif name in ("backspace", "delete"):
            if start == end:
                self._caret = self._step(name == "delete", by_word)
            self._insert("")
        elif name in ("home", "end", "left", "right"):
            onward = name == "end" or (name != "home" and (name == "right") != self._reads_leftwards())
            if name in ("home", "end"):
                self._caret = len(self.text) * onward
            elif start != end and "shift" not in held:
                self._caret = end if onward else start
            else:
                self._caret = self._step(onward, by_word)
            if "shift" not in held:
                self._anchor = self._caret

    def _use_clipboard(self, letter: str) -> None:
        start, end = self._selection
        with suppress(pygame.error):  # There may be none, or another program may be holding it.
            if letter != "v" and start != end:
                pygame.scrap.put_text(printable(self.text[start:end]))
            if letter == "x":
                self._insert("")
            elif letter == "v" and (pasted := _clipboard_text().strip("\r\n")):
                self._insert(pasted)

    def _insert(self, text: str) -> None:
        start, end = self._selection
        room = self._limit - len(self.text) + end - start
        letters = graphemes(_CONTROLS.sub(" ", text[: self._limit + 1]))
        text = max((fit for fit in accumulate(letters, initial="") if len(fit) <= room), key=len)
        self.text = self.text[:start] + text + self.text[end:]
        self._anchor = self._caret = start + len(text)

    def _step(self, onward: bool, by_word: bool) -> int:
        """The next place for the caret."""
        words = [word.end() if onward else word.start() for word in _WORD.finditer(self.text)]
        stops = words if by_word else list(self._stops(self.text))
        if onward:
            return min((stop for stop in stops if stop > self._caret), default=len(self.text))
        return max((stop for stop in stops if stop < self._caret), default=0)

    def _stops(self, text: str) -> dict[int, float]:
        """The x of each place for the caret: just past the character before it."""
        cells = laid_out(text, self._pixels).cells
        ends = accumulate(len(cell.text) for cell in cells)
        return {0: cells[0].start if cells else 0} | {
            end: cell.end for end, cell in zip(ends, cells, strict=True)
        }

    def _reads_leftwards(self) -> bool:
        """The whole line decides which arrow goes onward, so that holding one never goes to and fro."""
        stops = self._stops(self.text)
        return stops[len(self.text)] < stops[0]

    def _index_at(self, x: int) -> int:
        stops = self._stops(self.text)
        return min(stops, key=lambda index: abs(self._left + stops[index] - x))

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, pixels: int) -> None:
        self._pixels, (start, end), shown, caret = pixels, self._selection, self.text, self._caret
        if self.composing:
            shown = shown[:start] + self.composing + shown[end:]
            caret = end = start + len(self.composing)
        stops, bar = self._stops(shown), pygame.Rect(0, 0, max(1, pixels // 12), pixels * 1.25)
        x, room = round(stops[min(index for index in stops if index >= caret)]), rect.w - bar.w
        image = lettering(shown, pixels, theme.TEXT)
        self._scrolled = max(0, x - room, min(self._scrolled, x, image.width - room))
        self._left, bar.centery = rect.x - self._scrolled, rect.centery
        before = surface.get_clip()
        surface.set_clip(before.clip(rect))
        for index, cell in zip(stops, laid_out(shown, pixels).cells, strict=False):
            if start <= index < end:
                left, right = sorted((round(cell.start), round(cell.end)))
                lit = pygame.Rect(self._left + left, bar.y, right - left, bar.h)
                surface.fill(theme.mix(theme.BACK, theme.ACCENT, 0.5), lit.clip(surface.get_clip()))
        surface.blit(image, (self._left, rect.centery - (image.height + 1) // 2))
        bar.x = self._left + x
        surface.fill(theme.TEXT, bar)
        surface.set_clip(before)
        pygame.key.set_text_input_rect(bar)
