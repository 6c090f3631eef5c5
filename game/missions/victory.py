"""A mission's scores, secret cards, endings and tie-breaks."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import shapely

from game.engine.dice import Target
from game.engine.events import Rolled, Throw
from game.engine.forecast import Note
from game.engine.mission import FOR_GOOD, MOST_ROUNDS, EndingEntry, Mission, ScoreEntry
from game.engine.picture import Outcome, Score
from game.engine.sides import NEUTRAL, SEATS, other
from game.engine.text import bold, count, noun, plain, side_name, typed
from game.missions.briefing import favoured, score_label, score_sentence, sentence
from game.missions.markers import MissionMarkers, action_verb
from game.missions.neutrals import MissionNeutrals
from game.missions.prizes import ENDING, Prizes
from game.missions.roles import FIRST_ROLE, has_role, layout_in, role_of
from game.parts.endings import last_round
from game.parts.exits import Exits
from game.parts.scores import (
    MostPoints,
    RoundScores,
    Scoring,
    enemies_out,
    leader_out,
    models_escaped,
    models_left,
)
from game.parts.secrets import Objective, SecretCards
from game.skirmish.battle import AnyBattle
from game.skirmish.combat import CONCEDED
from game.skirmish.stakes import Count, Stake, for_side
from game.skirmish.state import OVER, ModelState, Stored, Verdict
from game.skirmish.story import Happened, Story

_REASONS = {
    CONCEDED: "{loser} conceded.",
    "points": "{winner} was the first to the points needed.",
    "marker carried off": "{winner} carried off the {marker}.",
    "marker destroyed": "{winner} destroyed the {marker}.",
    "marker arrived": "{winner} brought the {marker} home.",
    "leader out": "{loser} lost its leader.",
    "rout": "{loser} is routed.",
}
_LAST = {
    "last round": "The last {} is over",
    "called off": "The die has ended it",
    "table empty": "Nobody is left",
    "both at once": "Both sides got there at once",
}


class MissionCards(SecretCards[AnyBattle, Any]):
    def __init__(self, victory: "MissionVictory") -> None:
        self.victory, scores = victory, victory.mission.scores
        names = dict.fromkeys(each.secret for each in scores if each.secret)
        super().__init__({name: Objective(typed(name), "", self._worth) for name in names})

    def _scores(self, battle: AnyBattle, side: int, card: str | None) -> list[ScoreEntry]:
        return [
            each
            for each in self.victory.mission.scores
            if each.secret == card and has_role(each.side, battle, side)
        ]

    def _worth(self, battle: AnyBattle, side: int) -> int:
        scores = enumerate(self.victory.mission.scores)
        return sum(self.victory.scored(index, battle, side) for index, each in scores if each.secret)

    def open_to(self, battle: AnyBattle, side: int) -> list[str]:
        return [name for name in self.deck if self._scores(battle, side, name)]

    def text(self, battle: AnyBattle, side: int, card: Objective) -> str:
        own = self._scores(battle, side, self.cards[battle.state][side])
        sentences = " ".join(score_sentence(each, battle.combat.round_word, aside=False) for each in own)
        return super().text(battle, side, card._replace(text=sentences))

    def faults(self, battle: AnyBattle) -> Iterator[str]:
        if any(card not in (None, *self.deck) for card in self.cards[battle.state]):
            yield "A secret card is not in the deck."


class MissionVictory(MostPoints[AnyBattle, Any], RoundScores[AnyBattle, Any]):
    BANKED = Stored[dict[int, tuple[int, int]]]("banked", dict[int, tuple[int, int]], {})
    """Of each score counted every round, by its place in the list. Secret ones are counted for both sides."""
    CALLED_OFF = Stored("called_off", bool, False)
    stored = (RoundScores.BY_ROUND, BANKED, CALLED_OFF)
    flight_loses = False

    def __init__(
        self,
        mission: Mission,
        kinds: Mapping[str, MissionMarkers],
        exits: Exits[Any, Any],
        neutrals: MissionNeutrals,
    ) -> None:
        self.mission, self.kinds, self.exits, self.beasts = mission, kinds, exits, neutrals
        self.secrets = MissionCards(self)
        self.scores = tuple(
            Scoring(score_label(each), partial(self.scored, n)) for n, each in enumerate(mission.scores)
        )
        self.tie_breaks = tuple(map(self._tie_break, mission.tie_breaks))
        self.endings = (self._brought_about, last_round, self._cut_short)
        self._priced: dict[object, tuple[Prizes, list[dict[Count, float]]]] = {}

    # Counting

    def markers_for(self, name: str) -> list[MissionMarkers]:
        return [self.kinds[name]] if name else list(self.kinds.values())

    def counted(self, per: str, marker: str, battle: AnyBattle, side: int) -> int:
        match per:
            case "model escaped":
                return self.exits.escaped(battle, side)
            case "model in enemy zone":
                return _in_enemy_zone(battle, side)
            case "enemy out":
                return enemies_out(battle, side)
            case "leader out":
                return leader_out(battle, side)
            case "neutral out":
                return self.beasts.felled(battle, side)
        return sum(kind.counts[per](battle, side) for kind in self.markers_for(marker))

    def counting(self, entry: ScoreEntry, battle: AnyBattle, side: int) -> int:
        """The points from counting it now, whatever the side's card."""
        if not has_role(entry.side, battle, side) or battle.state.round < entry.from_round:
            return 0
        return entry.points_for(self.counted(entry.per, entry.marker, battle, side))

    def applies(self, entry: ScoreEntry, battle: AnyBattle, side: int) -> bool:
        """A card that the state does not show scores nothing."""
        return has_role(entry.side, battle, side) and entry.secret in (
            "",
            self.secrets.cards[battle.state][side],
        )

    def scored(self, index: int, battle: AnyBattle, side: int) -> int:
        """If the game ended now."""
        entry = self.mission.scores[index]
        if not self.applies(entry, battle, side):
            return 0
        return (
            self.BANKED[battle.state].get(index, (0, 0))[side]
            if entry.when == "round end"
            else self.counting(entry, battle, side)
        )

    def assured(self, battle: AnyBattle, side: int) -> int:
        """The open points that nothing can take away."""
        scores = enumerate(self.mission.scores)
        sure = (
            n for n, each in scores if not each.secret and (each.when == "round end" or each.per in FOR_GOOD)
        )
        return sum(self.scored(index, battle, side) for index in sure)

    def earned(self, battle: AnyBattle, side: int) -> int:
        scores = (each for each in self.mission.scores if each.when == "round end" and not each.secret)
        return sum(self.counting(each, battle, side) for each in scores)

    def _tie_break(self, name: str) -> Scoring:
        counts: dict[str, Count] = {
            "enemies out": enemies_out,
            "models left": models_left,
            "markers held": partial(self.counted, "marker held", ""),
        }
        if name in counts:
            return Scoring(f"{name.capitalize()} (breaks a tie)", counts[name])
        return Scoring(
            f"A tie goes to: {typed(name)}", lambda battle, side: int(has_role(name, battle, side))
        )

    def on_round_end(self, battle: AnyBattle) -> None:
        super().on_round_end(battle)
        state, banked = battle.state, dict(self.BANKED[battle.state])
        for index, entry in enumerate(self.mission.scores):
            if entry.when == "round end":
                (blue, orange), points = (
                    banked.get(index, (0, 0)),
                    [self.counting(entry, battle, side) for side in SEATS],
                )
                banked[index] = blue + points[0], orange + points[1]
                for side in SEATS:
                    if points[side] and not entry.secret:
                        gain = bold(count(points[side], "point"))
                        battle.say(f"{side_name(side)} scores {gain}. {score_label(entry)}.")
        self.BANKED[state] = banked
        if (may := self.mission.may_end) and may.from_round <= state.round < self.last_round(battle):
            self.CALLED_OFF[state], faces = battle.referee.roll(Target(1, may.on))
            verdict = bold("It ends here.") if self.CALLED_OFF[state] else "It goes on."
            battle.referee.tell(
                Rolled("Does the game end?", (Throw(NEUTRAL, faces, f"ends on {may.on}+"),), verdict)
            )

    # What is at stake

    def _prices(self, battle: AnyBattle) -> tuple[Prizes, list[dict[Count, float]]]:
        state = battle.state
        sizes = tuple(len(each.models) for each in battle.fixtures.setup.warbands)
        if (key := (state.round, FIRST_ROLE[state], self.secrets.cards[state], sizes)) not in self._priced:
            prizes = Prizes(self.mission, battle, partial(self._chance_to_apply, battle))
            counts = [
                *(
                    (per, name, each)
                    for name, kind in self.kinds.items()
                    for per, each in kind.counts.items()
                ),
                ("model escaped", "", models_escaped),
                ("model in enemy zone", "", _in_enemy_zone),
                ("enemy out", "", enemies_out),
                ("leader out", "", leader_out),
                ("neutral out", "", self.beasts.felled),
            ]
            worths = [{each: prizes.of(per, name, side) for per, name, each in counts} for side in SEATS]
            self._priced[key] = prizes, worths
        return self._priced[key]

    def _chance_to_apply(self, battle: AnyBattle, entry: ScoreEntry, side: int) -> float:
        """A card that cannot be seen may be any."""
        if entry.secret and self.secrets.cards[battle.state][side] is None:
            return has_role(entry.side, battle, side) / len(self.secrets.deck)
        return float(self.applies(entry, battle, side))

    def prizes(self, battle: AnyBattle, side: int) -> dict[Count, float]:
        return self._prices(battle)[1][side]

    def gained(self, battle: AnyBattle, side: int) -> float:
        """What a side has, if nothing changes hands."""
        prizes = self._prices(battle)[0]
        total = prizes.point * self.banked(battle, side)
        for entry, weight in zip(self.mission.scores, prizes.weights[side], strict=True):
            if weight and entry.per not in ("marker held", "model in enemy zone"):
                total += weight * entry.points_for(self.counted(entry.per, entry.marker, battle, side))
        endings = (each for each in self.mission.endings if each.when != "points")
        return total + ENDING * sum(self.progress(each, battle, side) for each in endings)

    def might_end_on(self, counted: Count) -> bool:
        return bool(self.mission.endings)

    def stakes(self, battle: AnyBattle) -> Iterator[Stake]:
        for side in SEATS:
            if (prize := battle.prize(_in_enemy_zone, side)) > 0:
                zone = layout_in(battle).areas[role_of(battle, other(side))]
                yield Stake("the enemy's zone", zone, for_side(side, prize), for_each=True)

    # Ending

    def last_round(self, battle: AnyBattle) -> int:
        return self.mission.rounds or MOST_ROUNDS

    def progress(self, entry: EndingEntry, battle: AnyBattle, side: int) -> float:
        """At 1, the side has brought the ending about."""
        if not has_role(entry.side, battle, side):
            return 0.0
        if entry.when == "points":
            return self.assured(battle, side) / (entry.count or 1)
        if entry.when == "rout":
            return enemies_out(battle, side) / (entry.share * len(battle.state.roster(other(side)))) + 1e-9
        return self.counted(entry.when, entry.marker, battle, side) / (
            1 if entry.when == "leader out" else entry.count or 1
        )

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
            marker = (
                next((each.marker for side, each in self._met(battle) if each.when == ending), "") or "marker"
            )
            reason = _REASONS[ending].format(
                winner=side_name(winner), loser=side_name(other(winner)), marker=typed(marker)
            )
        return Outcome(winner, reason, ending, battle.state.round, self.sheet(battle))

    def score(self, battle: AnyBattle, side: int) -> Score:
        points, assured = self.points(battle, side), self.assured(battle, side)
        if battle.state.phase == OVER:
            return Score(str(points), unit=noun(points, "point"))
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
        aside = " secret cards aside," if self.secrets.deck else ""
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

    def notes_at(self, battle: AnyBattle, model: ModelState, last: bool, before: AnyBattle) -> Iterator[Note]:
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


def in_enemy_zone(battle: AnyBattle, model: ModelState) -> bool:
    """Standing, with its centre there."""
    zone = layout_in(battle).zones[role_of(battle, other(model.side))]
    return model.standing and bool(shapely.intersects_xy(zone, *model.base.at))


def _in_enemy_zone(battle: AnyBattle, side: int) -> int:
    return sum(in_enemy_zone(battle, each) for each in battle.state.on_table(side))
