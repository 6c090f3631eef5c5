"""What the AI wants from a scenario. As it stands, this class is the player who only cares for harm."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from game.engine.procedures import gap_to_edge
from game.engine.sides import other
from game.rules.retinue.ai.paths import Exit, Paths
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import RADIUS
from game.rules.retinue.profiles import Profile
from game.rules.retinue.state import Fighter, Haul, State, Status
from game.table.bases import Base
from game.table.lengths import Point

VICTORY = 300.0
"""A fighter is worth about 10."""
_PATIENCE = 0.78
"""What is left of a prize for each action that it is away."""
_DRAW: dict[Status, float] = {"Active": 1.0, "Downed": 0.9, "Stunned": 0.75}
"""How strongly an enemy draws fighters towards it."""
_ROUT = 16.0
_ABSENCE = 4.0
"""A fighter that is off the table counts as one 16" away."""


class Fight(NamedTuple):
    """One side's lead in the fighting."""

    material: float
    harm: float
    """That it is placed to do."""
    danger: float
    """The harm that it is placed to suffer."""

    @property
    def prospects(self) -> float:
        """Danger counts for less than harm, or neither side would ever come forward."""
        return self.harm - 0.75 * self.danger


class Goal(NamedTuple):
    at: Point
    """It must be one of few points: each costs a search of the table."""
    reason: str
    """Follows the fighter's name."""
    reach: float | None = None
    """How near it must come, if the goal is a marker."""


class Aims:
    def __init__(self, paths: Paths, profiles: dict[str, Profile]) -> None:
        self.paths, self.profiles = paths, profiles
        self._aloofness: Callable[[Fighter, Fighter], float] = lru_cache(32768)(self._measure_aloofness)

    def worth(self, battle: Battle, side: int, fight: Fight) -> float:
        return fight.material + fight.prospects - self.hanging_back(battle, side)

    def foreseen(self, battle: Battle, side: int, fight: Fight) -> float:
        """`worth`, where the fight has been played out in order and so may be trusted further."""
        return self.worth(battle, side, fight)

    def ended(self, battle: Battle, side: int, material: float) -> float:
        return material

    def bounty(self, battle: Battle, figure: Fighter) -> float:
        """How much more than its own worth it matters to bring a figure down."""
        return 1.0

    def why_wanted(self, battle: Battle, figure: Fighter) -> str:
        """Follows its name in a reason."""
        return ""

    def goals(self, battle: Battle, fighter: Fighter) -> Iterator[Goal]:
        return iter(())

    def wants_to_escape(self, battle: Battle, fighter: Fighter) -> str | None:
        """Its reason, if leaving is worth weighing."""
        return None

    def urgency(self, battle: Battle, fighter: Fighter) -> float:
        """Why it should be among the fighters that are weighed."""
        return 0.0

    def setting_up(self, battle: Battle, side: int) -> float:
        """The worth of the edge and the objectives."""
        return 0.0

    def prey(self, battle: Battle, fighter: Fighter) -> Fighter | None:
        """Whom it goes for when it has nothing better to do."""
        assert fighter.at is not None
        at, enemies = fighter.at, battle.state.enemies(fighter)
        return min(
            enemies, key=lambda each: math.dist(at, each.at or at) + 6 * (not each.active), default=None
        )

    def hanging_back(self, battle: Battle, side: int) -> float:
        """The cost of being far from the fight. It grows with the rounds, so that no stand-off lasts.

        It is a sum over all enemies: measured to the nearest alone, it would punish felling that one.
        """
        state, cost = battle.state, 0.0
        enemies = [each for each in state.on_table() if each.side != side]
        for fighter in state.retinue(side):
            if fighter.at:
                cost += sum(map(self._aloofness, repeat(fighter), enemies))
            else:
                cost += _ABSENCE * sum(_DRAW[each.status] for each in enemies)
        # The last few enemies draw harder, or nobody would cross the table for them.
        return cost * (0.17 + 0.045 * min(state.round, 12)) / math.pow(max(1, len(enemies)), 0.3)

    def _measure_aloofness(self, fighter: Fighter, enemy: Fighter) -> float:
        profile = self.profiles[fighter.id]
        shoots = enemy.active and (bool(profile.spells) or any(weapon.range for weapon in profile.weapons))
        apart = min(60.0, self.paths.hunt(fighter.base, enemy.base))
        return _DRAW[enemy.status] * math.sqrt(max(apart, 10.0 if shoots else 2.0))


