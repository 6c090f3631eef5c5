"""The course of a campaign: a battle, its rewards, the steps after it, and the next battle.

Each function gives a new campaign and leaves the old one alone.
"""

from msgspec.structs import replace

from game.campaign.casualties import CasualtyRoll, DoomInjury, DoomRoll, InjuryChoice, Succession
from game.campaign.market import Market, Sale
from game.campaign.roster import SYSTEM, fielded, for_battle, profile
from game.campaign.standings import LENGTH, SCENARIOS_PLAYED, definition_of, verdict
from game.campaign.state import BATTLE, Campaign, Fixture, Fought, Kind, Retinue, Task
from game.campaign.steps import Step, StepDecision
from game.campaign.survival import FoundWeapon, SurvivalRoll, Survivor
from game.campaign.training import Advances, Toll, experience_of
from game.engine.dice import Lot
from game.engine.mission import Mission
from game.engine.record import Record
from game.engine.referee import Thrower
from game.engine.sides import SEATS
from game.engine.text import count, plain
from game.engine.warband import Rulings, Warband
from game.errors import UserError
from game.missions.scenario import mission_id
from game.rules.retinue.tables import LOCATIONS
from game.scenarios import definition_for
from game.scenarios.retinue.spoils import Fate, Spoils, haul_text, mission_spoils
from game.skirmish.rules import SkirmishRules

_STEPS: dict[Kind, type[Step]] = {
    "weapon": FoundWeapon,
    "casualty": CasualtyRoll,
    "injury": InjuryChoice,
    "doom": DoomRoll,
    "doom injury": DoomInjury,
    "survival": SurvivalRoll,
    "survivor": Survivor,
    "heir": Succession,
    "sale": Sale,
    "market": Market,
    "advances": Advances,
    "toll": Toll,
}
_LATER: tuple[Kind, ...] = ("survival", "heir", "sale", "market", "heir", "advances")
"""The second heir is for a retinue that the market has refounded."""


def why_not_begin(warbands: tuple[Warband, Warband], rulings: Rulings) -> list[str]:
    faults = []
    for band in warbands:
        ours = band.rules == SYSTEM.id
        found = SYSTEM.faults(band, rulings) if ours else [f"It is not for the {SYSTEM.name} rules."]
        faults += [f"{band.name}: {plain(fault)}" for fault in found]
    return list(dict.fromkeys(faults))


def begin(
    name: str,
    warbands: tuple[Warband, Warband],
    players: tuple[str, str],
    seed: int,
    house_rules: Rulings | None = None,
    length: int = LENGTH,
) -> Campaign:
    """What a retinue has left of its budget is its first purse."""
    rulings = {**SYSTEM.default_rulings, **(house_rules or {})}
    if faults := why_not_begin(warbands, rulings):
        raise UserError(f"The campaign cannot start. {' '.join(faults)}")
    blue, orange = (
        Retinue(band.name, player, dict(band.traits), [], band.colour)
        for band, player in zip(warbands, players, strict=True)
    )
    campaign = Campaign(name, length, rulings, seed, 0, (blue, orange), [], [], None, [])
    for side, band in enumerate(warbands):
        budget = SYSTEM.budget(band, rulings)
        campaign.write(side, "Muster", "The retinue is raised.", crowns=budget.limit)
        for entry in band.told_apart().models:
            hired, fighter = profile(campaign.retinues[side], entry), campaign.enlist(side, entry)
            campaign.write(side, "Muster", f"Joins as a {hired.title}.", fighter, crowns=-hired.cost)
    return campaign


def arrange(campaign: Campaign, scenario: str | Mission | None, throw: Thrower) -> Campaign:
    """Settles the next battle. With no scenario, a die chooses."""
    if campaign.tasks or campaign.fixture or verdict(campaign):
        raise UserError("This is not the time to choose a battle.")
    roll = None
    if scenario is None:
        (roll,) = throw(Lot(1, len(SCENARIOS_PLAYED)))
        scenario = list(SCENARIOS_PLAYED)[roll - 1]
    mission = None
    if isinstance(scenario, Mission):
        mission, scenario = scenario, mission_id(scenario)
    fixture = Fixture(scenario, "", 0, roll, mission)
    maps = definition_of(fixture).info.maps
    (map,), (seed,) = throw(Lot(1, len(maps))), throw(Lot(1, 2**32))
    campaign = campaign.copy()
    campaign.fixture = replace(fixture, map=maps[map - 1], seed=seed)
    return campaign


