"""The activations that the AI tries. Guesses pick a few; the search then plays each out by the rules."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from game.engine.orders import Order
from game.engine.text import listed
from game.rules.trench.actions.moving import ways_out
from game.rules.trench.attacks import attack_of, best_blade, in_the_line, modifiers, victims
from game.rules.trench.battle import ENGAGED, TrenchBattle
from game.rules.trench.charge import charger
from game.rules.trench.movement import BOLD, CAREFUL, mover
from game.rules.trench.rolls import net_of
from game.rules.trench.state import BLESS, CHARGE, DASH, FIGHT, MOVE, RETREAT, SHOOT, Soldier
from game.rules.trench.warband.armoury import WEAPONS, TrenchWeapon
from game.skirmish.alternation import why_not_use
from game.skirmish.targets import END, AtModel
from game.table.bases import Base, distance, near
from game.table.lengths import Point, along, toward
from tools.old_ai.reasons import REPOSITIONS, STAYS
from tools.old_ai.strategy import Plan
from tools.old_ai.trench import footwork
from tools.old_ai.trench import weights as w
from tools.old_ai.trench.estimates import Estimates, price, share_taken

Orders = tuple[Order, ...]


def why_not_action(battle: TrenchBattle, soldier: Soldier, verb: str, option: str = "") -> str | None:
    return why_not_use(battle, soldier, battle.fixtures.actions[verb], option)


def _why_not(battle: TrenchBattle, soldier: Soldier, order: Order) -> str | None:
    rule = battle.fixtures.actions[order.verb]
    return why_not_use(battle, soldier, rule, order.option) or rule.why_not_at(battle, soldier, order)


def _targets(battle: TrenchBattle, soldier: Soldier, verb: str, option: str = "") -> list[str]:
    rule = battle.fixtures.actions[verb]
    allowed = option in rule.options(battle, soldier) and not why_not_use(battle, soldier, rule, option)
    return (
        [each.id for each in rule.targets(battle, soldier, option)]
        if allowed and isinstance(rule, AtModel)
        else []
    )


class Directions(NamedTuple):
    """What a scenario tells the tactics, for one decision."""

    worth: Callable[[TrenchBattle], float]
    goals: Callable[[Soldier, float], tuple[Point, ...]]
    """Spots that the mission suggests for a move of that length, best first."""
    aims: Callable[[Soldier], tuple[Point, ...]]
    """Further spots, only worth a straight move."""
    reason: Callable[[Soldier, Base], str]
    """Why a model goes to a spot, after its name; or "" if the mission has no public reason."""
    effort: int
    """How many moves to look at for a model. The plans offered grow with it."""
    objective_orders: Callable[[TrenchBattle, Soldier], Iterable[tuple[Order, str]]] = (
        lambda battle, soldier: ()
    )
    """The scenario's own actions that a model can take where it stands, each with its reason."""
    bounty: Callable[[Soldier], float] = lambda soldier: 1.0
    """How much more than its own worth it matters to bring a model down."""
    thorough: bool = False
    """Whether a first move, or a spot to enter at, is also chosen for the move that could follow."""


class _Spot(NamedTuple):
    worth: float
    move: Order
    there: TrenchBattle


