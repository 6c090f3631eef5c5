"""A part of a scenario: a marker, a hazard, a set-up. It owns its state, actions, notes and markers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, Protocol

from game.engine.forecast import Note
from game.engine.orders import Snap
from game.engine.picture import Marker, Outcome, Rect, Rows, Score, Secret, Token, Zone
from game.engine.sides import SEATS
from game.engine.text import side_name
from game.skirmish.action import ActionRule, B, SideAction
from game.skirmish.phase import Phase
from game.skirmish.stakes import Bounty, Count, Peril, Stake
from game.skirmish.state import M, Stored, Verdict
from game.skirmish.story import Happened, Story
from game.table.lengths import Point
from game.table.terrain import Edge


class Neutral(NamedTuple):
    """A model of neither side."""

    name: str
    strength: str
    """The rule system has a profile for each."""


class Shown(Generic[B, M]):
    """What anything in a battle may add to the screen. By default, nothing."""

    def markers(self, battle: B) -> Iterable[Marker]:
        return ()

    def zones(self, battle: B) -> Iterable[Zone]:
        return ()

    def facts(self, battle: B) -> Rows:
        return ()

    def tokens(self, battle: B, model: M) -> Iterable[Token]:
        return ()

    def tray(self, battle: B, model: M) -> str:
        """Where a waiting model waits, such as "Group A"."""
        return ""

    def snaps(self, battle: B, model: M) -> Iterable[Snap]:
        return ()

    def secret(self, battle: B, side: int) -> Secret | None:
        return None

    def notes_at(self, battle: B, model: M, last: bool) -> Iterable[Note]:
        """About where the model stands. With `last`, it moves no more this round."""
        return ()

    def notes_on_attack(self, battle: B, target: M, in_melee: bool) -> Iterable[Note]:
        return ()


class Part(Shown[B, M]):
    """A part is the same for every battle: all that changes is in its `stored` fields of the state."""

    stored: tuple[Stored[Any], ...] = ()
    actions: tuple[ActionRule[B, M], ...] = ()
    side_actions: tuple[SideAction[B], ...] = ()
    phases: Mapping[str, Phase[B]] = MappingProxyType({})
    neutrals: tuple[Neutral, ...] = ()
    staked: tuple[Count, ...] = ()
    """Counts that go only by where models stand, and whose worth its `stakes` state in full."""

    def losses_at(self, battle: B, model: M, before: B) -> Iterable[Note]:
        """What the model gives up by standing there. `before` is the battle before it moved."""
        return ()

    def on_start(self, battle: B) -> None:
        """Before anything is rolled."""

    def on_deployed(self, battle: B) -> None: ...

    def on_round_start(self, battle: B) -> None: ...

    def react(self, battle: B) -> None:
        """After each order and each step of a round's end, before it is asked whether the game is over."""

    def on_attacked(self, battle: B, target: M) -> None:
        """A neutral has been aimed at or hurt by a side's model."""

    def on_harmed(self, battle: B, victim: M, by: M) -> None: ...

    def on_removed(self, battle: B, victim: M, by: M | None, in_melee: bool) -> None:
        """`victim` is the casualty as it last stood. `by` is given only if that model's own action did it."""

    def on_escaped(self, battle: B, model: M) -> None:
        """By choice or in flight. `model` is as it last stood."""

    def pace(self, battle: B, model: M, inches: float) -> float:
        """What is left of a move of that length."""
        return inches

    def take_step(self, battle: B) -> bool:
        """One step of a neutral's, once the sides have had theirs. Whether there are more."""
        return False

    def on_round_end(self, battle: B) -> None: ...

    def can_enter(self, battle: B, model: M) -> bool:
        """Whether a waiting model may be activated."""
        return False

    def deadly_ground(self, battle: B) -> Mapping[Edge, Rect]:
        """Strips along the edges that no model survives entering."""
        return {}

    def stakes(self, battle: B) -> Iterable[Stake]:
        return ()

    def gained(self, battle: B, side: int) -> float:
        """The share of a win that it has brought a side, beyond what the victory counts."""
        return 0.0

    def bounties(self, battle: B) -> Iterable[Bounty]:
        return ()

    def perils(self, battle: B) -> Iterable[Peril]:
        return ()

    def entrance(self, battle: B, model: M) -> Point | None:
        """About where a waiting model will come on, once that is known."""
        return None

    def happened(self, battle: B, story: Story) -> Iterable[Happened]:
        """For `sim` and the mission editor's test, once the game is over."""
        return ()

    def hide(self, battle: B, side: int | None) -> dict[str, Any]:
        """Its stored fields as that seat may know them, where that differs."""
        return {}

    def faults(self, battle: B) -> Iterable[str]:
        """What is impossible in its stored fields."""
        return ()


class Ending(Protocol):
    def __call__(self, battle: Any, round_over: bool, /) -> Verdict | None:
        """The result, if the game is over."""


class FirstTo(NamedTuple):
    """The ending in which the side that brings something about wins at once."""

    ending: str
    counted: Count
    needed: int = 1

    def __call__(self, battle: Any, round_over: bool) -> Verdict | None:
        return next(
            (Verdict(side, self.ending) for side in SEATS if self.counted(battle, side) >= self.needed), None
        )


class Victory(Part[B, M], ABC):
    """The part that says when a game ends, and who has won."""

    endings: tuple[Ending, ...]
    flight_loses = True
    """A warband that flees has lost. Otherwise it only leaves the table."""

    def last_round(self, battle: B) -> int | None:
        return None

    def worths(self) -> dict[Count, float]:
        """The share of a win that one more of each thing brings."""
        return {each.counted: 1 / each.needed for each in self.endings if isinstance(each, FirstTo)}

    @cached_property
    def _worths(self) -> dict[Count, float]:
        return self.worths()

    def prizes(self, battle: B, side: int) -> Mapping[Count, float]:
        """`worths`, for a victory in which they change with the round or the side."""
        return self._worths

    def gained(self, battle: Any, side: int) -> float:
        prizes, staked = self.prizes(battle, side).items(), battle.fixtures.staked
        return sum(worth * counted(battle, side) for counted, worth in prizes if counted not in staked)

    def might_end_on(self, counted: Count) -> bool:
        """Whether one more of something could end the game."""
        return any(isinstance(each, FirstTo) and each.counted == counted for each in self.endings)

    def verdict(self, battle: B, round_over: bool) -> Verdict | None:
        for ending in self.endings:
            if verdict := ending(battle, round_over):
                return verdict
        return None

    @abstractmethod
    def if_it_ended(self, battle: B) -> Verdict:
        """The result as things stand."""

    @abstractmethod
    def outcome(self, battle: B, verdict: Verdict) -> Outcome: ...

    @abstractmethod
    def score(self, battle: B, side: int) -> Score: ...

    @abstractmethod
    def standing(self, battle: B) -> str:
        """Who would win if it ended now, in a sentence."""

    def would_win(self, battle: B) -> str:
        winner = self.if_it_ended(battle).winner
        return "it would be a draw" if winner is None else f"{side_name(winner)} would win"

    def track(self, battle: B) -> tuple[str, ...]:
        """A caption for each round."""
        return ("",) * (self.last_round(battle) or 0)
