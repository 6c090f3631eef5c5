"""The quarters of the table, victory points, and who has won."""

from collections.abc import Iterator
from functools import lru_cache

import shapely

from game.engine.forecast import Note, Tone
from game.engine.picture import Outcome, Rows, Score, Zone
from game.engine.sides import BLUE, ORANGE, SEATS, SIDE_NAMES, other
from game.engine.text import noun, side_name
from game.parts.endings import last_round
from game.parts.scores import MostPoints, Scoring, enemies_out, leader_out, models_left
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.combat import WIPED_OUT
from game.rules.trench.state import Soldier
from game.scenarios.bloody_fog.cards import CARDS
from game.scenarios.bloody_fog.marker import FIRST_SCORING, MARKER_POINTS, marker_on
from game.skirmish.stakes import Area, Stake
from game.skirmish.state import Verdict
from game.table.bases import Base, near
from game.table.board import Board
from game.table.lengths import within

OUTLYING = 8.0
QUARTERS_NEEDED = 3
SECONDARY_POINTS = 2
DEAD_POINTS = 4
"""For all of the enemy; for fewer, in proportion and rounded down."""
_A_QUARTER = (0.2, 0.3, 0.6, 0.7, 0.3)
"""What a quarter is worth, against all the points for three, by the number that a side holds."""


def outpost(board: Board, base: Base) -> tuple[bool, bool] | None:
    """The quarter that a standing model there would count for: whether it is east, and whether south."""
    east, south = base.at[0] - board.table.width / 2, base.at[1] - board.table.height / 2
    if within(min(abs(east), abs(south)), 0) or near(base, marker_on(board), OUTLYING):
        return None
    return east > 0, south > 0


def quarters_held(battle: TrenchBattle, side: int, but: Soldier | None = None) -> int:
    standing = (each for each in battle.state.roster(side) if each.standing and each is not but)
    return len({outpost(battle.board, each.base) for each in standing} - {None})


def _three_quarters(battle: TrenchBattle, side: int) -> bool:
    return quarters_held(battle, side) >= QUARTERS_NEEDED


@lru_cache(maxsize=16)
def _outposts(board: Board) -> tuple[Area, ...]:
    """For each quarter, where the centre of a usual base counts for it."""
    marker, width, height = marker_on(board), board.table.width / 2, board.table.height / 2
    middle = shapely.Point(marker.at).buffer(marker.radius + OUTLYING + 0.5)
    return tuple(
        Area(shapely.box(x, y, x + width, y + height) - middle) for x in (0, width) for y in (0, height)
    )


def _dead(battle: TrenchBattle, side: int) -> int:
    return DEAD_POINTS * enemies_out(battle, side) // len(battle.state.roster(other(side)))


def _wiped_out(battle: TrenchBattle, round_over: bool) -> Verdict | None:
    return None if all(models_left(battle, side) for side in SEATS) else Verdict(None, WIPED_OUT)


