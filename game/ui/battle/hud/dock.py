"""The dock beside the table, which weighs whatever is pointed at."""

from collections.abc import Callable, Hashable
from functools import partial

from game.engine.events import Reasoned
from game.engine.forecast import Tone
from game.engine.orders import OnRoute
from game.engine.picture import Marker, Picture
from game.engine.sides import SIDE_NAMES
from game.engine.text import bold, capital, count, listed, percent, typed
from game.planner.danger import Danger, step_of
from game.planner.outlook import Opening
from game.table.lengths import inches
from game.table.terrain import Piece
from game.ui import theme
from game.ui.battle.controller import BattleController
from game.ui.battle.hud import odds
from game.ui.battle.hud.odds import SMALL
from game.ui.battle.hud.tools import draw_tool_in_hand
from game.ui.battle.orders import OrderBuilder
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_chips, wrapped
from game.ui.tabletop.overlays.areas import danger_tile
from game.ui.tabletop.overlays.intent import OrderIntent
from game.ui.tabletop.panels.frame import draw_panel
from game.ui.tabletop.panels.sidelines import Sidelines

_STEPS = ("safe", "under 30%", "30–70%", "over 70%")
_FIGURE = 46
_MOST_NAMES = 2
_DANGER = (
    "Danger is the chance of that harm if every enemy still to act makes its best attack on the spot. "
    "Wounds add up. It counts moves, cover, rolls to get there and reserves. The shading is darkest over 90%."
)
Notes = tuple[tuple[str, Tone], ...]
_Content = tuple[Hashable, Callable[[Box], object]]


