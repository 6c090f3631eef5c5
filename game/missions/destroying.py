"""Markers that the enemy destroys, which may take several different models."""

from game.engine.orders import Order
from game.engine.text import bold
from game.missions.markers import MarkerAction
from game.skirmish.battle import AB
from game.skirmish.state import M
from game.table.model.bases import Base


class Destroy(MarkerAction[AB, M]):
    takes = 1

    def destroyed(self, battle: AB, side: int) -> int:
        """By that side."""
        markers = self.kind.all(battle).values()
        return sum(each.destroyed and each.owner != side for each in markers)

    def candidates(self, battle: AB, model: M) -> dict[str, Base]:
        markers = self.kind.all(battle)
        return {id: base for id, base in self.kind.lying(battle).items() if markers[id].owner != model.side}

    def why_not_marker(self, battle: AB, model: M, id: str) -> str | None:
        if model.id in self.kind.all(battle)[id].worked_by:
            return f"It has done its part: it takes someone else to destroy {self.kind.label(battle, id)}."
        return None

    def finishes(self, battle: AB, id: str) -> bool:
        return len(self.kind.all(battle)[id].worked_by) + 1 >= self.takes

    def begun_text(self, battle: AB, id: str) -> str:
        return f"sets to work on {self.kind.label(battle, id)}"

    def do(self, battle: AB, model: M, order: Order) -> None:
        id, kind = order.target, self.kind
        if self.finishes(battle, id):
            battle.say(f"{battle.name(model)} {bold('destroys')} {kind.label(battle, id)}.")
            kind.change(battle, id, at=None, destroyed=True)
        else:
            battle.say(f"{battle.name(model)} {self.begun_text(battle, id)}.")
            kind.change(battle, id, worked_by=(*kind.all(battle)[id].worked_by, model.id))
