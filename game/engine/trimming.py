"""Cutting a warband down to a lower budget, by its rule system's own fields and limits."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.text import listed, typed
from game.engine.warband import Entries, Field, RuleSystem, Rulings, Warband, new_faults


class Trimmed(NamedTuple):
    warband: Warband
    changes: list[str]
    """A sentence for each model that is changed, after one for those that are left out."""


class _Resort(IntEnum):
    """The kinds of cut, from the first resort to the last."""

    MODEL = 0
    SPARE_KIT = 1
    CHEAPER_KIT = 2
    CHEAPER_MODEL = 3
    ANY_KIT = 4


class _Cut(NamedTuple):
    resort: _Resort
    saving: int
    place: int
    entry: Entries | None
    """What is left of the model at that place in the list, if anything."""


_Models = dict[int, Entries]
"""By their places in the list as it was."""


def trim(system: RuleSystem, warband: Warband, rulings: Rulings) -> Trimmed | None:
    """None if no cutting makes it legal.

    It would rather field fewer models with their own kit than all of them half armed. So it leaves models
    out, and only then sells kit. They go from the foot of the list, unless losing the dearest changes less.
    """
    trimmer, whole = _Trimmer(system, warband, rulings), dict(enumerate(warband.models))

    def harm(models: _Models) -> int:
        return sum(models.get(place) != entry for place, entry in whole.items())

    found = filter(None, (trimmer.within_budget(whole, dearest_first) for dearest_first in (False, True)))
    if (models := min(found, key=harm, default=None)) is None:
        return None
    return Trimmed(trimmer.warband(models), list(_changes(system, whole, models)))


class _Trimmer:
    def __init__(self, system: RuleSystem, warband: Warband, rulings: Rulings) -> None:
        self.system, self._warband, self.rulings = system, warband, rulings
        self._cuts: dict[int, tuple[Entries, list[_Cut]]] = {}

    def warband(self, models: _Models) -> Warband:
        return replace(self._warband, models=tuple(models[place] for place in sorted(models)))

    def faults(self, models: _Models) -> list[str]:
        return self.system.faults(self.warband(models), self.rulings)

    def excess(self, models: _Models) -> int:
        budget = self.system.budget(self.warband(models), self.rulings)
        return budget.spent - budget.limit

    def within_budget(self, whole: _Models, dearest_first: bool) -> _Models | None:
        models = whole
        while (over := self.excess(models)) > 0:
            if (smaller := self._cut(models, over, dearest_first)) is None:
                return None
            models = smaller
        for place, entry in whole.items():  # A late, large cut may have made an earlier one needless.
            if models.get(place) != entry and not self.faults(models | {place: entry}):
                models = models | {place: entry}
        return None if self.faults(models) else models

    def _cut(self, models: _Models, over: int, dearest_first: bool) -> _Models | None:
        def preference(cut: _Cut) -> tuple[int, bool, int, int]:
            """The smallest that will do, or else the largest. The last two resorts wait their turn."""
            enough = cut.saving >= over
            resort = -1 if enough and cut.resort < _Resort.CHEAPER_MODEL else cut.resort
            size = 0 if resort is _Resort.MODEL and not dearest_first else cut.saving
            return resort, not enough, size if enough else -size, -cut.place

        for place, entry in models.items():
            if place not in self._cuts or self._cuts[place][0] is not entry:
                self._cuts[place] = entry, list(self._cuts_of(place, entry))
        faults = self.faults(models)
        for cut in sorted((each for place in models for each in self._cuts[place][1]), key=preference):
            trial = {place: entry for place, entry in models.items() if place != cut.place}
            trial |= {cut.place: cut.entry} if cut.entry else {}
            if not new_faults(faults, self.faults(trial)):
                return trial
        return None

    def _cuts_of(self, place: int, entry: Entries) -> Iterator[_Cut]:
        """Those that leave the model itself sound."""
        system, alone = self.system, self.warband({0: entry})
        card, faults, flaws = (
            system.card(alone, 0),
            system.faults(alone, self.rulings),
            system.flaws(alone, 0),
        )
        if not card.figure.leader:
            yield _Cut(_Resort.MODEL, card.cost, place, None)
        for resort, cheaper in self._cheaper(entry):
            trial = self.warband({0: cheaper})
            if new_faults(faults, system.faults(trial, self.rulings)):
                continue
            after = system.card(trial, 0)
            spoilt = after.calling != card.calling or len(system.flaws(trial, 0)) > len(flaws)
            if after.cost < card.cost:
                yield _Cut(_Resort.ANY_KIT if spoilt else resort, card.cost - after.cost, place, cheaper)

    def _cheaper(self, entry: Entries) -> Iterator[tuple[_Resort, Entries]]:
        for field in self.system.model_fields:
            costs = {choice.name: choice.cost for choice in field.choices}
            items = _items(entry, field)
            for number, item in enumerate(items):
                others = [name for name, cost in costs.items() if cost < costs.get(item, 0)]
                if field.kind == "one":
                    for name in others:
                        yield _Resort.CHEAPER_MODEL, self._within_allowances({**entry, field.key: name})
                    continue
                before, after = items[:number], items[number + 1 :]
                yield _Resort.SPARE_KIT, {**entry, field.key: (*before, *after)}
                for name in others:
                    yield _Resort.CHEAPER_KIT, {**entry, field.key: (*before, name, *after)}

    def _within_allowances(self, entry: Entries) -> Entries:
        """A humbler role has fewer free picks."""
        for key, allowance in self.system.allowances(self.warband({0: entry}), 0).items():
            if allowance.used > allowance.most and isinstance(picks := entry.get(key), tuple):
                entry = {**entry, key: picks[: allowance.most]}
        return entry


def _items(entry: Entries, field: Field) -> tuple[str, ...]:
    value = entry.get(field.key, field.default)
    return value if isinstance(value, tuple) else (value,) if isinstance(value, str) else ()


def _changes(system: RuleSystem, before: _Models, after: _Models) -> Iterator[str]:
    if gone := [typed(str(entry["name"])) for place, entry in before.items() if place not in after]:
        yield f"{listed(gone)} {'stays' if len(gone) == 1 else 'stay'} at home."
    for place, entry in sorted(after.items()):
        parts: dict[str, list[str]] = {"becomes": [], "gives up": [], "takes": []}
        for field in system.model_fields:
            had, has = Counter(_items(before[place], field)), Counter(_items(entry, field))
            parts["becomes" if field.kind == "one" else "takes"] += (has - had).elements()
            parts["gives up"] += (had - has).elements() if field.kind == "many" else ()
        if said := [f"{verb} {typed(listed(names))}" for verb, names in parts.items() if names]:
            yield f"{typed(str(entry['name']))} {', and '.join(said)}."
