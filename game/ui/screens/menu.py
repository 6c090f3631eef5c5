"""The first screen: the scenarios, and the ways to everything else."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.engine.scenario import Info
from game.engine.text import typed
from game.engine.warband import RuleSystem
from game.errors import UserError
from game.scenarios import LESSONS, SCENARIOS, SYSTEMS, TUTORIAL
from game.session.judging import judge
from game.session.replay import Replay
from game.storage.kinds import FileKind
from game.storage.maps import open_map
from game.storage.saves.autosave import can_continue, continue_caption
from game.storage.saves.campaigns import campaign_to_continue
from game.storage.saves.drafts import Recovered, abandoned_drafts
from game.ui import theme
from game.ui.app import App
from game.ui.dialogs import ChoiceDialog
from game.ui.kit import Box, Ui, key_name
from game.ui.screens.parts.background import ThumbnailScreen
from game.ui.screens.parts.game.rolling import roll_scenario, scenarios_of
from game.ui.screens.parts.game.starting import MissionsForMap, quick_start
from game.ui.screens.parts.game_shelf import GameShelf
from game.ui.screens.parts.mission_shelf import MissionShelf
from game.ui.screens.parts.scenario_cards import COLUMNS, draw_cards
from game.ui.screens.parts.shelf import Shelf
from game.ui.screens.parts.unsaved_work import UnsavedWorkDialog
from game.ui.window import emblem

_STEPS = {"left": -1, "right": 1, "up": -COLUMNS, "down": COLUMNS}
_FREE_TABLE = "Your own models and measuring, for any game."
_ABOUT = {
    "Scenarios": "Under Missions and Games you can write your own.",
    "Missions": "Missions are scenarios that you can write yourself.",
    "Games": "Rules of your own: stats, weapons and dice.",
}
_WORDMARK = theme.Style(30, bold=True, tracking=3)


class MenuScreen(ThumbnailScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scenarios = [scenario.info for scenario in SCENARIOS.values()]
        self.missions = MissionShelf(app, self._choose)
        self.games = GameShelf(app, self._choose)
        self.chosen = self.scenarios[0]
        self.unfinished: str | None = None
        """The caption of the game that Continue would open."""
        self._campaign = ""
        """The series of the campaign that it would open instead."""
        self._frames = self._drafts = 0

    @property
    def shelf(self) -> Shelf[Any] | None:
        """The one on show, unless the scenarios are."""
        return self.games if self.chosen.system.carried else self.missions if self.chosen.mission else None

    @property
    def infos(self) -> list[Info]:
        """Those on show."""
        return self.shelf.infos if self.shelf else self.scenarios

    def _choose(self, info: Info) -> None:
        self.chosen = info
        self.controls.scrolls.pop("scenarios", None)

    def _show(self, shelf: Shelf[Any] | None) -> None:
        if shelf:
            shelf.refresh()
        self._choose((shelf.infos if shelf else self.scenarios)[0])

    def shown(self) -> None:
        self._campaign, caption = campaign_to_continue() or ("", None)
        self.unfinished = caption or (continue_caption() if can_continue() else None)
        self._drafts = len(abandoned_drafts())

    def update(self, dt: float) -> None:
        super().update(dt)
        self._frames += 1
        if self._frames == 1 and self._drafts and (dialog := self._unsaved_work()).is_news:
            self.app.push(dialog)

    def _unsaved_work(self) -> UnsavedWorkDialog:
        return UnsavedWorkDialog(self.app, self._recover)

    def _recover(self, recovered: Recovered) -> None:
        router = self.app.router
        editors = {
            "table": router.recover_table,
            "warband": router.recover_warband,
            "mission": self.missions.recover,
            "game": self.games.recover,
        }
        if recovered.draft.noun not in editors:
            raise UserError("A later version of the game left this work. Update the game to open it.")
        editors[recovered.draft.noun](recovered)

    def handle(self, event: pygame.Event) -> None:
        if step := _STEPS.get(key_name(event)):
            self.chosen = self.infos[(self.infos.index(self.chosen) + step) % len(self.infos)]
            card = next((spot for spot in self.controls.spots if spot.label == self.chosen.name), None)
            if card and card.scroll:
                card.scroll.reveal(card.rect)
            elif scroll := self.controls.scrolls.get("scenarios"):
                scroll.move_to(scroll.limit if step < 0 else 0)  # it has wrapped round

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        router = self.app.router
        return {
            FileKind.CAMPAIGN: router.campaigns,
            FileKind.SAVE: lambda path: router.resume(Replay.to_play(path)),
            FileKind.MAP: self._set_up_on,
            FileKind.MISSION: self.missions.take,
            FileKind.GAME: self.games.take,
            FileKind.WARBAND: lambda path: router.warbands(self.chosen.system, file=path),
            FileKind.LAYOUT: router.layout,
            FileKind.TEAM: router.team,
            FileKind.PUZZLE: router.puzzles,
            FileKind.PICTURE: router.table_editor,
        }

    def _set_up_on(self, path: Path) -> None:
        """A scenario that the map suits; failing that, the missions that can be played on it are offered."""
        table = open_map(path).table
        first = () if self.chosen.mission else (self.chosen, *self.scenarios)
        if suited := next((info for info in first if not judge(info, table).refusals), None):
            self.chosen = suited
            self.app.router.set_up(suited, path)
        else:
            self.missions.refresh()
            self.app.push(MissionsForMap(self.app, path, table, self.missions.infos, self.chosen))

    def draw(self, ui: Ui) -> None:
        if self.chosen not in self.infos:  # Its file has changed since it was chosen.
            self.chosen = self.infos[0]
        body, bar = ui.page("")
        self._draw_head(ui, ui.window.cut_top(76).inset(32, 10))
        tabs, shelf = body.move(0, -8).cut_top(42), self.shelf
        body.cut_top(44)
        shelves: dict[Shelf[Any] | None, str] = {
            None: "Scenarios",
            self.missions: "Missions",
            self.games: "Games",
        }
        ui.choice(tabs.cut_left(420, 16), shelves, shelf, self._show)
        tip = "Host or join a game against a friend on another machine."
        ui.button(tabs.cut_right(150, 10), "Play a friend", self._offer_a_friend, tip=tip)
        if not shelf:  # A shelf needs the room for its own tools.
            tip = "The same battle for everybody today, with your results and medals."
            ui.button(tabs.cut_right(190, 10), "Daily battle, record", self.app.router.record, tip=tip)
            tip = "Find the best line in one position."
            ui.button(tabs.cut_right(104, 10), "Puzzles", self.app.router.puzzles, tip=tip)
        if self._drafts:
            label = f"Unsaved work ({self._drafts})"
            ui.bar_button(
                tabs, label, lambda: self.app.push(self._unsaved_work()), icon="edit", kind="primary"
            )
        if shelf:
            shelf.draw_tools(ui, tabs, self.chosen)
        ui.line("" if self._drafts else _ABOUT[shelves[shelf]], tabs, theme.BODY, theme.DIM)
        # The first frame goes out before any painting begins.
        draw_cards(ui, body, self.infos, self.chosen, partial(setattr, self, "chosen"), self._frames > 1)
        router, chosen = self.app.router, self.chosen
        for label, icon, tip, click in (
            (
                "Campaign",
                "loot",
                "Lead a retinue against three rivals. Its fighters grow, or die.",
                router.campaigns,
            ),
            ("Warbands", "flag", "Build your own.", partial(router.warbands, chosen.system)),
            ("Free table", "tape", _FREE_TABLE, router.free_table),
            ("Tables", "edit", "Draw a table, or make one from a photo.", router.table_editor),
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
        tip = f"{typed(self.chosen.name)} against the AI, with everything set up for you."
        ui.button(
            start,
            "Quick start",
            partial(quick_start, self.app, chosen),
            key="return",
            kind="primary",
            tip=tip,
        )

    def _draw_head(self, ui: Ui, head: Box) -> None:
        ui.image(emblem(ui.px(80), ui.palette), head.cut_left(80, 20))
        head.cut_left(ui.text("Base Contact", head, _WORDMARK), 40)
        leave, settings, rules = (head.cut_right(width, 10).inset(0, 4) for width in (116, 150, 170))
        learn, blurb = partial(self.app.router.tutorial, TUTORIAL), TUTORIAL.blurb
        lessons = head.cut_right(116, 10).inset(0, 4)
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
        ui.button(lessons, "Lessons", self._offer_lessons, tip="A short guided game for each rule system.")
        ui.button(rules, "Rules", partial(self.app.router.rules, self.chosen), icon="rules", key="rules")
        ui.button(settings, "Settings", self.app.router.settings, icon="settings")
        ui.button(leave, "Quit", self.app.quit, icon="close")

    def _offer_a_friend(self) -> None:
        router, text = (
            self.app.router,
            "One of you sets a game up and presses Host, and the other joins by its code.",
        )
        self.app.ask(
            "Play a friend", text, {"Join": router.join, "Set up a game": partial(router.set_up, self.chosen)}
        )

    def _offer_lessons(self) -> None:
        lessons = {lesson.blurb: partial(self.app.router.tutorial, lesson) for lesson in LESSONS}
        self.app.push(ChoiceDialog(self.app, "Lessons", list(lessons), "", lambda blurb: lessons[blurb]()))

    def _roll(self, system: RuleSystem) -> None:
        self.chosen = roll_scenario(self.app, system)

    def _continue(self) -> None:
        if self._campaign:
            self.app.router.resume_campaign(self._campaign)
        else:
            self.app.router.resume(Replay.last_played())
