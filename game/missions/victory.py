"""How a mission ends, and how it stands until then."""

from collections.abc import Iterator
from functools import cached_property

from game.engine.forecast import Note
from game.engine.mission import EndingEntry
from game.engine.picture import Outcome, Score, side_by_side
from game.engine.sides import SEATS, other
from game.engine.text import count, noun, plain, side_name
from game.missions.briefing import favoured, score_label, sentence, things
from game.missions.markers import action_verb
from game.missions.roles import has_role, is_first_edition
from game.missions.scoring import MissionScoring, in_enemy_zone
from game.missions.settled import Prospects
from game.parts.casualties import casualties
from game.parts.endings import last_round
from game.parts.scores import (
    models_left,
)
from game.skirmish.battle import AnyBattle
from game.skirmish.combat import CONCEDED
from game.skirmish.part import Ending
from game.skirmish.state import OVER, ModelState, Verdict
from game.skirmish.story import Happened, Story

_REASONS = {
    CONCEDED: "{loser} conceded.",
    "points": "{winner} was the first to the points needed.",
    "marker carried off": "{winner} carried off {marker}.",
    "marker destroyed": "{winner} destroyed {marker}.",
    "marker arrived": "{winner} brought {marker} home.",
    "marker freed": "{winner} freed {marker}.",
    "marker rescued": "{winner} brought {marker} to safety.",
    "leader out": "{loser} lost its leader.",
    "rout": "{loser} is routed.",
}
_LAST = {
    "last round": "The last {} is over",
    "called off": "The die has ended it",
    "table empty": "Nobody is left",
    "settled": "Nothing can change the result",
    "both at once": "Both sides got there at once",
}


