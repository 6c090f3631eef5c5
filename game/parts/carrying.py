"""Markers that a model picks up, and drops where it falls."""

from collections.abc import Iterator

from game.engine.picture import Token
from game.engine.sides import SEATS
from game.engine.text import bold
from game.parts.exits import Exit, Exits
from game.parts.markers import MarkerAction, Markers
from game.skirmish.battle import AB
from game.skirmish.part import Part
from game.skirmish.stakes import Bounty, Stake
from game.skirmish.state import M
from game.table.lengths import Point

_LEAST_MOVE = 1.0
"""However much a model carries."""
_KEPT = 0.65
"""A marker that is yet to be picked up is worth this much of one that is safe from theft."""
_MADE_SAFE = 0.3
"""Carrying a marker off gains at least this share of its prize, however much it scores to keep hold of it."""
_HUNT, _ESCORT = 0.1, 0.04
"""Beside a model that could carry a marker off, each enemy and each friend is worth this share of it."""


class PickUp(MarkerAction[AB, M]):
    does = "picks up"

    def __init__(self, carrying: "Carrying[AB, M]", verb: str = "interact", name: str = "Interact") -> None:
        super().__init__(carrying.kind, verb, name)
        self.carrying = carrying

    def prize(self, battle: AB, id: str, side: int) -> float:
        return _KEPT * self.carrying.load_worth(battle, side)

    def complete(self, battle: AB, model: M, id: str) -> None:
        battle.say(f"{battle.name(model)} picks up {bold(self.kind.label(battle, id))}.")
        self.start_again(battle, id)
        self.kind.change(battle, id, at=None, carrier=model.id)


class Carrying(Part[AB, M]):
    picked_up = 0.3
    """The share of carrying a marker off that picking it up is worth."""

    def __init__(self, kind: Markers[AB, M], slows: float = 0, harms: bool = False) -> None:
        self.kind, self.slows, self.harms = kind, slows, harms

    def carriers(self, battle: AB) -> dict[str, M]:
        """By the marker carried. One that has escaped with it still counts."""
        return {id: battle[each.carrier] for id, each in self.kind.all(battle).items() if each.carrier}

    def carried(self, battle: AB, side: int) -> int:
        return sum(carrier.side == side and not carrier.escaped for carrier in self.carriers(battle).values())

    def carried_off(self, battle: AB, side: int) -> int:
        return sum(carrier.side == side and carrier.escaped for carrier in self.carriers(battle).values())

    def load_of(self, battle: AB, model: M) -> list[str]:
        return [id for id, each in self.kind.all(battle).items() if each.carrier == model.id]

    def load_worth(self, battle: AB, side: int) -> float:
        return battle.prize(self.carried, side) + self.picked_up * battle.prize(self.carried_off, side)

    def gained(self, battle: AB, side: int) -> float:
        prize = battle.prize(self.carried_off, side)
        return prize and self.picked_up * prize * self.carried(battle, side)

    def bounties(self, battle: AB) -> Iterator[Bounty]:
        for id, carrier in self.carriers(battle).items():
            why = f"who carries {self.kind.label(battle, id)}"
            yield Bounty(carrier.id, self.load_worth(battle, carrier.side), why)

    def stakes(self, battle: AB) -> Iterator[Stake]:
        exit = battle.fixtures.actions.get(Exit.verb)
        for carrier in self.carriers(battle).values() if isinstance(exit, Exit) else ():
            prize, held = battle.prize(self.carried_off, carrier.side), self.load_worth(battle, carrier.side)
            if prize and carrier.at is not None and isinstance(exit, Exit) and exit.edges(battle, carrier):
                yield exit.way_out(battle, carrier, max(prize - held, _MADE_SAFE * prize))._replace(
                    decisive=battle.fixtures.victory.might_end_on(self.carried_off)
                )
                blue, orange = ((held * (_ESCORT if side == carrier.side else _HUNT),) for side in SEATS)
                yield Stake(
                    battle.name(carrier), carrier.base, (blue, orange), 1.0, target=carrier.id, for_each=True
                )

    def lands(self, battle: AB, fallen: M) -> Point:
        return fallen.base.at

    def drop(self, battle: AB, id: str, fallen: M) -> None:
        self.kind.change(battle, id, at=self.lands(battle, fallen), carrier="")
        battle.say(f"{bold(self.kind.title(battle, id))} falls to the ground.")

    def on_removed(self, battle: AB, victim: M, by: M | None, in_melee: bool) -> None:
        for id in self.load_of(battle, victim):
            self.drop(battle, id, victim)

    def on_round_end(self, battle: AB) -> None:
        for id in self.carriers(battle) if self.harms else ():
            if (carrier := self.carriers(battle).get(id)) and carrier.at is not None:
                battle.combat.harm(battle, carrier, self.kind.label(battle, id))

    def tokens(self, battle: AB, model: M) -> Iterator[Token]:
        if load := self.load_of(battle, model):
            label = f"Carries {self.kind.label(battle, load[0])}"
            several = str(len(load)) if len(load) > 1 else ""
            yield Token(self.kind.look, f"{label} ×{several}" if several else label, several, marker=True)


class Burden(Carrying[AB, M]):
    """It may slow its carrier, who lets go of it in flight."""

    def pace(self, battle: AB, model: M, inches: float) -> float:
        slowed = self.slows and self.slows * len(self.load_of(battle, model))
        return max(min(inches, _LEAST_MOVE), inches - slowed)

    def on_escaped(self, battle: AB, model: M) -> None:
        if model.id not in Exits.LEFT[battle.state]:
            self.on_removed(battle, model, None, False)
