"""Positions of Bloody Fog, set out by hand. Blue's home is north, and Blue is to activate."""

from typing import NamedTuple

from game.engine.events import Rolled
from game.engine.orders import ANSWER, Order
from game.engine.scenario import Setup
from game.engine.warband import Warband
from game.rules.trench.warband.armoury import PROFILES, PROTECTION, WEAPONS
from game.rules.trench.warband.system import TRENCH
from game.scenarios import scenario_for
from game.table.terrain import Kind, Piece, Table
from tests.rules.playing import at_state, give

OUT = "out"


class Man(NamedTuple):
    where: object
    entries: dict
    state: dict


def man(where, *kit, **state):
    """`where` is a point, OUT, or a group in Reserves ("" for none). `kit` may name a profile too."""
    assert all(item in PROFILES or item in WEAPONS or item in PROTECTION for item in kit)
    entries = {
        "profile": next((item for item in kit if item in PROFILES), "Rifleman"),
        "weapons": tuple(item for item in kit if item in WEAPONS),
        "protection": tuple(item for item in kit if item in PROTECTION),
    }
    return Man(where, entries, state)


def block(west, north, east, south, kind=Kind.WALL, height=None):
    outline = ((west, north), (east, north), (east, south), (west, south))
    return Piece(0, kind, outline, kind.default_height if height is None else height)


def _led(men):
    """A warband without an Officer gets one in Reserves."""
    men = [each if isinstance(each, Man) else man(each) for each in men]
    return men if any(m.entries["profile"] == "Officer" for m in men) else [*men, man("B", "Officer")]


def scenario_of(blue, orange, pieces=(), rulings=None):
    warbands = tuple(
        Warband(
            "Test", "trench", tuple({"name": f"{side}{n}", **m.entries} for n, m in enumerate(_led(men), 1))
        )
        for side, men in zip("BO", (blue, orange), strict=True)
    )
    table = Table(36, 36, tuple(Piece(n, p.kind, p.outline, p.height) for n, p in enumerate(pieces, 1)))
    return scenario_for(Setup("bloody-fog", table, warbands, {**TRENCH.default_rulings, **(rulings or {})}))


def game(blue, orange, *pieces, turn=1, rulings=None, **changes):
    """A bare point is an unarmed Rifleman. From turn 2, Blue's group A has the west edge."""
    scenario = scenario_of(blue, orange, pieces, rulings)
    state = scenario.rules.start()
    for soldier, (where, _, own) in zip(state.models.values(), [*_led(blue), *_led(orange)], strict=True):
        if where in ("A", "B"):
            state.groups[soldier.id] = where
        elif where:
            state.origins[soldier.id] = own.get("origin", "deployed")
            soldier.place = OUT if where == OUT else "table"
            if where != OUT:
                soldier.base = scenario.rules.battle(state).spot(where, soldier.base.radius)
        for key in own.keys() - {"origin"}:
            setattr(soldier, key, own[key])
    state.phase, state.setting, state.round, state.homes = "activations", "group", turn, ("north", "south")
    state.cards, state.points = ("close-work", "close-work"), ((0, 0),) * (turn - 1)
    state.flanks = ("west", "east") if turn > 1 else None
    for key, value in changes.items():
        setattr(state, key, value)
    return at_state(scenario, state)


def soldier(now, id):
    return now.state.models[id]


def fog(now):
    return now.scenario.rules.battle(now.state)


def move(now, *route, model="b1", style=""):
    return Order("move", model, route=(soldier(now, model).base.at, *route), option=style)


def shoot(weapon, target="o1", model="b1"):
    if isinstance(target, str):
        return Order("shoot", model, target, option=weapon)
    return Order("shoot", model, route=(target,), option=weapon)


def fight(weapon, target="o1", model="b1"):
    return Order("fight", model, target, option=weapon)


def charge(target="o1", style=""):
    return Order("charge", "b1", target, option=style)


def enter(at, model="b1"):
    return Order("enter", model, route=(at,))


def answer(now, option, *faces):
    return give(now, Order(ANSWER, option=option), *faces)


def net(now, order):
    """The net DICE to hit that the odds card shows."""
    return int(
        dict(now.scenario.presenter.forecast(now.state, order).modifiers)["To hit"]
        .split()[0]
        .replace("−", "-")
    )


def hurt(now, id="o1"):
    """A model's condition and Blood."""
    model = soldier(now, id)
    return OUT if model.place == OUT else ("down" if model.down else "up", model.blood)


def is_active(now, id="b1"):
    return now.state.activation is not None and now.state.activation.model == id


def verdicts(now):
    return " ".join(event.verdict for event in now.events if isinstance(event, Rolled))


DASH, RETREAT, END = Order("dash", "b1"), Order("retreat", "b1"), Order("end", "b1")
HIT, MISS = (3, 4), (1, 2)
FAR = (33, 33)
