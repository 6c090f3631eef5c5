"""The campaign by mouse and keys."""

import errno
import os

import pytest
from msgspec.structs import replace

from game.campaign.lore import NAMES
from game.campaign.roster import SYSTEM
from game.campaign.sequence import begin, step_of
from game.campaign.standings import standing
from game.engine.text import plain
from game.session.campaigner import Campaigner
from game.session.thinker import Thinker, think
from game.storage.maps import open_map
from game.storage.saves.campaign_format import encode_campaign
from game.storage.saves.campaigns import all_campaigns
from game.storage.typed.warbands import user_warbands
from game.ui.battle.screen import BattleScreen
from game.ui.screens.campaign import founding
from game.ui.screens.campaign.aftermath import AftermathScreen
from game.ui.screens.campaign.fallen import Farewell
from game.ui.screens.campaign.library import CampaignsScreen
from game.ui.screens.campaign.page import CampaignScreen
from game.ui.screens.campaign.waiting import Waiting
from game.ui.screens.end.screen import EndScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.warband.draft import budget_ruling
from tests.campaign.games import BANDS, OUT, act, assert_sound, fought, league, new, roll, skip_to, who
from tests.storage.documents import save_map
from tests.ui.battle.seat import Lobby, Seat
from tests.ui.driver import ODD_NAME, Driver
from tests.ui.screens.test_builder import write


class Player(Seat):
    """Begins at the menu, and sits at whichever battle is open."""

    def __init__(self, first=MenuScreen):
        Driver.__init__(self, first)
        self.app.change_settings(animation_speed=0)

    @property
    def battle_screen(self):
        return next(screen for screen in self.app.screens if isinstance(screen, BattleScreen))

    @property
    def battle(self):
        return self.battle_screen.battle

    @property
    def session(self):
        return self.battle.seat._session

    def give_orders(self, orders):
        for _ in range(orders):
            self.until(lambda: self.battle.builder)
            assert self.carry_out(think(self.session, "easy").order)

    def game_menu(self, *labels):
        self.until(lambda: self.battle.builder)
        self.click("Menu")
        for label in labels:
            self.click(label)

    def concede(self):
        self.game_menu("Concede")
        self.click(next(label for label in self.labels() if label.endswith("concedes")))
        self.until(lambda: isinstance(self.screen, EndScreen))

    def answer(self):
        """Whatever is asked: by rolling, by being done, or with the first offer."""
        if isinstance(self.screen, Farewell):
            self.click("Farewell")
        labels, step = self.labels(), step_of(self.screen.campaign)
        if "Roll" in labels:
            self.key("return")
        elif any(label.startswith("Done") for label in labels):
            self.key("d")
        else:
            offer = next(each for each in step.offers() if not each.refusal)
            self.click(plain(offer.label), nth=int(step.task.kind == "survivor"))
        self.wait()

    def wait(self):
        """For the AI's steps."""
        self.frame()
        self.until(lambda: not isinstance(self.screen, Waiting))


def stored():
    (files,) = all_campaigns()
    return files.open()[0]


def opened(campaign, first=Lobby):
    player = Player(first)
    player.app.push(CampaignScreen(player.app, Campaigner.start(campaign)))
    player.frame()
    return player


def at_the_table():
    player = opened(new(size=3), MenuScreen)
    player.click("Choose the scenario")
    player.click("Loot the Dead")
    player.key("return")
    player.click("Begin")
    player.give_orders(3)
    return player


def add(player, field, choice):
    player.click(f"Add to {field}")
    player.click(choice)


