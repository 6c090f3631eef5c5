"""The pygame loop and its stack of screens, with the base classes of a screen and a dialog."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import msgspec
import pygame

from game.engine.text import typed
from game.errors import UserError, warnings_to
from game.storage.kinds import FileKind, kind_of
from game.storage.settings import load_settings, save_settings
from game.ui import theme
from game.ui.kit import Box, Ui, key_name
from game.ui.kit.controls import Callback, Controls
from game.ui.kit.double_clicks import DoubleClicks
from game.ui.kit.keys import forget_layout, working_key
from game.ui.kit.notices import Notices
from game.ui.routes import Routes
from game.ui.sound import Speaker
from game.ui.window import TextInput, events, open_window

FRAME_RATE = 60
_IDLE_AFTER = 1.0
_IDLE_SHARE = 0.02
"""Of its time that a window left alone spends on frames."""
_REST = (0.3, 2.0)
_GLANCE_MS = 20
_LONGEST_STEP = 0.5
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)
_OLD_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


class Screen:
    overlay = False
    """Drawn over the screen below, which is dimmed and stands still."""

    fills_window = False
    """It paints every pixel itself, so the window need not be cleared for it."""

    tab_moves_focus = True

    goes_on_behind = False
    """Time passes for it under a dialog too, since another machine does not wait."""

    takes_every_key = False
    """Even the keys for the manual, mute and full screen go to `handle`."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls()

    def draw(self, ui: Ui) -> None:
        """Lays out and paints everything, every frame. It changes nothing: callbacks do that."""
        raise NotImplementedError

    def update(self, dt: float) -> None:
        """Time passes, in seconds, while this is the top screen."""

    def tick(self) -> None:
        """In each frame, wherever it is in the stack: for what another machine is waiting on."""

    def handle(self, event: pygame.Event) -> None:
        """An event that no widget took. Its positions are in pixels."""

    def animating(self) -> bool:
        """While false, a window left alone slows to a few frames a second."""
        return False

    def covers_its_panels(self) -> bool:
        """Of one that fills the window: whether its last frame drew over what it keeps `cached`."""
        return True

    def toast_room(self, ui: Ui) -> Box | None:
        """Where a short toast goes, if not over the foot of the window."""
        return None

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        """What it does with each kind of file that is dropped on the window."""
        return {}

    def dropped(self, path: Path) -> None:
        handlers = self.drop_handlers()
        if not handlers or not (handler := handlers.get(kind_of(path))):
            raise UserError(
                f"This screen has no use for {path.name}. Drop a map on the menu or the set-up screen."
            )
        handler(path)

    def shown(self) -> None:
        """It has become the top screen, for the first time or again."""

    def secure(self) -> None:
        """It is about to close. Raises a UserError if any of the player's work would be lost by that."""

    def closed(self) -> None:
        """It has left the stack, or the window is closing."""


class Overlay(Screen):
    """Esc or a right click closes it, and changes nothing."""

    overlay = True
    shortcut = ""
    """The name of the key that opened it, which closes it too."""

    def close(self, then: Callback | None = None) -> None:
        self.app.remove(self)
        if then:
            then()

    def handle(self, event: pygame.Event) -> None:
        right_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT
        if right_click or key_name(event) in ("escape", self.app.settings.key(self.shortcut or "escape")):
            self.close()


