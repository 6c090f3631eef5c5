"""The Economy: selling Relics, hiring, buying, handing out gear, and the Barber Surgeon."""

from functools import partial

from msgspec.structs import replace

from game.campaign.roster import SYSTEM, faults_of, less_one, profile, removed, warband_of, why_not_become
from game.campaign.state import Campaign, Retinue, Task, Veteran
from game.campaign.steps import DONE, HIRE, Offer, Step, StepDecision, StepQuestion
from game.campaign.tables import SURGEON, SURGEON_FEE, TableRoll, relic_price
from game.campaign.training import cap_of
from game.engine.dice import Lot
from game.engine.referee import Thrower
from game.engine.text import bold, count, listed, plain, typed
from game.engine.warband import Entries
from game.errors import UserError
from game.rules.retinue.tables import RECRUITS
from game.rules.retinue.warband import validation
from game.rules.retinue.warband.profiles import added, many

WARES = {
    choice.name: choice for field in SYSTEM.model_fields if field.key == "gear" for choice in field.choices
}
_SHELVES = {"stow": "Carried", "take": "Spare gear", "buy": "For sale"}


def is_open(campaign: Campaign, retinue: Retinue) -> bool:
    """After the last battle Crowns matter only to a retinue that has nobody left."""
    return len(campaign.battles) < campaign.length or not retinue.roster


def hiring_cost(retinue: Retinue, recruit: Entries) -> int:
    """Spare gear is used before any is bought."""
    saved = sum(WARES[item].cost for item in _spares_for(retinue, recruit))
    return profile(retinue, recruit).cost - saved


def _spares_for(retinue: Retinue, recruit: Entries) -> list[str]:
    gear = many(recruit, "gear")
    return [item for n, item in enumerate(gear) if gear[:n].count(item) < retinue.spares.count(item)]


def why_not_hire(retinue: Retinue, recruit: Entries) -> list[str]:
    """A recruit is held to a new retinue's limits on one fighter, and to the roster's on them all."""
    if not str(recruit.get("name", "")).strip():
        return ["The recruit needs a name."]
    alone = replace(warband_of(retinue, [recruit]), traits=retinue.traits)
    faults = [f"{typed(str(recruit['name']))} {fault}" for fault in validation.fighter_faults(alone, 0)]
    faults += faults_of(retinue, [*(fighter.entry for fighter in retinue.roster), recruit])
    faults.append(_why_not_pay(retinue, hiring_cost(retinue, recruit)))
    return list(dict.fromkeys(filter(None, faults)))


def plain_recruit(campaign: Campaign, side: int) -> Entries:
    """The cheapest role that has a place, under a name that the campaign has not seen."""
    retinue = campaign.retinues[side]
    taken = [fighter.name for each in campaign.retinues for fighter in each.fighters]
    name = next((name for name in RECRUITS["names"] if name not in taken), f"Recruit {len(taken) + 1}")
    recruits: list[Entries] = [
        {"name": name, "role": role, "ancestry": "Steady"}
        for role in ("Rank", "Specialist", "Elite", "Leader")
    ]
    roster = [fighter.entry for fighter in retinue.roster]
    return min(recruits, key=lambda recruit: len(faults_of(retinue, [*roster, recruit])))


def _why_not_pay(retinue: Retinue, price: int) -> str:
    if price <= retinue.crowns:
        return ""
    return f"That costs {count(price, 'Crown')}, and the retinue has {retinue.crowns}."


