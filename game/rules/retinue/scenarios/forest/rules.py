"""The Forest Creeps Ever Onward: loot, and get out before the trees come."""

from collections.abc import Iterator
from typing import ClassVar

from game.engine.dice import Total
from game.engine.events import Rolled, Throw
from game.engine.forecast import Note
from game.engine.picture import Rect, Rows, Score, Zone
from game.engine.procedures import opposite, strip
from game.engine.sides import BLUE, NEUTRAL, ORANGE, SEATS
from game.engine.text import bold, count, side_name
from game.rules.retinue.battle import Battle
from game.rules.retinue.harm import lay_low
from game.rules.retinue.movement import overlaps
from game.rules.retinue.state import Fighter, Haul, State, Verdict
from game.table.lengths import Point
from game.table.terrain import EDGES, Edge

CREEP = 6
LAST_ROUND = 6
PRIZE = Haul(relics=2)
_TREE_LINE = 0.4
"""How deep the trees are drawn before they move."""


class ForestState(State, kw_only=True):
    forest: Edge | None = None
    depth: int = 0


class ForestBattle(Battle):
    state: ForestState
    location, last_round = "Hidden Grove", LAST_ROUND
    endings: ClassVar = {
        "more relics": "{winner} looted more Relics.",
        "more escaped": "Level on Relics, and more of {winner}'s fighters Escaped.",
        "level": "Level on Relics and on Escaped fighters.",
    }

    def flanks(self) -> tuple[Edge, Edge]:
        """Left and right, for the side that had the initiative at set-up."""
        left = EDGES[EDGES.index(self.home(self.state.first)) - 3]
        return left, opposite(left)

    def open_edges(self) -> tuple[Edge, ...]:
        return tuple(edge for edge in EDGES if edge != self.state.forest)

    def deadly_ground(self) -> tuple[Rect, ...]:
        return (strip(self.table, self.state.forest, self.state.depth),) if self.state.forest else ()

    def next_strips(self) -> list[Rect]:
        """All that the forest may cover when this round ends."""
        edges = (self.state.forest,) if self.state.forest else self.flanks()
        return [strip(self.table, edge, self.state.depth + CREEP) for edge in edges]

    def is_doomed(self, at: Point) -> bool:
        return any(overlaps(at, rect) for rect in self.next_strips())

    def hazard(self) -> bool:
        state = self.state
        if state.forest is None:
            number, faces = self.referee.roll(Total(1))
            state.forest = self.flanks()[number > 3]
            hand = f"{side_name(state.first)}'s {'right' if number > 3 else 'left'}"
            verdict = bold(f"From the {state.forest}, on {hand}.")
            self.referee.tell(Rolled("Where the forest comes from", (Throw(NEUTRAL, faces),), verdict))
        state.depth = CREEP * state.round
        self.say(bold(f'The forest reaches {state.depth}" in.'))
        [forest] = self.deadly_ground()
        for fighter in state.on_table():
            if overlaps(fighter.base.at, forest):
                lay_low(self, fighter, "Out of Action")
        return False

    def tally(self, side: int) -> tuple[int, int]:
        return self.state.looted[side].relics, self.state.tally(side, "Escaped")

    def verdict(self) -> Verdict:
        blue, orange = map(self.tally, SEATS)
        if blue == orange:
            return Verdict(None, "level")
        return Verdict(
            BLUE if blue > orange else ORANGE, "more escaped" if blue[0] == orange[0] else "more relics"
        )

    def ends_at_once(self) -> Verdict | None:
        return None if self.state.on_table() else self.verdict()

    def ends_with_round(self) -> Verdict | None:
        """By the last round the forest has emptied the table."""
        return self.verdict() if self.state.round == LAST_ROUND else None

    def rewards(self, side: int) -> Iterator[tuple[str, Haul]]:
        yield "For winning", PRIZE if self.has_won(side) else Haul()

    def deciders(self, side: int) -> Rows:
        relics, escaped = self.tally(side)
        return ("Relics looted", str(relics)), ("Escaped (more wins a tie)", str(escaped))

    def faults(self) -> Iterator[str]:
        state = self.state
        if state.forest and (state.edge is None or state.forest not in self.flanks()):
            yield "The forest comes from a deployment edge."
        if state.depth not in (CREEP * max(0, state.round - 1), CREEP * state.round) or (
            bool(state.depth) != bool(state.forest)
        ):
            yield "The forest's depth does not fit the round."

    def score(self, side: int) -> Score:
        relics, escaped = self.tally(side)
        return Score(str(relics), f"{count(relics, 'Relic')}, {escaped} Escaped")

    def standing(self) -> str:
        verdict = self.verdict()
        if verdict.winner is None:
            return "If it ended now, it would be a draw."
        why = "Relics" if verdict.ending == "more relics" else "Escaped fighters"
        return f"If it ended now, {side_name(verdict.winner)} would win on {why}."

    def track(self) -> tuple[str, ...]:
        return tuple(f'{CREEP * (number + 1)}"' for number in range(LAST_ROUND))

    def facts(self) -> Rows:
        state = self.state
        if state.forest is None:
            return (("Forest", f'{CREEP}" from one flank when round 1 ends'),)
        later = min(state.depth + CREEP, CREEP * LAST_ROUND)
        return (("Forest", f'{state.depth}" from the {state.forest}, {later}" next'),)

    def zones(self) -> Iterator[Zone]:
        state = self.state
        if state.edge is None:
            return
        if state.forest is None:
            trees = tuple(strip(self.table, edge, _TREE_LINE) for edge in self.flanks())
            yield Zone("forest", "", trees)
            yield Zone("danger", "Either strip may be forest next", tuple(self.next_strips()))
            return
        yield Zone("forest", f'Forest: {state.depth}"', self.deadly_ground())
        if state.depth < CREEP * LAST_ROUND:
            rest = strip(self.table, opposite(state.forest), self.table.width - state.depth)
            [reached] = self.next_strips()
            band = (*map(max, reached[:2], rest[:2]), *map(min, reached[2:], rest[2:]))
            west, north, east, south = band
            yield Zone("danger", "Forest when this round ends", ((west, north, east, south),))

    def notes_at(self, fighter: Fighter, last: bool) -> Iterator[Note]:
        if not self.is_doomed(fighter.base.at):
            yield Note("Clear of the forest this round.", "good")
        elif self.state.forest:
            yield Note("The forest takes this spot when the round ends: Out of Action.", "bad", last)
        else:
            yield Note("An even chance that the forest takes this spot when the round ends.", "bad", last)

    def notes_on_escape(self, fighter: Fighter) -> Iterator[Note]:
        yield Note("It is safe, and counts in the tie-break.", "good")
        if not self.state.friends(fighter) and (left := len(self.unsearched())):
            yield Note(f"It is your last fighter, and leaves {count(left, 'building')} unsearched.")
