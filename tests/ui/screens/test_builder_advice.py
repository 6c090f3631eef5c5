"""What the builder tells a player: plain words, odds against a rival, oddities, and cuts to a budget."""

import pytest
from msgspec.structs import replace

from game.engine.text import percent, plain
from game.engine.trimming import trim
from game.scenarios import SCENARIOS, SYSTEMS
from game.session.duel import trials
from game.storage.documents import Document
from game.storage.typed.games import known_systems
from game.storage.typed.warbands import WARBANDS, ready_made
from game.ui.screens.builder.editor import WarbandEditorScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.game.seats import WarbandPicker
from game.ui.screens.setup.screen import SetupScreen
from tests.rules.retinue.games import forecast, game, man, order
from tests.ui.driver import Driver

RETINUE, TRENCH = SYSTEMS["retinue"], SYSTEMS["trench"]
OATH, SNARES = (ready_made(RETINUE)[each] for each in ("tallow-oath", "greyfen-snares"))


def editor(system, warband, rulings=()):
    def screen(app):
        return WarbandEditorScreen(app, system, warband, dict(rulings), Document(WARBANDS), print)

    return Driver(MenuScreen, screen)


def with_first(warband, **entries):
    return replace(warband, models=({**warband.models[0], **entries}, *warband.models[1:]))


def test_a_picker_says_what_a_pick_does_and_what_it_would_really_cost():
    band = with_first(replace(OATH, traits=OATH.traits | {"domain": "Light"}), spells=(), boosts=())
    d = editor(RETINUE, replace(band, models=band.models[:1]))
    d.click("Add to Boosts")
    assert "CC +1 Melee: each of its dice hits on one less in melee." in d.text()
    d.key("escape")
    d.click("Add to Spells")
    assert "25 Radiant Strike" in d.text()
    d.click("Heal")
    d.click("Add to Spells")
    assert "25 Radiant Strike" not in d.text()
    d.key("escape")
    d.click("Add to Weapons")
    d.type("staff")
    assert "If taken: Ysolde carries 4 kit" in d.text()


def test_a_legal_list_that_is_odd_is_not_called_ready():
    band = ready_made(TRENCH)["lantern-company"]
    band = with_first(replace(band, models=band.models[:6]), weapons=())
    left, text = 700 - TRENCH.budget(band, {}).spent, editor(TRENCH, band).text()
    assert "Legal, but look again." in text and "ready to play" not in text
    assert f"{left} of its 700 points are unspent." in text and f"{band.names[0]} has no weapon." in text


def test_what_is_odd_about_a_retinue():
    def odd(band):
        return plain(" ".join(RETINUE.oddities(band, RETINUE.default_rulings)))

    assert "has no use for Archery and Long Eye" in odd(
        with_first(OATH, feats=("Archery", "Long Eye"), gear=("Staff",))
    )
    assert odd(replace(SNARES, traits=SNARES.traits | {"domain": "Blood"})).endswith("nobody knows a spell.")
    assert odd(replace(SNARES, models=SNARES.models[:1], traits=SNARES.traits | {"veteran": 1})) == ""


@pytest.mark.parametrize("system", known_systems().values(), ids=lambda system: system.id)
def test_ready_made_warbands_are_not_odd_and_every_model_can_be_tested(system):
    bands = list(ready_made(system).values())
    assert [each for band in bands for each in system.oddities(band, system.default_rulings)] == []
    for index in range(len(bands[0].models)):
        found = trials(system, {}, (bands[0], index), (bands[-1], 0))
        assert found and all(sum(each.odds for each in trial.forecast.chances) == 1 for trial in found)


def test_the_odds_of_a_test_are_those_of_a_battle():
    blue, orange = man((10, 10), "Mace", feats=("Line Breaker",)), man((10, 11.5), "Sword", "Shield")
    now = game([blue], [orange])
    standing, charging = trials(RETINUE, {}, *((band, 0) for band in now.scenario.setup.warbands))
    assert standing.forecast.chances == forecast(now, order(now, "melee", target="o1")).chances
    assert charging.label.endswith("after a Charge") and charging.forecast.success > standing.forecast.success


def test_a_model_is_tested_both_ways_against_a_chosen_one_which_is_remembered():
    d = editor(RETINUE, OATH)
    d.click("Test against")
    for label in ("Rival warband", SNARES.name, "Rival model", SNARES.names[3]):
        d.click(label)
    d.key("escape")
    d.key("t")
    d.settle()
    for one, other in (((OATH, 0), (SNARES, 3)), ((SNARES, 3), (OATH, 0))):
        assert f"{one[0].names[one[1]]} attacks {other[0].names[other[1]]}" in d.text()
        for trial in trials(RETINUE, {}, one, other):
            assert f"{percent(trial.forecast.success)} {plain(trial.label)}" in d.text()
    d.assert_fits()


@pytest.mark.parametrize(("system", "budget"), [(RETINUE, 700), (RETINUE, 500), (TRENCH, 500), (TRENCH, 350)])
def test_a_trimmed_warband_is_legal_armed_and_led_and_uses_its_budget(system, budget):
    rulings = system.default_rulings | {"budget": budget}
    for band in ready_made(system).values():
        cut = trim(system, band, rulings).warband
        assert system.faults(cut, rulings) == [] and system.budget(cut, rulings).spent > 0.85 * budget
        assert cut.names[0] == band.names[0]
        assert not any(system.flaws(cut, index) for index in range(len(cut.models)))


def test_trimming_leaves_models_out_before_it_strips_them_and_knows_when_it_cannot():
    cut = trim(RETINUE, SNARES, RETINUE.default_rulings | {"budget": 700})
    assert all(model in SNARES.models for model in cut.warband.models) and len(cut.changes) == 1
    assert trim(RETINUE, OATH, RETINUE.default_rulings | {"budget": 300}) is None


def test_a_lower_budget_offers_to_trim_both_sides_and_the_game_then_starts():
    draft = GameDraft(SCENARIOS["loot-the-dead"].info)
    draft.house_rules["budget"] = 700
    d = Driver(MenuScreen, lambda app: SetupScreen(app, draft))
    assert d.labels().count("Trim") == 2
    d.click("Start")
    d.click("Trim to the budget")
    assert "Trim to 700 Crowns" in d.text() and "at home" in d.text()
    d.click("Trim")
    assert "Trim" not in d.labels() and draft.faults() == []


def test_a_trim_in_the_builder_can_be_undone():
    d = editor(RETINUE, SNARES, {"budget": 700})
    d.click("Trim to the budget")
    d.click("Trim")
    assert not d.screen.draft.check.faults
    d.click("Undo")
    assert d.screen.draft.warband == SNARES


@pytest.mark.parametrize(("answer", "size"), [("Trim", 5), ("Take it as it is", 6)])
def test_a_warband_that_is_picked_over_the_budget_may_be_trimmed_or_not(answer, size):
    picked, rulings = [], RETINUE.default_rulings | {"budget": 700}
    d = Driver(MenuScreen, lambda app: WarbandPicker(app, RETINUE, rulings, 0, SNARES, picked.append))
    d.click(OATH.name)
    d.click(answer)
    assert [len(each.models) for each in picked] == [size]
