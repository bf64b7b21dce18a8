"""A saved campaign loses nothing, and counts each battle once."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from skirmish.campaigns import spending
from skirmish.campaigns.battles import scenario_for
from skirmish.campaigns.saves import SavedCampaign, saved_campaigns
from skirmish.errors import Refusal
from skirmish.reports.chronicle_page import write_chronicle
from skirmish.session.session import Session
from skirmish.storage.saves import library
from skirmish.tasks import complete
from tests.campaigns.small import TEXT, begin, finish, open_battle, saved, write
from tests.editors.editor_driver import photo


def reopened():
    """The campaign as a new process would find it."""
    (save,) = saved_campaigns()
    return save


def test_a_save_has_its_format_and_needs_no_other_file():
    run = saved().read()
    write("not a campaign any more")
    assert reopened().read() == run
    assert [json.loads(path.read_text())["format"] for path in reopened().path.iterdir()] == [1, 1]


def test_a_battle_that_was_chosen_but_never_saved_begins_with_the_same_dice():
    session = open_battle(saved())
    session.path.unlink()
    save = reopened()
    run = save.count_result()
    again = save.begin_battle(run, scenario_for(run, run.progress.chosen))
    assert (again.seed, again.record.id) == (session.seed, session.record.id)


def test_a_battle_is_resumed_and_its_result_is_found_after_a_kill():
    session = open_battle(saved())
    session.answer(session.proposal())
    resumed = reopened().resume_battle(reopened().count_result())
    assert resumed.record.done == session.record.done > 1
    finish(resumed)
    run = reopened().count_result()
    assert [each.verdict for each in run.progress.results] == ["won"]
    assert reopened().read().progress.has_unseen_result


def test_a_result_counts_once_whatever_is_undone_reopened_or_copied():
    save = saved()
    session = open_battle(save)
    session.answer(session.proposal())
    kept = session.save_as("Before")
    counted = save.count_result(finish(session).record)
    assert session.undo()
    assert save.count_result(session.record) == counted
    for again in (session, Session.open(kept), session.try_again()):
        assert reopened().count_result(finish(again).record) == counted
    open_battle(save)
    assert len(save.count_result(session.record).progress.results) == 1


def test_a_battle_that_is_tried_again_with_fresh_dice_does_not_count():
    save = saved()
    retry = finish(open_battle(save).try_again())
    assert SavedCampaign.of_battle(retry.record) is None
    assert not save.count_result(retry.record).progress.results


def test_windows_that_act_at_once_count_once_and_cannot_spend_the_same_loot():
    record = finish(open_battle(saved())).record

    def count_and_hire(window):
        window.count_result(record)
        try:
            return bool(window.update(lambda run: spending.hire(run, 2)))
        except Refusal:
            return False

    with ThreadPoolExecutor(4) as pool:
        hired = list(pool.map(count_and_hire, [reopened() for _ in range(4)]))
    run = reopened().read()
    assert (sum(hired), len(run.progress.results), run.progress.loot) == (1, 1, 2)


def test_a_second_window_cannot_choose_another_battle_or_spend_during_one():
    save = saved()
    save.count_result(finish(open_battle(save)).record)
    open_battle(save, 0)
    with pytest.raises(Refusal, match="another window"):
        open_battle(reopened(), 1)
    with pytest.raises(Refusal, match="Finish the battle"):
        reopened().update(spending.spend_all)
    assert len(library.summaries()) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "newer version"),
        ('"kind": 0', '"kind": 99', "does not fit"),
        ('"loot": 0', '"loot": "x"', "damaged"),
        ("}", "", "not valid JSON"),
    ],
)
def test_a_save_that_cannot_be_read_is_refused_and_left_alone(old, new, cause):
    path = saved().path / "progress.json"
    path.write_text(text := path.read_text().replace(old, new, 1))
    with pytest.raises(Refusal, match=cause):
        reopened().update(lambda run: run.renamed("Other"))
    assert path.read_text() == text


def test_a_save_never_loads_a_bot_of_its_own(tmp_path):
    save = saved()
    save.update(lambda run: run.changed(opponent="this:Bot"))
    assert open_battle(save).players == ("human", "recruit")


def test_the_chronicle_tells_the_story_and_players_text_stays_text(tmp_path):
    save = saved()
    save.update(lambda run: run.renamed("</title><b>戦").with_member_renamed("ada", '"><script>'))
    run = save.count_result(finish(open_battle(save)).record)
    complete(write_chronicle(run, path := tmp_path / "chronicle.html"))
    page = path.read_text("utf-8")
    for words in ("Once.", "Victory over Rats", "Hurrah.", "Slew Rat king", "&lt;b&gt;戦"):
        assert words in page
    assert "<script>" not in page
    assert "<b>" not in page


def test_a_figures_photo_lasts_and_a_photo_from_outside_the_folder_is_refused(tmp_path):
    path = write()
    photo(path.parent / "ada.png")
    run = begin(text=TEXT.replace('id = "ada"', 'id = "ada", picture = "ada.png"'))
    SavedCampaign.create(run)
    (path.parent / "ada.png").unlink()
    assert reopened().read().army.entries[0].profile.picture == run.campaign.kinds[0].picture
    outside = f"picture = '{photo(tmp_path / 'private.png')}'"
    with pytest.raises(Refusal, match="outside its folder"):
        begin(text=TEXT.replace('name = "Rat king"', f'name = "Rat king", {outside}'))
