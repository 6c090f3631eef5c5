"""What no game of Bloody Fog can come to, for checking a state that was read from a file."""

from collections.abc import Iterator

from game.engine.sides import SEATS
from game.rules.trench.bloody_fog import setting_up
from game.rules.trench.bloody_fog.reserves import FIRST_ENTRY
from game.rules.trench.bloody_fog.scoring import MOST_HOLDERS
from game.rules.trench.bloody_fog.state import Fog


def faults(fog: Fog) -> Iterator[str]:
    state = fog.state
    over, zoned = state.phase == "over", state.setting in ("deploy", "group")
    if state.first_to_place not in SEATS:
        yield "It names a side that does not exist."
    if state.turn and state.setting != "group":
        yield "The battle has begun before set-up is over."
    if state.setting != "cards" and state.cards == (None, None):
        yield "The Secret Objectives are missing."
    if sorted(state.homes or ()) != (["north", "south"] if zoned else []):
        yield "The home edges must be north and south, once the zones are chosen."
    rolled = (state.turn, state.phase not in ("initiative", "start")) > (FIRST_ENTRY, False)
    if sorted(state.flanks or ()) != (["east", "west"] if rolled else []) and not over:
        yield f"The A groups enter west and east, as rolled on turn {FIRST_ENTRY}."
    if set(state.origins) != {id for id, soldier in state.soldiers.items() if soldier.place != "reserves"}:
        yield "The record of how the models came on does not fit them."
    elif any(kill.by not in state.origins for kill in state.kills):
        yield "A kill is credited to a model in Reserves."
    if any(id not in state.soldiers or fog.kit(fog[id]).has("Infiltrator") for id in state.groups):
        yield "A group holds a model that cannot be in one."
    if state.turn and any(setting_up.to_group(fog, side) for side in SEATS):
        yield "A model in Reserves has no group."
    if state.phase == "setup" and _is_stuck(fog):
        yield "Set-up cannot go on from here."
    scored = len(state.points)
    if not max(0, state.turn - 1) <= scored <= max(0, state.turn - (not over)) or any(
        not 0 <= points <= MOST_HOLDERS + 1 for turn in state.points for points in turn
    ):
        yield "The points do not fit the turns played."
    if any(not 0 <= turns <= scored for turns in state.led_from_front):
        yield "A Leader has been at the front for more turns than were played."


def _is_stuck(fog: Fog) -> bool:
    state = fog.state
    if state.setting == "group":
        return not setting_up.to_group(fog, state.side)
    if any(soldier.place == "out" for soldier in state.soldiers.values()):
        return True
    return setting_up.to_place(fog, state.side) <= 0 or any(
        setting_up.to_place(fog, side) < 0 for side in SEATS
    )
