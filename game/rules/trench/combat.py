"""The Trench rules as the skeleton plays them, with the list of a model's actions."""

from msgspec.structs import replace

from game.engine.orders import Order
from game.engine.sides import NEUTRAL, SEATS, other
from game.rules.trench import turns
from game.rules.trench.actions.attacking import Bless, Fight, Shoot
from game.rules.trench.actions.moving import Charge, Dash, EndActivation, Move, Retreat, Stay
from game.rules.trench.activation import OneOfEach
from game.rules.trench.attacks import Attack, resolve
from game.rules.trench.battle import ENGAGED, TrenchBattle
from game.rules.trench.display import TrenchDisplay
from game.rules.trench.faults import faults
from game.rules.trench.injury import LEVELS, Harm, injure, remove
from game.rules.trench.movement import CAREFUL, Journey, footing, mover
from game.rules.trench.state import MOVE, Activation, Defeat, Soldier, TrenchState
from game.skirmish.beasts import MoveAndStrike
from game.skirmish.combat import CONCEDED, Combat
from game.skirmish.phase import Automatic
from game.skirmish.state import Verdict, with_side
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Mover, Route
from game.table.reach import reach_of
from game.table.terrain import Edge

WIPED_OUT: Defeat = "wiped out"


class TrenchBeasts(MoveAndStrike[TrenchBattle, Soldier]):
    reach = ENGAGED

    def open(self, battle: TrenchBattle, beast: Soldier) -> None:
        battle.combat.activation.open(battle, beast, Order(MOVE, beast.id))

    def strike(self, battle: TrenchBattle, beast: Soldier, target: Soldier) -> None:
        resolve(battle, Attack(beast, battle.kit(beast).blades[0], target.base, target, melee=True))

    def close(self, battle: TrenchBattle) -> None:
        battle.state.activation = None


class TrenchCombat(Combat[TrenchBattle, Soldier]):
    battle_type, state_type, round_word = TrenchBattle, TrenchState, "turn"
    activation, display, neutrals, first_phase = OneOfEach(), TrenchDisplay(), TrenchBeasts(), "setup"
    actions = (Move(), Fight(), Shoot(), Retreat(), Charge())
    lesser_actions = (Dash(), Bless(), Stay(), EndActivation())
    footing = footing(CAREFUL)
    faults = staticmethod(faults)

    def __init__(self) -> None:
        self.phases = {
            "initiative": Automatic(turns.settle_initiative),
            "start": Automatic(turns.start_turn),
            "first": turns.FirstThisTurn(),
            "morale": Automatic(turns.check_morale),
            "scoring": Automatic(TrenchBattle.end_round),
        }

    def muster(self, battle: TrenchBattle) -> None:
        for id, side in battle.fixtures.sides.items():
            battle.state.models[id] = Soldier(id, side, Base((0.0, 0.0), battle.fixtures.cards[id].radius))

    def mover(self, battle: TrenchBattle, soldier: Soldier) -> Mover:
        usual = mover(battle, soldier, Activation.of(soldier))
        return replace(usual, never_within=(), stay_within=()) if soldier.side == NEUTRAL else usual

    def placing(self, battle: TrenchBattle, soldier: Soldier) -> Mover:
        others = tuple(each.base for each in battle.state.on_table() if each.id != soldier.id)
        return Mover(soldier.base, 0, LEVELS, passable=others)

    def place(self, battle: TrenchBattle, soldier: Soldier, at: Point) -> Soldier:
        soldier.place, soldier.down, soldier.base = "table", False, battle.spot(at, soldier.base.radius)
        return soldier

    def route_off(self, battle: TrenchBattle, soldier: Soldier, edges: tuple[Edge, ...]) -> Route | None:
        return reach_of(battle.board, mover(battle, soldier, battle.activation_of(soldier))).route_to_edge(
            edges
        )

    def escape(self, battle: TrenchBattle, soldier: Soldier, route: Route) -> None:
        Journey(battle, soldier, mover(battle, soldier, battle.activation_of(soldier)), route.points).make(
            "runs"
        )
        turns.leave(battle, soldier, "Escapes")

    def harm(self, battle: TrenchBattle, soldier: Soldier, cause: str) -> None:
        injure(battle, soldier, Harm(cause))

    def remove(self, battle: TrenchBattle, soldier: Soldier) -> None:
        remove(battle, soldier, None)

    def after_deployment(self, battle: TrenchBattle) -> None:
        battle.begin_round(1)

    def begin_round(self, battle: TrenchBattle) -> None:
        battle.state.phase = "initiative"
        for soldier in battle.state.models.values():
            soldier.activated = False

    def finish(self, battle: TrenchBattle, verdict: Verdict) -> None:
        state = battle.state
        state.phase, state.activation = "over", None
        for side in SEATS:
            if verdict == Verdict(other(side), CONCEDED):
                state.defeats = with_side(state.defeats, side, "conceded")
            elif verdict.ending == WIPED_OUT and all(each.out for each in state.roster(side)):
                state.defeats = with_side(state.defeats, side, WIPED_OUT)

    def result(self, battle: TrenchBattle) -> Verdict | None:
        """A lone beaten side loses, whatever the score."""
        defeats = battle.state.defeats
        if not (beaten := [side for side in SEATS if defeats[side]]):
            return None
        winner = other(beaten[0]) if len(beaten) == 1 else battle.fixtures.victory.if_it_ended(battle).winner
        return Verdict(winner, defeats[beaten[0]])


TRENCH_COMBAT = TrenchCombat()
