"""The pages of the manual that the window shows, and which of them fits each screen."""

from collections.abc import Sequence

PAGES = {
    "playing": "Playing and controls",
    "setup": "Menu, set-up and settings",
    "rules/ashfall": "Ashfall rules",
    "rules/retinue": "Retinue rules",
    "rules/trench": "Trench rules",
    "puzzles": "Puzzles and your record",
    "campaign": "The campaign",
    "warbands": "Warbands and house rules",
    "tables": "Making a table",
    "maps": "Maps",
    "missions": "Missions",
    "games": "Games of your own",
    "free-table": "The free table",
    "network": "Playing on two machines",
    "sharing": "Sharing",
    "formats": "Saves and replays",
}
"""From each file in docs/ to its name in the list."""

TOPICS = {
    "battle": ("playing", "Controls"),
    "battle.puzzle": ("puzzles", "Puzzles"),
    "cropping": ("warbands", "Pictures"),
    "company": ("network", "At the table"),
    "free_table": ("free-table", ""),
    "free_table.shared": ("network", "The free table"),
    "screens.builder": ("warbands", "The builder"),
    "screens.campaign": ("campaign", ""),
    "screens.challenges": ("puzzles", "Puzzles"),
    "screens.challenges.record": ("puzzles", "The daily battle"),
    "screens.credits": ("setup", "The menu"),
    "screens.end": ("formats", "Replays"),
    "screens.game_editor": ("games", "The editor"),
    "screens.lobby": ("network", "Starting"),
    "screens.menu": ("setup", "The menu"),
    "screens.mission": ("missions", "The editor"),
    "screens.parts.unsaved_work": ("formats", "Your own documents"),
    "screens.replay": ("formats", "Replays"),
    "screens.saves": ("formats", "Autosave and Continue"),
    "screens.settings": ("setup", "Settings"),
    "screens.setup": ("setup", "The set-up screen"),
    "screens.table_editor": ("tables", "Drawing"),
    "screens.table_editor.importing": ("tables", "Universal VTT"),
    "screens.table_editor.photo": ("tables", "From a picture"),
}
"""A page and a heading for the screens of each module or package in game.ui. The narrowest counts."""


def topic_of(screen: type) -> tuple[str, str] | None:
    parts = screen.__module__.removeprefix("game.ui.").split(".")
    names = (".".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((TOPICS[name] for name in names if name in TOPICS), None)


def topic_for(screens: Sequence[object]) -> tuple[str, str]:
    """A dialog with no topic of its own has that of the screen under it."""
    return next(filter(None, (topic_of(type(each)) for each in reversed(screens))), ("playing", ""))
