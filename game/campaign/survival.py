"""The Survival roll, and the weapons that it and the battle turn up."""

from game.campaign.chance import picker
from game.campaign.events import drawn_event
from game.campaign.roster import card, condition, warband_of
from game.campaign.standings import SCENARIOS_PLAYED
from game.campaign.state import Task, Veteran
from game.campaign.steps import ROLL, Offer, Step, StepDecision, StepQuestion
from game.campaign.tables import SAGA, SURVIVAL, Result, TableRoll, result_of, total_of
from game.engine.referee import Thrower
from game.engine.scenario import Setup
from game.engine.text import bold, count, typed
from game.rules.retinue.pools import guard_of
from game.rules.retinue.rolls import Guard, clash, unblocked
from game.rules.retinue.tables import WEAPONS
from game.rules.retinue.warband.words import what_it_does
from game.skirmish.rules import SkirmishRules
from game.table.terrain import Table


class FoundWeapon(Step):
    stage = "Rewards"

    def question(self) -> StepQuestion:
        return StepQuestion(
            "A weapon found", "Choose what it is. It joins the spare gear, to be handed out later."
        )

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        return [
            Offer(StepDecision("pick", option=name), name, what_it_does(name))
            for name, weapon in WEAPONS.items()
            if weapon.group == "One-Handed" or name == "Dagger"
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        self.retinue.spares += (decision.option,)
        self.write("Found", f"A {decision.option}.")


class _Searching(Step):
    stage = "Survival"
    title = "Survival roll"

    @property
    def table(self) -> str:
        battle = self.campaign.battles[-1]
        return battle.location if battle.won_by(self.side) else "Generic"


class SurvivalRoll(_Searching):
    @property
    def dice(self) -> TableRoll:
        return TableRoll(2 + sum(each.scavenging for each in self.retinue.roster), SURVIVAL[self.table])

    def question(self) -> StepQuestion:
        where = (
            "the roadside, since only a winner holds the field"
            if self.table == "Generic"
            else f"the {bold(self.table)}"
        )
        text = f"The retinue searches {where}, and keeps the best two of {self.dice.count} dice. " + (
            f"Up to {SAGA.scavengers} fighters who ended the battle standing search, and add a die each."
            if self.campaign.is_saga
            else "Each scavenger adds a die, but cannot escort anybody to the Barber Surgeon."
        )
        return StepQuestion("Survival roll", text, self.dice.rows())

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        switches = [
            Offer(
                StepDecision("scavenge", each.id),
                typed(each.name),
                heading="Scavengers",
                chosen=each.scavenging,
            )
            for each in self.retinue.roster
            if each.unscathed and not self.campaign.is_saga
        ]
        return [*switches, Offer(ROLL, "Roll")]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        if decision != ROLL:
            self.retinue.fighter(decision.fighter).scavenging ^= True
            return
        self.finish()
        faces = throw(self.dice)
        result = self.dice.read(faces)
        self.write(self.title, f"{result.label}.", dice=faces, crowns=result.crowns, relics=result.relics)
        if self.campaign.is_saga and self.retinue.roster:
            self.next(drawn_event(self.campaign, self.side, picker(throw)))
        for _ in range(result.weapons):
            self.next(Task("weapon", self.side))
        if result.needs_survivor:
            self.next(Task("survivor", self.side, roll=total_of(faces)))


class Survivor(_Searching):
    @property
    def result(self) -> Result:
        return result_of(SURVIVAL[self.table], self.task.roll)

    def question(self) -> StepQuestion:
        return StepQuestion("Who is it?", f"{self.result.label}. Choose who.")

    def offers(self, fighter: Veteran | None = None) -> list[Offer]:
        return [
            Offer(
                StepDecision("name", each.id),
                typed(each.name),
                condition(each) or card(self.retinue, each).role,
            )
            for each in self.retinue.roster
            if each.ended
        ]

    def take(self, decision: StepDecision, throw: Thrower) -> None:
        self.finish()
        fighter, result = self.retinue.fighter(decision.fighter), self.result
        if result.hits:
            self._strike(fighter, result.hits, throw)
            return
        told = {
            "Rolls for Doom.": result.doom,
            "Misses the next battle.": result.rests,
            "Has −1 Sanity in the next battle.": result.shaken,
            "Learns from the search.": result.experience,
        }
        text = " ".join(words for words, applies in told.items() if applies)
        self.write(self.title, text, fighter, experience=result.experience)
        self.befall(fighter, result)

    def _strike(self, fighter: Veteran, hits: tuple[int, int], throw: Thrower) -> None:
        guard = self._guard(fighter)
        throws = [throw(dice) for dice in guard.dice()]
        might, skill = (
            clash(number, dice.read(faces).blocks)
            for number, dice, faces in zip(hits, guard.dice(), throws, strict=True)
        )
        damage = unblocked(guard, might, skill)
        felled = damage >= self.profile(fighter).attributes["W"]
        fighter.resting |= felled
        pools = f"{count(len(guard.might), 'Might die', 'Might dice')}, then {len(guard.skill)} Skill"
        text = f"Defends with {pools}: {damage} damage. {'Misses the next battle' if felled else 'It heals'}."
        self.write(self.title, text, fighter, dice=throws[0] + throws[1])

    def _guard(self, fighter: Veteran) -> Guard:
        """The defense that it would have against a trap, alone on a bare table."""
        kind, alone = next(iter(SCENARIOS_PLAYED.values())), warband_of(self.retinue, [fighter.entry])
        width, height = kind.info.needs.size
        rules = SkirmishRules(
            kind,
            Setup(kind.info.id, Table(width=width, height=height), (alone, alone), self.campaign.rulings),
        )
        state = rules.start()
        return guard_of(rules.battle(state), state.roster(0)[0])
