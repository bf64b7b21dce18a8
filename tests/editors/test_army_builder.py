"""Building armies through real window events."""

from dataclasses import replace
from random import Random

import pygame
import pytest
from PIL import Image

from skirmish.games import game_named, game_names
from skirmish.storage import catalog
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.images.cutouts import subject_of
from skirmish.storage.saves import library
from skirmish.storage.saves.reading import read_save
from skirmish.tabletop.armies import Army
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.army.document_type import ArmyDocumentType
from skirmish.ui.editors.library import LibraryScreen
from skirmish.ui.menus.title import TitleScreen

CTRL = pygame.KMOD_CTRL


def new_army(window, game="fantasy", figure=None):
    window.show(LibraryScreen(ArmyDocumentType(window.app), game_named(game)))
    window.click("New army")
    window.click("Add the first figure")
    window.click(figure) if figure else window.key("return")
    return window.screen


def write(window, field, text):
    window.click(field)
    window.key("a", mod=CTRL)
    window.type(text)


def first(builder):
    return builder.army.entries[0].profile


def red_and_blue(path):
    """Write a picture that is red at the left and blue at the right."""
    image = Image.new("RGB", (600, 200), "blue")
    image.paste("red", (0, 0, 250, 200))
    image.save(path)
    return path


def reds(surface):
    return pygame.mask.from_threshold(surface, (255, 0, 0), (20, 20, 20, 255)).count()


def test_an_army_is_built_with_a_photo_and_played(window, tmp_path):
    builder = new_army(window)
    write(window, "Name", "Zoë's 戦 guard")
    for control in ("More: Move", "More: Save", "Long reach", "More: How many"):
        window.click(control)
    write(window, "Base", "32mm")
    window.drop(red_and_blue(tmp_path / "photo.png"))
    window.settle()
    x, y = window.find("Picture")
    window.drag((x, y), (x - 250, y))
    window.click("Use this")
    window.click("Fill at random")
    window.click("Rename")
    window.type("Kitchen Table")
    window.key("return")
    army = builder.army
    assert builder.game.problems(army) == []
    assert builder.game.cost(first(builder)) == 4
    assert first(builder).base == pytest.approx(32 / 25.4, abs=1e-4)

    window.click("Play it")
    assert catalog.load_army("kitchen-table") == army
    window.click("Begin the battle")
    assert isinstance(window.screen, BattleScreen)
    assert reds(window.screenshot()) > 500
    for _ in range(6):
        window.key("space")
        window.settle(1)
    saved = library.summaries()[0]
    assert saved.turn >= 1
    assert read_save(saved.path).record.scenario.sides[0].army == army


@pytest.mark.parametrize("game", game_names()[1:])
def test_the_other_games_armies_are_built_and_played(window, game):
    builder = new_army(window, game)
    before = first(builder)
    window.click(next(label for label in ("Big gun", "Heavy") if label in window.labels))
    assert first(builder) != before
    window.click("Fill at random")
    assert builder.army.size >= 4
    window.click("Play it")
    window.type("Toy box")
    window.key("return")
    window.click("Begin the battle")
    army = window.screen.session.battle.scenario.sides[0].army
    assert army == builder.army == catalog.load_army("toy-box")


def test_a_stepper_shows_all_that_its_next_step_adds(window):
    builder = new_army(window)
    window.click("Flight")
    assert window.sees("Next step: 3 points")  # 1 for the move, and 2 for flying it
    window.click("More: Move")
    window.click("More: Move")
    assert (first(builder).move, builder.game.cost(first(builder))) == (9, 9)
    assert window.sees("9 of 100")
    assert window.sees("9 of 33")
    assert window.sees("9, at least 50")
    window.click("More: Budget")
    assert window.sees("9 of 41.25")


def test_odds_follow_the_figure_and_the_enemy(window):
    new_army(window)
    window.click("Enemy")
    window.click("The Author's Examples")
    assert window.sees("17%")
    assert not window.sees("42%")
    window.click("More: Hit bonus")
    window.click("More: Hit bonus")
    assert window.sees("42%")  # 5/12 against a spearman


def test_one_action_is_one_undo(window):
    builder = new_army(window)
    armies = [builder.army]
    write(window, "Name", "Pike")
    armies.append(builder.army)
    for control in ("More: Wounds", "Duplicate", "Fill at random", "Remove"):
        window.click(control)
        armies.append(builder.army)
    for army in reversed(armies[:-1]):
        window.key("z", mod=CTRL)
        assert builder.army == army
    assert window.sees("Plain figure")
    for army in armies[1:]:
        window.click("Redo")
        assert builder.army == army


