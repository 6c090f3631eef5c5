"""Experience: how it is earned, and the advances that it buys."""

from game.campaign.casualties import ATTRIBUTE_NAMES, InjuryChoice
from game.campaign.roster import warband_of, why_not_become
from game.campaign.state import Task, Veteran
from game.campaign.steps import DONE, Offer, Step, StepDecision, StepQuestion
from game.campaign.tables import ADVANCES
from game.engine.referee import Thrower
from game.engine.text import count
from game.rules.retinue.tables import ANCESTRIES, ATTRIBUTES, DOMAINS, FEATS, SPELLS
from game.rules.retinue.warband.cards import spell_text
from game.rules.retinue.warband.profiles import added, one
from game.rules.retinue.warband.validation import open_to
from game.rules.retinue.warband.words import what_it_does
from game.scenarios.retinue.spoils import Fate

_CASTER_NEEDS = 4
_KEYS = {"raise": "changes", "learn": "learned", "study": "spells"}
"""The list in a fighter's entry that each kind of advance adds to."""


def experience_of(fate: Fate) -> int:
    return (fate.status != "Out of Action") + fate.felled + fate.felled_leader + fate.experience


def cap_of(attribute: str) -> int:
    return 8 if attribute == "M" else 6


class Advances(Step):
    stage = "Experience"

    @property
    def subject(self) -> Veteran | None:
        return max(self.retinue.roster, key=lambda fighter: fighter.experience, default=None)

    @property
    def needless(self) -> bool:
        nobody = all(fighter.experience < ADVANCES.feat for fighter in self.retinue.roster)
        return nobody or len(self.campaign.battles) >= self.campaign.length

    def question(self) -> StepQuestion:
        return StepQuestion(
            "Spend Experience", "Choose a fighter. Experience that is not spent stays banked."
        )

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        own = [*self._attributes(fighter), *self._spells(fighter), *self._feats(fighter)] if fighter else []
        return [*sorted(own, key=lambda offer: bool(offer.refusal)), Offer(DONE, "Done training")]

    def price(self, decision: StepDecision) -> int:
        if decision.verb == "raise":
            return ADVANCES.attributes[decision.option]
        if decision.verb == "study":
            return ADVANCES.caster
        native = open_to(warband_of(self.retinue, ()), FEATS[decision.option].who)
        return ADVANCES.feat if native else ADVANCES.foreign_feat

    def toll(self, fighter: Veteran, attribute: str) -> int:
        """The points that other attributes lose if this one is raised."""
        born = ANCESTRIES[one(fighter.entry, "ancestry")].attributes[attribute]
        return max(0, self.profile(fighter).attributes[attribute] - born)

    def _offer(
        self, fighter: Veteran, verb: str, option: str, label: str, hint: str, refusal: str = ""
    ) -> Offer:
        decision = StepDecision(verb, fighter.id, option)
        price = self.price(decision)
        short = f"It has {fighter.experience} of the {price} Experience." * (fighter.experience < price)
        refusal = refusal or short
        heading = "Out of reach" if refusal else "Advances"
        return Offer(decision, label, hint, f"{price} Experience", refusal, heading)

    def _attributes(self, fighter: Veteran) -> list[Offer]:
        offers, values = [], self.profile(fighter).attributes
        for attribute in ADVANCES.attributes:
            value, toll = values[attribute], self.toll(fighter, attribute)
            hint = f"{ATTRIBUTE_NAMES[attribute]} rises from {value} to {value + 1}."
            hint += f" Other attributes lose {count(toll, 'point')}." * bool(toll)
            refusal = ""
            if value >= cap_of(attribute):
                refusal = f"{attribute} stops at {cap_of(attribute)}."
            elif toll > sum(points - 1 for other, points in values.items() if other != attribute):
                refusal = "Its other attributes have too little left to lose."
            offers.append(self._offer(fighter, "raise", attribute, f"+1 {attribute}", hint, refusal))
        return offers

    def _feats(self, fighter: Veteran) -> list[Offer]:
        return [
            self._offer(fighter, "learn", name, name, what_it_does(name))
            for name, feat in FEATS.items()
            if not feat.ours
            and not why_not_become(self.retinue, fighter, added(fighter.entry, "learned", name))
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
            self._offer(
                fighter,
                "study",
                name,
                f"Caster of {name}",
                spell_text(spell),
                why_not_become(self.retinue, fighter, added(fighter.entry, "spells", name)) or weak,
            )
            for name, spell in SPELLS.items()
            if spell.domain == profile.domain and not spell.ours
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
            gain = f"+1 {gain}"
        fighter.entry = added(fighter.entry, _KEYS[decision.verb], gain)
        text = f"{gain}." if decision.verb == "raise" else f"Learns {gain}."
        self.write("Advance", text, fighter, experience=-self.price(decision))


class Toll(InjuryChoice):
    stage = "Experience"
    title = "The price of the advance"
