"""Opening the window, and what passes between it and the system."""

import ctypes
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import pygame

from game.errors import UserError
from game.ui import theme
from game.ui.kit.entry import TextEntry
from game.ui.kit.keys import forget_layout, symbols_need_text
from game.ui.lettering import printable

_SMALLEST = (640, 360)


@contextmanager
def hushed() -> Iterator[None]:
    """ALSA and Wayland write straight to standard error about each device that is not there."""
    with ExitStack() as undo:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # There may be no standard error.
            kept = os.dup(2)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield


def open_window(size: tuple[int, int] | None) -> pygame.Window:
    # Everything is drawn in software, and without a graphics card SDL's GL upload costs 45 ms a frame.
    if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    for name in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):
        os.environ[name] = "base-contact"  # pygame has already set one to the name of the script.
    os.environ.setdefault("SDL_APP_NAME", "Base Contact")
    try:
        with hushed():
            pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in ("offscreen", "dummy", "evdev") and driver not in os.environ.get("SDL_VIDEODRIVER", ""):
            raise pygame.error("no display was found")
        window = pygame.Window("Base Contact", size or _comfortable_size(), resizable=True)
        window.minimum_size = _SMALLEST
        window.get_surface()
    except pygame.error as error:
        raise UserError(
            f"Cannot open a window: {error}. The sim, check and measure commands need none."
        ) from error
    window.set_icon(emblem(64, theme.PALETTES["standard"]))
    pygame.font.init()
    forget_layout()
    return window


def events() -> list[pygame.Event]:
    """Taken one at a time, because pygame fails on text that is not UTF-8 and would lose the rest with it."""
    found: list[pygame.Event] = []
    while True:
        try:
            if not (event := pygame.event.poll()):
                return found
            found.append(event)
        except SystemError as error:
            if not isinstance(cause := error.__cause__, UnicodeDecodeError):
                raise
            if os.path.isabs(file := os.fsdecode(cause.object)):
                found.append(pygame.Event(pygame.DROPFILE, file=file))


class TextInput:
    """While SDL takes text, an input method has the letter keys, so no shortcut would hear them."""

    def __init__(self) -> None:
        self._state: tuple[TextEntry | None, bool] | None = None

    def follow(self, entry: TextEntry | None) -> None:
        wanted = entry is not None or symbols_need_text()
        if (entry, wanted) != self._state:
            self._state = entry, wanted
            pygame.key.stop_text_input()  # This also ends what was being composed in the last field.
            if wanted:
                pygame.key.start_text_input()


def browse(page: Path) -> None:
    import webbrowser  # slow to import, and seldom needed

    with ExitStack() as undo:
        # On Windows the browser would inherit a build's folder of libraries. See also packaging/entry.py.
        if sys.platform == "win32" and (libraries := getattr(sys, "_MEIPASS", None)):
            ctypes.windll.kernel32.SetDllDirectoryW(None)
            undo.callback(ctypes.windll.kernel32.SetDllDirectoryW, libraries)
        if not webbrowser.open(page.resolve().as_uri()):
            raise UserError(f"No browser would open {page}.")


def alert(text: str) -> None:
    """The system's own message box, for when there is no window."""
    with suppress(pygame.error):
        pygame.display.message_box("Base Contact", "\n".join(map(printable, text.splitlines())), "error")


def _comfortable_size() -> tuple[int, int]:
    desk_width, desk_height = pygame.display.get_desktop_sizes()[0]
    width = max(min(desk_width, 1280), round(min(desk_width, desk_height * 16 / 9) * 0.88))
    return width, min(desk_height, width * 9 // 16)


@lru_cache(maxsize=4)
def emblem(size: int, palette: theme.Palette) -> pygame.Surface:
    """Two bases in contact, in a square."""
    blue, orange = (bytes(colour).hex() for colour in palette.sides[:2])
    drawing = f"""<svg width="88" height="88" viewBox="0 0 88 88"><g fill="none" stroke-width="5">
        <circle cx="23" cy="44" r="18.5" stroke="#{blue}"/>
        <circle cx="65" cy="44" r="18.5" stroke="#{orange}" stroke-dasharray="10.5 4.03"/></g></svg>"""
    return pygame.image.load_sized_svg(io.BytesIO(drawing.encode()), (size, size))