def test_a_retinue_is_built_played_with_and_taken_to_its_next_battle(monkeypatch):
    monkeypatch.setattr(founding, "fresh_seed", lambda: 1)
    player = Player()
    player.key("2")
    player.click("Warbands")
    player.key("n")
    write(player, "Warband's name", "Zoë's [b]and")
    for role in ("Leader", "Elite", "Elite", "Specialist", "Rank"):
        player.key("a")
        player.click(role, nth=0)
    add(player, "Feats", "One-Handed")
    player.key("ctrl+s")
    player.key("escape")

    player.click("Campaign")
    player.key("return")
    write(player, "Campaign's name", "Long winter")
    player.click("Classic")
    player.click("Hotseat")
    player.click("Blue warband")
    player.click("Zoë's [b]and")
    player.press("Start")
    player.click("Roll the scenario")
    player.key("return")
    player.click("Begin")
    assert player.session.record.setup.warbands[0].name == "Zoë's [b]and"
    player.give_orders(6)
    player.concede()
    player.click("To the campaign")
    player.click("Go on")

    while stored().tasks[0].kind != "market":
        player.answer()
    purse, fifth = stored().retinues[0].crowns, stored().retinues[0].fighters[4].name
    assert fifth in NAMES
    player.click(fifth)
    player.click("Buy Sword")
    player.click("Buy Icon" if "Buy Icon" in player.labels() else "Buy Dagger")
    player.key("ctrl+z")
    player.key("a")
    write(player, "Model's name", "Newcomer")
    add(player, "Feats", "Archery")
    player.click("Add to Weapons and gear")
    player.type("shortb")
    player.key("return")
    player.click("Hire")
    assert stored().retinues[0].crowns == purse - 25 - 80
    while stored().tasks:
        player.answer()
    player.key("return")
    player.click("Retinues")
    player.click(fifth)
    assert "Bought" in player.text() and "Battle 2 of 10" in player.text()
    player.key("return")
    player.key("return")
    player.click("Begin")
    models = {model["name"]: model for model in player.session.record.setup.warbands[0].models}
    assert (models[fifth]["gear"], models["Newcomer"]["gear"]) == (("Sword",), ("Shortbow",))
    assert_sound(stored())
    player.close_window()


@pytest.mark.parametrize("way", [["Continue"], ["Campaign", "Open", "Resume the battle"]])
def test_a_battle_left_half_way_resumes_and_leads_back(way):
    player = at_the_table()
    record = player.session.record.copy()
    player.close_window()
    player = Player()
    for label in way:
        player.click(label)
    assert player.session.record == record
    player.concede()
    assert len(stored().battles) == 1
    player.key("return")
    assert isinstance(player.screen, AftermathScreen) and len(stored().battles) == 1


def test_a_battle_whose_end_could_not_be_booked_is_collected_later(monkeypatch):
    replace_file = os.replace

    def full_for_campaigns(old, new):
        if new.parent.name == "campaigns":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        replace_file(old, new)

    player = at_the_table()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_for_campaigns)
        player.concede()
        player.click("To the campaign")
        assert "No space left" in player.text() and not stored().battles
    player.close_window()
    player = Player()
    for label in ("Campaign", "Open", "Collect the rewards"):
        player.click(label)
    assert isinstance(player.screen, AftermathScreen) and len(stored().battles) == 1


def test_playing_on_from_the_replay_pays_nothing():
    player = at_the_table()
    player.concede()
    paid = stored()
    player.click("Replay")
    player.key("p")
    player.click("Start")
    assert "does not count" in player.toasts()
    player.concede()
    player.click("To the campaign")
    assert isinstance(player.screen, CampaignScreen) and stored() == paid


def test_the_list_tells_of_damage_and_deletes_after_asking():
    good, bad = Campaigner.start(new()), Campaigner.start(new())
    bad.files.entry().path.write_bytes(b"")
    player = Player(CampaignsScreen)
    player.click(bad.files.series)
    assert "it is empty" in player.text() and player.find("Open", 0).disabled
    player.assert_fits()
    player.key("delete")
    player.key("return")
    assert len(all_campaigns()) == 2
    player.click("Delete")
    assert [files.series for files in all_campaigns()] == [good.files.series]


def test_a_dropped_campaign_is_copied_in_once(tmp_path):
    (path := tmp_path / "from a friend.json").write_bytes(encode_campaign(fought()))
    for _ in range(2):
        player = Player()
        player.drop(path)
        assert isinstance(player.screen, CampaignScreen) and stored() == fought()


def test_the_page_shows_the_winner_and_a_slain_fighters_story():
    player = opened(skip_to(roll(fought(new(length=1), Ilka=OUT), 1)))
    assert all(words in player.text() for words in ("Greyfen Snares wins", "1 win to 0", "Ilka (Slain)"))
    player.assert_fits(whole=True)
    player.click("Retinues")
    player.click("Ilka")
    assert all(words in player.text() for words in ("Casualty roll", "Slain."))
    assert not {"Roll the scenario", "To battle"} & set(player.labels())
    player.assert_fits(whole=True)


