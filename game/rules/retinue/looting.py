"""Looting Buildings, and rolling on any table of finds."""

from game.engine.orders import Order
from game.engine.text import bold
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import Find
from game.rules.retinue.deed import Deed
from game.rules.retinue.harm import roll_damage, suffer
from game.rules.retinue.pools import guard_of
from game.rules.retinue.rolls import Search, Strike, reward_total
from game.rules.retinue.state import Fighter, Haul, with_side

MANY_HANDS = 2


def search(battle: Battle, title: str, fighter: Fighter, dice: Search) -> Find:
    find, faces = battle.referee.roll(dice)
    total = reward_total(faces, dice.bonus)
    helped = "+ 1 Many Hands " if total != sum(faces) else ""
    battle.tell_roll(title, fighter, faces, f"{helped}= {bold(str(total))}", bold(f"{find.label}."))
    return find


def spring(battle: Battle, fighter: Fighter, find: Find) -> None:
    """The hits of a trap or a Hidden Blade, if the find is one."""
    if find.hits:
        fighter = battle.now(fighter)
        title = f"{battle.who(fighter)} takes {find.hits[0]} Might and {find.hits[1]} Skill hits"
        guard = guard_of(battle, fighter)
        suffer(
            battle,
            fighter,
            roll_damage(battle, title, fighter.side, Strike.of_hits(*find.hits), fighter, guard).damage,
        )


class Loot(Deed):
    verb, name, key = "loot", "Loot", "g"
    summary = "Searches the building that it stands in. Each can be searched once."

    def building(self, battle: Battle, fighter: Fighter) -> int | None:
        return next((b for b in battle.buildings_at(fighter.base) if b not in battle.state.searched), None)

    def dice(self, battle: Battle, fighter: Fighter, building: int) -> Search:
        hands = sum(
            building in battle.buildings_at(each.base) for each in battle.state.on_table(fighter.side)
        )
        return Search(2, battle.loot, int(hands >= MANY_HANDS))

    def why_not(self, battle: Battle, fighter: Fighter, option: str) -> str | None:
        if self.building(battle, fighter) is not None:
            return None
        return (
            "This building has been searched."
            if battle.buildings_at(fighter.base)
            else "It is in no building."
        )

    def do(self, battle: Battle, fighter: Fighter, order: Order) -> None:
        state, building = battle.state, self.building(battle, fighter)
        assert building is not None
        title = f"{battle.who(fighter)} Loots the {battle.building_name(building)}"
        if len(battle.loot) == 1:
            find = battle.loot[0]
            battle.say(f"{title}: {bold(find.label)}.")
        else:
            find = search(battle, title, fighter, self.dice(battle, fighter, building))
        haul = state.looted[fighter.side] + Haul(find.crowns, find.relics, find.weapons)
        state.looted = with_side(state.looted, fighter.side, haul)
        state.searched, state.stirred = (*state.searched, building), state.round
        spring(battle, fighter, find)


LOOTING = Loot()
