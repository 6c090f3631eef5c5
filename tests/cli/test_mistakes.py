import shlex

import pytest

from game.cli import main
from game.session import self_play


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("dance", "dance"),
        ("play", "Name a scenario"),
        ("play chess", "chess"),
        ("play ashfall --map nowhere.tmx", "nowhere.tmx"),
        ("play ashfall --players human,wizard", "wizard"),
        ("play ashfall --players a,b,c", "one or two names"),
        ("play ashfall --warbands 3-3-3", "3-3-3"),
        ("play ashfall --rules nothing.toml", "nothing.toml"),
        ("play ashfall --seed soon", "soon"),
        ("play ashfall --map old-graveyard", "24"),
        ("play --load nothing.json", "nothing.json"),
        ("play ashfall --load nothing.json", "--load alone"),
        ("sim ashfall --players human,normal", "human"),
        ("sim ashfall --games 0 --json", "from 1 up"),
        ("sim ashfall --jobs -3", "--jobs"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(capsys, command, cause):
    assert main(shlex.split(command)) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert len(err.splitlines()) == 1
    assert cause in err


def test_an_unexpected_error_leaves_a_report_and_says_where(capsys, monkeypatch, home):
    monkeypatch.setattr(self_play, "decide", lambda *_: 1 / 0)
    assert main(["sim", "ashfall", "--games", "1"]) == 1
    (report,) = home.rglob("*crash*.txt")
    assert str(report) in capsys.readouterr().err
    assert "ZeroDivisionError" in report.read_text()
