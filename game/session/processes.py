"""Starting another process, with a pipe to it."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess


def spawned(work: Callable[..., object], *arguments: object) -> tuple[BaseProcess, Connection]:
    """`work` gets the other end of the pipe, and then the arguments."""
    # A fork would share the window's connection to the display.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=work, args=(theirs, *arguments), daemon=True)
    process.start()
    theirs.close()
    return process, ours
