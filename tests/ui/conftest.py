import pytest

from game.ui.art import painting


@pytest.fixture(autouse=True)
def rough_paintings(monkeypatch):
    """Tables are painted with very few pixels: the same code, in a fraction of the time."""
    monkeypatch.setattr(painting, "COARSE_PIXELS", 6_000)
    monkeypatch.setattr(painting, "FINE_PIXELS", 12_000)
    monkeypatch.setattr(painting, "THUMBNAIL_SIDES", (72,))
