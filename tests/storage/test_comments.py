"""A typed file keeps its comments, its order and its spellings when the game saves over it."""

import random
import re

import pytest
from msgspec.structs import replace

from game.engine.mission import MarkerEntry, ScoreEntry
from game.storage.documents import Document, import_document
from game.storage.typed.missions import MISSIONS, read_mission, supplied_missions
from game.storage.typed.warbands import WARBANDS
from tests.storage.documents import save_mission

NOTES = """\
# Tuesday's game
Mission = 'Wells'   # working title
rules = ["ashfall"]
turns = 5

# the west one
[[marker]]
name = "Well"
at = [
  [7, 18],  # by the wall
]

# it pays late
[[scores]]
per = "marker held"
marker = "Well"

# the east one
[[marker]]
name = "Spring"
at = [[17, 18]]
# try 2 next time
"""


def saved(kind, text, change):
    kind.folder.mkdir()
    (path := kind.folder / "mine.toml").write_text(text, encoding="utf-8")
    value = change(kind.read(path))
    Document.at(kind, path).save(value)
    assert kind.read(path) == value
    return path.read_text(encoding="utf-8")


def test_only_the_changed_value_changes():
    assert saved(MISSIONS, NOTES, lambda mission: replace(mission, rounds=6)) == NOTES.replace("= 5", "= 6")


def test_a_comment_stays_with_its_entry_when_another_goes_or_comes():
    def change(mission):
        markers = (mission.markers[1], MarkerEntry("Pump", at=((3, 3),)))
        return replace(mission, markers=markers, scores=(ScoreEntry("marker held", "Spring"),))

    text = saved(MISSIONS, NOTES, change)
    assert '# the east one\n[[marker]]\nname = "Spring"' in text and "# it pays late\n[[scores]]" in text
    assert "'Wells'   # working title" in text and "# the west one" in text and "# by the wall" in text


def test_a_warband_that_is_not_quite_toml_keeps_its_comments_too():
    text = "name: Kin  # mine\nrules = ashfall\n\n# the boss\n[[model]]\nname = “Ada”\ngrit = 3 # was 2\n"
    after = saved(WARBANDS, text, lambda band: replace(band, models=({"name": "Ada", "grit": 1},)))
    assert (
        after
        == 'name = "Kin" # mine\nrules = "ashfall"\n\n# the boss\n[[model]]\nname = "Ada"\ngrit = 1 # was 2\n'
    )


def test_a_friend_s_file_is_copied_once_with_its_comments(tmp_path):
    (path := tmp_path / "wells.toml").write_text(NOTES)
    save_mission(replace(read_mission(path), rounds=1))
    copy = import_document(MISSIONS, path)
    assert import_document(MISSIONS, path) == copy and len(MISSIONS.files()) == 2
    assert copy.read_text() == NOTES.replace("'Wells'", '"Wells (2)"')


@pytest.mark.parametrize("seed", range(4))
def test_any_mission_can_be_written_over_any_other_and_no_comment_is_lost(seed):
    rng, missions = random.Random(seed), list(supplied_missions().values())
    path = save_mission(missions[seed])
    lines = [
        f"{line} # after {n}" if line else f"# note {n}"
        for n, line in enumerate(path.read_text().splitlines())
    ]
    path.write_text("\n".join(lines))
    for mission in rng.choices(missions, k=8):
        Document.at(MISSIONS, path).save(mission)
        assert read_mission(path) == mission
        assert sorted(re.findall(r"# \w+ \d+", path.read_text())) == sorted(
            re.findall(r"# \w+ \d+", "\n".join(lines))
        )
