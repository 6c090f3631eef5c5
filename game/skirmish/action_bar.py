"""A side's buttons, each in a place and with a key that it keeps for the whole game."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from game.engine.orders import Action, Order
from game.skirmish.action import ActionRule
from game.skirmish.alternation import why_not_use
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState

Rule = ActionRule[Any, Any]


def action_bar(battle: AnyBattle, side: int, model: ModelState | None, offered: list[Action]) -> list[Action]:
    """A place for all that any model of the side could ever do. What is not `offered` now is refused."""
    band = [each for each in battle.state.models.values() if each.side == side]
    rules, left, bar = list(battle.fixtures.actions.values()), {a.order: a for a in offered}, []
    places = [(r, n, key) for r in rules if not r.in_place_of for n, key in enumerate(_keys(battle, band, r))]
    # Those with a key of their own are the usual ones. A second weapon's place is often blank.
    places.sort(key=lambda place: (place[0].listed_last, not place[2], place[1] > 0 and not place[2]))
    for rule, number, key in places:
        sharing = [rule, *(other for other in rules if other.in_place_of == rule.verb)]
        orders = [order for each in sharing if model and (order := _order(battle, model, each, number))]
        found = sorted((left.pop(o) for o in orders if o in left), key=lambda a: a.refusal is not None)
        shown = found[0] if found else _withheld(battle, band, model, rule, number)
        bar.append(replace(shown, key=key))
    for verb, side_action in battle.fixtures.side_actions.items():
        greyed = Action(
            Order(verb), verb.title(), icon=verb, refusal=side_action.why_not(battle) or "Not now."
        )
        bar.append(left.pop(Order(verb), greyed))
    return [*bar, *left.values()]


def _keys(battle: AnyBattle, band: list[ModelState], rule: Rule) -> Iterator[str]:
    """One for each place, from the model that needs the most places."""
    model = max(band, key=lambda each: len(list(rule.placed(battle, each))))
    for option in rule.placed(battle, model):
        yield rule.shortcut(battle, model, option)[1]


def _order(battle: AnyBattle, model: ModelState, rule: Rule, number: int) -> Order | None:
    options = list(rule.placed(battle, model))
    return Order(rule.verb, model.id, option=options[number]) if number < len(options) else None


def _withheld(
    battle: AnyBattle, band: list[ModelState], model: ModelState | None, rule: Rule, number: int
) -> Action:
    """A place for a second weapon stays blank for a model that has only one."""
    order = model and _order(battle, model, rule, number)
    if model and order and model.at:
        battle = battle.combat.activation.begun(battle, model)
        model = battle.now(model)
        refusal = why_not_use(battle, model, rule, order.option) or rule.not_offered
        return rule.button(battle, model, order.option, refusal)
    if model is None:
        refusal = f"Choose a {battle.combat.model_word} first."
    else:
        refusal = f"{battle.name(model)} " + ("is not on the table." if order else f"cannot {rule.name}.")
    options = {shared and shared.option for shared in (_order(battle, each, rule, number) for each in band)}
    common = options.pop() if number and len(options) == 1 else None
    label = rule.label(battle, band[0], common) if common else "" if number else rule.name
    return Action(Order(rule.verb), label, icon=rule.icon or rule.verb, refusal=refusal)
