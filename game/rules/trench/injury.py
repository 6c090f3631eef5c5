"""Injury rolls, going Down, and falling."""

import math
from typing import NamedTuple

import shapely

from game.engine.events import Hurt, Moved, Rolled
from game.engine.referee import Referee
from game.engine.sides import other
from game.engine.text import bold
from game.rules.trench.armoury import signed
from game.rules.trench.battle import Battle
from game.rules.trench.dice import Injury
from game.rules.trench.field import FALL
from game.rules.trench.kit import BEST_ARMOUR
from game.rules.trench.markers import Wounding, spend_on_injury
from game.rules.trench.rolls import shown, success_roll
from game.rules.trench.state import MOST_MARKERS, Kill, Soldier
from game.table.lengths import TOLERANCE, Point
from game.table.moves import Footing, Mover
from game.table.outlines import nearest_in
from game.table.reach import standing_area

LEVELS = Footing(slow=(), platforms=True, trenches=True)
"""Enough to say where a base can stand."""


class Harm(NamedTuple):
    """What causes an Injury roll."""

    cause: str
    dice: int = 0
    modifier: int = 0
    ignores_armour: bool = False
    fire: bool = False
    shrapnel: bool = False
    kill: Kill | None = None
    """What it counts as if it puts the victim Out of Action."""

    def against(self, armour: int) -> Wounding:
        armour = 0 if self.ignores_armour else armour
        return Wounding(self.dice, max(BEST_ARMOUR, armour + min(0, self.modifier)) + max(0, self.modifier))

    def extra_blood(self, helmet: bool) -> int:
        return int(self.fire or (self.shrapnel and not helmet))


def injure(battle: Battle, victim: Soldier, harm: Harm, referee: Referee, *, ledges: bool = True) -> Injury:
    kit = battle.kit(victim)
    roll = spend_on_injury(battle, victim, harm.against(kit.armour), referee)
    result, faces = referee.roll(roll.dice)
    verdict = bold(f"{result.label}.")
    if result == Injury.OUT and kit.has("Tough") and not victim.tough_spent:
        victim.tough_spent, result = True, Injury.DOWN
        verdict = f"{bold('Tough:')} Down instead of Out of Action, this once."
    label = ("Bloodbath " if roll.bloodbath else "") + (f"{signed(roll.net)} DICE" if roll.net else "")
    throw = shown(other(victim.side), roll.dice, faces, label.strip(), roll.modifier)
    referee.tell(Rolled(f"Injury to {battle.name(victim)}: {harm.cause}", (throw,), verdict))
    if result == Injury.OUT:
        _remove(battle, victim, harm.kill, referee)
    elif result == Injury.DOWN:
        knock_down(battle, victim, referee, ledges=ledges)
    elif result == Injury.MINOR:
        _bleed(victim, 1, referee)
    if victim.on_table and harm.extra_blood(kit.wears("helmet")):
        _bleed(victim, 1, referee, "Fire: " if harm.fire else "Shrapnel: ")
    return result


def knock_down(battle: Battle, victim: Soldier, referee: Referee, *, ledges: bool = True) -> None:
    """A Down result."""
    ledge = battle.field.ledge_by(victim.base) if ledges and not victim.down else None
    if ledge and not success_roll(battle, victim, referee, "to keep from the ledge", risky=False):
        topple(battle, victim, ledge, victim.base.z, FALL, referee)
        if not victim.on_table:
            return
    _bleed(victim, 1 + victim.down, referee, "Down, ")
    victim.down = True
    _stop(battle, victim)


def fall(battle: Battle, victim: Soldier, height: float, referee: Referee) -> None:
    """The model has landed. A fall never sends it over a second ledge."""
    if dice := fall_dice(height):
        injure(battle, victim, Harm(f'a fall of {height:g}"', dice), referee, ledges=False)


def fall_dice(height: float) -> int:
    return max(0, math.floor((height + TOLERANCE) / FALL))


def topple(battle: Battle, victim: Soldier, edge: Point, z: float, least: float, referee: Referee) -> None:
    """An unwilling fall from an edge at height z, to the nearest legal spot that is at least so far below."""
    field = battle.field
    others = tuple(each.base for each in battle.on_table() if each is not victim)
    table = shapely.box(0, 0, field.table.width, field.table.height)
    below = standing_area(field.board, Mover(victim.base, 0, LEVELS, others), table) & field.below(z, least)
    if not below.is_empty:
        start, victim.base = victim.base.at, field.spot(nearest_in(below, edge), victim.base.radius)
        referee.tell(Moved(f"{battle.name(victim)} falls.", victim.id, (start, victim.base.at)))
        fall(battle, victim, z - victim.base.z, referee)


def _bleed(victim: Soldier, markers: int, referee: Referee, why: str = "") -> None:
    victim.blood = min(MOST_MARKERS, victim.blood + markers)
    referee.tell(Hurt("", victim.id, f"{why}+{markers} Blood"))


def _remove(battle: Battle, victim: Soldier, kill: Kill | None, referee: Referee) -> None:
    victim.place, victim.down, victim.blood, victim.blessing = "out", False, 0, 0
    if kill and battle[kill.by].side != victim.side:
        battle.state.kills += (kill,)
    referee.tell(Hurt("", victim.id, Injury.OUT.label, removed=True))
    _stop(battle, victim)


def _stop(battle: Battle, victim: Soldier) -> None:
    if battle.is_active(victim):
        battle.state.activation = None
