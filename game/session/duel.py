"""One model against another on open ground: the odds card of each attack, from the real rules."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.forecast import Forecast
from game.engine.orders import Order
from game.engine.scenario import Setup
from game.engine.sides import BLUE, ORANGE, model_id
from game.engine.warband import RuleSystem, Rulings, Warband
from game.missions.plain import plain_mission
from game.missions.scenario import mission_definition
from game.planner.menace import ARMS_LENGTH
from game.planner.ways import Rule, next_activation, plain_ways
from game.scenarios import SCENARIOS
from game.skirmish.action import Span
from game.skirmish.alternation import why_not_use
from game.skirmish.battle import AnyBattle
from game.skirmish.rules import SkirmishRules
from game.skirmish.targets import AtModel
from game.table.bases import Base
from game.table.terrain import Table

_TABLE, _POST, _FURTHEST = Table(80, 20), (10.0, 10.0), 60.0
_ATTACKER, _TARGET = model_id(BLUE, 0), model_id(ORANGE, 0)
_INSIDE_THE_RANGE = 0.01

Contender = tuple[Warband, int]
"""A model, by its warband and its place in the list."""


class Trial(NamedTuple):
    label: str
    """Such as 'Shoot Longbow, at 24"'."""
    forecast: Forecast


def trials(system: RuleSystem, rulings: Rulings, attacker: Contender, target: Contender) -> list[Trial]:
    """Each attack at each of its ranges, and again after a move where that changes the odds."""
    battle = _facing(system, rulings, attacker, target)
    return [
        trial
        for rule in battle.fixtures.actions.values()
        for option in rule.options(battle, battle[_ATTACKER])
        for span in rule.spans(battle, battle[_ATTACKER], option, battle[_TARGET])
        for trial in _trials_of(battle, rule, option, span)
    ]


def _facing(system: RuleSystem, rulings: Rulings, attacker: Contender, target: Contender) -> AnyBattle:
    """At the start of the attacker's activation, with nothing of any scenario in play."""
    if system.carried:
        definition = mission_definition(plain_mission(system.carried), system)
    else:
        definition = next(each for each in SCENARIOS.values() if each.info.system is system)
    blue, orange = (replace(band, models=(band.models[index],)) for band, index in (attacker, target))
    setup = Setup(definition.info.id, _TABLE, (blue, orange), {**system.default_rulings, **rulings}, {})
    rules = SkirmishRules(definition, setup)
    battle: AnyBattle = rules.battle(rules.start())
    rules.fixtures.parts, rules.fixtures.pacers = (), []
    battle.state.phase, battle.state.round, battle.state.side = battle.combat.activation.phase, 1, BLUE
    battle.combat.place(battle, battle[_ATTACKER], _POST)
    return next_activation(battle, battle[_ATTACKER])


def _trials_of(battle: AnyBattle, rule: Rule, option: str, span: Span) -> Iterator[Trial]:
    close = span.most <= ARMS_LENGTH
    gap = 0.0 if close else min(span.most, _FURTHEST) - _INSIDE_THE_RANGE
    label = rule.label(battle, battle[_ATTACKER], option)
    label += "" if option.casefold() in label.casefold() else f": {option}"
    label += "" if close or span.most > _FURTHEST else f', at {span.most:g}"'
    if not (standing := _forecast(battle, rule, option, gap, None)):
        return
    yield Trial(label, standing)
    # A blow follows a charge, which is aimed at a model, and a shot follows a plain move.
    moves = (way.legs[0].rule for way in plain_ways(battle, _ATTACKER) if way.legs)
    if move := next((each for each in moves if isinstance(each, AtModel) == close), None):
        moved = _forecast(battle, rule, option, gap, move)
        if moved and moved.chances != standing.chances:
            yield Trial(f"{label}, after a {move.name}", moved)


def _forecast(battle: AnyBattle, rule: Rule, option: str, gap: float, move: Rule | None) -> Forecast | None:
    """None if the rules refuse the attack."""
    trial, cards = battle.trial(), battle.fixtures.cards
    if move:
        trial.combat.activation.pay(trial, trial[_ATTACKER], move)
        move.suppose(trial, trial[_ATTACKER], "")
    at = (_POST[0] + cards[_ATTACKER].radius + gap + cards[_TARGET].radius, _POST[1])
    trial.state.models[_TARGET] = trial[_TARGET].stood(Base(at, cards[_TARGET].radius))
    order, attacker = Order(rule.verb, _ATTACKER, _TARGET, option=option), trial[_ATTACKER]
    if why_not_use(trial, attacker, rule, option) or rule.why_not_at(trial, attacker, order):
        return None
    return trial.combat.display.forecast(trial, attacker, rule, order, True)
