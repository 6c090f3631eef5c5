"""Loot the Dead: purses, Escape, and the last retinue on the table."""

from collections.abc import Iterator
from typing import ClassVar

import msgspec

from game.engine.forecast import Note
from game.engine.picture import Rows, Score, Token
from game.engine.sides import BLUE, ORANGE, SEATS, other
from game.engine.text import bold, count, side_name
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import POCKETS
from game.rules.retinue.looting import search, spring
from game.rules.retinue.rolls import Search
from game.rules.retinue.state import Fighter, Haul, State, Verdict

PURSE = 50
PRIZE = Haul(relics=2)


class DeadState(State, kw_only=True):
    purses: dict[str, int] = msgspec.field(default_factory=dict)
    """Replaced whole, never changed in place."""


class DeadBattle(Battle):
    state: DeadState
    endings: ClassVar = {
        "last on the table": "{winner} alone has fighters on the table.",
        "nobody left": "Neither retinue has a fighter who can act.",
    }

    def purse(self, fighter: Fighter) -> int:
        return self.state.purses.get(fighter.id, 0)

    def banked(self, side: int) -> int:
        return sum(self.purse(each) for each in self.state.retinue(side) if each.status == "Escaped")

    def carried(self, side: int) -> int:
        return sum(map(self.purse, self.state.on_table(side)))

    def on_felled(self, victim: Fighter, by: Fighter | None, in_melee: bool) -> None:
        state, taken = self.state, self.purse(victim)
        state.purses = {id: crowns for id, crowns in state.purses.items() if id != victim.id}
        if by is None or not in_melee:
            if taken:
                self.say(f"Its purse of {taken} Crowns is lost.")
            return
        title = f"{self.who(by)} rifles the pockets of {self.who(victim)}"
        find = search(self, title, by, Search(2, POCKETS))
        if gained := find.crowns + taken:
            state.purses = {**state.purses, by.id: min(PURSE, self.purse(by) + gained)}
            self.say(f"{self.who(by)} has {bold(f'{self.purse(by)}/{PURSE}')} Crowns in its purse.")
        spring(self, by, find)

    def ends_at_once(self) -> Verdict | None:
        present = {each.side for each in self.state.on_table()}
        if len(present) == 1:
            return Verdict(present.pop(), "last on the table")
        return Verdict(None, "nobody left") if self.nobody_can_act() else None

    def rewards(self, side: int) -> Iterator[tuple[str, Haul]]:
        yield "Purses of the Escaped", Haul(self.banked(side))
        yield "Purses on the table", Haul(self.carried(side) if self.has_won(side) else 0)
        yield "For winning", PRIZE if self.has_won(side) else Haul()

    def faults(self) -> Iterator[str]:
        if not all(id in self.state.fighters and 0 < held <= PURSE for id, held in self.state.purses.items()):
            yield "A purse is impossible."

    def score(self, side: int) -> Score:
        return Score(str(self._present(side)), count(self.carried(side) + self.banked(side), "Crown"))

    def _present(self, side: int) -> int:
        return len(self.state.on_table(side)) + len(self.state.to_deploy(side))

    def standing(self) -> str:
        blue, orange = map(self._present, SEATS)
        return f"Last on the table wins: {side_name(BLUE)} {blue}, {side_name(ORANGE)} {orange}."

    def facts(self) -> Rows:
        return (("Crowns banked", ", ".join(f"{side_name(side)} {self.banked(side)}" for side in SEATS)),)

    def tokens(self, fighter: Fighter) -> Iterator[Token]:
        if crowns := self.purse(fighter):
            yield Token("purse", "Purse", f"{crowns}/{PURSE}")

    def notes_on_attack(self, target: Fighter, in_melee: bool) -> Iterator[Note]:
        crowns = self.purse(target)
        if in_melee and not target.active:
            purse = f" and takes its purse of {crowns}" if crowns else ""
            yield Note(f"Putting it Out of Action rifles its pockets{purse}.", "good")
        elif crowns and not in_melee:
            yield Note(
                f"Its purse of {crowns} Crowns is lost if a shot or spell puts it Out of Action.", "bad"
            )

    def notes_on_escape(self, fighter: Fighter) -> Iterator[Note]:
        crowns = self.purse(fighter)
        yield Note(f"It banks {crowns} Crowns.", "good") if crowns else Note("Its purse is empty.")
        if not self.state.friends(fighter):
            yield Note(
                f"It is your last fighter: {side_name(other(fighter.side))} wins.", "bad", confirm=True
            )
