"""What becomes of those who went Out of Action, and of a retinue that has lost its Leader."""

from typing import ClassVar

from game.campaign.state import Veteran
from game.campaign.steps import ROLL, Offer, Step, StepDecision, StepQuestion
from game.campaign.tables import CASUALTY, DOOM, TableRoll
from game.engine.referee import Thrower
from game.engine.text import typed

ATTRIBUTE_NAMES = {
    "M": "Movement",
    "CC": "Close Combat",
    "RC": "Ranged Combat",
    "Mt": "Might",
    "Sk": "Skill",
    "Wi": "Will",
    "Sa": "Sanity",
    "Df": "Defense",
    "W": "Wounds",
}


class CasualtyRoll(Step):
    stage = "Casualties"
    title: ClassVar[str] = "Casualty roll"
    cause: ClassVar[str] = "went Out of Action, and rolls one die."
    dice: ClassVar[TableRoll] = TableRoll(1, CASUALTY)

    def question(self) -> StepQuestion:
        return StepQuestion(self.title, f"{self.who(self.fighter)} {self.cause}", self.dice.rows())

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        return [Offer(ROLL, "Roll")]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        faces = throw(self.dice)
        result = self.dice.read(faces)
        self.write(self.title, f"{result.label}.", self.fighter, dice=faces, experience=result.experience)
        self.befall(self.fighter, result, by_doom=self.task.kind == "doom")


class DoomRoll(CasualtyRoll):
    stage = "Doom"
    title = "Doom roll"
    cause = "rolls two dice. What Doom takes, only the Barber Surgeon gives back."
    dice = TableRoll(2, DOOM)


class InjuryChoice(Step):
    stage = "Casualties"
    title: ClassVar[str] = "Lasting injury"

    def question(self) -> StepQuestion:
        return StepQuestion(
            self.title, f"Choose the attribute in which {self.who(self.fighter)} loses 1 for good."
        )

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        values = self.profile(self.fighter).attributes
        return [
            Offer(
                StepDecision("lower", self.task.fighter, attribute),
                f"−1 {attribute}",
                f"{ATTRIBUTE_NAMES[attribute]} falls from {values[attribute]} to {values[attribute] - 1}.",
            )
            for attribute in self.can_drop(self.fighter, self.task.attributes)
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        self.lower(self.fighter, decision.option, by_doom=self.task.kind == "doom injury")
        self.write(self.title, f"−1 {decision.option}.", self.fighter)


class DoomInjury(InjuryChoice):
    stage = "Doom"


class Succession(Step):
    stage = "Economy"

    def question(self) -> StepQuestion:
        return StepQuestion("A new Leader", "The role passes to the fighter who has earned most Experience.")

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        roster = self.retinue.roster
        if any(self.profile(each).leader for each in roster):
            return []
        most = max(map(self.campaign.earned, roster), default=0)
        return [
            Offer(StepDecision("lead", heir.id), f"{typed(heir.name)} leads", f"{most} Experience")
            for heir in roster
            if self.campaign.earned(heir) == most
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        heir = self.retinue.fighter(decision.fighter)
        heir.entry = {**heir.entry, "leads": 1}
        self.write("Succession", "Becomes the Leader.", heir)
