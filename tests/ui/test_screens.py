"""The menus, from the title to the table."""

import shutil
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from pathlib import Path
from random import Random

import pygame
import pytest

from skirmish.coach.progress import note_score
from skirmish.engine.scenario import Entry, Objective
from skirmish.files import catalog
from skirmish.files.saves import library
from skirmish.files.saves.reading import read_save
from skirmish.folders import BUNDLED
from skirmish.games import game_named, game_names
from skirmish.lab.tally import Tally
from skirmish.play.sitting import Sitting
from skirmish.ui import launch
from skirmish.ui.screens import doors, fairness
from skirmish.ui.screens.plan import Plan
from skirmish.ui.screens.scenarios import ScenariosScreen
from skirmish.ui.screens.scenes import photograph
from skirmish.ui.screens.setup import SetupScreen
from skirmish.ui.screens.title import TitleScreen
from skirmish.ui.workshop.army.terms import Terms


@pytest.fixture(scope="module")
def clash():
    return catalog.load_scenario("first-clash")


@pytest.fixture
def title(window):
    window.show(TitleScreen())
    return window


def begun(scenario, actions=6, **more):
    sitting = Sitting.begin(scenario, ("recruit", "recruit"), 1, **more)
    for _ in range(actions):
        sitting.play_bot()
    sitting.set_players(("human", "human"))
    return sitting


def click(window, *labels):
    for label in labels:
        window.click(label)


def with_first_army(scenario, **changes):
    one, other = scenario.sides
    return replace(scenario, sides=(replace(one, army=replace(one.army, **changes)), other))


def test_a_newcomer_plays_the_first_clash_in_two_clicks(title, clash):
    click(title, "Scenarios", "Play")
    sitting = title.screen.sitting
    assert (sitting.scenario, sitting.players) == (clash, ("human", "recruit"))


def test_the_lessons_lead_the_menu_until_one_has_been_played(title, clash):
    assert title.focus == "Learn to play"
    note_score("a lesson", 100)
    title.show(TitleScreen())
    title.key("return", "return")
    assert title.screen.sitting.scenario == clash


@pytest.mark.parametrize("name", game_names())
def test_a_quick_battle_is_one_click_in_the_game_last_played(title, name):
    game = game_named(name)
    click(title, "Scenarios", game.title, "A friend", "Play")
    title.app.home()
    title.step()
    title.click("Quick battle")
    sitting = title.screen.sitting
    assert (sitting.game, sitting.players) == (game, ("human", "human"))
    assert [game.problems(side.army) for side in sitting.scenario.sides] == [[], []]


@pytest.mark.parametrize("name", game_names())
def test_the_game_of_a_quick_battle_can_be_chosen(title, name):
    click(title, "Game", game_named(name).title, "Quick battle")
    assert title.screen.sitting.game == game_named(name)


@pytest.mark.parametrize("entry", ["Scenarios", "Saved battles", "Rules", "Settings"])
def test_each_entry_leads_somewhere_and_escape_leads_back(title, entry):
    title.click(entry)
    assert not isinstance(title.screen, TitleScreen)
    title.key("escape")
    assert isinstance(title.screen, TitleScreen)


def test_escape_on_the_title_asks_before_quitting(title):
    title.key("escape", "escape")
    assert isinstance(title.screen, TitleScreen)
    title.key("escape", "return")
    assert title.app.screens == []


def test_continue_is_offered_only_with_a_battle_to_go_on_with(title, clash):
    assert "Continue" not in title.labels
    sitting = begun(clash)
    title.click("Settings")
    title.key("escape")
    title.click("Continue")
    assert title.screen.sitting.battle.figures == sitting.battle.figures


def test_the_record_shows_beside_each_level(title, clash):
    sitting = Sitting.begin(clash, ("human", "recruit"), 1)
    while sitting.prompt:
        sitting.play_bot() if sitting.bot_to_play else sitting.answer(sitting.prompt.proposal())
    title.click("Scenarios")
    assert title.sees({0: "won 1", 1: "lost 1", None: "drawn 1"}[sitting.outcome.winner])


def test_a_file_that_cannot_be_read_is_named(title, home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "mine.toml").write_text("rules = ")
    title.click("Scenarios")
    title.settle()
    title.click("1 file cannot be read")
    assert title.sees("mine.toml")


