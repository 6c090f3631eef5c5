"""Today's battle, what to play next, and the player's results and medals."""

from collections import Counter
from datetime import date
from functools import partial

from game.ai import LEVELS
from game.engine.sides import other
from game.engine.text import bold, count, name, typed
from game.errors import UserError
from game.scenarios import SCENARIOS
from game.session import daily
from game.session.pairings import supplied_infos
from game.session.progress import MEDALS, daily_result, is_solved, medal_for, results, streak, suggestion
from game.session.puzzle_book import supplied_puzzles
from game.storage.maps import open_map
from game.storage.saves.progress import Progress, load_progress
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.screens.parts.background import BACKGROUND, ThumbnailScreen
from game.ui.screens.parts.game.starting import quick_start

_METALS = dict(zip(MEDALS.values(), ((205, 140, 88), (200, 206, 216), (242, 205, 88)), strict=True))
_WHAT_COUNTS = (
    "A game counts once, if you played all of it against one level. A medal is for the hardest level that "
    "you have beaten with no Hint and no house rule. This record stays on your computer."
)


class RecordScreen(ThumbnailScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.shown()

    def shown(self) -> None:
        self.daily = daily.Daily(date.today())
        self.pairing = self.daily.pairing
        self.setup = self.pairing.setup()
        try:
            self.progress, self._trouble = load_progress(), ""
        except UserError as error:
            self.progress, self._trouble = Progress(), str(error)
        progress, today = self.progress, self.daily.day
        self.suggestion = suggestion(progress, [each.info for each in SCENARIOS.values()])
        self._results, self._today, self._streak = (
            results(progress),
            daily_result(progress, today),
            streak(progress, today),
        )
        names = (*(info.name for info in supplied_infos()), *(game.scenario for game in progress.games))
        played = {game.scenario for game in progress.games}
        self._medals = {
            each: medal_for(progress, each) if each in played else "" for each in dict.fromkeys(names)
        }
        self._solved = sum(is_solved(progress, each.id) for each in supplied_puzzles())

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("Daily battle and record")
        left = body.cut_left(body.w * 0.42, 24)
        self._draw_suggestion(ui, ui.panel(left.cut_bottom(132, theme.GUTTER), "What to play next"))
        day = self.daily.day
        self._draw_daily(ui, ui.panel(left, "The daily battle", f"{day:%A} {day.day} {day:%B %Y}"))
        self._draw_record(ui, body)
        ui.bar_button(bar, "Back", self.app.pop, key="escape")
        puzzles = f"Puzzles: {self._solved} of {len(supplied_puzzles())} solved"
        ui.bar_button(bar, puzzles, self.app.router.puzzles, icon="question")
        label, tip = (
            ("Play it again", "Only your first result counts.")
            if self._today
            else ("Play today’s battle", "")
        )
        ui.bar_button(bar, label, self._play_daily, right=True, key="return", kind="primary", tip=tip)

    def _play_daily(self) -> None:
        self.app.router.briefing(self.setup, self.daily.start, self.daily.players)

    def _draw_daily(self, ui: Ui, box: Box) -> None:
        info, side, bands = self.pairing.info, self.daily.side, self.setup.warbands
        ui.text(info.name, box.cut_top(36), theme.FIGURE)
        ours, theirs = (name(bands[each].name, each) for each in (side, other(side)))
        ui.flow(f"You lead {ours} against {theirs}, played by the {daily.LEVEL} AI.", box, theme.BODY, gap=2)
        rules = "" if info.system.name == info.name else f"{info.system.name} rules. "
        ui.flow(f"{rules}Everybody has this table and these dice today.", box, theme.BODY, theme.DIM, gap=10)
        told = {"won": "You won it.", "drawn": "You drew it.", "lost": "You lost it.", None: "Still to play."}
        run = f" You have played {count(self._streak, 'day')} running." if self._streak else ""
        ui.line(bold(told[self._today]) + run, box.cut_bottom(26, 8), theme.BODY)
        if ground := BACKGROUND.thumbnail(
            self.setup.table, ui.px(min(box.size)), open_map(self.pairing.map).art
        ):
            ui.image(ground, box)

    def _draw_suggestion(self, ui: Ui, box: Box) -> None:
        info, level, why = self.suggestion
        play = partial(quick_start, self.app, info, level)
        ui.button(box.cut_right(110, 12).centred(110, 48), "Play", play, key="p")
        ui.fitted(f"{info.name}, against {level}", box.cut_top(30), theme.LABEL)
        ui.squeezed(why, box, theme.BODY, theme.DIM)

    def _draw_record(self, ui: Ui, box: Box) -> None:
        medals = Counter(self._medals.values())
        tally = ", ".join(f"{medals[each]} {each}" for each in reversed(MEDALS.values()) if medals[each])
        box = ui.panel(
            box, "Your record", " · ".join(filter(None, (count(len(self.progress.games), "game"), tally)))
        )
        note = typed(self._trouble) if self._trouble else _WHAT_COUNTS
        foot = box.cut_bottom(ui.height(note, box.w, theme.NOTE), 8)
        ui.paragraph(note, foot, theme.NOTE, ui.palette.risk if self._trouble else theme.DIM)
        head, width = box.cut_top(26, 2), box.w * 0.15
        head.cut_right(14)
        for title in reversed((*(level.title() for level in LEVELS), "Medal")):
            ui.line(title, head.cut_right(width), theme.STRONG, theme.DIM, "centre")
        ui.line("Won–drawn–lost", head, theme.NOTE, theme.DIM)
        height = max(28, min(40, box.h / len(self._medals) - 0.5))
        for scenario, row in ui.rows("record", box, list(self._medals), height, 0):
            ui.rule(row)
            self._draw_medal(ui, row.cut_right(width), self._medals[scenario])
            for level in reversed(LEVELS):
                numbers = [self._results[scenario, level, each] for each in ("won", "drawn", "lost")]
                text, ink = ("–".join(map(str, numbers)), theme.TEXT) if any(numbers) else ("·", theme.FAINT)
                ui.text(text, row.cut_right(width), theme.BODY, ink, "centre")
            ui.text(scenario, row, theme.BODY)

    def _draw_medal(self, ui: Ui, box: Box, medal: str) -> None:
        if medal:
            box = box.centred(88, box.h)
            ui.plate(
                box.cut_left(18, 8).centred(18, 18),
                _METALS[medal],
                theme.mix(_METALS[medal], theme.BACK, 0.45),
                9,
                2,
            )
            ui.text(medal, box, theme.STRONG, _METALS[medal])
