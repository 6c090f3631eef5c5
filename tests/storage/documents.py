"""Putting a document into the player's folder, as a test's starting point."""

from pathlib import Path

from msgspec.structs import replace

from game.storage.documents import add_document
from game.storage.tables import TABLES, TableFile
from game.storage.typed.missions import MISSIONS
from game.storage.typed.warbands import WARBANDS

FAULTS = Path(__file__).with_name("awkward")


def save_map(table, name, picture=None):
    return add_document(TABLES, TableFile(replace(table, name=name), picture))


def save_warband(warband):
    return add_document(WARBANDS, warband)


def save_mission(mission):
    return add_document(MISSIONS, mission)
