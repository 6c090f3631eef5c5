"""What the engine runs. Each scenario is a subclass that names its battle, its state and its aims."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from game.engine.forecast import Forecast
from game.engine.orders import Action, Order, Prompt
from game.engine.picture import Outcome, Picture
from game.engine.referee import Referee
from game.engine.scenario import Plan, Scenario, Setup, SetupOption
from game.engine.sides import NEUTRAL, model_id, other
from game.rules.retinue import choices, deployment, forecasts, pictures, rounds, spoils
from game.rules.retinue.ai.aims import Aims
from game.rules.retinue.ai.tactics import Tactics
from game.rules.retinue.battle import CONCEDED, Battle
from game.rules.retinue.book import LOCATIONS, RADIUS
from game.rules.retinue.cards import card_of
from game.rules.retinue.faults import faults
from game.rules.retinue.field import ZONE_DEPTH, Fixtures
from game.rules.retinue.ground import SIGHTING, describe, ground_of
from game.rules.retinue.movement import CRAWL, MOVE, SCRAMBLE
from game.rules.retinue.profiles import Profile, profile_of
from game.rules.retinue.ranged import HIDING_RANGE, RANGED
from game.rules.retinue.state import GROUPS, Fighter, State, Verdict
from game.table.moves import Mover
from game.table.needs import Needs
from game.table.outlines import footprint
from game.table.terrain import Piece
from game.table.threat import Threat

LOCATION = SetupOption("location", "Location", ("Roll", *LOCATIONS))
NORMAL_DENSITY = Needs(
    size=(36, 36),
    radius=RADIUS,
    pieces=(10, 14),
    looks=("grove",),
    zone_depth=ZONE_DEPTH,
    models=15,
    any_edge=True,
    levels=True,
    climb=3,
    covered=(0.12, 0.2),
    buildings=(3, 5),
)
TIPS = (
    ("charge", "A Charge only moves. Melee is the second action."),
    ("shoot", "Whoever is shot at, and stays Active, reacts with one free action."),
    ("loot", "Each building can be looted once. A second fighter inside adds 1 to the roll."),
    ("pass", "The smaller retinue has Pass tokens, to make the enemy commit first."),
    ("mercy", "Downed fighters can get up again. A Mercy Kill makes sure."),
)


class RetinueScenario(Scenario[State]):
    battle_type: ClassVar[type[Battle]]
    aims_type: ClassVar[type[Aims]]
    sighting = SIGHTING

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        profiles = {
            model_id(side, index): profile_of(warband, index)
            for side, warband in enumerate(self.warbands)
            for index in range(len(warband.models))
        } | {model_id(NEUTRAL, index): profile for index, profile in enumerate(self.beasts())}
        ground = ground_of(self.board)
        self.fixtures = Fixtures(
            ground, profiles, setup.rulings, self.info.needs, self._designated(ground.sites)
        )
        self._cards = {id: card_of(profile) for id, profile in profiles.items()}
        self._tactics = Tactics(self.fixtures, self.aims_type, self.start())

    def beasts(self) -> tuple[Profile, ...]:
        """The figures of neither side."""
        return ()

    def _designated(self, buildings: dict[int, Piece]) -> tuple[int, ...]:
        """Where a table has too many, an even spread of their sizes."""
        by_size = sorted(buildings, key=lambda index: footprint(buildings[index]).area)
        most = self.battle_type.most_buildings
        if most and len(by_size) > most:
            by_size = [by_size[round(n * (len(by_size) - 1) / (most - 1))] for n in range(most)]
        return tuple(sorted(by_size))

    def battle(self, state: State) -> Battle:
        return self.battle_type(self.fixtures, state)

    def spoils(self, state: State, side: int) -> spoils.Spoils:
        """What a side takes from a finished battle."""
        return spoils.spoils_of(self.battle(state), side)

    def start(self) -> State:
        sizes = (*(len(warband.models) for warband in self.setup.warbands), len(self.beasts()))
        fighters = {
            id: Fighter(id, side, self.fixtures.profiles[id].attributes["W"], group=group)
            for side, size in enumerate(sizes)
            for index in range(size)
            for id, group in [(model_id(side, index), "" if side == NEUTRAL else GROUPS[index % len(GROUPS)])]
        }
        chosen = self.setup.options.get(LOCATION.key, "")
        location = self.battle_type.location or (chosen if chosen in LOCATIONS else "")
        state: State = self.state_type(fighters=fighters, location=location)
        return state

    def copy(self, state: State) -> State:
        return state.copy()

    def outcome(self, state: State) -> Outcome | None:
        return spoils.outcome(self.battle(state)) if state.phase == "over" else None

    def prompt(self, state: State) -> Prompt | None:
        asked = deployment.prompt if state.phase in deployment.PHASES else choices.prompt
        return asked(self.battle(state))

    def actions(self, state: State, model: str) -> list[Action]:
        asked = deployment.actions if state.phase in deployment.PHASES else choices.actions
        return asked(self.battle(state), state.fighters.get(model))

    def why_not(self, state: State, order: Order) -> str | None:
        if state.phase in deployment.PHASES:
            return deployment.why_not(self.battle(state), order)
        return rounds.why_not(self.battle(state), order) if state.phase == "activate" else "Nobody is to act."

    def obey(self, state: State, order: Order, referee: Referee) -> None:
        obey = deployment.obey if state.phase in deployment.PHASES else rounds.obey
        obey(self.battle_type(self.fixtures, state, referee), order)

    def advance(self, state: State, referee: Referee) -> None:
        advance = deployment.advance if state.phase in deployment.PHASES else rounds.advance
        advance(self.battle_type(self.fixtures, state, referee))

    def concede(self, state: State, side: int) -> None:
        rounds.finish(self.battle(state), Verdict(other(side), CONCEDED))

    def faults(self, state: State) -> list[str]:
        return faults(self.battle(state), self.start())

    def picture(self, state: State) -> Picture:
        return pictures.picture(self.battle(state), self._cards)

    def forecast(self, state: State, order: Order) -> Forecast:
        if state.phase != "activate":
            return Forecast(refusal=self.why_not(state, order))
        return forecasts.forecast(self.battle(state), order)

    def mover(self, state: State, model: str) -> Mover | None:
        fighter, battle = state.fighters[model], self.battle(replace(state, activation=None, reaction=None))
        if not fighter.counts:
            return None
        if fighter.side == NEUTRAL:
            return battle.beast_mover(fighter)
        way = CRAWL if not fighter.active else SCRAMBLE if battle.ground.is_rough(fighter.base.at) else MOVE
        return way.mover(battle, fighter)

    def threats(self, state: State, model: str, target: str = "") -> list[Threat]:
        fighter, battle, mover = state.fighters[model], self.battle(state), self.mover(state, model)
        if mover is None or not fighter.active:
            return []
        profile, still = battle.profiles[model], replace(mover, allowance=0)
        hidden = target and state.fighters[target].has("Hidden")
        furthest = HIDING_RANGE if hidden else self.setup.table.width + self.setup.table.height
        found = [Threat(mover, profile.reach, SIGHTING, label="Melee")]
        for weapon in dict.fromkeys(profile.ranged_weapons):
            least, most = RANGED.span(battle, fighter, weapon)
            sighting = None if "Volley" in weapon.traits else SIGHTING
            moving = still if "Heavy" in weapon.traits else mover
            found.append(Threat(moving, min(furthest, most), sighting, least, weapon.name))
        for spell in profile.spells:
            if not spell.friendly:
                found.append(
                    Threat(mover, min(furthest, spell.range[1]), SIGHTING, spell.range[0], spell.name)
                )
        return found

    def describe(self, piece: Piece) -> str:
        return describe(piece)

    def plans(self, state: State, side: int, most: int, mission: bool) -> Iterable[Plan]:
        return self._tactics.plans(self.battle(state), side, most, mission)

    def worth(self, state: State, side: int, mission: bool) -> float:
        return self._tactics.values.worth(self.battle(state), side, mission)

    def foreseen(self, state: State, side: int) -> float:
        return self._tactics.values.foreseen(self.battle(state), side)

    def shortcut(self, state: State, order: Order) -> list[tuple[float, State]] | None:
        if state.phase != "activate":
            return None
        return [
            (float(branch.odds), branch.result) for branch in forecasts.results(self.battle(state), order)
        ]
