"""Plays and autosaves until it is killed, and prints the length of its history after each order."""

import os
import sys
import time

from game.session import Session
from game.storage.folders import data_folder
from game.storage.saves.autosave import Autosaver, can_continue, continue_game
from tests.storage.games import new_game, play_on


def write_slowly():
    """Stretches the time for which a file is half written, and says when that is."""
    real = os.fsync

    def fsync(descriptor):
        (path,) = (
            p for p in data_folder("autosaves").iterdir() if os.path.samestat(p.stat(), os.fstat(descriptor))
        )
        data = path.read_bytes()
        os.ftruncate(descriptor, len(data) // 2)
        os.write(1, b"writing\n")
        time.sleep(0.03)
        os.pwrite(descriptor, data, 0)
        real(descriptor)

    os.fsync = fsync


def play(slowly):
    if slowly:
        write_slowly()
    session = Session(continue_game()[0]) if can_continue() else new_game()
    saver = Autosaver(session.record)
    session.watchers.append(saver)
    saver.flush()
    while not session.now.outcome:
        os.write(1, b"%d\n" % len(session.record.history))
        play_on(session, 1)


def serve():
    """Forks a game for each line read, so that the imports are paid for once."""
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            os.write(1, b"pid %d\n" % os.getpid())
            play(slowly=line.strip() == "slowly")
            time.sleep(30)
            os._exit(0)
        os.waitpid(child, 0)
        os.write(1, b"dead\n")


if __name__ == "__main__":
    serve()
