"""Drafts, saving and the library, which every editor shares."""

from pathlib import Path

import pytest

from skirmish.folders import BUNDLED
from skirmish.storage import catalog
from skirmish.ui.editors import files
from skirmish.ui.editors.army.document_type import ArmyDocumentType
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.library import LibraryScreen

MINE = """# Painted in the winter.
name = "Mine"

[[figures]]
name = "Guard"  # the one with the bent spear
count = 2
move = 6
"""


@pytest.fixture
def mine(home):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "mine.toml").write_text(MINE)
    return home / "armies" / "mine.toml"


def library(window, *clicks):
    window.show(LibraryScreen(ArmyDocumentType(window.app)))
    for label in clicks:
        window.click(label)


def on_disk():
    """The drafts that another run of the program would find if this one were killed now."""
    return [
        document.value
        for document in files.list_documents(ArmyDocumentType(None))
        if document.draft_path
    ]


def own():
    return [each.value.name for each in catalog.armies() if each.own]


def test_saving_keeps_a_files_comments(window, mine):
    library(window, "Edit", "More: Move", "Save")
    assert MINE.replace("move = 6", "move = 9").split("\n\n")[1] in mine.read_text()
    assert mine.read_text().startswith("# Painted in the winter.")
    assert on_disk() == []


def test_a_bundled_army_is_saved_as_a_copy(window):
    bundled = (BUNDLED / "armies" / "border-levy.toml").read_text("utf-8")
    library(window, "Border Levy", "Edit", "More: How many", "Save")
    assert (BUNDLED / "armies" / "border-levy.toml").read_text("utf-8") == bundled
    assert own() == ["Border Levy 2"]
    assert window.screen.draft.path.read_text("utf-8").startswith(bundled.splitlines()[0])


def test_a_file_that_changed_meanwhile_is_not_overwritten(window, mine):
    library(window, "Edit", "More: Move")
    mine.write_text(MINE + "save = 4\n")
    window.click("Save")
    assert mine.read_text() == MINE + "save = 4\n"
    assert sorted(own()) == ["Mine", "Mine 2"]


def test_every_change_is_on_the_disk_before_it_is_saved(window, mine):
    library(window, "Edit", "More: Move")
    assert on_disk() == [window.screen.army]
    window.click("Name")
    window.type("s")
    window.step(0.5)
    assert on_disk() == [window.screen.army]
    window.click("Undo")
    window.click("Undo")
    assert on_disk() == []
    assert mine.read_text() == MINE


def test_work_comes_back_after_the_window_is_closed(window, mine):
    library(window, "Edit", "Name")
    window.type("s")
    army = window.screen.army
    window.app.quit()
    library(window)
    assert window.sees("Unsaved")
    window.click("Edit")
    window.click("Save")
    assert catalog.load_army(mine) == army


def second_window():
    """The draft that another window gets on opening the first row of the library."""
    document_type = ArmyDocumentType(None)
    return Draft(document_type, files.list_documents(document_type)[0])


def listed_moves():
    works = [each for each in files.list_documents(ArmyDocumentType(None)) if not each.bundled]
    return sorted(each.value.entries[0].profile.move for each in works)


def test_saving_in_a_second_window_leaves_the_first_windows_later_changes(window, mine):
    library(window, "Edit", "More: Move")
    other = second_window()
    window.click("More: Move")
    other.save()
    assert listed_moves() == [9, 12]


@pytest.mark.parametrize(
    "act",
    [lambda other: other.change(other.document_type.renamed(other.value, "B")), Draft.discard],
)
def test_a_draft_that_a_second_window_took_is_kept_again_on_closing(window, mine, act):
    library(window, "Edit", "More: Move")
    mine_alone = window.screen.draft.value
    act(second_window())
    window.app.quit()
    assert mine_alone in on_disk()


def test_discarding_a_stale_row_leaves_a_second_windows_later_changes(window, mine):
    other = second_window()
    other.change(other.document_type.renamed(other.value, "First"))
    library(window)
    other.change(other.document_type.renamed(other.value, "Later"))
    window.click("Discard")
    assert window.sees("nothing was deleted")
    assert "Later" in window.labels


def test_an_empty_army_is_kept_but_not_saved(window, mine):
    library(window, "Edit", "Remove", "Save")
    assert window.sees("needs a figure")
    assert [army.entries for army in on_disk()] == [()]


def test_discarded_changes_can_be_had_back(window, mine):
    library(window, "Edit", "More: Move", "Back", "Discard the changes")
    assert on_disk() == []
    window.click("Deleted")
    window.click("Restore")
    assert on_disk()[0].entries[0].profile.move == 9


def test_copy_rename_delete_and_the_way_back(window, mine):
    library(window, "Copy", "Rename")
    window.type("Yours")
    window.key("return")
    assert sorted(own()) == ["Mine", "Yours"]
    window.click("Delete")
    assert own() == ["Mine"]
    window.click("Undo delete")
    assert sorted(own()) == ["Mine", "Yours"]


def test_a_file_that_another_program_holds_is_not_deleted_and_the_player_is_told(
    window, mine, monkeypatch
):
    def refuse(path, target):
        raise PermissionError(13, "In use", path.name, None, target.name)

    monkeypatch.setattr(Path, "rename", refuse)
    library(window, "Delete")
    assert window.sees("mine.toml: In use")
    assert own() == ["Mine"]


def test_restoring_never_replaces_a_newer_file(window, mine):
    library(window, "Delete")
    mine.write_text(MINE.replace("Mine", "Newer"))
    window.click("Undo delete")
    assert sorted(own()) == ["Mine", "Newer"]


def test_the_bin_is_emptied_only_when_asked_twice(window, mine):
    library(window, "Delete", "Deleted", "Empty the bin")
    assert len(list(mine.parent.iterdir())) == 1
    window.click("Delete for good")
    assert list(mine.parent.iterdir()) == []


def test_a_broken_file_or_draft_says_why(window, mine, home):
    mine.write_text(MINE.replace("move", "mvoe"))
    (home / "drafts" / "armies").mkdir(parents=True)
    (home / "drafts" / "armies" / "a.json").write_text("{")
    library(window)
    assert window.sees("this draft is damaged")
    window.click("mine.toml")
    assert window.sees("did you mean 'move'")


def test_a_disk_that_takes_nothing_is_reported(window, mine, home):
    (home / "drafts").write_text("in the way")
    library(window, "Edit", "More: Move")
    assert window.sees("Not kept")
    window.click("Save")
    assert catalog.load_army(mine).entries[0].profile.move == 9


COMMENTED = """rules = "microbattle"
name = "Mine"

# Longbows carry further.
[types.archers]
range = 3  # squares

# The center
[[figures]]
name = "Bows"
count = 2
type = "archers"
attack = 0  # not +1, since last week

# The left
[[figures]]
name = "Spears"
count = 1
type = "infantry"

# The right
[[figures]]
name = "Horse"
count = 1
type = "cavalry"
"""


def test_comments_stay_with_their_types_keys_and_figures(window, mine):
    mine.write_text(COMMENTED)
    library(window, "MicroBattle", "Edit", "Heavy", "Spears", "Remove", "Save")
    spears = COMMENTED[COMMENTED.index("\n# The left") : COMMENTED.index("\n# The right")]
    assert mine.read_text() == COMMENTED.replace(spears, "heavy = true\n")
