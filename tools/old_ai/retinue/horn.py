"""What the AI wants in the Horn: the last blow on the unicorn, then the Horn, then the nearest edge."""

from collections.abc import Iterator
from functools import partial

from game.engine.sides import NEUTRAL, other
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.ground import ENGAGEMENT
from game.rules.retinue.state import Fighter
from game.scenarios.retinue.horn import HORN, LAST_ROUND, UNICORN, UNICORN_ID, centre
from game.table.bases import Base
from tools.old_ai.leads import Leads
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.evaluator import Goal, Lead, MissionEvaluator, lead_in, soon, spare_actions, zone_of


class HornEvaluator(MissionEvaluator):
    def worth(self, battle: RetinueBattle, side: int, fight: Lead) -> float:
        state = battle.state
        late = state.round / LAST_ROUND
        worth = fight.material + fight.prospects + self.takings(state.looted[side])
        if battle[UNICORN_ID].active:
            return worth - self._shared(battle) - self._straggling(battle, side, _prize(battle))
        if carrier := HORN.carrier(battle):
            held = w.GRIP[carrier.status] * (
                w.HORN * (1 + late / 2) + w.CARRYING_OFF * self._getting_away(battle, carrier)
            )
            worth += held if carrier.side == side else -held
            return worth - self._straggling(battle, side, carrier.base) * (carrier.side != side)
        credit = lead_in(lambda each: UNICORN.CREDIT[state] == each, side)
        race = lead_in(partial(self._claim, battle), side)
        return worth + w.FELLING * (1 + w.FELLING_LATE * late) * credit + w.HORN * race

    def _shared(self, battle: RetinueBattle) -> float:
        """The part of the fighting's own value for the unicorn's wounds that helps the enemy as much."""
        wounds = battle.profiles[UNICORN_ID].attributes["W"] - battle[UNICORN_ID].wounds
        return (1 - _wearing_down(battle)) * (w.UNICORN_WOUND * wounds)

    def leads(self, battle: RetinueBattle, side: int) -> Leads:
        state, late = battle.state, battle.state.round / LAST_ROUND
        if state.verdict:
            return {}
        gathering = partial(self._straggling, battle, prey=_prize(battle), near=w.GATHERED_INCHES)
        leads = {"gathered": -lead_in(gathering, side)}
        if carrier := HORN.carrier(battle):
            grip = w.GRIP[carrier.status] * (1 if carrier.side == side else -1)
            away = self._getting_away(battle, carrier)
            leads |= {"horn": grip, "horn late": grip * late, "getting away": grip * away}
        elif not battle[UNICORN_ID].active:
            # The race has the Horn's own weights, or standing by it could come out better than picking it up.
            race = lead_in(partial(self._claim, battle), side)
            leads |= {"horn": race, "horn late": race * late}
            leads["last blow"] = (1 + w.FELLING_LATE * late) * lead_in(
                lambda each: UNICORN.CREDIT[state] == each, side
            )
        return leads

    def deep_worth(self, battle: RetinueBattle, side: int, lead: float) -> float:
        if battle.state.verdict:
            return w.DEEP_VICTORY * self.ended(battle, side, lead)
        lead -= self._shared(battle) * battle[UNICORN_ID].active
        return lead + self.takings(battle.state.looted[side]) - self._straggling(battle, side, _prize(battle))

    def _straggling(
        self, battle: RetinueBattle, side: int, prey: Base, near: float = w.STRAGGLING_INCHES[0]
    ) -> float:
        """The cost of being far from the one figure that matters."""
        apart = (
            self.paths.hunt(f.base, prey) if f.at else w.UNDEPLOYED_INCHES for f in battle.state.roster(side)
        )
        return w.STRAGGLING * sum(min(w.STRAGGLING_INCHES[1], max(near, inches)) - near for inches in apart)

    def _claim(self, battle: RetinueBattle, side: int) -> float:
        horn = HORN.LIES_AT[battle.state]
        assert horn is not None
        times = sorted(self.actions_to_marker(battle, f, horn) for f in battle.state.on_table(side))
        return sum(weight * soon(actions) for weight, actions in zip(w.HORN_RACE, times, strict=False))

    def _getting_away(self, battle: RetinueBattle, carrier: Fighter) -> float:
        pace = battle.profiles[carrier.id].attributes["M"]
        way = self.way_out(battle, carrier).inches
        actions = (
            way / pace + w.PINNED_CARRIER * bool(battle.pinners(carrier)) - spare_actions(battle, carrier)
        )
        return soon(actions) * carrier.active

    def bounty(self, battle: RetinueBattle, figure: Fighter) -> float:
        if figure.side == NEUTRAL:
            return 1 + (w.UNICORN_BOUNTY - 1) * _wearing_down(battle) if battle.state.round > 1 else 0.0
        return w.CARRIER_BOUNTY if figure.id == HORN.CARRIER[battle.state] else 1.0

    def why_wanted(self, battle: RetinueBattle, figure: Fighter) -> str:
        return ", who has the Horn" if figure.id == HORN.CARRIER[battle.state] else ""

    def prey(self, battle: RetinueBattle, fighter: Fighter) -> Fighter | None:
        carrier = HORN.carrier(battle)
        if battle[UNICORN_ID].at or (carrier and carrier.side != fighter.side):
            return carrier or battle[UNICORN_ID]
        return None if carrier == fighter else super().prey(battle, fighter)

    def goals(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Goal]:
        if horn := HORN.LIES_AT[battle.state]:
            yield Goal(horn, "goes for the Horn.", ENGAGEMENT)
        elif fighter.id == HORN.CARRIER[battle.state]:
            yield Goal(self.way_out(battle, fighter).at, "runs for the edge with the Horn.")
        elif not battle.state.on_table(other(fighter.side)) or battle.state.round == 1:
            yield from self.building_goals(battle, fighter, 1, w.NEAR_BUILDING)

    def wants_to_escape(self, battle: RetinueBattle, fighter: Fighter) -> str | None:
        return "carries the Horn off."

    def urgency(self, battle: RetinueBattle, fighter: Fighter) -> float:
        if horn := HORN.LIES_AT[battle.state]:
            return w.HORN * soon(self.actions_to_marker(battle, fighter, horn))
        return w.HORN * (fighter.id == HORN.CARRIER[battle.state])

    def setting_up(self, battle: RetinueBattle, side: int) -> float:
        """The edge with the shortest walk to the clearing."""
        west, north, east, south = zone_of(battle, side)
        return -self.paths.walk(((west + east) / 2, (north + south) / 2), centre(battle))


def _prize(battle: RetinueBattle) -> Base:
    bearer = HORN.carrier(battle) or battle[UNICORN_ID]
    return bearer.base if bearer.at else battle.ground.base_at(HORN.LIES_AT[battle.state] or centre(battle))


def _wearing_down(battle: RetinueBattle) -> float:
    return w.WEARING_DOWN[min(battle.state.round, len(w.WEARING_DOWN) - 1)]
