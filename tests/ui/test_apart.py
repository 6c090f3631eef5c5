"""One window, by mouse, with the other machine in the same process."""

import pygame
import pytest

from game.network.invitations import Route
from game.network.lobby import Lobby
from game.network.messages import Pointing
from game.network.peer import Peer
from game.network.seat import RemoteSeat
from game.session.thinker import think
from game.ui.battle.remote import RemoteBattleScreen
from game.ui.battle.screen import BattleScreen
from game.ui.screens.end.screen import EndScreen
from game.ui.screens.menu import MenuScreen
from tests.network.tables import change, two_models
from tests.network.wire import INVITATION, Pair
from tests.storage.games import small_game
from tests.ui.battle.seat import Seat
from tests.ui.driver import Driver


class Window(Seat):
    """At one side of a pair. The other machine takes its messages before each frame."""

    def __init__(self, pair, side=0):
        self.pair, self.side = pair, side
        Driver.__init__(self, MenuScreen)
        self.app.change_settings(animation_speed=0, camera_follows=False)

    def frame(self, *arguments, **options):
        self.pair.poll(1 - self.side)
        super().frame(*arguments, **options)

    def sit_down(self):
        self.app.router.battle(RemoteSeat(self.pair.exchanges[self.side]))
        self.battle_screen, self.session = self.screen, self.pair.matches[self.side].session
        self.battle = self.screen.battle
        self.frame()
        return self

    def pass_time(self):
        for _ in range(4):
            self.frame(0.5)


def begun(scenario="ashfall", **options):
    return Pair(small_game(scenario).record.setup).begin(**options)


def test_hosting_from_the_set_up_screen_to_the_first_order(monkeypatch):
    pair, routes = Pair(), []
    monkeypatch.setattr(
        Peer.__init__, "__defaults__", (lambda route: routes.append(route) or pair.wire.open(route),)
    )
    pair.peers[1] = Peer(Route(), pair.wire.open)
    guest, window = Lobby(pair.peers[1], "human"), Window(pair)
    for label in ("Set up", "Host"):
        window.click(label)
    assert "relay.magic-wormhole.io" in window.text() and not routes
    window.click("On this network")
    window.frame()
    assert INVITATION in window.text() and routes[0].address
    pair.wire.join()
    window.pass_time()
    assert all(band.name in window.text() for band in guest.offer.setup.warbands)
    window.click("Agree and play")
    assert "Waiting for Orange to agree" in window.text()
    guest.agree(True)
    window.pass_time()
    assert isinstance(window.screen, RemoteBattleScreen) and not window.screen.seat.hints


def test_a_whole_game_by_mouse_ends_on_the_result_with_one_record():
    pair = begun()
    window = Window(pair).sit_down()
    for _ in range(600):
        if isinstance(window.screen, EndScreen):
            break
        friend = pair.matches[1]
        if friend.due == 1 and friend.between_steps:
            friend.order(think(friend.session, "brawler").order)
        elif window.battle.builder:
            window.carry_out(think(window.session, "brawler").order)
        window.frame(0.5)
    window.frame()
    assert isinstance(window.screen, EndScreen) and pair.agrees()


def test_it_says_whom_it_waits_for_and_offers_the_computer_once_they_are_gone():
    pair = begun("bloody-fog")
    pair.play(until=lambda: pair.matches[0].session.now.question)
    asked = ("Blue", "Orange")[pair.due]
    window = Window(pair, 1 - pair.due).sit_down()
    window.lift_curtain()
    window.pass_time()
    assert f"Waiting for {asked} to answer" in window.text()
    pair.wire.cut()
    window.pass_time()
    assert f"Waiting for {asked} to come back" in window.text()
    window.click("Let the computer take over")
    assert type(window.screen) is BattleScreen and "normal" in window.screen.seat.players


def test_the_friends_dice_do_not_wait_for_a_dialog_to_close():
    pair = begun()
    order, side = pair.to_a_roll(), pair.due
    window = Window(pair, 1 - side).sit_down()
    window.click("Menu")
    pair.matches[side].order(order)
    window.pass_time()
    assert pair.matches[side].between_steps


def test_chat_pings_and_the_pointer_go_both_ways_and_the_pointer_can_be_hidden(monkeypatch):
    monkeypatch.setattr("game.network.peer._POINTING", 0)
    pair = begun()
    window, friend = Window(pair, 1 - pair.due).sit_down(), pair.peers[pair.due]
    friend.say("[b]bold[/] move")
    window.pass_time()
    assert "[b]bold[/] move" in window.text()
    for label in ("Chat", "Say something"):
        window.click(label)
    window.type("Thanks")
    window.key("return")
    window.click("Ping")
    window.tap((12, 9))
    window.pass_time()
    assert friend.lines[-1].text == "Thanks" and friend.pings[-1].at == pytest.approx((12, 9), abs=0.1)
    assert friend.pointing.at == pytest.approx((12, 9), abs=0.1)
    window.click("Show my pointer")
    window.move(window.pixel((5, 5)))
    window.pass_time()
    assert friend.pointing == Pointing()

    def patch():
        window.pass_time()
        return pygame.image.tobytes(window.app.surface.subsurface(window.pixel((20, 20)), (20, 20)), "RGB")

    window.battle.table.view.painting.finish()
    bare = patch()
    friend.point(Pointing((20, 20)))
    assert patch() != bare


