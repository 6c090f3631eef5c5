"""What is impossible in a campaign, such as one read from an edited file."""

from collections.abc import Iterator

from game.campaign.contracts import ON_OFFER
from game.campaign.events import EVENTS
from game.campaign.lore import STYLES
from game.campaign.outfitting import ITEMS
from game.campaign.roster import SYSTEM, faults_of
from game.campaign.sequence import step_of
from game.campaign.standings import LENGTH, SCENARIOS_PLAYED
from game.campaign.state import Campaign, Fixture, Retinue, Task
from game.engine.record import PLAYERS
from game.engine.text import plain
from game.missions.checks import faults as mission_faults
from game.missions.scenario import mission_id
from game.rules.retinue.tables import ATTRIBUTES, LOCATIONS, RARE_ITEMS
from game.rules.retinue.warband.profiles import many

_ABOUT_A_FIGHTER = ("casualty", "doom", "injury", "doom injury", "toll", "rites")


def first_fault(campaign: Campaign) -> str | None:
    """As a clause. Each check may rely on those before it."""
    return next(_faults(campaign), None)


def _faults(campaign: Campaign) -> Iterator[str]:
    sides, offered = len(campaign.retinues), [*campaign.contracts, *filter(None, [campaign.fixture])]
    if not (1 <= campaign.length <= LENGTH and bool(offered) <= campaign.battles_left <= campaign.length):
        yield "its count of battles is impossible"
    if not campaign.is_saga and (sides > 2 or campaign.contracts or campaign.season > 1):
        yield "it has what only a saga can"
    for battle in campaign.battles:
        if not (battle.mission or battle.scenario in SCENARIOS_PLAYED):
            yield "it has a battle that is not in this version"
        if battle.location not in LOCATIONS:
            yield "it has an unknown location"
        if not all(0 < side < sides for side in (battle.rival, *(battle.elsewhere or ()))):
            yield "it has a battle against an unknown rival"
    if len(campaign.contracts) > (0 if campaign.fixture else ON_OFFER):
        yield "it has too many contracts"
    for fixture in offered:
        if campaign.tasks or not _can_be_played(fixture) or not 0 < fixture.rival < sides:
            yield "its next battle is impossible"
        if fixture.roll is not None and not 1 <= fixture.roll <= len(SCENARIOS_PLAYED):
            yield "it has an impossible throw of the dice"
        if fixture.reward.item not in ("", *RARE_ITEMS):
            yield "it offers an unknown item"
        for side, allies in zip((0, fixture.rival), fixture.allies, strict=True):
            if any("name" not in each or faults_of(campaign.retinues[side], [each]) for each in allies):
                yield "a hired sword is illegal"
    ids = sorted(fighter.id for retinue in campaign.retinues for fighter in retinue.fighters)
    if ids != list(range(1, len(ids) + 1)):
        yield "its fighters are not numbered in order"
    for retinue in campaign.retinues:
        yield from _retinue_faults(retinue)
    yield from _chronicle_faults(campaign)
    if not all(_is_possible(campaign, task) for task in campaign.tasks):
        yield "it has an impossible step before the next battle"
    if campaign.is_saga and offered and not all(retinue.roster for retinue in campaign.retinues):
        yield "a retinue has nobody to field"
    if (step := step_of(campaign)) and not step.offers():
        yield "it leaves the player nothing to do"


def _can_be_played(fixture: Fixture) -> bool:
    if mission := fixture.mission:
        return (
            SYSTEM.id in mission.rules
            and fixture.scenario == mission_id(mission)
            and not mission_faults(mission)
        )
    return fixture.scenario in SCENARIOS_PLAYED


def _retinue_faults(retinue: Retinue) -> Iterator[str]:
    if retinue.player not in PLAYERS:
        yield "it names an unknown player"
    if retinue.style not in ("", *STYLES):
        yield "a rival has an unknown way of fighting"
    if any(item not in ITEMS for item in retinue.spares):
        yield "it has unknown spare gear"
    for fighter in retinue.fighters:
        if not isinstance(fighter.entry.get("name"), str):
            yield "a fighter has no name"
        changes = many(fighter.entry, "changes")
        if any(changes.count(f"-1 {hurt}") < fighter.injuries.count(hurt) for hurt in fighter.injuries):
            yield "a fighter has an injury that it never suffered"
    rosters = [[fighter.entry for fighter in retinue.roster], *([each.entry] for each in retinue.fighters)]
    for fault in (fault for entries in rosters if entries for fault in faults_of(retinue, entries)):
        yield f"a retinue is illegal: {plain(fault).rstrip('.')}"


def _chronicle_faults(campaign: Campaign) -> Iterator[str]:
    ids = [{0, *(fighter.id for fighter in retinue.fighters)} for retinue in campaign.retinues]
    everybody = {id for own in ids for id in own}
    for line in campaign.chronicle:
        known = line.side < len(ids) and line.fighter in ids[line.side]
        if not known or not everybody.issuperset((line.by, *line.felled)):
            yield "its chronicle tells of somebody unknown"
        if not 0 <= line.battle <= len(campaign.battles):
            yield "its chronicle tells of an unknown battle"
    for side, retinue in enumerate(campaign.retinues):
        lines = [line for line in campaign.chronicle if line.side == side]
        accounts = [
            (retinue.crowns, sum(line.crowns for line in lines)),
            (retinue.relics, sum(line.relics for line in lines)),
            *(
                (each.experience, sum(line.experience for line in campaign.story(each)))
                for each in retinue.fighters
            ),
        ]
        if any(held != booked or held < 0 for held, booked in accounts):
            yield "its books do not balance"


def _is_possible(campaign: Campaign, task: Task) -> bool:
    if (
        not campaign.battles
        or not set(task.attributes) <= set(ATTRIBUTES)
        or task.side >= len(campaign.retinues)
    ):
        return False
    if task.kind == "event":
        event, ids = EVENTS.get(task.event), [each.id for each in campaign.retinues[task.side].fighters]
        return bool(
            event and task.fighter in ids and task.item in (RARE_ITEMS if event.gives_item else ("",))
        )
    if task.kind in _ABOUT_A_FIGHTER:
        return any(fighter.id == task.fighter for fighter in campaign.retinues[task.side].roster)
    return task.fighter == 0 and (task.kind != "survivor" or 2 <= task.roll <= 12)
