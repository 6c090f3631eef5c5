"""A battle as the screen shows it."""

import math
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from game.engine.forecast import Note
from game.engine.picture import NOT_YET_HERE, Model, Rows, Token, Zone
from game.engine.sides import NEUTRAL, SEATS
from game.engine.text import count, listed, side_name
from game.rules.retinue import morale
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.forecasts import forecast
from game.rules.retinue.ground import SIGHTING, describe
from game.rules.retinue.state import USUAL_PRIZE, Fighter
from game.rules.retinue.tables import ATTRIBUTES, CONDITIONS, RADIUS
from game.rules.retinue.warband.cards import stats_of
from game.rules.retinue.warband.words import condition_text
from game.skirmish.combat import Display
from game.table.bases import Base

_TOKENS: dict[str, tuple[str, str]] = {
    "Aiming": ("aiming", "Aiming"),
    "Bleeding": ("bleeding", "Bleeding"),
    "Braced": ("braced", "Braced: +1 Might defense die"),
    "Broken": ("broken", "Broken: it flees unless it rallies"),
    "Groggy": ("pass", "Just come round: 1 action this round"),
    "Hidden": ("hidden", "Hidden"),
    "Misfired": ("broken", "Misfired: the gun is useless this round"),
    **{
        name: ("fear" if name == "Fearsome" else "spell", f"{name}: {condition_text(name)}")
        for name in CONDITIONS
        if name != "Withered"  # It shows as three Afflictions.
    },
}


class RetinueDisplay(Display[RetinueBattle, Fighter]):
    sighting, felled, high_ground = SIGHTING, "Downed or worse", math.inf
    fallen_word = "Downed or Stunned"

    def morale(self, battle: RetinueBattle, side: int) -> str:
        state = battle.state
        lost = state.tally(side, "Stunned", "Out of Action")
        return (
            f"{lost} lost, {'routing' if state.routing(side) else f'routs at {state.breaking_point(side)}'}"
        )

    def spoils(self, battle: RetinueBattle, side: int) -> Rows:
        relics = USUAL_PRIZE.relics if battle.result().winner == side else 0
        return ("Taken home", ""), ("Relics, for winning", str(relics))

    def model(self, battle: RetinueBattle, fighter: Fighter) -> Model:
        card, full = battle.fixtures.cards[fighter.id], battle.profiles[fighter.id].attributes
        if fighter.effects or any(battle.perks(fighter, each) for each in battle.fixtures.shared_perks):
            card = replace(
                card, stats=stats_of({n: full[n] and battle.attribute(fighter, n) for n in ATTRIBUTES})
            )
        tray = (
            f"Group {fighter.group}"
            if fighter.group
            else "Reserves" * (fighter.waiting and fighter.side != NEUTRAL)
        )
        return Model(
            fighter.id,
            fighter.side,
            card,
            fighter.base if fighter.at else None,
            tray or _status(battle, fighter),
            ready=(bool(tray) or fighter.can_act) and not fighter.activated,
            badge=str(fighter.wounds) if fighter.active else "",
            health=(fighter.wounds, full["W"]),
            pose=_pose(fighter),
            tray=tray,
        )

    def tokens(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Token]:
        if fighter.effects:
            yield from (Token(*shown) for name, shown in _TOKENS.items() if fighter.has(name))
            if tokens := battle.afflictions(fighter):
                yield Token("affliction", count(tokens, "Affliction"), str(tokens))
        turn = battle.state.activation
        if turn and turn.fighter == fighter.id and turn.dreads:
            yield Token("fear", "Afraid: it may go no nearer")
        if fighter.at and (hunters := [f for f in battle.state.on_table() if f.quarry == fighter.id]):
            yield Token("aiming", f"Marked Quarry of {' and '.join(map(battle.name, hunters))}")

    def zones(self, battle: RetinueBattle) -> Iterator[Zone]:
        for fighter in battle.state.on_table():
            if fear := battle.fear(fighter):
                yield Zone(
                    "guide", f'Fear {fear}"', ring=Base(fighter.base.at, fear + RADIUS), side=fighter.side
                )

    def facts(self, battle: RetinueBattle) -> Rows:
        state = battle.state
        rows = [("Initiative", side_name(state.initiative))] if state.round else []
        rows += [
            ("Pass tokens", f"{side_name(side)} {state.passes[side]}") for side in SEATS if state.passes[side]
        ]
        return tuple(rows)

    def notes_at(self, battle: RetinueBattle, fighter: Fighter, last: bool) -> Iterator[Note]:
        if pinners := battle.pinners(fighter):
            yield Note(f"Pinned by {listed([battle.name(each) for each in pinners])}.")
        if sources := morale.frights(battle, fighter):
            yield Note(
                f"Activating here, it checks Fear of {listed([battle.name(each) for each in sources])}.",
                "bad",
            )

    describe = staticmethod(describe)
    forecast = staticmethod(forecast)


def _status(battle: RetinueBattle, fighter: Fighter) -> str:
    if not fighter.standing:
        return NOT_YET_HERE if fighter.waiting else fighter.status
    if fighter is battle.state.acting:
        return "Reacting" if battle.state.reaction else "Activating"
    return "Broken" if fighter.has("Broken") else "Activated" if fighter.activated else "Ready"


def _pose(fighter: Fighter) -> Literal["standing", "down", "stunned", "hidden"]:
    if fighter.status in ("Downed", "Stunned"):
        return "down" if fighter.status == "Downed" else "stunned"
    return "hidden" if fighter.has("Hidden") else "standing"
