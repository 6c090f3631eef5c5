"""What the skeleton and the parts ask of a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic

from game.engine.forecast import Forecast
from game.engine.orders import Order
from game.engine.picture import Model, Rows
from game.engine.sides import other
from game.skirmish.action import ActionRule, B, SideAction
from game.skirmish.part import Shown
from game.skirmish.phase import Phase
from game.skirmish.state import BattleState, M, Verdict
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Footing, Mover, Route
from game.table.sight.lines import Sighting
from game.table.terrain import Edge, Piece

CONCEDED = "conceded"


class ActivationRules(ABC, Generic[B, M]):
    """What one model may do in its activation. Whose go it is, the skeleton says."""

    phase: str
    side_actions: tuple[SideAction[B], ...] = ()

    def begun(self, battle: B, model: M) -> B:
        """The battle as the model's first order would find it."""
        return battle

    @abstractmethod
    def why_not_take(self, battle: B, model: M, rule: ActionRule[Any, Any]) -> str | None:
        """Whether its activation has room for such an action."""

    def offers(self, battle: B, model: M, rule: ActionRule[Any, Any]) -> bool:
        """Whether the action gets a button at all."""
        return True

    @abstractmethod
    def ask(self, battle: B, model: M) -> tuple[str, str]:
        """The prompt's text and its aside, in the middle of an activation."""

    @abstractmethod
    def open(self, battle: B, model: M, order: Order) -> None: ...

    @abstractmethod
    def take(self, battle: B, model: M, rule: ActionRule[Any, Any], order: Order) -> None:
        """Carries out a legal order in an open activation, and pays for it."""

    @abstractmethod
    def pay(self, battle: B, model: M, rule: ActionRule[Any, Any]) -> None:
        """Uses up what an action costs, without doing it."""

    def is_spent(self, battle: B, model: M) -> bool:
        """Whether it has no action left, where `why_not_take` leaves that to `settle`."""
        return False

    @abstractmethod
    def afresh(self, battle: B, model: M) -> None:
        """Sets a trial battle at the start of the model's next activation, with any checks passed."""

    @abstractmethod
    def settle(self, battle: B) -> None:
        """Closes the activation under way, if it has no more to do."""

    def next_side(self, battle: Any) -> int:
        """Whose go it is once an activation has closed, if that side has a model to activate."""
        return other(battle.state.side)

    def forced(self, battle: B) -> bool:
        """Whether the rules play the activation under way, by `force`."""
        return False

    def force(self, battle: B) -> None:
        """One action that nobody orders."""

    @abstractmethod
    def all_done(self, battle: B) -> None:
        """Nobody is left to activate: on to the next phase."""


class NeutralRules(ABC, Generic[B, M]):
    """How a model of neither side takes its activation. Whom it goes for, a mission part says."""

    reach: float

    def can_move(self, battle: B, beast: M) -> bool:
        return True

    @abstractmethod
    def route_into_reach(self, battle: B, mover: Mover, target: Base) -> Route | None: ...

    @abstractmethod
    def open(self, battle: B, beast: M) -> None:
        """Starts its activation."""

    @abstractmethod
    def travel(self, battle: B, beast: M, route: Route, text: str) -> None: ...

    @abstractmethod
    def strike(self, battle: B, beast: M, target: M) -> None: ...

    @abstractmethod
    def spend(self, battle: B, beast: M, verb: str) -> None:
        """Pays for an action, and closes the activation after the last."""


class Display(Shown[B, M], ABC):
    """How a rule system's models and terrain are shown."""

    sighting: Sighting
    felled = ""
    """The harm that danger counts, such as "Downed or worse". With none, it counts any loss of health."""
    fallen_word, out_word = "", "Out of Action"
    """For models that lie on the table, if any can, and for those that are lost."""
    high_ground = 1.0
    """The least height above a target that may bear on an attack."""

    def morale(self, battle: B, side: int) -> str:
        """How near a side is to breaking."""
        return ""

    def spoils(self, battle: B, side: int) -> Rows:
        """What a side takes home from a finished mission, if the rules have such a thing."""
        return ()

    @abstractmethod
    def model(self, battle: B, model: M) -> Model: ...

    @abstractmethod
    def describe(self, piece: Piece) -> str: ...

    def forecast(
        self, battle: B, model: M, rule: ActionRule[Any, Any], order: Order, legal: bool, /
    ) -> Forecast:
        return rule.forecast(battle, model, order, legal)


class Combat(ABC, Generic[B, M]):
    """A rule system's moving and fighting, and the order of its round."""

    battle_type: type[B]
    state_type: type[BattleState[M]]
    activation: ActivationRules[B, M]
    display: Display[B, M]
    neutrals: NeutralRules[B, M]
    first_phase: str
    """Of a new state. A scenario supplies it."""
    phases: Mapping[str, Phase[B]]
    """All but the set-up and the activations."""
    actions: tuple[ActionRule[B, M], ...]
    """A click on the table uses the first that can aim there. The parts' actions come after these..."""
    lesser_actions: tuple[ActionRule[B, M], ...] = ()
    """...and before these."""
    footing = Footing()
    """Of the plain move of an unhurt model."""
    ranges_change = False
    """Whether the reach of an attack goes by the round."""
    moves_engage = False
    """Whether a plain move may end within reach of a blow."""
    model_word = "model"
    round_word = "round"

    @abstractmethod
    def muster(self, battle: B) -> None:
        """Fills an empty state with every model, off the table."""

    # Models

    @abstractmethod
    def mover(self, battle: B, model: M) -> Mover:
        """How a model that can act would move in a fresh activation."""

    @abstractmethod
    def placing(self, battle: B, model: M, /) -> Mover:
        """For asking where it could stand, however it got there."""

    @abstractmethod
    def place(self, battle: B, model: M, at: Point) -> M:
        """Puts it on the table, and tells nobody."""

    def why_not_walk(self, battle: B, model: M, /) -> str | None:
        """What stops a plain move, if its activation has room for one."""
        return None

    @abstractmethod
    def route_off(self, battle: B, model: M, edges: tuple[Edge, ...], /) -> Route | None:
        """The shortest plain move that ends touching one of those edges."""

    @abstractmethod
    def escape(self, battle: B, model: M, route: Route, /) -> None: ...

    @abstractmethod
    def harm(self, battle: B, model: M, cause: str) -> None:
        """The ordinary light wound. `cause` is such as "the ash"."""

    @abstractmethod
    def remove(self, battle: B, model: M) -> None:
        """Makes it a casualty."""

    def is_dying(self, battle: B, model: M, /) -> bool:
        """Whether it might go out though nothing more harms it."""
        return False

    # The round

    @abstractmethod
    def after_deployment(self, battle: B) -> None: ...

    @abstractmethod
    def begin_round(self, battle: B) -> None:
        """The round's number is set, and the models are rested."""

    @abstractmethod
    def finish(self, battle: B, verdict: Verdict) -> None:
        """Ends the game."""

    @abstractmethod
    def result(self, battle: B) -> Verdict | None:
        """Of a finished game, where the state itself holds it."""

    @abstractmethod
    def faults(self, battle: B) -> Iterable[str]:
        """What is impossible in the system's own fields. Only the first fault is read."""