class Dock:
    aim_caption = "The aim"

    def __init__(self, battle: BattleController, sidelines: Sidelines) -> None:
        self._battle, self._sidelines = battle, sidelines

    def draw(self, ui: Ui, box: Box) -> None:
        draw_panel(ui, "dock", box, *self._content(ui))
        intent = self._battle.table.weighing.intent
        if intent and intent.route:
            # It changes with every move of the pointer, so it is written over the rest.
            corner = box.inset(11, 7).cut_top(20).cut_right(170)
            ui.fill(corner, theme.PANEL)
            ui.line(_length(intent), corner, theme.NOTE, theme.DIM, "right")

    def _content(self, ui: Ui) -> _Content:
        battle, builder, table = self._battle, self._battle.builder, self._battle.table
        picture, weighing, intent = battle.picture, table.weighing, table.weighing.intent
        if (tools := table.tools).mode:
            version = (tools.mode, tools.span, tools.ring_size.inches, tools.ring_size.fault)
            return version, lambda box: draw_tool_in_hand(ui, box, tools)
        if thing := table.lingered_on:
            return thing, partial(self._draw_about, ui, thing)
        if builder and builder.now.question:
            return builder, partial(self._draw_question, ui, builder)
        if intent and not intent.ghost:
            danger = weighing.danger if intent.plan else None
            return (intent.order, intent.whole, danger), partial(self._draw_order, ui, intent, danger)
        if builder and builder.picked and (intent or picture.clock.round):
            shown = (bool(intent), _notes(intent) if intent else (), weighing.openings, weighing.danger)
            return (picture.models, bool(intent and intent.route), _said(shown)), partial(
                self._draw_spot, ui, *shown
            )
        if builder is None and (played := self._played(ui)):
            return played
        return (picture.facts, picture.scores), partial(self._draw_aim, ui, picture)

    def _draw_aim(self, ui: Ui, picture: Picture, box: Box) -> None:
        ui.caption(self.aim_caption, box.cut_top(22, 2))
        self._sidelines.draw_standing(ui, box, picture)

    def _draw_about(self, ui: Ui, thing: Marker | Piece, box: Box) -> None:
        if isinstance(thing, Marker):
            title, text = thing.label, self._sidelines.explain(thing.label)
        else:
            size = (
                f', {thing.height:g}" {"deep" if thing.kind == "trench" else "high"}' if thing.height else ""
            )
            title, text = typed(capital(thing.label)) + size, self._battle.seat.now.describe(thing)
        ui.caption("On the table", box.cut_top(22, 2))
        ui.flow(title, box, theme.LABEL, gap=4)
        ui.squeezed(text, box, theme.BODY, theme.DIM)

    def _draw_question(self, ui: Ui, builder: OrderBuilder, box: Box) -> None:
        question = builder.now.question
        assert question is not None
        ui.caption(f"{SIDE_NAMES[question.side]} is asked", box.cut_top(22, 2))
        leave = partial(self._battle.seat.leave_standing, question.side, question.topic)
        tip = "Answers this from now on. The menu can undo that."
        if standing := [Button(label, partial(leave, label), tip=tip) for label, _ in question.standing]:
            for line in reversed(wrapped(ui, standing, box.w)):
                draw_chips(ui, box.cut_bottom(27, 3), line)
            ui.line("From now on:", box.cut_bottom(18, 2), SMALL, theme.DIM)
        hints: Notes = tuple(
            (f"{bold(each.label)}: {each.hint}", "plain") for each in question.options if each.hint
        )
        odds.draw_notes(ui, box, hints or ((question.text, "plain"),))

    def _draw_order(self, ui: Ui, intent: OrderIntent, danger: Danger | None, box: Box) -> None:
        forecast = intent.whole
        apart = inches(forecast.distance) if forecast.distance is not None else ""
        ui.caption("This plan" if intent.plan else "This order", box.cut_top(22), apart)
        if danger and danger.replies:
            words = f"It would end in {bold(percent(danger.chance) + ' danger')}."
            ui.line(words, box.cut_bottom(19), theme.NOTE, ui.palette.risk)
        odds.draw_forecast(ui, box, forecast, intent.title)
        if not (forecast.chances or forecast.refusal or forecast.notes or forecast.also):
            ui.squeezed(intent.action.hint, box, theme.BODY, theme.DIM)

    def _played(self, ui: Ui) -> _Content | None:
        """What is being shown: the odds that an attack had, or else why the computer does it."""
        battle, entry = self._battle, self._battle.playback.entry
        if not (battle.watching and entry):
            return None
        theirs = entry.side != battle.side and not battle.hotseat
        forecast = battle.odds_shown
        reason = next((each.text for each in reversed(entry.told) if isinstance(each, Reasoned)), "")

        def draw(box: Box) -> None:
            if forecast:
                ui.caption(
                    "The odds were", box.cut_top(22), inches(forecast.distance) if forecast.distance else ""
                )
                odds.draw_forecast(ui, box, forecast, forecast.title, theirs)
            else:
                ui.caption("Its plan", box.cut_top(22, 2))
                ui.squeezed(reason, box, theme.LEAD)

        return ((forecast, reason), draw) if forecast or reason else None

    def _draw_spot(
        self,
        ui: Ui,
        moved: bool,
        notes: Notes,
        openings: tuple[Opening, ...] | None,
        danger: Danger | None,
        box: Box,
    ) -> None:
        ui.caption("From there" if moved else "Where it stands", box.cut_top(22))
        if self._battle.app.settings.show_danger:
            _draw_legend(ui, box.cut_bottom(34, 2), danger)
            self._draw_danger(ui, box.cut_bottom(_FIGURE + 20, 3), danger)
            ui.rule(Box(box.x, box.bottom + 1, box.w, 1))
        others = [
            each.action.label for each in openings or () if not each.attacks and self._is_worth_a_word(each)
        ]
        notes += ((f"It could {listed(list(dict.fromkeys(others)), 'or')}.", "good"),) if others else ()
        best = next((each for each in openings or () if each.attacks), None)
        notes += tuple((n.text, n.tone) for n in best.forecast.notes if n.tone == "bad")[:1] if best else ()
        needed = sum(ui.height(text, box.w, SMALL) for text, _ in notes)
        if best and needed + _FIGURE <= box.h:
            self._draw_best(ui, box, best, with_bar=needed + _FIGURE + 32 <= box.h)
        elif best:
            words = f"Best attack: {self._attack_words(best)}, {bold(percent(best.forecast.success))}"
            ui.fitted(words, box.cut_bottom(19), theme.NOTE, ui.palette.good)
        elif openings is not None and needed + 19 <= box.h and self._is_under_way(moved):
            ui.line(
                "No attack from there." if moved else "No attack without a move.",
                box.cut_bottom(19),
                theme.NOTE,
                theme.FAINT,
            )
        odds.draw_notes(ui, box, notes)

    def _is_under_way(self, moved: bool) -> bool:
        """A model that must first roll to activate has no attack yet, whatever it will have then."""
        builder = self._battle.builder
        return bool(self._battle.picture.clock.round and (moved or (builder and builder.mover)))

    def _is_worth_a_word(self, opening: Opening) -> bool:
        """What can be done to a friend can mostly be done from anywhere."""
        models = self._battle.picture.models
        return not any(model.id == opening.target and model.side == self._battle.side for model in models)

    def _attack_words(self, best: Opening) -> str:
        verb = best.action.label.replace(":", " ").split()[0]
        return f"{verb} {self._battle.picture.model(best.target).named}"

    def _draw_best(self, ui: Ui, box: Box, best: Opening, with_bar: bool) -> None:
        forecast = best.forecast
        if with_bar:
            lines = (
                odds.in_a_line(forecast.chances[:count]) for count in range(len(forecast.chances), 0, -1)
            )
            fitting = next((line for line in lines if ui.width(line, SMALL) <= box.w), "")
            ui.line(fitting, box.cut_bottom(18), SMALL, theme.DIM)
            odds.draw_bar(ui, box.cut_bottom(10, 2), forecast.chances)
        caption = "Best attack" + (f", at {inches(forecast.distance)}" if forecast.distance else "")
        what, meaning = self._attack_words(best), odds.success_words(forecast)
        odds.draw_figure(
            ui, box.cut_bottom(_FIGURE), caption, what, forecast.success, meaning, ui.palette.good
        )

    def _draw_danger(self, ui: Ui, box: Box, danger: Danger | None) -> None:
        if danger is None:
            return
        picture, word = self._battle.picture, self._battle.picture.clock.round_word
        ui.spot(box, tip=_DANGER)
        foot = box.cut_bottom(20)
        if danger.remote:
            who = _who(picture, danger.remote, "enemy", "enemies")
            ui.squeezed(f"No plain attack reaches it. {who} might just find a way.", box.union(foot))
            return
        if not danger.replies:
            when = (
                "yet" if not picture.clock.round else f"next {word}" if danger.next_round else f"this {word}"
            )
            ui.fitted(f"No enemy could aim at it there {when}.", box, theme.STRONG, ui.palette.good)
            if danger.later:
                ui.fitted(f"{_who(picture, danger.later)} could next {word}.", foot, theme.NOTE, theme.DIM)
            return
        worst, *rest = danger.replies
        caption = f"Next {word}" if danger.next_round else "Worst reply"
        caption, what = f"{caption}: {picture.model(worst.foe).named}", worst.words
        if danger.chance or not danger.hurt:
            odds.draw_figure(ui, box, caption, what, worst.chance, danger.harm, ui.palette.risk)
        else:
            odds.draw_figure(ui, box, caption, what, 1 - worst.losses[0], "hurt, and no worse", theme.TEXT)
        if rest:
            total = bold(f"{percent(danger.chance)} danger")
            ui.fitted(
                f"With {_who(picture, tuple(each.foe for each in rest))} too: {total}", foot, theme.NOTE
            )
        elif danger.later:
            ui.fitted(f"{_who(picture, danger.later)} could attack next {word}.", foot, theme.NOTE, theme.DIM)