def test_the_surgeon_and_an_advance_by_mouse():
    campaign = fought(haul=(60, 0, 0), Ilka=OUT, Tam=("Active", 7, 0, False))
    player = opened(skip_to(act(roll(roll(campaign, 2), 3, 3), "scavenge", "Nib"), "market"))
    player.key("return")
    player.click("Ilka")
    rolls = stored().rolls
    player.click("Cure")
    assert "could die" in player.text() and "44%" in player.text()
    player.key("return")
    player.key("escape")
    assert stored().rolls == rolls
    player.click("Cure")
    player.click("Pay 50 Crowns and roll")
    assert "Brought by Nib" in player.text().replace("  ", " ") and "Undo" not in player.labels()
    player.key("d")
    player.click("Tam")
    player.click("+1 Sanity")
    assert who(stored(), "Tam").entry["changes"] == ("+1 Sa",)


def test_every_screen_fits_with_odd_names():
    band = BANDS["millrace"]
    odd = replace(band, name=ODD_NAME, models=tuple({**model, "name": ODD_NAME} for model in band.models))
    campaign = begin(ODD_NAME, (odd, replace(odd, models=odd.models[:6])), ("human", "easy"), 1)
    campaign.retinues[0].fighters[3].entry["name"] = "Una"
    Campaigner.start(fought(campaign, haul=(400, 9, 1), Una=OUT, **{ODD_NAME: ("Active", 1, 3, True)}))
    player = Player(CampaignsScreen)
    player.assert_fits()
    player.key("n")
    write(player, "Campaign's name", ODD_NAME)
    player.assert_fits()
    player.click("Back")
    player.key("return")
    player.key("return")
    seen = set()
    while tasks := stored().tasks:
        if tasks[0].kind not in seen:
            seen.add(tasks[0].kind)
            player.assert_fits()
        if tasks[0].kind == "market":
            player.key("a")
            player.assert_fits()
            player.key("escape")
        player.answer()
    assert seen >= {"weapon", "casualty", "survival", "sale", "market", "advances"}
    for key in ("return", "return"):
        player.assert_fits()
        player.key(key)
    player.assert_fits()
    assert ODD_NAME[:12] in player.text()
    player.click("Battle 1")
    player.assert_fits()


def test_a_first_purse_of_one_crown_is_in_the_singular():
    player = Player()
    for label in ("Campaign", "New campaign"):
        player.click(label)
    draft = player.screen.draft
    spent = draft.info.system.budget(draft.warbands[0], draft.rulings).spent
    draft.house_rules[budget_ruling(draft.info.system)] = spent + 1
    player.frame()
    assert "1 Crown" in [line.text for line in player.screen.controls.written]


def test_a_fighter_is_dismissed_and_its_gear_is_kept():
    player = opened(skip_to(fought(), "market"))
    player.key("return")
    player.click("Dismiss Corvin")
    retinue = stored().retinues[0]
    assert "Corvin" not in [fighter.name for fighter in retinue.roster] and "Pistol" in retinue.spares
    player.key("d")
    assert player.screen.campaign.tasks[0].kind == "heir"
    assert_sound(skip_to(stored()))


def test_a_battle_is_fought_on_the_players_own_map_if_it_suits():
    table = open_map("mossy-hamlet").table
    save_map(table, "Mine")
    save_map(replace(table, pieces=()), "Bare")
    player = opened(new(size=3), MenuScreen)
    for label in ("Choose the scenario", "The Forest", "Choose the table", "Bare"):
        player.click(label)
    assert "does not suit" in player.text()
    for label in ("OK", "Choose the table", "Mine", "To battle", "Begin"):
        player.click(label)
    assert player.battle.seat.setup.map == stored().fixture.map == "mine"


def test_a_mission_is_fought_as_a_campaigns_battle_and_outlives_its_file(home):
    (home / "missions").mkdir(parents=True)
    (file := home / "missions" / "own.toml").write_text(
        'mission = "Own [b]"\nrules = ["trench", "retinue"]\nrounds = 2'
    )
    campaigner = Campaigner.start(new())
    d = Player()
    d.app.push(CampaignScreen(d.app, campaigner))
    d.frame()
    d.click("Choose the scenario")
    d.click("Mission: Own [b]")
    file.unlink()
    d.click("To battle")
    d.click("Begin")
    d.concede()
    (files,) = all_campaigns()
    campaign = files.open()[0]
    assert [(battle.mission, battle.winner) for battle in campaign.battles] == [("Own [b]", 1)]
    assert standing(campaign, 1) == (0, 1, 2)
    assert_sound(campaign)


