"""A small free table, and changes to it."""

from game.free_table.layout import Counter, FreeModel, Layout, LayoutRecord
from game.storage.maps import open_map


def two_models():
    models = [FreeModel(at=(4, 4), name="Ada"), FreeModel(at=(9, 9), name="Bo", side=1)]
    layout = Layout(open_map("cinder-field").table, "cinder-field", counters=(Counter("VP"),))
    return LayoutRecord(layout.added(models))


def change(table, how):
    table.layout = how(table.layout)
