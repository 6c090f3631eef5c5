"""Climbing, jumping and falling."""

import math
from abc import abstractmethod
from collections.abc import Iterator

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.orders import OnSpot, Order
from game.engine.text import bold
from game.rules.retinue.actions.movement import half_move, mover_of, set_down, travel, unengaged, why_not_stir
from game.rules.retinue.actions.rule import FighterAction, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.ground import CLIMBING, ROUGH
from game.rules.retinue.harm import roll_damage, suffer
from game.rules.retinue.perks import bonus
from game.rules.retinue.pools import guard_of
from game.rules.retinue.rolls import StrikePool
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import RADIUS
from game.skirmish.action import Aiming
from game.table.lengths import Point, along, around, inches, within
from game.table.moves import CrossingKind, Mover, crossings, last_good, why_not_route, why_not_stand
from game.table.outlines import nearest_in
from game.table.reach import standing_area
from game.table.shapes import meets_disc
from game.table.terrain import LOW, Kind

_HANDHOLD = 1 + RADIUS
"""How far the centre of a base can be from the point that it climbs at."""
_FALL_HITS_ON = 4


class _ToSpot(FighterAction):
    reveals = True
    nowhere: str

    @abstractmethod
    def span(self, battle: RetinueBattle, fighter: Fighter) -> float:
        """How far off, seen from above, it can end."""

    @abstractmethod
    def why_not_spot(
        self, battle: RetinueBattle, fighter: Fighter, mover: Mover, at: Point
    ) -> str | None: ...

    def mover(self, battle: RetinueBattle, fighter: Fighter) -> Mover:
        return unengaged(mover_of(battle, fighter, math.inf, CLIMBING), battle.state.enemies(fighter))

    def why_not_at(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> str | None:
        if len(order.route) != 1:
            return "Choose where it ends."
        return self._why_not_end(battle, fighter, self.mover(battle, fighter), order.route[0])

    def _why_not_end(self, battle: RetinueBattle, fighter: Fighter, mover: Mover, at: Point) -> str | None:
        return why_not_stand(battle.board, mover, at) or self.why_not_spot(battle, fighter, mover, at)

    @abstractmethod
    def clears(self, battle: RetinueBattle, fighter: Fighter) -> float:
        """The highest face that it can get over."""

    def stride(self, battle: RetinueBattle, fighter: Fighter, option: str) -> Mover:
        footing = replace(CLIMBING, step=self.clears(battle, fighter), drop=math.inf)
        return Mover(fighter.base, self.span(battle, fighter), footing)

    def spots(
        self, battle: RetinueBattle, fighter: Fighter, option: str = "", rings: int = 5, spokes: int = 16
    ) -> Iterator[Point]:
        """The legal ends among some rings of points round the fighter."""
        mover, span = self.mover(battle, fighter), self.span(battle, fighter)
        for ring in range(1, rings + 1):
            for spoke in range(spokes):
                at = around(fighter.base.at, span * ring / rings, math.tau * spoke / spokes)
                if not self._why_not_end(battle, fighter, mover, at):
                    yield at

    def _area(self, battle: RetinueBattle, fighter: Fighter) -> BaseGeometry:
        rings = 15
        dots = shapely.MultiPoint(list(self.spots(battle, fighter, rings=rings, spokes=64)))
        step = self.span(battle, fighter) / rings
        inside = dots.buffer(step, quad_segs=3).buffer(-0.9 * step, quad_segs=3)
        return dots if inside.is_empty else inside

    def aim(self, battle: RetinueBattle, fighter: Fighter, option: str, allowed: bool) -> Aiming:
        possible = allowed and any(self.spots(battle, fighter))
        return OnSpot(RADIUS, lambda: self._area(battle, fighter)), None if possible else self.nowhere


class Climb(_ToSpot):
    verb, name, does = "climb", "Climb", "climbs"
    nowhere = "It cannot get up, down or over anything from here."

    def span(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return 2 * _HANDHOLD

    def clears(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return self._rise(battle, fighter)

    def _rise(self, battle: RetinueBattle, fighter: Fighter) -> int:
        """For each action."""
        roped = bonus(battle, fighter, "climb")
        return battle.attribute(fighter, "M") if roped else half_move(battle, fighter)

    def label(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return f'Climb {self._rise(battle, fighter)}" an action'

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return f'{self._rise(battle, fighter)}" of height for each action. Over a wall is up and down.'

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        near = battle.board.pieces_near(fighter.base, 1)
        if not any(p.kind in (Kind.WALL, Kind.COVER, Kind.PLATFORM) and p.height > LOW for p in near):
            return 'No wall or ledge is within 1".'
        return why_not_stir(battle, fighter)

    def why_not_spot(self, battle: RetinueBattle, fighter: Fighter, mover: Mover, at: Point) -> str | None:
        route = (fighter.base.at, at)
        faces = [each for each in crossings(battle.board, mover, route) if each.kind is CrossingKind.CLIMB]
        if not faces:
            return "There is nothing to climb on the way there."
        handhold = along(faces[0].at, faces[-1].at, 0.5)
        if not all(within(math.dist(end, handhold), _HANDHOLD) for end in route):
            return 'A Climb starts and ends within 1" of one point of the wall or ledge.'
        height, most = self.height(battle, fighter, at), self._rise(battle, fighter)
        if not within(height, most := most * min(2, turn_of(battle, fighter).actions)):
            return f'That is {inches(height)} of climbing, and it can manage {most}".'
        return why_not_route(battle.board, mover, route)

    def height(self, battle: RetinueBattle, fighter: Fighter, at: Point) -> float:
        met = crossings(battle.board, Mover(fighter.base, math.inf, CLIMBING), (fighter.base.at, at))
        return sum(abs(each.height) for each in met if each.kind is CrossingKind.CLIMB)

    def cost(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> int:
        return 1 if within(self.height(battle, fighter, order.route[0]), self._rise(battle, fighter)) else 2

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        height = self.height(battle, fighter, order.route[0])
        travel(battle, fighter, (fighter.base.at, *order.route), f"climbs {inches(height)}")


class Jump(_ToSpot):
    verb, name, does = "jump", "Jump", "jumps"
    summary = "Straight across open space to somewhere no higher. If it fails a Sk check, it falls."
    nowhere = "There is nowhere to land."

    def span(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return battle.attribute(fighter, "M")

    def clears(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return fighter.z + LOW

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        if not fighter.z:
            return "It is not on a raised surface."
        return why_not_stir(battle, fighter) or battle.profiles[fighter.id].barred("Sk")

    def why_not_spot(self, battle: RetinueBattle, fighter: Fighter, mover: Mover, at: Point) -> str | None:
        start, ground = fighter.base.at, battle.ground
        if not within(length := math.dist(start, at), most := self.span(battle, fighter)):
            return f'That is {inches(length)}, and it can Jump {most:g}".'
        if not within(ground.base_at(at).z, fighter.z):
            return "A Jump cannot gain height."
        if self._take_off(battle, fighter, at) is None:
            return "There is no gap or drop on the way there."
        for piece in battle.board.pieces_crossed(start, at):
            if piece.kind not in ROUGH and not within(ground.top(piece), fighter.z + LOW):
                return f"The {piece.label} is in the way."
        level = [base for base in mover.blockers if within(fighter.z, base.z)]
        if any(meets_disc(start, at, base.at, 2 * RADIUS - 0.01) is not None for base in level):
            return "Another base is in the way."
        return None

    def _take_off(self, battle: RetinueBattle, fighter: Fighter, to: Point) -> Point | None:
        def level(at: Point) -> bool:
            return within(fighter.z, battle.ground.base_at(at).z)

        start = fighter.base.at
        steps = max(1, math.ceil(math.dist(start, to) / 0.2))
        gap = next((at for n in range(1, steps + 1) if not level(at := along(start, to, n / steps))), None)
        return gap and last_good(start, gap, level)

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        start, to = fighter.base.at, order.route[0]
        if battle.check(fighter, "Sk", "to Jump", ("It lands.", bold("It falls."))):
            travel(battle, fighter, (start, to), "jumps")
        else:
            edge = self._take_off(battle, fighter, to)
            assert edge is not None
            travel(battle, fighter, (start, edge, self._ground_by(battle, fighter, edge)), "falls")
        if (landed := battle.now(fighter)).at:
            fall(battle, landed, fighter.z - landed.z)

    def _ground_by(self, battle: RetinueBattle, fighter: Fighter, edge: Point) -> Point:
        mover = set_down(battle, fighter)
        free = standing_area(battle.board, mover, shapely.box(0, 0, battle.table.width, battle.table.height))
        ground = free & battle.board.levels(trenches=False)[-1][1]
        return nearest_in(ground.buffer(-0.002), edge)


def fall(battle: RetinueBattle, fighter: Fighter, height: float) -> None:
    if dice := 2 * int((height + 0.001) / 2):
        title, guard = f'{battle.name(fighter)} falls {height:g}"', guard_of(battle, fighter)
        blow = roll_damage(battle, title, fighter.side, StrikePool(dice, 0, _FALL_HITS_ON), fighter, guard)
        suffer(battle, fighter, blow.damage)


CLIMB, JUMP = Climb(), Jump()
