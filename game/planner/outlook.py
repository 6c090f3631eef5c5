"""What a spot holds for a model that has not moved there yet. The real rules, run on a copy, say."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from game.engine.forecast import Forecast
from game.engine.odds import outcomes
from game.engine.orders import Action, OnTarget, Order
from game.engine.picture import Model
from game.engine.referee import Position
from game.engine.situation import Situation
from game.planner.threats import threats
from game.skirmish.rules import battle_of
from game.table.bases import gap
from game.table.lengths import within
from game.table.sight.threat import Threat, tries_to_hit

_BRANCHES = 6
"""Enough ways for a risky move to go that its success is among them."""


class Opening(NamedTuple):
    """Something that the model could do to a target once it is there."""

    action: Action
    target: str
    forecast: Forecast


class Danger(NamedTuple):
    """Whether, and how, one enemy could move and then attack the spot."""

    foe: Model
    threat: Threat | None


class Outlook:
    """For a legal order that ends at a spot.

    The answers come one by one, with None after each short spell of work, so that a screen can pace them.
    What the end of the round would do there is in the notes of the order's own forecast.
    """

    def __init__(self, now: Situation[Any], order: Order) -> None:
        self.now, self.order = now, order

    def results(self) -> Iterator[Situation[Any]]:
        """The likeliest first."""
        scenario = self.now.scenario
        found = outcomes(scenario.rules, self.now.state, self.order, _BRANCHES)
        for branch in sorted(found, key=lambda branch: -branch.odds):
            yield Situation(scenario, Position(branch.result))

    @cached_property
    def arrived(self) -> Situation[Any] | None:
        """The likeliest game in which the model gets there."""
        for after in self.results():
            base = after.picture.model(self.order.model).base
            if base and base.at == self.order.route[-1]:
                return after
        return None

    def openings(self) -> Iterator[Opening | None]:
        """For each target, the action that a click on it would then use."""
        after, found = self.arrived, set()
        if after is None or not after.picture.model(self.order.model).active:
            return
        yield None
        actions = after.actions(self.order.model)
        yield None
        for action in actions:
            if isinstance(action.aim, OnTarget) and action.refusal is None:
                for target in action.aim.targets:
                    if target not in found:
                        found.add(target)
                        yield Opening(
                            action, target, after.scenario.presenter.forecast(after.state, action.at(target))
                        )

    def dangers(self) -> Iterator[Danger | None]:
        """One for each enemy on the table or in reserve, with no threat if it is harmless."""
        after = self.arrived
        model = after and after.picture.model(self.order.model)
        if not (after and model and model.base):
            return
        for foe in after.picture.models:
            if (foe.base or foe.tray) and foe.side != model.side:
                yield from _tried(after, foe, model)


def _tried(after: Situation[Any], foe: Model, target: Model) -> Iterator[Danger | None]:
    assert target.base
    at = target.base.at
    found = threats(battle_of(after), foe.id, target.id)
    yield None
    for threat in sorted(found, key=lambda each: math.dist(each.mover.base.at, at)):
        if within(gap(threat.mover.base, target.base), threat.mover.allowance + threat.reach):
            for hits in tries_to_hit(after.scenario.board, threat, target.base):
                if hits:
                    yield Danger(foe, threat)
                    return
                yield None
    yield Danger(foe, None)
