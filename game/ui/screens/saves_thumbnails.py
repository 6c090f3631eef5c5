"""Small pictures of saved games, painted off the frame loop."""

from functools import lru_cache

import pygame

from game.storage.save_format import Preview
from game.ui import theme
from game.ui.battle.table_view import art_of
from game.ui.kit import Box, Ui
from game.ui.screens.posters import dressed
from game.ui.screens.studio import STUDIO

# More rows can be in view than `dressed` itself remembers.
_dressed = lru_cache(maxsize=24)(dressed)


def draw_thumbnail(ui: Ui, box: Box, preview: Preview) -> None:
    if bare := _ground(preview, ui.px(min(box.w, box.h))):
        ui.image(_dressed(bare, preview.record.setup.table, preview.picture, ui.palette), box)
    else:
        ui.plate(box, theme.BUTTON)


def _ground(preview: Preview, size: int) -> pygame.Surface | None:
    table, map = preview.record.setup.table, preview.record.setup.map
    found = STUDIO.get(("art", map, table), lambda: [art_of(map, table)])
    return STUDIO.thumbnail(table, size, found[0]) if found else None
