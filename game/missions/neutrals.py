"""A mission's neutrals: where they appear, and when a guard wakes."""

from collections.abc import Iterator, Mapping
from typing import Any

import shapely

from game.engine.events import Moved
from game.engine.forecast import Note
from game.engine.mission import MOST_NEUTRALS, MOST_ROUNDS, Mission, NeutralEntry
from game.engine.picture import Zone
from game.engine.sides import NEUTRAL, SEATS, model_id
from game.engine.text import unique
from game.missions.markers import MissionMarkers
from game.missions.roles import layout_in
from game.parts.neutrals import Hunters
from game.skirmish.battle import AnyBattle
from game.skirmish.part import Neutral
from game.skirmish.stakes import Bounty
from game.skirmish.state import ModelState, Stored, with_side
from game.table.bases import Base, near
from game.table.lengths import Point
from game.table.moves import why_not_stand
from game.table.outlines import nearest_in
from game.table.reach import standing_area

_ELBOW_ROOM = 0.1
"""Between a newcomer and a marker or another model."""
_NEARBY = 4.0
"""The inches within which a free spot is looked for first, which is far quicker than the whole table."""


def at_first(mission: Mission, entry: NeutralEntry) -> int:
    marker = mission.marker(entry.marker)
    return len(entry.at) or (marker.most if marker else 1)


class MissionNeutrals(Hunters[AnyBattle, Any]):
    FELLED = Stored[tuple[int, int]]("felled", tuple[int, int], (0, 0))
    """By each side's own attacks."""
    stored = (FELLED,)

    def __init__(self, mission: Mission, kinds: Mapping[str, MissionMarkers]) -> None:
        """All that could ever come are listed from the start: the first, then each round's."""
        entries = [each for each in mission.neutrals for _ in range(at_first(mission, each))]
        arrivals = [each for each in mission.neutrals for _ in range(each.each_round)]
        entries = (entries + arrivals * ((mission.rounds or MOST_ROUNDS) - 1))[:MOST_NEUTRALS]
        self.mission, self.kinds = mission, kinds
        self.entries = {model_id(NEUTRAL, index): entry for index, entry in enumerate(entries)}
        for entry in entries:
            name = unique(entry.name, (each.name for each in self.neutrals), "{} {}")
            self.neutrals += (Neutral(name, entry.strength),)

    def _posts(self, battle: AnyBattle, entry: NeutralEntry) -> list[Point]:
        layout = layout_in(battle)
        if entry.marker:
            return [each.at for each in self.kinds[entry.marker].lying(battle).values()]
        return list(map(layout.scaled, entry.at)) or [layout.centre]

    def _arrive(self, battle: AnyBattle, entry: NeutralEntry, post: Point) -> None:
        beast = next((each for each in battle.state.waiting(NEUTRAL) if self.entries[each.id] is entry), None)
        if beast is None:
            return
        mover, layout = battle.combat.placing(battle, beast), layout_in(battle)
        markers = (marker.base for part in battle.fixtures.parts for marker in part.markers(battle))
        bases = (*markers, *(each.base for each in battle.state.on_table()))
        taken = [shapely.Point(b.at).buffer(b.radius + mover.base.radius + _ELBOW_ROOM) for b in bases]
        for zone in (shapely.Point(post).buffer(_NEARBY) & layout.whole, layout.whole):
            free = standing_area(battle.board, mover, zone) & layout.ground
            free = (free - shapely.union_all(list(filter(zone.intersects, taken)))).buffer(-0.01)
            if not free.is_empty:
                break
        at = post if free.is_empty or free.intersects(shapely.Point(post)) else nearest_in(free, post)
        if not why_not_stand(battle.board, mover, at):
            battle.combat.place(battle, beast, at)
            battle.referee.tell(Moved(f"The {battle.name(beast)} appears.", beast.id, (at,)))

    def on_deployed(self, battle: AnyBattle) -> None:
        for entry in self.mission.neutrals:
            for post in self._posts(battle, entry):
                self._arrive(battle, entry, post)

    def on_round_start(self, battle: AnyBattle) -> None:
        round = battle.state.round
        for entry in self.mission.neutrals if round > 1 else ():
            posts = self._posts(battle, entry)
            for number in range(entry.each_round if posts else 0):
                self._arrive(battle, entry, posts[(round * entry.each_round + number) % len(posts)])

    def prey(self, battle: AnyBattle, beast: ModelState) -> list[Any]:
        entry, enemies = self.entries[beast.id], super().prey(battle, beast)
        guards = entry.behaviour == "guard"
        return (
            [each for each in enemies if near(beast.base, each.base, entry.wakes_within)]
            if guards
            else enemies
        )

    def felled(self, battle: AnyBattle, side: int) -> int:
        return self.FELLED[battle.state][side]

    def bounties(self, battle: AnyBattle) -> Iterator[Bounty]:
        if worth := max(battle.prize(self.felled, side) for side in SEATS):
            yield from (Bounty(each.id, worth) for each in battle.state.on_table(NEUTRAL))

    def on_removed(
        self, battle: AnyBattle, victim: ModelState, by: ModelState | None, in_melee: bool
    ) -> None:
        if victim.side == NEUTRAL and by and by.side in SEATS:
            self.FELLED[battle.state] = with_side(
                self.FELLED[battle.state], by.side, self.felled(battle, by.side) + 1
            )

    def zones(self, battle: AnyBattle) -> Iterator[Zone]:
        for beast in battle.state.on_table(NEUTRAL):
            if (entry := self.entries[beast.id]).behaviour == "guard":
                yield Zone(
                    "guide", ring=Base(beast.base.at, beast.base.radius + entry.wakes_within), side=NEUTRAL
                )

    def notes_at(self, battle: AnyBattle, model: ModelState, last: bool, before: AnyBattle) -> Iterator[Note]:
        for beast in battle.state.on_table(NEUTRAL):
            if self.entries[beast.id].behaviour == "guard" and model in self.prey(battle, beast):
                yield Note(f"It wakes the {battle.name(beast)}.", "bad")
        yield from super().notes_at(battle, model, last, before)
