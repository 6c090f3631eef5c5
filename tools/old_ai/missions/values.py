"""What a position is worth by the mission: what is won, and what each model is placed to win."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from game.engine.sides import NEUTRAL, other
from game.missions.hazards import MissionHazard
from game.missions.roles import FIRST_ROLE, role_of
from game.missions.victory import MissionVictory, in_enemy_zone
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState
from game.table.bases import Base, distance
from game.table.moves import Footing
from tools.old_ai.missions import weights as w
from tools.old_ai.missions.sites import Site, Sites
from tools.old_ai.missions.stakes import Stakes
from tools.old_ai.missions.ways import Runner, ToGo, Ways
from tools.old_ai.strategy import WIN


class Run(NamedTuple):
    """For an exit or the enemy's zone. Nobody contests it but by fighting."""

    gain: float
    to_go: ToGo
    reason: str


class MissionValues:
    """`runner` is the rule system's word on a model that is on the table."""

    def __init__(self, opening: AnyBattle, footing: Footing, runner: Callable[[Any, Any], Runner]) -> None:
        assert isinstance(opening.fixtures.victory, MissionVictory)
        self.victory, self.ways, self.runner = opening.fixtures.victory, Ways(opening, footing), runner
        self.hazards = [part for part in opening.fixtures.parts if isinstance(part, MissionHazard)]
        self._stakes: dict[object, Sites] = {}
        self._lying: dict[object, tuple[tuple[Site, ...], list[float]]] = {}

    def _sites(self, battle: AnyBattle) -> Sites:
        state = battle.state
        if (key := (state.round, FIRST_ROLE[state], self.victory.secrets.cards[state])) not in self._stakes:
            self._stakes[key] = Sites(Stakes(self.victory, battle), partial(self._homing, battle))
        return self._stakes[key]

    def stakes(self, battle: AnyBattle) -> Stakes:
        return self._sites(battle).stakes

    def ended(self, battle: AnyBattle, side: int) -> float:
        winner = battle.result().winner
        return 0.0 if winner is None else WIN if winner == side else -WIN

    def worth(self, battle: AnyBattle, side: int) -> float:
        if not battle.state.on_table() and battle.phase.setting_up:
            return self._placing(battle, side)
        stakes, enemy = self.stakes(battle), other(side)
        sites, begun = self.sites(battle)
        theirs, their_runs = self.assign(battle, enemy, sites, [w.EXPECTED_RIVALS] * len(sites))
        ours, our_runs = self.assign(battle, side, sites, theirs)
        lead = sum(site.lead(side, *present) for site, *present in zip(sites, ours, theirs, strict=True))
        lead += our_runs - their_runs + begun[side] - begun[enemy]
        lead += stakes.gained(battle, side) - stakes.gained(battle, enemy) + self._travels(battle, side)
        for model in battle.state.on_table():
            if model.side != NEUTRAL:
                lead += self._peril(battle, model) * (-1 if model.side == side else 1)
        if not stakes.rounds_left and (leader := self.victory.leader(battle)[0]) is not None:
            lead += w.AHEAD_AT_THE_END * (1 if leader == side else -1)
        return lead

    def _placing(self, battle: AnyBattle, side: int) -> float:
        """Before any model is down: markers should lie nearer its own zone than the enemy's."""
        own, enemy = (self.ways.to_zone(role_of(battle, each)) for each in (side, other(side)))
        lying = (base.at for kind in self.victory.kinds.values() for base in kind.lying(battle).values())
        return sum(enemy(at) - own(at) for at in lying)

    # Markers

    def sites(self, battle: AnyBattle) -> tuple[tuple[Site, ...], list[float]]:
        sites = self._sites(battle)
        key = (sites, *(tuple(kind.all(battle).items()) for kind in self.victory.kinds.values()))
        if key not in self._lying:
            self._lying[key] = sites.lying(battle)
        lying, begun = self._lying[key]
        return (*lying, *(sites.carried(battle, *each) for each in sites.carriers(battle))), begun

    def _travels(self, battle: AnyBattle, side: int) -> float:
        """Only who holds it as the round ends counts."""
        lead = 0.0
        for kind in self.victory.kinds.values():
            for id, base in kind.usable(battle).items() if kind.travelling else ():
                if (holder := kind.holding.holder(battle, base)) is not None:
                    gain = w.HELD_NOW * self._sites(battle).travel(battle, kind, id, holder) / 2
                    lead += gain if holder == side else -gain
        return lead

    def assign(
        self, battle: AnyBattle, side: int, sites: tuple[Site, ...], rivals: list[float], but: str = ""
    ) -> tuple[list[float], float]:
        """Gives each model the errand to which it adds most, the best placed first.

        Returns how strongly the side is present at each site, and what its runs are worth.
        """
        left, presence = self.stakes(battle).rounds_left, self.ways.presence
        present, runs, rows = [0.0] * len(sites), 0.0, []
        for model in battle.state.on_table(side):
            runner = self.runner(battle, model)
            run = max((each.gain for each in self.runs(battle, model, runner)), default=0.0)
            if carried := [n for n, site in enumerate(sites) if site.carrier == model.id]:
                runs += run
                for index in carried:
                    present[index] += w.CARRIER * runner.vigour
            elif model.id != but:
                rows.append(([presence(runner, site, left) for site in sites], run))
        for row, run in sorted(rows, key=lambda each: -max(each[0], default=0.0)):
            best, chosen = run, None
            for index, site in enumerate(sites):
                ours, theirs = present[index], rivals[index]
                if (
                    gain := site.lead(side, ours + row[index], theirs) - site.lead(side, ours, theirs)
                ) > best:
                    best, chosen = gain, index
            if chosen is None:
                runs += run
            else:
                present[chosen] += row[chosen]
        return present, runs

    # Exits and zones

    def _to_exit(self, battle: AnyBattle, side: int) -> ToGo | None:
        edges = self.victory.exits.open_to(battle, side) if self.victory.mission.exits else ()
        return self.ways.to_exit(edges) if edges else None

    def _homing(self, battle: AnyBattle, side: int, base: Base) -> float:
        to_go = self._to_exit(battle, side)
        return w.CARRYING_OFF - w.CARRYING_SLOPE * min(1.0, to_go(base.at) / w.ACROSS) if to_go else 0.0

    def runs(self, battle: AnyBattle, model: ModelState, runner: Runner) -> Iterator[Run]:
        stakes, side, at = self.stakes(battle), model.side, model.base.at

        def share(inches: float) -> float:
            near = w.RUNNING - w.RUNNING_SLOPE * min(1.0, inches / w.ACROSS)
            return near * runner.vigour * runner.in_time(inches, stakes.rounds_left)

        escape = stakes.prize("model escaped", "", side)
        load = sum(
            stakes.prize("marker carried off", kind.entry.name, side)
            * len(kind.carrying.load_of(battle, model))
            for kind in self.victory.kinds.values()
            if kind.is_carried
        )
        if (load or escape > 0) and (to_exit := self._to_exit(battle, side)):
            inches, grip = to_exit(at), (1 + runner.vigour) / 2
            load *= self._homing(battle, side, model.base) * grip * runner.in_time(inches, stakes.rounds_left)
            yield Run(
                load + escape * share(inches), to_exit, "runs for the exit" + " with its load" * bool(load)
            )
        if (prize := stakes.prize("model in enemy zone", "", side)) > 0 and not in_enemy_zone(battle, model):
            to_zone = self.ways.to_zone(role_of(battle, other(side)))
            yield Run(prize * share(to_zone(at)), to_zone, "makes for the enemy's zone")

    # Danger

    def _peril(self, battle: AnyBattle, model: ModelState) -> float:
        """What its side stands to lose by hazards, and by its wounds where its fall would score."""
        price = self.price_on(battle, model, other(model.side))
        if not (self.hazards or price):
            return 0.0
        runner = self.runner(battle, model)
        tolls = (
            self.risk(battle, each, runner) * (w.HAZARDS[each.effect] + price * (each.effect == "remove"))
            for each in self.hazards
        )
        return sum(tolls) + w.WOUNDED * price * (1 - runner.vigour)

    def risk(self, battle: AnyBattle, hazard: MissionHazard, runner: Runner) -> float:
        """The chance that it is caught in the next few rounds."""
        stakes, room = self.stakes(battle), hazard.room(battle, runner.base)
        risk = 0.0
        for ahead in range(min(w.HAZARD_ROUNDS, stakes.rounds_left + 1)):
            if (depth := hazard.entry.depth_after(stakes.round + ahead)) and (short := depth - room) > 0:
                # Walls and other bases may cost it some of each move.
                inches = runner.stride * (ahead + runner.in_hand)
                risk = max(risk, min(1.0, w.HAZARD_RISK + (short / inches) ** 2 / 2) if inches else 1.0)
        return risk if hazard.is_certain(battle) else w.UNKNOWN_EDGE * risk

    def price_on(self, battle: AnyBattle, model: ModelState, side: int) -> float:
        """What a side scores for putting that model out."""
        prize = self.stakes(battle).prize
        if model.side == NEUTRAL:
            return prize("neutral out", "", side)
        leader = prize("leader out", "", side)
        return prize("enemy out", "", side) + (leader and leader * (battle.leader(model.side).id == model.id))

    def bounty(self, battle: AnyBattle, model: ModelState) -> float:
        """How much more than its own worth it matters to bring a model down."""
        sites, side = self._sites(battle), battle.state.side if model.side == NEUTRAL else other(model.side)
        prize = self.price_on(battle, model, side) + sum(
            sites.carried(battle, kind, carrier).gains[side]
            for kind, carrier in sites.carriers(battle)
            if carrier is model
        )
        return max(0.0, min(w.MOST_BOUNTY, 1 + prize / w.MODEL))

    def hunting(self, battle: AnyBattle, side: int, closing: float) -> float:
        """Closing in, and the neutrals, for a rule system whose own values see neither."""
        state, total = battle.state, 0.0
        enemies = state.on_table(other(side))
        for model in state.on_table(side):
            apart = (math.sqrt(max(w.NEAR_ENOUGH, distance(model.base, each.base))) for each in enemies)
            total -= closing * w.ALOOFNESS * sum(apart) / len(state.roster(other(side)))
        for beast in state.roster(NEUTRAL):
            threat = w.BEASTS[self.victory.beasts.entries[beast.id].strength]
            vigour = self.runner(battle, beast).vigour if beast.at is not None else float(not beast.out)
            total += (1 - vigour) * (w.BEAST_HURT * threat + w.WOUNDED * self.price_on(battle, beast, side))
            if beast.at is not None and (prey := self.victory.beasts.prey(battle, beast)):
                gap, prey_side = min((distance(beast.base, each.base), each.side) for each in prey)
                toll = threat * vigour * math.pow(w.BEAST_FADING, max(0.0, gap - w.BEAST_REACH))
                total += -toll if prey_side == side else toll
        return total
