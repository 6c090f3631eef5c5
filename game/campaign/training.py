"""Experience: how it is earned, and the advances that it buys."""

from game.campaign.casualties import InjuryChoice, change_text
from game.campaign.outfitting import is_offered
from game.campaign.roster import warband_of, why_not_become
from game.campaign.state import Campaign, Task, Veteran
from game.campaign.steps import DONE, Offer, Step, StepDecision, StepQuestion
from game.campaign.tables import ADVANCES, SAGA
from game.engine.referee import Thrower
from game.engine.text import count
from game.engine.warband import Entries
from game.rules.retinue.tables import ANCESTRIES, ATTRIBUTE_NAMES, ATTRIBUTES, DOMAINS, FEATS, SPELLS
from game.rules.retinue.warband.profiles import added, many, one
from game.rules.retinue.warband.validation import could_use, open_to
from game.rules.retinue.warband.words import what_it_does
from game.scenarios.retinue.spoils import Fate

ADVANCE = "Advance"
"""The title of the line that tells of one."""
_CASTER_NEEDS = 4
_HEADINGS = ("Attributes", "Magic", "Feats", "Weapon groups", "Out of reach")
_KEYS = {"raise": "changes", "learn": "learned", "study": "spells"}
"""The list in a fighter's entry that each kind of advance adds to."""


def experience_of(fate: Fate) -> int:
    return (fate.status != "Out of Action") + fate.felled + fate.felled_leader + fate.experience


def advanced(entry: Entries, decision: StepDecision) -> Entries:
    gain = f"+1 {decision.option}" if decision.verb == "raise" else decision.option
    return added(entry, _KEYS[decision.verb], gain)


def advances_of(campaign: Campaign, fighter: Veteran) -> int:
    return sum(line.title == ADVANCE for line in campaign.story(fighter))


def cap_of(attribute: str) -> int:
    return 8 if attribute == "M" else 6


