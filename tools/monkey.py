"""A seeded monkey at the window: random clicks, drags, keys, wheel steps, text, dropped files and resizes.

    python -m tools.monkey [--events 200000] [--seed 1]

It plays in visits. Each is a new window, a home of its own and a seed, so one that fails can be run alone.
A visit ends with a restart, in which the files that it left are read back from the disk and opened.
"""

import argparse
import os
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
import webbrowser
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame
import pytest

from game.ai import decide
from game.assets import MAPS
from game.engine.text import plain
from game.errors import UserError
from game.network.link import Link
from game.scenarios import SCENARIOS
from game.session.thinker import Thinker
from game.storage import settings
from game.storage.folders import data_folder
from game.storage.saves.series import series_in
from game.ui.app import App, MessageDialog
from game.ui.art import miniatures, store
from game.ui.battle.screen import BattleScreen
from game.ui.dialogs import FileDialog
from game.ui.screens.end.screen import EndScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.background import BACKGROUND
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.rules import RulesPanel
from game.ui.tabletop.table_view import TableView
from tests.ui.conftest import paint_roughly
from tests.ui.driver import ODD_NAME
from tests.ui.places import DROP, PLACES, every_screen, stored_routes
from tests.ui.tables.hands import Hands

SMALL = (640, 360)
SIZES = (*[SMALL] * 6, (641, 367), (800, 600), (700, 900), (1400, 400), (1280, 720))
KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789[]-=,.",
    *(
        "up",
        "down",
        "left",
        "right",
        "home",
        "end",
        "page up",
        "page down",
        "delete",
        "backspace",
        "f1",
        "f2",
    ),
    *["return", "space", "tab", "escape"] * 5,
    *(shortcut.key for shortcut in settings.SHORTCUTS.values()),
)
TEXTS = (
    ODD_NAME,
    "",
    " ",
    "0",
    "-1",
    "7",
    "3,5",
    "1e999",
    "nan",
    "a/b\\c:*?",
    "con",
    "..",
    "é\u200b🎲",
    "9" * 70,
)
_MODIFIERS = (pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LALT)
_EXITS = ("Quit", "Leave", "Concede", "Menu", "Back", "Cancel", "Delete")
_SMALL_GAME = 10
_LONGEST_WAY_HOME = 40
_LONGEST_STALL = 400
"""Frames for which a battle may keep a human from giving orders, with nothing happening."""


class Tally:
    def __init__(self):
        self.kinds = Counter()
        """Of events. The scripted clicks that lead to a place are left out."""
        self.frames = Counter()
        """By the class of the top screen."""
        self.refusals = set()
        self.orders = Counter()
        self.reviews = Counter()
        """Of games read from the disk, by whether they were finished."""
        self.endings = Counter()
        """By scenario, leaving out games that were conceded."""

    @property
    def events(self):
        return self.kinds.total()

    @property
    def unseen(self):
        return sorted(screen.__name__ for screen in every_screen() - set(self.frames))


