"""What a rule system may tell the AI about itself. As it stands, this is the advice for any."""

from collections.abc import Callable
from typing import Any, Generic

from game.engine.orders import Order
from game.skirmish.battle import AB
from game.skirmish.state import M

_FALLEN, _HELPLESS, _LAST_WOUND = 0.36, 0.14, 0.55


class Advice(Generic[AB, M]):
    cover = 1.0
    """A shot at a model behind something, against one in the open."""

    def vigour(self, battle: AB, model: M) -> float:
        """How much of a model is left: about 1 if it is unhurt. It is never asked of one that has gone."""
        if model.at is not None and not model.standing:
            return _FALLEN if model.can_act else _HELPLESS
        return _LAST_WOUND + (1 - _LAST_WOUND) * self.health(battle, model)

    def health(self, battle: AB, model: M) -> float:
        left, full = battle.combat.display.model(battle, model).health
        return float(left / full) if full else 1.0

    def price(self, battle: AB, model: M) -> float | None:
        """Its worth at a vigour of 1. With none given, that goes by the harm that it can do."""
        return None

    def need(self, battle: AB, model: M, option: str) -> float:
        """What a friend stands to gain by an action with that option. Of equals, the worst hurt gets it."""
        return 0.0

    def strain(self, battle: AB, side: int) -> float:
        """What a side stands to lose by its morale, beyond its casualties."""
        return 0.0

    def company(self, battle: AB, side: int) -> tuple[float, float]:
        """What each of its first two friends within so many inches is worth to a model, and those inches."""
        return 0.0, 0.0

    def holds_back(self, battle: AB, model: M) -> bool:
        """Whether a model should be the last to deploy, or stay in reserve if only some do."""
        return False

    def set_up(self, battle: AB, shyness: Callable[[str], float]) -> Order | None:
        """The order for a step of the set-up that no judgement of the position could settle.

        `shyness` tells by its id how much a model gains by deploying late.
        """
        return None

    def solved(self, battle: AB, side: int) -> float | None:
        """A side's chance of winning less its chance of losing, if distance made no difference."""
        return None


AnyAdvice = Advice[Any, Any]
