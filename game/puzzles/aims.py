"""What a puzzle asks for. Each aim is a plain fact about the battle, which the rules alone decide."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.engine.sides import other
from game.parts.scores import MostPoints
from game.planner.course import is_decided, winner
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState

Kind = Literal["out", "fell", "hurt", "pair", "carry", "escape", "keep", "stop", "score", "win"]
Until = Literal["activation", "reply", "round"]
"""The end of the player's activations, of the enemy's next one, or of the round."""

ATTACKS: tuple[Kind, ...] = ("out", "fell", "hurt", "pair")
ERRANDS: tuple[Kind, ...] = ("carry", "escape")
NAMING: tuple[Kind, ...] = ("out", "fell", "hurt", "carry", "escape", "keep")
"""The kinds that are about one model."""


class Aim(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    model: str = ""
    """An enemy to attack, or else one of the player's own."""
    until: Until = "activation"
    activations: int = 1
    """How many the player has, one straight after the other."""
    margin: int = 0
    """For "score": the least that the player's points less the enemy's may be."""

    @property
    def attacks(self) -> bool:
        return self.kind in ATTACKS

    @property
    def is_about_winning(self) -> bool:
        return self.kind in ("stop", "score", "win")

    @property
    def guards(self) -> bool:
        """It holds at the start, and is lost for good once it fails."""
        return self.kind in ("keep", "stop")

    def holds(self, start: AnyBattle, now: AnyBattle) -> bool:
        side = start.state.side
        match self.kind:
            case "out":
                return bool(now[self.model].out)
            case "fell":
                return _is_felled(now[self.model])
            case "hurt":
                return _is_felled(now[self.model]) or _health(now, self.model) < _health(start, self.model)
            case "pair":
                standing = (each for each in start.state.on_table(other(side)) if each.standing)
                return sum(_is_felled(now.now(each)) for each in standing) >= 2
            case "carry":
                return _carried(now, self.model) > _carried(start, self.model)
            case "escape":
                return bool(now[self.model].escaped)
            case "keep":
                return not _is_felled(now[self.model])
            case "stop":
                return not is_decided(now) or winner(now) != other(side)
            case "score":
                return margin_of(now, side) >= self.margin
            case "win":
                return is_decided(now) and winner(now) == side

    def is_settled(self, holds: bool) -> bool:
        """Whether nothing that follows could change that."""
        return not holds if self.guards else holds and self.kind != "score"

    def targets(self, battle: AnyBattle, side: int) -> list[ModelState]:
        """The enemies that the player might gain by attacking."""
        if self.attacks and self.model:
            return [each for each in (battle[self.model],) if each.at]
        return [each for each in battle.state.on_table() if each.side != side]


def margin_of(battle: AnyBattle, side: int) -> int:
    """As the score on the screen has it, with no points for a secret."""
    victory = battle.fixtures.victory
    if not isinstance(victory, MostPoints):
        return 0
    hidden = {key: value for part in battle.fixtures.parts for key, value in part.hide(battle, None).items()}
    seen = battle.at_state(replace(battle.state, **hidden))
    return victory.points(seen, side) - victory.points(seen, other(side))


def _is_felled(model: ModelState) -> bool:
    return not (model.standing or model.escaped)


def _health(battle: AnyBattle, id: str) -> int:
    return battle.combat.display.model(battle, battle[id]).health[0]


def _carried(battle: AnyBattle, id: str) -> int:
    tokens = (token for part in battle.fixtures.parts for token in part.tokens(battle, battle[id]))
    return sum(token.marker for token in tokens)
