"""A puzzle at the table. The player's orders make a plan, no die is rolled, and the whole plan is judged."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from game.engine.events import Attacked, Rolled
from game.engine.odds import outcomes
from game.engine.orders import Order, Refused
from game.engine.record import HUMAN, Record
from game.engine.referee import Position
from game.engine.situation import Situation
from game.engine.text import plain
from game.missions.briefing import briefing_for
from game.puzzles.puzzle import TOLERANCE, Puzzle
from game.puzzles.reasons import Reason, reason_for
from game.puzzles.tree import MOST_OUTCOMES, Line, Node, Task
from game.puzzles.words import Step, aim_text, harm_text, steps_of, terms_text
from game.scenarios import scenario_for
from game.session.session import Session
from game.session.view import SeatView
from game.skirmish.rules import battle_of
from game.storage.saves.puzzles import playable

_NOBODY = "normal"
"""The other seat needs a player, which is never asked."""


class Judged(NamedTuple):
    steps: list[Step]
    chance: Fraction


class Supposition(NamedTuple):
    """What the table shows in place of a roll."""

    text: str
    odds: Fraction


class _Place(NamedTuple):
    node: Node
    line: Line
    now: Situation[Any]
    steps: int
    supposed: tuple[Supposition, ...] = ()


class _Supposing(Session):
    def show(self, order: Order, state: Any) -> str:
        """Plays an order so that it leads to that state. Returns how its dice went."""
        side = self.now.prompt.side if self.now.prompt else None
        events = next(
            e.events for e in outcomes(self.scenario.rules, self.now.state, order) if e.result == state
        )
        told = tuple(each for each in events if not isinstance(each, Rolled))
        before = self.now.picture
        self._become(Situation(self.scenario, Position(state)), side, order, told)
        # Throws that are told differently, such as a miss and a hit that does nothing, may come to one state.
        if any(isinstance(each, Attacked) for each in events):
            return harm_text(before, self.now.picture)
        return " ".join(each.verdict for each in events if isinstance(each, Rolled)).strip()

    def go_back(self, place: _Place) -> None:
        self.now, self.record.position = place.now, place.now.position
        del self.record.history[place.steps :]


class Attempt(SeatView):
    _session: _Supposing

    def __init__(self, puzzle: Puzzle) -> None:
        """Refuses one that today's rules do not allow."""
        self.puzzle = puzzle = playable(puzzle)
        first = Situation(scenario_for(puzzle.setup), Position(puzzle.state))
        players = (_NOBODY, HUMAN) if puzzle.state.side else (HUMAN, _NOBODY)
        super().__init__(_Supposing(Record(puzzle.setup, players, 0, 0, first.position, first.picture)))
        self.points_out_wins = False
        self._root = Task(battle_of(self._session.now), puzzle.aim).root()
        self._places = [_Place(self._root, (), self._session.now, 0)]
        self.aim, self.terms = aim_text(self._root.battle, puzzle.aim), terms_text(puzzle.aim)
        self.answer: Judged | None = None
        """Once the plan is whole. The table is then back at the start."""

    @cached_property
    def scoring(self) -> str:
        """How the game is scored or won, if the aim depends on that."""
        if not self.puzzle.aim.is_about_winning:
            return ""
        lines = briefing_for(self._root.battle.fixtures.definition, self.setup.options, self.side)
        return lines[0] if lines else ""

    def _judged(self, line: Line) -> Judged:
        self._root.task.outcomes_left = MOST_OUTCOMES
        return Judged(list(steps_of(self._session.scenario, self._root, line)), self._root.chance(line))

    @cached_property
    def best(self) -> Judged:
        return self._judged(self.puzzle.line)

    @cached_property
    def reason(self) -> Reason:
        return reason_for(self._session.scenario, self._root, self.puzzle.line, self.puzzle.tempting)

    @property
    def solved(self) -> bool:
        return self.answer is not None and self.answer.chance >= self.best.chance - Fraction(TOLERANCE)

    @property
    def beaten(self) -> bool:
        return self.answer is not None and self.answer.chance > self.best.chance + Fraction(TOLERANCE)

    @property
    def supposed(self) -> Sequence[Supposition]:
        return self._places[-1].supposed

    def give(self, order: Order, reason: str = "") -> None:
        session, place = self._session, self._places[-1]
        if refusal := "The plan is made." if self.answer else session.now.why_not(order):
            raise Refused(plain(refusal))
        self._root.task.outcomes_left = MOST_OUTCOMES
        line, (odds, node) = (*place.line, order), place.node.supposed(order)
        if node.players_next().is_players:
            supposed = [Supposition(session.show(order, node.battle.state), odds)]
            while not node.is_players:
                order, (odds, node) = node.unasked, node.supposed(node.unasked)
                supposed.append(Supposition(session.show(order, node.battle.state), odds))
            rolled = (*place.supposed, *(each for each in supposed if each.odds < 1))
            self._places.append(_Place(node, line, session.now, self.step_count, rolled))
        else:
            self.answer = self._judged(line)
            self._go_back(1)
        session.changed()

    def _go_back(self, places: int) -> None:
        del self._places[places:]
        self._session.go_back(self._places[-1])

    def start_again(self) -> None:
        self.answer = None
        self._go_back(1)
        self._session.changed()

    def give_up(self) -> None:
        self.answer = Judged([], Fraction(0))
        self._go_back(1)
        self._session.changed()

    @property
    def waiting(self) -> bool:
        return self.answer is not None

    @property
    def can_undo(self) -> bool:
        return len(self._places) > 1

    def undo(self) -> str:
        model = self._places[-1].line[-1].model
        self._go_back(len(self._places) - 1)
        self._session.changed()
        return model

    def open(self, changed: Callable[[], None]) -> None:
        """Nothing is autosaved."""
        self._watchers = [changed]
        self._session.watchers += self._watchers
