"""A campaign on the disk: saved at every step, paid once, and safe from damage and from a second window."""

import errno
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from game.campaign import sequence, steward
from game.campaign.roster import card
from game.campaign.standings import verdict
from game.campaign.state import Campaign
from game.campaign.steps import ROLL, StepDecision
from game.cli import main
from game.errors import UserError
from game.session import Session
from game.session.branches import branch
from game.session.campaigner import Campaigner, follow_up
from game.session.dice_cup import DiceCup
from game.storage.saves import campaign_format, campaigns
from game.storage.saves.autosave import Autosaver
from game.storage.saves.campaign_format import ENVELOPE, SIZE_LIMIT, decode_campaign, encode_campaign
from game.storage.saves.campaigns import CampaignFiles, all_campaigns, load_campaign
from game.storage.saves.envelope import checksum
from game.storage.saves.save_files import save_as
from tests.campaign.games import OUT, assert_sound, fought, league, new, play_battle, skip_to
from tests.storage.games import play_on
from tests.storage.keep_format import CAMPAIGNS, as_stored, assert_holds, fields
from tests.ui.driver import ODD_NAME

KEPT = {f"{path.parent.name}/{path.stem}": path for path in sorted(CAMPAIGNS.glob("*/*.json"))}


def reopened(campaigner):
    return Campaigner(CampaignFiles(campaigner.files.series))


def newest(campaigner):
    return campaigner.files.entry().path


def resealed(document):
    return msgspec.json.encode({**document, "checksum": checksum(msgspec.json.encode(document["campaign"]))})


@pytest.fixture
def rolling():
    return Campaigner.start(fought(haul=(100, 2, 0), Ilka=OUT, Tam=OUT))


@pytest.fixture
def arranged():
    campaigner = Campaigner.start(new(size=3))
    campaigner.arrange("loot-the-dead")
    return campaigner


def conceded(session):
    session.concede(1)
    return play_on(session, 100).record


def test_every_step_is_saved_and_reloading_changes_no_die(rolling, home):
    reloading = Campaigner.start(rolling.campaign)
    while step := sequence.step_of(rolling.campaign):
        decision = steward.choose(step)
        rolling.decide(decision)
        reloading.decide(decision)
        reloading = reopened(reloading)
        assert reloading.campaign == rolling.campaign
    assert rolling.campaign.rolls >= 4
    assert len(list((home / "campaigns").iterdir())) == 2 * 3


def test_undo_stops_at_the_dice():
    campaigner = Campaigner.start(fought(haul=(0, 0, 1)))
    campaigner.decide(StepDecision("pick", option="Mace"))
    campaigner.undo()
    assert reopened(campaigner).campaign.retinues[0].spares == ()
    campaigner.decide(StepDecision("pick", option="Sword"))
    campaigner.decide(ROLL)
    assert not campaigner.can_undo


def test_a_battle_is_paid_once_whichever_window_or_copy_brings_it(arranged):
    other, record = reopened(arranged), conceded(arranged.new_battle())
    assert arranged.settle(record)
    paid = arranged.campaign
    assert [paid.battles[0].winner, *(retinue.relics for retinue in paid.retinues)] == [0, 2, 0]
    assert not any(each.settle(record) for each in (arranged, other, reopened(arranged)))
    assert reopened(arranged).campaign == paid
    while step := sequence.step_of(arranged.campaign):
        arranged.decide(steward.choose(step))
    arranged.arrange("loot-the-dead")
    assert not arranged.settle(record)


def test_a_game_played_on_from_a_replay_is_not_the_battle(arranged):
    session = play_on(arranged.new_battle(), 3, "easy")
    assert not arranged.settle(conceded(Session(branch(session.record, len(session.record.history)))))
    assert arranged.settle(conceded(session))


def test_the_saved_battle_is_found_and_its_end_counts_before_any_other_copy(arranged):
    assert arranged.saved_battle() is None
    session = play_on(arranged.new_battle(), 3, "easy")
    earlier = session.record.copy()
    Autosaver(earlier).close()
    assert arranged.saved_battle() == (earlier, "")
    Autosaver(conceded(session)).close()
    save_as(earlier, "Before it went wrong")
    assert arranged.saved_battle()[0].outcome
    twin = Campaigner.start(arranged.campaign)
    assert twin.saved_battle() is None


def test_a_second_window_catches_up_and_overwrites_nothing(rolling):
    other = reopened(rolling)
    rolling.decide(ROLL)
    with pytest.raises(UserError, match="another window"):
        other.decide(ROLL)
    assert other.campaign == rolling.campaign == reopened(rolling).campaign


