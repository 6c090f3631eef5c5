"""A state that was edited in a file is refused before it can break a later step."""

import pytest

from game.rules.trench.state import Activation, Kill
from game.table.bases import Base
from tests.rules.trench.games import OUT, game, man


def sound():
    return game([man((10, 10), "rifle", activated=True), (14, 10), man("A")], [(20, 30), man(OUT)], turn=3)


def test_a_sound_state_has_no_faults():
    now = sound()
    now.state.activation = Activation("b1", ("shoot",), gun="rifle")
    assert now.scenario.rules.faults(now.state) == []


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("models", {}),
        ("side", 2),
        ("initiative", -1),
        ("first_to_place", 7),
        ("round", 6),
        ("phase", "setup"),
        ("setting", "zone"),
        ("defeats", ("fled", "")),
        ("kills", (Kill("nobody"),)),
        ("kills", (Kill("b3"),)),
        ("kills", (Kill("b1"),) * 2),
        ("cards", (None, None)),
        ("homes", None),
        ("homes", ("north", "north")),
        ("flanks", None),
        ("flanks", ("north", "east")),
        ("groups", {}),
        ("origins", {}),
        ("points", ()),
        ("points", ((0, 0), (9, 0))),
        ("led_from_front", (3, 0)),
        ("activation", Activation("nobody")),
        ("activation", Activation("o1")),
        ("activation", Activation("b1", under_way="shoot")),
        ("activation", Activation("b1", ("fight",), "fight", blade="sword")),
        ("activation", Activation("b1", ("shoot",), gun="rifle", targets=("nobody",))),
    ],
)
def test_an_impossible_battle(field, value):
    now = sound()
    setattr(now.state, field, value)
    assert now.scenario.rules.faults(now.state)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("blood", 7),
        ("blessing", -1),
        ("side", 1),
        ("tough_spent", True),
        ("base", Base((14, 10), 0.5)),
        ("base", Base((40, 10), 0.5)),
        ("base", Base((10, 10), 2)),
        ("base", Base((10, 10), 0.5, 3)),
    ],
)
def test_an_impossible_model(field, value):
    now = sound()
    setattr(now.state.models["b1"], field, value)
    assert now.scenario.rules.faults(now.state)
