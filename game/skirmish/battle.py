"""A state on its table, with its referee: what every rule is handed."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec.structs import replace

from game.engine.dice import Contest
from game.engine.events import Rolled, RoundBegan, Said, Throw
from game.engine.forecast import Note
from game.engine.odds import Branch, branches
from game.engine.orders import Order, Snap
from game.engine.picture import Rect
from game.engine.record import HistoryEntry
from game.engine.referee import Referee, no_dice
from game.engine.scenario import Setup
from game.engine.sides import BLUE, NEUTRAL, ORANGE, SEATS, model_id
from game.engine.text import bold, side_name, unique
from game.engine.warband import CAPTIVE
from game.skirmish.definition import Definition
from game.skirmish.part import Part
from game.skirmish.phase import Phase
from game.skirmish.stakes import Count, Peril, Stake
from game.skirmish.state import BattleState, M, Verdict
from game.skirmish.story import Story
from game.table.bases import Base, distance
from game.table.board import board_of
from game.table.lengths import Point, inches, within
from game.table.terrain import EDGES, Edge

S = TypeVar("S", bound=BattleState[Any])

ONLOOKER = Referee((), no_dice)


class Fixtures:
    """All that stays the same for a whole battle."""

    def __init__(self, definition: Definition, setup: Setup) -> None:
        self.definition, self.setup, self.rulings = definition, setup, setup.rulings
        self.board = board_of(setup.table)
        self.combat, self.victory = combat, victory = definition.combat, definition.victory
        self.parts: tuple[Part[Any, Any], ...] = (*definition.parts, victory)
        self.pacers = [part for part in self.parts if type(part).pace is not Part.pace]
        self.hazards = [part for part in self.parts if type(part).deadly_ground is not Part.deadly_ground]
        """These two are kept apart, since the AI asks for moves so often."""
        self.staked = {counted for part in self.parts for counted in part.staked}
        self.entries = {
            model_id(side, index): (side, warband, index)
            for side, warband in enumerate(each.told_apart() for each in setup.warbands)
            for index in range(len(warband.models))
        }
        """For each model of a seat: its side, its warband and its place there."""
        entries = ((id, warband.models[index]) for id, (_, warband, index) in self.entries.items())
        self.captives = {id: entry[CAPTIVE] for id, entry in entries if CAPTIVE in entry}
        """The models that come on only by being freed."""
        neutrals = (each for part in self.parts for each in part.neutrals)
        self.neutrals = {model_id(NEUTRAL, index): each for index, each in enumerate(neutrals)}
        self.sides = {id: entry[0] for id, entry in self.entries.items()} | dict.fromkeys(
            self.neutrals, NEUTRAL
        )
        system = definition.info.system
        cards = {id: system.card_with_picture(band, index) for id, (_, band, index) in self.entries.items()}
        bearers = Counter(card.name for card in cards.values())
        self.cards = {id: replace(card, namesake=bearers[card.name] > 1) for id, card in cards.items()}
        """A rule system adds its neutrals'."""
        rosters = ([id for id in self.entries if self.sides[id] == side] for side in SEATS)
        self.leaders = [next((id for id in ids if self.cards[id].figure.leader), ids[0]) for ids in rosters]
        """With no Leader, the first model."""
        self.phases = {**combat.phases, **{k: v for part in self.parts for k, v in part.phases.items()}}
        rules = (
            *combat.actions,
            *(rule for part in self.parts for rule in part.actions),
            *combat.lesser_actions,
        )
        self.actions = {rule.verb: rule for rule in sorted(rules, key=lambda rule: rule.listed_last)}
        others = (
            *combat.activation.side_actions,
            *(each for part in self.parts for each in part.side_actions),
        )
        self.side_actions = {each.verb: each for each in others}


