import json

import pytest

from game.cli import main
from game.tiled import write_map
from tests.table.tables import R, board_with, box


@pytest.fixture
def measure(tmp_path, capsys):
    walls = box("wall", 10, 0, 11, 10), box("impassable", 20, 0, 21, 36)
    path = tmp_path / "yard.tmx"
    path.write_bytes(write_map(board_with(*walls).table))

    def run(*flags):
        status = main(["measure", str(path), *flags])
        return status, *capsys.readouterr()

    return run


def test_json_gives_gap_path_and_sight(measure):
    def result(*flags):
        return json.loads(measure("--json", "--from", "8,6", *flags)[1])

    assert result("--to", "8,16") == {"gap": pytest.approx(10 - 2 * R, abs=1e-4), "path": 10, "sight": True}
    assert result("--to", "8,16", "--base", "50.8")["gap"] == 8
    assert result("--to", "13,6") == {"gap": 3.7402, "path": pytest.approx(11.43, abs=0.05), "sight": False}
    assert result("--to", "30,30")["path"] is None


def test_text_names_the_blocker(measure):
    _, out, _ = measure("--from", '(8", 6")', "--to", "13, 6", "--base", "32mm")
    assert '3.74"' in out
    assert "blocked by the wall" in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--to", "40,5"], 'off the table, which is 36" by 36"'),
        (["--to", "-1,5"], "off the table"),
        (["--to", "0.1,5"], "The base would be off the table"),
        (["--to", "10.5,5"], "in the wall"),
        (["--to", "5"], "two numbers"),
        (["--to", "nan,5"], "two numbers"),
        *(
            (["--to", "5,5", "--base", size], "from 1 to 300 mm")
            for size in ("0", "-32", "1e9", "big", "nan")
        ),
    ],
)
def test_a_mistake_gets_one_clear_line(measure, flags, message):
    status, out, err = measure("--from", "8,6", *flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
