"""Actions that every rule system has in some form: one aimed at a model, and the end of an activation."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from game.engine.forecast import Forecast
from game.engine.orders import OnTarget, Order
from game.skirmish.action import ActionRule, Aiming
from game.skirmish.battle import AB
from game.skirmish.state import M

END = "end"


class AtModel(ActionRule[AB, M]):
    """An action aimed at a model on the table."""

    friendly = False
    no_target: str
    """Why its button is greyed out when only a target is lacking."""

    def is_friendly(self, option: str) -> bool:
        return self.friendly

    @abstractmethod
    def why_not_target(self, battle: AB, model: M, target: M, option: str) -> str | None: ...

    def why_not_at(self, battle: AB, model: M, order: Order) -> str | None:
        target, friendly = battle.state.models.get(order.target), self.is_friendly(order.option)
        if target is None or target.at is None or (target.side == model.side) != friendly:
            return f"Choose {'a friend' if friendly else 'an enemy'} on the table."
        refusal = super().why_not_at(battle, model, order)
        return refusal or self.why_not_target(battle, model, target, order.option)

    def targets(self, battle: AB, model: M, option: str = "") -> Iterator[M]:
        state = battle.state
        models: Iterable[M] = state.on_table(model.side) if self.is_friendly(option) else state.enemies(model)
        return (each for each in models if not self.why_not_target(battle, model, each, option))

    def can_aim(self, battle: AB, model: M, option: str) -> bool:
        return next(self.targets(battle, model, option), None) is not None

    def why_no_target(self, battle: AB, model: M, option: str) -> str:
        return self.no_target

    def aim(self, battle: AB, model: M, option: str, allowed: bool) -> Aiming:
        targets = tuple(each.id for each in self.targets(battle, model, option)) if allowed else ()
        return OnTarget(targets), None if targets else self.why_no_target(battle, model, option)


class End(ActionRule[AB, M]):
    verb, name, key, is_free, listed_last = END, "End activation", "space", True, True
    summary = "Skips whatever is unused"

    def forecast(self, battle: AB, model: M, order: Order, legal: bool) -> Forecast:
        return Forecast(notes=battle.notes_at(model, last=True) if legal else ())
