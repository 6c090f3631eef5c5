"""What is at stake in a campaign's battle besides winning it: loot, and the fighters' lives."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from game.engine.scenario import Setup
from game.engine.sides import SEATS
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter
from game.skirmish.definition import Definition
from game.skirmish.part import Part
from game.skirmish.stakes import Bounty

CARRIED_ON = "carried on"
"""The key of the option which says that there is another battle to keep things for."""
MARKED = "marked"
"""The key of the option that holds the id of a model against which the other side has a grudge."""
_CROWN, _CROWN_THAT_IS_KEPT = 0.0002, 0.0014
"""A Crown of loot, as a share of a win. It is worth a little even in a game where it buys nothing."""
_LIFE = 0.00012
"""What rides on a fighter, for each Crown of its price."""
_GRUDGE = 0.05


def is_carried_on(setup: Setup) -> bool:
    return CARRIED_ON in setup.options


def crown_worth(battle: RetinueBattle) -> float:
    return _CROWN_THAT_IS_KEPT if is_carried_on(battle.fixtures.setup) else _CROWN


class Lives(Part[RetinueBattle, Fighter]):
    def _worth(self, battle: RetinueBattle, fighter: Fighter) -> float:
        marked = battle.fixtures.setup.options.get(MARKED) == fighter.id
        return _LIFE * battle.profiles[fighter.id].cost + (_GRUDGE if marked else 0.0)

    def bounties(self, battle: RetinueBattle) -> Iterator[Bounty]:
        for side in SEATS:
            yield from (Bounty(each.id, self._worth(battle, each)) for each in battle.state.on_table(side))

    def gained(self, battle: RetinueBattle, side: int) -> float:
        return -sum(self._worth(battle, each) for each in battle.state.roster(side) if each.out)


@lru_cache(maxsize=32)
def with_lives(definition: Definition) -> Definition:
    return replace(definition, parts=(*definition.parts, Lives()))
