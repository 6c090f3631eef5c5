"""Building a retinue."""

import random

import pytest
from msgspec.structs import replace

from game.engine.text import plain
from game.rules.retinue.warband.profiles import profile_of
from game.rules.retinue.warband.system import RETINUE
from game.storage.typed.warbands import open_warband

RULINGS = RETINUE.default_rulings
COSTS = {
    "tallow-oath": (995, [315, 185, 170, 105, 95, 125]),
    "greyfen-snares": (995, [290, 135, 130, 160, 110, 60, 60, 50]),
    "millrace-wardens": (1000, [195, 120, 105, 105, 85, 65, 65, 80, 80, 50, 50]),
    "cinder-choir": (915, [235, 140, 140, 85, 85, 75, 75, 80]),
}


def altered(name, index, traits=None, **entry):
    band = open_warband(RETINUE, name)
    models = (*band.models[:index], band.models[index] | entry, *band.models[index + 1 :])
    return replace(band, models=models, traits=band.traits | (traits or {}))


def faults(band):
    return plain(" ".join(RETINUE.faults(band, RULINGS)))


@pytest.mark.parametrize("name", COSTS)
def test_the_ready_made_retinues_are_legal_and_cost_what_they_should(name):
    band = open_warband(RETINUE, name)
    costs = [RETINUE.card(band, index).cost for index in range(len(band.models))]
    assert (RETINUE.budget(band, RULINGS).spent, costs) == COSTS[name]
    assert faults(band) == ""


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ({"gear": ("Musket",)}, "needs the Firearms feat"),
        ({"gear": ("Sword",) * 4}, "4 kit"),
        ({"gear": ("Staff", "Buckler")}, "cannot use a shield"),
        ({"gear": ("Heavy Armor",)}, "for Knights only"),
        ({"gear": ("Wand",)}, "for Casters only"),
        ({"gear": ("Spoon",)}, "“Spoon”"),
        ({"role": "Leader"}, "exactly one Leader"),
        ({"boosts": ("CC",)}, "1 boost"),
        ({"feats": ("One-Handed", "Archery")}, "2 feats"),
        ({"feats": ("Warded",)}, "cannot take Warded"),
        ({"spells": ("Heal",)}, "cannot be a Caster"),
        ({"changes": ("+1 W",)}, "only a campaign"),
        ({"gear": ("Hand Axe", "Light Armor")}, "45 over the limit"),
    ],
)
def test_a_broken_limit_is_named(entry, said):
    assert said in faults(altered("greyfen-snares", 5, **entry))


def test_every_fault_is_told_at_once():
    band = altered("cinder-choir", 1, {"domain": "Mortal"}, gear=("Halberd",))
    said = faults(replace(band, models=band.models[:3]))
    assert all(part in said for part in ("magical Domain", "at least 5", "Two-Handed", "cannot know"))


def test_a_veteran_keeps_its_advances_and_injuries():
    band = altered("greyfen-snares", 5, {"veteran": 1}, changes=("+1 W", "-1 M"), learned=("Warded",), fear=6)
    profile = profile_of(band, 5)
    assert faults(replace(band, models=band.models[4:6])) == ""
    assert (profile.attributes["W"], profile.attributes["M"], profile.fear) == (
        4,
        5,
        6,
    ) and "Warded" in profile.feats


@pytest.mark.parametrize("seed", range(6))
def test_a_random_retinue_is_legal(seed):
    assert faults(RETINUE.random_warband(random.Random(seed).randrange, RULINGS)) == ""
