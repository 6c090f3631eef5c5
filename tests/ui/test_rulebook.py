from copy import copy

import pytest

from game.engine.sides import NEUTRAL
from game.engine.text import plain
from game.scenarios import SCENARIOS
from game.session.thinker import think
from game.ui.rulebook import explain, manual_page, parse, sections
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.manual import PAGES, TOPICS, topic_of
from game.ui.screens.rules import RulesPanel
from tests.ui.battle.seat import new_game
from tests.ui.driver import Driver
from tests.ui.places import every_screen

INFOS = [scenario.info for scenario in SCENARIOS.values()]


def panel(info):
    return Driver(MenuScreen, lambda app: RulesPanel(app, info))


def test_markdown_becomes_rule_text():
    heading, item, _, row = parse("## Moving\n\n- **Run.** Go [far] (our ruling).\n\n|a|b|\n|-|-|\n|1|2|\n")
    assert (heading.kind, heading.level) == ("heading", 2)
    assert item.cells[1] == "[b]Run.[/] Go [[far] [2](our ruling)[/]."
    assert row.cells == ("1", "2")


def test_a_tooltip_is_the_manuals_entry(monkeypatch, tmp_path):
    ashfall = SCENARIOS["ashfall"].info.system
    assert plain(explain(ashfall, "Seize")).startswith("Seize.")
    assert explain(ashfall, "Seize") in explain(ashfall, "Move, then Seize")
    assert explain(ashfall, "Nothing of the kind") == ""
    monkeypatch.setattr("game.ui.rulebook.RULE_PAGES", tmp_path)
    assert explain(copy(ashfall), "Seize") == ""


@pytest.mark.parametrize("info", INFOS, ids=lambda info: info.id)
def test_the_panel_opens_on_the_scenario_in_play_and_every_section_fits(info):
    titles = [section.title for section in sections(info)]
    assert titles[0] == info.name
    assert not {other.name for other in INFOS} & set(titles[1:])
    d = panel(info)
    d.assert_fits()
    for title in titles[1:] if info is next(i for i in INFOS if i.system is info.system) else ():
        d.click(title)
        assert d.layout_faults() == []


def test_searching_and_paging():
    d = panel(INFOS[0])
    d.click("Search")
    d.type("e")
    d.key("return")
    assert "Setting up" in d.text()
    d.key("page down")
    assert "Setting up" not in d.text()
    d.click("Search")
    d.type("SEIZE")
    assert "Seize." in d.text()
    assert "Ash from each edge" not in d.text()
    d.type(" the moon")
    assert "Nothing here says that." in d.text()


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_stat_state_token_and_marker_of_a_game_has_its_entry(scenario):
    session, terms = new_game(scenario), set()
    for _ in range(150):
        if session.now.prompt:
            session.give(think(session, "random").order)
        terms |= {marker.label for marker in session.now.picture.markers}
        for model in (model for model in session.now.picture.models if model.base and model.side != NEUTRAL):
            terms |= {
                model.status,
                model.card.role,
                *dict(model.card.stats),
                *(t.label for t in model.tokens),
            }
    assert len(terms) > 5
    assert [term for term in terms if not explain(session.scenario.info.system, term)] == []


def test_every_whole_screen_has_a_topic_and_every_topic_a_place_in_the_manual():
    """The monkey presses F1 on each screen."""
    assert [each for each in every_screen() if not each.overlay and not topic_of(each)] == []
    for page, heading in TOPICS.values():
        assert page in PAGES and heading in ("", *(section.title for section in manual_page(page)))


def test_f1_opens_the_fitting_page_even_while_typing_and_any_other_page_can_be_read():
    d = Driver(MenuScreen)
    for label in ("Warbands", "New", "Warband's name"):
        d.click(label)
    d.key("f1")
    assert "Warbands and house rules" in d.text() and "The builder shows the running total" in d.text()
    d.click("Other pages")
    d.click("The campaign")
    assert d.screen.sections == manual_page("campaign")
    for page in PAGES:
        d.app.push(RulesPanel(d.app, (page, "")))
        d.frame()
        assert d.layout_faults() == []
        d.key("f1")
    d.key("f1")
    assert "Warband builder" in d.text()
