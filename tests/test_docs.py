"""What the manual shows is true."""

import re
import runpy
from functools import partial
from pathlib import Path

import msgspec
import pytest

from game.ai.retinue.evaluator import Evaluator
from game.ai.retinue.tactics import RetinueStrategy
from game.ai.strategies import STRATEGIES
from game.engine import mission
from game.engine.orders import Order
from game.rules.ashfall.combat import ASHFALL_COMBAT
from game.scenarios import SCENARIOS
from game.session import Session
from game.storage.saves.save_files import load_save, write_save
from game.storage.typed.missions import mission_warnings, read_mission
from game.ui.screens.menu import MenuScreen
from tests.rules.ashfall.games import game
from tests.rules.playing import play_out, setup_of
from tests.ui.battle.seat import Seat, game_at, new_game, set_up
from tests.ui.conftest import idle_background_jobs, rough_paintings  # noqa: F401
from tests.ui.driver import Driver

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def example(name, tmp_path):
    """What the architecture page's example defines under that name."""
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (module := tmp_path / "example.py").write_text(
        next(each for each in blocks if name in each), encoding="utf-8"
    )
    return runpy.run_path(str(module))[name]


def test_the_worked_action_needs_only_its_place_in_the_list(tmp_path, monkeypatch):
    monkeypatch.setattr(ASHFALL_COMBAT, "actions", (*ASHFALL_COMBAT.actions, example("Taunt", tmp_path)()))
    seat = Seat(session := game_at(game([(3, (12, 18))], [(2, (12, 3))])))
    seat.click("Taunt")
    assert "jeers" in seat.text()
    assert "used" in session.now.why_not(Order("taunt", "b1"))


def test_the_worked_scenario_needs_only_its_line_in_the_list(tmp_path, monkeypatch):
    monkeypatch.setitem(SCENARIOS, "moot", example("MOOT", tmp_path))
    monkeypatch.setitem(STRATEGIES, "moot", partial(RetinueStrategy, evaluator=Evaluator))

    menu = Driver(MenuScreen)
    menu.find("The Moot")
    menu.assert_fits()
    assert "peals" in Seat(set_up(new_game("moot"))).text()

    session = Session.start(setup_of("moot"), ("normal", "random"), 1)
    outcome = play_out(session)
    assert (outcome.ending, outcome.rounds, outcome.sheet[0][0]) == ("last round", 2, "Peals")
    write_save(tmp_path / "moot.json", session.record)
    assert load_save(tmp_path / "moot.json").position == session.record.position


def test_the_manuals_mission_checks_clean_and_its_table_names_every_key(tmp_path):
    page = (ROOT / "docs" / "missions.md").read_text(encoding="utf-8")
    (tmp_path / "bridge.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert mission_warnings(read_mission(tmp_path / "bridge.toml")) == []
    entries = (
        each for each in vars(mission).values() if isinstance(each, type) and issubclass(each, msgspec.Struct)
    )
    keys = {field.encode_name for entry in entries for field in msgspec.structs.fields(entry)}
    assert [key for key in keys if not re.search(rf"[`\[ ]{key}(`|\]| =)", page)] == []