def test_every_choice_of_the_set_up_reaches_the_battle(title):
    army, table = catalog.load_army("dragon-horde"), catalog.load_map("ruined-abbey")
    click(title, "Scenarios", "Set up…", "First side's army", army.name, "Map", table.name)
    click(title, "First player", "Passive", "Second player", "Person", "Second side's real dice")
    click(title, "Blasts harm friends", "Begin the battle")
    sitting = title.screen.sitting
    assert (sitting.scenario.sides[0].army, sitting.scenario.map) == (army, table)
    assert (sitting.players, sitting.real_dice) == (("passive", "human"), {1})
    assert not sitting.scenario.options.blasts_harm_friends
    assert sitting.name == "First clash (custom)"


def test_small_armies_are_not_held_to_the_budget_of_an_army_that_was_swapped_out(title, clash):
    game = game_named("fantasy")
    one, other = (game.random_army(Random(seed), 50) for seed in (1, 2))
    plan = Terms(game, clash.sides[1].army, 100).plan(one, "recruit").with_army(1, other)
    title.show(SetupScreen(plan))
    assert plan.scenario.points == 50
    assert not title.sees("Breaks a limit")


def test_a_battle_named_for_its_armies_follows_a_change_of_army(title, clash):
    one, other = clash.army_names
    title.show(SetupScreen(Plan.of(replace(clash, name=f"{one} against {other}"), "recruit")))
    click(title, "Second side's army", "Dragon Horde", "Begin the battle")
    assert title.screen.sitting.name == f"{one} against Dragon Horde"


def test_ones_own_armies_come_first_and_a_file_is_never_out_of_sight(title, home):
    (home / "armies").mkdir(parents=True)
    for number in range(20):
        (home / "armies" / f"zealots-{number:02}.csv").write_text("name\nHermit")
    click(title, "Scenarios", "Set up…", "First side's army")
    assert title.sees("From a file…")
    assert title.sees("A random army")
    assert not title.sees("Barrow Legion")


def test_a_path_can_be_typed_as_soon_as_a_file_is_asked_for(title, tmp_path):
    (tmp_path / "zoë.csv").write_text("name\nHermit")
    click(title, "Scenarios", "Set up…", "First side's army", "From a file…")
    title.type(str(tmp_path / "zoë.csv"))
    title.key("return")
    assert title.sees("Hermit")


def test_a_word_that_just_misses_its_room_is_set_smaller(title):
    ui = title.app.ui
    ui.text((0, 0, ui.width_of("Played", 13) - 3, 20), "Played", 13)
    ui.text((0, 0, ui.width_of("Played", 13) - 12, 20), "Played", 13)
    assert ui.written[-2] == "Played"
    assert ui.written[-1].endswith("…")


def test_the_set_up_offers_two_people_no_change_of_sides(title, clash):
    title.show(SetupScreen(Plan.of(clash, "human")))
    assert "Begin the battle" in title.labels
    assert "Change sides" not in title.labels


def test_changing_sides_takes_the_real_dice_along(title, clash):
    click(title, "Scenarios", "Set up…", "First side's real dice", "Change sides")
    title.key("return")
    sitting = title.screen.sitting
    assert (sitting.scenario, sitting.players, sitting.real_dice) == (
        clash,
        ("recruit", "human"),
        {1},
    )


def test_dealt_armies_are_two_different_legal_ones(title):
    click(title, "Scenarios", "Set up…", "Deal the armies", "Random terrain", "Begin the battle")
    sitting = title.screen.sitting
    one, other = (side.army for side in sitting.scenario.sides)
    assert one != other
    assert sitting.game.problems(one) == sitting.game.problems(other) == []


def test_house_prices_change_the_points_and_an_illegal_army_still_plays(title, home):
    (home / "prices").mkdir(parents=True)
    (home / "prices" / "dear-bows.toml").write_text("range = [9, 9, 9, 9, 9]")
    click(title, "Scenarios", "Set up…")
    assert not title.sees("Breaks a limit")
    click(title, "Prices", "Dear bows")
    assert title.sees("Breaks a limit")
    title.click("Begin the battle")
    assert title.screen.sitting.scenario.prices["range"] == (9,) * 5


