"""Loot the Dead: purses, Escape, and the last retinue on the table."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from game.engine.forecast import Note
from game.engine.orders import Order
from game.engine.picture import Rows, Score, Token
from game.engine.scenario import Info
from game.engine.sides import SEATS, other
from game.engine.text import bold, count, side_name
from game.parts.endings import LastSide
from game.parts.exits import Exit
from game.parts.scores import enemies_out, models_left
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.combat import RETINUE_COMBAT
from game.rules.retinue.deployment import LOCATION, RetinueSetUp
from game.rules.retinue.rolls import FindRoll
from game.rules.retinue.state import Fighter, Haul
from game.rules.retinue.tables import POCKETS
from game.rules.retinue.warband.system import RETINUE
from game.scenarios.retinue.campaign_stakes import crown_worth
from game.scenarios.retinue.common import (
    NORMAL_DENSITY,
    TIPS,
    RetinueVictory,
    has_won,
    nobody_left,
    stalemate,
)
from game.scenarios.retinue.looting import LOOTING, search, spring
from game.skirmish.definition import Definition
from game.skirmish.part import Part
from game.skirmish.stakes import Count, Stake
from game.skirmish.state import Stored
from game.skirmish.story import Happened, Story

PURSE = 50
_BANKED = 0.003
"""The share of a win that each banked Crown is worth to a side that is going to lose."""


class Purses(Part[RetinueBattle, Fighter]):
    CROWNS = Stored[dict[str, int]]("purses", dict[str, int], {})
    stored = (CROWNS,)

    def of(self, battle: RetinueBattle, fighter: Fighter) -> int:
        return self.CROWNS[battle.state].get(fighter.id, 0)

    def banked(self, battle: RetinueBattle, side: int) -> int:
        return sum(self.of(battle, each) for each in battle.state.roster(side) if each.escaped)

    def carried(self, battle: RetinueBattle, side: int) -> int:
        return sum(self.of(battle, each) for each in battle.state.on_table(side))

    def is_losing(self, battle: RetinueBattle, side: int) -> bool:
        return 2 * battle.state.activations(side) <= battle.state.activations(other(side))

    def gained(self, battle: RetinueBattle, side: int) -> float:
        if not self.CROWNS[battle.state]:
            return 0.0
        crown = crown_worth(battle)
        banked = _BANKED if self.is_losing(battle, side) else crown
        return banked * self.banked(battle, side) + crown * self.carried(battle, side)

    def happened(self, battle: RetinueBattle, story: Story) -> Iterator[Happened]:
        yield "purse kept to the end", self.CROWNS[battle.state]
        yield "purse banked", any(self.banked(battle, side) for side in SEATS)

    def on_removed(self, battle: RetinueBattle, victim: Fighter, by: Fighter | None, in_melee: bool) -> None:
        state, taken = battle.state, self.of(battle, victim)
        self.CROWNS[state] = {id: crowns for id, crowns in self.CROWNS[state].items() if id != victim.id}
        if by is None or not in_melee:
            if taken:
                battle.say(f"Its purse of {taken} Crowns is lost.")
            return
        title = f"{battle.name(by)} rifles the pockets of {battle.name(victim)}"
        find = search(battle, title, by, FindRoll(2, POCKETS))
        if gained := find.crowns + taken:
            self.CROWNS[state] = {**self.CROWNS[state], by.id: min(PURSE, self.of(battle, by) + gained)}
            battle.say(f"{battle.name(by)} has {bold(f'{self.of(battle, by)}/{PURSE}')} Crowns in its purse.")
        spring(battle, by, find)

    def faults(self, battle: RetinueBattle) -> Iterator[str]:
        if not all(
            id in battle.state.models and 0 < held <= PURSE for id, held in self.CROWNS[battle.state].items()
        ):
            yield "A purse is impossible."

    def facts(self, battle: RetinueBattle) -> Rows:
        return (
            ("Crowns banked", ", ".join(f"{side_name(side)} {self.banked(battle, side)}" for side in SEATS)),
        )

    def tokens(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Token]:
        if crowns := self.of(battle, fighter):
            yield Token("purse", "Purse", f"{crowns}/{PURSE}")

    def notes_on_attack(self, battle: RetinueBattle, target: Fighter, in_melee: bool) -> Iterator[Note]:
        crowns = self.of(battle, target)
        if in_melee and not target.active:
            purse = f" and takes its purse of {crowns}" if crowns else ""
            yield Note(f"Putting it Out of Action rifles its pockets{purse}.", "good")
        elif crowns and not in_melee:
            yield Note(
                f"Its purse of {crowns} Crowns is lost if a shot or spell puts it Out of Action.", "bad"
            )


class BankPurse(Exit[RetinueBattle, Fighter]):
    def stakes(self, battle: RetinueBattle) -> Iterator[Stake]:
        for id, crowns in PURSES.CROWNS[battle.state].items():
            if battle[id].standing and PURSES.is_losing(battle, battle[id].side):
                yield self.way_out(battle, battle[id], _BANKED * crowns / 2)

    def notes(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> Iterator[Note]:
        crowns = PURSES.of(battle, fighter)
        yield Note(f"It banks {crowns} Crowns.", "good") if crowns else Note("Its purse is empty.")
        if not battle.state.friends(fighter):
            yield Note(
                f"It is your last fighter: {side_name(other(fighter.side))} wins.", "bad", confirm=True
            )


class LastOnTheTable(RetinueVictory):
    endings = (LastSide("last on the table", models_left), nobody_left, stalemate)
    reasons: ClassVar = {"last on the table": "{winner} alone has fighters on the table."}

    def worths(self) -> dict[Count, float]:
        return {models_left: 0.015}

    def might_end_on(self, counted: Count) -> bool:
        return counted is enemies_out

    def rewards(self, battle: RetinueBattle, side: int) -> Iterator[tuple[str, Haul]]:
        yield "Purses of the Escaped", Haul(PURSES.banked(battle, side))
        yield "Purses on the table", Haul(PURSES.carried(battle, side) if has_won(battle, side) else 0)
        yield from super().rewards(battle, side)

    def score(self, battle: RetinueBattle, side: int) -> Score:
        crowns = PURSES.carried(battle, side) + PURSES.banked(battle, side)
        standing = sum(each.standing for each in battle.state.roster(side))
        note = f"{standing} standing, " * bool(battle.state.round) + count(crowns, "Crown")
        return Score(str(models_left(battle, side)), note, "on the table")

    def standing(self, battle: RetinueBattle) -> str:
        return (
            f"Last on the table wins: {', '.join(f'{side_name(s)} {models_left(battle, s)}' for s in SEATS)}."
        )


PURSES = Purses()
LOOT_THE_DEAD = Definition(
    Info(
        "loot-the-dead",
        "Loot the Dead",
        RETINUE,
        "Cut them down, fill your purse, and know when to leave.",
        (("Table", '36" × 36"'), ("Length", "About 6 rounds"), ("To win", "Last on the table")),
        (
            "The last retinue with fighters on the table wins, and takes 2 Relics.",
            "Take turns: one fighter takes two actions, such as Move, Charge, Melee or Shoot.",
            "Finish an enemy hand to hand to rifle its pockets and take its purse. A shot gets nothing.",
            "A purse holds 50 Crowns. Escape by any edge to bank it; the winner banks them all.",
        ),
        replace(
            NORMAL_DENSITY,
            pieces=(16, 22),
            covered=(0.22, 0.35),
            buildings=(4, 6),
            looks=("graveyard", "village"),
        ),
        ("old-graveyard", "plague-village"),
        (*TIPS, ("escape", "Escape banks a purse, but the fighter never comes back.")),
        (LOCATION,),
    ),
    RETINUE_COMBAT,
    (PURSES, RetinueSetUp(), LOOTING, BankPurse()),
    LastOnTheTable(),
)
