"""A scenario: a state machine over plain, copyable data, and all that it tells the screen and the AI."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

from game.engine.forecast import Forecast
from game.engine.orders import Action, Order, Prompt
from game.engine.picture import Outcome, Picture, Rows, Secret
from game.engine.referee import ADVANCE, Referee
from game.engine.warband import Number, RuleSystem, Warband
from game.table.board import board_of
from game.table.moves import Mover
from game.table.needs import Needs
from game.table.sight import Sighting
from game.table.terrain import Piece, Table
from game.table.threat import Threat

S = TypeVar("S")

WIN = 1000.0
"""What a won game is worth to the AI. An average model is worth about 10."""


class Setup(Struct, frozen=True, omit_defaults=True):
    """All that is settled before the first order."""

    scenario: str
    table: Table
    warbands: tuple[Warband, Warband]
    rulings: dict[str, Number]
    """Every ruling in force, changed or not, so that a save outlives a change of defaults."""
    options: dict[str, str] = msgspec.field(default_factory=dict)
    map: str = ""
    """The supplied map's name or the file, for its art alone."""


class SetupOption(Struct, frozen=True):
    """A choice on the set-up screen. The first is the default."""

    key: str
    label: str
    choices: tuple[str, ...]


class Info(Struct, frozen=True):
    id: str
    name: str
    system: RuleSystem
    blurb: str
    facts: Rows
    """For the menu: the table, the length, how to win."""
    briefing: tuple[str, ...]
    needs: Needs
    maps: tuple[str, ...]
    tips: tuple[tuple[str, str], ...] = ()
    """Each is shown once, when an action with that verb is first allowed."""
    options: tuple[SetupOption, ...] = ()


class Plan(Struct, frozen=True):
    """A candidate activation. The AI weighs its orders while they stay legal, and gives the first."""

    orders: tuple[Order, ...]
    reason: str = ""
    """In a player's words, for the log and the Hint. It must not give a secret away."""


class Scenario(ABC, Generic[S]):
    """Only `obey`, `advance` and `concede` change a state, and they are handed a copy."""

    info: ClassVar[Info]
    state_type: ClassVar[type[Any]]
    """A msgspec Struct. Saves store it, so its fields are a file format."""
    sighting: ClassVar[Sighting]

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.warbands = tuple(warband.told_apart() for warband in setup.warbands)
        self.board = board_of(setup.table)

    # The rules

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def copy(self, state: S) -> S: ...

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """None until the game is over."""

    @abstractmethod
    def prompt(self, state: S) -> Prompt | None:
        """None when nobody decides: the game is over, or it is time to `advance`."""

    @abstractmethod
    def actions(self, state: S, model: str) -> list[Action]:
        """The buttons with that one of the prompt's models picked, or with none ("")."""

    @abstractmethod
    def why_not(self, state: S, order: Order) -> str | None:
        """The sentence that refuses an order, however malformed, for the referee and the cursor alike."""

    @abstractmethod
    def obey(self, state: S, order: Order, referee: Referee) -> None:
        """One step: carries out a legal order."""

    @abstractmethod
    def advance(self, state: S, referee: Referee) -> None:
        """One step that nobody orders."""

    @abstractmethod
    def concede(self, state: S, side: int) -> None: ...

    @abstractmethod
    def faults(self, state: S) -> list[str]:
        """What is impossible in a state, such as one read from an edited save."""

    def step(self, checkpoint: S, order: Order, referee: Referee) -> S:
        state = self.copy(checkpoint)
        self.carry_out(state, order, referee)
        return state

    def carry_out(self, state: S, order: Order, referee: Referee) -> None:
        if order == ADVANCE:
            self.advance(state, referee)
        else:
            self.obey(state, order, referee)

    # Secrets

    def view(self, state: S, side: int | None) -> S:
        """The state less what that seat may not know; with no seat, less every secret."""
        return state

    def secret(self, state: S, side: int) -> Secret | None:
        return None

    # What the screen shows

    @abstractmethod
    def picture(self, state: S) -> Picture:
        """It is only ever given the view of no seat, in mid-step too."""

    @abstractmethod
    def forecast(self, state: S, order: Order) -> Forecast:
        """For any order of a listed action, legal or not. A move's notes say what would happen there."""

    @abstractmethod
    def mover(self, state: S, model: str) -> Mover | None:
        """How a model would move in a fresh activation, friend or foe."""

    @abstractmethod
    def threats(self, state: S, model: str, target: str = "") -> list[Threat]:
        """Each way in which a model could move and then attack in a fresh activation, that target or any."""

    @abstractmethod
    def describe(self, piece: Piece) -> str:
        """What a piece does under these rules."""

    # What the AI values

    @abstractmethod
    def plans(self, state: S, side: int, most: int, mission: bool) -> Iterable[Plan]:
        """At least one and about `most` candidates for the prompt, set-up included, each starting legally."""

    @abstractmethod
    def worth(self, state: S, side: int, mission: bool) -> float:
        """How good a state is for a side. Without `mission`, only harm, done or in prospect, counts."""

    def foreseen(self, state: S, side: int) -> float:
        """`worth` to a player who also plays out the activations to come, in their order."""
        return self.worth(state, side, True)

    def shortcut(self, state: S, order: Order) -> list[tuple[float, S]] | None:
        """The states that an order leads to and their chances, where trying every roll is too slow."""
        return None
