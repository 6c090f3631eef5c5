import random

import pytest

from game.assets import SPRITES
from game.engine.warband import Warband
from game.rules.trench.warband.armoury import WEAPONS
from game.rules.trench.warband.system import TRENCH
from game.storage.typed.warbands import ready_made
from tests.rules.trench.games import man

COSTS = {
    "lantern-company": (700, [114, 86, 88, 96, *[47] * 4, 64, 64]),
    "ninth-levy": (689, [104, 81, 61, 63, *[42] * 6, 64, 64]),
    "slag-wardens": (698, [134, 138, 125, 130, *[57] * 3]),
    "mire-foxes": (694, [105, 135, 74, 74, 74, 61, *[57] * 3]),
}


@pytest.mark.parametrize("name", COSTS)
def test_a_ready_made_warband_is_legal_and_costs_what_it_should(name):
    warband = ready_made(TRENCH)[name]
    costs = [TRENCH.card(warband, index).cost for index in range(len(warband.models))]
    assert (TRENCH.budget(warband, {}).spent, costs) == COSTS[name]
    assert TRENCH.faults(warband, {}) == []


def faults(*kits, plain=5):
    men = [man("", *kit) for kit in (*kits, *[()] * plain)]
    return " ".join(
        TRENCH.faults(Warband("Test", "trench", tuple({"name": "N", **m.entries} for m in men)), {})
    )


@pytest.mark.parametrize(
    ("kit", "fault"),
    [
        (("rifle", "pistol"), "too few hands"),
        (("rifle", "shield"), "too few hands"),
        (("sword", "club", "shield"), "too few hands"),
        (("greatsword", "club"), "too few hands"),
        (("Brute", "rifle", "bayonet", "club"), "too few hands"),
        (("machine gun", "great hammer"), "one Heavy"),
        (("frag grenades", "frag grenades"), "one lot of grenades"),
        (("bayonet",), "nothing to fix it to"),
        (("Marksman", "vest", "plate"), "only one body armour"),
        (("Gunner", "vest"), "cannot wear body armour"),
        (("plate",), "not Elite"),
        (("machine pistol",), "not Elite"),
        (("Officer",), "1 at most"),
        (("shotgun", "bayonet", "shield"), ""),
        (("pistol", "pistol", "sword", "club"), ""),
        (("Gunner", "machine gun", "great hammer", "club"), ""),
    ],
)
def test_the_limits_on_a_model(kit, fault):
    found = faults(("Officer",), kit)
    assert fault in found if fault else not found


def test_the_limits_on_a_warband():
    assert "needs an Officer" in faults(())
    assert "at least 6" in faults(("Officer",), plain=4)
    assert "at most 12" in faults(("Officer",), plain=12)
    assert "2 at most" in faults(("Officer",), *[("machine gun",)] * 3)
    assert "costs 705" in faults(
        ("Officer", "helmet"), ("Brute", "plate", "rifle"), *[("vest",)] * 8, plain=4
    )


@pytest.mark.parametrize("seed", range(5))
def test_a_random_warband_is_legal(seed):
    assert TRENCH.faults(TRENCH.random_warband(random.Random(seed).randrange, {}), {}) == []


@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_weapon_has_a_sprite(weapon):
    figure = TRENCH.card(Warband("Test", "trench", (man("", weapon).entries,)), 0).figure
    assert (SPRITES / "weapons" / f"{figure.weapon}.svg").is_file()