def spare_actions(battle: Battle, fighter: Fighter) -> float:
    """Those that it still has this round, each a little short of one taken."""
    state = battle.state
    if state.activation and state.activation.fighter == fighter.id:
        return 0.85 * state.activation.actions
    return 0.0 if fighter.activated else 1.6


class MissionAims(Aims):
    """What all four scenarios' aims share."""

    def ended(self, battle: Battle, side: int, material: float) -> float:
        won = battle.has_won(side) - battle.has_won(other(side))
        return VICTORY * won + self.takings(battle.state.looted[side])

    def rout_lead(self, battle: Battle, side: int) -> float:
        """Where the last retinue standing wins, a rout is what decides it."""
        return _ROUT * (_strain(battle.state, other(side)) - _strain(battle.state, side))

    def takings(self, haul: Haul) -> float:
        return 1.5 * haul.relics + 0.04 * haul.crowns + 0.5 * haul.weapons

    def actions_to(self, battle: Battle, fighter: Fighter, goal: Point, reach: float) -> float:
        """How many actions beyond this round's it needs to get there. Below 0, it has some to spare."""
        assert fighter.at is not None
        moves = (
            max(0.0, self.paths.walk(fighter.at, goal) - reach) / battle.profiles[fighter.id].attributes["M"]
        )
        needed = 0.6 * min(moves, 12) + 0.4 * math.ceil(min(moves, 12))
        if not fighter.active:
            needed += 3 if fighter.counts else 9
        return needed + 4 * fighter.has("Broken") - spare_actions(battle, fighter)

    def actions_to_marker(self, battle: Battle, fighter: Fighter, at: Point) -> float:
        if battle.ground.near(fighter.base, battle.ground.base_at(at)):
            return self.actions_to(battle, fighter, at, math.inf)
        return self.actions_to(battle, fighter, at, 1 + RADIUS)

    def actions_to_building(self, battle: Battle, fighter: Fighter, index: int) -> float:
        assert fighter.at is not None
        inside = index in battle.ground.sites_at(fighter.at)
        return self.actions_to(battle, fighter, battle.ground.middles[index], math.inf if inside else 1.0)

    def claims(self, battle: Battle, side: int, hands: tuple[float, ...] = (1.0,)) -> float:
        """How many buildings a side looks like searching. `hands` weighs its nearest fighter, its next..."""
        fighters, total = [each for each in battle.state.on_table(side) if each.active], 0.0
        busy: list[str] = []
        for index in self.worth_searching(battle):
            times = sorted(
                (self.actions_to_building(battle, f, index) + 2 * busy.count(f.id), f.id) for f in fighters
            )
            for weight, (actions, id) in zip(hands, times, strict=False):
                total += weight * soon(actions)
                busy.append(id)
        return total

    def worth_searching(self, battle: Battle) -> list[int]:
        return battle.unsearched()

    def building_goals(self, battle: Battle, fighter: Fighter, most: int, within: float) -> Iterator[Goal]:
        """The nearest unsearched buildings that are no more than so many actions away."""
        times = sorted(
            (self.actions_to_building(battle, fighter, i), i) for i in self.worth_searching(battle)
        )
        for actions, index in times[:most]:
            if actions < within:
                yield Goal(battle.ground.middles[index], f"goes to Loot the {battle.building_name(index)}.")

    def way_out(self, battle: Battle, fighter: Fighter) -> Exit:
        return self.paths.way_out(fighter.base.at, battle.open_edges())

    def setting_up(self, battle: Battle, side: int) -> float:
        """The edge with the buildings nearer it is the better."""
        middles = [Base(battle.ground.middles[index]) for index in battle.fixtures.buildings]
        return -0.1 * sum(gap_to_edge(battle.table, base, battle.home(side)) for base in middles)


def _strain(state: State, side: int) -> float:
    """From 0 to 1 as a retinue nears its rout."""
    lost = state.tally(side, "Stunned", "Out of Action") + 0.4 * state.tally(side, "Downed")
    return 0.7 * min(1.0, lost / (len(state.retinue(side)) // 2 + 1)) ** 2 + 0.3 * state.routing(side)


def soon(actions: float) -> float:
    """The share of a prize that is as good as won, with so many actions to go before the one that wins it."""
    return 0.72 * math.pow(_PATIENCE, max(0.0, actions + 1)) * (1 + 0.1 * min(1.0, max(0.0, -1 - actions)))
