"""What the AI tries in a mission under any rules: setting up, entering, and each model's errands."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.engine.orders import Order
from game.engine.sides import other
from game.missions.hazards import MissionHazard
from game.missions.setting_up import ChooseRole, MissionSetUp, PlaceMarkers
from game.parts.markers import MarkerAction
from game.parts.reserves import Reserves
from game.skirmish.alternation import choices, why_not_use
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState
from game.table.bases import Base
from game.table.lengths import Point
from game.table.sampling import spots_in
from tools.old_ai.approach import round_marker, way_down
from tools.old_ai.missions import weights as w
from tools.old_ai.missions.sites import Site
from tools.old_ai.missions.values import MissionValues
from tools.old_ai.missions.ways import ToGo
from tools.old_ai.strategy import Plan


class Errand(NamedTuple):
    gain: float
    reason: str
    """Follows the model's name. It never shows which card is held."""
    to_go: ToGo
    site: Site | None = None

    def spots(self, values: MissionValues, base: Base, allowance: float) -> tuple[Point, ...]:
        """Where a move of that length might end, best first."""
        if self.site and values.ways.walk(base, self.site) <= allowance:
            return round_marker(self.site.base, self.site.reach, base)
        return way_down(self.to_go, base.at, allowance)


def errands(values: MissionValues, battle: AnyBattle, model: ModelState) -> list[Errand]:
    """The few that would add most, given what the others are about."""
    side, runner, left = model.side, values.runner(battle, model), values.stakes(battle).rounds_left
    sites = values.sites(battle)[0]
    theirs = values.assign(battle, other(side), sites, [w.EXPECTED_RIVALS] * len(sites))[0]
    ours = values.assign(battle, side, sites, theirs, but=model.id)[0]
    found = [Errand(run.gain, run.reason, run.to_go) for run in values.runs(battle, model, runner)]
    for site, friends, enemies in zip(sites, ours, theirs, strict=True):
        if site.carrier != model.id:
            more = values.ways.presence(runner, site, left)
            gain = site.lead(side, friends + more, enemies) - site.lead(side, friends, enemies)
            found.append(Errand(gain, _reason(battle, site, model), values.ways.to_site(site), site))
    for hazard in values.hazards:
        gain = w.HAZARDS[hazard.effect] * values.risk(battle, hazard, runner._replace(in_hand=0.0))
        found.append(Errand(gain, f"gets clear of {hazard.name}", partial(_depth_in, hazard, battle)))
    return sorted((each for each in found if each.gain > w.WORTH_AN_ERRAND), key=lambda each: -each.gain)[
        : w.AIMS
    ]


def _reason(battle: AnyBattle, site: Site, model: ModelState) -> str:
    if site.carrier:
        return f"{'escorts' if battle[site.carrier].side == model.side else 'hunts'} {site.label}"
    return f"makes for {site.label}"


def _depth_in(hazard: MissionHazard, battle: AnyBattle, at: Point) -> float:
    return -hazard.room(battle, Base(at))


def why_there(values: MissionValues, found: list[Errand], model: ModelState, base: Base) -> str:
    """The errand that a move to that spot serves, if any."""
    for errand in found:
        if errand.site and not errand.site.carrier and not values.ways.walk(base, errand.site):
            arrives = values.ways.walk(model.base, errand.site)
            return f"{'gets to' if arrives else 'stays by'} {errand.site.label}"
        if errand.to_go(base.at) < errand.to_go(model.base.at) - 1:
            return errand.reason
    return ""


def objective_orders(
    values: MissionValues, battle: AnyBattle, model: ModelState
) -> Iterator[tuple[Order, str]]:
    """The mission's own actions that a model can take where it stands, each with its reason."""
    for rule in battle.fixtures.actions.values():
        if isinstance(rule, MarkerAction):
            for id in rule.targets(battle, model):
                if not why_not_use(battle, model, rule):
                    yield Order(rule.verb, model.id, id), f"has reached {rule.kind.label(battle, id)}"
    exits, runner = values.victory.exits, values.runner(battle, model)
    if edges := exits.edges(battle, model):
        near = values.ways.to_exit(edges)(model.base.at) < runner.stride + 1
        wanted = near and (any(values.runs(battle, model, runner)) or values.hazards)
        if wanted and not why_not_use(battle, model, exits):
            yield Order(exits.verb, model.id), "gets away"


def openings(battle: AnyBattle, most: int) -> list[Plan]:
    """For the mission's set-up, or a reserve that can enter. With none, the rule system has the say."""
    state, phase = battle.state, battle.phase
    if isinstance(phase, ChooseRole):
        return [Plan((action.order,)) for action in phase.buttons(battle, "")]
    if isinstance(phase, PlaceMarkers):
        spots = spots_in(phase.kind(battle).room(battle), most // 2)
        orders = [Order("marker", route=(at,)) for at in spots]
    elif isinstance(phase, MissionSetUp):
        model = phase.choices(battle)[0]
        area = phase.area(battle, model)
        spots = [*spots_in(area.buffer(-0.02).boundary, most // 2), *spots_in(area, most // 4)]
        spots = [at for at in spots if battle.spot(at).z <= 0] or spots
        orders = [Order(phase.verb, model.id, route=(at,)) for at in spots]
    elif state.phase == battle.combat.activation.phase and (
        waiting := [e for e in choices(battle) if e.waiting]
    ):
        reserves = battle.fixtures.actions[Reserves.verb]
        assert isinstance(reserves, Reserves)
        spots = spots_in(reserves.area(battle, waiting[0]), most // 3)
        orders = [Order(reserves.verb, waiting[0].id, route=(at,)) for at in spots]
    else:
        return []
    return [Plan((order,)) for order in orders if not phase.why_not(battle, order)]