class Planner:
    """Plans for one model on the table: the whole of its activation, or the rest of it."""

    def __init__(
        self, battle: TrenchBattle, soldier: Soldier, estimates: Estimates, directions: Directions
    ) -> None:
        self.battle, self.soldier, self.estimates, self.directions = battle, soldier, estimates, directions
        self.end = Order(END, soldier.id)
        self.name = battle.name(soldier)

    def plans(self) -> Iterator[Plan]:
        battle, soldier = self.battle, self.soldier
        opening = not battle.is_active(soldier)
        for orders in self.candidates():
            yield Plan(orders, self.reason(orders) if opening else "")

    def candidates(self) -> Iterator[Orders]:
        battle, soldier, few = self.battle, self.soldier, max(1, self.directions.effort // w.MOVES_A_TARGET)
        if not _why_not(battle, soldier, self.end):
            yield (self.end,)
        attacks = self.attacks(battle, few)
        yield from ((action,) for action, _ in self.directions.objective_orders(battle, soldier))
        if not why_not_action(battle, soldier, MOVE):
            spots = self._spots(battle)
            for attack in attacks:
                yield (*attack, self.end)
                if spots and self._may_move_after(attack) and attack[0].verb == SHOOT:
                    yield (*attack, spots[0].move, self.end)
            yield from ((spot.move, self.end) for spot in spots[:1])
            yield from self._moves_to_attack(spots, few, ())
            yield from self._moves_to_objectives(spots, ())
            yield from self._charges(few)
            if spots and self.directions.thorough:
                yield from self._two_moves(spots)
            if not why_not_action(battle, soldier, RETREAT):
                yield from self._retreat()
            if not (attacks or spots) or self._is_best_here(spots):
                yield from self._blessings()
        else:
            dashes = self._dashes()
            tail = (Order(DASH, soldier.id), dashes[0].move) if self._gains(dashes) else ()
            yield from (
                (*attack, *(tail if self._may_move_after(attack) else ()), self.end) for attack in attacks
            )
            yield from [(*tail, self.end)] if tail else self._blessings()
            yield from self._moves_to_attack(dashes, 1, (Order(DASH, soldier.id),))
            yield from self._moves_to_objectives(dashes, (Order(DASH, soldier.id),))

    # Moving

    def after(self, battle: TrenchBattle, verb: str, at: Point | None = None) -> TrenchBattle:
        """A sketch of the model having taken an action, and standing there."""
        sketch = battle.trial()
        soldier = sketch[self.soldier.id]
        activation = sketch.state.activation = sketch.activation_of(soldier)
        soldier.activated, soldier.down = True, False
        if at:
            soldier.base = battle.spot(at, soldier.base.radius)
        if at and activation.under_way in (DASH, RETREAT):
            activation.under_way = ""
        else:
            activation.done += (verb,)
            activation.under_way = "dash" if verb == DASH else "retreat" if verb == RETREAT else ""
        return sketch

    def _settled(self, battle: TrenchBattle) -> float:
        """The worth of ending the activation like this."""
        state, soldier = battle.state, battle[self.soldier.id]
        activation, state.activation = state.activation, None
        worth = self.directions.worth(battle)
        state.activation = activation
        return worth if soldier.activated else self._settled(self.after(battle, END))

    def _spots(self, battle: TrenchBattle) -> list[_Spot]:
        """Best first."""
        spots = []
        for move in self._moves(battle):
            there = self.after(battle, MOVE, move.route[-1])
            spots.append(_Spot(self._settled(there), move, there))
        return sorted(spots, key=lambda spot: -spot.worth)

    def _moves(self, battle: TrenchBattle) -> list[Order]:
        soldier, board, effort = battle[self.soldier.id], battle.board, self.directions.effort
        activation = battle.activation_of(soldier)
        careful, style = mover(battle, soldier, activation), CAREFUL
        goals = self.directions.goals(soldier, careful.allowance)
        routes = footwork.moves(board, careful, effort, goals, self.directions.aims(soldier))
        if not routes and activation.under_way == RETREAT:
            routes = list(ways_out(battle, soldier))
        elif not routes and not careful.stay_within:  # shut in by wire or walls
            routes, style = (
                footwork.moves(board, mover(battle, soldier, activation, BOLD), effort, (), ()),
                BOLD,
            )
        if activation.under_way == DASH:
            routes = [route for route in routes if math.dist(soldier.base.at, route.end) >= w.LEAST_DASH]
        return [Order(MOVE, soldier.id, route=route.points, option=style) for route in routes]

    def _dashes(self) -> list[_Spot]:
        battle = self.battle
        return [] if why_not_action(battle, self.soldier, DASH) else self._spots(self.after(battle, DASH))

    def _two_moves(self, spots: list[_Spot]) -> Iterator[Orders]:
        """Out for a shot and back, on to a far goal or a short-ranged shot, or a Dash and then a Charge."""
        battle, soldier = self.battle, self.soldier
        enemies = [each.base.at for each in battle.state.enemies(soldier)]
        goals = self.directions.goals(soldier, 2 * battle.kit(soldier).profile.movement)

        def nearest(points: Iterable[Point]) -> _Spot:
            return min(
                spots, key=lambda spot: min((math.dist(spot.move.route[-1], at) for at in points), default=0)
            )

        closest = nearest(enemies)
        firsts = spots[0], max(spots, key=lambda spot: self.promise(spot.there)), nearest(goals), closest
        for move, there in {spot.move: spot.there for spot in firsts}.items():
            rests = self._going_on(there).candidates()
            yield from ((move, *rest) for rest in rests if any(each.verb in (MOVE, CHARGE) for each in rest))
        if not why_not_action(battle, soldier, DASH):
            there = self.after(self.after(battle, DASH), MOVE, closest.move.route[-1])
            yield from (
                (Order(DASH, soldier.id), closest.move, *rest) for rest in self._going_on(there)._charges(1)
            )

    def _going_on(self, there: TrenchBattle) -> "Planner":
        directions = self.directions._replace(effort=w.LEAST_MOVES, thorough=False)
        return Planner(there, there[self.soldier.id], self.estimates, directions)

    def _gains(self, spots: list[_Spot]) -> bool:
        return bool(spots) and spots[0].worth > self._settled(self.battle) + w.WORTH_A_DASH

    def _is_best_here(self, spots: list[_Spot]) -> bool:
        return self.battle.kit(self.soldier).has("Bless") and not self._gains(spots)

    def _may_move_after(self, attack: Orders) -> bool:
        weapon = WEAPONS[attack[0].option]
        return not ("Reload" in weapon.keywords or self.battle.kit(self.soldier).is_heavy(weapon))

    def _retreat(self) -> Iterator[Orders]:
        for spot in self._spots(self.after(self.battle, RETREAT))[:1]:
            yield Order(RETREAT, self.soldier.id), spot.move, self.end

    def _moves_to_objectives(self, spots: list[_Spot], first: Orders) -> Iterator[Orders]:
        """For each, the best spot that allows it."""
        tried = {action for action, _ in self.directions.objective_orders(self.battle, self.soldier)}
        for spot in spots:
            for action, _ in self.directions.objective_orders(spot.there, spot.there[self.soldier.id]):
                if action not in tried:
                    tried.add(action)
                    yield *first, spot.move, action

    # Attacking

    def promise(self, battle: TrenchBattle) -> float:
        """A guess at the best attack from where the model stands."""
        soldier, post = battle[self.soldier.id], self.estimates.post
        return max((post(soldier).now[post(enemy)] for enemy in battle.state.enemies(soldier)), default=0.0)

    def _moves_to_attack(self, spots: list[_Spot], few: int, first: Orders) -> Iterator[Orders]:
        kit = self.battle.kit(self.soldier)
        if not spots or all(
            why_not_action(spots[0].there, self.soldier, SHOOT, gun.name) for gun in kit.guns
        ):
            return
        ranked = sorted(spots, key=lambda spot: -spot.worth - self.promise(spot.there))
        for spot in ranked[:few]:
            yield from ((*first, spot.move, *attack, self.end) for attack in self.attacks(spot.there, 1))

    def attacks(self, battle: TrenchBattle, few: int) -> list[Orders]:
        """The likeliest Shoots and Fights from where the model stands, each with its further attacks."""
        soldier, kit = battle[self.soldier.id], battle.kit(self.soldier)
        engaged = battle.engaged_with(soldier)
        verb, weapons = (FIGHT, dict.fromkeys(kit.blades)) if engaged else (SHOOT, dict.fromkeys(kit.guns))
        orders = [
            Order(verb, soldier.id, target, option=weapon.name)
            for weapon in weapons
            for target in _targets(battle, soldier, verb, weapon.name)
        ]
        if not engaged:
            orders += (order for gun in weapons if gun.blast for order in self._at_the_ground(battle, gun))
        guesses = {order: self._guess(battle, order) for order in orders}
        best = sorted(
            (order for order in orders if guesses[order] > w.WORTH_A_SHOT), key=lambda o: -guesses[o]
        )
        return [self._with_follow_ups(battle, order) for order in best[:few]]

    def _at_the_ground(self, battle: TrenchBattle, gun: TrenchWeapon) -> Iterator[Order]:
        """A Blast between two enemies, or short of one that is out of range or sight."""
        soldier = battle[self.soldier.id]
        start, enemies = soldier.base, battle.state.enemies(soldier)
        bases = [each.base for each in enemies if near(start, each.base, gun.range + gun.blast)]
        spots = [along(a.at, b.at, 0.5) for a, b in combinations(bases, 2) if near(a, b, 2 * gun.blast)]
        for base in bases:
            if not (near(start, base, gun.range) and battle.fixtures.sees(start, base)):
                spots.append(toward(base.at, start.at, base.radius + w.BLAST_SHORT * gun.blast))
        orders = (Order(SHOOT, soldier.id, route=(at,), option=gun.name) for at in spots)
        return (order for order in orders if not _why_not(battle, soldier, order))

    def _with_follow_ups(self, battle: TrenchBattle, order: Order) -> Orders:
        weapon, activation = WEAPONS[order.option], battle.activation_of(self.soldier)
        if order.verb == SHOOT:
            return (order,) * (weapon.automatic - len(activation.targets))
        seconds = () if activation.under_way == FIGHT else battle.kit(self.soldier).off_hand(weapon)
        return order, *(Order(FIGHT, order.model, order.target, option=second.name) for second in seconds[:1])

    def _guess(self, battle: TrenchBattle, order: Order) -> float:
        attack = attack_of(battle, order)
        net, apart = net_of(modifiers(battle, attack)), distance(attack.attacker.base, attack.aim)
        total = 0.0
        for victim in victims(battle, attack):
            kit, frailty = (
                battle.kit(victim),
                1 + w.BLEEDING_TARGET * victim.blood + w.FRESH_TARGET * (not victim.activated),
            )
            harm = share_taken(attack.weapon, net, apart, kit) * price(kit) * frailty
            harm *= self.directions.bounty(victim)
            total += -harm if victim.side == self.soldier.side else harm
        shots = 1 if attack.melee else attack.weapon.automatic
        return total * shots * (w.INTO_MELEE if in_the_line(battle, attack) else 1)

    def _charges(self, few: int) -> Iterator[Orders]:
        battle, soldier, kit = self.battle, self.soldier, self.battle.kit(self.soldier)
        if not kit.blades or why_not_action(battle, soldier, CHARGE):
            return
        hope = charger(battle, soldier, battle.activation_of(soldier), CAREFUL).allowance - w.CHARGE_MARGIN
        close = [
            enemy
            for enemy in battle.state.enemies(soldier)
            if near(soldier.base, enemy.base, max(hope, ENGAGED))
        ]
        close.sort(
            key=lambda e: (
                max(w.SURE_CHARGE, distance(soldier.base, e.base))
                - w.DOWN_INCHES * e.down
                - w.BLOOD_INCHES * e.blood
            )
        )
        for enemy in close[:few]:
            order = Order(CHARGE, soldier.id, enemy.id)
            if _why_not(battle, soldier, order):
                continue
            blow = Order(FIGHT, soldier.id, enemy.id, option=best_blade(kit, battle.kit(enemy)).name)
            shots = (
                Order(SHOOT, soldier.id, enemy.id, option=g.name) for g in kit.guns if "Assault" in g.keywords
            )
            shot = next(
                (
                    each
                    for each in shots
                    if not _why_not(battle, soldier, each) and self._guess(battle, each) > 0
                ),
                None,
            )
            opener = self._with_follow_ups(battle, shot) if shot else ()
            yield (*opener, order, *self._with_follow_ups(battle, blow), self.end)

    def _blessings(self) -> Iterator[Orders]:
        battle = self.battle
        if friends := _targets(battle, self.soldier, BLESS):
            dearest = max(
                friends, key=lambda id: battle.fixtures.kits[id].cost - w.BLESSED_COST * battle[id].blessing
            )
            yield (Order(BLESS, self.soldier.id, dearest), self.end)

    # Saying why

    def reason(self, orders: Orders) -> str:
        """From what both players can see."""
        battle, soldier = self.battle, self.soldier
        verbs = {order.verb: order for order in orders}
        base = battle.spot(verbs[MOVE].route[-1], soldier.base.radius) if MOVE in verbs else soldier.base
        errand = "" if CHARGE in verbs else self.directions.reason(soldier, base)
        if action := dict(self.directions.objective_orders(battle, soldier)).get(orders[0]):
            return f"{self.name} {action}."
        if RETREAT in verbs:
            return f"{self.name} breaks off a fight that it is losing."
        for verb, doing in (
            (CHARGE, "charges"),
            (FIGHT, "fights"),
            (SHOOT, "goes for a shot at"),
            (BLESS, "blesses"),
        ):
            if verb in verbs:
                return (
                    f"{self.name} {errand + ' and ' if errand else ''}{doing} {aim_of(battle, verbs[verb])}."
                )
        if MOVE not in verbs:
            return f"{self.name} {errand or STAYS}."
        return f"{self.name} {errand or REPOSITIONS}."


def aim_of(battle: TrenchBattle, order: Order) -> str:
    if not order.target:
        caught = victims(battle, attack_of(battle, order))
        enemies = [battle.name(each) for each in caught if each.side != battle[order.model].side]
        return f"the ground, to catch {listed(enemies)} in the Blast"
    target = battle[order.target]
    return battle.name(target) + ("" if order.verb == BLESS else _weakness(battle, target))


def _weakness(battle: TrenchBattle, target: Soldier) -> str:
    if target.down or target.blood:
        return ", who is Down" if target.down else ", who is bleeding"
    if battle.kit(target).has("Leader"):
        return ", the enemy Leader"
    return "" if target.activated else ", who has yet to act"
