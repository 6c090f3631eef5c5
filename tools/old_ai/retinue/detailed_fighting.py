"""The closer look that `hard` takes at the fighting: who is dangerous, cover, sight and return fire."""

from collections.abc import Callable
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from game.engine.sides import NEUTRAL, other
from game.rules.retinue.battle import RetinueFixtures
from game.rules.retinue.pools import VOLLEY_DICE
from game.rules.retinue.state import Fighter, RetinueState
from game.table.bases import Base, gap
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.fighting import Fighting, Shot
from tools.old_ai.retinue.paths import Paths


class Duel(NamedTuple):
    one: float
    two: float
    """As in a `Prospect`, less what the target of a shot could do with its reaction."""
    fells: float
    """The chance that two actions bring the target down."""
    pins: bool
    """Whether the target pins the attacker."""


class Might(NamedTuple):
    """The share of an enemy that a fighter's attack takes."""

    shooting: float
    melee: float


class DetailedFighting(Fighting):
    def __init__(self, plain: Fighting, fixtures: RetinueFixtures, paths: Paths, start: RetinueState) -> None:
        super().__init__(fixtures, paths)
        self._plain, self._start = plain, start
        self._might: Callable[[str], Might] = cache(self._measure_might)
        self.duel: Callable[[Fighter, Fighter], Duel] = lru_cache(32768)(self._duel)

    def _price(self, fighter: Fighter) -> float:
        """Crowns are a poor guide: a cheap longbow does more harm than a Leader."""
        if fighter.side == NEUTRAL:
            return w.BEAST * super()._price(fighter)
        shooting, melee = self._might(fighter.id)
        return w.HOLDING_OFF_ROUT + w.SHOOTING * shooting + w.MELEE * melee

    def shooting(self, fighter: Fighter) -> float:
        return self._might(fighter.id).shooting

    def _measure_might(self, id: str) -> Might:
        fighter, shares = self._start.models[id], []
        for enemy in self._start.roster(other(fighter.side)):
            melee, shots = self._plain.arsenal(fighter, enemy)
            shooting = max(
                (
                    shot.gain * min(1.0, shot.most / w.LONG_RANGE) * (w.VOLLEY if shot.blind else 1)
                    for shot in shots
                ),
                default=0.0,
            )
            shares.append((shooting / self._plain.value(enemy), melee / self._plain.value(enemy)))
        return Might(*map(fmean, zip(*shares, strict=True)))

    def _clearness(self, shooter: Base, target: Base, seen: bool) -> float:
        return w.THROUGH_COVER[self.ground.cover(shooter, target) if seen else VOLLEY_DICE]

    def _after_a_move(self, shooter: Base, target: Base, seen: bool, shot: Shot, pace: float) -> float:
        if seen or shot.blind:
            return w.MOVE_THEN_SHOOT
        spots = (each for each in self.paths.vantages(shooter, pace) if gap(each, target) <= shot.most)
        found = any(self.ground.centre_line(each, target).hit is None for each in spots)
        return w.VANTAGE if found else w.NO_VANTAGE

    def _duel(self, attacker: Fighter, target: Fighter) -> Duel:
        one, two = self.prospect(attacker, target)
        if not attacker.active:
            one, two = 0.0, w.GETS_UP * one
        elif one and target.active and target.side != NEUTRAL and gap(attacker.base, target.base) > w.CLOSE:
            two = max(w.DESPITE_RETURN_FIRE * two, two - w.RETURN_FIRE * self.prospect(target, attacker).one)
        pins = target.active and attacker.side != NEUTRAL and self.ground.near(attacker.base, target.base)
        return Duel(one, two, w.FELLS * min(1.0, two / self.value(target)), pins)