class Monkey(Hands):
    """Its hands never wait for a frame, so that several events meet in one."""

    def __init__(self, place, seed, tally):
        self.rng, self.tally = random.Random(f"monkey {seed}"), tally
        self._stall = (None, 0)
        self._in_play = None
        super().__init__(size=SMALL)
        self.app.change_settings(animation_speed=self.rng.choice((0, 0, 0, 4)), muted=True)
        self._place = place
        self._arrive()

    def _arrive(self):
        self.app.home()
        self._let_go()
        counted = self.tally.kinds.copy()
        self._place(self, self.rng.randrange(1000))
        self.tally.kinds = counted
        self.step()

    def _let_go(self):
        pygame.event.clear()
        self.screen.controls.focused = None
        self.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)
        self.post(pygame.MOUSEBUTTONUP, pos=(-1, -1), button=pygame.BUTTON_LEFT)
        self.frame()

    def post(self, kind, **fields):
        self.tally.kinds[pygame.event.event_name(kind)] += 1
        super().post(kind, **fields)

    def romp(self, events):
        moves = {self._press_widget: 30, self._use_table: 30, self._key: 20, self._click_anywhere: 5}
        moves |= {self._drag: 5, self._wheel: 4, self._type: 3, self._fumble: 2, self._drop: 0.4}
        last, at_menu = self.tally.events + events, 0
        while self.tally.events < last:
            for move in self.rng.choices(list(moves), list(moves.values()), k=self.rng.randint(1, 6)):
                move()
            if self.rng.random() < 0.008:
                self.app.window.size = self.rng.choice(SIZES)
                self.tally.kinds["Resize"] += 1
            self.step()
            at_menu += isinstance(self.screen, MenuScreen)
            if at_menu > 15:
                at_menu = 0
                self._arrive()

    def step(self):
        self.frame(self.rng.choice((0.016, 0.1, 0.5)))
        if not self.app.screens:
            self.app.push(MenuScreen(self.app))
            self.frame()
        screen = self.screen
        if not self.tally.frames[type(screen)]:
            self._ask_for_help(screen)
        self.tally.frames[type(screen)] += 1
        if isinstance(screen, MessageDialog) and screen.title == "That did not work":
            self.tally.refusals.add(
                re.sub(r"(/[^:]*|\S*)\.(json|toml|tmx)", "FILE", plain(screen.text))[:120]
            )
        elif isinstance(screen, BattleScreen):
            self._watch(screen)
        elif (
            isinstance(screen, EndScreen) and self._in_play and self._in_play.outcome is screen.replay.outcome
        ):
            self._in_play = None
            self.tally.endings[screen.info.id] += screen.outcome.ending != "conceded"

    def _ask_for_help(self, screen):
        """F1 opens the rules or the manual on every screen, and closes them again."""
        if screen.takes_every_key or isinstance(screen, RulesPanel) or self.app.settings.key("rules") != "f1":
            return
        self._strike(pygame.K_F1)
        self.frame(0)
        assert isinstance(self.screen, RulesPanel), f"F1 does nothing on {type(screen).__name__}"
        self._strike(pygame.K_F1)
        self.frame(0)
        assert not isinstance(self.screen, RulesPanel)

    def _watch(self, battle):
        """A human must have something to order, and anything else must move on by itself."""
        now, (before, frames) = battle.seat._session.now, self._stall
        self._in_play = battle.seat._session.record if now.prompt else self._in_play
        self.tally.orders[now.scenario.info.id] += now is not before
        self._stall = (now, frames + 1 if now is before and not battle.battle.builder else 0)
        assert frames < _LONGEST_STALL, f"The battle stands still: {self.text()}"
        assert now is before or not now.prompt or now.every_action(), f"Nothing is allowed: {self.text()}"

    def play_on(self, frames=40):
        """Hands both seats of a small game to the computer for a while, which mostly ends it."""
        battle = next((screen for screen in self.app.screens if isinstance(screen, BattleScreen)), None)
        if battle and len(battle.battle.picture.models) <= _SMALL_GAME:
            while self.screen is not battle:
                self.app.pop()
            self.app.change_settings(animation_speed=0)
            for side in (0, 1):
                battle.seat._session.seat(side, "easy")
            for _ in range(frames):
                if self.screen is not battle:
                    return
                for _ in range(8):
                    battle.seat.computer.update(may_act=True)
                self.step()

    def follow(self, path, route):
        """Opens a stored file, and clicks those labels of the route that are on offer."""
        self.app.home()
        self._let_go()
        for label in route if DROP in route else (DROP, *route):
            if label == DROP:
                self.drop(path)
            elif any(each.startswith(label) for each in self.labels()):
                self.click(next((each for each in self.labels() if each == label), label))
            for _ in range(3):
                self.step()
        if isinstance(self.screen, ReplayScreen) and self.screen.review:
            self.until(lambda: not self.screen.review.review.batch.running, pause_ms=20)
            self.tally.reviews[bool(self.screen.replay.outcome)] += 1

    def go_home(self):
        """No dead end: from wherever it is, backing out must lead to the menu."""
        self._let_go()
        for _ in range(_LONGEST_WAY_HOME):
            if isinstance(self.screen, MenuScreen):
                return
            ways = ("Discard", "Leave", "Menu", "Back", "To the table", "OK", "Close", "Cancel", "Done")
            ways += ("On with the campaign",)
            labels = [label for way in ways for label in self.labels() if label.startswith(way)]
            self.click(labels[0]) if labels else self.key("escape")
            self.step()
        raise AssertionError(f"No way back from {type(self.screen).__name__}: {self.labels()}")

    # The moves

    def _anywhere(self):
        width, height = self.app.surface.size
        return self.rng.randint(-5, width + 5), self.rng.randint(-5, height + 5)

    def _somewhere(self):
        """On a table, mostly on or near a model or a marker."""
        screen, rng = self.screen, self.rng
        controller = getattr(screen, "battle", screen)
        if not hasattr(screen, "table") or not hasattr(controller, "picture"):
            return self._anywhere()
        picture = controller.picture
        table, things = screen.table.view.table, [*picture.models, *picture.markers]
        builder = getattr(controller, "builder", None)
        if builder and rng.random() < 0.6:
            wanted = (builder.picked, *builder.targets) if builder.picked else builder.prompt.models
            things = [thing for thing in things if thing.id in wanted]
        spots = [thing.base.at for thing in things if thing.base]
        if spots and rng.random() < 0.85:
            spread = rng.choice((0, 0, 3))
            at = tuple(rng.gauss(along, spread) for along in rng.choice(spots))
        else:
            at = (rng.uniform(0, table.width), rng.uniform(0, table.height))
        return self.where(screen.table.view.camera.pixel(at))

    def _tap(self, pixel, button=pygame.BUTTON_LEFT):
        for share in (0.5, 0.9, 1):
            self._point(self.where(pygame.Vector2(self.app.pointer).lerp(pixel, share)))
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)

    def _press_widget(self):
        """It is slow to leave, or it would see little; and in a battle it favours the orders."""
        spots = [spot for spot in self.screen.controls.spots if spot.live and spot.showing]
        weights = [
            0.15 if spot.label.startswith(_EXITS) else 8 if spot.ident[0].startswith("orders") else 1
            for spot in spots
        ]
        if spots:
            self._tap(self.rng.choices(spots, weights)[0].showing.center)

    def _use_table(self):
        table = getattr(self.screen, "table", None)
        if not table:
            self._press_widget()
        elif hasattr(table, "tools") and table.tools.mode and self.rng.random() < 0.4:
            self._strike(pygame.K_ESCAPE)
        else:
            self.rng.choice((self._tap, self._tap, self._point))(self._somewhere())

    def _click_anywhere(self):
        self._tap(self._anywhere(), self.rng.choice((1, 1, 1, 2, 3, 3, 4, 6)))

    def _drag(self):
        start, button = self._somewhere(), self.rng.choice((1, 1, 1, 2, 3))
        self._point(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        for _ in range(2):
            self._point(end := self._somewhere(), tuple(int(button == n) for n in (1, 2, 3)))
        if self.rng.random() < 0.8:
            self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def _strike(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode="", scancode=0)
        self.post(pygame.KEYUP, key=key, mod=0, unicode="", scancode=0)

    def _key(self):
        *ctrl, name = self.rng.choice(KEYS).split("+")
        held = self.rng.choice(_MODIFIERS) if self.rng.random() < 0.1 else 0
        self._strike(pygame.key.key_code(name), pygame.KMOD_LCTRL if ctrl else held)

    def _fumble(self):
        """Half of a gesture: a release with no press, or a modifier that stays down."""
        if self.rng.random() < 0.5:
            self.post(pygame.MOUSEBUTTONUP, pos=self._anywhere(), button=self.rng.randint(1, 3))
        else:
            self.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=self.rng.choice(_MODIFIERS), unicode="")

    def _wheel(self):
        x, y = self.rng.choice((0, 0, 0.3, -2)), self.rng.choice((1, -1, 0.02, -3, 40, -40))
        self._point(self._somewhere())
        self.post(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y, flipped=False)

    def _type(self):
        self.post(pygame.TEXTINPUT, text=self.rng.choice(TEXTS))

    def _drop(self):
        files = [
            *sorted(MAPS.glob("*.tmx"))[:3],
            *stored_files(),
            settings.settings_path(),
            data_folder("gone.json"),
        ]
        self.post(pygame.DROPFILE, file=str(self.rng.choice(files)))