def test_a_saga_from_its_contracts_through_a_death_to_its_honours_and_another_season():
    player = opened(league(2, 4), MenuScreen)
    offered = stored().contracts
    for contract in offered:
        assert stored().retinues[contract.rival].name in player.text()
    player.assert_fits()
    player.key("3")
    player.click("To battle")
    assert stored().fixture is None
    player.click("Begin")
    assert stored().fixture == offered[2]
    player.close_window()

    foe = league(2, 4).retinues[1].fighters[0].name
    campaigner = Campaigner.start(fought(league(2, 4), haul=(0, 3, 0), fellings=[(foe, "Ilka")]))
    next(files for files in all_campaigns() if files.series != campaigner.files.series).delete()
    campaigner.catch_up(roll(campaigner.campaign, 1))
    player = Player()
    assert "Winter, after battle 1 of 2" in player.text()
    player.click("Continue")
    player.click("Dig the grave")
    assert isinstance(player.screen, Farewell) and f"Fell to {foe}" in " ".join(player.text().split())
    player.assert_fits()
    while stored().tasks:
        player.answer()
        player.assert_fits()
    player.click("On with the campaign")
    assert "This is the finale" in player.text()
    player.click("The fallen")
    assert "Ilka" in player.text()
    player.assert_fits()
    player.click("Contracts")
    player.click("To battle")
    player.click("Begin")
    player.concede()
    player.click("To the campaign")
    player.assert_fits()
    player.click("Go on")
    player.wait()
    player.frame(count=2)
    player.click("Keep the veterans")
    player.key("return")
    assert [band.names for band in user_warbands(SYSTEM)[0].values()] == [
        [f.name for f in stored().retinues[0].roster]
    ]
    player.click("Another season")
    assert stored().season == 1
    player.click("Begin")
    assert "Winter quarters" in player.text() and stored().season == 2
    player.click("Let the computer choose")
    player.wait()
    assert "The computer chose" in player.text()
    player.key("return")
    player.click("Campaign")
    assert "Season 1:" in player.text()


def test_the_computer_fights_a_battle_which_is_kept_if_it_is_stopped(monkeypatch):
    monkeypatch.setattr(Thinker, "decision", lambda self, session, player: think(session, "easy"))
    player = opened(new(size=2), MenuScreen)
    for label in ("Choose the scenario", "Scorched Stores", "Let the computer fight it"):
        player.click(label)
    player.until(lambda: player.screen.battle.picture.clock.round)
    player.assert_fits()
    steps = len(player.screen.battle.replay().steps)
    player.click("Stop")
    assert "Resume the battle" in player.labels() and not stored().battles
    player.click("Let the computer fight it")
    assert len(player.screen.battle.replay().steps) >= steps
    while not player.screen.battle.outcome:
        player.screen.update(0)
    assert len(stored().battles) == 1
    player.frame()
    player.click("Go on")
    assert isinstance(player.screen, AftermathScreen) and "Scorched Stores".upper() in player.text().upper()
    player.app.home()
    player.frame()
    player.click("Saves and replays")
    player.click("Show 1 finished game")
    assert "Winter, battle 1: Scorched Stores" in player.text()


def test_a_fighter_is_renamed_in_mid_battle_and_keeps_its_own_picture():
    campaign = new(size=3)
    campaign.retinues[0].fighters[1].entry["picture"] = "ilka.png"
    campaigner = Campaigner.start(campaign)
    campaigner.arrange("loot-the-dead")
    battle, player = campaigner.new_battle(), Player(Lobby)
    player.app.push(page := CampaignScreen(player.app, campaigner))
    player.frame()
    for label in ("Retinues", "Ilka", "Rename"):
        player.click(label)
    player.key("ctrl+a")
    player.type("Corvin")
    player.key("return")
    ilka = stored().retinues[0].fighters[1]
    assert (ilka.name, page.card(ilka).figure.picture) == ("Corvin (2)", "ilka.png")
    battle.concede(1)
    assert campaigner.settle(battle.record)
