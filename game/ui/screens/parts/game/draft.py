"""What has been chosen so far. Nothing here draws."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.mission import ForceEntry
from game.engine.scenario import Info, Setup
from game.engine.sides import SEATS
from game.engine.warband import Number, RuleSystem, Warband
from game.errors import UserError
from game.session.dice_cup import fresh_seed
from game.session.forces import fielded, fixed_warband, force_of
from game.session.judging import Findings, fitted
from game.session.setups import SCATTER, new_setup, private_copy, review, scattered
from game.session.view import HUMAN
from game.storage.maps import art_source, open_map
from game.storage.typed.warbands import ready_made
from game.table.buildings import designated
from game.table.layout.arranging import moved
from game.table.layout.needs import relic_spots, relics_on, why_not_relic
from game.table.lengths import Point
from game.table.terrain import Kind, Piece, Table
from game.tiled.art import Art


class TerrainLayout(NamedTuple):
    """The terrain as the players have arranged it."""

    table: Table
    flipped: frozenset[int] = frozenset()
    """The pieces that count as buildings although the map says not, and the reverse."""

    @property
    def played(self) -> Table:
        return designated(self.table, self.flipped)


def _usual_warbands(system: RuleSystem) -> tuple[Warband, Warband]:
    """The default and the next on the list: two of the same would share every name."""
    bands = ready_made(system)
    names = list(bands)
    return bands[system.default_warband], bands[names[(names.index(system.default_warband) + 1) % len(names)]]


class GameDraft:
    """It begins as Quick start would have it."""

    def __init__(self, info: Info) -> None:
        self.players = (HUMAN, "normal")
        self.warbands = _usual_warbands(info.system)
        self.house_rules: dict[str, Number] = {}
        self.change_scenario(info)

    def change_scenario(self, info: Info) -> None:
        """To another of the same rule system. Players, warbands and house rules stay."""
        self.chosen = self.info = info
        """`info` is the chosen scenario as it is fitted to the table in hand."""
        self.options = {option.key: option.choices[0] for option in info.options}
        if info.maps[0] == SCATTER:
            self.shuffle()
        else:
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
        self._art_source = art_source(found, source)
        if self.source not in self.chosen.maps:
            self.info = fitted(self.chosen, found.table)
        return found.warnings

    def shuffle(self) -> None:
        self._lay(scattered(self.chosen, fresh_seed()), "", None)

    def _lay(self, table: Table, source: str, art: Art | None) -> None:
        self.source, self._art = source, art
        """A map's name or file; empty for a scattered table."""
        self._layouts, self.info = [TerrainLayout(table)], self.chosen

    @property
    def layout(self) -> TerrainLayout:
        return self._layouts[-1]

    @property
    def table(self) -> Table:
        return self.layout.played

    @property
    def art(self) -> Art | None:
        """A map's own pictures are only true of it as drawn."""
        return self._art if self.table.pieces == self._layouts[0].table.pieces else None

    @property
    def can_undo(self) -> bool:
        return len(self._layouts) > 1

    @property
    def relics(self) -> tuple[Point, ...]:
        return relics_on(self.table, self.info.needs)

    def why_not_relic(self, old: Point, new: Point) -> str | None:
        return why_not_relic(self.table, self.info.needs, new, (at for at in self.relics if at != old))

    def move_relic(self, old: Point, new: Point) -> str | None:
        """Returns the refusal, if there is one."""
        if refusal := self.why_not_relic(old, new):
            return refusal
        relics = tuple(new if at == old else at for at in self.relics)
        self._layouts.append(self.layout._replace(table=replace(self.layout.table, relics=relics)))
        return None

    def move_piece(self, piece: Piece, by: Point, turn: float) -> Piece:
        """Returns it as it now lies. A relic that it shuts in goes to another spot."""
        table = replace(moved(self.layout.table, piece.id, by, turn), relics=self.relics)
        if table.relics:
            table = replace(table, relics=relic_spots(table, self.info.needs))
        self._layouts.append(self.layout._replace(table=table))
        return next(other for other in table.pieces if other.id == piece.id)

    @property
    def counts_buildings(self) -> bool:
        return self.info.needs.buildings[1] > 0

    def is_building(self, piece: Piece) -> bool:
        return (piece.kind is Kind.BUILDING) != (piece.id in self.layout.flipped)

    def flip(self, piece: Piece) -> None:
        self._layouts.append(self.layout._replace(flipped=self.layout.flipped ^ {piece.id}))

    def undo(self) -> None:
        self._layouts.pop()

    def role(self, side: int) -> ForceEntry:
        """Its `side` is empty if the role is not known yet."""
        return force_of(self.info, self.options, side)

    def lineup(self, side: int) -> Warband:
        """The warband as it will take the table, if the role's own can be found."""
        band = self.warbands[side]
        with suppress(UserError):
            band = fixed_warband(self.info.system, self.role(side)) or band
        return fielded(self.info, band, self.rulings, self.options, side) if band.models else band

    def over_budget(self) -> list[int]:
        """The sides whose own warbands cost too much."""
        own = (side for side in SEATS if not self.role(side).warbands)
        return [
            side for side in own if self.info.system.budget(self.warbands[side], self.rulings).is_exceeded
        ]

    def faults(self) -> list[str]:
        return list(review(self.info, self.table, self.warbands, self.rulings, self.options).refusals)

    def review_aside(self) -> Callable[[], Findings]:
        """For another thread to ask, of things as they are now."""
        return partial(
            review, self.info, private_copy(self.table), self.warbands, self.rulings, dict(self.options)
        )

    def setup(self) -> Setup:
        source = self._art_source if self.art else ""
        return new_setup(self.info, self.table, self.warbands, self.house_rules, dict(self.options), source)
