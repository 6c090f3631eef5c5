"""The Economy: selling Relics, hiring, buying, handing out gear, and the Barber Surgeon."""

import random
from functools import cached_property

from msgspec.structs import replace

from game.campaign.lore import fresh_names
from game.campaign.outfitting import ITEMS, WARES, equipped, for_hire, is_offered, open_roles, rare_items_for
from game.campaign.roster import faults_of, less_one, profile, removed, warband_of, why_not_become
from game.campaign.state import Campaign, Retinue, Task, Veteran
from game.campaign.steps import DONE, HIRE, Offer, Step, StepDecision, StepQuestion, why_not_pay
from game.campaign.stories import wounds
from game.campaign.tables import SAGA, SURGEON, SURGEON_FEE, TableRoll, relic_price
from game.campaign.training import cap_of
from game.engine.dice import Lot
from game.engine.referee import Thrower
from game.engine.text import bold, count, listed, plain, typed
from game.engine.warband import Entries, whole
from game.errors import UserError
from game.rules.retinue.tables import ATTRIBUTE_NAMES, FEATS, RARE_ITEMS
from game.rules.retinue.warband import validation
from game.rules.retinue.warband.profiles import many
from game.rules.retinue.warband.words import what_it_does

SELL_ONE, SELL_ALL = StepDecision("sell", option="one"), StepDecision("sell", option="all")
RELICS, FOR_HIRE, SURGERY, DISMISSAL = "Relics", "For hire", "Barber Surgeon", "Dismissal"
SHELVES = {"trade": "Rare items", "take": "Spare gear", "stow": "Carried", "buy": "For sale"}
"""The heading of each kind of offer."""
_RARE_ON_SHOW = 2


def is_open(campaign: Campaign, retinue: Retinue) -> bool:
    """After the last battle Crowns matter only to a classic retinue that has nobody left."""
    return bool(campaign.battles_left) or not (retinue.roster or campaign.is_saga)


