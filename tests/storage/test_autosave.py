import errno
import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from game.errors import UserError
from game.session import Session
from game.storage.crashes import report_crash
from game.storage.saves.autosave import (
    Autosaver,
    autosaves,
    can_continue,
    continue_caption,
    continue_game,
)
from game.storage.saves.save_files import load_preview, load_save
from game.storage.saves.series import KEPT
from tests.storage.games import finished, midgame, new_game, play_on


def watched(session):
    saver = Autosaver(session.record)
    session.watchers += [saver, saver.flush]
    saver.flush()
    return session, saver


def test_continue_opens_the_last_order_and_only_the_last_few_are_kept(home):
    assert (can_continue(), continue_caption()) == (False, "")
    session, saver = watched(new_game())
    play_on(session, 14)
    saver.close()
    assert continue_game() == (session.record, "")
    assert continue_caption() == f"Ashfall, round {session.now.picture.clock.round}"
    assert len(list((home / "autosaves").iterdir())) == KEPT


def test_closing_waits_for_the_last_order():
    session = new_game()
    saver = Autosaver(session.record)
    session.watchers.append(saver)
    play_on(session, 9)
    saver.close()
    assert continue_game()[0] == session.record


def test_a_continued_game_is_listed_once():
    watched(Session(midgame()))[1].close()
    session, saver = watched(Session(continue_game()[0]))
    play_on(session, 2)
    saver.close()
    (entry,) = autosaves()
    assert load_save(entry.path) == session.record


def test_so_is_one_that_an_earlier_release_worded_otherwise(home):
    (home / "autosaves").mkdir()
    kept = Path(__file__).parent / "formats" / "1" / "bloody-fog.json"
    (home / "autosaves" / "bloody-fog-abc-000001.json").write_bytes(kept.read_bytes())
    record, _ = continue_game()
    assert record.picture_after() != load_preview(kept).picture
    Autosaver(record).close()
    assert len(autosaves()) == 1


def test_a_finished_game_stays_as_a_replay_but_is_not_continued():
    watched(Session(finished()))[1].close()
    assert [entry.finished for entry in autosaves()] == [True]
    assert not can_continue()
    with pytest.raises(UserError, match="no unfinished game"):
        continue_game()


def test_continue_falls_back_says_so_and_leaves_the_bad_file():
    session, saver = watched(new_game())
    before = play_on(session, 5).record.copy()
    play_on(session, 1)
    saver.close()
    newest = autosaves()[0].path
    newest.write_bytes(half := newest.read_bytes()[:2000])
    record, notice = continue_game()
    assert record == before
    assert "cut short" in notice and "earlier autosave" in notice
    session, saver = watched(Session(record))
    play_on(session, 5)
    saver.close()
    assert newest.read_bytes() == half
    assert continue_game() == (session.record, "")


def test_two_windows_keep_their_own_games_even_from_one_save():
    one, one_saver = watched(Session(midgame()))
    two, two_saver = watched(Session(continue_game()[0]))
    for _ in range(KEPT + 1):
        play_on(one, 1)
        play_on(two, 1, "easy")
    one_saver.close()
    two_saver.close()
    kept = [load_save(entry.path) for entry in autosaves()]
    assert one.record != two.record
    assert len(kept) == 2 and one.record in kept and two.record in kept


def test_a_full_disk_is_told_once_and_the_game_goes_on(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    session, saver = watched(new_game())
    before = play_on(session, 3).record.copy()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        play_on(session, 4)
        assert "No space left" in saver.trouble()
        assert saver.trouble() is None
        assert continue_game() == (before, "")
        assert not list((home / "autosaves").glob(".*"))
    play_on(session, 1)
    assert "saved again" in saver.trouble()
    saver.close()
    assert continue_game()[0] == session.record


def test_a_folder_that_cannot_be_written_gives_a_message(home):
    (home / "autosaves").write_text("a file is in the way")
    session, saver = watched(new_game())
    play_on(session, 2)
    assert "not being saved" in saver.trouble()
    saver.close()
    assert not can_continue()


def test_a_disk_that_hangs_does_not_stop_the_game(monkeypatch):
    session, freed = new_game(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: freed.wait(60))
    saver = Autosaver(session.record)
    session.watchers.append(saver)
    play_on(session, 6)
    assert not can_continue()
    freed.set()
    saver.close()
    assert continue_game()[0] == session.record


def test_a_crash_leaves_the_autosave_whole_and_names_its_report(home):
    session, saver = watched(new_game())
    before = play_on(session, 4).record.copy()
    session.record.history.append("half an order")
    saver.close()
    message = report_crash(ZeroDivisionError("oh dear"))
    (report,) = (home / "crashes").iterdir()
    assert str(report) in message and "Continue" in message
    assert [line.split(":")[0] for line in report.read_text().splitlines() if line] == [
        "System",
        "Versions",
        "ZeroDivisionError",
    ]
    assert continue_game()[0] == before


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the games to kill are forked")
def test_killed_at_any_moment_continue_loses_one_order_at_most(home):
    rng, reference = random.Random(8), new_game()
    lengths = [len(reference.record.history)]
    reference.watchers.append(lambda: lengths.append(len(reference.record.history)))
    play_on(reference, 1000)
    command, root = [sys.executable, "-m", "tests.storage.doomed_game"], Path(__file__).parents[2]
    with subprocess.Popen(
        command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as games:
        for turn in range(12):
            mid_write = turn % 2
            print("slowly" if mid_write else "quickly", file=games.stdin, flush=True)
            pid, heard = int(games.stdout.readline().split()[1]), []
            wanted = rng.randint(1, 3)
            while sum(map(str.isdigit, heard)) < wanted or (mid_write and heard[-1] != "writing"):
                heard.append(games.stdout.readline().strip())
                assert heard[-1] not in ("dead", "")
            time.sleep(0 if mid_write else rng.uniform(0, 0.006))
            os.kill(pid, signal.SIGKILL)
            heard += [line.strip() for line in iter(games.stdout.readline, "dead\n")]
            given = lengths.index(max(int(line) for line in heard if line.isdigit()))
            record, notice = continue_game()
            assert lengths.index(len(record.history)) >= given - 1
            assert record.history == reference.record.history[: len(record.history)]
            assert notice == ""
    assert any(path.stat().st_size for path in (home / "autosaves").glob(".*.tmp")), (
        "no kill came in mid-write"
    )