class MissionVictory(MissionScoring):
    @cached_property
    def endings(self) -> tuple[Ending, ...]:  # type: ignore[override]
        return self._brought_about, last_round, self._cut_short, self._settled

    def _met(self, battle: AnyBattle) -> list[tuple[int, EndingEntry]]:
        return [
            (side, each)
            for each in self.mission.endings
            for side in SEATS
            if self.progress(each, battle, side) >= 1
        ]

    def _brought_about(self, battle: AnyBattle, round_over: bool) -> Verdict | None:
        if not (met := self._met(battle)):
            return None
        both = len({side for side, _ in met}) > 1
        return Verdict(self.leader(battle)[0], "both at once") if both else Verdict(met[0][0], met[0][1].when)

    def _cut_short(self, battle: AnyBattle, round_over: bool) -> Verdict | None:
        if round_over and self.CALLED_OFF[battle.state]:
            return Verdict(self.leader(battle)[0], "called off")
        empty = not self.mission.rounds and not any(models_left(battle, side) for side in SEATS)
        return Verdict(self.leader(battle)[0], "table empty") if empty else None

    def _settled(self, battle: AnyBattle, round_over: bool) -> Verdict | None:
        """Two sides that can still score against each other play out the rounds that the mission gives."""
        mission, gone = self.mission, not all(models_left(battle, side) for side in SEATS)
        played_out = mission.rounds and (mission.scores or not mission.endings)
        due = (gone or (round_over and not played_out)) and not is_first_edition(battle)
        if due and Prospects(self, battle).is_settled():
            return Verdict(self.leader(battle)[0], "settled")
        return None

    def if_it_ended(self, battle: AnyBattle) -> Verdict:
        return Verdict(self.leader(battle)[0], "last round")

    # What the screen shows

    def _margin_and_tie(self, battle: AnyBattle) -> str:
        if self.points(battle, 0) != self.points(battle, 1):
            return self.margin(battle)
        tie_break = self.leader(battle)[1]
        name = self.mission.tie_breaks[self.tie_breaks.index(tie_break)] if tie_break else ""
        level = self.margin(battle) if self.scores else "neither side has met its goal"
        return level + (f", and the tie goes to {favoured(name)}" if name else "")

    def outcome(self, battle: AnyBattle, verdict: Verdict) -> Outcome:
        winner, ending = verdict.winner, verdict.ending
        if winner is None or ending not in _REASONS:
            how = _LAST.get(ending, "It is over").format(battle.combat.round_word)
            reason = f"{how}: {self._margin_and_tie(battle)}."
        else:
            met = (things(each.marker, each.count) for _, each in self._met(battle) if each.when == ending)
            reason = _REASONS[ending].format(
                winner=side_name(winner), loser=side_name(other(winner)), marker=next(met, "the marker")
            )
        display = battle.combat.display
        aftermath = ((*display.spoils(battle, side), *casualties(battle, side)) for side in SEATS)
        sheet = (*self.sheet(battle), *side_by_side(*aftermath))
        return Outcome(winner, reason, ending, battle.state.round, sheet)

    def score(self, battle: AnyBattle, side: int) -> Score:
        points, assured = self.points(battle, side), self.assured(battle, side)
        if battle.state.phase == OVER:
            return Score(str(points), unit=noun(points, "point"))
        for ending in () if self.mission.scores else self.mission.endings:
            if ending.when.startswith("marker") and has_role(ending.side, battle, side):
                done = self.counted(ending.when, ending.marker, battle, side)
                return Score(str(done), unit=f"of {ending.count or 1} {ending.when.removeprefix('marker ')}")
        goals = [
            each.count or 1
            for each in self.mission.endings
            if each.when == "points" and has_role(each.side, battle, side)
        ]
        unit = f"of {count(min(goals), 'point')}" if goals else noun(assured, "point")
        return Score(str(assured), f"{points - assured:+} at the end" * (points != assured), unit)

    def standing(self, battle: AnyBattle) -> str:
        if battle.state.phase == OVER:
            return self.outcome(battle, battle.result()).reason
        aside, battle = " secret cards aside," if self.secrets.deck else "", self.with_this_round(battle)
        return f"If it ended now,{aside} {self.would_win(battle)}: {self._margin_and_tie(battle)}."

    def happened(self, battle: AnyBattle, story: Story) -> Iterator[Happened]:
        for number, score in enumerate(self.mission.scores):
            yield plain(score_label(score)), any(self.scored(number, battle, side) for side in SEATS)
        for number, action in enumerate(self.mission.actions):
            yield f"{action.name} ({action.marker})", story.ordered(action_verb(number))
        for name, kind in self.kinds.items():
            if kind.travelling:
                yield f"{name} moved", any(each.moved for each in kind.all(battle).values())
        for ending in self.mission.endings:
            met = any(self.progress(ending, battle, side) >= 1 for side in SEATS)
            yield plain(sentence(ending, self.mission)).rstrip("."), met

    def track(self, battle: AnyBattle) -> tuple[str, ...]:
        counts = any(each.when == "round end" and not each.secret for each in self.mission.scores)
        scored = [f"{blue}–{orange}" * counts for blue, orange in self.BY_ROUND[battle.state]]
        may = self.mission.may_end
        later = (
            "?" if may and n >= may.from_round else ""
            for n in range(len(scored) + 1, self.last_round(battle) + 1)
        )
        return (*scored, *later) if self.mission.rounds else ()

    def notes_at(self, battle: AnyBattle, model: ModelState, last: bool) -> Iterator[Note]:
        scores = (
            each for each in self.mission.scores if each.per == "model in enemy zone" and not each.secret
        )
        if any(has_role(each.side, battle, model.side) for each in scores) and in_enemy_zone(battle, model):
            yield Note("In the enemy's zone.", "good")

    def faults(self, battle: AnyBattle) -> Iterator[str]:
        state = battle.state
        # Retinue counts the points one step before its round ends.
        if len(self.BY_ROUND[state]) > state.round or not set(self.BANKED[state]) <= set(
            range(len(self.scores))
        ):
            yield "The points do not fit the mission."
