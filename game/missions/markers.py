"""A mission's markers: how they come to lie where they do, and the parts that go with them."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from game.assets import marker_looks
from game.engine.dice import Lot
from game.engine.mission import ActionEntry, MarkerEntry, Mission
from game.engine.picture import Rows
from game.engine.sides import SEATS
from game.engine.text import side_name, typed
from game.missions.briefing import is_held
from game.missions.roles import has_role, layout_in, side_with
from game.parts.carrying import Burden, PickUp
from game.parts.holding import Holding
from game.parts.marker_actions import Claim, Destroy, SearchMarker
from game.parts.markers import MarkerAction, Markers
from game.parts.travelling import Travelling
from game.skirmish.battle import AnyBattle
from game.skirmish.part import Part
from game.skirmish.stakes import Count
from game.table.lengths import Point
from game.table.sampling import spots_in

APART = 5.0
"""Markers that players or the dice place keep this far from the others, where the table has room."""
_CHOICES = 24
_ACTIONS: dict[str, Callable[..., MarkerAction[Any, Any]]] = {
    "claim": Claim,
    "search": SearchMarker,
    "destroy": Destroy,
}
_SUMMARIES = {
    "claim": "Claims a {} until the enemy does",
    "pick up": "Picks up a {}",
    "search": "Shows whether a {} is real",
    "destroy": "Destroys a {}",
}


def look_of(entry: MarkerEntry) -> str:
    """With none given, the picture that has its name, if there is one."""
    return entry.look or (entry.name.lower() if entry.name.lower() in marker_looks() else "objective")


class MissionMarkers(Markers[Any, Any]):
    def __init__(self, mission: Mission, entry: MarkerEntry) -> None:
        number = mission.markers.index(entry) + 1
        super().__init__(f"markers_{number}", typed(entry.name), look_of(entry))
        self.entry, self.real = entry, entry.real
        self.holding = Holding(self, entry.hold_within)
        carried = entry.carried
        self.carrying = Burden(self, carried.slows, carried.harms) if carried else Burden(self)
        self.travelling = None
        if entry.travels:
            self.travelling = Travelling(
                self.holding, self._goal, entry.travels.inches, partial(has_role, entry.travels.side)
            )
        self.actions_on = [
            _action(self, each, index)
            for index, each in enumerate(mission.actions)
            if each.marker == entry.name
        ]
        self.is_held = is_held(mission, entry)
        self.counts: dict[str, Count] = {
            "marker held": self.holding.held,
            "marker claimed": self.claimed,
            "marker carried": self.carrying.carried,
            "marker carried off": self.carrying.carried_off,
            "marker destroyed": self.destroyed,
            "marker standing": self.standing,
            "marker arrived": self.arrived,
        }
        self.is_carried = any(isinstance(each, PickUp) for each in self.actions_on)

    def worth(self, battle: AnyBattle, id: str, side: int) -> float:
        uses = (each for each in self.actions_on if isinstance(each, Claim | PickUp))
        taken = max(
            (each.prize(battle, id, side) for each in uses if each.open_to(battle, side)), default=0.0
        )
        return battle.prize(self.holding.held, side) + battle.prize(self.arrived, side) + taken

    def parts(self) -> Iterator[Part[Any, Any]]:
        yield from (self, *self.actions_on)
        yield from [self.holding] * self.is_held + [self.carrying] * self.is_carried
        yield from [self.travelling] if self.travelling else ()

    def facts(self, battle: AnyBattle) -> Rows:
        """Who has them, which a crowd on the table can hide."""
        ways = ["held"] * self.is_held + ["claimed"] * any(
            isinstance(each, Claim) for each in self.actions_on
        )
        if battle.phase.setting_up or not self.lying(battle):
            return ()
        return tuple((f"{self.name} {way}", self._tally(battle, f"marker {way}")) for way in ways)

    def _tally(self, battle: AnyBattle, per: str) -> str:
        numbers = {side_name(side): self.counts[per](battle, side) for side in SEATS}
        if len(self.all(battle)) > 1:
            return ", ".join(f"{side} {number}" for side, number in numbers.items())
        return "by " + next((side for side, number in numbers.items() if number), "nobody")

    def _goal(self, battle: AnyBattle) -> Point:
        assert self.entry.travels
        layout = layout_in(battle)
        return layout.grounded(layout.scaled(self.entry.travels.to))

    def add(self, battle: AnyBattle, at: Point) -> None:
        self.change(battle, f"{self.key}-{len(self.all(battle)) + 1}", at=at)

    def on_start(self, battle: AnyBattle) -> None:
        layout, entry = layout_in(battle), self.entry
        settled = layout.grounded if entry.travels else layout.settled
        for at in layout.rooms[: entry.most] if entry.place == "buildings" else map(layout.scaled, entry.at):
            self.add(battle, settled(at))

    def give_owner(self, battle: AnyBattle) -> None:
        for id in self.all(battle) if self.entry.owner else ():
            self.change(battle, id, owner=side_with(battle, self.entry.owner))

    def to_place(self, battle: AnyBattle, place: str) -> int:
        return self.entry.most - len(self.all(battle)) if self.entry.place == place else 0

    def room(self, battle: AnyBattle) -> BaseGeometry:
        """Where the next may be put."""
        free = ground = layout_in(battle).between
        for part in battle.fixtures.parts:
            for marker in part.markers(battle):
                free -= shapely.Point(marker.base.at).buffer(APART)
        return free if free.area > 1 else ground

    def scatter(self, battle: AnyBattle) -> None:
        """In pairs that face each other across the centre. An odd one lies midway between the zones."""
        layout = layout_in(battle)
        while left := self.to_place(battle, "scattered"):
            spots = spots_in(self.room(battle), 4 * _CHOICES)
            if left % 2:
                north, south = layout.zones
                spots.sort(
                    key=lambda at: round(abs(north.distance(p := shapely.Point(at)) - south.distance(p)), 3)
                )
            else:
                spots.sort(key=lambda at: math.dist(at, layout.centre) < APART / 2)
            spots = spots[: _CHOICES // 4 if left % 2 else _CHOICES]
            x, y = spots[battle.referee.roll(Lot(1, len(spots))).value]
            self.add(battle, (x, y))
            if not left % 2:
                self.add(battle, layout.grounded((battle.table.width - x, battle.table.height - y)))


def action_verb(index: int) -> str:
    return f"action-{index + 1}"


def _action(kind: MissionMarkers, entry: ActionEntry, index: int) -> MarkerAction[Any, Any]:
    names = action_verb(index), typed(entry.name)
    action = (
        PickUp(kind.carrying, *names) if entry.effect == "pick up" else _ACTIONS[entry.effect](kind, *names)
    )
    action.needs, action.takes, action.tag = entry.on, entry.takes, f"{index + 1} "
    action.open_to = partial(has_role, entry.side)
    action.summary = _SUMMARIES[entry.effect].format(kind.name) + f", on a {entry.on}+" * (entry.on > 1)
    return action
