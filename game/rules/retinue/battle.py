"""A battle under the shared rules. Each scenario is a subclass that fills in or overrides these hooks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Self

from game.engine.forecast import Note
from game.engine.orders import Action, Order, Prompt, Snap
from game.engine.picture import Marker, Rect, Rows, Score, Token, Zone
from game.engine.procedures import gap_to_edge
from game.engine.sides import SEATS
from game.rules.retinue.book import LOOT, RADIUS, Find
from game.rules.retinue.field import Field
from game.rules.retinue.muster import whole
from game.rules.retinue.state import Fighter, Haul, Verdict
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Mover
from game.table.terrain import EDGES, Edge

if TYPE_CHECKING:
    from game.rules.retinue.deed import Interact

CONCEDED, STALEMATE = "conceded", "stalemate"


class Battle(Field, ABC):
    location: ClassVar[str] = ""
    """With none, it is chosen or rolled."""
    last_round: ClassVar[int | None] = None
    most_buildings: ClassVar[int | None] = None
    loot: ClassVar[tuple[Find, ...]] = LOOT
    """A table of one row needs no roll."""
    deeds: ClassVar[tuple["Interact", ...]] = ()
    """What its markers allow."""
    escapes: ClassVar[bool] = True
    """Whether anybody may ever choose to Escape."""
    endings: ClassVar[dict[str, str]]
    """Each way that it can end, and the sentence for it. {winner} and {loser} stand for the sides."""

    def trial(self) -> Self:
        """A copy to try things on."""
        return type(self)(self.fixtures, self.state.copy(), self.referee, self.lumped)

    # Set-up

    def objective_prompt(self) -> Prompt | None:
        """What is asked between choosing edges and deploying, until it gives None."""
        return None

    def objective_action(self) -> Action:
        raise NotImplementedError

    def why_not_objective(self, order: Order) -> str | None:
        raise NotImplementedError

    def place_objective(self, order: Order) -> None:
        raise NotImplementedError

    def on_deployed(self) -> None:
        """Both retinues are on the table."""
        return

    # Play

    def open_edges(self) -> tuple[Edge, ...]:
        return EDGES

    def to_open_edge(self, at: Point) -> float:
        """From a base there, as the crow flies."""
        return min(gap_to_edge(self.table, Base(at, RADIUS), edge) for edge in self.open_edges())

    def why_not_escape(self, fighter: Fighter) -> str | None:
        return None

    def deadly_ground(self) -> tuple[Rect, ...]:
        """A base that enters it is Out of Action."""
        return ()

    def on_damage(self, victim: Fighter, by: Fighter) -> None:
        return

    def on_felled(self, victim: Fighter, by: Fighter | None, in_melee: bool) -> None:
        """`victim` is as it last stood. `by` is given only if that figure's own action did it."""
        return

    def beast_mover(self, beast: Fighter) -> Mover:
        """How a figure of neither side moves."""
        raise NotImplementedError

    def hazard(self) -> bool:
        """One step of what the table itself does at the end of a round. Whether it has more to do."""
        return False

    # The end

    @abstractmethod
    def ends_at_once(self) -> Verdict | None: ...

    def ends_with_round(self) -> Verdict | None:
        quiet = self.state.round - self.state.stirred >= whole(self.fixtures.rulings, "quiet_rounds")
        return Verdict(None, STALEMATE) if quiet else None

    def nobody_can_act(self) -> bool:
        return not any(self.state.activations(side) for side in SEATS)

    def has_won(self, side: int) -> bool:
        return self.state.verdict is not None and self.state.verdict.winner == side

    def owes_reward_roll(self) -> bool:
        return False

    def roll_reward(self) -> None:
        raise NotImplementedError

    @abstractmethod
    def rewards(self, side: int) -> Iterator[tuple[str, Haul]]:
        """What a side takes home besides its loot. Both sides get the same labels."""

    def deciders(self, side: int) -> Rows:
        """The counts that settle who wins, if any do. They head the end sheet."""
        return ()

    def experience(self, fighter: Fighter) -> int:
        """What the scenario itself awards."""
        return 0

    def faults(self) -> Iterator[str]:
        """In the scenario's own fields."""
        return iter(())

    # What the screen shows

    @abstractmethod
    def score(self, side: int) -> Score: ...

    @abstractmethod
    def standing(self) -> str: ...

    def facts(self) -> Rows:
        return ()

    def markers(self) -> Iterator[Marker]:
        return iter(())

    def zones(self) -> Iterator[Zone]:
        return iter(())

    def tokens(self, fighter: Fighter) -> Iterator[Token]:
        return iter(())

    def snaps(self, fighter: Fighter) -> Iterator[Snap]:
        return iter(())

    def track(self) -> tuple[str, ...]:
        return ("",) * (self.last_round or 0)

    def notes_at(self, fighter: Fighter, last: bool) -> Iterator[Note]:
        """About where it stands. `last` says that it will not move again this activation."""
        return iter(())

    def notes_on_attack(self, target: Fighter, in_melee: bool) -> Iterator[Note]:
        return iter(())

    def notes_on_escape(self, fighter: Fighter) -> Iterator[Note]:
        return iter(())
