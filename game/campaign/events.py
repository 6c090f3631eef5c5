"""What a retinue meets on the road after each battle of a saga, read from events.toml."""

import random
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.campaign.outfitting import for_hire, open_roles, rare_items_for
from game.campaign.state import Campaign, Task, Veteran
from game.campaign.steps import Offer, Step, StepDecision, StepQuestion, why_not_pay
from game.campaign.tables import Result, Results, TableRoll, read_data
from game.campaign.training import cap_of
from game.engine.referee import Thrower
from game.engine.text import bold, count, typed
from game.rules.retinue.warband.profiles import added
from game.rules.retinue.warband.words import what_it_does


class EventChoice(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    results: Results
    crowns: int = 0
    relics: int = 0


class Event(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    choices: tuple[EventChoice, ...]
    needs: Literal["", "wound", "place"] = ""

    @property
    def gives_item(self) -> bool:
        return any(result.item for choice in self.choices for result in choice.results)


EVENTS = msgspec.convert(read_data("events"), dict[str, Event])


def drawn_event(campaign: Campaign, side: int, chance: random.Random) -> Task:
    """One of those that the retinue has met least."""
    retinue, items = campaign.retinues[side], rare_items_for(campaign, side)
    wounded = [each for each in retinue.roster if each.injuries]
    has = {"": True, "wound": bool(wounded), "place": any(open_roles(retinue))}
    titles = [title for title, each in EVENTS.items() if has[each.needs] and (items or not each.gives_item)]
    met = [line.title for line in campaign.chronicle if line.side == side]
    title = min(chance.sample(titles, len(titles)), key=met.count)
    fit = [each for each in retinue.roster if not each.resting] or retinue.roster
    fighter = chance.choice(wounded if EVENTS[title].needs == "wound" else fit)
    item = chance.choice(items) if EVENTS[title].gives_item else ""
    return Task("event", side, fighter.id, event=title, item=item)


class RoadEvent(Step):
    stage = "The road"

    @property
    def event(self) -> Event:
        return EVENTS[self.task.event]

    @property
    def needless(self) -> bool:
        return self.fighter.gone

    def _worded(self, text: str) -> str:
        return text.format(fighter=typed(self.fighter.name), item=self.task.item)

    def question(self) -> StepQuestion:
        text = self.event.text.format(fighter=self.who(self.fighter), item=bold(self.task.item))
        if self.task.item:
            text += f"\n{bold(self.task.item)}: {what_it_does(self.task.item)}"
        return StepQuestion(self.task.event, text)

    def dice(self, choice: EventChoice) -> TableRoll:
        return TableRoll(1, tuple(replace(each, label=self._worded(each.label)) for each in choice.results))

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        return [self._offer(number, choice) for number, choice in enumerate(self.event.choices)]

    def _offer(self, number: int, choice: EventChoice) -> Offer:
        rows, is_sure = self.dice(choice).rows(), len(choice.results) == 1
        price = count(choice.relics, "Relic") if choice.relics else count(choice.crowns, "Crown")
        return Offer(
            StepDecision("choose", option=str(number)),
            self._worded(choice.label),
            f"{rows[0].label}." if is_sure else "",
            price if choice.crowns or choice.relics else "",
            why_not_pay(self.retinue, choice.crowns, choice.relics),
            rows=() if is_sure else rows,
        )

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        choice, fighter = self.event.choices[int(decision.option)], self.fighter
        dice = self.dice(choice)
        faces = throw(dice) if len(choice.results) > 1 else ()
        result = dice.read(faces) if faces else dice.table[0]
        self.write(
            self.task.event,
            f"{self._worded(choice.label)}. {result.label}.",
            fighter,
            dice=faces,
            crowns=result.crowns - choice.crowns,
            relics=result.relics - choice.relics,
            experience=result.experience,
            renown=result.renown,
        )
        self.befall(fighter, result)
        self._grant(fighter, result)

    def _grant(self, fighter: Veteran, result: Result) -> None:
        if result.item:
            self.retinue.spares += (self.task.item,)
        if result.cured and fighter.injuries:
            self.heal(fighter, fighter.injuries[-1])
        if result.gains and self.profile(fighter).attributes[result.gains] < cap_of(result.gains):
            fighter.entry = added(fighter.entry, "changes", f"+1 {result.gains}")
        for each in self.retinue.roster if result.drill else ():
            self.write("Drill", "Learns on the road.", each, experience=result.drill)
        for recruit in for_hire(self.campaign, self.side)[-1:] if result.recruit else ():
            joiner = self.campaign.enlist(self.side, recruit)
            self.write("Recruited", f"Joins on the road as a {self.profile(joiner).title}.", joiner)
