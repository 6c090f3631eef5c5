"""The page itself: seats and terms on the left, the table in the middle, other tables on the right."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pygame
from msgspec import msgpack

from game.engine.mission import Mission
from game.engine.scenario import Setup
from game.engine.text import count, typed
from game.engine.warband import RuleSystem
from game.missions.plain import plain_mission
from game.missions.scenario import mission_definition
from game.scenarios import SYSTEMS
from game.session.judging import Findings
from game.session.view import SeatView
from game.storage.kinds import FileKind
from game.storage.typed.games import known_systems
from game.storage.typed.missions import MISSIONS, listed_name, supplied_missions
from game.ui import theme
from game.ui.app import App
from game.ui.dialogs import ChoiceDialog
from game.ui.kit import Box, Ui
from game.ui.screens.parts.background import BACKGROUND, ThumbnailScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.game.options import GameOptions
from game.ui.screens.parts.game.seats import Seats
from game.ui.screens.setup.arranging import TerrainArranger
from game.ui.screens.setup.map_list import MapList

_PLAIN = "A plain battle"


class SetupScreen(ThumbnailScreen):
    def __init__(self, app: App, draft: GameDraft) -> None:
        super().__init__(app)
        self.draft = draft
        self.seats, self.terms = Seats(app, self.draft), GameOptions(app, self.draft)
        self.arranging, self.maps = TerrainArranger(app, self.draft), MapList(app, self.draft)

    def shown(self) -> None:
        self.maps.refresh()

    def handle(self, event: pygame.Event) -> None:
        self.arranging.handle(event)

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        return {
            FileKind.MAP: self.maps.use,
            FileKind.PICTURE: self.app.router.table_editor,
            FileKind.WARBAND: self.seats.offer,
            FileKind.HOUSE_RULES: self.terms.load,
        }

    def _findings(self) -> Findings | None:
        """None until the judge has answered."""
        draft = self.draft
        terms = msgpack.encode((draft.warbands, draft.rulings, draft.options))
        return BACKGROUND.get((draft.info, draft.table, terms), draft.review_aside())

    def draw(self, ui: Ui) -> None:
        findings = self._findings()
        body, bar = ui.page(typed(self.draft.info.name), self.draft.info.blurb)
        left = body.cut_left(max(440, body.w * 0.27), theme.GUTTER)
        right = body.cut_right(max(330, body.w - body.h - 20), theme.GUTTER)
        self.seats.draw(ui, left)
        self.terms.draw(ui, left)
        self.arranging.draw(ui, body)
        self.maps.draw(ui, right)
        self.arranging.plan.painting(sharpen=True)  # Asked for last, so that the small pictures come first.
        ui.bar_button(bar, "Back", self._back, key="escape")
        ui.bar_button(
            bar, "Start", partial(self._once_sound, self._start), right=True, key="return", kind="primary"
        )
        host = partial(self._once_sound, lambda setup: self.app.router.host(setup, self.draft.warbands))
        ui.bar_button(
            bar, "Host", host, right=True, tip="Play this as Blue against a friend on another machine."
        )
        if mission := self.draft.chosen.mission:
            self._draw_pairing(ui, bar, mission, self.draft.chosen.system)
        self._draw_findings(ui, bar, findings or Findings())

    def _draw_pairing(self, ui: Ui, bar: Box, mission: Mission, system: RuleSystem) -> None:
        """A mission can be played under its own rules or any game's, and a game in any mission."""
        plain = plain_mission(system.carried) if system.carried else None
        if mission != plain:
            ui.drop_down(
                bar.cut_left(250, 12), "Rules", f"{system.name} rules", partial(self._offer_rules, mission)
            )
        if plain:
            name = _PLAIN if mission == plain else listed_name(mission)
            ui.drop_down(bar.cut_left(250, 12), "Mission", name, partial(self._offer_missions, plain, name))

    def _offer_rules(self, mission: Mission) -> None:
        games = (each for each in known_systems().values() if each.carried)
        systems = {f"{each.name} rules": each for each in (*(SYSTEMS[id] for id in mission.rules), *games)}
        now = f"{self.draft.chosen.system.name} rules"
        self.app.push(
            ChoiceDialog(
                self.app, "Rules", list(systems), now, lambda name: self._pair(mission, systems[name])
            )
        )

    def _offer_missions(self, plain: Mission, now: str) -> None:
        others, system = (
            (*MISSIONS.read_all()[0].values(), *supplied_missions().values()),
            self.draft.chosen.system,
        )
        missions = {_PLAIN: plain} | {listed_name(each): each for each in others}
        self.app.push(
            ChoiceDialog(
                self.app, "Mission", list(missions), now, lambda name: self._pair(missions[name], system)
            )
        )

    def _pair(self, mission: Mission, system: RuleSystem) -> None:
        self.app.pop()
        self.app.router.set_up(mission_definition(mission, system).info)

    def _draw_findings(self, ui: Ui, bar: Box, findings: Findings) -> None:
        """Why it cannot start; or else the warnings, which do not stop it; or else how long things take."""
        draft, palette = self.draft, ui.palette
        warnings = [
            *map(typed, findings.warnings),
            *(each for band in draft.warbands for each in band.warnings()),
        ]
        if findings.refusals:
            lines, icon, colour = list(map(typed, findings.refusals)), "close", palette.risk
        elif warnings:
            lines, icon, colour = list(dict.fromkeys(warnings)), "threat", palette.relic
        elif rounds := [each.rounds for each in findings.objectives if each.rounds]:
            lines = [f"Every objective can be reached within {count(max(rounds), 'round')}."]
            icon, colour = "flag", theme.DIM
        else:
            return
        if draft.info is not draft.chosen:
            lines.append("The zones and markers have been moved to fit this map.")
        ui.spot(bar.move(0, 0), tip="\n".join((*lines, *(typed(str(each)) for each in findings.objectives))))
        ui.icon(icon, bar.cut_left(40, 4), 20, colour)
        text = " ".join(lines)
        ui.paragraph(text, bar.centred(bar.w, min(bar.h, ui.height(text, bar.w))), colour=colour)

    def _back(self) -> None:
        if not self.arranging.let_go():
            self.app.pop()

    def _once_sound(self, then: Callable[[Setup], object]) -> None:
        if faults := self.draft.faults():
            text, over = "\n".join(f"• {typed(fault)}" for fault in faults), self.draft.over_budget()
            trim = {"Trim to the budget": partial(self.seats.trim, *over)} if over else {}
            self.app.ask("The game cannot start", text, trim or {"OK": None}, cancel="Cancel" if over else "")
        else:
            then(self.draft.setup())

    def _start(self, setup: Setup) -> None:
        self.app.router.briefing(
            setup, partial(SeatView.start, setup, self.draft.players), self.draft.players
        )