def test_a_window_cannot_write_while_another_is_in_the_middle_of_it(rolling, monkeypatch):
    other, fsync = reopened(rolling), os.fsync

    def interrupted(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        with ThreadPoolExecutor(1) as window, pytest.raises(UserError, match="still saving"):
            window.submit(other.decide, ROLL).result()

    monkeypatch.setattr("game.storage.files.LOCK_PATIENCE", 0)
    monkeypatch.setattr(os, "fsync", interrupted)
    rolling.decide(ROLL)
    with pytest.raises(UserError, match="gone on in another window"):
        other.decide(ROLL)
    assert other.campaign == rolling.campaign


def test_a_full_disk_gives_a_message_and_the_same_roll_later(rolling, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before, twin = rolling.campaign, Campaigner.start(rolling.campaign)
    with monkeypatch.context() as patch, pytest.raises(UserError, match=r"No space left.*as it was"):
        patch.setattr(os, "fsync", full)
        rolling.decide(ROLL)
    assert rolling.campaign == before == reopened(rolling).campaign
    for each in (rolling, twin):
        each.decide(ROLL)
    assert rolling.campaign == twin.campaign


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "empty"),
        (lambda data: b'{"hello": 1}', "not a Base Contact campaign"),
        (lambda data: data.replace(b'"crowns":105', b'"crowns":905'), "edited or damaged"),
        (lambda data: resealed(json.loads(data.replace(b'"crowns":105', b'"crowns":905'))), "do not balance"),
        (
            lambda data: resealed(json.loads(data.replace(b'"Rapier"', b'"Musket"'))),
            "Ilka needs the Firearms",
        ),
        (lambda data: data + b" " * SIZE_LIMIT, "larger than the limit of 4 MB"),
    ],
)
def test_a_damaged_file_is_refused_and_left_and_the_copy_before_goes_on(rolling, damage, cause):
    before = rolling.campaign
    rolling.decide(ROLL)
    path = newest(rolling)
    path.write_bytes(damaged := damage(path.read_bytes()))
    again = reopened(rolling)
    assert again.campaign == before and cause in again.notice and path.name in again.notice
    again.decide(ROLL)
    assert again.campaign == rolling.campaign
    while step := sequence.step_of(again.campaign):
        again.decide(steward.choose(step))
    assert path.read_bytes() == damaged
    assert reopened(again).notice == ""


def test_a_newer_format_is_refused_and_not_buried_under_an_older_copy(rolling):
    rolling.decide(ROLL)
    path = newest(rolling)
    path.write_bytes(path.read_bytes().replace(b'"format":2', b'"format":99'))
    with pytest.raises(UserError, match=r"format 99.*Update the game"):
        reopened(rolling)


def test_a_migration_brings_an_older_file_up_to_date(monkeypatch):
    document = json.loads(encode_campaign(new()))
    document["campaign"]["title"] = document["campaign"].pop("name")
    with pytest.raises(UserError, match="name"):
        decode_campaign(resealed(document))
    step = [lambda old: old["campaign"].update(name=old["campaign"].pop("title"))]
    monkeypatch.setattr(campaign_format, "STEPS", campaign_format.STEPS + step)
    assert decode_campaign(resealed(document)) == new()
    assert json.loads(encode_campaign(new()))["format"] == document["format"] + 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_only_saved_again_opens(encoding):
    text = json.dumps(json.loads(encode_campaign(fought())), indent=2).replace("\n", "\r\n")
    assert decode_campaign(text.encode(encoding)) == fought()


@pytest.mark.parametrize("make", [lambda: fought(new(size=2), haul=(90, 2, 1), Ilka=OUT), league])
def test_any_edit_is_refused_or_plays_on(make):
    chance, data = random.Random(1), encode_campaign(make())
    strangers = (None, -1, 0, 2, 99, "", "x", [], ["x"], {}, True, 1.5, "toll", "survivor")
    opened = 0
    for _ in range(300):
        document = json.loads(data)
        holder, key = document, "campaign"
        while (
            isinstance(inner := holder[key], dict | list)
            and inner
            and (holder is document or chance.random() < 0.9)
        ):
            holder, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        holder[key] = chance.choice(strangers)
        try:
            campaign = decode_campaign(resealed(document))
        except UserError:
            continue
        opened, cup = opened + 1, DiceCup(1, 0)
        assert all(card(retinue, fighter) for retinue in campaign.retinues for fighter in retinue.fighters)
        while (step := sequence.step_of(campaign)) and step.task.kind != "market":
            campaign = sequence.decide(campaign, steward.choose(step), cup.throw)
    assert 0 < opened < 200


@pytest.mark.parametrize("name", ["../../up", "CON", "2024", ODD_NAME])
def test_any_name_stays_in_the_folder_and_two_may_share_it(name, home):
    campaign = new()
    campaign.name = name
    first, _ = Campaigner.start(campaign), Campaigner.start(campaign)
    assert [files.open()[0].name for files in all_campaigns()] == [name, name]
    assert {path.parent for path in home.rglob("*.json")} == {home / "campaigns"}
    first.files.delete()
    assert len(all_campaigns()) == 1


