"""Scorched Stores: two fighters burn the enemy's Stockpile."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import ClassVar

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.dice import Total
from game.engine.events import Rolled, Throw
from game.engine.forecast import Note
from game.engine.orders import Action, OnSpot, Order, Prompt, Snap
from game.engine.picture import Marker, Rows, Score, Token
from game.engine.procedures import opposite, strip, wholly_in
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.engine.text import bold, count, side_name
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import RADIUS, Find
from game.rules.retinue.deed import Interact
from game.rules.retinue.ground import ENGAGEMENT, SCRAMBLING
from game.rules.retinue.state import Fighter, Haul, State, Verdict, with_side
from game.table.bases import Base
from game.table.board import Board
from game.table.lengths import Point
from game.table.moves import Mover, why_not_stand
from game.table.needs import Needs, access
from game.table.reach import standing_area
from game.table.terrain import LOW, Edge

_MARKER = Mover(Base((0.0, 0.0), RADIUS), 0, SCRAMBLING)


class StoresState(State, kw_only=True):
    stockpiles: tuple[Point | None, Point | None] = (None, None)
    """None before it is placed and once it has burnt."""
    lit_by: tuple[str, str] = ("", "")
    """Who lit the Blaze at each side's Stockpile."""
    burnt: int | None = None
    prize: int = 0
    """The winner's die of Relics."""


@lru_cache(maxsize=16)
def stockpile_ground(board: Board, needs: Needs, edge: Edge) -> BaseGeometry:
    """Ground level in that edge's half, where a fighter can walk to from either edge."""
    ways = access(board.table, replace(needs, climb=LOW))
    half = shapely.box(*strip(board.table, edge, board.table.width / 2))
    level = standing_area(board, _MARKER, half) & board.levels(trenches=False)[-1][1]
    walkable = level & shapely.intersection_all([ways.reached_from(each) for each in (edge, opposite(edge))])
    # A wall right across the table leaves nowhere that both sides can walk to.
    return next((area for area in (walkable, level & ways.reached_from(edge)) if area.area), level)


class Burn(Interact):
    summary = "Lights the enemy's Stockpile. A different fighter then destroys it."

    def marker(self, battle: Battle, fighter: Fighter) -> Marker | None:
        assert isinstance(battle, StoresBattle)
        return battle.stockpile(other(fighter.side))

    def why_not(self, battle: Battle, fighter: Fighter, option: str) -> str | None:
        assert isinstance(battle, StoresBattle)
        if battle.state.lit_by[other(fighter.side)] == fighter.id:
            return "It lit the Blaze: it takes someone else to destroy the Stockpile."
        return super().why_not(battle, fighter, option)

    def notes(self, battle: Battle, fighter: Fighter) -> Iterable[Note]:
        assert isinstance(battle, StoresBattle)
        if battle.state.lit_by[other(fighter.side)]:
            return (Note("It destroys the Stockpile: you win.", "good"),)
        return (Note("It lights the Blaze. A different fighter must then Interact here.", "good"),)

    def do(self, battle: Battle, fighter: Fighter, order: Order) -> None:
        assert isinstance(battle, StoresBattle)
        state, owner = battle.state, other(fighter.side)
        state.stirred = state.round
        if state.lit_by[owner]:
            state.stockpiles, state.burnt = with_side(state.stockpiles, owner, None), owner
            battle.say(f"{battle.who(fighter)} {bold('destroys')} {side_name(owner)}'s Stockpile.")
        else:
            state.lit_by = with_side(state.lit_by, owner, fighter.id)
            battle.say(f"{battle.who(fighter)} lights a {bold('Blaze')} at {side_name(owner)}'s Stockpile.")


