"""The scenario that the engine runs."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.engine.forecast import Forecast
from game.engine.orders import Action, Order, Prompt, Snap
from game.engine.picture import Outcome, Picture, Secret
from game.engine.referee import Referee
from game.engine.scenario import Info, Plan, Setup
from game.engine.sides import BLUE, ORANGE
from game.rules.trench import forecasts, turns
from game.rules.trench.bloody_fog import cards, pictures, reserves, scoring, setting_up
from game.rules.trench.bloody_fog.faults import faults
from game.rules.trench.bloody_fog.marker import MARKER_RADIUS, marker_of
from game.rules.trench.bloody_fog.state import ENTER, HOLD, Fog, FogState
from game.rules.trench.bloody_fog.tactics import FogTactics
from game.rules.trench.scenario import TrenchScenario
from game.rules.trench.state import MOVE, Soldier
from game.rules.trench.system import TRENCH
from game.table.needs import Needs


class BloodyFog(TrenchScenario[FogState]):
    info = Info(
        "bloody-fog",
        "Bloody Fog",
        TRENCH,
        "Hold the middle while half of each warband closes in through the fog.",
        (("Table", '36" × 36"'), ("Length", "5 turns"), ("To win", "Most victory points")),
        (
            'From turn 2, score 1 VP a model within 1" of the marker (3 at most), and 1 if no enemy is.',
            "Half of your warband deploys. The rest enters from turn 2, by a flank or by the enemy's edge.",
            "At the end, score for enemies dead, their Leader, three quarters held and your secret card.",
            "A warband with half its models Down or dead checks morale. Two failures in a row lose.",
        ),
        Needs(
            size=(36, 36),
            radius=0.8,
            pieces=(14, 20),
            looks=("mud",),
            models=10,
            levels=True,
            climb=6,
            marker=MARKER_RADIUS + scoring.HOLDING,
            trenches=True,
        ),
        ("trench-line", "shelled-village"),
        tips=(
            ("dash", "A failed Dash ends the activation, so shoot first if you can."),
            ("charge", 'Only a Charge gets within 1" of an enemy. Then Fight to strike.'),
            ("enter", "Entering is not a move: even a Heavy weapon can fire at once."),
        ),
    )
    state_type = FogState

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._tactics = FogTactics(self.field)

    def start(self) -> FogState:
        return FogState(self.muster())

    def outcome(self, state: FogState) -> Outcome | None:
        return scoring.outcome(self.battle(state)) if state.phase == "over" else None

    def can_activate(self, battle: Fog, soldier: Soldier) -> bool:
        if soldier.place == "reserves":
            return not soldier.activated and reserves.can_enter(battle, soldier)
        return super().can_activate(battle, soldier)

    def settle_initiative(self, battle: Fog, referee: Referee) -> None:
        if battle.state.turn > 1:
            super().settle_initiative(battle, referee)
        else:
            blue, orange = map(len, self.field.rosters)
            turns.settle_initiative(battle.state, (blue, orange), "fewer models", referee)

    def start_turn(self, battle: Fog, referee: Referee) -> None:
        if battle.state.turn == reserves.FIRST_ENTRY:
            reserves.roll_for_flanks(battle, referee)

    def score_turn(self, battle: Fog, referee: Referee) -> None:
        scoring.score_turn(battle, referee)

    def snaps(self) -> tuple[Snap, ...]:
        return (Snap(marker_of(self.field), scoring.HOLDING, "at the marker"),)

    def own_faults(self, battle: Fog) -> Iterator[str]:
        return faults(battle)

    def prompt(self, state: FogState) -> Prompt | None:
        return setting_up.prompt(self.battle(state)) if state.phase == "setup" else super().prompt(state)

    def actions(self, state: FogState, model: str) -> list[Action]:
        if state.phase == "setup":
            return setting_up.actions(self.battle(state), model)
        if state.phase == "activations" and not (model and state.soldiers[model].on_table):
            return list(reserves.actions(self.battle(state), model))
        return super().actions(state, model)

    def why_not(self, state: FogState, order: Order) -> str | None:
        fog, soldier = self.battle(state), state.soldiers.get(order.model)
        if state.phase == "setup":
            return setting_up.why_not(fog, order)
        if state.phase == "activations":
            if order.verb == HOLD:
                return reserves.why_not_hold(fog)
            if soldier and (soldier.place == "reserves" or order.verb == ENTER):
                return self.why_not_with(fog, soldier.id) or reserves.why_not_enter(fog, soldier, order)
        return super().why_not(state, order)

    def obey(self, state: FogState, order: Order, referee: Referee) -> None:
        fog = self.battle(state)
        if state.phase == "setup":
            setting_up.obey(fog, order, referee)
        elif order.verb == ENTER:
            reserves.enter(fog, fog[order.model], order.route[0], referee)
            self.carry_on(fog)
        elif order.verb == HOLD:
            reserves.hold(fog, referee)
            self.carry_on(fog)
        else:
            super().obey(state, order, referee)

    def advance(self, state: FogState, referee: Referee) -> None:
        if state.phase == "setup":
            setting_up.advance(self.battle(state), referee)
        else:
            super().advance(state, referee)

    def view(self, state: FogState, side: int | None) -> FogState:
        if state.phase == "over":
            return state
        blue, orange = state.cards
        return replace(state, cards=(blue if side == BLUE else None, orange if side == ORANGE else None))

    def secret(self, state: FogState, side: int) -> Secret | None:
        return cards.secret(self.battle(state), side)

    def picture(self, state: FogState) -> Picture:
        return pictures.picture(self.battle(state))

    def forecast(self, state: FogState, order: Order) -> Forecast:
        told, fog = super().forecast(state, order), self.battle(state)
        if told.refusal or order.verb not in (MOVE, ENTER):
            return told
        soldier, at = fog[order.model], order.route[-1]
        terrain = forecasts.spot_notes(fog, self.field.spot(at, soldier.base.radius))
        notes = told.notes if order.verb == MOVE else tuple(terrain)
        return replace(told, notes=(*pictures.spot_notes(fog, soldier, at), *notes))

    def plans(self, state: FogState, side: int, most: int, mission: bool) -> Iterable[Plan]:
        prompt = self.prompt(state)
        assert prompt is not None
        return self._tactics.plans(self.battle(state), prompt.models, most, mission)

    def worth(self, state: FogState, side: int, mission: bool) -> float:
        return self._tactics.values.worth(self.battle(state), side, mission)
