"""A plan in a player's words: what the model does, and what is at stake. It gives no secret away."""

import re

import numpy as np

from game.ai.lines import xyz
from game.ai.outcomes import Appraiser
from game.ai.search import Plan
from game.engine.orders import Order
from game.engine.text import listed, typed
from game.planner.course import winner
from game.planner.errands import inches_to
from game.skirmish.battle import AnyBattle
from game.skirmish.stakes import Stake
from game.skirmish.state import ModelState
from game.skirmish.targets import END
from game.table.bases import Base, distance
from game.table.sight.lines import pieces_hiding, sees
from game.table.terrain import Kind

_MOST_CLAUSES = 2
_NOTICEABLE = 1.5
"""The inches nearer or further that are worth a word."""
_WORTH_SAYING = 1.0
"""The points that a move must gain at a stake, or from a hazard, for that to be its reason."""


def reason_for(appraiser: Appraiser, battle: AnyBattle, plan: Plan) -> str:
    first = plan.orders[0]
    if battle.state.phase != battle.combat.activation.phase:
        return ""
    if not first.model:
        return "Better to let the enemy commit first."
    model, rules = battle[first.model], battle.fixtures.actions
    moves = [order for order in plan.orders if rules[order.verb].takes_route]
    actions = [order for order in plan.orders if rules[order.verb].does and order.verb != END]
    stake = plan.stake or next((e for e in battle.stakes() if actions and _takes(actions[-1], e)), None)
    clauses = [_doing(battle, order, stake) for order in actions]
    if moves and stake:
        clauses.insert(0, f"{'runs for' if rules[stake.verb].is_move else 'gets to'} {stake.label}")
        clauses[-1] = clauses[-1].replace(f" up {stake.label}", " it up").replace(stake.label, "it")
    elif moves or not actions:
        end = battle.spot(moves[-1].route[-1], model.base.radius) if moves else model.base
        clauses.insert(0, _going(appraiser, battle, model, end, brief=bool(actions)))
    wins = all(winner(battle.at_state(state)) == model.side for _, state in plan.results)
    return f"{battle.name(model)} {listed(clauses)}{': that wins' if wins else ''}."


def _takes(order: Order, stake: Stake) -> bool:
    return (order.verb, order.target) == (stake.verb, stake.target) and stake.is_open_to(order.model)


def _doing(battle: AnyBattle, order: Order, stake: Stake | None) -> str:
    rule = battle.fixtures.actions[order.verb]
    if target := battle.state.models.get(order.target):
        bounties = (each for part in battle.fixtures.parts for each in part.bounties(battle))
        why = next((f", {each.why}" for each in bounties if each.model == target.id and each.why), "")
        return f"{rule.does} {battle.name(target)}{why if rule.attacks else ''}"
    if rule.attacks:
        return f"{rule.does} at the ground, for the blast"
    return f"{rule.does} {stake.label}" if stake and _takes(order, stake) and not rule.is_move else rule.does


def _going(appraiser: Appraiser, battle: AnyBattle, model: ModelState, end: Base, brief: bool) -> str:
    survey = appraiser.survey(battle.state)
    sketch = survey.sketch(model.id, xyz((model.base, end)), np.zeros(2))
    if survey.perils and sketch.tolls[0] - sketch.tolls[1] > _WORTH_SAYING:
        return f"gets clear of {survey.perils[0].label}"
    stakes = survey.contests.stakes if survey.contests else ()
    gains = [(after - before, stake) for before, after, stake in zip(*sketch.stakes, stakes, strict=True)]
    for gain, stake in sorted(gains, key=lambda each: -each[0]):
        there = inches_to(battle, end, stake.place) <= stake.reach
        if stake.label and gain > _WORTH_SAYING:
            return f"{'gets to' if there else 'makes for'} {stake.label}"
        if stake.label and there and end == model.base and not stake.verb:
            return f"stays by {stake.label}"
    clauses = _clauses(battle, model.id, end)[: 1 if brief else _MOST_CLAUSES]
    return f"{'stays' if end == model.base else 'moves'} {', '.join(clauses) or 'with nobody left to fear'}"


def _in_a_sentence(label: str) -> str:
    """A marker's label, less what follows its name."""
    name = re.split(r"[,?]", label)[0].removeprefix("The ")
    return name if "'s " in name else f"the {name.replace('Unsearched', 'unsearched')}"


def _clauses(battle: AnyBattle, id: str, there: Base) -> list[str]:
    """The most telling first."""
    model, board, sighting = battle[id], battle.board, battle.combat.display.sighting
    here, clauses = model.base, []
    to, keeps = ("", "") if here == there else ("to ", "and keeps ")
    enemies = sorted(battle.state.enemies(model), key=lambda each: distance(there, each.base))
    watchers = [each for each in enemies if each.standing]
    seen = {each.id: sees(board, sighting, each.base, there) for each in watchers}
    lost = [
        each
        for each in watchers
        if not seen[each.id] and (here == there or sees(board, sighting, each.base, here))
    ]
    if lost:
        screens = [
            each for each in pieces_hiding(board, sighting, lost[0].base, there) if each.kind is not Kind.DOOR
        ]
        clauses += [f"behind the {typed(each.label)}" for each in screens[:1]]
        clauses.append(f"out of sight of {listed([battle.name(each) for each in lost[:2]])}")
    stride = battle.combat.mover(battle, model).allowance
    markers = [
        each for part in battle.fixtures.parts for each in part.markers(battle) if each.look != "searched"
    ]
    if marker := min(markers, key=lambda each: distance(there, each.base), default=None):
        label, gap = _in_a_sentence(marker.label), distance(there, marker.base)
        if gap <= stride:
            clauses.append(f"beside {label}" if gap <= 1 else f"{to}within a move of {label}")
    for enemy in enemies[:1]:
        gap, name = distance(there, enemy.base), battle.name(enemy)
        change = gap - distance(here, enemy.base)
        if enemy.standing and seen[enemy.id] and not sees(board, sighting, enemy.base, here):
            clauses.append(f"into sight of {name}")
        elif abs(change) > _NOTICEABLE:
            closer = "to within a move of" if gap <= stride else "nearer"
            clauses.append(f"{'away from' if change > 0 else closer} {name}")
        elif not lost:
            how_far = "within a move of" if gap <= stride else "more than a move from"
            clauses.append(f"{keeps}{how_far} {name}")
    return clauses