def test_continue_goes_back_to_the_friend_and_without_the_log_offers_the_computer(monkeypatch, home):
    pair = begun()
    monkeypatch.setattr(Peer.__init__, "__defaults__", (pair.wire.open,))
    window = Window(pair).sit_down()
    for label in ("Menu", "Leave", "Continue"):
        window.click(label)
    assert window.screen.seat.exchange.match.entries == pair.matches[1].entries
    for label in ("Menu", "Leave"):
        window.click(label)
    next(home.glob("matches/*.log")).unlink()
    for label in ("Continue", "Play on against the computer"):
        window.click(label)
    assert window.screen.seat.players == ("human", "normal")


def test_at_a_shared_table_undo_takes_back_only_ones_own_change():
    pair = Pair()
    host, guest = pair.at_a_table(two_models())
    window = Window(pair)
    window.app.router.shared_table(host)
    window.frame()
    window.click("Next round")
    window.pass_time()
    change(guest, lambda layout: layout.without({1}))
    window.pass_time()
    assert (guest.layout.round, len(window.screen.controller.layout.models)) == (2, 1)
    window.click("Undo")
    window.pass_time()
    assert (guest.layout.round, len(guest.layout.models)) == (1, 1)


def test_after_an_undo_that_the_other_machine_grants_the_player_can_act_again():
    pair = begun()
    pair.play(until=lambda: pair.matches[0].can_undo(1 - pair.due))
    window = Window(pair, 1 - pair.due).sit_down()
    window.click("Undo")
    window.pass_time()
    assert pair.due == window.side and window.battle.builder


@pytest.mark.parametrize("side", [0, 1])
def test_whoever_leaves_a_shared_table_comes_back_to_it_and_both_keep_their_changes(side, monkeypatch):
    pair = Pair()
    monkeypatch.setattr(Peer.__init__, "__defaults__", (pair.wire.open,))
    tables = pair.at_a_table(two_models())
    window, friend = Window(pair, side), tables[1 - side]
    window.app.router.shared_table(tables[side])
    window.frame()
    window.click("Roll 2D6")
    window.pass_time()
    pair.wire.cut()
    window.click("Next round")
    assert "Your friend is away" in window.text()
    window.app.home()
    change(friend, lambda layout: layout.without({1}))
    window.frame()
    for label in ("Free table", "Back to your friend"):
        window.click(label)
    pair.wire.join()
    window.pass_time()
    controller = window.screen.controller
    assert controller.layout == friend.layout and (friend.layout.round, len(friend.layout.models)) == (2, 1)
    assert controller.rolls == friend.dice.rolls and len(controller.rolls) == 1


def test_the_game_goes_on_behind_a_dialog():
    pair = begun()
    window = Window(pair, 1 - pair.due).sit_down()
    window.click("Menu")
    pair.play(until=lambda: pair.due == window.side)
    window.pass_time()
    assert window.battle.builder and window.screen is not window.battle_screen


def test_a_roll_at_a_shared_table_shows_on_both_machines_with_its_roller():
    pair = Pair()
    host, guest = pair.at_a_table(two_models())
    window = Window(pair)
    window.app.router.shared_table(host)
    window.frame()
    window.click("Roll 2D6")
    window.pass_time()
    assert len(guest.dice.rolls) == 1 and window.screen.controller.rolls == guest.dice.rolls
    assert "2D6, for Blue" in window.text()


@pytest.mark.parametrize(("side", "asks_first"), [(0, True), (0, False), (1, True), (1, False)])
def test_after_the_end_they_can_talk_and_play_again_with_new_dice(side, asks_first):
    pair = begun()
    pair.homes = pair.homes[::-1] if side else pair.homes  # The window has the test's own folder.
    first, friend = pair.matches[0], pair.exchanges[1 - side]
    window = Window(pair, side).sit_down()
    friend.wish("concede")
    window.pass_time()
    friend.peer.say("Well played")
    window.click("Chat")
    assert isinstance(window.app.screens[-2], EndScreen) and "Well played" in window.text()
    window.key("escape")
    if asks_first:
        window.click("Play again")
        window.pass_time()
        assert friend.asked_again
    with pair.at(1 - side):
        lobby = Lobby.after(friend)
    window.pass_time()
    if not asks_first:
        assert "would play again" in window.text()
        window.click("Play again")
        window.pass_time()
    window.click("Agree and play")
    with pair.at(1 - side):
        lobby.agree(True)
    window.pass_time()
    assert (
        isinstance(window.screen, RemoteBattleScreen) and pair.matches[0].entries == pair.matches[1].entries
    )
    assert pair.matches[0].terms.setup == first.terms.setup and pair.matches[0].entries[0] != first.entries[0]