def _said(shown: tuple[bool, Notes, tuple[Opening, ...] | None, Danger | None]) -> Hashable:
    """An opening holds an action, which cannot be compared."""
    moved, notes, openings, danger = shown
    return (
        moved,
        notes,
        openings is None,
        tuple((each.target, each.forecast) for each in openings or ()),
        danger,
    )


def _who(picture: Picture, ids: tuple[str, ...], one: str = "other", many: str = "") -> str:
    if len(ids) > _MOST_NAMES:
        return count(len(ids), one, many)
    return listed([picture.model(id).named for id in ids])


def _length(intent: OrderIntent) -> str:
    aim = intent.action.aim
    if not (intent.route and isinstance(aim, OnRoute)):
        return ""
    return f'{bold(inches(intent.route.cost))} of {intent.allowance or aim.mover.allowance:.4g}"'


def _notes(intent: OrderIntent) -> Notes:
    forecast, aim = intent.whole, intent.action.aim
    if forecast.refusal:
        return ((forecast.refusal, "bad"),)
    notes = odds.warnings_first(forecast)
    steps = []
    if intent.allowance and isinstance(aim, OnRoute) and aim.second:
        steps.append(
            bold(aim.second if intent.action.refusal else f"{intent.action.label}, then {aim.second}")
        )
    if intent.snap and not any(text.lower().startswith(intent.snap.lower()) for text, _ in notes):
        steps.append(capital(intent.snap))
    if intent.ghost and intent.ghost.z:
        steps.append(f'{abs(intent.ghost.z):g}" {"up" if intent.ghost.z > 0 else "down"}')
    steps += [odds.in_a_line(risks)] if (risks := (*forecast.also, *forecast.chances[:1])) else []
    return (*notes, (" · ".join(steps), "plain")) if steps else tuple(notes)


def _draw_legend(ui: Ui, box: Box, danger: Danger | None) -> None:
    here = min(step_of(danger.chance), len(_STEPS) - 1) if danger and not danger.remote else None
    for step, (words, cell) in enumerate(zip(_STEPS, box.columns(len(_STEPS), 5), strict=True)):
        sample = cell.cut_top(15, 1)
        ui.plate(sample, theme.mix(theme.WOOD, theme.TEXT, 0.2), radius=3)
        if step:
            ui.surface.blit(danger_tile(ui, step), rect := ui.rect(sample), ((0, 0), rect.size))
        if step == here:
            ui.plate(sample.inset(-1), None, theme.TEXT, 3, 2)
        ui.fitted(
            words,
            cell,
            SMALL._replace(bold=step == here),
            theme.TEXT if step == here else theme.DIM,
            "centre",
        )