class StoresBattle(Battle):
    state: StoresState
    most_buildings, escapes, deeds = 5, False, (Burn(),)
    loot = (Find(12, "1 Relic", relics=1),)
    endings: ClassVar = {
        "stockpile burnt": "{winner} burnt {loser}'s Stockpile.",
        "no activations": "{loser} has no fighter left who can act.",
        "nobody left": "Neither retinue has a fighter who can act.",
    }

    def stockpile(self, side: int) -> Marker | None:
        at = self.state.stockpiles[side]
        return at and Marker(
            f"stockpile-{side}", "stockpile", Base(at, RADIUS), f"{SIDE_NAMES[side]}'s Stockpile", side
        )

    def stockpile_ground(self, side: int) -> BaseGeometry:
        return stockpile_ground(self.board, self.fixtures.needs, self.home(side))

    def objective_prompt(self) -> Prompt | None:
        text = bold("Place your Stockpile") + " in your own half, at ground level."
        return (
            None if self.state.stockpiles[self.state.turn] else Prompt(self.state.turn, text, setting_up=True)
        )

    def objective_action(self) -> Action:
        aim = OnSpot(RADIUS, lambda: self.stockpile_ground(self.state.turn), "stockpile")
        return Action(Order("stockpile"), "Place Stockpile", "Anywhere on the lit ground", "place", "m", aim)

    def why_not_objective(self, order: Order) -> str | None:
        if order.verb != "stockpile" or len(order.route) != 1:
            return "Choose where your Stockpile goes."
        at, side = order.route[0], self.state.turn
        if refusal := why_not_stand(self.board, _MARKER, at):
            return refusal
        if not wholly_in(Base(at, RADIUS), strip(self.table, self.home(side), self.table.width / 2)):
            return "A Stockpile must be wholly in your own half."
        if self.ground.base_at(at).z:
            return "A Stockpile cannot be on raised terrain."
        return (
            None
            if self.stockpile_ground(side).dwithin(shapely.Point(at), 0.05)
            else "Nobody could walk there."
        )

    def place_objective(self, order: Order) -> None:
        state = self.state
        state.stockpiles = with_side(state.stockpiles, state.turn, order.route[0])
        self.say(f"{side_name(state.turn)} places its Stockpile.")
        state.turn = other(state.turn)

    def why_not_escape(self, fighter: Fighter) -> str | None:
        return "Nobody may choose to Escape."

    def ends_at_once(self) -> Verdict | None:
        if self.state.burnt is not None:
            return Verdict(other(self.state.burnt), "stockpile burnt")
        able = [side for side in SEATS if self.state.activations(side)]
        return (
            None
            if len(able) == 2
            else Verdict(able[0], "no activations")
            if able
            else Verdict(None, "nobody left")
        )

    def owes_reward_roll(self) -> bool:
        return any(map(self.has_won, SEATS))

    def roll_reward(self) -> None:
        winner = next(filter(self.has_won, SEATS))
        self.state.prize, faces = self.referee.roll(Total(1))
        verdict = bold(f"{count(self.state.prize, 'Relic')}.")
        self.referee.tell(Rolled(f"{side_name(winner)}'s reward", (Throw(winner, faces),), verdict))

    def rewards(self, side: int) -> Iterator[tuple[str, Haul]]:
        yield "For winning (1d6)", Haul(relics=self.state.prize if self.has_won(side) else 0)

    def faults(self) -> Iterator[str]:
        state = self.state
        placed = state.phase not in ("location", "initiative", "edge", "objectives", "rewards", "over")
        for side, at in enumerate(state.stockpiles):
            if (placed and at is None) or (at and why_not_stand(self.board, _MARKER, at)):
                yield f"{side_name(side)}'s Stockpile is missing or misplaced."
            if state.lit_by[side] not in ("", *(each.id for each in state.retinue(other(side)))):
                yield "A Blaze was lit by nobody of the enemy's."
        if state.burnt not in (None, *SEATS) or not 0 <= state.prize <= 6:
            yield "The result is impossible."

    def score(self, side: int) -> Score:
        state = self.state
        steps = bool(state.lit_by[other(side)]) + (state.burnt == other(side))
        return Score(f"{steps}/2", count(state.looted[side].relics, "Relic"))

    def standing(self) -> str:
        close = [side_name(side) for side in SEATS if self.state.lit_by[other(side)]]
        if not close:
            return "Neither Stockpile is alight. It takes two different fighters to burn one."
        return f"{' and '.join(close)} can win with one more fighter's Interact."

    def facts(self) -> Rows:
        lit = [self.state.fighters[id] for id in self.state.lit_by if id]
        return tuple(("Blaze", f"lit by {self.who(each)}") for each in lit)

    def markers(self) -> Iterator[Marker]:
        for side in SEATS:
            if pile := self.stockpile(side):
                yield pile
                if lighter := self.state.fighters.get(self.state.lit_by[side]):
                    x, y = pile.base.at
                    against = Base((x + math.copysign(2 * RADIUS, self.table.width / 2 - x), y), RADIUS)
                    yield Marker(
                        f"blaze-{side}", "blaze", against, f"Blaze, lit by {self.who(lighter)}", lighter.side
                    )

    def tokens(self, fighter: Fighter) -> Iterator[Token]:
        if fighter.id in self.state.lit_by:
            yield Token("blaze", "Lit the Blaze: someone else must finish it")

    def snaps(self, fighter: Fighter) -> Iterator[Snap]:
        if pile := self.stockpile(other(fighter.side)):
            yield Snap(pile.base, ENGAGEMENT, "in reach of the Stockpile")

    def notes_at(self, fighter: Fighter, last: bool) -> Iterator[Note]:
        pile = self.stockpile(other(fighter.side))
        if pile and self.ground.near(fighter.base, pile.base):
            refusal = self.deeds[0].why_not(self, fighter, "")
            yield Note(refusal) if refusal else Note(f"In reach of {pile.label}.", "good")
