"""The user's folders. BASE_CONTACT_HOME moves them all."""

import os
from pathlib import Path

import platformdirs

_APP = "base-contact"


def data_folder(name: str = "") -> Path:
    """Such as "saves" or "maps". It may not exist yet."""
    home = os.environ.get("BASE_CONTACT_HOME")
    return (Path(home).expanduser() if home else platformdirs.user_data_path(_APP, appauthor=False)) / name


def cache_folder() -> Path:
    if os.environ.get("BASE_CONTACT_HOME"):
        return data_folder("cache")
    return platformdirs.user_cache_path(_APP, appauthor=False)