def test_keys_undo_and_save_while_typing_and_delete_only_letters(window):
    builder = new_army(window)
    write(window, "Name", "Ogre")
    window.key("home", "delete")
    assert first(builder).name == "gre"
    window.key("z", mod=CTRL)
    window.key("s", mod=CTRL)
    window.key("return")
    assert catalog.load_army("new-army").entries[0].profile.name == "Plain figure"


@pytest.mark.parametrize(
    ("unit", "typed", "inches"),
    [("in", "1,5", 1.5), ("mm", "25.4", 1), ("mm", '2"', 2), ("in", "x", 1), ("in", "0.1", 1)],
)
def test_bases_are_in_inches_or_millimeters(window, unit, typed, inches):
    builder = new_army(window)
    window.click(unit)
    write(window, "Base", typed)
    assert first(builder).base == inches


def test_millimeters_are_saved_as_such_and_can_be_shown_in_inches(window):
    builder = new_army(window)
    write(window, "Base", "40mm")
    window.click("Save")
    window.key("return")
    assert 'base = "40mm"' in builder.draft.path.read_text("utf-8")
    window.click("in")
    assert window.sees("1.57")


def test_a_kit_replaces_a_photo(window, tmp_path):
    builder = new_army(window)
    window.click("Paint…")
    window.drop(red_and_blue(tmp_path / "photo.webp"))
    window.settle()
    window.click("Turn")
    window.click("Use this")
    assert first(builder).picture
    window.click("Archer")
    assert (first(builder).picture, first(builder).kit.name) == (None, "archer")


def test_the_cropper_zooms_out_until_a_round_token_has_every_corner(window, tmp_path):
    builder = new_army(window)
    Image.new("RGB", (200, 200), "red").save(tmp_path / "token.png")
    window.drop(tmp_path / "token.png")
    window.settle()
    window.scroll("Picture", -10)
    window.click("Use this")
    picture = first(builder).picture
    assert picture.width >= 200 * 2**0.5 - 1
    assert subject_of(picture).getchannel("A").histogram()[255] == 200 * 200


def test_the_odds_are_of_attacking_or_of_being_attacked(window):
    new_army(window)
    attacking = list(window.app.ui.drawn_text)
    window.click("It is attacked")
    assert window.app.ui.drawn_text != attacking


def test_enter_takes_the_crop_after_the_outline_is_dragged(window, tmp_path):
    builder = new_army(window)
    window.drop(red_and_blue(tmp_path / "photo.png"))
    window.settle()
    x, y = window.find("Picture")
    window.drag((x, y), (x - 250, y))
    window.key("return")
    assert window.screen is builder
    assert first(builder).picture


def test_a_photo_goes_to_the_figure_that_it_is_dropped_on(window, tmp_path):
    builder = new_army(window)
    window.click("Duplicate")
    window.move("Plain figure")
    window.drop(red_and_blue(tmp_path / "photo.jpg"))
    window.settle()
    window.click("Use this")
    assert [bool(entry.profile.picture) for entry in builder.army.entries] == [True, False]


def test_a_file_that_is_no_picture_is_refused(window, tmp_path):
    builder = new_army(window)
    (tmp_path / "photo.png").write_text("a shopping list")
    window.drop(tmp_path / "photo.png")
    window.settle()
    assert window.screen is builder
    assert "not a PNG" in window.app.toasts.shown[0].text


def test_a_picture_dropped_elsewhere_is_told_where_it_goes(window, tmp_path):
    window.show(LibraryScreen(ArmyDocumentType(window.app)))
    window.drop(red_and_blue(tmp_path / "photo.png"))
    assert window.sees("goes on a figure")


def test_a_figure_is_copied_from_another_army(window):
    builder = new_army(window)
    for _ in range(2):
        window.click("Add a figure")
        window.click("The Author's Examples")
        window.click("Troll bruiser")
    troll = builder.army.entries[1]
    assert (troll.count, builder.game.cost(troll.profile)) == (2, 22)
    window.key("up", mod=pygame.KMOD_ALT)
    assert builder.army.entries[0] == troll


def test_a_unit_type_is_added_changed_whole_and_used_again(window):
    builder = new_army(window, "microbattle", "Archers")
    window.click("New type…")
    window.type("War elephants")
    window.key("return")
    window.click("Duplicate")
    window.click("Whole type")
    window.click("More: Range")
    assert [(p.type, p.range) for p in builder.army.profiles] == [("war-elephants", 3)] * 2
    window.click("Save")
    window.key("return")
    assert catalog.load_army("new-army") == builder.army
    window.key("escape")
    window.step(20)  # the message of the save goes away
    window.click("New army")
    window.click("Add the first figure")
    window.click("Infantry")
    window.click("Type")
    window.click("War elephants")
    assert (first(window.screen).name, first(window.screen).range) == ("War elephants", 3)


