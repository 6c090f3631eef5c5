"""Aim and Ranged, and the targeting that hostile spells share with them."""

from abc import abstractmethod
from collections.abc import Iterable

from game.engine.dice import Faces, Lot
from game.engine.events import Attacked
from game.engine.orders import Order
from game.engine.sides import NEUTRAL
from game.engine.text import bold, typed
from game.rules.retinue.actions.rule import AtFighter, FighterAction, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.harm import Cause, roll_damage, suffer
from game.rules.retinue.perks import Occasion, added_by, bonus, neighbours, perks_for
from game.rules.retinue.pools import guard_of, shot_pools
from game.rules.retinue.rolls import Attempt
from game.rules.retinue.state import Effect, Fighter, Turn
from game.rules.retinue.tables import RADIUS, Gift, Weapon
from game.rules.retinue.warband.cards import weapon_text
from game.skirmish.action import Span
from game.table.bases import distance
from game.table.lengths import inches, within
from game.table.shapes import meets_disc

HIDING_RANGE = 6.0


def why_not_in_range(
    battle: RetinueBattle, fighter: Fighter, target: Fighter, span: tuple[float, float]
) -> str | None:
    apart, (least, most) = distance(fighter.base, target.base), span
    if not within(apart, most):
        return f'{battle.name(target)} is {inches(apart)} away; the range is {most:g}".'
    if not within(least, apart):
        return f'{battle.name(target)} is nearer than the least range of {least:g}".'
    return None


