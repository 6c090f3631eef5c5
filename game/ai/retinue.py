"""Advice for the Retinue rules: what spells do to a fighter, routs, and the groups of the set-up."""

import math
from collections.abc import Callable

from game.ai.advice import Advice
from game.engine.orders import Order
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.deployment import FormGroups
from game.rules.retinue.morale import RALLYING_RANGE
from game.rules.retinue.state import GROUPS, Fighter
from game.rules.retinue.tables import CONDITIONS, SPELLS
from game.table.bases import distance

_HEXED, _BLESSED, _BROKEN = 0.89, 1.04, 0.55
_EFFECTS = {
    **{spell.effect: _BLESSED if spell.friendly else _HEXED for spell in SPELLS.values()},
    **{spell.mishap: _HEXED for spell in SPELLS.values()},
    "Broken": _BROKEN,
}
"""A fighter under each, against one without."""
_A_MARKSMAN = 18.0
"""It has the same claim to a blessing on shots as a fighter so many inches nearer the enemy."""
_NEAR_A_ROUT, _ROUTING = 16.0, 7.0
_A_FRIEND = (1.6, 0.7, 0.2, 0.0)
"""For the morale checks of a rout, by the losses that the retinue has still to spare."""
_DOWNED_LOSS = 0.4
"""A Downed fighter is this much of the way to counting towards a rout."""


class RetinueAdvice(Advice[RetinueBattle, Fighter]):
    cover = 0.76

    def vigour(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return super().vigour(battle, fighter) * math.prod(_EFFECTS.get(e.name, 1.0) for e in fighter.effects)

    def health(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return fighter.wounds / battle.profiles[fighter.id].attributes["W"]

    def need(self, battle: RetinueBattle, fighter: Fighter, option: str) -> float:
        """A blessing is for one on its feet and near the enemy, or for a marksman if it helps shots."""
        if not (blessing := CONDITIONS.get(SPELLS[option].effect) if option in SPELLS else None):
            return 0.0
        if not fighter.active or fighter.has(blessing.name):
            return -math.inf
        gaps = (distance(fighter.base, each.base) for each in battle.state.enemies(fighter) if each.active)
        shoots = any(weapon.range for weapon in battle.profiles[fighter.id].weapons)
        suits = shoots and any("shot" in perk.during for perk in blessing.perks)
        return _A_MARKSMAN * suits - min(gaps, default=0.0)

    def strain(self, battle: RetinueBattle, side: int) -> float:
        statuses, limit = (
            [each.status for each in battle.state.roster(side)],
            battle.state.breaking_point(side),
        )
        lost = statuses.count("Stunned") + statuses.count("Out of Action")
        nearness = min(1.0, (lost + _DOWNED_LOSS * statuses.count("Downed")) / limit)
        return _NEAR_A_ROUT * nearness**2 + (_ROUTING if lost >= limit else 0.0)

    def company(self, battle: RetinueBattle, side: int) -> tuple[float, float]:
        spare = battle.state.breaking_point(side) - battle.state.tally(side, "Stunned", "Out of Action")
        return _A_FRIEND[max(0, min(spare, len(_A_FRIEND) - 1))], RALLYING_RANGE

    def set_up(self, battle: RetinueBattle, shyness: Callable[[str], float]) -> Order | None:
        """The best shots go in the last group."""
        if not isinstance(battle.phase, FormGroups):
            return None
        fighters = sorted(battle.state.waiting(battle.state.side), key=lambda each: shyness(each.id))
        for rank, fighter in enumerate(fighters):
            if fighter.group != (group := GROUPS[rank * len(GROUPS) // len(fighters)]):
                return Order("group", fighter.id, option=group)
        return Order("done")
