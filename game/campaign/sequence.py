"""The course of a campaign: a battle, its rewards, the steps after it, and the next battle.

Each function gives a new campaign and leaves the old one alone.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from game.campaign.casualties import CasualtyRoll, DoomInjury, DoomRoll, InjuryChoice, LastRites, Succession
from game.campaign.chance import picker
from game.campaign.events import RoadEvent
from game.campaign.lore import fresh_names
from game.campaign.market import Market, Sale
from game.campaign.rewards import CAMP, Combatant, Felling, Terms, pay_side
from game.campaign.rivals import fought_elsewhere
from game.campaign.roster import SYSTEM, fielded, for_battle, profile
from game.campaign.standings import LENGTH, SCENARIOS_PLAYED, definition_of, is_finale, standing, verdict
from game.campaign.state import Campaign, Fixture, Fought, Kind, Pace, Retinue, Reward, Task
from game.campaign.steps import Step, StepDecision
from game.campaign.survival import FoundWeapon, SurvivalRoll, Survivor
from game.campaign.tables import SAGA
from game.campaign.training import Advances, Toll
from game.engine.dice import Lot
from game.engine.mission import Mission
from game.engine.record import Record
from game.engine.referee import Thrower
from game.engine.sides import SEATS
from game.engine.text import plain
from game.engine.warband import PICTURE, VETERAN, Entries, Rulings, Warband
from game.errors import UserError
from game.missions.scenario import mission_id
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.tables import LOCATIONS
from game.scenarios import definition_for
from game.scenarios.retinue.spoils import Spoils, mission_spoils
from game.skirmish.combat import CONCEDED
from game.skirmish.rules import SkirmishRules

_STEPS: dict[Kind, type[Step]] = {
    "weapon": FoundWeapon,
    "casualty": CasualtyRoll,
    "rites": LastRites,
    "injury": InjuryChoice,
    "doom": DoomRoll,
    "doom injury": DoomInjury,
    "survival": SurvivalRoll,
    "survivor": Survivor,
    "event": RoadEvent,
    "heir": Succession,
    "sale": Sale,
    "market": Market,
    "advances": Advances,
    "toll": Toll,
}
_NAMELESS = re.compile(r"Model \d+")


def why_not_begin(warbands: Sequence[Warband], rulings: Rulings) -> list[str]:
    faults = []
    for band in warbands:
        ours = band.rules == SYSTEM.id
        found = SYSTEM.faults(band, rulings) if ours else [f"It is not for the {SYSTEM.name} rules."]
        faults += [f"{band.name}: {plain(fault)}" for fault in found]
    return list(dict.fromkeys(faults))


def begin(
    name: str,
    warbands: Sequence[Warband],
    players: tuple[str, str],
    seed: int,
    house_rules: Rulings | None = None,
    length: int = LENGTH,
    pace: Pace = "classic",
    rivals: Sequence[tuple[Warband, str]] = (),
) -> Campaign:
    """Generated `rivals` come with their styles, after the warbands. The second player plays all but Blue."""
    rulings = {**SYSTEM.default_rulings, **(house_rules or {})}
    if faults := why_not_begin(warbands, rulings):
        raise UserError(f"The campaign cannot start. {' '.join(faults)}")
    bands = [*((band, "") for band in warbands), *rivals]
    retinues = tuple(
        Retinue(band.name, players[bool(side)], _own_traits(band), [], band.colour, style=style)
        for side, (band, style) in enumerate(bands)
    )
    campaign = Campaign(name, length, rulings, seed, 0, retinues, [], [], None, [], pace)
    for side, (band, style) in enumerate(bands):
        # What a retinue leaves of its budget is its first purse.
        budget = SYSTEM.budget(band, rulings)
        # A generated rival has had as much as Blue, whose veterans may cost more than the budget.
        limit = max(budget.spent, SYSTEM.budget(warbands[0], rulings).limit) if style else budget.limit
        campaign.write(side, "Muster", "The retinue is raised.", crowns=limit)
        for entry in band.told_apart().models:
            hired, fighter = profile(retinues[side], entry), campaign.enlist(side, entry)
            campaign.write(side, "Muster", f"Joins as a {hired.title}.", fighter, crowns=-hired.cost)
    for fighter in (each for retinue in retinues for each in retinue.fighters):
        if _NAMELESS.fullmatch(fighter.name):
            fighter.entry["name"] = fresh_names(campaign, 1)[0]
    return campaign


def _own_traits(band: Warband) -> Entries:
    return {key: value for key, value in band.traits.items() if key != VETERAN}


def another_season(campaign: Campaign) -> Campaign:
    """Everybody keeps all but their Renown, and buys and trains first."""
    if not (campaign.is_saga and verdict(campaign)):
        raise UserError("Only a saga that is over can go on for another season.")
    campaign = campaign.copy()
    campaign.season += 1
    for side, retinue in enumerate(campaign.retinues):
        for fighter in retinue.roster:
            fighter.resting = fighter.shaken = False
        campaign.tasks += [Task(kind, side) for kind in CAMP]
    return _moved_on(campaign)


def arrange(campaign: Campaign, scenario: str | Mission | None, throw: Thrower) -> Campaign:
    """Settles the next battle at the classic pace. With no scenario, a die chooses."""
    if campaign.is_saga or campaign.tasks or campaign.fixture or verdict(campaign):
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


def take_contract(campaign: Campaign, contract: Fixture) -> Campaign:
    if contract not in campaign.contracts:
        raise UserError("That contract is not on offer.")
    campaign = campaign.copy()
    campaign.fixture, campaign.contracts = contract, []
    return campaign


def is_awaited(campaign: Campaign, record: Record) -> bool:
    """Whether a game is the battle that has yet to be paid. One played on from a replay has other dice."""
    fixture, setup = campaign.fixture, record.setup
    if fixture is None or (fixture.scenario, fixture.seed) != (setup.scenario, record.seed):
        return False
    ours = (for_battle(campaign.retinues[side]).models for side in (0, fixture.rival))
    return setup.mission == fixture.mission and all(
        _unnamed(own) == _unnamed(band.models[: len(own)])
        for own, band in zip(ours, setup.warbands, strict=True)
    )


def _unnamed(entries: Sequence[Entries]) -> list[Entries]:
    """A fighter may be renamed, or given a picture, while its battle is under way."""
    return [{key: value for key, value in each.items() if key not in ("name", PICTURE)} for each in entries]


def settle(campaign: Campaign, record: Record, throw: Thrower) -> Campaign:
    """Pays for a finished battle. That uses up the fixture, so it cannot happen twice."""
    if record.outcome is None or campaign.fixture is None or not is_awaited(campaign, record):
        raise UserError("The campaign is not waiting for the result of that game.")
    setup, outcome, rival = record.setup, record.outcome, campaign.fixture.rival
    battle = SkirmishRules(definition_for(setup), setup).battle(record.position.state)
    # A mission has no location. The seed was thrown for, and so chooses one fairly.
    location = LOCATIONS[record.seed % len(LOCATIONS)]
    blue, orange = (
        mission_spoils(battle, side, location)
        if setup.mission
        else battle.fixtures.victory.spoils(battle, side)
        for side in SEATS
    )
    mission = setup.mission.name if setup.mission else ""
    fought = Fought(setup.scenario, blue.location, outcome.winner, mission, rival, outcome.ending == CONCEDED)
    return pay(campaign, fought, (blue, orange), _fellings(campaign, fought, battle), throw)


def _fellings(campaign: Campaign, fought: Fought, battle: RetinueBattle) -> list[Felling]:
    models = battle.state.models
    who = {id: Combatant(battle.profiles[id].name, model.side) for id, model in models.items()}
    for id in battle.fixtures.neutrals:  # A story has no use for the numbers that tell beasts apart.
        who[id] = who[id]._replace(name=re.sub(r" \d+$", "", who[id].name))
    for seat, side in enumerate(fought.sides):
        for model, fighter in zip(battle.state.roster(seat), fielded(campaign.retinues[side]), strict=False):
            who[model.id] = Combatant(fighter.name, seat, fighter.id)
    return [Felling(who[model.felled_by], who[id]) for id, model in models.items() if model.felled_by]


def pay(
    campaign: Campaign,
    battle: Fought,
    spoils: tuple[Spoils, Spoils],
    fellings: Sequence[Felling],
    throw: Thrower,
) -> Campaign:
    """Until the finale, the two rivals who were not there fight each other meanwhile."""
    fixture, finale = campaign.fixture or Fixture(battle.scenario, "", 0, None), is_finale(campaign)
    idle = [side for side in range(len(campaign.retinues)) if side not in battle.sides]
    elsewhere = fought_elsewhere(campaign, idle, picker(throw)) if len(idle) == 2 and not finale else None
    renown = [standing(campaign, side).renown for side in range(len(campaign.retinues))]
    campaign = campaign.copy()
    campaign.battles.append(replace(battle, elsewhere=elsewhere[0] if elsewhere else None))
    campaign.fixture, campaign.contracts = None, []
    for seat, side in enumerate(battle.sides):
        underdog = bool(fixture.allies[seat]) and not finale
        terms = Terms(battle.sides[1 - seat], fixture.reward, underdog, max(renown) - renown[side])
        pay_side(campaign, side, spoils[seat], terms, fellings)
    if elsewhere:
        sides, their_spoils, their_fellings = elsewhere
        for seat, side in enumerate(sides):
            terms = Terms(
                sides[1 - seat],
                Reward(SAGA.renown, SAGA.rewards["crowns"]),
                False,
                max(renown) - renown[side],
            )
            pay_side(campaign, side, their_spoils[seat], terms, their_fellings)
    return _moved_on(campaign)


def step_of(campaign: Campaign) -> Step | None:
    """None when nothing stands before the next battle."""
    return _STEPS[campaign.tasks[0].kind](campaign, campaign.tasks[0]) if campaign.tasks else None


def decide(campaign: Campaign, decision: StepDecision, throw: Thrower) -> Campaign:
    campaign = campaign.copy()
    step = step_of(campaign)
    if step is None:
        raise UserError("Nothing is left to decide.")
    offer = step.offer_for(decision._replace(recruit=None))
    if offer is None or offer.refusal:
        raise UserError(plain(offer.refusal) if offer else "That is not on offer now.")
    step.take(decision, throw)
    return _moved_on(campaign)


def _moved_on(campaign: Campaign) -> Campaign:
    while (step := step_of(campaign)) and step.needless:
        step.finish()
    return campaign
