"""Hits, wounds, and leaving the table."""

from typing import NamedTuple

from game.engine.dice import Faces, Target
from game.engine.events import Hurt, Rolled, Throw
from game.engine.sides import NEUTRAL
from game.engine.text import bold, count
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.pools import guard_of
from game.rules.retinue.rolls import NEVER, SURE, Damage, Guard, StrikePool, Struck, clash, unblocked
from game.rules.retinue.state import Fighter, Status
from game.rules.retinue.tables import CONDITIONS

TIMED = ("Braced", *(name for name, row in CONDITIONS.items() if row.lasts == "turn"))
"""These last until their source next activates, is Stunned or leaves the table."""
KEPT_UP = tuple(name for name, row in CONDITIONS.items() if row.lasts == "kept up")
"""These end as soon as their source is not Active."""
_COLOURS = ("Might", "Skill")


class Cause(NamedTuple):
    by: Fighter | None = None
    direct: bool = True
    """It is that figure's own action."""
    melee: bool = False
    """It is a Melee action, a Cleave or a Mercy Kill."""
    impact: bool = False
    mercy: bool = False


MISHAP = Cause()


class Blow(NamedTuple):
    damage: int
    strays: StrikePool
    """What its 1s would do to a friend in the way."""


def after_damage(fighter: Fighter, damage: int, cause: Cause) -> tuple[Status, int]:
    """Its status and Wounds after one event."""
    left = fighter.wounds - damage
    if damage == 0 or (fighter.active and left > 0):
        return fighter.status, left
    if cause.mercy or fighter.status == "Stunned" or fighter.side == NEUTRAL:
        return "Out of Action", 0
    return ("Downed" if fighter.active and left == 0 and not cause.impact else "Stunned"), 0


def suffer(battle: RetinueBattle, fighter: Fighter, damage: int, cause: Cause = MISHAP) -> None:
    fighter = battle.now(fighter)
    if not damage or fighter.at is None:
        return
    if cause.by:
        battle.on_harmed(fighter, cause.by)
    status, wounds = after_damage(fighter, damage, cause)
    if status == "Active":
        battle.state.last_eventful_round = battle.state.round
        battle.state.change(fighter.id, wounds=wounds)
        text = f"{battle.name(fighter)} has {count(wounds, 'Wound')} left."
        battle.referee.tell(Hurt(text, fighter.id, f"−{count(damage, 'Wound')}"))
    else:
        lay_low(battle, fighter, status, cause)


def lay_low(battle: RetinueBattle, fighter: Fighter, status: Status, cause: Cause = MISHAP) -> None:
    """Makes it Downed, Stunned or Out of Action."""
    state, fighter = battle.state, battle.now(fighter)
    out = status == "Out of Action"
    battle.referee.tell(Hurt(f"{battle.name(fighter)} is {bold(status)}.", fighter.id, status, out))
    state.last_eventful_round = state.round
    state.change(fighter.id, status=status, wounds=0)
    state.lapse(fighter.id, *KEPT_UP, *(() if status == "Downed" else TIMED))
    if out:
        by = cause.by if cause.direct else None
        state.change(fighter.id, at=None, z=0.0, effects=(), felled_by=by.id if by else "")
        battle.on_removed(fighter, by, cause.melee)


def escape(battle: RetinueBattle, fighter: Fighter) -> None:
    state = battle.state
    battle.referee.tell(Hurt(f"{battle.name(fighter)} {bold('Escapes')}.", fighter.id, "Escaped", True))
    state.last_eventful_round = state.round
    state.lapse(fighter.id, *KEPT_UP, *TIMED)
    battle.on_escaped(battle.now(fighter))
    state.change(fighter.id, status="Escaped", at=None, z=0.0, effects=())


def raise_up(battle: RetinueBattle, fighter: Fighter, status: Status) -> None:
    """Makes it Downed, or Active with 1 Wound."""
    state = battle.state
    state.last_eventful_round = state.round
    state.change(fighter.id, status=status, wounds=int(status == "Active"))
    if fighter.status == "Stunned" and not fighter.activated and not fighter.has("Groggy"):
        state.give(fighter.id, "Groggy")
    battle.referee.tell(Hurt("", fighter.id, status))


def roll_damage(
    battle: RetinueBattle,
    title: str,
    side: int,
    strike: StrikePool,
    target: Fighter,
    guard: Guard,
    strays: bool = False,
) -> Blow:
    """Rolls a side's Strike Pool and the target's defense. Nobody is hurt yet."""
    if battle.unwatched:
        # A die is as likely to show a 1 as a 6, so the strays are a pool that hits on 6.
        damage = battle.referee.roll(Damage(1, strike, guard, target.wounds + 1)).value
        return Blow(damage, StrikePool(strike.might, strike.skill, 6))
    throws: list[Throw] = []
    might, skill = _roll_hits(battle, side, strike, strays, throws)
    through = _defend(battle, target, guard, (might.hits, skill.hits), throws)
    damage = through + might.crits + skill.crits
    battle.referee.tell(Rolled(title, tuple(throws), bold(f"{damage or 'No'} damage.")))
    return Blow(damage, StrikePool.of_hits(might.strays, skill.strays))


def take_hits(battle: RetinueBattle, fighter: Fighter, might: int, skill: int, source: str = "") -> None:
    """Hits that nobody aimed, such as a trap's."""
    fighter = battle.now(fighter)
    title = f"{battle.name(fighter)} takes {might} Might and {skill} Skill hits{source}"
    blow = roll_damage(
        battle, title, fighter.side, StrikePool.of_hits(might, skill), fighter, guard_of(battle, fighter)
    )
    suffer(battle, fighter, blow.damage)


def _roll_hits(
    battle: RetinueBattle, side: int, strike: StrikePool, strays: bool, throws: list[Throw]
) -> list[Struck]:
    if strike.need == SURE:
        return [Struck(strike.might, 0, 0), Struck(strike.skill, 0, 0)]
    found = []
    for colour, dice in zip(_COLOURS, strike.dice(strays), strict=True):
        struck, faces = battle.referee.roll(dice)
        text = count(struck.hits, "hit") + (f", {bold(count(struck.crits, 'crit'))}" if struck.crits else "")
        if faces:
            throws.append(_pool(side, faces, text, colour, (strike.need,) * len(faces)))
        found.append(struck)
    return found


def _defend(
    battle: RetinueBattle, target: Fighter, guard: Guard, hits: tuple[int, int], throws: list[Throw]
) -> int:
    """How many of the hits get through."""
    if not any(hits):
        return 0
    clashes = []
    for colour, dice, number in zip(_COLOURS, guard.dice(), hits, strict=True):
        (blocks, parry), faces = battle.referee.roll(dice)
        if faces:
            text = count(blocks, "block") + (": a tie lets 1 through" if blocks == number > 0 else "")
            throws.append(_pool(target.side, faces, text, f"{colour} block", dice.needs))
        if parry != NEVER:
            parried, faces = battle.referee.roll(Target(1, parry))
            text = "1 more block" if parried else "no block"
            throws.append(_pool(target.side, faces, text, "Parry", (parry,)))
            blocks += parried
        clashes.append(clash(number, blocks))
    return unblocked(guard, *clashes)


def _pool(side: int, faces: Faces, text: str, label: str, needs: tuple[int, ...]) -> Throw:
    missed = tuple(index for index, face in enumerate(faces) if face < needs[index])
    return Throw(side, faces, text, label, missed, "/".join(f"{each}+" for each in dict.fromkeys(needs)))
