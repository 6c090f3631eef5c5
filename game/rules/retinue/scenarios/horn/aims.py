"""What the AI wants in the Horn: the last blow on the unicorn, then the Horn, then the nearest edge."""

from collections.abc import Iterator

from game.engine.sides import NEUTRAL, other
from game.rules.retinue.ai.aims import Fight, Goal, MissionAims, soon, spare_actions
from game.rules.retinue.battle import Battle
from game.rules.retinue.ground import ENGAGEMENT
from game.rules.retinue.scenarios.horn.rules import LAST_ROUND, HornBattle
from game.rules.retinue.state import Fighter, Status
from game.table.bases import Base

_FELLING = 16.0
_HORN = 70.0
_CARRYING_OFF = 110.0
_GRIP: dict[Status, float] = {"Active": 1.0, "Downed": 0.55, "Stunned": 0.35}


class HornAims(MissionAims):
    def worth(self, battle: Battle, side: int, fight: Fight) -> float:
        assert isinstance(battle, HornBattle)
        state = battle.state
        late = state.round / LAST_ROUND
        worth = fight.material + fight.prospects + self.takings(state.looted[side])
        if battle.unicorn.active:
            clearing = battle.unicorn.base if battle.unicorn.at else battle.ground.base_at(battle.centre)
            return worth - self._straggling(battle, side, clearing)
        if battle.carrier:
            held = self._held(battle, battle.carrier, late)
            worth += held if battle.carrier.side == side else -held
            return worth - self._straggling(battle, side, battle.carrier.base) * (battle.carrier.side != side)
        credit = (state.credit == side) - (state.credit == other(side))
        race = self._claim(battle, side) - self._claim(battle, other(side))
        return worth + _FELLING * (1 + 2 * late) * credit + _HORN * race

    def foreseen(self, battle: Battle, side: int, fight: Fight) -> float:
        """The Horn changes hands often, so everyone should be near it, not just the first to get there."""
        assert isinstance(battle, HornBattle)
        bearer = battle.carrier or battle.unicorn
        prize = bearer.base if bearer.at else battle.ground.base_at(battle.state.horn or battle.centre)
        worth = self.worth(battle, side, fight._replace(danger=0.9 * fight.danger))
        return worth - 3 * self._straggling(battle, side, prize, near=4.0)

    def _straggling(self, battle: Battle, side: int, prey: Base, near: float = 8.0) -> float:
        """The cost of being far from the one figure that matters."""
        apart = (self.paths.hunt(f.base, prey) if f.at else 12.0 for f in battle.state.retinue(side))
        return 0.1 * sum(min(30.0, max(near, inches)) - near for inches in apart)

    def _claim(self, battle: HornBattle, side: int) -> float:
        assert battle.state.horn is not None
        times = sorted(
            self.actions_to_marker(battle, f, battle.state.horn) for f in battle.state.on_table(side)
        )
        return sum(weight * soon(actions) for weight, actions in zip((0.8, 0.15), times, strict=False))

    def _held(self, battle: HornBattle, carrier: Fighter, late: float) -> float:
        pace = battle.profiles[carrier.id].attributes["M"]
        way = self.way_out(battle, carrier).inches
        actions = way / pace + 0.7 * bool(battle.pinners(carrier)) - spare_actions(battle, carrier)
        return _GRIP[carrier.status] * (
            _HORN * (1 + late / 2) + _CARRYING_OFF * soon(actions) * carrier.active
        )

    def bounty(self, battle: Battle, figure: Fighter) -> float:
        assert isinstance(battle, HornBattle)
        if figure.side == NEUTRAL:
            return 2.0
        return 6.0 if figure.id == battle.state.carrier else 1.0

    def why_wanted(self, battle: Battle, figure: Fighter) -> str:
        assert isinstance(battle, HornBattle)
        return ", who has the Horn" if figure.id == battle.state.carrier else ""

    def prey(self, battle: Battle, fighter: Fighter) -> Fighter | None:
        assert isinstance(battle, HornBattle)
        carrier = battle.carrier
        if battle.unicorn.at or (carrier and carrier.side != fighter.side):
            return carrier or battle.unicorn
        return None if carrier == fighter else super().prey(battle, fighter)

    def goals(self, battle: Battle, fighter: Fighter) -> Iterator[Goal]:
        assert isinstance(battle, HornBattle)
        if battle.state.horn:
            yield Goal(battle.state.horn, "goes for the Horn.", ENGAGEMENT)
        elif fighter.id == battle.state.carrier:
            yield Goal(self.way_out(battle, fighter).at, "runs for the edge with the Horn.")
        elif not battle.state.on_table(other(fighter.side)) or battle.state.round == 1:
            yield from self.building_goals(battle, fighter, 1, -0.5)

    def wants_to_escape(self, battle: Battle, fighter: Fighter) -> str | None:
        return "carries the Horn off."

    def urgency(self, battle: Battle, fighter: Fighter) -> float:
        assert isinstance(battle, HornBattle)
        if battle.state.horn:
            return _HORN * soon(self.actions_to_marker(battle, fighter, battle.state.horn))
        return _HORN * (fighter.id == battle.state.carrier)

    def setting_up(self, battle: Battle, side: int) -> float:
        """The edge with the shortest walk to the clearing."""
        assert isinstance(battle, HornBattle)
        west, north, east, south = battle.zone(side)
        return -self.paths.walk(((west + east) / 2, (north + south) / 2), battle.centre)