def stored_files():
    """The player's own. Of a series of autosaves, only the newest."""
    named = [
        path
        for folder in ("saves", "warbands", "missions", "games", "maps", "layouts")
        for path in data_folder(folder).glob("*.*")
    ]
    series = (series_in(data_folder(folder)) for folder in ("autosaves", "campaigns", "layouts/autosaves"))
    return [*sorted(named), *(entry.path for entries in series for entry in entries)]


def no_link(link, route):
    raise UserError("The monkey connects to nothing.")


@contextmanager
def caged(home):
    """The real game, made cheap and repeatable, and kept from the browser and from files outside `home`."""
    dice, open_path, dispatch = random.Random(home.name), FileDialog._open, App._dispatch

    def open_at_home(question, path):
        if not Path(os.path.normpath(path.expanduser())).is_relative_to(home):
            raise UserError(f"{path} is outside the cage.")
        open_path(question, path)

    def think(_, session, player):
        decision = decide(session.view, "easy" if session.ai_seed % 4 == 0 else "random", session.ai_seed)
        # The window would only make a message of this, again and again.
        assert not (refusal := session.now.why_not(decision.order)), f"The AI's order is illegal: {refusal}"
        return decision

    def dispatch_lightly(app, event):
        """Between two events the window draws only to find its buttons, so a table in view can wait."""
        view = getattr(app.top, "view", None) if app.screens else None
        with pytest.MonkeyPatch.context() as briefly:
            if view and view.camera.view.w > 1:
                briefly.setattr(TableView, "draw", lambda *_, **__: None)
            dispatch(app, event)

    home.mkdir(parents=True, exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        paint_roughly(patch)
        patch.setenv("BASE_CONTACT_HOME", str(home))
        patch.setattr(random.SystemRandom, "getrandbits", lambda _, bits: dice.getrandbits(bits))
        patch.setattr(random.SystemRandom, "random", lambda _: dice.random())
        patch.setattr(store, "cache_folder", lambda: home.parent / "paintings")
        patch.setattr(miniatures, "_MASTERS", (44,))
        patch.setattr(miniatures, "_FACINGS", 1)
        patch.setattr(App, "_dispatch", dispatch_lightly)
        patch.setattr(webbrowser, "open", lambda _: True)
        patch.setattr(FileDialog, "_open", open_at_home)
        patch.setattr(Thinker, "decision", think)
        patch.setattr(Link, "__init__", no_link)
        try:
            yield
        finally:
            BACKGROUND.finish()


def visit(place, seed, events, tally, folder, finish=False, routes=0):
    """After it, a new window takes so many of the routes to the files that are then on the disk."""
    with caged(folder / f"{place} {seed}"):
        monkey = Monkey(PLACES[place], seed, tally)
        try:
            monkey.romp(events)
            if finish:
                monkey.play_on()
                monkey.romp(events // 10)
            monkey.go_home()
        finally:
            monkey.app.close_all()
        every = [(path, route) for path in stored_files() for route in stored_routes(path)]
        restart(monkey.rng.sample(every, min(routes, len(every))), seed, events // 20, tally)


def restart(routes, seed, events, tally):
    if routes:
        monkey = Monkey(PLACES["menu"], seed, tally)
        try:
            for path, route in routes:
                monkey.follow(path, route)
                monkey.romp(events)
                monkey.go_home()
        finally:
            monkey.app.close_all()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1, help="of the first visit; it also picks the place")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    tally, seed, failures, places = Tally(), options.seed, 0, list(PLACES)
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        while tally.events < options.events:
            place = places[seed % len(places)]
            try:
                visit(place, seed, 3000 if place in SCENARIOS else 1000, tally, Path(folder), True, routes=8)
            except Exception:
                failures += 1
                print(f"FAILED in {place}; again with --seed {seed} --events 1\n{traceback.format_exc()}")
            print(f"{tally.events:7} events, {time.process_time():5.0f} s: {place}, seed {seed}", flush=True)
            shutil.rmtree(Path(folder) / f"{place} {seed}", ignore_errors=True)
            seed += 1
    print("Messages:", *sorted(tally.refusals), sep="\n  ")
    print("Events:", ", ".join(f"{kind} {n}" for kind, n in tally.kinds.most_common()))
    print("Frames:", ", ".join(f"{screen.__name__} {n}" for screen, n in tally.frames.most_common()))
    print(f"Reviewed from the disk: {tally.reviews[True]} finished games, {tally.reviews[False]} unfinished")
    print("Never reached:", ", ".join(tally.unseen) or "none")
    for id in SCENARIOS:
        print(f"{id}: {tally.orders[id]} positions, {tally.endings[id]} games played to their end")
    print(f"{tally.events} events in {seed - options.seed} visits: {failures} failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
