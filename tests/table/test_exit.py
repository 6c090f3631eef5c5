"""No pymunk space is freed while Python shuts down, which crashes Python 3.14."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import game

PACKAGE = Path(game.__file__).parent
SCRIPT = """
import multiprocessing, os, sys
import pymunk
from game.cli import main
from game.table.board import Board
from game.table.terrain import Table

# With globals of its own, or the class would keep this script's alive.
report = "lambda space, ending=sys.is_finalizing, write=os.write: ending() and write(2, b'a space was freed')"
pymunk.Space.__del__ = eval(report, {"os": os, "sys": sys})
held = Board(Table(24, 24))  # not every version of Python frees what the caches hold

if __name__ == "__main__" and sys.argv[1] == "here":
    sys.exit(main(sys.argv[2:]))
elif __name__ == "__main__":
    child = multiprocessing.get_context("spawn").Process(target=main, args=(sys.argv[2:],))
    child.start()
    child.join()
    sys.exit(child.exitcode)
"""
MEASURE = "measure cinder-field --from 7,18 --to 7,13"


@pytest.mark.parametrize(
    "command",
    [f"here {MEASURE}", f"child {MEASURE}", "here sim ashfall --games 1 --jobs 1 --players easy,easy"],
)
def test_a_process_ends_cleanly(tmp_path, command):
    (tmp_path / "run.py").write_text(SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    ran = subprocess.run(
        [sys.executable, tmp_path / "run.py", *command.split()],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert ran.stdout
    assert (ran.returncode, ran.stderr) == (0, "")


def test_spaces_are_made_in_one_place():
    makers = [path.name for path in PACKAGE.rglob("*.py") if "pymunk.Space(" in path.read_text("utf-8")]
    assert makers == ["shapes.py"]