def test_an_army_that_does_not_fit_is_refused_with_the_reason(title, clash):
    giant = replace(clash.sides[0].army.entries[0].profile, base=5)
    crowded = with_first_army(clash, entries=(Entry(giant, 40),))
    screen = title.show(SetupScreen(Plan.of(crowded, "recruit")))
    title.click("Begin the battle")
    assert title.screen is screen
    assert title.sees("do not fit in its deployment zone")


def test_objectives_leave_and_come_back_with_their_figures_and_ground(clash):
    one, other = clash.sides
    kill = Objective("kill", figure=other.army.entries[0].profile.name)
    hold = Objective("hold", points=((1, 1), (5, 1), (5, 5)))
    plan = Plan.of(replace(clash, sides=(replace(one, objectives=(kill, hold)), other)), "recruit")
    assert plan.with_army(1, one.army).scenario.sides[0].objectives == (hold,)
    assert replace(plan, map=replace(clash.map, areas=())).scenario.sides[0].objectives == (kill,)
    assert plan.with_army(1, one.army).with_army(1, other.army).scenario == plan.original


def test_an_unfair_fight_is_found_out_until_it_is_changed(title, clash, monkeypatch):
    monkeypatch.setattr(fairness, "_GAMES", 6)
    monkeypatch.setattr(fairness, "_SECONDS", 60)
    lone = with_first_army(clash, entries=(replace(clash.sides[0].army.entries[0], count=1),))
    title.show(SetupScreen(Plan.of(lone, "recruit")))
    title.click("Is this fight fair?")
    title.settle()
    assert title.sees(f"No: it favors {clash.sides[1].army.name}")
    title.click("Random terrain")
    assert not title.sees("it favors")


@pytest.mark.parametrize(
    ("wins", "answer"), [([52, 48], "Yes"), ([68, 32], "Not quite"), ([8, 1], "Too few")]
)
def test_the_verdict_allows_for_luck(clash, wins, answer):
    tally = Tally(sum(wins), wins, wins)
    assert fairness.verdict(tally, clash)[0].startswith(answer)


def test_renaming_deleting_and_getting_back_a_save(title, clash):
    begun(clash)
    click(title, "Saved battles", "Rename")
    title.type("Zoë's 戦")
    title.key("return")
    title.click("Delete")
    assert library.summaries() == []
    title.click("Undo delete")
    click(title, "Delete", "Deleted", "Restore")
    assert [each.name for each in library.summaries()] == ["Zoë's 戦"]
    click(title, "Delete", "Deleted", "Empty the bin", "Delete for good")
    assert library.summaries() == library.deleted() == []


def test_a_save_replays_and_exports(title, clash, tmp_path):
    sitting = begun(clash)
    click(title, "Saved battles", "Export…")
    title.drop(tmp_path / "for a friend")
    assert read_save(tmp_path / "for a friend.skirmish").record.id == sitting.record.id
    title.click("Replay")
    assert type(title.screen).__name__ == "ReplayScreen"


def test_a_damaged_save_says_why_and_can_be_deleted(title):
    library.folder().mkdir(parents=True)
    (library.folder() / "odd.skirmish").write_text("not a save")
    title.click("Saved battles")
    title.settle()
    assert title.sees("Cannot be opened")
    title.click("Delete")
    assert library.summaries() == []


@pytest.mark.parametrize("answer", ["Show me", "Skip"])
def test_a_dropped_save_offers_what_has_happened_since(title, clash, tmp_path, answer):
    friend = begun(clash, autosave=False)
    friend.export(tmp_path / "turn.skirmish")
    title.drop(tmp_path / "turn.skirmish")
    title.click(answer)
    assert title.screen.sitting.record.id == friend.record.id