def is_awaited(campaign: Campaign, record: Record) -> bool:
    """Whether a game is the battle that has yet to be paid. One played on from a replay has other dice."""
    fixture = campaign.fixture
    if fixture is None or (fixture.scenario, fixture.seed) != (record.setup.scenario, record.seed):
        return False
    return (record.setup.mission, record.setup.warbands) == (
        fixture.mission,
        tuple(map(for_battle, campaign.retinues)),
    )


def settle(campaign: Campaign, record: Record) -> Campaign:
    """Pays for a finished battle. That uses up the fixture, so it cannot happen twice."""
    if record.outcome is None or not is_awaited(campaign, record):
        raise UserError("The campaign is not waiting for the result of that game.")
    setup, winner = record.setup, record.outcome.winner
    battle = SkirmishRules(definition_for(setup), setup).battle(record.position.state)
    # A mission has no location. The seed was thrown for, and so chooses one fairly.
    location = LOCATIONS[record.seed % len(LOCATIONS)]
    blue, orange = (
        mission_spoils(battle, side, location)
        if setup.mission
        else battle.fixtures.victory.spoils(battle, side)
        for side in SEATS
    )
    fought = Fought(setup.scenario, blue.location, winner, setup.mission.name if setup.mission else "")
    return pay(campaign, fought, (blue, orange))


def pay(campaign: Campaign, battle: Fought, spoils: tuple[Spoils, Spoils]) -> Campaign:
    campaign = campaign.copy()
    campaign.battles.append(battle)
    campaign.fixture = None
    for side in SEATS:
        _reward(campaign, side, spoils[side])
    return _moved_on(campaign)


def _reward(campaign: Campaign, side: int, spoils: Spoils) -> None:
    battle, retinue, haul = campaign.battles[-1], campaign.retinues[side], spoils.haul
    title = "Draw" if battle.winner is None else "Victory" if spoils.won else "Defeat"
    taken = haul_text(haul) if haul.crowns or haul.relics or haul.weapons else "nothing"
    campaign.write(side, title, f"Brings home {taken}.", crowns=haul.crowns, relics=haul.relics)
    campaign.tasks += [Task("weapon", side)] * haul.weapons
    fates = {fighter.id: fate for fighter, fate in zip(fielded(retinue), spoils.fates, strict=True)}
    for fighter in retinue.roster:
        fate = fates.get(fighter.id)
        fighter.resting = fighter.shaken = fighter.treated = False
        fighter.ended = fate.status if fate else ""
        fighter.scavenging = fighter.unscathed
        text, experience = (_account_of(fate), experience_of(fate)) if fate else ("Sat it out.", 0)
        campaign.write(side, BATTLE, text, fighter, experience=experience)
        if fighter.ended == "Out of Action":
            campaign.tasks.append(Task("casualty", side, fighter.id))
    campaign.tasks += [Task(kind, side) for kind in _LATER]


def _account_of(fate: Fate) -> str:
    sentences = []
    if fate.felled:
        victims = count(fate.felled, "enemy", "enemies")
        if fate.felled_leader:
            victims = f"{victims}, the Leader among them" if fate.felled > 1 else "the enemy Leader"
        sentences.append(f"Felled {victims}.")
    if fate.experience:
        sentences.append("Earned the scenario’s award.")
    ending = {"Escaped": "Escaped.", "Out of Action": "Went Out of Action."}
    return " ".join([*sentences, ending.get(fate.status, f"Ended {fate.status}.")])


def step_of(campaign: Campaign) -> Step | None:
    """None when nothing stands before the next battle."""
    return _STEPS[campaign.tasks[0].kind](campaign, campaign.tasks[0]) if campaign.tasks else None


def decide(campaign: Campaign, decision: StepDecision, throw: Thrower) -> Campaign:
    campaign = campaign.copy()
    step = step_of(campaign)
    if step is None:
        raise UserError("Nothing is left to decide.")
    fighter = next((each for each in step.retinue.roster if each.id == decision.fighter), None)
    wanted = decision._replace(recruit=None)
    offer = next((offer for offer in step.offers(fighter) if offer.decision == wanted), None)
    if offer is None or offer.refusal:
        raise UserError(plain(offer.refusal) if offer else "That is not on offer now.")
    step.take(decision, throw)
    return _moved_on(campaign)


def _moved_on(campaign: Campaign) -> Campaign:
    while (step := step_of(campaign)) and step.needless:
        step.finish()
    return campaign
