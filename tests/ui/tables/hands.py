"""A driver that points in inches."""

from game.ui.screens.menu import MenuScreen
from tests.ui.driver import Driver
from tests.ui.tables.photos import CORNERS, seen_at


class Hands(Driver):
    def __init__(self, *screens, **options):
        super().__init__(MenuScreen, *screens, **options)

    def pixel(self, point):
        return self.screen.view.camera.pixel(point)

    def tap(self, *points):
        for point in points:
            self.click(self.pixel(point))

    def point_at(self, point):
        self.move(self.pixel(point))
        self.rest()

    def pull(self, start, end):
        self.drag(self.pixel(start), self.pixel(end))

    def rest(self):
        self.frame(0.2, 2)
        self.until(lambda: not self.screen.animating(), pause_ms=10)
        self.frame()

    def scale_photo(self, path):
        self.drop(path)
        for corner in (2, 0, 1, 3):
            self.click(self.screen.pixel(seen_at(CORNERS[corner])))
        self.click("44 × 30")
        self.click("Make the table")
