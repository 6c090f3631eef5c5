"""Retinue positions, set out by hand."""

from msgspec.structs import replace

from game.engine.orders import Order
from game.engine.scenario import Setup
from game.engine.sides import model_id
from game.engine.warband import Warband
from game.parts.markers import MarkerState
from game.rules.retinue.state import Effect
from game.scenarios import SYSTEMS, scenario_for
from game.table.terrain import Kind, Table
from tests.rules.ashfall.games import block
from tests.rules.playing import advance, at_state, give

ENTRY_KEYS = ("role", "ancestry", "boosts", "feats", "spells", "changes", "fear", "leads")
HOUSE = block(20, 20, 26, 26, Kind.BUILDING)
"""An open ruin."""
FAR = (34, 34)


def man(at, *gear, effects=(), **details):
    """A Steady fighter. `details` are keys of its roster entry or fields of its state."""
    entry = {key: details.pop(key) for key in ENTRY_KEYS if key in details}
    if details.get("status") in ("Downed", "Stunned", "Out of Action"):
        details["wounds"] = 0
    effects = tuple(Effect(each) if isinstance(each, str) else Effect(*each) for each in effects)
    return {**entry, "gear": gear}, {"at": at, "effects": effects, **details}


def gone(status="Out of Action"):
    return man(None, status=status)


def fresh(scenario, blue, orange, *, pieces=(), domains=("Mortal", "Mortal"), rulings=None, options=None):
    """The scenario for those rosters. Their limits are not checked."""
    bands = tuple(
        Warband(
            "Test",
            "retinue",
            tuple({"name": model_id(side, n), **entry} for n, (entry, _) in enumerate(fighters)),
            {"domain": domains[side]},
        )
        for side, fighters in enumerate((blue, orange))
    )
    rulings = SYSTEMS["retinue"].default_rulings | (rulings or {})
    return scenario_for(Setup(scenario, Table(36, 36, tuple(pieces)), bands, rulings, options or {}))


def game(blue, orange, scenario="loot-the-dead", *, unicorn=None, **changes):
    """Round 1, Blue to activate. Blue had the initiative and took the north edge."""
    fixed = {key: changes.pop(key) for key in ("pieces", "domains", "rulings") if key in changes}
    played = fresh(scenario, blue, orange, **fixed)
    state = played.rules.start()
    placed = {model_id(s, n): each[1] for s, side in enumerate((blue, orange)) for n, each in enumerate(side)}
    for id, details in (placed | ({"n1": unicorn[1]} if unicorn else {})).items():
        z = played.board.surface(details["at"], trenches=False) if details["at"] else 0.0
        state.change(id, group="", z=z, **details)
    start = {"phase": "activate", "round": 1, "edge": "north", "location": state.location or "Ruins"}
    if scenario == "scorched-stores":
        piles = zip(
            changes.pop("stockpiles", ((18, 3), (18, 33))), changes.pop("lit_by", ("", "")), strict=True
        )
        start["stockpile"] = {
            f"stockpile-{side}": MarkerState(at, side, worked_by=tuple(lighter.split()))
            for side, (at, lighter) in enumerate(piles)
        }
    if changes.keys() & {"horn", "carrier"}:
        changes["horn"] = {"horn": MarkerState(changes.get("horn"), carrier=changes.pop("carrier", ""))}
    state = replace(state, **start | changes)
    assert played.rules.faults(state) == []
    return at_state(played, state)


def stockpiles(now):
    return tuple(each.at for _, each in sorted(now.state.stockpile.items()))


def throws(text):
    """Dice as the worked examples write them, such as "65421 / 5332"."""
    return [int(face) for face in text if face.isdigit()]


def do(now, verb, model="b1", target="", dice="", option=None):
    return give(now, order(now, verb, model, target, option), *throws(dice))


def order(now, verb, model="b1", target="", option=None):
    """With no option, that of the verb's first button."""
    if option is None:
        option = next((a.order.option for a in now.actions(model) if a.order.verb == verb), "")
    return Order(verb, model, target, (), option)


def route(now, model, *points, verb="move"):
    return Order(verb, model, route=(now.state.models[model].at, *points))


def refusal(now, verb, model="b1", target="", option=None):
    return now.why_not(order(now, verb, model, target, option)) or ""


def health(now, model):
    fighter = now.state.models[model]
    return fighter.wounds if fighter.active else fighter.status


def forecast(now, given):
    return now.scenario.presenter.forecast(now.state, given)


def notes(now, given):
    return " ".join(note.text for note in forecast(now, given).notes)


def round_end(now, *rolls):
    """Skips to the round's end and plays on to the next prompt. Each of `rolls` is one step's dice."""
    state = replace(now.state.copy(), phase="upkeep", activation=None)
    return play_on(at_state(now.scenario, state), *rolls)


class _Wanted(Exception):
    pass


def _wanted(dice):
    raise _Wanted


def play_on(now, *rolls):
    """The steps that nobody orders."""
    left = list(rolls)
    while not now.prompt and not now.outcome:
        try:
            now = now.after(Order("advance"), _wanted)
        except _Wanted:
            assert left, "a step wants more dice than the test gave"
            now = advance(now, *throws(left.pop(0)))
    assert not left, f"dice not rolled: {left}"
    return now


def spoils(now, side):
    return now.scenario.rules.fixtures.victory.spoils(now.scenario.rules.battle(now.state), side)