class Advances(Step):
    stage = "Experience"

    def could_advance(self, fighter: Veteran) -> bool:
        if fighter.experience < ADVANCES.feat:
            return False
        return any(self.price(each) <= fighter.experience for each in self.possible(fighter))

    @property
    def subject(self) -> Veteran | None:
        roster = self.retinue.roster
        return next(filter(self.could_advance, roster), next(iter(roster), None))

    @property
    def needless(self) -> bool:
        nobody = all(fighter.experience < ADVANCES.feat for fighter in self.retinue.roster)
        # In a saga the step stays open after the last advance, so that it can be looked over and undone.
        begun = self.campaign.is_saga and self.campaign.chronicle[-1].side == self.side
        begun = begun and self.campaign.chronicle[-1].title in (ADVANCE, Toll.title)
        return (nobody and not begun) or not self.campaign.battles_left

    def question(self) -> StepQuestion:
        return StepQuestion(
            "Spend Experience",
            "Those with a green badge can afford an advance. What is not spent stays banked.",
        )

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        own = [self._priced(fighter, each) for each in self._advances(fighter)] if fighter else []
        own.sort(key=lambda offer: _HEADINGS.index(offer.heading))
        return [*own, Offer(DONE, "Done training")]

    def possible(self, fighter: Veteran) -> list[StepDecision]:
        """All that enough Experience would buy."""
        return [offer.decision for offer in self._advances(fighter) if not offer.refusal]

    def _advances(self, fighter: Veteran) -> list[Offer]:
        offers = (*self._attributes(fighter), *self._spells(fighter), *self._feats(fighter))
        return [each for each in offers if is_offered(each.decision.option, self.campaign.first_edition)]

    def _priced(self, fighter: Veteran, offer: Offer) -> Offer:
        price = self.price(offer.decision)
        short = f"It has {fighter.experience} of the {price} Experience." * (fighter.experience < price)
        refusal = offer.refusal or short
        heading = "Out of reach" if refusal else offer.heading
        return offer._replace(price=f"{price} Experience", refusal=refusal, heading=heading)

    def price(self, decision: StepDecision) -> int:
        if decision.verb == "raise":
            return ADVANCES.attributes[decision.option]
        if decision.verb == "study":
            return ADVANCES.caster
        native = open_to(warband_of(self.retinue, ()), FEATS[decision.option].who)
        learned = len(many(self.retinue.fighter(decision.fighter).entry, "learned"))
        dearer = SAGA.dearer_feat * learned if self.campaign.is_saga else 0
        return (ADVANCES.feat if native else ADVANCES.foreign_feat) + dearer

    def toll(self, fighter: Veteran, attribute: str) -> int:
        """The points that other attributes lose if this one is raised."""
        born = ANCESTRIES[one(fighter.entry, "ancestry")].attributes[attribute]
        return max(0, self.profile(fighter).attributes[attribute] - born)

    def _attributes(self, fighter: Veteran) -> list[Offer]:
        offers, values = [], self.profile(fighter).attributes
        for attribute in ADVANCES.attributes:
            value, toll = values[attribute], self.toll(fighter, attribute)
            hint = change_text(attribute, value, 1)
            hint += (
                f" Being so far above its ancestry, it must give up {count(toll, 'point')} elsewhere."
                * bool(toll)
            )
            refusal = ""
            if value >= cap_of(attribute):
                refusal = f"{attribute} stops at {cap_of(attribute)}."
            elif toll > sum(points - 1 for other, points in values.items() if other != attribute):
                refusal = "Its other attributes have too little left to lose."
            decision = StepDecision("raise", fighter.id, attribute)
            offers.append(
                Offer(decision, f"+1 {ATTRIBUTE_NAMES[attribute]}", hint, "", refusal, "Attributes")
            )
        return offers

    def _feats(self, fighter: Veteran) -> list[Offer]:
        profile = self.profile(fighter)
        return [
            Offer(
                StepDecision("learn", fighter.id, name),
                name,
                what_it_does(name),
                refusal=""
                if could_use(profile, name)
                else "It would do nothing for this fighter, as it is armed.",
                heading="Weapon groups" if feat.proficiency else "Feats",
            )
            for name, feat in FEATS.items()
            if not why_not_become(self.retinue, fighter, added(fighter.entry, "learned", name))
        ]

    def _spells(self, fighter: Veteran) -> list[Offer]:
        profile = self.profile(fighter)
        casts_with = DOMAINS[profile.domain].casts_with
        if profile.spells or not casts_with:
            return []
        weak = f"A Caster needs {casts_with} {_CASTER_NEEDS}." * (
            profile.attributes[casts_with] < _CASTER_NEEDS
        )
        return [
            Offer(
                StepDecision("study", fighter.id, name),
                f"Caster of {name}",
                what_it_does(name),
                refusal=why_not_become(self.retinue, fighter, added(fighter.entry, "spells", name)) or weak,
                heading="Magic",
            )
            for name, spell in SPELLS.items()
            if spell.domain == profile.domain
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        if decision == DONE:
            self.finish()
            return
        fighter, gain = self.retinue.fighter(decision.fighter), decision.option
        if decision.verb == "raise":
            others = tuple(attribute for attribute in ATTRIBUTES if attribute != gain)
            for _ in range(self.toll(fighter, gain)):
                self.next(Task("toll", self.side, fighter.id, others))
        price, fighter.entry = self.price(decision), advanced(fighter.entry, decision)
        text = f"+1 {ATTRIBUTE_NAMES[gain]}." if decision.verb == "raise" else f"Learns {gain}."
        self.write(ADVANCE, text, fighter, experience=-price)


class Toll(InjuryChoice):
    stage = "Experience"
    title = "The price of the advance"

    def name_of(self, attribute: str) -> str:
        return f"−1 {ATTRIBUTE_NAMES[attribute]}"

    def lower(self, fighter: Veteran, attribute: str, *, by_doom: bool) -> None:
        fighter.entry = added(fighter.entry, "changes", f"-1 {attribute}")
        fighter.tolls += (attribute,)
