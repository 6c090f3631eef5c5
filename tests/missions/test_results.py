import pytest

from game.engine.text import plain
from tests.missions.table_top import TableTop

HOLDING = """rounds = 3
[[scores]]
per = "enemy out"
"""


@pytest.mark.parametrize(
    ("system", "out"), [("retinue", "Out of Action"), ("trench", "Out of Action"), ("ashfall", "Spent")]
)
def test_the_sheet_names_the_casualties_and_a_retinues_spoils(system, out):
    top = TableTop(HOLDING, system)
    battle, rules = top.battle.trial(), top.scenario.rules
    lost = battle.state.on_table(1)[0]
    battle.combat.remove(battle, lost)
    rules.concede(battle.state, 1)
    sheet = {label: tuple(map(plain, entries)) for label, *entries in rules.outcome(battle.state).sheet}
    assert sheet[out] == ("–", battle.fixtures.cards[lost.id].name)
    assert sheet.get("Relics, for winning") == (("2", "0") if system == "retinue" else None)