def relics_for(item: str) -> int:
    return -(-RARE_ITEMS[item].cost // SAGA.crowns_a_relic)


def hiring_cost(retinue: Retinue, recruit: Entries) -> int:
    """Spare gear is used before any is bought."""
    saved = sum(ITEMS[item].cost for item in _spares_for(retinue, recruit))
    return profile(retinue, recruit).cost - saved


def _spares_for(retinue: Retinue, recruit: Entries) -> list[str]:
    gear = many(recruit, "gear")
    return [item for n, item in enumerate(gear) if gear[:n].count(item) < retinue.spares.count(item)]


def why_not_hire(campaign: Campaign, retinue: Retinue, recruit: Entries) -> list[str]:
    """A recruit is held to a new retinue's limits on one fighter, and to the roster's on them all."""
    if not str(recruit.get("name", "")).strip():
        return ["The recruit needs a name."]
    alone = replace(warband_of(retinue, [recruit]), traits=retinue.traits)
    faults = [f"{typed(str(recruit['name']))} {fault}" for fault in validation.fighter_faults(alone, 0)]
    faults += faults_of(retinue, [*(fighter.entry for fighter in retinue.roster), recruit])
    picks = (*many(recruit, "feats"), *many(recruit, "spells"))
    faults += [
        f"{each} is newer than this campaign."
        for each in picks
        if not is_offered(each, campaign.first_edition)
    ]
    faults.append(why_not_pay(retinue, hiring_cost(retinue, recruit)))
    return list(dict.fromkeys(filter(None, faults)))


def plain_recruit(campaign: Campaign, side: int) -> Entries:
    """The cheapest role that has a place, under a name that the campaign has not seen."""
    role = [*open_roles(campaign.retinues[side])][-1:] or ["Leader"]
    return {"name": fresh_names(campaign, 1)[0], "role": role[0], "ancestry": "Steady"}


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

    @cached_property
    def recruits(self) -> list[Entries]:
        return for_hire(self.campaign, self.side)

    def rare_stock(self) -> list[str]:
        """It changes with each battle, and what is taken is not replaced."""
        chance = random.Random(f"stock {self.campaign.seed} {len(self.campaign.battles)} {self.side}")
        shown, wanted = (
            chance.sample(list(RARE_ITEMS), _RARE_ON_SHOW),
            rare_items_for(self.campaign, self.side),
        )
        return [item for item in shown if item in wanted and self.campaign.is_saga]

    def question(self) -> StepQuestion:
        spares = f"Spare: {listed(sorted(self.retinue.spares))}." if self.retinue.spares else ""
        return StepQuestion("Recruit and buy", f"Choose a fighter to equip. Gear cannot be sold. {spares}")

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        own = [*self._cures(fighter), *self._gear(fighter), self._dismissal(fighter)] if fighter else []
        return [
            *own,
            *self._sales(),
            *self._hires(),
            Offer(HIRE, "Build a recruit"),
            Offer(DONE, "Done buying"),
        ]

    def offer_for(self, decision: StepDecision) -> Offer | None:
        """Spares listing the whole market for each of the AI's purchases."""
        if decision in (DONE, HIRE):
            return Offer(decision, "")
        fighter = next((each for each in self.retinue.roster if each.id == decision.fighter), None)
        if fighter and decision.verb in SHELVES:
            on_shelf = decision.option in self._shelf(fighter, decision.verb)
            return self._gear_offer(fighter, decision.verb, decision.option) if on_shelf else None
        if decision.verb == "sell":
            return next((each for each in self._sales() if each.decision == decision), None)
        return super().offer_for(decision)

    def about_relics(self) -> str:
        if not self.campaign.is_saga:
            return ""
        return (
            f"{bold('Relics are worth keeping.')} Pilgrims pay {SAGA.tithe} Crowns a battle for each, "
            f"up to {SAGA.tithed_relics} Relics. They buy rare items, and burning {SAGA.rites_price} "
            "may call back a dying fighter."
        )

    def _sales(self) -> list[Offer]:
        held = self.retinue.relics if self.campaign.is_saga else 0
        sales = [(SELL_ONE, "Sell a Relic", 1), (SELL_ALL, f"Sell all {held}", held)][: min(held, 2)]
        return [
            Offer(sale, label, "", f"+{SAGA.relic_price * number} Crowns", heading=RELICS)
            for sale, label, number in sales
        ]

    def _hires(self) -> list[Offer]:
        offers = []
        for number, recruit in enumerate(self.recruits):
            hired, cost = profile(self.retinue, recruit), hiring_cost(self.retinue, recruit)
            boosts = [f"+1 {ATTRIBUTE_NAMES[each]}" for each in many(recruit, "boosts")]
            feats = [each for each in hired.feats if not FEATS[each].proficiency]
            about = ", ".join((*many(recruit, "gear"), *many(recruit, "spells"), *boosts, *feats))
            label, refusal = f"Hire {typed(hired.name)}", why_not_pay(self.retinue, cost)
            decision = StepDecision("enlist", option=str(number))
            offers.append(
                Offer(decision, label, f"{hired.title}: {about}.", count(cost, "Crown"), refusal, FOR_HIRE)
            )
        return offers

    def _dismissal(self, fighter: Veteran) -> Offer:
        refusal = "A retinue keeps at least one fighter." if len(self.retinue.roster) == 1 else ""
        hint = "It leaves for good, and frees its place. Its gear is kept; nothing is paid back."
        return Offer(
            StepDecision("dismiss", fighter.id),
            f"Dismiss {typed(fighter.name)}",
            hint,
            "",
            refusal,
            DISMISSAL,
        )

    def _shelf(self, fighter: Veteran, verb: str) -> list[str]:
        if verb == "trade":
            return self.rare_stock()
        shelves = {"stow": many(fighter.entry, "gear"), "take": self.retinue.spares, "buy": tuple(WARES)}
        return list(dict.fromkeys(shelves[verb]))

    def _gear(self, fighter: Veteran) -> list[Offer]:
        shelves = (
            [self._gear_offer(fighter, verb, each) for each in self._shelf(fighter, verb)] for verb in SHELVES
        )
        return [offer for shelf in shelves for offer in sorted(shelf, key=lambda each: bool(each.refusal))]

    def _gear_offer(self, fighter: Veteran, verb: str, item: str) -> Offer:
        crowns, relics = ITEMS[item].cost if verb == "buy" else 0, relics_for(item) if verb == "trade" else 0
        hint, refusal = what_it_does(item), ""
        if verb != "stow":
            laden, put_down = equipped(fighter.entry, item)
            refusal = why_not_become(self.retinue, fighter, laden)
            if put_down and not refusal:
                hint += f" {bold(f'In place of the {listed(list(put_down))}')}, which is kept as a spare."
            refusal = refusal or why_not_pay(self.retinue, crowns, relics)
        label = f"Trade for the {item}" if relics else f"{verb.capitalize()} {item}"
        price = count(relics, "Relic") if relics else count(crowns, "Crown") if crowns else ""
        return Offer(StepDecision(verb, fighter.id, item), label, hint, price, refusal, SHELVES[verb])

    def _escort(self, patient: Veteran) -> Veteran | None:
        free = (each for each in self.retinue.roster if each.unscathed and not each.scavenging)
        return next((each for each in free if each is not patient), None)

    def _cures(self, fighter: Veteran) -> list[Offer]:
        values = self.profile(fighter).attributes
        refusal = why_not_pay(self.retinue, SURGEON_FEE)
        if fighter.treated:
            refusal = "One visit for each fighter after a battle."
        elif not (self.campaign.is_saga or self._escort(fighter)):
            refusal = "It needs an escort, who ended the battle Active and did not scavenge."
        names = {attribute: name for name, attribute in wounds(fighter)}
        return [
            Offer(
                StepDecision("cure", fighter.id, hurt),
                f"Cure {names.get(hurt, 'a wound').lower()}: −1 {ATTRIBUTE_NAMES[hurt]}",
                hint="It may fail, or kill. You see the odds before you pay.",
                price=f"{SURGEON_FEE} Crowns",
                refusal=refusal,
                heading=SURGERY,
                warning=f"{self.who(fighter)} could die under the knife. The fee is paid whatever happens.",
                rows=TableRoll(2, SURGEON).rows(),
            )
            for hurt in dict.fromkeys(fighter.injuries)
            if values[hurt] < cap_of(hurt)
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        if decision == DONE:
            self._take_volunteers()
            self.finish()
        elif decision.verb == "sell":
            sold = self.retinue.relics if decision == SELL_ALL else 1
            self.write("Sale", f"Sells {count(sold, 'Relic')}.", crowns=SAGA.relic_price * sold, relics=-sold)
        elif decision.verb == "enlist":
            self._hire(self.recruits[int(decision.option)])
        elif decision.verb == HIRE.verb:
            self._hire(decision.recruit or {})
        else:
            self._serve(decision, throw)

    def _take_volunteers(self) -> None:
        """So that no retinue of a saga is ever too few to fight."""
        fewest = min(SAGA.fewest_fighters, whole(self.campaign.rulings, "fewest_fighters"))
        while self.campaign.is_saga and len(self.retinue.roster) < fewest:
            fighter = self.campaign.enlist(
                self.side, {**plain_recruit(self.campaign, self.side), "gear": ("Dagger",)}
            )
            self.write("Volunteer", f"Joins unpaid, as a {self.profile(fighter).title}.", fighter)

    def _serve(self, decision: StepDecision, throw: Thrower) -> None:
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
        else:
            fighter.entry, put_down = equipped(fighter.entry, item)
            self.retinue.spares += put_down
            if decision.verb == "take":
                self.retinue.spares = less_one(self.retinue.spares, item)
            elif decision.verb == "trade":
                self.write("Bought", f"{item}.", fighter, relics=-relics_for(item))
            else:
                self.write("Bought", f"{item}.", fighter, crowns=-WARES[item].cost)

    def _hire(self, recruit: Entries) -> None:
        if faults := why_not_hire(self.campaign, self.retinue, recruit):
            raise UserError(plain(" ".join(faults)))
        cost = hiring_cost(self.retinue, recruit)
        for item in _spares_for(self.retinue, recruit):
            self.retinue.spares = less_one(self.retinue.spares, item)
        fighter = self.campaign.enlist(self.side, recruit)
        # So that a late recruit is not far behind the veterans.
        seasoned = min(len(self.campaign.battles), self.campaign.length) if self.campaign.is_saga else 0
        text = f"Joins as a {self.profile(fighter).title}."
        self.write("Recruited", text, fighter, crowns=-cost, experience=seasoned)

    def _operate(self, fighter: Veteran, injury: str, throw: Thrower) -> None:
        dice, escort = TableRoll(2, SURGEON), self._escort(fighter)
        result = dice.read(faces := throw(dice))
        brought = f"Brought by {self.who(escort)}" if escort and not self.campaign.is_saga else "Treated"
        text = f"{brought} for −1 {ATTRIBUTE_NAMES[injury]}. {result.label}."
        self.write("Barber Surgeon", text, fighter, dice=faces, crowns=-SURGEON_FEE)
        fighter.treated = True
        if result.slain:
            self.next(Task("heir", self.side))
        self.befall(fighter, result)
        if result.cured:
            self.heal(fighter, injury)
        if result.fear:
            fighter.entry = {**fighter.entry, "fear": result.fear}
        if result.experience_d3:
            faces = throw(Lot(1, 3))
            self.write("Barber Surgeon", "Rolls the d3.", fighter, dice=faces, experience=faces[0])
