"""The engine's rules for any scenario: each question goes to the phase that the battle is in."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from game.engine.orders import Action, Order, Prompt
from game.engine.picture import Outcome
from game.engine.referee import ADVANCE, Referee
from game.engine.scenario import Rules, Setup
from game.engine.sides import SEATS, other
from game.engine.situation import Situation
from game.skirmish.alternation import Activations
from game.skirmish.battle import AnyBattle
from game.skirmish.combat import CONCEDED
from game.skirmish.definition import Definition
from game.skirmish.phase import Phase
from game.skirmish.state import OVER, BattleState, Verdict
from game.table.lengths import within
from game.table.moves import why_not_stand

State = BattleState[Any]


class SkirmishRules(Rules[State]):
    def __init__(self, definition: Definition, setup: Setup) -> None:
        combat = definition.combat
        self.state_type, self._battle_type = definition.state_type, combat.battle_type
        self.fixtures = combat.battle_type.fixtures_type(definition, setup)
        self.fixtures.phases |= {combat.activation.phase: Activations(), OVER: Phase()}

    def battle(self, state: State) -> Any:
        """Of the rule system's own kind."""
        return self._battle_type(self.fixtures, state)

    def start(self) -> State:
        battle: AnyBattle = self.battle(self.fixtures.definition.state_type(models={}))
        battle.combat.muster(battle)
        for part in self.fixtures.parts:
            part.on_start(battle)
        state: State = battle.state
        return state

    def copy(self, state: State) -> State:
        return state.copy()

    def outcome(self, state: State) -> Outcome | None:
        if state.phase != OVER:
            return None
        battle: AnyBattle = self.battle(self.view(state, None))
        return battle.fixtures.victory.outcome(battle, battle.result())

    def prompt(self, state: State) -> Prompt | None:
        battle: AnyBattle = self.battle(state)
        return battle.phase.prompt(battle)

    def actions(self, state: State, model: str) -> list[Action]:
        battle: AnyBattle = self.battle(state)
        return battle.phase.buttons(battle, model)

    def why_not(self, state: State, order: Order) -> str | None:
        battle: AnyBattle = self.battle(state)
        return battle.phase.why_not(battle, order)

    def carry_out(self, state: State, order: Order, referee: Referee) -> None:
        battle = self._battle_type(self.fixtures, state, referee)
        if order == ADVANCE:
            battle.phase.advance(battle)
        else:
            battle.phase.obey(battle, order)

    def concede(self, state: State, side: int) -> None:
        self.fixtures.combat.finish(self.battle(state), Verdict(other(side), CONCEDED))

    def view(self, state: State, side: int | None) -> State:
        battle = self.battle(state)
        hidden = {
            key: value for part in self.fixtures.parts for key, value in part.hide(battle, side).items()
        }
        # A concession shows nothing, or a player could read the other's secret by conceding a copy.
        played_out = state.phase == OVER and battle.result().ending != CONCEDED
        return replace(state, **hidden) if hidden and not played_out else state

    def faults(self, state: State) -> list[str]:
        return list(islice(_faults(self.battle(state), self.start()), 1))


def _faults(battle: AnyBattle, start: State) -> Iterator[str]:
    """Each check may take the ones before it for granted."""
    state = battle.state
    roster = [(id, id, model.side) for id, model in start.models.items()]
    if [(id, model.id, model.side) for id, model in state.models.items()] != roster:
        yield "The models are not those of the warbands."
    if state.side not in SEATS:
        yield "It names a side that does not exist."
    if state.phase not in battle.fixtures.phases:
        yield f"This scenario has no phase {state.phase}."
    if not start.round <= state.round <= (battle.fixtures.victory.last_round(battle) or state.round):
        yield f"There is no {battle.combat.round_word} {state.round}."
    yield from battle.combat.faults(battle)
    for model in state.on_table():
        if refusal := why_not_stand(battle.board, battle.combat.placing(battle, model), model.base.at):
            yield f"{battle.name(model)} stands where no base can. {refusal}"
        if not within(abs(battle.spot(model.base.at).z - model.base.z), 0):
            yield f"{battle.name(model)} is not on the surface."
    for part in battle.fixtures.parts:
        yield from part.faults(battle)
    if battle.phase.is_stuck(battle):
        yield "The side to play has no model to use."


def battle_of(now: Situation[Any]) -> AnyBattle:
    assert isinstance(now.scenario.rules, SkirmishRules)
    battle: AnyBattle = now.scenario.rules.battle(now.state)
    return battle
