"""What the AI wants in Scorched Stores: two fighters at the enemy's Stockpile, and none at its own."""

import math
from collections.abc import Iterator

from game.engine.sides import other
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.ground import ENGAGEMENT
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import RADIUS
from game.scenarios.retinue.scorched_stores import BURN, FREE_RELICS, STOCKPILES
from game.table.lengths import Point, along
from tools.old_ai.leads import Leads
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.evaluator import Goal, Lead, MissionEvaluator, soon, zone_of


def _pile(battle: RetinueBattle, side: int) -> Point:
    at = STOCKPILES.SPOTS[battle.state][side]
    assert at is not None
    return at


def _likely(actions: float) -> float:
    """A long run at a Stockpile is made under fire, so it fades faster than other prizes."""
    return math.pow(soon(actions), w.RAID_FADING)


def _about_to_burn(battle: RetinueBattle) -> int | None:
    """The side whose acting fighter could win with an Interact."""
    actor = battle.state.acting
    lit = actor and actor.active and STOCKPILES.LIT_BY[battle.state][other(actor.side)]
    return actor.side if actor and lit and BURN.targets(battle, actor) else None


class StoresEvaluator(MissionEvaluator):
    looting = FREE_RELICS

    def worth(self, battle: RetinueBattle, side: int, fight: Lead) -> float:
        fighting = fight.material + self.rout_lead(battle, side) + fight.harm - fight.danger
        loot = w.STORES_LOOT * self.takings(battle.state.looted[side])
        return (
            fighting + self._raids(battle, side) + loot - w.STORES_CLOSING * self.hanging_back(battle, side)
        )

    def leads(self, battle: RetinueBattle, side: int) -> Leads:
        if battle.state.verdict:
            return {}
        leads = {
            "rout": self.rout_lead(battle, side),
            "raid": 0.0,
            "blaze": 0.0,
            "guard": 0.0,
            "burning": 0.0,
        }
        for raider, sign in ((side, 1), (other(side), -1)):
            raid = sign * self._raid(battle, raider)
            leads["blaze" if STOCKPILES.LIT_BY[battle.state][other(raider)] else "raid"] += raid
            leads["guard"] -= raid * self._guard(battle, other(raider))
            leads["burning"] += sign * self._can_burn(battle, raider)
        return leads

    def _can_burn(self, battle: RetinueBattle, side: int) -> bool:
        """Whether one activation could finish its Blaze."""
        pile, lighter = _pile(battle, other(side)), STOCKPILES.LIT_BY[battle.state][other(side)]
        return bool(lighter) and any(
            self.paths.walk(each.base.at, pile)
            <= battle.profiles[each.id].attributes["M"] + ENGAGEMENT + 2 * RADIUS
            for each in battle.state.on_table(side)
            if each.active and each.id != lighter
        )

    def deep_worth(self, battle: RetinueBattle, side: int, lead: float) -> float:
        if battle.state.verdict:
            return w.DEEP_VICTORY * self.ended(battle, side, lead)
        if (burner := _about_to_burn(battle)) is not None:
            return w.DEEP_VICTORY * w.ABOUT_TO_BURN * w.VICTORY * (1 if burner == side else -1)
        loot = w.STORES_LOOT * self.takings(battle.state.looted[side])
        return lead + loot - w.DEEP_CLOSING * self.hanging_back(battle, side)

    def _raids(self, battle: RetinueBattle, side: int) -> float:
        """Its own raid, less the enemy's."""
        burner = _about_to_burn(battle)
        ours, theirs = (
            w.ABOUT_TO_BURN * w.VICTORY if raider == burner else self._raid(battle, raider)
            for raider in (side, other(side))
        )
        return ours - theirs + w.GUARDING * theirs * self._guard(battle, side)

    def _raid(self, battle: RetinueBattle, side: int) -> float:
        """How far a side has got with burning the other's Stockpile."""
        pile, lighter = _pile(battle, other(side)), STOCKPILES.LIT_BY[battle.state][other(side)]
        times = sorted(
            self.actions_to_marker(battle, f, pile) for f in battle.state.on_table(side) if f.id != lighter
        )
        weights = (
            w.BURNING if lighter else (w.LIGHTING, *(w.BEFORE_LIGHTING * weight for weight in w.BURNING))
        )
        return w.LIGHTING * bool(lighter) + sum(
            weight * _likely(actions) for weight, actions in zip(weights, times, strict=False)
        )

    def _guard(self, battle: RetinueBattle, side: int) -> float:
        """From 0 to 1, as its nearest fighter is far from its own Stockpile or beside it."""
        pile = _pile(battle, side)
        walks = [self.paths.walk(each.base.at, pile) for each in battle.state.on_table(side) if each.active]
        return math.pow(w.GUARD_AN_INCH, max(0.0, min(walks, default=w.FAR) - w.GUARD_INCHES))

    def _menace(self, battle: RetinueBattle, figure: Fighter) -> float:
        owner = other(figure.side)
        if not figure.active or STOCKPILES.LIT_BY[battle.state][owner] == figure.id:
            return 0.0
        return soon(self.actions_to(battle, figure, _pile(battle, owner), 2)) * (
            w.MENACE_LIT if STOCKPILES.LIT_BY[battle.state][owner] else 1
        )

    def bounty(self, battle: RetinueBattle, figure: Fighter) -> float:
        return 1 + w.MENACE_BOUNTY * self._menace(battle, figure)

    def why_wanted(self, battle: RetinueBattle, figure: Fighter) -> str:
        near = figure.side != battle.state.side and self._menace(battle, figure) > w.MENACE_NAMED
        return ", who threatens the Stockpile" if near else ""

    def goals(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Goal]:
        lighter, home = STOCKPILES.LIT_BY[battle.state][other(fighter.side)], _pile(battle, fighter.side)
        if lighter != fighter.id:
            reason = "goes to finish what the Blaze began." if lighter else "heads for the enemy's Stockpile."
            yield Goal(_pile(battle, other(fighter.side)), reason, ENGAGEMENT)
        if (
            self.paths.walk(fighter.base.at, home) < w.GUARD_FROM
            and self._raid(battle, other(fighter.side)) > w.GUARD_AGAINST
        ):
            yield Goal(home, "guards its own Stockpile.")
        if not self.looting.buildings_at(battle, fighter.base):
            yield from self.building_goals(battle, fighter, 1, w.NEAR_BUILDING)

    def urgency(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return w.MENACE_URGENCY * self._menace(battle, fighter)

    def setting_up(self, battle: RetinueBattle, side: int) -> float:
        return self._siting(battle, side, w.FAR_ENOUGH)

    def deep_setting_up(self, battle: RetinueBattle, side: int) -> float:
        return self._siting(battle, side, w.DEEP_FAR_ENOUGH)

    def _siting(self, battle: RetinueBattle, side: int, far_enough: float) -> float:
        """A Stockpile should be a long walk from the enemy's zone, and yet behind its own fighters' line."""
        pile = STOCKPILES.SPOTS[battle.state][side]
        if pile is None:
            return super().setting_up(battle, side)
        west, north, east, south = zone_of(battle, other(side))
        starts = (
            self.paths.landmark(along((west, north), (east, south), share)) for share in (0.15, 0.5, 0.85)
        )
        walk = min(far_enough, *(self.paths.walk(pile, start) for start in starts))
        return walk - w.OFF_CENTRE * math.dist(pile, (battle.table.width / 2, battle.table.height / 2))
