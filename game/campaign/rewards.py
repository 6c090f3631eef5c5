"""Paying for a battle: the haul, the contract, and each fighter's Experience and story."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.roster import fielded
from game.campaign.standings import named
from game.campaign.state import BATTLE, Campaign, ChronicleLine, Kind, Reward, Task, Veteran, seat_of
from game.campaign.stories import SAT_OUT, UNICORN, earned_nickname
from game.campaign.tables import SAGA
from game.campaign.training import experience_of
from game.engine.sides import NEUTRAL
from game.engine.text import bold, count, listed, name
from game.rules.retinue.warband.words import what_it_does
from game.scenarios.retinue.spoils import Fate, Spoils, haul_text

CAMP: tuple[Kind, ...] = ("heir", "market", "heir", "advances")
"""The second heir is for a retinue that the market has refounded."""
_CLASSIC_CAMP: tuple[Kind, ...] = ("heir", "sale", *CAMP[1:])


class Combatant(NamedTuple):
    name: str
    seat: int
    id: int = 0
    """A veteran's. A beast, a hired sword and a captive have none."""


class Felling(NamedTuple):
    by: Combatant
    victim: Combatant


class Terms(NamedTuple):
    """How one retinue came to a battle."""

    against: int
    reward: Reward = Reward()
    underdog: bool = False
    behind: int = 0
    """The Renown by which it trailed the leader."""


def reward_text(reward: Reward) -> str:
    parts = {
        f"{reward.renown} Renown": reward.renown,
        count(reward.crowns, "Crown"): reward.crowns,
        count(reward.relics, "Relic"): reward.relics,
        f"{reward.experience} Experience each": reward.experience,
        f"the {reward.item}": reward.item,
    }
    return listed([words for words, amount in parts.items() if amount])


def about_reward(reward: Reward) -> str:
    return f"A rare item. {what_it_does(reward.item)}" if reward.item else ""


def pay_side(
    campaign: Campaign, side: int, spoils: Spoils, terms: Terms, fellings: Sequence[Felling]
) -> None:
    """For the last of the campaign's battles. It sets the retinue's steps too."""
    battle, retinue, haul = campaign.battles[-1], campaign.retinues[side], spoils.haul
    lost = battle.lost_by(side)
    gave_up = lost and battle.conceded and side in battle.sides and not campaign.first_edition
    taken = haul_text(haul) if haul.crowns or haul.relics or haul.weapons else "nothing"
    text = f"Brings home {taken}."
    if campaign.is_saga:
        text = f"Against {named(campaign, terms.against)}. From the field: {taken}."
    if gave_up:
        text += " Having conceded, it is not paid, searches nothing, and learns only from those it felled."
    title, relics = "Victory" if spoils.won else "Defeat" if lost else "Draw", retinue.relics
    campaign.write(side, title, text, crowns=haul.crowns, relics=haul.relics)
    extra = 0
    if campaign.is_saga and not gave_up:
        _pay_contract(campaign, side, terms.reward if spoils.won else Reward(), relics)
        if gift := min(SAGA.most_patronage, SAGA.patron * terms.behind):
            campaign.write(
                side, "Patron", f"A patron gives {gift} Crowns, since it trailed the leader.", crowns=gift
            )
        extra = SAGA.taking_part + terms.underdog * SAGA.underdog_experience
        extra += terms.reward.experience if spoils.won else 0
    campaign.tasks += [Task("weapon", side)] * haul.weapons
    # Hired swords and captives come after the retinue's own.
    fates = {fighter.id: fate for fighter, fate in zip(fielded(retinue), spoils.fates, strict=False)}
    for fighter in retinue.roster:
        fate = fates.get(fighter.id)
        fighter.resting = fighter.shaken = fighter.treated = False
        fighter.ended = fate.status if fate else ""
        fighter.scavenging = fighter.unscathed and not gave_up
        if fate is None:
            campaign.write(side, BATTLE, SAT_OUT, fighter)
            continue
        experience = experience_of(fate) + extra - (gave_up and fate.status != "Out of Action")
        campaign.book(_account(campaign, side, fighter, fate, experience, fellings))
        if fighter.ended == "Out of Action":
            campaign.tasks.append(Task("casualty", side, fighter.id))
    if campaign.is_saga:
        for spare in [each for each in retinue.roster if each.scavenging][SAGA.scavengers :]:
            spare.scavenging = False
    if not gave_up and (campaign.battles_left or not campaign.is_saga):
        campaign.tasks.append(Task("survival", side))
    campaign.tasks += [Task(kind, side) for kind in (CAMP if campaign.is_saga else _CLASSIC_CAMP)]


def _pay_contract(campaign: Campaign, side: int, reward: Reward, relics_kept: int) -> None:
    text = f"The fee is {SAGA.fee} Crowns."
    if reward != Reward():
        text += f" Winning pays {reward_text(reward)}."
    crowns = SAGA.fee + reward.crowns
    campaign.write(side, "Contract", text, crowns=crowns, relics=reward.relics, renown=reward.renown)
    if reward.item:
        campaign.retinues[side].spares += (reward.item,)
    if shown := min(relics_kept, SAGA.tithed_relics):
        campaign.write(
            side, "Pilgrims", f"Pilgrims pay to see your {count(shown, 'Relic')}.", crowns=SAGA.tithe * shown
        )


def _account(
    campaign: Campaign, side: int, fighter: Veteran, fate: Fate, experience: int, fellings: Sequence[Felling]
) -> ChronicleLine:
    victims = [each.victim for each in fellings if each.by.id == fighter.id]
    seat = next((each.seat for pair in fellings for each in pair if each.id == fighter.id), seat_of(side))
    foes = [each for each in victims if each.seat == 1 - seat]
    beasts = [each for each in victims if each.seat == NEUTRAL]
    by = next((each.by for each in fellings if each.victim.id == fighter.id), None)
    if campaign.is_saga:
        experience += sum(SAGA.unicorn if each.name == UNICORN else 1 for each in beasts)
    line = ChronicleLine(
        len(campaign.battles),
        side,
        BATTLE,
        "",
        fighter.id,
        experience=experience,
        felled=tuple(each.id for each in foes),
        beasts=tuple(each.name for each in beasts),
        by=by.id if by and by.seat != seat else 0,
    )

    def told(who: Combatant) -> str:
        if who.seat == NEUTRAL:
            return f"the {name(who.name, NEUTRAL)}"
        return name(who.name, seat_of(campaign.find(who.id)[0]) if who.id else who.seat)

    sentences = [f"Felled {listed([told(each) for each in victims])}."] if victims else []
    if fate.experience:
        sentences.append("Earned the scenario’s award.")
    endings = {"Active": "Stood to the end.", "Escaped": "Escaped.", "Out of Action": "Went Out of Action."}
    sentences.append(f"Fell to {told(by)}." if by else endings.get(fate.status, f"Ended {fate.status}."))
    if nickname := earned_nickname(campaign, fighter, line, bool(fate.experience)):
        sentences.append(f"Known from now on as {bold(nickname)}.")
    return replace(line, text=" ".join(sentences), nickname=nickname)
