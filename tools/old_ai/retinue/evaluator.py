"""What the AI wants from a scenario. As it stands, this class is the player who only cares for harm."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from game.engine.orders import Order
from game.engine.picture import Rect
from game.engine.sides import other
from game.parts.exits import Exit
from game.parts.markers import MarkerAction
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter, Haul, RetinueState
from game.rules.retinue.tables import RADIUS
from game.rules.retinue.warband.profiles import FighterProfile
from game.scenarios.retinue.common import has_won
from game.scenarios.retinue.looting import LOOTING, building_name
from game.skirmish.deployment import ZONE_DEPTH
from game.skirmish.edges import gap_to_edge, strip
from game.table.bases import Base
from game.table.lengths import Point
from tools.old_ai.leads import Leads
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.paths import Paths, WayOut


class Lead(NamedTuple):
    """One side's lead in the fighting."""

    material: float
    harm: float
    """That it is placed to do."""
    danger: float
    """The harm that it is placed to suffer."""

    @property
    def prospects(self) -> float:
        return self.harm - w.DANGER * self.danger


class Goal(NamedTuple):
    at: Point
    """It must be one of few points: each costs a search of the table."""
    reason: str
    """Follows the fighter's name."""
    reach: float | None = None
    """How near it must come, if the goal is a marker."""
    trail: tuple[Point, ...] = ()
    """Where the move might end, best first, if that is already known."""


Searchers = list[tuple[float, str]]
"""The actions that each fighter needs to be in a building, and its id, the nearest first."""


