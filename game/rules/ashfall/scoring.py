"""Who has won, and why."""

from typing import NamedTuple

from game.engine.picture import Outcome
from game.engine.sides import BLUE, ORANGE, SEATS, other
from game.engine.text import count, side_name
from game.rules.ashfall.state import State

RELIC_POINTS = 2


class Tally(NamedTuple):
    relics: int
    foes_spent: int
    left: int

    @property
    def points(self) -> int:
        return RELIC_POINTS * self.relics + self.foes_spent


def tally(state: State, side: int) -> Tally:
    left = state.left(side)
    spent = sum(model.side != side and model.grit == 0 for model in state.models.values())
    return Tally(sum(len(model.relics) for model in left), spent, len(left))


def compare(ours: Tally, theirs: Tally) -> int:
    """1 for a win, -1 for a loss: the higher score; on equal scores, the side with fewer models left."""
    lead = ours.points - theirs.points or theirs.left - ours.left
    return (lead > 0) - (lead < 0)


def leader(state: State) -> int | None:
    return {1: BLUE, 0: None, -1: ORANGE}[compare(tally(state, BLUE), tally(state, ORANGE))]


def margin_of_victory(state: State) -> str:
    high, low = sorted((tally(state, side).points for side in SEATS), reverse=True)
    if high > low:
        return f"{count(high, 'point')} to {low}"
    if leader(state) is None:
        return f"{count(high, 'point')} each, and as many models left"
    return f"{count(high, 'point')} each, and a tie goes to the side with fewer models left"


def outcome(state: State) -> Outcome:
    blue, orange = tally(state, BLUE), tally(state, ORANGE)
    sheet = (
        (
            "Relics carried",
            *(f"{t.relics} × {RELIC_POINTS} = {t.relics * RELIC_POINTS}" for t in (blue, orange)),
        ),
        ("Enemy models spent", str(blue.foes_spent), str(orange.foes_spent)),
        ("Points", str(blue.points), str(orange.points)),
        ("Models left (fewer wins a tie)", str(blue.left), str(orange.left)),
    )
    rows = tuple((label, ours, theirs) for label, ours, theirs in sheet)
    if state.conceded is not None:
        return Outcome(
            other(state.conceded), f"{side_name(state.conceded)} conceded.", "conceded", state.round, rows
        )
    wiped = [side for side in SEATS if not state.left(side)]
    if not wiped:
        how, ending = "The ash has taken the table", "last round"
    else:
        who = "Neither side has a model" if len(wiped) == 2 else f"{side_name(wiped[0])} has no model"
        how, ending = f"{who} left", "wiped out"
    return Outcome(leader(state), f"{how}: {margin_of_victory(state)}.", ending, state.round, rows)
