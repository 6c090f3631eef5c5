"""What the AI wants in the Forest: Relics first, then to get everyone out."""

import math
from collections.abc import Iterator
from functools import partial

from game.engine.sides import other
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.rolls import FindRoll, chances
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import LOOT, RADIUS
from game.scenarios.retinue.common import has_won
from game.scenarios.retinue.forest import CREEP, LAST_ROUND, TREES
from game.skirmish.edges import gap_to_edge
from game.table.bases import Base
from game.table.lengths import TOLERANCE, Point, toward
from tools.old_ai.leads import Leads
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.evaluator import Goal, Lead, MissionEvaluator, Searchers, lead_in, spare_actions

_ALONE, _HELPED = (
    float(sum(odds for find, odds in chances(FindRoll(2, LOOT, bonus)).items() if find.relics))
    for bonus in (0, 1)
)
_HANDS = (_ALONE, w.SECOND_HAND * (_HELPED - _ALONE))


class ForestEvaluator(MissionEvaluator):
    def worth(self, battle: RetinueBattle, side: int, fight: Lead) -> float:
        claims = self.claims(battle, side, _HANDS) - w.ENEMY_CLAIM * self.claims(battle, other(side), _HANDS)
        lead = self._tally(battle, side) - self._tally(battle, other(side))
        return (
            lead
            + w.RELIC * claims
            + self._staying(battle, side)
            + self._leaving(battle, side, lead * (battle.state.round > 1))
            + w.FOREST_HARM * fight.harm
            - w.FOREST_DANGER * fight.danger
            + w.FOREST_LOOT * self.takings(battle.state.looted[side])
        )

    def leads(self, battle: RetinueBattle, side: int) -> Leads:
        found = lead_in(lambda each: battle.state.looted[each].relics, side)
        return {
            "relics": found + self._finds(battle, side),
            "escapes": lead_in(partial(self._escapes, battle), side),
            "staying": lead_in(partial(self._staying, battle), side),
        }

    def deep_worth(self, battle: RetinueBattle, side: int, lead: float) -> float:
        """A side that is ahead by more than the buildings could undo has nothing to gain by staying."""
        margin = lead - w.SAFE_LEAD - w.BUILDING_LEFT * len(self.worth_searching(battle))
        return (
            lead
            + self._leaving(battle, side, w.DEEP_HASTE * margin)
            + w.FOREST_LOOT * self.takings(battle.state.looted[side])
            + w.ESCAPE * has_won(battle, side)
        )

    def _finds(self, battle: RetinueBattle, side: int) -> float:
        """Its lead in the Relics still to be found: each building is a race, best won with Many Hands."""
        ours, theirs = (self.searchers(battle, each, len(_HANDS)) for each in (side, other(side)))
        lead = 0.0
        for index in ours:
            lost = self._overgrown(battle, Base(battle.ground.middles[index], RADIUS))
            lead += _find(battle, ours[index], theirs[index], lost)
            lead -= _find(battle, theirs[index], ours[index], lost)
        return lead

    def _leaving(self, battle: RetinueBattle, side: int, margin: float) -> float:
        """What it adds to a margin to have fighters gone, or near an edge."""
        if margin <= 0:
            return 0.0
        ways = (self.way_out(battle, each).inches for each in battle.state.on_table(side) if each.active)
        near = sum(w.NEARLY_OUT * math.pow(w.OUT_AN_INCH, way) for way in ways)
        return w.LEAVING * math.tanh(margin / w.ESCAPE) * (battle.state.tally(side, "Escaped") + near)

    def _staying(self, battle: RetinueBattle, side: int) -> float:
        """Relics often tie, and then each fighter brought down is an Escape denied. So it pays to stay."""
        state = battle.state
        if state.round >= len(w.STAYING) or not state.on_table(other(side)):
            return 0.0
        return w.STAYING[state.round] * sum(each.active for each in state.on_table(side))

    def ended(self, battle: RetinueBattle, side: int, material: float) -> float:
        """A defeat costs no more than it did while it loomed, or the last fighter would never leave."""
        return self._tally(battle, side) - self._tally(battle, other(side)) + w.ESCAPE * has_won(battle, side)

    def _tally(self, battle: RetinueBattle, side: int) -> float:
        return w.RELIC * battle.state.looted[side].relics + w.ESCAPE * self._escapes(battle, side)

    def _escapes(self, battle: RetinueBattle, side: int) -> float:
        """Made, and to come."""
        coming = sum(self._gets_out(battle, each) for each in battle.state.on_table(side))
        return battle.state.tally(side, "Escaped") + coming

    def _gets_out(self, battle: RetinueBattle, fighter: Fighter) -> float:
        """Its chance of Escaping in the end."""
        state, profile = battle.state, battle.profiles[fighter.id]
        chance = w.GETS_OUT[fighter.status] * (
            w.OUT_HURT + w.OUT_WOUNDS * fighter.wounds / profile.attributes["W"]
        )
        pace = profile.attributes["M"] * (1.0 if fighter.active else w.CRAWL_PACE * fighter.can_act)
        run = spare_actions(battle, fighter) * pace
        if (short := -self._room(battle, fighter.base)) > 0:
            caught = 1.0 if run < short else w.CAUGHT_ANYWAY + w.CAUGHT_NARROWLY * (short / run) ** 2
            chance *= 1 - caught * self._overgrown(battle, fighter.base)
        else:
            # One who stops just clear of the next strip must run for it a round later.
            chance *= 1 - w.NEXT_STRIP * max(0.0, short + CREEP)
        way = self.way_out(battle, fighter).inches
        slack = run + w.MOVES_A_ROUND * pace * (LAST_ROUND - state.round) - way
        return chance * min(1.0, max(0.0, w.JUST_IN_TIME + slack / w.SLACK_INCHES)) - w.WAY_OUT * way

    def doom(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return self._overgrown(battle, fighter.base) if fighter.activated else 0.0

    def _overgrown(self, battle: RetinueBattle, base: Base) -> float:
        """The chance that the trees cover a base when this round ends."""
        return (self._room(battle, base) < 0) * (1.0 if TREES.is_certain(battle) else w.FLANK_UNKNOWN)

    def _room(self, battle: RetinueBattle, base: Base) -> float:
        """Between a base and where the trees may stand when this round ends."""
        return TREES.room(battle, base) - TREES.DEPTH[battle.state] - CREEP + TOLERANCE

    def worth_searching(self, battle: RetinueBattle) -> list[int]:
        middles = battle.ground.middles
        return [
            i
            for i in self.looting.unsearched(battle)
            if self._room(battle, Base(middles[i], RADIUS)) > 1 - CREEP
        ]

    def prey(self, battle: RetinueBattle, fighter: Fighter) -> Fighter | None:
        return super().prey(battle, fighter) if self._staying(battle, fighter.side) else None

    def goals(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Goal]:
        yield from self.building_goals(battle, fighter, 2, math.inf)
        yield Goal(self.way_out(battle, fighter).at, "makes for the edge.")
        if self._room(battle, fighter.base) < CREEP / 2:
            yield Goal(self.paths.landmark(self._refuge(battle, fighter.base.at)), "runs from the forest.")

    def _refuge(self, battle: RetinueBattle, at: Point) -> Point:
        """Straight away from the trees."""
        edge = min(TREES.edges(battle), key=lambda e: gap_to_edge(battle.table, Base(at), e))
        east, south = battle.table.width - 1, battle.table.height - 1
        far = {"north": (at[0], south), "east": (1.0, at[1]), "south": (at[0], 1.0), "west": (east, at[1])}[
            edge
        ]
        return toward(at, far, min(w.REFUGE_INCHES, math.dist(at, far)))

    def wants_to_escape(self, battle: RetinueBattle, fighter: Fighter) -> str | None:
        return "gets out while it can."

    def urgency(self, battle: RetinueBattle, fighter: Fighter) -> float:
        nearest = min(
            (self.actions_to_building(battle, fighter, i) for i in self.worth_searching(battle)),
            default=w.NO_BUILDING,
        )
        return w.DOOMED_URGENCY * TREES.threatens(battle, fighter.base) - w.BUILDING_URGENCY * nearest


def _find(battle: RetinueBattle, ours: Searchers, theirs: Searchers, lost: float) -> float:
    """The chance of a Relic from one building. `lost` is the chance that the trees take it this round."""
    total, sure, rival = 0.0, w.FIND_SURE, (theirs[0][0] if theirs else w.MOST_MOVES) + 1
    for odds, (arrival, id) in zip((_ALONE, _HELPED - _ALONE), ours, strict=False):
        sure *= w.FIND_A_MOVE ** (arrival + spare_actions(battle, battle[id]))
        actions = max(arrival, ours[0][0] + 1)
        first = (1 + math.tanh((rival - actions) / w.CLOSE_RACE)) / 2
        in_time = 1 - lost * (actions > w.THIS_ROUND_STILL)
        total += odds * sure * first * in_time * w.FIND_PATIENCE ** max(0.0, actions)
    return total
