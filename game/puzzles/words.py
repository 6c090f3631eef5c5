"""An aim and a line in a player's words, with what to draw for each order."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from game.engine.forecast import Forecast
from game.engine.orders import Action, Order
from game.engine.picture import Picture
from game.engine.scenario import Scenario
from game.engine.text import count, listed, typed
from game.planner.errands import inches_to
from game.planner.ways import Rule
from game.puzzles.aims import Aim
from game.puzzles.tree import Line, Node
from game.skirmish.battle import AnyBattle
from game.table.bases import Base
from game.table.lengths import Point


class Step(NamedTuple):
    """One order of a line, as the player would be shown it."""

    order: Order
    rule: Rule | None
    """None for what a side does, such as to pass."""
    button: Action
    forecast: Forecast
    before: Node
    route: tuple[Point, ...]
    """Where the model goes."""
    stands: Base | None
    """Where it is afterwards."""
    aimed_at: Base | None

    @property
    def attacks(self) -> bool:
        return bool(self.rule and self.rule.attacks and self.forecast.chances and not self.route)

    @property
    def models(self) -> tuple[str, str]:
        return self.order.model, self.order.target

    @property
    def is_worth_telling(self) -> bool:
        return not (self.rule and self.rule.is_free)


def aim_text(battle: AnyBattle, aim: Aim) -> str:
    who = battle.name(battle[aim.model]) if aim.model else ""
    round = battle.combat.round_word
    within = "with one activation" if aim.activations == 1 else "with two activations"
    until = f"until the {round} is over" if aim.until == "round" else "through the enemy’s next activation"
    match aim.kind:
        case "out":
            return f"Take {who} out {within}."
        case "fell":
            return f"Bring {who} down {within}."
        case "hurt":
            return f"Hurt {who} {within}."
        case "pair":
            return f"Bring two enemies down {within}."
        case "carry":
            return f"Have {who} pick up {_nearest_prize(battle, aim.model)}."
        case "escape":
            bounties = (each for part in battle.fixtures.parts for each in part.bounties(battle))
            why = next((f", {each.why}," for each in bounties if each.model == aim.model and each.why), "")
            return f"Get {who}{why} off the table alive."
        case "keep":
            return f"Keep {who} standing {until}."
        case "stop":
            when = f"this {round}" if aim.until == "round" else "with its next activation"
            return f"Stop the enemy from winning {when}."
        case "score":
            return f"End this {round} {_margin(aim.margin)}."
        case "win":
            return f"Win this {round}." if aim.until == "round" else f"Win {within}."


def _nearest_prize(battle: AnyBattle, id: str) -> str:
    prizes = (each for each in battle.stakes() if each.verb and each.target and each.label)
    nearest = min(prizes, key=lambda each: inches_to(battle, battle[id].base, each.place), default=None)
    return nearest.label if nearest else "a marker"


def _margin(points: int) -> str:
    if points == 0:
        return "level on points, or ahead"
    return (
        f"at least {count(points, 'point')} ahead"
        if points > 0
        else f"no more than {count(-points, 'point')} behind"
    )


def steps_of(scenario: Scenario[Any], node: Node, line: Line) -> Iterator[Step]:
    """For as long as the orders can be given."""
    for order in line:
        if not (node.is_players and node.allows(order)):
            return
        battle, result = node.battle, node.supposed(order)[1]
        bare, rule = (
            Order(order.verb, order.model, option=order.option),
            battle.fixtures.actions.get(order.verb),
        )
        buttons = scenario.rules.actions(battle.state, order.model)
        button = next((each for each in buttons if each.order == bare), Action(bare, order.verb.title()))
        forecast = scenario.presenter.forecast(battle.state, order)
        route, stands = _whereabouts(battle, result.battle, order, forecast) if rule else ((), None)
        aimed_at = None if route else _aimed_at(battle, order)
        yield Step(order, rule, button, forecast, node, route, stands, aimed_at)
        node = result.players_next()


def _whereabouts(
    before: AnyBattle, after: AnyBattle, order: Order, forecast: Forecast
) -> tuple[tuple[Point, ...], Base | None]:
    was, now, rule = before[order.model], after[order.model], before.fixtures.actions[order.verb]
    if not (rule.strides or rule.is_move or rule.enters):
        return (), was.base
    route = order.route if order.route[1:] else forecast.route or (was.at, now.at)
    route = tuple(dict.fromkeys(filter(None, route)))
    return (
        (route, before.spot(route[-1], was.base.radius)) if route[1:] else ((), now.base if now.at else None)
    )


def _aimed_at(battle: AnyBattle, order: Order) -> Base | None:
    if order.target in battle.state.models:
        base: Base = battle[order.target].base
        return base
    markers = (marker for part in battle.fixtures.parts for marker in part.markers(battle))
    spot = Base(order.route[-1], 0.25) if order.route else None
    return next((marker.base for marker in markers if marker.id == order.target), spot)


def line_text(steps: list[Step]) -> str:
    """Such as "Hesk moves and shoots Burr"."""
    told, battle = [], steps[0].before.battle
    for model, own in groupby(steps, key=lambda step: step.order.model):
        deeds = [(deed, step.order.target) for step in own if (deed := _deed(step))]
        phrases, named = [], ""
        for (deed, target), same in groupby(deeds):
            whom = "it" if target == named else _named(battle, model, target)
            phrase = f"{deed[0]} {whom}".replace(" off it", " it off") if target else deed[0]
            phrases.append(_repeated(phrase + deed[1], len(list(same))))
            named = target or named
        told.append(f"{battle.name(battle[model])} {listed(phrases) or 'waits'}" if model else "you pass")
    return ", then ".join(told)


def _named(battle: AnyBattle, model: str, target: str) -> str:
    if target in battle.state.models:
        return "itself" if target == model else battle.name(battle[target])
    return next(
        (each.label for each in battle.stakes() if each.target == target and each.label), "the marker"
    )


def _repeated(deed: str, times: int) -> str:
    return deed if times == 1 else f"{deed} twice" if times == 2 else f"{deed} {times} times"


def _deed(step: Step) -> tuple[str, str] | None:
    """The words before its target, and those after."""
    order, rule, battle = step.order, step.rule, step.before.battle
    if rule is None or rule.is_free:
        return None
    if rule.takes_route:
        last = step.before.done[-1:]
        opener = last and not (last[0].route or last[0].target) and battle.fixtures.actions[last[0].verb]
        return None if opener and opener.strides else (rule.does or "moves", "")
    has_others = order.option and len(set(rule.options(battle, battle[order.model]))) > 1
    ground = " at the ground" if rule.attacks and order.route else ""
    which = f" ({typed(order.option)})" if has_others and not rule.strides else ""
    return (rule.does or f"uses {step.button.label}") + ground, which


def terms_text(aim: Aim) -> str:
    """What else happens before the aim is looked at."""
    if aim.until == "activation":
        return "" if aim.activations == 1 else "You activate two models, one after the other."
    yours = "your activation" if aim.activations == 1 else "your two activations"
    theirs = "any enemy that is still to act does its worst"
    if aim.until == "reply":
        return f"After {yours}, one enemy does its worst."
    return f"After {yours}, {theirs}, and the round is played to its end."


def harm_text(before: Picture, after: Picture) -> str:
    """What an attack has done."""
    told = []
    for was, now in zip(before.models, after.models, strict=True):
        if was.base and (not now.base or (now.fallen and now.pose != was.pose)):
            told.append(f"{now.called} is {now.status}")
        elif now.health[0] < was.health[0]:
            told.append(f"{now.called} drops to {now.health[0]} {now.card.health}".strip())
    return f"{listed(told)}." if told else "Nobody falls."
