"""The one gate that every change to a campaign passes. A change counts only once it is on the disk."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from game.campaign import sequence, steward
from game.campaign.contracts import why_not_fight
from game.campaign.roster import SYSTEM
from game.campaign.standings import definition_of
from game.campaign.state import Campaign, Fixture
from game.campaign.steps import DONE, StepDecision
from game.engine.mission import Mission
from game.engine.record import Record
from game.engine.referee import Thrower
from game.engine.scenario import Info, Setup
from game.engine.text import unique
from game.engine.warband import PICTURE
from game.errors import UserError
from game.missions.scenario import mission_definition
from game.session.campaign_turns import SERIES, battle_setup, changed, followed_up, is_waiting
from game.session.judging import judge
from game.session.session import Session
from game.session.setups import table_named
from game.storage.maps import user_maps
from game.storage.names import tidy_name
from game.storage.saves.autosave import all_saves, open_entry
from game.storage.saves.campaigns import CampaignFiles, FallenBehind
from game.storage.saves.save_files import Entry
from game.storage.typed.missions import MISSIONS, supplied_missions


def all_missions() -> list[Mission]:
    """The player's own first."""
    return [*MISSIONS.read_all()[0].values(), *supplied_missions().values()]


def follow_up(campaign: Campaign) -> Campaign:
    return followed_up(campaign, all_missions)


def delegated(campaign: Campaign) -> Campaign:
    """After the AI has done a player's buying or training, all but saying that it is done."""

    def spend(throw: Thrower) -> Campaign:
        now = campaign
        while (step := sequence.step_of(now)) and campaign.tasks[0] in now.tasks:
            if (decision := steward.choose(step)) == DONE:
                break
            now = sequence.decide(now, decision, throw)
        return now

    return changed(campaign, spend)


