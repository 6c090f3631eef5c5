"""What an order would do. Each chance comes from running the rule itself."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from game.engine.forecast import Chance, Forecast, Note, Tone
from game.engine.odds import Branch, branches, tally
from game.engine.orders import Order
from game.engine.referee import Referee
from game.engine.text import count, listed
from game.rules.retinue import nerve, rounds
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import SPELLS
from game.rules.retinue.deed import Deed, turn_of
from game.rules.retinue.heights import CLIMB, JUMP
from game.rules.retinue.looting import LOOTING
from game.rules.retinue.magic import CAST, casting_roll
from game.rules.retinue.melee import MELEE, MERCY_KILL, best_weapon
from game.rules.retinue.movement import CHARGE, ESCAPE, RETREAT, Move, gives_away, survivable
from game.rules.retinue.pools import Pools, melee_pools, neighbours, shot_pools
from game.rules.retinue.ranged import RANGED, friend_at_risk
from game.rules.retinue.rolls import NEVER, Attempt, chances, need, passing
from game.rules.retinue.state import Fighter, State
from game.table.bases import distance
from game.table.lengths import Point
from game.table.sight import Line

_RANKS = ("Out of Action", "Stunned", "Downed", "Active")


def results(battle: Battle, order: Order) -> list[Branch[State]]:
    """Every state that a legal order can lead to, with each attack lumped into one roll."""

    def step(referee: Referee) -> State:
        trial = type(battle)(battle.fixtures, battle.state.copy(), referee, lumped=True)
        rounds.obey(trial, order)
        return trial.state

    return list(branches(step))


def forecast(battle: Battle, order: Order) -> Forecast:
    refusal, fighter = rounds.why_not(battle, order), battle.state.fighters.get(order.model)
    if fighter is None or fighter.at is None:
        return Forecast(refusal=refusal)
    if order.verb == "activate" and not refusal:
        return Forecast("Activate", also=tuple(_checks(battle, fighter)))
    if order.verb == "end" and not refusal:
        return Forecast(
            notes=tuple(battle.notes_at(fighter, _is_last(battle, fighter, turn_of(battle, fighter).actions)))
        )
    deed = rounds.deed_of(battle, order.verb)
    if deed is None or order.option not in deed.options(battle, fighter):
        return Forecast(refusal=refusal)
    battle = rounds.begun(battle, fighter)
    fighter, target = battle.now(fighter), battle.state.fighters.get(order.target)
    shown = Forecast(deed.name, refusal)
    if target and target.at:
        shown = _aimed(battle, fighter, target, deed, order, refusal)
    if refusal:
        return shown
    if isinstance(deed, Move) or deed in (CHARGE, CLIMB, JUMP):
        return _movement(battle, fighter, deed, order, shown)
    if target:
        return _attack(battle, fighter, target, deed, order, shown)
    return _deed(battle, fighter, deed, order, shown)


def _is_last(battle: Battle, fighter: Fighter, cost: int) -> bool:
    """Whether so many actions leave it none for this round."""
    return fighter.activated if battle.state.reaction else turn_of(battle, fighter).actions <= cost


def _warnings(battle: Battle, fighter: Fighter) -> tuple[Note, ...]:
    """Spending its last action where it stands is as final as ending there."""
    notes = battle.notes_at(fighter, True) if _is_last(battle, fighter, 1) else ()
    return tuple(note for note in notes if note.confirm)


def _checks(battle: Battle, fighter: Fighter) -> Iterator[Chance]:
    odds = {
        "Bleeding": ("the Bleeding stops", battle.attribute(fighter, "Wi")),
        "morale": ("it stands firm", battle.attribute(fighter, "Wi") + nerve.morale_bonus(battle, fighter)),
        "Fear": ("it masters its Fear", battle.attribute(fighter, "Sa")),
    }
    for label, attribute in map(odds.__getitem__, nerve.checks_due(battle, fighter)):
        yield Chance(label, passing(attribute), "good")


def _aimed(
    battle: Battle, fighter: Fighter, target: Fighter, deed: Deed, order: Order, refusal: str | None
) -> Forecast:
    lines: tuple[Line, ...] = ()
    if deed in (RANGED, CAST) and target.side != fighter.side:
        lines = battle.sight_lines(fighter, target)
    elif deed not in (CHARGE, CAST):
        lines = (battle.ground.centre_line(fighter.base, target.base),)
    title = f"{order.option if deed is CAST else deed.name}: {battle.who(target)}"
    return Forecast(title, refusal, distance(fighter.base, target.base), lines)


# Attacks, spells and Help


def _attack(
    battle: Battle, fighter: Fighter, target: Fighter, deed: Deed, order: Order, shown: Forecast
) -> Forecast:
    found, pools = results(battle, order), _pools(battle, fighter, target, deed, order)
    hostile = target.side != fighter.side
    bystanders = {
        each: odds
        for each in battle.state.on_table()
        if each.id != target.id and (odds := _chance(found, lambda s, f=each: _is_worse(f, s.fighters[f.id])))  # type: ignore[misc]
    }
    also = (
        *_hurdles(battle, fighter, target, deed, order),
        *(
            Chance(f"{battle.who(each)} is hurt", odds, "bad" if each.side == fighter.side else "good")
            for each, odds in bystanders.items()
        ),
    )
    notes = list(battle.notes_on_attack(target, deed in (MELEE, MERCY_KILL))) if hostile else []
    if deed is RANGED:
        if friend := friend_at_risk(battle, fighter, target):
            notes.append(Note(f"Friendly fire: every 1 hits {battle.who(friend)}.", "bad"))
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


def _pools(battle: Battle, fighter: Fighter, target: Fighter, deed: Deed, order: Order) -> Pools | None:
    if deed is MELEE:
        return MELEE.pools(battle, fighter, target, order.option)
    if deed is MERCY_KILL and target.status == "Downed":
        return melee_pools(battle, fighter, target, best_weapon(battle, fighter, target), False)
    if deed is RANGED:
        return shot_pools(battle, fighter, target, RANGED.weapon(battle, fighter, order.option))
    if deed is CAST and SPELLS[order.option].attacks:
        return shot_pools(battle, fighter, target, SPELLS[order.option])
    return None


def _pool_rows(pools: Pools) -> Iterator[tuple[str, str]]:
    strike, guard = pools.strike, pools.guard
    yield "Strike Pool", f"{strike.might} Might + {strike.skill} Skill, on {strike.need}+"
    plain = max((*guard.might, *guard.skill), key=(*guard.might, *guard.skill).count, default=NEVER)
    yield "Defense", f"{len(guard.might)} Might + {len(guard.skill)} Skill, on {plain}+"


def _hurdles(battle: Battle, fighter: Fighter, target: Fighter, deed: Deed, order: Order) -> Iterator[Chance]:
    """What must go right before the Strike Pool is rolled."""
    skill = battle.attribute(fighter, "Sk")
    if deed in (RANGED, CAST) and target.side != fighter.side and neighbours(battle, target):
        yield Chance(f"picked from the cluster (Sk, {need(skill)}+)", passing(skill))
    if deed is RANGED and (primer := RANGED.weapon(battle, fighter, order.option).primer):
        yield Chance("the gun fires", chances(Attempt(2, primer - skill)).get("pass", Fraction(0)))
    if deed is CAST:
        odds = chances(casting_roll(battle, fighter, spell := SPELLS[order.option]))
        yield Chance("the spell is cast", odds.get("pass", Fraction(0)))
        if spell.mishap:
            yield Chance(f"a Mishap: {spell.mishap}", odds["fumble"], "bad")


def _chance(found: list[Branch[State]], happens: Callable[[State], bool]) -> Fraction:
    return sum((branch.odds for branch in found if happens(branch.result)), Fraction(0))


def _health(fighter: Fighter) -> tuple[int, int]:
    return _RANKS.index(fighter.status), fighter.wounds


def _is_worse(before: Fighter, after: Fighter) -> bool:
    return _health(after) < _health(before)


def _fates(found: list[Branch[State]], fighter: Fighter, harm: Tone) -> tuple[Chance, ...]:
    """What can become of one figure. `harm` is how the player feels about its being hurt."""

    def fate(state: State) -> tuple[tuple[int, int], bool, str]:
        after = state.fighters[fighter.id]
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


def _movement(battle: Battle, fighter: Fighter, deed: Deed, order: Order, shown: Forecast) -> Forecast:
    route: tuple[Point, ...] = order.route
    if deed is CHARGE:
        found = CHARGE.route(battle, fighter, battle.state.fighters[order.target])
        assert found is not None
        route = found.points
        shown = replace(shown, route=route)
    elif deed in (CLIMB, JUMP):
        route = (fighter.base.at, *route)
    if not survivable(battle, route)[1]:
        return replace(shown, notes=(Note("That way it is Out of Action.", "bad", confirm=True),))
    cost, there = deed.cost(battle, fighter, order), battle.trial()
    moved = there.state.change(fighter.id, at=route[-1], z=battle.ground.base_at(route[-1]).z)
    notes = [Note("It takes both actions.")] if cost > 1 else []
    notes += [
        *_surroundings(there, moved, route),
        *there.notes_at(moved, _is_last(battle, fighter, cost)),
    ]
    if deed is JUMP or (deed is RETREAT and RETREAT.free_to_strike(battle, fighter)):
        passes = Chance("it passes the Sk check", passing(battle.attribute(fighter, "Sk")), "good")
        shown = replace(shown, chances=_fates(results(battle, order), fighter, "bad"), also=(passes,))
    return replace(shown, title=shown.title if shown.chances or shown.route else "", notes=tuple(notes))


def _surroundings(battle: Battle, fighter: Fighter, route: tuple[Point, ...]) -> Iterator[Note]:
    for index in battle.buildings_at(fighter.base):
        if index in battle.state.searched:
            yield Note(f"Inside the {battle.building_name(index)}, which has been searched.")
        else:
            helped = (
                ", with Many Hands"
                if len(battle.loot) > 1 and LOOTING.dice(battle, fighter, index).bonus
                else ""
            )
            yield Note(f"Inside the {battle.building_name(index)}: it can Loot{helped}.", "good")
    if pinners := battle.pinners(fighter):
        yield Note(f"Pinned by {listed([battle.who(each) for each in pinners])}.")
    if fighter.has("Hidden") and gives_away(battle, fighter, route):
        yield Note("It is no longer Hidden.", "bad")
    if sources := nerve.frights(battle, fighter):
        yield Note(
            f"Activating here, it checks Fear of {listed([battle.who(each) for each in sources])}.", "bad"
        )


# The rest


def _deed(battle: Battle, fighter: Fighter, deed: Deed, order: Order, shown: Forecast) -> Forecast:
    if deed is ESCAPE:
        route = ESCAPE.route(battle, fighter)
        assert route is not None
        return replace(shown, route=route.points, notes=tuple(battle.notes_on_escape(fighter)))
    notes = _warnings(battle, fighter)
    if deed is LOOTING:
        return replace(_loot(battle, fighter), notes=notes)
    if deed.when_downed:
        return replace(shown, chances=_fates(results(battle, order), fighter, "bad"))
    return replace(shown, notes=(*deed.notes(battle, fighter), *notes))


def _loot(battle: Battle, fighter: Fighter) -> Forecast:
    building = LOOTING.building(battle, fighter)
    assert building is not None
    dice = LOOTING.dice(battle, fighter, building)
    rows = sorted(chances(dice).items(), key=lambda row: -row[0].to)
    return Forecast(
        f"Loot the {battle.building_name(building)}",
        modifiers=(("Many Hands", "+1"),) if dice.bonus and len(rows) > 1 else (),
        chances=tuple(
            Chance(find.label, odds, "bad" if find.hits else "good" if find.pays else "plain")
            for find, odds in rows
        ),
    )
