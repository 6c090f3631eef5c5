"""The log's events in groups: one entry for each activation or reaction."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from game.engine.events import (
    Activated,
    Attacked,
    Event,
    Hurt,
    Moved,
    Narrated,
    Reasoned,
    Rolled,
    RoundBegan,
    Said,
)
from game.engine.picture import Model, Picture
from game.engine.text import bold, capital, listed, plain, typed
from game.session.replay import PublicStep
from game.table.lengths import inches

_VERBS = {"blow": "struck", "spell": "cast at", "flame": "burnt", "blast": "bombed"}


@dataclass(slots=True)
class LogEntry:
    side: int | None
    """Whose activation it is. None is the table's own business."""
    before: Picture
    steps: list[PublicStep] = field(default_factory=list)
    """Those that began in it."""
    events: list[Event] = field(default_factory=list)
    models: set[str] = field(default_factory=set)
    """Who had a part in it."""
    told: list[Event] = field(default_factory=list)
    """Those of its events that have words."""
    targets: list[str] = field(default_factory=list)

    def add(self, event: Event, picture: Picture) -> None:
        self.events.append(event)
        self.told += [event] if event.text else []
        self.models |= {event.model} if isinstance(event, Activated | Moved | Attacked | Hurt) else set()
        if isinstance(event, Attacked) and (target := target_of(event, picture)):
            self.models.add(target.id)
            self.targets += [] if target.id in self.targets else [target.id]

    @property
    def actor(self) -> str:
        acts = (event for event in self.events if isinstance(event, Activated | Attacked | Moved))
        return (
            next((event.model for event in acts), "") if self.side is not None or self._is_one_models else ""
        )

    @property
    def _is_one_models(self) -> bool:
        return any(isinstance(event, Activated) for event in self.events)

    @property
    def round(self) -> RoundBegan | None:
        return next((event for event in self.events if isinstance(event, RoundBegan)), None)

    @property
    def story(self) -> tuple[str, str]:
        """A headline, and the rest: who was hurt, what else was done, and how far it moved."""
        actor = self.before.model(self.actor) if self.actor else None
        attacks = [event for event in self.events if isinstance(event, Attacked)]
        said = self._said(actor) or ([] if attacks else self._rolled())
        routes = [e.route for e in self.events if isinstance(e, Moved) and actor and e.model == actor.id]
        walked = sum(math.dist(a, b) for route in routes for a, b in pairwise(route))
        moved = [f"moved {inches(walked)}"] if walked else []
        if actor and attacks:
            whom = listed([self.before.model(id).called for id in self.targets]) or "the ground"
            headline = f"{actor.called} {_VERBS.get(attacks[0].style, 'shot')} {whom}"
        elif said:
            headline = said.pop(0)
        elif actor and moved:
            headline = f"{actor.called} {moved.pop()}"
        else:
            headline = next((e.text for e in reversed(self.told) if not isinstance(e, Reasoned)), "")
        # With nobody hurt the last roll has the word, since an Injury roll may be still to come.
        verdicts = [_first_sentence(e.verdict) for e in self.told if isinstance(e, Rolled) and e.verdict]
        harm = self._harm(headline) or (verdicts[-1:] if attacks else [])
        own = f"{actor.called} " if actor else ""
        details = [each.removeprefix(own).removesuffix(".") for each in (*harm, *said, *moved)]
        details = [each for each in details if each != headline.removeprefix(own).removesuffix(".")]
        reasons = [e.text.removeprefix(own).removesuffix(".") for e in self.told if isinstance(e, Reasoned)]
        return headline.removesuffix("."), capital(" · ".join(details or reasons[:1]))

    def _said(self, actor: Model | None) -> list[str]:
        """Of an activation, only plain orders, how a move turned out, and changes to markers or score."""
        said: list[Event] = [
            event for event in self.told if isinstance(event, Said | Narrated | RoundBegan | Activated)
        ]
        if actor is None:
            return [event.text for event in said]
        kept: list[Event] = []
        for step in self.steps:
            fights = any(isinstance(event, Attacked | Rolled | Moved) for event in step.events)
            ran = [event for event in step.events if isinstance(event, Attacked | Rolled | Moved | Said)]
            upshot = ran[-1] if ran and not self.targets else None
            matters = step.change.markers is not None or step.change.scores is not None
            kept += [
                e
                for e in step.events
                if (matters and not self.targets)
                or ((not fights or e is upshot) and e.text.startswith(actor.called))
            ]
        return [event.text for event in said if event in kept]

    def _rolled(self) -> list[str]:
        """The last roll, of an activation that has nothing else to tell or that a failure cut short."""
        last = [event for event in self.told[-1:] if isinstance(event, Rolled) and event.verdict]
        return [f"{event.text}: {_first_sentence(event.verdict)}" for event in last]

    def _harm(self, headline: str) -> list[str]:
        captions: dict[str, list[str]] = {}
        for event in self.events:
            if isinstance(event, Hurt) and event.text != headline:
                captions.setdefault(event.model, []).append(bold(event.caption))
        return [
            ("" if self.targets == list(captions) == [id] else f"{self.before.model(id).named}: ")
            + ", ".join(dict.fromkeys(each))
            for id, each in captions.items()
        ]

    @property
    def weighs(self) -> bool:
        """Somebody was hurt, or a marker or the score changed."""
        changed = any(
            step.change.markers is not None or step.change.scores is not None for step in self.steps
        )
        return changed or any(isinstance(event, Hurt) for event in self.events)

    @property
    def summary(self) -> str:
        return (" " if plain(self.story[0]).endswith(".") else ". ").join(filter(plain, self.story))


def _first_sentence(markup: str) -> str:
    return typed(plain(markup).partition(". ")[0].removesuffix("."))


def target_of(attack: Attacked, picture: Picture) -> Model | None:
    return next((model for model in picture.models if model.base and model.base.at == attack.at), None)


def begins_entry(step: PublicStep, picture: Picture, last: LogEntry | None) -> bool:
    """An activation does, and the table's own business, and a reaction in the middle of the enemy's go."""
    if last is None or any(isinstance(event, Activated) for event in step.events):
        return True
    if step.side is None:
        return last.side is not None and any(event.text for event in step.events)
    acts = (picture.model(event.model) for event in step.events if isinstance(event, Moved | Attacked))
    return (
        step.side != last.side and bool(picture.clock.round) and any(each.side == step.side for each in acts)
    )
