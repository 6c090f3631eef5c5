"""Hazards that grow at the end of each round, and strike whoever they then touch."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Literal

from game.engine.forecast import Note
from game.engine.picture import Rect
from game.engine.text import bold, capital
from game.skirmish.battle import AB
from game.skirmish.edges import gap_to_edge
from game.skirmish.part import Part
from game.skirmish.stakes import Peril
from game.skirmish.state import M
from game.table.bases import Base
from game.table.lengths import within
from game.table.terrain import Edge, Table

_FATES = {"harm": "it is harmed", "remove": "Out of Action", "slow": "its moves are halved"}
_TOLLS = {"harm": 0.35, "remove": 1.0, "slow": 0.1}
"""The share of its worth that a model loses by being caught."""


class Hazard(Part[AB, M], ABC):
    name: str
    """As in the middle of a sentence, such as "the ash"."""
    inwards = " in"
    effect: Literal["harm", "remove", "slow"] = "harm"

    @abstractmethod
    def depth_after(self, battle: AB, round: int) -> float:
        """How far it reaches once that round has ended."""

    def next_depth(self, battle: AB) -> float:
        return self.depth_after(battle, battle.state.round)

    def perils(self, battle: AB) -> Iterator[Peril]:
        round = battle.state.round
        rounds = (round,) if battle.rounds_left() == 0 else (round, round + 1)
        depths = tuple(self.depth_after(battle, each) for each in rounds)
        if any(depths) and not battle.phase.setting_up:
            yield Peril(
                self.name, partial(self.room, battle), depths, _TOLLS[self.effect], self.likelihood(battle)
            )

    @abstractmethod
    def room(self, battle: AB, base: Base) -> float:
        """Between a base and the nearest place that it may spread from."""

    def threatens(self, battle: AB, base: Base) -> bool:
        """Whether it may cover a base when this round ends. One that only touches its border is outside."""
        depth = self.next_depth(battle)
        return depth > 0 and not within(depth, self.room(battle, base))

    def caught(self, battle: AB) -> list[M]:
        return [model for model in battle.state.on_table() if self.threatens(battle, model.base)]

    def strike(self, battle: AB, caught: list[M]) -> None:
        for model in map(battle.now, caught):
            if model.at is None or self.effect == "slow":
                continue
            if self.effect == "remove":
                battle.combat.remove(battle, model)
            else:
                battle.combat.harm(battle, model, self.name)

    def on_round_end(self, battle: AB) -> None:
        if depth := self.next_depth(battle):
            caught = self.caught(battle)
            reaches = f'{capital(self.name)} reaches {depth:g}"{self.inwards}.'
            battle.say(bold(reaches) + ("" if caught or self.effect == "slow" else " Nobody is caught."))
            self.strike(battle, caught)

    def is_certain(self, battle: AB) -> bool:
        """Whether it is known where it comes from."""
        return True

    def likelihood(self, battle: AB) -> float:
        return 1.0

    def notes_at(self, battle: AB, model: M, last: bool) -> Iterator[Note]:
        if not self.threatens(battle, model.base):
            yield from [Note(f"Clear of {self.name} this round.", "good")] if self.next_depth(battle) else ()
            return
        takes, fate = (
            "takes" if self.is_certain(battle) else "may take",
            _FATES[self.effect],
        )
        text = f"{capital(self.name)} {takes} this spot when the round ends: {fate}."
        yield Note(text, "bad", confirm=last and self.effect == "remove")


class EdgeHazard(Hazard[AB, M]):
    """It comes in from one edge, or from several at once."""

    @abstractmethod
    def edges(self, battle: AB) -> tuple[Edge, ...]:
        """Until that is certain, all that it may come from."""

    def room(self, battle: AB, base: Base) -> float:
        return min(gap_to_edge(battle.table, base, edge) for edge in self.edges(battle))

    def likelihood(self, battle: AB) -> float:
        return 1.0 if self.is_certain(battle) else 1 / len(self.edges(battle))

    def band(self, battle: AB, outer: float, inner: float) -> tuple[Rect, ...]:
        """The ground between two of its depths."""
        return _band(battle.table, self.edges(battle), outer, inner)


def _band(table: Table, edges: tuple[Edge, ...], outer: float, inner: float) -> tuple[Rect, ...]:
    def inside(depth: float) -> Rect:
        west, north, east, south = (depth * (edge in edges) for edge in ("west", "north", "east", "south"))
        return west, north, table.width - east, table.height - south

    (west, north, east, south), (left, top, right, bottom) = inside(outer), inside(inner)
    rects = (
        (west, north, east, top),
        (west, bottom, east, south),
        (west, top, left, bottom),
        (right, top, east, bottom),
    )
    return tuple(rect for rect in rects if rect[0] < rect[2] and rect[1] < rect[3])
