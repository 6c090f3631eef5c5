"""The short ways into a game: Quick start, and the missions for a map that has been dropped."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.engine.scenario import Info
from game.engine.sides import ORANGE
from game.engine.text import bold, typed
from game.missions.briefing import aim
from game.missions.roles import ROLE, role_names
from game.session.judging import playable_on
from game.session.setups import private_copy
from game.session.view import SeatView
from game.table.terrain import Table
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Ui
from game.ui.screens.parts.background import BACKGROUND
from game.ui.screens.parts.game.draft import GameDraft


def quick_start(app: App, info: Info, level: str = "") -> None:
    """Against the AI. Only a role is asked for, where the sides differ."""

    def start(**options: str) -> None:
        draft = GameDraft(info)
        draft.options |= options
        draft.seat(ORANGE, level or draft.players[ORANGE])
        setup = draft.setup()
        app.router.briefing(setup, partial(SeatView.start, setup, draft.players, quick=True), draft.players)

    if (mission := info.mission) and (roles := role_names(mission)):
        aims = (f"{bold(typed(role))}: {aim(mission, role)}." for role in roles)
        app.ask(
            "Choose your role",
            "\n".join((info.blurb, *aims) if mission.summary else aims),
            {role: partial(start, **{ROLE: role}) for role in roles},
        )
    else:
        start()


class MissionsForMap(Overlay):
    """Each mission is listed as the judge passes it. `usual` is the scenario that was chosen before."""

    def __init__(self, app: App, path: Path, table: Table, infos: Sequence[Info], usual: Info) -> None:
        super().__init__(app)
        self.path, self.table, self.usual, self._copy = path, table, usual, private_copy(table)
        missions = (each.mission for each in (usual, *infos) if each.mission)
        self._to_judge, self.offers = list(dict.fromkeys(missions)), list[Info]()

    def animating(self) -> bool:
        return bool(self._to_judge)

    def update(self, dt: float) -> None:
        if self._to_judge:
            mission = self._to_judge[0]
            # In a list, since None would mean that the answer is not in yet.
            if found := BACKGROUND.get((self.table, mission), lambda: [playable_on(self._copy, mission)]):
                self.offers += filter(None, found)
                self._to_judge.pop(0)

    def _set_up(self, info: Info) -> None:
        self.close(partial(self.app.router.set_up, info, self.path))

    def draw(self, ui: Ui) -> None:
        table = self.table
        body, bar = ui.dialog(
            f'Missions for {typed(table.name)}, {table.width:.0f}" × {table.height:.0f}"', 860, 480
        )
        if not (self.offers or self._to_judge):
            text = "No mission fits this map: it has too little ground that a base can get about on."
            ui.paragraph(text, body.inset(14), theme.LEAD, theme.DIM)
        for info, row in ui.rows("missions", body, self.offers, 62):
            ui.card(row, info.name, partial(self._set_up, info))
            row = row.inset(14, 6)
            ui.line(f"{info.system.name} rules", row.cut_right(150, 8), theme.NOTE, theme.DIM, "right")
            ui.text(info.name, row.cut_top(26), theme.LABEL)
            ui.line(info.blurb, row, theme.NOTE, theme.DIM)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
        tip = "The set-up screen says what the map lacks, and can crop one that is too large."
        ui.bar_button(bar, "Set up anyway", partial(self._set_up, self.usual), right=True, tip=tip)
        ui.line("Trying each mission…" if self._to_judge else "", bar, theme.BODY, theme.DIM)
