"""Pictures are most of the game's memory, so what they leave behind is handed back."""

import ctypes
import gc
import sys


def forget_closed_screens() -> None:
    """Screens are full of cycles, and the collector cannot see how large their pictures are."""
    gc.collect()
    hand_back()


def hand_back() -> None:
    """glibc keeps freed memory unless it is asked; a few games would leave hundreds of megabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
