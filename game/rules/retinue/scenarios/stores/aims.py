"""What the AI wants in Scorched Stores: two fighters at the enemy's Stockpile, and none at its own."""

import math
from collections.abc import Iterator

from game.engine.sides import other
from game.rules.retinue.ai.aims import VICTORY, Fight, Goal, MissionAims, soon
from game.rules.retinue.battle import Battle
from game.rules.retinue.ground import ENGAGEMENT
from game.rules.retinue.scenarios.stores.rules import StoresBattle
from game.rules.retinue.state import Fighter
from game.table.lengths import Point, along

_LIGHTING = 35.0
_BURNING = (95.0, 55.0, 38.0, 26.0, 16.0)
"""For the fighter who would finish it, and for those who could step in."""
_GUARDING = 0.12


def _pile(battle: Battle, side: int) -> Point:
    assert isinstance(battle, StoresBattle)
    at = battle.state.stockpiles[side]
    assert at is not None
    return at


def _likely(actions: float) -> float:
    """A long run at a Stockpile is made under fire, so it fades faster than other prizes."""
    return 1.03 * math.pow(soon(actions), 1.1)


class StoresAims(MissionAims):
    def worth(self, battle: Battle, side: int, fight: Fight) -> float:
        fighting = fight.material + self.rout_lead(battle, side) + fight.harm - fight.danger
        loot = 0.5 * self.takings(battle.state.looted[side])
        return fighting + self._raids(battle, side) + loot - 0.4 * self.hanging_back(battle, side)

    def foreseen(self, battle: Battle, side: int, fight: Fight) -> float:
        """A raid seldom gets as far as a Blaze until the fight is won."""
        fighting = fight.material + 1.2 * self.rout_lead(battle, side) + 0.8 * (fight.harm - fight.danger)
        return (
            fighting + self._raids(battle, side, unlit=0.35, lit=1.2) - 0.55 * self.hanging_back(battle, side)
        )

    def _raids(self, battle: Battle, side: int, unlit: float = 1.0, lit: float = 1.0) -> float:
        """Its own raid, less the enemy's. Each is weighed by whether it has lit its Blaze."""
        assert isinstance(battle, StoresBattle)
        ours, theirs = (
            self._raid(battle, raider) * (lit if battle.state.lit_by[other(raider)] else unlit)
            for raider in (side, other(side))
        )
        return ours - theirs + _GUARDING * theirs * self._guard(battle, side)

    def _raid(self, battle: Battle, side: int) -> float:
        """How far a side has got with burning the other's Stockpile."""
        assert isinstance(battle, StoresBattle)
        pile, lighter = _pile(battle, other(side)), battle.state.lit_by[other(side)]
        times = sorted(
            self.actions_to_marker(battle, f, pile) for f in battle.state.on_table(side) if f.id != lighter
        )
        turn = battle.state.acting
        actor = battle.state.fighters[turn.fighter] if lighter and turn else None
        if actor and actor.side == side and actor.active and not battle.deeds[0].why_not(battle, actor, ""):
            return 0.8 * VICTORY
        weights = _BURNING if lighter else (_LIGHTING, *(0.7 * weight for weight in _BURNING))
        return _LIGHTING * bool(lighter) + sum(
            w * _likely(actions) for w, actions in zip(weights, times, strict=False)
        )

    def _guard(self, battle: Battle, side: int) -> float:
        """From 0 to 1, as its nearest fighter is far from its own Stockpile or beside it."""
        pile = _pile(battle, side)
        walks = [self.paths.walk(each.base.at, pile) for each in battle.state.on_table(side) if each.active]
        return 0.9 ** max(0.0, min(walks, default=60) - 3)

    def _menace(self, battle: Battle, figure: Fighter) -> float:
        assert isinstance(battle, StoresBattle)
        owner = other(figure.side)
        if not figure.active or battle.state.lit_by[owner] == figure.id:
            return 0.0
        return soon(self.actions_to(battle, figure, _pile(battle, owner), 2)) * (
            1.5 if battle.state.lit_by[owner] else 1
        )

    def bounty(self, battle: Battle, figure: Fighter) -> float:
        return 1 + 3 * self._menace(battle, figure)

    def why_wanted(self, battle: Battle, figure: Fighter) -> str:
        near = figure.side != battle.state.turn and self._menace(battle, figure) > 0.35
        return ", who threatens the Stockpile" if near else ""

    def goals(self, battle: Battle, fighter: Fighter) -> Iterator[Goal]:
        assert isinstance(battle, StoresBattle)
        lighter, home = battle.state.lit_by[other(fighter.side)], _pile(battle, fighter.side)
        if lighter != fighter.id:
            reason = "goes to finish what the Blaze began." if lighter else "heads for the enemy's Stockpile."
            yield Goal(_pile(battle, other(fighter.side)), reason, ENGAGEMENT)
        if self.paths.walk(fighter.base.at, home) < 20 and self._raid(battle, other(fighter.side)) > 25:
            yield Goal(home, "guards its own Stockpile.")
        if not battle.buildings_at(fighter.base):
            yield from self.building_goals(battle, fighter, 1, -0.5)

    def urgency(self, battle: Battle, fighter: Fighter) -> float:
        return 10 * self._menace(battle, fighter)

    def setting_up(self, battle: Battle, side: int) -> float:
        """A Stockpile should be a long walk from anywhere in the enemy's zone."""
        assert isinstance(battle, StoresBattle)
        pile = battle.state.stockpiles[side]
        if pile is None:
            return super().setting_up(battle, side)
        west, north, east, south = battle.zone(other(side))
        starts = (
            self.paths.landmark(along((west, north), (east, south), share)) for share in (0.15, 0.5, 0.85)
        )
        return min(self.paths.walk(pile, start) for start in starts)
