"""The scenario that the engine runs."""

from collections.abc import Iterable

import msgspec

from game.engine.forecast import Forecast
from game.engine.orders import Action, Order, Prompt
from game.engine.picture import Outcome, Picture
from game.engine.referee import Referee
from game.engine.scenario import Info, Plan, Scenario, Setup
from game.engine.sides import model_id
from game.rules.ashfall import choices, forecasts, pictures, scoring
from game.rules.ashfall.faults import faults
from game.rules.ashfall.foresight import Foresight
from game.rules.ashfall.rules import SIGHTING, ZONE_DEPTH, Rules
from game.rules.ashfall.state import Model, State
from game.rules.ashfall.tactics import Tactics
from game.rules.ashfall.track import LAST_ROUND, Track
from game.rules.ashfall.warband import MOST_MODELS, RADIUS, SYSTEM, grit_of
from game.table.moves import Mover
from game.table.needs import Needs, relic_spots
from game.table.terrain import Piece
from game.table.threat import Threat


class Ashfall(Scenario[State]):
    info = Info(
        "ashfall",
        "Ashfall",
        SYSTEM,
        "Grab the relics before the ash swallows the table.",
        (("Table", '24" × 24"'), ("Length", "7 rounds"), ("To win", "Most points")),
        (
            "Score 2 for each relic that you carry at the end, and 1 for each enemy model spent.",
            'Take turns: one model moves up to 6" and takes one action, in either order.',
            "In an attack both roll a die and add Grit. The loser drops 1 Grit, even a shooter.",
            "The ash closes in from every edge. It costs Grit, and late on it buries relics.",
        ),
        Needs(
            size=(24, 24),
            radius=RADIUS,
            pieces=(6, 6),
            looks=("ash",),
            zone_depth=ZONE_DEPTH,
            models=MOST_MODELS,
            covered=(0.08, 0.2),
            relics=3,
        ),
        ("cinder-field", "broken-shrine"),
        tips=(
            ("shoot", "Shooting cuts both ways: lose or tie the roll and your own model drops 1 Grit."),
            ("seize", "Seize is this model's one action. If it has not moved, it can still run afterwards."),
        ),
    )
    state_type = State
    sighting = SIGHTING

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        cards = {
            model_id(side, index): SYSTEM.card(warband, index)
            for side, warband in enumerate(self.warbands)
            for index in range(len(warband.models))
        }
        self.rules = Rules(self.board, msgspec.convert(setup.rulings, Track), cards)
        self._tactics = Tactics(self.rules)
        grits = tuple(tuple(sorted(map(grit_of, warband.models))) for warband in setup.warbands)
        self._foresight = Foresight(self._tactics.values, grits)

    def start(self) -> State:
        models = [
            Model(model_id(side, index), side, grit_of(entry))
            for side, warband in enumerate(self.setup.warbands)
            for index, entry in enumerate(warband.models)
        ]
        spots = relic_spots(self.setup.table, self.info.needs)
        return State({model.id: model for model in models}, {f"r{n}": at for n, at in enumerate(spots, 1)})

    def copy(self, state: State) -> State:
        return state.copy()

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(state) if state.phase == "over" else None

    def prompt(self, state: State) -> Prompt | None:
        return choices.prompt(self.rules, state)

    def actions(self, state: State, model: str) -> list[Action]:
        return choices.actions(self.rules, state, model)

    def why_not(self, state: State, order: Order) -> str | None:
        return self.rules.why_not(state, order)

    def obey(self, state: State, order: Order, referee: Referee) -> None:
        self.rules.obey(state, order, referee)

    def advance(self, state: State, referee: Referee) -> None:
        self.rules.advance(state, referee)

    def concede(self, state: State, side: int) -> None:
        state.phase, state.active, state.conceded = "over", "", side

    def faults(self, state: State) -> list[str]:
        return list(faults(self.rules, state, self.start()))

    def picture(self, state: State) -> Picture:
        return pictures.picture(self.rules, state)

    def forecast(self, state: State, order: Order) -> Forecast:
        return forecasts.forecast(self.rules, state, order)

    def mover(self, state: State, model: str) -> Mover | None:
        return self.rules.mover(state, state.models[model]) if state.models[model].at else None

    def threats(self, state: State, model: str, target: str = "") -> list[Threat]:
        mover = self.mover(state, model)
        round = min(LAST_ROUND, state.round + state.models[model].activated)
        return [Threat(mover, self.rules.track.range_in(round), SIGHTING, label="Shoot")] if mover else []

    def describe(self, piece: Piece) -> str:
        return pictures.describe(piece)

    def plans(self, state: State, side: int, most: int, mission: bool) -> Iterable[Plan]:
        return self._tactics.plans(state, side, most, mission)

    def worth(self, state: State, side: int, mission: bool) -> float:
        return self._tactics.values.worth(state, side, mission)

    def foreseen(self, state: State, side: int) -> float:
        return self._foresight.worth(state, side)
