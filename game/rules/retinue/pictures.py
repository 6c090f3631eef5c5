"""A battle as the screen shows it."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from game.engine.picture import Card, Clock, Marker, Model, Picture, Rows, Token, Zone
from game.engine.sides import BLUE, ORANGE, SEATS, SIDE_NAMES
from game.engine.text import count, side_name
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import ATTRIBUTES, RADIUS
from game.rules.retinue.cards import stats_of
from game.rules.retinue.deployment import PHASES
from game.rules.retinue.movement import overlaps
from game.rules.retinue.state import Condition, Fighter
from game.table.bases import Base

_TOKENS: dict[Condition, tuple[str, str]] = {
    "Aiming": ("aiming", "Aiming"),
    "Bleeding": ("bleeding", "Bleeding"),
    "Braced": ("braced", "Braced: +1 Might defense die"),
    "Broken": ("broken", "Broken: it flees unless it rallies"),
    "Drained": ("spell", "Drained: −1 Mt, CC and M"),
    "Entangled": ("spell", "Entangled: no movement, Dodge or Shove"),
    "Fearsome": ("fear", "Nightmare Visage: Fear (6)"),
    "Frenzied": ("spell", "Frenzied: +3 Mt, −1 CC and RC"),
    "Groggy": ("pass", "Just come round: 1 action this round"),
    "Hidden": ("hidden", "Hidden"),
    "Misfired": ("broken", "Misfired: the gun is useless this round"),
    "Slowed": ("spell", "Slowed: 1 action in its next activation"),
}


def picture(battle: Battle, cards: dict[str, Card]) -> Picture:
    state = battle.state
    title = "Set-up" if state.phase in PHASES else f"Round {state.round}"
    return Picture(
        tuple(_model(battle, fighter, cards[fighter.id]) for fighter in state.fighters.values()),
        (*_buildings(battle), *battle.markers()),
        (*_zones(battle), *battle.zones()),
        Clock(title, state.round, battle.track()),
        (battle.score(BLUE), battle.score(ORANGE)),
        (*battle.facts(), *_facts(battle)),
        battle.standing(),
    )


def _model(battle: Battle, fighter: Fighter, card: Card) -> Model:
    state, full = battle.state, battle.profiles[fighter.id].attributes
    if fighter.effects or battle.attribute(fighter, "Sa") != full["Sa"]:
        card = replace(
            card, stats=stats_of({n: full[n] and battle.attribute(fighter, n) for n in ATTRIBUTES})
        )
    acting = state.acting is not None and state.acting.fighter == fighter.id
    return Model(
        fighter.id,
        fighter.side,
        card,
        fighter.base if fighter.at else None,
        _status(battle, fighter, acting),
        ready=bool(fighter.group) or (fighter.counts and not fighter.activated),
        active=acting,
        badge=str(fighter.wounds) if fighter.active else "",
        health=(fighter.wounds, full["W"]),
        pose=_pose(fighter),
        tokens=(*battle.tokens(fighter), *_tokens(battle, fighter)),
        tray=f"Group {fighter.group}" if fighter.group else "",
    )


def _status(battle: Battle, fighter: Fighter, acting: bool) -> str:
    if not fighter.active:
        return fighter.status
    if fighter.at is None:
        return f"Group {fighter.group}" if fighter.group else "Not yet here"
    if acting:
        return "Reacting" if battle.state.reaction else "Activating"
    return "Broken" if fighter.has("Broken") else "Activated" if fighter.activated else "Ready"


def _pose(fighter: Fighter) -> Literal["standing", "down", "stunned", "hidden"]:
    if fighter.status in ("Downed", "Stunned"):
        return "down" if fighter.status == "Downed" else "stunned"
    return "hidden" if fighter.has("Hidden") else "standing"


def _tokens(battle: Battle, fighter: Fighter) -> Iterator[Token]:
    if fighter.effects:
        yield from (Token(*shown) for name, shown in _TOKENS.items() if fighter.has(name))
        if tokens := battle.afflictions(fighter):
            yield Token("affliction", count(tokens, "Affliction"), str(tokens))
    turn = battle.state.activation
    if turn and turn.fighter == fighter.id and turn.dreads:
        yield Token("fear", "Afraid: it may go no nearer")
    if fighter.at and (hunters := [f for f in battle.state.on_table() if f.quarry == fighter.id]):
        yield Token("aiming", f"Marked Quarry of {' and '.join(map(battle.who, hunters))}")


def _buildings(battle: Battle) -> Iterator[Marker]:
    for index in battle.fixtures.buildings:
        look = "searched" if index in battle.state.searched else "unsearched"
        base = battle.ground.base_at(battle.ground.middles[index])
        if not any(overlaps(base.at, rect) for rect in battle.deadly_ground()):
            yield Marker(f"building-{index}", look, base, f"{look.title()} building")


def _zones(battle: Battle) -> Iterator[Zone]:
    state = battle.state
    if state.edge and state.phase in PHASES:
        for side in SEATS:
            yield Zone("side", f"{SIDE_NAMES[side]} deploys here", (battle.zone(side),), side=side)
    for fighter in state.on_table():
        if fear := battle.fear(fighter):
            yield Zone("guide", f'Fear {fear}"', ring=Base(fighter.base.at, fear + RADIUS), side=fighter.side)


def _facts(battle: Battle) -> Rows:
    state = battle.state
    rows = [("Location", state.location or "to be rolled")]
    if state.round:
        rows.append(("Initiative", side_name(state.initiative)))
    rows += [
        ("Pass tokens", f"{side_name(side)} {state.passes[side]}") for side in SEATS if state.passes[side]
    ]
    rows.append(("Unsearched buildings", str(len(battle.unsearched()))))
    if routing := [side_name(side) for side in SEATS if state.routing(side)]:
        rows.append(("Routing", " and ".join(routing)))
    return tuple(rows)
