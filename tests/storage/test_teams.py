"""Team files. If a kept one fails to open, add a migration: see docs/formats.md."""

import pytest
from msgspec.structs import replace

from game.cli import main
from game.errors import UserError
from game.free_table.layout import FreeModel, FreeToken
from game.free_table.teams import Team
from game.storage.saves.sealed_documents import SIZE_LIMIT
from game.storage.saves.teams import ENVELOPE, STEPS, TEAMS
from game.table.shaped_bases import BaseShape
from tests.storage import keep_format
from tests.storage.keep_format import as_stored, assert_holds, fields

KEPT = sorted(keep_format.TEAMS.glob("*/*.json"))
ADA = FreeModel(name="Ada")


def with_ada(**changes):
    return ENVELOPE.sealed(Team("Odd", (replace(ADA, **changes),)))


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.parent.name)
def test_a_kept_team_opens_with_all_that_it_stored(path, capsys):
    assert_holds(TEAMS.read(path), as_stored(path, STEPS)["team"])
    promised = path.with_name("fields.txt").read_text(encoding="utf-8").splitlines()
    assert path != KEPT[-1] or set(promised) <= set(fields({"team": Team}))
    main(["check", str(path)])
    assert "Scouts: a team of 1 model" in capsys.readouterr().out


FAULTS = {
    "empty": b"",
    "cut short": with_ada()[:150],
    "not a Base Contact team": b'{"models": []}',
    "edited": with_ada().replace(b"Ada", b"Eve"),
    "Update the game": with_ada().replace(b'"format":1', b'"format":9'),
    "no name": ENVELOPE.sealed(Team(" ", (ADA,))),
    "0 models": ENVELOPE.sealed(Team("Odd", ())),
    "101 models, and a team has 1 to 100": ENVELOPE.sealed(Team("Odd", (ADA,) * 101)),
    "7 counters": ENVELOPE.sealed(Team("Odd", (ADA,), tuple("abcdefg"))),
    "limit of 200 characters": with_ada(name="a" * 201),
    "0 wounds": with_ada(wounds=0),
    "two sizes": with_ada(shape=BaseShape("round", 1, 2)),
    "12.*engagement": with_ada(engagement=13),
    "24.*stats": with_ada(stats=(("a", "b"),) * 25),
    "6.*tokens": with_ada(tokens=(FreeToken("a"),) * 7),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_team_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "odd.json").write_bytes(FAULTS[cause])
    with pytest.raises(UserError, match=f"odd.json .*{cause}"):
        TEAMS.read(tmp_path / "odd.json")


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "odd.json").write_bytes(with_ada() + b" " * SIZE_LIMIT)
    with pytest.raises(UserError, match="4 MB"):
        TEAMS.read(tmp_path / "odd.json")
