"""What the manual shows is true."""

import re
import runpy
from pathlib import Path

import pytest

from game.scenarios import SCENARIOS
from game.session import Session
from game.storage.saves.save_files import load_save, write_save
from game.ui.screens.menu import MenuScreen
from tests.rules.playing import play_out, setup_of
from tests.ui.battle.seat import Seat, new_game, set_up
from tests.ui.conftest import idle_studio, rough_paintings  # noqa: F401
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


def test_the_worked_scenario_needs_only_its_line_in_the_list(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    module = tmp_path / "moot.py"
    module.write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    monkeypatch.setitem(SCENARIOS, "moot", runpy.run_path(str(module))["Moot"])

    menu = Driver(MenuScreen)
    menu.find("The Moot")
    menu.assert_fits()
    assert "in the ring" in Seat(set_up(new_game("moot"))).text()

    session = Session.start(setup_of("moot"), ("normal", "random"), 1)
    outcome = play_out(session)
    assert (outcome.winner, outcome.ending, outcome.rounds) == (0, "held", 4)
    write_save(tmp_path / "moot.json", session.record)
    assert load_save(tmp_path / "moot.json").outcome == outcome
