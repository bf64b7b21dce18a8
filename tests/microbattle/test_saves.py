"""A saved battle keeps the morale option that it began with (M20)."""

from dataclasses import replace

import pytest

from skirmish.files import catalog
from skirmish.files.saves.reading import read_save
from skirmish.files.saves.writing import write_save
from skirmish.play.sitting import Sitting
from tests.play.battles import entries_of, write_entries


def saved(**options):
    scenario = catalog.load_scenario("crow-field")
    return Sitting.begin(replace(scenario, options=replace(scenario.options, **options))).path


@pytest.mark.parametrize("again", [False, True])
def test_m20_a_new_save_keeps_its_option(again):
    assert read_save(saved(repeat_morale=again)).record.scenario.options.repeat_morale == again


def test_m20_a_save_of_the_first_release_tests_once_even_after_it_is_copied(tmp_path):
    path = saved()
    assert read_save(path).record.scenario.options.repeat_morale
    header, *rest = entries_of(path)
    header["scenario"]["options"] = {"first_general": "very good"}  # as that release wrote them
    write_entries(path, [header, *rest])
    write_save(read_save(path).record, tmp_path / "copy.skirmish")
    for each in (path, tmp_path / "copy.skirmish"):
        assert not Sitting.open(each).scenario.options.repeat_morale
