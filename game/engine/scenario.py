"""A scenario: how it is set up, its rules, and what it shows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from game.engine.forecast import Forecast
from game.engine.mission import Mission
from game.engine.orders import Action, Order, Prompt
from game.engine.picture import Outcome, Picture, Rows, Secret
from game.engine.referee import Referee
from game.engine.rule_file import RuleFile
from game.engine.warband import Number, RuleSystem, Warband
from game.table.board import Board
from game.table.layout.needs import Needs
from game.table.moves import Mover
from game.table.sight.lines import Sighting
from game.table.terrain import Piece, Table

S = TypeVar("S")
FORFEITS = "forfeits"
"""The key of the option which says that conceding forfeits a campaign's rewards."""
CAMPAIGN_TITLE = "campaign title"
"""The key of the option that says which battle of which campaign a game is, for lists of saves."""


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
    mission: Mission | None = None
    """Whole, so that a save needs no file."""
    game: RuleFile | None = None
    """The rule file that it is played under, likewise."""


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
    mission: Mission | None = None


class Rules(ABC, Generic[S]):
    """A state machine over plain, copyable data. Only `carry_out` and `concede` change a state."""

    state_type: type[S]
    """A msgspec Struct. Saves store it, so its fields are a file format."""

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def copy(self, state: S) -> S: ...

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """None until the game is over."""

    @abstractmethod
    def prompt(self, state: S) -> Prompt | None:
        """None when nobody decides: the game is over, or it is time for the order ADVANCE."""

    @abstractmethod
    def actions(self, state: S, model: str) -> list[Action]:
        """The buttons with that one of the prompt's models picked, or with none ("")."""

    @abstractmethod
    def why_not(self, state: S, order: Order) -> str | None:
        """The sentence that refuses an order, however malformed, for the referee and the cursor alike."""

    @abstractmethod
    def carry_out(self, state: S, order: Order, referee: Referee) -> None:
        """One step: a legal order, or ADVANCE."""

    @abstractmethod
    def concede(self, state: S, side: int) -> None: ...

    @abstractmethod
    def faults(self, state: S) -> list[str]:
        """What is impossible in a state, such as one read from an edited save."""

    @abstractmethod
    def view(self, state: S, side: int | None) -> S:
        """The state less what that seat may not know; with no seat, less every secret."""

    def step(self, checkpoint: S, order: Order, referee: Referee) -> S:
        state = self.copy(checkpoint)
        self.carry_out(state, order, referee)
        return state


class Presenter(ABC, Generic[S]):
    """All that the screen asks about a state."""

    sighting: Sighting

    @abstractmethod
    def picture(self, state: S) -> Picture:
        """It is only ever given the view of no seat, in mid-step too."""

    @abstractmethod
    def secret(self, state: S, side: int) -> Secret | None: ...

    @abstractmethod
    def forecast(self, state: S, order: Order) -> Forecast:
        """For any order of a listed action, legal or not. A move's notes say what would happen there."""

    @abstractmethod
    def action_bar(self, state: S, side: int, model: str, offered: list[Action]) -> list[Action]:
        """The offered actions, each in a place that it keeps all game, among the refused rest."""

    @abstractmethod
    def mover(self, state: S, model: str) -> Mover | None:
        """How a model would move in a fresh activation, friend or foe."""

    @abstractmethod
    def describe(self, piece: Piece) -> str:
        """What a piece does under these rules."""


@dataclass(frozen=True, eq=False)
class Scenario(Generic[S]):
    """A scenario on its table, with its warbands."""

    info: Info
    setup: Setup
    board: Board
    rules: Rules[S]
    presenter: Presenter[S]
