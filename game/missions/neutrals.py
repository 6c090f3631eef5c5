"""A mission's neutrals: where they appear, and when a guard wakes."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.engine.events import Moved
from game.engine.forecast import Note
from game.engine.mission import MOST_NEUTRALS, MOST_ROUNDS, Mission, NeutralEntry
from game.engine.picture import Zone
from game.engine.sides import NEUTRAL, SEATS, model_id
from game.engine.text import bold, unique
from game.missions.cues import Cue
from game.missions.markers import MissionMarkers
from game.missions.roles import is_first_edition, layout_in
from game.parts.neutrals import Hunters
from game.parts.placing import free_spot_near
from game.skirmish.battle import AnyBattle
from game.skirmish.part import Neutral
from game.skirmish.stakes import Bounty
from game.skirmish.state import ModelState, Stored, with_side
from game.table.bases import Base, near
from game.table.lengths import Point


class MissionNeutrals(Hunters[AnyBattle, Any]):
    FELLED = Stored[tuple[int, int]]("felled", tuple[int, int], (0, 0))
    """By each side's own attacks."""
    WOKEN = Stored[tuple[str, ...]]("woken", tuple[str, ...], ())
    """The guards that have been attacked."""
    stored = (FELLED, WOKEN)

    def __init__(self, mission: Mission, kinds: Mapping[str, MissionMarkers]) -> None:
        """All that could ever come are listed from the start: the first, then each round's."""
        entries = [each for each in mission.neutrals for _ in range(mission.at_first(each))]
        arrivals = [each for each in mission.neutrals for _ in range(each.each_round)]
        entries = (entries + arrivals * ((mission.rounds or MOST_ROUNDS) - 1))[:MOST_NEUTRALS]
        self.mission, self.kinds = mission, kinds
        self._cues = {each.name: Cue(mission, "neutrals arrive", each.name) for each in mission.neutrals}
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
        markers = [marker.base for part in battle.fixtures.parts for marker in part.markers(battle)]
        if at := free_spot_near(battle, beast, post, layout_in(battle).ground, markers):
            battle.combat.place(battle, beast, at)
            battle.referee.tell(Moved(f"The {battle.name(beast)} appears.", beast.id, (at,)))

    def _post(self, battle: AnyBattle, entry: NeutralEntry) -> None:
        for post in self._posts(battle, entry):
            self._arrive(battle, entry, post)

    def on_deployed(self, battle: AnyBattle) -> None:
        for entry in self.mission.neutrals:
            if not self._cues[entry.name]:
                self._post(battle, entry)

    def bring_on(self, battle: AnyBattle, name: str) -> None:
        """Those that have waited for an event."""
        for entry in self.mission.neutrals:
            if entry.name == name:
                self._post(battle, entry)

    def on_round_start(self, battle: AnyBattle) -> None:
        round = battle.state.round
        for entry in self.mission.neutrals:
            cue = self._cues[entry.name]
            first = cue.first_whole_round(battle) if cue else 1
            posts = self._posts(battle, entry) if first and round > first else []
            for number in range(entry.each_round if posts else 0):
                self._arrive(battle, entry, posts[(round * entry.each_round + number) % len(posts)])

    def _sleeps(self, battle: AnyBattle, beast: ModelState) -> bool:
        return self.entries[beast.id].behaviour == "guard" and beast.id not in self.WOKEN[battle.state]

    def on_attacked(self, battle: AnyBattle, target: ModelState) -> None:
        if target.at and self._sleeps(battle, target) and not is_first_edition(battle):
            self.WOKEN[battle.state] += (target.id,)
            battle.say(f"The {battle.name(target)} {bold('wakes')}, and hunts from now on.")

    def prey(self, battle: AnyBattle, beast: ModelState) -> list[Any]:
        enemies = super().prey(battle, beast)
        if not self._sleeps(battle, beast):
            return enemies
        return [each for each in enemies if near(beast.base, each.base, self.entries[beast.id].wakes_within)]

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
            if self._sleeps(battle, beast):
                ring = Base(beast.base.at, beast.base.radius + self.entries[beast.id].wakes_within)
                yield Zone("guide", ring=ring, side=NEUTRAL)

    def notes_on_attack(self, battle: AnyBattle, target: ModelState, in_melee: bool) -> Iterator[Note]:
        if target.side == NEUTRAL and self._sleeps(battle, target) and not is_first_edition(battle):
            yield Note(f"It wakes the {battle.name(target)} for good.", "bad")

    def notes_at(self, battle: AnyBattle, model: ModelState, last: bool) -> Iterator[Note]:
        for beast in battle.state.on_table(NEUTRAL):
            if self._sleeps(battle, beast) and model in self.prey(battle, beast):
                yield Note(f"It wakes the {battle.name(beast)}.", "bad")
        yield from super().notes_at(battle, model, last)
