import pytest

from skirmish.bots.bot import Mind
from skirmish.coach.hint import hint_for, hint_from
from skirmish.games import bot_named, game_named, game_names
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui import navigation
from skirmish.ui.menus.title import TitleScreen
from tests.coach.helpers import CoachDriver, duel
from tests.microbattle.scene import DAMAGED, FAIL, HIT, facing, melee
from tests.microbattle.scene import scenario as grid_battle


def open_battle_of(window, scenario, players=("human", "recruit")):
    window.show(TitleScreen())
    navigation.show_battle(window.app, Session.begin(scenario, players, 2))
    return CoachDriver(window)


@pytest.mark.parametrize("game", game_names())
def test_h_shows_the_generals_answer_and_one_click_plays_it(window, game):
    driver = open_battle_of(window, catalog.load_scenario(game_named(game).first_scenario))
    for _ in range(4):
        session, done = driver.session, driver.session.record.done
        advice = bot_named(session.game, "general").advise(driver.prompt, Mind(session.match, 2))
        hint = driver.hint()
        assert (hint.answer, hint.reason) == (advice.answer, advice.reason)
        assert window.sees(advice.reason)
        assert session.record.done == done
        driver.press("Play the hint")
        assert session.record.actions[done].answers[0] == advice.answer


def test_the_hint_is_drawn_until_it_is_put_away(window):
    driver = open_battle_of(window, catalog.load_scenario("first-clash"))
    driver.press("Ready")
    plain = driver.picture()
    for put_away in (
        lambda: window.key("h"),
        lambda: window.key("escape"),
        lambda: driver.click((1, 18)),
    ):
        window.click("Hint")
        window.settle()
        assert driver.picture() != plain
        put_away()
        assert window.screen is driver.screen
        assert driver.picture() == plain


def test_a_player_can_move_something_else_with_the_hint_up(window):
    driver = open_battle_of(window, duel())
    driver.hint()
    driver.drag("a1", (20, 26))
    assert driver["a1"].at == pytest.approx((20, 26), abs=0.1)
    assert "Play the hint" not in window.labels


def test_a_hint_that_is_asked_for_while_the_computer_thinks_opens_at_the_players_go(window):
    driver = open_battle_of(window, duel())
    driver.screen.controller.paused = True
    while not driver.session.bot_to_play:
        driver.screen.controller.answer(driver.session.proposal())
    window.key("h")
    driver.screen.controller.paused = False
    driver.settle()
    window.settle()
    assert "Play the hint" in window.labels


def test_a_hint_that_comes_after_an_undo_is_dropped(window):
    driver = open_battle_of(window, duel())
    driver.drag("a1", (20, 26))
    driver.screen.hints.toggle(window.app)
    driver.screen.undo()
    window.settle()
    assert "Play the hint" not in window.labels


def test_a_hint_that_only_begins_the_attacks_is_followed_by_the_next(window):
    """Each archer has two targets, so the general shoots with one and waits for the dice."""
    south, north = [("archers", 3, 5), ("archers", 4, 5)], [("infantry", 3, 4), ("infantry", 4, 4)]
    window.show(TitleScreen())
    session = Session.begin(grid_battle(south, north), seed=2, real_dice=(0, 1))
    navigation.show_battle(window.app, session)
    driver = CoachDriver(window)
    for face in "61":  # the initiative
        driver.key(face)
    driver.press("Hold all")
    assert driver.hint().reason.endswith("Hold 1 unit back for now.")
    driver.press("Play the hint")
    for face in "661":  # a hit that does no damage, and a retreat
        driver.key(face)
    assert not driver.prompt.restartable
    while not driver.prompt.restartable:
        driver.hint()
        driver.press("Play the hint")
    window.settle()
    assert "No attack" not in window.labels
    assert len(driver.screen.hints.tool.hint.answer.aims) == 1
    window.key("h")
    window.settle()
    assert "No attack" in window.labels


def test_luck_is_not_kept_for_a_rout_when_the_rout_has_come():
    scene = melee(changes={"b1": DAMAGED | facing("north")}, lucky=1).roll(HIT, FAIL)
    hint = hint_from(bot_named(scene.match.game, "general"), scene.match, Mind(scene.match, 1))
    assert hint.reason.startswith("Accept the rout")


def test_there_is_no_hint_for_a_real_die(window):
    window.show(TitleScreen())
    navigation.show_battle(
        window.app, Session.begin(duel(), ("human", "recruit"), 2, real_dice=(0,))
    )
    window.key("h")
    window.settle()
    assert "Die 1" in window.labels
    assert not window.sees("The general advises")


def test_a_route_is_drawn_as_it_would_be_walked():
    session = Session.begin(catalog.load_scenario("first-clash"), seed=2, autosave=False)
    while not session.battle.turn:
        session.answer(session.prompt.proposal())
    hint = hint_for(session)()
    session.answer(hint.answer)
    assert hint.sketch.moves
    for figure, path in hint.sketch.moves:
        assert session.battle.figures[figure.id].at == pytest.approx(path[-1])
