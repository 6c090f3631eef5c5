"""Looting Buildings, and rolling on any table of finds."""

from collections.abc import Iterator
from functools import lru_cache

from game.engine.forecast import Chance, Forecast, Note
from game.engine.orders import Order, Snap
from game.engine.picture import Marker, Rows
from game.engine.sides import SEATS
from game.engine.text import bold, typed
from game.rules.retinue.actions.movement import overlaps
from game.rules.retinue.actions.rule import FighterAction
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.ground import RetinueGround
from game.rules.retinue.harm import take_hits
from game.rules.retinue.rolls import FindRoll, chances, reward_total
from game.rules.retinue.state import Fighter, Haul
from game.rules.retinue.tables import LOOT, Find
from game.scenarios.retinue.campaign_stakes import crown_worth
from game.skirmish.part import Part
from game.skirmish.stakes import Area, Gains, Stake
from game.skirmish.state import with_side
from game.skirmish.story import Happened, Story
from game.table.bases import Base
from game.table.outlines import footprint
from game.table.terrain import Piece

MANY_HANDS = 2
_CROWNS_A_RELIC, _CROWNS_A_WEAPON = 35, 12


def relics_looted(battle: RetinueBattle, side: int) -> int:
    return battle.state.looted[side].relics


def _in_crowns(haul: Haul | Find) -> int:
    return haul.crowns + _CROWNS_A_RELIC * haul.relics + _CROWNS_A_WEAPON * haul.weapons


def search(battle: RetinueBattle, title: str, fighter: Fighter, dice: FindRoll) -> Find:
    find, faces = battle.referee.roll(dice)
    total = reward_total(faces, dice.bonus)
    helped = "+ 1 Many Hands " if total != sum(faces) else ""
    battle.tell_roll(title, fighter, faces, f"{helped}= {bold(str(total))}", bold(f"{find.label}."))
    return find


def spring(battle: RetinueBattle, fighter: Fighter, find: Find) -> None:
    """The hits of a trap or a Hidden Blade, if the find is one."""
    if find.hits:
        take_hits(battle, fighter, *find.hits)


