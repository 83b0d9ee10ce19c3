"""Games on the simulator's page."""

import pytest

from snapbox import screens, sounds
from snapbox.box import scenes
from snapbox.box.commands import EndGame
from snapbox.box.messages import Began, Finished
from snapbox.rules import commentary, events, record
from snapbox.rules.games.registry import GAMES
from tests.browser.player import COUNT_SOUNDS, Player
from tests.web.simulator import until

expect = pytest.importorskip("playwright.sync_api", reason="needs the browser extra").expect

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}


@pytest.mark.parametrize("touch", [False, True], ids=["keyboard", "touch"])
def test_join_win_slip_tie_finish_and_play_again(new_page, simulator, touch):
    sim, page = simulator(points=2), new_page(**(TABLET if touch else {}))
    player = Player(page, sim, touch)
    player.start(1, 2)

    player.race({2: 250, 1: 260})
    expect(page.locator("#log li")).to_contain_text(["Snap! Seat 2 won by 10.0 ms"])
    expect(page.locator("#finish .close-up")).to_be_visible()
    expect(page.locator('#seats > [data-seat="2"]')).to_contain_text("1 point")

    player.race({2: 250}, matches=False)
    player.tip("Seat 2 slapped at no match")
    expect(page.locator('#seats > [data-seat="2"]')).to_contain_text("0 points")

    sim.name(2, "<b>Bo")
    sim.wait_until(lambda: sim.state.players[1].state == "in")
    player.race({1: 250, 2: 251.5})
    expect(page.locator("#finish .headline")).to_have_text("Dead heat: Seat 1 and <b>Bo, 1.5 ms apart")
    expect(page.locator("#finish .lanes:not(.close-up) .verdict")).to_have_text(["Tied", "Tied"])

    while not sim.referee.table.ending:
        player.race({1: 250, 2: 500})
    sim.wait_until(lambda: getattr(sim.scene, "rematch", False))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the last game").click()
    game = record.parse(download.value.path().read_text(), "download")
    assert game == sim.of(Finished)[0].record
    assert "Seat 1 wins the game" in "".join(commentary.tell(game))

    page.evaluate("() => scrollTo(0, 0)")
    player.tip("to play again")
    player.start(1)
    expect(page.locator("#finish .lane")).to_have_count(0)
    assert [began.header.seats for began in sim.of(Began)] == [(1, 2), (1, 2)]


def test_every_game_shows_on_both_pages_and_the_canvas_is_the_firmwares_frame(new_page, simulator):
    sim, page, board = simulator(scoreboard=True), new_page(), new_page()
    sim.wait_for_the_scoreboard()
    board.goto(sim.board_url)
    player = Player(page, sim)
    player.start(1, 7)
    for number, game in enumerate(GAMES):
        if number:
            player.change_to(game)
        sim.waits_for_paint = True
        sim.next_card_that(matches=True)
        sim.waits_for_paint = False
        assert player.picture() == screens.draw(sim.scene).convert("L").tobytes()
        player.slap({7: 250, 1: 300})
        words = {"together": "Everyone slapped in time", "junior": "Seat 7 won"}.get(
            game, "Seat 7 won by 50.0 ms"
        )
        for shown in (page, board):
            expect(shown.locator("#finish .headline")).to_have_text(words)
        expect(board.locator("#headline")).to_contain_text(f"{game.capitalize()} Snap")
        assert ("ms" in board.inner_text("#finish")) == (game != "junior")
    assert [began.header.game for began in sim.of(Began)] == list(GAMES)


