"""Neutrals where an activation is one move and one blow."""

from abc import abstractmethod

from game.engine.events import Moved
from game.skirmish.battle import AB
from game.skirmish.combat import NeutralRules
from game.skirmish.state import M
from game.table.bases import Base
from game.table.moves import Mover, Route
from game.table.reach import reach_of


class MoveAndStrike(NeutralRules[AB, M]):
    @abstractmethod
    def close(self, battle: AB) -> None: ...

    def route_into_reach(self, battle: AB, mover: Mover, target: Base) -> Route | None:
        reach = reach_of(battle.board, mover)
        return reach.route_within(target, self.reach, lambda base: battle.near(base, target, self.reach))

    def travel(self, battle: AB, beast: M, route: Route, text: str) -> None:
        battle.combat.place(battle, beast, route.end)
        battle.referee.tell(Moved(f"{battle.name(beast)} {text}.", beast.id, route.points))

    def spend(self, battle: AB, beast: M, verb: str) -> None:
        if verb != "charge":
            self.close(battle)
