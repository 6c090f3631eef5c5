"""A state on its table: what each figure's attributes come to, who is near whom, and the plainest rolls."""

import math

from game.engine.dice import Target
from game.engine.events import Rolled, Throw
from game.engine.referee import Referee
from game.engine.scenario import Setup
from game.rules.retinue.ground import ENGAGEMENT, SIGHTING, ground_of
from game.rules.retinue.rolls import need
from game.rules.retinue.state import Fighter, RetinueState
from game.rules.retinue.tables import ATTRIBUTE_NAMES, CONDITIONS, RADIUS, Perk, Weapon
from game.rules.retinue.warband.cards import card_of
from game.rules.retinue.warband.profiles import beast_profile, changed_by, profile_of
from game.skirmish.battle import ONLOOKER, Battle, Fixtures
from game.skirmish.definition import Definition
from game.table.bases import Base, distance
from game.table.lengths import Point, within
from game.table.sight.lines import SightLine, sees, sight_lines
from game.table.terrain import Edge, opposite

AFFLICTIONS = ("Mt", "Sk", "M")
"""What the first, second and third token lower."""
_DETOUR = 4 * RADIUS + 0.1
"""The most that going by the centre of a base on a sight line adds to the way."""


class RetinueFixtures(Fixtures):
    def __init__(self, definition: Definition, setup: Setup) -> None:
        super().__init__(definition, setup)
        self.ground = ground_of(self.board)
        self.profiles = {id: profile_of(warband, index) for id, (_, warband, index) in self.entries.items()}
        for id, neutral in self.neutrals.items():
            self.profiles[id] = beast_profile(neutral.name, neutral.strength, setup.rulings)
            self.cards[id] = card_of(self.profiles[id])
        self.shared_perks: dict[str, list[tuple[str, Perk]]] = {}
        """By what they give, each with its owner."""
        for id, profile in self.profiles.items():
            for perk in profile.perks:
                if perk.within:
                    self.shared_perks.setdefault(perk.gives, []).append((id, perk))


class RetinueBattle(Battle[RetinueState, Fighter]):
    fixtures_type = RetinueFixtures
    fixtures: RetinueFixtures

    def __init__(self, fixtures: RetinueFixtures, state: RetinueState, referee: Referee = ONLOOKER) -> None:
        super().__init__(fixtures, state, referee)
        self.ground, self.profiles = fixtures.ground, fixtures.profiles

    def spot(self, at: Point, radius: float = 0.0) -> Base:
        return Base(at, radius, self.board.surface(at, trenches=False))

    def near(self, a: Base, b: Base, reach: float) -> bool:
        return self.ground.near(a, b, reach)

    def home(self, side: int) -> Edge:
        assert self.state.edge is not None
        return self.state.edge if side == self.state.first else opposite(self.state.edge)

    # Attributes

    def perks(self, fighter: Fighter, gives: str) -> tuple[Perk, ...]:
        """From its feats, its gear, spells and its friends, whether or not the occasion suits them."""
        found = self.profiles[fighter.id].own_perks.get(gives, ())
        if fighter.effects:
            rows = {e.name: CONDITIONS[e.name] for e in fighter.effects if e.name in CONDITIONS}
            found += tuple(perk for row in rows.values() for perk in row.perks if perk.gives == gives)
        if fighter.at and (shared := self.fixtures.shared_perks.get(gives)):
            found += tuple(dict.fromkeys(perk for id, perk in shared if self._shares(id, perk, fighter)))
        return found

    def _shares(self, id: str, perk: Perk, fighter: Fighter) -> bool:
        owner = self.state.models.get(id)
        if owner is None or not owner.standing or owner.side != fighter.side:
            return False
        return within(distance(owner.base, fighter.base), perk.within)

    def attribute(self, fighter: Fighter, which: str, change: int = 0) -> int:
        for perk in self.perks(fighter, which):
            change += perk.by
        if fighter.effects:
            change -= which in AFFLICTIONS[: self.afflictions(fighter)]
        value = self.profiles[fighter.id].attributes[which]
        return changed_by(value, change) if change else max(1, value)

    def afflictions(self, fighter: Fighter) -> int:
        tokens = sum(effect.name == "Afflicted" for effect in fighter.effects)
        return len(AFFLICTIONS) if fighter.has("Withered") else tokens

    def has_feat(self, fighter: Fighter, feat: str) -> bool:
        return feat in self.profiles[fighter.id].feats

    def held(self, fighter: Fighter) -> Weapon:
        weapons = self.profiles[fighter.id].melee_weapons
        return next((weapon for weapon in weapons if weapon.name == fighter.held), weapons[0])

    def fear(self, fighter: Fighter) -> int:
        """How far its Fear reaches; 0 if it causes none."""
        if not fighter.active:
            return 0
        return max([self.profiles[fighter.id].fear, *(perk.by for perk in self.perks(fighter, "Fear"))])

    # Who is where

    def among(self, fighter: Fighter, others: list[Fighter], reach: float = ENGAGEMENT) -> list[Fighter]:
        """Those of the others that it can reach."""
        base, near = fighter.base, self.ground.near
        return [each for each in others if near(base, each.base, reach)]

    def pinners(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in self.among(fighter, self.state.enemies(fighter)) if each.active]

    def _screens(self, viewer: Fighter, target: Fighter) -> list[Base]:
        return [each.base for each in self.state.enemies(viewer) if each.active and each.id != target.id]

    def sees(self, viewer: Fighter, target: Fighter) -> bool:
        a, b = viewer.base, target.base
        if not self.ground.open_sight(a, b):
            return False
        # A base that is well off the way cannot screen, and mostly none is left to trace lines against.
        way = math.dist(a.at, b.at) + _DETOUR
        screens = self._screens(viewer, target)
        in_the_way = any(math.dist(a.at, each.at) + math.dist(each.at, b.at) < way for each in screens)
        return not in_the_way or sees(self.board, SIGHTING, a, b, screens)

    def sight_lines(self, viewer: Fighter, target: Fighter) -> tuple[SightLine, ...]:
        return sight_lines(self.board, SIGHTING, viewer.base, target.base, self._screens(viewer, target))

    # Rolling

    def tell_roll(
        self,
        title: str,
        fighter: Fighter,
        faces: tuple[int, ...],
        sum: str,
        verdict: str,
        wanted: int = 0,
        passed: bool | None = None,
    ) -> None:
        throw = Throw(fighter.side, faces, sum, need=f"{wanted}+" if wanted else "", passed=passed)
        self.referee.tell(Rolled(title, (throw,), verdict))

    def check(
        self, fighter: Fighter, which: str, why: str, verdicts: tuple[str, str], bonus: int = 0
    ) -> bool:
        """`verdicts` tell a pass and a failure."""
        wanted = need(self.attribute(fighter, which) + bonus)
        passed, faces = self.referee.roll(Target(1, wanted))
        title = f"{self.name(fighter)} checks {ATTRIBUTE_NAMES[which]} {why}"
        self.tell_roll(title, fighter, faces, "", verdicts[not passed], wanted, passed)
        return passed
