"""What every step between two battles has: a question, the answers on offer, and what an answer does."""

from abc import ABC, abstractmethod
from functools import partial
from typing import ClassVar, NamedTuple

from game.campaign.roster import less_one, profile, removed
from game.campaign.state import Campaign, Retinue, Task, Veteran, seat_of
from game.campaign.tables import SAGA, Result, Row
from game.engine.referee import Thrower
from game.engine.text import count, name
from game.engine.warband import Entries
from game.rules.retinue.warband.profiles import FighterProfile, added

STAGES = {
    "classic": ("Rewards", "Casualties", "Doom", "Survival", "Economy", "Experience"),
    "saga": ("Rewards", "Casualties", "Doom", "Survival", "The road", "Economy", "Experience"),
}


class StepDecision(NamedTuple):
    verb: str
    fighter: int = 0
    option: str = ""
    recruit: Entries | None = None


ROLL = StepDecision("roll")
DONE = StepDecision("done")
HIRE = StepDecision("hire")
"""It needs a `recruit`."""


class Offer(NamedTuple):
    decision: StepDecision
    label: str
    hint: str = ""
    price: str = ""
    refusal: str = ""
    heading: str = ""
    """Of the group that it is listed in."""
    chosen: bool | None = None
    """For a switch, whether it is on."""
    warning: str = ""
    """What the player should be asked before it is done."""
    rows: tuple[Row, ...] = ()
    """The table that it rolls on."""


class StepQuestion(NamedTuple):
    title: str
    text: str
    rows: tuple[Row, ...] = ()
    """The table that is about to be rolled on."""


def why_not_pay(retinue: Retinue, crowns: int, relics: int = 0) -> str:
    for price, held, coin in ((crowns, retinue.crowns, "Crown"), (relics, retinue.relics, "Relic")):
        if price > held:
            return f"That costs {count(price, coin)}, and the retinue has {held}."
    return ""


class Step(ABC):
    """A task, put to its player. Only `take` changes the campaign, and then it is a copy."""

    stage: ClassVar[str]

    def __init__(self, campaign: Campaign, task: Task) -> None:
        self.campaign, self.task, self.side = campaign, task, task.side
        self.retinue = campaign.retinues[task.side]
        self.write = partial(campaign.write, task.side)

    @property
    def fighter(self) -> Veteran:
        return self.retinue.fighter(self.task.fighter)

    @property
    def subject(self) -> Veteran | None:
        """The fighter to look at first."""
        return self.fighter if self.task.fighter else next(iter(self.retinue.roster), None)

    @property
    def needless(self) -> bool:
        return not self.offers()

    @abstractmethod
    def question(self) -> StepQuestion: ...

    @abstractmethod
    def offers(self, fighter: Veteran | None = None) -> list[Offer]: ...

    @abstractmethod
    def take(self, decision: StepDecision, throw: Thrower) -> None:
        """Carries out a decision that was on offer."""

    def offer_for(self, decision: StepDecision) -> Offer | None:
        fighter = next((each for each in self.retinue.roster if each.id == decision.fighter), None)
        return next((offer for offer in self.offers(fighter) if offer.decision == decision), None)

    def finish(self) -> None:
        self.campaign.tasks.remove(self.task)

    def next(self, task: Task) -> None:
        self.campaign.tasks.insert(0, task)

    def who(self, fighter: Veteran) -> str:
        return name(fighter.name, seat_of(self.side))

    def profile(self, fighter: Veteran) -> FighterProfile:
        return profile(self.retinue, fighter.entry)

    def can_drop(self, fighter: Veteran, attributes: tuple[str, ...]) -> tuple[str, ...]:
        values = self.profile(fighter).attributes
        return tuple(attribute for attribute in attributes if values[attribute] > 1)

    def lower(self, fighter: Veteran, attribute: str, *, by_doom: bool) -> None:
        fighter.entry = added(fighter.entry, "changes", f"-1 {attribute}")
        if by_doom or self.campaign.is_saga:
            fighter.injuries += (attribute,)

    def heal(self, fighter: Veteran, injury: str) -> None:
        fighter.entry = removed(fighter.entry, "changes", f"-1 {injury}")
        fighter.injuries = less_one(fighter.injuries, injury)

    def befall(self, fighter: Veteran, result: Result, *, by_doom: bool = False) -> None:
        """All that a result does to a fighter, but for Experience, which the chronicle pays."""
        tasks = self.campaign.tasks
        if result.slain and self.campaign.is_saga and self.retinue.relics >= SAGA.rites_price:
            self.next(Task("rites", self.side, fighter.id))
        elif result.slain:
            fighter.slain = True
        fighter.resting |= result.rests
        fighter.shaken |= result.shaken
        if result.doom:
            waiting = next((n for n, task in enumerate(tasks) if task.kind not in ("casualty", "doom")), 0)
            tasks.insert(waiting, Task("doom", self.side, fighter.id))
        attributes = self.can_drop(fighter, result.loses)
        if attributes and len(result.loses) == 1:
            self.lower(fighter, attributes[0], by_doom=by_doom)
        elif attributes:
            self.next(Task("doom injury" if by_doom else "injury", self.side, fighter.id, attributes))
        elif result.loses:
            self.write("Spared", "No attribute goes below 1.", fighter)
