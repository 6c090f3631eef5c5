"""The missions on the menu: the player's own and the supplied ones, and the ways to write more."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine.mission import BLANK, Mission
from game.engine.scenario import Info
from game.engine.text import count, typed, unique
from game.scenarios.mission.scenario import mission_definition
from game.storage.names import delete_file
from game.storage.typed.missions import (
    mission_warnings,
    read_mission,
    save_mission,
    supplied_missions,
    user_missions,
)
from game.ui.app import App
from game.ui.kit import Box, Ui


class MissionShelf:
    """`choose` is told of a mission that has just been saved or dropped."""

    def __init__(self, app: App, choose: Callable[[Info], object]) -> None:
        self.app, self.choose = app, choose
        self.infos: list[Info] = []
        self._own: dict[Path, Mission] = {}
        self._complaints: list[str] = []

    def refresh(self) -> None:
        self._own, self._complaints = user_missions()
        missions = dict.fromkeys((*self._own.values(), *supplied_missions().values()))
        self.infos = [mission_definition(mission).info for mission in missions]

    def _show(self, mission: Mission) -> None:
        self.refresh()
        self.choose(next(info for info in self.infos if info.mission == mission))

    def take(self, path: Path) -> None:
        """A file from elsewhere is copied to the player's folder."""
        mission = read_mission(path)
        self.refresh()
        if all(info.mission != mission for info in self.infos):
            self.app.toast(typed(f"Copied to {save_mission(mission)}"), 6)
        self._show(mission)
        if warnings := mission_warnings(mission):
            self.app.message("The mission can be played, with warnings", typed("\n".join(warnings)))

    def _edit(self, mission: Mission, path: Path | None) -> None:
        if path is None:
            mission = replace(mission, name=unique(mission.name, (info.name for info in self.infos)))
        self.app.router.mission_editor(mission, path, self._show)

    def _delete(self, path: Path) -> None:
        delete_file(path)
        self.refresh()
        self.choose(self.infos[0])

    def draw_tools(self, ui: Ui, bar: Box, mission: Mission) -> None:
        """For the mission that is chosen."""
        path = next((path for path, own in self._own.items() if own == mission), None)
        button = partial(ui.bar_button, bar, right=True)
        button("New mission", partial(self._edit, BLANK, None), icon="plus", key="n")
        button("Edit" if path else "Edit a copy", partial(self._edit, mission, path), icon="edit", key="e")
        if path:
            answers = {"Delete": partial(self._delete, path)}
            ask = partial(self.app.ask, "Delete this mission?", typed(str(path)), answers, danger=True)
            button("Delete", ask, icon="delete")
        if self._complaints:
            show = partial(
                self.app.message, "Files in your missions folder", typed("\n".join(self._complaints))
            )
            button(f"{count(len(self._complaints), 'file')} cannot be played", show, kind="danger")
