"""A mission's events: when something comes about, then something else does, once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import shapely

from game.engine.events import Narrated
from game.engine.forecast import Note
from game.engine.mission import EventEntry
from game.engine.picture import Zone
from game.engine.sides import SEATS, other
from game.engine.text import bold, capital, plain, typed
from game.missions.briefing import consequence, sentence
from game.missions.cues import FIRED, Cue
from game.missions.layout import MissionLayout
from game.missions.roles import has_role, layout_in, role_of
from game.missions.scoring import MissionScoring
from game.parts.scores import enemies_out, leader_out
from game.skirmish.battle import AnyBattle
from game.skirmish.part import Part
from game.skirmish.stakes import Area, Stake, for_side
from game.skirmish.state import ModelState
from game.skirmish.story import Happened, Story
from game.table.bases import Base, near

_OPENED = 0.4
"""Making a marker appear or go is worth this share of what could be got from the marker."""
_A_RESERVE = 0.04
"""The share of a win that calling one reserve is worth."""
_IN_PROSPECT = 0.65
"""An event that is yet to be brought about is worth this much of one that has been."""
_BY_PLACE = ("zone entered", "marker approached")


@lru_cache(maxsize=32)
def _drawn_area(layout: MissionLayout, name: str) -> Area:
    return Area(layout.drawn_zone(name))


class MissionEvents(Part[AnyBattle, Any]):
    stored = (FIRED,)

    def __init__(self, scoring: MissionScoring) -> None:
        self.scoring, self.kinds, self.mission = scoring, scoring.kinds, scoring.mission

    def _pending(self, battle: AnyBattle) -> list[tuple[int, EventEntry]]:
        return [each for each in enumerate(self.mission.events) if each[0] not in FIRED[battle.state]]

    # When

    def _area(self, battle: AnyBattle, entry: EventEntry, side: int) -> Area:
        layout = layout_in(battle)
        return _drawn_area(layout, entry.zone) if entry.zone else layout.areas[role_of(battle, other(side))]

    def _is_there(self, battle: AnyBattle, entry: EventEntry, model: ModelState) -> bool:
        if entry.when == "zone entered":
            return bool(shapely.intersects_xy(self._area(battle, entry, model.side).shape, *model.base.at))
        markers = self.kinds[entry.marker].lying(battle).values()
        return any(near(model.base, marker, entry.within) for marker in markers)

    def _counted(self, battle: AnyBattle, entry: EventEntry, side: int) -> int:
        """How far a side has come towards the event's `count`."""
        if not has_role(entry.side, battle, side):
            return 0
        match entry.when:
            case "marker used":
                return self.kinds[entry.marker].uses(battle, side)
            case "zone entered" | "marker approached":
                return sum(self._is_there(battle, entry, each) for each in battle.state.on_table(side))
            case "model falls":
                return enemies_out(battle, other(side))
            case "leader falls":
                return leader_out(battle, other(side)) * entry.count
            case "score reached":
                return self.scoring.assured(battle, side)
        return 0

    def on_round_start(self, battle: AnyBattle) -> None:
        for number, entry in self._pending(battle):
            if entry.when == "round starts" and battle.state.round >= entry.round:
                self._fire(battle, number, None)
        self.react(battle)

    def react(self, battle: AnyBattle) -> None:
        for number, entry in self._pending(battle):
            counts = [self._counted(battle, entry, side) for side in SEATS]
            together = entry.when in ("marker used", "model falls")
            if (sum(counts) if together else max(counts)) >= entry.count:
                self._fire(battle, number, counts.index(max(counts)))
                return self.react(battle)  # One event may bring about another.
        return None

    # Then

    def _fire(self, battle: AnyBattle, number: int, by: int | None) -> None:
        entry = self.mission.events[number]
        is_first = Cue(self.mission, entry.then, entry.what).is_awaited(battle)
        FIRED[battle.state] = {**FIRED[battle.state], number: (battle.state.round, by)}
        follows = entry.then == "marker goes" or (is_first and entry.then != "story shows")
        news = f"{capital(consequence(entry, self.mission, battle.combat.round_word))}." if follows else ""
        if entry.text or news:
            battle.referee.tell(Narrated(typed(entry.text) if entry.text else news))
        if entry.text and news:
            battle.say(bold(news))
        match entry.then if follows else "":
            case "neutrals arrive":
                self.scoring.beasts.bring_on(battle, entry.what)
            case "marker appears":
                self.kinds[entry.what].appear(battle)
            case "marker goes":
                self.kinds[entry.what].discard(battle, list(self.kinds[entry.what].lying(battle)))

    # What is at stake

    def _worth(self, battle: AnyBattle, entry: EventEntry, side: int) -> float:
        """What a side gains by the consequence. What harms both sides alike counts for nothing."""
        match entry.then:
            case "marker appears":
                return _OPENED * self.kinds[entry.what].promise(battle, side)
            case "marker goes":
                kind = self.kinds[entry.what]
                return _OPENED * max(0.0, kind.promise(battle, other(side)) - kind.promise(battle, side))
            case "reserves arrive" if entry.what and has_role(entry.what, battle, side):
                reserves = self.mission.deployment.reserves
                return _A_RESERVE * reserves.held_back(len(battle.state.roster(side))) if reserves else 0.0
        return 0.0

    def gained(self, battle: AnyBattle, side: int) -> float:
        total = 0.0
        for number, entry in enumerate(self.mission.events):
            if entry.when in (*_BY_PLACE, "marker used") and (worth := self._worth(battle, entry, side)):
                if firing := FIRED[battle.state].get(number):
                    total += worth * (firing[1] == side)
                elif entry.when == "marker used":
                    total += worth * self._counted(battle, entry, side) / entry.count
        return total

    def stakes(self, battle: AnyBattle) -> Iterator[Stake]:
        for _, entry in self._pending(battle):
            for side in SEATS:
                if has_role(entry.side, battle, side) and (worth := self._worth(battle, entry, side)):
                    yield from self._stakes(battle, entry, side, _IN_PROSPECT * worth / entry.count)

    def _stakes(self, battle: AnyBattle, entry: EventEntry, side: int, gain: float) -> Iterator[Stake]:
        if entry.when == "zone entered":
            label = typed(entry.zone) if entry.zone else "the enemy's zone"
            yield Stake(label, self._area(battle, entry, side), for_side(side, *[gain] * entry.count))
        elif entry.when == "marker approached":
            kind = self.kinds[entry.marker]
            for id, base in kind.lying(battle).items():
                gains = for_side(side, *[gain] * entry.count)
                yield Stake(kind.label(battle, id), base, gains, entry.within, target=id)
        elif entry.when == "marker used":
            for action in self.kinds[entry.marker].actions_on:
                stakes = action.stakes(battle)
                usable = action.within_rights(battle, battle.leader(side))
                yield from (
                    each._replace(gains=for_side(side, gain), contested=False, in_prospect=1.0)
                    for each in stakes
                    if each.target in usable
                )

    # What the screen shows

    def zones(self, battle: AnyBattle) -> Iterator[Zone]:
        for _, entry in self._pending(battle):
            if entry.when == "marker approached":
                for marker in self.kinds[entry.marker].lying(battle).values():
                    yield Zone("guide", ring=Base(marker.at, marker.radius + entry.within, marker.z))
            elif entry.when == "zone entered" and entry.zone:
                for part in shapely.get_parts(_drawn_area(layout_in(battle), entry.zone).shape):
                    if part.area:
                        yield Zone(
                            "guide",
                            typed(entry.zone),
                            polygon=(tuple((x, y) for x, y in part.exterior.coords),),
                        )

    def notes_at(self, battle: AnyBattle, model: ModelState, last: bool) -> Iterator[Note]:
        for _, entry in self._pending(battle):
            sets_off = entry.when in _BY_PLACE and self._counted(battle, entry, model.side) >= entry.count
            if sets_off and entry.then != "story shows":
                yield Note(f"If it stops here, {consequence(entry, self.mission, battle.combat.round_word)}.")

    def happened(self, battle: AnyBattle, story: Story) -> Iterator[Happened]:
        for number, entry in enumerate(self.mission.events):
            yield plain(sentence(entry, self.mission)).rstrip("."), number in FIRED[battle.state]

    def faults(self, battle: AnyBattle) -> Iterator[str]:
        if not set(FIRED[battle.state]) <= set(range(len(self.mission.events))):
            yield "It names an event that does not exist."
