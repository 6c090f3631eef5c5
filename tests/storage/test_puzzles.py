import json

import pytest
from msgspec.structs import replace

from game.cli import main
from game.errors import UserError
from game.puzzles.aims import Aim
from game.puzzles.puzzle import Puzzle
from game.session.attempt import Attempt
from game.storage.documents import add_once
from game.storage.saves import progress
from game.storage.saves.puzzles import ENVELOPE, PUZZLES, STEPS, playable
from game.storage.saves.sealed_documents import SIZE_LIMIT
from tests.puzzles.posed import two_shooters
from tests.storage import keep_format
from tests.storage.keep_format import as_stored, assert_holds, fields

KEPT = sorted(keep_format.PUZZLES.glob("*/*.json"))
KEPT_RECORDS = sorted(keep_format.RECORDS.glob("*/*.json"))


def promised(path):
    return set(path.with_name("fields.txt").read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.parent.name)
def test_a_kept_puzzle_opens_with_all_that_it_stored(path, capsys):
    assert_holds(puzzle := PUZZLES.read(path), as_stored(path, STEPS)["puzzle"])
    assert path != KEPT[-1] or promised(path) <= set(fields({"puzzle": Puzzle}))
    assert Attempt(puzzle).best.chance > 0.7
    main(["check", str(path), "--json"])
    assert json.loads(capsys.readouterr().out)["aim"].endswith("out with one activation.")


@pytest.mark.parametrize("path", KEPT_RECORDS, ids=lambda path: path.parent.name)
def test_a_kept_record_opens_with_all_that_it_stored(path):
    progress.progress_path().write_bytes(path.read_bytes())
    assert_holds(progress.load_progress(), as_stored(path, progress.STEPS)["record"])
    assert path != KEPT_RECORDS[-1] or promised(path) <= set(fields({"record": progress.Progress}))


def test_the_same_puzzle_is_kept_once_even_after_an_editor_has_indented_it():
    path = add_once(PUZZLES, two_shooters())
    puzzle = PUZZLES.read(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-16")
    assert add_once(PUZZLES, puzzle) == path


def changed(**changes):
    return ENVELOPE.sealed(replace(two_shooters(), **changes))


FAULTS = {
    "cut short": lambda: changed()[:150],
    "not a Base Contact puzzle": lambda: b"{}",
    "edited": lambda: changed().replace(b"Two", b"Six"),
    "Update the game": lambda: changed().replace(b'"format":1', b'"format":9'),
    "4 MB": lambda: changed() + b" " * SIZE_LIMIT,
    "no name": lambda: changed(name=" "),
    "9 activations": lambda: changed(aim=Aim("out", "o1", activations=9)),
    "1 to 24 orders": lambda: changed(line=two_shooters().line * 13),
    "aim.kind": lambda: changed(aim=Aim("dance")),
    "position is damaged": lambda: changed(state={"models": 3}),
    "no model on the table": lambda: changed(aim=Aim("out", "o9")),
    "wrong model": lambda: changed(aim=Aim("out", "b1")),
    "does not meet its aim": lambda: changed(line=two_shooters().line[1:]),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_puzzle_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "odd.json").write_bytes(FAULTS[cause]())
    with pytest.raises(UserError, match=cause):
        playable(PUZZLES.read(tmp_path / "odd.json"))