class Sale(Step):
    stage = "Economy"

    @property
    def needless(self) -> bool:
        return not (self.retinue.relics and is_open(self.campaign, self.retinue))

    def question(self) -> StepQuestion:
        held = bold(count(self.retinue.relics, "Relic"))
        return StepQuestion(
            "Sell Relics", f"The retinue holds {held}. There is one sale a battle; the rest keep."
        )

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        return [
            Offer(
                StepDecision("sell", option=str(relics)),
                f"Sell {count(relics, 'Relic')}" if relics else "Sell none",
                price=count(relic_price(relics), "Crown") if relics else "",
            )
            for relics in range(self.retinue.relics, -1, -1)
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        if relics := int(decision.option):
            self.write("Sale", f"Sells {count(relics, 'Relic')}.", crowns=relic_price(relics), relics=-relics)


class Market(Step):
    stage = "Economy"

    @property
    def needless(self) -> bool:
        return not is_open(self.campaign, self.retinue)

    def question(self) -> StepQuestion:
        spares = f"Spare: {listed(sorted(self.retinue.spares))}." if self.retinue.spares else ""
        return StepQuestion(
            "Recruit and buy", f"Gear moves freely between fighters, but cannot be sold. {spares}"
        )

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        own = [*self._cures(fighter), *self._gear(fighter), self._dismissal(fighter)] if fighter else []
        return [*own, Offer(HIRE, "Recruit"), Offer(DONE, "Done buying")]

    def _dismissal(self, fighter: Veteran) -> Offer:
        refusal = "A retinue keeps at least one fighter." if len(self.retinue.roster) == 1 else ""
        hint = "It leaves for good, and frees its place. Its gear is kept; nothing is paid back."
        return Offer(
            StepDecision("dismiss", fighter.id),
            f"Dismiss {typed(fighter.name)}",
            hint,
            "",
            refusal,
            "Dismissal",
        )

    def _gear(self, fighter: Veteran) -> list[Offer]:
        offer = partial(self.gear_offer, fighter)
        return [
            *(offer("stow", item) for item in dict.fromkeys(many(fighter.entry, "gear"))),
            *(offer("take", item) for item in dict.fromkeys(self.retinue.spares)),
            *sorted((offer("buy", item) for item in WARES), key=lambda each: bool(each.refusal)),
        ]

    def gear_offer(self, fighter: Veteran, verb: str, item: str) -> Offer:
        price, refusal = WARES[item].cost if verb == "buy" else 0, ""
        if verb != "stow":
            laden = added(fighter.entry, "gear", item)
            refusal = why_not_become(self.retinue, fighter, laden) or _why_not_pay(self.retinue, price)
        decision, label = StepDecision(verb, fighter.id, item), f"{verb.capitalize()} {item}"
        cost = count(price, "Crown") if price else ""
        return Offer(decision, label, WARES[item].hint, cost, refusal, _SHELVES[verb])

    def _escort(self, patient: Veteran) -> Veteran | None:
        free = (each for each in self.retinue.roster if each.unscathed and not each.scavenging)
        return next((each for each in free if each is not patient), None)

    def _cures(self, fighter: Veteran) -> list[Offer]:
        values = self.profile(fighter).attributes
        refusal = _why_not_pay(self.retinue, SURGEON_FEE)
        if fighter.treated:
            refusal = "One visit for each fighter after a battle."
        elif not self._escort(fighter):
            refusal = "It needs an escort, who ended the battle Active and did not scavenge."
        hint = " ".join(f"{bold(row.rolls)} {row.label}." for row in TableRoll(2, SURGEON).rows())
        return [
            Offer(
                StepDecision("cure", fighter.id, hurt),
                f"Cure −1 {hurt}",
                hint,
                f"{SURGEON_FEE} Crowns",
                refusal,
                "Barber Surgeon",
            )
            for hurt in dict.fromkeys(fighter.injuries)
            if values[hurt] < cap_of(hurt)
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        if decision == DONE:
            self.finish()
            return
        if decision.verb == HIRE.verb:
            self._hire(decision.recruit or {})
            return
        fighter, item = self.retinue.fighter(decision.fighter), decision.option
        if decision.verb == "cure":
            self._operate(fighter, decision.option, throw)
        elif decision.verb == "dismiss":
            self.retinue.spares += many(fighter.entry, "gear")
            fighter.entry, fighter.dismissed = {**fighter.entry, "gear": ()}, True
            self.write("Dismissed", "Leaves the retinue.", fighter)
        elif decision.verb == "stow":
            fighter.entry = removed(fighter.entry, "gear", item)
            self.retinue.spares += (item,)
        elif decision.verb == "take":
            fighter.entry = added(fighter.entry, "gear", item)
            self.retinue.spares = less_one(self.retinue.spares, item)
        else:
            fighter.entry = added(fighter.entry, "gear", item)
            self.write("Bought", f"{item}.", fighter, crowns=-WARES[item].cost)

    def _hire(self, recruit: Entries) -> None:
        if faults := why_not_hire(self.retinue, recruit):
            raise UserError(plain(" ".join(faults)))
        cost = hiring_cost(self.retinue, recruit)
        for item in _spares_for(self.retinue, recruit):
            self.retinue.spares = less_one(self.retinue.spares, item)
        fighter = self.campaign.enlist(self.side, recruit)
        self.write("Recruited", f"Joins as a {self.profile(fighter).title}.", fighter, crowns=-cost)

    def _operate(self, fighter: Veteran, injury: str, throw: Thrower) -> None:
        dice, escort = TableRoll(2, SURGEON), self._escort(fighter)
        assert escort
        faces = throw(dice)
        result = dice.read(faces)
        text = f"Brought by {self.who(escort)} for −1 {injury}. {result.label}."
        self.write("Barber Surgeon", text, fighter, dice=faces, crowns=-SURGEON_FEE)
        fighter.treated = True
        self.befall(fighter, result)
        if result.cured:
            fighter.entry = removed(fighter.entry, "changes", f"-1 {injury}")
            fighter.injuries = less_one(fighter.injuries, injury)
        if result.fear:
            fighter.entry = {**fighter.entry, "fear": result.fear}
        if result.experience_d3:
            faces = throw(Lot(1, 3))
            self.write("Barber Surgeon", "Rolls the d3.", fighter, dice=faces, experience=faces[0])
        if result.slain:
            self.next(Task("heir", self.side))
