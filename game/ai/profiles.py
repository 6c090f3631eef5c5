"""Each model as a few numbers: its worth, how far it moves, and its attacks."""

from collections.abc import Hashable, Iterator
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec import msgpack

from game.ai import weights as w
from game.ai.advice import AnyAdvice
from game.ai.firing_range import ARMS_LENGTH, Attack, FiringRange
from game.engine.sides import NEUTRAL
from game.planner.ways import Leg, Way, can_repeat, plain_ways
from game.skirmish.battle import AnyBattle
from game.skirmish.rules import SkirmishRules
from game.skirmish.state import ModelState
from game.skirmish.targets import AtModel
from game.table.movement.turns import Floats

_MOST_ATTACKS = 3
_ACROSS = 24.0
"""A shot with this range reaches across the table, as near as matters."""
_MOST_MIGHT = 3.0
_CRAWL = 1.5
"""The inches a round that a model is taken to manage when it cannot move at all."""
_A_MOVE = 6.0
_A_HAIR = 1e-6


class Traits(NamedTuple):
    """Of one model, or with arrays, of many."""

    vigour: Floats
    price: Floats
    grip: Floats
    """How much it counts at a stake, where 1 is unhurt."""
    walk: Floats
    """The inches that it covers in an activation, on average."""
    move: Floats
    """The length of its first move."""
    work: Floats
    """The share of its walk that taking an action costs."""
    stand_off: Floats
    """It has no need to come nearer to the enemy."""
    radius: Floats
    blast: Floats
    """How far the widest of its attacks spreads."""
    to_blows: Floats
    to_shots: Floats
    """What it loses to each, against the usual target."""
    backlash: Floats
    """What attacking it costs the attacker, against the usual target."""
    mortality: Floats
    """The chance that an attack puts it out, for each unit of vigour that the attack takes."""


class Attacks(NamedTuple):
    """The last index of each array tells a model's attacks apart."""

    harm: Floats
    """The vigour that it takes from the usual target."""
    backlash: Floats
    ranged: Floats
    most: Floats
    least: Floats
    blind: Floats
    sure: Floats
    """The inches that the model can count on moving first."""
    best: Floats
    """The same, with the best of luck."""
    unmoved: Floats
    """How many attacks it is worth if the model has no need to move."""


class Profile(NamedTuple):
    traits: Floats
    attacks: Floats
    """A row for each field of `Attacks`."""
    legs: tuple[float, ...]
    """The length of each move in its longest walk."""
    sure_legs: int
    """How many of those need no roll."""
    shyness: float
    """It is high for a good shot that is easily hurt."""
    merits: dict[tuple[str, str], float]
    """The harm of each attack, by its verb and option."""

    @property
    def would_rather_strike(self) -> bool:
        """Whether a blow of its does more harm than any shot."""
        attacks = Attacks(*self.attacks)
        return bool(
            (attacks.harm * (1 - attacks.ranged)).max() > (attacks.harm * attacks.ranged).max() + _A_HAIR
        )

    @property
    def furthest_blow(self) -> float:
        attacks = Attacks(*self.attacks)
        return float(np.where(attacks.ranged, 0.0, attacks.best + attacks.most).max())


