"""A warband being changed, and what its rules say of it. No pygame."""

from collections.abc import Callable
from functools import cached_property, partial

from msgspec.structs import replace

from game.engine.picture import Card
from game.engine.text import unique
from game.engine.warband import (
    PICTURE,
    Budget,
    Choice,
    Entries,
    Field,
    RuleSystem,
    Rulings,
    Value,
    Warband,
    new_faults,
)
from game.storage.names import tidy_name
from game.storage.typed.warband_format import broken_limits

_UNDOS = 200


class WarbandCheck:
    """Worked out once for each state of the draft, not once a frame."""

    def __init__(self, system: RuleSystem, warband: Warband, rulings: Rulings) -> None:
        self.system, self.warband, self.rulings = system, warband, {**system.default_rulings, **rulings}

    @cached_property
    def budget(self) -> Budget:
        return self.system.budget(self.warband, self.rulings)

    @cached_property
    def cards(self) -> list[Card]:
        return [
            self.system.card_with_picture(self.warband, index) for index in range(len(self.warband.models))
        ]

    @cached_property
    def oddities(self) -> list[str]:
        return self.system.oddities(self.warband, self.rulings)

    @cached_property
    def faults(self) -> list[str]:
        """As plain text."""
        warband = self.warband
        nameless = [] if tidy_name(warband.name) else ["The warband needs a name."]
        nameless += [
            f"Model {number} needs a name."
            for number, model in enumerate(warband.models, 1)
            if not tidy_name(str(model["name"]))
        ]
        return nameless + broken_limits(warband, self.system, self.rulings)


Judge = Callable[[RuleSystem, Warband, Rulings], WarbandCheck]
"""Verdict itself, or what makes a subclass of it."""


class WarbandDraft:
    """A model is known by its index; None stands for the warband's own fields.

    Other limits than a new warband's, such as a campaign's, come in through `judge`.
    """

    def __init__(
        self, system: RuleSystem, warband: Warband, rulings: Rulings, judge: Judge = WarbandCheck
    ) -> None:
        self.system, self.warband, self.rulings, self._judge = system, warband, rulings, judge
        self.check = judge(system, warband, rulings)
        self._earlier: list[Warband] = []
        self._typing: object = None

    def become(self, warband: Warband, typing: object = None) -> None:
        """Keystrokes in one place, which `typing` names, are undone together."""
        if warband != self.warband and (typing is None or typing != self._typing):
            self._earlier = [*self._earlier[-_UNDOS:], self.warband]
        self._typing = typing
        self._show(warband)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        self._typing = None
        self._show(self._earlier.pop())

    def rule(self, key: str, value: int) -> None:
        self.rulings = {**self.rulings, key: value}
        self._show(self.warband)

    def _show(self, warband: Warband) -> None:
        self.warband, self.check = warband, self._judge(self.system, warband, self.rulings)

    def value(self, index: int | None, field: Field) -> Value:
        return self._entries(index).get(field.key, _starting_value(field))

    def items(self, index: int | None, field: Field) -> tuple[str, ...]:
        value = self.value(index, field)
        return value if isinstance(value, tuple) else ()

    def choices(self, index: int | None, field: Field) -> list[Choice]:
        """Those that such a model could have, and any that it has."""
        could_have, value = (
            partial(self.system.could_have, self.warband, index, field.key),
            self.value(index, field),
        )
        return [choice for choice in field.choices if choice.name == value or could_have(choice.name)]

    def set(self, index: int | None, field: Field, value: Value) -> None:
        self.become(self._with(index, field.key, value))

    def set_picture(self, index: int, name: str) -> None:
        self.become(self._with(index, PICTURE, name))

    def rename(self, index: int | None, name: str) -> None:
        renamed = replace(self.warband, name=name) if index is None else self._with(index, "name", name)
        self.become(renamed, typing=("name", index))

    def objections(self, index: int | None, field: Field, value: Value) -> list[str]:
        """The faults that this value would bring."""
        trial = self._judge(self.system, self._with(index, field.key, value), self.rulings)
        return new_faults(self.check.faults, trial.faults)

    def price(self, index: int | None, field: Field, choice: Choice) -> int:
        """With whatever it brings with it, as a first spell brings the cost of a Caster."""
        if index is None or field.kind != "many" or choice.cost:
            return choice.cost
        richer = self._with(index, field.key, (*self.items(index, field), choice.name))
        return max(0, self.system.card(richer, index).cost - self.check.cards[index].cost)

    def add(self, like: int | None = None) -> int:
        """A copy of a model, or else the plain recruit that breaks the fewest limits. Gives its index."""
        models = self.warband.models
        name = unique(f"Model {len(models) + 1}", self.warband.names)
        starts = {field.key: _starting_value(field) for field in self.system.model_fields}
        recruit: Entries = {**(starts if like is None else models[like]), "name": name}
        recruits = [recruit]
        for field in self.system.model_fields if like is None else ():
            recruits += [
                {**recruit, field.key: choice.name} for choice in field.choices if field.kind == "one"
            ]
        trials = (replace(self.warband, models=(*models, each)) for each in recruits)
        self.become(min(trials, key=lambda trial: len(self._judge(self.system, trial, self.rulings).faults)))
        return len(models)

    def remove(self, index: int) -> None:
        models = self.warband.models
        self.become(replace(self.warband, models=models[:index] + models[index + 1 :]))

    def tidied(self) -> Warband:
        """As its file will read back, with no empty lists to clutter it."""
        models = tuple(
            {key: value for key, value in model.items() if value not in ((), "")}
            | {"name": tidy_name(str(model["name"])) or f"Model {number}"}
            for number, model in enumerate(self.warband.models, 1)
        )
        return replace(self.warband, name=tidy_name(self.warband.name) or "Warband", models=models)

    def _entries(self, index: int | None) -> Entries:
        return self.warband.traits if index is None else self.warband.models[index]

    def _with(self, index: int | None, key: str, value: Value) -> Warband:
        entries, models = {**self._entries(index), key: value}, self.warband.models
        if index is None:
            return replace(self.warband, traits=entries)
        return replace(self.warband, models=(*models[:index], entries, *models[index + 1 :]))


def blank(system: RuleSystem) -> Warband:
    return Warband("New warband", system.id, (), {f.key: _starting_value(f) for f in system.warband_fields})


def budget_ruling(system: RuleSystem) -> str | None:
    """The key of the house rule that moves the budget, if one does."""
    usual, warband = system.default_rulings, blank(system)
    limit = system.budget(warband, usual).limit
    for key, ruling in system.rulings.items():
        if (
            type(ruling.value) is int
            and system.budget(warband, {**usual, key: ruling.value + 1}).limit != limit
        ):
            return key
    return None


def _starting_value(field: Field) -> Value:
    if field.default is not None:
        return field.default
    return field.limits[0] if field.kind == "number" else field.choices[0].name if field.kind == "one" else ()
