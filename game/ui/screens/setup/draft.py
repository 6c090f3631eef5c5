"""What has been chosen so far. Nothing here draws."""

from pathlib import Path
from typing import NamedTuple

from game.engine.record import HUMAN
from game.engine.scenario import Info, Setup
from game.engine.warband import Number, Warband
from game.errors import UserError
from game.session.dice_cup import fresh_seed
from game.session.setups import new_setup
from game.storage.maps import open_map
from game.storage.warbands import ready_made
from game.table.buildings import designated
from game.table.scatter import scatter
from game.table.terrain import Table
from game.tiled.art import Art


class Layout(NamedTuple):
    """The terrain as the players have arranged it."""

    table: Table
    flipped: frozenset[int] = frozenset()
    """The pieces that count as buildings although the map says not, and the reverse."""

    @property
    def played(self) -> Table:
        return designated(self.table, self.flipped)


class Draft:
    """It begins as Quick start would have it."""

    def __init__(self, info: Info) -> None:
        self.info = info
        self.players = (HUMAN, "normal")
        usual = ready_made(info.system)[info.system.default_warband]
        self.warbands: tuple[Warband, Warband] = (usual, usual)
        self.house_rules: dict[str, Number] = {}
        self.change_scenario(info)

    def change_scenario(self, info: Info) -> None:
        """To another of the same rule system. Players, warbands and house rules stay."""
        self.info = info
        self.options = {option.key: option.choices[0] for option in info.options}
        self.use_map(info.maps[0])

    def seat(self, side: int, player: str) -> None:
        self.players = (self.players[0], player) if side else (player, self.players[1])

    def field(self, side: int, warband: Warband) -> None:
        self.warbands = (self.warbands[0], warband) if side else (warband, self.warbands[1])

    @property
    def rulings(self) -> dict[str, Number]:
        return {**self.info.system.default_rulings, **self.house_rules}

    def use_map(self, source: str | Path) -> tuple[str, ...]:
        """Returns the map's warnings. One that is refused changes nothing."""
        found = open_map(source)
        self._lay(found.table, source if isinstance(source, str) else str(source.resolve()), found.art)
        return found.warnings

    def shuffle(self) -> None:
        self._lay(scatter(self.info.needs, fresh_seed()), "", None)

    def _lay(self, table: Table, source: str, art: Art | None) -> None:
        self.source, self._art = source, art
        """A map's name or file; empty for a scattered table."""
        self._layouts = [Layout(table)]

    @property
    def layout(self) -> Layout:
        return self._layouts[-1]

    @property
    def table(self) -> Table:
        return self.layout.played

    @property
    def art(self) -> Art | None:
        """A map's own pictures are only true of it as drawn."""
        return self._art if self.layout == self._layouts[0] else None

    @property
    def can_undo(self) -> bool:
        return len(self._layouts) > 1

    def arrange(self, layout: Layout) -> None:
        if layout != self.layout:
            self._layouts.append(layout)

    def undo(self) -> None:
        self._layouts.pop()

    def faults(self) -> list[str]:
        try:
            self.setup()
        except UserError as error:
            return [str(error)]
        return []

    def setup(self) -> Setup:
        source = self.source if self.art else ""
        return new_setup(self.info, self.table, self.warbands, self.house_rules, dict(self.options), source)
