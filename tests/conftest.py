import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets user folders of its own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BASE_CONTACT_HOME", str(folder))
    return folder