def test_a_house_price_list_is_made_and_charged(window):
    window.show(TitleScreen())
    for control in ("Armies", "Price lists", "New price list", "More: Move 1", "More: Move 1"):
        window.click(control)
    window.click("Save")
    window.step(20)
    assert catalog.load_prices("house-prices")["move"] == (3, 1, 1, 1)
    window.key("escape", "escape")
    for control in ("New army", "Add the first figure", "Plain figure", "Prices", "House prices"):
        window.click(control)
    assert window.sees("Next step: 3 points")
    window.click("Play it")
    window.key("return")
    assert window.screen.plan.scenario.prices["move"] == (3, 1, 1, 1)


def test_the_price_of_flight_says_what_it_is_paid_for(window):
    new_army(window, figure="Plain figure")
    window.click("Edit…")
    assert window.sees('for each 3" of move')


def test_a_price_is_changed_without_leaving_the_army(window):
    builder = new_army(window, figure="Plain figure")
    for price in (2, 3):
        for control in ("Edit…", "More: Move 1", "Use these prices"):
            window.click(control)
        assert window.screen is builder
        assert window.sees(f"Next step: {price} points")
    assert [each.name for each in catalog.price_lists() if each.own] == ["house-prices"]


def test_prices_are_shown_for_ones_own_figure_before_a_bundled_namesake(window, home):
    write_bytes(home / "armies" / "aerie.csv", b"name,move,morale\nGreat eagle,15,9")
    window.show(LibraryScreen(ArmyDocumentType(window.app), game_named("fantasy")))
    for control in ("Price lists", "New price list", "More: Move 4"):
        window.click(control)
    assert window.sees("Great eagle")


def test_a_plain_figure_is_named_by_typing(window):
    builder = new_army(window, figure="Plain figure")
    window.type("Zoe's")
    window.click("Name")
    window.type(" wizard")
    assert first(builder).name == "Zoe's wizard"


def test_a_dropped_price_list_is_charged_in_the_builder_and_opened_elsewhere(window, tmp_path):
    (path := tmp_path / "dear.toml").write_text("move = [7, 7, 7, 7]")
    for screen in (TitleScreen(), LibraryScreen(ArmyDocumentType(window.app))):
        window.show(screen)
        window.drop(path)
        assert window.screen.draft.value.prices == {"move": (7, 7, 7, 7)}
    new_army(window, figure="Plain figure")
    window.drop(path)
    assert window.sees("Next step: 7 points")


def test_a_new_army_is_named_as_it_is_first_saved(window):
    new_army(window)
    window.click("Back")
    window.click("Save and leave")
    window.type("Toy box")
    window.key("return")
    assert isinstance(window.screen, LibraryScreen)
    assert catalog.load_army("toy-box").name == "Toy box"


def test_the_list_of_armies_opens_on_a_legal_one(window):
    window.show(LibraryScreen(ArmyDocumentType(window.app)))
    window.click("Edit")
    assert not window.screen.game.problems(window.screen.army)


def test_a_lone_peasant_is_no_fair_fight(window, monkeypatch):
    monkeypatch.setattr("skirmish.ui.setup.fairness._GAMES", 12)
    monkeypatch.setattr("skirmish.ui.setup.fairness._SECONDS", 600)
    builder = new_army(window)
    window.click("Is this fight fair?")
    window.settle()
    assert window.sees(f"No: it favors {builder.matchup.enemy.name}")


def test_the_print_button_writes_a_pdf_and_offers_to_open_it(window, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    new_army(window)
    window.click("Print…")
    window.click("Make the PDF…")
    window.post(pygame.TEXTINPUT, text=str(tmp_path / "army.pdf"))
    window.key("return")
    window.settle()
    assert (tmp_path / "army.pdf").read_bytes().startswith(b"%PDF")
    window.click("Open it")
    window.settle()
    assert opened == [(tmp_path / "army.pdf").as_uri()]
    assert window.sees("No program was found")


@pytest.mark.parametrize("seed", range(8))
def test_filling_keeps_the_figures_and_the_limits(seed):
    game, points = game_named("fantasy"), (50, 100, 100, 300)[seed % 4]
    examples = catalog.load_army("authors-examples")
    begun = replace(examples, entries=examples.entries[2:3]) if seed else Army("", "fantasy", ())
    army = edits.filled(game, begun, Random(seed), points, None)
    assert game.problems(army, points) == []
    assert game.army_cost(army) >= points - 3
    assert {*begun.profiles} <= {*army.profiles}
