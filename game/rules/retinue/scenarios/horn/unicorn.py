"""The unicorn: its profile, and how it chooses and takes each action."""

import math
from typing import Literal, NamedTuple

from msgspec.structs import replace

from game.engine.dice import Lot
from game.engine.events import Activated
from game.engine.sides import NEUTRAL, model_id
from game.engine.text import bold
from game.rules.retinue import nerve
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import UNICORN
from game.rules.retinue.ground import ENGAGEMENT, ROUGH
from game.rules.retinue.harm import Cause
from game.rules.retinue.melee import attack, just_charged
from game.rules.retinue.movement import mover_of, route_into_reach, travel
from game.rules.retinue.profiles import Profile
from game.rules.retinue.state import Fighter
from game.table.bases import distance
from game.table.lengths import within
from game.table.moves import Footing, Mover, Route, cut
from game.table.reach import reach_of

ID = model_id(NEUTRAL, 0)
HOOVES = Footing(slow=(), barred=ROUGH)


def unicorn_profile(defense: int) -> Profile:
    # The extra die after its Charge is just what Line Breaker gives.
    attributes = UNICORN.attributes | {"Df": defense}
    return Profile(
        "Unicorn",
        "Beast",
        attributes,
        (UNICORN.weapon,),
        feats=("Line Breaker",),
        fear=UNICORN.fear,
        body="unicorn",
    )


class Intent(NamedTuple):
    verb: Literal["melee", "charge", "move"]
    targets: list[Fighter]
    """Several if they are equally near."""


def mover(battle: Battle, unicorn: Fighter) -> Mover:
    return mover_of(battle, unicorn, battle.attribute(unicorn, "M"), HOOVES)


def intent(battle: Battle) -> Intent | None:
    """What its next action would be."""
    unicorn = battle.state.fighters[ID]

    def apart(fighter: Fighter) -> float:
        return distance(unicorn.base, fighter.base)

    def with_ties(first: Fighter, others: list[Fighter]) -> list[Fighter]:
        return [each for each in others if within(abs(apart(each) - apart(first)), 0)]

    fighters = sorted(battle.state.enemies(unicorn), key=apart)
    if engaged := battle.among(unicorn, fighters):
        return Intent("melee", with_ties(engaged[0], engaged))
    if not fighters or unicorn.has("Entangled"):
        return None
    if first := next((each for each in fighters if _charge(battle, unicorn, each)), None):
        return Intent(
            "charge", [each for each in with_ties(first, fighters) if _charge(battle, unicorn, each)]
        )
    return Intent("move", with_ties(fighters[0], fighters))


def _charge(battle: Battle, unicorn: Fighter, target: Fighter) -> Route | None:
    return route_into_reach(battle, mover(battle, unicorn), target.base, ENGAGEMENT)


def _approach(battle: Battle, unicorn: Fighter, target: Fighter) -> Route:
    step = mover(battle, unicorn)
    tireless = replace(step, allowance=math.inf)
    whole = route_into_reach(battle, tireless, target.base, ENGAGEMENT)
    whole = whole or reach_of(battle.board, tireless).toward(target.base.at)
    return cut(battle.board, step, whole.points, step.allowance)


def take_a_step(battle: Battle) -> bool:
    """Starts its activation, or takes one action of it. Whether it has more to do."""
    state, unicorn = battle.state, battle.state.fighters[ID]
    if state.activation is None:
        battle.referee.tell(Activated("", ID))
        nerve.open_activation(battle, unicorn)
        nerve.make_checks(battle, unicorn)
    else:
        verb = _act(battle, unicorn)
        turn = state.activation
        state.activation = replace(turn, actions=turn.actions - 1, done=(*turn.done, verb))
    if not (state.activation and state.activation.actions and state.fighters[ID].at):
        state.activation = None
    return state.activation is not None


def _act(battle: Battle, unicorn: Fighter) -> str:
    who, plan = battle.who(unicorn), intent(battle)
    if plan is None:
        battle.say(f"The {who} can reach nobody.")
        return "end"
    tied = len(plan.targets) > 1
    target = plan.targets[battle.referee.roll(Lot(1, len(plan.targets))).value if tied else 0]
    prey, by_lot = battle.who(target), ", drawn by lot" if tied else ""
    if plan.verb == "melee":
        battle.say(f"The {who} {bold('attacks')} {prey}, the closest in its reach{by_lot}.")
        attack(
            battle, unicorn, target, UNICORN.weapon, Cause(unicorn, melee=True), just_charged(battle, unicorn)
        )
    elif route := plan.verb == "charge" and _charge(battle, unicorn, target):
        travel(
            battle, unicorn, route.points, f"{bold('charges')} {prey}, the nearest that it can reach{by_lot}"
        )
    else:
        route = _approach(battle, unicorn, target)
        travel(battle, unicorn, route.points, f"can charge nobody, and makes for {prey}, the nearest{by_lot}")
    return plan.verb
