"""A table with no rules: put bases down, drag them about and measure."""

import math
from functools import partial

import pygame
from msgspec.structs import replace

from game.engine.forecast import Forecast, Note
from game.engine.orders import Action, OnRoute, Order, Snap
from game.engine.picture import Card, Clock, Figure, Marker, Model, Picture, Score
from game.engine.sides import BLUE, SEATS, SIDE_NAMES, model_id
from game.engine.text import bold, count, name, typed
from game.table.model.bases import Base, distance
from game.table.model.board import board_of
from game.table.model.lengths import MM_PER_INCH, Point, inches
from game.table.model.terrain import Kind, Piece, Table
from game.table.movement.moves import Footing, Mover, stood, why_not_stand
from game.table.movement.snapping import ghost_at
from game.table.sight.lines import Sighting, sight_lines
from game.table.sight.threat import Threat
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_row
from game.ui.kit.length_field import LengthField
from game.ui.tabletop.backdrop import GroundMark
from game.ui.tabletop.overlays.areas import reach_mark
from game.ui.tabletop.overlays.preview import OrderIntent
from game.ui.tabletop.panels import tool_panel
from game.ui.tabletop.panels.help import HelpOverlay
from game.ui.tabletop.panels.roster import draw_roster
from game.ui.tabletop.panels.top_bar import Banner, draw_banner
from game.ui.tabletop.pen import Pen
from game.ui.tabletop.playback import Playback
from game.ui.tabletop.tabletop import Tabletop, draw_pane

_SIZES = (25, 32, 40, 50, 60)
_FIGURE = Figure("wanderer")
_FLAT = (Footing(), Sighting())
_WITH_HEIGHTS = (
    Footing(platforms=True, trenches=True, ladders=True, climbs=True),
    Sighting(flat=False, from_rim=False, eye=1.25, heights=(0.25, 1.25), trenches=True),
)
_GROUND = {
    Kind.DIFFICULT: "Moving through it costs double.",
    Kind.DANGEROUS: "Moving through it costs double.",
    Kind.TRENCH: "Sunken ground. Moving through it costs double.",
    Kind.IMPASSABLE: "No base can enter.",
    Kind.BUILDING: "Only its walls count.",
    Kind.PLATFORM: "Its top can be stood on while heights count.",
    Kind.LADDER: "A way up, while heights count.",
}