class Looting(FighterAction, Part[RetinueBattle, Fighter]):
    """The action Loot, and the part that adds it."""

    verb, name, key = "loot", "Loot", "g"
    does = "Loots"
    summary = "Searches the building that it stands in. Each can be searched once."

    def __init__(self, finds: tuple[Find, ...] = LOOT, most_buildings: int | None = None) -> None:
        """A table of one row needs no roll."""
        self.finds, self.most_buildings, self.actions = finds, most_buildings, (self,)

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        find = "Two dice decide the find." if len(self.finds) > 1 else f"It holds: {self.finds[0].label}."
        return f"{self.summary} {find}"

    def buildings(self, battle: RetinueBattle) -> tuple[int, ...]:
        """By their place in the table's list of pieces."""
        return _designated(battle.ground, self.most_buildings)

    def unsearched(self, battle: RetinueBattle) -> list[int]:
        return [index for index in self.buildings(battle) if index not in battle.state.searched]

    def buildings_at(self, battle: RetinueBattle, base: Base) -> list[int]:
        return [index for index in battle.ground.sites_at(base.at) if index in self.buildings(battle)]

    def building(self, battle: RetinueBattle, fighter: Fighter) -> int | None:
        return next(
            (b for b in self.buildings_at(battle, fighter.base) if b not in battle.state.searched), None
        )

    def stakes(self, battle: RetinueBattle) -> Iterator[Stake]:
        gains, deadly = (
            _gains(self.finds, battle.prize(relics_looted, 0), crown_worth(battle)),
            battle.deadly_ground().values(),
        )
        for index in self.unsearched(battle):
            if not any(overlaps(battle.ground.middles[index], rect) for rect in deadly):
                inside = _inside(battle.table.pieces[index])
                yield Stake(f"the {building_name(battle, index)}", inside, (gains, gains), verb=self.verb)

    def gained(self, battle: RetinueBattle, side: int) -> float:
        return crown_worth(battle) * _in_crowns(battle.state.looted[side])

    def happened(self, battle: RetinueBattle, story: Story) -> Iterator[Happened]:
        yield "building looted", story.ordered(self.verb)
        yield "relic looted", any(relics_looted(battle, side) for side in SEATS)

    def dice(self, battle: RetinueBattle, fighter: Fighter, building: int) -> FindRoll:
        hands = sum(
            building in self.buildings_at(battle, each.base) for each in battle.state.on_table(fighter.side)
        )
        return FindRoll(2, self.finds, int(hands >= MANY_HANDS))

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        if self.building(battle, fighter) is not None:
            return None
        return (
            "This building has been searched."
            if self.buildings_at(battle, fighter.base)
            else "It is in no building."
        )

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        state, building = battle.state, self.building(battle, fighter)
        assert building is not None
        title = f"{battle.name(fighter)} Loots the {building_name(battle, building)}"
        if len(self.finds) == 1:
            find = self.finds[0]
            battle.say(f"{title}: {bold(find.label)}.")
        else:
            find = search(battle, title, fighter, self.dice(battle, fighter, building))
        haul = state.looted[fighter.side] + Haul(find.crowns, find.relics, find.weapons)
        state.looted = with_side(state.looted, fighter.side, haul)
        state.searched, state.last_eventful_round = (*state.searched, building), state.round
        spring(battle, fighter, find)

    def forecast(self, battle: RetinueBattle, fighter: Fighter, order: Order, legal: bool) -> Forecast:
        if not legal or (building := self.building(battle, fighter)) is None:
            return Forecast(self.name)
        dice = self.dice(battle, fighter, building)
        rows = sorted(chances(dice).items(), key=lambda row: -row[0].to)
        return Forecast(
            f"Loot the {building_name(battle, building)}",
            modifiers=(("Many Hands", "+1"),) if dice.bonus and len(rows) > 1 else (),
            chances=tuple(
                Chance(find.label, odds, "bad" if find.hits else "good" if find.pays else "plain")
                for find, odds in rows
            ),
        )

    def notes_at(self, battle: RetinueBattle, fighter: Fighter, last: bool) -> Iterator[Note]:
        for index in self.buildings_at(battle, fighter.base):
            inside = f"Inside the {building_name(battle, index)}"
            if index in battle.state.searched:
                yield Note(f"{inside}, which has been searched.")
            else:
                helped = len(self.finds) > 1 and self.dice(battle, fighter, index).bonus
                yield Note(f"{inside}: it can Loot{', with Many Hands' if helped else ''}.", "good")

    def snaps(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Snap]:
        return (Snap(battle.table.pieces[index], 0, "inside") for index in self.unsearched(battle))

    def markers(self, battle: RetinueBattle) -> Iterator[Marker]:
        for index in self.buildings(battle):
            look = "searched" if index in battle.state.searched else "unsearched"
            base = battle.ground.base_at(battle.ground.middles[index])
            if not any(overlaps(base.at, rect) for rect in battle.deadly_ground().values()):
                yield Marker(f"building-{index}", look, base, f"{look.title()} building", tag="Loot")

    def facts(self, battle: RetinueBattle) -> Rows:
        return (("Unsearched buildings", str(len(self.unsearched(battle)))),)

    def faults(self, battle: RetinueBattle) -> Iterator[str]:
        state = battle.state
        if sorted(state.searched) != sorted(set(state.searched) & set(self.buildings(battle))):
            yield "A searched building is unknown or doubled."
        if min(min(haul.crowns, haul.relics, haul.weapons) for haul in state.looted) < 0:
            yield "A count is impossible."


def building_name(battle: RetinueBattle, index: int) -> str:
    return typed(battle.table.pieces[index].label)


@lru_cache(maxsize=16)
def _gains(finds: tuple[Find, ...], relic: float, crown: float) -> Gains:
    """From one fighter's search, and from having Many Hands for it."""
    alone, helped = (
        sum(
            float(odds) * (relic * find.relics + crown * _in_crowns(find))
            for find, odds in chances(FindRoll(2, finds, bonus)).items()
        )
        for bonus in (0, 1)
    )
    return alone, helped - alone


@lru_cache(maxsize=64)
def _inside(building: Piece) -> Area:
    return Area(footprint(building))


@lru_cache(maxsize=16)
def _designated(ground: RetinueGround, most: int | None) -> tuple[int, ...]:
    """Where a table has too many buildings, an even spread of their sizes."""
    by_size = sorted(ground.sites, key=lambda index: footprint(ground.sites[index]).area)
    if most and len(by_size) > most:
        by_size = [by_size[round(n * (len(by_size) - 1) / (most - 1))] for n in range(most)]
    return tuple(sorted(by_size))


LOOTING = Looting()
