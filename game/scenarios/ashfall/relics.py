"""The relics, and the ash that buries them."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from game.engine.forecast import Forecast, Note
from game.engine.orders import Order
from game.engine.picture import Rows, Zone
from game.engine.text import bold, count
from game.parts.carrying import Carrying, PickUp
from game.parts.hazards import EdgeHazard
from game.parts.markers import Markers
from game.rules.written.battle import WrittenBattle
from game.rules.written.display import now_and_next
from game.rules.written.state import WrittenModel
from game.scenarios.ashfall.track import LAST_ROUND, ash_depths, ash_in, buries_in
from game.skirmish.stakes import Peril
from game.skirmish.story import Happened, Story
from game.table.bases import Base
from game.table.layout.needs import relic_spots
from game.table.sight.lines import sight_lines
from game.table.terrain import EDGES, Edge

RELIC_POINTS = 2


class Relics(Markers[WrittenBattle, WrittenModel]):
    def lying(self, battle: WrittenBattle) -> dict[str, Base]:
        # These rules have no heights.
        return {id: Base(each.at) for id, each in self.all(battle).items() if each.at}

    def on_start(self, battle: WrittenBattle) -> None:
        for number, at in enumerate(relic_spots(battle.table, battle.fixtures.definition.info.needs), 1):
            self.change(battle, f"r{number}", at=at)

    def faults(self, battle: WrittenBattle) -> Iterator[str]:
        known = {f"r{number + 1}" for number in range(battle.fixtures.definition.info.needs.relics)}
        if not self.all(battle).keys() <= known:
            yield "A relic is unknown."
        yield from super().faults(battle)


class Seize(PickUp[WrittenBattle, WrittenModel]):
    icon, key, summary = "seize", "g", "Uses the action: no shot or blow"
    does = "seizes"

    def happened(self, battle: WrittenBattle, story: Story) -> Iterator[Happened]:
        yield "relic seized", story.ordered(self.verb)

    def reach(self, battle: WrittenBattle) -> float:
        return float(battle.ruling("seize_reach"))

    def notes(self, battle: WrittenBattle, model: WrittenModel, order: Order) -> Iterator[Note]:
        yield Note(f"Worth {RELIC_POINTS} points at the end.", "good")
        yield Note("It costs the action: no shot or blow.")

    def forecast(self, battle: WrittenBattle, model: WrittenModel, order: Order, legal: bool) -> Forecast:
        told, relic = super().forecast(battle, model, order, legal), RELICS.lying(battle).get(order.target)
        lines = (
            sight_lines(battle.board, battle.combat.display.sighting, Base(model.base.at), relic)
            if relic
            else ()
        )
        return replace(told, lines=lines)


class Ash(EdgeHazard[WrittenBattle, WrittenModel]):
    name = "the ash"

    def edges(self, battle: WrittenBattle) -> tuple[Edge, ...]:
        return EDGES

    def depth_after(self, battle: WrittenBattle, round: int) -> float:
        return ash_in(battle, round + 1)

    def _buries(self, battle: WrittenBattle) -> bool:
        return buries_in(battle, battle.state.round + 1)

    def happened(self, battle: WrittenBattle, story: Story) -> Iterator[Happened]:
        yield "caught by the ash", story.hurt_at_a_rounds_end()

    def perils(self, battle: WrittenBattle) -> Iterator[Peril]:
        carriers = Counter(each.id for each in CARRYING.carriers(battle).values() if self._buries(battle))
        loads = {id: relics * CARRYING.load_worth(battle, battle[id].side) for id, relics in carriers.items()}
        return (each._replace(loads=loads) for each in super().perils(battle))

    def strike(self, battle: WrittenBattle, caught: list[WrittenModel]) -> None:
        lying = [id for id, relic in RELICS.lying(battle).items() if self.threatens(battle, relic)]
        carried = [id for model in caught for id in CARRYING.load_of(battle, model)]
        buried = [*lying, *carried] if self._buries(battle) else []
        RELICS.discard(battle, buried)
        super().strike(battle, caught)
        if buried:
            battle.say(bold(f"The ash buries {count(len(buried), 'relic')}."))

    def notes_at(self, battle: WrittenBattle, model: WrittenModel, last: bool) -> Iterator[Note]:
        if self.threatens(battle, model.base):
            yield Note(f"In next round's ash: {battle.light_wound(model)[1]}", "bad")
            if CARRYING.load_of(battle, model) and self._buries(battle):
                yield Note("The ash buries the relics that it carries.", "bad")
        elif self.next_depth(battle):
            yield Note("Clear of next round's ash.", "good")

    def zones(self, battle: WrittenBattle) -> Iterator[Zone]:
        if battle.phase.setting_up:
            return
        round = battle.state.round
        now, later = ash_in(battle, round), self.next_depth(battle)
        if now:
            yield Zone("ash", f'Ash now: {now:g}"', self.band(battle, 0, now))
        if later > now:
            yield Zone("danger", f'Round {round + 1}: ash reaches {later:g}"', self.band(battle, now, later))

    def facts(self, battle: WrittenBattle) -> Rows:
        round, buries = battle.state.round, ", relics buried" if self._buries(battle) else ""
        return (
            ("Ash", now_and_next(ash_depths(battle), round)),
            ("Caught by the ash", f"drop 1 Grit{buries}" if round < LAST_ROUND else "no more harm"),
        )


RELICS = Relics("relics", "relic", "relic", radius=0)
CARRYING, ASH = Carrying(RELICS), Ash()
SEIZE = Seize(CARRYING, "seize", "Seize")
