"""What the four scenarios share: their table, their tips, and what they pay at the end."""

from abc import ABC
from collections.abc import Iterator, Mapping
from typing import ClassVar

from game.engine.picture import Outcome, Rows, side_by_side
from game.engine.sides import SEATS, other
from game.engine.text import side_name, typed
from game.engine.warband import whole
from game.parts.casualties import casualties
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.combat import REWARDS
from game.rules.retinue.state import USUAL_PRIZE, Fighter, Haul
from game.rules.retinue.tables import RADIUS
from game.scenarios.retinue.spoils import Fate, Spoils, haul_text
from game.skirmish.combat import CONCEDED
from game.skirmish.deployment import ZONE_DEPTH
from game.skirmish.part import Victory
from game.skirmish.state import Verdict
from game.table.layout.needs import Needs

NORMAL_DENSITY = Needs(
    size=(36, 36),
    radius=RADIUS,
    pieces=(10, 14),
    looks=("grove",),
    zone_depth=ZONE_DEPTH,
    models=15,
    any_edge=True,
    levels=True,
    climb=3,
    covered=(0.12, 0.2),
    buildings=(3, 5),
)
TIPS = (
    ("charge", "A Charge only moves. Click an enemy to Charge and Melee in one go."),
    ("shoot", "Whoever is shot at, and stays Active, reacts with one free action."),
    ("loot", "Each building can be looted once. A second fighter inside adds 1 to the roll."),
    ("pass", "The smaller retinue has Pass tokens, to make the enemy commit first."),
    ("mercy", "Downed fighters can get up again. A Mercy Kill makes sure."),
)


_ENDINGS = {
    CONCEDED: "{loser} conceded.",
    "stalemate": "Nothing has happened for many rounds.",
    "nobody left": "Neither retinue has a fighter who can act.",
}


def stalemate(battle: RetinueBattle, round_over: bool) -> Verdict | None:
    quiet = battle.state.round - battle.state.last_eventful_round
    return (
        Verdict(None, "stalemate")
        if round_over and quiet >= whole(battle.fixtures.rulings, "quiet_rounds")
        else None
    )


def nobody_left(battle: RetinueBattle, round_over: bool) -> Verdict | None:
    return None if any(map(battle.state.activations, SEATS)) else Verdict(None, "nobody left")


def has_won(battle: RetinueBattle, side: int) -> bool:
    return battle.state.verdict is not None and battle.state.verdict.winner == side


class RetinueVictory(Victory[RetinueBattle, Fighter], ABC):
    reasons: ClassVar[Mapping[str, str]]
    """The sentence for each of its own endings. {winner} and {loser} stand for the sides."""
    prize = USUAL_PRIZE

    def if_it_ended(self, battle: RetinueBattle) -> Verdict:
        return Verdict(None, "stalemate")

    def rewards(self, battle: RetinueBattle, side: int) -> Iterator[tuple[str, Haul]]:
        """What a side takes home besides its loot. Both sides get the same labels."""
        yield "For winning", self.prize if has_won(battle, side) else Haul()

    def deciders(self, battle: RetinueBattle, side: int) -> Rows:
        """The counts that settle who wins, if any do. They head the end sheet."""
        return ()

    def experience(self, battle: RetinueBattle, fighter: Fighter) -> int:
        """What the scenario itself awards."""
        return 0

    def spoils(self, battle: RetinueBattle, side: int) -> Spoils:
        state = battle.state
        haul = sum((haul for _, haul in self.rewards(battle, side)), state.looted[side])
        fates = tuple(Fate.of(battle, each, self.experience(battle, each)) for each in state.roster(side))
        return Spoils(has_won(battle, side), state.location, haul, fates)

    def outcome(self, battle: RetinueBattle, verdict: Verdict) -> Outcome:
        winner, ending = verdict.winner, verdict.ending
        sides = {} if winner is None else {"winner": side_name(winner), "loser": side_name(other(winner))}
        sheet = side_by_side(*(self._column(battle, side) for side in SEATS))
        return Outcome(
            winner, {**_ENDINGS, **self.reasons}[ending].format(**sides), ending, battle.state.round, sheet
        )

    def _column(self, battle: RetinueBattle, side: int) -> Rows:
        spoils = self.spoils(battle, side)
        deciders = self.deciders(battle, side)
        earned = [f"{typed(fate.name)} +{fate.experience}" for fate in spoils.fates if fate.experience]
        return (
            *deciders,
            *([("Spoils", "")] if deciders else []),
            ("From buildings", haul_text(battle.state.looted[side])),
            *((label, haul_text(haul)) for label, haul in self.rewards(battle, side)),
            ("Taken home", ""),
            ("Crowns", str(spoils.haul.crowns)),
            ("Relics", str(spoils.haul.relics)),
            ("One-Handed weapons", str(spoils.haul.weapons)),
            ("Scenario Experience", ", ".join(earned) or "–"),
            *casualties(battle, side),
        )

    def faults(self, battle: RetinueBattle) -> Iterator[str]:
        if verdict := battle.state.verdict:
            sentence = {**_ENDINGS, **self.reasons}.get(verdict.ending)
            if sentence is None or ("{" in sentence) != (verdict.winner is not None):
                yield "The battle cannot end that way."
            if battle.state.phase == REWARDS and verdict.winner is None:
                yield "No reward is owed."
