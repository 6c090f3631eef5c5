"""What the search asks about a scenario: what to try, and what a position is worth."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic

from msgspec import Struct

from game.engine.odds import outcomes
from game.engine.orders import Order
from game.skirmish.battle import AB
from game.skirmish.rules import SkirmishRules
from tools.old_ai.leads import Leads, fitted

WIN = 1000.0
"""What a won game is worth. An average model is worth about 10."""

Results = list[tuple[float, Any]]
"""States, each with its chance."""


class Plan(Struct, frozen=True):
    """A candidate activation. The AI weighs its orders while they stay legal, and gives the first."""

    orders: tuple[Order, ...]
    reason: str = ""
    """In a player's words, for the log and the Hint. It must not give a secret away."""


class Strategy(ABC, Generic[AB]):
    """One is made for each battle, and may remember what it works out."""

    plans_whole_activations = True
    """Half of one says too little about a reply to be worth the time."""

    def __init__(self, rules: SkirmishRules, unfitted: Leads | None = None) -> None:
        self.rules = rules
        self.opening: AB = rules.battle(rules.start())
        self.unfitted = unfitted or {}
        """The weights of `leads` that a fit starts from. A mission keeps them."""
        info = rules.fixtures.definition.info
        self.weights: Leads = self.unfitted | ({} if info.mission else fitted("leads").get(info.id, {}))

    @abstractmethod
    def plans(self, battle: AB, side: int, most: int, mission: bool) -> Iterable[Plan]:
        """At least one and about `most` candidates for the prompt, set-up included, each starting legally."""

    @abstractmethod
    def worth(self, battle: AB, side: int, mission: bool) -> float:
        """How good a position is for a side. Without `mission`, only harm, done or in prospect, counts."""

    def deep_plans(self, battle: AB, side: int, most: int) -> Iterable[Plan]:
        """`plans` for a player who judges by `deep_worth`."""
        return self.plans(battle, side, most, True)

    def leads(self, battle: AB, side: int) -> Leads:
        """The part of `deep_worth` whose weights are fitted, in a game that is not over."""
        return {}

    def deep_worth(self, battle: AB, side: int) -> float:
        """`worth` to a player who takes a closer look, and minds who acts when."""
        return self.worth(battle, side, True)

    def results(self, battle: AB, order: Order, most: float) -> Results:
        """Where a legal order can lead. Past about `most` outcomes, a sample stands for them."""
        return [(float(each.odds), each.result) for each in outcomes(self.rules, battle.state, order, most)]
