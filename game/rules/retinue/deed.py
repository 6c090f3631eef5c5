"""What every action of a fighter has in common. Each is one class: its limits, its effect and its button."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from game.engine.forecast import Note
from game.engine.orders import Action, OnRoute, OnSpot, OnTarget, Order
from game.engine.picture import Marker
from game.rules.retinue.battle import Battle
from game.rules.retinue.state import Fighter, Turn
from game.table.bases import Base, distance
from game.table.lengths import inches, within

Aim = OnTarget | OnRoute | OnSpot | None


def turn_of(battle: Battle, fighter: Fighter) -> Turn:
    """Its activation or reaction; outside one, a fresh activation."""
    turn = battle.state.acting
    return turn if turn and turn.fighter == fighter.id else Turn(fighter.id, 2)


def why_not_near(battle: Battle, fighter: Fighter, base: Base, what: str, reach: float = 1) -> str | None:
    if battle.ground.near(fighter.base, base, reach):
        return None
    if within(apart := distance(fighter.base, base), reach):
        return "A wall is in the way."
    return f'{what} is {inches(apart)} away; it must be within {reach:g}".'


class Deed(ABC):
    verb: ClassVar[str]
    name: ClassVar[str]
    icon: ClassVar[str] = ""
    key: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    when_downed: ClassVar[bool] = False
    """It is for Downed fighters only; every other deed is for Active ones."""
    reveals: ClassVar[bool] = False
    """It ends Hide."""

    def options(self, battle: Battle, fighter: Fighter) -> Iterable[str]:
        """A button for each: its weapons, say."""
        return ("",)

    def why_not(self, battle: Battle, fighter: Fighter, option: str) -> str | None:
        """Wherever it is aimed."""
        return None

    def why_not_at(self, battle: Battle, fighter: Fighter, order: Order) -> str | None:
        return None

    def cost(self, battle: Battle, fighter: Fighter, order: Order) -> int:
        return 1

    @abstractmethod
    def do(self, battle: Battle, fighter: Fighter, order: Order) -> None: ...

    def aim(self, battle: Battle, fighter: Fighter, option: str, allowed: bool) -> tuple[Aim, str | None]:
        """How it is aimed and, if there is nowhere to aim it, why."""
        return None, None

    def label(self, battle: Battle, fighter: Fighter, option: str) -> str:
        return self.name

    def hint(self, battle: Battle, fighter: Fighter, option: str) -> str:
        return self.summary

    def notes(self, battle: Battle, fighter: Fighter) -> Iterable[Note]:
        """For the forecast of a deed that rolls no dice."""
        return ()

    def button(self, battle: Battle, fighter: Fighter, option: str, refusal: str | None) -> Action:
        refusal = refusal or self.why_not(battle, fighter, option)
        aim, nowhere = self.aim(battle, fighter, option, refusal is None)
        return Action(
            Order(self.verb, fighter.id, option=option),
            self.label(battle, fighter, option),
            self.hint(battle, fighter, option),
            self.icon or self.verb,
            self.key if option == next(iter(self.options(battle, fighter))) else "",
            aim,
            refusal or nowhere,
        )


class AtFigure(Deed):
    """A deed aimed at a figure on the table."""

    friendly: ClassVar[bool] = False
    no_target: ClassVar[str]

    def is_friendly(self, option: str) -> bool:
        return self.friendly

    @abstractmethod
    def why_not_target(
        self, battle: Battle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None: ...

    def why_not_at(self, battle: Battle, fighter: Fighter, order: Order) -> str | None:
        target, friendly = battle.state.fighters.get(order.target), self.is_friendly(order.option)
        if target is None or target.at is None or (target.side == fighter.side) != friendly:
            return f"Choose {'a friend' if friendly else 'an enemy'} on the table."
        return self.why_not_target(battle, fighter, target, order.option)

    def targets(self, battle: Battle, fighter: Fighter, option: str) -> list[Fighter]:
        state = battle.state
        figures = state.on_table(fighter.side) if self.is_friendly(option) else state.enemies(fighter)
        return [each for each in figures if not self.why_not_target(battle, fighter, each, option)]

    def aim(self, battle: Battle, fighter: Fighter, option: str, allowed: bool) -> tuple[Aim, str | None]:
        targets = tuple(each.id for each in self.targets(battle, fighter, option)) if allowed else ()
        return OnTarget(targets), None if targets else self.no_target


class Interact(Deed):
    """Works a scenario's marker."""

    verb, name, key = "interact", "Interact", "e"

    @abstractmethod
    def marker(self, battle: Battle, fighter: Fighter) -> Marker | None:
        """The one that this fighter could work."""

    def why_not(self, battle: Battle, fighter: Fighter, option: str) -> str | None:
        marker = self.marker(battle, fighter)
        if marker is None:
            return "There is nothing on the table to Interact with."
        return why_not_near(battle, fighter, marker.base, marker.label)

    def why_not_at(self, battle: Battle, fighter: Fighter, order: Order) -> str | None:
        marker = self.marker(battle, fighter)
        assert marker is not None
        return None if order.target == marker.id else f"It can only Interact with {marker.label}."

    def aim(self, battle: Battle, fighter: Fighter, option: str, allowed: bool) -> tuple[Aim, str | None]:
        marker = self.marker(battle, fighter)
        return OnTarget((marker.id,) if marker and allowed else ()), None