class AtRange(AtFighter):
    """A shot or a spell."""

    reveals = True

    def furthest(self, most: float, target: Fighter | None) -> float:
        return min(most, HIDING_RANGE) if target and target.has("Hidden") else most

    @abstractmethod
    def why_not_reached(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None: ...

    def why_not_unseen(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, blind: bool
    ) -> str | None:
        if target.has("Hidden") and not within(distance(fighter.base, target.base), HIDING_RANGE):
            return f'{battle.name(target)} is Hidden from anyone more than {HIDING_RANGE:g}" away.'
        return None if blind or battle.sees(fighter, target) else f"{battle.name(target)} is out of sight."

    def why_not_target(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None:
        if refusal := self.why_not_reached(battle, fighter, target, option):
            return refusal
        if not target.active and target.side != fighter.side:
            for other in battle.state.enemies(fighter):
                if other.active and not self.why_not_reached(battle, fighter, other, option):
                    return f"{battle.name(other)} is Active, and must be picked before the fallen."
        return None


def through_cluster(battle: RetinueBattle, fighter: Fighter, target: Fighter) -> Fighter:
    """Who is really hit, when the target stands among its own."""
    others = neighbours(battle, target)
    verdicts = ("It picks its mark.", bold("The aim wanders."))
    if not others or battle.check(fighter, "Sk", "to pick from a cluster", verdicts):
        return target
    choices = others if len(others) == 1 else [target, *others]
    hit = choices[battle.referee.roll(Lot(1, len(choices))).value] if len(choices) > 1 else choices[0]
    battle.say(f"The target is {battle.name(hit)}.")
    return hit


def friend_at_risk(battle: RetinueBattle, fighter: Fighter, target: Fighter) -> Fighter | None:
    at_risk = [
        friend
        for friend in battle.state.friends(fighter)
        if friend.active
        and (
            battle.ground.near(friend.base, target.base)
            or meets_disc(fighter.base.at, target.base.at, friend.base.at, RADIUS) is not None
        )
    ]
    return min(at_risk, key=lambda friend: distance(fighter.base, friend.base), default=None)


def priming_roll(battle: RetinueBattle, fighter: Fighter, gun: Weapon) -> Attempt:
    return Attempt(2, gun.primer - battle.attribute(fighter, "Sk") - bonus(battle, fighter, "primer"))


def attempt_sum(battle: RetinueBattle, fighter: Fighter, attribute: str, gives: Gift, faces: Faces) -> str:
    """What is added to the dice of a primer or a spell, and the total."""
    value, perks = battle.attribute(fighter, attribute), perks_for(battle, fighter, gives)
    total = sum(faces) + value + sum(perk.by for perk in perks)
    return f"+ {value} {attribute} {added_by(perks)}".strip() + f" = {bold(str(total))}"


class Ranged(AtRange):
    verb, name, key = "shoot", "Shoot", "s"
    does, no_target = "shoots", "No enemy is in sight and range."

    def spans(
        self, battle: RetinueBattle, fighter: Fighter, option: str, target: Fighter | None = None
    ) -> tuple[Span]:
        weapon = self.weapon(battle, fighter, option)
        least, most = self.span(battle, fighter, weapon)
        return (Span(self.furthest(most, target), least, "Volley" not in weapon.traits),)

    def options(self, battle: RetinueBattle, fighter: Fighter) -> Iterable[str]:
        return dict.fromkeys(weapon.name for weapon in battle.profiles[fighter.id].ranged_weapons)

    def weapon(self, battle: RetinueBattle, fighter: Fighter, option: str) -> Weapon:
        return next(weapon for weapon in battle.profiles[fighter.id].ranged_weapons if weapon.name == option)

    def span(self, battle: RetinueBattle, fighter: Fighter, weapon: Weapon) -> tuple[float, float]:
        least, most = weapon.range or (0.0, battle.attribute(fighter, weapon.throw))
        return least, most + bonus(battle, fighter, "range", Occasion("shot"))

    def word(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return "Throw" if self.weapon(battle, fighter, option).throw else "Shoot"

    def label(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return f"{self.word(battle, fighter, option)} {typed(option)}"

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return weapon_text(self.weapon(battle, fighter, option))

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        weapon, profile = self.weapon(battle, fighter, option), battle.profiles[fighter.id]
        if fighter.effects.count(Effect("Misfired", option)) >= profile.weapons.count(weapon):
            return "It has misfired, and is useless this round."
        if "Heavy" in weapon.traits and {"move", "charge"} & set(turn_of(battle, fighter).done):
            return "A Heavy weapon cannot shoot after a Move or Charge."
        return profile.barred("RC") or (profile.barred("Sk") if weapon.primer else None)

    def why_not_reached(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None:
        weapon = self.weapon(battle, fighter, option)
        if refusal := why_not_in_range(battle, fighter, target, self.span(battle, fighter, weapon)):
            return refusal
        if (pinners := battle.pinners(fighter)) and target not in pinners:
            return "A pinned fighter may only shoot a figure that pins it."
        return self.why_not_unseen(battle, fighter, target, "Volley" in weapon.traits)

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        state, weapon = battle.state, self.weapon(battle, fighter, order.option)
        target = through_cluster(battle, fighter, state.models[order.target])
        if not weapon.primer or self._primes(battle, fighter, weapon):
            self._shoot(battle, fighter, target, weapon)
        state.clear(fighter.id, "Aiming")
        target = battle.now(target)
        if not state.reaction and target.active and target.side != NEUTRAL and not target.has("Broken"):
            state.reaction = Turn(target.id, 1)

    def _primes(self, battle: RetinueBattle, fighter: Fighter, gun: Weapon) -> bool:
        result, faces = battle.referee.roll(priming_roll(battle, fighter, gun))
        verdict = {"pass": "It fires.", "fail": bold("It does not fire."), "fumble": bold("A misfire!")}[
            result
        ]
        total = attempt_sum(battle, fighter, "Sk", "primer", faces)
        title = f"{battle.name(fighter)} primes the {gun.name}"
        battle.tell_roll(title, fighter, faces, total, verdict, gun.primer, result == "pass")
        if result == "fumble":
            battle.state.give(fighter.id, "Misfired", gun.name)
        return result == "pass"

    def _shoot(self, battle: RetinueBattle, fighter: Fighter, target: Fighter, weapon: Weapon) -> None:
        pools, friend = shot_pools(battle, fighter, target, weapon), friend_at_risk(battle, fighter, target)
        cause = Cause(fighter, impact="Impact" in weapon.traits)
        battle.referee.tell(Attacked("", "shot" if weapon.primer else "arrow", fighter.id, target.base.at))
        does = "throws at" if weapon.throw else "shoots"
        title = f"{battle.name(fighter)} {does} {battle.name(target)} ({weapon.name})"
        blow = roll_damage(battle, title, fighter.side, pools.strike, target, pools.guard, bool(friend))
        suffer(battle, target, blow.damage, cause)
        if friend and (blow.strays.might or blow.strays.skill):
            guard = guard_of(
                battle, battle.now(friend), occasion=Occasion("shot"), traits=weapon.traits, dodge=True
            )
            title = f"Friendly fire: the 1s hit {battle.name(friend)}"
            stray = roll_damage(battle, title, fighter.side, blow.strays, friend, guard)
            suffer(battle, friend, stray.damage, cause)


class Aim(FighterAction):
    verb, name, key = "aim", "Aim", "a"
    does = "takes aim"
    summary = "The next shot has 1 more die and crits more easily."

    def options(self, battle: RetinueBattle, fighter: Fighter) -> Iterable[str]:
        return ("",) if battle.profiles[fighter.id].ranged_weapons else ()

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        if fighter.has("Aiming"):
            return "It is already Aiming."
        return "No action would be left to shoot with." if turn_of(battle, fighter).actions < 2 else None

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        battle.state.give(fighter.id, "Aiming")
        battle.say(f"{battle.name(fighter)} Aims.")


RANGED, AIM = Ranged(), Aim()
