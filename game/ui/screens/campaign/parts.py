"""What the campaign's screens share: a roster, a fighter's card, and lines of the chronicle."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import partial
from typing import Any, TypeVar, cast

from game.campaign.roster import SYSTEM, card, condition
from game.campaign.state import Campaign, ChronicleLine, Veteran, seat_of
from game.campaign.stories import full_name
from game.engine.picture import Card
from game.engine.text import bold, count, name, typed
from game.session.campaigner import Campaigner, follow_up
from game.ui import theme
from game.ui.app import App
from game.ui.art.tokens import die
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.waiting import Waiting
from game.ui.screens.parts.background import ThumbnailScreen
from game.ui.screens.parts.warband.model_editor import draw_card, draw_figure

T = TypeVar("T")
SOFT = theme.mix(theme.DIM, theme.TEXT, 0.5)
_DIE = 26


class CampaignPage(ThumbnailScreen):
    """A screen of one campaign, with one fighter picked out."""

    def __init__(self, app: App, campaigner: Campaigner) -> None:
        super().__init__(app)
        self.campaigner = campaigner
        self.chosen = 0
        """A fighter's id."""
        self._known: tuple[Campaign | None, dict[Hashable, Any]] = (None, {})
        self._followed_up: Campaign | None = None

    @property
    def campaign(self) -> Campaign:
        return self.campaigner.campaign

    def known(self, find: Callable[..., T], *arguments: Any) -> T:
        """`find(campaign, *arguments)`, worked out once for each state and not once a frame."""
        if self._known[0] is not self.campaign:
            self._known = (self.campaign, {})
        key, found = (
            (find, *(each.id if isinstance(each, Veteran) else each for each in arguments)),
            self._known[1],
        )
        if key not in found:
            found[key] = find(self.campaign, *arguments)
        return cast(T, found[key])

    def update(self, dt: float) -> None:
        super().update(dt)
        # It is tried once: if the disk refuses, the player has a button to try again.
        if self._followed_up is not self.campaign:
            self._followed_up = self.campaign
            self.follow_up()

    def follow_up(self) -> None:
        if self.campaigner.is_waiting:
            title = "The rivals make camp" if self.campaign.tasks else "Looking for contracts"
            self.app.push(
                Waiting(self.app, title, partial(follow_up, self.campaign), self.campaigner.catch_up)
            )

    def card(self, fighter: Veteran) -> Card:
        return self.known(_card, fighter)

    def choose(self, id: int) -> None:
        self.chosen = id
        for scroll in ("kit", "offers", "story"):
            self.controls.scrolls.pop(scroll, None)

    def draw_portrait(self, ui: Ui, box: Box, side: int, fighter: Veteran, share: float = 0.72) -> None:
        draw_figure(ui, box, self.card(fighter), self.campaign.retinues[side].colour, share, seat_of(side))

    def draw_roster(
        self, ui: Ui, box: Box, side: int, fighters: list[Veteran], chosen: int, ready: Collection[int] = ()
    ) -> None:
        """Those whose ids are in `ready` are marked as able to advance."""
        box.w += 10  # the scroll bar lies in the margin
        for fighter, row in ui.rows(f"roster {side}", box, fighters, 54, 4):
            fill = theme.PANEL if fighter.gone else theme.BUTTON
            ui.card(
                row, fighter.name, partial(self.choose, fighter.id), selected=fighter.id == chosen, fill=fill
            )
            row = row.inset(6, 3)
            self.draw_portrait(ui, row.cut_left(row.h, 12).move(0, 2), side, fighter)
            top = row.cut_top(26)
            if fighter.experience and not fighter.gone:
                banked, is_ready = f"{fighter.experience} XP", fighter.id in ready
                tag = top.cut_right(ui.width(banked, theme.NOTE.strong) + 14, 4).inset(0, 2)
                if is_ready:
                    ui.plate(tag, ui.palette.good, radius=11)
                ui.line(banked, tag, theme.NOTE.strong, theme.BACK if is_ready else ui.palette.good, "centre")
            ui.fitted(
                typed(self.known(full_name, fighter)),
                top,
                theme.STRONG,
                theme.FAINT if fighter.gone else theme.TEXT,
            )
            note = condition(fighter)
            ui.fitted(
                note or self.card(fighter).role, row, theme.NOTE, ui.palette.risk if note else theme.DIM
            )

    def draw_fighter(self, ui: Ui, box: Box, side: int, fighter: Veteran) -> None:
        head, banked = box.cut_top(32, 8), f"{fighter.experience} XP"
        ui.line(banked, head.cut_right(ui.width(banked, theme.STRONG), 8), theme.STRONG, ui.palette.good)
        ui.fitted(typed(self.known(full_name, fighter)), head, theme.HEADING, colour_of(ui, side))
        draw_card(
            ui, box, self.card(fighter), self.campaign.retinues[side].colour, SYSTEM, "Crowns", seat_of(side)
        )


