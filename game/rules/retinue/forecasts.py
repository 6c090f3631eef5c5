"""What an order would do. Each chance comes from running the rule itself."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from game.engine.forecast import Chance, Forecast, Note, Tone
from game.engine.odds import Branch, tally
from game.engine.orders import Order
from game.engine.text import count, listed
from game.rules.retinue import morale
from game.rules.retinue.actions.heights import CLIMB, JUMP
from game.rules.retinue.actions.magic import CAST, casting_roll
from game.rules.retinue.actions.melee import MELEE, MERCY_KILL, best_weapon
from game.rules.retinue.actions.movement import CHARGE, RETREAT, Move, gives_away, survivable
from game.rules.retinue.actions.ranged import RANGED, friend_at_risk, priming_roll
from game.rules.retinue.actions.recovery import RECOVER
from game.rules.retinue.actions.rule import AtFighter, FighterAction, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.perks import bonus, neighbours
from game.rules.retinue.pools import Pools, melee_pools, shot_pools
from game.rules.retinue.rolls import NEVER, chances, need, passing
from game.rules.retinue.rounds import ACTIVATE, END_TURN, cost_of
from game.rules.retinue.state import Fighter, RetinueState
from game.rules.retinue.tables import SPELLS
from game.skirmish.action import ActionRule
from game.table.bases import distance
from game.table.lengths import Point, inches
from game.table.sight.lines import SightLine

_RANKS = ("Out of Action", "Stunned", "Downed", "Active")


def forecast(
    battle: RetinueBattle, fighter: Fighter, rule: ActionRule[Any, Any], order: Order, legal: bool
) -> Forecast:
    if rule is ACTIVATE and legal:
        return Forecast(rule.name, also=tuple(_checks(battle, fighter)))
    if rule is END_TURN and legal:
        return Forecast(
            notes=battle.notes_at(fighter, _is_last(battle, fighter, turn_of(battle, fighter).actions))
        )
    shown, target = rule.forecast(battle, fighter, order, legal), battle.state.models.get(order.target)
    if target and target.at and isinstance(rule, AtFighter):
        shown = _aimed(battle, fighter, target, rule, order)
    if not legal or rule.is_move or rule.enters:
        return shown
    if isinstance(rule, Move) or rule in (CHARGE, CLIMB, JUMP):
        return _movement(battle, fighter, rule, order, shown)
    if target and isinstance(rule, AtFighter):
        return _attack(battle, fighter, target, rule, order, shown)
    if rule is RECOVER:
        return replace(shown, chances=_fates(list(battle.results(order)), fighter, "bad"))
    return replace(shown, notes=(*shown.notes, *_warnings(battle, fighter)))


def _is_last(battle: RetinueBattle, fighter: Fighter, cost: int) -> bool:
    """Whether so many actions leave it none for this round."""
    return fighter.activated if battle.state.reaction else turn_of(battle, fighter).actions <= cost


def _warnings(battle: RetinueBattle, fighter: Fighter) -> tuple[Note, ...]:
    """Spending its last action where it stands is as final as ending there."""
    notes = battle.notes_at(fighter, True) if _is_last(battle, fighter, 1) else ()
    return tuple(note for note in notes if note.confirm)


def _checks(battle: RetinueBattle, fighter: Fighter) -> Iterator[Chance]:
    odds = {
        "Bleeding": ("the Bleeding stops", battle.attribute(fighter, "Wi")),
        "morale": ("it stands firm", morale.morale_of(battle, fighter)),
        "Fear": ("it masters its Fear", battle.attribute(fighter, "Sa") + bonus(battle, fighter, "nerve")),
    }
    for label, attribute in map(odds.__getitem__, morale.checks_due(battle, fighter)):
        yield Chance(label, passing(attribute), "good")


def _aimed(
    battle: RetinueBattle, fighter: Fighter, target: Fighter, rule: FighterAction, order: Order
) -> Forecast:
    lines: tuple[SightLine, ...] = ()
    if rule in (RANGED, CAST) and target.side != fighter.side:
        lines = battle.sight_lines(fighter, target)
    elif rule not in (CHARGE, CAST):
        lines = (battle.ground.centre_line(fighter.base, target.base),)
    what = RANGED.word(battle, fighter, order.option) if rule is RANGED else rule.name
    title = f"{order.option if rule is CAST else what}: {battle.name(target)}"
    return Forecast(title, None, distance(fighter.base, target.base), lines)


# Attacks, spells and Help


def _attack(
    battle: RetinueBattle,
    fighter: Fighter,
    target: Fighter,
    rule: FighterAction,
    order: Order,
    shown: Forecast,
) -> Forecast:
    found, pools = list(battle.results(order)), _pools(battle, fighter, target, rule, order)
    hostile = target.side != fighter.side
    bystanders = {
        each: odds
        for each in battle.state.on_table()
        if each.id != target.id and (odds := _chance(found, lambda s, f=each: _is_worse(f, s.models[f.id])))  # type: ignore[misc]
    }
    also = (
        *_hurdles(battle, fighter, target, rule, order),
        *(
            Chance(f"{battle.name(each)} is hurt", odds, "bad" if each.side == fighter.side else "good")
            for each, odds in bystanders.items()
        ),
    )
    notes = list(battle.notes_on_attack(target, rule in (MELEE, MERCY_KILL))) if hostile else []
    if rule is CAST and (recoil := SPELLS[order.option].recoil):
        notes.append(Note(f"If it takes hold, the caster is {recoil}."))
    if rule is RANGED:
        if friend := friend_at_risk(battle, fighter, target):
            notes.append(Note(f"Friendly fire: every 1 hits {battle.name(friend)}.", "bad"))
        if _chance(found, lambda state: state.reaction is not None):
            notes.append(Note("If it is still Active, it reacts with a free action."))
    return replace(
        shown,
        modifiers=(*_pool_rows(pools), *pools.reasons) if pools else (),
        chances=_fates(found, target, "good" if hostile else "bad"),
        also=also,
        notes=(*notes, *_warnings(battle, fighter)),
        marked=tuple(each.id for each in bystanders if each.id != fighter.id),
    )


def _pools(
    battle: RetinueBattle, fighter: Fighter, target: Fighter, rule: FighterAction, order: Order
) -> Pools | None:
    if rule is MELEE:
        return MELEE.pools(battle, fighter, target, order.option)
    if rule is MERCY_KILL and target.status == "Downed":
        return melee_pools(battle, fighter, target, best_weapon(battle, fighter, target), False)
    if rule is RANGED:
        return shot_pools(battle, fighter, target, RANGED.weapon(battle, fighter, order.option))
    if rule is CAST and SPELLS[order.option].attacks:
        return shot_pools(battle, fighter, target, SPELLS[order.option])
    return None


def _pool_rows(pools: Pools) -> Iterator[tuple[str, str]]:
    strike, guard = pools.strike, pools.guard
    yield "Strike Pool", f"{strike.might} Might + {strike.skill} Skill, on {strike.need}+"
    plain = max((*guard.might, *guard.skill), key=(*guard.might, *guard.skill).count, default=NEVER)
    yield "Defense", f"{len(guard.might)} Might + {len(guard.skill)} Skill, on {plain}+"


def _hurdles(
    battle: RetinueBattle, fighter: Fighter, target: Fighter, rule: FighterAction, order: Order
) -> Iterator[Chance]:
    """What must go right before the Strike Pool is rolled."""
    skill = battle.attribute(fighter, "Sk")
    if rule in (RANGED, CAST) and target.side != fighter.side and neighbours(battle, target):
        yield Chance(f"picked from the cluster (Sk, {need(skill)}+)", passing(skill))
    if rule is RANGED and (gun := RANGED.weapon(battle, fighter, order.option)).primer:
        yield Chance("the gun fires", chances(priming_roll(battle, fighter, gun)).get("pass", Fraction(0)))
    if rule is CAST:
        odds = chances(casting_roll(battle, fighter, spell := SPELLS[order.option]))
        yield Chance("the spell is cast", odds.get("pass", Fraction(0)))
        if spell.mishap:
            yield Chance(f"a Mishap: {spell.mishap}", odds["fumble"], "bad")


def _chance(found: list[Branch[RetinueState]], happens: Callable[[RetinueState], bool]) -> Fraction:
    return sum((branch.odds for branch in found if happens(branch.result)), Fraction(0))


def _health(fighter: Fighter) -> tuple[int, int]:
    return _RANKS.index(fighter.status), fighter.wounds


def _is_worse(before: Fighter, after: Fighter) -> bool:
    return _health(after) < _health(before)


def _fates(found: list[Branch[RetinueState]], fighter: Fighter, harm: Tone) -> tuple[Chance, ...]:
    """What can become of one figure. `harm` is how the player feels about its being hurt."""

    def fate(state: RetinueState) -> tuple[tuple[int, int], bool, str]:
        after = state.models[fighter.id]
        gained = [e.name for e in after.effects if after.effects.count(e) > fighter.effects.count(e)]
        parts: list[str] = [after.status] if after.status != fighter.status else []
        if after.active and fighter.active and (change := after.wounds - fighter.wounds):
            parts.append(f"{'+' if change > 0 else '−'}{count(abs(change), 'Wound')}")
        label = listed([*parts, *dict.fromkeys(name for name in gained if name != "Groggy")])
        return _health(after), bool(label) != (harm == "good"), label

    shown = []
    for (health, _, label), odds in sorted(tally(iter(found), fate).items(), reverse=harm == "bad"):
        tone: Tone = harm if health < _health(fighter) else "good" if label else "plain"
        shown.append(Chance(label or "no effect", odds, tone))
    return tuple(shown)


# Moves


def _movement(
    battle: RetinueBattle, fighter: Fighter, rule: ActionRule[Any, Any], order: Order, shown: Forecast
) -> Forecast:
    route: tuple[Point, ...] = order.route
    if rule is CHARGE:
        route = CHARGE.way(battle, fighter, order)
        shown = replace(shown, route=route)
    elif rule in (CLIMB, JUMP):
        route = (fighter.base.at, *route)
    if not survivable(battle, route)[1]:
        return replace(shown, notes=(Note("That way it is Out of Action.", "bad", confirm=True),))
    cost = cost_of(battle, fighter, rule, order)
    notes = [Note("It takes both actions.")] if cost > 1 else []
    if rule is CLIMB:
        height = inches(CLIMB.height(battle, fighter, route[-1]))
        notes = [Note(f"{height} of climbing, for {count(cost, 'action')}.")]
    notes += battle.notes_at(fighter, _is_last(battle, fighter, cost), route[-1])
    moved = replace(fighter, at=route[-1], z=battle.spot(route[-1]).z)
    if fighter.has("Hidden") and (rule in (CHARGE, CLIMB, JUMP) or gives_away(battle, moved, route)):
        notes.append(Note("It is no longer Hidden.", "bad"))
    if rule is JUMP or (rule is RETREAT and RETREAT.free_to_strike(battle, fighter)):
        passes = Chance("it passes the Sk check", passing(battle.attribute(fighter, "Sk")), "good")
        shown = replace(shown, chances=_fates(list(battle.results(order)), fighter, "bad"), also=(passes,))
    return replace(shown, title=shown.title if shown.chances or shown.route else "", notes=tuple(notes))
