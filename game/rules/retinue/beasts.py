"""How a figure of neither side takes its activation."""

from msgspec.structs import replace

from game.engine.events import Activated
from game.rules.retinue import morale
from game.rules.retinue.actions.melee import attack, just_charged
from game.rules.retinue.actions.movement import route_into_reach, travel
from game.rules.retinue.actions.rule import turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.ground import ENGAGEMENT
from game.rules.retinue.harm import Cause
from game.rules.retinue.state import Fighter
from game.skirmish.combat import NeutralRules
from game.table.bases import Base
from game.table.moves import Mover, Route


class Beasts(NeutralRules[RetinueBattle, Fighter]):
    reach = ENGAGEMENT

    def can_move(self, battle: RetinueBattle, beast: Fighter) -> bool:
        return not beast.has("Entangled")

    def route_into_reach(self, battle: RetinueBattle, mover: Mover, target: Base) -> Route | None:
        return route_into_reach(battle, mover, target, self.reach)

    def open(self, battle: RetinueBattle, beast: Fighter) -> None:
        battle.referee.tell(Activated("", beast.id))
        morale.open_activation(battle, beast)
        morale.make_checks(battle, beast)
        if battle.now(beast).at is None:
            battle.state.activation = None

    def travel(self, battle: RetinueBattle, beast: Fighter, route: Route, text: str) -> None:
        travel(battle, beast, route.points, text)

    def strike(self, battle: RetinueBattle, beast: Fighter, target: Fighter) -> None:
        attack(
            battle, beast, target, battle.held(beast), Cause(beast, melee=True), just_charged(battle, beast)
        )

    def spend(self, battle: RetinueBattle, beast: Fighter, verb: str) -> None:
        turn = turn_of(battle, beast)
        goes_on = turn.actions > 1 and battle.now(beast).at
        battle.state.activation = (
            replace(turn, actions=turn.actions - 1, done=(*turn.done, verb)) if goes_on else None
        )
