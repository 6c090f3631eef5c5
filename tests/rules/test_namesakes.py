"""Two models of one name are allowed, warned of, and told apart."""

import json

import pytest
from msgspec.structs import replace

from game.cli import main
from game.scenarios import SCENARIOS
from game.session import Session
from game.storage.typed.warbands import ready_made
from tests.rules.playing import setup_of
from tests.storage.documents import save_warband


def twins(scenario, names=("Pell", "pell", "Pell (2)")):
    system = SCENARIOS[scenario].info.system
    band = ready_made(system)[system.default_warband]
    renamed = ({**model, "name": name} for model, name in zip(band.models, names, strict=False))
    return replace(band, models=(*renamed, *band.models[len(names) :]))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_later_of_two_namesakes_gets_a_number_that_is_free(scenario):
    band = twins(scenario)
    session = Session.start(setup_of(scenario, (band, band)), ("human", "human"), 1)
    assert [model.card.name for model in session.now.picture.models[:3]] == ["Pell", "pell (3)", "Pell (2)"]
    assert session.record.setup.warbands[0] == band


def test_check_warns_and_names_them(tmp_path, capsys):
    path = save_warband(twins("ashfall", ("Hob", "Hob")))
    assert main(["check", str(path), "--json"]) == 0
    [warning] = json.loads(capsys.readouterr().out)["warnings"]
    assert warning == "Two models are named Hob. On the table the later one is Hob (2)."
