"""Picks plans by a sketch of where they lead, runs them through the real rules, and judges the results."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.ai import weights as w
from game.ai.firing_range import ARMS_LENGTH
from game.ai.lines import distances, xyz
from game.ai.outcomes import NOWHERE, Appraiser
from game.ai.survey import Sketch, Survey
from game.engine.orders import Order
from game.planner.course import Course, Results, merged
from game.planner.errands import attacks_on, closing_on, taking
from game.planner.spots import Spots
from game.planner.ways import Rule
from game.skirmish.alternation import choices
from game.skirmish.battle import AnyBattle
from game.skirmish.deployment import shut_in_notes
from game.skirmish.stakes import Stake
from game.skirmish.state import ModelState
from game.skirmish.targets import END, AtModel
from game.table.bases import gap
from game.table.lengths import Point
from game.table.movement.turns import Floats
from game.table.reach import reach_of
from game.table.sight.skyline import Flags

_APART = 2.0
"""Spots that are nearer to each other than this are not both tried."""
_SPARE_SPOTS = 2
"""More are kept ready, since the rules may not let the model get to the best."""
_RETREATS = 6
"""The best spots, which a model may go on to once it has seen how its attack went."""
_WORTH_A_TRY = 0.005
_SLACK = 0.5
_CLIMB_NEAR = 7.0
_MOST_MOVES = 2
"""Before a blow."""


class Effort(NamedTuple):
    sketched: int
    """How many models have their spots sketched."""
    planned: int
    """How many of those have plans run through the rules."""
    width: int
    """How many plans of each kind are tried for a model."""
    margin: float
    """A plan is passed over if its guess is so many points below that of one already tried."""
    spacing: float
    """The inches between spots."""


class Plan(NamedTuple):
    worth: float
    orders: tuple[Order, ...]
    results: Results
    retreats: Floats = NOWHERE
    """The spots that its model was taken to be able to go on to."""
    stake: Stake | None = None
    """What it takes."""


class _Idea(NamedTuple):
    guess: float
    courses: Iterator[Course]
    """The ways to carry it out that are to be tried. Each is worked out only when it is asked for."""
    always: bool = False
    """The guess is too rough to pass it over by."""
    stake: Stake | None = None


def activations(appraiser: Appraiser, battle: AnyBattle, effort: Effort) -> list[Plan]:
    """Plans for the prompt, the best first. Each is a whole activation, or the rest of one."""
    survey = appraiser.survey(battle.state)
    models = sorted(choices(battle), key=lambda model: -_urgency(survey, model))[: effort.sketched]
    options = sorted((_Options(survey, model, effort) for model in models), key=lambda each: -each.best)
    close = (each for each in options[: effort.planned] if each.best >= options[0].best - effort.margin)
    tried = [(each, course, idea) for each in close for course, idea in each.courses()]
    passes = [Order(each.verb) for each in battle.fixtures.side_actions.values() if not each.why_not(battle)]
    plans = [
        Plan(
            appraiser.expected(course.results, each.retreats),
            course.orders,
            course.results,
            each.retreats,
            idea.stake,
        )
        for each, course, idea in tried
    ]
    plans += [played(appraiser, battle, order) for order in passes]
    return sorted(plans, key=lambda plan: -round(plan.worth, 9))


def played(appraiser: Appraiser, battle: AnyBattle, order: Order) -> Plan:
    """A plan of one legal order."""
    results = merged((float(each.odds), each.result) for each in battle.results(order))
    return Plan(appraiser.expected(results), (order,), results)


def _urgency(survey: Survey, model: ModelState) -> float:
    """A model with much to do, or much to lose, should not wait."""
    n = survey.index[model.id]
    fight = survey.fight.harm[n].max() + w.URGENT_DANGER * survey.fight.harm[:, n].max()
    hurry = survey.tolls[n] + (0.0 if model.standing else w.URGENT_RALLY)
    return float(fight + w.URGENT_STAKE * survey.shares[n] + hurry)


class _Options:
    """What one model might do."""

    def __init__(self, survey: Survey, model: ModelState, effort: Effort) -> None:
        self.survey, self.effort, self.id = survey, effort, model.id
        self.n = survey.index[model.id]
        self.course = Course(survey.battle, model.id)
        self.profile = survey.judge.profiles.now(survey.battle, model)
        self.stakes = survey.contests.stakes if survey.contests else ()
        self.retreats = NOWHERE
        self.ideas = list(self._entries() if model.waiting else self._on_the_table(model))
        self.best = max((each.guess for each in self.ideas), default=-math.inf)

    def courses(self) -> Iterator[tuple[Course, _Idea]]:
        best = -math.inf
        for idea in sorted(self.ideas, key=lambda each: -each.guess):
            for course in idea.courses if idea.always or idea.guess >= best - self.effort.margin else ():
                best = best if idea.always else max(best, idea.guess)
                yield course, idea

    def _first(self, courses: Iterable[Course | None]) -> Iterator[Course]:
        return islice(filter(None, courses), self.effort.width)

    def _entries(self) -> Iterator[_Idea]:
        battle, model = self.course.begun, self.course.model
        for rule, option in self.course.allowed(self.course.rules):
            if points := list(rule.spots(battle, model, option)):
                points = [at for at in points if not shut_in_notes(battle, model, at)] or points
                sketch = self._sketch_at(points, in_hand=1.0)
                attacks = self.survey.fight.attacks_from(
                    self.n, self.profile, sketch.lines, np.zeros(len(points))
                )
                guesses = sketch.leads + w.ATTACK_GUESS * attacks.max(axis=1, initial=0)
                yield _Idea(guesses.max(), self._first(self._aimed(rule, option, points, guesses)))

    def _sketch_at(self, points: list[Point], in_hand: float) -> Sketch:
        spots = xyz(tuple(map(self.survey.battle.spot, points)))
        return self.survey.sketch(self.id, spots, np.full(len(spots), in_hand))

    def _aimed(
        self, rule: Rule, option: str, points: list[Point], guesses: Floats
    ) -> Iterator[Course | None]:
        for n in (-guesses).argsort(kind="stable"):
            yield self.course.then(Order(rule.verb, self.id, route=(points[n],), option=option))

    def _on_the_table(self, model: ModelState) -> Iterator[_Idea]:
        """The first row of each array is for staying where it is."""
        survey, profile, n = self.survey, self.profile, self.n
        spots = Spots(survey.battle, model, profile.legs, self.stakes, self.effort.spacing)
        places, moves = np.vstack([xyz((model.base,)), spots.xyz]), np.append(0, spots.moves)
        reacting = model.side != survey.battle.state.side and not model.activated
        sketch = survey.sketch(self.id, places, np.full(len(places), float(reacting)))
        attacks = w.ATTACK_GUESS * survey.fight.attacks_from(
            n, profile, sketch.lines, np.append(0.0, spots.inches)
        )
        best_attacks, risky = attacks.max(axis=1, initial=0), moves > profile.sure_legs
        leads, armed = _with_risk(sketch.leads, risky), _with_risk(sketch.leads + best_attacks, risky)
        here, direct, near = float(leads[0]), float(best_attacks[0]), np.where(moves <= 1, leads, -np.inf)
        self.retreats = places[_spread(places, near, _RETREATS)]

        yield _Idea(here, self._first(map(self.course.then, [Order(END, self.id)])))
        for guesses, among in product((leads, armed), (~risky, risky)):
            wanted = among & (best_attacks > _WORTH_A_TRY) if guesses is armed else among
            if found := _spread(
                spots.xyz, np.where(wanted, guesses, -np.inf)[1:], self.effort.width + _SPARE_SPOTS
            ):
                targets = [
                    survey.foes[attacks[each + 1].argmax()].id if guesses is armed else "" for each in found
                ]
                tries = map(partial(self._moving, spots), found, targets)
                yield _Idea(float(guesses[found[0] + 1]), self._first(tries))
        yield from self._attacks(here, float(near.max()) + direct)
        if self.effort.width > 1 and len(spots.xyz):
            yield _Idea(here, islice(self._long_charges(spots), 1), always=True)
        danger = float(survey.fight.harm[:, n].max())
        for rule, option in self.course.allowed(rule for rule in self.course.rules if self._is_other(rule)):
            guess = here + direct + w.OTHER_GUESS * (danger if not isinstance(rule, AtModel) else w.MODEL)
            yield _Idea(guess, self._first(self._other(rule, option)), always=rule.rallies or rule.is_free)
        yield from self._errands(model, here)

    def _moving(self, spots: Spots, index: int, target: str) -> Course | None:
        """To a spot, and then to attack the target if there is one."""
        for moved in islice(spots.courses(self.course, index), 2):
            if not target:
                return moved.then(Order(END, self.id)) or moved
            if attack := next(attacks_on(moved, target, self._merit), None):
                return attack
        return None

    def _merit(self, order: Order) -> float:
        """An attack that has none is one that only some targets allow, such as finishing off the helpless."""
        return self.profile.merits.get((order.verb, order.option), math.inf)

    def _attacks(self, here: float, from_here: float) -> Iterator[_Idea]:
        """The sketch's line of sight may be blocked where the rules' are not, so the rules are asked."""
        survey, base, width = self.survey, self.course.model.base, self.effort.width
        gains = w.ATTACK_GUESS * survey.fight.attacks_left(self.n, self.profile)
        targets = [survey.models[n] for n in (-gains).argsort(kind="stable") if gains[n] > _WORTH_A_TRY]
        made = (
            each
            for t in targets
            for each in islice(attacks_on(self.course, t.id, self._merit), 1 + width // 2)
        )
        yield _Idea(from_here, islice(made, 2 * width - 1), always=True)
        near = [each.id for each in targets if gap(base, each.base) < self.profile.furthest_blow]
        charges = (next(closing_on(self.course, id), None) for id in near[: width + 1])
        blows = (
            each and next(attacks_on(each, each.orders[0].target, self._merit), each) for each in charges
        )
        yield _Idea(here + float(gains.max()), self._first(blows), always=True)
        if survey.battle.combat.moves_engage and self.profile.would_rather_strike:
            walks = (next(_walking_to_strike(self.course, id, self._merit), None) for id in near[: width + 1])
            yield _Idea(here + float(gains.max()), self._first(walks), always=True)
        yield _Idea(here, self._first(self._at_spots()), always=True)

    def _long_charges(self, spots: Spots) -> Iterator[Course]:
        """A move that still leaves room for a charge and a blow, where the rules have one."""
        furthest = self.profile.furthest_blow
        gains = self.survey.fight.attacks_left(self.n, self.profile)
        for target in (self.survey.models[n] for n in (-gains).argsort()[:2] if gains[n] > _WORTH_A_TRY):
            if (
                sum(self.profile.legs) + ARMS_LENGTH
                < furthest
                > gap(self.course.model.base, target.base)
                > self.profile.legs[0]
            ):
                gaps = distances(spots.xyz, xyz((target.base,)))[:, 0]
                for moved in spots.courses(
                    self.course, int(np.where(spots.moves == 1, gaps, np.inf).argmin())
                ):
                    for closed in islice(closing_on(moved, target.id), 1):
                        yield from islice(attacks_on(closed, target.id, self._merit), 1)

    def _errands(self, model: ModelState, here: float) -> Iterator[_Idea]:
        survey, n = self.survey, self.n
        for number, stake in enumerate(self.stakes):
            if not (stake.verb and any(stake.gains[model.side]) and stake.is_open_to(self.id)):
                continue
            by_moving = survey.battle.fixtures.actions[stake.verb].is_move
            legs = self.profile.legs[: len(self.profile.legs) - (survey.traits.work[n] > 0 and not by_moving)]
            # What can wait is left for later by a model that is unhurt and in no danger.
            if stake.can_wait > 1 and survey.traits.vigour[n] >= 1 and not survey.tolls[n]:
                legs = legs[:1]
            if survey.to_go[n, number] <= sum(legs) + _SLACK:
                gain = 0.0 if stake.can_wait else w.TAKING_GUESS * w.WIN * stake.gains[model.side][0]
                yield _Idea(here + gain, self._first(map(taking, [self.course], [stake])), True, stake)

    def _is_other(self, rule: Rule) -> bool:
        """A move that goes nowhere on the table is a way off it, which is of no use unless it is a stake."""
        errand = any(each.verb == rule.verb for each in self.stakes)
        return not (rule.strides or rule.is_move or rule.verb == END or errand)

    def _at_spots(self) -> Iterator[Course | None]:
        """A blast at the ground; or a climb or a jump, where the model or an enemy nearby is up high."""
        battle, model = self.course.begun, self.course.model
        heights = model.base.z > 0 or any(
            each.base.z > 0 and gap(each.base, model.base) < _CLIMB_NEAR
            for each in battle.state.enemies(model)
        )
        aimed = (rule for rule in self.course.rules if rule.has_spots and (rule.attacks or heights))
        for rule, option in self.course.allowed(aimed):
            if points := list(rule.spots(battle, model, option)):
                guesses = self._sketch_at(points, 0.0).leads if rule.strides else np.zeros(len(points))
                yield from self._aimed(rule, option, points, guesses)

    def _other(self, rule: Rule, option: str) -> Iterator[Course | None]:
        """An action on a model goes to whoever needs it most, has lost most, or else is worth most."""
        battle, survey, model = self.course.begun, self.survey, self.course.model
        if not isinstance(rule, AtModel):
            yield self.course.then(Order(rule.verb, self.id, option=option))
        elif rule.is_friendly(option) or not rule.attacks:
            rows = [survey.index[each.id] for each in rule.targets(battle, model, option)]
            needs = {n: survey.judge.advice.need(battle, survey.models[n], option) for n in rows}
            for n in sorted(rows, key=lambda n: (-needs[n], survey.traits.vigour[n], -survey.worth[n])):
                yield self.course.then(Order(rule.verb, self.id, survey.models[n].id, option=option))


def _with_risk(leads: Floats, risky: Flags) -> Floats:
    """A move that has to be rolled for earns only a share of what it adds to the best sure one."""
    sure = leads[~risky].max()
    found: Floats = np.where(risky & (leads > sure), sure + w.RISKY_MOVE * (leads - sure), leads)
    return found - w.WORTH_A_ROLL * risky


def _spread(places: Floats, leads: Floats, count: int) -> list[int]:
    """The best few that are not beside each other."""
    found: list[int] = []
    leads = leads.copy()
    while len(found) < count and len(leads) and leads[best := int(leads.argmax())] > -np.inf:
        found.append(best)
        leads[np.abs(places - places[best]).max(axis=1) < _APART] = -np.inf
    return found


def _walking_to_strike(course: Course, target: str, merit: Callable[[Order], float]) -> Iterator[Course]:
    """The sketch's spots are too far apart to find base contact, so the way there is asked for."""
    battle, base, reach = course.begun, course.begun[target].base, course.begun.combat.neutrals.reach
    for move in islice(course.moves(), 1):
        moves = reach_of(battle.board, replace(move.mover, allowance=_MOST_MOVES * move.mover.allowance))
        if route := moves.route_within(base, reach, lambda end: battle.near(end, base, reach)):
            for moved in course.following(route.points):
                yield from attacks_on(moved, target, merit)