def test_a_dropped_scenario_is_set_up_and_other_files_are_refused(title, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff")
    title.drop(tmp_path / "photo.jpg")
    assert title.sees("photo.jpg")
    title.drop(catalog.scenarios()[0].path)
    assert isinstance(title.screen, SetupScreen)


def test_render_writes_a_picture_of_the_size_asked_for(clash, tmp_path):
    launch.render(Sitting.begin(clash, autosave=False), tmp_path / "table.png", (1000, 600))
    picture = pygame.image.load(tmp_path / "table.png")
    red, green, blue, _ = pygame.transform.average_color(picture, (400, 200, 200, 200))
    assert picture.size == (1000, 600)
    assert green > max(red, blue)


TOUR = ["Scenarios", "Set up…", "First side's army", "escape", "Map", "end", "From a file…"]
TOUR += ["escape", "Back", "Back", "Saved battles", "Back", "Rules", "Back", "Settings"]


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), "auto"), ((2560, 1440), "200%")])
def test_on_every_screen_the_controls_fit_and_tab_reaches_them_all(title, clash, size, scale):
    begun(replace(with_first_army(clash, name="Long " * 19), name="Very long " * 9))
    title.app.change_settings(scale=scale)
    title.resize(size)
    for step in TOUR:
        title.key(step) if step in ("escape", "end") else title.click(step)
        stops = [each for each in title.app.ui.controls.all if each.focusable]
        assert all(
            title.app.surface.get_rect().contains(each.rect) for each in stops if each.visible
        )
        assert not any(a.visible.colliderect(b.visible) for a, b in combinations(stops, 2))
        if scale == "auto":
            reached = {title.key("tab") or title.app.ui.controls.focus for _ in stops}
            assert reached == {each.name for each in stops}


@pytest.mark.parametrize("players", [("human", "recruit"), ("recruit", "human")])
def test_a_try_out_is_saved_only_once_its_player_does_something(title, clash, players):
    real = begun(clash)
    doors.try_out(title.app, replace(Plan.of(clash, "recruit"), players=players))
    title.settle()
    assert [each.path for each in library.summaries()] == [real.path]
    title.click("Ready")
    title.settle()
    trial = title.screen.sitting
    resumed = Sitting.open(trial.path)
    assert (resumed.battle.figures, resumed.unseen) == (trial.battle.figures, None)


def test_the_title_does_not_wait_for_saves_that_were_copied_in(window, clash):
    path = begun(clash).path
    for number in range(400_000 // path.stat().st_size):
        shutil.copy(path, path.with_stem(f"copy-{number}"))
    window.app.push(TitleScreen())
    window.app.draw()
    assert window.sees("Reading your saves")
    menu = window.labels
    window.settle()
    assert window.sees("First clash")
    assert window.labels == menu
    assert library.summaries_within(0)
    window.click("Continue")
    assert window.screen.sitting.path == library.summaries()[0].path


@pytest.mark.parametrize("spots", [[(1, 1), (9, 6)], [(35, 35)], [(18, 1), (19, 35)]])
def test_a_close_up_for_the_report_is_grass_to_all_its_edges(clash, spots):
    figures = [Plan.of(clash, "recruit").figures[0].changed(at=at) for at in spots]
    bare = replace(clash, map=replace(clash.map, areas=()))
    picture = pygame.image.load(BytesIO(photograph(bare, figures)))
    for edge in ((0, 0, 720, 1), (0, 719, 720, 1), (0, 0, 1, 720), (719, 0, 1, 720)):
        red, green, *_ = pygame.transform.average_color(picture, edge)
        assert green > red + 15


def test_the_title_reads_the_index_of_saves_once(window, clash, monkeypatch):
    begun(clash)
    library.summaries()
    names, read = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: names.append(path.name) or read(path))
    window.show(TitleScreen())
    assert window.sees("First clash")
    assert names.count("saves-index.json") == 1


def test_the_scenarios_screen_does_not_wait_for_a_large_collection(title, home):
    (home / "scenarios").mkdir(parents=True)
    for number in range(30):
        shutil.copy(BUNDLED / "scenarios/first-clash.toml", home / f"scenarios/own-{number}.toml")
    (home / "scenarios/broken.toml").write_text("[")
    title.app.push(ScenariosScreen())
    title.app.draw()
    assert title.sees("Reading your scenarios")
    title.key("down")
    picked = title.screen.plan.scenario
    title.settle()
    assert title.screen.plan.scenario == picked
    assert title.sees("1 file cannot be read")
    title.key("end")
    assert title.labels.count("First clash") > 1