class MessageDialog(Overlay):
    def __init__(
        self,
        app: "App",
        title: str,
        text: str,
        answers: Mapping[str, Callback | None],
        cancel: str,
        danger: bool,
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.answers, self.cancel, self.danger = title, text, answers, cancel, danger

    def draw(self, ui: Ui) -> None:
        width = max(
            620, sum(ui.button_width(label, key="return") + 26 for label in (*self.answers, self.cancel))
        )
        body, bar = ui.dialog(self.title, width, ui.height(self.text, width - 16, theme.LEAD) + 2)
        with ui.scroll("message", body) as content:
            ui.flow(self.text, content, theme.LEAD, gap=0)
        for number, (label, action) in enumerate(self.answers.items()):
            answer = partial(self.close, action)
            if number or self.danger:
                ui.bar_button(bar, label, answer, right=True, kind="plain" if number else "danger")
            else:
                ui.bar_button(bar, label, answer, right=True, key="return", kind="primary")
        if self.cancel:
            ui.bar_button(bar, self.cancel, self.close, key="escape")


class App:
    """The window, its stack of screens, and what any screen may ask of it."""

    def __init__(self, router: Callable[["App"], Routes], size: tuple[int, int] | None = None) -> None:
        self.window = open_window(size)
        self.settings, complaint = load_settings()
        self._settings_saved = self.settings
        self.screens: list[Screen] = []
        self.router = router(self)
        self.running = True
        self.pointer = (-1, -1)
        self.modifiers = 0
        """The pygame.KMOD_ keys that are held."""
        self.idle = 0.0
        """Seconds since the player last did anything."""
        self.clock = 0.0
        """Seconds, less the last frame: input that waited for a slow frame was made before it ended."""
        self.notices, self.double_clicks = Notices(), DoubleClicks()
        self._warned: set[str] = set()
        self._speaker = Speaker()
        self._text_input = TextInput()
        self._backdrop: pygame.Surface | None = None
        self._stale = True
        self._intact: object = None
        """What the window was drawn for, if nothing was left lying over the screen."""
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._settings_unsaved = False
        if complaint:
            self.toast(typed(complaint), 12)
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        """Pixels to a design unit."""
        return theme.scale_for(self.surface.size, self.settings.ui_scale)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def over_widget(self) -> bool:
        return self.top.controls.at(self.pointer) is not None

    def push(self, screen: Screen) -> None:
        self._restack([*self.screens, screen])

    def pop(self) -> None:
        self._restack(self.screens[:-1])

    def remove(self, screen: Screen) -> None:
        self._restack([other for other in self.screens if other is not screen])

    def replace(self, screen: Screen) -> None:
        """Takes the place of the topmost whole screen. Messages lying over that stay on top."""
        whole = max((n for n, other in enumerate(self.screens) if not other.overlay), default=0)
        self._restack([*self.screens[:whole], screen, *self.screens[whole + 1 :]])

    def home(self, then: Screen | None = None) -> None:
        """Back to the first screen, the menu, and perhaps straight on to another."""
        self._restack(self.screens[:1] + ([then] if then else []))

    def _restack(self, screens: list[Screen]) -> None:
        before, self.screens = self.screens, screens
        self._backdrop, self._intact, self._stale, self.idle = None, None, True, 0
        for screen in reversed(before):
            screen.controls.let_go()
            if screen not in screens:
                with self._mistakes_shown():
                    screen.closed()
        if screens and screens[-1:] != before[-1:] and self.screens is screens:
            screens[-1].shown()

    def toast(self, markup: str, seconds: float = 4) -> None:
        self.notices.toast(markup, seconds)

    def message(self, title: str, markup: str) -> None:
        self.ask(title, markup, {"OK": None}, cancel="")

    def ask(
        self,
        title: str,
        markup: str,
        answers: Mapping[str, Callback | None],
        *,
        cancel: str = "Cancel",
        danger: bool = False,
    ) -> None:
        """Enter gives the first answer, unless that is a `danger`."""
        self.push(MessageDialog(self, title, markup, answers, cancel, danger))

    def play(self, sound: str) -> None:
        self._speaker.play(sound, 0 if self.settings.muted else self.settings.volume)

    def change_settings(self, **changes: object) -> None:
        before, self.settings = self.settings, msgspec.structs.replace(self.settings, **changes)
        self._backdrop, self._settings_unsaved = None, True
        if self.settings.full_screen and not before.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif before.full_screen and not self.settings.full_screen:
            self.window.set_windowed()

    def first_time(self, tip: str) -> bool:
        """True once for each name, ever."""
        if tip in self.settings.tips_seen:
            return False
        self.change_settings(tips_seen=(*self.settings.tips_seen, tip))
        return True

    def once_secure(self, then: Callback, settings_too: bool = False) -> None:
        """For whatever closes a screen. If the disk refuses some work, the player can make room first."""
        try:
            for screen in self.screens:
                screen.secure()
            if settings_too:
                self._save_settings()
        except UserError as error:
            answers: dict[str, Callback] = {
                "Try again": partial(self.once_secure, then, settings_too),
                "Go on and lose it": then,
            }
            self.ask("Your latest work is not saved", typed(str(error)), answers, cancel="Stay")
        else:
            then()

    def quit(self) -> None:
        self.once_secure(self.close_all, settings_too=True)

    def close_all(self) -> None:
        """Every screen hears `closed`. If one of them has something to say, the window waits for that."""
        self._restack([])

    def frame(self, dt: float) -> None:
        with warnings_to(self._warn):
            self._frame(dt)

    def _warn(self, sentence: str) -> None:
        """A file is read many times, and once is enough to hear of it."""
        if sentence not in self._warned:
            self._warned.add(sentence)
            self.toast(typed(sentence), 12)

    def _frame(self, dt: float) -> None:
        entry = self.top.controls.entry if self.screens else None
        self.idle = 0 if entry and entry.held else self.idle + dt
        for event in events():
            self._dispatch(event)
        self.clock += dt
        for screen in self.screens:
            with self._mistakes_shown():
                screen.tick()
        self._go_on_behind(dt)
        if self.screens:
            with self._mistakes_shown():
                self.top.controls.update(dt)
                self.top.update(dt)
        self._keep_settings()
        self.notices.update(dt)
        self._draw()
        self.running = bool(self.screens)
        self._text_input.follow(self.top.controls.entry if self.screens else None)
        self._shape_cursor()
        self.window.flip()

    def _go_on_behind(self, dt: float) -> None:
        whole = next((each for each in reversed(self.screens) if not each.overlay), None)
        if whole and whole.goes_on_behind and whole is not self.top:
            with self._mistakes_shown():
                whole.update(dt)
            self._backdrop, self.idle = None, 0 if whole.animating() else self.idle

    def _shape_cursor(self) -> None:
        """It follows from what is under it in each frame, so no screen can leave it behind."""
        spot = self.top.controls.at(self.pointer) if self.screens else None
        cursor = pygame.SYSTEM_CURSOR_IBEAM if spot and spot.takes_text else pygame.SYSTEM_CURSOR_ARROW
        if cursor != self._cursor:
            self._cursor = cursor
            with suppress(pygame.error):  # Some video drivers have no cursors.
                pygame.mouse.set_cursor(cursor)

    def loop(self) -> None:
        clock = pygame.Clock()
        while self.running:
            dt, began = clock.tick(FRAME_RATE) / 1000, time.thread_time()
            self.frame(min(dt, _LONGEST_STEP))
            if self.running and self.idle > _IDLE_AFTER and not self.top.animating():
                self._rest(0 if self.notices.showing else (time.thread_time() - began) / _IDLE_SHARE)

    def _rest(self, seconds: float) -> None:
        """Any event ends it. pygame's own `event.wait` wakes a thousand times a second."""
        until = time.monotonic() + min(max(seconds, _REST[0]), _REST[1])
        while time.monotonic() < until and not pygame.event.peek():
            pygame.time.wait(_GLANCE_MS)

    @contextmanager
    def _mistakes_shown(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.message("That did not work", typed(str(error)))

    def _save_settings(self) -> None:
        if self.settings != self._settings_saved:
            save_settings(self.settings, since=self._settings_saved)
            self._settings_saved = self.settings

    def _keep_settings(self) -> None:
        dragging = self.screens and self.top.controls.pressed
        if self._settings_unsaved and not dragging:
            self._settings_unsaved = False
            try:
                self._save_settings()
            except UserError as error:
                self.toast(typed(f"{error} The settings will last until the window closes."), 8)

    def _dispatch(self, event: pygame.Event) -> None:
        if event.type in _MOUSE:
            self.pointer = event.pos
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.modifiers = event.mod
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._intact = None
        elif event.type == pygame.KEYMAPCHANGED:
            forget_layout()
            for screen in self.screens:
                screen.controls.snapshots.clear()
        if event.type in _PRESSES and getattr(event, "button", 0) in _OLD_WHEEL_BUTTONS:
            return
        if event.type in (*_MOUSE, *_TYPING, pygame.MOUSEWHEEL, pygame.WINDOWSIZECHANGED):
            self.idle = 0
        if event.type in _PRESSES:
            # Two clicks can come in one frame: the second must not press a button that the first took away.
            if self._stale:
                self._draw()
            # A button acts on release, so a tap need not be drawn twice.
            self._stale = event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT
        if self.screens and not self.double_clicks.swallows(event, self.top.controls, self.clock):
            with self._mistakes_shown():
                self._deliver(event, self.top)

    def _deliver(self, event: pygame.Event, screen: Screen) -> None:
        key = "" if screen.takes_every_key else key_name(event)
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.DROPFILE:
            self.router.dropped(screen, Path(event.file))
        elif screen.controls.handle(event, self.pointer, screen.tab_moves_focus):
            return
        elif key in (self.settings.key("full_screen"), working_key(self.settings, "full_screen")):
            self.change_settings(full_screen=not self.settings.full_screen)
        elif key == self.settings.key("rules"):
            self.router.manual()
        elif key == self.settings.key("mute"):
            self.change_settings(muted=not self.settings.muted)
            self.toast("Sound off" if self.settings.muted else "Sound on", 1.5)
        else:
            screen.handle(event)

    def _draw(self) -> None:
        if not self.screens:
            return
        screen = self.top
        try:
            ui = self._paint(len(self.screens) - 1)
        except UserError as error:
            # It would fail in the same way under the message, so the screen has to go.
            self.remove(screen)
            self.message("That did not work", typed(str(error)))
            return
        lines = len(ui.controls.written)
        self.notices.draw(ui, bool(self.modifiers & pygame.KMOD_SHIFT), screen.toast_room(ui))
        covered = len(ui.controls.written) > lines or screen.covers_its_panels()
        self._intact = None if covered else (screen, self.surface.size, self.settings)
        self._stale = False

    def _paint(self, depth: int) -> Ui:
        surface, screen = self.surface, self.screens[depth]
        on_top = screen is self.top
        if screen.overlay and depth:
            if not on_top or not self._backdrop or self._backdrop.size != surface.size:
                self._paint(depth - 1)
                veil = pygame.Surface(surface.size)
                veil.set_alpha(165)
                surface.blit(veil)
                self._backdrop = surface.copy()
            surface.blit(self._backdrop)
        elif not screen.fills_window:
            surface.fill(theme.BACK)
        ui = Ui(surface, self.settings, screen.controls, self.pointer if on_top else (-1, -1))
        ui.intact = screen.fills_window and self._intact == (screen, surface.size, self.settings)
        screen.draw(ui)
        return ui
