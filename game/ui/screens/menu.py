"""The first screen: the scenarios, and the ways to everything else."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.engine.scenario import Info
from game.engine.text import typed
from game.engine.warband import RuleSystem
from game.errors import UserError
from game.scenarios import SCENARIOS, SYSTEMS, TUTORIAL
from game.session.replay import Replay
from game.session.view import SeatView
from game.storage.kinds import FileKind
from game.storage.maps import open_map
from game.storage.saves.autosave import can_continue, continue_caption
from game.table.layout.needs import why_not_table
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui, key_name
from game.ui.screens.parts import posters
from game.ui.screens.parts.background import ThumbnailScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.game.rolling import roll_scenario, scenarios_of
from game.ui.window import emblem

_COLUMNS = 3
_STEPS = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}
_FREE_TABLE = "Measure and try sight lines, with no rules."
_WORDMARK = theme.Style(30, bold=True, tracking=3)


class MenuScreen(ThumbnailScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.infos = [scenario.info for scenario in SCENARIOS.values()]
        self.chosen = self.infos[0]
        self.unfinished: str | None = None
        """The caption of the game that Continue would open."""
        self._frames = 0

    def shown(self) -> None:
        self.unfinished = continue_caption() if can_continue() else None

    def update(self, dt: float) -> None:
        super().update(dt)
        self._frames += 1

    def handle(self, event: pygame.Event) -> None:
        if step := _STEPS.get(key_name(event)):
            self.chosen = self.infos[(self.infos.index(self.chosen) + step) % len(self.infos)]

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        router = self.app.router
        return {
            FileKind.CAMPAIGN: router.campaigns,
            FileKind.SAVE: lambda path: router.resume(Replay.to_play(path)),
            FileKind.MAP: self._set_up_on,
        }

    def _set_up_on(self, path: Path) -> None:
        """A scenario that the map suits."""
        found = open_map(path)
        suited = (info for info in (self.chosen, *self.infos) if not why_not_table(found.table, info.needs))
        self.chosen = next(suited, self.chosen)
        self.app.router.set_up(self.chosen, path)

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("")
        self._draw_head(ui, ui.window.cut_top(76).inset(32, 10))
        rows = max(2, -(-len(self.infos) // _COLUMNS))
        cards = zip(self.infos, body.grid(_COLUMNS, rows, 20), strict=False)
        frames = [(info, self._draw_card(ui, box, info)) for info, box in cards]
        # The first frame goes out before any painting begins.
        if self._frames > 1:
            with suppress(UserError):  # A damaged map is reported when it is played, not here.
                _draw_posters(ui, frames)
        router, chosen = self.app.router, self.chosen
        for label, icon, tip, click in (
            ("Campaign", "loot", "Ten battles in which the rewards count.", router.campaigns),
            ("Warbands", "flag", "Build your own.", partial(router.warbands, chosen.system)),
            ("Free table", "tape", _FREE_TABLE, partial(router.free_table, chosen.maps[0])),
            ("Saves and replays", "folder", "", router.saves),
        ):
            ui.bar_button(bar, label, click, icon=icon, tip=tip)
        start, set_up = bar.cut_right(250, 12), bar.cut_right(160, 12)
        for system in SYSTEMS.values():
            if len(scenarios_of(system)) > 1:
                label = f"Roll a {system.name} scenario"
                ui.button(bar.cut_right(56, 12), label, partial(self._roll, system), icon="dice", key="d")
        tip = "Players, warbands, table and house rules."
        ui.button(set_up, "Set up", partial(router.set_up, chosen), key="s", tip=tip)
        tip = f"{self.chosen.name} against the AI, with everything set up for you."
        ui.button(start, "Quick start", self._quick_start, key="return", kind="primary", tip=tip)

    def _draw_head(self, ui: Ui, head: Box) -> None:
        ui.image(emblem(ui.px(80), ui.palette), head.cut_left(80, 20))
        head.cut_left(ui.text("Base Contact", head, _WORDMARK), 40)
        leave, settings, rules = (head.cut_right(width, 10).inset(0, 4) for width in (116, 150, 170))
        learn, blurb = self.app.router.tutorial, TUTORIAL.blurb
        if self.app.settings.first_launch and self.unfinished is None:
            offer = f"New here? {blurb}"
            box = head.cut_left(ui.width(offer, theme.NOTE) + 120)
            ui.button(box, "Tutorial", learn, icon="hint", hint=offer, key="t", kind="primary")
        else:
            tutorial = head.cut_right(150, 10).inset(0, 4)
            if self.unfinished is not None:
                hint = typed(self.unfinished) if self.unfinished else "The last autosave is damaged"
                box = head.cut_left(min(520, head.w, max(240, ui.width(hint, theme.NOTE) + 120)))
                ui.button(box, "Continue", self._continue, icon="play", hint=hint, key="c", kind="primary")
            ui.button(tutorial, "Tutorial", learn, icon="hint", tip=f"{blurb}.")
        ui.button(rules, "Rules", partial(self.app.router.rules, self.chosen), icon="rules", key="rules")
        ui.button(settings, "Settings", self.app.router.settings, icon="settings")
        ui.button(leave, "Quit", self.app.quit, icon="close")

    def _draw_card(self, ui: Ui, box: Box, info: Info) -> Box:
        """Returns the frame for its poster."""
        key, chosen = str(self.infos.index(info) + 1), info is self.chosen
        ui.card(
            box, info.name, partial(setattr, self, "chosen", info), key=key, selected=chosen, fill=theme.PANEL
        )
        inside = box.inset(18, 14)
        title = inside.cut_top(34, 8)
        ui.key_cap(title, key)
        ui.line(info.name, title, theme.HEADING)
        side = min(inside.h - 2, max(inside.w * 0.56, inside.w - 225))
        frame = inside.cut_left(side, 18).centred(side, side)
        ui.plate(frame.inset(-3), theme.BACK, theme.WOOD, 3, 3)
        ui.caption(
            f"{info.system.name} rules", inside.cut_top(22, 6), colour=theme.ACCENT if chosen else theme.DIM
        )
        for label, value in reversed(info.facts):
            _draw_fact(ui, inside, label, value, theme.EDGE if chosen else theme.LINE)
        roomy = ui.height(info.blurb, inside.w, theme.LEAD) <= inside.h
        ui.paragraph(info.blurb, inside, theme.LEAD if roomy else theme.BODY)
        return frame

    def _roll(self, system: RuleSystem) -> None:
        self.chosen = roll_scenario(self.app, system)

    def _continue(self) -> None:
        self.app.router.resume(Replay.last_played())

    def _quick_start(self) -> None:
        draft = GameDraft(self.chosen)
        setup = draft.setup()
        self.app.router.briefing(setup, partial(SeatView.start, setup, draft.players, quick=True))


def _draw_fact(ui: Ui, box: Box, label: str, value: str, rule: theme.Colour) -> None:
    """Cuts its room off the bottom of the box. A long value takes a line of its own."""
    stacked = ui.width(label, theme.NOTE) + ui.width(value, theme.NOTE.strong) + 8 > box.w
    row = box.cut_bottom(50 if stacked else 32)
    ui.rule(row, rule)
    if stacked:
        ui.line(label, row.cut_top(28), theme.NOTE, theme.DIM)
        ui.line(value, row, theme.NOTE.strong, align="right")
    else:
        ui.fact(row, label, value, style=theme.NOTE)


def _draw_posters(ui: Ui, frames: list[tuple[Info, Box]]) -> None:
    """Every card gets its ground before any gets its game."""
    grounds = [posters.ground(info, ui.px(frame.w)) for info, frame in frames]
    for (info, frame), ground in zip(frames, grounds, strict=True):
        if ground:
            ui.image(posters.poster(info, ground, ui.palette) if all(grounds) else ground, frame)
