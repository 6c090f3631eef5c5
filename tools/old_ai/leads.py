"""What `hard` judges by: one side's leads over the other, each with a weight fitted to games."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Leads = dict[str, float]
"""By name. A rule system's `weights.py` says what each is, and has the weight that its fit starts from."""


@cache
def fitted(name: str) -> dict[str, Any]:
    """A file of weights that a fit wrote."""
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def weighed(leads: Leads, weights: Leads) -> float:
    return sum([lead * weights.get(name, 0.0) for name, lead in leads.items()])
