"""The closer look that `hard` takes at the fighting: who is really dangerous, cover, and return fire."""

from collections.abc import Callable
from functools import cache, lru_cache
from statistics import fmean

from game.engine.sides import NEUTRAL, other
from game.rules.retinue.ai.fighting import Fighting, Outlook
from game.rules.retinue.ai.paths import Paths
from game.rules.retinue.field import Fixtures
from game.rules.retinue.pools import VOLLEY_DICE
from game.rules.retinue.state import Fighter, State
from game.table.bases import Base, gap

_BODY, _SHOOTING, _MELEE = 7.0, 10.0, 2.5
"""A fighter's price: for holding off the rout, and for each whole enemy that one attack takes."""
_BEAST = 0.5
"""Wounding a beast also helps the enemy to the last blow."""
_LONG_RANGE = 24.0
_BLIND = 1.2
_THROUGH_COVER = (1.17, 1.02, 0.88)
"""A shot's gain against each number of cover dice, where 1 is the usual cover."""
_RETURN_FIRE = 0.5
_CLOSE = 2.0


class KeenFighting(Fighting):
    def __init__(self, plain: Fighting, fixtures: Fixtures, paths: Paths, start: State) -> None:
        super().__init__(fixtures, paths)
        self._plain, self._start = plain, start
        self._might: Callable[[str], float] = cache(self._measure_might)
        self.net_outlook: Callable[[Fighter, Fighter], Outlook] = lru_cache(32768)(self._net_outlook)
        """`outlook`, less what the target of a shot could do with its reaction."""

    def _price(self, fighter: Fighter) -> float:
        return _BEAST * super()._price(fighter) if fighter.side == NEUTRAL else self._might(fighter.id)

    def _measure_might(self, id: str) -> float:
        """Crowns are a poor guide: a cheap longbow does more harm than a Leader."""
        fighter, prices = self._start.fighters[id], []
        for enemy in self._start.retinue(other(fighter.side)):
            melee, shots = self._plain.arsenal(fighter, enemy)
            shooting = max(
                (
                    shot.gain * min(1.0, shot.most / _LONG_RANGE) * (_BLIND if shot.blind else 1)
                    for shot in shots
                ),
                default=0.0,
            )
            prices.append(_BODY + (_SHOOTING * shooting + _MELEE * melee) / self._plain.value(enemy))
        return fmean(prices)

    def _clearness(self, shooter: Base, target: Base, seen: bool) -> float:
        return _THROUGH_COVER[self.ground.cover(shooter, target) if seen else VOLLEY_DICE]

    def _net_outlook(self, attacker: Fighter, target: Fighter) -> Outlook:
        one, two = self.outlook(attacker, target)
        if one and target.active and target.side != NEUTRAL and gap(attacker.base, target.base) > _CLOSE:
            two = max(0.4 * two, two - _RETURN_FIRE * self.outlook(target, attacker).one)
        return Outlook(one, two)
