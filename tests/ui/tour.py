"""A tour of every kind of screen, for tests that must hold on all of them."""

from itertools import repeat

from skirmish.coach.history import past_actions, past_decisions
from skirmish.coach.practice.lesson import lessons
from skirmish.coach.practice.puzzle import keep_puzzle
from skirmish.session.session import Session
from skirmish.storage.images.permissions import NeedsPermission, OutsidePicture
from skirmish.storage.images.pictures import TOKEN, read_picture
from skirmish.ui.coach.exercise_list import ExerciseListScreen
from skirmish.ui.coach.lesson_screen import LessonEndDialog, LessonScreen
from skirmish.ui.coach.review_screen import ReviewScreen
from skirmish.ui.importing.picture_permission import PicturePermission
from skirmish.ui.menus.crash import CrashScreen
from skirmish.ui.menus.quick_battle import QuickBattleScreen
from skirmish.ui.menus.title import TitleScreen
from skirmish.ui.toolkit.autosaves import UnsavedDialog
from skirmish.ui.toolkit.progress import ProgressDialog, run_task
from tests.campaigns.tour import campaign_tour
from tests.coach.helpers import CoachDriver, duel, play, reckless_duel
from tests.editors.editor_driver import photo
from tests.free.driver import FreeDriver
from tests.free.tables import RIDERS
from tests.storage.rosters import FLEET
from tests.ui.battle_table import SECOND, TableDriver


def tour(window, folder):
    """Yield at each screen. `folder` is for the files that the tour needs."""
    window.show(TitleScreen())
    yield
    window.key("escape")
    yield from _follow(window, "", "Escape", "Settings", "Escape", "Rules", "Escape")
    yield from _follow(window, "Scenarios", "Set up…", "Map", "Escape", "Back", "New")
    yield from _follow(window, "", "Extras", "Add a prize", "Add an event")
    window.app.home()
    window.show(QuickBattleScreen(effort=0))
    window.settle()
    yield from _follow(window, "", "Kind of mission", "Escape")
    window.app.home()
    yield from _follow(window, "Maps", "New map", "Size", "Escape", "Random terrain", "Export…")
    window.app.home()
    yield from _armies(window, folder)
    yield from _battles(window)
    yield from _free_table(window)
    yield from _two_laptops(window)
    yield from campaign_tour(window)
    window.app.home(ExerciseListScreen())
    yield from _practice(window)
    yield from _interruptions(window, folder)


def _follow(window, *steps):
    """Each step is a control's label, Enter, Escape, or nothing. Escape leads to nothing new."""
    window.step()
    for step in steps:
        if step in ("Escape", "Enter"):
            window.key("return" if step == "Enter" else "escape")
        elif step:
            window.click(step)
        if step != "Escape":
            yield


def _armies(window, folder):
    yield from _follow(window, "Armies", "New army", "Add the first figure", "Enter")
    yield from _follow(window, "Print…", "Escape", "Rename", "Escape", "Paint…", "Escape")
    window.drop(photo(folder / "photo.png"))
    window.settle()
    yield from _follow(window, "", "Escape", "Edit…", "Back", "Back")


def _battles(window):
    table = TableDriver(window, "pitched-battle")
    yield
    table = TableDriver(window, "first-clash")
    table.press()
    table.key("t", "+", "n", "return")
    yield from _follow(window, "", "Keys", "Escape", "Menu", "Who plays", "Escape")
    TableDriver(window, duel()).play_out()
    window.settle()
    yield from _follow(window, "", "Report", "Escape", "Escape", "Menu", "Replay", "Escape")
    window.show(ReviewScreen(window.screen.record, effort=0.02))
    window.settle()
    yield
    yield from _puzzle(window)
    window.app.home()
    yield from _follow(window, "Saved battles")


def _free_table(window):
    window.app.home()
    yield from _follow(window, "Free table", "Army 1", "Escape", "Size", "Escape", "Harvest Moor")
    table = FreeDriver(window, RIDERS, RIDERS, RIDERS)
    yield from _follow(window, "Lengths", "Escape", "Add", "A new piece…", "Miniature…")
    window.key("escape", "escape")
    yield from _follow(window, "Dice", "12", "Tools", "Cone", "Cards", "Solo", "Tables")
    yield from _follow(window, "New random table from a list", "Escape", "Escape", "Tools")
    table.click("a1")
    yield from _follow(window, "", "Card", "Escape", "Markers", "Escape")
    yield from _follow(window, "", "Keys", "Escape", "Menu", "Replay", "Escape")


def _two_laptops(window):
    window.app.home()
    yield from _follow(window, "Join a friend", "Escape")
    FreeDriver(window, RIDERS, RIDERS, autosave=True)
    yield from _follow(window, "Menu", "Host for a friend", "Host", "See the table")
    window.app.home()
    TableDriver(window, "first-clash")
    yield from _follow(window, "Menu", "Host for a friend", "Host", "Escape", "")
    window.app.home()


def _puzzle(window):
    record = reckless_duel().record
    keep_puzzle(record, past_decisions(record.scenario, past_actions(record))[0])
    window.app.home(ExerciseListScreen())
    window.settle()
    yield from _follow(window, "", f"{record.scenario.name}, turn 1")
    CoachDriver(window).press()
    window.settle()
    yield


def _practice(window):
    yield from _follow(window, "", "Take cover")
    hand = CoachDriver(window)
    while window.screen is hand.screen:
        hand.press()
    window.settle()
    yield
    window.app.home()
    lesson = window.show(LessonScreen(lessons()[0]))
    yield
    lesson.session = _finished_duel()
    window.show(LessonEndDialog(lesson))
    yield


def _interruptions(window, folder):
    """Some of these close at their first update, so they are pushed without a step."""
    (sheet := folder / "Box.csv").write_text("Name,Qty,Move\nGuard,3,6\n")
    window.app.home()
    window.drop(sheet)
    window.settle()
    yield
    window.app.home()
    window.app.paste(FLEET)
    window.settle()
    yield from _follow(window, "", "Keep this army", "Escape", "Armies", "Free table", "Edit")
    path = photo(folder / "outside.png")
    picture = OutsidePicture(path, lambda: read_picture(path, TOKEN))
    window.show(PicturePermission(NeedsPermission(sheet, [picture]), print))
    window.settle()
    yield
    for screen in (
        CrashScreen(ValueError("An example"), None, None),
        UnsavedDialog(),
        ProgressDialog("Reading…", repeat(None), print),
    ):
        window.app.replace(screen)
        yield
    window.app.pop()
    run_task(window.app, "Writing…", repeat(0.5), print)
    yield


def _finished_duel():
    return play(Session.begin(duel(), SECOND, 1), lambda prompt: prompt.proposal())
