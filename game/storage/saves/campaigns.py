"""Campaign files. Each step writes the next of a series, NAME-TOKEN-NUMBER.json. The last few are kept."""

import secrets
from contextlib import suppress
from pathlib import Path

from game.campaign.standings import progress, verdict
from game.campaign.state import Campaign
from game.engine.text import plain
from game.errors import UserError
from game.storage.files import delete_file, locked, read_file, write_file
from game.storage.folders import data_folder
from game.storage.names import file_stem
from game.storage.saves.autosave import autosaves
from game.storage.saves.campaign_format import SIZE_LIMIT, decode_campaign, encode_campaign
from game.storage.saves.migrations import NewerFormat
from game.storage.saves.save_files import Entry, first_to_open
from game.storage.saves.series import KEPT, series_in, series_of


class FallenBehind(UserError):
    """Another window has written the campaign since this one read it."""


def load_campaign(path: Path) -> Campaign:
    data = read_file(path, SIZE_LIMIT)
    try:
        return decode_campaign(data)
    except UserError as error:
        raise type(error)(f"{path.name} cannot be opened: {error}.") from error


def all_campaigns() -> list["CampaignFiles"]:
    """The last played first."""
    return [CampaignFiles(series_of(entry.path)[0]) for entry in series_in(data_folder("campaigns"))]


class CampaignFiles:
    """One campaign's series, and how far this window has followed it."""

    def __init__(self, series: str) -> None:
        self.series = series
        self._folder = data_folder("campaigns")
        self._seen: Path | None = None

    @classmethod
    def create(cls, campaign: Campaign) -> "CampaignFiles":
        files = cls(f"{file_stem(campaign.name)}-{secrets.token_hex(4)}")
        files.write(campaign)
        return files

    def entry(self) -> Entry | None:
        return next((e for e in series_in(self._folder) if series_of(e.path)[0] == self.series), None)

    def _paths(self) -> list[Path]:
        """Newest first."""
        entry = self.entry()
        return [entry.path, *entry.older] if entry else []

    def open(self) -> tuple[Campaign, str]:
        """The newest file that opens and, if that is not the very newest, a notice that says so."""
        paths, instead = self._paths(), "The copy from an earlier step was opened instead."
        # To go on from a copy older than a newer format would bury what the later version has played.
        opened = first_to_open(
            paths, load_campaign, instead, "This campaign has been deleted or moved.", (NewerFormat,)
        )
        self._seen = paths[0]
        return opened

    def is_stale(self) -> bool:
        """Whether somebody else has written since this last read or wrote."""
        return self._paths()[:1] not in ([], [self._seen])

    def write(self, campaign: Campaign) -> None:
        with locked("campaigns"):
            if self.is_stale():
                raise FallenBehind("This campaign has gone on in another window.")
            older = self._paths()
            number = series_of(older[0])[1] + 1 if older else 1
            path = self._folder / f"{self.series}-{number:06}.json"
            write_file(path, encode_campaign(campaign))
            self._seen = path
            for stale in older[KEPT - 1 :]:
                with suppress(UserError):
                    load_campaign(stale)  # a refused file is left for its owner
                    delete_file(stale)

    def delete(self) -> None:
        with locked("campaigns"):
            if entry := self.entry():
                entry.delete()


def campaign_to_continue() -> tuple[str, str] | None:
    """Its series and its caption, if a campaign that goes on was played later than any unfinished game."""
    newest = next(iter(series_in(data_folder("campaigns"))), None)
    game = next((entry for entry in autosaves() if not entry.finished), None)
    if newest is None or (game and game.modified >= newest.modified):
        return None
    files = CampaignFiles(series_of(newest.path)[0])
    with suppress(UserError):  # The list of campaigns says what is wrong with it.
        campaign, _ = files.open()
        if not verdict(campaign):
            return files.series, f"{campaign.name}, {plain(progress(campaign))}"
    return None
