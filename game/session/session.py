"""The one gate that every change to a game passes."""

import random
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple

from game.engine.events import Event, Reasoned, Said
from game.engine.orders import ANSWER, CONCEDE, Order, Question, Refused
from game.engine.record import HUMAN, Bookmark, Change, HistoryEntry, Record
from game.engine.referee import ADVANCE, Position
from game.engine.scenario import Setup
from game.engine.sides import SEATS
from game.engine.situation import Situation
from game.engine.text import bold, side_name
from game.scenarios import scenario_for
from game.session.dice_cup import DiceCup, fresh_seed
from game.skirmish.rules import battle_of
from game.skirmish.targets import END


class _Earlier(NamedTuple):
    now: Situation[Any]
    steps: int


class Session:
    """Between calls it always rests at a prompt or at the end of the game."""

    def __init__(self, record: Record, *, pictures: bool = True) -> None:
        """Without `pictures` the history is no good for a replay, but play is quicker."""
        self.record = record
        if not record.outcome:
            record.match = ""  # Only a match itself can go on with the other machine.
        self.scenario = scenario_for(record.setup)
        self.now: Situation[Any] = Situation(self.scenario, record.position)
        self.watchers: list[Callable[[], None]] = []
        """Called after each order, undo and change of seats."""
        self._pictures = pictures
        self._earlier: list[_Earlier] = []
        self._bookmark()
        self._settle()

    @classmethod
    def start(
        cls,
        setup: Setup,
        players: tuple[str, str],
        seed: int | None = None,
        *,
        pictures: bool = True,
        salts: tuple[str, ...] = (),
    ) -> "Session":
        seed = fresh_seed() if seed is None else seed
        scenario = scenario_for(setup)
        first = Situation(scenario, Position(scenario.rules.start()))
        return cls(
            Record(setup, players, seed, ai_seed_from(seed), first.position, first.picture, salts=salts),
            pictures=pictures,
        )

    @property
    def decider(self) -> str | None:
        """The player who must answer the prompt: "human" or an AI's name. None once the game is over."""
        return self.record.players[self.now.prompt.side] if self.now.prompt else None

    @property
    def view(self) -> Situation[Any]:
        """The game as the seat that decides may know it."""
        return self.now.seen_by(self.now.prompt.side if self.now.prompt else None)

    @property
    def ai_seed(self) -> int:
        """Seeds the AI's next decision."""
        return self.record.ai_seed * 100_003 + len(self.record.history)

    def give(self, order: Order, reason: str = "", seed: int | None = None) -> None:
        """Raises Refused, having changed nothing, if the order is illegal.

        `reason` is an AI's, to log. With a `seed`, the dice come from that from now on.
        """
        before, rolls = _Earlier(self.now, len(self.record.history)), self.record.rolls
        by_human, secrets = self.decider == HUMAN, self._secrets()
        interrupts = self._interrupts()
        self._play(order, reason, seed)
        self._settle()
        if interrupts:
            self._earlier.clear()
        if self.record.rolls != rolls or self.now.outcome or self._secrets() != secrets:
            self._earlier.clear()
        elif by_human:
            self._earlier.append(before)
        self.changed()

    def _secrets(self) -> list[str]:
        """Which are held, and not how they fare: anyone can see whether Undo is greyed."""
        return [
            secret.title for side in SEATS if (secret := self.scenario.presenter.secret(self.now.state, side))
        ]

    def _interrupts(self) -> bool:
        """Whether the question is put to the opponent of whoever could undo: that answer has to stand."""
        return bool(self.now.question and self.undoes not in (None, self.now.question.side))

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def undoes(self) -> int | None:
        """The side whose order `undo` would take back."""
        prompt = self._earlier[-1].now.prompt if self._earlier else None
        return prompt.side if prompt else None

    def undo(self) -> None:
        """Takes back the last order of a human, and whatever the AI has done since.

        It stops at a roll, at a secret drawn or shown, and at the opponent's answer in mid-step.
        """
        if not self._earlier:
            raise Refused("There is nothing to take back: dice, secrets and the opponent's answers stand.")
        self.now, steps = self._earlier.pop()
        del self.record.history[steps:]
        self.record.bookmarks = [mark for mark in self.record.bookmarks if mark.steps <= steps]
        self.record.position = self.now.position
        self.changed()

    def concede(self, side: int) -> None:
        if self.now.outcome:
            raise Refused("The game is over.")
        state = self.scenario.rules.copy(self.now.state)
        self.scenario.rules.concede(state, side)
        said = Said(bold(f"{side_name(side)} concedes."))
        self._become(Situation(self.scenario, Position(state)), side, CONCEDE, (said,))
        self._earlier.clear()
        self._settle()
        self.changed()

    def seat(self, side: int, player: str) -> None:
        """Hands a seat to an AI, or back to a human."""
        blue, orange = self.record.players
        self.record.reseated |= player != self.record.players[side]
        self.record.players = (blue, player) if side else (player, orange)
        self.changed()

    def leave_standing(self, side: int, topic: str, label: str | None) -> None:
        """From now on answers that seat's questions on a topic; with no label, asks again."""
        if label is None:
            self.record.standing_answers[side].pop(topic, None)
        else:
            self.record.standing_answers[side][topic] = label
        if answer := self._standing_answer():
            self.give(answer)
        else:
            self.changed()

    def become(self, other: "Session") -> None:
        """Takes over a game that has gone the same way as far as anyone could see, and then further."""
        for field in Record.__struct_fields__:
            setattr(self.record, field, getattr(other.record, field))
        self.now, self._earlier = other.now, []

    def _play(self, order: Order, reason: str = "", seed: int | None = None) -> None:
        side = self.now.prompt.side if self.now.prompt else None
        cup = DiceCup(self.record.seed if seed is None else seed, self.record.rolls, self.record.salts)
        after = self.now.after(order, cup.throw)
        self.record.seed, self.record.rolls = cup.seed, cup.rolls
        is_news = (
            reason and all(event.text != reason for event in after.events) and self._is_news(order, reason)
        )
        why = (Reasoned(reason, side),) if is_news and side is not None else ()
        self._become(after, side, order, (*why, *after.events), seed)

    def _is_news(self, order: Order, reason: str) -> bool:
        """A reason tells a whole plan. So an order that only carries on with it, or ends it, needs none."""
        if not self.now.state.acting or self.now.question:
            return True
        earlier = takewhile(lambda each: each.order.model in (order.model, ""), reversed(self.record.history))
        told = next((e.text for each in earlier for e in each.events if isinstance(e, Reasoned)), "")
        plan = reason.removeprefix(battle_of(self.now).name(self.now.state.acting))
        return not (told and (order.verb == END or told.endswith(plan)))

    def _become(
        self,
        after: Situation[Any],
        side: int | None,
        order: Order,
        events: tuple[Event, ...],
        seed: int | None = None,
    ) -> None:
        change = Change.between(self.now.picture, after.picture) if self._pictures else Change()
        self.record.history.append(HistoryEntry(side, order, events, change, seed))
        self.now, self.record.position, self.record.outcome = after, after.position, after.outcome
        self._bookmark()

    def _bookmark(self) -> None:
        """Keeps the first checkpoint of each round."""
        record = self.record
        if not self._pictures or self.now.question or self.now.outcome:
            return
        number = self.now.picture.clock.round
        if not record.bookmarks or record.bookmarks[-1].round != number:
            mark = Bookmark(len(record.history), number, record.seed, record.rolls, record.position)
            record.bookmarks.append(mark)

    def _settle(self) -> None:
        """Plays on until somebody has to decide."""
        while not self.now.outcome and (order := self._standing_answer() if self.now.prompt else ADVANCE):
            self._play(order)

    def _standing_answer(self) -> Order | None:
        question = self.now.question
        if question is None or self.decider != HUMAN:
            return None
        return standing_answer(question, self.record.standing_answers[question.side])

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher()


def ai_seed_from(seed: int) -> int:
    return random.Random(f"whim {seed}").getrandbits(32)


def standing_answer(question: Question, labels: dict[str, str]) -> Order | None:
    """`labels` has the standing answer for each topic."""
    option = dict(question.standing).get(labels.get(question.topic, ""))
    return None if option is None else Order(ANSWER, option=option)