class Campaigner:
    """Between calls it rests at a human's decision, before a battle, or at the end.

    A `patient` one may also rest where the AI has yet to take its steps, which takes a second or so.
    Its owner then has `follow_up` worked out aside, and hands the result to `catch_up`.
    """

    def __init__(self, files: CampaignFiles, *, patient: bool = False) -> None:
        self.files, self._patient = files, patient
        self.campaign, self.notice = files.open()
        """The notice says that the newest file was refused, if it was."""
        self._earlier: list[Campaign] = []

    @classmethod
    def start(cls, campaign: Campaign, *, patient: bool = False) -> "Campaigner":
        return cls(CampaignFiles.create(campaign if patient else follow_up(campaign)), patient=patient)

    @property
    def is_waiting(self) -> bool:
        return is_waiting(self.campaign)

    def catch_up(self, followed: Campaign) -> None:
        self._keep_for_good(followed)

    def refresh(self) -> bool:
        """Takes up what has been saved from elsewhere. Returns whether there was any such thing."""
        if stale := self.files.is_stale():
            self.campaign, self.notice = self.files.open()
            self._earlier.clear()
        return stale

    def decide(self, decision: StepDecision) -> None:
        self.accept(changed(self.campaign, partial(sequence.decide, self.campaign, decision)))

    def accept(self, decided: Campaign) -> None:
        """What a decision has led to. It can be undone, unless it rolled."""
        before = self.campaign
        self._keep(decided if self._patient else follow_up(decided))
        self._earlier = [*self._earlier, before] if self.campaign.rolls == before.rolls else []

    def rename(self, id: int, name: str) -> None:
        campaign = self.campaign.copy()
        side, fighter = campaign.find(id)
        others = [each.name for each in campaign.retinues[side].roster if each is not fighter]
        fighter.entry["name"] = unique(tidy_name(name) or fighter.name, others)
        self._keep_for_good(campaign)

    def set_picture(self, id: int, picture: str) -> None:
        campaign = self.campaign.copy()
        entry = campaign.find(id)[1].entry
        entry.pop(PICTURE, None)
        entry.update({PICTURE: picture} if picture else {})
        self._keep_for_good(campaign)

    def another_season(self) -> None:
        self._change(lambda throw: sequence.another_season(self.campaign))

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        """Takes back a decision, as far as the last roll."""
        self._keep(self._earlier[-1])
        self._earlier.pop()

    def arrange(self, scenario: str | Mission | None = None) -> None:
        """A mission must be for the campaign's rules, and able to start, since it cannot be taken back."""
        if isinstance(scenario, Mission):
            if refusal := why_not_fight(scenario):
                raise UserError(refusal)
            info = mission_definition(scenario, SYSTEM.id).info
            for map in info.maps:
                _require_suited(info, map)
        self._change(lambda throw: sequence.arrange(self.campaign, scenario, throw))

    def take(self, contract: Fixture) -> None:
        """Settles it as the next battle, unless it is that already."""
        if contract != self.campaign.fixture:
            self._keep_for_good(sequence.take_contract(self.campaign, contract))

    def maps(self, battle: Fixture) -> list[str]:
        """Its scenario's own, and the player's."""
        return list(dict.fromkeys((*definition_of(battle).info.maps, *user_maps())))

    def use_map(self, battle: Fixture, map: str) -> None:
        """For the arranged battle or a contract. Refuses one that does not suit it."""
        _require_suited(definition_of(battle).info, map)
        campaign, moved = self.campaign.copy(), replace(battle, map=map)
        campaign.contracts = [moved if each == battle else each for each in campaign.contracts]
        campaign.fixture = moved if campaign.fixture == battle else campaign.fixture
        self._keep_for_good(campaign)

    def setup(self, battle: Fixture | None = None) -> Setup:
        """By default of the arranged battle."""
        battle = battle or self.campaign.fixture
        assert battle, "no battle has been arranged"
        return battle_setup(self.campaign, battle, self.files.series)

    def new_battle(self, *, pictures: bool = True) -> Session:
        """Begun again, it has the same dice."""
        fixture = self.campaign.fixture
        assert fixture, "no battle has been arranged"
        blue, orange = (self.campaign.retinues[side].player for side in (0, fixture.rival))
        return Session.start(self.setup(), (blue, orange), fixture.seed, pictures=pictures)

    def saved_battle(self) -> tuple[Record, str] | None:
        """The arranged battle with `open_entry`'s notice: its end if it has one, or else as last played."""
        fixture = self.campaign.fixture
        entries = (
            [entry for entry in all_saves() if self._may_hold(entry, fixture.scenario)] if fixture else []
        )
        for entry in sorted(entries, key=lambda entry: not entry.finished):
            with suppress(UserError):
                record, notice = open_entry(entry)
                if campaign_of(record.setup) == self.files.series and sequence.is_awaited(
                    self.campaign, record
                ):
                    return record, notice
        return None

    def _may_hold(self, entry: Entry, scenario: str) -> bool:
        """Spares opening every game. An autosave whose newest file is damaged may have a good one before."""
        if entry.automatic and not entry.path.name.startswith(scenario):
            return False
        return isinstance(entry.preview, str) or campaign_of(entry.preview.record.setup) == self.files.series

    def settle(self, record: Record) -> bool:
        """Pays for a finished battle, unless it is not the one awaited. Returns whether it paid."""
        self.refresh()
        if awaited := sequence.is_awaited(self.campaign, record):
            self._change(lambda throw: sequence.settle(self.campaign, record, throw))
        return awaited

    def _change(self, change: Callable[[Thrower], Campaign]) -> None:
        after = changed(self.campaign, change)
        self._keep_for_good(after if self._patient else follow_up(after))

    def _keep_for_good(self, campaign: Campaign) -> None:
        """Undo does not go back past this."""
        self._keep(campaign)
        self._earlier.clear()

    def _keep(self, campaign: Campaign) -> None:
        try:
            self.files.write(campaign)
        except FallenBehind as error:
            self.refresh()
            raise UserError(f"{error} It is now shown as it stands there.") from error
        except UserError as error:
            raise UserError(f"{error} The campaign is as it was: try again once that is mended.") from error
        self.campaign = campaign


def _require_suited(info: Info, map: str) -> None:
    if faults := judge(info, table_named(info, map)).refusals:
        raise UserError(f"{map} does not suit {info.name}. {' '.join(faults)}")


def campaign_of(setup: Setup) -> str:
    """The series of the campaign that a battle was fought for, or nothing."""
    return setup.options.get(SERIES, "")