def _card(campaign: Campaign, fighter: Veteran) -> Card:
    return card(campaign.retinues[campaign.find(fighter.id)[0]], fighter)


def colour_of(ui: Ui, side: int) -> theme.Colour:
    return ui.palette.sides[seat_of(side)]


def purse(campaign: Campaign, side: int) -> str:
    retinue = campaign.retinues[side]
    return f"{count(retinue.crowns, 'Crown')} · {count(retinue.relics, 'Relic')}"


def heading(campaign: Campaign, line: ChronicleLine) -> str:
    """Who a line is about, and what."""
    who = campaign.retinues[line.side].fighter(line.fighter).name if line.fighter else ""
    return f"{name(who, seat_of(line.side))} · {bold(line.title)}" if who else bold(line.title)


def gains_of(lines: Iterable[ChronicleLine]) -> str:
    totals = map(sum, zip(*((n.renown, n.crowns, n.relics, n.experience) for n in lines), strict=True))
    units = (("Renown", "Renown"), ("Crown", ""), ("Relic", ""), ("XP", "XP"))
    amounts = zip(totals, units, strict=False)
    return ", ".join(f"{'+' if n > 0 else '−'}{count(abs(n), *unit)}" for n, unit in amounts if n)


def lines_of(campaign: Campaign, battle: int, side: int) -> list[ChronicleLine]:
    return [line for line in campaign.chronicle if line.battle == battle and line.side == side]


def draw_banner(ui: Ui, box: Box, colour: theme.Colour) -> Box:
    """Returns the room inside it."""
    ui.plate(box, theme.mix(theme.PANEL, colour, 0.12), theme.mix(theme.PANEL, colour, 0.55), 10)
    return box.inset(theme.GUTTER, 12)


def draw_dice(
    ui: Ui, box: Box, faces: Iterable[int], side: int, size: float, spare: Collection[int] = ()
) -> None:
    """Cuts their room off the left of the box. Those whose places are in `spare` are dimmed."""
    for place, face in enumerate(faces):
        ui.image(die(face, ui.px(size), side, place in spare, ui.palette), box.cut_left(size, size / 7))


def draw_lines(
    ui: Ui, page: Box, lines: Iterable[ChronicleLine], title: Callable[[ChronicleLine], str]
) -> None:
    """Cuts their room off the top of the page."""
    for line in lines:
        words = ui.height(line.text, page.w, theme.NOTE)
        row = page.cut_top(32 + words + (_DIE + 4) * bool(line.dice), 4)
        if not ui.visible(row):
            continue
        ui.rule(row)
        head, gains = row.cut_top(30), gains_of([line])
        ink = ui.palette.good if line.experience else ui.palette.relic
        ui.line(gains, head.cut_right(ui.width(gains, theme.NOTE.strong), 8), theme.NOTE.strong, ink)
        ui.line(title(line), head)
        if line.dice:
            size = min(_DIE, row.w * 7 / 8 / len(line.dice))
            draw_dice(ui, row.cut_top(_DIE, 4), line.dice, seat_of(line.side), size, line.spare_dice)
        ui.paragraph(line.text, row, theme.NOTE, SOFT)


def draw_chronicle(ui: Ui, box: Box, campaign: Campaign, battle: int, side: int) -> None:
    """All that one battle brought one retinue."""
    ui.text(campaign.retinues[side].name, box.cut_top(32, 6), theme.HEADING, colour_of(ui, side))
    box.w += 10
    with ui.scroll(f"books {battle} {side}", box, follow=battle == len(campaign.battles)) as page:
        draw_lines(ui, page, lines_of(campaign, battle, side), partial(heading, campaign))


def tell_notice(app: App, campaigner: Campaigner) -> None:
    notice, campaigner.notice = campaigner.notice, ""
    if notice:
        app.message("This is not the very last step", typed(notice))
