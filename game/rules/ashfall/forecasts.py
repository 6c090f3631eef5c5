"""What an order would do. Each answer comes from running the rule itself."""

from fractions import Fraction

from game.engine.forecast import Chance, Forecast, Note
from game.engine.odds import branches, tally
from game.engine.orders import Order
from game.engine.referee import Referee
from game.rules.ashfall.rules import Rules
from game.rules.ashfall.state import Model, State
from game.rules.ashfall.track import LAST_ROUND
from game.table.bases import Base, gap
from game.table.lengths import Point


def forecast(rules: Rules, state: State, order: Order) -> Forecast:
    refusal = rules.why_not(state, order)
    model, foe = state.models.get(order.model), state.models.get(order.target)
    if model is None or model.at is None:
        return Forecast(refusal=refusal)
    if order.verb in ("move", "end"):
        at = order.route[-1] if order.route else model.at
        return Forecast(refusal=refusal, notes=() if refusal else _ash_notes(rules, state, model, at))
    if order.verb == "seize" and order.target in state.relics:
        relic = Base(state.relics[order.target])
        notes = (Note("Worth 2 points at the end.", "good"), Note("It costs the action: no shot or blow."))
        lines = rules.lines(model, "seize", relic)
        return Forecast(
            "Seize the relic", refusal, gap(model.base, relic), lines, notes=() if refusal else notes
        )
    if foe is None or foe.at is None:
        return Forecast(refusal=refusal)
    return Forecast(
        f"{order.verb.title()} {rules.who(foe)}",
        refusal,
        gap(model.base, foe.base),
        rules.lines(model, order.verb, foe.base),
        (("Grit", f"{model.grit} v {foe.grit}"), ("A tie", "goes to the defender")),
        () if refusal else _chances(rules, state, order, model, foe),
    )


def _chances(rules: Rules, state: State, order: Order, model: Model, foe: Model) -> tuple[Chance, ...]:
    def hurt(referee: Referee) -> str:
        after = state.copy()
        rules.obey(after, order, referee)
        return next((m.id for m in (foe, model) if after.models[m.id].grit < m.grit), "")

    odds = tally(branches(hurt), lambda id: id)
    chances = (
        Chance(
            "they are spent" if foe.grit == 1 else "they drop 1 Grit", odds.get(foe.id, Fraction(0)), "good"
        ),
        Chance("a miss", odds.get("", Fraction(0))),
        Chance(
            "you are spent" if model.grit == 1 else "you drop 1 Grit", odds.get(model.id, Fraction(0)), "bad"
        ),
    )
    return tuple(chance for chance in chances if chance.odds)


def _ash_notes(rules: Rules, state: State, model: Model, at: Point) -> tuple[Note, ...]:
    if state.round == LAST_ROUND or not rules.track.ash_in(state.round + 1):
        return ()

    def fall(referee: Referee) -> Model:
        after = state.copy()
        after.change(model.id, at=at)
        rules.ash_falls(after, state.round + 1, referee)
        return after.models[model.id]

    later = next(branches(fall)).result
    if later.grit == model.grit:
        return (Note("Clear of next round's ash.", "good"),)
    fate = "is spent" if later.grit == 0 else f"drops to Grit {later.grit}"
    notes = [Note(f"In next round's ash: {rules.who(model)} {fate}.", "bad")]
    if model.relics and rules.track.buries_in(state.round + 1):
        notes.append(Note("The ash buries the relics that it carries.", "bad"))
    return tuple(notes)