def test_check_describes_a_campaign(capsys):
    path = str(newest(Campaigner.start(skip_to(fought(haul=(0, 3, 0))))))
    main(["check", path])
    assert "Winter: a campaign, battle 2 of 10" in capsys.readouterr().out
    main(["check", path, "--json"])
    facts = json.loads(capsys.readouterr().out)
    assert (facts["kind"], facts["wins"], facts["relics_gained"]) == ("campaign", [1, 0], [3, 0])


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_campaign_opens_and_goes_on(name):
    campaigner = Campaigner.start(load_campaign(KEPT[name]))
    if campaigner.campaign.fixture:
        assert campaigner.settle(play_battle(campaigner, orders=5))
    while step := sequence.step_of(campaigner.campaign):
        campaigner.decide(steward.choose(step))
    if campaigner.campaign.is_saga:
        campaigner.take(campaigner.campaign.contracts[0])
    else:
        campaigner.arrange()
    assert len(campaigner.campaign.battles) >= 3 and campaigner.new_battle().now.prompt
    assert_sound(campaigner.campaign)


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_campaign_opens_with_all_that_it_stored(name):
    assert_holds(
        campaigns.load_campaign(KEPT[name]), as_stored(KEPT[name], campaign_format.STEPS)["campaign"]
    )


def assert_ends_as_it_did(path, ending):
    """`ending` has the results, decisions and books with which the file's own release went on."""
    campaign, kept = load_campaign(path), json.loads(ending.read_bytes())
    cup, begun = DiceCup(campaign.seed, campaign.rolls), len(campaign.battles)
    for each in kept["battles"]:
        campaign = fought(campaign, **each["battle"])
        for decision in each["decisions"]:
            campaign = sequence.decide(campaign, StepDecision(*decision), cup.throw)
    lines = (n for n in campaign.chronicle if n.battle > begun)
    end = {
        "winner": verdict(campaign).winner,
        "rolls": cup.rolls,
        "entries": [[each.entry for each in retinue.roster] for retinue in campaign.retinues],
        "ledger": [(n.battle, n.side, n.fighter, n.dice, n.crowns, n.relics, n.experience) for n in lines],
    }
    assert json.loads(msgspec.json.encode(end)) == kept["end"]


def test_a_campaign_of_format_1_goes_on_to_the_very_end_that_its_release_gave_it():
    assert_ends_as_it_did(KEPT["1/six-battles-in"], CAMPAIGNS / "six-battles-in-ending.json")


def test_the_migration_tells_wounds_from_the_price_of_advances_and_counts_the_felled():
    campaign = load_campaign(KEPT["1/six-battles-in"])
    paid = [line for line in campaign.chronicle if line.title == "The price of the advance"]
    assert paid and len(paid) == sum(len(each.tolls) for each in campaign.retinues[0].fighters)
    for line in (line for line in campaign.chronicle if line.title == "Battle"):
        assert line.text.startswith(f"Felled {len(line.felled)} enem") == bool(line.felled)
    assert any(line.felled for line in campaign.chronicle)


def test_a_kill_before_or_during_any_write_of_a_saga_loses_and_re_rolls_nothing(monkeypatch):
    """One window is never stopped. The other dies in the middle of each step, and again after it."""

    class Killed(BaseException):
        pass

    def die(*_):
        raise Killed

    def go_on(campaigner):
        if campaigner.is_waiting:
            campaigner.catch_up(follow_up(campaigner.campaign))
        elif step := sequence.step_of(campaigner.campaign):
            campaigner.decide(steward.choose(step))
        elif campaigner.campaign.contracts:
            campaigner.take(campaigner.campaign.contracts[0])
        elif campaigner.campaign.fixture:
            assert campaigner.settle(conceded(campaigner.new_battle()))
        else:
            campaigner.another_season()

    begun = fought(league(2), haul=(0, 3, 1), Ilka=OUT, Corvin=OUT)
    steady, killed = (Campaigner.start(begun, patient=True) for _ in range(2))
    while steady.campaign.season == 1:
        before = steady.campaign
        go_on(steady)
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(os, "replace", die)
            go_on(killed)
        killed = Campaigner(CampaignFiles(killed.files.series), patient=True)
        assert killed.campaign == before
        go_on(killed)
        killed = Campaigner(CampaignFiles(killed.files.series), patient=True)
        assert killed.campaign == steady.campaign and not killed.notice


def test_no_field_or_default_has_changed_within_a_format():
    assert f"{ENVELOPE.format}/after-a-battle" in KEPT
    promised = (CAMPAIGNS / str(ENVELOPE.format) / "fields.txt").read_text(encoding="utf-8").splitlines()
    assert sorted(set(promised) - set(fields({"campaign": Campaign}))) == []