class Battle(ABC, Generic[S, M]):
    fixtures_type: ClassVar[type[Fixtures]] = Fixtures
    unwatched = False
    """Nobody sees the dice, so a rule may make one roll of several that have the same odds in all."""

    def __init__(self, fixtures: Fixtures, state: S, referee: Referee = ONLOOKER) -> None:
        self.fixtures, self.state, self.referee = fixtures, state, referee
        self.board, self.table, self.combat = fixtures.board, fixtures.board.table, fixtures.combat

    def trial(self, referee: Referee = ONLOOKER) -> Self:
        """A copy to try things on."""
        return type(self)(self.fixtures, self.state.copy(), referee)

    def at_state(self, state: S) -> Self:
        return type(self)(self.fixtures, state)

    def outcomes(self, rule: Callable[[Self], None], most: float = math.inf) -> Iterator[Branch[S]]:
        """Every state that a rule can lead to. Past about `most` of them, a sample stands for all."""

        def step(referee: Referee) -> S:
            trial = self.trial(referee)
            trial.unwatched = True
            rule(trial)
            return trial.state

        return branches(step, most=most)

    def results(self, order: Order, most: float = math.inf) -> Iterator[Branch[S]]:
        """Every state that a legal order can lead to."""
        return self.outcomes(lambda trial: trial.phase.obey(trial, order), most)

    def __getitem__(self, id: str) -> M:
        model: M = self.state.models[id]
        return model

    def now(self, model: M) -> M:
        """The same model, after whatever has happened to it."""
        return self[model.id]

    def name(self, model: M) -> str:
        return self.fixtures.cards[model.id].called(model.side)

    def leader(self, side: int) -> M:
        return self[self.fixtures.leaders[side]]

    def to_come(self, side: int) -> list[M]:
        """Its models that are yet to deploy or to enter."""
        return [each for each in self.state.waiting(side) if each.id not in self.fixtures.captives]

    def say(self, text: str) -> None:
        self.referee.tell(Said(text))

    # Space, as the rule system reads it

    @abstractmethod
    def spot(self, at: Point, radius: float = 0.0) -> Base:
        """A base on whatever surface is there."""

    @abstractmethod
    def near(self, a: Base, b: Base, reach: float) -> bool:
        """Whether a model could lay a hand on something within that reach."""

    def why_not_near(self, model: M, base: Base, what: str, reach: float = 1) -> str | None:
        if self.near(model.base, base, reach):
            return None
        if within(apart := distance(model.base, base), reach):
            return "A wall is in the way."
        return f'{what} is {inches(apart)} away; it must be within {reach:g}".'

    def deadly_ground(self) -> dict[Edge, Rect]:
        return {
            edge: rect for part in self.fixtures.hazards for edge, rect in part.deadly_ground(self).items()
        }

    def open_edges(self) -> tuple[Edge, ...]:
        deadly = self.deadly_ground()
        return tuple(edge for edge in EDGES if edge not in deadly) if deadly else EDGES

    # The order of play

    @property
    def phase(self) -> Phase[Any]:
        return self.fixtures.phases[self.state.phase].current(self)

    def go_to(self, phase: str) -> None:
        self.state.phase = phase

    def roll_off(self, title: str, dice: int = 1) -> int | None:
        """The winner. A tie gives None, and is rolled again in a step of its own so that steps are finite."""
        lead, faces = self.referee.roll(Contest(2 * dice))
        winner = None if lead == 0 else BLUE if lead > 0 else ORANGE
        verdict = "A tie: roll again." if winner is None else bold(f"{side_name(winner)} wins the roll.")
        self.referee.tell(Rolled(title, (Throw(BLUE, faces[:dice]), Throw(ORANGE, faces[dice:])), verdict))
        return winner

    def deployed(self) -> None:
        for part in self.fixtures.parts:
            part.on_deployed(self)
        self.combat.after_deployment(self)

    def begin_round(self, number: int) -> None:
        state = self.state
        state.round = number
        for model in state.models.values():
            if model.activated and (model.at is not None or model.waiting):
                state.change(model.id, activated=False)
        self.referee.tell(RoundBegan(f"{self.combat.round_word.title()} {number}", number))
        self.combat.begin_round(self)

    def on_round_start(self) -> None:
        """The rule system says when: once the initiative is settled."""
        for part in self.fixtures.parts:
            part.on_round_start(self)

    def table_acts(self) -> bool:
        """One step of the round's end: a neutral's, or else all the rest. Whether there are more."""
        if any(part.take_step(self) for part in self.fixtures.parts):
            return True
        for part in self.fixtures.parts:
            part.on_round_end(self)
        return False

    def finish_if_decided(self, round_over: bool = False) -> bool:
        for part in self.fixtures.parts:
            part.react(self)
        if verdict := self.fixtures.victory.verdict(self, round_over):
            self.combat.finish(self, verdict)
        return verdict is not None

    def result(self) -> Verdict:
        """Of a finished game."""
        victory = self.fixtures.victory
        return self.combat.result(self) or victory.verdict(self, True) or victory.if_it_ended(self)

    def next_round(self) -> None:
        if not self.finish_if_decided(round_over=True):
            self.begin_round(self.state.round + 1)

    def end_round(self) -> None:
        """One step of a phase that is all of the round's end."""
        if self.table_acts():
            self.finish_if_decided()
        else:
            self.next_round()

    # What the parts hear and say

    def on_harmed(self, victim: M, by: M) -> None:
        for part in self.fixtures.parts:
            part.on_harmed(self, victim, by)

    def on_removed(self, victim: M, by: M | None = None, in_melee: bool = False) -> None:
        for part in self.fixtures.parts:
            part.on_removed(self, victim, by, in_melee)

    def on_escaped(self, model: M) -> None:
        for part in self.fixtures.parts:
            part.on_escaped(self, model)

    def prize(self, counted: Count, side: int) -> float:
        """What a side would gain, as a share of a win, by one more of something."""
        return self.fixtures.victory.prizes(self, side).get(counted, 0.0)

    def rounds_left(self) -> int | None:
        """After this one, if the game has a last round."""
        last = self.fixtures.victory.last_round(self)
        return None if last is None else last - max(1, self.state.round)

    def stakes(self) -> tuple[Stake, ...]:
        found = (stake for part in self.fixtures.parts for stake in part.stakes(self))
        return tuple(stake for stake in found if any(stake.gains[0]) or any(stake.gains[1]) or stake.decisive)

    def happenings(self, history: Sequence[HistoryEntry]) -> dict[str, bool]:
        """Each thing that the scenario is about, and whether it came about in this finished game."""
        found: dict[str, bool] = {}
        for part in self.fixtures.parts:
            for label, happened in part.happened(self, Story(history)):
                found[unique(label, found)] = bool(happened)
        return found

    def perils(self) -> list[Peril]:
        return [peril for part in self.fixtures.parts for peril in part.perils(self)]

    def pace(self, model: M, inches: float) -> float:
        for part in self.fixtures.pacers:
            inches = part.pace(self, model, inches)
        return inches

    def snaps(self, model: M) -> tuple[Snap, ...]:
        return tuple(snap for part in self.fixtures.parts for snap in part.snaps(self, model))

    def notes_at(self, model: M, last: bool, at: Point | None = None) -> tuple[Note, ...]:
        """About where it stands, or would if it moved there."""
        there = self.trial() if at else self
        moved = self.combat.place(there, there.now(model), at) if at else model
        shown = (*self.fixtures.parts, self.combat.display)
        notes = tuple(note for each in shown for note in each.notes_at(there, moved, last))
        return notes + there.losses_since(self, moved) if at else notes

    def losses_since(self, before: Self, model: M) -> tuple[Note, ...]:
        """What the model has given up by moving from where it stood in `before`."""
        return tuple(note for part in self.fixtures.parts for note in part.losses_at(self, model, before))

    def notes_on_attack(self, target: M, in_melee: bool) -> Iterable[Note]:
        return (note for part in self.fixtures.parts for note in part.notes_on_attack(self, target, in_melee))


AnyBattle = Battle[Any, Any]
AB = TypeVar("AB", bound=Battle[Any, Any])