class Evaluator:
    def __init__(self, paths: Paths, profiles: dict[str, FighterProfile]) -> None:
        self.paths, self.profiles = paths, profiles
        self._aloofness: Callable[[Fighter, Fighter], float] = lru_cache(32768)(self._measure_aloofness)

    def worth(self, battle: RetinueBattle, side: int, fight: Lead) -> float:
        return fight.material + fight.prospects - self.hanging_back(battle, side)

    def leads(self, battle: RetinueBattle, side: int) -> Leads:
        """The scenario's own, for `hard`."""
        return {}

    def deep_worth(self, battle: RetinueBattle, side: int, lead: float) -> float:
        """All the leads, weighed, and what is wanted besides winning: loot, and no stand-off."""
        if battle.state.verdict:
            return self.ended(battle, side, lead)
        return self.worth(battle, side, Lead(lead, 0, 0))

    def ended(self, battle: RetinueBattle, side: int, material: float) -> float:
        return material

    def bounty(self, battle: RetinueBattle, figure: Fighter) -> float:
        """How much more than its own worth it matters to bring a figure down."""
        return 1.0

    def doom(self, battle: RetinueBattle, fighter: Fighter) -> float:
        """The chance that it is lost to the table itself, with no more attacks made."""
        return 0.0

    def why_wanted(self, battle: RetinueBattle, figure: Fighter) -> str:
        """Follows its name in a reason."""
        return ""

    def goals(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Goal]:
        return iter(())

    def wants_to_escape(self, battle: RetinueBattle, fighter: Fighter) -> str | None:
        """Its reason, if leaving is worth weighing."""
        return None

    def errands(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[tuple[Order, str]]:
        """The scenario's own actions that are worth weighing, each with its reason."""
        return iter(())

    def urgency(self, battle: RetinueBattle, fighter: Fighter) -> float:
        """Why it should be among the fighters that are weighed."""
        return 0.0

    def setting_up(self, battle: RetinueBattle, side: int) -> float:
        """The worth of the edge and the objectives."""
        return 0.0

    def deep_setting_up(self, battle: RetinueBattle, side: int) -> float:
        return self.setting_up(battle, side)

    def prey(self, battle: RetinueBattle, fighter: Fighter) -> Fighter | None:
        """Whom it goes for when it has nothing better to do."""
        assert fighter.at is not None
        at, enemies = fighter.at, battle.state.enemies(fighter)
        return min(
            enemies,
            key=lambda each: math.dist(at, each.at or at) + w.FALLEN_PREY_INCHES * (not each.active),
            default=None,
        )

    def hanging_back(self, battle: RetinueBattle, side: int) -> float:
        """The cost of being far from the fight. It grows with the rounds, so that no stand-off lasts.

        It is a sum over all enemies: measured to the nearest alone, it would punish felling that one.
        """
        state, cost = battle.state, 0.0
        enemies = [each for each in state.on_table() if each.side != side]
        for fighter in state.roster(side):
            if fighter.at:
                cost += sum(map(self._aloofness, repeat(fighter), enemies))
            else:
                cost += w.ABSENCE * sum(w.DRAW[each.status] for each in enemies)
        impatience = w.IMPATIENCE + w.IMPATIENCE_A_ROUND * min(state.round, w.PATIENT_ROUNDS)
        return cost * impatience / math.pow(max(1, len(enemies)), w.FEW_ENEMIES)

    def _measure_aloofness(self, fighter: Fighter, enemy: Fighter) -> float:
        profile = self.profiles[fighter.id]
        shoots = enemy.active and (bool(profile.spells) or any(weapon.range for weapon in profile.weapons))
        apart = min(w.FAR, self.paths.hunt(fighter.base, enemy.base))
        return w.DRAW[enemy.status] * math.sqrt(
            max(apart, w.SHOOTING_DISTANCE if shoots else w.BRAWLING_DISTANCE)
        )


EvaluatorFactory = Callable[[Paths, dict[str, FighterProfile]], Evaluator]


def spare_actions(battle: RetinueBattle, fighter: Fighter) -> float:
    """Those that it still has this round, each a little short of one taken."""
    state = battle.state
    if state.activation and state.activation.fighter == fighter.id:
        return w.ACTION_IN_HAND * state.activation.actions
    return 0.0 if fighter.activated else w.ACTIVATION_TO_COME


class MissionEvaluator(Evaluator):
    """What the evaluators of all scenarios share."""

    looting = LOOTING

    def __init__(self, paths: Paths, profiles: dict[str, FighterProfile]) -> None:
        super().__init__(paths, profiles)
        self._walk: Callable[[Fighter, Point, float], float] = lru_cache(8192)(self._actions_walking)
        self._walk_in: Callable[[Fighter, int], float] = lru_cache(8192)(self._actions_walking_in)

    def ended(self, battle: RetinueBattle, side: int, material: float) -> float:
        won = has_won(battle, side) - has_won(battle, other(side))
        return w.VICTORY * won + self.takings(battle.state.looted[side])

    def rout_lead(self, battle: RetinueBattle, side: int) -> float:
        """Where the last retinue standing wins, a rout is what decides it."""
        return w.ROUT * (_strain(battle.state, other(side)) - _strain(battle.state, side))

    def errands(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[tuple[Order, str]]:
        actions = battle.fixtures.actions
        if self.looting.verb in actions and not self.looting.why_not(battle, fighter, ""):
            yield Order(self.looting.verb, fighter.id), "searches the building."
        for rule in actions.values():
            if isinstance(rule, MarkerAction):
                for id in rule.targets(battle, fighter):
                    yield Order(rule.verb, fighter.id, id), f"has reached {rule.kind.label(battle, id)}."
        if (reason := self.wants_to_escape(battle, fighter)) and not actions[Exit.verb].why_not(
            battle, fighter, ""
        ):
            yield Order(Exit.verb, fighter.id), reason

    def takings(self, haul: Haul) -> float:
        relic, crown, weapon = w.HAUL
        return relic * haul.relics + crown * haul.crowns + weapon * haul.weapons

    def actions_to(self, battle: RetinueBattle, fighter: Fighter, goal: Point, reach: float) -> float:
        """How many actions beyond this round's it needs to get there. Below 0, it has some to spare."""
        return self._walk(fighter, goal, reach) - spare_actions(battle, fighter)

    def _actions_walking(self, fighter: Fighter, goal: Point, reach: float) -> float:
        inches = max(0.0, self.paths.walk(fighter.base.at, goal) - reach)
        moves = min(w.MOST_MOVES, inches / self.profiles[fighter.id].attributes["M"])
        needed = w.EXACT_MOVES * moves + w.WHOLE_MOVES * math.ceil(moves)
        if not fighter.active:
            needed += w.DOWNED_DELAY if fighter.can_act else w.STUNNED_DELAY
        return needed + w.BROKEN_DELAY * fighter.has("Broken")

    def actions_to_marker(self, battle: RetinueBattle, fighter: Fighter, at: Point) -> float:
        if battle.ground.near(fighter.base, battle.ground.base_at(at)):
            return self.actions_to(battle, fighter, at, math.inf)
        return self.actions_to(battle, fighter, at, 1 + RADIUS)

    def actions_to_building(self, battle: RetinueBattle, fighter: Fighter, index: int) -> float:
        return self._walk_in(fighter, index) - spare_actions(battle, fighter)

    def _actions_walking_in(self, fighter: Fighter, index: int) -> float:
        ground = self.paths.ground
        inside = index in ground.sites_at(fighter.base.at)
        return self._actions_walking(fighter, ground.middles[index], math.inf if inside else 1.0)

    def claims(self, battle: RetinueBattle, side: int, hands: tuple[float, ...] = (1.0,)) -> float:
        """How many buildings a side looks like searching. `hands` weighs its nearest fighter, its next..."""
        return sum(
            weight * soon(actions)
            for times in self.searchers(battle, side, len(hands)).values()
            for weight, (actions, _) in zip(hands, times, strict=False)
        )

    def searchers(self, battle: RetinueBattle, side: int, hands: int) -> dict[int, Searchers]:
        """For each building worth searching, so many of a side's fighters."""
        fighters, found = [each for each in battle.state.on_table(side) if each.active], {}
        busy: list[str] = []
        for index in self.worth_searching(battle):
            found[index] = sorted(
                (self.actions_to_building(battle, f, index) + w.BUSY_DELAY * busy.count(f.id), f.id)
                for f in fighters
            )[:hands]
            busy += [id for _, id in found[index]]
        return found

    def worth_searching(self, battle: RetinueBattle) -> list[int]:
        return self.looting.unsearched(battle)

    def building_goals(
        self, battle: RetinueBattle, fighter: Fighter, most: int, within: float
    ) -> Iterator[Goal]:
        """The nearest unsearched buildings that are no more than so many actions away."""
        times = sorted(
            (self.actions_to_building(battle, fighter, i), i) for i in self.worth_searching(battle)
        )
        for actions, index in times[:most]:
            if actions < within:
                yield Goal(battle.ground.middles[index], f"goes to Loot the {building_name(battle, index)}.")

    def way_out(self, battle: RetinueBattle, fighter: Fighter) -> WayOut:
        return self.paths.way_out(fighter.base.at, battle.open_edges())

    def setting_up(self, battle: RetinueBattle, side: int) -> float:
        """The edge with the buildings nearer it is the better."""
        if not battle.state.edge:
            return 0.0
        middles = [Base(battle.ground.middles[index]) for index in self.looting.buildings(battle)]
        return -w.BUILDINGS_NEAR_EDGE * sum(
            gap_to_edge(battle.table, base, battle.home(side)) for base in middles
        )


def lead_in(measure: Callable[[int], float], side: int) -> float:
    return measure(side) - measure(other(side))


def zone_of(battle: RetinueBattle, side: int) -> Rect:
    return strip(battle.table, battle.home(side), ZONE_DEPTH)


def _strain(state: RetinueState, side: int) -> float:
    """From 0 to 1 as a retinue nears its rout."""
    lost = state.tally(side, "Stunned", "Out of Action") + w.DOWNED_LOSS * state.tally(side, "Downed")
    return w.ROUT_NEAR * min(1.0, lost / state.breaking_point(side)) ** 2 + w.ROUTING * state.routing(side)


def soon(actions: float) -> float:
    """The share of a prize that is as good as won, with so many actions to go before the one that wins it."""
    return (
        w.SURE
        * math.pow(w.PATIENCE, max(0.0, actions + 1))
        * (1 + w.SPARE * min(1.0, max(0.0, -1 - actions)))
    )
