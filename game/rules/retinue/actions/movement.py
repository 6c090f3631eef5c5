"""Move, Charge, Scramble, Crawl and Retreat, and running off the table."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.engine.events import Moved
from game.engine.orders import Approach, OnRoute, OnTarget, Order, Snap
from game.engine.text import bold
from game.rules.retinue import harm
from game.rules.retinue.actions.melee import attack, best_weapon
from game.rules.retinue.actions.ranged import HIDING_RANGE
from game.rules.retinue.actions.rule import AtFighter, FighterAction, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.ground import CRAWLING, ENGAGEMENT, SCRAMBLING, WALKING
from game.rules.retinue.perks import bonus
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import RADIUS
from game.skirmish.action import Aiming
from game.table.bases import Base, distance
from game.table.lengths import Point, along, inches, within
from game.table.moves import Footing, Mover, Near, Rect, Route, last_good, route_cost, why_not_route
from game.table.reach import reach_of
from game.table.terrain import Edge


def mover_of(battle: RetinueBattle, fighter: Fighter, allowance: float, footing: Footing = WALKING) -> Mover:
    state = battle.state
    dreaded = [(state.models[id], apart) for id, apart in turn_of(battle, fighter).dreads]
    return Mover(
        fighter.base if fighter.at else Base((0.0, 0.0), RADIUS),
        battle.pace(fighter, allowance) if allowance else 0,
        footing,
        blockers=tuple(each.base for each in state.enemies(fighter)),
        passable=tuple(each.base for each in state.friends(fighter)),
        never_within=tuple(Near(source.base, apart) for source, apart in dreaded if source.at),
    )


def set_down(battle: RetinueBattle, fighter: Fighter) -> Mover:
    """For asking where it could stand, however it got there."""
    return replace(mover_of(battle, fighter, 0, SCRAMBLING), never_within=())


def unengaged(mover: Mover, enemies: Iterable[Fighter]) -> Mover:
    return replace(mover, end_beyond=tuple(Near(each.base, ENGAGEMENT) for each in enemies))


def careful(battle: RetinueBattle, mover: Mover) -> Mover:
    """For a route that the rules choose."""
    deadly = battle.deadly_ground()
    return replace(mover, keep_out=tuple(deadly.values())) if deadly else mover


def half_move(battle: RetinueBattle, fighter: Fighter) -> int:
    return math.ceil(battle.attribute(fighter, "M") / 2)


def why_not_stir(battle: RetinueBattle, fighter: Fighter, when_pinned: bool = False) -> str | None:
    """What stops every kind of movement."""
    if fighter.has("Entangled"):
        return "It is Entangled."
    if not when_pinned and (pinners := battle.pinners(fighter)):
        return f"It is pinned by {battle.name(pinners[0])}, and can only Retreat."
    return battle.profiles[fighter.id].barred("M")


def why_not_walk(battle: RetinueBattle, fighter: Fighter, when_pinned: bool = False) -> str | None:
    rough = battle.ground.is_rough(fighter.base.at)
    return why_not_stir(battle, fighter, when_pinned) or (
        "It stands in difficult ground, which only a Scramble crosses." if rough else None
    )


def overlaps(at: Point, rect: Rect) -> bool:
    """Whether a base is partly in a strip along an edge of the table. Touching is not."""
    west, north, east, south = rect
    return not within(RADIUS, max(west - at[0], at[0] - east, north - at[1], at[1] - south))


def survivable(battle: RetinueBattle, route: Sequence[Point]) -> tuple[tuple[Point, ...], bool]:
    """The route as far as deadly ground, and whether that is all of it."""

    deadly = battle.deadly_ground().values()

    def safe(at: Point) -> bool:
        return not any(overlaps(at, rect) for rect in deadly)

    for index, (a, b) in enumerate(pairwise(route)):
        if not safe(b):
            return (*route[: index + 1], last_good(a, b, safe)), False
    return tuple(route), True


def travel(battle: RetinueBattle, fighter: Fighter, route: Sequence[Point], text: str) -> None:
    state = battle.state
    route, survives = survivable(battle, route)
    moved = state.change(fighter.id, at=route[-1], z=battle.ground.base_at(route[-1]).z)
    battle.referee.tell(Moved(f"{battle.name(fighter)} {text}.", fighter.id, route))
    if not survives:
        harm.lay_low(battle, moved, "Out of Action")
    elif moved.has("Hidden") and gives_away(battle, moved, route):
        state.clear(fighter.id, "Hidden")


def gives_away(battle: RetinueBattle, fighter: Fighter, route: Sequence[Point]) -> bool:
    """Whether a move that brought it here ends Hide."""
    return not battle.ground.by_terrain(fighter.base) or any(
        within(distance(battle.ground.base_at(at), enemy.base), HIDING_RANGE)
        for enemy in battle.state.enemies(fighter)
        for at in (fighter.base.at, *_nearest_points(route, enemy.base.at))
    )


def _nearest_points(route: Sequence[Point], to: Point) -> list[Point]:
    """Where each leg passes nearest a point, if it comes towards it at all."""
    found = []
    for a, b in pairwise(route):
        onward = (to[0] - a[0]) * (b[0] - a[0]) + (to[1] - a[1]) * (b[1] - a[1])
        if onward > 0:
            found.append(along(a, b, min(1.0, onward / math.dist(a, b) ** 2)))
    return found


class Move(FighterAction):
    verb, name, key = "move", "Move", "m"
    told = "moves"
    repeats = takes_route = True

    def stride(self, battle: RetinueBattle, fighter: Fighter, option: str) -> Mover:
        return self.mover(battle, fighter)

    def mover(self, battle: RetinueBattle, fighter: Fighter) -> Mover:
        return mover_of(battle, fighter, battle.attribute(fighter, "M"))

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return f'Up to {self.mover(battle, fighter).allowance:g}". {self.summary}'.strip()

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        return why_not_walk(battle, fighter)

    def why_not_at(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> str | None:
        return why_not_route(battle.board, self.mover(battle, fighter), order.route)

    def aim(self, battle: RetinueBattle, fighter: Fighter, option: str, allowed: bool) -> Aiming:
        state, reach = battle.state, battle.profiles[fighter.id].reach
        snaps = (
            *battle.snaps(fighter),
            *(Snap(each.base, reach, "in reach") for each in state.enemies(fighter)),
            *(
                Snap(f.base, ENGAGEMENT, "near enough to Help")
                for f in state.friends(fighter)
                if not f.active
            ),
        )
        twice = allowed and self.repeats and turn_of(battle, fighter).actions > 1
        return OnRoute(self.mover(battle, fighter), snaps, self.name if twice else ""), None

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        cost = route_cost(battle.board, self.mover(battle, fighter), order.route)
        travel(battle, fighter, order.route, f"{self.told} {inches(cost)}")


class Scramble(Move):
    verb, name, key, told = "scramble", "Scramble", "", "scrambles"
    summary = "It crosses difficult ground, and cannot end engaged."

    def mover(self, battle: RetinueBattle, fighter: Fighter) -> Mover:
        sure = bonus(battle, fighter, "scramble")
        allowance = battle.attribute(fighter, "M") if sure else half_move(battle, fighter)
        return unengaged(mover_of(battle, fighter, allowance, SCRAMBLING), battle.state.enemies(fighter))

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        return why_not_stir(battle, fighter)


class Crawl(Move):
    verb, name, told, when_downed = "crawl", "Crawl", "crawls", True
    summary, in_place_of = "Level, open ground only.", Move.verb

    def mover(self, battle: RetinueBattle, fighter: Fighter) -> Mover:
        return mover_of(battle, fighter, half_move(battle, fighter), CRAWLING)

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        return why_not_walk(battle, fighter, when_pinned=True)


class Retreat(Move):
    verb, name, key, told = "retreat", "Retreat", "", "retreats"
    summary, repeats = "If it fails a Sk check, the enemy strikes first.", False

    def mover(self, battle: RetinueBattle, fighter: Fighter) -> Mover:
        active = (each for each in battle.state.enemies(fighter) if each.active)
        return unengaged(super().mover(battle, fighter), active)

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        if not battle.pinners(fighter):
            return "It is not pinned."
        return why_not_walk(battle, fighter, when_pinned=True) or battle.profiles[fighter.id].barred("Sk")

    def aim(self, battle: RetinueBattle, fighter: Fighter, option: str, allowed: bool) -> Aiming:
        reach = reach_of(battle.board, self.mover(battle, fighter))
        trapped = allowed and not reach.spots(4) and reach.area().is_empty
        return super().aim(battle, fighter, option, allowed)[0], "It has nowhere to go." if trapped else None

    def free_to_strike(self, battle: RetinueBattle, fighter: Fighter) -> list[Fighter]:
        return [e for e in battle.pinners(fighter) if all(f.id == fighter.id for f in battle.pinners(e))]

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        enemies = self.free_to_strike(battle, fighter)
        verdicts = ("It slips away.", bold("The enemy strikes first."))
        if enemies and not battle.check(fighter, "Sk", "to Retreat", verdicts):
            for enemy in enemies:
                enemy, fighter = battle.now(enemy), battle.now(fighter)
                if fighter.at and enemy.active:
                    attack(battle, enemy, fighter, best_weapon(battle, enemy, fighter), harm.Cause(enemy))
        if battle.now(fighter).active:
            super().do(battle, battle.now(fighter), order)


def route_into_reach(battle: RetinueBattle, mover: Mover, target: Base, reach: float) -> Route | None:
    """The shortest move that ends within reach, with no wall between."""
    if math.dist(mover.base.at, target.at) > mover.allowance + reach + 2 * RADIUS + 0.01:
        return None
    return battle.ground.route_into_reach(careful(battle, mover), target, reach)


class Charge(AtFighter):
    verb, name, key, reveals = "charge", "Charge", "x", True
    summary = "A Move into reach of an enemy. The attack is another action."
    does, no_target = "charges", "No enemy is near enough."

    def stride(self, battle: RetinueBattle, fighter: Fighter, option: str) -> Mover:
        return MOVE.mover(battle, fighter)

    def route(self, battle: RetinueBattle, fighter: Fighter, target: Fighter) -> Route | None:
        """The shortest. It is taken unless the order has a route of its own."""
        return route_into_reach(
            battle, MOVE.mover(battle, fighter), target.base, self._reach(battle, fighter, target)
        )

    def _reach(self, battle: RetinueBattle, fighter: Fighter, target: Fighter) -> float:
        """The fallen are charged all the way, so that a Mercy Kill can follow."""
        return battle.profiles[fighter.id].reach if target.active else ENGAGEMENT

    def way(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> tuple[Point, ...]:
        """Of a legal order."""
        if order.route:
            return order.route
        route = self.route(battle, fighter, battle.state.models[order.target])
        assert route is not None
        return route.points

    def why_not_at(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> str | None:
        refusal = super().why_not_at(battle, fighter, replace(order, route=()))
        if refusal or not order.route:
            return refusal
        if refusal := MOVE.why_not_at(battle, fighter, order):
            return refusal
        target, end = battle.state.models[order.target], battle.ground.base_at(order.route[-1])
        arrives = battle.ground.near(end, target.base, self._reach(battle, fighter, target))
        return None if arrives else f"A Charge must end in reach of {battle.name(target)}."

    def aim(self, battle: RetinueBattle, fighter: Fighter, option: str, allowed: bool) -> Aiming:
        aim, nowhere = super().aim(battle, fighter, option, allowed)
        assert isinstance(aim, OnTarget)
        approach = Approach(MOVE.mover(battle, fighter), battle.profiles[fighter.id].reach)
        return replace(aim, closes=True, approach=approach), nowhere

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        return why_not_walk(battle, fighter)

    def why_not_target(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None:
        route = self.route(battle, fighter, target)
        if route is None:
            return (
                f'No Move of {battle.attribute(fighter, "M")}" comes within reach of {battle.name(target)}.'
            )
        return None if route.cost else f"{battle.name(target)} is already in reach."

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        target = battle.state.models[order.target]
        travel(battle, fighter, self.way(battle, fighter, order), f"charges {battle.name(target)}")


def route_off(battle: RetinueBattle, fighter: Fighter, edges: tuple[Edge, ...]) -> Route | None:
    return battle.ground.route_to_edge(careful(battle, MOVE.mover(battle, fighter)), edges)


def run_off(battle: RetinueBattle, fighter: Fighter, route: Route) -> None:
    travel(battle, fighter, route.points, "runs for the edge")
    harm.escape(battle, fighter)


MOVE, SCRAMBLE, CRAWL, RETREAT, CHARGE = Move(), Scramble(), Crawl(), Retreat(), Charge()
