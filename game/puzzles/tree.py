"""The exact chance that some orders meet an aim: the real rules, run over every outcome of their dice.

docs/puzzles.md says what the enemy does, and what stands in for an order that the dice have made impossible.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

from msgspec import msgpack

from game.engine.orders import Order, Prompt
from game.engine.referee import ADVANCE
from game.errors import UserError
from game.planner.course import Course, is_decided
from game.planner.ways import ways
from game.puzzles import options
from game.puzzles.aims import Aim
from game.skirmish.alternation import choices
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState
from game.skirmish.targets import END

Line = tuple[Order, ...]
Odds = list[tuple[Fraction, "Node"]]

MOST_OUTCOMES = 20_000
"""For one answer. A blast in a crowd has thousands."""
_WAYS_OUT = (16, 400)
"""How many spots are tried in turn, for a model that has to move."""


class TooManyOutcomes(UserError):
    def __init__(self) -> None:
        super().__init__("Those orders can turn out in too many ways to count. Try others.")


@dataclass
class Task:
    start: AnyBattle
    aim: Aim
    outcomes_left: int = MOST_OUTCOMES
    armed: dict[Hashable, bool] = field(default_factory=dict)
    """Whether a model could still attack, by how far its activation has come."""

    @property
    def side(self) -> int:
        side: int = self.start.state.side
        return side

    def root(self) -> "Node":
        return Node(self, self.start, self.aim.activations)


class Node:
    """A position on the way. It keeps all that has been worked out from it."""

    def __init__(
        self, task: Task, battle: AnyBattle, left: int, replied: bool = False, done: Line = ()
    ) -> None:
        self.task, self.battle = task, battle
        self.left, self.replied = left, replied
        """How many activations the player has left, and whether the enemy has had its one."""
        self.done = done
        """The orders of the activation under way."""
        self._after: dict[Order, Odds] = {}
        self._legal: dict[Order, bool] = {}
        self._chances: dict[Line, Fraction] = {}

    @cached_property
    def prompt(self) -> Prompt | None:
        return self.battle.phase.prompt(self.battle)

    @cached_property
    def met(self) -> bool | None:
        """Whether the aim is met. None while that is open."""
        holds = self.task.aim.holds(self.task.start, self.battle)
        return holds if self.task.aim.is_settled(holds) or self._is_the_end() else None

    def _is_the_end(self) -> bool:
        battle, aim, state = self.battle, self.task.aim, self.battle.state
        if is_decided(battle) or state.round != self.task.start.state.round:
            return True
        if self.left:
            return aim.attacks and self.left == 1 and self._has_no_attack_left()
        if aim.until == "activation":
            return True
        if self.prompt is None or state.acting:
            return aim.until == "reply" and not state.acting
        enemys_go = state.phase == battle.combat.activation.phase and self.prompt.side != self.task.side
        return self.replied or not (enemys_go and any(each.at for each in choices(battle)))

    def _has_no_attack_left(self) -> bool:
        acting = self.battle.state.acting
        if acting is None or acting.side != self.task.side:
            return False
        key = (acting.id, acting.condition, self.battle.state.progress)
        if key not in self.task.armed:
            self.task.armed[key] = any(way.attack for way in ways(self.battle, acting.id))
        return not self.task.armed[key]

    @property
    def is_players(self) -> bool:
        """Whether it is for the player to give an order."""
        return self.met is None and bool(self.left and self.prompt and self.prompt.side == self.task.side)

    def allows(self, order: Order) -> bool:
        if order not in self._legal:
            self._legal[order] = not self.battle.phase.why_not(self.battle, order)
        return self._legal[order]

    def after(self, order: Order) -> Odds:
        """Each position that a legal order can lead to, the likeliest first. Questions get their defaults."""
        if order not in self._after:
            chances: dict[bytes, Fraction] = {}
            states: dict[bytes, Any] = {}
            battle = self.battle
            for odds, state, _ in battle.outcomes(_advance) if order == ADVANCE else battle.results(order):
                self.task.outcomes_left -= 1
                if self.task.outcomes_left < 0:
                    raise TooManyOutcomes
                # A tied roll-off changes nothing, and is rolled again.
                if order != ADVANCE or state != battle.state:
                    states.setdefault(key := msgpack.encode(state), state)
                    chances[key] = chances.get(key, 0) + odds
            total = sum(chances.values())
            found = [(odds / total, self._next(order, states[key])) for key, odds in chances.items()]
            self._after[order] = sorted(found, key=lambda each: -each[0])
        return self._after[order]

    def _next(self, order: Order, state: Any) -> "Node":
        battle = self.battle.at_state(state)
        if state.acting:
            return Node(self.task, battle, self.left, self.replied, (*self.done, order))
        goes_again = state.side == self.task.side and state.phase == battle.combat.activation.phase
        return Node(self.task, battle, max(0, self.left - 1) * goes_again, self.replied or not self.left)

    def supposed(self, order: Order) -> tuple[Fraction, "Node"]:
        """The result that the player is shown: the likeliest that leaves most to do."""
        return max(self.after(order), key=lambda each: each[1]._rest_for(order))

    def _rest_for(self, order: Order) -> tuple[bool, bool, bool, bool]:
        """A target that is shown as gone could not be attacked again, in case this attack fails."""
        node, model, target = self.players_next(), order.model, self.battle.state.models.get(order.target)
        acting = node.battle.state.acting if node.is_players else None
        targets = self.task.aim.targets(node.battle, self.task.side)
        course = Course(node.battle, model) if acting and acting.id == model else None
        armed = course is not None and any(map(node.allows, options.attacks(course, targets)))
        return node.is_players, course is not None, armed, bool(node.is_players and target and target.at)

    def players_next(self) -> "Node":
        """Past any reaction, and any step that nobody orders, as the player is shown them."""
        node = self
        while node.met is None and node.left and not node.is_players:
            node = node.supposed(node.unasked)[1]
        return node

    def followed(self, line: Line) -> "Node | None":
        """What the player is shown after those orders. None if one of them could not be given."""
        node = self
        for order in line:
            if not (node.is_players and node.allows(order)):
                return None
            node = node.supposed(order)[1].players_next()
        return node

    # Chances

    def chance(self, line: Line) -> Fraction:
        """If the player gives those orders from here."""
        if self.met is not None:
            return Fraction(self.met)
        if not self.left:
            return self._played_out
        if line not in self._chances:
            order, rest = self.next_order(line)
            self._chances[line] = self._mean(order, rest) if order else Fraction(0)
        return self._chances[line]

    def next_order(self, line: Line) -> tuple[Order | None, Line]:
        """Whoever's it is, with what is then left of the player's line. None if nobody can give one."""
        if not self.is_players:
            return self.unasked, line
        if line and self.allows(line[0]):
            return line[0], line[1:]
        if not (acting := self.battle.state.acting):
            idle = (self._closing(each) for each in choices(self.battle) if each.at)
            return self.next_order(line[1:]) if line else (next(idle, None), ())
        if not line or line[0].model != acting.id:
            return self._closing(acting), line
        stand_ins = [self.next_order(line[1:]), *((order, line[1:]) for order in self._attacks(acting))]
        return max(stand_ins, key=lambda each: self._mean(each[0], each[1]) if each[0] else 0)

    def _mean(self, order: Order, line: Line = ()) -> Fraction:
        return sum((odds * node.chance(line) for odds, node in self.after(order)), Fraction(0))

    def _closing(self, model: ModelState) -> Order:
        """The order to do nothing, or else one that must come first, such as to take its checks."""
        if self.allows(end := Order(END, model.id)):
            return end
        course = Course(self.battle, model.id)
        moves = (order for spots in _WAYS_OUT for order in options.dodges(course, spots))
        return next(filter(self.allows, chain(options.unaimed(course), moves)))

    def _attacks(self, model: ModelState) -> Iterator[Order]:
        targets = self.task.aim.targets(self.battle, self.task.side)
        return filter(self.allows, options.attacks(Course(self.battle, model.id), targets))

    @cached_property
    def _played_out(self) -> Fraction:
        """Once the player has no more to give."""
        return self._mean(self.unasked)

    @cached_property
    def _on_the_spot(self) -> Fraction:
        """The best that the player could do from here with no more moves. A reaction is chosen against it."""
        if self.met is not None or not self.left:
            return self.chance(())
        if not self.is_players:
            return self._on_the_spot_after(self.unasked)
        models = [each for each in choices(self.battle) if each.at]
        orders = chain.from_iterable(map(self._attacks, models))
        return max([self.chance(()), *map(self._on_the_spot_after, orders)])

    def _on_the_spot_after(self, order: Order) -> Fraction:
        return sum((odds * node._on_the_spot for odds, node in self.after(order)), Fraction(0))

    # What the player does not order

    @cached_property
    def unasked(self) -> Order:
        """The enemy's order that is worst for the aim, or a step that nobody orders."""
        if self.prompt is None:
            return ADVANCE
        models = [each for each in choices(self.battle) if each.at]
        best = self._closing(models[0])
        if self.prompt.side == self.task.side:  # It has been shot at in the enemy's activation.
            return best
        least = None
        for order in filter(self.allows, chain.from_iterable(map(self._replies, models))):
            least = self._on_the_spot_after(best) if least is None else least
            if not least:
                break
            if (chance := self._on_the_spot_after(order)) < least:
                best, least = order, chance
        return best

    def _replies(self, enemy: ModelState) -> Iterable[Order]:
        aim, battle = self.task.aim, self.battle
        course = Course(battle, enemy.id)
        if aim.kind in ("stop", "score", "win"):
            stakes = [each for each in battle.stakes() if each.decisive or aim.kind != "stop"]
            yield from options.errands(course, [each for each in stakes if each.gains[enemy.side]])
        if self.left:
            shooter = [battle[order.model] for order in self.done[:1]]
            yield from options.unaimed(course)
            yield from options.dodges(course) if aim.attacks else ()
            yield from options.attacks(course, [battle[aim.model]] if aim.kind == "keep" else shooter)
        elif not self.allows(Order(END, enemy.id)):
            yield self._closing(enemy)
        elif aim.kind == "keep" and battle[aim.model].at:
            yield from self._assaults(course, battle[aim.model])

    def _assaults(self, course: Course, ward: ModelState) -> Iterator[Order]:
        actions = self.battle.fixtures.actions
        direct = list(filter(self.allows, options.attacks(course, [ward])))
        yield from direct
        if not any(actions[order.verb].attacks for order in self.done if order.model == course.id):
            yield from (order for order in options.unaimed(course) if direct or actions[order.verb].strides)
            yield from options.charges(course, [ward])
            yield from options.approaches(course, ward)


def _advance(battle: AnyBattle) -> None:
    battle.phase.advance(battle)
