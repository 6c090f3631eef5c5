"""Which of a fighter's perks count on an occasion."""

from typing import NamedTuple

from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import LONE_RANGE, AttackKind, Gift, Perk, When
from game.table.bases import distance
from game.table.lengths import within

_MOVES = frozenset(("move", "charge", "scramble", "climb", "jump", "retreat", "crawl"))


class Occasion(NamedTuple):
    """An attack, as one of its two parties sees it."""

    kind: AttackKind | None = None
    foe: Fighter | None = None
    charged: bool = False
    """The attack comes straight after the attacker's Charge."""


NO_ATTACK = Occasion()


def perks_for(
    battle: RetinueBattle, fighter: Fighter, gives: Gift, occasion: Occasion = NO_ATTACK
) -> list[Perk]:
    if not (perks := battle.perks(fighter, gives)):  # Mostly so, and the AI asks very often.
        return []
    return [
        perk
        for perk in perks
        if (not perk.during or occasion.kind in perk.during) and _holds(battle, fighter, perk.when, occasion)
    ]


def bonus(battle: RetinueBattle, fighter: Fighter, gives: Gift, occasion: Occasion = NO_ATTACK) -> int:
    return sum(perk.by for perk in perks_for(battle, fighter, gives, occasion))


def added_by(perks: list[Perk]) -> str:
    """As a roll's sum shows them: "+ 1 Hard to Kill"."""
    return " ".join(f"+ {perk.by} {perk.source}" for perk in perks)


def neighbours(battle: RetinueBattle, fighter: Fighter) -> list[Fighter]:
    return battle.among(fighter, battle.state.friends(fighter))


def _holds(battle: RetinueBattle, fighter: Fighter, when: When, occasion: Occasion) -> bool:
    match when:
        case "":
            return True
        case "charged" | "foe charged":
            return occasion.charged
        case "unmoved":
            turn = battle.state.under_way
            return turn is None or turn.fighter != fighter.id or _MOVES.isdisjoint(turn.done)
        case "wounded":
            return _is_wounded(battle, fighter)
        case "foe wounded":
            return occasion.foe is not None and _is_wounded(battle, occasion.foe)
        case "beside a friend":
            return bool(neighbours(battle, fighter))
        case "alone":
            friends = (each for each in battle.state.friends(fighter) if each.active)
            return not any(within(distance(fighter.base, each.base), LONE_RANGE) for each in friends)


def _is_wounded(battle: RetinueBattle, fighter: Fighter) -> bool:
    return fighter.wounds < battle.profiles[fighter.id].attributes["W"]