def test_house_rules_and_a_deck_are_chosen_on_the_page_and_show_on_both(new_page, simulator):
    sim, page, board = simulator(scoreboard=True), new_page(), new_page()
    sim.wait_for_the_scoreboard()
    board.goto(sim.board_url)
    player = Player(page, sim)
    page.get_by_text("Deck, house rules").click()
    page.get_by_role("checkbox", name="Two the same").click()
    expect(page.locator("#said")).to_contain_text("at least one")
    for rule, wanted in (("marriage", ("pair", "marriage")), ("Two the same", ("marriage",))):
        page.get_by_role("checkbox", name=rule).click()
        until(lambda wanted=wanted: sim.state.choices.slap_on == wanted)
        expect(page.locator("#options input:checked")).to_have_count(len(wanted))
    page.wait_for_selector("body[data-keys=table]")
    player.start(1, 2)
    player.race({1: 250})
    for shown in (page, board):
        expect(shown.locator("#log li")).to_contain_text(["Marriage! Seat 1 won"])
        assert sorted(card[0] for card in shown.locator("#log .card").all_inner_texts()) == ["K", "Q"]

    page.get_by_label("Deck", exact=True).select_option(label="sums")
    expect(page.get_by_role("checkbox", name="marriage")).to_have_count(0)
    sim.ask(EndGame())
    page.wait_for_selector("body[data-keys=table]")
    player.start(1)
    player.race({2: 250})
    for shown in (page, board):
        expect(shown.locator("#log .card")).to_have_text([card.text for card in sim.races()[-1].cards])


def test_together_shows_the_tables_score_and_names_no_culprit(new_page, simulator):
    sim, page, board = simulator(game="together", scoreboard=True), new_page(), new_page()
    sim.wait_for_the_scoreboard()
    board.goto(sim.board_url)
    player = Player(page, sim)
    player.start(1, 2)
    player.race({1: 300, 2: 400})
    expect(board.locator("#team")).to_have_text("1 point, 3 lives left")
    player.race({1: 300})
    sim.wait_for(scenes.TeamNews)
    player.race({2: 300}, matches=False)
    expect(board.locator("#team")).to_have_text("1 point, 1 life left")
    for shown in (page, board):
        expect(shown.locator("#finish")).to_have_text("The table missed it")
    assert "Seat" not in page.inner_text("#advice") + board.inner_text("#log")
    assert not page.locator(".bubble").count()


def test_one_key_starts_a_game_against_bots_with_lamps_and_sound(new_page, simulator):
    sim, page = simulator(bots=3, game="junior"), new_page()
    page.add_init_script(COUNT_SOUNDS)
    player = Player(page, sim)
    expect(page.locator("#advice strong")).to_have_text("Press Space to play")
    page.get_by_label("Who plays seat 5").select_option("shark")
    expect(page.locator('.place[data-seat="5"]')).to_contain_text("shark bot")
    page.wait_for_function("(all) => decoded === all", arg=len(sounds.TUNES))

    page.wait_for_selector("body[data-keys=table]")
    player.start(1)
    assert sim.of(Began)[0].header.seats == (1, 3, 5, 7)
    sim.wait(0.5)
    expect(page.locator(f'.lit[data-seat="{sim.scene.turn}"]')).to_be_visible()
    expect(page.locator(".lit")).to_have_count(1)

    sim.wait_for(scenes.Win)
    expect(page.locator("#finish .headline")).to_contain_text("Bot")
    page.get_by_role("button", name="Sound").click()
    heard = page.evaluate("() => sounds")
    sim.next_card_that(matches=False)
    sim.next_card_that(matches=False)  # each flip has its cue
    assert page.evaluate("() => sounds") == heard > 0


def test_a_practice_with_false_snaps_ends_with_its_median_and_one_press_plays_again(new_page, simulator):
    sim, page = simulator(grace_us=0), new_page()
    player = Player(page, sim)
    player.tap(1)
    player.tip("Press Space again to practise")
    sim.wait(1)
    player.start(1)
    player.race({1: 250}, matches=False)
    player.tip("Seat 1 slapped at no match")
    sim.next_card_that(matches=False)
    player.race({1: 90})
    player.tip("Seat 1 slapped too soon")
    while not sim.referee.table.ending:
        player.race({1: 200})
    result = sim.wait_for(scenes.Practised)
    assert (result.median_us // 1000, result.false_snaps, len(sim.told(events.Fined))) == (200, 2, 2)
    assert [len(race.winners) for race in sim.races()] == [1] * 10
    player.see("Practised", "Median")
    assert "play again" not in page.inner_text("#advice strong")

    sim.wait_until(lambda: sim.scene.rematch)
    player.tip("Press Space to play again")
    player.tap(1)
    assert [began.header.game for began in sim.of(Began)] == ["practice", "practice"]
