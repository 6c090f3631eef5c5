"""What becomes of those who went Out of Action, and of a retinue that has lost its Leader."""

from typing import ClassVar

from game.campaign.state import Veteran
from game.campaign.steps import ROLL, Offer, Step, StepDecision, StepQuestion, why_not_pay
from game.campaign.stories import next_wound
from game.campaign.tables import CASUALTY, DOOM, SAGA, TableRoll
from game.engine.referee import Thrower
from game.engine.text import bold, count, typed
from game.rules.retinue.tables import ATTRIBUTE_NAMES
from game.rules.retinue.warband.words import what_it_does


def change_text(attribute: str, value: int, by: int) -> str:
    _, _, meaning = what_it_does(attribute).partition(": ")
    return f"From {value} to {value + by}. {'It gains this' if by > 0 else 'It loses this'}: {meaning}"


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
        text = f"{result.label}."
        if len(result.loses) == 1 and self.can_drop(self.fighter, result.loses):
            text = f"{next_wound(self.fighter, result.loses[0])}: {text}"
        self.write(self.title, text, self.fighter, dice=faces, experience=result.experience)
        self.befall(self.fighter, result, by_doom=self.task.kind == "doom")


class DoomRoll(CasualtyRoll):
    stage = "Doom"
    title = "Doom roll"
    cause = "rolls two dice. What Doom takes, only the Barber Surgeon gives back."
    dice = TableRoll(2, DOOM)


class LastRites(Step):
    """The fighter is not counted among the Slain until this is settled."""

    stage = "Casualties"
    dice = TableRoll(1, SAGA.rites)

    def question(self) -> StepQuestion:
        price, held = bold(count(SAGA.rites_price, "Relic")), self.retinue.relics
        text = f"{self.who(self.fighter)} is dying. Burning {price} of your {held} may call them back."
        return StepQuestion("Last rites", text)

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        refusal = why_not_pay(self.retinue, 0, SAGA.rites_price)
        price = count(SAGA.rites_price, "Relic")
        return [
            Offer(StepDecision("pray"), "Burn the Relics", "", price, refusal, rows=self.dice.rows()),
            Offer(StepDecision("bury"), "Dig the grave", "The retinue keeps its Relics."),
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        if decision.verb == "bury":
            self.fighter.slain = True
            return
        result = self.dice.read(faces := throw(self.dice))
        self.write("Last rites", f"{result.label}.", self.fighter, dice=faces, relics=-SAGA.rites_price)
        self.fighter.slain = result.slain
        self.fighter.resting |= result.rests


class InjuryChoice(Step):
    stage = "Casualties"
    title: ClassVar[str] = "Lasting injury"

    def question(self) -> StepQuestion:
        return StepQuestion(self.title, f"Choose what {self.who(self.fighter)} loses for good.")

    def name_of(self, attribute: str) -> str:
        return f"{next_wound(self.fighter, attribute)}: −1 {ATTRIBUTE_NAMES[attribute]}"

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        values = self.profile(self.fighter).attributes
        return [
            Offer(
                StepDecision("lower", self.task.fighter, attribute),
                self.name_of(attribute),
                change_text(attribute, values[attribute], -1),
            )
            for attribute in self.can_drop(self.fighter, self.task.attributes)
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        self.write(self.title, f"{self.name_of(decision.option)}.", self.fighter)
        self.lower(self.fighter, decision.option, by_doom=self.task.kind == "doom injury")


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