class FreeTableScreen(Screen):
    """It is its own table's controller, and stands in for its rules."""

    fills_window = True
    tab_moves_focus = False

    def __init__(self, app: App, table: Table, map: str = "") -> None:
        relics = tuple(Marker(f"r{n}", "relic", Base(at), "Relic") for n, at in enumerate(table.relics))
        empty = Picture((), relics, (), Clock(""), (Score(""), Score("")), (), "")
        super().__init__(app)
        self.board, (self._footing, self.sighting) = board_of(table), _FLAT
        self.playback = Playback(app, empty)
        self.table = Tabletop(self, self, self, self.playback, map)
        self.picked = ""
        self._side = BLUE
        self._size = LengthField("The base", 32 / MM_PER_INCH, (10 / MM_PER_INCH, 200 / MM_PER_INCH), "mm")
        self._move = LengthField("The move", 6, (0, 48))
        self._range = LengthField("The range", 12, (0, 100))
        self._waypoints: tuple[Point, ...] = ()
        self._earlier: list[tuple[Model, ...]] = []

    def handle(self, event: pygame.Event) -> None:
        self.table.handle(event)

    def shown(self) -> None:
        self.table.shown()

    def closed(self) -> None:
        self.table.closed()

    def update(self, dt: float) -> None:
        self.table.update(dt)

    def animating(self) -> bool:
        return self.table.animating()

    def draw(self, ui: Ui) -> None:
        self.table.draw(ui, self._draw_over, self._draw_panels)

    @property
    def picture(self) -> Picture:
        return self.playback.picture

    @property
    def subject(self) -> Model | None:
        return next((model for model in self.picture.models if model.id == self.picked), None)

    @property
    def side(self) -> int:
        return self.subject.side if self.subject else self._side

    def mover(self, id: str) -> Mover:
        base = next((model.base for model in self.picture.models if model.id == id), None)
        others = tuple(model.base for model in self.picture.models if model.base and model.id != id)
        return Mover(base or Base((0, 0), self._size.inches / 2), self._move.inches, self._footing, others)

    def threats(self, id: str) -> list[Threat]:
        shot = [Threat(self.mover(id), self._range.inches, self.sighting)] if self._range.inches else []
        return [Threat(self.mover(id), 0), *shot]

    def describe(self, piece: Piece) -> str:
        if piece.is_low:
            return "A low obstacle: a base can cross it, but not stop on it."
        return _GROUND.get(piece.kind, "Solid: it blocks movement and sight.")

    # Changes

    def _become(self, models: tuple[Model, ...]) -> None:
        self._waypoints = ()
        self.playback.jump(replace(self.picture, models=models))

    def _change(self, models: tuple[Model, ...]) -> None:
        self._earlier.append(self.picture.models)
        self._become(models)

    def _newcomer(self) -> Model:
        taken = {model.id for model in self.picture.models}
        index = next(n for n in range(len(taken) + 1) if model_id(self._side, n) not in taken)
        card = Card(f"{SIDE_NAMES[self._side]} {index + 1}", _FIGURE, self._size.inches / 2)
        size = f"{self._size.inches * MM_PER_INCH:.4g} mm"
        return Model(
            model_id(self._side, index), self._side, card, None, size, ready=True, badge=str(index + 1)
        )

    def _put(self, intent: OrderIntent) -> None:
        if intent.forecast.refusal:
            self.app.toast(intent.forecast.refusal)
            return
        model = replace(self.subject or self._newcomer(), base=intent.ghost)
        others = (other for other in self.picture.models if other.id != model.id)
        self._change(tuple(sorted((*others, model), key=lambda model: (model.side, int(model.badge)))))
        self.app.play("step")

    def _count_heights(self, on: bool) -> None:
        self._footing, self.sighting = _WITH_HEIGHTS if on else _FLAT
        movers = ((model, self.mover(model.id)) for model in self.picture.models)
        self._become(tuple(replace(m, base=stood(self.board, mover, mover.base.at)) for m, mover in movers))

    def _pick(self, id: str) -> None:
        self.picked, self._waypoints = id, ()

    # The pointer

    def _intent(self, point: Point, thing: Model | Marker | None) -> OrderIntent | None:
        subject, board = self.subject, self.board
        if subject is None:
            return None if isinstance(thing, Model) else self._placing(self._newcomer(), point)
        if isinstance(thing, Model):
            return None if thing.id == subject.id else self._looking(subject, thing)
        mover = self.mover(subject.id)
        snaps = tuple(Snap(base, 0, "base contact") for base in mover.blockers)
        ghost = ghost_at(board, mover, point, snaps, self._waypoints, self.table.pull)
        action = Action(Order("move", subject.id), "Move", aim=OnRoute(mover))
        return OrderIntent(
            action, action.along(*ghost.route.points), Forecast(), ghost.base, ghost.route, ghost.snapped
        )

    def _placing(self, model: Model, point: Point) -> OrderIntent:
        mover, board = self.mover(model.id), self.board
        refusal = why_not_stand(board, mover, point)
        base = Base(point, mover.base.radius) if refusal else stood(board, mover, point)
        words = (
            f"{bold(inches(math.dist(model.base.at, point)))} in a straight line"
            if model.base
            else model.status
        )
        action = Action(Order("place", model.id), "Put down")
        return OrderIntent(action, action.along(point), Forecast(refusal=refusal, notes=(Note(words),)), base)

    def _looking(self, viewer: Model, target: Model) -> OrderIntent:
        assert viewer.base and target.base
        lines = sight_lines(self.board, self.sighting, viewer.base, target.base)
        clear = sum(line.hit is None for line in lines)
        sight = f"In sight: {clear} of {count(len(lines), 'line')} {'is' if clear == 1 else 'are'} clear."
        seen = Note(sight, "good") if clear else Note("Out of sight.", "bad")
        title = f"To {name(target.card.name, target.side)}"
        forecast = Forecast(title, None, distance(viewer.base, target.base), lines, notes=(seen,))
        action = Action(Order("look", viewer.id), title)
        return OrderIntent(action, action.at(target.id), forecast)

    def click(self, point: Point, thing: Model | Marker | None) -> None:
        if isinstance(thing, Model):
            self._pick("" if thing.id == self.picked else thing.id)
        elif intent := self._intent(point, thing):
            if self.table.shifted and intent.route:
                self._waypoints += (intent.route.end,)
            else:
                self._put(intent)

    def grab(self, model: Model) -> bool:
        self._pick(model.id)
        return True

    def drop(self, point: Point) -> None:
        if self.subject:
            self._put(self._placing(self.subject, point))

    def back_out(self) -> None:
        self.picked = self.picked if self._waypoints else ""
        self._waypoints = self._waypoints[:-1]

    def press(self, key: str) -> None:
        ids = [model.id for model in self.picture.models]
        if ids and key == self.app.settings.key("next_model"):
            self._pick(ids[(ids.index(self.picked) + 1) % len(ids)] if self.picked in ids else ids[0])

    def aim(self) -> list[GroundMark | None]:
        point, subject = self.table.point, self.subject
        if point is None or self.table.tools.mode or self.table.dragging == "table":
            self.table.preview.intent = None
        else:
            carried = subject if self.table.dragging == "model" else None
            self.table.preview.intent = (
                self._placing(carried, point) if carried else self._intent(point, self.table.hovered)
            )
        if subject is None:
            return []
        return [reach_mark(self.table.jobs, self.board, self.mover(subject.id), subject.side, own=True)]

    # Drawing

    def _draw_over(self, pen: Pen) -> None:
        with_newcomer = replace(self.picture, models=(*self.picture.models, self._newcomer()))
        self.table.preview.draw(pen, with_newcomer, self._waypoints)

    def _draw_panels(self, ui: Ui, bar: Box, left: Box, right: Box) -> None:
        ui.cached("bar", bar, (self.side, bool(self.subject)), partial(self._draw_bar, ui, left.w))
        fields = tuple((field.inches, field.fault) for field in (self._size, self._move, self._range))
        draw_pane(ui, "bases", left, (fields, self._side, self._footing), partial(self._draw_choices, ui))
        state = (bool(self._earlier), bool(self.subject), bool(self.picture.models))
        draw_pane(ui, "game", right.cut_bottom(92), state, partial(self._draw_buttons, ui))
        self.table.draw_tools(ui, right.cut_bottom(tool_panel.HEIGHT))
        roster = partial(
            draw_roster, ui, picture=self.picture, picked=self.picked, click=self._pick, counts=False
        )
        draw_pane(ui, "roster", right, (self.picture.models, self.picked), roster)

    def _draw_bar(self, ui: Ui, wing: float, bar: Box) -> None:
        table = self.board.table
        ui.fill(bar, theme.PANEL)
        ui.rule(bar.move(0, bar.h - 1))
        title = bar.cut_left(wing).inset(theme.GUTTER, 8)
        ui.line("Free table", title.cut_top(20), theme.CAPTION, theme.DIM)
        ui.line(typed(table.name or "No rules"), title, theme.HEADING)
        size = f'{table.width:g}" × {table.height:g}"'
        ui.line(size, bar.cut_right(wing).inset(theme.GUTTER, 8), theme.LEAD, theme.DIM, "right")
        text, aside = (
            (f"{bold('Click')} for a measured move, or {bold('drag')} it anywhere.", "Esc lets go")
            if self.subject
            else (f"{bold('Click')} to put a base down, or pick one up.", "")
        )
        draw_banner(ui, bar.inset(0, 8), Banner(self.side, text, aside))

    def _draw_choices(self, ui: Ui, column: Box) -> None:
        new = ui.panel(column.cut_top(264, 10), "The next base")
        ui.choice(
            new.cut_top(42, 8), {side: SIDE_NAMES[side] for side in SEATS}, self._side, self._choose_side
        )
        sizes = {size: str(size) for size in _SIZES}
        chosen = round(self._size.inches * MM_PER_INCH)
        ui.choice(new.cut_top(42, 8), sizes, chosen, lambda size: self._size.set(size / MM_PER_INCH))
        _draw_field(ui, new, "Across", self._size)
        every = ui.panel(column, "Every base")
        _draw_field(ui, every, "Moves", self._move)
        _draw_field(ui, every, "Shoots", self._range)
        tip = "Platforms and trenches are stood on, and sight goes by height."
        ui.toggle(every.cut_top(40), "Heights count", self._footing.platforms, self._count_heights, tip)

    def _choose_side(self, side: int) -> None:
        self._side, self.picked = side, ""

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        app, models = self.app, self.picture.models
        first = [
            Button(
                "Undo",
                lambda: self._become(self._earlier.pop()),
                "undo",
                "undo",
                disabled="" if self._earlier else "Nothing has changed yet.",
            ),
            Button(
                "Remove",
                lambda: self._change(tuple(m for m in self.picture.models if m.id != self.picked)),
                "delete",
                "delete",
                disabled="" if self.subject else "Pick a base first.",
            ),
        ]
        second = [
            Button("Remove all", partial(self._change, ()), disabled="" if models else "The table is empty."),
            Button("Help", lambda: app.push(HelpOverlay(app)), "help", "help"),
            Button("Leave", lambda: app.remove(self), "back"),
        ]
        for row, buttons in zip(box.rows(2, 6), (first, second), strict=True):
            draw_row(ui, row, buttons)


def _draw_field(ui: Ui, box: Box, label: str, field: LengthField) -> None:
    row = box.cut_top(44, 4)
    field.draw(ui, row.cut_right(150))
    ui.line(label, row)
    ui.paragraph(field.fault, box.cut_top(44 if field.fault else 4), theme.NOTE, ui.palette.risk)
