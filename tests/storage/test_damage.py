"""However a save is damaged, it loads as a game that can be played, or is refused with a UserError."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from game.engine.timeline import chapters, stops
from game.errors import UserError
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.branches import branch
from game.storage.report import report_page
from game.storage.saves.save_files import load_preview, load_save
from game.storage.saves.save_format import encode_save
from tests.storage.games import moments, play_on, resealed

ODD_VALUES = (
    None,
    True,
    -1,
    0,
    2,
    7,
    999,
    10**30,
    -3.5,
    0.0,
    1e300,
    "",
    "b1",
    "o9",
    "[b]?",
    [],
    [[]],
    [1, 2],
    {},
)


def flip_bytes(data, rng):
    at, length = rng.randrange(len(data) - 1), rng.choice((1, 1, 4, 500))
    return data[:at] + rng.choice((b"", b"\0" * length, rng.randbytes(length), b"7")) + data[at + length :]


def spoil_a_value(data, rng):
    """The checksum is made good again: it would stop all of these before any other check had a turn."""
    document = json.loads(data)
    record = document["record"]
    holder = rng.choice((document, record, record["setup"], record["history"], *[record["position"]] * 4))
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.1:
            break
        holder = holder[key]
    alike = [value for value in ODD_VALUES if type(value) is type(holder[key])]
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(alike if alike and rng.random() < 0.8 else ODD_VALUES)
    return resealed(document)


def try_damage(scenario, seed, file):
    rng = random.Random(f"{scenario} {seed}")
    record = rng.choice(moments(scenario)[1:])
    damage = flip_bytes if seed % 4 == 0 else spoil_a_value
    file.write_bytes(damage(encode_save(record, "Damaged"), rng))
    with suppress(UserError):
        load_preview(file)
    try:
        loaded = load_save(file)
    except UserError as refusal:
        assert str(refusal).startswith(f"{file.name} cannot be opened: ")
        return "refused"
    assert damage is spoil_a_value or loaded == record
    assert report_page(loaded, [b""] * len(chapters(loaded)))
    with suppress(UserError):
        branch(loaded, rng.choice(stops(loaded.history)))
    session = play_on(Session(loaded), 4)
    assert session.now.question or session.scenario.rules.faults(session.now.state) == []
    return "played"


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_damaged_save_plays_on_or_is_refused(scenario, tmp_path):
    ends = Counter(try_damage(scenario, seed, tmp_path / "game.json") for seed in range(32))
    assert ends["refused"] > ends["played"] > 0


def test_a_cause_keeps_its_capitals(tmp_path):
    (tmp_path / "bad.json").write_text('{"kind":"base-contact save",,}')
    with pytest.raises(UserError, match="damaged: JSON is malformed"):
        load_save(tmp_path / "bad.json")
