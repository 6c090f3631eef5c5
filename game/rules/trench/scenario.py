"""What every Trench scenario shares: the turn, its activations, and all that the screen asks about them."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from game.engine.events import Said
from game.engine.forecast import Forecast
from game.engine.orders import Action, Order, Prompt, Snap
from game.engine.referee import Referee
from game.engine.scenario import Scenario, Setup
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.engine.text import bold, side_name
from game.rules.trench import allowed, choices, forecasts, pictures, turns
from game.rules.trench.activation import act
from game.rules.trench.battle import ENGAGED, BattleOf
from game.rules.trench.charge import charger
from game.rules.trench.faults import faults
from game.rules.trench.field import SIGHTING, Field
from game.rules.trench.movement import CAREFUL, mover
from game.rules.trench.state import FIRST, Activation, Soldier, State
from game.table.bases import Base
from game.table.moves import Mover
from game.table.terrain import Piece
from game.table.threat import Threat

S = TypeVar("S", bound=State)


class TrenchScenario(Scenario[S]):
    """A scenario adds the phase "setup", which it ends with `turns.begin_turn`, and any orders of its own."""

    sighting = SIGHTING

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.field = Field(setup)

    def battle(self, state: S) -> BattleOf[S]:
        return BattleOf(self.field, state)

    def muster(self) -> dict[str, Soldier]:
        """Every model, off the table."""
        return {
            id: Soldier(id, side, Base((0.0, 0.0), self.field.kits[id].profile.radius))
            for side in SEATS
            for id in self.field.rosters[side]
        }

    # What a scenario may change

    def can_activate(self, battle: BattleOf[S], soldier: Soldier) -> bool:
        return soldier.on_table and not soldier.activated

    def settle_initiative(self, battle: BattleOf[S], referee: Referee) -> None:
        turns.settle_initiative(battle.state, turns.standing_counts(battle), "fewer models standing", referee)

    @abstractmethod
    def start_turn(self, battle: BattleOf[S], referee: Referee) -> None: ...

    @abstractmethod
    def score_turn(self, battle: BattleOf[S], referee: Referee) -> None: ...

    @abstractmethod
    def snaps(self) -> tuple[Snap, ...]: ...

    # The turn

    def copy(self, state: S) -> S:
        return state.copy()

    def ready(self, battle: BattleOf[S], side: int) -> Iterator[Soldier]:
        return (soldier for soldier in battle.roster(side) if self.can_activate(battle, soldier))

    def prompt(self, state: S) -> Prompt | None:
        if state.phase == "first":
            text = bold("Choose who activates first") + " this turn."
            return Prompt(state.side, text, aside="You hold the Initiative", setting_up=state.turn == 1)
        if state.phase != "activations":
            return None
        battle = self.battle(state)
        if state.activation:
            return Prompt(state.side, choices.ask(battle), (state.activation.model,))
        models = tuple(soldier.id for soldier in self.ready(battle, state.side))
        return Prompt(state.side, choices.ask(battle), models, f"{len(models)} to activate")

    def actions(self, state: S, model: str) -> list[Action]:
        battle = self.battle(state)
        if state.phase == "first":
            return choices.who_starts(battle)
        return choices.actions(battle, battle[model], self.snaps()) if model else []

    def why_not(self, state: S, order: Order) -> str | None:
        if state.phase == "first":
            return None if order.verb == FIRST and order.option in SIDE_NAMES[:2] else "Choose who starts."
        battle = self.battle(state)
        if refusal := self.why_not_with(battle, order.model):
            return refusal
        soldier = battle[order.model]
        if not soldier.on_table:
            return f"{battle.name(soldier)} is not on the table."
        return allowed.why_not(battle, soldier, order)

    def why_not_with(self, battle: BattleOf[S], model: str) -> str | None:
        state, soldier = battle.state, battle.state.soldiers.get(model)
        if soldier is None:
            return "Choose a model first."
        if soldier.side != state.side:
            return f"It is for {side_name(state.side)} to decide."
        if soldier.place == "out":
            return f"{battle.name(soldier)} is Out of Action."
        if state.activation:
            active = battle[state.activation.model]
            return None if active is soldier else f"{battle.name(active)} is still activating."
        return f"{battle.name(soldier)} has already activated this turn." if soldier.activated else None

    def obey(self, state: S, order: Order, referee: Referee) -> None:
        battle = self.battle(state)
        if order.verb == FIRST:
            first = SIDE_NAMES.index(order.option)
            referee.tell(Said(f"{side_name(first)} activates first."))
            self._hand_to(battle, first)
        else:
            act(battle, order, referee)
            self.carry_on(battle)

    def carry_on(self, battle: BattleOf[S]) -> None:
        """After any order in the activations."""
        state = battle.state
        for side in SEATS:
            if all(soldier.place == "out" for soldier in battle.roster(side)):
                turns.defeat(state, side, "wiped out")
        if state.phase != "over" and state.activation is None:
            self._hand_to(battle, other(state.side))

    def _hand_to(self, battle: BattleOf[S], first: int) -> None:
        state = battle.state
        state.phase = "morale"
        for side in (first, other(first)):
            if any(self.ready(battle, side)):
                state.phase, state.side = "activations", side
                return

    def advance(self, state: S, referee: Referee) -> None:
        battle = self.battle(state)
        if state.phase == "initiative":
            self.settle_initiative(battle, referee)
        elif state.phase == "start":
            self.start_turn(battle, referee)
            if all(any(self.ready(battle, side)) for side in SEATS):
                state.phase = "first"
            else:
                self._hand_to(battle, state.initiative)
        elif state.phase == "morale":
            turns.check_morale(battle, referee)
        else:
            self.score_turn(battle, referee)
            if state.turn < self.field.numbers.turns:
                turns.begin_turn(state, referee)
            else:
                state.phase = "over"

    def concede(self, state: S, side: int) -> None:
        turns.defeat(state, side, "conceded")

    def faults(self, state: S) -> list[str]:
        battle = self.battle(state)
        found = list(faults(battle)) or list(self.own_faults(battle))
        if (
            not found
            and state.phase == "activations"
            and not (state.activation or any(self.ready(battle, state.side)))
        ):
            return ["The side to play has no model to use."]
        return found

    @abstractmethod
    def own_faults(self, battle: BattleOf[S]) -> Iterator[str]:
        """In what the scenario adds to a state that is otherwise sound."""

    # What the screen shows

    def forecast(self, state: S, order: Order) -> Forecast:
        return forecasts.forecast(self.battle(state), order, self.why_not(state, order))

    def mover(self, state: S, model: str) -> Mover | None:
        soldier = state.soldiers[model]
        return mover(self.battle(state), soldier, Activation.of(soldier)) if soldier.on_table else None

    def threats(self, state: S, model: str, target: str = "") -> list[Threat]:
        battle, moving = self.battle(state), self.mover(state, model)
        if moving is None:
            return []
        soldier, kit = battle[model], self.field.kits[model]
        if battle.engaged_with(soldier):
            return [Threat(moving, ENGAGED, SIGHTING, label="Fight")] if kit.blades else []
        found = [
            Threat(
                replace(moving, allowance=0) if kit.is_heavy(gun) else moving,
                gun.range,
                SIGHTING,
                label=gun.title,
            )
            for gun in kit.guns
        ]
        charging = Threat(
            charger(battle, soldier, Activation.of(soldier), CAREFUL), ENGAGED, SIGHTING, label="Charge"
        )
        return [*found, charging] if kit.blades else found

    def describe(self, piece: Piece) -> str:
        return pictures.describe(piece)
