import re
from pathlib import Path

import pytest
import tomlkit

from game.engine.warband import Warband
from game.errors import UserError
from game.rules.retinue.tables import ARCHETYPES, DOMAINS
from game.scenarios import SYSTEMS
from game.storage.typed.house_rules import all_house_rules, changes, read_house_rules
from game.storage.typed.warbands import read_legal_warband

ASHFALL = SYSTEMS["ashfall"]
WANTED = {"ash": (0, 0, 1, 2.5, 4, 8, 10), "burial_round": 5, "losing_shooter_unharmed": True}


@pytest.fixture
def written(tmp_path):
    def write(text):
        (path := tmp_path / "house.toml").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "[ashfall]\nash = [0, 0, 1, 2.5, 4, 8, 10]\nburial_round = 5\nlosing_shooter_unharmed = true",
        'rules = "Ashfall"\nASH = "0, 0, 1, 2.5, 4, 8, 10"\nBurial-Round = "5"\n'
        'losing_shooter_unharmed = "Yes"',
        "\ufeffash: 0,0,1,2.5,4,8,10\r\nburial round = 5.0\r\nlosing shooter unharmed = TRUE  # ours\r\n",
        'ash = "0; 0; 1; 2,5; 4; 8; 10"\nburial_round = 5\nlosing_shooter_unharmed = 1',
    ],
)
def test_house_rules_as_people_type_them(text, written):
    assert read_house_rules(written(text), ASHFALL) == WANTED
    assert all_house_rules(written(text)) == {"ashfall": WANTED}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("burial_rund = 5", "Did you mean “burial_round”"),
        ("[ashfal]\nburial_round = 5", "Did you mean “ashfall”"),
        ("burial_round = 50\nash = [1, 2]", "from 2 to 8, not 50.*list of 7 numbers"),
        ("losing_shooter_unharmed = maybe", "true or false"),
        ("seize_reach = nan", "ordinary number"),
        ('seize_reach = "1,500"', "could mean 1500 or 1.5"),
        ("burial_round = 5\n[ashfall]\nburial_round = 4", "twice"),
        ("burial_round = 5\n[ashfall]\nBurial_Round = 4", "twice"),
    ],
)
def test_a_mistake_is_named(text, cause, written):
    with pytest.raises(UserError, match=cause):
        read_house_rules(written(text), ASHFALL)


def test_every_ruling_of_every_system_can_be_set_in_one_file(written):
    usual = {id: system.default_rulings for id, system in SYSTEMS.items()}
    assert all_house_rules(written(tomlkit.dumps(usual))) == usual


def test_only_what_differs_is_listed():
    lines = changes(ASHFALL, {**ASHFALL.default_rulings, "burial_round": 5})
    assert lines == ["The ash buries relics from round: 5 (usually 6)"]


def test_the_manual_lists_every_ruling_and_its_examples_are_read(written):
    manual = (Path(__file__).parents[2] / "docs" / "warbands.md").read_text(encoding="utf-8")
    for id, system in SYSTEMS.items():
        for key, ruling in system.rulings.items():
            listed = re.search(rf"`{id}` \| `{key}` \|.*\| `(.*)`", manual)
            assert listed, f"{key} is not in the manual"
            assert read_house_rules(written(f"{key} = {listed[1]}"), system) == {key: ruling.value}
    warband, house_rules = re.findall(r"```toml(.*?)```", manual, re.DOTALL)
    assert read_legal_warband(written(warband)).name == "Cinder Kin"
    assert all_house_rules(written(house_rules))["trench"] == {"turns": 6, "budget": 900}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[trench]\nfewest_models = 12\nmost_models = 6", "fewest_models is 12.*most_models, 6"),
        ("[trench]\nfewest_models = 12\nbudget = 200", "fewest_models is 12.*budget is 200"),
        ("[retinue]\nfewest_fighters = 12\nbudget = 300", "fewest_fighters is 12.*budget is 300"),
    ],
)
def test_rules_that_no_warband_can_meet_are_refused_naming_both_keys(text, cause, written):
    with pytest.raises(UserError, match=cause):
        all_house_rules(written(text))


def test_a_contradiction_in_one_system_leaves_the_others_usable(written):
    path = written("[ashfall]\nburial_round = 5\n[trench]\nfewest_models = 12\nmost_models = 6")
    assert read_house_rules(path, ASHFALL) == {"burial_round": 5}


@pytest.mark.parametrize("size", [1, 5, 12])
def test_the_least_budget_that_is_accepted_buys_a_legal_retinue(size):
    system = SYSTEMS["retinue"]
    rulings = (
        {**system.default_rulings, "fewest_fighters": size, "budget": budget} for budget in range(3000)
    )
    least = next(each for each in rulings if not system.conflicts(each))
    costs = []
    for archetype, row in ARCHETYPES.items():
        places = [role for role, post in row.posts.items() for _ in range(post.most)]
        roles = ["Leader", *places[:0:-1]][: size + row.extra_fighters]
        models = tuple({"name": "Pell", "role": role, "ancestry": "Stunty"} for role in roles)
        band = Warband("Paupers", "retinue", models, {"archetype": archetype, "domain": next(iter(DOMAINS))})
        if not system.faults(band, least):
            costs.append(system.budget(band, least).spent)
    assert min(costs) == least["budget"]