class Profiles:
    def __init__(self, rules: SkirmishRules, advice: AnyAdvice) -> None:
        self._range, self._advice = FiringRange(rules, advice), advice
        self._known: dict[Hashable, Profile] = {}
        self._ways: dict[Hashable, list[tuple[Way, bool]]] = {}
        start: AnyBattle = rules.battle(rules.start())
        mights = {id: self._might(model) for id, model in start.state.models.items()}
        usual = fmean(might for id, might in mights.items() if start[id].side != NEUTRAL) or 1.0
        self._prices = {
            id: advice.price(start, start[id])
            or w.MODEL * (1 - w.MIGHT + w.MIGHT * min(_MOST_MIGHT, might / usual))
            for id, might in mights.items()
        }

    def _might(self, model: ModelState) -> float:
        def might(attack: Attack) -> float:
            reach = w.MELEE_MIGHT + (1 - w.MELEE_MIGHT) * min(1.0, attack.span.most / _ACROSS)
            return self._range.usual_toll(model, attack).target * _repeats(attack.span.times) * reach

        return max(map(might, self._range.attacks(model)), default=0.0)

    def next(self, battle: AnyBattle, model: ModelState, round: int) -> Profile:
        """For a whole activation in that round."""
        return self._profile(battle, model, round, None)

    def now(self, battle: AnyBattle, model: ModelState) -> Profile:
        """For what is left of its activation, or all of it if that has not begun."""
        under_way = battle.state.acting is not None
        return self._profile(battle, model, battle.state.round, battle.state.progress if under_way else None)

    def _profile(self, battle: AnyBattle, model: ModelState, round: int, progress: Hashable) -> Profile:
        pace = battle.pace(model, _A_MOVE) / _A_MOVE if battle.fixtures.pacers else 1.0
        key = model.id, model.condition, progress, battle.combat.ranges_change and round, pace
        if key not in self._known:
            posed = self._range.posed(battle, model)
            posed.state.round = max(1, round)
            posed.state.change(model.id, activated=False)
            vigour = self._advice.vigour(posed, posed.now(model))
            if progress is None:
                posed.combat.activation.afresh(posed, posed.now(model))
            if key[:3] not in self._ways:
                found = plain_ways(posed, model.id) if posed.now(model).can_act else []
                self._ways[key[:3]] = [(each, can_repeat(posed, model.id, each)) for each in found]
            self._known[key] = self._built(posed, model, vigour, self._ways[key[:3]], pace)
        return self._known[key]

    def _built(
        self, posed: AnyBattle, model: ModelState, vigour: float, ways: list[tuple[Way, bool]], pace: float
    ) -> Profile:
        walks = [way.legs for way, _ in ways if not way.earlier and not any(map(_is_aimed, way.legs))]
        longest = sorted(max(walks, key=_average, default=()), key=lambda leg: not leg.rule.takes_route)
        walk = max(_CRAWL, pace * _average(tuple(longest)))
        before_acting = max(
            (_average(way.legs) for way, _ in ways if way.attack and way.legs in walks), default=0
        )
        named = list(self._attacks(posed, model, ways, pace))
        rows, merits = _best([row for _, row in named]), {name: row[0] for name, row in reversed(named)}
        attacks = Attacks(*np.array(rows + [(0.0,) * len(Attacks._fields)] * (_MOST_ATTACKS - len(rows))).T)
        frailty = self._range.frailty(model)
        shyness = (
            float((attacks.harm * attacks.ranged * attacks.most).max()) * frailty[1] ** 2 / (vigour or 1)
        )
        traits = (
            vigour,
            self._prices[model.id],
            min(1.0, (1 + vigour) / 2 if model.standing or model.waiting else vigour),
            walk,
            max(_CRAWL, pace * longest[0].mover.allowance if longest else 0.0),
            max(0.0, 1 - pace * before_acting / walk),
            w.SHOOTING_DISTANCE if attacks.most.max() > w.SHOOTING_DISTANCE else 1.0,
            posed.fixtures.cards[model.id].radius,
            max((each.span.blast for each in self._range.attacks(model)), default=0.0),
            *frailty,
        )
        legs = tuple(pace * leg.mover.allowance for leg in longest)
        return Profile(
            np.array(traits),
            np.array(attacks),
            legs,
            sum(e.rule.takes_route for e in longest),
            shyness,
            merits,
        )

    def _attacks(
        self, posed: AnyBattle, model: ModelState, ways: list[tuple[Way, bool]], pace: float
    ) -> Iterator[tuple[tuple[str, str], tuple[float, ...]]]:
        """The verb and the option of each, and its fields of `Attacks`."""
        for rule, option in dict.fromkeys((way.attack, way.option) for way, _ in ways):
            own = [(way, again) for way, again in ways if (way.attack, way.option) == (rule, option)]
            sure = max(sum(leg.mover.allowance for leg in way.legs if leg.rule.takes_route) for way, _ in own)
            best = max(sum(leg.mover.allowance for leg in way.legs) for way, _ in own)
            chance, again = (
                w.RALLY if all(way.earlier for way, _ in own) else 1.0,
                any(each for _, each in own),
            )
            for span in rule.spans(posed, posed.now(model), option) if rule else ():
                assert rule is not None
                toll, times = (
                    self._range.usual_toll(model, Attack(rule, option, span)),
                    chance * _repeats(span.times),
                )
                yield (
                    (rule.verb, option),
                    (
                        toll.target * times,
                        toll.attacker * times,
                        span.most > ARMS_LENGTH,
                        span.most,
                        span.least,
                        not span.needs_sight,
                        pace * sure if chance == 1 else 0.0,
                        pace * best,
                        _repeats(1 + (again and chance == 1)),
                    ),
                )


_last: dict[Hashable, Profiles] = {}


def profiles_of(rules: SkirmishRules, advice: AnyAdvice) -> Profiles:
    """Games with the same warbands and rules share them, whatever the table."""
    setup = rules.fixtures.setup
    key = rules.fixtures.definition, advice, msgpack.encode((setup.warbands, setup.rulings, setup.options))
    if key not in _last:
        _last.clear()
        _last[key] = Profiles(rules, advice)
    return _last[key]


def _repeats(times: int) -> float:
    return 1 + w.SECOND_ATTACK * (times - 1)


def _is_aimed(leg: Leg) -> bool:
    return isinstance(leg.rule, AtModel)


def _average(legs: tuple[Leg, ...]) -> float:
    return sum(leg.mover.allowance * (1.0 if leg.rule.takes_route else w.RISKY_MOVE) for leg in legs)


def _best(rows: list[tuple[float, ...]]) -> list[tuple[float, ...]]:
    """The hardest blow, the longest shot, and the hardest of the other shots."""
    blows = sorted((row for row in rows if not row[2]), key=lambda row: -row[0])
    shots = sorted((row for row in rows if row[2]), key=lambda row: -row[0])
    longest = max(shots, key=lambda row: row[3] * row[0] ** 0.5 if row[0] > 0 else 0.0, default=None)
    return list(dict.fromkeys([*blows[:1], *([longest] if longest else []), *shots]))[:_MOST_ATTACKS]