class FogVictory(MostPoints[TrenchBattle, Soldier]):
    scores = (
        Scoring("At the marker", MARKER_POINTS.banked),
        Scoring("Enemies dead", _dead),
        Scoring("Enemy Leader", leader_out),
        Scoring("Secret Objective", CARDS.points),
        Scoring("Three quarters held", _three_quarters, SECONDARY_POINTS),
    )
    decisive_lead, staked = 30.0, (_three_quarters,)
    endings = (_wiped_out, last_round)

    def last_round(self, battle: TrenchBattle) -> int:
        return battle.fixtures.numbers.turns

    def if_it_ended(self, battle: TrenchBattle) -> Verdict:
        return Verdict(self.leader(battle)[0], "last turn")

    def stakes(self, battle: TrenchBattle) -> Iterator[Stake]:
        """Only late on. Each quarter is worth more, the more that a side already holds."""
        left = battle.rounds_left() or 0
        if left <= 1:
            blue, orange = (
                battle.prize(_three_quarters, side) * _A_QUARTER[quarters_held(battle, side)] / (1 + left)
                for side in SEATS
            )
            for area in _outposts(battle.board):
                yield Stake("a quarter of the table", area, ((blue,), (orange,)), can_wait=left)

    def outcome(self, battle: TrenchBattle, verdict: Verdict) -> Outcome:
        ending, beaten = verdict.ending, [side_name(side) for side in SEATS if battle.state.defeats[side]]
        if len(beaten) == 1:
            reason = f"{beaten[0]} {'was ' * (ending == WIPED_OUT)}{ending}, which loses whatever the score."
        else:
            how = (
                f"Both warbands {'were ' * (ending == WIPED_OUT)}{ending}"
                if beaten
                else "The last turn is over"
            )
            reason = f"{how}: {self.margin(battle, 'VP')}."
        return Outcome(verdict.winner, reason, ending, battle.state.round, self.sheet(battle))

    def sheet(self, battle: TrenchBattle) -> tuple[tuple[str, str, str], ...]:
        def column(side: int) -> list[str]:
            _, dead, leader, secret, secondary = (each.of(battle, side) for each in self.scores)
            fallen, card = (
                f"{enemies_out(battle, side)} of {len(battle.state.roster(other(side)))}",
                CARDS.card(battle, side),
            )
            rest = (
                f"{dead} ({fallen})",
                leader,
                f"{card.title}: {secret}" if card else "not shown",
                secondary,
            )
            return ["", *map(str, rest), str(self.points(battle, side))]

        by_turn = enumerate(MARKER_POINTS.BY_ROUND[battle.state], 1)
        turns = [
            (f"Turn {turn}", str(blue), str(orange))
            for turn, (blue, orange) in by_turn
            if turn >= FIRST_SCORING
        ]
        labels = ("At the end", *(each.label for each in self.scores[1:]), "Victory points")
        heading = [("At the marker", "", "")] if turns else []
        return (*heading, *turns, *zip(labels, column(BLUE), column(ORANGE), strict=True))

    def score(self, battle: TrenchBattle, side: int) -> Score:
        points, banked = self.points(battle, side), MARKER_POINTS.banked(battle, side)
        if battle.state.phase == "over":
            return Score(str(points), unit=noun(points, "victory point"))
        notes = [f"+{points - banked} at the end"] * (points > banked) + ["Shaken"] * battle.state.shaken[
            side
        ]
        return Score(str(banked), ", ".join(notes), noun(banked, "victory point"))

    def standing(self, battle: TrenchBattle) -> str:
        if battle.state.phase == "over":
            return self.outcome(battle, battle.result()).reason
        battle = MARKER_POINTS.with_this_round(battle)
        return f"If it ended now, secret cards aside, {self.would_win(battle)}: {self.margin(battle, 'VP')}."

    def track(self, battle: TrenchBattle) -> tuple[str, ...]:
        scored = [f"{blue}–{orange}" for blue, orange in MARKER_POINTS.BY_ROUND[battle.state]]
        return ("–", *[*scored, *["VP"] * (self.last_round(battle) - len(scored))][1:])

    def facts(self, battle: TrenchBattle) -> Rows:
        held = ", ".join(f"{SIDE_NAMES[side]} {quarters_held(battle, side)}" for side in SEATS)
        return ((f"Quarters (needs {QUARTERS_NEEDED})", held),) if battle.state.round else ()

    def zones(self, battle: TrenchBattle) -> Iterator[Zone]:
        marker, east, south = marker_on(battle.board), battle.table.width, battle.table.height
        yield Zone("fog", rects=((0, 0, east, south),))
        yield Zone(
            "guide", f'{OUTLYING:g}"', ring=Base(marker.at, marker.radius + OUTLYING, marker.z), optional=True
        )
        yield Zone("guide", line=((east / 2, 0), (east / 2, south)), optional=True)
        yield Zone("guide", line=((0, south / 2), (east, south / 2)), optional=True)

    def notes_at(self, battle: TrenchBattle, soldier: Soldier, last: bool) -> Iterator[Note]:
        held = quarters_held(battle, soldier.side)
        if held > quarters_held(battle, soldier.side, but=soldier):
            tone: Tone = "good" if held >= QUARTERS_NEEDED else "plain"
            yield Note(f"Holds a quarter: {held} held, {QUARTERS_NEEDED} needed at the end.", tone)

    def losses_at(self, battle: TrenchBattle, soldier: Soldier, before: TrenchBattle) -> Iterator[Note]:
        if quarters_held(battle, soldier.side) < QUARTERS_NEEDED <= quarters_held(before, soldier.side):
            yield Note("Gives up a quarter that the Secondary Objective needs.", "bad")

    def faults(self, battle: TrenchBattle) -> Iterator[str]:
        if battle.state.phase != "over" and _wiped_out(battle, False):
            yield "The game goes on though a side has lost."


VICTORY = FogVictory()
