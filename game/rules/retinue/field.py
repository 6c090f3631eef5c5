"""A state on its table: what each figure's attributes come to, who is near whom, and the plainest rolls."""

from typing import Any, NamedTuple, NoReturn

from game.engine.dice import Dice
from game.engine.events import Rolled, Said, Throw
from game.engine.picture import Rect
from game.engine.procedures import opposite, strip
from game.engine.referee import Referee
from game.engine.text import name, typed
from game.engine.warband import Rulings
from game.rules.retinue.book import CHANGES, Weapon
from game.rules.retinue.ground import ENGAGEMENT, SIGHTING, Ground
from game.rules.retinue.profiles import Profile
from game.rules.retinue.rolls import Check, need
from game.rules.retinue.state import Fighter, State
from game.table.bases import Base, distance
from game.table.lengths import within
from game.table.needs import Needs
from game.table.sight import Line, sees, sight_lines
from game.table.terrain import Edge

ZONE_DEPTH = 6.0
MOST_CHANGE = 3
AFFLICTIONS = ("Mt", "Sk", "M")
"""What the first, second and third token lower."""
ICON_RANGE = 6.0
VISAGE_FEAR = 6


class Fixtures(NamedTuple):
    """All that stays the same for a whole battle."""

    ground: Ground
    profiles: dict[str, Profile]
    rulings: Rulings
    needs: Needs
    buildings: tuple[int, ...]
    """The designated ones."""


def _no_dice(dice: Dice[Any]) -> NoReturn:
    raise RuntimeError("a question about a position rolled dice")


_ONLOOKER = Referee((), _no_dice)


class Field:
    state: State

    def __init__(
        self, fixtures: Fixtures, state: State, referee: Referee = _ONLOOKER, lumped: bool = False
    ) -> None:
        self.fixtures, self.state, self.referee = fixtures, state, referee
        self.ground, self.profiles = fixtures.ground, fixtures.profiles
        self.board, self.table = self.ground.board, self.ground.table
        self.lumped = lumped
        """Each attack is one roll for its damage: far fewer outcomes, with the same odds."""

    def now(self, fighter: Fighter) -> Fighter:
        """The same figure, after whatever has happened to it."""
        return self.state.fighters[fighter.id]

    def who(self, fighter: Fighter) -> str:
        return name(self.profiles[fighter.id].name, fighter.side)

    def home(self, side: int) -> Edge:
        assert self.state.edge is not None
        return self.state.edge if side == self.state.first else opposite(self.state.edge)

    def zone(self, side: int) -> Rect:
        return strip(self.table, self.home(side), ZONE_DEPTH)

    # Attributes

    def attribute(self, fighter: Fighter, which: str, change: int = 0) -> int:
        if fighter.effects:
            change += sum(CHANGES[each].get(which, 0) for each in CHANGES if fighter.has(each))
            change -= which in AFFLICTIONS[: self.afflictions(fighter)]
        if which == "Sa" and fighter.at:
            change += self._under_icon(fighter)
        return max(
            1, self.profiles[fighter.id].attributes[which] + max(-MOST_CHANGE, min(MOST_CHANGE, change))
        )

    def afflictions(self, fighter: Fighter) -> int:
        tokens = sum(effect.name == "Afflicted" for effect in fighter.effects)
        return len(AFFLICTIONS) if fighter.has("Withered") else tokens

    def _under_icon(self, fighter: Fighter) -> bool:
        return any(
            each.active
            and self.profiles[each.id].carries("Icon")
            and within(distance(each.base, fighter.base), ICON_RANGE)
            for each in self.state.on_table(fighter.side)
        )

    def has_feat(self, fighter: Fighter, feat: str) -> bool:
        return feat in self.profiles[fighter.id].feats

    def held(self, fighter: Fighter) -> Weapon:
        weapons = self.profiles[fighter.id].melee_weapons
        return next((weapon for weapon in weapons if weapon.name == fighter.held), weapons[0])

    def fear(self, fighter: Fighter) -> int:
        """How far its Fear reaches; 0 if it causes none."""
        if not fighter.active:
            return 0
        return max(self.profiles[fighter.id].fear, VISAGE_FEAR if fighter.has("Fearsome") else 0)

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
        return self.ground.open_sight(viewer.base, target.base) and sees(
            self.board, SIGHTING, viewer.base, target.base, self._screens(viewer, target)
        )

    def sight_lines(self, viewer: Fighter, target: Fighter) -> tuple[Line, ...]:
        return sight_lines(self.board, SIGHTING, viewer.base, target.base, self._screens(viewer, target))

    def buildings_at(self, base: Base) -> list[int]:
        return [index for index in self.ground.sites_at(base.at) if index in self.fixtures.buildings]

    def unsearched(self) -> list[int]:
        return [index for index in self.fixtures.buildings if index not in self.state.searched]

    def building_name(self, index: int) -> str:
        return typed(self.table.pieces[index].label)

    # Telling and rolling

    def say(self, text: str) -> None:
        self.referee.tell(Said(text))

    def tell_roll(self, title: str, fighter: Fighter, faces: tuple[int, ...], sum: str, verdict: str) -> None:
        self.referee.tell(Rolled(title, (Throw(fighter.side, faces, sum),), verdict))

    def check(
        self, fighter: Fighter, which: str, why: str, verdicts: tuple[str, str], bonus: int = 0
    ) -> bool:
        """`verdicts` tell a pass and a failure."""
        wanted = need(self.attribute(fighter, which) + bonus)
        passed, faces = self.referee.roll(Check(1, wanted))
        title = f"{self.who(fighter)} checks {which} {why}"
        self.tell_roll(title, fighter, faces, f"needs {wanted}+", verdicts[not passed])
        return passed
